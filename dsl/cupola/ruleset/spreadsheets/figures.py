"""Numbers, truth values and dates, as spreadsheets write them in one country or another."""

import re
import unicodedata
from collections.abc import Container
from decimal import Decimal

from cupola.ruleset.spreadsheets.grid import Fault, turned_into
from cupola.syntax.scanner import DASHES

# A CSV file has TRUE and FALSE in the language of the program that saved it.
_TRUE = "true yes y x ✓ ✔ wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda igaz истина"
_FALSE = "false no n falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis ложь"
TRUTHS = dict.fromkeys(_TRUE.split(), "true") | dict.fromkeys(_FALSE.split(), "false")

_PLAIN_SIGNS = str.maketrans({**dict.fromkeys(DASHES, "-"), "⁄": "/", "’": "'", **dict.fromkeys("$€£¥₹")})
_FRACTION = re.compile(r"([-+]?)(?:(\d+) +)?(\d+)/([1-9]\d*)", re.A)
_NUMBER = re.compile(r"([-+]?) ?([\d.,][\d.,' ]*?)(?:[eE]([-+]?\d{1,3}))? ?(%?)", re.A)
_WITH_MARK = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:[{thousands}' ]\d{{3}})+)(?:[{mark}](\d+))?", re.A)
    for mark, thousands in (".,", ",.")
}
_STAT_LINE = re.compile(r"(.*\d|.*[¼-¾]) ?(?:\+|[\"”“″]|''|’’)")
_LONGEST_NUMBER = 100  # the script's parser deals with any longer

_MONTH = r"([^\W\d_]{3,5}|[IVX]{1,2})\.?"  # in any language
_ENGLISH_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_DATE = re.compile(
    rf"""\d\d?(?:-|\.\ ?|/){_MONTH}(?:[-/\ ]\d+)? | {_MONTH}[-.]\ ?\d\d
       | \d+([-/.])\ ?\d\d?\3\ ?\d+\.?(?:\ [\d:]+)?
       | \d\d?\ {_ENGLISH_MONTH}(?:\ \d+)? | {_ENGLISH_MONTH}[-\ ]\d\d?(?:,\ \d+)? | [-\d.\ 年]*\d[月월][-\d\ 日일]*""",
    re.X,
)
_TIME = re.compile(r"0\d:\d\d|\d+:0\d|\d+:\d\d:\d\d(?: \D+)?|\d+:\d\d ?[ap]\.? ?m\.?", re.I)
_ERROR = re.compile(r"#(?:[¡¿]?[^\W\d][\w/ ]*[!?]|N/[ADV]|NV|#+)|Err:\d+")


def readings(text: str) -> dict[str, str]:
    """The number in Cupola's spelling, by the decimal mark that would make it so. `1,250` has two readings."""
    if len(text) > _LONGEST_NUMBER:
        return {}
    if not text.isascii():
        text = unicodedata.normalize("NFKC", re.sub("(?<=\\d)(?=[¼-¾⅐-⅞])", " ", re.sub("[²³¹⁰-⁹]", "^", text)))
    text = text.translate(_PLAIN_SIGNS).strip()
    if mixed := _FRACTION.fullmatch(text):
        sign, whole, above, below = mixed.groups("0")
        return dict.fromkeys(".,", f"{sign.strip('+')}{int(whole) * int(below) + int(above)}/{below}")
    found = {}
    if number := _NUMBER.fullmatch(text):
        sign, digits, exponent, percent = number.groups("0")
        for mark, pattern in _WITH_MARK.items():
            if parts := pattern.fullmatch(digits):
                whole = re.sub(r"\D", "", parts[1])
                plain = f"{Decimal(f'{sign}0{whole}.{parts[2] or 0}e{int(exponent) - 2 * len(percent)}'):f}"
                found[mark] = plain.rstrip("0").removesuffix(".") if "." in plain else plain
    return found


def bare(text: str) -> str:
    """Without what a stat line prints after a figure, as in `3+` or `6"`, or the `'` that marks a cell as text."""
    text = text.removeprefix("'")
    printed = _STAT_LINE.fullmatch(text)
    return printed[1] if printed else text


def spreadsheet_error(text: str) -> Fault | None:
    return (f"this cell holds the spreadsheet's error `{text}`", "mend its formula") if _ERROR.fullmatch(text) else None


def date_or_time(text: str, *names: Container[str]) -> Fault | None:
    """For what should be a number or a heading. With one of `names` in it, `10-range` is a sum and no date."""
    if _TIME.fullmatch(text):
        return turned_into("a time")
    date = _DATE.fullmatch(text)
    is_date = date and not any((date[1] or date[2]) in each for each in names)
    return turned_into("a date") if is_date else None
