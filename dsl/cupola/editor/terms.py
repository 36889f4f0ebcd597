"""What an editor says of the language's own words: built-in functions, ways to play, and keys."""

from msgspec import Struct

from cupola.check.built_ins import BUILT_INS
from cupola.editor.cursor import Spot
from cupola.ruleset.schema import schema_for

_MEANINGS = {
    "count": "How many items there are.",
    "sum": "The total.",
    "min": "The smallest.",
    "max": "The largest.",
    "any": "Whether one is true.",
    "all": "Whether each is true.",
    "first": "The first item, or none.",
    "floor": "Rounded down.",
    "ceil": "Rounded up.",
    "round": "Rounded to the nearest. Halves go away from zero.",
    "abs": "Without its sign.",
    "highest": "A list of that many, from the highest down.",
    "lowest": "A list of that many, from the lowest up.",
    "pick": "One item at random, each as likely.",
    "draw": "Takes one item out at random, and gives it.",
    "without": "The list less one of that item.",
    "shift": "The member that many places later in its enum, or earlier if negative. It stops at either end.",
    "usual": "Runs what this `instead` replaces, and gives its result.",
    "choose": "The option that a player, or an entity's player, decides on.",
    "act": "A player, or an entity's player, takes one permitted action or declines. Gives whether they acted.",
    "take_turn": "A player, or an entity's player, acts until they decline, or has used up its free actions.",
    "allied": "Whether one player controls both.",
    "distance": "The steps from one place to the other, as if none were missing.",
    "next_to": "The places one step away, in board order.",
    "within": "The places that many steps away or fewer, this one among them, in board order.",
    "ahead": "The next place in that direction, or none.",
    "toward": "A list of the direction nearest to the line from a to b: two if they are equally near.",
    "rotate": "The direction that many turns clockwise, or anticlockwise if negative.",
    "angle": "The degrees between two directions, from 0 to 180.",
    "between": "The steps that the line between two centres crosses. Each is a list of one place, or of two.",
    "reach": "The places that can be reached for no more than the points, this one among them.",
    "route": "A cheapest way, without a and with b. It is empty if there is none.",
    "route_cost": "What the cheapest way costs, or none.",
    "preferring": "Of this move's permitted calls, takes one for which the number is highest. Equals are drawn by lot.",
    "best": "Makes the most of its own `wants`, less the other player's.",
    "random": "Picks evenly among the options. Declining is one.",
    "pass": "Declines to act.",
}


class Term(Struct):
    outline: str
    meaning: str


def term(word: str) -> Term:
    return Term(BUILT_INS.get(word, word).replace("`", ""), _MEANINGS.get(word, ""))


def key_term(spot: Spot) -> Term | None:
    """From the schema, if the key is one of Cupola's own and not a designer's name."""
    schema = schema_for("game" if "game" in spot.root else "ruleset")
    for key in spot.keys:
        schema = schema.get("properties", {}).get(key) or schema.get("additionalProperties") or {}
        if not isinstance(schema, dict):
            return None
    found = schema.get("properties", {}).get(spot.scalar.text)
    return Term(f"{spot.scalar.text}:", found["description"]) if isinstance(found, dict) else None
