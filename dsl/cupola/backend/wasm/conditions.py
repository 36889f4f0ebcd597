"""Translates conditions into jumps, so that no truth value is made on the way."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cupola.backend.wasm import binary as wasm
from cupola.backend.wasm import primitives
from cupola.ir import ops

if TYPE_CHECKING:
    from cupola.backend.wasm.emitter import Emitter


def jump_if(emitter: Emitter, node: ops.Expression, sense: bool, label: int) -> None:
    """Jumps if the condition's truth is `sense`. Otherwise it carries on."""
    code = emitter.code
    match node:
        case ops.Constant():
            if bool(node.value) == sense:
                code.jump(label)
        case ops.Op(name="not", operands=[operand]):
            jump_if(emitter, operand, not sense, label)
        case ops.Logic() if sense == (node.operator == "or"):
            for operand in node.operands:
                jump_if(emitter, operand, sense, label)
        case ops.Logic():
            with code.block() as done:
                for operand in node.operands[:-1]:
                    jump_if(emitter, operand, not sense, done)
                jump_if(emitter, node.operands[-1], sense, label)
        case ops.Do():
            emitter.block(node.body)
            jump_if(emitter, node.value, sense, label)
        case ops.Op(name="is_true", operands=[ops.Attempt() as attempt]):
            with code.block() as done:
                with emitter.attempting(attempt):
                    jump_if(emitter, attempt.value, sense, label)
                    code.jump(done)
                code.jump(done if sense else label)
        case ops.Call() if emitter.inlines(node):
            with code.block() as done:

                def give(result: ops.Expression) -> None:
                    jump_if(emitter, result, sense, label)
                    code.jump(done)

                emitter.inline(node, give)
        case _:
            if not (isinstance(node, ops.Op) and primitives.test(emitter, node)):
                emitter.value(node)
                code(wasm.WRAP)
            code(b"" if sense else wasm.NOT)
            code.jump_if(label)
