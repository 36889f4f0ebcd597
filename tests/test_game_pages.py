import re
import runpy
from pathlib import Path

import pytest

from cupola.ruleset import bundled

FOLDER = Path(__file__).parent.parent / "docs" / "games"
generate = runpy.run_path(str(FOLDER / "generate.py"))


def introduction(page):
    return page.read_text(encoding="utf-8").split(generate["START"])[0]


@pytest.mark.parametrize("ruleset", sorted(bundled.base_rulesets().keys() - {"core"}))
def test_each_game_has_a_fresh_page(ruleset):
    page = FOLDER / f"{ruleset}.md"
    assert page.read_text(encoding="utf-8") == generate["regenerated"](page), "run: python docs/games/generate.py"


def test_the_introductions_list_just_the_bundled_games_and_house_rules():
    listed = {name for page in generate["PAGES"] for name in re.findall(r"(?m)^\| `([a-z-]+)`", introduction(page))}
    assert listed == bundled.games().keys() | bundled.house_rules().keys()


def test_generating_mends_a_stale_page_and_keeps_what_is_around_it(tmp_path):
    page = tmp_path / "armor-actions.md"
    page.write_text(f"Before\n{generate['START']}\nstale\n{generate['END']}\nAfter\n")
    fresh = generate["regenerated"](page)
    assert fresh.startswith("Before\n") and fresh.endswith("\nAfter\n")
    assert "stale" not in fresh and "| `hull` | `int` |" in fresh
