"""A `secretly` block that hides nothing from anyone. `check` warns of it, and a result has a note."""

from collections.abc import Hashable, Iterator, Mapping

from cupola.check import typed
from cupola.check.effects import Effects
from cupola.check.model import Local
from cupola.diagnostics import Diagnostic

_DEEPEST = 4  # calls that are looked into


def idle_secrets(script: typed.Block, effects: Effects) -> Iterator[Diagnostic]:
    for block in (each for each in typed.walk(script) if isinstance(each, typed.Secretly)):
        nodes = list(typed.walk(block.body))
        outer = {each.local: each.local for each in nodes if isinstance(each, typed.LocalRead)}
        asked = set(_asked(block.body, outer, effects, 0))
        if not asked:
            summary, fix = (
                "nobody decides in this `secretly` block",
                "indent the `act` or `choose` of each side under it",
            )
            yield Diagnostic("idle-secret", block.span, summary, fix)
        elif len(asked) == 1 and None not in asked:
            summary = (
                "only one side decides in this `secretly` block, and all is revealed as it ends, so it hides nothing"
            )
            fix = "put the decisions of both sides in one block, with any `for` inside it"
            yield Diagnostic("idle-secret", block.span, summary, fix)


def _asked(body: object, given: Mapping[Local, Hashable], effects: Effects, depth: int) -> Iterator[Hashable]:
    """Something that stands for each who decides, or None if that could be anyone."""
    nodes = list(typed.walk(body))
    changing = {each.variable for each in nodes if isinstance(each, typed.For | typed.ItemSource)}
    targets = (each.target for each in nodes if isinstance(each, typed.Assign))
    changing.update(each.local for each in targets if isinstance(each, typed.LocalRead))

    def meant(who: typed.Expression) -> Hashable:
        if isinstance(who, typed.LocalRead):
            return None if who.local in changing else given.get(who.local)
        return (
            who.entity if isinstance(who, typed.EntityRead) else who.value if isinstance(who, typed.Literal) else None
        )

    for node in nodes:
        if isinstance(node, typed.Choice):
            yield meant(node.who)
        elif isinstance(node, typed.Call | typed.Usual) and effects.of_routine(routine := node.routine).decides:
            if isinstance(node, typed.Usual) or routine.hooks or routine.table or depth == _DEEPEST:
                yield None
            else:
                passed = {
                    routine.parameters[at]: meant(it) for at, it in zip(node.positions, node.arguments, strict=True)
                }
                yield from _asked(routine.body, passed, effects, depth + 1)
