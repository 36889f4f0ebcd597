"""Finds the lists whose order nothing looks at. A solver keeps them sorted, so that rolls which differ only in order
are one."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import astuple

from cupola.check import typed
from cupola.check.effects import Effects
from cupola.check.model import Local
from cupola.compile.shapes import changes_nothing, only_adds

_SUMMARIES = ("count", "sum", "any", "all", "min", "max", "highest", "lowest", "as_set")
_MOST_FOLLOWED = 3  # calls through which a list is traced


class Orders:
    """`needless` holds the comprehensions of a block, and its changes to local lists, that may be in any order."""

    def __init__(self, block: typed.Block, given_out: Iterable[Local], effects: Effects, depth: int = 0) -> None:
        self.effects = effects
        self.depth = depth
        self.ordered = set(given_out)
        known = -1
        while known < len(self.ordered):
            known, self.needless = len(self.ordered), set[typed.Node]()
            self.visit(block)

    def visit(self, node: Any, is_free: bool = False) -> None:
        """`is_free` if nothing looks at the order of its value."""
        match node:
            case typed.LocalRead() if not is_free:
                self.ordered.add(node.local)
            case typed.Assign(target=typed.LocalRead() as target) if target.local not in self.ordered:
                self.needless.add(node)
                self.visit(node.value, True)
            case typed.Operation() if node.name in _SUMMARIES or (node.name == "join" and is_free):
                for operand in node.operands:
                    self.visit(operand, True)
            case typed.Comparison(operator="in" | "not in", operands=(item, items)):
                self.visit(item)
                self.visit(items, True)
            case typed.Comprehension() if is_free and changes_nothing(node, self.effects):
                self.needless.add(node)
                for source in node.sources:
                    self.visit(source.items, True)
                    self.visit(source.conditions)
                self.visit(node.item)
            case typed.For():
                self.visit(node.items, only_adds(node.body, self.effects))
                self.visit(node.body)
            case typed.Call() if not (node.routine.hooks or node.routine.table or node.routine.sort == "action"):
                for position, argument in zip(node.positions, node.arguments, strict=True):
                    self.visit(argument, argument.type.form == "list" and self.is_free_in(node, position))
            case typed.Node():
                self.visit(astuple(node))
            case tuple():
                for each in node:
                    self.visit(each)

    def is_free_in(self, call: typed.Call, position: int) -> bool:
        if self.depth == _MOST_FOLLOWED:
            return False
        inner = Orders(call.routine.body, (), self.effects, self.depth + 1)
        return call.routine.parameters[position] not in inner.ordered
