"""A hook that can never apply."""

from collections.abc import Iterator

from cupola.backend.python.machine import calculator
from cupola.check import typed
from cupola.check.model import Hook, Routine
from cupola.diagnostics import Diagnostic, Span
from cupola.diagnostics.wording import listing
from cupola.ir.program import Program
from cupola.load.loader import Rules
from cupola.load.table_keys import is_closed
from cupola.runtime.failure import Failure


def find(rules: Rules) -> Iterator[Diagnostic]:
    for span, kind in rules.context.idle_wildcards:
        yield _warning(
            span, f"no action has {kind.described} as its first parameter", "name the kind that takes the actions"
        )
    targets: dict[Span, list[tuple[Hook, Routine]]] = {}
    for routine in rules.rulebook.hookable:
        for hook in (*routine.hooks, *routine.cost_modifiers):
            targets.setdefault(hook.span, []).append((hook, routine))
    for span, uses in targets.items():
        hook = uses[0][0]
        if hook.when and is_never_true(hook.when, rules.program):
            yield _warning(hook.when.span, "its `when` is never true", "mend the condition, or remove the clause")
        elif all(_is_shadowed(*use) for use in uses):
            yield _warning(span, "another `instead` always beats it, and never calls `usual()`", "remove it")
        elif hook.word in ("allow", "instead"):
            yield from _idle_despites(uses)


def _idle_despites(uses: list[tuple[Hook, Routine]]) -> Iterator[Diagnostic]:
    hook = uses[0][0]
    words = ("forbid",) if hook.word == "allow" else ("instead", "modify")
    rivals = [each for _, routine in uses for each in routine.hooks if each.word in words]
    for name, span in hook.despite.items():
        if not any(name in (rival.rule.name, rival.label) for rival in rivals):
            kind = "`forbid`" if hook.word == "allow" else "`instead` or `modify`"
            summary = f"this `despite` can never apply: `{name}` has no {kind} on the same thing"
            others = sorted({rival.name for rival in rivals} - {hook.rule.name})
            yield Diagnostic(
                "hook-never-applies", span, summary, f"name one of: {listing(others)}" if others else "remove it"
            )


def _warning(span: Span, why: str, fix: str) -> Diagnostic:
    return Diagnostic("hook-never-applies", span, f"this clause can never apply: {why}", fix)


def is_never_true(condition: typed.Expression, program: Program) -> bool:
    if isinstance(condition, typed.Logic):
        if condition.operator == "or":
            return all(is_never_true(each, program) for each in condition.operands)
        return _contradict(condition.operands) or any(is_never_true(each, program) for each in condition.operands)
    # A named constant is a switch that a house rule may throw, so only what is written out counts.
    if not is_closed(condition, program) or any(isinstance(each, typed.ConstantRead) for each in typed.walk(condition)):
        return False
    try:
        return not calculator(program).evaluate(condition, [])
    except Failure:
        return False


def _contradict(operands: tuple[typed.Expression, ...]) -> bool:
    """`x and not x`, or `x == a and x == b`."""
    claims: dict[str, object] = {}
    for each in operands:
        subject, value = each, True
        if isinstance(each, typed.Operation) and each.name == "not":
            subject, value = each.operands[0], False
        elif (
            isinstance(each, typed.Comparison) and each.operator == "==" and isinstance(each.operands[1], typed.Literal)
        ):
            subject, value = each.operands[0], each.operands[1].value  # type: ignore[assignment]
        if claims.setdefault(subject.span.words, value) != value:
            return True
    return False


def _is_shadowed(hook: Hook, routine: Routine) -> bool:
    """Beaten, within its own ruleset or by a base, whatever happens. A house rule may shadow its base on purpose."""
    return hook.word == "instead" and any(
        (rival, hook) in routine.beats
        and rival.when is None
        and not rival.rule.rank.extends(hook.rule.rank)
        and not any(isinstance(node, typed.Usual) for node in typed.walk(rival.body))
        for rival in routine.hooked("instead")
    )
