"""The editor server, through a real client on its standard input and output. `‸` marks a cursor."""

import asyncio
import json
import re
import subprocess
import sys
from itertools import count

import openpyxl
import pytest
from lsprotocol import types
from markdown_it import MarkdownIt
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient

HOUSE = "ruleset: house\nextends: [./jeeps.yaml]\n"
GAME = "game: g\nrulesets: [./jeeps.yaml]\nvehicles:\n  jeep:\n    occupants: {ann: {}}\n"
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def script(text, head=HOUSE):
    return head + "rules:\n  mine_own:\n    script: |\n" + "".join(f"      {line}\n" for line in text.split("\n"))


class Editor:
    def __init__(self, encoding=None, command=("-m", "cupola", "lsp"), hover_format=types.MarkupKind.Markdown):
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("tests", "1")
        self.codec, self.unit = CODECS[encoding or "utf-16"]
        self.texts, self.versions, self.shown, self.log = {}, {}, {}, []
        self.numbers = count(1)

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self.shown[params.uri] = params
            self.log.append(params)

        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]) if encoding else None,
            text_document=types.TextDocumentClientCapabilities(
                hover=types.HoverClientCapabilities(False, [hover_format])
            ),
        )
        self.run(self.client.start_io(sys.executable, *command))
        self.agreed = self.run(self.client.initialize_async(types.InitializeParams(capabilities))).capabilities
        self.notify(self.client.initialized, types.InitializedParams())

    def run(self, work):
        return self.loop.run_until_complete(asyncio.wait_for(work, 60))

    def notify(self, method, params):
        async def send():
            method(params)

        self.run(send())

    def quit(self):
        self.run(self.client.shutdown_async(None))
        self.notify(self.client.exit, None)
        self.run(self.client.stop())
        self.loop.close()

    def width(self, text):
        return len(text.encode(self.codec)) // self.unit

    def type(self, path, text=None):
        """Open the file or replace its text, saving nothing. Gives the cursor."""
        before, _, after = (path.read_text() if text is None else text).partition("‸")
        uri, version = path.as_uri(), next(self.numbers)
        if uri in self.texts:
            whole = types.TextDocumentContentChangeWholeDocument(before + after)
            params = types.DidChangeTextDocumentParams(types.VersionedTextDocumentIdentifier(version, uri), [whole])
            self.notify(self.client.text_document_did_change, params)
        else:
            item = types.TextDocumentItem(uri, "yaml", version, before + after)
            self.notify(self.client.text_document_did_open, types.DidOpenTextDocumentParams(item))
        self.texts[uri], self.versions[uri] = before + after, version
        lines = re.split("\r\n?|\n", before)
        return types.TextDocumentIdentifier(uri), types.Position(len(lines) - 1, self.width(lines[-1]))

    def close(self, uri):
        del self.texts[uri], self.versions[uri]
        params = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
        self.notify(self.client.text_document_did_close, params)

    def problems(self, path, codes):
        """Wait until exactly these codes are shown for the file as it now stands."""
        uri = path.as_uri()

        async def shown():
            while True:
                news = self.shown.get(uri)
                if news and news.version == self.versions.get(uri) and [d.code for d in news.diagnostics] == codes:
                    return list(news.diagnostics)
                await asyncio.sleep(0.005)

        try:
            return self.run(shown())
        except TimeoutError:
            pytest.fail(f"wanted {codes}, but the editor shows {self.shown.get(uri)}")

    def split(self, text, range):
        """The text before a range on one line, in it, and after it."""
        lines = re.findall("[^\r\n]*(?:\r\n?|\n|$)", text)
        row, start, end = range.start.line, range.start.character * self.unit, range.end.character * self.unit
        data = lines[row].encode(self.codec)
        before, inside, after = (part.decode(self.codec) for part in (data[:start], data[start:end], data[end:]))
        return "".join(lines[:row]) + before, inside, after + "".join(lines[row + 1 :])

    def edited(self, path, edit):
        before, _, after = self.split(self.texts[path.as_uri()], edit.range)
        return before + edit.new_text + after

    def complete(self, path, text):
        found = self.run(self.client.text_document_completion_async(types.CompletionParams(*self.type(path, text))))
        return {item.label: item for item in sorted(found.items, key=lambda item: item.sort_text)}

    def definition(self, path, text):
        return self.run(self.client.text_document_definition_async(types.DefinitionParams(*self.type(path, text))))

    def hover(self, path, text):
        found = self.run(self.client.text_document_hover_async(types.HoverParams(*self.type(path, text))))
        return found and found.contents.value

    def fixes(self, path, text):
        document, at = self.type(path, text)
        params = types.CodeActionParams(document, types.Range(at, at), types.CodeActionContext([]))
        actions = self.run(self.client.text_document_code_action_async(params))
        return [self.edited(path, edit) for action in actions for edit in action.edit.changes[document.uri]]


@pytest.fixture(scope="module")
def running():
    editor = Editor()
    yield editor
    editor.quit()


@pytest.fixture
def editor(running):
    yield running
    for uri in list(running.texts):
        running.close(uri)


@pytest.fixture
def house(desk):
    return desk.folder / "my house é.yaml"


@pytest.fixture
def jeeps(desk):
    return desk.folder / "jeeps.yaml"


def test_diagnostics_follow_unsaved_text(editor, house):
    text = script("after dent(v): v.armr = 1")
    editor.type(house, text)
    [problem] = editor.problems(house, ["unknown-field"])
    assert editor.split(text, problem.range)[1] == "armr"
    assert "did you mean `armor`?" in problem.message
    assert problem.severity == types.DiagnosticSeverity.Error
    editor.type(house, HOUSE + "constants: {spare: 1}\n")
    assert editor.problems(house, ["unused-constant"])[0].severity == types.DiagnosticSeverity.Warning
    assert not house.exists()


def test_a_burst_of_typing_is_not_checked_key_by_key(editor, house):
    for length in range(1, 31):
        editor.type(house, script(f"after dent(v): v.{'x' * length} = 1"))
    editor.problems(house, ["unknown-field"])
    assert sum(news.uri == house.as_uri() for news in editor.log) < 15


def test_editing_a_base_rechecks_what_is_built_on_it(editor, desk, jeeps):
    sandbags, patrol = desk.folder / "sandbags.yaml", desk.folder / "patrol.yaml"
    editor.type(sandbags)
    editor.type(patrol)
    editor.problems(patrol, [])
    editor.type(jeeps, jeeps.read_text().replace("ablaze", "burning"))
    editor.problems(sandbags, ["unknown-field"])
    editor.problems(patrol, ["unknown-field"])
    editor.close(jeeps.as_uri())
    editor.problems(sandbags, [])
    editor.problems(patrol, [])


def test_an_error_in_a_closed_base_is_shown_there_and_at_the_link_and_cleared(editor, house, jeeps):
    sound = jeeps.read_text()
    jeeps.write_text(sound.replace("v.armor - 1", "v.armr - 1"))
    editor.type(house, HOUSE)
    [link] = editor.problems(house, ["unknown-field"])
    [problem] = editor.problems(jeeps, ["unknown-field"])
    assert editor.split(HOUSE, link.range)[1] == "./jeeps.yaml"
    assert link.related_information[0].location == types.Location(jeeps.as_uri(), problem.range)
    editor.type(house, "ruleset: house\n")
    editor.problems(jeeps, [])
    editor.type(house, HOUSE)
    editor.problems(jeeps, ["unknown-field"])
    jeeps.write_text(sound)
    event = types.FileEvent(jeeps.as_uri(), types.FileChangeType.Changed)
    editor.notify(editor.client.workspace_did_change_watched_files, types.DidChangeWatchedFilesParams([event]))
    editor.problems(jeeps, [])
    editor.problems(house, [])


def test_a_spreadsheet_is_followed_as_it_is_saved(editor, desk, house, jeeps):
    text, sheet = HOUSE + "rosters: [cars.csv, vans.xlsx]\n", desk.write("cars.csv", "Name;Armour\nWillys;2\n")
    book = openpyxl.Workbook()
    book.active.append(["Name", "Armor"])
    book.save("vans.xlsx")
    editor.type(house, text)
    [problem] = editor.problems(sheet, ["unknown-field"])
    assert editor.split(sheet.read_text(), problem.range)[1] == "Armour" and problem.message.startswith("cell B1: ")
    desk.write("cars.csv", "Name;Armor\nWillys;2\n")
    book.active.append(["Dodge", "thick"])
    book.save("vans.xlsx")
    event = types.FileEvent(sheet.as_uri(), types.FileChangeType.Changed)
    editor.notify(editor.client.workspace_did_change_watched_files, types.DidChangeWatchedFilesParams([event]))
    editor.problems(sheet, [])
    [problem] = editor.problems(house, ["wrong-type"])
    assert editor.split(text, problem.range)[1] == "vans.xlsx" and "#Sheet, cell B2: " in problem.message


def test_a_link_keeps_the_accents_of_its_file_name(editor, desk, house, jeeps):
    name = "coupe\u0301.yaml"
    desk.write(name, jeeps.read_text().replace("v.armor - 1", "v.armr - 1"))
    editor.type(house, f"ruleset: house\nextends: [./{name}]\n")
    [link] = editor.problems(house, ["unknown-field"])
    assert link.related_information[0].location.uri == (desk.folder / name).as_uri()


def test_a_base_that_appears_later_is_found(editor, desk, house):
    editor.type(house, "ruleset: house\nextends: [./later.yaml]\n")
    editor.problems(house, ["unknown-ruleset"])
    editor.type(desk.folder / "later.yaml", "ruleset: later\n")
    editor.problems(house, [])


def test_an_included_file_is_checked_through_its_ruleset(editor, desk):
    main = desk.write("big/ruleset.yaml", "ruleset: big\nextends: [../jeeps.yaml]\ninclude: [parts/more.yaml]\n")
    part = desk.write("big/parts/more.yaml", script("after dent(v): pass", ""))
    editor.type(part, script("after dnt(v): pass", ""))
    editor.problems(part, ["unknown-call"])
    assert "armor" in editor.complete(part, script("after dent(v): v.‸", ""))
    editor.problems(part, ["syntax"])
    editor.type(part)
    editor.problems(part, [])
    assert editor.definition(main, main.read_text().replace("more", "mo‸re")).uri == part.as_uri()
    editor.type(main, "ruleset: big\ninclude: [parts/more.yaml]\n")
    editor.problems(part, ["unknown-call"])


def test_names_are_still_known_after_an_edit_is_undone_at_once(editor, desk):
    desk.write("big/ruleset.yaml", "ruleset: big\nextends: [../jeeps.yaml]\ninclude: [more.yaml]\n")
    part = desk.write("big/more.yaml", "")
    text = script("after de‸nt(v): pass", "")
    assert "event dent" in editor.hover(part, text)
    editor.complete(part, script("after dent(v): v.‸", ""))
    assert "event dent" in editor.hover(part, text)


def test_other_peoples_yaml_is_left_alone_even_beside_a_broken_ruleset(editor, desk):
    desk.write("broken.yaml", "ruleset: broken\nrules: [\n")
    workflow = desk.folder / "ci.yaml"
    assert editor.complete(workflow, "name: CI\non: [push\njobs: ‸") == {}
    assert editor.problems(workflow, []) == []
    assert (desk.folder / "broken.yaml").as_uri() not in editor.shown


@pytest.mark.parametrize("encoding", CODECS)
def test_columns_are_counted_as_agreed(encoding, desk, house):
    editor = Editor(encoding)
    assert editor.agreed.position_encoding == encoding
    line = 'after dent(v): say "🚙é\u00a0\u2028戦{v.armr}"'
    for mark, line_end in (("", "\n"), ("\ufeff", "\r\n"), ("", "\r")):
        text = mark + script(line).replace("\n", line_end)
        assert editor.fixes(house, text.replace("armr", "ar‸mr")) == [text.replace("armr", "armor")]
        item = editor.complete(house, text.replace("armr", "ar‸"))["armor"]
        assert editor.edited(house, item.text_edit) == text.replace("armr", "armor")
        assert "vehicle.armor" in editor.hover(house, text.replace("armr", "‸armor"))
    first_line = "\ufeff{title: 🚙, ruleset: house, extends: [./jeps.yaml]}"
    assert editor.fixes(house, "‸" + first_line) == [first_line.replace("jeps", "jeeps")]
    closed = '{title: "🚙\u00a0", ruleset: base, constants: {größe: 1}}\r\n'
    for saved_as in ("utf-8-sig", "utf-16"):
        desk.write("base.yaml", closed.replace("\u00a0", " " if saved_as == "utf-16" else "\u00a0").encode(saved_as))
        found = editor.definition(house, "ruleset: house\nextends: [./base.yaml]\nchange: {constants: {grö‸ße: 2}}")
        assert (
            editor.split(closed.replace("\u00a0", " ") if saved_as == "utf-16" else closed, found.range)[1] == "größe"
        )
    editor.quit()


@pytest.mark.parametrize(
    ("text", "first", "absent"),
    [
        (script("fo‸"), "value event action", "dent"),
        (script("forbid ‸"), "stand", "dent wrecked"),
        (script("modify ‸"), "mine.key stand.cost", "mine dent"),
        (script("after dent(v),\n  ‸"), "set_up mine dent", "wrecked v"),
        (
            HOUSE + "constants: {usual_part: radio}\nkinds:\n  vehicle:\n    x: Part = ‸",
            "wheel radio winch usual_part",
            "",
        ),
        (script("allow stand(o) despite ‸"), "dents casualties", "dent"),
        (script("forbid stand(o) when o.‸"), "vehicle alive moves standing", "armor"),
        (script("forbid stand(o) when ‸"), "o moves_per_turn game wrecked", "dent roll pick"),
        (script("forbid stand(o) wh‸"), "when because", "o"),
        (script("after dent(v):\n  ‸"), "v game mine dent", "wrecked wheel usual"),
        (script("after dent(v):\n  if v.ar‸\n    pass"), "occupants weapons armor", "alive"),
        (script("after dent(v):\n  if first(v.occupants).‸"), "vehicle alive", "armor"),
        (script("after dent(v):\n  let n = 1\n  let w = v\n  dent(‸"), "v w n", "wheel"),
        (script("after dent(v):\n  if true:\n    let gone = 1\n  v.armor = ‸"), "moves_per_turn v", "gone"),
        (script("after dent(v): v.broken += [‸"), "wheel radio winch", "moves_per_turn"),
        (script("after dent(v):\n  if can ‸"), "stand", "dent"),
        (script('after dent(v): say "it has {v.‸'), "occupants", "alive"),
        (script("value f(v: vehicle) = [o.‸ for o in v.occupants]"), "vehicle alive", "armor"),
        (script("value f(v: vehicle) = count(o for o in v.occupants if o.‸"), "vehicle alive", "armor"),
        (script("value f(m: map of Part to int) = m[‸"), "wheel radio winch", "moves_per_turn"),
        (script("value f(m: map of ‸ to int) = 1"), "Part", "dent"),
        (script("value f() = every ‸"), "game vehicle occupant weapon Part", "dent"),
        (script("event f(n: int, gun: dice):\n  let x = roll ‸"), "gun", "dent"),
        (
            HOUSE + "kinds: {vehicle: {m: map of Part to int = 1}}\npresets:\n  p: {kind: vehicle, m: {‸}}",
            "wheel radio winch",
            "",
        ),
        (script("value f(v: ‸"), "int number bool text dice Part", "dent"),
        (HOUSE + "change:\n  tables:\n    mine:\n      rows:\n        3: if v.‸\n", "occupants", "alive"),
        (HOUSE + "change:\n  constants:\n    ‸\n", "moves_per_turn", "armor"),
        (HOUSE + "change:\n  kinds: {vehicle: {ar‸}}\n", "ablaze armor broken", "alive"),
        (HOUSE + "remove: [‸", "dents casualties", "dent"),
        ("ruleset: house\nextends: [./j‸]", "./jeeps.yaml ./sandbags.yaml", "./patrol.yaml"),
        (GAME + "    broken: [‸]", "wheel radio winch", "jeep"),
        (GAME + "    ablaze: ‸", "true false", "jeep wrecked"),
        (GAME + "odds: {not ann.‸", "vehicle alive", "armor"),
        (GAME + "odds:\n  wrecked(‸", "jeep", "dent"),
        (GAME + "steps: |\n  stand(‸", "ann", "wheel"),
        (GAME + "steps: |\n  stand(jeep.‸", "ann", "alive"),
    ],
)
def test_completion_knows_types(editor, house, text, first, absent):
    labels = list(editor.complete(house, text))
    assert labels[: len(first.split())] == first.split()
    assert set(labels).isdisjoint(absent.split())


@pytest.mark.parametrize(
    "text", [script('after dent(v): say "v.‸"'), script("after dent(v):\n  pass  # v.‸"), HOUSE + "title: On v.‸"]
)
def test_nothing_is_offered_in_prose(editor, house, text):
    assert editor.complete(house, text) == {}


def test_a_completion_shows_its_type_and_replaces_what_was_typed(editor, house):
    assert editor.complete(house, script("after dent(v): v.‸"))["armor"].detail == "vehicle.armor: int = 3"
    item = editor.complete(house, "ruleset: house\nextends: [hex-c‸]")["hex-crew"]
    assert editor.edited(house, item.text_edit) == "ruleset: house\nextends: [hex-crew]"


@pytest.mark.parametrize(
    ("text", "file", "line"),
    [
        (script("after de‸nt(v): pass"), "jeeps.yaml", "event dent(v: vehicle):"),
        (script("after dent(v): v.armor‸ = 1"), "jeeps.yaml", "armor: int = 3"),
        (script("after dent(v): v.broken += [‸radio]"), "jeeps.yaml", "Part: [wheel, radio, winch]"),
        (script("after dent(v):\n  let n = 1\n  v.armor = ‸n"), "", "let n = 1"),
        (script("allow stand(o) despite the_f‸allen"), "jeeps.yaml", "the_fallen:"),
        (script('forbid stand(o) as a because ""\nallow stand(o) despite ‸a'), "", 'forbid stand(o) as a because ""'),
        ("ruleset: house\nextends: [./je‸eps.yaml]", "jeeps.yaml", "ruleset: jeeps"),
        (GAME.replace("./jeeps", "./sand‸bags"), "sandbags.yaml", "ruleset: sandbags"),
        (HOUSE + "remove: [the_f‸allen]", "jeeps.yaml", "the_fallen:"),
        (HOUSE + "change: {constants: {mo‸ves_per_turn: 4}}", "jeeps.yaml", "moves_per_turn: 2"),
        (HOUSE + "change: {tables: {mi‸ne: {rows: {1: pass}}}}", "jeeps.yaml", "mine:"),
        (HOUSE + "change: {rules: {the_f‸allen: {text: Gone.}}}", "jeeps.yaml", "the_fallen:"),
        (HOUSE + "change: {kinds: {vehicle: {ar‸mor: 4}}}", "jeeps.yaml", "armor: int = 3"),
        (GAME + "  other: {like: je‸ep}", "", "jeep:"),
        (GAME + "  other: {occupants: {bob: {like: a‸nn}}}", "", "occupants: {ann: {}}"),
        (HOUSE + "presets:\n  a: {kind: vehicle}\n  b: {like: ‸a}", "", "a: {kind: vehicle}"),
        (
            HOUSE + "presets:\n  a: {kind: vehicle}\nexamples:\n  e: {vehicles: {a: {like: ‸a}}}",
            "",
            "a: {kind: vehicle}",
        ),
    ],
)
def test_go_to_definition(editor, desk, house, text, file, line):
    found = editor.definition(house, text)
    assert found.uri == (desk.folder / file if file else house).as_uri()
    lines = (desk.folder / file).read_text() if file else text.replace("‸", "")
    assert lines.split("\n")[found.range.start.line].strip() == line


def test_definitions_lead_into_bundled_rulesets(editor, house):
    assert editor.definition(house, "ruleset: house\nextends: [co‸re]").uri.endswith("/core/ruleset.yaml")


def test_hover_gives_a_rules_text_and_all_that_hooks_it(editor, house):
    text = script("modify st‸and.cost(o) by 1\n  when o.standing\nafter stand(o) when o.alive:\n  o.moves = 0")
    shown = editor.hover(house, text)
    assert "action stand(o: occupant) costs 1 from o.moves" in shown
    assert "Standing up to look around takes one move." in shown
    assert shown.partition("**Hooked by**\n")[2].split("\n")[1:-1] == [
        "mine_own (house): modify stand.cost(o) by 1 when o.standing",
        'standing_up (jeeps): forbid stand(o) when o.standing because "{o} is already standing"',
        'the_fallen (jeeps): forbid any action(o: occupant) when not o.alive because "{o} is dead"',
        "mine_own (house): after stand(o) when o.alive",
    ]


def test_hover_in_a_base_shows_the_hooks_of_open_house_rules(editor, desk, jeeps):
    editor.type(desk.folder / "sandbags.yaml")
    editor.problems(desk.folder / "sandbags.yaml", [])
    shown = editor.hover(jeeps, jeeps.read_text().replace("dents:", "de‸nts:"))
    assert "last_plate (sandbags): instead of dent(v) when v.armor == 1" in shown


def test_a_designers_text_stays_text_in_a_hover(editor, house):
    prose = ["```", "# <script>x</script> ![a](b.png) *c* <b>", "````", "~~~ [d](e)"]
    text = HOUSE + "rules:\n  lo‸ud:\n    cite: <i>\n    text: |\n" + "".join(f"      {line}\n" for line in prose)
    page = MarkdownIt().render(editor.hover(house, text))
    assert set(re.findall(r"<(\w+)", page)) == {"p", "strong", "pre", "code"}
    assert "```\n# &lt;script&gt;x&lt;/script&gt; ![a](b.png) *c* &lt;b&gt;\n````\n~~~ [d](e)" in page


@pytest.mark.parametrize(
    ("text", "slip", "meant"),
    [
        (script("after ‸dnt(v): pass"), "dnt", "dent"),
        (script("‸aftr dent(v): pass"), "aftr", "after"),
        (HOUSE + "‸constnts: {}", "constnts", "constants"),
        (HOUSE + "kinds: {vehicle: {‸x: lst of int}}", "lst", "list"),
        (HOUSE + "tables:\n  t:\n    key: wheel\n    rows:\n      ‸wheel, radoi: pass\n", "radoi", "radio"),
    ],
)
def test_quick_fixes_change_only_the_slip(editor, house, text, slip, meant):
    assert editor.fixes(house, text) == [text.replace("‸", "").replace(slip, meant)]


def test_every_request_is_answered_in_a_file_cut_off_anywhere(editor, desk, house):
    whole = (desk.folder / "sandbags.yaml").read_text()
    for end in range(0, len(whole), 13):
        for ask in (editor.complete, editor.hover, editor.definition, editor.fixes):
            ask(house, whole[:end] + "‸")
    for document, at in ((editor.type(house, HOUSE)[0], 99), (types.TextDocumentIdentifier("untitled:1"), 0)):
        params = types.HoverParams(document, types.Position(at, 99))
        assert editor.run(editor.client.text_document_hover_async(params)) is None
    editor.problems(house, [])


def test_a_fault_in_the_checker_does_not_end_the_server(house, jeeps):
    faulty = (
        "import cupola.editor.review as w; from cupola.cli import main; real = w.check_file;"
        "w.check_file = lambda path, *rest: 1 / 0 if 'house' in path.name else real(path, *rest); main()"
    )
    editor = Editor(command=("-c", faulty, "lsp", "--stdio"), hover_format=types.MarkupKind.PlainText)
    editor.type(house, HOUSE)
    assert "a fault in Cupola" in editor.problems(house, [None])[0].message
    with pytest.raises(JsonRpcException):
        editor.hover(house, HOUSE)
    shown = editor.hover(jeeps, jeeps.read_text().replace("dents:", "de‸nts:"))
    assert shown.startswith("rule dents, in jeeps\n\nA jeep with no armor left")
    editor.problems(jeeps, [])
    editor.quit()


def test_without_pygls_the_install_command_is_given():
    without = "import sys; sys.modules['pygls'] = None; from cupola.cli import main; main()"
    result = subprocess.run([sys.executable, "-c", without, "lsp"], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    assert 'pip install ".[lsp]"' in result.stderr


def test_requests_out_of_their_turn_get_the_protocols_errors():
    place = {"textDocument": {"uri": "file:///a.yaml"}, "position": {"line": 0, "character": 0}}
    hover, start = {"method": "textDocument/hover", "params": place}, {"method": "initialize"}
    start["params"] = {"capabilities": {}}
    item = {"uri": "file:///a.yaml", "languageId": "yaml", "version": 1, "text": "ruleset: ["}
    opening = {"method": "textDocument/didOpen", "params": {"textDocument": item}}
    requests = [hover, {"method": "shutdown"}, start, start, hover, {"method": "shutdown"}, hover]
    messages = [opening, *({"id": at, **each} for at, each in enumerate(requests)), opening, {"method": "exit"}]
    bodies = [json.dumps({"jsonrpc": "2.0", **each}) for each in messages]
    sent = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    done = subprocess.run([sys.executable, "-m", "cupola", "lsp"], input=sent.encode(), capture_output=True)
    answers = [json.loads(each) for each in re.split(rb"(?s)Content-Length.*?\r\n\r\n", done.stdout)[1:]]
    assert [each.get("error", {}).get("code") for each in answers] == [-32002, -32002, None, -32600, None, None, -32600]
    assert (done.returncode, done.stderr) == (0, b"")
