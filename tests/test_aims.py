"""Play on the board, as the page asks for it."""

from test_workbench import Page

SKIRMISH = """
game: Skirmish
kinds:
  vehicle: {at: place, heading: Direction = east, wrecked: bool = false}
board: {grid: square, size: 4 x 2}
vehicles:
  red: {at: A1, occupants: {driver: {}, gunner: {}}}
  blue: {copies: 2, at: [C1, D2]}
rules:
  orders:
    script: |
      value crossed_out_vehicle(v: vehicle) = v.wrecked
      action drive(o: occupant, to: place in next_to(o.vehicle.at)): o.vehicle.at = to
      action steer(o: occupant, to: Direction in [south]): o.vehicle.heading = to
      action fire(o: occupant): shoot(o, choose(o, blue, "At which?"))
      action ram(v: vehicle, to: place in next_to(v.at)): v.at = to
      event shoot(o: occupant, target: vehicle):
        if roll d6 >= 2 + distance(red.at, target.at): target.wrecked = roll d6 >= 4
      forbid drive(o), steer(o) when o != driver because "no wheel"
      forbid fire(o) when o != gunner because "no gun"
      forbid ram(v) when v == red because "too light"
players:
  reds: {controls: [red]}
  blues: {controls: [blue], plays: [ram when to == B1]}
steps: |
  act(driver); act(gunner); act(blue_1); act(driver)
"""


class Table(Page):
    def __init__(self, game=SKIRMISH):
        super().__init__({"game.yaml": game}, "", "game.yaml")
        self.save = self.table("begin", computer=["blues"])["save"]

    def aims(self, unit=None):
        return self.table("aims", save=self.save, unit=unit)

    def places(self, sort, unit=None):
        return {each["at"] for each in self.aims(unit)["aims"] if each["sort"] == sort}


def test_a_vehicle_shows_where_it_can_go_and_whom_its_gunner_can_then_hit():
    table = Table()
    assert (table.places("move"), table.places("attack")) == ({"A2", "B1", "B2"}, {"C1", "D2"})
    shown = table.aims()
    assert (shown["unit"], shown["chances"]) == ("red", {"C1": "50%", "D2": "33%"})
    assert len([each for each in shown["aims"] if each["at"] == "A2"]) == 2  # to drive there, or to turn that way
    shots = [each for each in shown["aims"] if each["sort"] == "attack"]
    assert [each["skips"] for each in shots] == ["passes for Driver"] * 2
    harm = table.table("harm", save=table.save, ids=[each["id"] for each in shots])
    assert [words for _, words in harm] == ["out of action: 25%", "out of action: 17%"]


def test_one_tap_passes_for_the_driver_fires_and_picks_the_target():
    table = Table()
    (shot,) = (each for each in table.aims()["aims"] if each["at"] == "D2")
    after = table.table("play", save=table.save, line=shot["line"])
    assert after["problems"] == [] and after["trails"] == {"moves": [["C1", "B1"]], "attacks": [["A1", "D2"]]}
    assert table.places("attack") == set()  # the gunner has had a go


def test_what_another_could_do_is_shown_but_cannot_be_tapped():
    table = Table()
    assert table.places("move", "blue_2") == {"C1", "C2", "D1"}
    assert not any(each["line"] for each in table.aims("blue_2")["aims"])


def test_nothing_is_offered_beyond_a_roll_or_the_other_sides_decision():
    for between in "let luck = roll d6", "act(blue_1)":
        assert (
            Table(SKIRMISH.replace("act(driver); act(gunner)", f"act(driver); {between}; act(gunner)")).places("attack")
            == set()
        )


def test_a_go_is_ended_for_the_whole_crew_at_once():
    table = Table()
    assert (table.aims()["ending"], table.aims("blue_1")["ending"]) == ("pass\npass", "")
    assert table.table("play", save=table.save, line="pass\npass")["trails"]["moves"] == [["C1", "B1"]]
