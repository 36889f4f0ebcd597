"""`verify` against a brute-force search on seeded small games, and what it reports."""

import os
from itertools import product
from textwrap import indent

import pytest

import cupola
from brute_force import every_play
from cupola.runtime.failure import Failure
from random_games import Author, as_yaml

DEPTH = 2


def write_game(desk, seed):
    author = Author(seed, risks=seed % 3 == 0)
    ruleset = author.ruleset()
    author.vehicles, author.callable = ["v"], []
    script = (
        f"action push(v: vehicle, o: occupant, hard: bool) costs 1 from o.moves:\n{indent(author.block(0), '  ')}\n"
    )
    script += f'forbid push(v) when {author.purely(author.test)} because "no"\n'
    script += 'forbid push(v, o, hard) when hard and o.vehicle != v because "too far"\n'
    script += f'always(v: vehicle): v.hull > -{seed % 4} or v.size > 1 because "sunk"\n'
    ruleset["rules"]["pushing"] = {"script": script}
    author.vehicles = ["red", "blue"]
    game = author.game() | {"steps": "game.b = roll d2", "watch": {}, "explore": ["mishap(red)"]}
    game["never"] = [f"game.a == {seed % 5 + 2} and {author.purely(author.test)}"]
    desk.write("random.yaml", as_yaml(ruleset))
    return cupola.load_game(desk.write("game.yaml", as_yaml(game)))


def brute_force(game):
    """The number of states within DEPTH steps, and the fewest steps and dice to anything wrong."""
    session, machine = cupola.Session(game), game.machine("given", steps_only=False)
    calls = [
        "push({}, {}, {})".format(*each) for each in product(["red", "blue"], ["ann", "bob", "cyd"], ["true", "false"])
    ]
    moves = [machine.script(session.check(call)[0]) for call in [*calls, "mishap(red)"]]
    never = machine.script(results=game.scenario.never)
    seen, frontier, scripts = set(), {tuple(game.state): 0}, [machine.script(game.scenario.steps)]
    for steps in range(DEPTH + 1):
        reached, wrong = {}, []
        for (state, dice), script in product(frontier.items(), scripts):
            for faces, _, result, after in every_play(machine, script, state):
                if not isinstance(result, Failure):
                    reached[tuple(after)] = min(dice + len(faces), reached.get(tuple(after), 10**6))
                elif result.code != "refused":
                    wrong.append(dice + len(faces))
        frontier, scripts = {state: dice for state, dice in reached.items() if state not in seen}, moves
        seen |= frontier.keys()
        wrong += [dice for state, dice in frontier.items() if next(every_play(machine, never, state))[2] != (False,)]
        if wrong:
            return len(seen), (steps, min(wrong))
    return len(seen), None


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_GAMES", "20"))))
def test_verify_agrees_with_brute_force(desk, seed):
    game = write_game(desk, seed)
    verdict = cupola.verify(game, depth=DEPTH)
    found = verdict.counterexample
    assert (verdict.states, found and (len(found.steps), len(found.dice))) == brute_force(game)
    if found:
        assert desk.cupola(f"verify game.yaml --depth {DEPTH} -o replay.yaml").status == 1
        replay = cupola.run(cupola.load_game("replay.yaml"))
        assert replay.dice == found.dice
        assert replay.failure.code == found.diagnostics[0].code.replace("broken-never", "unmet-expectation")


GAME = """
    game: Search
    rulesets: [./rules.yaml]
    vehicles: {jeep: {occupants: {ann: {}}}}
"""
RULES = """
    ruleset: rules
    extends: [./jeeps.yaml]
    kinds: {game: {n: int = 0}}
    rules:
      more:
        script: |
"""


def search(desk, script, game="", options=""):
    desk.write("rules.yaml", RULES + indent(script, " " * 10))
    desk.write("game.yaml", GAME + indent(game, " " * 4))
    return desk.cupola(f"verify game.yaml {options} --format json")


def test_lists_actions_never_possible_and_those_skipped(desk):
    script = (
        'action fly(v: vehicle): pass\nforbid fly(v) because "no wings"\naction drive(v: vehicle, miles: int): pass'
    )
    found = search(desk, script).json
    assert (found["states"], found["complete"]) == (2, False)
    assert (found["not_taken_so_far"], found["skipped"]) == (["fly"], ["drive"])


def test_an_action_under_explore_is_tried_only_where_it_is_allowed(desk):
    script = 'action drive(miles: int): game.n += miles\nforbid drive() when game.n > 5 because "far"'
    found = search(desk, script, "explore: [drive(3)]").json
    assert (found["states"], found["complete"], found["skipped"]) == (6, True, [])


def test_running_out_of_states_is_a_failure(desk):
    outcome = search(desk, "action tick(): game.n += 1", options="--max-states 50")
    assert (outcome.status, outcome.json["complete"], outcome.json["counterexample"]) == (1, False, None)
    assert "game.n" in outcome.json["diagnostics"][0]["message"]


def test_a_call_that_never_ends_is_found(desk):
    found = search(desk, "action spin():\n  if roll d6 == 6:\n    while roll d2 > 0: pass").json
    assert found["counterexample"] == {"steps": ["spin()"], "dice": [6]}


def test_recursion_with_no_exact_odds_can_still_be_searched(desk):
    script = "event spread():\n  if roll d6 == 6: spread(); spread(); game.n = min(game.n + 1, 2)"
    found = search(desk, script, "explore: [spread()]\nnever: [game.n == 2]").json
    assert (found["counterexample"]["steps"], len(found["counterexample"]["dice"])) == (["spread()"], 5)


def test_the_story_and_the_replay_start_with_the_games_own_steps(desk):
    search(desk, "value unused() = 1", "steps: mine(jeep)\nnever: [jeep.ablaze and ann.standing]")
    told = desk.cupola("verify game.yaml -o sub.yaml").out
    assert told.index("1. mine(jeep)") < told.index("d6 rolls 6") < told.index("Then:\n 1. stand(ann)")
    assert desk.cupola("run sub.yaml --format json").json["dice"] == [6]


def test_steps_too_large_to_get_through_are_blamed_and_nothing_is_said_to_be_sound(desk):
    search(desk, "value unused() = 1", "steps: game.n = roll d20")
    told = desk.cupola("verify game.yaml --depth 1 --max-states 5")
    assert told.status == 1
    assert "shorten them" in told.out
    assert "Nothing goes wrong" not in told.out


def test_a_field_may_outgrow_the_room_that_it_was_first_given(desk):
    script = 'action dig(): game.n += roll d8500\nforbid dig() when game.n != 3 because "once"'
    found = search(desk, script, "steps: game.n = 3\nnever: [game.n == 8503]").json
    assert found["counterexample"] == {"steps": ["dig()"], "dice": [8500]}


def test_a_pool_that_picks_entities_may_be_kept_in_a_field(desk):
    text = """
        game: Targets
        rulesets: []
        kinds: {game: {aimed: list of vehicle}}
        vehicles: {near: {}, far: {}}
        steps: game.aimed = [near if d > 1 else far for d in pool 5d6]
        never: ["all(v == far for v in game.aimed)"]
    """
    assert cupola.verify(cupola.load_game(desk.write("targets.yaml", text))).counterexample.dice == [1] * 5
