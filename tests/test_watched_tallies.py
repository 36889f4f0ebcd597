"""A tally that decides nothing is no reason to refuse a game in which a player could wait for ever."""

import pytest

GAME = """
    game: g
    rulesets: []
    enums: {{Side: [left, right]}}
    kinds: {{game: {{over: bool = false, x: {held}}}}}
    rules: {{r: {{script: "action finish(): game.over = true"}}}}
    players: {{me: {{controls: [game], wants: game.over}}}}
    steps: |
      let n = 5
      while not game.over:
        {change}
        act(me)
      {last}
    watch: {{high: '{watch}'}}
"""


@pytest.mark.parametrize(
    ("held", "change", "last", "watch", "chance"),
    [
        ("int = 0", "game.x += roll d6!", "pass", "game.x > 6", "1/6"),
        ("int = 0", "game.x = game.x - roll d6!", "pass", "game.x < -4", "1/3"),
        ("int = 0", "game.x = max(game.x, roll d6!)", "pass", "game.x > 3", "1/2"),
        ("int = 0", "game.x = 1 + game.x + roll d2", "pass", "game.x == 3", "1/2"),
        ("map of Side to int = 0", "game.x[left] += roll d6!", "pass", "game.x[left] > 6", "1/6"),
        ('text = "a"', 'game.x = "{game.x}b"', "pass", 'game.x == "ab"', "1"),
        ("int = 0", "n = 1 + n - roll d2", "pass", "n == 4", "1/2"),
        ("number = 0", "game.x += (roll d4) / 3", "pass", "game.x > 1", "1/4"),
        ("list of int", "game.x += [roll d3]", "pass", "3 in game.x", "1/3"),
        ("list of int", "game.x += pool 2d2", "pass", "2 in game.x", "3/4"),
        ("list of int", "game.x += [1]", "expect count(game.x) == 1", "1 in game.x", "1"),
    ],
)
def test_best_play_is_solved_without_it(desk, held, change, last, watch, chance):
    desk.write("g.yaml", GAME.format(held=held, change=change, last=last, watch=watch))
    assert desk.cupola("odds g.yaml --format json").json["watch"]["high"]["true"] == chance
    assert "search" not in desk.cupola("run g.yaml --seed 1").out
