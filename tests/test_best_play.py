"""Ties, stalling, and games with no turn limit, each with figures that were worked out by hand."""

from fractions import Fraction
from textwrap import dedent, indent

import pytest

import cupola

REDS = "reds: {controls: [red, game], wants: blue.hull == 0}"
BLUES = "blues: {controls: [blue], wants: red.hull == 0}"
FIRE = """
    action fire(v: vehicle, t: vehicle):
      if roll d2 + bonus() >= 2: t.hull = 0
    forbid fire(v, t) when v == t or v.hull == 0 because "no"
"""
PLAIN = FIRE + "    value bonus() = 0\n"


def game(steps, watch, script="value unused() = 1", players=(REDS,), more=""):
    text = f"""
game: A trial
rulesets: []
kinds:
  game: {{n: int = 0, turn: int = 0, lamp: bool = false, dice: list of int}}
  vehicle: {{hull: int = 1}}
rules:
  all:
    script: |
{indent(dedent(script).strip(), " " * 6)}
vehicles: {{red: {{}}, blue: {{}}, green: {{}}}}
players: {{{", ".join(players)}}}
steps: |
{indent(dedent(steps).strip(), "  ")}
watch: {{it: "{watch}"}}
{more}"""
    return cupola.Project(cupola.MemoryStore({"game.yaml": text})).game("game.yaml")


def mean(game):
    return cupola.odds(game).watch["it"].mean


def nearly(number):
    return pytest.approx(float(number), abs=1e-8)


@pytest.mark.parametrize(
    ("before", "count", "watch"),
    [
        ("", "game.turn += 1", "game.turn"),
        ("", "game.turn = game.turn + 1", "game.turn"),
        ("let k = 0", "k += roll d1", "k"),
        ("let k = 0", "k = k + 1", "k"),
        ("let k = 0", 'k += 1; say "turn {k}"', "k"),
        ("let k = 0", "k += 1; game.turn += 1; expect k == game.turn", "game.turn"),
        ("let k = 0/2", "k += 1/2", "2 * k"),
        ("", "game.dice += [1]", "count(game.dice)"),
        ("let k = [1]", "k += [1]", "count(k) - 1"),
    ],
)
def test_turns_may_be_counted_where_a_player_could_wait_for_ever(before, count, watch):
    duel = game(f"{before}\nwhile blue.hull > 0:\n  {count}\n  act(red)", watch, PLAIN)
    assert mean(duel) == nearly(2)
    assert cupola.simulate(duel, 300, seed=1, jobs=1).watch["it"].mean == pytest.approx(2, abs=0.3)


def test_a_watch_needs_a_value_only_where_best_play_ends():
    script = "action fire():\n  game.turn += 1\n  game.n += roll d2 - 1"
    players = ["me: {controls: [game], wants: 10 * game.n - game.turn}"]
    assert mean(game("act(me)", "game.n / game.turn", script, players)) == Fraction(1, 2)


def test_an_expect_is_looked_at_only_where_best_play_comes():
    script, players = "action mend(): game.n = 1", ["me: {controls: [game], wants: game.n}"]
    assert mean(game("act(me)\nexpect 1 / game.n == 1", "game.n", script, players)) == 1
    with pytest.raises(cupola.CupolaError, match="`k` is 4") as raised:
        cupola.odds(game("let k = 0\nwhile blue.hull > 0:\n  k += 1\n  act(red)\nexpect k != 4", "1", PLAIN))
    assert list(raised.value.dice) == [1, 1, 1, 2]


def test_a_duel_may_read_its_count_of_turns():
    """Red wins the first turn with 1/2, and with the next shot whenever blue has missed too."""
    steps = "while red.hull > 0 and blue.hull > 0:\n  game.turn += 1\n  act(red)\n  act(blue)"
    duel = game(steps, "1 - blue.hull", FIRE + "    value bonus() = 1 if game.turn % 2 == 0 else 0", [REDS, BLUES])
    assert mean(duel) == nearly(Fraction(3, 4))
    assert cupola.run(duel, dice=[1, 1, 1]).choices == ["fire(red, blue)", "fire(blue, red)", "fire(red, blue)"]


def test_a_prize_far_beyond_the_first_horizon_is_found():
    steps = """
        while game.n == 0 and game.turn < 300:
          game.turn += 1
          if choose(red, [true, false]): game.n = 5 if game.turn == 300 else 1
          if roll d2 == 1: red.hull += 1
    """
    assert mean(game(steps, "game.n", players=["me: {controls: [red], wants: game.n}"])) == 5


def test_a_game_that_cannot_be_told_is_refused_and_not_guessed():
    steps = "while game.n == 0:\n  game.turn += 1\n  if choose(red, [true, false]): game.n = game.turn"
    with pytest.raises(cupola.CupolaError, match="too-many-states"):
        cupola.odds(game(steps, "game.n", players=["me: {controls: [red], wants: game.n}"]), max_states=20_000)


def test_a_given_goes_with_an_endless_count():
    duel = game("while blue.hull > 0:\n  game.turn += 1\n  act(red)", "game.turn", PLAIN, more="given: game.turn > 20")
    assert mean(duel) == nearly(22)


def test_the_best_of_the_turns_that_end_is_played_when_behind():
    script = "action flip(): game.lamp = not game.lamp\naction mend(): game.n = 1"
    behind = game("take_turn(me)", "game.n", script, ["me: {controls: [game], wants: game.n - 2}"])
    assert mean(behind) == 1
    assert cupola.run(behind).choices == ["mend()", "pass"]


@pytest.mark.parametrize("lead", [-5, 0, 5])
def test_whoever_has_the_turn_has_to_give_up_a_plea_that_is_refused(lead):
    script = (
        "action plead(v: vehicle):\n  if choose(first(w for w in every vehicle if w != v), [true, false]): game.n = 1"
    )
    players = [f"reds: {{controls: [red], wants: game.n + {lead}}}", "blues: {controls: [blue], wants: 0}"]
    assert mean(game("take_turn(red)", "game.n", script, players)) == 0


def test_a_loop_inside_an_action_does_not_put_off_a_loss():
    script = "action fiddle(v: vehicle):\n  while choose(v, [true, false]): game.lamp = not game.lamp"
    assert mean(game("take_turn(red)\ngame.n = 3", "game.n", script, ["me: {controls: [red], wants: -game.n}"])) == 3


def test_declining_turn_after_turn_is_a_stand_off():
    script = "action resign(): game.n = 1\naction flip(): game.lamp = not game.lamp"
    loser = game("while game.n == 0: take_turn(me)", "game.n", script, ["me: {controls: [game], wants: -1}"])
    with pytest.raises(cupola.CupolaError, match="never-ends") as raised:
        cupola.odds(loser)
    assert cupola.run(loser, dice=raised.value.dice).failure.code == "never-ends"


@pytest.mark.parametrize(("sides", "road"), [(2, 2), (4, 1)])
def test_the_decisions_in_a_tactics_recursion_count(sides, road):
    """Each toll leads to another with the chance 1 / sides: 2 in all, or 4/3. The other road has 3/2."""
    script = f"""
        event toll(v: vehicle):
          let paid = choose(v, [1, 2])
          if roll d{sides} == 1: toll(v); game.lamp = true
    """
    steps = """
        let road = choose(red, [1, 2])
        if road == 1: toll(blue)
        else:
          repeat roll d2: let paid = choose(blue, [1])
    """
    assert (
        mean(game(steps, "road", script, ["me: {controls: [red], wants: 1}", "it: {controls: [blue], plays: []}"]))
        == road
    )


def test_a_third_player_who_wants_nothing_gets_on():
    steps = """
        while choose(green, [true, false]): game.n = 1 - game.n
        if choose(red, [false, true]): blue.hull = game.n
    """
    assert mean(game(steps, "blue.hull", players=[REDS, BLUES, "greens: {controls: [green]}"])) == 0


def test_a_watched_pool_changes_no_decision():
    steps = """
        game.dice = pool 5d6
        for d in pool 6d6:
          if d >= 5: game.n += choose(red, [0, 1])
    """
    players = ["me: {controls: [red], wants: game.n}"]
    assert mean(game(steps, "game.n + game.dice[5] - min(game.dice)", players=players)) == 2


def test_advice_is_not_called_exact_if_a_roll_has_no_end(desk):
    text = """
        game: g
        rulesets: []
        kinds: {game: {n: int = 0}}
        players: {me: {controls: [game], wants: game.n}}
        steps: game.n = roll d6! if choose(me, [false, true]) else 4
    """
    desk.write("g.yaml", text)
    told = desk.cupola("play g.yaml --no-save --format json", input="steps\nadvise\n").json
    (advice,) = (each for each in told["replies"] if "advice" in each)
    assert not advice["exact"] and [each["worth"] for each in advice["advice"]] == [nearly(4.2), 4]
    assert "search" not in desk.cupola("play g.yaml --no-save", input="steps\nadvise\n").out


ME = ["me: {controls: [red], wants: game.n}"]


def test_a_deck_that_is_added_to_and_drawn_from_is_no_mere_count():
    drawn = game("let deck = [1]\ndeck += [2]\ngame.n = draw(deck) + choose(red, [1, 2])", "sum(deck)", players=ME)
    assert mean(drawn) == Fraction(3, 2)
    assert cupola.run(drawn, dice=[1]).watch == {"it": 2}


def test_taking_from_a_list_fails_only_by_what_it_holds_then():
    steps = "game.dice = [1]\ngame.n = choose(red, [1, 2])\ngame.dice -= [1]"
    assert mean(game(steps, "game.n", players=ME, more="state: {dice: [1, 1]}")) == 2


def test_a_turn_that_an_unpaid_action_ends_is_no_stalling():
    """To hold, turn after turn, is worth 0. That beats the loss."""
    script = """
        action pay(v: vehicle) costs 1 from v.hull: pass
        action hold(v: vehicle):
          game.lamp = true
          if game.turn > 0: pay(v)
    """
    steps = "while game.n == 0:\n  game.lamp = false\n  take_turn(red, 0)\n  if not game.lamp: game.n = 1"
    loser = game(steps, "game.n", script, ["me: {controls: [red], wants: -1}"])
    with pytest.raises(cupola.CupolaError, match="never-ends"):
        cupola.odds(loser)
    assert cupola.run(loser).failure.code == "never-ends"


@pytest.mark.parametrize("prize", [10**30, "prize"])
def test_a_huge_prize_that_the_wants_name_is_looked_for_far_enough(prize):
    """10^30 with the chance 2^-80 is worth over 800,000."""
    steps = "let road = choose(red, [1, 2])\nwhile road == 2 and roll d2 == 1: game.turn += 1"
    players = [f"me: {{controls: [red], wants: {prize} if game.turn >= 80 else (1 if road == 1 else 0)}}"]
    assert mean(game(steps, "road", players=players, more=f"constants: {{prize: {10**30}}}")) == nearly(2)


def test_a_tie_waits_until_it_is_known_what_the_loser_would_take():
    """Each road is worth 1/2. Blue's long way gives red 2^-11 more, so the second road has one decision, not six."""
    steps = """
        let road = choose(red, [1, 2])
        if road == 1:
          repeat 3: let paid = choose(red, [1])
        elif choose(blue, [true, false]):
          repeat 5: let paid = choose(red, [1])
          while roll d2 == 1: game.turn += 1
        game.lamp = roll d2 == 1 or game.turn >= 10
    """
    players = ["me: {controls: [red], wants: game.lamp}", "it: {controls: [blue]}"]
    assert mean(game(steps, "road", players=players)) == 2
