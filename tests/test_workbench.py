"""What the page asks, with no browser. web/tests drives the page itself."""

import json
import shlex
from base64 import b64decode, b64encode
from pathlib import Path

import pytest

from cupola import MemoryStore, Project, as_json
from cupola.project import project
from cupola.workbench.bench import Bench

EXAMPLES = Path(__file__).parent.parent / "web" / "examples"
SANDBAGS = (EXAMPLES / "sandbags.yaml").read_text()


class Page:
    def __init__(self, files=None, house="mine.yaml", game="one-hit"):
        self.files, self.house, self.game = {"mine.yaml": SANDBAGS} if files is None else files, house, game
        self.news, self.goes_on = [], True
        self.bench = Bench(lambda news: self.news.append(json.loads(news)) or self.goes_on)

    def reply(self, ask, **arguments):
        files = {name: b64encode(text.encode()).decode() for name, text in self.files.items()}
        request = {"ask": ask, "arguments": arguments, "files": files, "house": self.house, "game": self.game}
        request["effort"] = 0.02
        return json.loads(self.bench.answer(json.dumps(request)))

    def ask(self, ask, **arguments):
        reply = self.reply(ask, **arguments)
        assert "answer" in reply, reply
        return reply["answer"]

    def alter(self, ask, **arguments):
        altered = self.ask(f"rulebook.{ask}", **arguments)
        for name, data in altered["files"].items():
            if data is None:
                del self.files[name]
                self.bench.store.remove(name)
            else:
                self.files[name] = b64decode(data).decode()
        self.house, self.game = altered["house"], altered["game"]

    def fill(self, setting, value):
        self.alter("fill", slot=setting["slot"], value=value)

    def figure(self, label):
        rules = self.ask("rulebook.rules")
        return labelled([*rules["figures"], *rules["defaults"]], label)

    def cells(self, table):
        tables = self.ask("rulebook.rules")["tables"]
        return next(each["cells"] for each in tables if each["printed"]["entry"]["id"] == table)

    def gists(self, **question):
        sections = self.ask("results.view", question=question)["sections"]
        return {each["name"]: (each["gist"]["was"], each["gist"]["now"]) for each in sections if each["gist"]}

    def table(self, ask, **arguments):
        view = self.ask(f"table.{ask}", **{"typed_dice": False, **arguments})
        if "data" in view:
            self.files[view["save"]] = b64decode(view["data"]).decode()
            self.files |= {name: b64decode(data).decode() for name, data in view["exports"].items()}
        return view


def labelled(settings, label):
    return next(each for each in settings if each["label"] == label)


@pytest.mark.parametrize(
    ("house", "game"), [("sandbags", "one-hit"), ("escape-hatches", "hex-bail-out"), ("flak-jackets", "car-changeover")]
)
def test_each_example_is_sound_and_all_that_it_offers_can_be_written(house, game):
    text = (EXAMPLES / f"{house}.yaml").read_text()
    page = Page({"mine.yaml": text}, game=game)
    assert page.ask("editing.problems") == []
    assert [each["problems"] for each in page.ask("editing.examples", file="mine.yaml")] == [[]]
    assert any(was != now for was, now in page.gists().values())
    rules = page.ask("rulebook.rules")
    for table in rules["tables"]:  # each table's last cell takes the result of its first
        rows = table["cells"]["rows"]
        page.fill(rows[-1][-1], rows[0][0]["value"])
    assert page.files["mine.yaml"].startswith(text)
    for table in page.ask("rulebook.rules")["tables"]:
        rows = table["cells"]["rows"]
        assert rows[-1][-1]["value"] == rows[0][0]["value"]
        page.fill(rows[-1][-1], None)
    assert page.files["mine.yaml"] == text


def test_a_figure_is_changed_where_it_stands_or_under_change():
    page = Page()
    assert page.gists()["knocked out"] == ("20.14%", "13.50%")
    page.fill(page.figure("Sandbag save"), "4")
    assert page.files["mine.yaml"] == SANDBAGS.replace("save: 5", "save: 4")
    assert page.gists()["knocked out"] == ("20.14%", "10.19%")
    page.fill(page.figure("Actions per turn"), "2")
    page.fill(page.figure("Vehicle: hull"), "1")
    assert page.files["mine.yaml"].endswith(
        "change:\n  constants:\n    actions_per_turn: 2\n  kinds:\n    vehicle:\n      hull: 1\n"
    )
    changed = page.figure("Actions per turn")
    assert (changed["value"], changed["was"]) == ("2", "3")
    page.fill(changed, "3")
    page.fill(page.figure("Vehicle: hull"), None)
    assert page.files["mine.yaml"] == SANDBAGS.replace("save: 5", "save: 4")


@pytest.mark.parametrize("typed", ["lots", "", "[1", "1\nrules: {}"])
def test_a_value_that_does_not_work_is_refused(typed):
    page = Page()
    assert page.reply("rulebook.fill", slot=page.figure("Actions per turn")["slot"], value=typed)["problems"]


def test_a_field_of_the_house_rule_keeps_its_type():
    page = Page({"mine.yaml": "ruleset: mine\nextends: [armor-actions]\nkinds:\n  vehicle: {bags: int = 2}  # mine\n"})
    page.fill(page.figure("Vehicle: bags"), "3")
    assert page.files["mine.yaml"].endswith("{bags: int = 3}  # mine\n")


def test_part_of_a_row_is_given_another_result():
    page = Page({"mine.yaml": "ruleset: mine\nextends: [two-dice-damage]\n"})
    cells = page.cells("damage_type")
    slot = cells["new_row"] | {"keys": [*cells["new_row"]["keys"], "5"]}
    page.alter("fill", slot=slot, value=cells["results"][-1]["value"])
    left = page.cells("damage_type")["rows"][1][0]
    page.fill(left, cells["results"][0]["value"])
    assert page.files["mine.yaml"].endswith(
        "        5: {label: Cook-off, script: cook_off(v)}\n        '4, 6': {label: No damage, script: pass}\n"
    )


def test_a_preset_is_altered_in_the_house_rule_and_a_piece_in_a_copy_of_the_game():
    page = Page()
    tank, *_, main, _ = page.ask("rulebook.preset", id="medium_tank")
    page.fill(labelled(tank["settings"], "Hull"), "1")
    page.fill(labelled(main["settings"], "Penetration"), "9")
    assert labelled(page.ask("rulebook.preset", id="medium_tank")[-2]["settings"], "Penetration")["value"] == "9"
    assert page.gists()["hull"][1] < "1"
    page.alter("switch", id="veterans", is_on=True)
    page.alter("switch", id="wet-stowage", is_on=True)
    tank, *_ = page.ask("rulebook.piece", id="tank")
    page.fill(labelled(tank["settings"], "Wet stowage"), "false")
    page.fill(labelled(page.ask("rulebook.piece", id="tank")[1]["settings"], "Veteran"), "true")
    assert page.game == "my-one-hit.yaml"
    assert "wet-stowage: {wet_stowage: false}" in page.files[page.game]
    assert page.gists(watch=["tank.commander.veteran"]) == {"tank.commander.veteran": (None, "100.00%")}
    assert page.gists()["knocked out"][0] == "20.14%"


def test_house_rules_are_switched():
    page = Page({}, house="")
    assert page.gists()["knocked out"] == (None, "20.14%")
    page.alter("switch", id="club-night", is_on=True)
    assert page.files == {"my-rules.yaml": "ruleset: my-rules\nextends: [armor-actions, club-night]\n"}
    switches = {each["id"]: each for each in page.ask("rulebook.rules")["switches"]}
    assert "car-book-table" not in switches
    assert (switches["wet-stowage"]["is_on"], switches["wet-stowage"]["is_fixed"]) == (True, True)
    page.alter("switch", id="club-night", is_on=False)
    assert page.files == {"my-rules.yaml": "ruleset: my-rules\nextends: [armor-actions]\n"}


def test_a_figure_of_the_games_own_add_on_brings_that_in():
    page = Page(game="armor-duel")
    figure = next(each for each in page.ask("rulebook.rules")["figures"] if each["slot"]["needs"] == "armor-battle")
    page.fill(figure, f"{figure['value']} + 0")
    assert "extends: [armor-actions, armor-battle]" in page.files["mine.yaml"]


def test_a_game_that_lists_the_house_rule_is_compared_without_it():
    game = "game: Mine\nrulesets: [./mine.yaml]\nvehicles: {t: {}}\nsteps: cook_off(t)\nwatch: {lost: t.cooked_off}"
    page = Page({"mine.yaml": SANDBAGS, "game.yaml": game}, game="game.yaml")
    assert page.gists() == {"lost": ("100.00%", "66.67%")}


def test_a_spreadsheet_becomes_a_roster_and_stays_the_one_copy():
    page = Page({"mine.yaml": SANDBAGS, "tanks.csv": "Name,Like,Hull\nTiger,Medium tank,7\n"})
    survey = page.ask("editing.survey")
    assert survey["unused_sheets"] == ["tanks.csv"]
    assert {"one-hit", "armor-duel"} <= {each["id"] for each in survey["games"]} - {"hex-duel"}
    page.alter("add_roster", file="tanks.csv")
    hull = labelled(page.ask("rulebook.preset", id="tiger")[0]["settings"], "Hull")
    assert (hull["value"], hull["slot"], page.ask("editing.survey")["unused_sheets"]) == ("7", None, [])


def test_a_scenario_that_needs_the_house_rule_is_shown_under_that_alone():
    game = "game: G\nrulesets: [armor-actions]\nsteps: pass\nwatch: {save: sandbag_save}"
    view = Page({"mine.yaml": SANDBAGS, "game.yaml": game}, game="game.yaml").ask("results.view", question={})
    assert (view["sections"][0]["gist"]["was"], view["sections"][0]["gist"]["now"]) == (None, "5.00")
    assert "sandbag_save" in view["findings"][0]


def test_the_editor_is_answered():
    page = Page({"mine.yaml": SANDBAGS.replace("damage_hull(v)", "damage_hul(v)")})
    (problem,) = page.ask("editing.problems")
    assert (problem["place"]["line"], problem["replacement"]) == (13, "damage_hull")
    at = {"file": "mine.yaml", "line": 12, "column": 20}
    assert "cook_off" in [each["text"] for each in page.ask("editing.complete", **at)["items"]]
    assert "cook_off" in page.ask("editing.hover", **at)["sections"][0]["lines"][0]
    place = page.ask("editing.definition", **at)
    assert place["file"].startswith("bundled:armor-actions/")
    assert "event cook_off" in page.ask("editing.source", file=place["file"]).split("\n")[place["line"] - 1]


@pytest.mark.parametrize(
    "question", [{"given": "tank.hull > 0"}, {"sweeps": [["sandbag_save", "2..4"]]}, {"sort": "weigh"}]
)
def test_a_report_names_the_command_that_gives_the_same_figures(desk, question):
    page = Page()
    desk.write("mine.yaml", SANDBAGS)
    report = page.ask("results.file", question=question, form="html")
    command = report.partition("<pre>cupola ")[2].partition("</pre>")[0].replace("&#39;", "'").replace("&gt;", ">")
    printed = desk.cupola(f"{shlex.join(shlex.split(command))} --format csv")
    assert printed.out.splitlines() == page.ask("results.file", question=question, form="csv").splitlines()


def test_slow_odds_are_estimated_first_and_can_be_stopped(monkeypatch):
    monkeypatch.setattr(project, "SECONDS_TO_AN_ESTIMATE", 0)
    page = Page(game="two-tanks")
    exact = page.ask("results.view", question={})
    (estimate,) = [each["estimate"] for each in page.news if "estimate" in each]
    assert estimate["trials"] and not exact["trials"]
    page.goes_on = False
    assert page.reply("results.view", question={"watch": ["sherman.hull"]}) == {"stopped": True}


def test_a_story_and_a_counterexample():
    never = "game: G\nrulesets: [armor-actions]\nvehicles: {t: {like: light_tank}}\nnever: [t.gunner.exposed]"
    page = Page({"mine.yaml": SANDBAGS, "game.yaml": never})
    assert page.ask("stories.story", seed=1, watch=[])["lines"][0]["text"].startswith("hit(tank")
    page.game = "game.yaml"
    verdict = page.ask("stories.verify", depth=1)
    assert (verdict["is_sound"], verdict["lines"][0]["text"]) == (False, "turn_out(gunner)")


def test_an_export_is_a_file_of_its_own_and_no_file_is_written_over():
    page = Page(game="two-tanks")
    save = page.table("begin", computer=[])["save"]
    page.table("play", save=save, line="panzer.hull = 1")
    before = dict(page.files)
    page.files["theirs.save.json"] = before["theirs.save.json"] = "{}"
    for line in ("export mine", "export ../out", "save theirs"):
        assert [each["code"] for each in page.table("play", save=save, line=line)["problems"]] == ["unwritable-file"]
    page.table("play", save=save, line="export next")
    assert "hull: 1" in page.files.pop("next.yaml")
    assert page.files == before


def test_a_step_on_the_page_finishes_under_the_rules_that_it_began_with():
    rules = (
        "game: G\nkinds: {game: {n: int = 0}}\nrules: {r: {script: 'event go(): game.n += roll d6 * 1 + roll d6'}}\n"
    )
    page = Page({"g.yaml": rules}, house="", game="g.yaml")
    save = page.table("begin", computer=[])["save"]
    for line in ("go()", "3"):
        page.table("play", save=save, typed_dice=True, line=line)
    page.files["g.yaml"], before = rules.replace("* 1", "* 100"), page.files[save]
    assert "under the rules that it began with" in " ".join(page.table("play", save=save, typed_dice=True)["notes"])
    assert page.files[save] == before
    views = [page.table("play", save=save, typed_dice=True, line=line) for line in ("2", "go()", "1", "1")]
    assert [each["changes"] for each in views[-1]["history"]] == [["N: 0 -> 5"], ["N: 5 -> 106"]]


def test_a_fight_that_the_page_of_0_2_0_stored_opens_where_it_stood():
    stored = Path(__file__).parent / "fixtures" / "saves-0.2.0" / "workbench"
    files = {path.name: path.read_text(encoding="utf-8") for path in stored.iterdir()}
    page = Page(dict(files), house="sandbags.yaml", game="armor-duel")
    view = page.table("play", save="armor-duel.save.json", typed_dice=True)
    assert (view["question"]["text"], page.files) == ("Allies to choose, for the Sherman's gunner", files)
    assert "kept no copy" not in " ".join(view["notes"])


def test_a_game_is_refereed_and_its_save_is_the_command_lines(desk):
    page = Page(game="two-tanks")
    save = page.table("begin", computer=[])["save"]
    moves = page.table("moves", save=save, actor="sherman.gunner")
    assert "driver" in next(each for each in moves["refused"] if each["name"].startswith("Drive slow"))["reasons"][0]
    fire = next(each for each in moves["permitted"] if each["id"] == "fire_cannon")
    values = {each["name"]: each["first"] for each in fire["blanks"]}
    judged = page.table("judge", save=save, name="fire_cannon", values=values)
    assert judged == {"line": "fire_cannon(sherman.gunner, sherman.main, panzer)", "reasons": [], "words": ""}
    assert page.table("play", save=save, typed_dice=True, line="hit panzer")["question"]["kind"] == "roll"
    page = Page(page.files)  # as after a reload
    assert page.table("play", save=save, typed_dice=True)["question"]["sides"] == 6
    view = page.table("play", save=save, typed_dice=True, line="2")
    assert view["history"][0]["changes"] == ["The Panzer's hull: 3 -> 2"]
    for name, text in page.files.items():
        desk.write(name, text.encode())
    resumed = desk.cupola(f"play {save} --format json", input="").json
    assert (resumed["state"]["panzer"]["hull"], len(resumed["notes"])) == (2, 2)
    assert page.table("play", save=save, line="undo")["history"] == []


def test_a_fight_against_the_computer_is_played_to_its_end():
    game = """
        game: Chicken
        kinds: {vehicle: {speed: int = 1}}
        rules: {nerve: {script: "action floor_it(v: vehicle): v.speed = v.speed + 1 if roll d6 > v.speed + 1 else 0"}}
        vehicles: {coupe: {}, van: {}}
        players: {ann: {controls: [coupe], wants: coupe.speed}, bob: {controls: [van], wants: van.speed}}
        steps: act(bob); act(ann)
    """
    page = Page({"game.yaml": game}, house="", game="game.yaml")
    view = page.table("begin", computer=["bob"])
    assert view["question"]["groups"][0]["buttons"][0]["line"] == "floor_it(coupe)"
    advice = page.table("play", save=view["save"], line="advise")["advice"]
    assert [each["option"] for each in advice["options"]] == ["Coupe: floor it", "Pass: end Ann's actions"]
    assert advice["columns"] == ["win", "draw", "lose", "points"]
    ending = page.table("play", save=view["save"], line=view["question"]["options"][0]["line"])["ending"]
    assert ending["facts"]["Points"].startswith("Ann 1, Bob ")
    assert Page(page.files, house="").table("play", save=view["save"])["ending"] == ending


def test_an_earlier_column_is_kept_only_while_its_game_is_the_same():
    store = MemoryStore({"mine.yaml": SANDBAGS})
    asked = Project(store)
    first = asked.compare("one-hit", extra=["mine.yaml"])
    store.write("mine.yaml", SANDBAGS.replace("save: 5", "save: 4"))
    for question in ({}, {"overrides": {"tank.hull": 1}}, {"given": "tank.hull > 0"}):
        again = asked.compare("one-hit", extra=["mine.yaml"], earlier=first, **question)
        assert as_json(again) == as_json(asked.compare("one-hit", extra=["mine.yaml"], **question))
        assert (again.columns[0].result is first.columns[0].result) == (not question)


def test_files_that_are_added_are_put_to_use_if_they_fit():
    hatches, game = (EXAMPLES / "escape-hatches.yaml").read_text(), "game: G\nrulesets: [car-combat]"
    page = Page(
        {
            "mine.yaml": SANDBAGS,
            "more.yaml": "ruleset: more\nextends: [./mine.yaml]",
            "hex.yaml": hatches,
            "car.yaml": game,
        }
    )
    assert page.ask("editing.choose", names=["mine.yaml", "more.yaml"]) == {"house": "more.yaml", "game": "one-hit"}
    assert page.ask("editing.choose", names=["hex.yaml"])["game"].startswith("hex-")
    assert page.ask("editing.choose", names=["car.yaml"]) == {"house": "", "game": "car.yaml"}


def test_an_altered_preset_is_told_by_what_differs():
    page = Page({"mine.yaml": "ruleset: mine\nextends: [armor-actions]\nchange: {presets: {light_tank: {hull: 1}}}"})
    (difference,) = page.ask("rulebook.rules")["differences"]
    assert (difference["was"], difference["now"]) == ("hull 2", "hull 1")


def test_news_in_brief_has_what_is_new_and_nets_its_changes():
    game = """
        game: Bumps
        kinds: {vehicle: {dents: int = 0, is_busy: bool = false, is_hit: bool = false}}
        rules:
          bumps:
            script: |
              event bump(v: vehicle):
                v.is_busy = true; v.is_busy = false; v.dents += 1; v.dents += 1
                v.dents += roll d6
              after bump(v): v.is_hit = true
        vehicles: {van: {}}
    """
    page = Page({"game.yaml": game}, house="", game="game.yaml")
    save = page.table("begin", computer=[])["save"]
    briefs = [page.table("play", save=save, typed_dice=True, line=line)["brief"] for line in ("bump van", "3")]
    (first,), (same, second) = ([each["text"] for each in brief] for brief in briefs)
    assert "from 0 to 2" in first and first == same and "olls 3" in second and " to 5" in second
    assert "busy" not in first + second and ": bump." not in second


def test_the_odds_that_a_house_rule_moves_come_first():
    page = Page({"mine.yaml": (EXAMPLES / "escape-hatches.yaml").read_text()}, game="hex-bail-out")
    moved = [bool(each["gist"]["change"]) for each in page.ask("results.view", question={})["sections"] if each["gist"]]
    assert moved[0] and not moved[-1]
