"""A move that its player can never take, or an entry of `choices` that names no action."""

import re
from collections.abc import Iterator

from cupola.backend.python.machine import calculator
from cupola.check import typed
from cupola.check.model import Move, Player, Routine, Tactic
from cupola.check.offers import Offers, has_values, layer_of, may_take
from cupola.diagnostics import Diagnostic, Span
from cupola.diagnostics.wording import an, nearest
from cupola.game.setup import Game
from cupola.ir.program import Program
from cupola.lint.idle_hooks import is_never_true
from cupola.load.table_keys import is_closed
from cupola.runtime.failure import Failure

Reason = tuple[str, str]  # why, and the fix


def in_tactic(tactic: Tactic, program: Program) -> Iterator[Diagnostic]:
    unconditional: dict[Routine, Move] = {}
    for move in tactic.moves:
        earlier, name = unconditional.get(move.action), move.action.name
        if earlier and earlier.preferring:
            fix = "put this one first" if move.when or move.fixed else "keep one; to break ties, add a smaller term"
            yield _warning(move, (f"the `{name}` before it takes some call whenever one is permitted", fix))
        elif earlier:
            yield _warning(move, (f"the plain `{name}` before it always comes first", "put this one first"))
        elif reason := _by_itself(move, program):
            yield _warning(move, reason)
        elif _is_plain(move):
            unconditional[move.action] = move


def in_game(game: Game) -> Iterator[Diagnostic]:
    yield from _in_choices(game)
    if not game.scenario.players:
        return
    offers = Offers(game.scenario, game.program.effects)
    for player in game.scenario.players:
        for move in player.may or ():
            if reason := _by_itself(move, game.program) or _for_player(move, player, offers):
                yield _warning(move, reason)
        if isinstance(tactic := player.plays, Tactic):
            barred = [(move, reason) for move in tactic.moves if (reason := _for_player(move, player, offers))]
            if not tactic.name:
                yield from in_tactic(tactic, game.program)
                yield from (_warning(*each) for each in barred)
            elif barred and len(barred) == len(tactic.moves):  # a ruleset's tactic is for all, so some may not suit
                why, fix = barred[0][1]
                summary = f"`{player.name}` can take no move of the tactic `{tactic.name}`: {why}"
                yield Diagnostic("move-never-taken", player.span, summary, fix)
    if game.recipe:  # an example tries only a part of the rules
        yield from _never_offered(game, offers)


def _never_offered(game: Game, offers: Offers) -> Iterator[Diagnostic]:
    """Where the game lists the action, the warning stands there."""
    players = game.scenario.players
    tactics = [each.plays.moves for each in players if isinstance(each.plays, Tactic) and not each.plays.name]
    listed = {move.action for moves in (*(each.may or () for each in players), *tactics) for move in moves}
    for action, why, fix in offers.never_offered():
        layer = layer_of(action)
        if action not in listed and (layer.is_house_rule or layer.is_game):  # a base is for other games too
            summary = f"no player of `{game.name}` is ever offered this action: {why}"
            yield Diagnostic("move-never-taken", action.span, summary, fix)


def _is_plain(move: Move) -> bool:
    return not move.fixed and move.when is None


def _by_itself(move: Move, program: Program) -> Reason | None:
    if move.when and is_never_true(move.when, program):
        return "its `when` is never true", "mend the condition, or remove the move"
    for at, parameter in enumerate(move.action.parameters):
        name, value, among = parameter.name, move.fixed.get(at), parameter.among
        if not (value or has_values(parameter)):
            return f"nothing says what `{name}` is", f"write `{move.action.name}({name}=...)`"
        if value and among and _is_outside(value, among, program):
            return f"`{name}` has to be in `{among.span.words}`", "give it one of those"
    return None


def _is_outside(value: typed.Expression, among: typed.Expression, program: Program) -> bool:
    if not (is_closed(value, program) and is_closed(among, program)):
        return False
    try:
        given, listed = (calculator(program).evaluate(each, []) for each in (value, among))
    except Failure:
        return False
    return given is not None and given not in listed


def _for_player(move: Move, player: Player, offers: Offers) -> Reason | None:
    action, actor = move.action, move.fixed.get(0)
    if not may_take(player, action):
        why = f"`{action.name}` is for {an(action.actor_kind)}, and `{player.name}` controls none"
        if action.actor_kind == "occupant" and any(each.kind.name == "vehicle" for each in player.controls):
            return why, "give its vehicles `occupants:`, or make them `like:` a preset that has a crew"
        return why, "add one to `controls:`"
    if isinstance(actor, typed.EntityRead) and actor.entity not in player.controls:
        why = (
            f"`{action.parameters[0].name}` is whoever acts, and `{player.name}` does not control `{actor.span.words}`"
        )
        return why, "name another parameter, or add it to `controls:`"
    if any(each.action is action and _is_plain(each) for each in player.may_not):
        return f"`{action.name}` is under `may_not`", "remove it from one of the two"
    if player.may is not None and not any(each.action is action for each in player.may):
        return f"`{action.name}` is not under `may`", "add it there, or leave out `may`"
    return offers.why_not(player, action)


def _in_choices(game: Game) -> Iterator[Diagnostic]:
    if not game.scenario.choices:
        return
    actions = [each.name for each in game.program.rulebook.actions]
    for entry in game.scenario.choices:
        if (call := re.fullmatch(r"(\w+) *\(.*\)", entry.text)) and call[1] not in actions:
            meant, span = nearest(call[1], actions), Span(entry.snippet, *call.span(1))
            fix = f"did you mean `{meant}`?" if meant else "write each choice as the story prints it"
            yield Diagnostic("move-never-taken", span, f"there is no action called `{call[1]}`", fix, replacement=meant)


def _warning(move: Move, reason: Reason) -> Diagnostic:
    return Diagnostic("move-never-taken", move.span, f"this move is never taken: {reason[0]}", reason[1])
