"""Pages in a real browser, which can reach nothing but the server that this file starts."""

import html
import json
import os
import re
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from cupola.ruleset import bundled

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)

pytestmark = pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="Chromium is not on PATH")

HEIGHTS = {"A4": {842, 843}, "Letter": {792}}  # in points
SCRIPT = "<script>ran=1</script>"
MARKUP = f"</title></svg>{SCRIPT}<img src=/fetched>"

# Opens each page at the width of a phone, and writes down what became of it.
HARNESS = """<!DOCTYPE html><link rel="icon" href="data:,">FRAMES<pre></pre><script>
onload = () => document.querySelector("pre").textContent = JSON.stringify(
  [...document.querySelectorAll("iframe")].map(({contentWindow: page, contentDocument: content}) => ({
    ran: Boolean(page.ran),
    active: [...content.querySelectorAll("script, img, iframe, object, embed")].map(each => each.tagName),
    fetched: page.performance.getEntriesByType("resource").map(each => each.name),
    text: content.body.innerText,
    drawn: [...content.querySelectorAll(".chart .plot > span")].map(each => each.textContent),
    overflow: content.documentElement.scrollWidth - content.documentElement.clientWidth,
  })))
</script>"""


def browse(desk, *arguments):
    assert BROWSER, "CI needs Chromium on PATH"
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking".split()
    flags += "--disable-component-update --disable-sync --no-proxy-server".split()
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", f"--user-data-dir={desk.folder / 'profile'}"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return subprocess.run([BROWSER, *flags, *arguments], capture_output=True, encoding="utf-8", timeout=120)


def opened(desk, pages):
    """What the browser made of each page, and every path that it asked for besides."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path.lstrip("/"))

    frames = "".join(f'<iframe src="{page}" width="375" height="800"></iframe>' for page in pages)
    desk.write("harness.html", HARNESS.replace("FRAMES", frames))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=desk.folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            address = f"http://127.0.0.1:{server.server_port}/harness.html"
            done = browse(desk, "--dump-dom", address)
        finally:
            server.shutdown()
    found = re.search(r"<pre>(.+?)</pre>", done.stdout, re.S)
    assert found, done.stderr
    return json.loads(html.unescape(found[1])), set(asked) - {"harness.html", *pages}


def made(desk, commands):
    pages = [f"page{at}.html" for at in range(len(commands))]
    for command, page in zip(commands, pages, strict=True):
        outcome = desk.cupola(f"{command} -o {page}")
        assert outcome.status == 0, outcome.text
    return pages


def test_the_harness_notices_a_script_and_a_fetch(desk):
    desk.write("raw.html", MARKUP)
    (page,), others = opened(desk, ["raw.html"])
    assert page["ran"] and page["active"] == ["SCRIPT", "IMG"] and others == {"fetched"}


def test_a_designers_markup_stays_text(desk):
    desk.write(
        "odd.yaml",
        f"""
        ruleset: odd
        title: '"{MARKUP}'
        text: {MARKUP}
        extends: [./jeeps.yaml]
        constants: {{motto: '"{SCRIPT}"'}}
        assumed: {{motto: '{MARKUP}'}}
        change:
          tables: {{mine: {{rows: {{1: {{label: '{MARKUP}', script: pass}}}}}}}}
        rules:
          shouting:
            text: {MARKUP}
            cite: {MARKUP}
            ruling: {MARKUP}
            script: forbid stand(o) when o.moves > 9 because "{MARKUP}"
        """,
    )
    desk.write(
        "game.yaml",
        f"""
        game: {MARKUP}
        rulesets: [./odd.yaml]
        vehicles: {{jeep: {{}}}}
        steps: mine(jeep)
        watch:
          {MARKUP}: '"{SCRIPT}" if jeep.ablaze else "$1 or $2"'
        """,
    )
    reports = ["odds game.yaml", "simulate game.yaml --trials 99 --seed 1", "compare game.yaml jeeps.yaml odd.yaml"]
    last = ["compare game.yaml --sweep jeep.armor=1,2", "sheet game.yaml --quick"]
    pages, others = opened(desk, made(desk, ["sheet odd.yaml", *reports, *last]))
    assert not others
    for page in pages:
        assert (page["ran"], page["active"], page["fetched"]) == (False, [], [])
        assert MARKUP in page["text"]
    for page in pages[1:4]:
        assert {SCRIPT, "$1 or $2"} <= set(page["drawn"])


def test_the_bundled_pages_fit_a_phone_and_fetch_nothing(desk):
    sheets = [f"sheet {each}" for each in ("club-night two-dice-damage medic", "hex-crew", "car-combat")]
    sheets += [f"sheet {each} --quick" for each in ("two-tanks medic", "hex-bail-out", "car-loaded-pickup")]
    pages, others = opened(desk, made(desk, [*sheets, "compare patrol.yaml --sweep jeep.armor=1..12"]))
    assert not others
    assert [(page["overflow"], page["fetched"], page["active"]) for page in pages] == [(0, [], [])] * 7
    assert all("Made with Cupola" in page["text"] for page in pages)


def sides_printed(desk, name, paper):
    (page,) = made(desk, [f"sheet {name} --quick"])
    text = (desk.folder / page).read_text(encoding="utf-8")
    page = desk.write("paper.html", text.replace("</style>", f"@page {{ size: {paper}; }}</style>").encode())
    browse(desk, f"--print-to-pdf={desk.folder / 'out.pdf'}", page.as_uri())
    pdf = (desk.folder / "out.pdf").read_bytes()
    assert {round(float(each)) for each in re.findall(rb"/MediaBox \[0 0 \S+ (\S+)\]", pdf)} <= HEIGHTS[paper]
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def has_two_vehicles(path):
    vehicles = yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader).get("vehicles", {})
    return sum(int(each.get("copies", 1)) for each in vehicles.values()) == 2


@pytest.mark.parametrize("paper", HEIGHTS)
@pytest.mark.parametrize("game", [name for name, path in bundled.games().items() if has_two_vehicles(path)])
def test_a_game_of_two_vehicles_prints_on_two_sides_at_most(desk, game, paper):
    assert sides_printed(desk, game, paper) in (1, 2)


@pytest.mark.parametrize("ruleset", ["armor-actions", "hex-crew", "car-combat"])
def test_a_ruleset_prints_on_two_sides_at_most(desk, ruleset):
    assert sides_printed(desk, ruleset, "Letter") in (1, 2)


def test_further_cards_go_on_further_sides(desk):
    assert sides_printed(desk, "armor-skirmish", "A4") in (3, 4)
