"""Each limit, just under and just over, and the bounds on which files are opened."""

import builtins
import io
from pathlib import Path
from textwrap import indent

import pytest

RULES = """\
ruleset: rules
kinds:
  game: {n: int = 0, part: number = 0, items: list of int, words: text = "a"}
rules:
  only:
    script: |
      event dive(n: int):
        game.n += 1
        if n > 1: dive(n - 1)
      value deep(n: int) -> int = 1 if n == 1 else 1 + deep(n - 1)
"""
HALF, LARGEST = 2**4095, 2**4096 - 1
OUTSIDE = "constants: {kept_outside: 7}\n"


def errors(outcome):
    return [each for each in outcome.json.get("diagnostics", []) if each["severity"] == "error"]


def require_refusal(outcome, naming):
    assert outcome.status == 1
    assert {each["code"] for each in errors(outcome)} == {"limit"}, outcome.text[:500]
    assert naming in errors(outcome)[0]["message"]


def play(desk, steps, command="run"):
    desk.write("rules.yaml", RULES)
    desk.write("game.yaml", f"game: g\nrulesets: [./rules.yaml]\nsteps: |\n{indent(steps, '  ')}\nwatch: {{n: game.n}}")
    return desk.cupola(f"{command} game.yaml --format json")


def check(desk, text, name="rules.yaml"):
    desk.write(name, text)
    return desk.cupola(f"check {name} --format json")


def blocks(head, depth):
    return "".join(f"{' ' * level}{head}\n" for level in range(depth)) + " " * depth + "game.n = 1"


# The steps for a size, the largest size allowed, what `game.n` then is, and the words that name the limit.
IN_STEPS = {
    "brackets": (lambda n: f"game.n = {'(' * n}1{')' * n}", 100, 1, "100 deep"),
    "calls in calls": (lambda n: f"game.n = {'abs(' * n}1{')' * n}", 100, 1, "100 deep"),
    "lists in lists": (lambda n: f"let x = {'[' * n}1{']' * n}\ngame.n = count(x)", 100, 1, "100 deep"),
    "ifs": (lambda n: blocks("if game.n == 0:", n), 100, 1, "100 deep"),
    "loops": (lambda n: blocks("repeat 1:", n), 100, 1, "100 deep"),
    "events": (lambda n: f"dive({n})", 200, 200, "200 deep"),
    "values": (lambda n: f"game.n = deep({n})", 200, 200, "200 deep"),
    "dice": (lambda n: f"game.n = roll {n}d1", 1000, 1000, "1,000"),
    "dice worked out": (lambda n: f"game.n = {n}\ngame.n = roll (game.n)d1", 1000, 1000, "1,000"),
    "a pool": (lambda n: f"game.n = {n}\ngame.n = count(d for d in pool (game.n)d1 if d > 0)", 1000, 1000, "1,000"),
    "a typed number": (lambda n: f"game.n = {n} % 2", LARGEST, 1, "4,096 bits"),
    "a sum": (lambda n: f"game.n = {n - HALF}\ngame.n += {HALF}", LARGEST, LARGEST, "4,096 bits"),
    "a difference": (lambda n: f"game.n = -{n - HALF} - {HALF}", LARGEST, -LARGEST, "4,096 bits"),
    "a product": (lambda n: f"game.n = 1\nrepeat {n}: game.n = game.n * 2", 4095, 2**4095, "4,096 bits"),
    "a fraction": (lambda n: f"game.part = 1\nrepeat {n}: game.part = game.part / {2**63}", 65, 0, "4,096 bits"),
    "a sum of fractions": (lambda n: f"for i in 1..{n}: game.part += 1 / ({2**2000} + i)", 2, 0, "4,096 bits"),
    "a range": (lambda n: f"game.n = count(1..{n})", 100_000, 100_000, "100,000 items"),
    "joined lists": (lambda n: f"game.items = 2..{n}\ngame.items += [1]", 100_000, 0, "100,000 items"),
    "a set": (lambda n: f"let s: set of int = 2..{n}\ns += [1]\ngame.n = count(s)", 100_000, 100_000, "100,000 items"),
    "a comprehension": (lambda n: f"game.items = [a for a in 1..{n} for b in 1..1000]", 100, 0, "100,000 items"),
    "a text": (lambda n: f"repeat {n}: game.words += game.words", 16, 0, "100,000 characters"),
}


@pytest.mark.parametrize("command", ["run", "odds"])
@pytest.mark.parametrize("name", IN_STEPS)
def test_steps_may_reach_a_limit_but_not_pass_it(desk, name, command):
    steps, most, result, naming = IN_STEPS[name]
    assert play(desk, steps(most), command).json.get("watch") == {
        "n": result if command == "run" else {str(result): "1"}
    }
    require_refusal(play(desk, steps(most + 1), command), naming)


@pytest.mark.parametrize("command", ["run", "odds", "simulate --trials 2 --jobs 1", "verify"])
def test_a_play_has_a_million_operations(desk, command):
    assert play(desk, "repeat 999000: pass", command).status == 0
    require_refusal(play(desk, "repeat 1000001: pass", command), "1,000,000 operations")


def test_each_action_of_play_has_a_million_operations_of_its_own(desk):
    rule = "action toil(n: int):\n  repeat n: pass\n  game.n += 1\n"
    desk.write("rules.yaml", RULES + indent(rule, " " * 6))
    desk.write("game.yaml", "game: g\nrulesets: [./rules.yaml]\nwatch: {n: game.n}\n")
    outcome = desk.cupola("play game.yaml", input="toil(900000)\ntoil(900000)\ntoil(1000001)\n")
    assert outcome.text.count("1,000,000 operations") == 1


@pytest.mark.parametrize("command", ["odds", "verify"])
def test_the_limit_on_states_can_be_moved(desk, command):
    steps = "game.items = [roll d6, roll d6, roll d6]\ngame.n = game.items[1] * game.items[2] * game.items[3]"
    assert play(desk, steps, f"{command} --max-states 2000").status == 0
    outcome = play(desk, steps, f"{command} --max-states 20")
    assert (outcome.status, [each["code"] for each in errors(outcome)]) == (1, ["too-many-states"])
    assert "--max-states" in errors(outcome)[0]["message"]
    assert "1000000" in desk.cupola(f"{command} --help").out


def chain_of_constants(length):
    return "constants:\n" + "".join(f"  c{n}: c{n + 1}\n" for n in range(length)) + f"  c{length}: 1\n"


IN_A_RULESET = {
    "bytes": (lambda n: "#".ljust(n - len("ruleset: rules\n"), "."), 1024 * 1024, "1 MiB"),
    "YAML lists": (lambda n: f"x-notes: {'[' * (n - 1)}{']' * (n - 1)}", 100, "100 deep"),
    "YAML mappings": (lambda n: "".join(f"{' ' * level}x-notes:\n" for level in range(n)), 100, "100 deep"),
    "a type": (lambda n: f"kinds: {{game: {{items: {'list of ' * n}int}}}}", 100, "100 deep"),
    "constants": (chain_of_constants, 100, "100 deep"),
    "a row": (lambda n: f"tables:\n  t:\n    key: 1\n    rows:\n      ? 1-{n}\n      : pass", LARGEST, "4,096 bits"),
    "a die": (lambda n: f"rules: {{r: {{script: 'event e() -> int: return roll d{n}'}}}}", LARGEST, "4,096 bits"),
}


@pytest.mark.parametrize("name", IN_A_RULESET)
def test_a_ruleset_may_reach_a_limit_but_not_pass_it(desk, name):
    body, most, naming = IN_A_RULESET[name]
    assert errors(check(desk, f"ruleset: rules\n{body(most)}".encode())) == []
    require_refusal(check(desk, f"ruleset: rules\n{body(most + 1)}".encode()), naming)


@pytest.mark.parametrize("key", ["include", "extends"])
def test_a_ruleset_has_at_most_200_files(desk, key):
    for number in range(200):
        desk.write(f"many/{number}.yaml", f"ruleset: r{number}" if key == "extends" else f"enums: {{E{number}: [a]}}")

    def with_others(count):
        return check(desk, f"ruleset: rules\n{key}: [{', '.join(f'many/{n}.yaml' for n in range(count))}]")

    assert with_others(199).status == 0
    require_refusal(with_others(200), "200 files")


# Which files are opened


@pytest.fixture
def opened(desk, monkeypatch):
    """The files on the desk that are opened for reading from here on, with links followed."""
    names, real_open = set(), io.open

    def noting(file, mode="r", *arguments, **named):
        if not isinstance(file, int) and "r" in mode and Path(file).resolve().is_relative_to(desk.folder.resolve()):
            names.add(Path(file).resolve().relative_to(desk.folder.resolve()).as_posix())
        return real_open(file, mode, *arguments, **named)

    monkeypatch.setattr(io, "open", noting)
    monkeypatch.setattr(builtins, "open", noting)
    return names


def link(desk, name, target):
    (desk.folder / name).parent.mkdir(parents=True, exist_ok=True)
    (desk.folder / name).symlink_to(desk.folder / target)


WAYS_OUT = {
    "up": ("../other/part.yaml", {}),
    "up with backslashes": ("..\\other\\part.yaml", {}),
    "down and up": ("sub/../../other/part.yaml", {}),
    "a folder whose name starts the same": ("../pack-two/part.yaml", {}),
    "an absolute path": ("{desk}/other/part.yaml", {}),
    "a linked file": ("part.yaml", {"pack/part.yaml": "other/part.yaml"}),
    "a linked folder": ("sub/part.yaml", {"pack/sub": "other"}),
    "a link to a link": ("a.yaml", {"pack/a.yaml": "pack/b.yaml", "pack/b.yaml": "other/part.yaml"}),
    "a folder whose main file is a link": ("sub", {"pack/sub/ruleset.yaml": "other/part.yaml"}),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_include_stays_in_its_folder(desk, opened, way):
    name, links = WAYS_OUT[way]
    desk.write("other/part.yaml", OUTSIDE)
    desk.write("pack-two/part.yaml", OUTSIDE)
    for each in links.items():
        link(desk, *each)
    outcome = check(desk, f"ruleset: pack\ninclude:\n  - {name.format(desk=desk.folder)}\n", "pack/ruleset.yaml")
    assert [(each["code"], each["line"], each["column"]) for each in errors(outcome)] == [("outside-folder", 3, 5)]
    assert opened == {"pack/ruleset.yaml"}


def test_an_included_file_may_go_up_only_as_far_as_the_rulesets_folder(desk):
    desk.write("pack/top.yml", "enums: {Side: [left]}")
    desk.write("part.yaml", OUTSIDE)
    desk.write("pack/sub/part.yaml", "include: [../top.yml, ../../part.yaml]")
    outcome = check(desk, "ruleset: pack\ninclude: [sub/part.yaml]", "pack/ruleset.yaml")
    assert [(each["code"], each["column"]) for each in errors(outcome)] == [("outside-folder", 23)]


def test_links_that_stay_inside_are_followed(desk):
    desk.write("pack/real/part.yaml", "enums: {Side: [left]}")
    desk.write("pack/ruleset.yaml", "ruleset: pack\ninclude: [part.yaml]\nkinds: {game: {side: Side = left}}")
    link(desk, "pack/part.yaml", "pack/real/part.yaml")
    link(desk, "shortcut", "pack")
    assert desk.cupola("check shortcut/ruleset.yaml --strict").status == 0


@pytest.mark.parametrize("name", ["notes.txt", "notes", "notes.yaml.bak", "linked.yaml", "folder"])
@pytest.mark.parametrize(
    "asker", ["ruleset: r\ninclude: [./{}]", "ruleset: r\nextends: [./{}]", "game: g\nrulesets: [./{}]", None]
)
def test_only_yaml_files_are_opened(desk, opened, asker, name):
    for each in ("notes.txt", "notes", "notes.yaml.bak"):
        desk.write(each, "ruleset: notes\n")
    link(desk, "linked.yaml", "notes.txt")
    link(desk, "folder/ruleset.yaml", "notes.txt")
    outcome = check(desk, asker.format(name)) if asker else desk.cupola(f"run patrol.yaml --with {name} --format json")
    assert [each["code"] for each in errors(outcome)] == ["unreadable-file"]
    assert desk.cupola("check .").status == (1 if asker else 0)
    assert {Path(each).suffix for each in opened} == {".yaml"}


@pytest.mark.parametrize("script", ['open("notes.txt")', '__import__("os")', "game.__class__", "len([1])", "M", "K[1]"])
def test_scripts_cannot_name_anything_of_pythons(desk, script):
    (error,) = errors(play(desk, f"let x = {script}"))
    assert error["code"] in ("unknown-call", "unknown-field", "unknown-name")


def test_a_refusal_offers_no_cap_for_what_cannot_grow(desk):
    crew = ", ".join(f"hand{at}: {{}}" for at in range(9))
    steps = "for o in van.occupants:\n    if roll d2 == 1: o.vehicle = none"
    desk.write("game.yaml", f"game: g\nvehicles: {{van: {{occupants: {{{crew}}}}}}}\nsteps: |\n  {steps}\n".encode())
    told = desk.cupola("odds game.yaml --watch van.occupants --max-states 300").text
    assert "`van.occupants` (" in told
    assert "A cap" not in told
