"""What must hold of any file at all, tried on files that are made or spoilt from a seed."""

import os
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import permutations
from pathlib import Path
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cupola
from brute_force import every_play, split_by_watch
from cupola import DiskStore, MemoryStore
from cupola.diagnostics import Diagnostics
from cupola.game.watches import outcome_text, watched
from cupola.lint.whole_files import check_file
from cupola.load.loader import Loader
from cupola.ruleset import bundled
from cupola.ruleset.files import Files
from cupola.ruleset.layers import gather
from cupola.ruleset.nodes import Scalar
from cupola.runtime.failure import Failure
from cupola.syntax.parser import parse_clauses, parse_expression, parse_field, parse_statements
from cupola.syntax.rows import parse_heading
from cupola.syntax.scanner import RESERVED, scan_lines
from random_games import as_yaml

EFFORT = int(os.environ.get("PROPERTY_EFFORT", "1"))
DESK = {path.name: path.read_text("utf-8") for path in sorted((Path(__file__).parent / "fixtures/desk").iterdir())}


def seeded(examples):
    """Hypothesis draws only a seed, which is far quicker than drawing every choice."""
    return lambda test: settings(max_examples=examples * EFFORT)(given(seed=st.integers(0, 2**32))(test))


# Any mutation gives diagnostics or success

PIECES = [
    *sorted(RESERVED),
    *"value event action modify instead of before after forbid allow always any by as from usual() key cost".split(),
    *"int number bool text list set vehicle occupant weapon game count sum min first pick highest set_up".split(),
    *"extends: include: change: remove: prefer: presets: like: kind: under: gives: column: columns: takes:".split(),
    *"assumed: explore: never: odds: dice: state: entities: weapons: format: rows: script: natural x-".split(),
    *"0 1 -1 007 0.5 1/0 2d6 d0 d 6+ <=1 2-4 1..3 = == += -> + - * / % . , ; : ? ( ) [ ] { } [] {} ()".split(),
    *"\" ' “ ” # | > |- >+ &a *a !a << --- ... \\ ~ @ − ≤ ² ٣ é e\u0301 戦 🎲 \u200b \ufeff \x1b".split(),
    *[" ", "  ", "\t", "\n", "\n  ", "\n- ", ": ", " #", "\r", "\u00a0", '""', '"{', '}"', '"\\0"', '"\\n"'],
]


def mutated(text, chance):
    """One slip of the hand: to a character, a word, a value or a line."""
    pattern = chance.choice([r"(?s).", r"\w+|\S", r"\w+", r"\w+", r"(?<=: ).+", r".*\n", r".*:\n(?: {4}.*\n)+"])
    found = list(re.finditer(pattern, text))
    if not found:
        return text
    here, other, piece = chance.choice(found), chance.choice(found)[0], chance.choice(PIECES)
    new = chance.choice(["", other, other, piece, piece, here[0] + other, f"{piece} {here[0]}", here[0] + piece])
    return text[: here.start()] + new + text[here.end() :]


def require_an_answer(desk, command):
    outcome = desk.cupola(command)
    assert outcome.status in (0, 1), outcome.text
    assert outcome.text.strip()
    if command.endswith("json"):
        found = outcome.json.get("diagnostics", [])
        assert outcome.status == 0 or any(each["severity"] == "error" for each in found), outcome.text
        for each in found:
            assert each["message"]
            if each["file"] in DESK:
                lines = re.split(rb"\r\n?|\n", (desk.folder / each["file"]).read_bytes())
                assert 1 <= each["column"] <= len(lines[each["line"] - 1].decode()) + 1, each


@seeded(25)
def test_a_mutated_file_gives_diagnostics_or_success(desk, seed):
    chance, files = random.Random(seed), dict(DESK)
    name = chance.choice(list(files))
    for _ in range(chance.choice([1, 1, 2, 4])):
        files[name] = mutated(files[name], chance)
    for name, text in files.items():
        desk.write(name, text.encode())
    form = chance.choice(["text", "json"])
    require_an_answer(desk, f"check . --format {form}")
    for command in ("run --seed 1", "odds --max-states 2000", "verify --depth 1 --max-states 2000"):
        require_an_answer(desk, f"{command} patrol.yaml --with sandbags.yaml --format {form}")


@seeded(150)
def test_any_text_is_parsed_or_reported_within_itself(seed):
    chance = random.Random(seed)
    text = chance.choice(["", " "]).join(chance.choices(PIECES, k=chance.randint(1, 7)))
    for parse in (parse_clauses, parse_statements, parse_expression, parse_field, parse_heading):
        diagnostics = Diagnostics()
        assert parse(Scalar.typed("typed", text).snippet, diagnostics) is not None or diagnostics.error_count
        assert all(0 <= each.span.start <= each.span.end <= len(text) for each in diagnostics)


# What passes `check` meets no type error

SIMPLE = ["int", "number", "bool", "text", "Part", "vehicle", "occupant"]
TYPES = [
    *SIMPLE,
    *(f"{each}?" for each in SIMPLE),
    *(f"{form} of {each}" for form in ("list", "set") for each in SIMPLE),
    *["list of int?", "list of Part?", "list of occupant?", "(list of int)?", "(set of Part)?", "(set of int)?"],
    *[
        "list of list of int",
        "list of set of Part",
        "set of list of int",
        "set of set of Part",
        "list of (set of int)?",
    ],
]
LITERALS = {
    "int": ["1", "2", "3", "0", "-1"],
    "number": ["0.5", "(3/2)", "(4/2)", "2"],
    "bool": ["true", "false"],
    "text": ['"b"', '"a"', '""'],
    "Part": ["gun", "track", "Part.radio"],
    "vehicle": ["red", "blue"],
    "occupant": ["ann", "bob"],
}


def parts_of(type):
    """`list of int?` gives `list` and `int?`."""
    if match := re.fullmatch(r"(list|set) of (.+)", type):
        return match.groups()
    return ("?", type[:-1].removeprefix("(").removesuffix(")")) if type.endswith("?") else (type, None)


def field_for(type):
    return re.sub(r"\W+", "_", f"a {type.replace('?', ' maybe')}").lower()


class Scribbler:
    """Writes scripts over all the types, and now and then gives one type where another is wanted."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.carelessness = self.random.choice([0, 0.05, 0.15])
        self.types = self.random.sample(TYPES, 3)
        self.locals, self.calls, self.fields = [], [], {}
        self.is_pure = self.in_rule = False

    def type(self):
        return self.random.choice(self.random.choice([self.types, TYPES]))

    def near(self, type):
        simple = next(each for each in SIMPLE if each in type)
        kin = ("int", "number") if simple in ("int", "number") else (simple,)
        return self.random.choice([each for each in TYPES if any(word in each for word in kin)])

    def literal(self, type):
        form, item = parts_of(type)
        if form == "?":
            return self.random.choice(["none", self.literal(item), self.literal(item)])
        if item:
            return f"[{', '.join(self.literal(item) for _ in range(self.random.choice([0, 1, 2, 2, 3, 3])))}]"
        return self.place(type) if self.in_rule and type in ("vehicle", "occupant") else self.one(LITERALS[type])

    def one(self, choices):
        return self.random.choice(choices)

    def place(self, type):
        if (names := [name for name, held in self.locals if held == type]) and self.random.random() < 0.7:
            return self.one(names)
        if type not in TYPES:
            return self.literal(type)
        self.fields[type] = field_for(type)
        return f"game.{field_for(type)}"

    def fill(self, template, depth):
        """Each `<type>` in the template becomes an expression of that type."""
        return re.sub(r"<(\(?\w[^<>]*)>", lambda match: self.expression(match[1], depth), template)

    def expression(self, type, depth=2):
        if self.random.random() < self.carelessness:
            type = self.one([self.near(type), self.near(type), self.type()])
        if depth == 0 or self.random.random() < 0.2:
            return self.one([self.place, self.literal])(type)
        form, item = parts_of(type)
        if form in ("list", "set") and self.random.random() < 0.25:
            source, name = self.one([item, self.type()]), f"x{len(self.locals)}"
            items = self.expression(f"{self.one(['list', 'list', 'set'])} of {source}", depth - 1)
            self.locals.append((name, source))
            written = self.fill(f"[<{item}> for {name} in ITEMS{self.one(['', ' if <bool>'])}]", depth - 1)
            self.locals.pop()
            return written.replace("ITEMS", items)
        return f"({self.fill(self.one(self.templates(type, form, item)), depth - 1)})"

    def templates(self, type, form, item):
        other, sign, extreme = self.type(), self.one("+-*%"), self.one(["min", "max"])
        some = self.one(["list", "set"])
        ways = [f"<{type}> if <bool> else <{type}>", f"<list of {type}>[1]", f"first(<list of {type}>)"]
        ways += [call for call, gives, is_pure in self.calls if gives == type and (is_pure or not self.is_pure)] * 4
        ways += [] if self.is_pure else [f"pick([<{type}>, <{type}>])", f"pick(<list of {type}>)"]
        if form in ("int", "number"):
            ways += [f"<{type}> {sign} <{type}>", f"-<{type}>", f"abs(<{type}>)", f"sum(<{some} of {type}>)"]
            ways += [f"{extreme}(<{type}>, <int>)", f"{extreme}(<{some} of {type}>)"]
        if form in ("list", "set"):
            ways += [f"<{type}> + <{some} of {item}>", f"<{type}> - <{some} of {item}>", f"[<{item}>, <{item}>]"]
        if not self.is_pure:
            ways += {"int": ["roll d2", "roll (<int>)d2"], "list of int": ["pool 2d2"] * 2}.get(type, [])
        return ways + {
            "int": [f"count(<{some} of {other}>)", "floor(<number>)", "ceil(<number>)"],
            "number": ["<number> / <number>", "<int>"],
            "bool": [
                *[f"<{other}> == <{other}>", f"<{other}> != <{self.near(other)}>", f"<{other}> in <{some} of {other}>"],
                *["<number> ≤ <int>", "<int> ≤ <int> ≤ <number>", "not <bool>", "<bool> and <bool>"],
                *["<bool> or <bool>", f"any(<{some} of bool>)", "all(<list of bool>)"],
            ],
            "text": [f'"is {{<{other}>}}"', f'"{{<{other}>}}"', "<text> + <text>"],
            "vehicle?": ["<occupant>.vehicle"],
            "set of Part": ["<vehicle>.parts"] * 2,
            "list of occupant": ["<vehicle>.occupants", "every occupant"],
            "list of int": ["<int>..<int>", "highest(<list of int>, <int>)"],
            "list of number": [f"lowest(<{some} of number>, 2)"],
        }.get(type, [f"<{item if form == '?' else type}>"])

    def purely(self, type):
        was_pure, self.is_pure = self.is_pure, True
        written, self.is_pure = self.expression(type), was_pure
        return written

    def statement(self, depth=1):
        type, name = self.type(), f"x{len(self.locals)}"
        way = self.one(["set", "set", "change", "change", "let", "other", *(["for", "if"] if depth else [])])
        if way == "set":
            return f"{self.place(type)} = {self.expression(type)}"
        if way == "change":
            type = self.one([each for each in [*self.types * 5, *TYPES] if re.match(r"\(?(list|set|int|num)", each)])
            form, item = parts_of(type)
            if form == "list" and self.random.random() < 0.4:
                return f"{self.place(type)}[1] {self.one(['=', '=', '+=', '-='])} {self.expression(item)}"
            return f"{self.place(type)} {self.one(['+=', '-='])} {self.expression(type)}"
        if way == "let":
            value = self.expression(type)
            self.locals.append((name, type))
            return f"let {name}{self.one(['', f': {type}'])} = {value}\n{self.place(type)} = {name}"
        if way == "other":
            ways = ["say <text>", "<occupant>.vehicle = <vehicle?>", "<vehicle>.parts += <list of Part>"]
            return self.fill(self.one([*ways, "<vehicle>.parts = <set of Part>"]), 1)
        head = f"for {name} in <list of {type}>:" if way == "for" else self.one(["if <bool>:", "repeat <int>:"])
        head, outer = self.fill(head, 2), list(self.locals)
        self.locals += [(name, type)] * (way == "for")
        body, self.locals = self.statement(depth - 1), outer
        return f"{head}\n{indent(body, '  ')}"

    def rule(self):
        takes, gives, sort = self.type(), self.one(self.types), self.one(["value", "event"])
        self.locals, self.in_rule, self.is_pure = [("p", takes)], True, sort == "value"
        hooks = ["", f"instead of f(p) when {self.purely('bool')}: return {self.expression(gives, 1)}"]
        hooks += [f"instead of f(p): return [usual(), {self.expression(gives, 1)}][1]"]
        hooks += [f"modify f(p) by {self.purely(gives)}"] * 3 * gives.startswith(("int", "number"))
        body = ([] if self.is_pure else [self.statement()]) + [f"return {self.expression(gives)}"]
        self.calls.append((f"f(<{takes}>)", gives, self.is_pure))
        self.locals, self.in_rule, self.is_pure = [], False, False
        return "\n  ".join([f"{sort} f(p: {takes}) -> {gives}:", *"\n".join(body).split("\n")]) + f"\n{self.one(hooks)}"

    def files(self):
        rules = {"only": {"script": self.rule()}} if self.random.random() < 0.4 else {}
        steps = "".join(f"{self.statement()}\n" for _ in range(self.random.randint(1, 2)))
        self.locals = []
        watch = {"made": f"({self.purely(self.type())})"} if self.random.random() < 0.4 else {}
        watch |= {name: f"game.{name}" for name in self.fields.values() if self.random.random() < 0.8}
        kinds = {"game": {name: type for type, name in self.fields.items()}, "vehicle": {"parts": "set of Part"}}
        return {
            "made.yaml": {
                "ruleset": "made",
                "enums": {"Part": ["track", "gun", "radio"]},
                "kinds": kinds,
                "rules": rules,
            },
            "game.yaml": {
                "game": "Made",
                "rulesets": ["./made.yaml"],
                "vehicles": {"red": {"parts": "[gun]", "occupants": {"ann": {}, "bob": {}}}, "blue": {}},
                "state": {name: self.literal(type) for type, name in self.fields.items()},
                "steps": steps,
                "watch": {**watch, "red": ["red.parts", "red.occupants"]},
            },
        }


def is_of_type(value, wanted, world):
    match wanted.form:
        case "?":
            return value is None or is_of_type(value, wanted.item, world)
        case "list" | "set":
            is_tidy = type(value) is tuple and all(is_of_type(item, wanted.item, world) for item in value)
            return is_tidy and (wanted.form == "list" or list(value) == sorted(set(value)))
        case "enum":
            return type(value) is int and 0 <= value < len(world.rulebook.enums[wanted.name].names)
        case "kind":
            return type(value) is int and value in world.every[wanted.name]
        case "none" | "any":
            return value is None
    return type(value) in {"int": [int], "number": [int, Fraction], "bool": [bool], "text": [str]}[wanted.form]


def require_sound(game):
    """Every play keeps each value to its type, and `run` and `odds` agree on every one."""
    world, machine = game.world, game.machine("given", steps_only=False)
    script = machine.script(game.scenario.steps, watched(game), game.scenario.assigned)
    walked, left, failures = Counter(), 1, set()
    for number, (faces, chance, results, state) in enumerate(every_play(machine, script, game.state, 300)):
        left -= chance
        played = cupola.run(game, dice=faces) if number < 2 else None
        if isinstance(results, Failure):
            assert not played or played.failure.code == results.code
            failures.add(results.code)
            continue
        for _, entity, field in world.slots():
            assert is_of_type(world.read(state, entity, field), field.type, world), field.name
        assert all(is_of_type(value, part.type, world) for value, part in zip(results, watched(game), strict=True))
        for watch, values in split_by_watch(game, results):
            outcome = outcome_text(watch, values, world)
            walked[watch.name, outcome] += chance
            told = played and played.watch[watch.name]
            assert not played or told == values[0] or str(told).lower() == outcome.lower()
    assert failures <= {"none-used", "bad-value"}
    if left:
        return
    if failures:
        with pytest.raises(cupola.CupolaError) as raised:
            cupola.odds(game)
        assert cupola.run(game, dice=raised.value.dice or []).failure.code == raised.value.diagnostics[0].code
    else:
        exact = cupola.odds(game).watch
        assert {(name, each): chance for name in exact for each, chance in exact[name].amounts.items()} == walked


def loaded(files):
    """The game in `game.yaml`, or None if it is turned down. Nothing is written to disk."""
    loader = Loader(Files(MemoryStore({name: as_yaml(data) for name, data in files.items()}, Path.cwd())))
    game = loader.game(Path.cwd() / "game.yaml")[1]
    assert bool(game) != bool(loader.diagnostics.error_count)
    return game


@seeded(150)
def test_what_passes_check_meets_no_type_error(seed):
    if game := loaded(Scribbler(seed).files()):
        require_sound(game)


def test_scribbled_games_both_pass_and_fail_the_check():
    assert 10 <= sum(bool(loaded(Scribbler(seed).files())) for seed in range(30)) < 30


@pytest.mark.parametrize("value", ["[[][1]]", "[[x] for x in []][1]", "[[][1] if true else [][2]]"])
def test_an_item_of_an_empty_list_is_reported(desk, value):
    desk.write("game.yaml", f"game: g\nrulesets: [./jeeps.yaml]\nsteps: |\n  let items: list of int = {value}\n")
    assert [each["code"] for each in desk.cupola("run game.yaml --format json").json["diagnostics"]] == ["bad-value"]


@pytest.mark.parametrize(("item", "added"), [("int", "[none]"), ("list of int", "[[1], [none]]")])
def test_none_cannot_be_added_to_a_set(desk, item, added):
    desk.write("game.yaml", f"game: g\nsteps: |\n  let items: set of {item} = []\n  let more = items + {added}\n")
    assert [each["code"] for each in desk.cupola("run game.yaml --format json").json["diagnostics"]] == ["wrong-type"]


# House rules


def house_rule(name, chance):
    """Changes and hooks whose effect depends on their order. Two such rulesets may conflict or clash."""
    number, hook = chance.randint(2, 4), chance.choice(["before", "after"])
    change = chance.choice(
        [
            {"constants": {"moves_per_turn": number}},
            {"kinds": {"vehicle": {"armor": number}}},
            {"tables": {"mine": {"rows": {chance.choice(["1", "2", "2-3", "4", "6"]): f"v.armor += {number}"}}}},
            {"rules": {"the_fallen": {"script": 'forbid stand(o) when o.moves == 9 because "tired"'}}},
        ]
    )
    clauses = [
        f"{hook} mine(v): v.armor = (v.armor * {number} + 1) % 5",
        f"{hook} stand(o): game.log += [{name}]",
        f"instead of dent(v) when v.armor == {number}: game.log += [{name}]",
        f"modify stand.cost(o) by {number - 3} as weary",
    ]
    return {
        "ruleset": name,
        "extends": ["./jeeps.yaml"],
        "enums": {"Author": [name]},
        "kinds": {"game": {"log": "list of Author", "authors": "set of Author"}},
        "change": change if chance.random() < 0.7 else {},
        "rules": {
            name: {"script": "\n".join([*chance.sample(clauses, 2), f"after set_up(): game.authors += [{name}]"])}
        },
    }


def outcome_of(game):
    try:
        odds = cupola.odds(game).watch
        return cupola.run(game, seed=1).watch, {name: list(found.amounts.items()) for name, found in odds.items()}
    except cupola.CupolaError as error:
        return str(error)


def outcome_with(loader, paths, game="patrol.yaml"):
    loader.diagnostics = Diagnostics()
    _, game = loader.game(Path.cwd() / game, paths)
    return outcome_of(game) if game else [str(each) for each in loader.diagnostics]


def write_house_rules(desk, seed):
    chance = random.Random(seed)
    names = chance.sample(["able", "baker", "charlie", "dog", "easy"], 3)
    desk.write("jeeps.yaml", DESK["jeeps.yaml"].replace("dent(v); mine(v)", "dent(v)"))
    desk.write("logged.yaml", DESK["patrol.yaml"] + "  all: [jeep.armor, ann.moves, game.log, game.authors]\n")
    return [desk.write(f"{number}.yaml", as_yaml(house_rule(name, chance))) for number, name in enumerate(names)]


@seeded(8)
def test_the_order_of_house_rules_never_matters(desk, seed):
    paths, files = write_house_rules(desk, seed), Files(DiskStore())
    first, *others = (outcome_with(Loader(files), order, "logged.yaml") for order in permutations(paths))
    assert all(each == first for each in others)
    assert isinstance(first, tuple) or re.search(r"\[(conflict|clash|refused)\]", str(first))


@seeded(5)
def test_a_house_rule_leaves_its_base_untouched(desk, seed):
    paths, base = write_house_rules(desk, seed), [desk.folder / "jeeps.yaml"]
    alone, files = outcome_with(Loader(Files(DiskStore())), base), Files(DiskStore())
    _, loaded_before = Loader(files).game(desk.folder / "patrol.yaml")
    for laid in ([paths[0]], paths, [desk.folder / "sandbags.yaml"]):
        assert outcome_with(Loader(files), laid) == outcome_with(Loader(Files(DiskStore())), laid)
    assert outcome_with(Loader(files), base) == outcome_of(loaded_before) == alone
    assert isinstance(alone, tuple)


# A misspelt name is reported on its own line

_KEYWORDS = "value event action modify instead of before after forbid allow always any by as from".split()
_INTRODUCERS = {"let", "for", "value", "event", "action", "as"}


def scripts_in(node, key=""):
    """Rules' scripts, examples' steps, and tables' keys and cells."""
    if isinstance(node, Scalar):
        yield from [node] * (key in ("script", "steps", "key", "column", "rows"))
    elif hasattr(node, "items"):
        for item in node.items:
            yield from scripts_in(item, key)
    else:
        for name, value in node:
            yield from scripts_in(value, key if key == "rows" and name.text != "label" else name.text)


def names_used(document):
    """Where a script uses a name. Where it introduces one, any spelling is right."""
    for script in scripts_in(document.root):
        for words in scan_lines(script.snippet):
            is_heading = words[0].text in (*_KEYWORDS, "always")
            depth = 0
            for last, word in zip([None, *words], words, strict=False):
                depth += (word.text == "(") - (word.text == ")")
                is_heading &= depth > 0 or word.text not in (":", "=", "when", "by", "costs", "because")
                is_parameter = is_heading and depth and last.text in ("(", ",")
                is_fixed = word.text in (*RESERVED, *_KEYWORDS) or re.fullmatch(r"[dD]\d*", word.text)
                if word.type == "NAME" and not (is_fixed or is_parameter or (last and last.text in _INTRODUCERS)):
                    yield document, word.span.place


def require_reported(main, document, place):
    lines = document.source.text.split("\n")
    line = lines[place.line - 1]
    lines[place.line - 1] = f"{line[: place.column]}q{line[place.column :]}"
    loader = Loader(Files(MemoryStore({document.path: "\n".join(lines)}, Path.cwd())))
    check_file(main, loader)
    found = [each.position for each in loader.diagnostics if each.severity == "error"]
    assert (document.source.name, place.line) in [position[:2] for position in found], (lines[place.line - 1], found)


def every_name_used(main):
    layer = next(each for each in gather([main], Files(DiskStore()), Diagnostics()) if each.path == main)
    return [use for document in layer.documents for use in names_used(document)]


@pytest.mark.parametrize("name", [*bundled.base_rulesets(), "wet-stowage", "medic"])
def test_a_misspelt_name_in_a_bundled_script_is_reported_on_its_own_line(name):
    main = bundled.rulesets()[name]
    for document, place in random.Random(name).choices(every_name_used(main), k=2 * EFFORT):
        require_reported(main, document, place)
