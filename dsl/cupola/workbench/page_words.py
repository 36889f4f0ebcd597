"""Messages as the page words them: they speak of its controls, and not of a command's options or a file's keys."""

import re

_TURN_ONE_OFF = "turn one of them off, under Rules"
_ANOTHER_WATCH = "put one first, under “Ask a question of your own”"

# What the page has a control for.
_REWORDED = {
    r"write --aim as": "to aim, under “At”, write",
    r"--aim needs": "aiming needs",
    r"give (?:one|another watch) with --watch(?=, such as|$)": _ANOTHER_WATCH,
    r'such as --watch "(.*)"': r"such as “\1”",
    r"stop sooner with `--depth N`, .*": "choose fewer steps under “How far”, or make the scenario smaller",
    r"the game's `steps:`, so shorten them or raise `--max-states`": "the scenario's own steps, so shorten them",
    r"rank them in a ruleset over both, with `prefer: .*`": _TURN_ONE_OFF,
    r"use only one of them, or add a ruleset over both.*": _TURN_ONE_OFF,
    r"unless a ruleset over (?:both says `prefer: .*`|them ranks them)": f"so {_TURN_ONE_OFF}",
    r"to set it only there, write `under: \{([^:]+):.*`": r"turn on `\1` under Rules, or take this line out",
    r"differs too, by `under`": "differs too",
    r"`cupola list` (?:with the same rulesets )?shows": "the search box under Rules finds",
    r"`(?:--)?assumed` lists (it|them)": r"“All the rules”, under Print, lists \1",
    r"`cupola verify` can": "Verify can",
    r"`cancel` gives it up": "there is nothing to take back",
    r"Set a field, or `undo`,": "Set a field under “Type a line”, or press Undo,",
    r"`undo` takes": "Undo takes",
    r"`quit` now": "leave the game now",
}
_FOR_A_TERMINAL = re.compile(r"(?<![\w-])--[a-z]|\bcupola [a-z]")
_KEYS = re.compile(r"`(under|prefer)\b")


def reworded(words: str, typed: str = "") -> str:
    """What the page has no control for is left out. A key may be spoken of if it is in the line that was `typed`."""
    for pattern, instead in _REWORDED.items():
        words = re.sub(pattern, instead, words)

    def is_for_the_page(part: str) -> bool:
        return not _FOR_A_TERMINAL.search(part) and all(f"{key}:" in typed for key in _KEYS.findall(part))

    sentences = ("; ".join(filter(is_for_the_page, each.split("; "))) for each in words.split(". "))
    kept = ". ".join(filter(None, sentences))
    return f"{kept}." if kept and words.endswith(".") and not kept.endswith(".") else kept
