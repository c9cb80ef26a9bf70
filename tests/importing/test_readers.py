"""Other tools' mazes: each reader, its limits, and `import`."""

import base64
import io
import json
import shlex
import struct
import subprocess
import sys
import zipfile
import zlib
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from openpyxl.styles import Color, PatternFill
from PIL import Image, ImageDraw

from benchmarks.sources import WRITERS, png, workbook
from game.cli.arguments import parse
from game.cli.importing import import_maze
from game.design.legend import ReadOptions
from game.importing import read_source
from game.maze import InputError, Level, LevelError, parse_level, parse_levels, read_level
from game.maze.formats.workbook import Book
from game.maze.packs import PackSource
from tests.support.slow import SAMPLE, levels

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


@pytest.fixture
def run(tmp_path, capsys):
    """Imports some bytes to out.maze, and gives the status and the messages."""

    def imported(name, data, *options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        with chdir(tmp_path):
            status = import_maze(parse(["import", f"./{name}", "out.maze", *options]))
        return status, capsys.readouterr().err

    return imported


def grid(name, data, layer=None):
    source = read_source(data.encode() if isinstance(data, str) else data, name, ReadOptions(layer))
    return "/".join(" ".join(token or "_" for token in row) for row in source.tokens)


def tiled(body, attributes='width="3" height="1"'):
    return f'<map version="1.0" {attributes} tilewidth="8" tileheight="8">{body}</map>'


def layer(name, ids, attributes=""):
    data = f'<data encoding="csv">{ids}</data>'
    return f'<layer name="{name}" width="3" height="1" {attributes}>{data}</layer>'


def saved(thing, *how):
    thing.save(file := io.BytesIO(), *how)
    return file.getvalue()


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=25)
@given(level=levels(side=9, chests=5, solvable=False))
def test_a_level_in_any_format_imports_back(name, level):
    assume(min(level.width, level.height) > 1)
    data, options = WRITERS[name](level)
    with TemporaryDirectory() as folder, chdir(folder):
        Path(name).write_bytes(data)
        assert import_maze(parse(["import", name, "out.maze", *options])) == 0
        assert read_level("out.maze").rows == level.rows


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_that_is_cut_off_or_damaged_gets_a_cause_or_a_grid(name):
    data, _ = WRITERS[name](SAMPLE)
    refused = 0
    for at in range(0, len(data), len(data) // 25 + 1):
        for broken in data[:at], data[:at] + b"\xff" + data[at + 1 :], data[:at] + data[at + 1 :]:
            try:
                assert read_source(broken, name).tokens
            except InputError as error:
                refused += bool(str(error))
    assert refused


def test_layers_are_stacked_and_one_can_be_chosen():
    things = '<objectgroup name="Things"><object gid="9" x="16" y="8"/><object/></objectgroup>'
    upper = f'<group name="Upper">{layer("Walls", "2,0,0")}<imagelayer name="Sky"/></group>'
    hidden = layer("Walls", "5,5,5", 'visible="0"')
    data = tiled(layer("Ground", "1,1,1") + upper + hidden + things)
    source = read_source(data.encode(), "a.tmx")
    assert source.tokens == (("2", "1", "9"),) and "hidden" in source.notes[1]
    assert source.layers == ("Ground", "Walls", "Walls (2)", "Things")
    assert grid("a.tmx", data, "Walls") == "2 0 0" and grid("a.tmx", data, "Walls (2)") == "5 5 5"
    with pytest.raises(InputError, match="no layer 'walls'; the layers are 'Ground', 'Walls'"):
        grid("a.tmx", data, "walls")


def test_an_infinite_map_is_cut_to_its_tiles():
    chunks = [
        {"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 4]},
        {"x": 0, "y": 0, "width": 2, "height": 2, "data": [0, 6, 0, 0]},
    ]
    assert (
        grid("a.json", json.dumps({"infinite": True, "layers": [{"chunks": chunks}]}))
        == "4 0 0/0 0 6"
    )
    parts = "".join(
        '<chunk x="{x}" y="{y}" width="2" height="2">{data}</chunk>'.format(**chunk)
        for chunk in chunks
    )
    data = f'<layer><data encoding="csv">{parts}</data></layer>'.replace("[", "").replace("]", "")
    assert grid("a.tmx", tiled(data, 'infinite="1"')) == "4 0 0/0 0 6"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.tmx", tiled(layer("A", "1,1")), "layer 'A' does not hold its 3x1 tiles"),
        ("a.tmx", tiled(layer("A", "1,x,1")), "damaged"),
        ("a.tmx", tiled(""), "no layer of tiles"),
        ("a.tmx", tiled("", 'orientation="hexagonal"'), "needs square cells"),
        ("a.tmx", tiled("", 'width="257" height="1"'), "257 wide"),
        (
            "a.tmx",
            tiled(layer("A", "AAAA").replace('"csv"', '"base64" compression="zstd"')),
            "zstd",
        ),
        ("a.tmx", "<map width=", "line 1, column"),
        ("a.json", "[1]", "not laid out as a Tiled map"),
        ("a.json", '{"width": 2}', "'height' is missing"),
        ("a.json", '{"type": "tileset"}', "a Tiled tileset"),
        ("a.png", "GIF89a", "not a PNG"),
        ("a.jpg", "", "save it as PNG first"),
        ("a.xlsx", "PK", "damaged, cut off"),
        ("a.map", "type octile\nheight 2\nwidth 2\nmap\n..", "its height is 2"),
        ("a.txt", "\n\n", "no grid"),
    ],
)
def test_a_broken_file_gets_its_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        grid(name, data)


@pytest.mark.parametrize(
    ("name", "data", "tokens"),
    [
        ("a.csv", "-1,3\n-2147483645,1073741827\n", "-1 3/3 3"),
        ("a.CSV", '\ufeffMy first maze;;\r\n;;\r\n;"w";w;w\r\n;w;;S\r\n;;\r\n', "w w w/w _ S"),
        ("a.csv", "```csv\n1,2.0\n,\n \n3,4\n```", "1 2/3 4"),
        ("a.csv", "w,\n,\n\nw,w", "w _/_ _/w w"),
        ("a.txt", "XX\nX.\n\nXX", "X X/X ./X X"),
        ("a.txt", "2 3\n1 0 1\n0 0 1\n", "1 0 1/0 0 1"),
        ("a.csv", "A,B,C\n1,0,1\n", "1 0 1"),
        ("a.py", "maze = [\n  [1, 0],\n  [0, 1],\n]", "1 0/0 1"),
        ("a.txt", "10, 1,\n1, 10,\n", "10 1/1 10"),
        ("a.txt", "Level the first\n\nXXX\nX.X\n", "X X X/X . X"),
        ("a.txt", "1 0 1\n0 0 1\n", "1 0 1/0 0 1"),
        ("a.txt", "+--+--+\n|S  $ |\n+--+  +\n", "+ - + - +/| S   $ |/+ - +   +"),
    ],
)
def test_text_as_people_save_it(name, data, tokens):
    assert grid(name, data) == tokens


def test_a_picture_with_thin_walls_and_a_margin():
    picture = Image.new("1", (50, 50), 1)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((8, 8, 41, 41), outline=0, width=2)
    pen.rectangle((24, 24, 41, 25), fill=0)
    pen.rectangle((24, 24, 25, 41), fill=0)
    tokens = grid("a.png", saved(picture, "PNG")).replace("#000000", "X").replace("#ffffff", ".")
    assert tokens.replace(" ", "") == "XXXXX/X...X/X.XXX/X.X.X/XXXXX"


@pytest.mark.parametrize("scale", [1, 5])
def test_wide_corridors_are_not_taken_for_thin_walls(run, tmp_path, scale):
    level = Level(("#######", "#@....#", "#.....#", "#..####", "#..#..#", "#..#.$#", "#######"))
    data, options = png(level, scale)
    assert run("a.png", data, *options)[0] == 0 and read_level(tmp_path / "out.maze") == level


@pytest.mark.parametrize(("scale", "dot"), [(7.3, 2), (10.5, 4), (20, 2), (20, 8)])
def test_a_picture_at_any_size_with_a_dot_for_john(run, tmp_path, scale, dot):
    level = Level(("#######", "#@..#.#", "#.#.#.#", "#.#...#", "#######"))
    walls = bytes(0 if cell == "#" else 255 for cell in level.cells)
    picture = Image.frombytes("L", (7, 5), walls).convert("RGB")
    picture = picture.resize((round(7 * scale), round(5 * scale)), Image.NEAREST)
    ImageDraw.Draw(picture).circle((1.5 * scale, 1.5 * scale), dot, fill="red")
    options = "--wall", "#000", "--john", "#f00", "--rest", "floor"
    assert run("a.png", saved(picture, "PNG"), *options)[0] == 0
    assert read_level(tmp_path / "out.maze") == level


def test_a_margin_of_whole_cells_is_pointed_out():
    data, _ = png(Level((".....", ".#@#.", ".....")), scale=4)
    assert "if that is a margin" in read_source(data, "a.png").notes[-1]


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


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("-it's.txt", "-----\n-' *-\n-  *-\n-----"),
        ("a.csv", "0,0,0,0\n0,-1,-1,0\n-1,-1,-1,-1\n-1,-1,-1,-1\n"),
        ("a.map", "type octile\nheight 2\nwidth 4\nmap\n....\n.@T."),
        ("a.txt", "#.#\n###\n#..\n"),
        ("a.lay", "%%%%%\n%P.P%\n%. .%"),
        ("a.png", WRITERS["enlarged.png"](SAMPLE)[0]),
    ],
    ids=lambda value: str(value)[:9],
)
def test_without_a_legend_it_lists_the_tokens_and_a_command_that_works(run, tmp_path, name, data):
    status, said = run(name, data)
    assert status == 2 and not (tmp_path / "out.maze").exists()
    assert " cells  " in said
    program, *arguments = shlex.split(said.splitlines()[-1])
    with chdir(tmp_path):
        assert program == "treasure-maze" and import_maze(parse(arguments)) == 0
    assert read_level(tmp_path / "out.maze").chests


def test_options_override_the_usual_legend_and_rest_covers_the_others(run, tmp_path):
    assert run("a.lay", "%P.o?\n%%%%%", "--floor", ".", "--rest", "wall")[0] == 0
    assert read_level(tmp_path / "out.maze") == Level(("#@.$#", "#####"))
    with pytest.raises(InputError, match="holds a different level"):
        run("a.lay", "%P.o?\n%%%%%", "--rest", "floor")
    assert run("a.lay", "%P.o?\n%%%%%", "--rest", "floor", "--force")[0] == 0
    assert "no layers" in run("a.lay", "P.", "--layer", "top")[1]
    assert "both --wall and --floor" in run("a.lay", "P.", "--wall", ".", "--floor", ".")[1]


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "ours.xlsx"])
def test_the_other_commands_point_to_import(name):
    with pytest.raises(LevelError, match="`treasure-maze import`"):
        parse_levels(WRITERS[name](SAMPLE)[0], name)


def huge_picture():
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", 30_000, 30_000, 1, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zeros(120)) + chunk(b"IEND", b"")


def zeros(megabytes):
    """A zlib stream, left open. After a full flush, each megabyte packs to the same bytes."""
    packer = zlib.compressobj()
    first, following = (
        packer.compress(bytes(10**6)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12"
    )
    return first + following * (megabytes - 1)


def rewritten_book(change):
    original, file = zipfile.ZipFile(io.BytesIO(workbook(["@$"]))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in original.namelist():
            data = original.read(name)
            archive.writestr(name, change(data) if "worksheets/" in name else data)
    return file.getvalue()


ENTITIES = '<!DOCTYPE map [<!ENTITY a "' + "x" * 1000 + '"><!ENTITY b "' + "&a;" * 1000 + '">]>'
FAR_ROW = b'<sheetData><row r="9999999999"><c><v>1</v></c></row>'
BOMBS = {
    "huge.png": (huge_picture, "30000x30000"),
    "zlib.tmx": (
        lambda: (
            tiled(layer("A", base64.b64encode(zeros(2000)).decode()))
            .replace('"csv"', '"base64" compression="zlib"')
            .encode()
        ),
        "does not hold",
    ),
    "entities.tmx": (lambda: (ENTITIES + tiled("&b;" * 1000)).encode(), "entities"),
    "lists.tmj": (lambda: b"[" + b"[]," * 5_000_000 + b"[]]", "at most"),
    "spaces.xlsx": (lambda: rewritten_book(lambda data: data + b" " * 30_000_000), "unpacks to"),
    "far.xlsx": (lambda: workbook([["@", *[None] * 3000, "$"]]), "spread further"),
    "row.xlsx": (
        lambda: rewritten_book(lambda d: d.replace(b"<sheetData>", FAR_ROW)),
        "spread",
    ),
}
UNDER_A_CAP = """
import resource, sys
import game.cli.importing, game.importing.picture, game.importing.workbook
from game.cli import main
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 100_000_000,) * 2)
for name in sys.argv[1:]:
    assert main(["import", name, "out.maze"]) == 2
"""


def test_a_file_past_the_limits_is_refused_under_a_cap_on_memory(tmp_path):
    for name, (make, _) in BOMBS.items():
        (tmp_path / name).write_bytes(make())
    command = [sys.executable, "-c", UNDER_A_CAP, *BOMBS]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    for line, (name, (_, cause)) in zip(done.stderr.splitlines(), BOMBS.items(), strict=True):
        assert line.startswith(f"{name}: ") and cause in line
