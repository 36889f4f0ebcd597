"""What a function does, through all that it calls."""

from msgspec import Struct

from cupola.check.model import Field
from cupola.ir import ops

_EFFECTS = ops.Store, ops.Add, ops.Roll, ops.Choose, ops.Act, ops.Favourites, ops.Take


class Summary(Struct):
    size: int = 0  # nodes of its own
    reads: set[Field] = set()  # that can change
    callees: list[ops.Function] = []  # one for each of its own calls
    primitives: set[str] = set()
    depth: int = 0  # of the calls within it, toward the limit
    is_pure: bool = True
    loops: bool = False
    is_recursive: bool = False  # it, or something that it calls, calls itself. Nothing else is then sure.


class Summaries(dict[ops.Function, Summary]):
    def __missing__(self, function: ops.Function) -> Summary:
        self[function] = Summary(is_pure=False, is_recursive=True)  # until it is known
        summary = Summary()
        for node in ops.walk(function.definition.body):
            summary.size += 1
            if isinstance(node, ops.Load) and not node.is_steady:
                summary.reads.add(node.field)
            elif isinstance(node, ops.Op):
                summary.primitives.add(node.name)
            elif isinstance(node, ops.Call):
                callee = self[node.function]
                summary.callees.append(node.function)
                summary.depth = max(summary.depth, node.deeper + callee.depth)
                summary.primitives |= callee.primitives
                summary.reads |= callee.reads
                summary.is_pure &= callee.is_pure
                summary.loops |= callee.loops
                summary.is_recursive |= callee.is_recursive
            elif isinstance(node, ops.Fold | ops.For | ops.Loop):
                summary.loops = True
            elif isinstance(node, _EFFECTS):
                summary.is_pure = False
        self[function] = summary
        return summary
