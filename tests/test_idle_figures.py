"""A constant that gives only a default has no effect where every entity has a figure of its own."""

import pytest

IDLE = "Setting `usual_hull` changes nothing"


def write(desk, jeep):
    desk.write("base.yaml", "ruleset: base\nconstants: {usual_hull: 3}\nkinds: {vehicle: {hull: int = usual_hull}}")
    desk.write("thin.yaml", "ruleset: thin\nextends: [./base.yaml]\nchange: {constants: {usual_hull: 1}}")
    vehicles = f"vehicles: {{van: {{hull: 2}}, jeep: {jeep}}}"
    desk.write("g.yaml", f"game: G\nrulesets: [./base.yaml]\n{vehicles}\nwatch: {{hull: van.hull + jeep.hull}}")


@pytest.mark.parametrize(("jeep", "unused"), [("{hull: 4}", ["usual_hull"]), ("{}", [])])
def test_a_house_rules_change_to_it_is_named(desk, jeep, unused):
    write(desk, jeep)
    assert desk.cupola("compare g.yaml --with thin.yaml --format json").json["columns"][1]["unused_figures"] == unused


@pytest.mark.parametrize("command", ["compare --sweep", "odds --set", "run --set", "simulate --set", "weigh --set"])
@pytest.mark.parametrize(("jeep", "times"), [("{hull: 4}", 1), ("{}", 0)])
def test_setting_or_sweeping_it_has_a_note(desk, command, jeep, times):
    write(desk, jeep)
    outcome = desk.cupola(f"{command} usual_hull={'2,3' if 'sweep' in command else '2'} g.yaml")
    assert outcome.status == 0 and outcome.out.count(IDLE) == times
