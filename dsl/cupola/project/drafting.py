"""Drafts a new house rule, and tries it before anyone sees it."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from msgspec import Struct

from cupola.asking.front_end import Misuse
from cupola.diagnostics import CupolaError, Diagnostic
from cupola.diagnostics.wording import series
from cupola.lint.whole_files import add_warnings, check_file
from cupola.load.loader import Loader
from cupola.project.starter import set_ups, starter
from cupola.ruleset import bundled
from cupola.ruleset.files import SUFFIXES, Files, Name, reference_to
from cupola.ruleset.store import Overlay
from cupola.verification.examples import run_example

_MOST_SET_UPS = 5
_NOT_IN_A_NAME = frozenset(',\\<>:"|?*')  # an id has no comma, and Windows takes none of the rest


class Draft(Struct):
    file: str
    ruleset: str
    text: str
    diagnostics: list[Diagnostic]  # what its bases leave for it to settle
    bases: list[str]  # as named from the project's folder
    game: str | None  # a bundled one to try it on


def draft(loader: Loader, name: str, extends: Sequence[Name]) -> Draft:
    path = Path(name if name.lower().endswith(SUFFIXES) else f"{name}.yaml")
    if not path.stem[:1].isalnum() or not name.isprintable() or not _NOT_IN_A_NAME.isdisjoint(path.stem):
        raise Misuse("make the name of letters, digits and dashes, like wet-stowage")
    if not extends:
        choices = series(bundled.base_rulesets(), "or")
        raise Misuse(f"say which rules it changes: --extends with a rule file, or with {choices}")
    files, ruleset, bases = loader.files, path.stem.strip(), loader.sure(loader.rulesets(extends))
    rulebook, whole = loader.sure(loader.rules(bases)).rulebook, files.resolve(path)
    if any(layer.id == ruleset for layer in rulebook.layers):
        summary = f"`{ruleset}` is the id of a ruleset that this one would extend"
        raise CupolaError([Diagnostic("already-defined", None, summary, f"choose another name, like `my-{ruleset}`")])
    references = [reference_to(base, whole.parent, bundled.rulesets()) for base in bases]
    from_here = [reference_to(base, files.store.folder, bundled.rulesets()) for base in bases]
    game, drafts = game_for({layer.path for layer in rulebook.layers}, files), []
    for set_up in islice(set_ups(rulebook), _MOST_SET_UPS):
        text = starter(ruleset, references, rulebook, set_up)
        trial = Loader(Files(Overlay(files.store, {whole: text}), dict(files.kept)))
        checked = check_file(whole, trial)
        add_warnings(checked, trial)
        trial.diagnostics.extend(found for example in checked.games for found in run_example(example).diagnostics)
        drafts.append(Draft(str(path), ruleset, text, list(trial.diagnostics), from_here, game))
        if not trial.diagnostics.error_count:
            return drafts[-1]
    return drafts[0]


def game_for(loaded: set[Path], files: Files) -> str | None:
    """A bundled game that these rules can play, the one with the fewest steps."""
    steps = {
        name: len(game.text("steps"))
        for name, path in bundled.games().items()
        if (game := files.outline(path))
        and game.text("steps")
        and "watch" in game
        and all(linked in loaded for _, linked in files.links(path))
    }
    return min(steps, key=steps.__getitem__, default=None)
