"""The small changes to a game that `weigh` tries."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from cupola.asking.subject import Subject, fields_named
from cupola.backend.python.machine import calculator
from cupola.check.model import Assumption, Constant, Entity, Field, Player
from cupola.check.offers import Offers
from cupola.check.types import DICE, Type
from cupola.experiments.comparing import is_for, settable
from cupola.experiments.reach import ACTS, reach, reach_outside_play
from cupola.game.setup import Game, Recipe
from cupola.load.loader import reloader
from cupola.results.statistics import Estimate
from cupola.runtime.figures import added
from cupola.telling.names import Names


class Variant(Struct):
    """The game with one thing changed."""

    sort: Literal["figure", "ruleset", "action"]
    name: str
    change: str  # `lower` or `higher`; `without`; or the player who may not use the action
    value: str = ""  # of a figure, if it has just one; or a ruleset that extends this one, and so brings it back
    is_assumed: bool = False
    mean: Estimate | None = None
    failure: str = ""  # why there is no mean
    shift: Fraction = Fraction(0)  # of the mean
    reach: float | None = None  # of the 95% interval of a shift that was sampled
    may_be_luck: bool = False
    is_of_a_tactic: bool = False  # a figure that only a tactic reads, so that it is no part of the rules
    is_never_worth_taking: bool = False  # the player does exactly as well without the action
    label: str = ""  # what players call it
    player: str = ""  # likewise, whoever may not use the action

    @property
    def is_clear(self) -> bool:
        """It moves the mean, and not by luck."""
        return bool(self.shift) and not self.may_be_luck


Place = tuple[Entity, str, str]  # with a field, and a member if that is a map
Tried = Iterator[tuple[Variant, Recipe]]

_STEPS = {"lower": -1, "higher": 1}


def with_constants_traced(game: Game) -> Game:
    """Marks every constant as assumed, so that a result tells which were read. The game's rules must be its own."""
    rulebook = game.program.rulebook
    for constant in (each for each in rulebook.constants.values() if not each.assumed):
        constant.assumed = Assumption(constant.name, "", constant.set_by)
        rulebook.assumptions.append(constant.assumed)
    game.program.trace_assumptions()
    return game


def variants_of(game: Game, subject: Subject, read: set[str]) -> Tried:
    """Each with what loads it. A figure that no play can come to, or that was traced and not `read`, is not tried."""
    within_reach, untraced = reach(game), reach_outside_play(game)
    for each in game.scenario.set_up.all_given:
        if each.field.assumed and not each.field.assumed.covers(each.layer):
            untraced.add(each.field)
    figures = (each for each in within_reach if isinstance(each, Constant | Field))
    worth_trying = {each for each in figures if each in untraced or (each.assumed or each).name in read}
    of_tactics = {each.name for each in within_reach - reach(game, with_tactics=False) if isinstance(each, Constant)}
    for variant, recipe in _constants(game, worth_trying):
        yield replace(variant, is_of_a_tactic=variant.name in of_tactics), recipe
    yield from _fields(game, worth_trying, read)
    yield from _rulesets(game, subject)
    yield from _actions(game) if ACTS in within_reach else ()


def _with(game: Game, overrides: dict[str, str]) -> Recipe:
    assert game.recipe
    return replace(game.recipe, overrides=tuple((dict(game.recipe.overrides) | overrides).items()))


def _is_figure(type: Type) -> bool:
    return type.present.is_numeric or type.present == DICE


def _constants(game: Game, worth_trying: set[Constant | Field]) -> Tried:
    for constant, value in game.program.constants.items():
        if constant in worth_trying and _is_figure(constant.value.type):
            for change, step in _STEPS.items():
                variant = Variant("figure", constant.name, change, str(added(value, step)), bool(constant.assumed))
                variant.label = game.program.rulebook.words.label(constant)
                yield variant, _with(game, {constant.name: variant.value})


def _fields(game: Game, worth_trying: set[Constant | Field], read: set[str]) -> Tried:
    """A field moves on every entity that has a number in it, and a map in every member."""
    values: dict[str, dict[Place, Any]] = {}
    labels: dict[str, str] = {}
    for field in (each for kind in game.program.rulebook.kinds.values() for each in kind.fields.values()):
        if field.assumed and field in worth_trying:
            is_taken = field.assumed.name in game.program.rulebook.constants
            name = f"{field.kind}.{field.name}" if is_taken else field.assumed.name
            values.setdefault(name, {}).update(_numbers_in(field, game))
            kind, label = name.rpartition(".")[0], game.program.rulebook.words.label(field)
            labels[name] = f"{game.program.rulebook.words.label(kind)}’s {label}" if kind else label
    for name, own in values.items():
        for change, step in _STEPS.items() if own else ():
            moved = {place: str(added(value, step)) for place, value in own.items()}
            shown = next(iter(moved.values())) if len(set(moved.values())) == 1 else ""
            yield Variant("figure", name, change, shown, name in read, label=labels[name]), _moved(game, moved)


def _numbers_in(field: Field, game: Game) -> Iterator[tuple[Place, Any]]:
    world, type = game.world, field.type.present
    if not _is_figure(type.item if type.key else type):
        return
    given = {each.entity: each.value for each in game.scenario.set_up.given if each.field is field}
    machine, late = calculator(game.program), _set_late(game)
    for entity in (each for each in world.entities if each.kind.name == field.kind):
        if late(entity, field.name):
            value = world.read(game.state, entity, field)
        else:  # as it is before `set_up()` has its say
            value = machine.evaluate(given[entity], []) if entity in given else game.program.defaults[field]
        figures = world.by_member(value, type) if type.key and value is not None else [("", value)]
        yield from (((entity, field.name, member), each) for member, each in figures if each is not None)


def _set_late(game: Game) -> Callable[[Entity, str], bool]:
    """Tells whether a field is set by a save, or under `after_set_up`."""
    is_saved = game.recipe is not None and game.recipe.asked.state is not None
    afterwards = {(each.entity, each.field.name) for each in game.scenario.set_up.afterwards}
    return lambda entity, field: is_saved or (entity, field) in afterwards


def _moved(game: Game, moved: dict[Place, str]) -> Recipe:
    assert game.recipe
    recipe, fields = game.recipe, {place[:2] for place in moved}
    overrides = [
        each for each in recipe.overrides if not any(place[:2] in fields for place in fields_named(game, each[:1]))
    ]
    state, late = deepcopy(recipe.asked.state or {}), _set_late(game)
    for (entity, field, member), value in moved.items():
        if not late(entity, field):
            overrides.append((".".join(filter(None, (entity.full_name, field, member))), value))
        elif member:
            state.setdefault(entity.full_name, {}).setdefault(field, {})[member] = value
        else:
            state.setdefault(entity.full_name, {})[field] = value
    return replace(recipe, overrides=tuple(overrides), asked=replace(recipe.asked, state=state or None))


def _rulesets(game: Game, subject: Subject) -> Tried:
    assert game.recipe
    recipe, rulebook = game.recipe, game.program.rulebook
    ids = {layer.path: layer.id for layer in rulebook.layers}
    for path in recipe.rulesets[1:]:
        others = tuple(each for each in recipe.rulesets if each != path)
        merged = reloader(subject.loader.files).merged(others, recipe.game)
        known = settable(merged or rulebook.merged)
        overrides = tuple(each for each in recipe.overrides if is_for(each[0], known, [settable(rulebook.merged)]))
        heir = next((each.id for each in rulebook.rulesets if path in {base.path for base in each.bases}), "")
        variant = Variant("ruleset", ids[path], "without", heir, label=ids[path])
        yield variant, replace(recipe, rulesets=others, overrides=overrides)


def _actions(game: Game) -> Tried:
    assert game.recipe
    offers, rulebook = Offers(game.scenario, game.program.effects), game.program.rulebook
    for player in (each for each in game.scenario.players if each.plays_best):
        key = f"{player.name}.may_not"
        already = dict(game.recipe.overrides).get(key, "").removeprefix("[").removesuffix("]")
        for action in _actions_of(player, offers):
            label = rulebook.words.label(rulebook.routines[action])
            yield (
                Variant("action", action, player.name, label=label, player=Names(game.world).name(player)),
                _with(game, {key: f"{already}, {action}" if already else action}),
            )


def _actions_of(player: Player, offers: Offers) -> list[str]:
    considered = offers.scenario.rulebook.actions if player.may is None else [move.action for move in player.may]
    return [each.name for each in dict.fromkeys(considered) if offers.has(player, each)]
