"""Which `instead` beats which. File order never decides it."""

from typing import TypeVar

from cupola.check.model import Hook, Routine
from cupola.check.scope import Context
from cupola.syntax import tree

T = TypeVar("T")


def rank_insteads(context: Context) -> None:
    preferred = _preferred_rules(context)
    for routine in context.rulebook.hookable:
        if len(routine.hooked("instead")) > 1:
            routine.beats = _ranked(routine, preferred)


def _preferred_rules(context: Context) -> dict[str, set[str]]:
    """For each rule, all those that `prefer` puts below it."""
    rulebook = context.rulebook
    below: dict[str, set[str]] = {}
    with_insteads = {hook.rule for routine in rulebook.hookable for hook in routine.hooked("instead")}
    may_lack_some = context.diagnostics.error_count > 0
    for preference in rulebook.merged.preferences:
        for name in (preference.winner, preference.loser):
            if rule := rulebook.rules.get(name.text):
                context.references.append((name.span, rule))
                if rule not in with_insteads and not (may_lack_some or rule.set_by.extends(preference.layer)):
                    summary = f"`prefer` ranks `instead` clauses, and `{name.text}` has none"
                    fix = "to have hooks run later, or to overrule them, extend their ruleset"
                    context.diagnostics.add("no-effect", name.span, summary, fix)
            elif name.text not in rulebook.merged.removed or preference.layer.extends(
                rulebook.merged.removed[name.text].layer
            ):
                summary = f"there is no rule called `{name.text}`"
                context.unknown("unknown-rule", tree.Name(name.span, name.text), summary, rulebook.rules)
        below.setdefault(preference.winner.text, set()).add(preference.loser.text)
    below = _closure(below)
    for preference in rulebook.merged.preferences:
        if preference.winner.text in below[preference.winner.text]:
            summary = f"these rankings put `{preference.winner.text}` above itself"
            context.diagnostics.add("circular", preference.winner.span, summary, "list the rules once, best first")
            break
    return below


def _ranked(routine: Routine, preferred: dict[str, set[str]]) -> frozenset[tuple[Hook, Hook]]:
    insteads = routine.hooked("instead")

    def prefers(one: Hook, other: Hook) -> bool:
        return other.rule.name in preferred.get(one.rule.name, ())

    def outranks(one: Hook, other: Hook) -> bool:
        is_above = one.rule.rank.extends(other.rule.rank) or one.names(other)
        return is_above and one is not other and not prefers(other, one)

    natural = _closure({one: {other for other in insteads if outranks(one, other)} for one in insteads})
    overall = _closure({one: natural[one] | {other for other in insteads if prefers(one, other)} for one in insteads})

    def beats(one: Hook, other: Hook) -> bool:
        if prefers(one, other) or prefers(other, one):
            return prefers(one, other)
        return other in natural[one] or (other in overall[one] and one not in natural[other])

    return frozenset((one, other) for one in insteads for other in insteads if one is not other and beats(one, other))


def _closure(edges: dict[T, set[T]]) -> dict[T, set[T]]:
    closed = {start: set(ends) for start, ends in edges.items()}
    for middle, onward in closed.items():
        for ends in closed.values() if onward else ():
            if middle in ends:
                ends |= onward
    return closed
