"""What the players did, in words and rows for the terminal and the page."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from cupola.check.words import capitalized, spaced
from cupola.diagnostics.wording import plural, series
from cupola.experiments.comparison import Comparison
from cupola.report import odds_words as words
from cupola.results.activity import ActionUse, Activity, PlayerActivity

NOTHING_DONE = "No player takes an action or moves on a board here, so there is no activity to show."
_ONLY_THE_TACTIC = (
    "What a fixed tactic never takes may still be worth taking: it only means that the tactic passes it over."
)
_OFTEN_OPEN = 0.1  # of the plays; an action that is open in fewer has had too little chance to be judged
_HARDLY_EVER = 0.02  # of the plays in which it is open
_NOTABLE = 0.1  # a change by less than this share is not singled out
_FEW = 4
_LAYERS = {"drove": "drove", "lost": "lost vehicles", "fired": "fired from"}


class Counted(Struct):
    """A column of a comparison whose activity was counted."""

    heading: str  # empty if it stands alone
    activity: Activity
    group: int  # its place among the lists of rulesets
    is_learnt: bool  # whoever plays best has learnt to, and may have missed something


class ActionRow(Struct):
    name: str
    house_rule: str
    cells: list[str]


class ActionTable(Struct):
    player: str
    headings: list[str]
    rows: list[ActionRow]


def counted(comparison: Comparison) -> list[Counted]:
    headings = comparison.headings if comparison.columns[1:] else [""]
    found = enumerate(zip(headings, (each.result for each in comparison.columns), strict=True))
    return [
        Counted(heading, result.activity, at // comparison.cells, result.learnt is not None)
        for at, (heading, result) in found
        if result.activity
    ]


def rate(times: float) -> str:
    """Of something in an average play."""
    return "0" if not times else "<0.01" if times < 0.005 else f"{times:,.{2 if times < 1 else 1}f}"


def share(part: int, whole: int) -> str:
    """It never rounds to all or none."""
    if part in (0, whole):
        return "100%" if part else "0%"
    return "<1%" if 100 * part < whole else ">99%" if 100 * part > 99 * whole else f"{part / whole:.0%}"


def layer_title(activity: Activity, player: str, layer: str) -> str:
    return capitalized(f"{activity.labels.players[player]} {_LAYERS.get(layer) or spaced(layer)}")


def busiest(layer: str, places: dict[str, int], plays: int) -> str:
    """Such as `3.2 times a play; most at C3, D4 and A1`."""
    most = sorted(places, key=lambda each: -places[each])[:3]
    unit = {"drove": " places", "lost": ""}.get(layer, " times")
    return f"{rate(sum(places.values()) / plays)}{unit} a play; most at {', '.join(most)}" if places else "never"


def most_taken(activity: Activity) -> Iterator[tuple[str, str]]:
    """Each player, with their few commonest actions."""
    labels = activity.labels
    for name, player in activity.players.items():
        taken = sorted((each for each in player.actions if each.times), key=lambda each: -each.times)
        told = [f"{labels.actions[each.name]} {rate(each.times / activity.plays)}" for each in taken[:_FEW]]
        if any(each.times or each.open_in for each in player.actions):
            more = f" and {len(taken) - _FEW} more" if taken[_FEW:] else ""
            yield capitalized(labels.players[name].removeprefix("the ")), ", ".join(told) + more or "no action"


def on_house_rules(columns: Sequence[Counted]) -> Iterator[str]:
    """Each of a house rule's actions, in the first column that has it."""
    told: set[str] = set()
    for column in columns:
        activity, uses = column.activity, dict[tuple[str, str], dict[str, ActionUse]]()
        for name, player in activity.players.items():
            for use in (each for each in player.actions if each.house_rule and each.name not in told):
                uses.setdefault((use.name, use.house_rule), {})[name] = use
        for (action, house_rule), own in uses.items():
            told.add(action)
            parts = [_use_by(name, use, activity) for name, use in own.items() if use.times or use.open_in]
            fate = "; ".join(parts) or f"never taken, nor open to anyone in {plural(activity.surveyed, 'play')}"
            where = f" (at {column.heading})" if "=" in column.heading else ""
            yield f"“{capitalized(activity.labels.actions[action])}”, from {house_rule}{where}: {fate}."


def _use_by(name: str, use: ActionUse, activity: Activity) -> str:
    who = activity.labels.players[name]
    if use.times:
        return (
            f"{who} took it in {share(use.plays, activity.plays)} of plays, {rate(use.times / activity.plays)} a play"
        )
    by_tactic = " (fixed tactic)" if _has_a_tactic(activity.players[name]) else ""
    return f"{who}{by_tactic} never took it, though it was open in {share(use.open_in, activity.surveyed)} of plays"


def _has_a_tactic(player: PlayerActivity) -> bool:
    return player.plays not in ("best", "random")


def _passed_over(player: PlayerActivity, activity: Activity) -> list[ActionUse]:
    """Those that were often open, and never or hardly ever taken."""
    chances = ((each, each.open_in / max(activity.surveyed, 1)) for each in player.actions)
    return [
        each
        for each, was_open in chances
        if was_open >= _OFTEN_OPEN and each.plays < _HARDLY_EVER * was_open * activity.plays
    ]


def on_passed_over(column: Counted, in_full: bool) -> Iterator[str]:
    """A tactic's are told only `in_full`, since they say nothing of the rules. Random play's never are."""
    where = f", {words.under(column.heading)}" if column.heading else ""
    is_by_tactic, labels = False, column.activity.labels
    for name, player in column.activity.players.items():
        who, uses = labels.players[name], _passed_over(player, column.activity)
        never, seldom = ([labels.actions[each.name] for each in uses if bool(each.times) == it] for it in (False, True))
        listed = series if in_full else words.some
        if player.plays == "best":
            plays = plural(column.activity.plays, "play")
            verb = f"worth taking for {who} {'as far as they have learnt' if column.is_learnt else f'in {plays}'}"
        elif in_full and _has_a_tactic(player):
            verb, is_by_tactic = f"taken by {who}", is_by_tactic or bool(uses)
        else:
            continue
        if never:
            hardly = f" Hardly ever: {listed(seldom)}." if seldom else ""
            yield f"Never {verb}{where}, though open: {listed(never)}.{hardly}"
        elif seldom:
            yield f"Hardly ever {verb}{where}, though open: {listed(seldom)}."
    yield from [_ONLY_THE_TACTIC] if is_by_tactic else []


def on_changes(columns: Sequence[Counted]) -> Iterator[str]:
    """Against the first column, the few largest changes that stand clear of luck."""
    first = columns[0].activity
    for column in columns[1:]:
        found = []
        for name, player in column.activity.players.items():
            before = {each.name: each for each in first.players[name].actions} if name in first.players else {}
            after = {each.name: each for each in player.actions}
            for action, old in before.items():
                new = after.get(action) or replace(old, times=0, reach=0.0)
                was, now = old.times / first.plays, new.times / column.activity.plays
                if abs(now - was) > max(old.reach + new.reach, _NOTABLE * max(was, now)):
                    deed = f"“{first.labels.actions[action]}” by {first.labels.players[name]}"
                    found.append((abs(now - was), f"{deed} {rate(now)} times, not {rate(was)}"))
        if found:
            told = "; ".join(text for _, text in sorted(found, reverse=True)[:_FEW])
            yield f"In an average play {words.under(column.heading)}: {told}."


def findings(comparison: Comparison, in_full: bool) -> list[str]:
    if not (columns := counted(comparison)):
        return []
    found = list(on_house_rules(columns))
    if comparison.cells == 1:
        found += on_changes(columns)
        found += on_passed_over(columns[-1], in_full) if in_full or not columns[1:] else ()
    return found


def tables(columns: Sequence[Counted]) -> Iterator[ActionTable]:
    """One for each player. A single column has room for more than how often each action was taken."""
    players = {name: label for each in columns for name, label in each.activity.labels.players.items()}
    actions = {name: label for each in columns for name, label in each.activity.labels.actions.items()}
    for name, who in players.items():
        own = [each.activity.players[name].actions if name in each.activity.players else [] for each in columns]
        house_rules = {use.name: use.house_rule for uses in own for use in uses}
        by_name = [{use.name: use for use in uses} for uses in own]
        rows = []
        for action in sorted(house_rules, key=lambda each: not house_rules[each]):
            cells = [_cells(uses.get(action), each.activity) for uses, each in zip(by_name, columns, strict=True)]
            figures = [each[0] for each in cells] if cells[1:] else cells[0]
            rows.append(ActionRow(actions[action], house_rules[action], figures))
        headings = [each.heading for each in columns] if columns[1:] else ["times a play", "taken in", "open in"]
        if any(use.times or use.open_in for uses in own for use in uses):
            yield ActionTable(who, headings, rows)


def _cells(use: ActionUse | None, activity: Activity) -> list[str]:
    if use is None:
        return ["n/a", "", ""]
    mean = use.times / activity.plays
    reach = f" ±{use.reach:.{2 if mean < 1 else 1}f}" if mean >= 0.005 else ""
    return [rate(mean) + reach, share(use.plays, activity.plays), share(use.open_in, activity.surveyed)]


def how_counted(columns: Sequence[Counted]) -> str:
    first = columns[0].activity
    if columns[1:]:
        return f"Each figure is times in an average play, over {plural(first.plays, 'play')}, with its 95% reach."
    surveyed = f", and what was open in the first {first.surveyed:,}" if first.surveyed < first.plays else ""
    return f"Actions were counted in {plural(first.plays, 'play')}{surveyed}. ± is the reach of the 95% interval."
