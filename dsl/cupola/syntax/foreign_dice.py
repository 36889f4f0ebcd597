"""Dice in another tool's notation, such as `4d6r1kh3`, and how to write the same here."""

import re

from msgspec import Struct

from cupola.diagnostics import Span
from cupola.syntax.dice_words import KEEP

_COMPARED = r"(?<=[rost])(?:[<>]=?|=)(?=\d)"
_SUFFIX = rf"(?: (?=r[or]?[\d<]))?[a-z!](?:[\w!]|{_COMPARED})*|[{{\[][^}}\]\n]*.?"
_NOTATION = re.compile(rf"(?<![\w.])(\d{{0,9}})([dw])(\d{{1,9}}|f\b|%|(?=[{{\[]))((?:{_SUFFIX})?)", re.I)
_MODIFIER = re.compile(r"(!+|adv|dis|min|max|cs|r[or]|[kd][hl]|[a-z])([<>]=?|=|)(\d{0,9})")
_KEEPS = {"k": "kh", "kh": "kh", "b": "kh", "h": "kh", "kl": "kl", "w": "kl", "l": "kl"}
_FORMS = "write it like `3d6`, `d%`, `4dF`, `d6!`, `4d6kh3` or `2d20kl1`"


class _Dice(Struct):
    count: int
    sides: str
    explodes: str = ""
    keep: str = ""  # `kh` or `kl`
    kept: int = 1
    rerolled: tuple[str, ...] = ()  # comparisons, such as `== 1`
    is_rerolled_once: bool = False
    bound: str = ""  # on each face, such as `max({}, 2)`
    success: str = ""  # a comparison


def foreign_dice(at: Span) -> tuple[Span, str, str] | None:
    """If such dice are written here: their place, what is wrong, and the nearest form."""
    text = at.within.text
    found = _NOTATION.finditer(text, max(at.start - 20, 0), at.start + 60)
    match = next((each for each in found if each.start() <= at.start < each.end()), None)
    if match is None or (match[2] in "dD" and re.fullmatch(rf"!?({KEEP.pattern})?|{KEEP.pattern}!", match[4], re.I)):
        return None
    is_pool, is_rolled = (text.endswith(word, 0, match.start()) for word in ("pool ", "roll "))
    if not (match[1] or "!" in match[4] or match[0] == text or is_pool or is_rolled):
        return None  # it may as well be a name
    fix = _nearest_form(int(match[1] or 1), match[3], match[4].strip().lower(), "pool" if is_pool else "roll")
    return Span(at.within, *match.span()), f"`{match[0]}` is not a way to write dice here", fix


def _nearest_form(count: int, sides: str, rest: str, verb: str) -> str:
    if rest.startswith(("{", "[")):
        one = f"pick([{rest[1:-1]}])"
        several = f"[{one} for die in 1..{count}]"
        written = several if verb == "pool" else one if count == 1 else f"sum({several})"
        return f"for a die with faces of its own, write `{written}`, with no `{verb}`"
    dice, modifiers = _Dice(count, sides), _MODIFIER.findall(rest)
    if "".join(map("".join, modifiers)) != rest or not all(_modify(dice, *each) for each in modifiers):
        return _FORMS
    if not (dice.rerolled or dice.bound or dice.success):
        plain = f"`{_thrown(dice)}{f'{dice.keep}{dice.kept}' if dice.keep else ''}`"
        return f"write {plain}" + (", in which each top face is added and rolled again" if dice.explodes else "")
    if dice.rerolled and not dice.is_rerolled_once and (endless := _until_it_stands(dice)):
        once, until = _spelt_out(dice, _once(dice), verb), _spelt_out(dice, endless, verb)
        return f"with no `{verb}`, write `{once}` to roll again once, or `{until}` to do so as often as it takes"
    return f"write `{_spelt_out(dice, _once(dice), verb)}`, with no `{verb}`"


def _modify(dice: _Dice, letters: str, sign: str, number: str) -> bool:
    """Whether it is understood."""
    sign = "==" if sign == "=" else sign
    if letters in ("r", "ro", "rr"):
        dice.rerolled += (f"{sign or '=='} {number or 1}",)
        dice.is_rerolled_once = letters == "ro"
    elif letters in ("s", "cs", "t"):
        dice.success = f"{sign or '>='} {number or dice.sides.replace('%', '100')}"
    elif letters in ("min", "max") and number:
        dice.bound = f"{'max' if letters == 'min' else 'min'}({dice.bound or '{}'}, {number})"
    elif letters in _KEEPS:
        dice.keep, dice.kept = _KEEPS[letters], int(number or 1)
    elif letters in ("d", "dl", "dh") and dice.count > int(number or 1):
        dice.keep, dice.kept = "kl" if letters == "dh" else "kh", dice.count - int(number or 1)
    elif letters in ("a", "adv", "d", "dis") and not number and dice.count == 1:
        dice.count, dice.keep = 2, "kh" if letters[0] == "a" else "kl"
    elif letters[0] in "!xe" and number in ("", dice.sides):
        dice.explodes = "!"
    else:
        return False
    return True


def _thrown(dice: _Dice) -> str:
    return f"{dice.count if dice.count != 1 else ''}d{dice.sides}{dice.explodes}"


def _is_rerolled(dice: _Dice) -> str:
    return " or ".join(f"face {each}" for each in dice.rerolled)


def _once(dice: _Dice) -> str:
    """The list of faces, where a second roll stands."""
    again = f"roll d{dice.sides}{dice.explodes} if {_is_rerolled(dice)} else face"
    return f"[{again} for face in pool {_thrown(dice)}]" if dice.rerolled else f"pool {_thrown(dice)}"


def _until_it_stands(dice: _Dice) -> str:
    """The list of faces, where none that is rolled again can be left."""
    if dice.explodes or not dice.sides.isdecimal() or dice.sides in ("66", "666"):
        return ""
    standing = f"face for face in 1..{dice.sides} if not ({_is_rerolled(dice)})"
    return f"[pick({f'2..{dice.sides}' if dice.rerolled == ('== 1',) else standing}) for die in 1..{dice.count}]"


def _spelt_out(dice: _Dice, faces: str, verb: str) -> str:
    if dice.bound:
        faces = f"[{dice.bound.format('shown')} for shown in {faces}]"
    if dice.keep:
        faces = f"{'highest' if dice.keep == 'kh' else 'lowest'}({faces}, {dice.kept})"
    if dice.success:
        return f"count(hit for hit in {faces} if hit {dice.success})"
    return faces if verb == "pool" else f"sum({faces})"
