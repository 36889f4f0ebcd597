"""Players whose keys can make no difference. `check` warns of them, and a result has a note."""

from collections.abc import Iterator

from cupola.check import typed
from cupola.check.effects import Effects
from cupola.check.games import Scenario
from cupola.check.idle_secrets import idle_secrets
from cupola.check.model import Player
from cupola.check.offers import Offers, may_ask, may_fall_to, may_take
from cupola.check.words import capitalized
from cupola.diagnostics import Diagnostic
from cupola.diagnostics.wording import series


def idle_players(scenario: Scenario, effects: Effects, are_choices_fixed: bool = False) -> Iterator[Diagnostic]:
    """A game with no steps is for `play` or `verify`, where anything may be asked of anyone."""
    players = scenario.players
    if not (players and scenario.steps):
        return
    choices = effects.of(scenario.steps).choices
    asked, wanting = _asked(scenario, choices), [each for each in players if each.wants]
    has_no_copies = any(not each.entities for each in scenario.set_up.cast.lists.values())
    for player in (each for each in players if each.controls or not has_no_copies):  # a side of none may be meant
        name = player.name
        if player not in asked and not player.controls and (free := _without_a_player(scenario, choices)):
            summary = f"`{name}` controls nothing, so is never asked to decide"
            yield _idle(player, summary, f"list its vehicles or people, as in `controls: [{free[0]}]`")
        elif player not in asked:
            # `controls` alone is there for `allied`, and `wants` alone for the other player to foil.
            has_say = player.may is not None or player.may_not or not player.plays_best
            if has_say or (player.wants and (player.controls or not asked)):
                fix = f"call `act(...)` in the rule that plays a turn, or add a step such as `take_turn({name}, 1)`"
                yield _idle(player, f"the steps never ask `{name}` to decide", fix)
        elif asked[player] and not any(may_take(player, action) for action in scenario.rulebook.actions):
            summary = f"`{name}` is asked to act, but controls nothing that can take an action"
            yield _idle(player, summary, "list its vehicles or people under `controls:`")
        elif player.plays_best and player.may != [] and not (wanting or are_choices_fixed):
            summary = f"`{name}` plays best but wants nothing, so always declines, or takes the first option"
            yield _idle(player, summary, "say what a win is under `wants:`, or give it `plays: random` or a tactic")


def notes_on_players(scenario: Scenario, effects: Effects) -> list[str]:
    """Steps that a question puts in place of the game's own need not involve its players."""
    are_steps_asked = scenario.script and scenario.script.snippet.source.name == "<steps>"
    if not scenario.players or (are_steps_asked and not effects.of(scenario.steps).decides):
        return []
    if not scenario.steps and not scenario.is_resumed:
        return ["This game has no `steps:`, so nobody plays, and the watches are as it is set up."]
    idle = *idle_players(scenario, effects), *idle_secrets((*scenario.rulebook.secret_blocks, *scenario.steps), effects)
    notes = list(dict.fromkeys(f"{capitalized(each.summary)}: {each.fix}." for each in idle))
    offers = Offers(scenario, effects)
    notes += notes_on_offers(offers)
    if untried := dict(offers.in_no_tactic()):
        names, player = series(f"`{each.name}`" for each in untried), next(iter(untried.values()))
        it = "them" if len(untried) > 1 else "it"
        notes.append(f"No player's tactic has {names}. `--plays {player.name}=best` would try {it}.")
    return notes


def notes_on_offers(offers: Offers) -> Iterator[str]:
    for _, why, fix in offers.never_offered():
        yield f"{why}, so no player is ever offered it. To mend that, {fix}."


def _asked(scenario: Scenario, choices: set[typed.Choice]) -> dict[Player, bool]:
    """Those who may have to decide, each with whether the steps have them act by name."""
    own = {player: [each for each in choices if may_fall_to(each, player)] for player in scenario.players}
    return {
        player: any(isinstance(each, typed.Act) and isinstance(each.who, typed.Literal) for each in found)
        for player, found in own.items()
        if found
    }


def _without_a_player(scenario: Scenario, choices: set[typed.Choice]) -> list[str]:
    """The entities that may have to decide, and that nobody controls."""
    controlled = {entity for player in scenario.players for entity in player.controls}
    free = (each for each in scenario.set_up.cast.entities if each not in controlled and not each.vehicle)
    return [entity.name for entity in free if any(may_ask(each, entity) for each in choices)]


def _idle(player: Player, summary: str, fix: str) -> Diagnostic:
    return Diagnostic("idle-player", player.span, summary, fix)
