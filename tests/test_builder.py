"""The scenario builder, as the page asks it."""

import random
from base64 import b64decode

import pytest

from cupola import MemoryStore, Project
from cupola.ruleset import bundled
from test_workbench import SANDBAGS, Page

ROSTER = "Name,Like,Front armor\nSherman,Medium tank,6\nTiger,Medium tank,9\nHulk,,4\n"
TYPED = """\
# Our club's ford.
game: The ford   # as played in May
rulesets: [armor-board]
board:
    grid: square
    key: {"~": water}
    rows: |   # north is up
        ..~..
        ..~..
        .....
    areas: {bank: A1..A3}  # where they start

vehicles:
    # The veterans
    red:
        like: medium_tank
        copies: 2
        at: bank
        heading: east
        attacking: true
    blue: {like: light_tank, at: E1, heading: west}
rules:
    ours:
        script: |
            modify battle_initiative_bonus(v) by 1 when v == blue  # dug in
players:
    allies:
        controls:
            - red
        wants: attackers_win()
    axis: {controls: [blue], wants: defenders_win()}
steps: fight_battle()
x-notes: bring dice
"""


class Builder(Page):
    def __init__(self, files=None, house="", game=""):
        super().__init__({} if files is None else files, house, game)

    def write(self, ask, **arguments):
        altered = self.ask(f"building.{ask}", **arguments)
        self.files |= {name: b64decode(data).decode() for name, data in altered["files"].items()}
        self.house, self.game = altered["house"], altered["game"]

    def do(self, do, **edit):
        self.write("edit", edit={"do": do, **edit})

    def refused(self, do, **edit):
        return self.reply("building.edit", edit={"do": do, **edit})["problems"][0]["summary"]

    def paint(self, field, value, *places):
        self.do("paint", places=places, brush={"field": field, "value": value})

    @property
    def plan(self):
        return self.ask("building.plan")

    @property
    def text(self):
        return self.files[self.game]

    @property
    def vehicles(self):
        forces = (force for side in self.plan["sides"] for force in side["forces"])
        return {each["id"]: (each["at"], each["heading"]) for force in forces for each in force["vehicles"]}

    @property
    def ground(self):
        shown = self.plan["map"]
        return {it["name"]: shown["terrains"][it["terrain"]] for it in shown["places"] if it["terrain"] is not None}


def ford(text=TYPED):
    return Builder({"ford.yaml": text}, game="ford.yaml")


@pytest.mark.parametrize("base", ["armor-board", "car-board", "hex-board"])
def test_a_battle_built_from_nothing_is_a_plain_file_that_plays(base):
    page = Builder()
    assert page.plan is None and base in [each["id"] for each in page.ask("building.catalogue")["bases"]]
    page.write("begin", base=base, rosters=[])
    assert page.plan["to_do"] == ["Give the attackers a vehicle.", "Give the defenders a vehicle."]
    first, second = (each["id"] for each in page.plan["presets"][:2])
    for side, preset in ("attackers", first), ("attackers", first), ("defenders", first), ("defenders", second):
        page.do("add", side=side, preset=preset)
    page.do("choose", setting="objective", value="hold_the_area")
    assert page.plan["to_do"] == ["Mark the area on the board."]
    page.do("mark setting", setting="objective_area", places=["E3", "E4", "F3", "F4"], is_on=True)
    page.do("choose", setting="battle_turns_left", value="2")
    assert page.plan["to_do"] == [] and "goal: E3..F4" in page.text
    project = Project(MemoryStore(page.files))
    assert project.check(page.game).diagnostics == []
    assert project.run(page.game, 1).failure is None and len(project.game(page.game).world.every["vehicle"]) == 4


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_all_that_an_edit_is_not_about_stays_as_it_was_typed(newline):
    page = ford(TYPED.replace("\n", newline))
    page.paint("terrain", "woods", "B1", "B2")
    page.paint("level", "1", "B2")
    page.do("count", unit="red", by=1)
    page.do("turn", vehicle="blue", heading="south")
    expected = (
        TYPED.replace("..~..\n        ..~..", ".w~..\n        .W~..")
        .replace("water}", "water, w: woods, W: {terrain: woods, level: 1}}")
        .replace("copies: 2\n        at: bank", "copies: 3\n        at: [A1, A2, A3]")
        .replace("heading: west", "heading: south")
    )
    assert page.text == expected.replace("\n", newline)


@pytest.mark.parametrize(
    "board",
    [
        "{grid: square, size: 5 x 3, areas: {bank: A1..A3}}",
        "\n  grid: square\n  size: 5 x 3 # small\n  areas: {bank: A1..A3}",
        "\n  grid: square\n  areas: {bank: A1..A3}\n  rows:\n    - . . road . .\n    - . . road . .\n    - . . . . .",
        "{grid: square, rows: [[., ., ., ., .], [., ., ., ., .], [., ., ., ., .]], areas: {bank: A1..A3}}",
    ],
)
def test_a_board_is_painted_however_it_was_written(board):
    page = ford(TYPED[: TYPED.index("board:\n")] + f"board: {board}\n" + TYPED[TYPED.index("vehicles:") :])
    before = page.ground
    page.paint("terrain", "building", "D2")
    page.do("paint", places=["A3"], brush={})
    page.do("resize", columns=6)
    del before["A3"]
    assert page.ground == before | {"D2": "building", "F1": "open", "F2": "open", "F3": "open"}
    assert page.plan["areas"] == {"bank": ["A1", "A2"]} and ("# small" in page.text) == ("# small" in board)


def test_copies_face_their_own_ways_and_stay_put_when_their_area_changes():
    page = ford()
    page.do("turn", vehicle="red_2", heading="north")
    page.do("mark area", name="bank", places=["A1"], is_on=False)
    assert page.vehicles == {"red_1": ("A1", "east"), "red_2": ("A2", "north"), "blue": ("E1", "west")}
    page.do("regrid", is_hex=True)
    assert [heading for _, heading in page.vehicles.values()] == ["south_east", "north", "north_west"]
    page.do("count", unit="red", by=-1)
    page.do("remove area", name="bank")
    assert "after_set_up" not in page.text and page.plan["to_do"] == []
    page.do("count", unit="red", by=-1)
    assert page.plan["to_do"] == ["Give the allies a vehicle."] and "# The veterans" in page.text
    page.do("add", side="allies", preset="light_tank")
    assert page.plan["to_do"] == [] and "attacking: true" in page.text


def test_what_cannot_be_done_is_refused_with_the_reason():
    page = ford()
    assert page.refused("place", vehicle="blue", at="C1").endswith("is in C1, but cannot enter water")
    assert "both in A1" in page.refused("place", vehicle="blue", at="A1")
    assert page.refused("resize", columns=4) == "blue is in E1, so move it first"
    assert page.refused("resize", rows=101) == "a board has from 2 to 100 places each way"
    assert page.refused("choose", setting="battle_turns_left", value="0") == "give a whole number, of 1 or more"
    assert page.refused("add area", name="Red") == "something is called red already"
    assert "`blue`" in page.refused("count", unit="blue", by=-1)  # a rule of the game's own names it
    fixed = ford(TYPED.replace("heading: west}", "heading: west, under: {armor-board: {at: E3}}}"))
    assert fixed.refused("place", vehicle="blue", at="D1").startswith("something else in the scenario's file")
    sheet = ford(TYPED.replace("|   # north is up\n        ..~..\n        ..~..\n        .....", "map.csv"))
    sheet.files["map.csv"] = ".,.,.,.,.\n" * 3
    assert sheet.refused("resize", rows=4) == "this board is kept in map.csv, so change it there"


def test_settings_come_and_go_with_the_objective():
    page = ford()
    page.do("choose", setting="objective", value="leave_by_the_edge")
    page.do("mark setting", setting="objective_area", places=["D2"], is_on=True)
    assert page.plan["to_do"][0].startswith("Some of the objective area is not on the edge of the board")
    page.do("choose", setting="vehicles_to_leave", value="2")
    page.do("choose", setting="objective", value="destroy_the_enemy")
    assert [each["id"] for each in page.plan["settings"]] == ["battle_turns_left", "objective"]
    page.do("choose", setting="objective", value="hold_the_area")
    assert page.plan["settings"][2]["places"] == ["D2"] and page.plan["to_do"] == []


def test_a_roster_goes_to_a_copy_of_the_scenario_and_its_rows_are_not_taken_for_namesakes():
    page = Builder({"mine.yaml": SANDBAGS, "tanks.csv": ROSTER}, "mine.yaml", "armor-village")
    fits = {each["base"]: each["vehicles"] for each in page.ask("building.fit", sheet="tanks.csv")}
    assert fits[""] == fits["armor-board"] == ["Sherman", "Tiger", "Hulk"] and fits["car-board"] == []
    page.write("add_roster", file="tanks.csv")
    for preset in "sherman", "hulk":
        page.do("add", side="defenders", preset=preset)
    assert (page.game, page.files["mine.yaml"]) == ("my-armor-village.yaml", SANDBAGS)
    assert page.text.startswith(bundled.games()["armor-village"].read_text()[:200])
    watch = ["defenders_sherman.front_armor", "defenders_sherman.attacking", "can_fire(hulk)"]
    project = Project(MemoryStore(page.files))
    found = project.run(project.game(page.game, steps="pass", watch=watch)).watch
    assert list(found.values()) == [6, False, True]


def test_a_house_rule_stays_only_with_its_own_game():
    for base, house in ("armor-board", "mine.yaml"), ("hex-board", ""):
        page = Builder({"mine.yaml": SANDBAGS}, "mine.yaml", "one-hit")
        page.write("begin", base=base, rosters=[])
        assert (page.house, page.game) == (house, "my-battle.yaml")


def test_rules_of_ones_own_say_what_the_builder_offers():
    rules = "ruleset: mine\nextends: [core-board]\ntactics: {stock: []}\npresets: {cart: {kind: vehicle}}\nbuilder:\n"
    page = Builder({"mine.yaml": rules + "  start: {board: {grid: square, size: 4 x 4}}\n"}, "mine.yaml")
    page.write("begin", base="mine.yaml", rosters=[])
    page.do("add", side="defenders", preset="cart")
    assert page.vehicles == {"cart": ("D2", "west")}
    page.files["mine.yaml"] = rules + "  settings: {objectiv: {}}\n"
    assert page.reply("building.plan")["problems"][0]["fix"] == "did you mean `objective`?"


def test_random_strokes_leave_the_board_that_was_painted():
    page, dice = ford(), random.Random(1)
    free = [each for each in page.ground if each not in ("A1", "A2", "E1")]
    ground, area = {each: [page.ground[each], "0"] for each in free}, {"A1", "A2", "A3"}
    for _ in range(15):
        places, is_level, is_on = dice.sample(free, 4), dice.random() < 0.4, dice.random() < 0.6
        value = dice.choice("012" if is_level else ["open", "road", "rough", "woods", "water"])
        page.paint("level" if is_level else "terrain", value, *places)
        page.do("mark area", name="bank", places=places, is_on=is_on)
        area = area | set(places) if is_on else area - set(places)
        for each in places:
            ground[each][is_level] = value
    shown = page.ground
    assert all(
        shown[name] == f"{terrain}, level {level}".removesuffix(", level 0")
        for name, (terrain, level) in ground.items()
    )
    assert set(page.plan["areas"]["bank"]) == area


def test_any_battle_is_levelled_for_pricing_and_its_forces_are_added_up():
    files = {"tanks.csv": ROSTER, "ford.yaml": TYPED[: TYPED.index("rules:\n")] + TYPED[TYPED.index("players:") :]}
    files["ford.yaml"] += "rosters: [tanks.csv]\n"
    builder = Project(MemoryStore(files)).builder("", "ford.yaml")
    levelled = builder.for_pricing(["tiger", "sherman"]).sketch
    assert {each.side: (each.body.text("like"), len(each.body.scalars("at"))) for each in levelled.units.values()} == {
        "allies": ("tiger", 3),
        "axis": ("tiger", 3),
    }
    assert levelled.refusal is None and set(levelled.taken) == {"A1", "E1"}
    assert builder.totals({"medium_tank": 80, "light_tank": 50}) == {"Allies": 160, "Axis": 50}
    assert builder.totals({"medium_tank": 80}) == {}
    with pytest.raises(ValueError, match="there is no crew in Hulk"):
        builder.for_pricing(["tiger", "hulk"])


def test_vehicles_are_called_as_the_roster_spells_them_and_start_unmarked():
    page = Builder({"tanks.csv": "Name,Like\nT-34/85,Medium tank\n"})
    page.write("begin", base="armor-board", rosters=["tanks.csv"])
    for side in "attackers", "attackers", "defenders":
        page.do("add", side=side, preset="t_34_85")
    assert [each["name"] for each in page.plan["map"]["counters"]] == ["T-34/85 1", "T-34/85 2", "T-34/85 (defenders)"]
    assert 'class="changed"' not in page.plan["map"]["html"]
    page.do("count", unit="defenders_t_34_85", by=-1)
    assert "(defenders)" not in page.text


@pytest.mark.parametrize("game", [id for id, path in bundled.games().items() if "\nboard:" in path.read_text()])
def test_every_vehicle_of_a_bundled_battle_can_be_removed_with_all_that_is_said_of_it(game):
    page = Builder(game=game)
    for force in [each for side in page.plan["sides"] for each in side["forces"]]:
        page.do("count", unit=force["id"], by=-len(force["vehicles"]))
    assert page.vehicles == {} and len(page.plan["to_do"]) == 2
