"""What a function does, through all that it calls."""

from collections import defaultdict

from msgspec import Struct

from cupola.check.model import Field
from cupola.diagnostics.limits import CALL_DEPTH
from cupola.ir import ops

_EFFECTS = ops.Store, ops.Add, ops.Roll, ops.Choose, ops.Act, ops.Favourites, ops.Take


class Summary(Struct):
    size: int = 0  # nodes of its own
    reads: set[Field] = set()  # that can change
    primitives: set[str] = set()
    depth: int = 0  # of the calls within it, up to the limit, which a recursion reaches
    is_pure: bool = True
    loops: bool = False
    decides: bool = False
    calls: list[ops.Call] = []  # its own

    def take_in(self, callee: "Summary", deeper: int) -> bool:
        """Whether that tells anything new."""
        before = self._extent()
        self.reads |= callee.reads
        self.primitives |= callee.primitives
        self.depth = min(max(self.depth, deeper + callee.depth), CALL_DEPTH)
        self.is_pure &= callee.is_pure
        self.loops |= callee.loops
        self.decides |= callee.decides
        return before != self._extent()

    def _extent(self) -> tuple[int, ...]:
        return len(self.reads), len(self.primitives), self.depth, self.is_pure, self.loops, self.decides


class Summaries(dict[ops.Function, Summary]):
    def __missing__(self, function: ops.Function) -> Summary:
        """Functions may call one another, so what is learnt of one is passed on until nothing changes."""
        found, callers = {function: _own_summary(function)}, defaultdict(list)
        waiting = [function]
        for each in waiting:
            for call in found[each].calls if each in found else ():
                if call.function not in callers and call.function is not function:
                    waiting.append(call.function)
                    if call.function not in self:
                        found[call.function] = _own_summary(call.function)
                callers[call.function].append((each, call.deeper))
        self.update(found)
        while waiting:
            callee = waiting.pop()
            waiting += [each for each, deeper in callers[callee] if self[each].take_in(self[callee], deeper)]
        return self[function]


def _own_summary(function: ops.Function) -> Summary:
    summary = Summary()
    for node in ops.walk(function.definition.body):
        summary.size += 1
        if isinstance(node, ops.Load) and not node.is_steady:
            summary.reads.add(node.field)
        elif isinstance(node, ops.Op):
            summary.primitives.add(node.name)
        elif isinstance(node, ops.Call):
            summary.calls.append(node)
        elif isinstance(node, ops.Fold | ops.For | ops.Loop):
            summary.loops = True
        elif isinstance(node, _EFFECTS):
            summary.is_pure = False
            summary.decides |= isinstance(node, ops.Choose | ops.Act)
    return summary
