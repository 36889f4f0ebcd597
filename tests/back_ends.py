"""Plays the same trials in both back ends, and requires the same of them."""

from collections import Counter

from msgspec.structs import replace

from cupola.diagnostics.headroom import headroom
from cupola.game.watches import AssumptionListener
from cupola.runtime.dice import TrialDice, key_of
from cupola.runtime.failure import Failure
from cupola.runtime.passes import ALL_PASSES
from cupola.sampling.trials import CompiledTrials, PythonTrials

KEY = key_of(7)


class Heard(set):
    def __call__(self, probe, depth, values):
        self.update(values[0] if probe.kind == "assumed" else [(probe.kind, probe.span, probe.rule)])


def listening(game, probes):
    trials = PythonTrials(game, probes)
    trials.machine.listener = Heard()
    return trials


def exactly(value):
    """To Python, `True` is 1."""
    return tuple(map(exactly, value)) if isinstance(value, tuple) else (value, isinstance(value, bool))


@headroom
def compare(game, trials, without=(), probes=AssumptionListener.PROBES):
    """Counts the plays that are the `same`, that `failed` in both, and that were `given up` to Python."""
    game = replace(game, passes=ALL_PASSES - set(without))
    python, beside = listening(game, probes), listening(game, probes)
    runner, verdicts, limit = CompiledTrials(game, beside).runner, Counter(), game.world.operations
    assert runner, "the module did not compile"
    for trial in range(trials):
        counts, only = Counter(), range(trial, trial + 1)
        _, has_trapped = runner.play(KEY, only, counts)
        runner.report(beside.machine)
        try:
            results = python.play(TrialDice(KEY, trial))
        except Failure:
            assert has_trapped, f"trial {trial} fails only in Python"
            return verdicts + Counter(["failed"])  # a sample ends here
        if has_trapped:
            beside.play(TrialDice(KEY, trial))
        else:
            assert [exactly(each) for each in counts.elements()] == [exactly(results)], f"trial {trial}"
        assert beside.machine.listener == python.machine.listener, f"trial {trial}"
        assert set(beside.notes) == set(python.notes), f"trial {trial}"
        verdicts["given up" if has_trapped else "same"] += 1
        if used := limit - python.machine.fuel:
            game.world.operations = used - 1
            _, has_trapped = runner.play(KEY, only, Counter())
            game.world.operations = limit
            assert has_trapped, f"trial {trial} counts fewer operations than Python's {used}"
    return verdicts
