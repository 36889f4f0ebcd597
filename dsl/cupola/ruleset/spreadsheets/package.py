"""The parts of an xlsx file that bear on what its cells hold.

openpyxl's own loader checks fonts, fills, views and print settings, and gives up at the first that is out of the
ordinary. None of those is read here.
"""

from functools import cached_property
from io import BytesIO
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from cupola.diagnostics import CupolaError, Diagnostic, limits
from cupola.ruleset.files import start_of
from cupola.ruleset.spreadsheets.grid import refuse_size

MAIN = f"{{{SHEET_MAIN_NS}}}"

# As far as cells go, Strict Open XML differs only in these names.
_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}
# openpyxl lacks the East Asian and Thai ones among the built-in formats (ECMA-376, 18.8.30).
_FORMATS: dict[int, str] = {
    **BUILTIN_FORMATS,
    **dict.fromkeys([*range(27, 37), *range(50, 59), *range(71, 75), 77, 81], "yyyy-mm-dd"),
    **dict.fromkeys([32, 33, 75, 76, 78, 79, 80], "h:mm"),
    **{67: "0%", 68: "0.00%", 69: "# ?/?", 70: "# ??/??"},
}


class Package:
    def __init__(self, name: str, data: bytes) -> None:
        self.archive = _unpacked(name, data)
        [path] = (each.target for each in get_dependents(self.archive, "_rels/.rels") if _is(each, "officeDocument"))
        self._book = fromstring(self.part(path))
        self._links = get_dependents(self.archive, get_rels_path(path).lower())
        targets = {link.id: link.target for link in self._links if _is(link, "worksheet")}
        sheets = [(each, targets.get(each.get(f"{{{REL_NS}}}id"))) for each in self._book.iter(f"{MAIN}sheet")]
        self.sheets: dict[str, str] = {each.attrib["name"]: target for each, target in sheets if target}  # by title
        self.visible = [each.attrib["name"] for each, at in sheets if at and each.get("state", "visible") == "visible"]

    def part(self, path: str) -> bytes:
        return self.archive.read(path.lower())

    def _linked(self, sort: str) -> Element:
        """An empty one if there is none. Some programs link to a part that they had no need to write."""
        paths = (link.target for link in self._links if _is(link, sort))
        found = (fromstring(self.part(path)) for path in paths if path.lower() in self.archive.NameToInfo)
        return next(found, Element(""))

    @cached_property
    def is_uncalculated(self) -> bool:
        """A program that cannot work out formulas stores 0 for each, and asks for this."""
        return any(each.get("fullCalcOnLoad") in ("1", "true") for each in self._book.iter(f"{MAIN}calcPr"))

    def texts(self) -> list[str]:
        return [text_of(each) for each in self._linked("sharedStrings").iter(f"{MAIN}si")]

    def number_formats(self) -> dict[int, str]:
        """By the number of a cell's style."""
        styles = self._linked("styles")
        own = styles.iterfind(f"{MAIN}numFmts/{MAIN}numFmt")
        formats = {str(number): code for number, code in _FORMATS.items()}
        formats |= {each.get("numFmtId", ""): each.get("formatCode", "") for each in own}
        used = styles.iterfind(f"{MAIN}cellXfs/{MAIN}xf")
        return {at: formats.get(each.get("numFmtId", "0"), "") for at, each in enumerate(used)}


def text_of(element: Element) -> str:
    """Without its fonts, or any guide to how it is pronounced."""
    return "".join(each.findtext(f"{MAIN}t", "") for each in (element, *element.findall(f"{MAIN}r")))


def refuse_unreadable(name: str) -> NoReturn:
    summary = "this is not an xlsx workbook, or it is damaged or locked with a password"
    fix = "save it again as `Excel Workbook (.xlsx)`, with no password"
    raise CupolaError([Diagnostic("unreadable-file", start_of(name), summary, fix)]) from None


def _is(link: Any, sort: str) -> bool:
    return str(link.Type).endswith(f"/{sort}")


def _unpacked(name: str, data: bytes) -> ZipFile:
    """A copy with the XML alone, each part no longer than the archive says, so that nothing later can swell."""
    plain = ZipFile(BytesIO(), "w")
    with ZipFile(BytesIO(data)) as packed:
        parts = [part for part in packed.infolist() if part.filename.lower().endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            refuse_size(name, f"{limits.UNPACKED_BYTES >> 20} MiB once it is unpacked")
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                refuse_unreadable(name)
            with packed.open(part) as file:
                xml = file.read(part.file_size)
            if b"<!DOCTYPE" in xml.replace(b"\0", b""):  # its entities could multiply the text; no workbook has one
                refuse_unreadable(name)
            for strict, usual in _STRICT.items():
                xml = xml.replace(strict, usual)
            plain.writestr(part.filename.replace("\\", "/").lower(), xml)  # capitals do not count in a part's name
    return plain
