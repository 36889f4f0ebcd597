"""A trace told as a story that a player can follow, and as JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct, field

from cupola.check import typed
from cupola.check.grid import PLACE
from cupola.check.model import Constant, Routine, Rule
from cupola.diagnostics.wording import listing, plural, series
from cupola.game.setup import Game
from cupola.report.colour import style, unstyle
from cupola.report.text import safe
from cupola.results.fraction import LongFraction
from cupola.ruleset.layers import Layer
from cupola.runtime.decisions import call_as_written
from cupola.runtime.dice import as_rolled, kept, number_on
from cupola.runtime.figures import Figure, added, parts_of
from cupola.runtime.trace import OPENERS, Event
from cupola.runtime.world import State, World
from cupola.sampling.run import Run
from cupola.sheet.picture import Picture, Surveyor
from cupola.telling.mixes import mix_in_words, shares_of
from cupola.telling.replay import advance

_COLOURS = {
    "roll": "cyan",
    "figure": "cyan",
    "pick": "cyan",
    "lot": "cyan",
    "choice": "blue",
    "mix": "blue",
    "modifier": "magenta",
    "say": "green",
    "change": "yellow",
}
_DEEPEST_INDENT = 12
_MOST_OPTIONS = 6
_MOST_PLACES = 3  # that are told of one by one
_LONGEST_LIST = 40  # characters


class Happening(Struct):
    kind: str
    text: str
    rule: Rule | None = None
    set_by: Layer | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    inside: "list[Happening]" = field(default_factory=list)
    is_value: bool = False  # told only if something noteworthy happens inside it
    had_no_choice: bool = False  # so it is not told if nothing happens inside it
    adds: Any = None  # what a modifier adds to its call's result
    place: str = ""  # the place on the board that a change is to
    is_about_a_place: bool = False  # a call that is given one


def happenings(events: Iterable[Event], world: World) -> list[Happening]:
    """The events as a tree of calls, without the questions and checks that decide nothing by themselves."""
    root = Happening("", "")
    open_calls: list[tuple[int, Happening]] = [(0, root)]
    for event in events:
        kind = event.probe.kind
        while open_calls[-1][0] > event.depth - (kind in OPENERS):
            open_calls.pop()
        parent = open_calls[-1][1]
        if kind == "leave":
            open_calls.pop()
            continue
        if kind == "return":
            result = world.show(event.values[0], event.probe.subject.result)
            parent.facts["result"] = result
            parent.text += f" = {result}"
            _tell_what_instead_gave(parent, event, world)
            continue
        happening = _describe(event, world)
        if happening:
            parent.inside.append(happening)
        elif kind == "choice" and len(open_calls) > 2:
            parent.had_no_choice = True
        if kind in OPENERS or kind == "hook":
            open_calls.append((event.depth, happening or Happening("", "")))
    return _noteworthy(root.inside)


def _tell_what_instead_gave(call: Happening, returned: Event, world: World) -> None:
    """Where modifiers come after it, the call's own line has another figure."""
    instead = next((each for each in call.inside if each.facts.get("clause") == "instead"), None)
    amounts = [each.adds for each in call.inside if each.adds is not None]
    if instead and amounts:
        (result,), change = returned.values, sum(amounts)
        given = added(result, -change) if isinstance(result, Figure) else result - change
        instead.facts["result"] = shown = world.show(given, returned.probe.subject.result)
        instead.text = f"instead, it is {shown}:"


def _noteworthy(siblings: list[Happening], gives_result: bool = False) -> list[Happening]:
    kept: list[Happening] = []
    told: set[str] = set()
    for each in siblings:
        each.inside = _noteworthy(each.inside, "result" in each.facts or (each.kind == "hook" and gives_result))
        if each.had_no_choice and not each.inside and "result" not in each.facts:
            continue
        if each.kind == "hook" and not each.inside:
            if each.facts["clause"] != "instead":
                continue
            if "result" in each.facts:
                each.text = each.text.removesuffix(":")
            else:
                each.text = "decided instead by" if gives_result else "instead, nothing happens"
        if each.is_value or each.kind == "constant":
            if each.text in told or (each.is_value and not each.inside):
                continue
            told.add(each.text)
        kept.append(each)
    return kept


def _describe(event: Event, world: World) -> Happening | None:
    probe, values = event.probe, event.values
    subject, rule = probe.subject, probe.rule
    set_by = rule.set_by if rule else None
    match probe.kind:
        case "call":
            arguments = [world.show(value, each.type) for value, each in zip(values, subject.parameters, strict=True)]
            facts = {"name": subject.name, "arguments": arguments}
            text = call_as_written(subject, values, world)
            is_value = subject.sort == "value"
            has_place = world.board is not None and any(each.type.present == PLACE for each in subject.parameters)
            return Happening("call", text, rule, set_by, facts, is_value=is_value, is_about_a_place=has_place)
        case "roll":
            return _roll(event)
        case "figure":
            return _figure(event)
        case "choice":
            return _choice(event, world)
        case "secret":
            return Happening(
                "secret", "in secret:" if values[0] else "all is revealed", rule, set_by, {"begins": values[0]}
            )
        case "mix":
            return _mix(event, world)
        case "pick":
            items, face = values
            verb = "draws" if subject.is_draw else "picks"
            text = f"d{len(items)} rolls {face}, which {verb} {world.show(items[face - 1], subject.type)}"
            return Happening("pick", text, rule, set_by, {"sides": len(items), "faces": [face]})
        case "lot":
            return _lot(event, world)
        case "row":
            return _row(event, world)
        case "modifier":
            amount, counts, target = values
            owner, _, part = target.partition(".")
            target = {
                "key": f"the roll on {owner}",
                "cost": f"the cost of {owner}",
                "column": f"the column of {owner}",
            }.get(part, target)
            text = f"{'+' if amount >= 0 else ''}{amount} to {target} for {subject.name}"
            text += "" if counts else ", which does not stack"
            facts = {"name": subject.name, "amount": str(amount), "counts": counts}
            return Happening("modifier", text, rule, set_by, facts, adds=amount if counts and not part else None)
        case "hook":
            text = {"before": "first:", "instead": "instead:", "after": "afterwards:"}[subject.word]
            return Happening("hook", text, rule, set_by, {"clause": subject.word})
        case "allow":
            return Happening("allow", f"allowed despite {values[0].name}", rule, set_by)
        case "change" if values[1] != values[2]:
            name = world.field_text(values[0], subject, values[3])
            type = subject.type.item if subject.type.key and values[3] is not None else subject.type
            old, new = (world.show(value, type) for value in values[1:3])
            told = f"{name}: {old} -> {new}"
            if type.is_collection and len(old) > _LONGEST_LIST and Counter(values[2]) < Counter(values[1]):
                gone = world.show(tuple((Counter(values[1]) - Counter(values[2])).elements()), type)
                told = f"{name} loses {gone[1:-1]}, and has {len(values[2])} left"
            is_ground = world.board is not None and values[0] in world.board.squares
            facts = {"field": name, "old": old, "new": new}
            return Happening("change", told, rule, set_by, facts, place=world.at[values[0]].name if is_ground else "")
        case "say":
            return Happening("say", values[0], rule, set_by)
        case "constant" if subject.is_changed or subject.set_by.is_house_rule:
            return _constant(subject, values[0], world)
    return None


def _roll(event: Event) -> Happening:
    count, sides, reading, dice = event.values
    subject, rule = event.probe.subject, event.probe.rule
    is_pool = isinstance(subject, typed.Dice) and subject.pooled
    numbers = [number_on(die, reading) for die in dice]
    counted, shown = kept(numbers, reading), []
    unclaimed = Counter(counted)
    for die, number in zip(dice, numbers, strict=True):
        words = "+".join(map(str, die)) if reading.explodes else str(number)
        unclaimed[number] -= 1
        shown.append(words if unclaimed[number] >= 0 else f"({words})")
    is_sum = not (is_pool or reading.keeps or reading.explodes or reading.first < 0)
    total = f" = {sum(counted)}" if not is_pool and shown != [str(sum(counted))] else ""
    text = f"{reading.written(count, sides)} rolls {(' + ' if is_sum else ', ').join(shown)}{total}"
    facts = {"sides": sides, "faces": as_rolled(dice, reading)}
    return Happening("roll", text, rule, rule.set_by if rule else None, facts)


def _figure(event: Event) -> Happening | None:
    """Nothing more is told where the roll before it says it all."""
    (figure, total), rule = event.values, event.probe.rule
    terms, bonus = parts_of(figure)
    if not bonus and [times for times, _ in terms] == [1]:
        return None
    name = event.probe.subject.figure.span.words
    text = f"{name} is {figure}" + (f", which makes {total}" if terms else "")
    text = f"{figure} makes {total}" if name.startswith("(") else text
    return Happening("figure", text, rule, rule.set_by if rule else None, {"dice": str(figure), "total": total})


def _choice(event: Event, world: World) -> Happening | None:
    """Nothing is told where there was nothing to decide."""
    decision, taken = event.values
    if len(decision.options) == 1:
        return None
    options, who, rule = decision.all_written(world), decision.asked(world), decision.rule
    others = options[:taken] + options[taken + 1 :]
    shown = (
        others
        if len(others) <= _MOST_OPTIONS
        else [*others[: _MOST_OPTIONS - 1], f"{len(others) - _MOST_OPTIONS + 1:,} more"]
    )
    question = f"{decision.question} " if decision.question else ""
    text = f"{question}{who}{',' if ',' in who else ''} chooses {options[taken]} over {series(shown)}"
    player = decision.player.name if decision.player else None
    facts = {"player": player, "question": decision.question, "options": options, "choice": options[taken]}
    return Happening("choice", text, rule, rule.set_by if rule else None, facts)


def _mix(event: Event, world: World) -> Happening:
    decision, weights = event.values
    options, who = decision.all_written(world), decision.asked(world)
    shares = zip(options, shares_of(weights), strict=True)
    mix = {option: share if isinstance(share, float) else str(LongFraction(share)) for option, share in shares if share}
    text = f"{who}{',' if ',' in who else ''} mixes {mix_in_words(options, weights)}"
    return Happening("mix", text, facts={"player": decision.player.name, "mix": mix})


def _lot(event: Event, world: World) -> Happening:
    (calls, face), rule = event.values, event.probe.rule
    options = [call_as_written(each.action, each.arguments, world) for each in calls]
    text = f"the tactic likes {len(options):,} moves equally: d{len(options)} rolls {face}, for {options[face - 1]}"
    facts = {"sides": len(options), "faces": [face], "options": options, "choice": options[face - 1]}
    return Happening("lot", text, rule, rule.set_by if rule else None, facts)


def _constant(constant: Constant, value: Any, world: World) -> Happening:
    shown = world.show(value, constant.value.type)
    return Happening(
        "constant", f"{constant.name} is {shown}", None, constant.set_by, {"name": constant.name, "value": shown}
    )


def _row(event: Event, world: World) -> Happening:
    routine: Routine = event.probe.subject[0]
    _, row, cell = event.probe.subject
    natural, key, column, unshifted = event.values
    table = routine.table
    assert table
    heading = row.heading.span.words if row.keys == row.heading.keys else str(row.keys)
    heading = f"natural {heading}" if row.heading.natural and row.keys != row.heading.keys else heading
    shown = world.show(natural if row.heading.natural else key, table.key.result)
    where = f"row {heading}" if shown == heading else f"{shown} is row {heading}"
    where = f"a natural {shown}, whatever the modifiers" if row.heading.natural else where
    if table.column:
        picked, first, last = (
            world.show(column, table.column.type),
            table.columns[unshifted],
            table.columns[row.cells.index(cell)],
        )
        where += f", in the column for {picked}" if first.odds is None else f", at odds of {first.span.words}"
        where += f", shifted to {last.span.words}" if last is not first else ""
    words = cell.label or "; ".join(line.strip() for line in cell.span.text.strip().splitlines()).replace(":;", ":")
    words = "" if routine.sort == "value" and not cell.label else f": {words}"
    return Happening(
        "row", where + words, routine.rule, row.set_by, {"table": routine.name, "key": shown, "row": heading}
    )


def changed_constants(game: Game) -> list[Happening]:
    """These act through defaults too, before any step, so they are told first."""
    constants = game.program.constants
    return [
        _constant(each, constants[each], game.world)
        for each in constants
        if each.is_changed and each.set_by.is_house_rule
    ]


def trace_json(told: Sequence[Happening], depth: int = 0) -> Iterator[dict[str, Any]]:
    for each in told:
        origin = {"rule": each.rule.name, "cite": each.rule.cite or None} if each.rule else {}
        yield {
            "kind": each.kind,
            "depth": depth,
            "text": each.text,
            **origin,
            "ruleset": each.set_by and each.set_by.id,
            **each.facts,
        }
        yield from trace_json(each.inside, depth + 1)


class Line(Struct):
    number: str  # of a step
    depth: int
    kind: str
    text: str
    source: str


def story_lines(told: Sequence[Happening], first_step: int = 1) -> Iterator[str]:
    """The lines hold colour codes."""
    for line in laid_out(told, first_step):
        styled = style(line.text, fg=_COLOURS.get(line.kind), bold=bool(line.number))
        styled += style(f"  [{line.source}]", dim=True) if line.source else ""
        yield f"{line.number:>3} {'  ' * line.depth}{styled}"


def laid_out(told: Sequence[Happening], first_step: int = 1) -> Iterator[Line]:
    """Each step is numbered."""
    number = first_step
    for each in with_places_together(told):
        is_step = each.kind == "call" and not each.is_value
        yield from _lines(each, f"{number}." if is_step else "", 0, None)
        number += is_step


def with_places_together(told: Iterable[Happening]) -> Iterator[Happening]:
    """What would be told of place after place is told once. Only runs are folded, so no later event alters a line."""
    for (is_change, is_lookup), group in groupby(told, lambda each: (bool(each.place), _is_lookup(each))):
        run = list(group)
        yield from _changes_together(run) if is_change else _lookups_together(run) if is_lookup else run


def _is_lookup(happening: Happening) -> bool:
    return happening.kind == "constant" or (happening.is_value and not _has_dice(happening))


def _has_dice(happening: Happening) -> bool:
    return "faces" in happening.facts or any(map(_has_dice, happening.inside))


def _lookups_together(lookups: list[Happening]) -> Iterator[Happening]:
    """As when a line of sight is followed."""
    counts = Counter(each.facts["name"] for each in lookups if each.is_about_a_place)
    for each in lookups:
        name = each.facts["name"]
        if not each.is_about_a_place or 0 < counts[name] <= _MOST_PLACES:
            yield each
        elif times := counts.pop(name, 0):
            yield Happening("call", f"{name} is worked out {times:,} times", each.rule, each.set_by, is_value=True)


def _changes_together(changes: list[Happening]) -> Iterator[Happening]:
    """A line for each thing that places come to be."""
    if len(changes) <= _MOST_PLACES:
        yield from changes
        return
    places: dict[str, list[str]] = {}
    for name, each in {each.facts["field"]: each for each in changes}.items():
        places.setdefault(f"{name.partition('.')[2]} becomes {each.facts['new']}", []).append(each.place)
    texts = [f"{what} in {listing(where)}" for what, where in places.items()]
    if others := sum(map(len, list(places.values())[_MOST_OPTIONS:])):
        texts[_MOST_OPTIONS:] = [f"and {plural(others, 'more change')} to the board"]
    yield from (Happening("change", each, changes[0].rule, changes[0].set_by) for each in texts)


def _lines(happening: Happening, number: str, depth: int, parent: Happening | None) -> Iterator[Line]:
    text = safe(_told(happening))
    inside = list(with_places_together(happening.inside))
    if len(inside) == 1 and not inside[0].inside and not _source(inside[0], happening) and _fits_on_one_line(happening):
        only = safe(_told(inside[0]))
        text, inside = f"{text} {only}" if happening.kind == "hook" else f"{text} ({only})", []
    yield Line(number, min(depth, _DEEPEST_INDENT), happening.kind, text, safe(_source(happening, parent)))
    for each in inside:
        yield from _lines(each, "", depth + 1, happening)


def _told(happening: Happening) -> str:
    return f'"{happening.text}"' if happening.kind == "say" else happening.text


def _fits_on_one_line(happening: Happening) -> bool:
    only = happening.inside[0]
    return (happening.kind == "hook" and only.kind != "call") or (happening.is_value and only.kind == "row")


def _source(happening: Happening, parent: Happening | None) -> str:
    """The rule and citation behind it, and the house rule that set it, where those are news."""
    rule, set_by = happening.rule, happening.set_by
    is_house = set_by is not None and set_by.is_house_rule
    if happening.kind in ("row", "constant"):
        return f"set by {set_by.id}" if set_by and is_house and (rule is None or set_by is not rule.set_by) else ""
    if (
        rule is None
        or happening.kind not in ("call", "modifier", "hook", "allow")
        or (parent and parent.rule is rule and happening.kind != "hook")
    ):
        return ""
    name = "table" if rule.is_table else rule.name
    if happening.facts.get("amount") and happening.facts["name"] == rule.name and not rule.is_table:
        name = ""  # the modifier's own line names it
    return ", ".join(filter(None, [name, rule.cite, f"from {rule.set_by.id}" if is_house else ""]))


def explain(game: Game, trace: Iterable[Event]) -> str:
    """The story of a trace, as plain text."""
    return unstyle("\n".join(story_lines(happenings(trace, game.world))))


def run_json(run: Run) -> dict[str, Any]:
    assumed = [each.name for each in run.assumptions]
    return {
        "watch": run.watch,
        "seed": run.seed,
        "dice": run.dice,
        "choices": run.choices,
        "trace": list(trace_json(full_account(run))),
        **({"learnt": {"games": run.learnt_games}} if run.learnt_games else {}),
        "assumed": assumed,
        "notes": run.notes,
    }


def pictures_of(run: Run) -> dict[str, Picture]:
    """The board before the story and after it, by their captions. None, or only one if it is all the same."""
    if not (first := (surveyor := Surveyor(run.game)).picture(run.game.state)):
        return {}
    last = surveyor.picture(state_after(run.game, run.trace))
    caption = "Where the story stops" if is_cut_short(run) else "At the end"
    return {"At the start": first, caption: last} if last and last != first else {"The board": first}


def state_after(game: Game, events: Iterable[Event]) -> State:
    """From the game's start, so any first part of a trace gives a moment of the play."""
    state = list(game.state)
    advance(game.world, state, events)
    return state


def full_account(run: Run) -> list[Happening]:
    return [*changed_constants(run.game), *happenings(run.trace, run.game.world)]


def is_cut_short(run: Run) -> bool:
    """The engine's own word, which comes from no rule, ends a trace that has grown too long."""
    return bool(run.failure) or any(each.probe.kind == "say" and not each.probe.span for each in run.trace[-1:])


def plain_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool | None) else str(value) or "(empty)"
