"""The cells of one sheet of a workbook, from its XML.

openpyxl's own way takes three times as long, fills in every cell up to the farthest, and passes
over merged cells unless it holds them all in memory.
"""

from collections.abc import Sequence
from itertools import product
from string import digits
from xml.etree import ElementTree

from openpyxl.utils import column_index_from_string
from openpyxl.xml.constants import SHEET_MAIN_NS

from game.maze.errors import InputError
from game.maze.formats.workbook.conditions import LAST_COLUMN, LAST_ROW, apply_conditions, area_of
from game.maze.formats.workbook.sheet import MOST_SPAN, TOO_LARGE, Area, Content, Sheet
from game.maze.formats.workbook.styles import PLAIN, Styles

ROW, VALUE, TEXT, RUN, STRING, MERGED, DATA, FORMULA = (
    f"{{{SHEET_MAIN_NS}}}{tag}"
    for tag in ("row", "v", "t", "r", "si", "mergeCell", "sheetData", "f")
)
LONGEST_SYMBOL = 3  # characters; a merged cell that holds more is a caption
TRUE = "1", "true"


def read_strings(table: ElementTree.Element) -> list[str]:
    """The texts that the sheets share. Each is stripped here, so that no cell needs a copy."""
    return [
        "".join(part.findtext(TEXT, "") for part in (string, *string.findall(RUN)))
        .replace("x005F_", "")  # which follows an underscore that starts no escape
        .strip()
        for string in table.findall(STRING)
    ]


def read_worksheet(tree: ElementTree.Element, strings: Sequence[str], styles: Styles) -> Sheet:
    """`strings` are those that the sheets share."""
    sheet, row = Sheet(), -1
    _read_columns(tree, sheet, styles)
    for record in tree.iterfind(f"{DATA}/{ROW}"):
        row, column = int(record.get("r", row + 2)) - 1, -1
        if record.get("hidden") in TRUE:
            sheet.hidden_rows.add(row)
        if record.get("customFormat") in TRUE:
            sheet.row_looks[row] = styles.look(int(record.get("s", 0)))
        for cell in record:  # one that does not say where it is follows the one before
            letters = cell.get("r", "").rstrip(digits)
            column = column_index_from_string(letters) - 1 if letters else column + 1
            text, look = _text(cell, strings), styles.look(int(cell.get("s", 0)))
            if text or look != sheet.background(row, column):
                sheet.cells[row, column] = Content(text, *look)
            if not text and cell.find(FORMULA) is not None and not _has_empty_result(cell):
                sheet.uncomputed.append((row, column))
    _merge(sheet, [area_of(merged.attrib["ref"]) for merged in tree.iter(MERGED)])
    apply_conditions(tree, sheet, styles)
    return sheet


def read_drawings(tree: ElementTree.Element) -> list[Area]:
    """The cells that each picture, shape or chart could cover. One with no stated last cell could
    reach to the end of the sheet."""

    def index(anchor: ElementTree.Element, end: str, line: str, default: int) -> int:
        return int(anchor.findtext(f"{{*}}{end}/{{*}}{line}") or default)

    return [
        Area(
            range(index(anchor, "from", "row", 0), index(anchor, "to", "row", LAST_ROW) + 1),
            range(index(anchor, "from", "col", 0), index(anchor, "to", "col", LAST_COLUMN) + 1),
        )
        for anchor in tree.iter()
        if anchor.tag.endswith("Anchor")
    ]


def _read_columns(tree: ElementTree.Element, sheet: Sheet, styles: Styles) -> None:
    covered = 0
    for group in tree.iterfind("{*}cols/*"):
        look, is_hidden = styles.look(int(group.get("style", 0))), group.get("hidden") in TRUE
        if look != PLAIN or is_hidden:
            columns = range(
                int(group.attrib["min"]) - 1, min(int(group.attrib["max"]), LAST_COLUMN)
            )
            covered += len(columns)
            if covered > 2 * LAST_COLUMN:
                raise InputError("this workbook is damaged: its column formats overlap")
            sheet.column_looks.update(dict.fromkeys(columns, look))
            sheet.hidden_columns.update(columns if is_hidden else ())


def _has_empty_result(formula: ElementTree.Element) -> bool:
    return formula.get("t", "n") != "n" and formula.find(VALUE) is not None


def _text(cell: ElementTree.Element, strings: Sequence[str]) -> str:
    """What a cell shows; for a formula, its last result."""
    kind, value = cell.get("t", "n"), cell.findtext(VALUE) or ""
    if kind == "inlineStr":
        value = "".join([run.text or "" for run in cell.iter(TEXT)])
    elif kind == "s" and value:
        value = strings[int(value)]
    elif kind == "b" and value:
        value = "TRUE" if int(value) else "FALSE"
    elif kind == "n":
        value = value.removesuffix(".0")
    return value.strip()


def _merge(sheet: Sheet, ranges: list[Area]) -> None:
    """Gives each cell of a merged range the symbol and the fill of its first. A caption stays in
    its first cell, and the others are blank."""
    covered = 0
    for area in ranges:
        first = area.rows.start, area.columns.start
        if first not in sheet.cells or not area.size:
            continue
        text, fill, _ = sheet.cells[first]
        is_caption = len(text) > LONGEST_SYMBOL
        if covered + area.size > MOST_SPAN**2:
            if is_caption:
                continue
            raise InputError(TOO_LARGE)
        covered += area.size
        for cell in product(*area):
            sheet.merged[cell] = first
            if not is_caption:
                sheet.cells[cell] = Content(text, fill, sheet.at(*cell).borders)
            elif cell != first:
                sheet.cells.pop(cell, None)
        if covered > len(sheet.merged):  # so the work never outgrows the sheet
            raise InputError("this workbook is damaged: its merged cells overlap")
