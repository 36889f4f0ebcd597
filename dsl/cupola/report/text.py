"""What all output for people shares."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from cupola.check.model import Assumption, Rulebook
from cupola.ruleset.layers import in_force

if TYPE_CHECKING:
    from cupola.results.result import AssumedFigure

# Control codes, and the marks that reverse the direction of text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

SHORT_FRACTION = 10**6  # odds with this denominator or more are not written out unasked


def safe(text: str) -> str:
    """A designer's text on one line, with nothing in it that a terminal would obey. Its length is kept."""
    return _UNSAFE.sub(lambda match: " " if match[0] in "\t\n" else "\ufffd", text)


def points(change: Fraction) -> str:
    """A change of chance, in percentage points."""
    return f"{float(change) * 100:+.2f}" if abs(change) >= Fraction(1, 20_000) else "~0"


def decimal(number: Fraction, places: int = 2) -> str:
    return f"{float(number):.{places}f}" if abs(number) < 10**15 else str(round(number))


def rulesets_in(rulebook: Rulebook) -> str:
    return in_force(rulebook.layers)


def assumed_line(assumptions: "Sequence[Assumption | AssumedFigure]", request: str = "--assumed") -> list[str]:
    count = len({each.name for each in assumptions})
    if count == 1:
        return [f"This leans on an assumed figure. `{request}` lists it."]
    return [f"This leans on {count} assumed figures. `{request}` lists them."] if count else []


def assumed_list(assumptions: "Sequence[Assumption | AssumedFigure]") -> list[str]:
    """By the names that a house rule would set."""
    reasons = {each.name: " ".join(each.reason.split()) for each in assumptions}
    return [safe(f"  {name}: {reason}") for name, reason in reasons.items()]
