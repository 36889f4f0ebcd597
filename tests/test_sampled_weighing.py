"""`weigh` on a game that has to be sampled."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from cupola.results.paired import Difference, batches_of, clear_of_luck, difference

GAME = """
    game: The climb
    constants: {needed: 4, rare: 2000, nerve: 2}
    kinds: {vehicle: {height: int = 0, tries: int = 3}}
    rules:
      climbing:
        script: |
          action climb(v: vehicle) costs 1 from v.tries:
            if roll d6 >= needed: v.height += 1
            if roll d2000 >= rare: v.height += 1
    tactics: {steady: [climb when v.height < nerve]}
    vehicles: {jeep: {}}
    players: {driver: {controls: [jeep], plays: steady}}
    steps: take_turn(jeep)
    watch: {height: jeep.height}
"""


@pytest.fixture
def climb(desk):
    desk.write("climb.yaml", GAME)
    return desk


def test_a_game_too_large_to_solve_is_sampled_and_agrees_with_the_exact_figures(climb):
    exact, sampled = (climb.cupola(f"weigh climb.yaml --format json {more}").json for more in ("", "--max-states 1"))
    assert ("trials" in exact, sampled["trials"], sampled["seed"]) == (False, 2000, 1)

    def shift(found, each):
        return Fraction(found["figures"][each["name"]][each["change"]]) - Fraction(found["base"])

    assert all(abs(shift(sampled, each) - shift(exact, each)) < 1.5 * each["reach"] for each in sampled["ranking"])
    clear = {each["name"] for each in sampled["ranking"] if shift(sampled, each) and not each["may_be_luck"]}
    assert clear == {"needed", "nerve"}
    assert {each["name"] for each in sampled["ranking"] if each["is_of_a_tactic"]} == {"nerve"}


def test_only_what_is_clear_of_luck_gets_a_row(climb):
    rows, rest = climb.cupola("weigh climb.yaml --trials 2000 --seed 1").out.split("Not clear of luck")
    assert "needed one less (3)" in rows and "the tactic's own" in rows and "rare" not in rows
    assert "rare" in rest


def test_a_seed_is_refused_only_where_nothing_is_sampled(climb):
    assert "--seed goes with --trials" in climb.cupola("weigh climb.yaml --seed 5").err
    assert "2,000 trials, seed 5" in climb.cupola("weigh climb.yaml --seed 5 --max-states 1").out


@pytest.mark.parametrize("trials", [1, 7, 101])
def test_any_number_of_trials_can_be_weighed_under_a_given(climb, trials):
    found = climb.cupola(f"weigh climb.yaml --trials {trials} --seed 2 --given 'jeep.height < 3' --format json").json
    assert found["trials"] == trials and all(each["reach"] >= 0 for each in found["ranking"] if not each["failure"])


def batches(values):
    return batches_of(
        [Counter((each,) for each in values[at : at + 4]) for at in range(0, len(values), 4)], False, True
    )


@pytest.mark.parametrize("step", [0.005, 0.1])
def test_the_interval_of_a_difference_holds_the_truth_and_is_narrowed_by_shared_dice(step):
    random, held = Random(1), 0
    for _ in range(100):
        luck = [random.random() for _ in range(400)]
        found = difference(batches([each < 0.5 for each in luck]), batches([each < 0.5 + step for each in luck]))
        held += abs(found.value - step) <= found.reach
        assert found.reach < 0.045  # apart, two such samples reach 0.069
    assert held >= 90


def test_one_lucky_change_among_many_is_not_called_clear():
    lucky, real, idle = Difference(Fraction(21, 10), 1), Difference(Fraction(6), 1), Difference(Fraction(1, 2), 1)
    assert clear_of_luck([lucky]) == [True]
    assert clear_of_luck([lucky, real, *[idle] * 20])[:3] == [False, True, False]
