"""The two places at the table where a force is set up, and how large a force they hold."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import NoReturn

from msgspec.structs import replace

from cupola.asking.front_end import Misuse, Names
from cupola.asking.subject import Subject, is_overridden
from cupola.check.copies import COPIES
from cupola.check.model import Player
from cupola.diagnostics import CupolaError, Diagnostic, Span
from cupola.diagnostics.wording import an, series
from cupola.game.setup import Game
from cupola.pricing.price_list import Force

_NEEDS = "`points` needs two players with `wants`, who each control one entry with `copies`, as in `armor-meeting`."


class Sides:
    """Raises CupolaError unless the game has two players with `wants`, who each control one entry with `copies`."""

    def __init__(self, subject: Subject, rules: Names, extra: Names, overrides: Mapping[str, object]) -> None:
        if subject.asked.state is not None:
            raise Misuse("points sets up forces of its own, so give it the game and not a save")
        self.subject, self.rules, self.extra, self.overrides = subject, rules, extra, overrides
        self.as_written = game = self._loaded({})
        if empty := [name for name, each in game.world.cast.lists.items() if not each.entities]:
            game = self._loaded({f"{name}.{COPIES}": 1 for name in empty if not _is_area(name, game)})
        self.with_copies = game  # at least one on each side
        self.players = _contestants(game)
        first, second = (_entry_of(each, game) for each in self.players)
        self.entries = first, second
        ours, theirs = (game.world.cast.lists[each] for each in self.entries)
        self.kind, other_kind = (each.entities[0].kind.name for each in (ours, theirs))
        if self.kind != other_kind:
            summary = f"`{first}` is {an(self.kind)} and `{second}` is {an(other_kind)}, so they cannot change sides"
            refuse(theirs.span, summary, "make both of one kind")
        for name in (name for each in self.entries for name in (each, f"{each}.{COPIES}") if name in overrides):
            raise Misuse(f"points sets {name} itself; choose the presets with --for, and their numbers with --budget")

    def _loaded(self, settings: Mapping[str, object]) -> Game:
        self.subject.loader.forget_errors()
        return self.subject.game(self.rules, self.extra, {**self.overrides, **settings})

    def _settings(self, *forces: Force) -> dict[str, object]:
        settings: dict[str, object] = {}
        for entry, force in zip(self.entries, forces, strict=True):
            settings |= {entry: force.preset, f"{entry}.{COPIES}": force.copies}
        return settings

    def game(self, first: Force, second: Force) -> Game:
        try:
            return self._loaded(self._settings(first, second))
        except CupolaError as error:
            raise self.in_the_match(error, first, second) from None

    def in_the_match(self, error: CupolaError, first: Force, second: Force) -> CupolaError:
        options = " ".join(f"--set {name}={value}" for name, value in self._settings(first, second).items())
        note = f"This is in a match that `points` set up, as by: {options}"
        noted = (replace(each, notes=(*each.notes, note)) for each in error.diagnostics)
        return CupolaError(noted, error.dice, error.choices)

    def room(self, preset: str, usual: int, most: int) -> tuple[range, str]:
        """The numbers of copies up to `most` with which both sides can be set up, and what is wrong with one more."""
        errors: dict[int, CupolaError] = {}

        def is_refused(copies: int) -> bool:
            try:
                self.game(Force(preset, copies), Force(preset, copies))
            except CupolaError as error:
                errors[copies] = error
            return copies in errors

        fewest = next((each for each in range(1, usual + 1) if not is_refused(each)), None)
        if fewest is None:
            raise errors[usual]
        if not is_refused(most):
            return range(fewest, most + 1), ""
        too_many = bisect_left(range(most), True, fewest + 1, key=is_refused)
        if too_many == fewest + 1:
            note = f"`points` weighs forces of different sizes, so each side needs room for more than {fewest}."
            slips = errors[too_many].diagnostics
            raise CupolaError(replace(each, fix=_more_room(each), notes=(note,)) for each in slips)
        slip = errors[too_many].diagnostics[0]
        return range(fewest, too_many), slip.summary + (f" (line {slip.span.place.line})" if slip.span else "")

    def notes_on_escorts(self) -> Iterator[str]:
        own = (each for player in self.players for each in player.controls if each.kind.name == self.kind)
        if escorts := [f"`{each.name}`" for each in own if not (each.copy_of or each.vehicle)]:
            yield f"Every match also has {series(escorts)}, at no cost."

    def notes_on_fields(self, presets: list[str]) -> Iterator[str]:
        """What the game gives a side wins over a preset, which may hide just what is being priced."""
        game, known = self.with_copies, self.with_copies.context.presets
        hidden: dict[str, None] = {}
        for given in game.scenario.set_up.all_given:
            top, span = given.entity.vehicle or given.entity, given.value.span
            if top.copy_of in self.entries and (given.layer is None or is_overridden(span)):
                models = (known[each] for each in presets)
                if given.entity.vehicle:
                    models = (each.carried[given.entity.entry] for each in models if given.entity.entry in each.carried)
                if any(given.field.name in each.settings for each in models):
                    hidden[f"`{given.entity.full_entry}.{given.field.name}`"] = None
        if hidden:
            yield f"The game sets {series(hidden)} whatever the preset. To price each one's own, take that out."


def refuse(span: Span | None, summary: str, fix: str, *notes: str) -> NoReturn:
    raise CupolaError([Diagnostic("no-prices", span, summary, fix, notes)])


def _more_room(slip: Diagnostic) -> str:
    if "`copies`" in slip.fix or "`at`" in slip.fix:
        return "give each side an area with ten places or more, as in `at: A1..B5`"
    return slip.fix


def _is_area(name: str, game: Game) -> bool:
    return game.world.cast.grid is not None and name in game.world.cast.grid.areas


def _contestants(game: Game) -> list[Player]:
    players = game.scenario.players
    if len(wanting := [each for each in players if each.wants]) == 2:
        return wanting
    example = "wants: count(v for v in red if v.hull > 0)"
    if len(players) < 2:
        summary = f"this game has {'only one player' if players else 'no players'}, so no force can win"
        fix = f"under `players:`, give each side a line such as `reds: {{controls: [red], {example}}}`"
        refuse(players[0].span if players else game.scenario.span, summary, fix, _NEEDS)
    idle = next(each for each in players if not each.wants)
    summary = f"`{idle.name}` has no `wants`, so nothing says how well that side has done"
    refuse(idle.span, summary, "add `wants:`, with the condition for a win or with a score", _NEEDS)


def _entry_of(player: Player, game: Game) -> str:
    own = [each for each in player.controls if not (each.vehicle or game.world.cast.is_place(each))]
    entries = list(dict.fromkeys(each.copy_of for each in own if each.copy_of))
    if len(entries) == 1:
        return entries[0]
    if entries:
        named = series(f"`{each}`" for each in entries)
        summary = f"`{player.name}` controls several entries with `copies`: {named}"
        fix = "keep `copies` on the one that stands for the force, and write the others out one by one"
        refuse(player.span, summary, fix, _NEEDS)
    if single := next((each for each in own if each.kind.name != "game"), None):
        summary = f"`{player.name}` controls nothing that has `copies`, so that force has only one size"
        fix = f"add `copies: 4` to `{single.name}`"
        more = f"`{single.name}` is then a list: for each of them, write `for v in {single.name}`."
        if game.world.board:
            fix += ", and give it an area to stand in, such as `at: A1..B5`"
        refuse(single.span, summary, fix, more, _NEEDS)
    fix = "add `controls: [red]`, for a vehicle such as `red: {like: sherman, copies: 4}`"
    refuse(player.span, f"`{player.name}` controls no force", fix, _NEEDS)
