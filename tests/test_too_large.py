"""A game that is plainly far too large is refused early, and one that only looks large is not."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

import cupola
from cupola.exact.odds import odds
from cupola.game.tuning import Tuning

TANKS = """
    game: Forty tanks
    rulesets: []
    kinds: {{game: {{fog: bool = false}}, vehicle: {{hull: int = 2, foe: vehicle?}}}}
    vehicles: {{{vehicles}}}
    steps: |
      game.fog = roll d2 == 1
      {heading}:
        for v in every vehicle:
          if v.hull > 0 and roll d2 == 1: {victim}.hull = max({victim}.hull - 1, 0)
    watch: {{left: count(v for v in every vehicle if v.hull > 0)}}
"""


def tanks(desk, heading, victim):
    vehicles = ", ".join(f"t{at}: {{foe: t{(at + 1) % 40}}}" for at in range(40))
    game = cupola.load_game(desk.write("tanks.yaml", TANKS.format(vehicles=vehicles, heading=heading, victim=victim)))
    return replace(game, tuning=Tuning(before_sizing_up=0))


def test_a_battle_is_refused_early_with_the_command_that_samples_it():
    states = []
    with pytest.raises(cupola.CupolaError, match="`cupola simulate armor-skirmish`"):
        odds(cupola.load_game("armor-skirmish"), progress=states.append)
    assert max(states) < 100_000


def test_a_refusal_in_the_middle_of_a_tactic_is_not_taken_for_a_failed_play():
    states = []
    with pytest.raises(cupola.CupolaError, match="far past the limit"):
        odds(cupola.load_game("armor-village"), progress=states.append)
    assert all(before <= after for before, after in pairwise(states))  # it never starts again


@pytest.mark.parametrize("heading", ["repeat 3", "while t1.hull > 0 and t0.hull + t9.hull + t19.hull > 0"])
def test_so_are_scripted_tanks_that_all_bear_on_one_another(desk, heading):
    with pytest.raises(cupola.CupolaError, match=r"far past the limit.*`cupola simulate tanks.yaml`"):
        odds(tanks(desk, heading, "v.foe"))


@pytest.mark.parametrize("heading", ["repeat 2", "repeat 2 if game.fog else 3"])
def test_tanks_that_share_only_the_weather_are_solved(desk, heading):
    assert odds(tanks(desk, heading, "v")).watch["left"].mean in (30, 25)


def test_a_raised_limit_is_tried(desk):
    class Tried(Exception):
        pass

    def progress(states):
        if states > 20_000:
            raise Tried

    with pytest.raises(Tried):
        odds(tanks(desk, "repeat 3", "v.foe"), 1_000_001, progress)
