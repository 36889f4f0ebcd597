"""What `weigh` found, in words for the terminal and the page."""

from collections.abc import Iterator
from fractions import Fraction

from cupola.diagnostics.wording import series
from cupola.experiments.variants import Variant
from cupola.experiments.weighing import Weighing
from cupola.report import odds_words as words
from cupola.results.statistics import LARGEST_DRAWN, Estimate

_DECIMALS = 3  # of a mean, which one step of a figure may move only a little


def is_chance(weighing: Weighing) -> bool:
    return weighing.result.watch[weighing.watch].is_yes_or_no


def label(variant: Variant) -> str:
    if variant.sort == "figure":
        step = "one less" if variant.change == "lower" else "one more"
        return f"{variant.label} {step} ({variant.value})" if variant.value else f"{variant.label} {step}"
    if variant.sort == "action":
        return f"{variant.player} without “{variant.label}”"
    return (
        f"without {variant.label}, which {variant.value} brings anyway" if variant.value else f"without {variant.label}"
    )


def _thing(variant: Variant) -> str:
    """The two variants of a figure are one thing."""
    return variant.label if variant.sort == "figure" else label(variant)


def ranked(weighing: Weighing) -> Iterator[tuple[Variant, str, str, Fraction]]:
    """Those worth a row, each with its mean, its change, and that as a share of the largest."""
    moving = {_thing(each) for each in weighing.variants if each.is_clear}
    shown = [each for each in weighing.variants if _thing(each) in moving]
    largest = max((abs(each.shift) for each in shown), default=0) or 1
    for each in shown:
        mean = words.figure(each.mean.value, is_chance(weighing), _DECIMALS) if each.mean else "fails"
        yield each, mean, _change(weighing, each), each.shift / largest


def _change(weighing: Weighing, variant: Variant) -> str:
    shift = words.change(Estimate(Fraction(0)), Estimate(variant.shift), is_chance(weighing), _DECIMALS)
    reach = f" ±{_amount(weighing, variant.reach)}" if shift and variant.reach is not None else ""
    return shift + reach + (f" {words.LUCK}" if variant.may_be_luck else "")


def _amount(weighing: Weighing, size: float) -> str:
    return f"{size * 100:.2f}" if is_chance(weighing) else f"{size:.{_DECIMALS}f}"


def tag(variant: Variant) -> str:
    return "the tactic's own" if variant.is_of_a_tactic else "a guess" if variant.is_assumed else ""


def as_it_is(weighing: Weighing) -> str:
    base, chance = weighing.base, is_chance(weighing)
    reach = f" ±{base.reach * (100 if chance else 1):.2f}" if base.interval else ""
    what = f"the {'chance' if chance else 'mean'} of `{weighing.watch}`"
    return f"As the game is, {what} is {words.figure(base.value, chance, _DECIMALS)}{reach}."


def _on_luck(weighing: Weighing) -> Iterator[str]:
    moving = {_thing(each) for each in weighing.variants if each.is_clear}
    if unclear := [each for each in weighing.variants if each.may_be_luck and _thing(each) not in moving]:
        most = max(float(min(abs(each.shift), Fraction(LARGEST_DRAWN))) + (each.reach or 0) for each in unclear)
        things = series(dict.fromkeys(map(_thing, unclear)))
        amount = _amount(weighing, most) + " points" * is_chance(weighing)
        yield f"Not clear of luck, and unlikely to move it by over {amount}: {things}. More trials may show an effect."


def findings(weighing: Weighing) -> Iterator[str]:
    variants = weighing.variants
    if not any(each.shift for each in variants):
        yield f"No figure, house rule or action moves it{' in this sample' if weighing.base.interval else ''}."
    yield from _on_luck(weighing)
    if guesses := [each.label for each in variants if each.is_assumed and each.is_clear and not each.is_of_a_tactic]:
        yield f"This answer hangs on a guess: no source gives {words.some(guesses)}."
    for player in dict.fromkeys(each.player for each in variants if each.is_never_worth_taking):
        idle = [each.label for each in variants if each.is_never_worth_taking and each.player == player]
        without = "any one of them" if idle[1:] else "it"
        why = "as far as they have learnt" if weighing.result.learnt else f"who would do as well without {without}"
        yield f"Never worth taking for {player}, {why}: {series(idle)}."
    still = (each for each in variants if each.sort != "figure" and not (each.shift or each.failure))
    if same := [label(each) for each in still if not each.is_never_worth_taking]:
        yield f"These leave it unchanged{' in this sample' if weighing.base.interval else ''}: {'; '.join(same)}."


def notes(weighing: Weighing) -> Iterator[str]:
    rows = [each for each, *_ in ranked(weighing)]
    if rows and is_chance(weighing):
        yield "Changes are in percentage points."
    if rows and weighing.base.interval:
        yield "Every change is played with the same dice. ± is the reach of its 95% interval."
    if any(each.may_be_luck for each in rows):
        yield words.ON_LUCK
    yield from qualifications(weighing)


def qualifications(weighing: Weighing) -> Iterator[str]:
    yield from (f"No answer for {label(each)}: {each.failure}." for each in weighing.variants if each.failure)
    if not is_chance(weighing) and weighing.result.watch[weighing.watch]["none"]:
        yield "Each mean leaves out `none`."
    yield from weighing.result.notes
