"""What a hint says to write is typed in, and gives what the designer meant."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from cupola import MemoryStore, Project


def project(steps, more=""):
    game = f"game: g\n{more}\nsteps: |\n  let x = 7\n  let n = 3\n  let got = {steps}\nwatch: {{got: got}}\n"
    return Project(MemoryStore({"g.yaml": game}))


def hint(steps, more=""):
    [error] = project(steps, more).check("g.yaml").errors
    return error.fix


def odds(steps, more=""):
    found = project(steps, more)
    got = found.odds(found.game("g.yaml")).watch["got"]
    return {each: got.chance(each) for each in got}


def offered(fix):
    return re.findall(r"(?:write|or|script:) `([^`]+)`", fix)


@pytest.mark.parametrize(
    ("around", "typed", "meant"),
    [
        ("{}", "sqrt(49)", 7),
        ("1 + {}", "SQRT(x * x + n * n)", 8),
        ("{}", "sqrt(x / 2)", 1),
        ("{}", "sqrt(0)", 0),
        ("{}", "√(x + 2)", 3),
        ("{}", "hypot(n, n + 1)", 5),
        ("{}", "Math.sqrt(x + 2)", 3),
        ("{}", "math.pow(x - n, 2)", 16),
        ("{}", "roll d1 ^ 2", 1),
        ("{}", "x ^ 0.5", 2),
        ("{}", "x ** (1/2)", 2),
        ("{} + 1", "x^2", 50),
        ("{} + 1", "x²", 50),
        ("2 * {}", "(x - n) ** 3", 128),
        ("98 / {}", "x ^ 2", 2),
        ("-{}", "max(x, abs(n))**2", -49),
        ("49 * {}", "x ^ -2", 1),
        ("{}", "2^10", 1024),
        ("{}", "2 ** n", 8),
        ("8 * {}", "0.5 ^ (n - 1)", 2),
        ("8 * {}", "2 ^ -n", 1),
        ("100 / {}", "pow(x + n, 2)", 1),
        ("{}", "POWER(n, x)", 2187),
        ("{}", "mod(x + 1, n)", 2),
        ("{}", "average([x, n])", 5),
        ("{}", "clamp(x, 1, 6)", 6),
        ("{}", "roundup(x / 2)", 4),
        ("{}", "len([x, n])", 2),
        ("sum({})", "range(n)", 3),
    ],
)
def test_arithmetic_from_elsewhere(around, typed, meant):
    written, *clauses = offered(hint(around.format(typed)))
    rules = "".join(f"rules: {{powers: {{script: '{each}'}}}}" for each in clauses)
    assert odds(f"({around.format(written)}) == {meant}", rules) == {"true": 1}


def chances(count, faces, score):
    """By listing every throw. `faces` has each as often as it is likely."""
    totals = Counter(str(score(sorted(throw, reverse=True))) for throw in product(faces, repeat=count))
    return {total: Fraction(ways, len(faces) ** count) for total, ways in totals.items()}


def once(sides, *again):
    faces = range(1, sides + 1)
    return [second if first in again else first for first in faces for second in faces]


def test_the_usual_way_to_roll_up_a_character():
    once_only, as_often = offered(hint("roll 4d6r1kh3"))
    assert odds(as_often) == chances(4, range(2, 7), lambda faces: sum(faces[:3]))
    assert odds(once_only)["3"] == Fraction(1, 36) ** 4


@pytest.mark.parametrize(
    ("typed", "count", "faces", "score"),
    [
        ("roll 3d4r1kh2", 3, once(4, 1), lambda faces: sum(faces[:2])),
        ("roll 3d4kh2r1", 3, once(4, 1), lambda faces: sum(faces[:2])),
        ("3d4ro1dl1", 3, once(4, 1), lambda faces: sum(faces[:2])),
        ("roll 2d6ro<=2", 2, once(6, 1, 2), sum),
        ("roll 2d6r1r2", 2, once(6, 1, 2), sum),
        ("roll 2d6 r1", 2, once(6, 1), sum),
        ("roll d6r", 1, once(6, 1), sum),
        ("roll 3d4r1cs>=3", 3, once(4, 1), lambda faces: sum(face >= 3 for face in faces)),
        ("roll 3d6s5", 3, range(1, 7), lambda faces: sum(face >= 5 for face in faces)),
        ("roll 2d6min2", 2, [2, 2, 3, 4, 5, 6], sum),
        ("roll 3d{1,1,2}", 3, [1, 1, 2], sum),
    ],
)
def test_dice_that_take_a_whole_expression(typed, count, faces, score):
    assert odds(offered(hint(typed))[0]) == chances(count, faces, score)


@pytest.mark.parametrize(
    ("typed", "meant"), [("4d6dl1", "4d6kh3"), ("3w6k2", "3d6kh2"), ("d20adv", "2d20kh1"), ("4d6xk3", "4d6!kh3")]
)
def test_dice_that_have_a_spelling_here(typed, meant):
    assert offered(hint(f"roll {typed}")) == [meant]
    assert not project(f"roll {meant}").check("g.yaml").errors


def table(key, headings):
    rows = ", ".join(f'"{heading}": {at}' for at, heading in enumerate(headings))
    return f"tables: {{t: {{gives: int, key: {key}, rows: {{{rows}}}}}}}"


@pytest.mark.parametrize(
    ("headings", "meant"),
    [
        (["30%", "50 %", "20%"], ["3/10", "1/2", "1/5"]),
        (["30%", "else"], ["3/10", "7/10"]),
        (["12.5%", "87.5%"], ["1/8", "7/8"]),
    ],
)
def test_rows_headed_by_their_chances(headings, meant):
    key, *rows = re.findall("`(?:key: )?([^`]+)`", hint("t()", table("roll d100", headings)))
    mended = table(key, rows + headings[len(rows) :])
    assert odds("t()", mended) == {str(at): Fraction(each) for at, each in enumerate(meant)}


@pytest.mark.parametrize("heading", ["1-30%", "1% to 30%", "30% or less", "<=30%"])
def test_a_range_of_percentages(heading):
    in_hundredths, as_a_share = offered(hint("t()", table("roll d100", [heading, "else"])))
    for key, written in (("roll d100", in_hundredths), ("roll d100 / 100", as_a_share)):
        assert odds("t()", table(key, [written, "else"]))["0"] == Fraction(3, 10)


@pytest.mark.parametrize(
    ("heading", "sixths"), [("Below 3", 2), ("under 3", 2), ("at most 3", 3), ("Over 4", 2), ("at least 4", 3)]
)
def test_open_ends_in_words(heading, sixths):
    assert odds("t()", table("roll d6", [heading, "else"]))["0"] == Fraction(sixths, 6)
