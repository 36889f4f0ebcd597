"""The language's conformance cases. They are data, in tests/cases, and run through the public commands.

A case may give `rules` (the body of rules.yaml), `game` (the body of game.yaml, which plays under rules.yaml
or else jeeps.yaml) and other `files`. `command` defaults to running the game, or else checking the rules.
`‹code›` marks where a diagnostic must point; a missing or an extra one fails. `watch` and `json` are what
the output must hold, `says` are texts that it must contain, and `fails` is the code of an unmarked failure.
"""

import json
import re
from pathlib import Path

import pytest
import yaml

from cupola.ruleset.yaml_reader import Loader

MARK = re.compile("‹([a-z-]+)›")
CASES = {
    f"{path.stem}: {name}": case
    for path in sorted((Path(__file__).parent / "cases").glob("*.yaml"))
    for name, case in yaml.load(path.read_text("utf-8"), Loader).items()
}


def files_of(case):
    files = dict(case.get("files", {}))
    if "rules" in case:
        files["rules.yaml"] = f"ruleset: rules\n{case['rules']}"
    if "game" in case:
        listed = (
            "" if "rulesets:" in case["game"] else f"rulesets: [./{'rules' if 'rules' in case else 'jeeps'}.yaml]\n"
        )
        files["game.yaml"] = f"game: A case\n{listed}{case['game']}"
    return files


def marks_in(files):
    for name, text in files.items():
        for number, line in enumerate(text.split("\n"), 1):
            for mark in MARK.finditer(line):
                yield name, number, len(MARK.sub("", line[: mark.start()])) + 1, mark[1]


def trimmed(found, wanted):
    """`found`, without the keys that `wanted` does not speak of."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        return {key: trimmed(found.get(key, "absent"), part) for key, part in wanted.items()}
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        return list(map(trimmed, found, wanted))
    return found


@pytest.mark.parametrize("name", CASES)
def test_case(desk, name):
    case, files = CASES[name], files_of(CASES[name])
    for path, text in files.items():
        desk.write(path, MARK.sub("", text).encode())
    command = case.get("command", "run game.yaml" if "game" in case else "check rules.yaml --strict")
    outcome = desk.cupola(f"{command} --format json")
    output, marks = outcome.json, sorted(marks_in(files))
    found = sorted((d["file"], d["line"], d["column"], d["code"]) for d in output.get("diagnostics", []))
    if "fails" in case:
        assert {code for *_, code in found} == {case["fails"]}, outcome.text
    else:
        assert found == marks, outcome.text
    assert outcome.status == case.get("status", 1 if found else 0)
    wanted = {**case.get("json", {}), **({"watch": case["watch"]} if "watch" in case else {})}
    assert json.dumps(trimmed(output, wanted)) == json.dumps(wanted)
    for text in case.get("says", []):
        assert str(text) in json.dumps(output, ensure_ascii=False)
