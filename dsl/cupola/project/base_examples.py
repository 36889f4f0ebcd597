"""Plays the examples of a house rule's bases under it, to see which of their behaviours it changes."""

from collections.abc import Callable

from msgspec import Struct

from cupola.asking.front_end import Observer
from cupola.diagnostics import Span
from cupola.load.loader import Loader, Rules, reloader
from cupola.ruleset.layers import Layer
from cupola.ruleset.nodes import Mapping, Scalar
from cupola.verification.examples import Result, run_example


class Change(Struct):
    base: str
    result: Result

    @property
    def is_of_the_dice(self) -> bool:
        """Its fixed dice or choices no longer fit, which says nothing of how it would end."""
        return self.result.diagnostics[0].code in ("wrong-dice", "wrong-choices")


class Changes(Struct):
    ruleset: str
    span: Span  # of its id
    examples: int  # those that pass without it
    changed: list[Change]
    failing_before: int


def changes_by(house_rule: Layer, loader: Loader, max_states: int, progress: Observer) -> Changes:
    """A loader of its own keeps what goes wrong in these examples from counting as errors in the files."""
    loader = reloader(loader.files)
    rules = loader.sure(loader.rules([house_rule.path]))
    # A base may hold a conflict that only the house rule settles.
    alone = [each for base in house_rule.bases if (each := loader.rules([base.path])) and each.is_sound]
    examples = [(base, *each) for base in rules.rulebook.layers[:-1] for each in base.mappings("examples")]
    changed, failing_before = [], 0
    for done, (base, name, body) in enumerate(examples):

        def tick(states: int = 0, done: int = done) -> None:
            progress(done, len(examples), "examples")

        tick()
        result = _play(name, body, rules, loader, max_states, tick)
        if result.diagnostics:
            holders = (each for each in alone if any(layer.path == base.path for layer in each.rulebook.layers))
            if any(_play(name, body, each, loader, max_states, tick).diagnostics for each in holders):
                failing_before += 1
            else:
                changed.append(Change(base.id, result))
    span = house_rule.documents[0].root.key("ruleset").span
    return Changes(house_rule.id, span, len(examples) - failing_before, changed, failing_before)


def _play(
    name: Scalar, body: Mapping, rules: Rules, loader: Loader, max_states: int, tick: Callable[[int], None]
) -> Result:
    earlier = len(loader.diagnostics.found)
    if game := loader.scenario(rules, name, body):
        return run_example(game, None, max_states, tick)
    errors = tuple(each for each in loader.diagnostics.found[earlier:] if each.severity == "error")
    return Result(name.text.strip(), name.span, 0, errors)
