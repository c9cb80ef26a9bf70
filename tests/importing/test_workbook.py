"""Workbooks: their texts, fills and sheets."""

import io
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.chart import BarChart
from openpyxl.formatting.rule import CellIsRule, FormulaRule
from openpyxl.styles import Border, Color, GradientFill, PatternFill, Side

from benchmarks.sources import workbook
from game.design.legend import Crop, Frame, ReadOptions
from game.importing import read_source
from game.importing.cells import read_cells
from game.maze import InputError, Level, LevelError, parse_level, parse_levels
from game.maze.formats.workbook.book import Book
from game.maze.pack_file.source import PackSource
from tests.support.files.sources import saved
from tests.support.slow import SAMPLE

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


def rewritten_book(change, part="worksheets/"):
    original, file = zipfile.ZipFile(io.BytesIO(workbook(["@$"]))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in original.namelist():
            data = original.read(name)
            archive.writestr(name, change(data) if part in name else data)
    return file.getvalue()


BLACK, GOLD = (PatternFill("solid", fgColor=rgb, bgColor=rgb) for rgb in ("000000", "ffcc00"))
THIN, THICK = Side("thin"), Side("thick")
BOX = Border(THIN, THIN, THIN, THIN)
ROOM = ("#####", "#@..#", "#..$#", "#####")


def drawn(rows, *changes):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([None if cell == " " else cell for cell in row])
    for change in changes:
        change(book.active)
    return saved(book)


def styled(cells, **style):
    def change(sheet):
        for area in cells.split():
            for row in sheet[area if ":" in area else f"{area}:{area}"]:
                for cell in row:
                    for name, value in style.items():
                        setattr(cell, name, value)

    return change


def lines(kind, key, **style):
    def change(sheet):
        for name, value in style.items():
            setattr(getattr(sheet, f"{kind}_dimensions")[key], name, value)

    return change


def ruled(rule):
    return lambda sheet: sheet.conditional_formatting.add("A1:E4", rule)


def imported(data, **options):
    return read_source(data, "a.xlsx", ReadOptions(**options))


@pytest.mark.parametrize(
    "change",
    [
        styled("A1:E1 A4:E4 A1:A4 E1:E4", fill=BLACK),
        styled("D3", fill=GOLD, border=BOX),
        styled("A1:H9", border=BOX),
        styled("A1:E1 A4:E4 A1:A4 E1:E4", border=BOX),
        styled("C2", fill=PatternFill("solid", fgColor="ffffff")),
        ruled(CellIsRule("equal", ['"#"'], fill=BLACK)),
        ruled(FormulaRule(['A1="#"'], fill=BLACK)),
        lambda sheet: sheet.add_chart(BarChart(), "H1"),
        lines("row", 9, hidden=True),
    ],
)
def test_decoration_does_not_stop_a_level_from_opening(change):
    assert parse_level(drawn(ROOM, change), "a.xlsx") == Level(ROOM)


@pytest.mark.parametrize(
    ("change", "doubt", "note"),
    [
        (styled("C2", fill=BLACK), "colours could be", "./000000"),
        (styled("C2", border=Border(left=THICK)), "borders could be", "not read as walls"),
        (lines("row", 3, hidden=True), "hidden", "1 hidden row"),
        (lines("column", "C", hidden=True), "hidden", "1 hidden column"),
        (lambda sheet: sheet.add_chart(BarChart(), "C2"), "a drawing", "1 drawing"),
        (ruled(FormulaRule(["ROW()=2"], fill=BLACK)), "conditional", "conditional"),
    ],
)
def test_what_could_mean_another_maze_stops_a_level_and_is_named_on_import(change, doubt, note):
    data = drawn(ROOM, change)
    with pytest.raises(LevelError, match=doubt):
        parse_level(data, "a.xlsx")
    assert note in " ".join(imported(data).notes)


@pytest.mark.parametrize(("kind", "key"), [("column", "B"), ("row", 2)])
def test_the_fill_of_a_whole_line_counts_except_where_a_cell_has_its_own(kind, key):
    gap = styled("B2", number_format="0.0")
    data = drawn(["@ $", "   ", "$ $"], lines(kind, key, fill=BLACK), gap)
    rows = (("@", "#000000", "$"), ("", "", ""), ("$", "#000000", "$"))
    across = (("@", "", "$"), ("#000000", "", "#000000"), ("$", "", "$"))
    assert imported(data).tokens == (rows if kind == "column" else across)
    with pytest.raises(LevelError, match="colours could be walls"):
        parse_level(data, "a.xlsx")


def test_bordered_blank_cells_are_part_of_the_maze():
    data = drawn(["    ", " @$ "], styled("A1:D3", border=BOX))
    assert imported(data).tokens == (("",) * 4, ("", "@", "$", ""), ("",) * 4)
    with pytest.raises(LevelError, match="could be part of the maze"):
        parse_level(data, "a.xlsx")


@pytest.mark.parametrize("ruling", [None, THIN])
def test_borders_that_stand_out_are_thin_walls(ruling):
    corner = styled("A1", border=Border(ruling, THICK, THICK, ruling))
    grid = styled("A1:B2", border=Border(ruling, ruling, ruling, ruling))
    source = imported(drawn(["@ ", " $"], grid, corner))
    rows = ["".join(source.usual.get(token, token) for token in row) for row in source.tokens]
    assert rows == ["###..", ".@#..", "..#..", "...$.", "....."]
    assert len(source.frame.column_edges) == 6


def test_ones_that_could_be_walls_are_not_chests_and_differ_by_their_fill():
    rows = [[1, 1, 1, 1], [1, 2, 0, 1], [1, 1, 1, 1]]
    coloured = styled("A1:A2", fill=BLACK)
    rule = ruled(CellIsRule("equal", ["1"], fill=BLACK))
    for data in drawn(rows), drawn([[2, 1, 0]], rule), drawn([[1, 2, 0]], styled("A1", fill=BLACK)):
        with pytest.raises(LevelError, match="cells of 1 could be walls"):
            parse_level(data, "a.xlsx")
    assert imported(drawn(rows, coloured)).counts == {"1": 8, "1/000000": 2, "2": 1, "0": 1}


def test_gradients_patterns_and_a_files_own_palette():
    book = openpyxl.Workbook()
    book._colors = ["00808080"] * 64
    book.active["A1"].fill = GradientFill(stop=("000000", "404040"))
    book.active["B1"].fill = PatternFill("mediumGray", fgColor="000000", bgColor="0000c8")
    book.active["C1"].fill = PatternFill("solid", fgColor=Color(indexed=11))
    assert imported(saved(book)).tokens == (("#202020", "#000064", "#808080"),)


def test_the_strict_format_is_read():
    def strict(xml):
        return re.sub(
            rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
            rb"purl.oclc.org/ooxml/\1",
            xml,
        )

    assert parse_level(rewritten_book(strict, "xl/"), "a.xlsx") == Level(("@$",))


def test_a_formula_with_no_value_is_refused_unless_it_is_cropped_off():
    data = drawn([["@", "$", "=1-2"], [".", ".", "."]])
    with pytest.raises(LevelError, match="formula in C1 has no stored value"):
        parse_level(data, "a.xlsx")
    with pytest.raises(InputError, match="formula in C1 has no stored value"):
        imported(data)
    assert imported(data, crop=Crop(1, 1, 2, 1)).tokens == (("@", "$"),)


def test_a_key_a_caption_and_a_hidden_sheet_are_named_as_left_out():
    def hide(sheet):
        sheet.parent.create_sheet("Answer").sheet_state = "hidden"

    rows = [
        [*ROOM[0], " ", "#", "a wall"],
        [*ROOM[1], " ", "$", "gold"],
        *ROOM[2:],
        [],
        ["Drawn by Jo"],
    ]
    source = imported(drawn(rows, hide))
    assert source.tokens == tuple(map(tuple, ROOM))
    assert all(word in " ".join(source.notes) for word in ("a wall gold", "by Jo", "Answer"))


def test_a_crop_counts_cells_from_one_in_a_workbook_and_in_text():
    crop = Crop(2, 2, 3, 2)
    text = [",".join(row) for row in ROOM]
    for source in imported(drawn(ROOM), crop=crop), read_cells(text, "a.csv", crop):
        assert source.tokens == (("@", ".", "."), (".", ".", "$"))
        assert source.frame == Frame(Crop(1, 1, 5, 4), (2, 3, 4, 5), (2, 3, 4))
    with pytest.raises(InputError, match="columns are 1 to 5"):
        imported(drawn(ROOM), crop=Crop(6, 1, 1, 1))
