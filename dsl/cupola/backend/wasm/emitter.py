"""Translates one function of the intermediate form into WebAssembly.

Its first parameter is the depth of calls. A failure jumps to the innermost Attempt, or else gives FAILED.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm import loops, primitives
from cupola.backend.wasm.binary import Code
from cupola.backend.wasm.caches import DEEPEST_CACHED
from cupola.backend.wasm.image import TooLarge
from cupola.backend.wasm.library import dice, numbers
from cupola.backend.wasm.library.words import FAILED, NONE, STATE
from cupola.backend.wasm.subset import GLOBALS
from cupola.check.dice_styles import PLAIN
from cupola.check.model import Field
from cupola.diagnostics import limits
from cupola.ir import ops

if TYPE_CHECKING:
    from cupola.backend.wasm.assembler import Assembler

_MOST_INLINED = 6
# Deeper calls are left to Python. Those that are cached or inlined are not tested.
_DEEPEST = limits.CALL_DEPTH - DEEPEST_CACHED - _MOST_INLINED - 1
_FUEL, _MARKS = GLOBALS["fuel"], GLOBALS["marks"]


class Emitter:
    def __init__(self, assembler: Assembler, definition: ops.Definition) -> None:
        self.assembler = assembler
        self.image = assembler.image
        self.code = code = Code(1 + len(definition.parameters))
        self.locals = {each: 1 + at for at, each in enumerate(definition.parameters)}
        self.deeper = self.inlined = 0  # than the function's own depth; and how many calls have been inlined here
        self.jumps: dict[str, int] = {}  # the labels of break, continue and return
        with code.block(gives=True) as self.jumps["return"]:
            with code.block() as self.on_failure:
                self.block(definition.body)
                code(wasm.constant(NONE))
                code.jump(self.jumps["return"])
            code(wasm.constant(FAILED))

    def local(self, variable: ops.Variable) -> int:
        if variable not in self.locals:
            self.locals[variable] = self.code.local()
        return self.locals[variable]

    def call(self, function: Callable[..., Any], *arguments: ops.Expression) -> None:
        """One of the library's. Any further arguments are on the stack already."""
        for argument in arguments:
            self.value(argument)
        self.code(wasm.call(self.assembler.of_library(function)))

    def fail_if(self, word: int) -> None:
        """If that is on top of the stack."""
        kept = self.code.local()
        self.code(wasm.tee(kept), wasm.constant(word), wasm.COMPARISONS["=="])
        self.code.jump_if(self.on_failure)
        self.code(wasm.get(kept))

    def require_whole(self) -> None:
        kept = self.code.local()
        self.code(wasm.tee(kept), wasm.get(kept), wasm.LOW_HALF, wasm.get(kept), wasm.COMPARISONS["!="], wasm.TRAP_IF)

    def spend(self, amount: Sequence[bytes], is_tested: bool) -> None:
        """Whatever repeats has to test the fuel. The rest can wait for the end of the play."""
        self.code(wasm.get_global(_FUEL), *amount, wasm.OPERATORS["-"], wasm.put_global(_FUEL))
        if is_tested:
            self.code(wasm.get_global(_FUEL), wasm.constant(0), wasm.COMPARISONS["<"], wasm.TRAP_IF)

    def constant(self, value: Any) -> None:
        try:
            self.code(wasm.constant(self.image.word(value)))
        except TooLarge:
            self.code(wasm.UNREACHABLE)

    # Expressions

    def value(self, node: ops.Expression) -> None:
        code = self.code
        match node:
            case ops.Variable():
                code(wasm.get(self.local(node)))
            case ops.Constant():
                self.constant(node.value)
            case ops.Op():
                primitives.value(self, node)
            case ops.Load():
                code(wasm.load(self._address(node.slot)))
            case ops.Call():
                self._call(node)
            case ops.Do():
                self.block(node.body)
                self.value(node.value)
            case ops.Logic():
                self.test(node)
                code(wasm.WIDEN)
            case ops.Conditional():
                self.test(node.test)
                with code.when("value"):
                    self.value(node.then)
                    code.otherwise()
                    self.value(node.otherwise)
            case ops.Fold():
                loops.fold(self, node)
            case ops.Attempt():
                self._attempt(node)
            case ops.Roll():
                self._roll(node)
            case ops.Choose() | ops.Act() | ops.Favourites():
                self.value(self.assembler.policies.decided(node))
            case ops.Take():
                self._depth(0)
                self.value(node.call)
                code(wasm.call(self.assembler.taking))
                self.fail_if(FAILED)
            case _:
                raise AssertionError(f"only a solver has a use for {node}")

    def test(self, node: ops.Expression) -> None:
        """As an i32."""
        code = self.code
        if isinstance(node, ops.Logic):
            self.test(node.operands[0])
            for operand in node.operands[1:]:
                code(b"" if node.operator == "and" else wasm.NOT)
                with code.when("test"):
                    self.test(operand)
                    code.otherwise()
                    code(wasm.constant_32(node.operator == "or"))
        elif not (isinstance(node, ops.Op) and primitives.test(self, node)):
            self.value(node)
            code(wasm.WRAP)

    def _address(self, slot: ops.Expression) -> int:
        """Part of a slot's address goes on the stack. This gives the rest."""
        fixed = 0
        match slot:
            case ops.Op(name="offset", operands=[base, ops.Constant(value=fixed)]):
                slot = base
        self.value(slot)
        self.code(wasm.WRAP, wasm.TIMES_8)
        return STATE + 8 * fixed

    def _depth(self, deeper: int) -> None:
        self.code(wasm.get(0), wasm.constant(self.deeper + deeper), wasm.OPERATORS["+"])

    def _call(self, node: ops.Call) -> None:
        code = self.code
        is_unheard = node.manner in ("unheard", "explaining")
        restored = [_MARKS, _FUEL] if node.manner == "explaining" else [_MARKS] if is_unheard else []
        saved = {each: code.local() for each in restored}
        code(*(wasm.get_global(each) + wasm.put(local) for each, local in saved.items()))
        if is_unheard:
            code(wasm.constant(self.image.marks + self.image.marks_size), wasm.put_global(_MARKS))
        elif self.inlined < _MOST_INLINED and self.assembler.is_inlined(node.function):
            self._inline(node)
            return
        self._depth(node.deeper)
        for argument in node.arguments:
            self.value(argument)
        code(wasm.call(self.assembler.of_rules(node.function)))
        code(*(wasm.get(local) + wasm.put_global(each) for each, local in saved.items()))
        self.fail_if(FAILED)

    def _inline(self, node: ops.Call) -> None:
        definition, own = node.function.definition, {}
        for parameter, argument in zip(definition.parameters, node.arguments, strict=True):
            self.value(argument)
            own[parameter] = self.code.kept()
        outer = self.locals, self.jumps, self.deeper, self.inlined
        self.locals, self.jumps, self.deeper, self.inlined = own, {}, self.deeper + node.deeper, self.inlined + 1
        with self.code.block(gives=True) as self.jumps["return"]:
            self.block(definition.body)
            self.code(wasm.constant(NONE))
        self.locals, self.jumps, self.deeper, self.inlined = outer

    def _attempt(self, node: ops.Attempt) -> None:
        code, outer = self.code, self.on_failure
        with code.block(gives=True) as done:
            with code.block() as self.on_failure:
                self.value(node.value)
                code.jump(done)
            if node.fault:
                code(wasm.constant(1), wasm.put(self.local(node.fault)))
            code(wasm.constant(NONE))
        self.on_failure = outer

    def _roll(self, node: ops.Roll) -> None:
        match node.throw:
            case ops.Constant(value=(count, sides, style)) if style == PLAIN and node.kind == "roll":
                self.constant(count)
                for _ in range(count):
                    self.call(dice.next_word)
                    self.code(wasm.constant(sides), wasm.OPERATORS["unsigned %"], wasm.OPERATORS["+"])
            case _:
                self.call(dice.roll_total if node.kind == "roll" else dice.roll_pool, node.throw)

    # Statements

    def block(self, body: ops.Block) -> None:
        for node in body:
            self._statement(node)

    def _statement(self, node: ops.Statement) -> None:
        code = self.code
        match node:
            case ops.Assign():
                self.value(node.value)
                code(wasm.put(self.local(node.variable)))
            case ops.If():
                self.test(node.test)
                with code.when():
                    self.block(node.then)
                    if node.otherwise:
                        code.otherwise()
                        self.block(node.otherwise)
            case ops.Evaluate():
                self.value(node.value)
                code(wasm.DROP)
            case ops.Return():
                self.value(node.value)
                code.jump(self.jumps["return"])
            case ops.Charge():
                is_real_call = node.is_call and not self.inlined
                self.spend([wasm.constant(node.operations)], is_tested=is_real_call or not node.is_call)
                if is_real_call:
                    code(wasm.get(0), wasm.constant(_DEEPEST), wasm.COMPARISONS[">"], wasm.TRAP_IF)
            case ops.Store():
                self._store(node.field, node.slot, lambda old: self.value(node.value))
            case ops.Add():
                self._store(node.field, node.slot, partial(self._sum, node))
            case ops.For():
                loops.for_each(self, node)
            case ops.Loop():
                loops.forever(self, node)
            case ops.Switch():
                self.value(node.index)
                code.switch([partial(self.block, case) for case in node.cases])
            case ops.Jump():
                code.jump(self.jumps[node.word])

    def _store(self, field: Field, slot: ops.Expression, write: Callable[[bytes], None]) -> None:
        """`write` is given the code that loads the slot."""
        code = self.code
        offset = self._address(slot)
        code(wasm.WIDEN)
        address = wasm.get(code.kept()) + wasm.WRAP
        write(old := address + wasm.load(offset))
        new = wasm.get(code.kept())
        code(partial(self.assembler.caches.on_change, field, old, new), address, new, wasm.store(offset))

    def _sum(self, node: ops.Add, old: bytes) -> None:
        self.value(node.amount)
        self.code(old)
        if node.field.type.per_member.form == "int":
            self.code(wasm.OPERATORS["+"])
            self.require_whole()
        else:
            self.call(numbers.add)
