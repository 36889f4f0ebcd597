"""The names that a sheet may use, and the types of fields, which say how a cell is to be read."""

import re
from collections import defaultdict
from collections.abc import Iterable

from cupola.diagnostics import Diagnostics
from cupola.ruleset.files import Document
from cupola.ruleset.loose_names import Names
from cupola.ruleset.nodes import Mapping, Node, Scalar, scalars_of
from cupola.ruleset.schema import CARRIED
from cupola.syntax.parser import parse_field
from cupola.syntax.tree import TypeName


class Vocabulary:
    """What a ruleset and its bases have written down. The checker reports whatever is wrong in it."""

    def __init__(self, documents: Iterable[Document]) -> None:
        """`documents` has the bases' first."""
        self.kinds = Names(["vehicle", *CARRIED.values()])
        self.fields: dict[str, Names] = defaultdict(Names, {kind: Names(["vehicle"]) for kind in CARRIED.values()})
        self.types: dict[tuple[str, str], TypeName | None] = {}
        self.enums: dict[str, Names] = {}
        self.constants = Names()
        self.presets: dict[str, list[Mapping]] = {}  # the definition, then each change
        self.tables: dict[str, Mapping] = {}
        self.labels: dict[str, str] = {}
        for document in documents:
            self._learn(document.root)
        self.members = Names(member for members in self.enums.values() for member in sorted(members))
        for owner, names in (*self.fields.items(), *self.enums.items(), ("", self.constants), ("", self.members)):
            self.label(names, owner)

    def label(self, names: Names, owner: str = "") -> None:
        """Has a sheet take the labels of these names for them. `owner` is their kind or enum."""
        for name in sorted(names):
            if label := self.labels.get(f"{owner}.{name}") or self.labels.get(name):
                names.label(name, label)

    def _learn(self, root: Mapping) -> None:
        self.constants.learn(root.mapping("constants").entries)
        for name, members in root.mapping("enums"):
            written = (each.text for each in scalars_of(members))
            self.enums.setdefault(name.text, Names()).learn(filter(str.isidentifier, written))
        for kind, fields in root.mappings("kinds"):
            self.kinds.learn([] if kind.text == "game" else [kind.text])
            self.fields[kind.text].learn(fields.entries)
            self.types |= {(kind.text, name.text): declared(node) for name, node in fields}
        for name, body in (*root.mappings("presets"), *root.mapping("change").mappings("presets")):
            self.presets.setdefault(name.text, []).append(body)
        for name, words in root.mapping("words"):
            if isinstance(label := words.get("label") if isinstance(words, Mapping) else words, Scalar):
                self.labels[name.text] = label.text
        self.tables |= {name.text: body for name, body in root.mappings("tables")}

    def members_of(self, type: TypeName | None) -> tuple[Names, TypeName | None]:
        """Those of a map, and the type that each holds. Anything else has none."""
        type = type.item if type and type.name == "?" else type
        return (self.enums.get(type.key.name, Names()), type.item) if type and type.key else (Names(), None)

    def type_of(self, expression: str, table: Mapping) -> str:
        """That of a table's key or column, as far as its words show it. Otherwise empty."""
        types = {field: type for (_, field), type in self.types.items()}
        types |= {name.text: declared(node) for name, node in table.mapping("takes")}
        held = {word: (type.item or type).name for word, type in types.items() if type}
        named = [held.get(word, "") for word in re.findall(r"\w+", expression)]
        if re.fullmatch(r"\w[\w.]*", expression):
            return named[-1]
        if re.search(r"[<>≤≥≠]|[=!]=|\b(in|not|can)\b", expression) and not re.search(r"\b(if|for)\b|\w\(", expression):
            return "bool"
        is_divided = re.search(r"[/÷]|\d\.\d", expression) or "number" in named
        return "number" if is_divided and not re.match(r"(floor|ceil|round)\(", expression) else ""


def declared(node: Node | None) -> TypeName | None:
    field = node.parsed(parse_field, Diagnostics()) if isinstance(node, Scalar) else None
    return field.type if field else None
