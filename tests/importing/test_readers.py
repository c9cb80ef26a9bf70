"""Other tools' mazes: each reader, its limits, and `import`."""

import base64
import io
import struct
import subprocess
import sys
import zipfile
import zlib
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import assume, given, settings

from benchmarks.sources import WRITERS, workbook
from game.cli.arguments import parse
from game.cli.importing import import_maze
from game.design.legend import Crop, ReadOptions
from game.importing import read_source
from game.maze import InputError, read_level
from tests.support.files.sources import grid, layer, tiled
from tests.support.slow import SAMPLE, levels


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
        ("a.png", "GIF89a", "cut off"),
        ("a.jpg", "", "not a PNG, JPEG, GIF or BMP"),
        ("a.xlsx", "PK", "damaged, cut off"),
        ("a.map", "type octile\nheight 2\nwidth 2\nmap\n..", "its height is 2"),
        ("a.txt", "\n\n", "no grid"),
        ("a.txt", "+--+--+\nin |  $ |\n+--+--+", "row 2 has a `.` that is not in line"),
        ("a.ldtk", "", "LDtk project, which is not read"),
        ("a.txt", '{\n\t"__header__": {"app": "LDtk"}}', "LDtk project, which is not read"),
        ("a.tmj", '{"jsonVersion": "1.5.3", "layers": []}', "LDtk project, which is not read"),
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


@pytest.mark.parametrize(
    ("text", "tokens", "note"),
    [
        ("████████\n██S $$██\n████  ██", "████/█S$█/██ █", "2 characters wide"),
        ("██████\n██🙂██\n██████", "███/█🙂█/███", "2 characters wide"),
        ("#########\n### S ###\n#########", "###/#S#/###", "3 characters wide"),
        ("######\n##S.##\n######", "######/##S.##/######", "but for 'S.'"),
        (
            "      v\n    +  +--+\nin  |   $ | <- out\n    +--+--+",
            "+ +-+/|  $|/+-+-+",
            "left out: 'v', 'in', '<- out'",
        ),
    ],
)
def test_wide_cells_and_labels_are_read_with_a_note(text, tokens, note):
    source = read_source(text.encode(), "a.txt")
    assert "/".join(map("".join, source.tokens)) == tokens and note in source.notes[-1]


def test_corridors_that_are_wide_both_ways_are_kept():
    rows = ["######", "######", "##S ##", "##  ##", "######", "######"]
    assert read_source("\n".join(rows).encode(), "a.txt").tokens == tuple(map(tuple, rows))


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.txt", ReadOptions(size=(3, 3)), "only for a picture"),
        ("a.xlsx", ReadOptions(size=(3, 3)), "only for a picture"),
        ("a.tmx", ReadOptions(crop=Crop(0, 0, 1, 1)), "cannot be cropped"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(name, options, cause):
    with pytest.raises(InputError, match=cause):
        read_source(b"", name, options)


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


def test_a_csv_is_cropped_by_its_cells_from_one():
    options = ReadOptions(crop=Crop(2, 1, 2, 2))
    assert read_source(b"a,b,c\nd,e,f\ng,h,i", "a.csv", options).tokens == (("b", "c"), ("e", "f"))
