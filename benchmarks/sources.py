"""A level written as other tools would write it, with the options of `import` that read it back."""

import base64
import gzip
import io
import json
import struct
import zlib
from functools import partial
from random import Random

import openpyxl
from openpyxl.styles import PatternFill
from PIL import Image

OPTIONS = {"#": "--wall", ".": "--floor", "$": "--chest", "@": "--john"}
IDS = {"#": 7, ".": 2, "$": 31, "@": 140}
COLOURS = {"#": "#202030", ".": "#f0f0e0", "$": "#ffc000", "@": "#2060ff"}
FLIPS = [0, 1 << 31, 1 << 30, 7 << 29]
PACKERS = {"zlib": zlib.compress, "gzip": gzip.compress, "": bytes}


def legend(level, tokens):
    """The options that name each token in use."""
    return [f"{OPTIONS[symbol]}={tokens[symbol]}" for symbol in OPTIONS if symbol in level.cells]


def _layers(level):
    """The ground, and what stands on it, with tiles flipped at random."""
    random = Random(1)
    ground = [IDS["."] | random.choice(FLIPS) for _ in level.cells]
    things = [0 if cell == "." else IDS[cell] | random.choice(FLIPS) for cell in level.cells]
    return {"Ground": ground, "Things": things}


def _packed(ids, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(ids)}I", *ids))).decode()


def tmx(level, encoding):
    size = f'width="{level.width}" height="{level.height}"'
    text = '<?xml version="1.0" encoding="UTF-8"?>\n'
    text += f'<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">\n'
    text += ' <tileset firstgid="1" source="missing.tsx"/>\n'
    for name, ids in _layers(level).items():
        if encoding == "csv":
            data = f'<data encoding="csv">\n{",".join(map(str, ids))}\n</data>'
        elif encoding == "xml":
            data = "<data>" + "".join(f'<tile gid="{tile}"/>' for tile in ids) + "</data>"
        else:
            compression = f' compression="{encoding}"' if encoding else ""
            data = f'<data encoding="base64"{compression}>\n   {_packed(ids, encoding)}\n  </data>'
        text += f' <layer name="{name}" {size}>\n  {data}\n </layer>\n'
    return f"{text}</map>\n".encode(), legend(level, IDS)


def tmj(level, encoding):
    size = {"width": level.width, "height": level.height}
    layers = []
    for name, ids in _layers(level).items():
        data = {"data": ids}
        if encoding != "csv":
            data = {"data": _packed(ids, encoding), "encoding": "base64", "compression": encoding}
        layers.append({"name": name, "type": "tilelayer", "x": 0, "y": 0} | size | data)
    tilesets = [{"firstgid": 1, "source": "missing.tsj"}]
    return json.dumps(size | {"layers": layers, "tilesets": tilesets}).encode(), legend(level, IDS)


def tiled_csv(level):
    tokens = {"#": "0", ".": "-1", "$": "12", "@": "5"}
    text = "".join(",".join(tokens[cell] for cell in row) + "\n" for row in level.rows)
    return text.encode(), legend(level, tokens)


def png(level, scale, noise=0):
    random, picture = Random(1), Image.new("RGB", (level.width, level.height))
    pixels = [bytes.fromhex(COLOURS[cell][1:]) for cell in level.cells]
    noisy = (min(max(n + random.randint(-noise, noise), 0), 255) for p in pixels for n in p)
    picture.frombytes(bytes(noisy))
    file = io.BytesIO()
    picture.resize((level.width * scale, level.height * scale), Image.NEAREST).save(file, "PNG")
    return file.getvalue(), legend(level, COLOURS)


def workbook(rows, fills=(), corner=(1, 1)):
    """A cell whose value is among the `fills` is blank, and has that colour."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    patterns = {colour: PatternFill("solid", fgColor=f"FF{colour[1:]}") for colour in fills}
    for row, values in enumerate(rows, corner[0]):
        for column, value in enumerate(values, corner[1]):
            if value in patterns:
                book.active.cell(row, column).fill = patterns[value]
            else:
                book.active.cell(row, column, value)
    book.save(file)
    return file.getvalue()


def xlsx(level, tokens, named=True):
    rows = [[tokens[cell] for cell in row] for row in level.rows]
    return workbook(rows, COLOURS.values(), (3, 2)), legend(level, tokens) if named else []


def text(level, symbols, named=True, heading=""):
    tokens = dict(zip("#.$@", symbols, strict=True))
    drawn = "".join(row.translate(str.maketrans(tokens)) + "\r\n" for row in level.rows)
    return (heading + drawn).encode(), legend(level, tokens) if named else []


def movingai(level):
    heading = f"type octile\nheight {level.height}\nwidth {level.width}\nmap\n"
    data, _ = text(level, "@.GS", heading=heading)
    return data, ["--john=S", "--chest=G"]


WRITERS = {
    "csv.tmx": partial(tmx, encoding="csv"),
    "xml.tmx": partial(tmx, encoding="xml"),
    "base64.tmx": partial(tmx, encoding=""),
    "zlib.tmx": partial(tmx, encoding="zlib"),
    "gzip.tmx": partial(tmx, encoding="gzip"),
    "csv.tmj": partial(tmj, encoding="csv"),
    "zlib.json": partial(tmj, encoding="zlib"),
    "tiled.csv": tiled_csv,
    "pixels.png": partial(png, scale=1),
    "enlarged.png": partial(png, scale=8, noise=5),
    "words.xlsx": partial(xlsx, tokens={"#": "rock", ".": 0, "$": "gold", "@": "S"}),
    "colours.xlsx": partial(xlsx, tokens=COLOURS),
    "ours.xlsx": partial(xlsx, tokens={"#": -1, ".": 0, "$": 1, "@": 2}, named=False),
    "symbols.txt": partial(text, symbols="\u2588-*S"),
    "pacman.lay": partial(text, symbols="%G.P", named=False),
    "so_long.ber": partial(text, symbols="10CP", named=False),
    "movingai.map": movingai,
}
