"""The save format, which schemas/save.schema.json describes, and how a file is read as one."""

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn

import msgspec
from jsonschema import Draft7Validator, ValidationError
from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import replace

from cupola.diagnostics import CupolaError, Diagnostic, Diagnostics, Source, Span, limits
from cupola.diagnostics.codes import Code
from cupola.diagnostics.wording import nearest
from cupola.play.named_state import NamedState, changed
from cupola.ruleset import nodes
from cupola.ruleset.composer import compose
from cupola.ruleset.schema import load_schema

FORMAT = 1
MOST_BYTES = 64 * 1024 * 1024

_MEND_IT = "mend it in a text editor, or go back to a copy"


class Change(Struct, frozen=True):
    old: Any
    new: Any


class Answer(Struct, frozen=True, omit_defaults=True):
    """A roll, or a decision."""

    to: str
    dice: list[int] = []
    choice: str | None = None
    asked: bool = True  # a person gave it, so `undo` stops here
    mix: list[int | float] = []  # the weights that the computer drew a secret decision from, for the story


class Pending(Struct, frozen=True):
    """A step that has begun. The state does not show it: it is played again from its start with these answers."""

    typed: str
    script: str  # empty for the game's own steps
    answers: list[Answer] = []
    typed_dice: bool = False
    snapshot: str = ""  # the key of the files that it began under; 0.2.0 kept none
    sealed: str | UnsetType = UNSET  # the answers after those, in a `secretly` block that is under way

    @property
    def has_own_choices(self) -> bool:
        return any(each.asked and each.choice is not None for each in self.unsealed().answers)

    def sealed_from(self, first: int | None) -> "Pending":
        """Sealing keeps them from a glance, and is no cipher."""
        if first is None:
            return self
        sealed = b64encode(msgspec.json.encode(self.answers[first:])).decode()
        return replace(self, answers=self.answers[:first], sealed=sealed)

    def unsealed(self) -> "Pending":
        if self.sealed is UNSET:
            return self
        secret = msgspec.json.decode(b64decode(self.sealed, validate=True), type=list[Answer])
        return replace(self, answers=[*self.answers, *secret], sealed=UNSET)


class Step(Struct, frozen=True, kw_only=True):
    typed: str
    under: str = ""
    dice: list[int] = []
    choices: list[str] = []
    changes: dict[str, Change]
    course: Pending | None = None  # if a person decided anything, for `undo` to go back into


class Snapshot(Struct, frozen=True):
    """A game's files as they once were."""

    game: str
    rulesets: list[str]
    game_digest: str
    ruleset_digests: dict[str, str]
    files: dict[str, list[str]]  # the paths of those in each pack
    links: dict[str, str] = {}


class Save(Struct, frozen=True, kw_only=True):
    """Never changed in place, so that an interrupted step cannot leave half of itself behind."""

    name: str = field(name="save")
    format: int = FORMAT
    game: str = ""
    rules: list[str] = []
    extra: list[str] = field(name="with", default_factory=list)
    computer: dict[str, str] = {}  # its players, each with any way to play that overrides the game's
    game_digest: str = ""
    ruleset_digests: dict[str, str] = {}
    dice_rolled: int = 0
    state: NamedState = {}
    unused: list[str] = []
    history: list[Step] = []
    pending: Pending | None = None
    snapshots: dict[str, Snapshot] = {}
    packs: dict[str, str] = {}

    @property
    def courses(self) -> list[Pending]:
        """Each step that may be played again."""
        return [each for each in (*(step.course for step in self.history), self.pending) if each]

    @property
    def first_state(self) -> NamedState:
        """Before the first step."""
        olds = {key: change.old for step in reversed(self.history) for key, change in step.changes.items()}
        return changed(self.state, olds)


class Opened(Struct):
    """A save as it was read."""

    save: Save
    source: Source
    is_edited: bool
    has_lost_its_rules: bool = False  # those of its step in progress, which 0.2.0 did not keep

    def span(self, *keys: str | int) -> Span:
        return _span(self.source, keys)


def digest(*texts: str) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()


def decode(name: str, data: bytes) -> Opened:
    """Raises CupolaError unless this is a save that can be read whole."""
    if len(data) > MOST_BYTES:
        _stop("limit", Span(Source(name, ""), 0, 0), "this file is past the limit of 64 MiB for a save")
    encoding = json.detect_encoding(data)
    source = Source(name, data.decode(encoding, errors="replace"))
    try:
        contents = json.loads(data.decode(encoding), object_pairs_hook=lambda pairs: _distinct(pairs, source))
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(source.text.rstrip()) or error.msg.startswith("Unterminated")
        summary = "this is not a whole save: " + ("it stops short" if is_cut else f"its JSON is broken ({error.msg})")
        _stop("bad-save", Span(source, error.pos, error.pos), summary, _MEND_IT)
    except (ValueError, RecursionError):
        _stop("bad-save", Span(Source(name, ""), 0, 0), "this file cannot be read as a save", "a save is UTF-8 JSON")
    if not isinstance(contents, dict) or "save" not in contents:
        _stop("bad-save", Span(source, 0, 0), "this file is not a Cupola save", 'a save starts with `"save":`')
    if type(version := contents.get("format")) is int and version > FORMAT:
        summary = f"this save is in format {version}, and this Cupola reads format {FORMAT}"
        _stop("newer-format", _span(source, ["format"]), summary, "upgrade Cupola")
    if _nests_too_deep(contents):
        _stop("limit", Span(source, 0, 0), f"this save is past the limit on nesting, {limits.NESTING} deep")
    for fault in Draft7Validator(load_schema("save.schema.json")).iter_errors(contents):
        _report(fault, source)
    is_edited = contents.pop("checksum", "") != _checksum(contents)
    try:
        save = msgspec.convert(contents, Save)
    except (msgspec.ValidationError, UnicodeError) as error:  # such as `3.0`, which the schema takes for a whole number
        _stop("bad-save", Span(source, 0, 0), f"this is not what a save holds: {error}", _MEND_IT)
    try:
        for each in save.courses:
            each.unsealed()
    except (ValueError, RecursionError, msgspec.DecodeError):
        fix = "remove `sealed`, and those decisions are asked for again"
        _stop("bad-save", _span(source, ["pending", "sealed"]), "the secret decisions in this save are damaged", fix)
    return Opened(save, source, is_edited)


def _checksum(contents: dict[str, Any]) -> str:
    return digest(json.dumps(contents, sort_keys=True))


def _nests_too_deep(contents: object) -> bool:
    level = [contents]
    for _ in range(limits.NESTING + 10):  # a field's own nesting starts a few levels down
        holders = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [item for each in holders for item in each]
    return bool(level)


def _distinct(pairs: list[tuple[str, Any]], source: Source) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            found = Diagnostics()
            with suppress(CupolaError):
                compose(source, found)
            span = next((each.span for each in found if each.code == "duplicate-key"), None)
            _stop("bad-save", span or Span(source, 0, 0), f"`{key}` is given twice", "keep one of them")
        entries[key] = value
    return entries


def _report(fault: ValidationError, source: Source) -> NoReturn:
    schema: Any = fault.schema
    found: Any = fault.instance
    keys, fix = list(fault.absolute_path), _MEND_IT
    if fault.validator == "required":
        summary = f"this {schema['title']} has no `{next(key for key in schema['required'] if key not in found)}`"
    elif fault.validator == "additionalProperties":
        keys.append(stranger := next(key for key in found if key not in schema["properties"]))
        summary = f"a {schema['title']} has no key called `{stranger}`"
        if meant := nearest(stranger, schema["properties"]):
            fix = f"did you mean `{meant}`?"
    else:
        summary = f"this is not what a save holds at `{'.'.join(map(str, keys))}`"
    notes = () if "properties" in schema else (f"What belongs there: {schema['description']}",)
    raise CupolaError([Diagnostic("bad-save", _span(source, keys), summary, fix, notes)])


def _span(source: Source, keys: Sequence[str | int]) -> Span:
    """As near to a key as can be found. JSON is YAML too, and the YAML reader knows places."""
    span = Span(source, 0, 0)
    with suppress(CupolaError):
        node = compose(source, Diagnostics())
        for key in keys:
            if isinstance(node, nodes.Mapping) and str(key) in node:
                span, node = node.key(str(key)).span, node.get(str(key))
            elif isinstance(node, nodes.Sequence) and isinstance(key, int):
                span, node = node.items[key].span, node.items[key]
            else:
                break
    return span


def _stop(code: Code, span: Span, summary: str, fix: str = "") -> NoReturn:
    raise CupolaError([Diagnostic(code, span, summary, fix)])
