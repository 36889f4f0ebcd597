"""Rosters and tables from spreadsheets, as people really save them."""

import csv
import datetime
import io
import json
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cupola import MemoryStore, Project
from cupola.diagnostics import limits
from cupola.experiments.comparison import Sweep
from cupola.load.loader import rebuild

RULES = """\
ruleset: r
enums: {Shell: [AP, high_explosive], Face: [front, rear], Ground: [road, soft_sand]}
constants: {base_hull: 7}
kinds:
  vehicle:
    hull: int = 1
    weight: number = 1
    open: bool = false
    nickname: text = "none"
    shell: Shell? = AP
    stores: set of Shell
    loads: list of number
    gears: list of int = [1]
    armor: map of Face to int = 4
    driver: occupant?
    AV: int = 0
  weapon: {attacks: dice = 1}
  game: {n: int = 0}
presets:
  gun: {kind: weapon, attacks: 2}
  light_tank: {kind: vehicle, hull: 3, armor: {rear: 2}, occupants: {ann: {}}, weapons: {Main: {like: gun}}}
"""


def as_csv(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def as_xlsx(rows, formats={}, merged=(), **others):  # noqa: B006
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, each in {"Sheet": rows, **others}.items():
        sheet = book[title] if title in book else book.create_sheet(title)
        for row in each:
            sheet.append(row)
    for address, form in formats.items():
        book.active[address].number_format = form
    for cells in merged:
        book.active.merged_cells.add(cells)
    book.save(file)
    return file.getvalue()


def edited(workbook, old, new, part="xl/worksheets/sheet1.xml"):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as before, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as after:
        assert old in before.read(part)
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new) if name == part else before.read(name))
    return file.getvalue()


def project(sheet, use, example=""):
    name = "s.xlsx" if isinstance(sheet, bytes) and sheet.startswith(b"PK") else "s.csv"
    examples = f"examples:\n  e: {json.dumps(example)}\n" if example else ""
    return Project(MemoryStore({"r.yaml": f"{RULES}{use.replace('SHEET', name)}\n{examples}", name: sheet}))


def passes(sheet, use, **example):
    outcome = project(sheet, use, example).test("r.yaml")
    assert not outcome.errors, "\n".join(map(str, outcome.errors))
    return not outcome.failed


def roster_holds(sheet, condition, like="m4_sherman", use="rosters: [SHEET]"):
    return passes(sheet, use, vehicles={"v": {"like": like}}, steps=f"expect {condition}")


def table(settings):
    return f"tables:\n  t: {{{settings}, rows: SHEET}}"


def errors(sheet, use="rosters: [SHEET]"):
    return project(sheet, use).check("r.yaml").errors


def places(sheet, use="rosters: [SHEET]"):
    return [(each.span.place.cell or each.span.text, each.code) for each in errors(sheet, use)]


# Rosters


@pytest.mark.parametrize(
    ("heading", "cell", "condition"),
    [
        ("HULL", "", "v.hull == 3"),
        ("Hull ", " 12.0 ", "v.hull == 12"),
        ("Hull", "−2", "v.hull == -2"),
        ("Hull", "$1,200", "v.hull == 1200"),
        ("Hull", "Base hull", "v.hull == 7"),
        ("Hull", "base_hull-1", "v.hull == 6"),
        ("av", "5", "v.AV == 5"),
        ("Weight", "2,5", "v.weight == 5/2"),
        ("Weight", "1.1250", "v.weight == 9/8"),
        ("Weight", "1.234,5", "v.weight == 1234.5"),
        ("Weight", "1\u202f234,5 €", "v.weight == 1234.5"),
        ("Weight", "1½", "v.weight == 3/2"),
        ("Weight", "12,5 %", "v.weight == 1/8"),
        ("Weight", "3.05E+01", "v.weight == 30.5"),
        ("Open", "WAHR", "v.open"),
        ("Open", "x", "v.open"),
        ("Open", "No", "not v.open"),
        ("Nickname", 'Old "Ronson": #2,5', "v.nickname == 'Old \"Ronson\": #2,5'"),
        ("Shell", "High explosive", "v.shell == high_explosive"),
        ("Shell", "None", "v.shell == none"),
        ("Stores", "ap, High-explosive", "v.stores == [AP, high_explosive]"),
        ("Gears", "1; 2; 3", "v.gears == [1, 2, 3]"),
        ("Loads", "1,5, 2", "v.loads == [3/2, 2]"),
        ("Gears", "2..3", "v.gears == [2, 3]"),
        ("Gears", "4", "v.gears == [4]"),
        ("Gears", "-", "count(v.gears) == 0"),
        ("Armor.Front", "8", "[v.armor[front], v.armor[rear]] == [8, 2]"),
        ("Armor", "8", "[v.armor[front], v.armor[rear]] == [8, 8]"),
        ("Driver", "Ann", "v.driver == v.ann"),
        ("main.attacks", "2D6+1", "v.Main.attacks == 2d6 + 1"),
        ("weapons.main.attacks", "3", "v.Main.attacks == 3"),
        ("main.like", "Gun", "count(v.weapons) == 1"),
        ("Bow gun.like", "Gun", "v.bow_gun.attacks == 2"),
        ("Bob.kind", "Occupant", "count(v.occupants) == 2"),
        ("X-Notes", "#REF!", "v.hull == 3"),
    ],
)
@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_a_cell_is_read_as_its_field_calls_for(save, heading, cell, condition):
    assert roster_holds(save([["Name", "Like", heading], ["M4 Sherman", "Light tank", cell]]), condition)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffTanks, 1944\r\n\r\nName;Weight\r\n;\r\n M4 Sherman ;2,5\r\n",
        ";Our tanks;\n;Name;Weight\n;Allies;\n;M4-Sherman;2,500\n;;\n",
        "Name,Weight,Open\nM4 Sherman,2.5,FALSE\n,,FALSE\n,,FALSE\n",
        "sep=;\nName;Weight\rM4 SHERMAN;2.5",
        'Name, Weight,\n"M4 Sherman", "2,5",\n',
        "Name\tWeight\nSmall, old\t1,5\nM4\u00a0Sherman\t2,500\n".encode("utf-16"),
    ],
)
def test_the_layout_of_a_file_makes_no_difference(text):
    assert roster_holds(text, "v.weight == 5/2")


@given(
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.lists(st.text('ab ,;\t"\né', max_size=6), min_size=2, max_size=6),
)
@settings(max_examples=60)
def test_an_error_is_at_its_cell_whatever_comes_before(delimiter, quoting, notes):
    rows = [["Name", "x-notes", "Hull"], *([f"t{at}", note, 1] for at, note in enumerate(notes))]
    rows[-1][2] = "base_hull + oops"
    [error] = errors(as_csv(rows, delimiter, quoting=quoting))
    place = error.span.place
    assert place.cell == f"C{len(rows)}"
    assert place.source.line(place.line)[place.column - 1 : place.end_column - 1] == "oops"


def test_rows_build_on_each_other_in_any_order_and_across_sheets():
    tanks = [["Name", "like", "bow.like", "bow.attacks", "armor", "armor.rear"]]
    tanks += [["M4 Sherman", "T-34/85", None, "d3", 9, 1], ["T-34/85", None, "88mm Flak"]]
    guns = [["Gun", "Kind", "Attacks"], ["88mm Flak", "Weapon", "2d6"]]
    condition = "v.bow.attacks == d3 and [v.armor[front], v.armor[rear]] == [9, 1]"
    assert roster_holds(as_xlsx(tanks, Guns=guns), condition, use="rosters: [SHEET, SHEET#guns]")


def test_each_row_carries_its_own_weapon():
    rows = "Name,Kind,Attacks,bow.like,aft.kind,aft.attacks\nFlak,weapon,2d6\nA,,,Gun,weapon,5\nB,,,Flak,weapon,d4\n"
    steps = "expect [a.bow.attacks, a.aft.attacks] == [2, 5] and [b.bow.attacks, b.aft.attacks] == [2d6, d4]"
    assert passes(rows, "rosters: [SHEET]", vehicles={"a": {"like": "a"}, "b": {"like": "b"}}, steps=steps)


@pytest.mark.parametrize(
    ("text", "cell", "code"),
    [
        ("Name,Hul\nA,\n", "B1", "unknown-field"),
        ("Name,Attacks\nA,\n", "B1", "unknown-field"),
        ("Name,like,mian.attacks\nA,light tank,1\n", "C1", "unknown-field"),
        ("Name,armor.top\nA,1\n", "B1", "unknown-field"),
        ("Name,Hull,hull\nA,1,2\n", "C1", "duplicate-key"),
        ("Name,Kind,Hull\nA,,1\nB,weapon,1\n", "C3", "unknown-field"),
        ("Name,Hull\nA,2,5\n", "C2", "missing-key"),
        ("Name,Hull\nA,1\n,2\n", "A3", "missing-key"),
        ("Name,Hull\nM4 Sherman,1\nm4-sherman,2\n", "A3", "already-defined"),
        ("Name,Hull\nLight tank,1\n", "A2", "already-defined"),
        ("Name,like,main.attacks\nA,lite tank,1\n", "B2", "unknown-name"),
        ("Name,kind,hull\nA,ship,1\n", "B2", "unknown-type"),
        ("Name,Shell\nA,Smoke\n", "B2", "unknown-name"),
        *((f"Name;Hull\nA;{cell}\n", "B2", "wrong-type") for cell in ["3-5", "(5)", "6 mm", "6/3", "2,5", "n/a"]),
        *(
            (f"Name,Weight\nA,{cell}\n", "B2", "bad-cell")
            for cell in ["1.125", "=A1*2", "#DIV/0!", "#WERT!", '"1,250"']
        ),
        ("Name,Hull\nA,1.000\n", "B2", "bad-cell"),
    ],
)
def test_one_slip_in_a_roster_is_one_error_at_its_cell(text, cell, code):
    assert places(text) == [(cell, code)]


@pytest.mark.parametrize(
    ("text", "fix"),
    [("Name,Attacks,Range\nA,2,3\n", "add a column `Kind`, with `weapon`"), ("Name,Bow\nA,Gun\n", "write `Bow.like`")],
)
def test_a_roster_of_guns_or_with_guns_is_told_how_to_say_so(text, fix):
    assert [fix in each.fix for each in errors(text)] == [True]


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_subtitles_and_totals_are_not_among_a_roster_s_rows(save):
    rows = [["Name", "Hull"], ["Light tank"], ["A", 1], ["Spare"], ["B", 2], ["Total:", 3], ["Spare"], ["C", 4]]
    sheet = save([*rows, [None, 7], ["Average", 2.33]])
    found = project(sheet, "rosters: [SHEET]")
    found.store.write("g.yaml", "game: g\nrulesets: [r.yaml]\nvehicles: {v: {like: spare}}\nwatch: {hull: v.hull}")
    for values, names in (
        ("s.csv" if save is as_csv else "s.xlsx#sheet", "abc"),
        ("every vehicle", ["light_tank", *"abc"]),
    ):
        columns = found.compare("g.yaml", sweep=Sweep("v", [values])).columns
        assert sorted(each.swept["v"] for each in columns) == sorted(names)


def test_rows_that_copy_each_other_are_an_error():
    assert ("A2", "circular") in places("Name,like,hull\nA,B,1\nB,A,2\n")


# Tables


@pytest.mark.parametrize("save", [as_csv, as_xlsx, lambda rows: as_csv(rows, ";")])
@pytest.mark.parametrize(
    "top", [[], [["Roll", "Result"]], [["Omens"], [], ["2W6", "Ergebnis"]], [["1944"], ["d6", "x"]]]
)
def test_a_first_row_of_headings_is_skipped_and_no_other(save, top):
    rows = [*top, ["up to 2", 'Crows, "left" {sic}'], ["Better"], ["3,4", "none"], ["5+", 7]]
    steps = 'let seen = [t(), t(), t()]\nexpect seen == [\'Crows, "left" {{sic}}\', "none", "7"]'
    assert passes(save(rows), table("gives: text, key: roll d6"), steps=steps, dice=[1, 4, 6])


@pytest.mark.parametrize(
    ("settings", "text", "condition"),
    [
        ("takes: {g: Ground}, gives: int, key: g", "Ground,Cost\nRoad,1\nSoft sand,3\n", "t(soft_sand) == 3"),
        ("takes: {g: Ground}, gives: Shell, key: g", "Road,ap\nElse,High explosive\n", "t(road) == AP"),
        ("takes: {b: bool}, gives: number, key: b", "WAHR;0,5\nFALSCH;2\n", "t(true) == 1/2"),
        ("takes: {n: int}, gives: int, key: n > 1", "Over 1,Hits\nVRAI,5\nFAUX,2\n", "t(2) == 5"),
        ("takes: {s: text}, gives: Shell, key: s", "Word,Use\nRoad,AP\nelse,high_explosive\n", 't("Road") == AP'),
        ("takes: {s: text}, gives: text, key: s", "Road,Dry\nelse,Wet\n", 't("Road") == "Dry"'),
        ("takes: {n: number}, gives: int, key: n", "0,5-1,5;1\nelse;2\n", "[t(1.5), t(5)] == [1, 2]"),
        ("takes: {n: int}, gives: int, key: n", "1,5;10-n\nelse;2\n", "[t(1), t(5), t(3)] == [9, 5, 2]"),
        ("takes: {n: int}, gives: 'text?', key: n", "1,None\nelse,Hit\n", 't(1) == none and t(2) == "Hit"'),
        ("takes: {a: int}, gives: dice, key: a, column: a / 2", ",1:2,x-why,3:2\n1+,d3,a,2d6+1\n", "t(3) == 2d6 + 1"),
        ("takes: {n: int}, gives: int, key: n, column: n, columns: [1, 2]", "n,2,1\n1-2,20,10\n", "t(1) == 10"),
    ],
)
def test_headings_and_cells_suit_the_table(settings, text, condition):
    assert passes(text, table(settings), steps=f"expect {condition}")


def test_cells_may_be_scripts_with_labels_beside_them():
    text = 'Roll,Result,Script\n1,Miss,\n2,Hit,"if game.n == 0:\n  game.n = 5"\n3,,game.n += 1\n4,,-\n'
    steps = "repeat 4: t()\nexpect game.n == 6"
    assert passes(text, table("key: roll d4"), steps=steps, dice=[1, 2, 3, 4])


@pytest.mark.parametrize(
    ("settings", "text", "cell", "code"),
    [
        ("gives: int, key: roll d2", "1,5\n2,\n", "B2", "bad-row"),
        ("gives: int, key: roll d2", "1,\n2,5\n", "B1", "bad-row"),
        ("gives: int, key: roll d2", "1,5\n2,6,7\n", "C2", "bad-row"),
        ("gives: int, key: roll d2", "1-2,5\n1-2,6\n", "A2", "overlapping-rows"),
        ("gives: text, key: roll d2", "1-x,Miss\n2,Hit\n", "A1", "bad-row"),
        ("gives: int, key: roll d2", '1,5\n"1,000",6\n', "A2", "bad-cell"),
        ("key: roll d2", "1,pass\n2,The gun jams\n", "B2", "syntax"),
        ("takes: {g: Ground}, gives: int, key: g", "Raod,1\nelse,3\n", "A1", "bad-row"),
        ("gives: int, key: 1, column: 1", "d,1,2\n1,5\n", "C2", "bad-row"),
        ("gives: int, key: 1, column: 1, columns: [1, 3]", "d,1,2\n1,5,6\n", "A1", "bad-row"),
    ],
)
def test_one_slip_in_a_table_is_one_error_at_its_cell(settings, text, cell, code):
    assert places(text, table(settings)) == [(cell, code)]


@pytest.mark.parametrize(
    "typed", ["2-Mar", "02. Mrz", "3-avr.", "Jan-50", "3-IV", "2 March", "03/02/2026",
              "2026-02-03", "2月3日", "01:02", "3:02", "1:02:00 AM"]
)  # fmt: skip
def test_a_date_or_a_time_in_csv_is_called_one(typed):
    for rows in ([["Roll", "Result"], [typed, 1]], [[typed, 1], ["else", 1]], [["else", typed]]):
        [error] = errors(as_csv(rows), table("gives: int, key: 1"))
        assert ("a time" if ":" in typed else "a date") in error.summary and "as Text" in error.fix


def test_a_table_is_shown_as_yaml_that_could_be_copied(desk):
    desk.write("r.yaml", "ruleset: r\ntables: {t: {gives: text, key: 1, column: 1, rows: t.csv}}\n")
    desk.write("t.csv", "Die,1,2\n1,Miss,Hit\n")
    shown = desk.cupola("show t r.yaml").out
    assert "{label: Miss}" in shown and "columns: [1, 2]" in shown


CELLS = st.sampled_from(
    "Name|like|kind|Hull|armor|armor.rear|main.like|main.attacks|main.|.|x-a|Gears|Shell|Driver|script|||A|B|gun|"
    "light_tank|weapon|road|else|1|1-2|2,5|1.000|1:2|00|d6|-|,|[|[]|\"|'|=|½|²|1e999|1/0|a\nb".split("|")
)


@given(
    st.lists(st.lists(CELLS, max_size=4), max_size=4),
    st.sampled_from(["", "key: roll d2", "gives: int, key: 1/2, column: road", "gives: text, key: '\"a\"'"]),
)
@settings(max_examples=60)
def test_any_grid_gets_the_same_answer_in_either_format(rows, settings):
    use = table(settings) if settings else "rosters: [SHEET]"
    found = [{(each.span.place.cell, each.code) for each in errors(save(rows), use)} for save in (as_csv, as_xlsx)]
    assert found[0] == found[1]


def test_a_house_rule_and_a_game_may_name_sheets():
    files = {
        "r.yaml": "ruleset: r\ntables:\n  t: {gives: int, key: roll d2, column: 1, rows: tables/t.tsv}\n",
        "tables/t.tsv": "Die\t1\t2\n1\t10\t0\n2\t20\t0\n",
        "house.yaml": "ruleset: house\nextends: [./r.yaml]\nchange: {tables: {t: {rows: house.csv}}}\n",
        "house.csv": "Die,2,1\n2,0,30\n",
        "g.yaml": "game: g\nrulesets: [./house.yaml]\ntables: {u: {gives: int, key: 1, rows: own.xlsx}}\n"
        "steps: let n = t() + u()\nwatch: {n: n}\n",
        "own.xlsx": as_xlsx([[1, 100]]),
    }
    found = Project(MemoryStore(files))
    for game in (found.game("g.yaml"), rebuild(found.game("g.yaml").recipe, {})):
        chances = found.odds(game).watch["n"]
        assert chances[110] == chances[130] == 0.5


# Workbooks


@pytest.mark.parametrize(
    ("value", "form", "condition"),
    [
        (0.1 + 0.2, "General", "v.weight == 0.3"),
        (1 / 3, "General", "v.weight == 1/3"),
        (1.125, "0.0", "v.weight == 9/8"),
        (1e-7, "General", "v.weight == 0.0000001"),
        (0.25, "0%", "v.weight == 1/4 and v.nickname == '25%'"),
        (7, "000", "v.weight == 7 and v.nickname == '007'"),
    ],
)
def test_a_stored_number_is_what_was_typed(value, form, condition):
    rows = [["Name", "Weight", "Nickname"], ["M4 Sherman", value, value]]
    assert roster_holds(as_xlsx(rows, {"B2": form, "C2": form}), condition)


def test_a_merged_cell_counts_for_all_that_it_covers():
    rows = [["Tanks"], ["Name", "Hull", "AV"], ["Panther", 5], ["M4 Sherman"]]
    assert roster_holds(as_xlsx(rows, merged=["A1:XFD1", "B3:C1048576"]), "v.hull == 5 and v.AV == 5")


@pytest.mark.parametrize(
    ("value", "cause"),
    [(datetime.date(2026, 2, 3), "a date"), (datetime.time(1, 2), "a time"), ("=1+1", "no stored value")],
)
def test_a_spoilt_cell_is_an_error_even_among_words(value, cause):
    [error] = errors(as_xlsx([["Name", "Nickname", "x-when"], ["A", value, value]]))
    assert (str(error.span.place), error.code) == ("s.xlsx#Sheet, cell B2", "bad-cell") and cause in error.summary


def test_a_formula_gives_its_stored_value():
    book = as_xlsx([["Name", "Hull"], ["M4 Sherman", "=3+3"]])
    assert roster_holds(edited(book, b"<v />", b"<v>6</v>"), "v.hull == 6")
    assert roster_holds(edited(book, b'<c r="B2">', b'<c r="B2" t="str">'), "v.hull == 1")
    assert places(edited(book, b"<v />", b"<v>0</v>")) == [("B2", "bad-cell")]  # a stand-in, until it is recalculated


BOOK = as_xlsx([["Name", "Hull"], ["A", 1]])


@pytest.mark.parametrize(
    ("sheet", "name", "code", "words"),
    [
        (BOOK, "s.xlsx#Shet", "unknown-ruleset", "did you mean `Sheet`"),
        (BOOK, "z.xlsx", "unknown-ruleset", "did you mean `s.xlsx`"),
        (BOOK, "../s.xlsx", "outside-folder", "outside"),
        (BOOK, "s.ods", "unreadable-file", "`.csv`, `.tsv` and `.xlsx`"),
        (BOOK[:500], "s.xlsx", "unreadable-file", "damaged"),
        (edited(BOOK, b"<worksheet", b"<!DOCTYPE a><worksheet"), "s.xlsx", "unreadable-file", "damaged"),
        (edited(BOOK, b"<sheetData>", b"<sheetData>" + b" " * limits.UNPACKED_BYTES), "s.xlsx", "limit", "unpacked"),
        (as_xlsx([["Read me"], ["Hello"]], Tanks=[["Name", "Hull"]]), "s.xlsx", "wrong-shape", "`s.xlsx#Tanks`"),
        (",,\n", "s.csv", "wrong-shape", "empty"),
        ("a," * (limits.SHEET_BYTES // 2 + 1), "s.csv", "limit", "8 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_is_wrong_with_a_whole_file_is_shown_where_it_is_named(sheet, name, code, words):
    [error] = errors(sheet, f"rosters: [{name}]")
    assert (error.span.text, error.code) == (name, code) and words in error.message


@pytest.mark.parametrize(
    ("text", "words"), [("Name\nKönigstiger\n".encode("cp1252"), "CSV UTF-8"), ('Name\n"Big" Bertha\n', "quote")]
)
def test_text_that_cannot_be_read_is_shown_at_its_line(text, words):
    [error] = errors(text)
    assert error.position[:2] == ("s.csv", 2) and words in error.message


# The one copy


@pytest.fixture
def club(desk):
    desk.write("club/ruleset.yaml", "ruleset: club\ninclude: [data/more.yaml]\nkinds: {vehicle: {hull: int = 1}}\n")
    desk.write("club/data/more.yaml", "rosters: [tanks.xlsx]\n")
    desk.write("club/data/tanks.xlsx", BOOK)
    desk.write("g.yaml", "game: g\nrulesets: [./club]\nvehicles: {v: {like: a}}\nwatch: {hull: v.hull}\n")
    return lambda hull: desk.write("club/data/tanks.xlsx", as_xlsx([["Name", "Hull"], ["A", hull]]))


@pytest.mark.parametrize("name", [".", "club", "g.yaml", "club/data/tanks.xlsx"])
def test_check_reaches_a_sheet(desk, club, name):
    assert desk.cupola(f"check {name}").status == 0
    club("many")
    [error] = desk.cupola(f"check {name} --format json").json["diagnostics"]
    assert [error[key] for key in ("file", "sheet", "cell", "line")] == ["club/data/tanks.xlsx", "Sheet", "B2", 2]


def test_a_sheet_is_checked_by_all_who_name_it_and_is_an_error_if_nobody_does(desk):
    desk.write("t.csv", "Name,Hull\nA,1\n")
    assert "no ruleset or game uses `t.csv`" in desk.cupola("check t.csv").text
    for name in "ab":
        desk.write(f"{name}.yaml", f"ruleset: {name}\nrosters: [t.csv]\nkinds: {{vehicle: {{hull: int = 1}}}}\n")
    assert "Checked 2 rulesets" in desk.cupola("check t.csv").text


def test_a_link_out_of_the_folder_is_not_followed(desk, club):
    (desk.folder / "club/data/tanks.xlsx").unlink()
    (desk.folder / "club/data/tanks.xlsx").symlink_to(desk.write("secret.xlsx", BOOK))
    assert "outside-folder" in desk.cupola("check club").text


def test_ci_marks_the_line_that_names_a_workbook(desk, club):
    club("many")
    annotation = desk.cupola("check club --format github").out.splitlines()[0]
    assert "file=club/data/more.yaml,line=1" in annotation and "tanks.xlsx#Sheet, cell B2" in annotation
    [result] = desk.cupola("check club --format sarif").json["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "club/data/more.yaml"
    assert "cell B2" in result["message"]["text"]


def test_an_editor_hears_of_each_change():
    store = MemoryStore({"r.yaml": f"{RULES}rosters: [s.csv, s.xlsx]\n", "s.csv": "Name,Hull\nB,1\n", "s.xlsx": BOOK})
    editor = Project(store)
    assert not any(each.severity == "error" for found in editor.problems("r.yaml").values() for each in found)
    store.write("s.csv", "Name,Hull\nB,two\n")
    store.write("s.xlsx", as_xlsx([["Name", "Hull"], ["A", "one"]]))
    found = {path.name: sorted(each.summary for each in all) for path, all in editor.problems("r.yaml").items()}
    assert found == {
        "s.csv": ["cell B2: `two` is not a whole number"],
        "r.yaml": [
            "`s.csv` brings 1 error, from s.csv:2:3: cell B2: `two` is not a whole number",
            "s.xlsx#Sheet, cell B2: `one` is not a whole number",
        ],
    }


def test_a_save_notices_an_edit_but_not_a_file_saved_again(desk, club):
    desk.cupola("play g.yaml", "v.hull = 5\n")
    desk.write("club/data/tanks.xlsx", as_xlsx([["Name", "Hull"], ["A", 1]], {"B2": "0.00"}))
    assert "has been edited" not in desk.cupola("play g.save.json", "").text
    club(2)
    assert "`club` has been edited" in desk.cupola("play g.save.json", "").text


def test_the_xlsx_library_is_imported_only_for_xlsx(desk):
    desk.write("r.yaml", "ruleset: r\nrosters: [t.csv]\n")
    desk.write("t.csv", "Name\nA\n")
    check = "cupola.Project(cupola.DiskStore()).check('r.yaml').errors"
    code = f"import cupola, sys; print({check}, 'openpyxl' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[] False\n"


def test_a_games_own_roster_holds_in_every_column(desk):
    desk.write("tanks.csv", "Name,Like,Front armor\nM4 Sherman,Medium tank,6\nTiger,Medium tank,9\n")
    game = "game: G\nrulesets: [armor-actions]\nrosters: [tanks.csv]\nvehicles: {red: {like: m4_sherman}}\n"
    desk.write("g.yaml", f"{game}watch: {{armor: red.front_armor}}\n")
    found = desk.cupola("compare g.yaml armor-actions wet-stowage --sweep red=tanks.csv --format json").json
    assert [list(each["watch"]["armor"]) for each in found["columns"]] == [["6"], ["9"], ["6"], ["9"]]
    assert desk.cupola("check tanks.csv").status == 0
