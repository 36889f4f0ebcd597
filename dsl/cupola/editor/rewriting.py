"""Changes one entry of a designer's file, and leaves every other character, and every comment, as it was typed."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode
from yaml.reader import Reader

from cupola.ruleset.composer import ODD_SPACES
from cupola.ruleset.yaml_reader import PlainPythonLoader
from cupola.ruleset.yaml_text import dump
from cupola.syntax.scanner import normal

Keys = Sequence[str | int]  # a number is a place in a list
_Trail = list[tuple[Node | None, Node]]  # the root, and then each key with its value

_LINE_END = re.compile(r"\r\n?|\n|\Z")
_COMMENT = re.compile(r"#[^\r\n]*")
_COMMENT_BELOW = re.compile(r"(?:\r\n?|\n)( *)#[^\r\n]*")
_GAP = r"(?:\s|#[^\r\n]*+)*+"


class Rewriter:
    """For a file that Cupola can read. A value is a text, or lists and mappings of texts."""

    def __init__(self, data: bytes) -> None:
        self.encoding = Reader(data).encoding
        whole = data.decode(self.encoding)
        self.text = whole.removeprefix("\ufeff")
        self.mark = whole[: len(whole) - len(self.text)]
        line_end = _LINE_END.search(self.text)
        self.newline = (line_end[0] if line_end else "") or "\n"

    @property
    def data(self) -> bytes:
        return (self.mark + self.text).encode(self.encoding)

    def put(self, keys: Keys, value: Any) -> None:
        """Whatever leads to it is added too. The place after a list's last item adds one."""
        trail = self._trail(keys)
        (key, node), missing = trail[-1], keys[len(trail) - 1 :]
        is_list = bool(missing) and isinstance(missing[0], int)
        for each in reversed(missing):
            value = [value] if isinstance(each, int) else {each: value}
        if missing and isinstance(node, SequenceNode if is_list else MappingNode):
            self._add_to(node, value, len(missing))
        elif missing and not is_list and key and _is_blank(node) and not _is_in_brackets(trail[:-1]):
            at = self._end_of_line(node.end_mark.index)
            self._splice(at, at, self._lines(value, len(missing), key.start_mark.column + self._step()))
        else:
            self._replace(trail, _written(value))

    def put_lines(self, keys: Keys, lines: Sequence[str]) -> None:
        """After a `|`; or as a list, where brackets allow nothing else."""
        trail = self._trail(keys)
        if _is_in_brackets(trail[: len(keys)]):
            return self.put(keys, list(lines))
        if len(trail) <= len(keys) or getattr(trail[-1][1], "style", "") != "|":
            self.put(keys, "x")
            word = self._trail(keys)[-1][1]
            self._splice(word.start_mark.index, word.end_mark.index, "|")
        key, node = self._trail(keys)[-1]
        assert key
        start, margin = self._end_of_line(node.start_mark.index), " " * (key.start_mark.column + self._step())
        self._splice(start, max(start, self._end(node)), "".join(self.newline + margin + each for each in lines))

    def drop_item(self, keys: Keys, item: str) -> None:
        """From a list, which stays even if that leaves it empty."""
        trail = self._trail(keys)
        if len(trail) > len(keys) and isinstance(items := trail[-1][1], SequenceNode):
            texts = [normal(each.value).strip() if isinstance(each, ScalarNode) else "" for each in items.value]
            if item in texts:
                self.drop([*keys, texts.index(item)], len(keys))

    def rename(self, keys: Keys, name: str) -> None:
        """Gives the last of the keys another name."""
        key = self._trail(keys)[-1][0]
        assert key
        self._splice(key.start_mark.index, key.end_mark.index, _written(name))

    def drop(self, keys: Keys, kept: int = 0) -> None:
        """So is whatever that leaves empty, except for the first `kept` keys."""
        trail = self._trail(keys)
        if len(trail) <= len(keys):
            return
        while len(trail) > kept + 2 and len(trail[-2][1].value) == 1:
            trail.pop()
        key, node = trail[-1]
        start, end = (key or node).start_mark.index, self._end(node)
        if _is_in_brackets(trail[:-1]):
            entries = list(self._entries(trail[-2][1]))
            at = entries.index((start, end))
            if entries[at + 1 :]:
                end = entries[at + 1][0]
            elif at:
                start = entries[at - 1][1]
            elif comma := re.compile(f"{_GAP},").match(self.text, end):
                end = comma.end()
            self._cut(trail, start, end, "")
        else:
            start = self._start_of_line(start if key else self._dash_before(trail))
            end = self._end_of_line(end)
            margin = " " * (key or trail[-2][1]).start_mark.column
            comments = [margin + each + self.newline for each in self._comments(start, end)]
            end, blank = self._next_line(end), self.newline * 2
            if self.text.endswith(blank, 0, start) and not (comments or self.text[end:].partition("\n")[0].strip()):
                start -= len(self.newline)  # one blank line is enough
            self._splice(start, end, "".join(comments))

    # Finding

    def _readable(self) -> str:
        return ODD_SPACES.sub(" ", self.text)

    def _trail(self, keys: Keys) -> _Trail:
        """As far as the keys are there."""
        root = yaml.compose(self._readable(), PlainPythonLoader)
        assert root
        trail: _Trail = [(None, root)]
        for wanted in keys:
            node, found = trail[-1][1], _Trail()
            if isinstance(node, MappingNode):
                found += (each for each in node.value if normal(each[0].value).strip("“„”") == wanted)
            elif isinstance(node, SequenceNode) and isinstance(wanted, int):
                found += ((None, each) for each in node.value[wanted:])
            if not found:
                break
            trail.append(found[0])
        return trail

    def _entries(self, node: Node) -> Iterator[tuple[int, int]]:
        for each in node.value:
            first, last = each if isinstance(node, MappingNode) else (each, each)
            yield first.start_mark.index, self._end(last)

    def _end(self, node: Node) -> int:
        """YAML's own mark for a block lies beyond the blank lines and comments that follow it."""
        if isinstance(node, ScalarNode) and node.style in ("|", ">"):
            return len(self.text[: node.end_mark.index].rstrip())
        if isinstance(node, ScalarNode) or _is_bracketed(node):
            return int(node.end_mark.index)
        return list(self._entries(node))[-1][1]

    def _dash_before(self, trail: _Trail) -> int:
        items, item = trail[-2][1], trail[-1][1]
        at = items.value.index(item)
        gap = re.compile(_GAP).match(self.text, self._end(items.value[at - 1]) if at else items.start_mark.index)
        assert gap
        return gap.end()

    def _start_of_line(self, at: int) -> int:
        return max(self.text.rfind("\n", 0, at), self.text.rfind("\r", 0, at)) + 1

    def _end_of_line(self, at: int) -> int:
        return next(_LINE_END.finditer(self.text, at)).start()

    def _next_line(self, at: int) -> int:
        return next(_LINE_END.finditer(self.text, at)).end()

    def _step(self) -> int:
        """How far this file indents."""
        first = re.search(r"(?m)^[^\s#].*:\s*\n( +)[^\s#-]", self.text)
        return len(first[1]) if first else 2

    def _comments(self, start: int, end: int) -> list[str]:
        """Those between YAML's own tokens, and after a `|`."""
        tokens = list(yaml.scan(self._readable(), PlainPythonLoader))
        gaps = [(one.end_mark.index, other.start_mark.index) for one, other in pairwise(tokens)]
        bars = (each.start_mark.index for each in tokens if getattr(each, "style", "") in ("|", ">"))
        gaps += ((at, self._end_of_line(at)) for at in bars)
        found = (each for gap in sorted(gaps) for each in _COMMENT.finditer(self.text, *gap))
        return [each[0] for each in found if start <= each.start() < end]

    # Writing

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]

    def _cut(self, trail: _Trail, start: int, end: int, text: str) -> None:
        """Comments that stood in what is replaced go above the entry that held them."""
        keys = [key for at, (key, _) in enumerate(trail) if key and not _is_in_brackets(trail[:at])]
        holder = keys[-1].start_mark if keys else trail[0][1].start_mark
        comments = [" " * holder.column + each + self.newline for each in self._comments(start, end)]
        self._splice(start, end, text)
        at = self._start_of_line(holder.index)
        self._splice(at, at, "".join(comments))

    def _replace(self, trail: _Trail, written: str) -> None:
        key, node = trail[-1]
        start, end = node.start_mark.index, self._end(node)
        if key and (_is_blank(node) or not (isinstance(node, ScalarNode) or _is_bracketed(node))):
            start, written = key.end_mark.index, f": {written}"
        elif _is_blank(node):
            written = f" {written}"
        self._cut(trail, start, end, written)

    def _add_to(self, node: Node, value: Any, depth: int) -> None:
        entries = list(self._entries(node))
        if _is_bracketed(node):
            at = entries[-1][1] if entries else node.start_mark.index + 1
            comma = " , " if self.text[at - 1] == ":" else ", "
            return self._splice(at, at, (comma if entries else "") + _written(value)[1:-1])
        margin, at = node.start_mark.column, self._end_of_line(entries[-1][1])
        while (below := _COMMENT_BELOW.match(self.text, at)) and len(below[1]) > margin:
            at = below.end()
        is_spaced = not margin and self.newline * 2 in self.text[:at]
        self._splice(at, at, (self.newline if is_spaced else "") + self._lines(value, depth, margin))

    def _lines(self, value: Any, depth: int, margin: int) -> str:
        """A line for each of the first `depth` keys. Each starts with a line break."""
        start = self.newline + " " * margin
        if isinstance(value, list):
            return f"{start}- {_written(value[0])}"
        ((key, inner),) = value.items()
        is_last = depth == 1 or isinstance(inner, list)
        rest = f" {_written(inner)}" if is_last else self._lines(inner, depth - 1, margin + self._step())
        return f"{start}{_written(key)}:{rest}"


def _written(value: Any) -> str:
    """On one line, and safe between brackets too."""
    return dump([value], flow=True).strip()[1:-1]


def _is_blank(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.value and not node.style


def _is_bracketed(node: Node) -> bool:
    return bool(getattr(node, "flow_style", False))


def _is_in_brackets(trail: _Trail) -> bool:
    return any(_is_bracketed(node) for _, node in trail)
