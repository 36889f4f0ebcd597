"""Decides what is opened for play, a new game or a save, and where it will be saved."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from cupola.check.idle_players import notes_on_offers
from cupola.check.model import Tactic
from cupola.check.offers import Offers
from cupola.diagnostics import CupolaError, Diagnostic, limits
from cupola.diagnostics.wording import listing, nearest, plural, series
from cupola.game.learning import Learning
from cupola.game.session import new_seed
from cupola.game.setup import Game
from cupola.graph.budget import Progress
from cupola.load.loader import Loader
from cupola.load.spelling import Spelling
from cupola.play import saves
from cupola.play.match import Match, has_decisions
from cupola.play.named_state import as_set_up
from cupola.play.news import differences, hidden_defaults
from cupola.play.referee import Referee
from cupola.play.save_file import SUFFIX, SaveFile, Saver, Sources, is_save_name, save_path
from cupola.play.saves import Save
from cupola.play.snapshots import as_read, key_of
from cupola.play.versions import Version, migrated, restored
from cupola.play.voice import Voice
from cupola.ruleset import bundled
from cupola.ruleset.files import Files, Name, start_of
from cupola.runtime.failure import Failure


class Terms(Struct, kw_only=True):
    """How a game is to be played, as the options of `cupola play` give it."""

    rules: Sequence[Name] = ()
    extra: Sequence[Name] = ()
    seed: int | None = None
    dice: Sequence[int] | None = None
    typed_dice: bool = False
    save_as: str | None = None
    no_save: bool = False
    computer: Sequence[str] = ()
    plays: Mapping[str, str] = {}
    max_states: int = limits.STATES
    effort: float = 1
    learning_seed: int = 1


class _Found(Struct):
    """A save, and the game that it names if that is there."""

    path: Path
    data: bytes
    opened: saves.Opened
    game: Path | None

    @property
    def name(self) -> str:
        return self.opened.source.name

    @property
    def progress(self) -> str:
        steps = len(self.opened.save.history)
        return f"in the middle of step {steps + 1}" if self.opened.save.pending else f"after {plural(steps, 'step')}"


def open_game(
    loader: Loader,
    saver: Saver,
    name: str,
    terms: Terms,
    learning: Learning | None = None,
    progress: Progress | None = None,
) -> Referee:
    """`name` is a game or a save. Raises CupolaError, and writes nothing."""
    files = loader.files
    terms = replace(terms, seed=new_seed()) if terms.seed is None and terms.dice is None else terms
    game = None if is_save_name(name) else loader.sure(loader.locate(name, bundled.games()))
    rules, extra = (loader.sure(loader.rulesets(names)) for names in (terms.rules, terms.extra))
    path = None if terms.save_as is None else save_path(terms.save_as, files)
    resumed = files.resolve(name) if game is None else path if path and files.exists(path) else None
    if path and path != resumed and files.exists(path):
        raise _in_the_way(files.shown(path), "is there already")
    found = _read(resumed, files) if resumed else None
    if found:
        _require_same_game(found, files, game)
        found.opened = migrated(found.opened, _sources(found, files, game), files)
    sources = _sources(found, files, game, rules, extra) if found else Sources(loader.sure(game), rules, extra)
    match = _match(loader, sources, found, terms, learning or Learning(), progress)
    loaded, computer = match.latest, match.save.computer
    file = SaveFile(files, saver, sources, path or resumed, not terms.no_save)
    referee = Referee(match, file, terms.seed)
    referee.hands_over = computer != (found.opened.save.computer if found else {})
    is_unplayed = not (match.save.history or match.save.pending)
    referee.leads_in = is_unplayed and referee.hands_over and bool(computer) and has_decisions(loaded)
    if found:
        if game and loaded.name != found.opened.save.name and game != found.game:
            raise _in_the_way(found.name, f"is a save of another game, {found.opened.save.name}")
        referee.notes += [f"Resumed from {found.name}, {found.progress}.", *match.news]
        if differences(saved := found.opened.save, loaded):
            referee.notes += hidden_defaults(saved.state, saved.first_state, as_set_up(loaded))
        referee.notes += _broken_invariant(match, is_refused=bool(rules or extra))
        file.ours = [found.data] if file.path == found.path else []
        if file.ours and file.is_on and (rules or extra or referee.hands_over or sources.game != found.game):
            referee.notes.append("The save takes this change with the next step that is played, or when you `save`.")
    elif file.is_on and not path and (latest := _latest_save(sources.game, files, saver)):
        referee.earlier_game = latest.name, f"{latest.name} holds an earlier game, {latest.progress}."
        referee.notes.append(f"{referee.earlier_game[1]} To carry on with it: cupola play {shlex.quote(latest.name)}")
    if not found or file.ours:
        file.written = match.save  # there is nothing to lose until a step is played
    referee.notes += _how_to_start(referee)
    referee.notes += notes_on_offers(Offers(loaded.scenario, loaded.program.effects))
    referee.notes += referee.moves_left_aside()
    referee.notes.append(f"Each step is saved to {file.name}." if file.is_on else "This game is not being saved.")
    return referee


def _match(
    loader: Loader, sources: Sources, found: _Found | None, terms: Terms, learning: Learning, progress: Progress | None
) -> Match:
    """A step in progress has its own copy of the files, so it opens whatever has become of them."""
    save, fault = found.opened.save if found else Save(name=""), None
    key = save.pending.snapshot if save.pending else ""
    version = cache(lambda key: restored(save, key, loader.files))
    try:
        if found:
            _require_present(found, loader.files, sources, are_rules_replaced=bool(terms.rules))
        latest = Version(loader, sources)
    except CupolaError as error:
        if not (found and key) or terms.rules or terms.extra:
            raise
        latest, fault = version(key), error.diagnostics[0]
    versions = [latest, version(key)] if key and key != key_of(latest.game) else [latest]
    players = dict.fromkeys(player.name for each in versions for player in each.game.scenario.players)
    computer = _computers_sides(list(players), _respelt(terms, [each.game for each in versions]), save.computer)
    restore = cache(lambda key: version(key).seated(computer, learning))
    if versions[1:]:
        restore(key)  # a way to play that those rules lack is refused now
    opened, dice = found.opened if found else None, terms.dice or () if terms.seed is None else terms.seed
    match = Match(
        latest.seated(computer, learning), opened, dice, terms.typed_dice, computer, terms.max_states, progress, restore
    )
    if fault:
        match.fault, where = fault, f"{fault.span.place}: " if fault.span and fault.code != "bad-save" else ""
        match.news.append(f"The files as they are now cannot be played: {where}{fault.summary}.")
        match.news.append(
            "The step in progress will finish under the rules that it began with, and they stay in force."
        )
    return match


def _respelt(terms: Terms, games: list[Game]) -> Terms:
    if not (terms.computer or terms.plays):
        return terms
    spelling = Spelling(games)
    plays = {spelling.players.meant(name): spelling.way(way) for name, way in terms.plays.items()}
    return replace(terms, computer=list(map(spelling.players.meant, terms.computer)), plays=plays)


def _computers_sides(players: list[str], terms: Terms, saved: dict[str, str]) -> dict[str, str]:
    """`computer` takes the place of what was saved, and `plays` adds to it."""
    named = [each for each in terms.computer if each != "none"]
    for name in (each for each in (*named, *terms.plays) if each not in players):
        fix = f"the game's players are: {listing(players)}" if players else "add `players:` to the game"
        fix = f"did you mean `{meant}`?" if (meant := nearest(name, players)) else fix
        raise CupolaError([Diagnostic("unknown-name", None, f"there is no player `{name}`", fix)])
    sides = (dict.fromkeys(named, "") if terms.computer else saved) | dict(terms.plays)
    return {name: sides[name] for name in players if name in sides}


def _how_to_start(referee: Referee) -> Iterator[str]:
    save, scenario, voice = referee.match.save, referee.game.scenario, referee.match.voice
    if save.computer:
        ways = {each.name: each.plays for each in scenario.players}
        sides = (voice.player(name) + _way_in_words(ways[name], voice) for name in save.computer)
        yours = [voice.player(name) for name in ways if name not in save.computer]
        yield f"The computer plays {series(sides)}." + (f" You play {series(yours)}." if yours else "")
    if scenario.steps and not (save.history or save.pending or referee.leads_in):
        yield "Play starts from the set-up. To play the game file's own steps, type `steps`."
        if len(scenario.players) > 1 and has_decisions(referee.game):
            yield f"You decide for every side. For an opponent, add `--computer {scenario.players[-1].name}`."


def _way_in_words(way: str | Tactic, voice: Voice) -> str:
    if isinstance(way, Tactic):
        return f", by the tactic “{voice.words.label(way)}”" if way.name else ", by a tactic"
    return ", at random" if way == "random" else ""


def _read(path: Path, files: Files) -> _Found:
    try:
        data = files.store.read(path, saves.MOST_BYTES + 1)
    except OSError as error:
        summary = f"this save cannot be read: {error.strerror}"
        raise CupolaError([Diagnostic("unreadable-file", start_of(files.shown(path)), summary)]) from None
    opened = saves.decode(files.shown(path), data)
    opened.save = as_read(opened.save, path.parent)
    return _Found(path, data, opened, files.find(opened.save.game, path.parent, bundled.games()))


def _latest_save(game: Path, files: Files, saver: Saver) -> _Found | None:
    dated = []
    for name in files.names_in(files.store.folder) or ():
        if name.startswith(game.stem) and name.endswith(SUFFIX):
            with suppress(CupolaError, OSError):  # it is left alone, and a new game takes another name
                if (found := _read(files.resolve(name), files)).game == game:
                    dated.append((saver.written_at(found.path), found))
    return max(dated, key=lambda each: each[0])[1] if dated else None


def _require_same_game(found: _Found, files: Files, game: Path | None) -> None:
    if game and found.game and game != found.game:
        raise _in_the_way(found.name, f"is a save of another game, {files.shown(found.game)}")


def _sources(
    found: _Found, files: Files, game: Path | None, rules: Sequence[Path] = (), extra: Sequence[Path] = ()
) -> Sources:
    """What the save was played from, there or not. `rules` replaces all of its rulesets, and `extra` adds to them."""
    save, folder = found.opened.save, found.path.parent
    game = game or found.game or files.resolve(folder / save.game)
    if rules:
        return Sources(game, list(rules), list(extra))
    own, added = (
        [files.find(name, folder, bundled.rulesets()) or files.resolve(folder / name) for name in names]
        for names in (save.rules, save.extra)
    )
    return Sources(game, own, list(dict.fromkeys([*added, *extra])))


def _require_present(found: _Found, files: Files, sources: Sources, are_rules_replaced: bool) -> None:
    save, span = found.opened.save, found.opened.span
    if not files.exists(sources.game):
        fix = f"put it back, or say where it is now: cupola play GAME --save {shlex.quote(found.name)}"
        raise CupolaError([Diagnostic("bad-save", span("game"), f"this save's game, `{save.game}`, is not there", fix)])
    for key, names in () if are_rules_replaced else (("rules", save.rules), ("with", save.extra)):
        for at, name in enumerate(names):
            if not files.find(name, found.path.parent, bundled.rulesets()):
                fix = "put it back, or give each ruleset to play under with `--rules`"
                summary = f"this save's ruleset `{name}` is not there"
                raise CupolaError([Diagnostic("bad-save", span(key, at), summary, fix)])


def _broken_invariant(match: Match, is_refused: bool) -> list[str]:
    """Rules asked for now can be refused. Rules that were edited cannot, or the game could not be opened at all."""
    try:
        match.session.require_invariants()
    except Failure as failure:
        if is_refused:
            note = "The saved game does not fit these rules, so they are not added. The save is unchanged."
            raise CupolaError(replace(each, notes=(*each.notes, note)) for each in failure.diagnostics) from None
        return [f"As the game stands, {failure.diagnostics[0].summary}. Set a field, or `undo`, to mend it."]
    return []


def _in_the_way(name: str, what: str) -> CupolaError:
    summary = f"`{name}` {what}, so it is left alone"
    return CupolaError([Diagnostic("unwritable-file", None, summary, "give `--save` another name")])
