"""Translates primitives. One that is not known here traps."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any

from cupola.backend.wasm import activity, board
from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm.image import TooLarge
from cupola.backend.wasm.library import dice, lists, numbers, trials
from cupola.backend.wasm.library.words import EMPTY, FAILED, LARGEST, NONE
from cupola.backend.wasm.subset import GLOBALS
from cupola.check.types import ANY, INT
from cupola.ir import build, ops
from cupola.runtime.headings import Finder

if TYPE_CHECKING:
    from cupola.backend.wasm.emitter import Emitter

_LIBRARY: dict[str, Callable[..., Any]] = {
    "+": numbers.add, "-": numbers.subtract, "*": numbers.multiply,
    "negate": numbers.negate, "abs": numbers.absolute, "floor": numbers.floor,
    "ceil": numbers.ceil, "round": numbers.nearest, "shift": numbers.shift,
    "in": lists.among, "first": lists.first, "any": lists.any_of, "all": lists.all_of, "total": lists.total,
    "total_of_fractions": lists.total, "min_of": lists.min_of, "max_of": lists.max_of,
    "between": lists.between, "bulk": lists.bulk, "kept": lists.kept, "nested": lists.nested,
    "each_member": lists.each_member, "join": lists.join, "appended": lists.appended, "less_one": lists.less_one,
    "as_set": lists.as_set, "union": lists.union, "distinct": lists.distinct, "default_first": lists.default_first,
    "push": lists.push, "extend": lists.extend,
    "rollable": dice.rollable, "unrolled": dice.unrolled, "terms": dice.terms, "bonus": dice.bonus, "below": dice.below,
}  # fmt: skip
_MAY_FAIL: dict[str, Callable[..., Any]] = {
    "all_present": lists.all_present, "filled": lists.filled, "stocked": lists.filled, "index": lists.index,
    "replace": lists.replace, "divide": numbers.divide, "remainder": numbers.remainder, "highest": lists.highest,
    "lowest": lists.lowest,
}  # fmt: skip
_FAILURES = ("throw", "none_modified", "clash", "no_row", "give_up")  # those that a condition may outlive
_ONLY_FOR_MESSAGES = ("unlisted_reason", "forbid_reason", "cost_reason", "depth")
_FIGURES = {"+": dice.figure_plus, "-": dice.figure_minus, "*": dice.figure_times}
_FEW_ITEMS = 12
_ONE_WORD_EACH = ("int", "number", "bool", "enum", "kind", "player", "none")  # so equal words are equal values


def value(emitter: Emitter, node: ops.Op) -> None:
    code, name, operands = emitter.code, node.name, node.operands
    if test(emitter, node):
        code(wasm.WIDEN)
    elif name == "offset" or (name in ("+", "-", "*") and not _may_be_fractions(node)):
        emitter.value(operands[0])
        emitter.value(operands[1])
        code(wasm.OPERATORS["+" if name == "offset" else name])
        if name != "offset":
            emitter.require_whole()
    elif name in ("begin_listing", "end_listing"):
        emitter.settle_fuel()
        emitter.call(getattr(trials, name), *operands)
    elif name == "floor" and isinstance(quotient := operands[0], ops.Op) and quotient.name == "divide":
        emitter.call(numbers.floored, *quotient.operands)
        emitter.fail_if(FAILED)
    elif name in activity.PRIMITIVES and emitter.assembler.counters:
        emitter.assembler.counters.translate(emitter, node)
    elif name in _LIBRARY:
        emitter.call(_LIBRARY[name], *operands)
    elif name in board.SEARCHING:
        emitter.call(board.SEARCHING[name], *operands)
    elif name in board.GEOMETRY:
        is_off_board = board.needs_places(name) and emitter.image.world.board is None
        code(wasm.UNREACHABLE if is_off_board else wasm.constant(emitter.assembler.board))
        emitter.call(board.GEOMETRY[name], *operands)
    elif name in _MAY_FAIL:
        emitter.call(_MAY_FAIL[name], *operands)
        emitter.fail_if(FAILED)
    else:
        try:
            _other(emitter, name, operands)
        except TooLarge:
            code(wasm.UNREACHABLE)


def _other(emitter: Emitter, name: str, operands: list[ops.Expression]) -> None:
    code, image = emitter.code, emitter.image
    match name, operands:
        case "exact" | "finished", [operand]:
            emitter.value(operand)
        case "present", [operand]:
            emitter.value(operand)
            emitter.fail_if(NONE)
        case _ if name in _FAILURES:
            _for_effect(emitter, operands)
            code.jump(emitter.on_failure)
        case _ if name in _ONLY_FOR_MESSAGES:
            _for_effect(emitter, operands)
            code(wasm.constant(0))
        case "emit", [probe, *values]:
            _for_effect(emitter, values)
            emitter.value(probe)
            code(wasm.WRAP, wasm.constant_32(1), wasm.store_byte(image.marks), wasm.constant(NONE))
        case "library", [ops.Constant(value=function), *arguments]:
            emitter.call(function, *arguments)
            emitter.fail_if(FAILED)
        case "count", [items]:
            emitter.value(items)
            code(wasm.WRAP, wasm.load())
        case "item", [items, index]:
            emitter.value(items)
            code(wasm.WRAP)
            emitter.value(index)
            code(wasm.WRAP, wasm.TIMES_8, wasm.ADD_32, wasm.load(8))
        case "list" | "call", _:
            _list(emitter, operands)
        case "buffer", _:
            code(wasm.constant(EMPTY))
        case "every", [ops.Constant(value=kind)]:
            emitter.constant(image.world.every[kind])
        case "min" | "max", [first, *rest]:
            emitter.value(first)
            for operand in rest:
                emitter.call(numbers.smaller if name == "min" else numbers.larger, operand)
        case "minus", [left, right, _]:
            emitter.call(lists.minus, left, right)
        case "figure", [left, ops.Constant(value=operator), right]:
            emitter.call(_FIGURES[operator], left, right)
        case "text", [ops.Constant(value=types), values]:
            emitter.call(lists.text, build.whole(image.templates.setdefault(types, len(image.templates))), values)
        case "find", [ops.Constant(value=finder), key]:
            _find(emitter, finder, key)
        case "player_of", [who]:
            emitter.value(_player_of(emitter, who))
        case "note_assumed", [_, _, ops.Constant(value=meaning), result]:
            _mark(emitter, build.whole(image.mark(meaning)), 0)
            emitter.value(result)
        case "note", [ops.Constant(value=meaning)]:
            _mark(emitter, build.whole(image.mark(meaning)), 0)
            code(wasm.constant(NONE))
        case "note_assumed_slot" | "uncontrolled", [*_, slot]:
            kept = ops.Variable(ANY)
            emitter.block([ops.Assign(kept, slot)])
            _mark(emitter, kept, 0 if name == "note_assumed_slot" else image.world.size)
            emitter.value(kept)
        case _:
            code(wasm.UNREACHABLE)


def test(emitter: Emitter, node: ops.Op) -> bool:
    """Leaves an i32, if it is one of the primitives that give one."""
    code, name = emitter.code, node.name
    match name, node.operands:
        case "not", [operand]:
            emitter.value(operand)
            code(wasm.WRAP, wasm.NOT)
        case "in", [member, items] if _is_one_word(member) and (few := _few(emitter, items)) is not None:
            emitter.value(member)
            kept = code.kept()
            code(wasm.constant_32(0), *(wasm.get(kept) + each + wasm.COMPARISONS["=="] + wasm.OR_32 for each in few))
        case "is_none" | "is_true", [operand]:
            emitter.value(operand)
            code(wasm.constant(NONE if name == "is_none" else 1), wasm.COMPARISONS["=="])
        case "==" | "!=", [left, right] if not (_is_one_word(left) or _is_one_word(right)):
            emitter.call(lists.equal, left, right)
            code(wasm.IS_ZERO if name == "!=" else wasm.WRAP)
        case "<" | "<=" | ">" | ">=", [left, right] if _may_be_fractions(node):
            emitter.call(numbers.difference, left, right)
            code(wasm.constant(0), wasm.COMPARISONS[name])
        case "==" | "!=" | "<" | "<=" | ">" | ">=", [left, right]:
            emitter.value(left)
            emitter.value(right)
            code(wasm.COMPARISONS[name])
        case "in_range" | "allied", operands:
            steps: ops.Block = []
            one, *others = (build.started(each.type, each, steps) for each in operands)
            if name == "allied":
                player = build.started(INT, _player_of(emitter, one), steps)
                holds = [build.is_some(player), build.compare(player, "==", _player_of(emitter, others[0]))]
            else:
                holds = [build.compare(others[0], "<=", one), build.compare(one, "<=", others[1])]
            emitter.block(steps)
            emitter.value(build.all_of(holds))
            code(wasm.WRAP)
        case _:
            return False
    return True


def _for_effect(emitter: Emitter, operands: list[ops.Expression]) -> None:
    emitter.block([ops.Evaluate(each) for each in operands if not isinstance(each, ops.Constant | ops.Variable)])


def _may_be_fractions(node: ops.Op) -> bool:
    return any(each.type.present.form == "number" for each in node.operands)


def _is_one_word(node: ops.Expression) -> bool:
    is_simple = isinstance(node, ops.Constant) and (node.value is None or isinstance(node.value, int))
    return is_simple or node.type.present.form in _ONE_WORD_EACH


def _few(emitter: Emitter, items: ops.Expression) -> list[bytes] | None:
    """The items of a short list of whole numbers that is known now. Going through it is paid for."""
    is_paid = isinstance(items, ops.Op) and items.name == "bulk"
    match items.operands[0] if isinstance(items, ops.Op) and is_paid else items:
        case ops.Constant(value=tuple(values)):
            pass
        case ops.Op(name="list", operands=operands) if all(isinstance(each, ops.Constant) for each in operands):
            values = tuple(each.value for each in operands)  # type: ignore[attr-defined]
        case _:
            return None
    if len(values) > _FEW_ITEMS or not all(isinstance(each, int) and abs(each) <= LARGEST for each in values):
        return None
    emitter.spend([wasm.constant(is_paid * len(values) // 4)])
    return [wasm.constant(int(each)) for each in values]


def _list(emitter: Emitter, items: list[ops.Expression]) -> None:
    code = emitter.code
    if all(isinstance(each, ops.Constant) for each in items):
        emitter.constant(tuple(each.value for each in items))  # type: ignore[attr-defined]
        return
    kept = []
    for each in items:
        emitter.value(each)
        kept.append(code.kept())
    emitter.call(lists.new_list, build.whole(len(items)))
    made = code.kept()
    for at, local in enumerate(kept):
        code(wasm.get(made), wasm.WRAP, wasm.get(local), wasm.store(8 + 8 * at))
    code(wasm.get(made))


def _find(emitter: Emitter, finder: Finder, key: ops.Expression) -> None:
    if not finder.is_numeric:
        names, places = tuple(finder.named), (finder.otherwise, *finder.named.values())
        emitter.call(lists.find_text, build.given(names), build.given(places), key)
        return
    ends = tuple(end for end in finder.ends if abs(end) != inf)
    stretches = tuple(finder.stretches[2 * (-inf in finder.ends) :])
    emitter.call(lists.find_number, build.given(ends), build.given(stretches), key)


def _player_of(emitter: Emitter, who: ops.Expression) -> ops.Expression:
    players, lowest = emitter.assembler.players
    return build.item(players, build.offset(who, -lowest), INT)


def _mark(emitter: Emitter, place: ops.Expression, offset: int) -> None:
    emitter.code(wasm.get_global(GLOBALS["marks"]))
    emitter.value(place)
    emitter.code(wasm.OPERATORS["+"], wasm.WRAP, wasm.constant_32(1), wasm.store_byte(offset))
