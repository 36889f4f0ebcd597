"""Translates one function of the intermediate form into WebAssembly.

Its first parameter is the depth of calls. A failure jumps to the innermost Attempt, or else gives FAILED.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm import conditions, loops, primitives, subset
from cupola.backend.wasm.binary import Code
from cupola.backend.wasm.caches import DEEPEST_CACHED
from cupola.backend.wasm.image import TooLarge
from cupola.backend.wasm.library import dice, numbers
from cupola.backend.wasm.library.words import FAILED, NONE, STATE
from cupola.backend.wasm.subset import GLOBALS
from cupola.check.dice_styles import PLAIN
from cupola.check.model import Field
from cupola.diagnostics import limits
from cupola.ir import build, ops

if TYPE_CHECKING:
    from cupola.backend.wasm.assembler import Assembler

_MOST_INLINED, _MOST_LOCALS = 10, 5_000  # inlining stops at either
# Deeper calls are left to Python. Those that are cached or inlined are not tested.
_DEEPEST = limits.CALL_DEPTH - DEEPEST_CACHED - _MOST_INLINED - 1
_OPERATIONS_OF_A_LOOK_UP = 2
_FUEL, _MARKS = GLOBALS["fuel"], GLOBALS["marks"]
_UNHEARD = {"unheard": [_MARKS], "explaining": [_MARKS, _FUEL]}  # with what is put back after such a call


class Emitter:
    def __init__(self, assembler: Assembler, definition: ops.Definition) -> None:
        self.assembler = assembler
        self.image = assembler.image
        self.code = code = Code(1 + len(definition.parameters))
        self.locals = {each: 1 + at for at, each in enumerate(definition.parameters)}
        self.deeper = 0  # than the function's own depth
        self.inlined: tuple[ops.Function, ...] = ()  # whose bodies are being written here
        self.jumps: dict[str, int] = {}  # the labels of break and continue
        self.spent = code.local()  # operations that are yet to be taken from the fuel
        code(wasm.get(0), wasm.constant(_DEEPEST), wasm.COMPARISONS[">"], wasm.TRAP_IF)
        self.require_fuel()
        with code.block(gives=True) as done:
            self.give: Callable[[ops.Expression], None] = partial(self._leave_with, done)  # writes a Return
            with code.block() as self.on_failure:
                self.block([*definition.body, ops.Return(build.NOTHING)])
            code(wasm.constant(FAILED))
        self.settle_fuel()

    def _leave_with(self, label: int, result: ops.Expression) -> None:
        self.value(result)
        self.code.jump(label)

    def local(self, variable: ops.Variable) -> int:
        if variable not in self.locals:
            self.locals[variable] = self.code.local()
        return self.locals[variable]

    def call(self, function: Callable[..., Any], *arguments: ops.Expression) -> None:
        """One of the library's. Any further arguments are on the stack already."""
        for argument in arguments:
            self.value(argument)
        subset.call(self.code, function, self.assembler.of_library)

    def fail_if(self, word: int) -> None:
        """If that is on top of the stack."""
        kept = self.code.local()
        self.code(wasm.tee(kept), wasm.constant(word), wasm.COMPARISONS["=="])
        self.code.jump_if(self.on_failure)
        self.code(wasm.get(kept))

    def require_whole(self) -> None:
        kept = self.code.local()
        self.code(wasm.tee(kept), wasm.get(kept), wasm.LOW_HALF, wasm.get(kept), wasm.COMPARISONS["!="], wasm.TRAP_IF)

    def spend(self, amount: Sequence[bytes]) -> None:
        self.code(wasm.get(self.spent), *amount, wasm.OPERATORS["+"], wasm.put(self.spent))

    def require_fuel(self) -> None:
        """Whatever repeats has to test the fuel. The rest can wait for the end of the play."""
        self.code(wasm.get_global(_FUEL), wasm.get(self.spent), wasm.COMPARISONS["<"], wasm.TRAP_IF)

    def settle_fuel(self) -> None:
        self.code(wasm.get_global(_FUEL), wasm.get(self.spent), wasm.OPERATORS["-"], wasm.put_global(_FUEL))
        self.code(wasm.constant(0), wasm.put(self.spent))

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
                self.value(ops.Conditional(node.type, node, build.TRUE, build.FALSE))
            case ops.Conditional():
                with code.block(gives=True) as done:
                    with self.only_if(node.test):
                        self._leave_with(done, node.then)
                    self.value(node.otherwise)
            case ops.Fold():
                loops.fold(self, node)
            case ops.Attempt():
                with code.block(gives=True) as done:
                    with self.attempting(node):
                        self._leave_with(done, node.value)
                    code(wasm.constant(NONE))
            case ops.Roll():
                self.block(self.assembler.policies.before(node, self.locals))
                self._roll(node)
                self.block(self.assembler.policies.after(node))
            case ops.Choose() | ops.Act() | ops.Favourites():
                self.block(self.assembler.policies.before(node, self.locals))
                self.value(self.assembler.policies.decided(node))
            case ops.Take():
                self._depth(0)
                self.value(node.call)
                code(wasm.call(self.assembler.taking))
                self.fail_if(FAILED)
            case _:
                raise AssertionError(f"only a solver has a use for {node}")

    @contextmanager
    def only_if(self, test: ops.Expression) -> Iterator[None]:
        with self.code.block() as skipped:
            conditions.jump_if(self, test, False, skipped)
            yield

    @contextmanager
    def attempting(self, node: ops.Attempt) -> Iterator[None]:
        """What follows is reached by a failure."""
        outer = self.on_failure
        with self.code.block() as self.on_failure:
            yield
        self.on_failure = outer
        if node.fault:
            self.code(wasm.constant(1), wasm.put(self.local(node.fault)))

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

    def inlines(self, node: ops.Call) -> bool:
        has_room = len(self.inlined) < _MOST_INLINED and self.code.locals < _MOST_LOCALS
        is_plain = node.manner not in (*_UNHEARD, "apart") and node.function not in self.inlined
        return has_room and is_plain and self.assembler.is_inlined(node.function)

    def inline(self, node: ops.Call, give: Callable[[ops.Expression], None]) -> None:
        definition = node.function.definition
        own = dict(zip(definition.parameters, self._kept(node.arguments), strict=True))
        self.block(self.assembler.policies.before(node, self.locals))
        outer = self.locals, self.give, self.deeper, self.inlined
        self.locals, self.give, self.deeper = own, give, self.deeper + node.deeper
        self.inlined += (node.function,)
        self.block(definition.body)
        if not (definition.body and isinstance(definition.body[-1], ops.Return)):
            give(build.NOTHING)
        self.locals, self.give, self.deeper, self.inlined = outer

    def _kept(self, nodes: Sequence[ops.Expression]) -> list[int]:
        """Each in a new local."""
        for node in nodes:
            self.value(node)
        return [self.code.kept() for _ in nodes][::-1]

    def _call(self, node: ops.Call) -> None:
        code = self.code
        if self.inlines(node):
            with code.block(gives=True) as done:
                self.inline(node, partial(self._leave_with, done))
            return
        self.block(self.assembler.policies.before(node, self.locals))
        if cache := self.assembler.cache_of(node.function):
            arguments = list(map(wasm.get, self._kept(node.arguments)))
            with code.block(gives=True) as done:
                with code.block() as missed:
                    spent = None if self.assembler.policies.counts_real_work else self.spent
                    if spent is None:
                        self.spend([wasm.constant(_OPERATIONS_OF_A_LOOK_UP)])
                    place = self.assembler.caches.look_up(code, cache, arguments, spent, missed)
                    code.jump(done)
                self._depth(node.deeper)
                code(*arguments, place, wasm.call(self.assembler.filling(node.function, cache)))
        else:
            self._depth(node.deeper)
            for argument in node.arguments:
                self.value(argument)
            saved = {each: code.local() for each in _UNHEARD.get(node.manner, ())}
            code(*(wasm.get_global(each) + wasm.put(local) for each, local in saved.items()))
            if saved:
                code(wasm.constant(self.image.marks + self.image.marks_size), wasm.put_global(_MARKS))
            code(wasm.call(self.assembler.of_rules(node.function)))
            code(*(wasm.get(local) + wasm.put_global(each) for each, local in saved.items()))
        self.fail_if(FAILED)

    def _roll(self, node: ops.Roll) -> None:
        match node.kind, node.throw:
            case "roll", ops.Constant(value=(count, sides, style)) if style == PLAIN:
                plain = [build.whole(sides)] * count
            case "roll", ops.Op(name="list", operands=[ops.Constant(value=1), sides, ops.Constant(value=style)]) if (
                style == PLAIN
            ):
                plain = [sides]
            case _:
                self.call(dice.roll_total if node.kind == "roll" else dice.roll_pool, node.throw)
                return
        self.constant(0)
        for sides in plain:
            self.call(dice.face, sides, build.whole(1))
            self.code(wasm.OPERATORS["+"])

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
                with code.block() as done:
                    with self.only_if(node.test):
                        self.block(node.then)
                        code.jump(done)
                    self.block(node.otherwise)
            case ops.Evaluate():
                self.value(node.value)
                code(wasm.DROP)
            case ops.Return():
                self.give(node.value)
            case ops.Charge():
                self.spend([wasm.constant(node.operations)])
            case ops.Store():
                self.block(self.assembler.policies.before(node, self.locals))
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
