"""Words for why an action is refused, and for the ways in which a clause can end a play.

Each function is a primitive of the intermediate form, and takes the running Library first.
"""

from collections.abc import Sequence
from typing import Any, NoReturn

from msgspec import Struct

from cupola.check import secrets, typed
from cupola.check.model import Cost, Hook, Invariant, Routine, Rule
from cupola.check.types import Type
from cupola.diagnostics import Diagnostic, Span
from cupola.diagnostics.wording import series
from cupola.runtime.failure import BrokenAlways, Failure, cited, fail
from cupola.runtime.library import Library, Number
from cupola.runtime.world import State

_MOST_SHOWN = 12


class Reason(Struct, frozen=True):
    """Why an action is refused."""

    text: str
    rule: Rule
    label: str
    span: Span

    def __str__(self) -> str:
        return f"{self.text} ({cited(self.rule)})"


def unlisted_reason(
    library: Library, action: Routine, position: int, arguments: Sequence[Any], values: Sequence[Any]
) -> Reason:
    parameter, world = action.parameters[position], library.world
    assert action.rule and parameter.among
    given = world.show(arguments[position], parameter.type)
    if not values:
        text = f"{parameter.name} cannot be {given}, or anything else, now"
    elif isinstance(values, range) and len(values) > 2:
        text = f"{parameter.name} has to be from {values[0]} to {values[-1]}, not {given}"
    else:
        shown = [world.show(value, parameter.type) for value in values[:_MOST_SHOWN]]
        more = ["another of those listed"] if len(values) > _MOST_SHOWN else []
        text = f"{parameter.name} has to be {series([*shown, *more], 'or')}, not {given}"
    return Reason(text, action.rule, "", parameter.among.span)


def forbid_reason(library: Library, forbid: Hook, text: str | None) -> Reason:
    """A `because` that cannot be worked out is shown as it is written."""
    assert forbid.value
    return Reason(forbid.value.span.words if text is None else text, forbid.rule, forbid.label, forbid.span)


def cost_reason(
    library: Library, action: Routine, cost: Cost, due: tuple[int, Number, int], owed: Number, left: Number
) -> Reason:
    assert action.rule
    purse = library.world.field_text(due[0], cost.source.field, due[2])
    return Reason(f"it costs {owed} from {purse}, and {left} is left", action.rule, "", cost.span)


def refuse(
    library: Library, action: Routine, arguments: Sequence[Any], reasons: Sequence[Reason], called_at: Span
) -> NoReturn:
    why = f": {reasons[0]}" if len(reasons) == 1 else f", for {len(reasons)} reasons"
    related = [(reason.span, str(reason) if len(reasons) > 1 else "by this") for reason in reasons]
    fail("refused", called_at, f"{library.world.call_text(action, arguments)} is refused{why}", related=related)


def throw(library: Library, fault: Failure) -> NoReturn:
    raise fault


def none_modified(library: Library, target: str, span: Span) -> NoReturn:
    fail("none-used", span, f"`{target}` gives `none` here, which cannot be modified", "add a `when`")


def clash(library: Library, routine: Routine, unbeaten: Sequence[int], applying: Sequence[int]) -> NoReturn:
    rivals = [routine.hooked("instead")[index] for index in unbeaten or applying]
    one, other = rivals[0].rule, rivals[1].rule
    names = series(f"`{hook.rule.name}`" for hook in rivals)
    fix = f"add `despite {other.name}` to the one in `{one.name}`, or the other way about"
    if one is other:
        fix = "give them `when`s that exclude each other, or put them in separate rules"
    elif one.rank is not other.rank:
        fix = f"rank them in a ruleset over both, with `prefer: [{one.name}, {other.name}]`"
    related = [(hook.span, f"`{hook.rule.name}` of `{hook.rule.set_by.id}` applies too") for hook in rivals[1:]]
    summary = f"{names} each want to run instead of `{routine.name}`, and none beats the rest"
    fail("clash", rivals[0].span, summary, fix, related=related)


def no_row(library: Library, routine: Routine, what: str, value: Any, type: Type, span: Span) -> NoReturn:
    assert routine.table
    summary = f"the table `{routine.name}` has no {what} for {library.world.show(value, type)}"
    modifiers = routine.table.key.hooked("modify") if what == "row" else []
    related = [(hook.span, "this can modify the key") for hook in modifiers]
    fix = f"add one; `<=1`, `6+` and `else` leave a {what} open-ended"
    headings = [row.heading for row in routine.table.rows] if what == "row" else routine.table.columns
    if odds := sorted((each.odds, each.span.words) for each in headings if each.odds is not None):
        summary += f", which is below {odds[0][1]}"
        fix = f"`forbid` such odds, or head that {what} `{odds[0][1]} or less`"
    fail("no-row", span, summary, fix, related=related)


def broken_always(library: Library, invariant: Invariant, reason: str, entities: tuple[int, ...]) -> NoReturn:
    summary = f"an `always` is broken: {reason} ({cited(invariant.rule)})"
    broken = BrokenAlways([Diagnostic("broken-always", invariant.span, summary)])
    broken.entities = entities
    raise broken


def give_up(library: Library, text: str, rule: Rule | None, span: Span) -> NoReturn:
    fail("failed", span, f"{text} ({cited(rule)})" if rule else text)


def unmet(library: Library, state: State, parts: Sequence[typed.Expression], values: Sequence[Any], span: Span) -> None:
    shown = zip(parts, values, strict=True)
    found = [f"`{part.span.words}` is {library.world.show(value, part.type)}" for part, value in shown]
    fail("unmet-expectation", span, f"expected `{span.words}`, but {series(found) if found else 'it is false'}")


def expect_refusal(library: Library, state: State, reasons: Sequence[Reason], by: str | None, span: Span) -> None:
    if not reasons:
        fail("unmet-expectation", span, f"expected `{span.words}` to be refused, but it is allowed")
    elif by and not any(by in (reason.rule.name, reason.label) for reason in reasons):
        summary = f"expected `{span.words}` to be refused by `{by}`, but it is refused only because"
        fail("unmet-expectation", span, f"{summary} {'; '.join(map(str, reasons))}")


def secret_roll(library: Library, span: Span) -> NoReturn:
    raise Failure([secrets.roll_in_secret(span)])


def secret_in_secret(library: Library, span: Span) -> NoReturn:
    raise Failure([secrets.secret_in_secret(span)])


PRIMITIVES = (
    unlisted_reason, forbid_reason, cost_reason, refuse, throw, none_modified, clash, no_row, broken_always, give_up,
    unmet, expect_refusal, secret_roll, secret_in_secret,
)  # fmt: skip
