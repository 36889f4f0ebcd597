"""Files as people save them: each gives the clean file's result, with true positions, or names the cause."""

import json
import os
import re
import shlex
import subprocess
import sys
import unicodedata
from functools import cache

import pytest

from cupola.syntax import parser

NAMES = ("jeeps.yaml", "sandbags.yaml", "patrol.yaml")
GAME = "patrol.yaml --with sandbags.yaml"
CONTROL_CODES = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def resave(desk, change, names=NAMES):
    for name in names:
        changed = change((desk.folder / name).read_text("utf-8"))
        desk.write(name, changed if isinstance(changed, bytes) else changed.encode())


def results(desk, game=GAME):
    run, odds = (desk.cupola(f"{command} {game} --format json") for command in ("run --dice 4,2,2", "odds"))
    assert (run.status, odds.status) == (0, 0), run.text + odds.text
    return run.json["watch"], odds.json["watch"], re.findall(r"\w+ is killed", run.out)


def found(desk, path="jeeps.yaml"):
    return desk.cupola(f"check {path} --format json").json["diagnostics"]


def places(diagnostics):
    return [(each["code"], each["line"], each["column"]) for each in diagnostics]


def place_of(text, word):
    before = text[: text.index(word)].split("\n")
    return len(before), len(before[-1]) + 1


def notepad(text, encoding):
    return f"\ufeff{text}".replace("\n", "\r\n").encode(encoding)


SAVED = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "mixed line ends": lambda text: text.replace(":\n", ":\r\n"),
    "Notepad's UTF-8": lambda text: notepad(text, "utf-8"),
    "Notepad's UTF-16": lambda text: notepad(text, "utf-16-le"),
    "Notepad's big-endian UTF-16": lambda text: notepad(text, "utf-16-be"),
    "no last line end": str.rstrip,
    "trailing spaces": lambda text: re.sub(r"(?m)$", "  ", text),
    "trailing tabs": lambda text: re.sub(r"(?m)(?<=.)$", "\t", text),
    "a tab after each colon": lambda text: text.replace(": ", ":\t"),
    "tabs around signs": lambda text: text.replace(" = ", "\t=\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "narrow and wide spaces": lambda text: text.replace(" = ", "\u202f=\u3000"),
    "curly quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text),
    "German quotes": lambda text: re.sub(r'"(.*?)"', r"„\1“", text),
    "printed signs": lambda text: text.replace(" - ", " − ").replace("2-3", "2–3").replace(">=", "≥"),
    "capital dice": lambda text: text.replace("d6", "D6"),
    "pictures in the prose": lambda text: text.replace("A jeep", "🎲🚙𝔸").replace("mined", "💥💥💥💥💥"),
}


@pytest.mark.parametrize("way", SAVED)
def test_it_gives_the_clean_files_result(desk, way):
    clean = results(desk)
    resave(desk, SAVED[way])
    assert results(desk) == clean
    assert desk.cupola("check . --strict").out == "Checked 2 rulesets and 1 game: no problems.\n"


@pytest.mark.parametrize("way", SAVED)
def test_a_slip_keeps_its_line_and_column(desk, way):
    resave(desk, lambda text: text.replace("{victim}", "{victm}").replace("dent(v); mine(v)", "dent(v); mien(v)"))
    text = (desk.folder / "jeeps.yaml").read_text("utf-8")
    resave(desk, SAVED[way])
    assert places(found(desk)) == [
        ("unknown-call", *place_of(text, "mien")),
        ("unknown-name", *place_of(text, "victm")),
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=repr)
def test_windows_1252_is_named_at_its_first_accent(desk, line_end):
    text = (desk.folder / "jeeps.yaml").read_text("utf-8").replace("A jeep", "A coupé")
    desk.write("jeeps.yaml", text.replace("\n", line_end).encode("cp1252"))
    (error,) = found(desk)
    assert places([error]) == [("unreadable-file", *place_of(text, "é"))]
    assert "UTF-8" in error["message"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_an_encoding_that_cannot_be_told_is_named(desk, encoding):
    resave(desk, lambda text: text.encode(encoding), ["jeeps.yaml"])
    (error,) = found(desk)
    assert (error["code"], error["line"]) == ("unreadable-file", 1)
    assert "UTF-8" in error["message"]


@pytest.mark.parametrize("way", ["CRLF", "CR", "a byte order mark", "Notepad's UTF-16"])
@pytest.mark.parametrize("word", ["jeeps", "wrecked."])
def test_a_control_code_is_named_where_it_stands(desk, way, word):
    text = (desk.folder / "jeeps.yaml").read_text("utf-8").replace("mined", "miné").replace(word, f"{word}\x1b", 1)
    resave(desk, lambda _: SAVED[way](text), ["jeeps.yaml"])
    (error,) = found(desk)
    assert places([error]) == [("unreadable-file", *place_of(text, "\x1b"))]
    assert "U+001B" in error["message"]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("  moves_per_turn: 2", "\tmoves_per_turn: 2"),
        ("      2-3:", "    \t2-3:"),
        ("      event dent", "\tevent dent"),
        ("        v.armor = max", "\t\tv.armor = max"),
        ("          victim.alive", "        \tvictim.alive"),
    ],
)
def test_indenting_with_a_tab_is_named(desk, clean, typed):
    text = (desk.folder / "jeeps.yaml").read_text("utf-8").replace(clean, typed)
    desk.write("jeeps.yaml", text)
    (error,) = found(desk)
    assert error["line"] == place_of(text, "\t")[0]
    assert "indented with a tab" in error["message"]


@pytest.mark.parametrize("pasted", ["```yaml\n{}```\n", "{}```\n"])
def test_a_code_fence_is_named(desk, pasted):
    resave(desk, pasted.format, ["jeeps.yaml"])
    (error,) = found(desk)
    assert places([error]) == [("yaml", *place_of((desk.folder / "jeeps.yaml").read_text("utf-8"), "```"))]
    assert "code fence" in error["message"]


@pytest.mark.parametrize("unseen", ["\u200b", "\ufeff"], ids=ascii)
@pytest.mark.parametrize(
    ("name", "after"),
    [
        ("jeeps.yaml", "v.armor = max("),
        ("jeeps.yaml", "    armor"),
        ("jeeps.yaml", "constants"),
        ("jeeps.yaml", "constants:"),
        ("jeeps.yaml", "      2-3"),
        ("jeeps.yaml", "[wheel"),
        ("jeeps.yaml", "or on fire"),
        ("jeeps.yaml", "v.ablaze = true\n"),
        ("sandbags.yaml", "./jeeps.yaml"),
        ("sandbags.yaml", "ruleset: sandbags"),
        ("patrol.yaml", "{standing"),
    ],
)
def test_an_invisible_character_does_no_harm_or_is_named(desk, name, after, unseen):
    clean = results(desk)
    resave(desk, lambda text: text.replace(after, after + unseen, 1), [name])
    if errors := found(desk, "."):
        line, _ = place_of((desk.folder / name).read_text("utf-8"), unseen)
        assert (name, line) in [
            (each["file"], each["line"]) for each in errors if f"U+{ord(unseen):04X}" in each["message"]
        ], errors
    else:
        assert results(desk) == clean


@pytest.mark.parametrize("word", ["броня", "θώρακας", "装甲", "कवच", "درع", "שריון", "เกราะ", "장갑", "blindé"])
def test_names_may_be_in_any_alphabet(desk, word):
    clean = results(desk)
    for suffix, name in enumerate(["armor", "dent", "mine", "wheel", "Part", "moves_per_turn", "jeep", "sandbagged"]):
        resave(desk, lambda text, name=name, suffix=suffix: re.sub(rf"\b{name}\b", f"{word}{suffix}", text))
    assert results(desk) == clean
    resave(desk, lambda text: text.replace("- 1, 0)", "- 1, zero)"))
    assert places(found(desk)) == [("unknown-name", *place_of((desk.folder / "jeeps.yaml").read_text("utf-8"), "zero"))]


ACCENTED = {
    "base.yaml": """
        ruleset: blindé
        enums: {Pièce: [clé, écran]}
        constants: {unité: 1}
        kinds:
          vehicle: {dégâts: int = unité, cassé: set of Pièce, nom: text = "é"}
          équipe: {}
        presets: {léger: {kind: vehicle, dégâts: 2}}
        assumed: {unité: a guess}
        tables:
          coût: {takes: {pièce: Pièce}, gives: int, key: pièce, rows: {clé: 1, écran: 2}}
        rules:
          règle: {script: "action répare(v: vehicle): v.dégâts += coût(pièce=écran)"}
          arrêt: {script: 'forbid répare(v) because "no"'}
          café: {script: "value thé() = 1"}
          crème: {script: "instead of thé(): return 2"}
        """,
    "house.yaml": """
        ruleset: modifié
        extends: [./base.yaml]
        change: {constants: {unité: 3}, tables: {coût: {rows: {écran: 5}}}}
        remove: [arrêt]
        prefer: [crème, brûlée]
        rules:
          brûlée: {script: "instead of thé(): return 3"}
        """,
    "game.yaml": """
        game: Été
        rulesets: [./house.yaml]
        vehicles:
          coupé: {like: léger, under: {modifié: {cassé: [clé]}}}
          copié: {like: coupé}
        entities: {armée: {kind: équipe}}
        steps: répare(copié)
        watch: {all: [copié.dégâts, clé in coupé.cassé, thé(), unité, coupé.nom == "é"]}
        """,
}


@pytest.mark.parametrize("decomposed", ACCENTED)
def test_an_accent_is_the_same_however_it_was_typed(desk, decomposed):
    for name, text in ACCENTED.items():
        desk.write(name, unicodedata.normalize("NFD" if name == decomposed else "NFC", text))
    outcome = desk.cupola("run game.yaml --format json")
    assert outcome.json.get("watch") == {"all": "7, true, 2, 3, true"}, outcome.text


@pytest.mark.parametrize(
    "folder", ["My Games (2)", "Jörg's 戦車", "a#b %20 [c] {d}", "-x", "a, b", "$HOME ~ *", "v1.2"]
)
def test_a_path_may_hold_spaces_and_odd_characters(desk, folder):
    clean = results(desk)
    for name in NAMES:
        text = (desk.folder / name).read_text("utf-8")
        desk.write(f"{folder}/{folder} {name}", text.replace("./jeeps.yaml", json.dumps(f"./{folder} jeeps.yaml")))
    rules, house, game = (shlex.quote(f"./{folder}/{folder} {name}") for name in NAMES)
    assert results(desk, f"{game} --with {house}") == clean
    resave(desk, lambda text: text.replace("{victim}", "{victm}"), [f"{folder}/{folder} jeeps.yaml"])
    for path in (rules, shlex.quote(f"./{folder}")):
        assert [each["file"] for each in found(desk, path)] == [os.path.normpath(f"{folder}/{folder} jeeps.yaml")]


def test_a_path_may_be_written_as_on_windows(desk):
    clean = results(desk)
    (desk.folder / "jeeps.yaml").rename(desk.write("base/JEEPS.YML", ""))
    resave(desk, lambda text: text.replace("./jeeps.yaml", ".\\base\\JEEPS.YML"), NAMES[1:])
    assert results(desk) == clean


def test_a_name_that_no_file_can_have_is_reported(desk):
    desk.write("house.yaml", 'ruleset: house\nextends: ["./a\\0.yaml"]\n')
    assert places(found(desk, "house.yaml")) == [("unknown-ruleset", 2, 11)]


@pytest.fixture
def check_afresh(desk, monkeypatch):
    """Checks the desk as a new process would, with the grammar yet to be loaded."""

    def check(home):
        monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
        monkeypatch.setenv("HOME", str(home))
        monkeypatch.setattr(parser, "_grammar", cache(load))
        outcome = desk.cupola("check jeeps.yaml")
        assert (outcome.status, outcome.text) == (0, "Checked 1 ruleset and 0 games: no problems.\n")

    load = parser._grammar.__wrapped__
    return check


def test_a_home_that_cannot_be_written_does_no_harm(desk, check_afresh):
    # Permissions do not bind an administrator, but nobody can make a folder below a file.
    check_afresh(desk.write("a file", "") / "home")


def test_a_user_with_no_home_can_still_check(desk, check_afresh, monkeypatch):
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    before = set(desk.folder.iterdir())
    check_afresh("")
    assert set(desk.folder.iterdir()) == before


@pytest.mark.skipif(sys.platform != "linux", reason="the cache is elsewhere")
@pytest.mark.parametrize("name", ["grammar", "grammar/in the way"], ids=["corrupt", "unwritable"])
def test_a_spoilt_grammar_cache_does_no_harm(desk, check_afresh, name):
    spoilt = desk.write(f"home/.cache/cupola/{name}", b"\x80\x04 cut short")
    check_afresh(desk.folder / "home")
    assert (b"cut short" not in spoilt.read_bytes()) == (name == "grammar")


def test_a_terminal_that_is_not_utf_8_still_gets_the_result(desk):
    resave(desk, lambda text: text.replace("Patrol", "Patrol 戦車"))
    command = [sys.executable, "-m", "cupola", "odds", "patrol.yaml"]
    done = subprocess.run(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    words = re.compile("[a-z0-9]+")
    assert words.findall(done.stdout.decode("cp1252")) == words.findall(desk.cupola("odds patrol.yaml").out)


LOUD = r"\e[2J\e]0;title\a\r\x9b\u202e"
LOUD_RULES = f"""
    ruleset: "loud{LOUD}"
    title: "{LOUD}"
    kinds: {{game: {{motto: "text = '{LOUD}'", n: int = 0}}}}
    assumed: {{n: "{LOUD}"}}
    rules:
      shout:
        cite: "{LOUD}"
        text: "{LOUD}"
        ruling: "{LOUD}"
        script: "action shout(): say '{LOUD}'; game.n += roll d2"
      trip: {{script: "action trip(): fail '{LOUD}'"}}
      hush: {{script: "action hush(): pass\\nforbid hush() because '{LOUD}'"}}
    examples:
      "{LOUD}": {{steps: "expect game.motto == 'x{LOUD}'"}}
    """


@pytest.mark.parametrize(
    "steps", ["shout()", "hush()", "trip()", f"shout() {LOUD}"], ids=["say", "forbid", "fail", "slip"]
)
def test_a_designers_control_codes_never_reach_the_terminal(desk, monkeypatch, steps):
    monkeypatch.setattr("click.utils.should_strip_ansi", lambda *_: False)
    desk.write("loud.yaml", LOUD_RULES)
    desk.write(
        "game.yaml", f'game: "{LOUD}"\nrulesets: [./loud.yaml]\nsteps: "{steps}"\nwatch: {{"{LOUD}": game.motto}}'
    )
    assert desk.cupola("check loud.yaml").status == 0, desk.cupola("check loud.yaml").text
    commands = ["check", "run", "odds", "simulate --trials 9 --jobs 1", "verify --depth 1", "play"]
    commands = [f"{command} game.yaml" for command in commands]
    for command in [*commands, "compare game.yaml loud.yaml loud.yaml", "test loud.yaml --coverage", "sheet loud.yaml"]:
        shown = re.sub(r"\x1b\[[\d;]*m", "", desk.cupola(command, input="shout()\n1\nhush()\ntrip()\n").text)
        assert shown.strip()
        assert not CONTROL_CODES.search(shown), command
