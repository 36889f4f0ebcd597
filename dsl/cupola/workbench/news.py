"""What has just happened at the table, in the few lines that a phone has room for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from cupola.load.texts import spaced
from cupola.report.story import Happening, Line, laid_out, with_places_together
from cupola.report.text import safe

_DICE = ("roll", "pick", "lot", "figure")
_TELLING = (*_DICE, "row", "say", "change", "choice")
_MOST_CHANGES = 4  # in a row; the cards show the rest
_IN_WORDS = {"true": "yes", "false": "no"}


def telling(told: Iterable[Happening], kinds: Sequence[str] = _TELLING) -> Iterator[Happening]:
    """What was rolled, chosen, said and changed, without the rules that led there."""
    for each in told:
        if each.kind in kinds:
            yield Happening(each.kind, each.text, facts=each.facts, place=each.place)
        yield from telling(each.inside, _DICE if each.is_value else kinds)


def in_brief(told: Iterable[Happening]) -> Iterator[Line]:
    for is_change, run in groupby(with_places_together(told), lambda each: "field" in each.facts):
        if not is_change:
            yield from laid_out(list(run))
        elif changes := list(_net_changes(run)):
            more = [f"and {len(changes) - _MOST_CHANGES} more"] if changes[_MOST_CHANGES:] else []
            yield Line("", 0, "change", safe(" · ".join([*changes[:_MOST_CHANGES], *more])), "")


def _net_changes(changes: Iterable[Happening]) -> Iterator[str]:
    by_field: dict[str, list[Happening]] = {}
    for each in changes:
        by_field.setdefault(each.facts["field"], []).append(each)
    for field, own in by_field.items():
        old, new = own[0].facts["old"], own[-1].facts["new"]
        if " -> " not in own[0].text:  # a long list, which is told by what it loses
            yield from (each.text for each in own)
        elif old != new:
            yield spaced(f"{field}: {_IN_WORDS.get(old, old)} → {_IN_WORDS.get(new, new)}")
