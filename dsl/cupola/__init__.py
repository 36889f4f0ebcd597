"""Cupola, a rules language for tabletop vehicle games. docs/python.md describes this API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cupola.analysis.compare import Comparison, Sweep, compare
    from cupola.analysis.loading import load_game
    from cupola.analysis.odds import Distribution, Odds, odds
    from cupola.analysis.run import Run, run
    from cupola.analysis.session import Session
    from cupola.analysis.setup import Game
    from cupola.analysis.simulate import Sample, simulate
    from cupola.analysis.verify import Verdict, verify
    from cupola.diagnostics import CupolaError, Diagnostic
    from cupola.report.story import explain

__all__ = [
    "Comparison", "CupolaError", "Diagnostic", "Distribution", "Game", "Odds", "Run", "Sample", "Session",
    "Sweep", "Verdict", "compare", "explain", "load_game", "odds", "run", "simulate", "verify",
]  # fmt: skip

# Imported on first use, so that a command loads only the stages it needs.
_HOMES = {
    "analysis.compare": ("Comparison", "Sweep", "compare"),
    "analysis.loading": ("load_game",),
    "analysis.odds": ("Distribution", "Odds", "odds"),
    "analysis.run": ("Run", "run"),
    "analysis.session": ("Session",),
    "analysis.setup": ("Game",),
    "analysis.simulate": ("Sample", "simulate"),
    "analysis.verify": ("Verdict", "verify"),
    "diagnostics": ("CupolaError", "Diagnostic"),
    "report.story": ("explain",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"cupola.{module}"), name)
        raise AttributeError(f"module 'cupola' has no attribute {name!r}")
