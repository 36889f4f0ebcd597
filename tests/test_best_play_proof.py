"""On seeded random contests: `odds`, `run`, `simulate`, `advise` and `verify` against the slow solver."""

import os
from fractions import Fraction
from functools import cache
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

import cupola
from cupola.check.games import Watch
from cupola.game.watches import margin
from cupola.runtime.dice import SeededDice
from random_contests import contest_file
from random_games import variants
from slow_solver import Graph, TooLarge
from test_odds_proof import by_watch, require_within_luck

FIRST = int(os.environ.get("FIRST_RANDOM_GAME", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("RANDOM_GAMES", "40")))
NEARLY = Fraction(1, 10**9)


def load(text):
    return cupola.Project(cupola.MemoryStore({"game.yaml": text})).game("game.yaml")


class Solved:
    """The first contest from a seed that the slow solver can manage."""

    def __init__(self, seed):
        for again in count():
            self.name = f"{seed}/{again}"
            self.text = contest_file(self.name)
            self.game = load(self.text)
            try:
                self.slow = Graph(self.game, most=350)
            except TooLarge:
                continue
            if self.slow.signs:
                break
        self.worth, self.taken = self.slow.best_play()
        chances = self.slow.chances(self.taken)
        self.is_endless, self.expected = None in chances, by_watch(self.game, chances)

    def play(self, seed, choose):
        """The faces, each decision as its position and the option taken, and the end, unless the play is long."""
        slow, dice, faces, decisions, position = self.slow, SeededDice(seed), [], [], 0
        for _ in range(300):
            if position not in slow.edges:
                return faces, decisions, position
            (kind, operand), at = slow.requests.get(position, ("loop", None)), 0
            if kind == "roll":
                rolled = [dice.random.randint(1, operand[1])]
                while operand[2].explodes and rolled[-1] == operand[1]:
                    rolled.append(dice.random.randint(1, operand[1]))
                faces += rolled
                at = slow.answers[position].index(min(sum(rolled), slow.answers[position][-1]))
            elif kind == "choice" and len(operand.options) > 1:
                decisions.append((position, at := choose(position)))
            position = slow.edges[position][at][0]
        return faces, decisions, None

    def written(self, position, at):
        decision = self.slow.requests[position][1]
        return decision.written(decision.options[at], self.game.world)


@cache
def _solved(seed):
    return Solved(seed)


def solved(seed):
    print(_solved(seed).text)  # noqa: T201 - shown if the test fails
    return _solved(seed)


def watching(game, watches):
    return replace(game, scenario=replace(game.scenario, watches=watches))


def require_the_odds(known, game, within=0):
    if known.is_endless:
        with pytest.raises(cupola.CupolaError, match="never-ends"):
            cupola.odds(game)
        return
    odds = cupola.odds(game)
    assert within or not odds.slack
    for name, found in odds.watch.items():
        if name == "margin":
            assert abs(found.mean - known.worth[0]) < NEARLY
        elif name != "ticks":
            expected = {outcome: chance for (watch, outcome), chance in known.expected.items() if watch == name}
            assert all(
                abs(found.amounts.get(each, 0) - expected.get(each, 0)) <= within
                for each in {*expected, *found.amounts}
            )


@pytest.mark.parametrize("seed", SEEDS)
def test_odds_are_the_slow_solvers_whatever_is_watched(seed):
    known, lot = solved(seed), Random(seed)
    own = known.game.scenario.watches
    require_the_odds(known, watching(known.game, [Watch("margin", (margin(known.game),), False)]))
    for at, variant in enumerate(variants(known.game, seed)):
        require_the_odds(known, watching(variant, lot.sample(own, lot.randint(1, 3)) if at else own))


@pytest.mark.parametrize("seed", SEEDS)
def test_watching_a_count_with_no_cap_changes_no_odds(seed):
    known = solved(seed)
    if known.game.scenario.players[1].plays == "best":  # whose plays are short
        require_the_odds(known, load(contest_file(known.name, counts=True)), within=NEARLY)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_single_play_takes_the_same_decisions(seed):
    known = solved(seed)
    if known.game.scenario.players[1].plays != "best" or known.is_endless:
        return
    for number, variant in enumerate(variants(known.game, seed)):
        faces, decisions, end = known.play(number, known.taken.get)
        if end:
            story = cupola.run(variant, dice=faces)
            assert (story.failure, story.choices) == (None, [known.written(*each) for each in decisions])


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_a_sample_agrees(seed):
    known = solved(seed)
    if not known.is_endless:
        sample = cupola.simulate(known.game, trials=400, seed=seed, jobs=1)
        require_within_luck(sample, {key: chance for key, chance in known.expected.items() if chance})


@pytest.mark.parametrize("seed", SEEDS)
def test_advice_is_right_wherever_people_lead_the_game(seed, desk):
    known, lot = solved(seed), Random(seed)
    if known.game.scenario.players[1].plays != "best":
        return
    faces, decisions, _ = known.play(seed, lambda position: lot.randrange(len(known.slow.edges[position])))
    desk.write("game.yaml", known.text)
    lines = "".join(f"advise\n{known.written(*each)}\n" for each in decisions[:12])
    dice = ",".join(map(str, [*faces, 1]))
    told = desk.cupola(f"play game.yaml --no-save --dice {dice} --format json", input=f"steps\n{lines}").json
    replies = [each for each in told["replies"] if "advice" in each]
    for (position, _), reply in zip(decisions[:12], replies, strict=True):
        assert reply["exact"] and reply["advice"][0]["option"] in best_options(known, position)
        worths = {each["option"]: Fraction(each["worth"]) for each in reply["advice"]}
        for at, (target, _) in enumerate(known.slow.edges[position]):
            assert abs(worths[known.written(position, at)] - known.worth[target] * known.slow.signs[position]) < NEARLY
        for each in (each for each in reply["advice"] if each["chances"]):
            win, draw, lose = map(Fraction, each["chances"].values())
            assert min(win, draw, lose) >= 0 and win + draw + lose == 1


def best_options(known, position):
    """Where play may be endless, the slow solver does not break ties."""
    if None not in known.slow.chances(known.taken, position):
        return [known.written(position, known.taken[position])]
    return [known.written(position, at) for at in range(len(known.slow.edges[position]))]


@pytest.mark.parametrize("seed", SEEDS)
def test_verify_finds_whatever_any_options_can_bring_about(seed):
    known = solved(seed)
    try:
        anyhow = Graph(known.game, 2000, known.game.scenario.never, follows_players=False)
    except TooLarge:
        return
    wrong = {"broken-never"} if any(holds for _, holds in anyhow.ends) else set()
    wrong |= {"never-ends"} if None in anyhow.chances() else set()
    for variant in variants(known.game, seed):
        found = cupola.verify(variant, depth=0).counterexample
        assert found.diagnostics[0].code in wrong if found else not wrong
