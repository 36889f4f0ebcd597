"""What a vehicle can do on the board, for the page to draw."""

import re

from cupola.diagnostics.wording import series
from cupola.play.aims import Aim, Aims
from cupola.play.first_rolls import roughly
from cupola.play.forecast import chance_after
from cupola.report.text import safe
from cupola.sheet.picture import CROSSED_OUT, Picture
from cupola.telling.moments import place_of
from cupola.workbench.problems import Json

_CHANCE = re.compile(r"[<>]?(\d+)%$")


def of_unit(aims: Aims, picture: Picture, unit: str | None) -> tuple[str | None, list[Aim]]:
    """With no `unit`, of the first that has anything to do on the board, or else of whoever is being asked."""
    counters, entities = {each.id for each in picture.counters}, aims.voice.entities

    def counter_of(name: str) -> str:
        return name if name in counters else name.partition(".")[0]

    found, asked = aims.open_now(), aims.asked
    unit = unit or next((counter_of(each.full_name) for each in (*(it.actor for it in found), asked) if each), None)
    if unit not in counters:
        return None, []
    own = [each for each in found if counter_of(each.actor.full_name) == unit]
    if own or (asked and counter_of(asked.full_name) == unit):
        return unit, own
    return unit, [each for each in aims.permitted(entities[unit]) if counter_of(each.actor.full_name) == unit]


def view(aims: Aims, unit: str | None, found: list[Aim]) -> Json:
    """`best` has the highest chance of any attack on each place."""
    chances = ((each.at, chance) for each in found if (chance := _CHANCE.search(each.chance)))
    return {
        "unit": unit,
        "aims": [
            {
                "id": at,
                "start": place_of(aims.teller, each.actor, aims.match.session.slots),
                "at": each.at,
                "sort": each.sort,
                "words": safe(each.words),
                "chance": safe(each.chance),
                "line": "\n".join(each.lines),
                "skips": safe(f"passes for {series(each.passed_for)}") if each.passed_for else "",
            }
            for at, each in enumerate(found)
        ],
        "best": {place: chance[0] for place, chance in sorted(chances, key=lambda each: int(each[1][1]))},
    }


def harm(aims: Aims, aim: Aim) -> str:
    if not (aim.call and aim.target):
        return ""
    test = CROSSED_OUT + aim.target.kind.name
    chance = chance_after(aims.game, aim.state, aim.call, aim.target, test, aim.picks_target)
    return "" if chance is None else f"out of action: {roughly(chance)}"
