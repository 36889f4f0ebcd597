"""Questions about the shape of a piece of script, which solvers' passes ask."""

from collections.abc import Iterator

from cupola.check import typed
from cupola.check.dice_styles import PLAIN
from cupola.check.effects import Effects
from cupola.check.model import Field, Local, Routine

FEW_DICE, FEW_SIDES = 4, 255


def free_locals(*roots: object) -> list[Local]:
    """Those that are read or changed here, but introduced before."""
    nodes = list(typed.walk(*roots))
    used = (node.local for node in nodes if isinstance(node, typed.LocalRead | typed.Again))
    own = set(_introduced(nodes))
    return [local for local in dict.fromkeys(used) if local not in own]


def _introduced(nodes: list[typed.Node]) -> Iterator[Local]:
    for node in nodes:
        if isinstance(node, typed.For | typed.ItemSource):
            yield node.variable
        elif isinstance(node, typed.Search):
            yield from (node.left, node.entered)
        elif isinstance(node, typed.Kept):
            yield node.local
        elif isinstance(node, typed.AssignItem) and node.old:
            yield node.old
        elif isinstance(node, typed.Assign) and node.introduces and isinstance(node.target, typed.LocalRead):
            yield node.target.local


def changed_locals(*roots: object) -> set[Local]:
    targets = (node.target for node in typed.walk(*roots) if isinstance(node, typed.Assign | typed.AssignItem))
    return {target.local for target in targets if isinstance(target, typed.LocalRead)}


def draws(node: typed.Node) -> bool:
    """A `draw` is the one expression that may change a local."""
    return any(isinstance(each, typed.Draw) for each in typed.walk(node))


def changes_nothing(node: typed.Expression, effects: Effects) -> bool:
    return not (effects.of(node).writes or draws(node))


def stands_alone(block: typed.Block, in_loop: bool) -> bool:
    """Whether it has nothing to hand on but changes to fields. The whole body of a loop may `continue`."""
    if not changed_locals(block).isdisjoint(free_locals(block)):
        return False
    if not in_loop and any(isinstance(each, typed.Assign) and each.introduces for each in block):
        return False
    jumps = set(_jumps(block)) - ({"continue"} if in_loop else set())
    return not jumps and not any(isinstance(node, typed.Return | typed.Usual) for node in typed.walk(block))


def _jumps(block: typed.Block) -> Iterator[str]:
    for statement in block:
        if isinstance(statement, typed.Jump):
            yield statement.word
        elif isinstance(statement, typed.Secretly):
            yield from _jumps(statement.body)
        elif isinstance(statement, typed.If):
            for inner in (*(body for _, body in statement.branches), statement.otherwise):
                yield from _jumps(inner)


def _holder(node: typed.Node) -> Local | Field | None:
    return (
        node.local if isinstance(node, typed.LocalRead) else node.field if isinstance(node, typed.FieldRead) else None
    )


def only_rolls(operands: tuple[typed.Expression, ...]) -> bool:
    """Whether they roll more than once, and neither call, decide nor change anything."""
    nodes = list(typed.walk(operands))
    does_more = any(isinstance(each, typed.Call | typed.Usual | typed.Choice | typed.Draw) for each in nodes)
    return not does_more and sum(isinstance(each, typed.Dice | typed.Roll) for each in nodes) > 1


def keeps_count(loop: typed.While, effects: Effects) -> bool:
    """Whether it adds to something that no test for leaving it looks at, as an exploding die's total is.
    This is only a guess at where states may have no end, and no answer depends on it."""
    branches = (branch for node in typed.walk(loop.body) if isinstance(node, typed.If) for branch in node.branches)
    ways_out = [test for test, body in branches if any(isinstance(it, typed.Jump | typed.Return) for it in body)]
    tested: set[Local | Field] = {*free_locals(loop.condition, *ways_out), *effects.of(loop.condition, *ways_out).reads}
    called: list[Routine] = list(effects.of(loop.body).calls)
    for node in typed.walk(loop.body, *(routine.body for routine in called)):
        if (
            isinstance(node, typed.Assign)
            and not node.introduces
            and (node.target.type.is_numeric or node.target.type.form == "list")
        ):
            is_sum = isinstance(node.value, typed.Operation) and node.value.name in ("+", "-", "*", "join")
            if (node.operator != "=" or is_sum) and _holder(node.target) not in tested:
                return True
    return False


def plain_totals(roll: typed.Expression) -> range:
    """What a few small dice that are written out can come to. Empty for anything else."""
    match roll:
        case typed.Dice(pooled=False, count=typed.Literal(value=int(count)), sides=typed.Literal(value=int(sides))):
            if roll.style == PLAIN and 0 < count <= FEW_DICE and 0 < sides <= FEW_SIDES:
                return range(count, count * sides + 1)
    return range(0)


def is_same(one: typed.Expression, other: typed.Expression) -> bool:
    """Whether two expressions plainly name one thing."""
    match one, other:
        case typed.FieldRead(), typed.FieldRead():
            members = is_same(one.member, other.member) if one.member and other.member else one.member is other.member
            return one.field is other.field and members and is_same(one.owner, other.owner)
        case typed.LocalRead(), typed.LocalRead():
            return one.local is other.local
        case typed.EntityRead(), typed.EntityRead():
            return one.entity is other.entity
        case typed.Literal(), typed.Literal():
            return one.value == other.value
    return isinstance(one, typed.GameRead) and isinstance(other, typed.GameRead)
