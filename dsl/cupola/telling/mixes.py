"""A mix of options, in words."""

from collections.abc import Sequence
from fractions import Fraction

from cupola.diagnostics.wording import series

_MOST_TOLD = 6
_LONGEST_FRACTION = 100  # in its denominator

Share = Fraction | float


def shares_of(weights: Sequence[int | float]) -> list[Share]:
    total = sum(weights)
    return [Fraction(int(each), total) if isinstance(total, int) else each / total for each in weights]


def shares_in_words(shares: Sequence[Share | int]) -> list[str]:
    """As fractions if all are short."""
    if all(not isinstance(each, float) and each.denominator <= _LONGEST_FRACTION for each in shares):
        return list(map(str, shares))
    return [f"{float(each):.0%}" if each >= 0.005 or not each else "under 1%" for each in shares]


def mix_in_words(options: Sequence[str], weights: Sequence[int | float]) -> str:
    """The likeliest first, as in `road (2/3) and ford (1/3)`."""
    shares = shares_of(weights)
    words = shares_in_words(shares)
    used = sorted((at for at, each in enumerate(shares) if each), key=lambda at: -shares[at])
    more = [f"{len(used) - _MOST_TOLD:,} more"] if used[_MOST_TOLD:] else []
    told = [*(f"{options[at]} ({words[at]})" for at in used[:_MOST_TOLD]), *more]
    return "; ".join(told) if any("," in options[at] for at in used) else series(told)
