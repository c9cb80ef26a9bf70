"""What a player might bring to the game: files of every format, odd names, and awkward text."""

import io
import json
from functools import cache
from random import Random

from openpyxl import Workbook
from PIL import Image

from game.maze import Level, Run, format_level
from game.maze.links import to_fragment
from game.session.files import File
from tests.support.slow import SAMPLE, SAMPLE_WORSE

ROWS = "#####", "#@.$#", "#.#.#", "#...#", "#####"
COLOURS = {"#": "000000", ".": "ffffff", "@": "ff0000", "$": "ffcc00"}
GIDS = {"#": 7, ".": 0, "@": 12, "$": 30}
TEXT = File("cellar.txt", b"XXXXX\nXS-*X\nX-X-X\nX---X\nXXXXX")
TMX = """<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<layer name="a" width="3" height="1"><data encoding="csv">1,2,3</data></layer></map>"""
EVERY_TILE = Level(("@a.A~~$", "1#>>_#1"), "Every tile", "Zo", "A note.")
CHALLENGE = to_fragment(Run.of(SAMPLE, SAMPLE_WORSE), False)
LINKS = [CHALLENGE, to_fragment(Run.of(EVERY_TILE), False), CHALLENGE[:-3], "v1.x", "v9.x", "#", ""]
ODD_NAMES = [
    *("level", "level.dat", ".maze", "a.", "...", " ", "A.TXT", "a.b.csv", "a.tsv", "a.xlsx"),
    *("a.json", "a.png", "\u8ff7\u5bab \U0001f600.maze", "two\nlines.in", "n" * 240 + ".txt"),
]
AWKWARD_TEXTS = [
    *("", " ", "0", "3", "007", "-1", "256", "1e3", "\u0663", "\u00b2", "9" * 5000),
    *("1x1", "2x1", "7x5", "1x30", "0x0", "999x2", "\u0667x\u0665"),
    *("\u200b", "\U0001f600<b>", "\u05d0\u05d1 a", "\x1b[2J", "\ud83d", "long words " * 40),
    *(".", "progress", "no/such/folder", "n" * 300, "a.txt", "a.csv", "a.xlsx", "a.maze"),
    *("@$", "@a", "@.?\n..$", "title: T\n@.$", "1 2\n2 1\n1 3\n2 0 1", TEXT.data.decode()),
    *LINKS,
]


def picture(rows=ROWS):
    pixels = bytes.fromhex("".join(COLOURS[symbol] for symbol in "".join(rows)))
    buffer = io.BytesIO()
    Image.frombytes("RGB", (len(rows[0]), len(rows)), pixels).save(buffer, "png")
    return File("cellar.png", buffer.getvalue())


def picture_of_no_grid():
    """Specks of two colours, too many each way to be a maze at a pixel a cell."""
    buffer = io.BytesIO()
    Image.frombytes("1", (320, 300), Random(0).randbytes(40 * 300)).save(buffer, "png")
    return File("specks.png", buffer.getvalue())


def workbook(rows=ROWS):
    book, buffer = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(list(row))
    book.save(buffer)
    return File("ledger.xlsx", buffer.getvalue())


def tiled_map():
    size = {"width": 5, "height": 5}
    grids = {"ground": [3] * 25, "things": [GIDS[symbol] for symbol in "".join(ROWS)]}
    layers = [{"type": "tilelayer", "name": name, "data": grids[name], **size} for name in grids]
    content = {"tilewidth": 16, "tileheight": 16, "orientation": "orthogonal", "layers": layers}
    return File("keep.json", json.dumps(content | size).encode())


@cache
def files():
    texts = {
        **{name: format_level(EVERY_TILE, name) for name in ("a.maze", "a.csv", "a.tsv")},
        "judge.txt": "Round one\n1 3\n2 0 1\n",
        "several.in": "1 2\n2 1\n1 3\n2 -1 1\n0 0\n",
        "alone.maze": "@",
        "wide.maze": "@" + "." * 90 + "$",
        "flawed.maze": "@a$1",
        "empty.maze": "",
        "link.txt": CHALLENGE,
        "map.tmx": TMX,
        "tiny.lay": "%%%%%\n%P.G%\n%%%%%",
        "thin.txt": "+--+--+\n|     |\n+--+--+",
    }
    written = [File(name, text.encode()) for name, text in texts.items()]
    return (*written, TEXT, picture(), workbook(), tiled_map())
