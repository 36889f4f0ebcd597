"""How the rules use each field, which decides how a record card shows it."""

from collections.abc import Callable, Iterator

from cupola.check import typed
from cupola.check.model import Field, Hook, Local, Routine
from cupola.check.rules import SET_UP
from cupola.ir.program import Program
from cupola.load.table_keys import is_closed


class FieldUse:
    def __init__(self, program: Program, steps: typed.Block = ()) -> None:
        self.program = program
        routines = [each for each in program.rulebook.hookable if each.name != SET_UP]
        clauses: list[Routine | Hook] = [*routines, *(hook for each in routines for hook in each.hooks)]
        cells = [cell.body for each in routines if each.table for row in each.table.rows for cell in row.cells]
        nodes = typed.walk(steps, *cells, *(each.body for each in clauses))
        changes = [
            (n.target.field, n) for n in nodes if isinstance(n, typed.Assign) and isinstance(n.target, typed.FieldRead)
        ]
        paid = {cost.source.field for each in routines for cost in each.costs}
        # For each field, the clauses that change it and whose it is there. None stands for the steps and the tables.
        self.writers: dict[Field, dict[Routine | Hook | None, list[typed.Expression]]] = {}
        for clause, roots in [(None, (steps, *cells)), *((each, each.body) for each in clauses)]:
            targets = [node.target for node in typed.walk(roots) if isinstance(node, typed.Assign | typed.AssignItem)]
            targets += [cost.source for cost in clause.costs] if isinstance(clause, Routine) else []
            for target in (each for each in targets if isinstance(each, typed.FieldRead)):
                self.writers.setdefault(target.field, {}).setdefault(clause, []).append(target.owner)
        self.changing = set(self.writers)
        # Counted down, and only ever put back by a fixed amount: so boxes can be crossed off.
        self.spent = paid | {field for field, node in changes if _lowers(node)}
        self.spent -= {field for field, node in changes if not (_lowers(node) or _is_fixed(node.value, program))}
        # Cleared for everyone at once, as at the end of a turn: so a counter suits them better than a pencil.
        self.passing: set[Field] = set()
        for general in (it for it in clauses if all(each.type.present.form != "kind" for each in it.parameters)):
            self.passing.update(self.cleared_for_all(general.body))

    def cleared_for_all(self, block: typed.Block) -> Iterator[Field]:
        lets = {
            each.target.local: each.value
            for each in block
            if isinstance(each, typed.Assign) and isinstance(each.target, typed.LocalRead)
        }
        for loop in (each for each in block if isinstance(each, typed.For)):
            match lets.get(loop.items.local) if isinstance(loop.items, typed.LocalRead) else loop.items:
                case typed.Every():
                    yield from self.cleared(loop.body)
                case typed.Comprehension(sources=(typed.ItemSource(items=typed.Every(), conditions=(test,)),)):
                    yield from self.cleared_if(test, loop.body)

    def cleared(self, block: typed.Block, follows_calls: bool = True) -> Iterator[Field]:
        """The fields that a block puts back to their defaults, whatever else holds."""
        for statement in block:
            match statement:
                case typed.Assign(target=typed.FieldRead(field=field), operator="=", value=value):
                    if value.span.words in ([field.default.span.words] if field.default else ["none", "[]"]):
                        yield field
                case typed.Evaluate(value=typed.Call(routine=routine)) if follows_calls:
                    yield from self.cleared(routine.body, follows_calls=False)
                case typed.If(branches=((test, body),)):
                    yield from self.cleared_if(test, body, follows_calls)

    def cleared_if(self, test: typed.Expression, body: typed.Block, follows_calls: bool = True) -> Iterator[Field]:
        """The one field that is tested, if it is cleared; and with it any that is never set without it."""
        tested, cleared = self.program.effects.of(test), set(self.cleared(body, follows_calls))
        if len(tested.reads) == 1 and not tested.rolls and tested.reads <= cleared:
            [leader] = tested.reads
            yield from (each for each in cleared if self.writers[each].keys() <= self.writers[leader].keys())

    def may_change(self, field: Field, holds: Callable[[Local, typed.Expression], bool | None]) -> bool:
        """For one entity, of which `holds` says whether a condition is true, or None if play could alter that."""
        return any(
            not (clause and isinstance(owner, typed.LocalRead) and _is_barred(clause, owner.local, holds))
            for clause, owners in self.writers[field].items()
            for owner in owners
        )


def _is_barred(clause: Routine | Hook, local: Local, holds: Callable[[Local, typed.Expression], bool | None]) -> bool:
    """Whether a hook never applies to the entity, or an action is always refused for it."""
    if local not in clause.parameters:
        return False
    if isinstance(clause, Hook):
        return any(holds(local, each) is False for each in _parts(clause.when, "and"))
    at, allows = clause.parameters.index(local), clause.hooked("allow")
    firm = (each for each in clause.hooked("forbid") if not any(allow.names(each) for allow in allows))
    return any(
        holds(each.parameters[at], part) for each in firm if each.parameters[at:] for part in _parts(each.when, "or")
    )


def _parts(condition: typed.Expression | None, operator: str) -> tuple[typed.Expression, ...]:
    if isinstance(condition, typed.Logic) and condition.operator == operator:
        return condition.operands
    return (condition,) if condition else ()


def _is_fixed(value: typed.Expression, program: Program) -> bool:
    return is_closed(value, program) and not program.effects.of(value).rolls


def _lowers(change: typed.Assign) -> bool:
    """`x -= n`, `x = x - n` or `x = max(x - n, 0)`."""
    value = change.value
    if change.operator != "=":
        return change.operator == "-"
    parts = value.operands if isinstance(value, typed.Operation) and value.name == "max" else (value,)
    differences = (each for each in parts if isinstance(each, typed.Operation) and each.name == "-")
    return any(each.operands[0].span.words == change.target.span.words for each in differences)
