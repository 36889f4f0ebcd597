"""Cuts a function into parts at each request. Each part is a function of the locals that are still live.

The statements themselves are untouched, so they mean what they mean in a single play.
"""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from cupola.backend.python import syntax as py
from cupola.diagnostics import Span
from cupola.runtime.requests import DONE, Site

# Python refuses loops nested 20 deep, so deeper ones are cut up too.
_DEEPEST_LOOPS = 12


class Pause(ast.stmt):
    """`target = ...` for a roll, or for a call that may roll."""

    _fields = ()

    def __init__(self, target: str, site: Site, operand: py.Expr) -> None:
        self.target = target
        self.site = site
        self.operand = operand


class _Part(Struct, eq=False):
    name: str
    given: list[str]
    body: list[py.Stmt]
    live: set[str]


class _Exit(ast.stmt):
    """Leaves for another part: at once, or by way of a request."""

    _fields = ()

    def __init__(self, part: _Part, site: Site | None = None, operand: py.Expr = py.NONE) -> None:
        self.part = part
        self.site = site
        self.operand = operand


class _Onward(Struct, frozen=True):
    """Where control goes from the end of a block, from `break`, and from `continue`."""

    end: py.Stmt
    after_loop: py.Stmt | None = None
    next_turn: py.Stmt | None = None


def _blocks(statement: py.Stmt) -> list[list[py.Stmt]]:
    return [statement.body, statement.orelse] if isinstance(statement, ast.If | ast.For | ast.While) else []


def must_cut(statements: list[py.Stmt], loops: int = 0) -> bool:
    return loops > _DEEPEST_LOOPS or any(
        isinstance(statement, Pause)
        or any(must_cut(block, loops + (not isinstance(statement, ast.If))) for block in _blocks(statement))
        for statement in statements
    )


class Cutter:
    def __init__(
        self,
        fresh: Callable[[str], str],
        keep: Callable[[Any], py.Expr],
        variables: set[str],
        names: dict[str, str],
        span: Span | None,
    ) -> None:
        self.variables = variables
        self.names = names
        self.fresh = fresh
        self.keep = keep
        self.span = span
        self.whiles = 0
        self.parts: list[_Part] = []
        self.calls: list[tuple[Site, _Part]] = []

    def cut(self, name: str, parameters: list[str], body: list[py.Stmt], drops_idle_counts: bool) -> list[py.Stmt]:
        """The definitions of all the parts. The first has the function's own name and parameters."""
        entry = _Part(name, parameters, [], set())
        self.parts.append(entry)
        entry.body = self.lower(_without_idle_counts(body) if drops_idle_counts else body, _Onward(py.give()))
        self.find_live_locals()
        entry.live = set()
        for site, rest in self.calls:
            site.is_tail = _only_returns(rest, rest.given[0])
        return [
            py.function(each.name, [*each.given, *sorted(each.live)], self.linked(each.body)) for each in self.parts
        ]

    def part(self, *given: str) -> _Part:
        self.parts.append(_Part(self.fresh("part"), list(given), [], set()))
        return self.parts[-1]

    def lower(self, statements: list[py.Stmt], onward: _Onward) -> list[py.Stmt]:
        first: list[py.Stmt] = []
        current = first
        for index, statement in enumerate(statements):
            if isinstance(statement, Pause):
                rest = self.part(statement.target)
                statement.site.resume, statement.site.may_recur = rest.name, bool(self.whiles)
                if statement.site.kind == "call":
                    self.calls.append((statement.site, rest))
                current.append(_Exit(rest, statement.site, statement.operand))
                current = rest.body
            elif not must_cut([statement]):
                current.append(self.redirected(statement, onward))
            elif index == len(statements) - 1:
                current += self.opened(statement, onward)
                return first
            else:
                rest = self.part()
                current += self.opened(statement, _Onward(_Exit(rest), onward.after_loop, onward.next_turn))
                current = rest.body
        if not (current and isinstance(current[-1], ast.Return | _Exit)):
            current.append(onward.end)
        return first

    def opened(self, statement: py.Stmt, onward: _Onward) -> list[py.Stmt]:
        if isinstance(statement, ast.If):
            return [py.branch(statement.test, self.lower(statement.body, onward), self.lower(statement.orelse, onward))]
        assert isinstance(statement, ast.For | ast.While)
        start, body = ([], statement.body) if isinstance(statement, ast.While) else self.counted(statement)
        head, resumed = self.part(), self.part("unused")
        resumed.body = [_Exit(head)]
        # A turn that may not roll has to return before the next, or a long loop would nest without end.
        self.whiles += isinstance(statement, ast.While)
        again = _Exit(resumed, Site("loop", self.span, resume=resumed.name, may_recur=bool(self.whiles)))
        always_pauses = any(isinstance(each, Pause) for each in body)
        head.body = self.lower(body, _Onward(_Exit(head) if always_pauses else again, onward.end, again))
        self.whiles -= isinstance(statement, ast.While)
        return [*start, _Exit(head)]

    def counted(self, loop: ast.For) -> tuple[list[py.Stmt], list[py.Stmt]]:
        assert isinstance(loop.target, ast.Name)
        items, index = self.fresh("v"), self.fresh("v")
        self.variables |= {items, index}
        step = [
            py.branch(py.compare(py.name(index), "==", py.call("len", py.name(items))), [py.jump("break")]),
            py.assign(loop.target.id, py.item(py.name(items), py.name(index))),
            py.unpack([items, index], py.call("onward", py.name(items), py.name(index))),
        ]
        return [py.assign(items, loop.iter), py.assign(index, py.constant(0))], [*step, *loop.body]

    def redirected(self, statement: py.Stmt, onward: _Onward) -> py.Stmt:
        """`break` and `continue` of a loop that has been cut up become exits."""
        if isinstance(statement, ast.Break | ast.Continue):
            return (onward.after_loop if isinstance(statement, ast.Break) else onward.next_turn) or statement
        if isinstance(statement, ast.If):
            then, otherwise = ([self.redirected(each, onward) for each in block] for block in _blocks(statement))
            return py.branch(statement.test, then, otherwise)
        return statement

    def find_live_locals(self) -> None:
        exits: list[tuple[_Part, _Part, frozenset[str]]] = []

        def scan(part: _Part, statements: list[py.Stmt], known: set[str]) -> None:
            for statement in statements:
                part.live.update(name for name in _reads(statement) & self.variables if name not in known)
                if isinstance(statement, _Exit):
                    exits.append((part, statement.part, frozenset(known)))
                for block in _blocks(statement):
                    scan(part, block, known | set(_writes(statement)))
                if isinstance(statement, ast.If):
                    then, otherwise = map(_surely_written, _blocks(statement))
                    known |= then & otherwise
                elif isinstance(statement, ast.Assign):
                    known.update(_writes(statement))

        for part in self.parts:
            scan(part, part.body, set(part.given))
        growing = True
        while growing:
            growing = False
            for part, following, known in reversed(exits):
                if more := following.live - known - part.live:
                    part.live |= more
                    growing = True

    def linked(self, statements: list[py.Stmt]) -> list[py.Stmt]:
        return [self.link(statement) for statement in statements]

    def link(self, statement: py.Stmt) -> py.Stmt:
        if isinstance(statement, _Exit):
            live = [py.name(each) for each in sorted(statement.part.live)]
            if statement.site:
                statement.site.locals = tuple(self.names.get(each.id, "") for each in live)
                return py.give(py.group([self.keep(statement.site), statement.operand, py.group(live)]))
            return py.give(py.call(statement.part.name, py.STATE, py.DEPTH, *live))
        if isinstance(statement, ast.Return):
            return py.give(py.group([self.keep(DONE), statement.value or py.NONE, py.group([])]))
        if isinstance(statement, ast.If | ast.For | ast.While):
            statement.body, statement.orelse = map(self.linked, _blocks(statement))
        return statement


def _only_returns(part: _Part, result: str) -> bool:
    match part.body[0]:
        case ast.Return(None):  # it has no result, so nobody looks at the one that is passed on
            return True
        case ast.Return(ast.Name(name)):
            return name == result
        case _Exit(site=None, part=following):
            return _only_returns(following, result)
    return False


def _without_idle_counts(body: list[py.Stmt]) -> list[py.Stmt]:
    """A count that nothing else reads would stay live, and give a loop new states for ever."""
    blocks = [body]
    for block in blocks:
        blocks += (inner for statement in block for inner in _blocks(statement))
    statements = [statement for block in blocks for statement in block]
    if not any(map(_counted_up, statements)):
        return body
    read = {name for statement in statements if not _counted_up(statement) for name in _reads(statement)}
    for block in blocks:
        block[:] = (
            py.block([each for each in block if (name := _counted_up(each)) is None or name in read]) if block else []
        )
    return body


def _counted_up(statement: py.Stmt) -> str | None:
    match statement:
        case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(old), ast.Add() | ast.Sub(), ast.Constant())):
            return name if name == old else None
    return None


def _surely_written(statements: list[py.Stmt]) -> set[str]:
    written: set[str] = set()
    for statement in statements:
        if isinstance(statement, ast.If):
            written |= _surely_written(statement.body) & _surely_written(statement.orelse)
        elif isinstance(statement, ast.Assign):
            written.update(_writes(statement))
    return written


def _writes(statement: py.Stmt) -> Iterator[str]:
    if not isinstance(statement, ast.Assign | ast.For):
        return
    for target in statement.targets if isinstance(statement, ast.Assign) else [statement.target]:
        for each in target.elts if isinstance(target, ast.Tuple) else [target]:
            if isinstance(each, ast.Name):
                yield each.id


def _reads(statement: py.Stmt) -> set[str]:
    """The names that a statement reads, outside its blocks."""
    heading: ast.AST = statement
    if isinstance(statement, _Exit | Pause):
        heading = statement.operand
    elif isinstance(statement, ast.If | ast.While):
        heading = statement.test
    elif isinstance(statement, ast.For):
        heading = statement.iter
    read: set[str] = set()
    bound: set[str] = set()
    nodes: list[Any] = [heading]
    for node in nodes:  # `ast.walk` takes three times as long
        if type(node) is ast.Name:
            read.update([node.id] if type(node.ctx) is ast.Load else ())
        elif type(node) is list:
            nodes += node
        elif type(node) is ast.arg:
            bound.add(node.arg)
        elif isinstance(node, ast.AST) and type(node) is not ast.Constant:
            bound.update([node.target.id] if type(node) is ast.comprehension else ())  # type: ignore[attr-defined]
            nodes += [getattr(node, field, None) for field in node._fields]
    return read - bound
