"""Which of the changes between two sets of rules take no part in any play of a game."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct

from cupola.check.model import Routine, Rule, Rulebook
from cupola.exact.question import Question
from cupola.exact.solver import solve
from cupola.experiments.reach import reach
from cupola.game.setup import Game, set_up
from cupola.game.watches import has_best_play
from cupola.graph.budget import Progress
from cupola.results.result import Result
from cupola.ruleset import bundled
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Mapping
from cupola.runtime.dice import TrialDice, key_of
from cupola.runtime.failure import Failure
from cupola.runtime.trace import EventKind, Probe
from cupola.sampling.trials import CompiledTrials, PythonTrials
from cupola.verification.coverage import Coverage

_FIRST_TRIALS = 300
_MOST_STATES = 20_000  # listening makes solving slow, and nobody should wait long for this
_PROBES: frozenset[EventKind] = Coverage.PROBES | {"ask"}


class Part(NamedTuple):
    """A rule or a table, or one row of that."""

    rule: str
    row: str = ""


class Silence(Struct):
    never: set[Part] = set()  # in no play
    perhaps: set[Part] = set()  # in none of the first trials, and the game is too large to be sure


def differing(rulebook: Rulebook, other: Rulebook) -> list[Part]:
    """What the other lacks, or has with another script. A table that differs only in rows gives those."""
    ours, theirs = dict(_scripts(rulebook)), dict(_scripts(other))
    found = [part for part, script in ours.items() if theirs.get(part) != script]
    if (own_game := _bundled_bases(rulebook, other)) and _bundled_bases(other, rulebook):
        # Between two games altogether every rule differs, and only the house rules are of interest.
        rules = [*rulebook.rules.values(), *(each.rule for each in rulebook.routines.values() if each.rule)]
        of_the_game = {rule.name for rule in rules if rule.set_by in own_game}
        found = [part for part in found if part.rule not in of_the_game]
    wholes = {part.rule for part in found if not part.row}
    return [part for part in found if not part.row or part.rule not in wholes]


def _bundled_bases(rulebook: Rulebook, other: Rulebook) -> list[Layer]:
    """Those that the other lacks."""
    paths = set(bundled.base_rulesets().values()) - {layer.path for layer in other.layers}
    return [layer for layer in rulebook.layers if layer.path in paths]


def _scripts(rulebook: Rulebook) -> Iterator[tuple[Part, object]]:
    for name, version in rulebook.merged.rules.items():
        yield Part(name), version.node.text("script") if isinstance(version.node, Mapping) else ""
    for name, routine in rulebook.routines.items():
        if table := routine.table:
            key = [each.span.words for each in (*table.key.body, *table.columns, table.column) if each]
            yield Part(name), key
            for row in (each for each in table.rows if each.keys):
                yield Part(name, row.heading.span.words), [cell.span.text for cell in row.cells]


class _AllHeard(Exception):
    pass


class _Ear:
    def __init__(self, unheard: set[Part]) -> None:
        self.unheard = unheard
        self.known: set[Probe] = set()

    def __call__(self, probe: Probe, depth: int, values: tuple[Any, ...]) -> None:
        if probe not in self.known:
            self.known.add(probe)
            rule = probe.subject.rule if isinstance(probe.subject, Routine) else probe.rule
            if probe.kind == "row":
                self.unheard.discard(Part(probe.subject[0].name, probe.subject[1].heading.span.words))
            elif rule:
                self.unheard.discard(Part(rule.name))
            if not self.unheard:
                raise _AllHeard


def silent(
    game: Game, parts: Collection[Part], never_taken: Collection[str], sample: Result | None, progress: Progress
) -> Silence:
    """The cheapest proof comes first. Where the game was sampled, the plays that count are those of the `sample`."""
    within_reach = {each.name for each in reach(game, never_taken) if isinstance(each, Rule)} if parts else set()
    ear = _Ear({part for part in parts if part.rule in within_reach})
    never = set(parts) - ear.unheard
    if not ear.unheard:
        return Silence(never)
    try:
        set_up(game.scenario, game.program, game.context, ear, _PROBES)
        if sample and sample.trials and sample.seed is not None and not has_best_play(game):
            _play(game, ear, sample.trials, sample.seed, progress)
        else:
            with suppress(Failure):  # here `best` plays at random, and so may dawdle past a limit
                _play(game, ear, _FIRST_TRIALS, 0, progress)
            solve(
                Question(
                    game,
                    [game.scenario.if_given(*each.parts) for each in game.scenario.watches],
                    "players",
                    False,
                    _PROBES,
                    ear,
                ),
                _MOST_STATES,
                progress,
            )
    except _AllHeard:
        pass
    except Failure:
        return Silence(never, ear.unheard)
    return Silence(never | ear.unheard)


def _play(game: Game, ear: _Ear, trials: int, seed: int, progress: Progress) -> None:
    player, key = PythonTrials(game, _PROBES), key_of(seed)
    player.machine.listener = ear
    for left in CompiledTrials(game, player).play(key, range(trials), Counter()):
        progress(left.start)
        for trial in left:
            player.play(TrialDice(key, trial))
            progress(trial)


def idle_figures(game: Game, other: Rulebook) -> list[str]:
    """The constants and defaults that rulesets which the other lacks change, to no effect in this game."""
    rulebook, paths = game.program.rulebook, {layer.path for layer in other.layers}
    layers = [layer for layer in rulebook.layers if layer.path not in paths]
    constants = [(layer, name.text) for layer in layers for name, _ in layer.entries("constants", changes=True)]
    kinds = [(layer, *entry) for layer in layers for entry in layer.mappings("kinds", changes=True)]
    if not (constants or kinds):
        return []
    within_reach, given = reach(game), {(each.entity, each.field) for each in game.scenario.set_up.all_given}
    used: dict[str, bool] = {}  # the last ruleset to change a figure has the last word
    for layer, name in constants:
        used[name] = rulebook.constants[name].set_by is layer and rulebook.constants[name] in within_reach
    for layer, kind, defaults in kinds:
        owners = [each for each in game.world.entities if each.kind.name == kind.text]
        for field in (rulebook.kinds[kind.text].fields[name.text] for name, _ in defaults):
            is_taken = field.set_by is layer and any((owner, field) not in given for owner in owners)
            used[f"{kind.text}.{field.name}"] = is_taken and field in within_reach
    return [name for name, is_used in used.items() if not is_used]
