"""Games made from a seed, for what no solver could list: every sort of value and die, huge numbers, and boards."""

import random
import re
from copy import copy

from random_games import as_yaml

# Each <sort> stands for one of its ways. The first few need nothing further, and those with dice come last.
WAYS = {
    "int": (
        "0 | 1 | 2 | 3 | (-2) | 7 | guess | game.n | red.hull | red.armor[rear] | game.n | blue.hull",
        "<edge> | (<int> + <int>) | (<int> - <int>) | (<int> * <int>) | (<int> % <int>) | (-<int>) | abs(<int>)"
        " | floor(<number>) | ceil(<number>) | round(<number>) | count(<ints>) | sum(<ints>) | min(<ints> + [<int>])"
        " | max(<ints>) | (<ints>)[<small>] | (<int> if <bool> else <int>) | <vehicle>.armor[<facing>]"
        " | sum(<vehicle>.armor) | band(<number>) | named(<word>) | grid(<int>, <facing>) | stronger(<vehicle>, <bool>)"
        " | facing_more(<facing>) | min(<int>, <int>, <int>) | count(<lists>) | sum(x * <int> for x in <ints>)"
        " | floor(<int> / <int>) | distance(<place>, <place>) | angle(<heading>, <heading>) | <place>.row"
        " | <place>.column | count(<places>) | slope(<place>, <place>, <number>) | <place>.smoke",
        "(roll <dice>) | (roll 3d6!) | (roll d66) | (roll 2d666) | (roll 4dF) | (roll 4d6kh3) | (roll 3d4!kl2)"
        " | (roll (<small>)d(game.n + <int>)) | (roll d2147483647) | pick(<ints>) | draw(game.deck)"
        " | choose(<vehicle>, <ints> + [1])",
    ),
    "small": ("1 | 2 | 1 | 0", "(<int> % 4) | (<int> % 3 - 1)", "(roll d3)"),
    "edge": ("2147483647 | (-2147483648) | 46341 | 65536 | 268435456 | 1000000 | 99 | 12 | 40 | 5", "", ""),
    "number": (
        "(1/2) | (-7/3) | 2.5 | game.rate | game.rate",
        "(<int> / <int>) | (<number> + <number>) | (<number> - <int>) | (<int> * <number>) | (<number> * <number>)"
        " | (<number> / <number>) | (<number> % <number>) | (-<number>) | abs(<number>) | max(<number>, <int>)"
        " | sum(<numbers>) | min(x / 3 for x in <ints>) | sum(x / 4 for x in <ints>) | eased(<int>) | max(<numbers>)"
        " | route_cost(<place>, <place>, <cost>)",
        "pick(<numbers>)",
    ),
    "bool": (
        "true | false | game.flag | (game.spare == none)",
        "(<int> < <number>) | (<number> >= <number>) | (<number> == <int>) | (<ints> == <ints>) | (<int> in <ints>)"
        " | (<number> in <numbers>) | (<ints> in <lists>) | (<lists> != <lists>) | (<word> in game.tags)"
        " | (<word> == <word>) | (<facing> < <facing>) | (game.shot == <dice>) | (red.armor == <vehicle>.armor)"
        " | (<bool> and <bool>) | (not <bool>) | any(x > <int> for x in <ints>) | all([<bool>, <bool>])"
        " | (can ram(<vehicle>, <vehicle>)) | (can tune(<vehicle>, <int>)) | allied(<vehicle>, <vehicle>)"
        " | (<number> in 0..<small>) | (first(<ints>) == game.spare) | (<facing> in <vehicle>.holed)"
        " | sees(<place>, <place>) | (<place> in <places>) | (<int> in [1, 2, 5, -2, 7])",
        "",
    ),
    "ints": (
        "[3, 1, 3] | game.deck | (1..3) | (2..1) | [x for x in game.marks]",
        "[<int>, <int>] | (<ints> + <ints>) | (<ints> - [<small>]) | without(<ints>, <small>) | (<small>..<small>)"
        " | highest(<ints>, <small>) | lowest(<vehicle>.armor, <small>)"
        " | [x + y for x in <ints> for y in 1..2 if x != y]",
        "(pool 12d6) | (pool 3d3!) | (pool 5d6kl2) | (pool (<small>)dF) | (pool 2d66)",
    ),
    "numbers": ("[1/2, 2, -1/3]", "[<number>, <int>] | highest(<numbers>, 2) | [x / 2 for x in <ints>]", ""),
    "lists": ("[[1], [2, 3]]", "[<ints>, <ints>] | (<lists> + [<ints>]) | without(<lists>, <ints>)", ""),
    "place": (
        "red.at | blue.at | green.at",
        "ahead(<place>, <heading>) | first(<places> + [red.at]) | (<places> + [red.at, blue.at])[2]",
        "pick(every place) | pick(every place) | pick(every place)",
    ),
    "places": (
        "next_to(red.at) | game.path",
        "next_to(<place>) | within(<place>, <small>) | reach(<place>, <number>, <cost>) | in_view(<place>)"
        " | reach(<place>, <int>, <cost>) | route(<place>, <place>, <cost>)"
        " | [x for y in between(<place>, <place>) for x in y]",
        "",
    ),
    "cost": ("going(red) | going(blue) | climbing()", "", ""),
    "heading": (
        "north | south_west | red.heading",
        "rotate(<heading>, <int>) | first(toward(<place>, <place>) + [south])",
        "pick(every Direction)",
    ),
    "facing": ("Facing.front | Facing.rear", "shift(<facing>, <int>)", "pick(every Facing)"),
    "vehicle": ("red | blue | green", "(<vehicle> if <bool> else <vehicle>)", "pick(every vehicle)"),
    "word": ("'oak' | 'elm' | 'Ash' | 'été'", "(<word> if <bool> else <word>)", "pick(['yew', 'elm'])"),
    "text": (
        "game.said",
        "(<text> + <word>) | shown(<number>, <bool>, <lists>) | told(<vehicle>, <facing>) | (<text> + <text>)",
        "",
    ),
    "dice": (
        "game.shot | blast | burst",
        "boosted(<dice> + <int>) | boosted(<dice> + <dice>) | boosted(<dice> - <dice>) | boosted(<dice> * <small>)"
        " | boosted(d4 - <dice> - <int>) | boosted((<small>)d6 + game.shot)",
        "",
    ),
    "step": (
        "",
        "game.n = <int> | game.n += <int> | game.rate = <number> | game.rate -= <number> | game.flag = <bool>"
        " | game.spare = first(<ints>) | game.deck = <ints> | game.deck[game.n % 4] += <int> | game.marks += <ints>"
        " | game.marks -= <ints> | game.tags += [<word>, <word>] | game.tags -= [<word>] | game.shares = <numbers>"
        " | game.said = <text> | game.shot = <dice> | game.rows = <lists> | red.armor[<facing>] += <int>"
        " | blue.armor = <vehicle>.armor | blue.hull = <int> | red.holed += [<facing>] | red.seen[<facing>] = <bool>"
        " | act(<vehicle>) | act(reds) | take_turn(<vehicle>, <small>) | take_turn(blues, 2) | say <text>"
        " | red.at = <place> | blue.at = <place> | red.heading = <heading> | game.path = <places>"
        " | game.path += <places> | game.n = count(in_view(red.at)); <place>.smoke += 1; game.path = <places>",
        "",
    ),
}
RULES = """\
value stronger(v: vehicle, equal: bool) = count(w for w in every vehicle if w.hull > v.hull or equal and w != v)
value facing_more(f: Facing) = sum(v.armor[f] for v in every vehicle) + stronger(first(every vehicle), false) + guess
value eased(n: int) -> number = n
modify eased(n) by 1/3 as ease when n > 1
modify eased(n) by -n / 5 as ease
modify grid.column(n) by n % 3 - 1
value boosted(d: dice) = d
modify boosted() by 2 when game.flag
value shown(n: number, b: bool, rows: list of list of int) = "{n}, {b} or {rows}; {game.spare}"
value told(v: vehicle, f: Facing) = "{v} {f} {v.seen} {v.holed} {[game.flag]}"
always(v: vehicle): stronger(v, true) < 3 and facing_more(front) != 12345 because "no"
action ram(v: vehicle, w: vehicle, f: Facing = rear) costs 1/2 from v.fuel, {small} from v.fuel:
  w.hull -= roll d2
  w.armor[f] -= 1
forbid ram(v, w) when 6 / w.hull > 2 because "{w} is too weak"
forbid ram(v, w) as friendly when allied(v, w) or w.hull <= 0 because "no"
forbid ram(v, w, f) when {bool} and f == front because "no"
allow ram(v, w) when game.spare > 1 and w.hull > 0 and stronger(w, false) == 1 despite friendly
action tune(v: vehicle, n: int in [2, 1, 2, v.hull] = 1) costs n from v.fuel: v.armor[side] += n
action wait(v: vehicle, note: text): pass
value going(v: vehicle, a: place, b: place) -> number?:
  if b.level == 3 or any(w.at == b and w != v for w in every vehicle): return none
  return (a.level + b.level + b.smoke) / 2
value climbing(a: place, b: place) = max(b.level - a.level, 0) + 1
instead of going(v, a, b) when b.smoke > 0 and b.level < 3: return usual() if a.smoke > 0 else none
instead of stronger(v) when game.flag: return usual() + game.n % 1 + (1 if v.fuel > 9 else 0)
instead of climbing(a, b) when b.smoke > 0: return 2 * usual()
value sees(a: place, b: place) = not any(all(p.level + p.smoke > 1 for p in step) for step in between(a, b))
value in_view(a: place) = [b for b in within(a, 3) if not any(p.level > 2 for step in between(a, b) for p in step)]
value slope(a: place, b: place, n: number) = ceil(n * (b.level - a.level) / (1 + distance(a, b)))
action drive(v: vehicle, to: place in reach(v.at, 3/2, going(v))) costs 1 from v.fuel: v.at = to
action signal(v: vehicle, loud: bool): game.flag = loud
"""
KINDS = {
    "game": {
        "n": "int = 5", "rate": "number = 3/4", "flag": "bool = false", "spare": "int? = 2", "shot": "dice = d6 + 1",
        "deck": "list of int = [4, 1, 4, 2]", "marks": "set of int = [2]", "tags": "set of text", "said": "text = 'a'",
        "shares": "set of number", "rows": "list of list of int", "path": "list of place",
    },
    "place": {"level": "int = 1", "smoke": "int = 0"},
    "vehicle": {
        "hull": "int = 3", "fuel": "number = 4", "holed": "set of Facing", "armor": "map of Facing to int = guess",
        "seen": "map of Facing to bool = false", "at": "place", "heading": "Direction = south",
    },
}  # fmt: skip
TABLES = {
    "band": {
        "takes": {"n": "number"}, "gives": "int", "key": "n",
        "rows": {"<-1": 1, "-1": 2, "1/2": 3, "1-5/2": 4, "3, 4": 5, ">8": 6, "else": "guess"},
    },
    "named": {"takes": {"word": "text"}, "gives": "int", "key": "word", "rows": {"oak": 1, "elm": 2, "else": 3}},
    "grid": {
        "takes": {"n": "int", "f": "Facing"}, "gives": "int", "key": "n", "column": "f",
        "columns": ["front", "side", "rear"], "rows": {"-9..0": [1, 2, 3], "1+": [4, 5, 6]},
    },
}  # fmt: skip
PLAYS = [
    "random", "random", ["ram when stronger(w, false) == 0 and f != side", "tune(n=2)", "ram"], ["tune", "wait"],
    ["drive when to != v.at preferring count(in_view(to)) / 4", "ram"], ["ram preferring -w.hull", "drive"],
]  # fmt: skip


def random_files(seed):
    chance = random.Random(seed)
    names = iter(range(10**6))

    def written(sort, depth):
        simple, pure, rolled = (each.split(" | ") if each else [] for each in WAYS[sort])
        way = chance.choice(pure + rolled if pure and depth > 0 and (chance.random() < 0.8 or not simple) else simple)
        way = re.sub(r"\b[xy]\b", rf"\g<0>{next(names)}", way)
        return re.sub(r"<(\w+)>", lambda part: written(part[1], depth - 1), way)

    script = RULES.replace("{small}", chance.choice(["0", "1", "v.hull % 2"]))
    script = script.replace("{bool}", chance.choice(["game.flag", "game.deck[3] > 1", "band(v.fuel) > 4"]))
    ruleset = {
        "ruleset": "values",
        "enums": {"Facing": ["front", "side", "rear"]},
        "constants": {"guess": 2, "blast": "2d6 * 3", "burst": "3d4kh2 - d6"},
        "kinds": KINDS,
        "tables": TABLES,
        "rules": {"all": {"script": script}},
        "assumed": dict.fromkeys(["guess", "hull", "grid"], "made up"),
    }
    columns, rows = chance.choice([(3, 2), (5, 6), (7, 4), (21, 19)])
    cells = [[chance.choice("...lmh-" if row else "..lmh") for _ in range(columns)] for row in range(rows)]
    key = {"l": {"level": 0}, "m": {"level": 2}, "h": {"level": 3}}
    fields = [f"game.{name}" for name in KINDS["game"]]
    fields += (f"{vehicle}.{name}" for vehicle in ("red", "blue") for name in KINDS["vehicle"])
    game = {
        "game": "Values",
        "rulesets": ["./values.yaml"],
        "board": {"grid": chance.choice(["hex", "square"]), "key": key, "rows": [" ".join(each) for each in cells]},
        "vehicles": {"red": {"at": "A1"}, "blue": {"hull": 4, "at": "C1"}, "green": {"at": "B1"}},
        "players": {f"{name}s": {"controls": [name], "plays": copy(chance.choice(PLAYS))} for name in ("red", "blue")},
        "steps": "\n".join([*(written("step", chance.randint(2, 4)) for _ in range(5)), "let shot = roll game.shot\n"]),
        "watch": {"all": [*(each for each in fields if each not in ("red.hull", "blue.armor", "red.armor")), "shot"]},
    }
    game["watch"] |= {"armor": ["red.hull", "red.armor", "blue.armor"]} if chance.random() < 0.7 else {}
    return {"values.yaml": as_yaml(ruleset), "game.yaml": as_yaml(game)}
