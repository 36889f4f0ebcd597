"""No row or column of a spreadsheet goes unread in silence, and one cause makes one error."""

import io
import re
import zipfile
from unicodedata import normalize

import pytest

from cupola import MemoryStore, Project, Sweep
from test_rosters_and_tables import BOOK, as_csv, as_xlsx, edited, errors, passes, places, project, roster_holds, table

either_format = pytest.mark.parametrize("save", [as_csv, as_xlsx])


def rows_of(text):
    return [[cell or None for cell in line.split(",")] for line in text.split("/")]


def swept(sheet, use="rosters: [SHEET]"):
    """The hull of each row, and the notes."""
    found = project(sheet, use)
    found.store.write("g.yaml", "game: g\nrulesets: [r.yaml]\nvehicles: {v: {}}\nwatch: {hull: v.hull}")
    columns = found.compare("g.yaml", sweep=Sweep("v", ["s.csv" if isinstance(sheet, str) else "s.xlsx"])).columns
    return {each.swept["v"]: int(*each.result.watch["hull"]) for each in columns}, " ".join(columns[0].result.notes)


# Numbers


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ('Name,Weight,Hull\nM4 Sherman,1.100\nB,"2,5"', "1100"),
        ("Name,Weight,Hull\nM4 Sherman,1.100\nB,,1.200.000", "1100"),
        ("Name,Weight,Hull\nM4 Sherman,1.100\nB,,2.0", "11/10"),
        ('Name,Weight,Nickname,Gears,x-page\nM4 Sherman,"1,100",7.5,"1,2","3,2"\nB,0.5', "1100"),
        ('Name,Weight,Hull\nM4 Sherman,1.100,"2,0"\nB,2.5', "11/10"),
        ("Name;Weight;Hull\nM4 Sherman;1,100;2.0", "1100"),
    ],
)
def test_the_whole_sheet_shows_its_decimal_mark(text, weight):
    assert roster_holds(text, f"v.weight == {weight}")


@pytest.mark.parametrize(
    "text",
    [
        "Name,Weight\nM4 Sherman,1.100\nB,4.500\nC,250",
        "Name,Weight,Nickname\nM4 Sherman,1.100,7.5",
        'Name,Weight,Hull,AV\nM4 Sherman,1.100,2.0,"2,0"',
    ],
)
def test_a_mark_that_is_unclear_is_one_error_with_two_fixes(text):
    [error] = errors(text)
    for written, meant in zip(re.findall("`(.*?)`", error.fix), ("1100", "11/10"), strict=True):
        assert roster_holds(text.replace("1.100", written).replace("4.500", "4"), f"v.weight == {meant}")


def test_a_table_shows_its_decimal_mark_too():
    settings = table("takes: {n: int}, gives: number, key: 1, column: n")
    assert passes('Die,1,2\n1,1.100,"2,5"', settings, steps="expect t(1) == 1100")


@pytest.mark.parametrize(
    ("heading", "cell", "condition"),
    [
        ("Hull", "4+", "v.hull == 4"),
        ("Weight", "2.5”", "v.weight == 5/2"),
        ("Armor.front", '6"', "v.armor[front] == 6"),
        ("Hull", "–", "v.hull == 3"),
        ("Armor", "-", "v.armor[rear] == 2"),
        ("main.attacks", 'D6"', "v.Main.attacks == d6"),
        ("Nickname", "3+", "v.nickname == '3+'"),
        ("Nickname", "-", "v.nickname == '-'"),
    ],
)
@either_format
def test_figures_as_a_stat_line_prints_them(save, heading, cell, condition):
    assert roster_holds(save([["Name", "Like", heading], ["M4 Sherman", "Light tank", cell]]), condition)


# Rosters


@pytest.mark.parametrize(
    "text",
    [
        "Our club,,v3/Points:,1500//Name,Hull,AV/A,2,1/B,5,1",
        ",Figures,Figures/Name,Hull,AV/A,2,1/B,5,1",
        "Name,Hull/A,2//NAME,Hull/B,5",
        "Allies,Hull/A,2/Axis,Hull/B,5",
        "Name,Hull/A,2//Name,AV,Weight,Hull/B,9,9,5",
        "#,Name,Hull/1,A,2/2,B,5/3",
        "No.,Tank,Hull/1.,A,2/2.,B,5",
        ",Name,Hull/0,A,2/1,B,5",
        "Hull,Name/2,A/5,B",
        "Like,Name,Hull/Light tank,A,2/-,B,5",
        "x-shelf,Name,Hull/top,A,2/top,B,5",
        "Name,Hull/---,---/A,2/B,5",
    ],
)
@either_format
def test_a_roster_may_be_laid_out_in_many_ways(save, text):
    assert swept(save(rows_of(text)))[0] == {"a": 2, "b": 5}


def test_bars_may_stand_between_the_cells():
    assert swept("| Name | Hull |\n|---|--:|\n| A | 2 |\n| B, C | 5 |")[0] == {"a": 2, "b_c": 5}


@pytest.mark.parametrize(
    ("text", "kept", "named"),
    [
        (
            "A,1,10/B,2,20/Allies total,3,30/C,4,5/D,1,1/Subtotal,,6/,8,36",
            "a b c d",
            ["Allies total", "Subtotal", "B8"],
        ),
        ("A,1,1,west/B,2,2,east/C,4,4,west/West total,5,5", "a b c", ["West total"]),
        ("A,1,10/B,2,20/Total,=SUM(B2:B3)", "a b", ["Total"]),
        ("A,1,10/B,2,20/C,3,30", "a b c", []),
        ("A,1,10/B,2,20/Total War,3,31/Average,2,2", "a b total_war average", []),
        ("A,1,10/Total,1,10", "a total", []),
        ("Light tank/A,1,10/Jeep/B,,,to do/C,-,-", "a c", ["Light tank", "jeep", "`b`"]),
    ],
)
@either_format
def test_a_sweep_takes_each_row_or_names_it(save, text, kept, named):
    hulls, notes = swept(save(rows_of(f"Name,Hull,AV,x-notes/{text}")))
    assert list(hulls) == kept.split()
    assert all(each in notes for each in named) and ("passes over" in notes) == bool(named)


def test_a_sweep_takes_a_long_roster():
    hulls, _ = swept(as_csv([["Name", "Hull"], *([f"t{n}", n] for n in range(500))]))
    assert hulls == {f"t{n}": n for n in range(500)}


def test_a_heading_with_an_x_is_a_note_only_if_it_names_nothing():
    rules = """ruleset: r
enums: {Size: [small, x_large]}
kinds: {vehicle: {x_ray: int = 0}, weapon: {reach: int = 0}}
rosters: [vans.csv]
tables: {t: {takes: {s: Size}, gives: int, key: s, column: s, rows: t.csv}}
examples:
  e: {vehicles: {v: {like: x_wing}}, steps: "expect [v.x_ray, v.x_gun.reach, t(x_large)] == [1, 2, 4]"}
"""
    vans = "Name,X-ray,X-gun.kind,X-gun.reach,x-old.reach\nX-wing,1,weapon,2,many"
    grid = ",Small,X-Large,x-why\nSmall,1,2,a\nX-large,3,4,b\nx-sum,4,6"
    outcome = Project(MemoryStore({"r.yaml": rules, "vans.csv": vans, "t.csv": grid})).test("r.yaml")
    assert not outcome.errors and not outcome.failed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A,2,1/B,5,1", "where a roster's headings belong"),
        ("Name,A,B/Hull,2,5/AV,1,1", "transpose"),
        ("Name,Armor,,Hull/,Front,Rear/A,1,2,3", "two rows"),
        (",Armor,,Hull/Name,Front,Rear/A,1,2,3", "two rows"),
        (",Armor/Name,Front,Rear,Hull/A,1,2,3", "two rows"),
        ("Name,Hull,Weight/,mm,t/A,1,2", "two rows"),
        ("A,2,1/Name,Hull,AV/Z,5,1", "above the roster's headings"),
        ("Shell,Hull/AP,1/AP,2/AP,3", "headed `Name`"),
        ("Hull,AV/1,1/2,1", "headed `Name`"),
        ("Name Hull AV/A 1 2", "in one cell"),
        ("Name,Hull,AV/A,6 mm,1 mm/B,8 mm,2 mm", "The same goes for C2 (`1 mm`), B3 (`8 mm`), C3"),
        ("Name,Shell/" + "/".join(f"t{n},Smoke" for n in range(90)), "and 59 more"),
        ("Name,Hull/,1/,5/,9", "A3, A4"),
    ],
    ids=lambda value: value[:30],
)
@either_format
def test_one_cause_in_a_roster_is_one_error(save, text, words):
    [error] = errors(save(rows_of(text)))
    assert words in error.message


def test_slips_with_different_fixes_stay_apart():
    assert len(errors("Name,Like\nA,Lite tank\nB,Gunn\nC,Light tanks\n")) == 3


# Tables


@pytest.mark.parametrize(
    "text",
    [
        "Below 3,Miss/3 to 5,Hit/else,Kill",
        "Hit table,v3//Roll,Result/1 to 2,Miss/3 to 5,Hit/6,Kill",
        "Lancer,Effet/1 to 2,Miss/3 to 5,Hit/else,Kill",
        "Roll,Result/1 to 2,Miss/Roll,Result/3 to 5,Hit/6,Kill",
        "Roll,Result/1 to 2,Miss/3 to 5,Hit/6,Kill/* Add 1 if in cover/+1 at close range",
        "Roll,Result/1 to 2,Miss/3 to 5,Hit/6,Kill//Note:,add 1/,see page 4",
        "x-id,Roll,Result/a,1 to 2,Miss/b,3 to 5,Hit/c,6,Kill",
    ],
)
@either_format
def test_titles_and_footnotes_are_no_rows(save, text):
    steps = 'let seen = [t(), t(), t()]\nexpect seen == ["Miss", "Hit", "Kill"]'
    assert passes(save(rows_of(text)), table("gives: text, key: roll d6"), steps=steps, dice=[2, 3, 6])


@pytest.mark.parametrize(
    "top", ["Moving,,v2/Die,Road,Soft sand", ",Ground,Ground/Die,Road,Soft sand", ",Road,Soft sand"]
)
@either_format
def test_a_grid_may_have_titles(save, top):
    sheet = save(rows_of(f"{top}/1,1,2/{top.rpartition('/')[2]}/2,3,4/Halve these in the rain"))
    settings = table("takes: {g: Ground}, gives: int, key: 2, column: g")
    assert passes(sheet, settings, steps="expect t(soft_sand) == 4")


BY_ROLL, BY_GROUND = "gives: text, key: roll d6", "takes: {g: Ground}, gives: text, key: g"
GRID = "takes: {g: Ground}, gives: text, key: roll d2, column: g"


@pytest.mark.parametrize(
    ("settings", "text", "cell", "words"),
    [
        (BY_ROLL, "Snake eyes,Miss/3 to 5,Hit/else,Kill", "A1", "write `Key` here"),
        (BY_ROLL, "Natural one,Jam/1 to 5,Hit/else,Kill", "A1", "not understood"),
        (BY_ROLL, "Low roll,Miss/3 to 5,Hit/else,Kill", "A1", "not understood"),
        (BY_ROLL, "Roll of 1,Miss/2 to 5,Hit/else,Kill", "A1", "not understood"),
        (BY_ROLL, "Roll,Result/1,Miss/,Graze/2,Hit/else,Kill", "A3", "no heading"),
        (BY_GROUND, "Raod,Dry/else,Wet", "A1", "did you mean `road`"),
        (BY_ROLL, "Roll,1,2,3/Result,Miss,Hit,Kill", "A1", "transpose"),
        (BY_ROLL, "Result,Roll/Miss,1 to 2/Hit,3 to 6", "A2", "row headings"),
        (BY_ROLL, "From,To,Result/1,2,Miss/3,6,Hit", "C2", "in one cell"),
        (BY_ROLL, "Chance,Result/30%,Miss/70%,Hit", "A2", "`1-30` and `31-100`"),
        (GRID, "Ground,Roll,Found/Road,1,a/Road,2,b/Soft sand,1,c/Soft sand,2,d", "B1", "as a grid"),
        (GRID, "Die,Road,Soft sand,Remarks/1,a,b,c/2,a,b", "D1", "`x-notes`"),
        (GRID, "Ground,1,2/Road,a,b/Soft sand,c,d", "A1", "transpose"),
    ],
)
@either_format
def test_one_cause_in_a_table_is_one_error(save, settings, text, cell, words):
    [error] = errors(save(rows_of(text)), table(settings))
    assert error.span.place.cell == cell and words in error.message


# Files


def strict(workbook):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as before, zipfile.ZipFile(file, "w") as after:
        for name in before.namelist():
            old, new = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006", rb"purl.oclc.org/ooxml/\1"
            after.writestr(name, re.sub(old, new, before.read(name)))
    return edited(file.getvalue(), b"<workbook ", b'<workbook conformance="strict" ', "xl/workbook.xml")


@pytest.mark.parametrize(
    "book",
    [
        strict(BOOK),
        edited(BOOK, b"<fill><patternFill /></fill>", b"<fill />", "xl/styles.xml"),
        edited(BOOK, b'<family val="2" />', b'<family val="34" />', "xl/styles.xml"),
        edited(BOOK, b'<color theme="1" />', b'<color rgb="red" />', "xl/styles.xml"),
        edited(BOOK, b"<workbookView ", b'<workbookView WindowWidth="1" ', "xl/workbook.xml"),
        edited(BOOK, b"<sheetView ", b'<sheetView synchVertical="1" ', "xl/worksheets/sheet1.xml"),
        edited(BOOK, b'<c r="B2"', b'<c r="B2" s="99"'),
        edited(BOOK, b"<t>A</t>", b'<r><rPr><family val="34" /></rPr><t>A</t></r><rPh><t>ei</t></rPh>'),
    ],
    ids=range(8),
)
def test_what_does_not_bear_on_a_cell_cannot_spoil_a_workbook(book):
    assert swept(book)[0] == {"a": 1}


@pytest.mark.parametrize("number", [27, 31, 33, 56, 58, 71, 76])
def test_a_date_in_a_format_of_east_asia_is_no_number(number):
    book = as_xlsx([["Name", "Hull"], ["A", 46056]], {"B2": "0.00"})
    dated = edited(book, b'<xf numFmtId="2"', b'<xf numFmtId="%d"' % number, "xl/styles.xml")
    assert places(dated) == [("B2", "bad-cell")]


def test_a_formula_that_was_never_worked_out_has_no_value():
    book = as_xlsx([["Name", "Hull"], ["A", "=3+3"]])
    as_text = edited(edited(book, b"<v />", b""), b'<c r="B2">', b'<c r="B2" t="str">')
    stand_in = edited(edited(book, b"<v />", b"<v>0</v>"), b'OnLoad="1"', b'OnLoad="true"', "xl/workbook.xml")
    assert places(as_text) == places(stand_in) == [("B2", "bad-cell")]


@pytest.mark.parametrize(("typed", "stored"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_an_accent_in_a_file_s_name_may_be_one_character_or_two(typed, stored):
    rules = "ruleset: r\nextends: [./bäse.yaml]\ninclude: [möre.yaml]\nrosters: [Geschütze.csv]"
    files = {"bäse.yaml": "ruleset: base", "möre.yaml": "constants: {}", "Geschütze.csv": "Name\nPak"}
    store = MemoryStore({"r.yaml": normalize(typed, rules), **{normalize(stored, k): v for k, v in files.items()}})
    assert not Project(store).check("r.yaml").errors
