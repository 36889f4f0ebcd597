"""Names as people type them outside a script: `Front armor` for `front_armor`, and `M4 Sherman` for `m4_sherman`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from cupola.diagnostics import CupolaError, Diagnostic
from cupola.diagnostics.wording import listing, series
from cupola.syntax.scanner import normal

_MOST_IN_A_SERIES = 8


@lru_cache(maxsize=1024)
def as_name(words: str) -> str:
    """`M4 Sherman` is `m4_sherman`, and `T-34/85` is `t_34_85`."""
    letters = (each if f"a{each}".isidentifier() else " " for each in normal(words.lower()))
    return "_".join("".join(letters).split())


@lru_cache(maxsize=4096)
def gist(words: str) -> str:
    """What two ways of writing a name share. `the Sherman's machine gun` has the gist of `sherman.machinegun`."""
    plain = re.sub(r"^\s*the\s+(?=\S)|(?<=\w)['’]s\b", "", words, flags=re.I)
    return re.sub(r"(?<!\d)_|_(?!\d)", "", as_name(plain))  # `1_12` and `11_2` stay apart


class Names(set[str]):
    """Names as the rules spell them, and other words that stand for them."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._spelt: dict[str, dict[str, None]] = {}
        self._labelled: dict[str, dict[str, None]] = {}
        self.learn(names)

    def learn(self, names: Iterable[str]) -> None:
        for name in names:
            self.add(name)
            self._spelt.setdefault(gist(name), {})[name] = None

    def label(self, name: str, *labels: str) -> None:
        self.learn([name])
        for each in labels:
            self._labelled.setdefault(gist(each), {})[name] = None

    def meanings(self, words: str) -> list[str]:
        """A name's own spelling comes before any label."""
        if exact := [each for each in (words, as_name(words)) if each in self]:
            return exact[:1]
        key = gist(words)
        return list(self._spelt.get(key) or self._labelled.get(key) or ()) if key else []

    def find(self, words: str) -> str | None:
        """None unless the words mean just one."""
        found = self.meanings(words)
        return found[0] if len(found) == 1 else None

    def meant(self, words: str) -> str:
        """The words as they are, if they mean none. Raises CupolaError if they could mean several."""
        return only(words, self.meanings(words))


def only(words: str, meanings: list[str]) -> str:
    """As for `Names.meant`."""
    if len(meanings) > 1:
        raise CupolaError([Diagnostic("ambiguous-name", None, *ambiguity(words, meanings))])
    return meanings[0] if meanings else words


def ambiguity(words: str, meanings: list[str]) -> tuple[str, str]:
    """An error's summary, and its fix."""
    quoted = [f"`{each}`" for each in meanings]
    choices = series(quoted, "or") if len(quoted) <= _MOST_IN_A_SERIES else f"any of {listing(quoted)}"
    return f"`{words}` could mean {choices}", "write the one that you mean"
