"""Checks a game's players, and the tactics that they play by."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.conversions import convert, mismatch, present
from cupola.check.entities import SetUp
from cupola.check.expressions import check
from cupola.check.model import Entity, Player, Tactic
from cupola.check.moves import WAYS, check_moves
from cupola.check.scope import Context, Scope
from cupola.check.scripts import expression_in
from cupola.check.types import BOOL, ERROR, NUMBER, kind_type
from cupola.diagnostics import Diagnostic
from cupola.diagnostics.wording import listing
from cupola.ruleset.nodes import Mapping, Node, Scalar, Sequence
from cupola.ruleset.yaml_slips import as_list
from cupola.syntax import tree
from cupola.syntax.entries import entries_in


def check_tactics(context: Context) -> None:
    for name, version in context.rulebook.merged.tactics.items():
        if name in WAYS:
            summary = f"`{name}` is already a way to play"
            context.diagnostics.add("already-defined", version.name.span, summary, "give this tactic another name")
        moves = check_moves(version.node, Scope(context), is_tactic=True)
        context.rulebook.tactics[name] = tactic = Tactic(name, version.name.span, moves)
        context.references.append((tactic.span, tactic))


def declare_players(written: dict[str, tuple[Scalar, Mapping]], set_up: SetUp, context: Context) -> None:
    """Names come first, since the steps use them and `wants` may use the steps' own names."""
    cast = set_up.cast
    for name, _ in written.values():
        if name.text in cast.named or name.text in cast.lists or name.text == "game":
            summary = f"`{name.text}` is already the name of an entity"
            context.diagnostics.add("already-defined", name.span, summary, "give the player another name")
        elif context.is_good_name(name, "a player"):
            cast.players[name.text] = Player(name.text, name.span, -1 - len(cast.players))
            context.references.append((name.span, cast.players[name.text]))


def check_players(
    written: dict[str, tuple[Scalar, Mapping]], set_up: SetUp, at_the_end: Scope, overrides: dict[str, Scalar]
) -> None:
    """`overrides` may hold `NAME.plays`, and `NAME.may_not` to add to that list. Those used are taken out of it."""
    context, cast = at_the_end.context, set_up.cast
    owners: dict[Entity, Player] = {}
    wanting: list[Player] = []
    for name, player in cast.players.items():
        body, scope = written[name][1], Scope(context, cast=cast)
        for each in body.scalars("controls"):
            for entity in _controlled(each, set_up, scope):
                if (owner := owners.setdefault(entity, player)) is not player:
                    summary = f"`{entity.full_name}` already belongs to `{owner.name}`"
                    fix = "no entity has two players, and whatever is set up in a vehicle goes with it"
                    scope.error("conflict", each.span, summary, fix)
                    break
        player.controls = [entity for entity, owner in owners.items() if owner is player]
        if wants := body.get("wants"):
            with at_the_end.purely("a `wants`"):
                player.wants = _worth(wants, player, at_the_end)
            wanting.append(player)
            if len(wanting) > 2:
                summary = f"`{wanting[0].name}` and `{wanting[1].name}` have a `wants` already, and two is the most"
                scope.error("misplaced", body.key("wants").span, summary, "give this player a tactic under `plays:`")
        if "may" in body and isinstance(body.get("may"), Scalar):
            fix = "list the moves; or remove it, and the player considers them all"
            scope.error("wrong-shape", body.key("may").span, "nothing is given for `may`", fix)
        player.may = check_moves(body.get("may"), scope) if "may" in body else None
        player.may_not = check_moves(body.get("may_not"), scope)
        if plays := body.get("plays"):
            player.plays = way_to_play(plays, scope)
        if typed_in := overrides.pop(f"{name}.plays", None):
            player.plays = way_to_play(_listed(typed_in) if typed_in.text.startswith("[") else typed_in, scope)
        if typed_in := overrides.pop(f"{name}.may_not", None):
            player.may_not += check_moves(_listed(typed_in), scope)


def way_to_play(node: Node, scope: Scope) -> Literal["best", "random"] | Tactic:
    if not isinstance(node, Scalar):
        return Tactic("", node.span, check_moves(node, scope, is_tactic=True))
    rulebook, name = scope.context.rulebook, node.text.strip()
    if tactic := rulebook.tactics.get(name):
        scope.refer(node.span, tactic)
        return tactic
    action = rulebook.routines.get(re.split(r"\W", name)[0])
    if name not in WAYS and action and action.sort == "action":
        summary = f"`{name}` is no tactic's name, and a list of moves stands in brackets"
        listed = as_list(name)
        scope.diagnostics.extend(
            [Diagnostic("wrong-shape", node.span, summary, f"write `{listed}`", replacement=listed)]
        )
    elif name not in WAYS:
        choices = [*WAYS, *rulebook.tactics]
        summary, fix = f"there is no tactic called `{name}`", f"write a list of moves, or one of: {listing(choices)}"
        scope.context.unknown("unknown-name", tree.Name(node.span, name), summary, choices, fix)
    return "random" if name == "random" else "best"


def _listed(typed_in: Scalar) -> Sequence:
    text = typed_in.text[1:-1] if typed_in.text.startswith("[") else typed_in.text
    return Sequence(typed_in.span, [Scalar.typed(typed_in.snippet.source.name, each) for each in entries_in(text)])


def _controlled(node: Scalar, set_up: SetUp, scope: Scope) -> list[Entity]:
    named = check(expression_in(node, scope.diagnostics), scope)
    if isinstance(named, typed.EntityRead | typed.Entities):
        entities = named.entities if isinstance(named, typed.Entities) else [named.entity]
        return [each for entity in entities for each in (entity, *entity.carried.values())]
    if isinstance(named, typed.GameRead):
        return [set_up.game]
    if named.type != ERROR:
        scope.error("wrong-type", node.span, "`controls` lists entities by name", "write it like `[sherman, game]`")
    return []


def _worth(node: Node, player: Player, scope: Scope) -> typed.Expression:
    earlier = len(scope.diagnostics.found)
    value = present(check(expression_in(node, scope.diagnostics), scope))
    scope.diagnostics.found[earlier:] = [
        _in_terms_of_wants(each, player, scope) for each in scope.diagnostics.found[earlier:]
    ]
    if value.type == BOOL:
        one, zero = (typed.Literal(value.span, NUMBER, each) for each in (1, 0))
        return typed.Conditional(value.span, NUMBER, value, one, zero)
    if value.type.is_numeric:
        return convert(value, NUMBER, scope, "`wants` takes")
    return mismatch(value, "a condition or a number", scope, "`wants` takes")


def _in_terms_of_wants(found: Diagnostic, player: Player, scope: Scope) -> Diagnostic:
    if found.span and found.span.text == "=":
        return replace(found, fix="to compare, write `==`", replacement="==")
    if found.summary == "these words are not a script" or (found.code == "unknown-name" and not found.fix):
        such_as = f", such as `{example}`" if (example := next(_wins(player, scope), None)) else ""
        return replace(found, fix=f"say what a win is as a condition{such_as}, or give a score")
    return found


def _wins(player: Player, scope: Scope) -> Iterator[str]:
    """Conditions on what the player does not control, in this game's own names."""
    entities = scope.cast.entities if scope.cast else []
    for entity in (each for each in entities if each not in player.controls and not each.vehicle):
        for routine in scope.context.rulebook.routines.values():
            takes = [each.type for each in routine.parameters]
            if routine.sort == "value" and routine.result == BOOL and takes == [kind_type(entity.kind.name)]:
                yield f"{routine.name}({entity.name})"
        yield from (f"{entity.name}.{each.name} == 0" for each in entity.kind.fields.values() if each.type.is_numeric)
