"""How a quick sheet is set, so that it fits two sides of A4 or Letter."""

from math import ceil

from cupola.sheet.reference import Sheet, Table

SIZES = (9, 8.5, 8, 7.5, 7)  # points
_LETTERS_IN_A_COLUMN = 46  # of a table, whose cells may break between words
_CARDS_WITH_THE_RULES = 2

# In points, after quick.css: the six columns of two sides of Letter, end to end, less a little for bad breaks.
_COLUMN_WIDTH, _LENGTH = 178, 6 * 735 * 0.96
# In ems. A letter's width allows for the ragged ends of lines.
_LETTER, _LINE, _GAP, _HEADING, _CARD, _RECORD = 0.475, 1.17, 0.2, 2.3, 14, 2.9


def type_size(sheet: Sheet) -> float:
    """The largest that should fit. Where even the smallest is far from it, a further side is better than small type."""
    if _length(sheet, SIZES[-1]) > _LENGTH * 1.25:
        return 8
    return next((size for size in SIZES if _length(sheet, size) <= _LENGTH), SIZES[-1])


def is_too_wide(table: Table) -> bool:
    return len(table.columns) > 1 and _width(table) > _LETTERS_IN_A_COLUMN


def _width(table: Table) -> int:
    """In letters, with no cell broken."""
    rows = [["", *table.columns], *([row.key, *row.cells] for row in table.rows)]
    return sum(max(map(len, column)) + 1 for column in zip(*rows, strict=True))


def _length(sheet: Sheet, size: float) -> float:
    """Of all that is printed, as one column."""
    paragraphs = [sheet.text, *(f"{each.what}{each.now}{each.was}" for each in sheet.differences)]
    paragraphs += (f"{each.name}{each.cost}{each.text}" for group in sheet.actions for each in group.actions)
    paragraphs += (each.text for each in sheet.rules)
    paragraphs += (each.name for each in sheet.figures)
    ems = _HEADING * (len(sheet.topics) + len(sheet.actions) + 6)
    for table in sheet.tables:
        paragraphs.append(f"{table.entry.name}{table.entry.text}")
        if len(table.columns) > 1:
            ems += (len(table.rows) + 2) * _LINE * (1.5 if is_too_wide(table) else 1)
        else:
            paragraphs.append(" · ".join(f"{row.key} {row.cells[0]}" for row in table.rows))
    for card in sheet.cards if len(sheet.cards) <= _CARDS_WITH_THE_RULES else ():
        ems += _CARD + _RECORD * sum(len(group.records) + 1 for group in card.groups)
    letters_a_line = _COLUMN_WIDTH / (size * _LETTER)
    return size * (ems + sum(ceil(len(each) / letters_a_line) * _LINE + _GAP for each in paragraphs))
