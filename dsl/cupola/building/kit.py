"""What rulesets tell the scenario builder, under `builder`. docs/workbench.md describes the keys."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, field

from cupola.check.model import Rulebook
from cupola.diagnostics import Diagnostics
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Mapping
from cupola.ruleset.yaml_text import plain

Body = dict[str, Any]


class Offer(Struct):
    """A field of `game` that a scenario may set."""

    label: str = ""
    least: int = 0
    when: dict[str, list[str]] = {}  # other fields, and the values of each with which this one is used


class Kit(Struct):
    about: str = ""
    start: Body = field(default_factory=dict)
    sides: dict[str, Body] = {}  # what each vehicle of a side is given, by what the side wants
    crew: Body = field(default_factory=dict)  # for a vehicle that carries nothing
    settings: dict[str, Offer] = {}


def kit_of(rulebook: Rulebook, diagnostics: Diagnostics) -> Kit:
    """A later ruleset's entries take the place of an earlier one's."""
    kit, fields = Kit(), rulebook.kinds["game"].fields
    for written in parts_of(rulebook.layers):
        kit.about = written.text("text") or kit.about
        kit.start |= plain(written.mapping("start"))
        kit.crew |= plain(written.mapping("crew"))
        for wants, given in written.mappings("sides"):
            kit.sides[wants.text] = kit.sides.get(wants.text, {}) | plain(given)
        for name, body in written.mappings("settings"):
            when = body.mapping("when")
            for each in (each for each in (name, *(key for key, _ in when)) if each.text not in fields):
                diagnostics.unknown(
                    "unknown-field", each.span, f"the game has no field `{each.text}`", each.text, fields
                )
            least = body.scalar("least")
            if least and not least.text.removeprefix("-").isdecimal():
                diagnostics.add("bad-value", least.span, f"`{least.text}` is not a whole number", "write one in digits")
                least = None
            values = {key: [each.text for each in when.scalars(key)] for key in when.entries}
            kit.settings[name.text] = Offer(body.text("label"), int(least.text) if least else 0, values)
    return kit


def parts_of(layers: Iterable[Layer]) -> list[Mapping]:
    return [each.root.mapping("builder") for layer in layers for each in layer.documents if "builder" in each.root]
