"""A decision's options as orders in the game's words, any part of which will do to name one."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from cupola.check.model import Entity
from cupola.check.words import capitalized
from cupola.play.choices import Choice
from cupola.play.voice import Voice
from cupola.ruleset.loose_names import as_name
from cupola.runtime.decisions import Call
from cupola.runtime.world import State
from cupola.telling.names import Names

_FILLERS = {"the", "a", "an", "s"}
_MOST_ENDINGS = 3
_LONGEST_ENDING = 3  # words


class Orders:
    def __init__(self, choice: Choice, voice: Voice, state: State) -> None:
        self.choice, self.decision, self.voice, self.state = choice, choice.decision, voice, state
        self.teller, self.world = voice.teller, voice.world
        self.asked: Entity | None = self.world.at.get(self.decision.who)

    @property
    def side(self) -> str:
        """The player, or else the entity that has none."""
        player = self.decision.player
        return self.teller.title(player) if player else self.voice.heading(self.asked) if self.asked else ""

    @property
    def heading(self) -> str:
        is_for_another = self.asked and self.decision.player and self.asked.kind.name != "game"
        whom = f", for {self.teller.name(self.asked)}" if self.asked and is_for_another else ""
        secretly = " in secret" if self.choice.is_secret else ""
        return f"{self.teller.retold(self.decision.question)} {self.side} to choose{secretly}{whom}".lstrip()

    @cached_property
    def orders(self) -> list[str]:
        """Without who takes each. Where the rules' words would make two alike, all that they are given is told."""
        options, teller = self.decision.options, self.teller
        told = [teller.option(self.decision, each, self.state) for each in options]
        actors = list(map(self.actor, range(len(options))))
        alike = Counter(zip(actors, told, strict=True))
        for at, option in enumerate(options):
            if isinstance(option, Call) and alike[actors[at], told[at]] > 1:
                told[at] = teller.by_default(*option, Names(self.world))
            elif option is None and not self.decision.type:
                told[at] = f"pass: end {self._whose()} actions"
        return told

    @cached_property
    def words(self) -> list[str]:
        """Such as `Gunner: fire the machinegun at the Sherman's commander`."""
        if self.decision.type:
            return self.orders
        actors = map(self.actor, range(len(self.orders)))
        return [
            f"{self.title(actor)}: {order}" if actor else capitalized(order)
            for actor, order in zip(actors, self.orders, strict=True)
        ]

    def actor(self, at: int) -> Entity | None:
        option = self.decision.options[at]
        return self.teller.actor(*option) if isinstance(option, Call) else None

    def title(self, actor: Entity) -> str:
        """Its vehicle is named too, unless the heading has done that."""
        home = self.asked and (self.asked.vehicle or self.asked)
        return self.teller.title(actor) if actor.vehicle in (None, home) else self.voice.heading(actor)

    def chance(self, at: int) -> str:
        option = self.decision.options[at]
        return self.voice.first_rolls.of(option, self.state) if isinstance(option, Call) else ""

    def _whose(self) -> str:
        who = self.asked if self.asked and self.asked.kind.name != "game" else self.decision.player
        name = Names(self.world, self.asked).name(who) if who else "the game"
        return f"{name}'" if name.endswith("s") else f"{name}'s"

    # Several that start alike

    def start_of(self, places: Sequence[int]) -> str:
        """The words that they all begin with, or else their action's label."""
        columns = zip(*(self.words[at].split() for at in places), strict=False)
        start = [each[0] for each in takewhile(lambda words: len({it.rstrip(",") for it in words}) == 1, columns)]
        if len(start) > len(self.words[places[0]].split()) - len(self.orders[places[0]].split()):
            return " ".join(start).rstrip(",")
        return " ".join([*start, self.teller.words.label(self.decision.options[places[0]].action)])

    def summed_up(self, places: Sequence[int]) -> str:
        start = self.start_of(places)
        endings = [self.words[at].removeprefix(start).strip(" ,") for at in places[:_MOST_ENDINGS]]
        is_short = all(0 < len(each.split()) <= _LONGEST_ENDING and "," not in each for each in endings)
        return f"{capitalized(start)} {', '.join([*endings, '...']) if is_short else '...'}"

    # What is typed

    def meant_by(self, line: str) -> list[int]:
        """The option that is worded so; or those that have all of its words, among them one for what is done."""
        typed = _words_in(line)
        if not typed or (line not in self.words and re.search(r"[(=<>+*/]|\w\.\w", line)):
            return []
        for texts in (self.words, self.orders):
            if whole := [at for at, each in enumerate(texts) if _words_in(each) == typed]:
                return whole
        return [at for at in self.having(line) if self.decision.type or not self._verbs(at).isdisjoint(typed)]

    def having(self, line: str) -> list[int]:
        """In its order, so that who fires at whom is never mistaken. Only what is done may stand anywhere."""
        typed = _words_in(line)

        def fits(at: int) -> bool:
            verbs, own = self._verbs(at), iter(_words_in(self.words[at]))
            return all(word in own for word in typed if word not in verbs)

        return list(filter(fits, range(len(self.words)))) if typed else []

    def starting(self, line: str) -> list[int]:
        """For a line whose last word may be unfinished."""
        *whole, last = _words_in(line) or [line.strip().lower()]
        own = ({*_words_in(each), *self._verbs(at)} if whole else self._verbs(at) for at, each in enumerate(self.words))
        return [at for at, words in enumerate(own) if {*whole} <= words and any(it.startswith(last) for it in words)]

    def _verbs(self, at: int) -> set[str]:
        option = self.decision.options[at]
        names = f"{option.action.name} {self.teller.words.label(option.action)}" if isinstance(option, Call) else ""
        return {*_words_in(names), *_words_in(self.orders[at])[:1]}


def _words_in(text: str) -> list[str]:
    """A minus sign is kept, since `-1` is not `1`."""
    words = as_name(re.sub(r"(?<!\w)[-−](?=\d)", "minus", text)).split("_")
    return [each for each in words if each and each not in _FILLERS]
