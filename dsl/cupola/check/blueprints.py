"""Works out `like` and `under`, leaving each entity as plain field values and those it carries."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from cupola.check import typed
from cupola.check.scope import Context
from cupola.diagnostics import Span, limits
from cupola.diagnostics.wording import an, listing
from cupola.ruleset.layers import Layer
from cupola.ruleset.loose_names import Names
from cupola.ruleset.nodes import Mapping, Node, Scalar
from cupola.ruleset.schema import CARRIED
from cupola.ruleset.versions import Version, latest
from cupola.syntax import tree


class Written(Struct):
    """An entity as it stands in a file. `layer` is None in a game, and the author of a preset."""

    name: Scalar
    kind: str
    body: Mapping
    layer: Layer | None = None
    home: str = ""  # the vehicle in whose set-up it stands, or its own name


class Setting(Struct):
    name: Scalar
    value: Node
    layer: Layer | None
    home: str  # in a copy, this name means the copy
    beneath: Setting | None = None  # what it replaces, of which a map keeps the members that this does not name
    checked: typed.Expression | None = None  # kept for the next copy, if it names no entity


class Blueprint(Struct):
    name: Scalar
    kind: str
    settings: dict[str, Setting] = field(default_factory=dict)
    carried: dict[str, Blueprint] = field(default_factory=dict)
    like: Scalar | None = None
    written: list[Written] = field(default_factory=list)  # all that is laid over what it is like


def overlays(body: Mapping, context: Context) -> Iterator[tuple[Layer, Mapping]]:
    """The blocks under `under` whose rulesets are loaded, in ruleset order."""
    merged, diagnostics = context.rulebook.merged, context.diagnostics
    blocks: dict[Layer, Mapping] = {}
    for name, block in body.mappings("under"):
        layer = merged.under.layer(name, merged.layers, diagnostics)
        if layer and blocks.setdefault(layer, block) is not block:
            diagnostics.add("duplicate-key", name.span, f"`{layer.id}` is given twice", "keep one of them")
    applying = [(layer, blocks[layer]) for layer in merged.layers if layer in blocks]
    _report_rivals(applying, context)
    yield from applying


def _report_rivals(applying: list[tuple[Layer, Mapping]], context: Context) -> None:
    versions: dict[tuple[str, ...], list[Version]] = {}

    def note(layer: Layer, path: tuple[str, ...], block: Mapping) -> None:
        for name, node in block:
            if isinstance(node, Mapping):
                note(layer, (*path, name.text), node)
            else:
                versions.setdefault((*path, name.text), []).append(Version(layer, name, node))

    for layer, block in applying if len(applying) > 1 else ():
        note(layer, (), block)
    for *rivals, last in map(latest, versions.values()):
        if rivals and not _is_same(rivals[0].node, last.node):
            summary = f"`{last.name.text}` is set under both `{rivals[0].layer.id}` and `{last.layer.id}`"
            related = [(rivals[0].name.span, "the other is here")]
            context.diagnostics.add("conflict", last.name.span, summary, "keep one of them", related=related)


def _is_same(one: Node | None, other: Node | None) -> bool:
    return isinstance(one, Scalar) and isinstance(other, Scalar) and one.text == other.text


class Blueprints:
    """`like` looks among `written`, the game's own entities, before the presets."""

    def __init__(self, context: Context, written: list[Written]) -> None:
        self.context = context
        self.top_level = {each.name.text: each for each in written}
        self.carried: dict[str, list[Written]] = {}
        for vehicle in written:
            for each in self.carried_by(vehicle, vehicle.body):
                self.carried.setdefault(each.name.text, []).append(each)
                self.carried[f"{vehicle.name.text}.{each.name.text}"] = [each]
        self.done: dict[tuple[Span, Span], Blueprint] = {}
        self.underway: list[tuple[Span, Span]] = []

    def carried_by(self, vehicle: Written, body: Mapping) -> Iterator[Written]:
        for group, kind in CARRIED.items():
            for name, each in body.mappings(group):
                yield Written(name, kind, each, vehicle.layer, vehicle.home)

    def preset(self, name: str) -> Blueprint:
        known: dict[str, Blueprint] = self.context.presets
        if name in known:
            return known[name]
        first, *changes = (
            Written(
                each.name,
                "",
                each.node if isinstance(each.node, Mapping) else Mapping(each.name.span, {}),
                each.layer,
                name,
            )
            for each in self.context.rulebook.merged.presets[name]
        )
        known[name] = self.of(first, *changes)
        return known[name]

    def of(self, written: Written, *changes: Written) -> Blueprint:
        key = written.name.span, written.body.span  # in a roster, one heading names a weapon of every row
        if key in self.underway or len(self.underway) > limits.NESTING:
            code, why = ("circular", "itself") if key in self.underway else ("limit", f"copies {limits.NESTING} deep")
            summary = f"`{written.name.text}` is a copy of {why}"
            self.context.diagnostics.add(code, written.name.span, summary, "write one of them out in full")  # type: ignore[arg-type]
            return Blueprint(written.name, written.kind)
        if key not in self.done:
            self.underway.append(key)
            self.done[key] = self.laid_over(Blueprint(written.name, written.kind), [written, *changes])
            self.underway.pop()
        return self.done[key]

    def laid_over(self, base: Blueprint, layers: list[Written]) -> Blueprint:
        parts = [(each, body) for each in layers for body in self.with_overlays(each.body)]
        result = Blueprint(layers[0].name, base.kind, like=base.like, written=[*base.written, *layers])
        for _, body in parts:
            if "kind" in body and self.is_structure("kind", layers[0]):
                self.take_kind(result, body)
        for written, body in reversed(parts):
            if like := body.scalar("like"):
                like = self.respelt(like)
                base = self.model(like, written, result) or base
                result.like, result.written = like, layers
                break
        result.kind = result.kind or base.kind
        result.settings, result.carried = dict(base.settings), dict(base.carried)
        for written, body in parts:
            for name, value in body:
                if not self.is_structure(name.text, layers[0]):
                    result.settings[name.text] = Setting(
                        name, value, written.layer, written.home, result.settings.get(name.text)
                    )
            self.take_carried(result, written, body)
        return result

    def swapped(self, old: Blueprint, like: Scalar) -> Blueprint:
        """As if it were `like` another. What the game gives it stays, and so does the rest if the other is silent."""
        body = Mapping(like.span, {"like": (Scalar.typed("", "like"), like)})
        asker = Written(old.name, old.kind, body, None, old.written[-1].home if old.written else "")
        new = self.laid_over(Blueprint(old.name, old.kind), [*old.written, asker])
        for name, setting in self.laid_over(Blueprint(old.name, old.kind), [asker]).settings.items():
            if new.settings[name].layer:
                new.settings[name] = setting
        return new

    def with_overlays(self, body: Mapping) -> list[Mapping]:
        return [body, *(each for _, block in overlays(body, self.context) for each in self.with_overlays(block))]

    def is_structure(self, key: str, written: Written) -> bool:
        """`kind` is an ordinary field where the kind is already known and has a field of that name."""
        kind = self.context.rulebook.kinds.get(written.kind)
        return key in ("like", "under", *CARRIED) or (key == "kind" and not (kind and key in kind.fields))

    def take_kind(self, blueprint: Blueprint, body: Mapping) -> None:
        name, kinds = body.scalar("kind") or body.key("kind"), self.context.rulebook.kinds
        if name.text not in kinds or name.text == "game":
            choices = [kind for kind in self.context.rulebook.type_names(name.text) if kind in kinds and kind != "game"]
            summary = f"there is no kind of entity called `{name.text}`"
            self.context.unknown("unknown-type", tree.Name(name.span, name.text), summary, choices)
            blueprint.kind = blueprint.kind or "?"
        elif blueprint.kind and blueprint.kind != name.text:
            summary = f"`{blueprint.name.text}` is {an(blueprint.kind)}, so it cannot be {an(name.text)}"
            self.context.diagnostics.add("wrong-type", name.span, summary, "leave out `kind:`")
        else:
            blueprint.kind = name.text

    def take_carried(self, vehicle: Blueprint, written: Written, body: Mapping) -> None:
        if vehicle.kind not in ("vehicle", "?", ""):
            for group in (group for group in CARRIED if group in body):
                summary = f"only a vehicle has `{group}`, and `{vehicle.name.text}` is {an(vehicle.kind)}"
                self.context.diagnostics.add("unknown-field", body.key(group).span, summary, "check its indentation")
            return
        for each in self.carried_by(written, body):
            base = vehicle.carried.get(each.name.text)
            if base and base.kind != each.kind:
                summary = f"`{vehicle.name.text}` has both an occupant and a weapon called `{each.name.text}`"
                self.context.diagnostics.add("already-defined", each.name.span, summary, "rename one")
            else:
                vehicle.carried[each.name.text] = self.laid_over(base, [each]) if base else self.of(each)

    def respelt(self, like: Scalar) -> Scalar:
        """`M4 Sherman` will do for a preset's name."""
        presets = self.context.rulebook.merged.presets
        is_known = like.text in presets or like.text in self.top_level or like.text in self.carried
        name = None if is_known else Names(presets).find(like.text)
        return replace(Scalar.typed(like.snippet.source.name, name), span=like.span) if name else like

    def model(self, like: Scalar, by: Written, copy: Blueprint) -> Blueprint | None:
        """What `like` names. A preset is never like something in a game."""
        name, presets = like.text, self.context.rulebook.merged.presets
        found: list[Written] = []
        if by.layer is None:
            beside = self.carried.get(f"{by.home}.{name}", []) if by.name.text != by.home else []
            top = [self.top_level[name]] if name in self.top_level else []
            for candidates in (beside, top, self.carried.get(name, [])):
                found = found or [each for each in candidates if each.name is not by.name]
            found = [each for each in found if name not in presets or each.body.text("like") != name]
        if len(found) > 1:
            fix = f"write it in full, as `{found[0].home}.{name}`"
            self.context.diagnostics.add("ambiguous-name", like.span, f"several in this game are called `{name}`", fix)
        elif found or name in presets:
            model = self.of(found[0]) if found else self.preset(name)
            if not copy.kind or model.kind in (copy.kind, "?", ""):
                return model
            summary = f"`{name}` is {an(model.kind)}, and `{copy.name.text}` is {an(copy.kind)}"
            self.context.diagnostics.add("wrong-type", like.span, summary, "copy one of the same kind")
        else:
            choices = [each for each in (*self.top_level, *self.carried, *presets) if each != name]
            self.context.unknown(
                "unknown-name",
                tree.Name(like.span, name),
                f"there is no other entity or preset called `{name}`",
                choices,
                "name a preset to be like; to give one figure, name its field, as in `tank.hull`",
                [f"The presets are: {listing(sorted(presets))}."] if presets else [],
            )
        return Blueprint(like, copy.kind or "?", {"": Setting(like, like, None, "")})
