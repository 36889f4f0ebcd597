"""Small games made from a seed, in which players loop, stall, gamble on exploding dice, and often do not care."""

from random import Random
from textwrap import indent

from random_games import as_yaml

FIELDS = {"a": "int = 0", "b": "int = 0", "lamp": "bool = false", "over": "bool = false"}
UNREAD = {"clock": "int = 0", "night": "bool = false", "ticks": "int = 0"}


class Contest:
    """With `counts`, the very same game also keeps a count that has no cap, and that nothing reads."""

    def __init__(self, seed, counts=False):
        self.random = Random(seed)
        self.tick = "game.ticks += 1" if counts else "pass"
        self.one = lambda *ways: self.random.choice(ways)

    def test(self):
        n = self.random.randrange(3)
        return self.one("game.lamp", "not game.lamp", f"game.a == {n}", f"game.b != {n}", "game.a > game.b")

    def luck(self):
        return self.one("roll d2 == 1", "roll d3 == 1", "roll d2! >= 4", "roll d3! + game.a > 8", "roll d2! == 3")

    def change(self):
        field = self.one("game.a", "game.b")
        return self.one(
            "game.lamp = not game.lamp",
            "game.over = true",
            "game.night = not game.night",
            f"{field} = ({field} + 1) % 3",
            f"{field} = min({field} + 1, 2)",
            f"{field} = {self.random.randrange(3)}",
            f"{field} = min(roll d2!, 3) - 1",
        )

    def statement(self, other):
        return self.one(
            self.change(),
            self.change(),
            f"if {self.luck()}: {self.change()}",
            f"if {self.luck()}: {self.change()}\nelse: {self.change()}",
            f"if {self.test()}: {self.change()}",
            f"if choose({other}, {self.one('[true, false]', '[false, true]', '[true]')}): {self.change()}",
        )

    def actions(self):
        script = "event idle(v: vehicle):\n  while choose(v, [true, false]) and roll d3 > 1: pass\n"
        for name in ("first_move", "second_move", "third_move"):
            lines = [self.statement("(blue if v == red else red)") for _ in range(self.one(1, 1, 2))]
            lines += [self.one(*["pass"] * 7, self.tick, "idle(v)", "while choose(v, [true, false]): pass")]
            if name == "third_move" and self.random.random() < 0.3:
                lines.append("if v == red: take_turn(blue)")
            script += f"action {name}(v: vehicle):\n{indent(chr(10).join(lines), '  ')}\n"
            when = self.one(self.test(), self.test(), "v == red", "v == blue", "false")
            script += f'forbid {name}(v) when {when} because "no"\n'
        other = "first(w for w in every vehicle if w != v)"
        script = script.replace("(blue if v == red else red)", other).replace("take_turn(blue)", f"take_turn({other})")
        return script.replace("v == red", "v.is_red").replace("v == blue", "not v.is_red")

    def steps(self):
        turns = [f"{self.one('act', 'take_turn')}({each})" for each in self.random.sample(["red", "blue"], 2)]
        clock = self.one("game.clock = min(game.clock + 1, 2)", "game.night = not game.night")
        ending = self.one("pass", f"if {self.luck()}: game.over = true", f"if {self.test()}: game.over = true")
        lines = [*turns[: self.one(1, 2, 2)], self.statement(self.one("red", "blue")), clock, self.tick, ending]
        heading = self.one("while not game.over", "while not game.over", "while not game.over", "repeat 2", "if true")
        return f"{heading}:\n{indent(chr(10).join(lines), '  ')}\n"

    def player(self, vehicle):
        wants = self.one(self.test(), self.test(), "game.a", "game.b - 1", "-game.a", "game.a - game.b", "1", "-1")
        plays = self.one(*["best"] * 6, "random", ["first_move when game.a == 0 and not game.lamp and v.is_red"])
        return {"controls": [vehicle], "wants": wants, "plays": "best" if vehicle == "red" else plays}

    def game(self):
        return {
            "game": "Contest",
            "rulesets": [],
            "kinds": {"game": FIELDS | UNREAD, "vehicle": {"is_red": "bool = false"}},
            "rules": {"moves": {"script": self.actions()}},
            "vehicles": {"red": {"is_red": True}, "blue": {}},
            "players": {"reds": self.player("red"), "blues": self.player("blue")},
            "steps": self.steps(),
            "watch": {name: f"game.{name}" for name in [*FIELDS, *UNREAD]},
            "never": [f"{self.test()} and {self.test()} and game.b == 2"],
        }


def contest_file(seed, counts=False):
    return as_yaml(Contest(seed, counts).game())
