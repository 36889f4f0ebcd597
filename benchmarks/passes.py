"""Measures each speed-up on a game that needs it, with it on and then off, and prints a Markdown table."""

import json
import resource
import signal
import subprocess
import sys
import time

from msgspec.structs import replace

import cupola
from cupola.runtime.passes import ALL_PASSES
from ours import load

MOST_SECONDS = 10
# The game, and for a sample its trials and how everyone plays.
ROWS = {
    "steady-fields": ["daylight"],
    "unread-fields": ["diary"],
    "early-sizes": ["risk-30-plain"],
    "idle-counts": ["patrol"],
    "streams": ["volley"],
    "early-conditions": ["village", 5_000, "rush"],
    "webassembly": ["fight-6", 20_000],
    "inlining": ["armor-skirmish", 10_000],
    "caching": ["village", 5_000, "late_rush"],
    "memory": ["fight-best"],
    "lazy-pools": ["handful"],
    "summaries": ["duel"],
    "letting-go": ["march"],
    "liveness": ["gunnery-8"],
    "independence": ["company"],
    "hiding": ["fight-6"],
    "lasting-invariants": ["fight-6"],
}


def measured(off, name, trials=None, plays=None):
    game, odds, simulate = replace(load(name, plays), passes=ALL_PASSES - {off}), cupola.odds, cupola.simulate
    started = time.process_time()
    try:
        simulate(game, trials, seed=1, jobs=1) if trials else odds(game)
    except cupola.CupolaError:
        return "refused"
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{(time.process_time() - started) * 1000:,.0f} ms, {megabytes:.0f} MiB"


def in_a_fresh_process(*call):
    done = subprocess.run([sys.executable, __file__, json.dumps(call)], stdout=subprocess.PIPE, text=True)
    return f"over {MOST_SECONDS} s" if done.returncode == -signal.SIGPROF else done.check_returncode() or done.stdout


def main():
    if sys.argv[1:]:
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS + 1)  # with a second to load
        print(measured(*json.loads(sys.argv[1])), end="")
        return
    if missing := ALL_PASSES - ROWS.keys():
        sys.exit(f"no row justifies {', '.join(missing)}")
    print("| Speed-up | Work | On | Off |\n|---|---|--:|--:|")
    for name, (game, *sample) in ROWS.items():
        work = f"`simulate` of `{game}`, {sample[0]:,} trials" if sample else f"`odds` of `{game}`"
        on, off = (in_a_fresh_process(each, game, *sample) for each in ("", name))
        print(f"| `{name}` | {work} | {on} | {off} |", flush=True)


if __name__ == "__main__":
    main()
