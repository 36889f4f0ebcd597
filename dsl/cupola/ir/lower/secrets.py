"""Lowers `secretly`. `runtime/secrets.py` says what the engine's own fields hold meanwhile."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cupola.check import typed
from cupola.check.model import SECRECY, SECRET_CHANGES, SECRET_CHOICES, Field, Player
from cupola.check.types import ANY, BOOL, INT, VOID, list_of
from cupola.diagnostics import Span
from cupola.ir import build, ops
from cupola.ir.build import all_of, compare, effect, given, item, kept, op, whole
from cupola.ir.lower import statements
from cupola.ir.lower.context import Context
from cupola.ir.rewrites.counts import without_expects
from cupola.ir.shapes import free_locals
from cupola.runtime.secrets import BY_OWNERS, NO_SECRET, UNDECIDED, is_known, owners
from cupola.runtime.world import World

if TYPE_CHECKING:
    from cupola.ir.lower.module import Module


def _load(module: Module, field: Field) -> ops.Expression:
    return ops.Load(field.type, field, given(module.program.layout.offsets[field]))


def _store(module: Module, field: Field, value: ops.Expression) -> ops.Statement:
    return ops.Store(field, given(module.program.layout.offsets[field]), value)


def is_open(module: Module) -> ops.Expression:
    return compare(_load(module, SECRECY), "!=", whole(NO_SECRET)) if module.options.secrets else build.FALSE


# The block


def block(context: Context, node: typed.Secretly) -> ops.Block:
    module, secrets = context.module, context.options.secrets
    assert secrets
    body = build.when(is_open(module), [effect("secret_in_secret", span=node.span)])
    body += _rehearsal(context, node) if secrets.are_rehearsed and context.effects.of(node).decides else []
    body.append(_store(module, SECRECY, whole(UNDECIDED)))
    body += [ops.Yield(node.span, secret="opens")] if context.pauses else []
    body += context.emit(context.probe("secret", span=node.span), build.TRUE)
    context.secret, context.loops_around_secret = node.span, context.loops
    body += statements.as_written(context, node.body) + revealing(context)
    context.secret = None
    return body


def revealing(context: Context) -> ops.Block:
    """For each way out of a block."""
    if not (span := context.secret):
        return []
    body = [_store(context.module, each, build.EMPTY) for each in (SECRET_CHANGES, SECRET_CHOICES)]
    body.append(_store(context.module, SECRECY, whole(NO_SECRET)))
    body += [ops.Yield(span, secret="closes")] if context.pauses else []
    return body + context.emit(context.probe("secret", span=span), build.FALSE)


def _rehearsal(context: Context, node: typed.Secretly) -> ops.Block:
    """Hands the machine the block as a function of its own, to try with other decisions."""
    captured = free_locals(node.body)
    usual = list(context.usual) if any(isinstance(each, typed.Usual) for each in typed.walk(node)) else []

    def define(inner: Context) -> ops.Definition:
        inner.usual = own = [ops.Variable(each.type) for each in usual]
        body: ops.Block = []
        inner.lifted = context.lifted and build.started(context.lifted.type, build.EMPTY, body)
        body += block(inner, replace(node, body=without_expects(node.body)))
        return ops.Definition([*inner.parameters(captured), *own], body)

    function = context.module.for_rehearsals.function(define, node.span, False, context.rule, context.world)
    return [effect("rehearse", given(function), build.STATE, build.depth(), *context.parameters(captured), *usual)]


def not_in_secret(context: Context, roll: ops.Roll) -> ops.Expression:
    return build.after(build.when(is_open(context.module), [effect("secret_roll", span=roll.purpose.span)]), roll)


# Who knows of a change


def _if_logged(context: Context, body: ops.Block) -> ops.Block:
    secrets = context.options.secrets
    return [ops.If(is_open(context.module), body)] if secrets and (secrets.fields or secrets.logs_choices) else []


def _outside_actions(module: Module, secrecy: ops.Expression) -> ops.Statement:
    return ops.If(compare(_load(module, SECRECY), "<=", whole(BY_OWNERS)), [_store(module, SECRECY, secrecy)])


def decided(
    context: Context, who: ops.Expression, decision: ops.Expression, span: Span, is_act: bool
) -> ops.Expression:
    module, secrets, body = context.module, context.options.secrets, ops.Block()
    if not secrets:
        return decision
    option, player = kept(decision, body), op(INT, "player_of", who)
    noting = [_outside_actions(module, whole(BY_OWNERS) if is_act else player)]
    if secrets.logs_choices:
        more = op(ANY, "appended", _load(module, SECRET_CHOICES), build.listed([player, option]), span=span)
        noting.append(_store(module, SECRET_CHOICES, more))
    return build.after(body + _if_logged(context, [ops.If(build.is_some(player), noting)]), option)


def in_action(context: Context, who: ops.Expression, taking: ops.Block) -> ops.Block:
    if not context.options.secrets:
        return taking
    module, body = context.module, ops.Block()
    outer = kept(_load(module, SECRECY), body)
    player = op(INT, "player_of", who)
    own = ops.If(build.is_some(player), [_store(module, SECRECY, op(INT, "-", whole(BY_OWNERS), player))])
    return body + _if_logged(context, [own]) + taking + _if_logged(context, [_store(module, SECRECY, outer)])


def next_turn(context: Context, loop: typed.Block) -> ops.Block:
    """A turn of a loop in which somebody decides cannot hang on what was chosen in the turn before."""
    if not (context.options.secrets and context.effects.of(loop).decides):
        return []
    is_after_choose = compare(_load(context.module, SECRECY), "<", whole(0))
    return _if_logged(context, [ops.If(is_after_choose, [_store(context.module, SECRECY, whole(BY_OWNERS))])])


def with_changes_logged(module: Module, definition: ops.Definition) -> ops.Definition:
    """Rewrites each change to a field that a block may change."""
    if not (module.options.secrets and (fields := module.options.secrets.fields)):
        return definition
    blocks = [definition.body]
    for node in ops.walk(definition.body):
        blocks += node.cases if isinstance(node, ops.Switch) else ()
        blocks += [node.then, node.otherwise] if isinstance(node, ops.If) else ()
        blocks += [node.body] if isinstance(node, ops.For | ops.Loop | ops.Do) else ()

    def logged(change: ops.Statement) -> ops.Block:
        if not (isinstance(change, ops.Store | ops.Add) and change.field in fields):
            return [change]
        body: ops.Block = []
        slot = kept(change.slot, body)
        if isinstance(change, ops.Store):
            change = replace(change, slot=slot, value=kept(change.value, body))
        else:
            change = replace(change, slot=slot, amount=kept(change.amount, body))
        entry = [slot, ops.Load(ANY, change.field, slot), whole(fields.index(change.field))]
        return [*body, ops.If(is_open(module), [ops.Evaluate(ops.Call(VOID, module.log_change(), entry))]), change]

    for each in {id(each): each for each in blocks}.values():
        each[:] = [new for old in each for new in logged(old)]
    return definition


def log_change(context: Context) -> ops.Definition:
    """Only the first of its sort is kept, so that a block which goes round in circles comes back to the same state."""
    module, entry = context.module, ops.Variable(ANY)
    slot, old, number = ops.Variable(INT), ops.Variable(ANY), ops.Variable(INT)
    changes, secrecy = _load(module, SECRET_CHANGES), _load(module, SECRECY)
    is_same = all_of([compare(item(entry, 0, INT), "==", slot), compare(item(entry, 2, INT), "==", secrecy)])
    longer = op(ANY, "join", build.listed([build.listed([slot, old, secrecy, number])]), changes)
    body: ops.Block = [ops.For(entry, changes, [ops.If(is_same, [ops.Return(build.NOTHING)])], 1)]
    return ops.Definition([slot, old, number], [*body, _store(module, SECRET_CHANGES, longer)])


# What a player knows


def chosen(module: Module, player: Player) -> ops.Expression:
    """The options that they have taken in this block."""
    entry = ops.Variable(ANY)
    own = ops.Source(entry, _load(module, SECRET_CHOICES), [compare(item(entry, 0, INT), "==", whole(player.value))])
    return ops.Fold(list_of(ANY), "list", item(entry, 1), [own])


def hiding(module: Module, world: World, player: Player) -> ops.Definition:
    """Takes back the changes that the player knows nothing of. Gives what `showing` needs to make them again."""
    players: list[Player | None] = [None, *world.cast.players.values()]
    secrecies = range(1 - len(players), BY_OWNERS + len(players))
    knows = given(tuple(tuple(is_known(each, owner, player) for each in secrecies) for owner in players))
    body, entry = ops.Block(), ops.Variable(ANY)
    hidden, slot = build.started(ANY, build.EMPTY, body), item(entry, 0)
    owner = item(given(tuple(map(players.index, owners(world)))), slot)
    is_hidden = build.negated(item(item(knows, owner), build.offset(item(entry, 2), -secrecies.start), BOOL))
    cases: list[ops.Block] = []
    for field in _logged_fields(module):
        now = build.listed([slot, ops.Load(ANY, field, slot), item(entry, 3)])
        longer = op(ANY, "join", build.listed([now]), hidden)
        cases.append([ops.Assign(hidden, longer), ops.Store(field, slot, item(entry, 1))])
    body.append(ops.For(entry, _load(module, SECRET_CHANGES), [ops.If(is_hidden, [ops.Switch(item(entry, 3), cases)])]))
    return ops.Definition([], [*body, ops.Return(hidden)])


def showing(module: Module) -> ops.Definition:
    hidden, entry = ops.Variable(ANY), ops.Variable(ANY)
    cases: list[ops.Block] = [[ops.Store(each, item(entry, 0), item(entry, 1))] for each in _logged_fields(module)]
    return ops.Definition([hidden], [ops.For(entry, hidden, [ops.Switch(item(entry, 2), cases)])])


def _logged_fields(module: Module) -> tuple[Field, ...]:
    assert module.options.secrets
    return module.options.secrets.fields
