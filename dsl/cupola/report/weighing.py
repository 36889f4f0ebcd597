"""What `weigh` found, in words for the terminal and the page."""

from collections.abc import Iterator
from fractions import Fraction

from cupola.diagnostics.wording import series
from cupola.experiments.variants import Variant
from cupola.experiments.weighing import Weighing
from cupola.report import odds_words as words

_DECIMALS = 3  # of a mean, which one step of a figure may move only a little


def is_chance(weighing: Weighing) -> bool:
    return weighing.result.watch[weighing.watch].is_yes_or_no


def label(variant: Variant) -> str:
    if variant.sort == "figure":
        step = "one less" if variant.change == "lower" else "one more"
        return f"{variant.name} {step} ({variant.value})" if variant.value else f"{variant.name} {step}"
    if variant.sort == "action":
        return f"{variant.change} without {variant.name}"
    return (
        f"without {variant.name}, which {variant.value} brings anyway" if variant.value else f"without {variant.name}"
    )


def ranked(weighing: Weighing) -> Iterator[tuple[Variant, str, str, Fraction]]:
    """Those worth a row, each with its mean, its change, and that as a share of the largest."""
    largest = max((abs(each.shift) for each in weighing.variants), default=0) or 1
    moving = {each.name for each in weighing.variants if each.sort == "figure" and each.shift}
    for each in weighing.variants:
        if each.shift or (each.sort == "figure" and each.name in moving):
            mean = words.figure(each.mean.value, is_chance(weighing), _DECIMALS) if each.mean else "fails"
            shift = words.change(weighing.base, each.mean, is_chance(weighing), _DECIMALS) if each.shift else ""
            yield each, mean, shift, each.shift / largest


def as_it_is(weighing: Weighing) -> str:
    base, chance = weighing.base, is_chance(weighing)
    reach = f" ±{base.reach * (100 if chance else 1):.2f}" if base.interval else ""
    what = f"the {'chance' if chance else 'mean'} of `{weighing.watch}`"
    return f"As the game is, {what} is {words.figure(base.value, chance, _DECIMALS)}{reach}."


def findings(weighing: Weighing) -> Iterator[str]:
    variants = weighing.variants
    if not any(each.shift for each in variants):
        yield "No figure, house rule or action moves it."
    if guesses := [each.name for each in variants if each.is_assumed and each.shift and not each.may_be_luck]:
        yield f"This answer hangs on a guess: no source gives {words.some(guesses)}."
    for player in dict.fromkeys(each.change for each in variants if each.is_never_worth_taking):
        idle = [each.name for each in variants if each.is_never_worth_taking and each.change == player]
        without = "any one of them" if idle[1:] else "it"
        yield f"Never worth taking for {player}, who would do as well without {without}: {series(idle)}."
    still = (each for each in variants if each.sort != "figure" and not (each.shift or each.failure))
    if same := [label(each) for each in still if not each.is_never_worth_taking]:
        yield f"These leave it unchanged{' in this sample' if weighing.base.interval else ''}: {'; '.join(same)}."


def notes(weighing: Weighing) -> Iterator[str]:
    if any(each.shift for each in weighing.variants) and is_chance(weighing):
        yield "Changes are in percentage points."
    if any(each.may_be_luck for each in weighing.variants):
        yield words.ON_LUCK
    yield from qualifications(weighing)


def qualifications(weighing: Weighing) -> Iterator[str]:
    yield from (f"No answer for {label(each)}: {each.failure}." for each in weighing.variants if each.failure)
    if not is_chance(weighing) and weighing.result.watch[weighing.watch]["none"]:
        yield "Each mean leaves out `none`."
    yield from weighing.result.notes
