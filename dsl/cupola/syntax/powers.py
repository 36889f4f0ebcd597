"""The language has no powers or roots, which would not be exact. This says what to write in their place."""

import re

from cupola.diagnostics import Span

_BRACKETS = r"[(\[](?:[^()\[\]\n]|[(\[](?:[^()\[\]\n]|\([^()\n]*\))*[)\]])*[)\]]"
_OPERAND = rf"(?:[\w.]++(?<![²³])|[\w.]+?(?=[²³])|{_BRACKETS})++"
_POWER = re.compile(rf"(?<![\w.])((?:roll )?{_OPERAND}) *(?:(?:\^|\*\*) *(-?{_OPERAND})|([²³]))")
_ROOT = re.compile(rf"(?:√ *|\b[Mm]ath\.sqrt|\bsqrt +)({_OPERAND})")
_CALLED = re.compile(r"\b[Mm]ath\.pow\(([^(),\n]+), *([^(),\n]+)\)")
_BY_CHANCE = re.compile(r"\b(?:roll|pool|pick|draw)\b")
_REACH = 120  # characters on either side
_MOST_FACTORS = 5


def foreign_power(at: Span) -> tuple[Span, str, str] | None:
    """If a power or a root is written here: its place, what is wrong, and what to write."""
    text, window = at.within.text, (max(at.start - _REACH, 0), at.start + _REACH)
    root, called, found = (
        next((each for each in pattern.finditer(text, *window) if each.start() <= at.start < each.end()), None)
        for pattern in (_ROOT, _CALLED, _POWER)
    )
    if root:
        return Span(at.within, *root.span()), "there is no square root", root_fix(root[1])
    if called:
        return Span(at.within, *called.span()), "there is no function for a power", power_fix(called[1], called[2])
    if found is None or at.start < found.end(1):
        return None
    exponent = found[2] or {"²": "2", "³": "3"}[found[3]]
    is_divisor = text[: found.start()].rstrip().endswith(("/", "÷", "%"))
    return Span(at.within, *found.span()), "there is no sign for a power", power_fix(found[1], exponent, is_divisor)


def power_fix(base: str, exponent: str, is_bracketed: bool = True) -> str:
    plain = exponent.strip("()").replace(" ", "")
    if plain in ("0.5", "1/2"):
        return root_fix(base)
    if re.fullmatch(r"-?[1-9]", plain) and abs(int(plain)) <= _MOST_FACTORS and not _BY_CHANCE.search(base):
        product = " * ".join([_factor(base)] * abs(int(plain)))
        written = f"1 / ({product})" if plain[0] == "-" else product
        return f"write `({written})`" if is_bracketed else f"write `{written}`"
    if base.isdecimal() and plain.isdecimal() and len(base) + len(plain) <= 4:
        return f"write `{int(base) ** int(plain)}`"
    if re.fullmatch(r"\d*[./]\d+", plain):
        return "a power that is a fraction is not exact; list the results that you need in a table"
    is_whole = not re.search(r"/|\d\.\d", base) and plain[0] != "-"
    type, downward = ("int", "") if is_whole else ("number", "1 / power(x, -n) if n < 0 else ")
    value = f"value power(x: {type}, n: int) -> {type} = {downward}1 if n == 0 else x * power(x, n - 1)"
    return f"write `power({base}, {exponent})`, and put this in a rule's script: `{value}`"


def root_fix(square: str) -> str:
    if _BY_CHANCE.search(square):
        return f"start with `let rolled = {square}`; then, {root_fix('rolled')}"
    whole = f"count(root for root in 1..floor({square}) if root * root <= {square})"
    return f"for the root rounded down, write `{whole}`; to compare it with a figure, square that figure instead"


def _factor(written: str) -> str:
    return written if re.fullmatch(_OPERAND, written) else f"({written})"
