"""Small, well-typed games made from a seed, which between them use most of the language."""

import random
from textwrap import indent

import yaml

KINDS = {
    "game": {"a": "int = 0", "b": "int = 1", "flag": "bool = false", "log": "list of int"},
    "vehicle": {
        "hull": "int = 2",
        "size": "int = 1",
        "parts": "set of Part",
        "boss": "occupant?",
        "rate": "number = 1/2",
    },
    "occupant": {"alive": "bool = true", "moves": "int = 2"},
}
COUNTING = """\
value hits(dice: list of int, need: int) = count(d for d in dice if d >= need)
value near_misses(need: int, dice: list of int) = hits(dice, need - 1) - hits(dice, need)
value sixes(dice: list of int) -> int:
  let need = game.b + 1
  let kept = [d * 2 for d in dice if d > need]
  let flags = [d > 1 for d in dice]
  return count(kept) + sum(kept) + (1 if flags[2] else 0)
event saved(die: int, need: int) -> bool: return die > need or die == 1 and roll d2 == 1
"""


class Author:
    """With `loops`, scripts may come back to a state, by `while` or recursion. With `risks`, they may fail."""

    def __init__(self, seed, loops=False, risks=False):
        self.random = random.Random(seed)
        self.loops = loops
        self.risks = risks
        self.names = 0
        self.ints = []
        self.pools = []
        self.vehicles = ["red", "blue"]
        self.callable = []
        self.pure = False

    def one(self, *ways):
        way = self.random.choice([way for way in ways if way])
        return way() if callable(way) else way

    def name(self):
        self.names += 1
        return f"x{self.names}"

    def vehicle(self):
        return self.random.choice(self.vehicles)

    def part(self):
        return self.one("track", "gun", not self.pure and "pick([track, gun])")

    def question(self, pool):
        d, n = self.name(), self.random.randint(0, 3)
        limit = self.one("2", "game.b", *self.ints)
        return self.one(
            f"count({d} for {d} in {pool} if {d} >= {limit})",
            f"sum({d} % 2 for {d} in {pool})",
            f"(1 if all({d} > 1 for {d} in {pool} if {d} != 2) else 0)",
            f"(1 if any({d} == {limit} for {d} in {pool}) else 0)",
            f"sum(highest({pool}, {n}))",
            f"sum(lowest({pool}, {n}))",
            f"count({d} for {d} in highest({pool}, {n}) if {d} == 3)",
            f"max(lowest({pool}, 2))",
            f"sum({pool})",
            f"hits({pool}, {limit})",
            not self.pure and f"count({d} for {d} in {pool} if saved({d}, {limit}))",
            f"sixes({pool})",
            f"near_misses({limit}, {pool})",
            not self.pure and f"count({d} for {d} in {pool} if {d} >= {limit} or {d} == 1 and roll d2 == 2)",
            f"min({pool})",
            f"({pool})[2]",
        )

    def number(self, depth=2):
        simple = [
            str(self.random.randint(0, 3)),
            "game.a",
            "game.b",
            f"{self.vehicle()}.hull",
            f"{self.vehicle()}.size",
            *self.ints,
        ]
        simple += [lambda: self.question(self.random.choice(self.pools))] * 3 * bool(self.pools)
        if not depth:
            return self.one(*simple)
        lower, each = lambda: self.number(depth - 1), self.name()
        chance = [
            "roll d2",
            "roll 2d2",
            lambda: self.question("pool 3d3"),
            lambda: f"pick([{lower()}, 2])",
            lambda: f"count({each} for {each} in 1..2 if roll d2 == {each})",
            lambda: f"sum(roll d({each}) for {each} in [1, 2])",
            *(f"{name}({self.vehicle()})" for name in self.callable),
        ]
        return self.one(
            *simple,
            *([] if self.pure else chance),
            lambda: f"({lower()} {self.one('+', '-', '*')} {lower()})",
            lambda: f"{self.one('min', 'max')}({lower()}, {lower()})",
            lambda: f"({lower()} if {self.test(depth - 1)} else {lower()})",
            lambda: f"count({each} for {each} in {self.vehicle()}.occupants if {each}.alive)",
            f"count({self.vehicle()}.parts)",
            f"floor({self.vehicle()}.rate)",
            self.risks and (lambda: self.one(f"floor(4 / {lower()})", f"{self.vehicle()}.boss.moves", "game.log[1]")),
        )

    def test(self, depth=2):
        lower = lambda: self.number(max(depth - 1, 0))  # noqa: E731
        return self.one(
            "game.flag",
            lambda: f"{self.part()} in {self.vehicle()}.parts",
            lambda: f"{lower()} {self.one('<', '==', '>=')} {lower()}",
            lambda: f"{lower()} <= {lower()} < {lower()}",
            lambda: f"{lower()} in 1..{lower()}",
            depth and (lambda: f"({self.test(depth - 1)} {self.one('and', 'or')} {self.test(depth - 1)})"),
            depth and (lambda: f"(not {self.test(depth - 1)})"),
        )

    def purely(self, write):
        was, self.pure = self.pure, True
        written, self.pure = write(), was
        return written

    def let(self):
        name = self.name()
        if self.random.random() < 0.1:
            self.ints.append(name)
            asked = self.one("count(kept)", "sum(kept)", "max(kept + [0])").replace("kept", f"{name}_")
            return f"let {name}_ = [d for d in pool 3d3 if d > game.b]\nlet {name} = {asked}"
        if self.random.random() < 0.4:
            sized = f"\nlet {self.name()} = roll (min(max(game.b, 0), 2))d2"
            self.pools.append(name)
            return f"let {name} = pool 3d3" + self.random.choice(["", sized])
        written = f"let {name} = {self.number()}"
        self.ints.append(name)
        return written

    def statement(self, depth, exits):
        v, each = self.vehicle(), self.name()
        flag = self.one("game.flag", "not game.flag")
        field = self.one("game.a", "game.b", f"{v}.hull")
        inner = lambda *more: indent(self.block(depth - 1, [*exits, *more]), "  ")  # noqa: E731
        nested = [
            lambda: f"if {self.test()}:\n{inner()}",
            lambda: f"if {self.test()}:\n{inner()}\nelif {self.test()}:\n{inner()}\nelse:\n{inner()}",
            lambda: (
                f"for {each} in {self.one('pool 3d3', *self.pools)}:\n"
                f"  if {each} {self.one('>', '==', '!=')} {self.number(0)}: {field} = {field} * 2 + 1\n"
                f"  elif {each} < 2: {self.one('break', 'game.b += 1', f'game.a = {each}')}"
            ),
            lambda: f"repeat 2:\n{inner('break', 'continue')}",
            lambda: f"for {each} in {v}.occupants:\n  {each}.alive = {self.test(1)}\n{inner('break', 'continue')}",
            self.loops and (lambda: f"while roll d3 == 1:\n  {field} = ({field} + {self.number(1)}) % 3"),
            self.loops and (lambda: "while roll d2 == 1:\n  if roll d2 == 1: continue\n  game.flag = not game.flag"),
        ]
        return self.one(
            self.let,
            lambda: f"{field} {self.one('=', '+=', '-=')} {self.number()}",
            lambda: f"{field} {self.one('+=', '-=')} 1",
            lambda: f"game.flag = {self.test()}",
            lambda: f"{field} = {field} {self.one('+', '-')} {self.number(1)}",
            lambda: f"if {flag} and {self.test(0)}: game.flag = {self.one('true', 'false')}",
            lambda: f"if gun {self.one('in', 'not in')} {v}.parts: {v}.parts {self.one('+=', '-=')} [{self.part()}]",
            lambda: f"{v}.parts {self.one('=', '+=', '-=')} [{self.part()}]",
            lambda: self.one(f"{v}.rate += 1/2", f"{v}.boss = first({v}.occupants)", f"game.log = [{self.number(1)}]"),
            f"for {each} in {v}.occupants: {each}.vehicle = {self.one('none', self.vehicle())}",
            self.ints and (lambda: f"{self.random.choice(self.ints)} += {self.number(1)}"),
            *(f"{name}({v})" for name in self.callable),
            exits and (lambda: f"if {self.test(1)}: {self.random.choice(exits)}"),
            *(nested if depth else ()),
        )

    def block(self, depth=1, exits=(), most=2):
        ints, pools = list(self.ints), list(self.pools)
        written = "\n".join(self.statement(depth, exits) for _ in range(self.random.randint(1, most)))
        self.ints, self.pools = ints, pools
        return written

    def event(self, name):
        body = self.block(exits=["return 1"])
        if self.loops and self.random.random() < 0.5:
            again = self.one(f"return {name}(v)", f"return ({name}(v) + 1) % 3", f"{name}(v); v.hull = 1 - v.hull")
            body = f"if roll d3 == 1:\n  game.flag = not game.flag\n  {again}\n{body}"
        return f"event {name}(v: vehicle) -> int:\n{indent(body, '  ')}\n  return {self.number(1)}\n"

    def hook(self, name):
        when = self.random.choice(["", f" when {self.purely(self.test)}"])
        return self.one(
            lambda: f"modify {name}(v) by {self.purely(self.number)}{self.random.choice(['', ' as luck'])}{when}\n",
            lambda: f"{self.one('before', 'after')} {name}(v){when}:\n{indent(self.block(0, most=1), '  ')}\n",
            lambda: (
                f"instead of {name}(v){when}: return {self.one('usual() + 1', 'max(usual(), usual())', self.number)}\n"
            ),
        )

    def ruleset(self):
        self.vehicles = ["v"]
        rules = {"counting": {"script": COUNTING}}
        for name in ("first_thing", "second_thing"):
            rules[name] = {"script": self.event(name) + self.hook(name)}
            self.callable.append(name)
        rows = {heading: self.block(0, most=1) + "\n" for heading in ("natural 1", "<=2", "else")}
        rules["nudge"] = {"script": f"modify mishap.key(v) by {self.purely(self.number)}"}
        tables = {"mishap": {"takes": {"v": "vehicle"}, "key": "roll d3", "rows": rows}}
        self.vehicles = ["red", "blue"]
        return {
            "ruleset": "random",
            "enums": {"Part": ["track", "gun"]},
            "kinds": KINDS,
            "tables": tables,
            "rules": rules,
        }

    def game(self):
        steps = self.block(most=3) + self.one("\n", "\nmishap(red)\n")
        watches = [
            "game.a",
            "game.b",
            "game.flag",
            "red.hull",
            "blue.hull",
            "red.parts",
            "count(blue.occupants)",
            "ann.alive",
        ]
        return {
            "game": "Random",
            "rulesets": ["./random.yaml"],
            "vehicles": {"red": {"occupants": {"ann": {}}}, "blue": {"size": 2, "occupants": {"bob": {}, "cyd": {}}}},
            "steps": steps,
            "watch": {"joint": self.random.sample(watches, 3), "sum": self.purely(self.number)},
        }


def _block_style(dumper, text):
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(str, _block_style)


def as_yaml(data):
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, width=10**6)


def write_random_game(desk, seed, **features):
    author = Author(seed, **features)
    desk.write("random.yaml", as_yaml(author.ruleset()))
    return desk.write("game.yaml", as_yaml(author.game()))
