"""Takes each request of the page, and gives its reply."""

from collections.abc import Callable
from importlib import import_module
from time import monotonic
from typing import Any

import msgspec
from msgspec import Struct

from cupola.asking.front_end import Misuse
from cupola.diagnostics import CupolaError, Diagnostic
from cupola.diagnostics.headroom import with_headroom
from cupola.project.house_rule import HouseRule
from cupola.project.project import Project
from cupola.ruleset.store import MemoryStore
from cupola.workbench.learnt import Lessons, Shelf
from cupola.workbench.problems import problem_json

_SECONDS_BETWEEN_NEWS = 0.1


class Request(Struct):
    ask: str  # a module of this package and a function in it, such as `editing.hover`
    arguments: dict[str, Any] = {}
    files: dict[str, bytes | None] = {}  # those that have changed since the last request, or gone
    house: str = ""
    game: str = ""
    effort: float = 1  # of any learning


class Stopped(Exception):
    pass


@with_headroom
class Bench:
    """`listen` hears news of long work, as JSON, and says whether to go on."""

    def __init__(self, listen: Callable[[str], bool], shelf: Shelf | None = None) -> None:
        self.store = MemoryStore()
        self.project = Project(self.store)
        self.project.played_with = lambda game: self.house_rule().extra_for(game)
        if shelf is not None:
            self.project.learnt = Lessons(shelf)
        self.listen = listen
        self.kept: dict[str, Any] = {}  # by each module, from one request to the next
        self.house = self.game = ""
        self.effort = 1.0
        self._last_told = 0.0

    def answer(self, text: str) -> str:
        """The reply has an `answer`, or `problems`, or says that the work was `stopped`."""
        request = msgspec.json.decode(text, type=Request)
        for name, data in request.files.items():
            self.store.remove(name) if data is None else self.store.write(name, data)
        self.house, self.game, self._last_told = request.house, request.game, monotonic()
        self.project.progress, self.effort = self.progress, request.effort
        module, _, function = request.ask.partition(".")
        handler = getattr(import_module(f"{__package__}.{module}"), function)
        try:
            reply = {"answer": handler(self, **request.arguments)}
        except CupolaError as error:
            reply = {"problems": list(map(problem_json, error.diagnostics))}
        except Misuse as misuse:
            reply = {"problems": [problem_json(Diagnostic("wrong-arguments", None, str(misuse)))]}
        except Stopped:
            reply = {"stopped": True}
        return msgspec.json.encode(reply).decode()

    def house_rule(self) -> HouseRule:
        return self.project.house_rule(self.house, self.game)

    def names(self) -> list[str]:
        return sorted(path.relative_to(self.store.folder).as_posix() for path in self.store.files)

    def rule_files(self) -> dict[str, bytes]:
        """All but the saves, which change at each step of play."""
        return {path.as_posix(): data for path, data in self.store.files.items() if path.suffix.lower() != ".json"}

    def progress(self, done: int, total: int | None, unit: str) -> None:
        if monotonic() - self._last_told > _SECONDS_BETWEEN_NEWS:
            self.tell({"progress": {"done": done, "total": total, "unit": unit}})

    def tell(self, news: dict[str, Any]) -> None:
        self._last_told = monotonic()
        if not self.listen(msgspec.json.encode(news).decode()):
            raise Stopped
