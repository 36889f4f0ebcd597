"""A game on the page, taken up again: its story, its place in the list of saves, and its sheet."""

from test_workbench import Page

CHICKEN = """
    game: Chicken
    kinds: {vehicle: {speed: int = 1}}
    rules: {nerve: {script: "action floor_it(v: vehicle): v.speed += roll d6"}}
    vehicles: {coupe: {}, van: {}}
    players: {ann: {controls: [coupe], wants: coupe.speed}, bob: {controls: [van], wants: van.speed / 10}}
    steps: act(bob); act(ann)
"""


def test_a_finished_fight_is_told_again_and_listed_with_its_result():
    page = Page({"g.yaml": CHICKEN, "bad.json": "{"}, house="", game="g.yaml")
    save = page.table("begin", computer=["bob"])["save"]
    assert page.ask("saved.listed")[save] == {
        "title": "Chicken",
        "side": "The computer plays bob",
        "standing": "Under way",
    }
    ended = page.table("play", save=save, line="floor_it(coupe)")
    reloaded, before = Page(page.files, house=""), page.files[save]
    again = reloaded.table("play", save=save)
    assert again["lines"] and (again["lines"], again["ending"]) == (ended["lines"], ended["ending"])
    assert page.files[save] == before
    listed = reloaded.ask("saved.listed")
    assert (listed[save]["standing"], listed["bad.json"]["standing"]) == (
        f"Over. {ended['ending']['verdict']}",
        "Cannot be read",
    )
    page.files["g.yaml"] = CHICKEN.replace("+= roll d6", "+= 2 * roll d6")
    assert not Page(page.files, house="").table("play", save=save)["lines"]


def test_a_line_that_changes_who_rolls_is_passed_on_to_the_page():
    page = Page()
    save = page.table("begin", computer=[])["save"]
    assert page.table("play", save=save, line="dice typed")["typed_dice"] is True
    assert page.table("play", save=save, typed_dice=True, line="dice rolled")["typed_dice"] is False


def test_the_inner_steps_of_rules_are_not_offered_as_things_to_happen():
    events = {each["id"] for each in Page(game="two-tanks").table("begin", computer=[])["events"]}
    assert {"hit", "kill", "end_turn", "cook_off"} <= events and not {"check_hit", "strike_seat"} & events


def test_the_sheet_of_a_game_in_play_shows_how_it_stands():
    page = Page()
    save = page.table("begin", computer=[])["save"]
    first = page.ask("table.sheet", save=save, typed_dice=False, sort="quick")
    assert first == page.ask("rulebook.page", sort="quick")
    page.table("play", save=save, line="tank.hull = 1")
    page.game = "two-tanks"
    now = page.ask("table.sheet", save=save, typed_dice=False, sort="quick")
    assert "One hit" in now and now != first
