"""Which actions the `act`s within a game's reach can offer to each player."""

from collections.abc import Iterator

from cupola.check import typed
from cupola.check.effects import Effects
from cupola.check.games import Scenario
from cupola.check.model import Entity, Local, Player, Routine, Tactic
from cupola.diagnostics.wording import an
from cupola.ruleset import bundled
from cupola.ruleset.layers import Layer
from cupola.ruleset.schema import CARRIED


def may_take(player: Player, action: Routine) -> bool:
    return action.actor_kind in ("", *(each.kind.name for each in player.controls))


def has_values(parameter: Local) -> bool:
    return bool(parameter.among or parameter.default) or parameter.type.present.form in ("kind", "enum", "bool")


def considers(player: Player, action: Routine) -> bool:
    if any(move.action is action and not (move.fixed or move.when) for move in player.may_not):
        return False
    return player.may is None or any(move.action is action for move in player.may)


def may_fall_to(choice: typed.Choice, player: Player) -> bool:
    who = choice.who
    if who.type.form == "player":
        return not isinstance(who, typed.Literal) or who.value == player.value
    return any(may_ask(choice, each) for each in player.controls)


def may_ask(choice: typed.Choice, entity: Entity) -> bool:
    who = choice.who
    return who.entity is entity if isinstance(who, typed.EntityRead) else who.type.name == entity.kind.name


class Offers:
    """It errs toward "offered": whatever is left out certainly is not."""

    def __init__(self, scenario: Scenario, effects: Effects) -> None:
        self.scenario, self.steps = scenario, effects.of(scenario.steps)
        acts = [each for each in self.steps.choices if isinstance(each, typed.Act)]
        self.kinds = {
            player: {kind for act in acts if may_fall_to(act, player) for kind in _kinds_offered(act, player)}
            for player in scenario.players
        }

    def has(self, player: Player, action: Routine) -> bool:
        return action.actor_kind in self.kinds[player] and considers(player, action) and _is_listable(action, player)

    def why_not(self, player: Player, action: Routine) -> tuple[str, str] | None:
        """With the fix. None if it is offered, or if the player never acts at all, which is another fault."""
        kinds, actor = self.kinds[player], action.actor_kind
        if not kinds or actor in kinds:
            return None
        if actor:
            why = f"`{action.name}` is for {an(actor)}, and nothing asks one to act"
        else:
            why = f"`{action.name}` does not say who takes it, and nothing asks a side as a whole to act"
        taker = "vehicle" if "vehicle" in kinds else max(kinds)
        head = f"{action.name}(who: {taker}{', ...' if action.parameters else ''})"
        return why, f"give it a first parameter for who takes it, as in `{head}`, or add the step `act({player.name})`"

    def never_offered(self) -> Iterator[tuple[Routine, str, str]]:
        """Each with why, and the fix."""
        for action in self._added_actions():
            takers = [each for each in self.kinds if may_take(each, action) and considers(each, action)]
            reasons = (self.why_not(each, action) for each in takers)
            if not any(self.has(each, action) for each in takers) and (reason := next(filter(None, reasons), None)):
                yield action, *reason

    def in_no_tactic(self) -> Iterator[tuple[Routine, Player]]:
        """House rules' actions that are offered only to tactics that lack them, each with a player who could try it."""
        for action in self._added_actions():
            takers = [each for each in self.kinds if self.has(each, action)]
            if takers and all(isinstance(each.plays, Tactic) and self._is_new(action, each.plays) for each in takers):
                yield action, takers[0]

    def _added_actions(self) -> list[Routine]:
        """A game seldom has a use for all of a bundled base's, and one that a script calls needs no player."""
        bases, actions = bundled.base_rulesets().values(), self.scenario.rulebook.actions
        return [each for each in actions if layer_of(each).path not in bases and each not in self.steps.actions_called]

    def _is_new(self, action: Routine, tactic: Tactic) -> bool:
        """A tactic leaves out on purpose what it was written for: its own ruleset's actions, or its base game's."""
        layer = layer_of(action)
        if layer.is_game or any(move.action is action for move in tactic.moves):
            return False
        known = [layer_of(move.action) for move in tactic.moves]
        known = [self.scenario.rulebook.merged.tactics[tactic.name].layer] if tactic.name else known
        return not all(each is layer or each.extends(layer) for each in known)


def _kinds_offered(act: typed.Act, player: Player) -> set[str]:
    controlled, who = {each.kind.name for each in player.controls}, act.who.type
    if who.form == "player":
        return {"", *controlled}
    return controlled & {who.name, *(CARRIED.values() if who.name == "vehicle" else ())}


def _is_listable(action: Routine, player: Player) -> bool:
    """A number, a text or a list needs a list of values, a default, or a move that fixes it."""
    moves = [*(player.may or ()), *(player.plays.moves if isinstance(player.plays, Tactic) else ())]
    fixed = {at for move in moves if move.action is action for at in move.fixed}
    return all(at in fixed or has_values(each) for at, each in enumerate(action.parameters))


def layer_of(action: Routine) -> Layer:
    assert action.rule
    return action.rule.set_by
