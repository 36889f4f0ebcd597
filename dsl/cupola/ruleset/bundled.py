"""The rulesets and games that ship with Cupola, by id."""

from functools import cache
from importlib.resources import files
from pathlib import Path

FOLDER = Path(str(files("cupola.bundled_rulesets"))).resolve()


@cache
def base_rulesets() -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(FOLDER.glob("*/ruleset.yaml"))}


@cache
def house_rules() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("house-rules/*.yaml"))}


@cache
def games() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("games/*.yaml"))}


def rulesets() -> dict[str, Path]:
    return base_rulesets() | house_rules()


def id_of(path: Path) -> str | None:
    return next((name for name, own in rulesets().items() if own == path), None)
