"""What a vehicle can do on the board, for the page to draw."""

import re
from collections.abc import Callable
from fractions import Fraction

from cupola.diagnostics.wording import series
from cupola.play.aims import Aim, Aims, Go
from cupola.play.first_rolls import roughly
from cupola.play.forecast import chance_after
from cupola.report.text import safe
from cupola.sheet.picture import CROSSED_OUT, Picture
from cupola.telling.moments import place_of
from cupola.workbench.problems import Json

_CHANCE = re.compile(r"[<>]?(\d+)%$")


def of_unit(aims: Aims, picture: Picture, unit: str | None) -> tuple[str | None, Go]:
    """With no `unit`, of the first that has anything to do on the board, or else of whoever is being asked."""
    counters, entities = {each.id for each in picture.counters}, aims.voice.entities

    def counter_of(name: str) -> str:
        return name if name in counters else name.partition(".")[0]

    go, asked = aims.open_now(), aims.asked
    unit = unit or next((counter_of(each.full_name) for each in (*(it.actor for it in go.aims), asked) if each), None)
    if unit not in counters:
        return None, Go([], [])
    own = [each for each in go.aims if counter_of(each.actor.full_name) == unit]
    if asked and counter_of(asked.full_name) == unit:
        return unit, Go(own, go.passes)
    return unit, Go(own or [it for it in aims.permitted(entities[unit]) if counter_of(it.actor.full_name) == unit], [])


def view(aims: Aims, unit: str | None, go: Go) -> Json:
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
            for at, each in enumerate(go.aims)
        ],
        "ending": "\n".join(go.passes),
        "chances": _chances(go.aims),
    }


def _chances(aims: list[Aim]) -> dict[str, str]:
    """Of the first rolls of the attacks on each place, as in `67%` or `50–83%`."""
    found: dict[str, dict[str, int]] = {}
    for each in aims:
        if chance := _CHANCE.search(each.chance):
            found.setdefault(each.at, {})[chance[0].removesuffix("%")] = int(chance[1])
    ends = {at: (min(own, key=own.__getitem__), max(own, key=own.__getitem__)) for at, own in found.items()}
    return {at: "–".join(dict.fromkeys(each)) + "%" for at, each in ends.items()}


def harm(aims: Aims, shots: dict[int, Aim], progress: Callable[[int], object]) -> list[tuple[int, str]]:
    """The likeliest to put its target out of action comes first."""
    chances: dict[int, Fraction | None] = dict.fromkeys(shots)
    for done, (at, aim) in enumerate(shots.items()):
        progress(done)
        if aim.call and aim.target:
            test = CROSSED_OUT + aim.target.kind.name
            chances[at] = chance_after(aims.game, aim.state, aim.call, aim.target, test, aim.picks_target)
    ranked = sorted(chances.items(), key=lambda each: -(each[1] or 0))
    return [(at, "" if chance is None else f"out of action: {roughly(chance)}") for at, chance in ranked]
