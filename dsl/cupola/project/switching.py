"""Switches a bundled house rule on or off, and asks the designer about whatever that leaves open."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path

from msgspec.structs import replace

from cupola.check.model import Rule
from cupola.check.words import Words
from cupola.diagnostics import CupolaError, Diagnostic
from cupola.diagnostics.wording import series
from cupola.editor.rewriting import Rewriter
from cupola.editor.slots import heading_of, leaves, set_listed
from cupola.load.loader import Loader
from cupola.project.house_rule import Altered, HouseRule
from cupola.ruleset import bundled
from cupola.ruleset.files import Files, reference_to
from cupola.ruleset.nodes import Mapping, scalars_of
from cupola.ruleset.nodes import Sequence as List

_Keys = tuple[str, ...]

# How many keys name one thing that can be changed. In a preset, each value is one.
_DEPTHS = {"constants": 2, "enums": 2, "rules": 2, "tactics": 2, "kinds": 3, "tables": 4, "presets": None}
_DROP, _KEEP = "Drop my change", "Keep my change"


class Undecided(Exception):
    """The switch is to be tried again, with one of these choices added to its answers."""

    def __init__(self, question: str, choices: list[str]) -> None:
        self.question, self.choices = question, choices


def switched(house: HouseRule, id: str, is_on: bool, answers: Sequence[str] = ()) -> Altered:
    """Raises Undecided, or CupolaError rather than leave a file that does not work."""
    switching = _Switching(house, bundled.house_rules()[id], is_on, answers)
    try:
        return switching.done()
    except CupolaError as error:
        raise CupolaError(map(switching.worded, error.diagnostics)) from None


class _Switching:
    def __init__(self, house: HouseRule, switch: Path, is_on: bool, answers: Sequence[str]) -> None:
        self.before = self.now = house
        self.words = house.loaded[0].rulebook.words
        self.files, self.switch, self.is_on, self.answers = house.files, switch, is_on, iter(answers)

    def done(self) -> Altered:
        self._set(self.switch, self.is_on)
        for rival in self._rivals() if self.is_on else ():
            self._set(rival, False)
        old, new = (set(each.files.reach(each.path)) for each in (self.before, self.now))
        stay = {each for path in self.before.listed if path != self.before.path for each in self.files.reach(path)}
        come, gone = new - old - stay, old - new
        self._drop_rankings({name.text for root in _roots(self.files, gone) for name, _ in root.mapping("rules")})
        self._settle_own_changes(come, gone)
        known = set(_unranked(self.before))
        while fresh := [(pair, about) for pair, about in _unranked(self.now).items() if pair not in known]:
            known.add(fresh[0][0])
            self._rank(*fresh[0][1])
        return self.now.tried()

    def _ask(self, question: str, choices: list[str]) -> int:
        answer = next(self.answers, None)
        if answer is None or answer not in choices:
            raise Undecided(question, choices)
        return choices.index(answer)

    def _title(self, path: Path) -> str:
        root = self.files.outline(path)
        return f"“{root.text('title') or root.text('ruleset') if root else path.stem}”"

    def _set(self, switch: Path, is_on: bool) -> None:
        def change(file: Rewriter, root: Mapping) -> None:
            listed = [each.text.strip() for each in root.scalars("extends")]
            if not is_on and listed[:1] == [switch.stem]:  # it was what brought the game itself
                beneath = self.files.reach(switch, ("extends",))
                base = next(name for each in beneath for name, path in bundled.base_rulesets().items() if path == each)
                if base not in listed:
                    return file.put(["extends", 0], base)
            return set_listed("extends", switch.stem, is_on, file, root)

        self.now = self.now.rewritten(self.now.path, change)

    # House rules that cannot both be on

    def _rivals(self) -> list[Path]:
        rivals, things = [], []
        for _, other in self.files.links(self.before.path, ("extends",)) if self.before.house else ():
            if other in bundled.house_rules().values():
                (loader := Loader(self.files)).merged([other, self.switch])
                if errors := [each for each in loader.diagnostics if each.severity == "error"]:
                    rivals.append(other)
                    named = re.findall(r"`([^`]+)`", errors[0].summary)
                    things += [self.words.heading(each) for each in named if each not in bundled.rulesets()][:1]
        if rivals:
            titles = series(list(map(self._title, rivals)))
            why = f", since each has its own way with {series(list(dict.fromkeys(things)))}" if things else ""
            self._ask(f"{self._title(self.switch)} cannot be on together with {titles}{why}.", [f"Turn off {titles}"])
        return rivals

    def worded(self, found: Diagnostic) -> Diagnostic:
        """In the words that are on the switches."""
        summary = found.summary
        for id, path in bundled.house_rules().items():
            summary = summary.replace(f"`{id}`", self._title(path))
        fix = "take out what needs it first"
        if self.is_on:
            fix = "the other comes with the scenario or with your own files, so change those first"
        return replace(found, summary=summary, fix=fix if found.code == "conflict" or not self.is_on else "", notes=())

    # The designer's own changes to what the switch brings or takes away

    def _settle_own_changes(self, come: set[Path], gone: set[Path]) -> None:
        defined = [keys for root in _roots(self.files, come | gone) for keys in _defined(root)]
        changed = [keys for root in _roots(self.files, come) for keys in _things(root.mapping("change"))]
        own = [
            (path, keys)
            for path in self.now.files.reach(self.now.path, ("include",))
            for root in _roots(self.now.files, {path})
            for keys in _things(root.mapping("change"))
            if any(_overlap(keys, each) for each in (*defined, *changed))
        ]
        if not own:
            return
        does = "changes that too, and yours would win"
        if any(_overlap(keys, each) for _, keys in own for each in defined):
            does = "puts another in its place, which your change would go to" if self.now.works else "takes that away"
        things = series([_in_words(keys, self.words) for _, keys in own])
        question = f"You have changed {things}. Turning {self._title(self.switch)} {'on' if self.is_on else 'off'}"
        if self._ask(f"{question} {does}.", [_DROP, _KEEP] if self.now.works else [_DROP]) == 0:
            for path, keys in own:
                self.now = self.now.rewritten(path, partial(_drop, ("change", *keys)))

    # House rules that take the place of the same thing

    def _rank(self, target: str, one: Rule, other: Rule) -> None:
        titles = [self._title(each.rank.path) for each in (one, other)]
        meeting = f"{titles[0]} and {titles[1]} both step in at “{self.words.label(target)}”."
        question = f"{meeting} Where both apply, which goes first?"
        is_swapped = self._ask(question, [f"{each} first" for each in titles])
        pair = [other.name, one.name] if is_swapped else [one.name, other.name]
        path = self.now.path
        for layer in (each.rank for each in (one, other) if each.rank.path not in self.now.files.reach(path)):
            name = reference_to(layer.path, path.parent, bundled.rulesets())
            self.now = self.now.rewritten(path, partial(set_listed, "extends", name, True))
        self.now = self.now.rewritten(path, lambda file, root: _put_rankings(file, [*_rankings(root), pair]))

    def _drop_rankings(self, rules: set[str]) -> None:
        def change(file: Rewriter, root: Mapping) -> None:
            left = [[name for name in each if name not in rules] for each in _rankings(root)]
            if left != _rankings(root):
                _put_rankings(file, [each for each in left if each[1:]])

        self.now = self.now.rewritten(self.now.path, change)


def _roots(files: Files, paths: set[Path]) -> list[Mapping]:
    return [root for path in sorted(paths) if (root := files.outline(path))]


def _things(part: Mapping) -> list[_Keys]:
    return list(dict.fromkeys(keys[: _DEPTHS[keys[0]]] for keys in leaves(part) if keys[0] in _DEPTHS))


def _defined(root: Mapping) -> Iterator[_Keys]:
    return (keys if keys[0] == "kinds" else keys[:2] for keys in _things(root))


def _overlap(own: _Keys, other: _Keys) -> bool:
    if (own[0], other[0]) == ("presets", "kinds"):
        return own[-1] == other[-1]
    if own[0] == "tables" and own[:3] == other[:3] and own[3:] and other[3:]:
        mine, theirs = heading_of(own[3]), heading_of(other[3])
        return bool(mine and theirs and mine.keys & theirs.keys)
    return all(one == two for one, two in zip(own, other, strict=False))


def _in_words(keys: _Keys, words: Words) -> str:
    if keys[0] == "tables" and keys[3:]:
        return f"row {keys[3]} of {words.heading(keys[1])}"
    return words.heading(keys[1]) + (f"’s {words.label(keys[-1])}" if keys[2:] else "")


def _drop(keys: _Keys, file: Rewriter, root: Mapping) -> None:
    file.drop(keys)


def _unranked(house: HouseRule) -> dict[frozenset[str], tuple[str, Rule, Rule]]:
    """Pairs of house rules that would stop the game if both applied, each with what they meet at."""
    found: dict[frozenset[str], tuple[str, Rule, Rule]] = {}
    for routine in house.loaded[0].rulebook.hookable:
        for one, other in combinations([each for each in routine.hooked("instead") if each.rule.rank.is_house_rule], 2):
            if one.rule.rank.is_unrelated_to(other.rule.rank) and not {(one, other), (other, one)} & routine.beats:
                found.setdefault(frozenset((one.rule.name, other.rule.name)), (routine.name, one.rule, other.rule))
    return found


def _rankings(root: Mapping) -> list[list[str]]:
    prefer = root.get("prefer")
    lists = (prefer, *prefer.items) if isinstance(prefer, List) else ()
    return [names for each in lists if (names := [name.text for name in scalars_of(each)])]


def _put_rankings(file: Rewriter, rankings: list[list[str]]) -> None:
    if rankings:
        file.put(["prefer"], rankings if rankings[1:] else rankings[0])
    else:
        file.drop(["prefer"])
