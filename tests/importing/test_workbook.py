"""Workbooks: their texts, fills and sheets."""

import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Color, PatternFill

from benchmarks.sources import workbook
from game.importing import read_source
from game.maze import Level, LevelError, parse_level, parse_levels
from game.maze.formats.workbook import Book
from game.maze.packs import PackSource
from tests.support.slow import SAMPLE
from tests.support.sources import saved

CELL_VALUES = st.none() | st.integers(-99, 99) | st.just(2.5) | st.text("#@$. <&\u2588", max_size=3)
MAIN = b'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
SHARING_SHEET = (
    b'<worksheet %s><sheetData><row><c t="s"><v>1</v></c><c><f>1-1</f><v>0</v></c>'
    b'<c t="s"><v>0</v></c></row></sheetData></worksheet>' % MAIN
)
SHARED_STRINGS = b"<sst %s><si><t>@</t></si><si><r><t>$</t></r></si></sst>" % MAIN
SHARED_TYPE = (
    b'<Override PartName="/xl/sharedStrings.xml" ContentType="application/'
    b'vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>'
)


def test_a_workbooks_colours_merged_cells_and_sheets():
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Maze")
    colours = [Color(theme=1), Color(theme=0, tint=-0.5), Color(indexed=10), Color(theme=4)]
    for column, colour in enumerate(colours, 2):
        sheet.cell(4, column).fill = PatternFill("solid", fgColor=colour)
    sheet["B2"], sheet["B5"], sheet["E5"] = "The moon base", "w", 1.0
    sheet.merge_cells("B2:E2")
    sheet.merge_cells("B5:D5")
    source = read_source(saved(book), "a.xlsx")
    assert source.tokens == (("#000000", "#808080", "#ff0000", "#4f81bd"), ("w", "w", "w", "1"))
    assert source.layers == ("Sheet", "Maze") and "'Maze'" in source.notes[0]


@settings(max_examples=25)
@given(st.lists(st.lists(CELL_VALUES, min_size=3, max_size=3), min_size=1, max_size=3))
def test_cells_are_read_as_openpyxl_reads_them(rows):
    data = workbook([["corner"], *rows, [None, None, "corner"]])
    expected = openpyxl.load_workbook(io.BytesIO(data)).active.iter_rows(values_only=True)
    texts = [["" if value is None else str(value).strip() for value in row] for row in expected]
    assert [[cell.text for cell in row] for row in Book(data).sheet("Sheet").rows] == texts


def test_shared_strings_are_read():
    file = io.BytesIO(rewritten_book(lambda _: SHARING_SHEET))
    with zipfile.ZipFile(file) as original, zipfile.ZipFile(shared := io.BytesIO(), "w") as archive:
        parts = {name: original.read(name) for name in original.namelist()}
        parts["xl/sharedStrings.xml"] = SHARED_STRINGS
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
            b"</Types>", SHARED_TYPE
        )
        for name, data in parts.items():
            archive.writestr(name, data)
    assert parse_level(shared.getvalue(), "a.xlsx") == Level(("$.@",))


def test_a_workbook_in_our_symbols_opens_wherever_a_level_does(tmp_path, cli):
    data = workbook([["Three Doors"], [], *SAMPLE.rows], corner=(2, 3))
    (tmp_path / "doors.XLSX").write_bytes(data)
    assert parse_level(data, "a.xlsx") == SAMPLE
    assert [entry.level for entry in PackSource(tmp_path).read().entries] == [SAMPLE]
    assert "par 12" in cli("check", ".").stdout
    refused = cli("convert", "doors.XLSX", "other.xlsx")
    assert refused.returncode == 2 and "never written" in refused.stderr


def test_a_workbooks_defect_has_its_place_and_colours_are_not_taken_for_floor():
    with pytest.raises(LevelError, match=r"a.xlsx:6:4: "):
        parse_levels(workbook(["@.$", ".?."], corner=(5, 3)), "a.xlsx")
    with pytest.raises(LevelError, match="colours could be walls: `treasure-maze import`"):
        parse_levels(workbook([["@", "#000000", "$"]], ["#000000"]), "a.xlsx")


def rewritten_book(change):
    original, file = zipfile.ZipFile(io.BytesIO(workbook(["@$"]))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in original.namelist():
            data = original.read(name)
            archive.writestr(name, change(data) if "worksheets/" in name else data)
    return file.getvalue()
