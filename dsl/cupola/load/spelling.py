"""What is typed about a game in ordinary words, as a script would spell it: `Sherman front armor` is
`sherman.front_armor`, and `4+` is 4. Words that mean nothing are left as they are, for the checker to report."""

import re
from collections.abc import Iterable, Iterator, Sequence

from cupola.check.copies import COPIES
from cupola.check.model import Entity, Field
from cupola.check.overrides import target_of
from cupola.check.types import TEXT, Type
from cupola.check.words import InGame, Named
from cupola.game.setup import Game
from cupola.ruleset.loose_names import Names, only
from cupola.ruleset.spreadsheets.figures import bare
from cupola.syntax.entries import entries_in
from cupola.syntax.scanner import RESERVED

_WORD = r"\w(?:[\w.'’/-]*\w)?"
_QUOTE_OR_WORDS = re.compile(rf'"[^"]*"|(?<![\w.]){_WORD}(?: +{_WORD})*')
_ORDER = re.compile(r"(?:([^:,()=]+):)?([^:,()=]+)((?:,[^()]*)?)")  # who, what, and with what
_LONGEST_NAME = 10  # words
_TRUTHS = {"yes": "true", "no": "false", "true": "true", "false": "false", "none": "none"}


class Spelling:
    """Of one game, or of the columns of a comparison. Each method raises CupolaError if a name could mean several."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games = games
        self.constants, self.entities, self.members, self.presets = Names(), Names(), Names(), Names()
        self.routines, self.rules, self.players, self.watches = Names(), Names(), Names(), Names()
        self.ways = Names(["best", "random"])
        self._fields: dict[str, Names] = {}  # by kind, with each member of a map, and what only a question sets
        self._kinds: dict[str, str] = {}  # of each entity, and each list of copies
        for game in games:
            self._learn(game)

    def _learn(self, game: Game) -> None:
        rulebook, cast = game.program.rulebook, game.world.cast

        def learn(names: Names, things: Iterable[tuple[str, Named | str]]) -> None:
            for name, thing in things:
                names.label(name, rulebook.words.label(thing))

        learn(self.constants, rulebook.constants.items())
        learn(self.members, (each for enum in rulebook.enums.values() for each in enum.members.items()))
        learn(self.presets, ((name, name) for name in rulebook.merged.presets))
        learn(self.routines, rulebook.routines.items())
        learn(self.rules, rulebook.rules.items())
        learn(self.players, cast.players.items())
        learn(self.ways, rulebook.tactics.items())
        self.watches.learn(each.name for each in game.scenario.watches)
        for kind in rulebook.kinds.values():
            fields = self._fields.setdefault(kind.name, Names([] if kind.name == "game" else [COPIES]))
            learn(fields, kind.fields.items())
            for field in kind.fields.values():
                self._learn_members(field, fields, game)
        for entity in game.world.entities:
            self._learn_entity(entity, game)
        for name, group in cast.lists.items():
            self.entities.label(name, rulebook.words.label(InGame(name)))
            self._kinds[name] = group.type.item.name

    def _learn_members(self, field: Field, fields: Names, game: Game) -> None:
        enum = game.program.rulebook.enums.get(field.type.present.key)
        for member in enum.members.values() if enum else ():
            pairs = [(a, b) for a in _ways(field, game) for b in _ways(member, game)]
            fields.label(f"{field.name}[{member.name}]", *(" ".join(way) for a, b in pairs for way in ((a, b), (b, a))))

    def _learn_entity(self, entity: Entity, game: Game) -> None:
        vehicle, own = entity.vehicle, _ways(entity, game)
        holders = _ways(vehicle, game) if vehicle else []
        self.entities.label(entity.full_name, *own, *(f"{holder} {each}" for holder in holders for each in own))
        self._kinds[entity.full_name] = entity.kind.name
        if vehicle and entity.full_entry != entity.full_name:
            self.entities.learn([entity.full_entry])
            self._kinds[entity.full_entry] = entity.kind.name

    # What a question sets

    def setting(self, name: str, values: Sequence[object]) -> tuple[str, list[object]]:
        """A constant, an entity, a field or `PLAYER.plays`, with the values that it is given."""
        owner, _, last = re.sub(r"\s+(?=\S+$)", ".", name.strip()).rpartition(".")
        if last.lower() == "plays" and self.players.meanings(owner):
            return f"{self.players.meant(owner)}.plays", [self.way(str(each)) for each in values]
        name = only(name, self._paths(name) or self._unowned(name))
        type = self._type_of(name)
        if type and type.innermost == TEXT:
            return name, list(values)
        return name, [self._value(each, name, type) if isinstance(each, str) else each for each in values]

    def way(self, typed: str) -> str:
        """A way to play, or a list of moves."""
        if moves := re.fullmatch(r"\s*\[(.*)\]\s*", typed):
            given = list(entries_in(moves[1]))
            spelt = [self.routines.meant(each) if re.fullmatch(r"[\w ]+", each) else each for each in given]
            return typed if spelt == given else f"[{', '.join(spelt)}]"
        return self.ways.meant(typed)

    def _value(self, typed: str, name: str, type: Type | None) -> str:
        if every := re.fullmatch(r"every +(.+)", typed, re.I):
            enums = (name for game in self.games for name in game.program.rulebook.enums)
            return f"every {Names([*self._fields, *enums]).meant(every[1])}"
        if name in self.entities:
            return only(typed, self.presets.meanings(typed) or self.entities.meanings(typed))
        return self._of_type(typed, type)

    def _type_of(self, name: str) -> Type | None:
        for game in self.games:
            constant, set_up = game.program.rulebook.constants.get(name), game.scenario.set_up
            target = target_of(name, set_up.game, set_up.cast)
            field = target.entities[0].kind.fields.get(target.field) if target and target.entities else None
            if holder := (constant.value if constant else field):
                return holder.type
        return None

    # What is watched, or typed at the table

    def watch(self, typed: str) -> str:
        """One of the game's own, or an expression."""
        own = [each for each in self.watches.meanings(typed) if not re.search(r"[<>=+*]", typed) or each == typed]
        return only(typed, own) if own else self.script(typed)

    def order(self, typed: str) -> str:
        """`Ann: fire, the gun, side = rear`, as `actions` lists it, is a call. Anything else is as for `script`."""
        parts = _ORDER.fullmatch(typed)
        name = self.routines.find(parts[2]) if parts and (parts[1] or parts[3]) else None
        if not (parts and name):
            return self.script(typed)
        parameters = {each.name: each.type for each in self.games[0].program.rulebook.routines[name].parameters}
        in_order, given = iter(parameters.values()), []
        for argument in filter(None, [parts[1], *entries_in(parts[3])]):
            key, _, value = (each.strip() for each in argument.rpartition("="))
            key = key and Names(parameters).meant(key)
            value = self._of_type(value, parameters.get(key) if key else next(in_order, None))
            given.append(f"{key}={value}" if key else value)
        return f"{name}({', '.join(given)})"

    def _of_type(self, typed: str, type: Type | None) -> str:
        """What is wanted tells `the main gun` that is a weapon from the one that is a part to damage."""
        wanted = type.per_member.innermost if type else None
        found = self.members.meanings(typed) if wanted and wanted.form == "enum" else []
        if wanted and wanted.form == "kind":
            found = [each for each in self.entities.meanings(typed) if self._kinds[each] == wanted.name]
        return self._one(typed, found) if found else self._spelt(bare(typed))

    def _one(self, words: str, found: list[str]) -> str:
        """The checker settles a name that several vehicles have inside them, or says why it cannot."""
        short = {each.rpartition(".")[2] for each in found}
        is_namesake = len(found) > 1 and len(short) == 1 and all(each in self.entities for each in found)
        return short.pop() if is_namesake else only(words, found)

    def script(self, typed: str) -> str:
        """An expression, a statement or a call."""
        if re.fullmatch(rf"\s*{_WORD}(?: +{_WORD})*\s*", typed) and not self._meanings(typed):
            typed = only(typed, self._unowned(typed))
        return self._spelt(typed)

    def _spelt(self, typed: str) -> str:
        spelt = _QUOTE_OR_WORDS.sub(lambda run: run[0] if '"' in run[0] else " ".join(self._names_in(run[0])), typed)
        return re.sub(r"(?<![\w.])(\d+)\+(?=\s*(?:[,)\]]|$))", r"\1", spelt)

    def _names_in(self, run: str) -> Iterator[str]:
        """A run of words, cut into the longest names that it holds."""
        words = run.split()
        while words:
            spans = (" ".join(words[:count]) for count in range(min(len(words), _LONGEST_NAME), 0, -1))
            span = next(filter(self._meanings, spans), words[0])
            yield self._one(span, [] if span in RESERVED else self._meanings(span))
            words = words[len(span.split()) :]

    def _meanings(self, words: str) -> list[str]:
        if truth := _TRUTHS.get(words.lower()):
            return [truth]
        if words.isdecimal():
            return []
        groups = self.routines, self.members, self.players
        found = [*self._paths(words), *(each for names in groups for each in names.meanings(words))]
        return [words] if words in found else list(dict.fromkeys(found))

    def _paths(self, words: str) -> list[str]:
        """Constants and entities, or else an entity's fields."""
        if found := [*self.constants.meanings(words), *self.entities.meanings(words)]:
            return [words] if words in found else found
        for gap in re.finditer(r"[\s.]+", words):
            for owner in self.entities.meanings(words[: gap.start()]):
                found += (f"{owner}.{each}" for each in self._fields[self._kinds[owner]].meanings(words[gap.end() :]))
        return list(dict.fromkeys(found))

    def _unowned(self, words: str) -> list[str]:
        """A field, with no word of whose it is. Copies are one, and places are too many."""
        found: list[str] = []
        for game in self.games:
            for entity in (each for each in game.world.entities if not game.world.cast.is_place(each)):
                fields = (each for each in self._fields[entity.kind.name].meanings(words) if each != COPIES)
                found += (f"{entity.full_entry}.{each}" for each in fields)
        return list(dict.fromkeys(found))


def _ways(thing: Named, game: Game) -> list[str]:
    return list(dict.fromkeys([thing.name, game.program.rulebook.words.label(thing)]))
