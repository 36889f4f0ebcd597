"""Finds the spreadsheets that a ruleset or a game names, and sets what they hold beside its YAML."""

from pathlib import Path

from msgspec.structs import replace

from cupola.diagnostics import CupolaError, Diagnostic, Diagnostics, Source, Span, limits
from cupola.diagnostics.wording import listing, nearest
from cupola.ruleset.files import SHEET_SUFFIXES, Document, Files, board_sheet, sheet_parts, start_of
from cupola.ruleset.nodes import Mapping, Node, Scalar
from cupola.ruleset.spreadsheets.boards import board_rows
from cupola.ruleset.spreadsheets.cells import Sheet
from cupola.ruleset.spreadsheets.grid import Grid, refuse_size
from cupola.ruleset.spreadsheets.roster_layout import RosterLayout
from cupola.ruleset.spreadsheets.rosters import read_rosters
from cupola.ruleset.spreadsheets.separated import read_separated
from cupola.ruleset.spreadsheets.tables import TableSheet
from cupola.ruleset.spreadsheets.vocabulary import Vocabulary


def with_sheets(
    own: list[Document], inherited: list[Document], files: Files, diagnostics: Diagnostics
) -> list[Document] | None:
    """`own` with the rows of tables and boards in place, then a document for each sheet. None if one is unreadable."""
    reader = _Reader(own[0], Vocabulary([*inherited, *own]), files, diagnostics)
    documents = [
        replace(each, root=reader.with_boards(reader.with_rows(each.root, each.path, False), each.path)) for each in own
    ]
    named = [(name, reader.open(name, each.path)) for each in own for name in each.root.scalars("rosters")]
    rosters = [(name, *opened) for name, opened in named if opened]
    if reader.failed:
        return None
    errors = diagnostics.error_count
    layouts = [RosterLayout(sheet) for _, sheet, _ in rosters]
    if not all(layout.blocks for layout in layouts):
        return None
    presets = read_rosters(layouts, reader.vocabulary)
    for (name, _, document), layout, rows in zip(rosters, layouts, presets, strict=True):
        document.root.entries["presets"] = name, rows
        document.passed_over = layout.passed_over
        if diagnostics.error_count > errors:  # a row that was dropped is not also missed wherever it is used
            document.lost.add("")
    return documents + reader.documents


class _Reader:
    def __init__(self, main: Document, vocabulary: Vocabulary, files: Files, diagnostics: Diagnostics) -> None:
        self.folder = main.path.parent
        self.owner = "game" if "game" in main.root else "ruleset"
        self.vocabulary = vocabulary
        self.files = files
        self.diagnostics = diagnostics
        self.documents: list[Document] = []
        self.cells = 0
        self.failed = False

    def with_rows(self, root: Mapping, written_in: Path, is_change: bool) -> Mapping:
        """A copy, since what was parsed from the YAML is kept for the next question."""
        tables: dict[str, tuple[Scalar, Node]] = {}
        for name, body in root.mappings("tables"):
            tables[name.text] = name, body
            if rows := body.scalar("rows"):
                base = self.vocabulary.tables.get(name.text, body) if is_change else body
                opened = self.open(rows, written_in)
                table = Mapping(body.span, base.entries | body.entries)
                found = opened and TableSheet(opened[0], table, is_change).entries()
                self.failed |= not found
                filled = Mapping(body.span, dict(body.entries))
                for key, node in (found or {}).items():
                    filled.entries[key] = Scalar(body.key("rows").span, Scalar.typed("", key).snippet), node
                tables[name.text] = name, filled
                if not is_change:
                    self.vocabulary.tables[name.text] = filled
        copy = Mapping(root.span, dict(root.entries))
        if tables:
            copy.entries["tables"] = root.key("tables"), Mapping(root.mapping("tables").span, tables)
        if "change" in root:
            copy.entries["change"] = root.key("change"), self.with_rows(root.mapping("change"), written_in, True)
        return copy

    def with_boards(self, root: Mapping, written_in: Path) -> Mapping:
        """Those of a game, or of a ruleset's examples."""
        if name := board_sheet(root):
            opened = self.load(name, written_in, is_board=True)
            rows = opened and board_rows(opened[0], opened[1].source, name.span, self.diagnostics)
            self.failed |= not rows
            return _with(root, "board", _with(root.mapping("board"), "rows", rows)) if rows else root
        examples = root.mapping("examples")
        for title, body in root.mappings("examples"):
            if board_sheet(body):
                examples = _with(examples, title.text, self.with_boards(body, written_in))
        return _with(root, "examples", examples) if examples.entries else root

    def open(self, name: Scalar, written_in: Path) -> tuple[Sheet, Document] | None:
        opened = self.load(name, written_in)
        return (Sheet(opened[0], opened[1].source, self.vocabulary, self.diagnostics), opened[1]) if opened else None

    def load(self, name: Scalar, written_in: Path, is_board: bool = False) -> tuple[Grid, Document] | None:
        is_full = len(self.documents) > limits.FILES or self.cells > limits.SHEET_CELLS
        path = None if is_full else self.locate(name, written_in)
        grid = self.grid(name, path, is_board) if path else None
        if path is None or grid is None:
            self.failed = True
            return None
        source = Source(self.files.shown(path), grid.text, grid.title, name.span if grid.title else None)
        data = self.files.data(path)
        assert isinstance(data, bytes)
        self.documents.append(Document(path, source, Mapping(Span(source, 0, 0), {}), set(), data))
        self.cells += sum(map(len, grid.rows))
        if len(self.documents) > limits.FILES or self.cells > limits.SHEET_CELLS:
            summary = f"this is past the limit of {limits.FILES} sheets, or {limits.SHEET_CELLS:,} cells, in a ruleset"
            self.diagnostics.add("limit", name.span, summary)
            self.failed = True
        return grid, self.documents[-1]

    def locate(self, name: Scalar, written_in: Path) -> Path | None:
        file, _ = sheet_parts(name)
        path, add = self.files.resolve_link(written_in.parent, file), self.diagnostics.add
        if name.comment and not name.comment.startswith("# "):
            add("needs-quotes", name.span, "YAML takes ` #` to start a comment", "remove the space before the `#`")
        elif not path.is_relative_to(self.folder):
            add("outside-folder", name.span, f"`{file}` is outside this {self.owner}'s folder", "move it in")
        elif not path.suffix[1:].isalnum():
            fix = "give its whole name, such as `tanks.csv` or `guns.xlsx#Sheet2`; a table's rows may be listed below"
            add("wrong-shape", name.span, f"`{name.text}` is not the name of a spreadsheet", fix)
        elif path.suffix.lower() not in SHEET_SUFFIXES:
            summary = f"Cupola reads only `.csv`, `.tsv` and `.xlsx` spreadsheets, so it does not open `{file}`"
            add("unreadable-file", name.span, summary, "save it as one of those")
        elif not self.files.exists(path):
            beside = (each for each in self.files.names_in(path.parent) or () if each.lower().endswith(SHEET_SUFFIXES))
            meant = nearest(path.name, beside, 0.6)
            fix = f"did you mean `{meant}`?" if meant else "a path starts from the folder of the file that gives it"
            add("unknown-ruleset", name.span, f"there is no file called `{file}`", fix)
        else:
            return path
        return None

    def grid(self, name: Scalar, path: Path, is_board: bool) -> Grid | None:
        """What concerns the whole file is shown on the line that names it."""
        found, (file, title) = Diagnostics(), sheet_parts(name)
        way = f"{'board' if is_board else 'sheet'} {title}"
        grid = self.files.parsed(path, way, lambda _: _read(self.files, path, title, is_board), found)
        for each in found.found:
            is_inside = each.span and each.span.within.text
            self.diagnostics.extend([each if is_inside else replace(each, span=name.span)])
        if grid and grid.other_titles and not _is_likely(grid, is_board):
            what = "a board" if is_board else "a roster or a table"
            summary = f"the first sheet of `{file}`, `{grid.title}`, does not look like {what}"
            fix = f"say which sheet to read, as in `{file}#{grid.other_titles[0]}`"
            self.diagnostics.add("wrong-shape", name.span, summary, fix, [f"The others: {listing(grid.other_titles)}."])
        elif grid and not grid.rows:
            self.diagnostics.add("wrong-shape", name.span, f"`{name.text}` is empty", "fill it in, and save it")
        else:
            return grid
        return None


def _with(mapping: Mapping, key: str, node: Node) -> Mapping:
    return Mapping(mapping.span, mapping.entries | {key: (mapping.key(key), node)})


def _is_likely(grid: Grid, is_board: bool) -> bool:
    """Not a page of notes, nor the list of sheets that Numbers puts first in what it exports."""
    top = next((row for row in grid.rows if len(row) > 1 or is_board), None)
    return top is not None and "Numbers" not in top[0].text.replace("-", " ").split()


def _read(files: Files, path: Path, title: str, is_board: bool) -> Grid:
    name, data = files.shown(path), files.data(path)
    if isinstance(data, OSError):
        raise CupolaError([Diagnostic("unreadable-file", start_of(name), f"`{name}` cannot be read: {data.strerror}")])
    if len(data) > limits.SHEET_BYTES:
        refuse_size(name, f"{limits.SHEET_BYTES >> 20} MiB")
    if path.suffix.lower() != ".xlsx":
        return read_separated(name, data)
    from cupola.ruleset.spreadsheets.workbook import read_workbook  # openpyxl is slow to import

    return read_workbook(name, data, title, is_board)
