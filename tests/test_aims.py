"""`--aim` with named outcomes."""

import pytest

# One side wins on n faces of a d12, the other on four, and on the rest nobody does.
GAME = """
game: Lots
enums: {Side: [m4_sherman, panzer, tiger]}
constants: {n: 1}
steps: |
  let die = roll d12
watch:
  die: die
  winner: WINNER
"""
MEMBERS = "m4_sherman if die <= n else panzer if die > 8 else none"
TEXTS = """'"M4 Sherman" if die <= n else "panzer" if die > 8 else "draw"'"""


def compared(desk, winner, options):
    desk.write("g.yaml", GAME.replace("WINNER", winner))
    return desk.cupola(f"compare g.yaml {options}")


@pytest.mark.parametrize("winner", [MEMBERS, TEXTS])
@pytest.mark.parametrize(
    ("aim", "value"), [("m4_sherman=panzer", "4"), ("Panzer = M4 Sherman", "4"), ("m4_sherman=50%", "6")]
)
def test_the_value_that_makes_two_outcomes_even_is_named(desk, winner, aim, value):
    assert compared(desk, winner, f'--sweep n=0..8 --aim "{aim}" --format json').json["aim"] == value


def test_both_chances_are_told_and_so_is_a_sweep_that_falls_short(desk):
    text = " ".join(compared(desk, MEMBERS, "--sweep n=1..2 --aim m4_sherman=panzer").out.split())
    assert "n = 2 brings `m4_sherman` and `panzer` nearest to even: 16.67% against 33.33%. No value swept" in text


def test_a_fight_that_nobody_wins_is_not_even(desk):
    winner = "none if n == 0 else m4_sherman if die <= 2 * n else panzer if die > 9 else none"
    assert compared(desk, winner, "--sweep n=0..3 --aim m4_sherman=panzer --format json").json["aim"] == "2"


@pytest.mark.parametrize("winner", [MEMBERS, TEXTS])
@pytest.mark.parametrize(
    ("aim", "words"),
    [
        ("m4_sherman=panser", "did you mean `panzer`?"),
        ("panzer=Panzer", "write --aim"),
        ("panzer=", "write --aim"),
        ("panzer=3", "panzer=50%"),
    ],
)
def test_a_slip_is_named(desk, winner, aim, words):
    outcome = compared(desk, winner, f"--sweep n=1..2 --aim {aim}")
    assert outcome.status == 2 and words in outcome.err


def test_the_number_of_copies_that_makes_it_even(desk):
    desk.write(
        "g.yaml",
        """
        game: Volley
        vehicles: {red: {copies: 1}}
        steps: let hit = count(v for v in red if roll d6 == 6) > 0
        watch: {hit: hit}
        """,
    )
    assert desk.cupola("compare g.yaml --sweep red.copies=2..6 --aim 50% --format json").json["aim"] == "4"
