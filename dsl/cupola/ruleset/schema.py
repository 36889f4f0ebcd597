"""Checks a file's shape against its JSON Schema, and mends or drops what is wrong so that checking goes on."""

from __future__ import annotations

import json
import re
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Literal

from cupola.diagnostics import Diagnostic, Diagnostics, Span
from cupola.diagnostics.wording import an, listing
from cupola.ruleset.nodes import UNREADABLE, Mapping, Node, Scalar, Sequence
from cupola.ruleset.yaml_slips import QUOTE_IT, USE_A_BAR, as_list

if TYPE_CHECKING:
    from jsonschema import ValidationError

Role = Literal["ruleset", "game", "included file"]

CARRIED = {"occupants": "occupant", "weapons": "weapon"}  # the keys under which a vehicle lists each kind
CARRIED_UNDER = {kind: group for group, kind in CARRIED.items()}

_WHERE_IT_GOES = {
    "game": "check its indentation; things of other kinds go under `entities:`, each with its `kind:`",
    "`change` section": "put it under the sort of thing it is, such as `constants:`",
    "change to a table": "rows go under `rows:`",
}
_HOW_TO_WRITE = {
    "move": "write a move like `fire(target=panzer)`, with no colon",
    "sentence": "put quotes around a sentence that starts with a brace, or holds a comma or a colon",
    "wants": "give one condition or number; join several with `and` or `+`",
    "player": "write it like `{controls: [sherman], wants: knocked_out(panzer)}`",
}
_IF_BLANK = {
    "cell": "write `pass` if nothing happens",
    "phrase": "give the phrase a condition; or put quotes around a sentence that starts with a brace",
}
_MAIN_FILE_ONLY = ("ruleset", "title", "text", "extends")


def load_schema(name: str) -> dict[str, Any]:
    """A schema with each `$ref` replaced by what it refers to."""
    return _schemas()[name]


@cache
def _schemas() -> dict[str, dict[str, Any]]:
    """All at once, since they refer to each other."""
    found = (each for each in files("cupola.bundled_schemas").iterdir() if each.name.endswith(".json"))
    schemas = {each.name: json.loads(each.read_bytes()) for each in found}

    def link(part: dict[str, Any], own: str) -> None:
        for key, value in part.items():
            if isinstance(value, dict) and "$ref" in value:
                other, section, entry = value["$ref"].split("/")
                part[key] = schemas[other.removesuffix("#") or own][section][entry]
            elif isinstance(value, dict):
                link(value, own)

    for name, schema in schemas.items():
        link(schema, name)
    return schemas


@cache
def schema_for(role: Role) -> dict[str, Any]:
    """The ruleset's schema lets in included files too, since an editor cannot tell which a file is."""
    whole: dict[str, Any] = load_schema("game.schema.json" if role == "game" else "ruleset.schema.json")
    if role != "included file":
        return whole | {"required": [role], "dependencies": {}}
    allowed = {key: part for key, part in whole["properties"].items() if key not in _MAIN_FILE_ONLY}
    return whole | {"title": role, "properties": allowed, "dependencies": {}}


def fits(node: Node, schema: Any) -> bool:
    """The schemas speak only of shape, so a sound file is passed without jsonschema, which is slow to import."""
    if isinstance(schema, bool):
        return schema
    if isinstance(node, Scalar):
        return ("null" if node.is_blank else "string") in schema["type"]
    if isinstance(node, Sequence):
        return "array" in schema["type"] and all(fits(item, schema.get("items", True)) for item in node.items)
    if "object" not in schema["type"] or any(key not in node for key in schema.get("required", ())):
        return False
    known, other = schema.get("properties", {}), schema.get("additionalProperties", True)
    return all(key.text.startswith("x-") or fits(value, known.get(key.text, other)) for key, value in node)


def conform(root: Mapping, role: Role, diagnostics: Diagnostics) -> tuple[Mapping, set[str]]:
    """`root`, or a copy that is made to fit; and the words in what was dropped, whose uses are then no errors."""
    if fits(root, schema_for(role)):
        return root, set()
    from jsonschema import Draft7Validator

    root, validator = _copy(root), Draft7Validator(schema_for(role))
    dropped: list[Node] = []
    while errors := list(validator.iter_errors(_plain(root))):
        located = [(error, *_find(root, error)) for error in errors]
        # A misspelt key is also a missing one, so mend those first and look again.
        unknown = [entry for entry in located if entry[0].validator == "additionalProperties"]
        for error, _, _, node in unknown:
            assert isinstance(node, Mapping)
            dropped += _mend_keys(node, error.schema, diagnostics)
        for error, parent, key, node in [] if unknown else located:
            _report(error, key, node, diagnostics)
            if parent is None:
                return root, set()
            _drop(parent, node)
            dropped += [key or node, node]
    return root, set(re.findall(r"\w+", str([_plain(node) for node in dropped])))


def _copy(node: Any) -> Any:
    if isinstance(node, Mapping):
        return Mapping(node.span, {name: (key, _copy(value)) for name, (key, value) in node.entries.items()})
    return Sequence(node.span, [_copy(item) for item in node.items]) if isinstance(node, Sequence) else node


def _plain(node: Node) -> Any:
    if isinstance(node, Scalar):
        return None if node.is_blank else node.text
    if isinstance(node, Sequence):
        return [_plain(item) for item in node.items]
    return {name: _plain(value) for name, (_, value) in node.entries.items()}


def _find(root: Mapping, error: ValidationError) -> tuple[Node | None, Scalar | None, Node]:
    """The node at fault, with its parent and the nearest key above it."""
    parent: Node | None = None
    key: Scalar | None = None
    node: Node = root
    for step in error.absolute_path:
        parent = node
        if isinstance(node, Mapping):
            key, node = node.entries[str(step)]
        elif isinstance(node, Sequence):
            node = node.items[int(step)]
    return parent, key, node


def _drop(parent: Node, node: Node) -> None:
    if isinstance(parent, Mapping):
        parent.entries = {name: entry for name, entry in parent.entries.items() if entry[1] is not node}
    elif isinstance(parent, Sequence):
        parent.items = [item for item in parent.items if item is not node]


def _mend_keys(node: Mapping, schema: Any, diagnostics: Diagnostics) -> list[Node]:
    known = list(schema["properties"])
    dropped: list[Node] = []
    for name in [name for name in node.entries if name not in known and not name.startswith("x-")]:
        key, value = node.entries.pop(name)
        meant = None
        if schema["title"] == "cell" and not name.isidentifier():
            fix = f"{QUOTE_IT}, or {USE_A_BAR}"
            diagnostics.add("needs-quotes", key.span, "YAML splits this cell at its `: `", fix)
            node.entries.setdefault("script", (key, UNREADABLE))
        elif any(isinstance(each, Scalar) and each.snippet.style == "|" and not each.text for _, each in node):
            diagnostics.add("yaml", key.span, "this line is not indented below the `|`", "indent the whole script")
        else:
            notes = [f"The keys of {an(schema['title'])} are: {listing(known)}."]
            summary = f"{an(schema['title'])} has no key called `{name}`"
            fix = _WHERE_IT_GOES.get(schema["title"], "check its indentation; a key of your own starts with `x-`")
            if schema["title"] == "game" and name in schema_for("included file")["properties"]:
                fix, known = f"`{name}:` goes in a ruleset; write one, and list it under `rulesets:`", []
            fix = "`expect` is a line in `steps:`" if name == "expect" else fix
            meant = diagnostics.unknown("unknown-key", key.span, summary, name, known, fix, notes)
        if meant and meant not in node:
            node.entries[meant] = key, value
        else:
            dropped += [key, value]
    return dropped


def _report(error: ValidationError, key: Scalar | None, node: Node, diagnostics: Diagnostics) -> None:
    schema: Any = error.schema
    if error.validator == "required":
        assert isinstance(node, Mapping)
        missing = next(name for name in schema["required"] if name not in node)
        where: Span = key.span if key else node.span
        notes = [f"`{missing}`: {schema['properties'][missing]['description']}"]
        fix = "add it, or list this file under a ruleset's `include:`" if missing == "ruleset" else "add it"
        diagnostics.add("missing-key", where, f"this {schema['title']} has no `{missing}:`", fix, notes)
        return
    name = key.text if key else ""
    notes = [f"`{name}`: {schema['description']}"]
    if isinstance(node, Scalar) and node.is_blank:
        fix = _IF_BLANK.get(schema.get("title"), "fill it in, or remove it")
        diagnostics.add("wrong-shape", node.span, f"nothing is given for `{name}`", fix, notes)
    elif key and name in ("script", "steps") and not isinstance(node, Scalar):
        fix = f"write `{name}: |`, and the lines below it"
        fix += " with no `-` in front" if isinstance(node, Sequence) else ""
        diagnostics.add("needs-bar", key.span, "a script of several lines needs `|`", fix)
    elif "string" in schema["type"] and name != "rows":
        fix = _HOW_TO_WRITE.get(schema.get("title", name), f"if it is one text or script, {QUOTE_IT}, or {USE_A_BAR}")
        found = "a list" if isinstance(node, Sequence) else "entries of the form `name: ...`"
        diagnostics.add("wrong-shape", node.span, f"YAML reads this part of `{name}` as {found}", fix, notes)
    elif "array" in schema["type"]:
        listed = as_list(node.text.strip()) if isinstance(node, Scalar) else None
        fix, is_one_line = (
            f"write `{listed or '[a, b]'}`",
            isinstance(node, Scalar) and node.snippet.style not in ("|", ">"),
        )
        summary, replacement = f"`{name}` takes a list", listed if is_one_line else None
        diagnostics.extend([Diagnostic("wrong-shape", node.span, summary, fix, tuple(notes), replacement=replacement)])
    else:
        summary = f"`{name}` takes entries of the form `name: ...`"
        diagnostics.add("wrong-shape", node.span, summary, _how_to_enter(node, schema, error), notes)


def _how_to_enter(node: Node, schema: Any, error: ValidationError) -> str:
    if schema.get("title") in _HOW_TO_WRITE:
        return _HOW_TO_WRITE[schema["title"]]
    if not isinstance(node, Scalar):
        return "write `name:` for each, with no `-` or `[ ]` about it"
    if schema.get("title") == "rule":
        return "put its clauses under `script: |`"
    if schema.get("title") == "entity" and node.text.isidentifier():
        return f"to copy a preset, write `{{like: {node.text}}}`"
    if entry := re.match(r"(\w+)\s*[=:]\s*(\S.*)", node.text):
        if list(error.absolute_path)[:1] != ["kinds"]:
            return f"write `{entry[1]}: {entry[2]}`"
        return "write each field like `speed: int = 3`, under its kind, such as `vehicle:`"
    return "write each on a line of its own, with a space after the colon"
