"""Functions that spreadsheets and other languages have, and what to write here in their place."""

from collections.abc import Sequence

from cupola.syntax.powers import power_fix, root_fix

# By the names, and how many arguments they are given. `{0}` is the first of those.
_WRITTEN = {
    ("len length size", 1): "count({0})",
    ("range", 1): "0..{0} - 1",
    ("range", 2): "{0}..{1} - 1",
    ("ceiling roundup round_up", 1): "ceil({0})",
    ("rounddown round_down int trunc", 1): "floor({0})",
    ("mod", 2): "(({0}) % ({1}))",
    ("div quotient", 2): "floor(({0}) / ({1}))",
    ("average avg mean", 1): "(sum({0}) / count({0}))",
    ("average avg mean", 2): "(({0} + {1}) / 2)",
    ("clamp", 3): "min(max({0}, {1}), {2})",
    ("sign", 1): "(1 if {0} > 0 else -1 if {0} < 0 else 0)",
    ("randbetween randint random rand", 2): "pick({0}..{1})",
    ("next", 1): "shift({0}, 1)",
    ("previous", 1): "shift({0}, -1)",
    ("adjacent neighbours neighbors", 1): "next_to({0})",
    ("adjacent is_adjacent", 2): "distance({0}, {1}) == 1",
}
_ADVICE = {
    "print": "write `say`",
    "random rand": "roll dice, as in `roll d100`",
    "shuffle reshuffle": "`draw` takes any card, so just refill the deck: `game.deck = full_deck`",
    "exp log ln log2 log10 sin cos tan cbrt": "its result would not be exact; list those that you need in a table",
}


def in_place_of(name: str, arguments: Sequence[str]) -> str | None:
    name = name.lower()
    match name, arguments:
        case "sqrt" | "isqrt" | "square_root" | "squareroot" | "root", [square]:
            return root_fix(square)
        case "hypot", [a, b]:
            return root_fix(f"({a}) * ({a}) + ({b}) * ({b})")
        case "pow" | "power", [base, exponent]:
            return power_fix(base, exponent)
        case "square" | "sqr", [base]:
            return power_fix(base, "2")
    for (names, count), written in _WRITTEN.items():
        if name in names.split() and count == len(arguments):
            return f"write `{written.format(*arguments)}`"
    return next((advice for names, advice in _ADVICE.items() if name in names.split()), None)
