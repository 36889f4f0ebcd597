"""Small, well-typed games made from a seed, which between them use most of the language."""

import random
from textwrap import indent

import yaml
from msgspec.structs import replace

from cupola.game.tuning import Tuning
from cupola.runtime.passes import ALL_PASSES

# Sizes at which a cleverer method takes over, that a small game reaches.
EAGER = Tuning(states_per_look=1, few_cells=-1, scouted=30, for_factors_of_all_fields=0)
THRESHOLDS = {
    "for_one_call": 0, "for_all_fields": 0, "for_a_first_look": 20, "for_restarts": 50, "worth_scouting": 0,
    "most_forks": 3, "narrow_cell": 1, "most_branches": 4, "large_factor": 6, "most_joined": 6, "most_turns": 2,
    "worth_whole_calls": 2, "runs_worth_letting_go": 0, "most_states_summed_up": 2, "few_rolls": 0, "first_look": 2,
    "cheap_elimination": 0, "small_core": 0, "most_masks": 2, "shallow_digits": 0, "sweeps": 0,
}  # fmt: skip
KINDS = {
    "game": {
        "a": "int = 0",
        "b": "int = 1",
        "flag": "bool = false",
        "log": "list of int",
        "row": "list of int = [0, 1]",
        "kept": "list of int = [1, 2, 3]",
        "spare": "int? = 1",
        "word": 'text = "none"',
        "said": "text?",
        "marks": "set of int",
        "lost": "int = 0",
        "deck": "list of int = [1, 2, 2]",
    },
    "vehicle": {
        "hull": "int = 2",
        "size": "int = 1",
        "kits": "int = 1",
        "parts": "set of Part",
        "boss": "occupant?",
        "rate": "number = 1/2",
        "wear": "map of Part to int = 0",
    },
    "occupant": {"alive": "bool = true", "moves": "int = 2"},
}
COUNTING = """\
value hits(dice: list of int, need: int) = count(d for d in dice if d >= need)
value can_mend(v: vehicle) = v.kits > 0 and any(o.alive for o in v.occupants)
value near_misses(need: int, dice: list of int) = hits(dice, need - 1) - hits(dice, need)
value sixes(dice: list of int) -> int:
  let need = game.b + 1
  let kept = [d * 2 for d in dice if d > need]
  let flags = [d > 1 for d in dice]
  return count(kept) + sum(kept) + (1 if flags[2] else 0)
event saved(die: int, need: int) -> bool: return die > need or die == 1 and roll d2 == 1
event thrown(least: int) -> list of int: return [d for d in pool 3d3 if d >= least] + [1, 2]
event handful() -> list of int: return pool 3d3
event volleys(n: int, earlier: list of int) -> int:
  let own = pool 2d2
  if n <= 0: return count(d for d in own if d > earlier[1] - 2)
  let later = volleys(n - 1, own)
  return later + count(d for d in own if d > later)
event shuffle() -> int:
  game.row = [game.row[2], game.row[1]]
  return roll d2
event spelt(n: number) -> text: return "{n}" if roll d2 == 1 else "{n == 1}"
event rattle() -> int?:
  shuffle()
  return none
event other(v: vehicle) -> vehicle:
  game.a += 1
  return pick(every vehicle) if game.flag else v
"""
ACTIONS = """\
action poke(o: occupant, v: vehicle, hard: bool = false) costs 1 from o.moves:
{poke}
forbid poke(o, v) when allied(o, v) or not o.alive because "no"
action patch(v: vehicle, n: int in 1..min(v.size, 2)) costs n from v.kits:
{patch}
forbid patch(v) when {unfit} because "no"
"""


class Author:
    """With `loops`, scripts may come back to a state, by `while` or recursion. With `risks`, they may fail.
    With `choices`, players decide. With `crowd`, several vehicles are treated alike and seldom meet."""

    def __init__(self, seed, loops=False, risks=False, choices=False, crowd=False):
        self.random = random.Random(seed)
        self.loops = loops
        self.risks = risks
        self.choices = choices
        self.crowd = crowd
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

    def fresh_pool(self):
        return self.one(
            "pool 3d3", "pool 3d3", "handful()", "thrown(2)", f"[pick([1, 3, 3]) for {self.name()} in 1..2]"
        )

    def decider(self):
        return self.one(self.vehicle(), self.vehicle(), "game")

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
            f"(1 if {limit} in {pool} else 0)",
            f"count({d} for {d} in {pool} if all({d} > {d}_ for {d}_ in {self.one('game.kept', *self.pools)}))",
            f"sum([{d} + 1 for {d} in {pool} if {d} != {limit}])",
            f"(1 if {pool} == {self.one('[3, 2, 1]', 'game.kept')} else 0)",
            f"count(without({pool}, 2))",
            not self.pure and f"volleys(1, {pool})",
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
            lambda: self.question(self.fresh_pool()),
            "shuffle()",
            *([lambda: f"choose({self.decider()}, [{lower()}, {lower()}, 1])"] * 4 if self.choices else []),
            lambda: f"pick([{lower()}, 2])",
            lambda: f"{self.one('min', 'max')}({lower()} + roll d2 for {each} in 1..2)",
            lambda: f"sum({self.one('roll d2', 'pick([1, 3])')} for {each} in 1..{lower()} % 3)",
            "(draw(game.deck) if count(game.deck) > 0 else 0)",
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
            lambda: self.one(
                "game.row[1]",
                "count(game.marks)",
                lambda: f"{self.vehicle()}.wear[{self.part()}]",
                f"max({each}.hull for {each} in every vehicle)",
                f"first({each} for {each} in [game.a, game.b, 2] if {each} > 0)",
                "(0 if game.spare == none else game.spare)",
                lambda: self.question("game.kept"),
                lambda: f"round({lower()} / 2)",
            ),
            self.risks
            and (
                lambda: self.one(f"floor(4 / {lower()})", f"{self.vehicle()}.boss.moves", "game.log[1]", "game.spare")
            ),
        )

    def test(self, depth=2):
        lower = lambda: self.number(max(depth - 1, 0))  # noqa: E731
        return self.one(
            "game.flag",
            lambda: f"{self.part()} in {self.vehicle()}.parts",
            lambda: f"{lower()} {self.one('<', '==', '>=')} {lower()}",
            lambda: f"{lower()} <= {lower()} < {lower()}",
            lambda: f"{lower()} in 1..{lower()}",
            lambda: self.one(
                'game.word == "1"',
                "game.said == game.word",
                "game.spare == none",
                f"{self.vehicle()}.rate > 1/2",
                lambda: f"{lower()} in game.marks",
                lambda: f"{lower()} < {self.vehicle()}.rate != game.spare",
            ),
            self.choices and not self.pure and (lambda: f"choose({self.decider()}, [false, true])"),
            depth and (lambda: f"({self.test(depth - 1)} {self.one('and', 'or')} {self.test(depth - 1)})"),
            depth and (lambda: f"(not {self.test(depth - 1)})"),
        )

    def purely(self, write):
        was, self.pure = self.pure, True
        written, self.pure = write(), was
        return written

    def tallied(self, name):
        """A list of rolls that is only counted and summed."""
        first, rolls, each, bar = self.name(), self.name(), self.name(), self.one("1", "game.b + 1", "game.a + 1")
        made = self.one(
            f"[roll d2 if {each} == 1 else {each} for {each} in {first}]",
            f"[{self.number(1)} + roll d2 for {each} in {first} if {each} > game.b]",
            f"{first} + pool 2d2",
            f"[roll d2 + {each} for {each} in {first} + [1]]",
        )
        source = self.one("pool 2d3", "pool (game.b % 3)d2", self.risks and "pool (game.a)d2", "game.row")
        nested = f"count({each} for {each} in {rolls} if {each} > count({rolls}))"
        lines = [
            f"let {first} = {source}",
            f"let {rolls} = {made}",
            self.one("pass", "game.b += 1", "game.a -= 1"),
            f"let {name} = count({each} for {each} in {rolls} if {each} > {bar}) + "
            + self.one(f"sum({rolls})", f"count({rolls})", f"sum({first})", nested, "0"),
            f"game.{self.one('a', 'b', 'lost')} += {name}",
        ]
        return "\n".join(lines)

    def let(self):
        name = self.name()
        if self.random.random() < 0.1:
            self.ints.append(name)
            asked = self.one("count(kept)", "sum(kept)", "max(kept + [0])").replace("kept", f"{name}_")
            return f"let {name}_ = [d for d in pool 3d3 if d > game.b]\nlet {name} = {asked}"
        if self.random.random() < 0.15:
            return self.tallied(name)
        if self.random.random() < 0.2:
            self.pools.append(name)
            return self.one(
                f"let {name} = [roll d2 + 1 for {name}_ in 1..2] + [1]",
                f"let {name} = [2]\nrepeat 2: {name} += [pick([3, 1])]",
                f"let {name} = [roll d3 if {name}_ == 1 else {name}_ for {name}_ in {self.fresh_pool()}]",
            )
        if self.random.random() < 0.4:
            sized = f"\nlet {self.name()} = roll (min(max(game.b, 0), 2))d2"
            self.pools.append(name)
            return f"let {name} = {self.fresh_pool()}" + self.random.choice(["", sized])
        written = f"let {name} = {self.number()}"
        self.ints.append(name)
        return written

    def rarer_statement(self):
        v, change = self.vehicle(), self.one("=", "+=", "-=")
        return self.one(
            lambda: (
                f"game.row[{self.one('1', '2', 'game.a % 2 + 1')}] {change} {self.one('shuffle()', self.number(1))}"
            ),
            lambda: f"game.marks {change} [{self.number(1)}]",
            lambda: f"game.marks = game.marks {self.one('+', '-')} [{self.number(0)}]",
            lambda: f"game.spare = {self.one('none', 'rattle()', self.number(1))}",
            lambda: f"{v}.wear[{self.part()}] {change} {self.number(0)}",
            lambda: f"game.word = spelt({self.one('1', '2/2', f'{v}.rate', self.number(0))})",
            lambda: f"game.said = {self.one('none', 'game.word', chr(34) + '{game.flag}' + chr(34))}",
            lambda: f"game.kept = {self.fresh_pool()}",
            lambda: f"other({v}).hull {change} {self.one('game.a', self.number(1))}",
            lambda: f"{v}.rate {change} {self.number(1)} / 3",
            lambda: f"game.log += [{self.number(1)}]",
            lambda: f'say "{{{self.number(0)}}}"',
            self.risks and self.one("game.spare += 1", "game.log -= [1]", "game.kept[3] = 2", "game.kept -= [2]"),
        )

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
            lambda: (
                f"for {each} in {self.one(self.fresh_pool, *self.pools)}:\n"
                f"  if {each} > {self.number(0)}: {field} += {self.one(each, '1', 'roll d2')}"
            ),
            lambda: f"repeat 2:\n{inner('break', 'continue')}",
            lambda: f"for {each} in {v}.occupants:\n  {each}.alive = {self.test(1)}\n{inner('break', 'continue')}",
            self.loops and (lambda: f"while roll d3 == 1:\n  {field} = ({field} + {self.number(1)}) % 3"),
            self.loops and (lambda: "while roll d2 == 1:\n  if roll d2 == 1: continue\n  game.flag = not game.flag"),
            self.loops
            and self.choices
            and (
                lambda: (
                    f"while choose({self.decider()}, {self.one('[true, false]', '[false, true]')}):\n"
                    f"  {field} = ({field} + {self.number(1)}) % 3\n"
                    f"  if {self.one('roll d3 == 1', self.test(1))}: break"
                )
            ),
        ]
        return self.one(
            self.let,
            self.rarer_statement,
            self.rarer_statement,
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
                f"instead of {name}(v){when} despite {name}_bonus:\n"
                f"  return {self.one('usual() + 1', 'max(usual(), usual())', self.number)}\n"
            ),
        )

    def ruleset(self):
        self.vehicles = ["v"]
        rules = {"counting": {"script": COUNTING}}
        for name in ("first_thing", "second_thing"):
            rules[name] = {"script": self.event(name) + self.hook(name)}
            rules[f"{name}_bonus"] = {"script": f"modify {name}(v) by 1 when {self.purely(lambda: self.test(0))}"}
            self.callable.append(name)
        if self.choices:
            poke, patch = (indent(self.block(0, most=1), "  ") for _ in range(2))
            poke += "\n  if roll d2 == 1 or hard and game.flag: v.hull -= 1"
            rules["moves"] = {"script": ACTIONS.format(poke=poke, patch=patch, unfit=self.purely(lambda: self.test(0)))}
        if self.random.random() < 0.3:
            risky = ["v.hull > 0 or v.size > 1", "game.lost < 3", "sum(v.wear) < 2 or can_mend(v)"]
            bound = self.one("v.size > 0", "v.kits >= 0 or game.flag", *(risky if self.risks else ()))
            rules["sound"] = {"script": f'always(v: vehicle): {bound} because "unsound"'}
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

    def crowd_steps(self):
        """Each vehicle's own luck, with a count that they share."""
        own = [
            "v.hull -= roll d2 - 1",
            "if roll d2 == 1 and v.hull > 1: v.parts += [gun]",
            "for o in v.occupants: o.alive = o.alive and roll d2 > o.moves - v.size",
            "if roll d3 >= v.hull: game.lost += 1",
            "if roll d3 >= v.hull: tally += 1",
            "if roll d2 == v.size: v.rate += 1; v.wear[gun] += 1",
            "v.size = pick([1, 2])",
            "if gun in v.parts: v.rate += roll d2 / 2",
            "game.flag = roll d2 > v.hull",
            "mishap(v)",
            "if game.flag or roll d3 == 1: v.hull -= 1",
        ]
        turn = indent("\n".join(self.random.sample(own, self.random.randint(1, 2))), "  ")
        return self.one("", "game.flag = roll d3 == 1\n") + self.one(
            f"let rounds = roll d2\ngame.lost = rounds\nrepeat rounds:\n  for v in [red, blue]:\n{indent(turn, '  ')}",
            f"for v in every vehicle:\n{turn}",
            f"repeat 2:\n  for v in [red, blue]:\n{indent(turn, '  ')}",
            f"let turns = 0\nwhile turns < 2:\n  turns += 1\n  for v in [red, blue]:\n{indent(turn, '  ')}",
            "\n".join(f"for v in [{each}]:\n{turn}" for each in self.vehicles),
        )

    def players(self):
        def player(controls, wants):
            ways = ["best", "best", "best", "random", ["poke when hard", "patch(n=1)", "poke"], ["patch"]]
            narrowed = self.random.choice([{}, {"may": ["patch", "poke(hard=true)"]}, {"may_not": ["poke when hard"]}])
            return {"controls": controls, "wants": wants, "plays": self.random.choice(ways), **narrowed}

        first = self.one("game.a - blue.hull", "game.flag", "red.hull > blue.hull", self.purely(self.number))
        players = {"reds": player(["red", "game"], first), "blues": player(["blue"], self.one("game.b", "-red.hull"))}
        return players if self.random.random() < 0.8 else {"reds": players["reds"]}

    def game(self):
        vehicles = {"red": {"occupants": {"ann": {}}}, "blue": {"size": 2, "occupants": {"bob": {}, "cyd": {}}}}
        vehicles |= {"green": {"hull": 1}} if self.crowd else {}
        self.vehicles = list(vehicles)
        steps = [self.block(most=1 if self.crowd or self.choices else 3), self.one("pass", "mishap(red)")]
        steps += [self.tallied(self.name())] if self.random.random() < 0.1 else []
        steps += [self.crowd_steps()] if self.crowd else []
        if self.choices:
            steps += self.random.sample(
                ["act(reds)", "take_turn(red)", "act(blue)", "act(bob)", "game.a += choose(red, 0..1)"], 2
            )
        steps.append(f"{self.one('game.a', 'game.b', 'red.hull')} += roll d2")
        self.random.shuffle(steps)
        watches = [
            *("game.a", "game.b", "game.flag", "red.hull", "blue.hull", "red.parts", "count(blue.occupants)"),
            *("ann.alive", "game.row", "game.marks", "game.said", "game.word", "red.rate", "game.lost", "last"),
        ]
        totals = ["sum(v.hull for v in every vehicle)", "count(o for o in every occupant if o.alive)", "game.lost"]
        totals += ["tally", "min(v.rate for v in every vehicle)"]
        return {
            "game": "Random",
            "rulesets": ["./random.yaml"],
            "vehicles": vehicles,
            **({"players": self.players()} if self.choices else {}),
            "steps": "\n".join(["let tally = game.lost", *steps, f"let last = {self.number(1)}\n"]),
            "watch": {
                "joint": self.random.sample(watches, 2),
                "one": self.random.choice(totals if self.crowd else watches),
                "sum": self.purely(self.number),
            },
        }


def _block_style(dumper, text):
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(str, _block_style)


def as_yaml(data):
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, width=10**6)


def variants(game, seed):
    """The game as users get it, with no pass, with every pass at work at once, and with a random mix."""
    lot = random.Random(seed)
    yield game
    yield replace(game, passes=frozenset())
    for share in (1, 0.7, 0.7):
        tuning = replace(EAGER, **{name: value for name, value in THRESHOLDS.items() if lot.random() < 0.7})
        yield replace(game, tuning=tuning, passes=frozenset(it for it in sorted(ALL_PASSES) if lot.random() < share))


def random_files(seed, **features):
    author = Author(seed, **features)
    return {"random.yaml": as_yaml(author.ruleset()), "game.yaml": as_yaml(author.game())}
