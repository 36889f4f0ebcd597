"""File names as a CI service wants them."""

from pathlib import Path

from cupola.diagnostics import Place


def path_in(repository: Path | None, place: Place) -> Path:
    """From the repository's root if the file is in it, wherever the command was run. Otherwise as it is shown."""
    shown = Path(place.source.name)
    whole = shown.absolute()
    return whole.relative_to(repository) if repository and whole.is_relative_to(repository) else shown
