"""The game that is opened for play: as its files are now, and as they were when a saved step began."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from cupola.diagnostics import CupolaError
from cupola.game.learning import Learning
from cupola.game.setup import Game
from cupola.load.loader import Loader, reloader
from cupola.play.save_file import Sources
from cupola.play.saves import Opened, Pending, Save
from cupola.play.snapshots import digests_of, key_of, loader_of, released_loader, with_snapshot
from cupola.ruleset.files import Files


class Version:
    """Raises CupolaError if the game does not load."""

    def __init__(self, loader: Loader, sources: Sources) -> None:
        self.loader, self.sources = loader, sources
        self.game = self._loaded({})

    def _loaded(self, overrides: Mapping[str, str]) -> Game:
        sources = self.sources
        return self.loader.sure(self.loader.game(sources.game, sources.rules, sources.extra, overrides)[1])

    def seated(self, computer: Mapping[str, str], learning: Learning) -> Game:
        """The computer has to reckon with a person as it would with the best of players, and so does advice."""
        players = self.game.scenario.players
        ways = {each.name: computer.get(each.name, "" if each.plays_best else "best") for each in players}
        overrides = {f"{player}.plays": way for player, way in ways.items() if way}
        return replace(self._loaded(overrides) if overrides else self.game, learning=learning)


def restored(save: Save, key: str, files: Files) -> Version:
    """From one of the save's snapshots."""
    loader, snapshot = loader_of(save, key, files), save.snapshots[key]
    game, *rulesets = map(loader.files.resolve, (snapshot.game, *snapshot.rulesets))
    return Version(loader, Sources(game, rulesets, []))


def migrated(opened: Opened, sources: Sources, files: Files) -> Opened:
    """Gives the steps in a save of 0.2.0 the snapshot that it lacks. The digests tell which files they began under:
    the present ones, or those with 0.2.0's bundled files in place of today's."""
    save, game = opened.save, None
    if all(each.snapshot for each in save.courses):
        return opened
    wanted = save.game_digest, save.ruleset_digests
    for loader_for in (reloader, released_loader):
        with suppress(CupolaError):
            game = Version(loader_for(files), sources).game
            if digests_of(game) == wanted:
                break
    is_lost = bool(save.pending and not save.pending.snapshot) and not (game and digests_of(game) == wanted)
    if game:
        key = key_of(game)

        def marked(step: Pending | None) -> Pending | None:
            return step and replace(step, snapshot=step.snapshot or key)

        history = [replace(step, course=marked(step.course)) for step in save.history]
        save = replace(with_snapshot(save, game), history=history, pending=marked(save.pending))
    return replace(opened, save=save, has_lost_its_rules=is_lost)
