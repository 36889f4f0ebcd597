"""Translates loops and folds. A range is counted through, and a fold that gives a figure makes no list."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm import conditions
from cupola.backend.wasm.library import lists, numbers
from cupola.backend.wasm.library.words import EMPTY, FAILED, NONE
from cupola.ir import ops

if TYPE_CHECKING:
    from cupola.backend.wasm.emitter import Emitter

_FIRST_FIGURES = {
    "list": EMPTY,
    "count": 0,
    "sum": 0,
    "any": 0,
    "all": 1,
    "first": FAILED,
    "min": FAILED,
    "max": FAILED,
}


def forever(emitter: Emitter, node: ops.Loop) -> None:
    code, outer = emitter.code, emitter.jumps
    with code.block() as done, code.loop() as again:
        emitter.jumps = outer | {"break": done, "continue": again}
        emitter.settle_fuel()
        emitter.require_fuel()
        emitter.block(node.body)
        code.jump(again)
    emitter.jumps = outer


def for_each(emitter: Emitter, node: ops.For) -> None:
    def turn(done: int, following: int) -> None:
        outer, emitter.jumps = emitter.jumps, emitter.jumps | {"break": done, "continue": following}
        emitter.block(node.body)
        emitter.jumps = outer

    _each(emitter, node.variable, node.items, node.cost, turn)


def _each(
    emitter: Emitter, variable: ops.Variable, items: ops.Expression, cost: int, turn: Callable[[int, int], None]
) -> None:
    """`turn` is given the labels that leave the loop, and that go on to the next item."""
    code, is_counted = emitter.code, isinstance(items, ops.Op) and items.name in ("between", "turns")
    if not is_counted:
        emitter.value(items)
        code(wasm.tee(at := code.local()), wasm.WRAP, wasm.load())
    elif isinstance(items, ops.Op):
        is_range = items.name == "between"
        emitter.value(items.operands[0] if is_range else ops.Constant(items.type, 1))
        code(wasm.tee(at := code.local()))
        emitter.value(items.operands[-1])
        emitter.call(lists.range_size if is_range else lists.turns)
    size = wasm.get(code.kept())
    if cost:
        emitter.spend([size, wasm.constant(cost), wasm.OPERATORS["*"]])
        emitter.require_fuel()
    step = wasm.constant(1 if is_counted else 8)
    code(wasm.get(at), size, step, wasm.OPERATORS["*"], wasm.OPERATORS["+"])
    end = wasm.get(code.kept())
    with code.block() as done, code.loop() as again:
        code(wasm.get(at), end, wasm.COMPARISONS["=="])
        code.jump_if(done)
        code(wasm.get(at), b"" if is_counted else wasm.WRAP + wasm.load(8), wasm.put(emitter.local(variable)))
        code(wasm.get(at), step, wasm.OPERATORS["+"], wasm.put(at))
        if not cost:
            emitter.require_fuel()
        turn(done, again)
        code.jump(again)


def fold(emitter: Emitter, node: ops.Fold) -> None:
    code = emitter.code
    code(wasm.constant(_FIRST_FIGURES[node.kind]))
    result = code.kept()

    def through(sources: Sequence[ops.Source]) -> None:
        def turn(done: int, following: int) -> None:
            for condition in sources[0].conditions:
                conditions.jump_if(emitter, condition, False, following)
            if sources[1:]:
                through(sources[1:])
            else:
                emitter.value(node.item)
                _take_in(emitter, node, result, code.kept())

        _each(emitter, sources[0].variable, sources[0].items, sources[0].cost, turn)

    through(node.sources)
    code(wasm.get(result))
    if node.kind == "first":
        code(wasm.constant(NONE), wasm.get(result), wasm.constant(FAILED), wasm.COMPARISONS["!="], wasm.SELECT)
    elif node.kind in ("min", "max"):
        emitter.fail_if(FAILED)


def _take_in(emitter: Emitter, node: ops.Fold, result: int, item: int) -> None:
    code, kind, both = emitter.code, node.kind, wasm.get(result) + wasm.get(item)
    if kind == "count":
        code(wasm.get(result), wasm.constant(1), wasm.OPERATORS["+"])
    elif kind in ("any", "all"):
        code(both, wasm.OPERATORS["|" if kind == "any" else "&"])
    elif kind in ("list", "sum"):
        code(both)
        emitter.call(lists.push if kind == "list" else numbers.add)
    else:
        code(wasm.get(result), wasm.constant(FAILED), wasm.COMPARISONS["=="])
        with code.when("value"):
            code(wasm.get(item))
            code.otherwise()
            code(wasm.get(result) if kind == "first" else both)
            if kind != "first":
                emitter.call(numbers.smaller if kind == "min" else numbers.larger)
    code(wasm.put(result))
