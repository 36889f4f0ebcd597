"""What each vehicle is worth on the board of a battle."""

from msgspec.structs import replace

from cupola.check.words import capitalized
from cupola.report import points as priced
from cupola.report.pages.price_tables import price_tables
from cupola.report.pages.rendering import render
from cupola.workbench.bench import Bench
from cupola.workbench.problems import Json, for_the_page


def view(bench: Bench, presets: list[str], price: int) -> Json:
    """The first of the presets has that price. The last answer is kept, since it may have taken minutes."""
    key, (known, last) = (bench.house, bench.game, presets, price, bench.rule_files()), bench.kept.get("points", (0, 0))
    if key != known:
        found, totals = bench.project.price_battle(bench.house, bench.game, presets, price)
        found = replace(found, prices=[replace(it, title=capitalized(it.title)) for it in found.prices])
        notes = for_the_page(priced.qualifications(found))
        last = {
            "html": render("prices.html", prices=price_tables(found), report={"notes": []}),
            "totals": totals,
            "notes": [f"From {priced.how(found)}.", *notes],
            "csv": priced.points_csv(found),
        }
        bench.kept["points"] = key, last
    shown: Json = last
    return shown
