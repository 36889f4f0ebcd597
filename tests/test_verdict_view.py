"""The verdict on a battle, as the page asks for it."""

from cupola.policies import best
from cupola.policies.exact import Unsolved
from cupola.workbench import bench
from test_workbench import Page

RACE = """
game: Race
kinds:
  vehicle: {at: place, hit: bool = false}
constants: {needed: 4}
board: {grid: square, size: 4 x 1}
vehicles: {red: {at: A1}, blue: {at: D1}}
rulesets: [./base.yaml]
rules:
  orders:
    script: |
      action drive(v: vehicle, to: place in next_to(v.at)): v.at = to
      action fire(v: vehicle, target: vehicle):
        if roll d6 >= needed - bonus: target.hit = true
tactics: {stock: [drive when v.at == A1, fire when target != v]}
players:
  raiders: {controls: [red], wants: blue.hit}
  guards: {controls: [blue], wants: not blue.hit}
steps: act(red); act(red)
watch: {where: red.at.column}
"""
QUICK = {"is_learnt": False, "trials": 2000}


def race(bonus, game=RACE):
    files = {"race.yaml": game, "base.yaml": "ruleset: base\nconstants: {bonus: 0}"}
    house = f"ruleset: mine\nextends: [./base.yaml]\nconstants: {{own: 1}}\nchange: {{constants: {{bonus: {bonus}}}}}"
    return Page(files | {"mine.yaml": house}, game="race.yaml")


def test_the_verdict_says_who_wins_how_sure_that_is_and_what_the_house_rule_does():
    verdict = race(2).ask("verdict.view", **QUICK)
    base, own = (each["wins"] for each in verdict["columns"])
    assert abs(base[0] - 1 / 2) < 0.04 and abs(own[0] - 5 / 6) < 0.04 and sum(own) == 1
    assert verdict["columns"][1]["doubt"][0] < own[0] < verdict["columns"][1]["doubt"][1]
    assert verdict["headline"] == f"The raiders win about {own[0]:.0%} of battles."
    assert verdict["balance"] == "A one-sided fight" and verdict["change"].startswith("Your rules help the raiders.")
    assert any("fixed tactic" in each for each in verdict["caveats"])
    assert [each["name"] for each in verdict["figures"]["sections"]] == ["where"]
    assert verdict["layers"][0]["columns"][1] == [{"B1": 1}, {}]


def test_a_house_rule_that_changes_nothing_is_not_credited():
    verdict = race(0).ask("verdict.view", **QUICK)
    assert verdict["balance"] == "An even fight" and verdict["change"].startswith("Your rules make no clear difference")


def test_a_scenario_that_needs_the_house_rule_is_judged_under_that_alone():
    verdict = race(0, RACE.replace("needed - bonus", "needed - own")).ask("verdict.view", **QUICK)
    assert len(verdict["columns"]) == 1 and verdict["caveats"][0].startswith("Only your rules are shown")


def test_the_typical_battle_is_won_by_the_likelier_side_and_is_drawn_line_by_line():
    page, after = race(2), 0
    for _ in range(4):
        battle = page.ask("verdict.battle", after=after, **QUICK)
        assert battle["winner"] == 0 and battle["seed"] > after
        after, last = battle["seed"], after
    drive, fire = (page.ask("verdict.line", after=last, at=at, **QUICK) for at in (0, 1))
    assert (drive["moves"], drive["attacks"]) == ([["A1", "B1"]], [])
    assert (fire["moves"], fire["attacks"], fire["map"]["counters"][0]["at"]) == ([], [["B1", "D1"]], "B1")


class Shelf(dict):
    """As the page keeps lessons, from one worker to the next."""

    def recall(self, key):
        return self.get(key, "")

    def keep(self, key, lesson):
        self.update({key: lesson}) if lesson else self.pop(key)

    def listed(self):
        return "\n".join(self)


def test_what_is_learnt_for_a_verdict_is_kept_for_a_game_in_another_worker(monkeypatch):
    tries = []

    def too_large(*given):
        tries.append(given)
        raise Unsolved

    monkeypatch.setattr(best, "ExactPolicy", too_large)
    monkeypatch.setattr(bench, "_SECONDS_BETWEEN_NEWS", -1)
    shelf, first, second = Shelf(), race(2), race(2)
    first.bench, second.bench = (bench.Bench(each.bench.listen, shelf) for each in (first, second))
    verdict = first.ask("verdict.view", is_learnt=True, trials=1000)
    base, own = (each["wins"][0] for each in verdict["columns"])
    assert abs(base - 3 / 4) < 0.05 and abs(own - 35 / 36) < 0.03  # it fires twice, where the tactic drives first
    assert verdict["doubt"].startswith("Better play or luck") and "taught itself" in str(verdict["caveats"])
    units = {each["progress"]["unit"].partition(";")[0] for each in first.news}
    assert {"parts learnt under your rules", "parts learnt under the base rules"} <= units and len(tries) == 2
    kept = dict(shelf)
    table = second.table("begin", computer=["raiders"], learns=True)
    assert table["ending"] and table["trails"]["attacks"] == [["A1", "D1"]]
    assert (shelf, len(tries)) == (kept, 2) and not any("learnt" in each["progress"]["unit"] for each in second.news)
