"""The slow, obvious way: play once for every sequence of faces. It shares nothing with the solver."""

from collections import deque
from fractions import Fraction

from cupola.runtime.failure import Failure


class NeedsDie(Exception):
    pass


class Prefix:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, count, sides, purpose):
        faces = [next(self.faces, None) for _ in range(count)]
        if None in faces:
            raise NeedsDie(purpose.faces(sides))
        return faces


def every_play(machine, script, state, most_plays=10**9, most_dice=30):
    """Yields (faces, chance, results or Failure, state afterwards), fewest dice first."""
    waiting = deque([((), Fraction(1))])
    while waiting and (most_plays := most_plays - 1):
        faces, chance = waiting.popleft()
        machine.dice, after = Prefix(faces), list(state)
        machine.refuel()
        try:
            yield faces, chance, script(after, 0), after
        except Failure as failure:
            yield faces, chance, failure, after
        except NeedsDie as need:
            (shown,) = need.args
            waiting += (((*faces, face), chance / len(shown)) for face in shown if len(faces) < most_dice)


def split_by_watch(game, results):
    values = iter(results)
    return [(watch, tuple([next(values) for _ in watch.parts])) for watch in game.scenario.watches]
