"""Runs Cupola beside its peers, checks that the answers agree, and prints the ratios as a Markdown table.

    python -m pip install ".[benchmark]"
    python benchmarks/run.py

Each figure is the best of several fresh processes, so no run starts with a stored result.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from importlib import import_module
from typing import NamedTuple

RUNS = int(os.environ.get("RUNS", "5"))
LARGEST = "hex-crew"
RULES_LIBRARIES = {"simpleeval": "simpleeval", "rule-engine": "rule_engine", "cel-python": "cel", "zen-engine": "zen"}
CUPOLA = [sys.executable, "-m", "cupola"]


class Measure(NamedTuple):
    seconds: float
    megabytes: float
    answer: str


def once(command):
    """CPU time, peak memory and output of a whole process."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed:\n{output}")
    return Measure(
        usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output
    )


def whole(*command):
    return min(once(command) for _ in range(RUNS))


def inside(*call):
    """The time that a function of ours.py or of a peer reports for its own work."""
    runs = (once([sys.executable, __file__, json.dumps(call)]) for _ in range(RUNS))
    return min(Measure(*json.loads(run.answer)[:1], run.megabytes, json.loads(run.answer)[1]) for run in runs)


def by_the_clock(*command):
    started = time.perf_counter()
    run = once(command)
    return run._replace(seconds=time.perf_counter() - started)


def agree(ours, theirs, within=0):
    chances = [[Fraction(pair.rpartition(":")[2]) for pair in each.answer.split()] for each in (ours, theirs)]
    if any(abs(one - other) > within for one, other in zip(*chances, strict=True)):
        sys.exit(f"the answers differ:\n{ours.answer}\n{theirs.answer}")


def row(work, ours, peer, theirs):
    times = " | ".join(f"{each.seconds * 1000:,.0f} ms" for each in (ours, theirs))
    memory = f"{ours.megabytes / theirs.megabytes:.1f} ({ours.megabytes:.0f} MiB)"
    print(f"| {work} | {peer} | {times} | **{ours.seconds / theirs.seconds:.2g}** | {memory} |", flush=True)


def exact_odds():
    for name in ("tank-6", "tank-20", "risk-30", "risk-30-plain", "risk-100"):
        game, size, *_ = name.split("-")
        ours = inside("ours", "won" if game == "risk" else "odds", name)
        theirs = inside("peers", f"{game}_icepool", int(size))
        agree(ours, theirs)
        row(f"`odds` of `{name}`", ours, "icepool", theirs)


def whole_fights():
    """No peer has these rules, so they are set beside one unit of time."""
    unit = inside("peers", "tank_icepool", 20)
    for name in ("duel", "fight-6", "company", "fight-best"):
        row(f"`odds` of `{name}`", inside("ours", "odds", name), "icepool's `tank-20`", unit)
    row("`odds` of `armor-duel`", inside("ours", "duel"), "icepool's `tank-20`", unit)


def best_play():
    for name, answer, peer, *call in [
        ("gunnery-8", "mean", "hand-written Python", "gunnery_python"),
        ("pig-solo", "won", "Storm", "pig_solo_storm"),
        ("risk-100", "won", "Storm", "risk_storm", 100),
    ]:
        ours, theirs = inside("ours", answer, name), inside("choice_peers", *call)
        agree(ours, theirs)
        row(f"`odds` of `{name}`", ours, peer, theirs)


def sampling():
    unit = inside("peers", "tank_icepool", 20)
    for name, trials, plays in [
        ("armor-skirmish", 100_000, None),
        ("armor-skirmish", 5_000, "random"),
        ("ten-a-side", 10_000, None),
        ("village", 100_000, "late_rush"),
        ("fight-6", 100_000, None),
    ]:
        ours, way = inside("ours", "simulate", name, trials, plays), f", both sides `{plays}`" if plays else ""
        if name == "fight-6":
            agree(ours, inside("ours", "odds", name), within=Fraction(1, 100))
        row(f"`simulate` of `{name}`{way}, {trials:,} trials", ours, "icepool's `tank-20`", unit)
    ours, theirs = inside("ours", "simulate", "tank-6", 1_000_000), inside("peers", "simulate_python", 1_000_000)
    agree(ours, theirs, within=Fraction(1, 200))
    row("`simulate` of `tank-6`, 1,000,000 trials", ours, "hand-written Python", theirs)


def two_cores():
    command = [*CUPOLA, "simulate", "armor-skirmish", "--trials=100000", "--seed=1"]
    one, two = (min(by_the_clock(*command, f"--jobs={jobs}") for _ in range(2)) for jobs in (1, 2))
    if one.answer != two.answer:
        sys.exit("--jobs changed the result")
    row("`simulate` of `armor-skirmish` on two cores, wall time", two, "one core", one)


def conditions():
    ours = inside("ours", "guard")
    for peer, function in {"a Python lambda": "python", **RULES_LIBRARIES}.items():
        theirs = inside("peers", f"guard_{function}")
        agree(ours, theirs)
        row("a condition, 100,000 times", ours, peer, theirs)


def checking():
    ours = whole(*CUPOLA, "check", LARGEST)
    row(
        f"`cupola check {LARGEST}`",
        ours,
        "importing lark, yaml, jsonschema",
        whole(sys.executable, "-c", "import lark, yaml, jsonschema"),
    )
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [sys.executable, __file__, json.dumps(["tenfold", "write", LARGEST, folder])],
            check=True,
            capture_output=True,
        )
        row("the same at ten times the size", whole(*CUPOLA, "check", folder), "the row above", ours)


def main():
    if sys.argv[1:] and sys.argv[1].startswith("["):
        module, function, *arguments = json.loads(sys.argv[1])
        print(json.dumps(getattr(import_module(module), function)(*arguments)))
        return
    print("| Work | Beside | Cupola | The other | Time ratio | Memory ratio |\n|---|---|--:|--:|--:|--:|")
    for group in (exact_odds, whole_fights, best_play, sampling, two_cores, conditions, checking):
        if group.__name__ in sys.argv[1:] or not sys.argv[1:]:
            group()


if __name__ == "__main__":
    main()
