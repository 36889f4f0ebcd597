"""What a player of a bundled game is shown by default is in the game's words, in a terminal and in the workbench."""

import re
from html import unescape
from random import Random

import pytest

from cupola import MemorySaver, Terms, load_game, open_folder, run
from cupola.play.choices import Choice
from cupola.play.match import has_decisions
from cupola.report.choices import prompt
from cupola.report.colour import unstyle
from cupola.report.commentary import Commentary
from cupola.report.transcript import Transcript
from cupola.ruleset import bundled
from cupola.ruleset.store import Overlay
from cupola.telling.passages import passages
from cupola.telling.teller import Teller
from test_workbench import Page

GAMES = list(bundled.games())
SCRIPT = re.compile(r"\w*_\w+|\w+_|[^\W\d]\w+\.[^\W\d]\w+|\w+\(")  # an underscore, a dotted name or a call
NOT_SHOWN = {"id", "line", "save", "data", "exports", "lines", "actors", "field", "values", "first", "computer", "kind"}
ANSWERS, TAPS = 15, 4


def spelt_as_a_script(texts):
    return {found: text for text in texts for found in SCRIPT.findall(text)}


def quick_ways(game):
    """Each side by its own tactic, or else at random."""
    return {each.name: each.tactic.name if each.tactic else "random" for each in game.scenario.players}


@pytest.mark.parametrize("name", GAMES)
def test_in_a_terminal(desk, name):
    """Each decision is made by lot, and each roll is asked for. A long game is then left to the computer."""
    project, lot, shown = open_folder(), Random(1), []
    project.store = store = Overlay(project.store)

    def sit_down(game, **terms):
        referee = project.play(game, MemorySaver(store), Terms(seed=1, **terms))
        transcript, answers = Transcript(referee, lambda lines, _: shown.extend(map(unstyle, lines)), lambda: 100), []

        def answer(reply):
            transcript.tell(reply)
            shown.append(prompt(referee.match))
            question = referee.match.question
            answers.append(lot.choice(question.options) if isinstance(question, Choice) else "")
            return answers[-1] if len(answers) <= ANSWERS else None

        def type_in(*lines):
            for line in lines:
                transcript.tell(referee.answer(line, answer), line)
            assert not transcript.diagnostics

        transcript.begin()
        transcript.tell(referee.begin())
        return referee, type_in

    referee, type_in = sit_down(name, typed_dice=True)
    type_in("state", "actions", "events", *(f"state {each.full_name}" for each in referee.game.world.cast.entities[:4]))
    type_in(*["steps"] * bool(referee.game.scenario.steps), "state", "history")
    if referee.match.question:
        type_in("undo", "dice rolled")
    if referee.match.question:
        referee, type_in = sit_down(referee.file.name, plays=quick_ways(referee.game))
        type_in("state", "history")
    assert not referee.match.question
    assert spelt_as_a_script(each.replace(referee.file.name, "") for each in shown) == {}


@pytest.mark.parametrize("name", ["armor-duel", "hex-duel"])
def test_news_is_what_the_whole_story_would_add(name):
    game = load_game(name, overrides={f"{each.name}.plays": "random" for each in load_game(name).scenario.players})
    events, teller = run(game, seed=2).trace, Teller(game)
    commentary, told = Commentary(teller, game.state), 0
    for end in [*(at for at, each in enumerate(events) if each.probe.kind in ("roll", "choice")), len(events)]:
        whole = passages(teller, events[:end], game.state, True, told, end == len(events))
        news, told = commentary.news(events[:end], end == len(events)), end
        assert [(each.text, each.turn) for each in news] == [(each.text, each.turn) for each in whole]


def texts_in(view, key=""):
    if key in ("board", "html"):
        yield unescape(re.sub(r"<style.*?</style>|<[^>]*>", " ", view, flags=re.S))
    elif isinstance(view, dict):
        is_a_blank = "values" in view
        for name, each in view.items():
            yield from () if name in NOT_SHOWN or (is_a_blank and name == "name") else texts_in(each, name)
            yield from [name] if key == "facts" else ()
    elif isinstance(view, list):
        yield from (text for each in view for text in texts_in(each))
    elif isinstance(view, str):
        yield view


@pytest.mark.parametrize("name", GAMES)
def test_in_the_workbench(name):
    """Each tap plays the step again from its start. So after a few, a duel is played out by the computer."""
    page, lot, game = Page({}, "", name), Random(1), load_game(name)
    views = [view := page.table("begin", computer=[], typed_dice=True)]
    save = view["save"]
    views += (page.table("moves", save=save, typed_dice=True, actor=each) for each in view["actors"][:2])
    line = "steps"
    for _ in range(TAPS if game.scenario.steps else 0):
        views.append(view := page.table("play", save=save, typed_dice=True, line=line))
        if not view["question"]:
            break
        question = page.bench.kept["sitting"].referee.match.question
        line = lot.choice(question.options) if isinstance(question, Choice) else ""
    if has_decisions(game) and len(game.world.every["vehicle"]) == 2:
        ways = quick_ways(game)
        referee = page.bench.project.play(
            name, saver := MemorySaver(Overlay(page.bench.store)), Terms(seed=1, plays=ways)
        )
        referee.begin()
        page.files[referee.file.name] = saver.store.files[referee.file.path].decode()
        views.append(view := page.table("play", save=referee.file.name))
        assert re.match(r"A draw|[\w ]+ wins?", view["ending"]["verdict"])
        views += (story := page.ask("table.story", save=referee.file.name, typed_dice=False))
        assert story
    assert spelt_as_a_script(texts_in(views)) == {}


@pytest.mark.parametrize("text", ["fire_cannon", "sherman.hull", "load(main)"])
def test_the_search_finds_what_it_is_for(text):
    assert spelt_as_a_script([f"The gunner: {text}."])
