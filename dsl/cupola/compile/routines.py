"""Compiles a call: refusal and costs, every `before`, the winning `instead` or the body, every `after`,
and then the modifiers."""

from collections.abc import Callable, Sequence
from typing import Any

from cupola.check import typed
from cupola.check.model import Cost, Hook, Local, Routine, Table
from cupola.check.types import VOID, Type
from cupola.compile import python as py
from cupola.compile.rolls import plain_totals
from cupola.compile.statements import Statements
from cupola.compile.writer import weight
from cupola.runtime.clauses import Finder, Modifier

_UNMETERED_WEIGHT = 4


class Routines(Statements):
    def routine(self, routine: Routine) -> list[py.Stmt]:
        names = self.parameters(routine.parameters)
        arguments = [py.name(name) for name in names]
        called_at = [self.fresh()] if routine.sort == "action" else []
        if _is_metered(routine):
            hooked = [(hook.when, hook.value, hook.body) for hook in routine.hooks]
            self.charge(weight(routine.body, *hooked), routine.span, is_call=True)
        self.emit(self.probe("call", routine, routine.span), *arguments)
        if called_at:
            permit = self.permit(routine)
            self.add(py.do(py.call("pay", permit, py.STATE, py.DEPTH, py.group(arguments), py.name(called_at[0]))))
        self.react(routine, "before", arguments)
        modifiers = [] if routine.is_key else routine.hooked("modify")
        returns = self.probe("return", routine) if routine.result != VOID else None
        if insteads := routine.hooked("instead"):
            applying = [
                py.choice(self.applies(hook, arguments), py.group([py.constant(at)]), py.group([]))
                for at, hook in enumerate(insteads)
            ]
            rivals = py.call("sum", py.group(applying), py.group([]))
            result = self.invoke(self.compiler.rivals(routine), [rivals, *arguments], routine.span)
        elif modifiers or returns or routine.hooked("after"):
            result = self.invoke(self.compiler.body(routine), arguments, routine.span)
        else:
            self.own_part(routine)
            return self.finish([*called_at, *names], routine.span)
        result, lifted = self.with_lifted(routine, result)
        self.react(routine, "after", arguments)
        result = self.settle(self.modified(result, modifiers, arguments, routine.name, lifted))
        self.emit(returns, result)
        self.add(py.give(py.group([result, lifted]) if routine.is_key and lifted else result))
        return self.finish([*called_at, *names], routine.span)

    def with_lifted(self, routine: Routine, given: py.Expr) -> tuple[py.Expr, py.Expr | None]:
        """Where an `instead` can set modifiers aside, a result comes with the places of those that it did."""
        given = self.settle(given)
        if not routine.has_lifted_modifiers:
            return given, None
        return self.settle(py.item(given, py.constant(0))), self.settle(py.item(given, py.constant(1)))

    def body(self, routine: Routine) -> list[py.Stmt]:
        names = self.parameters(routine.parameters)
        self.own_part(routine)
        return self.finish(names, routine.span)

    def own_part(self, routine: Routine) -> None:
        if routine.table:
            self.look_up(routine, routine.table)
        else:
            self.block(routine.body)

    # Hooks

    def piece(self, parameters: Sequence[Local], value: typed.Expression) -> list[py.Stmt]:
        """A function of a call's leading arguments, which gives a pure value."""
        names = self.parameters(parameters)
        self.add(py.give(self.value(value)))
        return self.finish(names, value.span, ignores_more=True)

    def value_list(self, parameters: Sequence[Local], values: typed.Expression) -> list[py.Stmt]:
        names = self.parameters(parameters)
        self.add(py.give(self.exact(self.sequence(values), values)))
        return self.finish(names, values.span, ignores_more=True)

    def applies(self, hook: Hook, arguments: Sequence[py.Expr]) -> py.Expr:
        return self.of_hook(hook, hook.when, arguments) if hook.when else py.constant(True)

    def of_hook(self, hook: Hook, value: typed.Expression, arguments: Sequence[py.Expr]) -> py.Expr:
        if isinstance(value, typed.Literal):
            return self.keep(value.value)
        unit = self.compiler.piece(hook.parameters, value, hook.rule)
        return self.invoke(unit, arguments[: len(hook.parameters)], hook.span)

    def react(self, routine: Routine, word: Any, arguments: Sequence[py.Expr]) -> None:
        for hook in routine.hooked(word):
            with self.apart() as reaction:
                self.settle(self.invoke(self.compiler.reaction(hook), arguments[: len(hook.parameters)], hook.span))
                self.emit(self.probe("leave", hook))
            self.add(*([py.branch(self.applies(hook, arguments), reaction)] if hook.when else reaction))

    def reaction(self, hook: Hook) -> list[py.Stmt]:
        names = self.parameters(hook.parameters)
        self.emit(self.probe("hook", hook, hook.span))
        self.block(hook.body)
        return self.finish(names, hook.span)

    def instead(self, routine: Routine, hook: Hook) -> list[py.Stmt]:
        """Takes the rivals that it has beaten, which `usual()` goes on to, and the call's arguments."""
        names = [self.fresh() for _ in range(1 + len(routine.parameters))]
        self.usual = [py.name(name) for name in names]
        for parameter, argument in zip(hook.parameters, self.usual[1:], strict=False):
            self.add(py.assign(self.local(parameter), argument))
        if routine.has_lifted_modifiers:
            self.lifted = self.fresh()
            places = frozenset(at for at, other in enumerate(routine.hooked("modify")) if hook.names(other))
            self.add(py.assign(self.lifted, self.keep(places)))
        self.emit(self.probe("hook", hook, hook.span))
        self.block(hook.body)
        return self.finish(names, hook.span)

    def rivals(self, routine: Routine) -> list[py.Stmt]:
        """Runs the winner among the `instead`s that apply and have not yet run, or else the body."""
        applying, winner, beaten = self.fresh(), self.fresh(), self.fresh()
        names = self.parameters(routine.parameters)
        arguments = [py.name(name) for name in names]
        with self.apart() as usually:
            result = self.invoke(self.compiler.body(routine), arguments, routine.span)
            self.add(py.give(py.group([result, self.keep(frozenset())]) if routine.has_lifted_modifiers else result))
        self.add(py.branch(py.negated(py.name(applying)), usually))
        self.add(py.unpack([winner, beaten], py.call("winner", self.keep(routine), py.name(applying))))
        insteads = routine.hooked("instead")

        def run(at: int) -> None:
            unit = self.compiler.instead(routine, insteads[at])
            result = self.settle(self.invoke(unit, [py.name(beaten), *arguments], insteads[at].span))
            self.emit(self.probe("leave", insteads[at]))
            self.add(py.give(result))

        self.switch(py.name(winner), 0, len(insteads), run)
        return self.finish([applying, *names], routine.span)

    def switch(self, index: py.Expr, low: int, high: int, write: Callable[[int], None]) -> None:
        """Writes case `low` up to, but not including, `high`; and a search by halves for the one at `index`."""
        if high - low == 1:
            write(low)
            return
        middle = (low + high) // 2
        with self.apart() as lower:
            self.switch(index, low, middle, write)
        with self.apart() as upper:
            self.switch(index, middle, high, write)
        self.add(py.branch(py.compare(index, "<", py.constant(middle)), lower, upper))

    def modified(
        self,
        number: py.Expr,
        hooks: Sequence[Hook],
        arguments: Sequence[py.Expr],
        target: str,
        lifted: py.Expr | None = None,
    ) -> py.Expr:
        if not hooks:
            return number
        amounts = []
        for at, hook in enumerate(hooks):
            assert hook.value
            stands = [py.compare(py.constant(at), "not in", lifted)] if lifted else []
            applies = py.logic("and", [*stands, self.applies(hook, arguments)])
            amounts.append(py.choice(applies, self.of_hook(hook, hook.value, arguments), py.NONE))
        modifiers = tuple(Modifier(hook.label, self.probe("modifier", hook, hook.span, hook.rule)) for hook in hooks)
        return py.call(
            "modified",
            number,
            self.keep(modifiers),
            py.group(amounts),
            py.DEPTH,
            self.keep(target),
            self.keep(hooks[0].span),
        )

    def cost(self, action: Routine, cost: Cost) -> list[py.Stmt]:
        """Gives who pays, how much, and from which member of a map."""
        names = self.parameters(action.parameters)
        amount, payer = map(self.settle, self.values([cost.amount, cost.source.owner]))
        member = self.settle(self.value(cost.source.member)) if cost.source.member else py.constant(0)
        modifiers = action.cost_modifiers if cost is action.costs[0] else []
        self.add(
            py.give(
                py.group(
                    [payer, self.modified(amount, modifiers, list(map(py.name, names)), f"{action.name}.cost"), member]
                )
            )
        )
        return self.finish(names, cost.span)

    # Tables

    def look_up(self, routine: Routine, table: Table) -> None:
        arguments = [py.name(name) for name in self.parameters(routine.parameters)]
        formula = table.key.body[0]
        assert isinstance(formula, typed.Return) and formula.value
        if table.key.hooked("instead"):
            rolled = self.invoke(self.compiler.routine(table.key), arguments, formula.span, deeper=1)
        else:
            rolled = self.value(formula.value)
        natural, lifted = self.with_lifted(table.key, rolled)
        key = self.settle(self.modified(natural, table.key.hooked("modify"), arguments, table.key.name, lifted))
        column = self.settle(self.value(table.column)) if table.column else py.NONE
        rows = [row for row in table.rows if row.keys or not row.heading.natural]

        def finder(is_natural: bool) -> Finder:
            headings = [(at, row.heading) for at, row in enumerate(rows) if row.heading.natural is is_natural]
            return Finder(headings, self.speller(table.key.result))

        usual = finder(False)
        totals = range(0) if table.key.hooks else plain_totals(formula.value)
        is_sure = bool(totals) and all(usual[total] >= 0 for total in totals)
        row_at = py.item(self.keep(tuple(usual[total] for total in range(totals.stop)) if is_sure else usual), key)
        if any(row.heading.natural for row in rows):
            natural_at = self.settle(py.item(self.keep(finder(True)), natural))
            row_at = py.choice(py.compare(natural_at, "<", py.constant(0)), row_at, natural_at)
        cell_at = self.settle(row_at) if is_sure else self.found(row_at, routine, "row", key, formula.value)
        width = max(len(table.columns), 1)
        column_at: py.Expr = py.NONE
        if table.column and table.shift:
            columns = self.keep(Finder(list(enumerate(table.columns)), self.speller(table.column.type)))
            column_at = self.found(py.item(columns, column), routine, "column", column, table.column)
            shifted = self.modified(column_at, table.shift.hooks, arguments, table.shift.name)
            if table.shift.hooks:
                shifted = py.call("min", py.call("max", shifted, py.constant(0)), py.constant(width - 1))
            cell_at = self.settle(py.binary(py.binary(cell_at, "*", py.constant(width)), "+", shifted))
        cells = [(row, cell) for row in rows for cell in row.cells]
        if "row" in self.options.probes:
            probes = tuple(self.probe("row", (routine, row, cell), cell.span) for row, cell in cells)
            self.add(
                py.do(py.call("emit", py.item(self.keep(probes), cell_at), py.DEPTH, natural, key, column, column_at))
            )
        if table.assumed and (probe := self.probe("assumed")):
            assumed = tuple(
                frozenset([table.assumed.name] if table.assumed.covers(row.set_by) else []) for row, _ in cells
            )
            self.add(
                py.do(py.call("leaning", self.keep(probe), py.DEPTH, py.item(self.keep(assumed), cell_at), py.NONE))
            )
        results = [
            cell.body[0].value for _, cell in cells if len(cell.body) == 1 and isinstance(cell.body[0], typed.Return)
        ]
        literals = tuple(result.value for result in results if isinstance(result, typed.Literal))
        if len(literals) == len(cells):
            self.add(py.give(py.item(self.keep(literals), cell_at)))
        else:
            self.switch(cell_at, 0, len(cells), lambda at: self.block(cells[at][1].body))

    def found(self, index: py.Expr, routine: Routine, what: str, value: py.Expr, written: typed.Expression) -> py.Expr:
        index = self.settle(index)
        report = py.call(
            "no_row", self.keep(routine), self.keep(what), value, self.keep(written.type), self.keep(written.span)
        )
        self.add(py.branch(py.compare(index, "<", py.constant(0)), [py.do(report)]))
        return index

    def speller(self, type: Type) -> Callable[[Any], str] | None:
        """How a key that is no number is written in a heading."""
        if type.is_numeric:
            return None
        world = self.program.empty_world
        return lambda key: world.show(key, type)


def _is_metered(routine: Routine) -> bool:
    """A short routine that calls nothing needs no limit of its own: its caller's covers it."""
    table = routine.table
    own = [
        routine.body,
        *([table.key.body, table.column, *(c.body for row in table.rows for c in row.cells)] if table else []),
    ]
    is_hooked = routine.hooks or (table and any(part.hooks for part in table.parts))
    calls = any(isinstance(node, typed.Call | typed.Act) for node in typed.walk(*own))
    return bool(is_hooked or calls or weight(*own) > _UNMETERED_WEIGHT)
