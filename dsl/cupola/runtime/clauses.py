"""How clauses meet at run time: refusals and costs, modifiers, rival `instead`s, rows and invariants."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NoReturn

from msgspec import Struct

from cupola.check.model import Cost, Hook, Invariant, Routine, Rule
from cupola.check.types import Type
from cupola.diagnostics import Diagnostic, Span, limits
from cupola.diagnostics.wording import series
from cupola.runtime.failure import BrokenAlways, Failure, fail
from cupola.runtime.library import Library, Number
from cupola.runtime.trace import Probe
from cupola.runtime.world import State
from cupola.syntax.rows import Heading


class Reason(Struct, frozen=True):
    """Why an action is refused."""

    text: str
    rule: Rule
    label: str
    span: Span

    def __str__(self) -> str:
        return f"{self.text} ({cited(self.rule)})"


class Check(Struct, eq=False):
    """A `forbid` or an `allow`, with the names of its compiled pieces."""

    hook: Hook
    when: str | None
    reason: str
    probe: Probe | None
    lifted_by: "tuple[Check, ...]" = ()


class Charge(Struct, eq=False):
    cost: Cost
    piece: str  # gives who pays, and how much
    probe: Probe | None
    assumed: Probe | None


class Permit(Struct, eq=False):
    """All that decides whether an action may be taken."""

    action: Routine
    forbids: tuple[Check, ...]
    charges: tuple[Charge, ...]


class Modifier(Struct, frozen=True):
    label: str
    probe: Probe | None


class Finder(dict[Any, int]):
    """Which row or column a key falls in, or -1. Those of later rulesets come first, so they win."""

    def __init__(self, headings: Sequence[tuple[int, Heading]], spell: Callable[[Any], str] | None) -> None:
        self.headings = sorted(headings, key=lambda entry: entry[1].is_else)
        self.spell = spell

    def __missing__(self, key: Any) -> int:
        found = next((index for index, heading in self.headings if heading.is_else or self.holds(heading, key)), -1)
        if len(self) < 10_000:
            self[key] = found
        return found

    def holds(self, heading: Heading, key: Any) -> bool:
        if self.spell:
            return self.spell(key) in heading.keys.names
        return any(low <= key <= high for low, high in heading.ranges)


def cited(rule: Rule) -> str:
    return f"{'table' if rule.is_table else 'rule'} `{rule.name}`" + (f", {rule.cite}" if rule.cite else "")


class Clauses(Library):
    __slots__ = ("code",)
    code: dict[str, Any]

    def call_text(self, routine: Routine, arguments: Sequence[Any], in_full: bool = False) -> str:
        shown = (self.world.show(a, p.type, in_full) for a, p in zip(arguments, routine.parameters, strict=False))
        return f"{routine.name}({', '.join(shown)})"

    # Actions

    def judge(
        self, permit: Permit, state: State, depth: int, arguments: tuple[Any, ...]
    ) -> tuple[list[Reason], list[Any]]:
        """Every reason to refuse an action, and what it would pay. A refusal wins over a `none`."""
        self.fuel -= 1 + len(permit.forbids) // 4
        if self.fuel < 0 or depth > limits.CALL_DEPTH:
            self.exhausted(permit.action.span, depth)  # type: ignore[arg-type]
        nones: list[Failure] = []
        reasons = [
            self._reason(forbid, state, depth, arguments)
            for forbid in permit.forbids
            if self.forbids(forbid, state, depth, arguments, nones)
        ]
        payments = []
        owed: dict[int, Number] = {}
        for charge in permit.charges:
            if due := self._attempt(charge.piece, state, depth, arguments, nones):
                payer, amount = due[0], max(due[1], 0)
                slot = payer + self.world.layout.offsets[charge.cost.source.field]
                owed[slot] = owed.get(slot, 0) + amount
                payments.append((charge, payer, slot, amount))
                if charge.assumed:
                    self.leaning_slot(charge.assumed, depth, slot)
        for charge, payer, slot, _ in payments:
            if (amount := owed.pop(slot, 0)) and amount > state[slot]:
                assert permit.action.rule
                payer_name = self.world.show(payer, charge.cost.source.owner.type)
                text = f"it costs {amount} from {payer_name}.{charge.cost.source.field.name}, and {state[slot]} is left"
                reasons.append(Reason(text, permit.action.rule, "", charge.cost.span))
        if nones and not reasons:
            raise nones[0]
        return reasons, payments

    def forbids(
        self, forbid: Check, state: State, depth: int, arguments: tuple[Any, ...], nones: list[Failure]
    ) -> bool:
        """Whether a `forbid` applies, and no `allow` lifts it. Any `none` met on the way joins `nones`."""
        own: list[Failure] = []
        applies = not forbid.when or self._attempt(forbid.when, state, depth, arguments, own)
        if not applies and not own:
            return False
        lifts = [
            each
            for each in forbid.lifted_by
            if not each.when or self._attempt(each.when, state, depth, arguments, nones)
        ]
        if applies and forbid.probe:
            self.listener(forbid.probe, depth, (bool(lifts),))
            for allow in lifts:
                self.listener(allow.probe or forbid.probe, depth, (forbid.hook,))
        nones += [] if lifts else own
        return bool(applies) and not lifts

    def _reason(self, forbid: Check, state: State, depth: int, arguments: tuple[Any, ...]) -> Reason:
        hook = forbid.hook
        text = self._attempt(forbid.reason, state, depth, arguments, [])
        return Reason(hook.value.span.words if text is None and hook.value else text, hook.rule, hook.label, hook.span)

    def _attempt(self, piece: str, state: State, depth: int, arguments: tuple[Any, ...], nones: list[Failure]) -> Any:
        try:
            return self.code[piece](state, depth, *arguments)
        except Failure as failure:
            if failure.code != "none-used":
                raise
            nones.append(failure)
            return None

    def may(self, permit: Permit, state: State, depth: int, arguments: tuple[Any, ...], probe: Probe | None) -> bool:
        return not self.refusals(permit, state, depth, arguments, probe)

    def refusals(
        self, permit: Permit, state: State, depth: int, arguments: tuple[Any, ...], probe: Probe | None
    ) -> list[Reason]:
        if probe:
            self.listener(probe, depth, arguments)
        return self.judge(permit, state, depth, arguments)[0]

    def pay(self, permit: Permit, state: State, depth: int, arguments: tuple[Any, ...], called_at: Span) -> None:
        reasons, payments = self.judge(permit, state, depth, arguments)
        if reasons:
            why = f": {reasons[0]}" if len(reasons) == 1 else f", for {len(reasons)} reasons"
            summary = f"{self.call_text(permit.action, arguments)} is refused{why}"
            fail(
                "refused",
                called_at,
                summary,
                related=[(reason.span, str(reason) if len(reasons) > 1 else "by this") for reason in reasons],
            )
        for charge, payer, slot, amount in payments:
            if amount:
                state[slot] -= amount
                if charge.probe:
                    self.listener(charge.probe, depth, (payer, state[slot] + amount, state[slot]))

    # Hooks

    def modified(
        self,
        number: Number | None,
        modifiers: tuple[Modifier, ...],
        amounts: tuple[Any, ...],
        depth: int,
        target: str,
        span: Span,
    ) -> Number | None:
        """`amounts` holds None for a modifier that does not apply. Of those with one label, one counts."""
        strongest: dict[str | int, tuple[Number, Number, int]] = {}
        for index, amount in enumerate(amounts):
            if amount is not None:
                strength, group = (abs(amount), amount, -index), modifiers[index].label or index
                strongest[group] = max(strength, strongest.get(group, strength))
        if not strongest:
            return number
        if number is None:
            fail("none-used", span, f"`{target}` gives `none` here, which cannot be modified", "add a `when`")
        for index, modifier in enumerate(modifiers):
            if modifier.probe and amounts[index] is not None:
                counts = strongest[modifier.label or index][2] == -index
                self.listener(modifier.probe, depth, (amounts[index], counts, target))
        return self.fit(number + sum([amount for _, amount, _ in strongest.values()]), span)

    def winner(self, routine: Routine, applying: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
        """The `instead` that beats all the others that apply, and those others."""
        if len(applying) == 1:
            return applying[0], ()
        insteads, beats = routine.hooked("instead"), routine.beats
        self.fuel -= len(applying) ** 2 // 4

        def wins(one: int, other: int) -> bool:
            return (insteads[one], insteads[other]) in beats and (insteads[other], insteads[one]) not in beats

        unbeaten = [one for one in applying if not any(wins(other, one) for other in applying)]
        if len(unbeaten) == 1:
            return unbeaten[0], tuple(other for other in applying if other != unbeaten[0])
        rivals = [insteads[index] for index in unbeaten or applying]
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

    def no_row(self, routine: Routine, what: str, value: Any, type: Type, span: Span) -> NoReturn:
        summary = f"the table `{routine.name}` has no {what} for {self.world.show(value, type)}"
        modifiers = routine.table.key.hooked("modify") if routine.table and what == "row" else []
        related = [(hook.span, "this can modify the key") for hook in modifiers]
        fail("no-row", span, summary, f"add one; `<=1`, `6+` and `else` leave a {what} open-ended", related=related)

    # Statements

    def hold(self, invariant: Invariant, pieces: tuple[str, str], state: State, probe: Probe | None) -> None:
        """Check an `always` for every entity, or combination of them."""
        holds, reason = self.code[pieces[0]], self.code[pieces[1]]
        for arguments in product(*(self.world.every[each.type.name] for each in invariant.parameters)):
            self.spend(1, invariant.span)
            if probe:
                self.listener(probe, 1, arguments)
            self.leans = False
            try:
                is_kept = holds(state, 1, *arguments)
            finally:
                self.leans = True
            if not is_kept:
                summary = f"{reason(state, 1, *arguments)} ({cited(invariant.rule)})"
                broken = BrokenAlways(
                    [Diagnostic("broken-always", invariant.span, f"an `always` is broken: {summary}")]
                )
                broken.entities = arguments
                raise broken

    def give_up(self, text: str, rule: Rule | None, span: Span) -> NoReturn:
        fail("failed", span, f"{text} ({cited(rule)})" if rule else text)

    def unmet(self, span: Span, parts: tuple[Span, ...], values: tuple[Any, ...], types: tuple[Type, ...]) -> NoReturn:
        found = [
            f"`{part.words}` is {self.world.show(value, type)}"
            for part, value, type in zip(parts, values, types, strict=True)
        ]
        fail(
            "unmet-expectation",
            span,
            f"expected `{span.words}`" + (f", but {series(found)}" if found else ", but it is false"),
        )

    def expect_refusal(self, reasons: list[Reason], by: str | None, span: Span) -> None:
        if not reasons:
            fail("unmet-expectation", span, f"expected `{span.words}` to be refused, but it is allowed")
        if by and not any(by in (reason.rule.name, reason.label) for reason in reasons):
            summary = f"expected `{span.words}` to be refused by `{by}`, but it is refused only because"
            fail("unmet-expectation", span, f"{summary} {'; '.join(map(str, reasons))}")
