"""Small files that stand for a great deal of work: each is refused, with its cause."""

import base64
import io
import json
import subprocess
import sys
import zipfile
import zlib

import pytest

from benchmarks.sources import workbook
from game.importing import read_source
from game.maze import InputError, Level, parse_level
from tests.support.files.sources import tiled

SHEET, BOOK, RELATIONSHIPS = (
    "xl/worksheets/sheet1.xml",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
)
MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
CORNERS = '<row><c><v>2</v></c></row><row r="256"><c r="IV256"><v>1</v></c></row>'
MAP = '<map width="1" height="1"><layer width="1" height="1"><data>{}</data></layer></map>'


def parts():
    archive = zipfile.ZipFile(io.BytesIO(workbook(["@$"])))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_sheets(paths, rows, others=None):
    """A workbook with a sheet at each path, each with these rows."""
    sheets = "".join(f'<sheet name="{n}" sheetId="{n}" r:id="s{n}"/>' for n in range(len(paths)))
    targets = "".join(
        f'<Relationship Id="s{n}" Type="worksheet" Target="/{path}"/>'
        for n, path in enumerate(paths)
    )
    files = parts()
    namespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    files[BOOK] = (
        f'<workbook {MAIN} xmlns:r="{namespace}"><workbookPr/><sheets>{sheets}</sheets></workbook>'
    )
    files[RELATIONSHIPS] = f"<Relationships>{targets}</Relationships>"
    files |= dict.fromkeys(paths, f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>")
    return zipped(files | (others or {}))


def one_long_text():
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/s" ContentType="{kind}"/></Types>'
    others = {
        "[Content_Types].xml": parts()["[Content_Types].xml"].replace("</Types>", listed),
        "s": f"<sst {MAIN}><si><t> {'x' * 10**6} </t></si></sst>",
    }
    return with_sheets([SHEET], ("<row>" + '<c t="s"><v>0</v></c>' * 99 + "</row>") * 99, others)


def far_chunks():
    data = base64.b64encode(zlib.compress(b"\1\0\0\0" * 256**2)).decode()
    chunks = [{"x": 256 * n, "width": 256, "height": 256, "data": data} for n in range(32)]
    layer = {"encoding": "base64", "compression": "zlib", "chunks": chunks}
    return json.dumps({"infinite": True, "layers": [layer]})


def different_tiles():
    ids = (list(range(n << 16, (n + 1) << 16)) for n in range(3))
    layers = [{"width": 256, "height": 256, "data": data} for data in ids]
    return json.dumps({"width": 1, "height": 1, "layers": layers})


def with_objects(objects):
    return tiled(f"<objectgroup>{objects}</objectgroup>", 'width="256" height="256"')


def polygon(spikes):
    return f'<object><polygon points="{"0,0 0,2048 " * spikes}"/></object>'


DEFAULTS = f'<!DOCTYPE map [<!ATTLIST tile a CDATA "{"x" * 100_000}">]>'
FILES = {
    "defaults.tmx": (lambda: DEFAULTS + MAP.format("<tile/>" * 30_000), "or a DTD"),
    "namespace.tmx": (
        lambda: MAP.format(
            f'<a xmlns="{"x" * 10**5}">' + "".join(f"<t{n}/>" for n in range(30_000)) + "</a>"
        ),
        "namespace has at most",
    ),
    "names.tmx": (
        lambda: MAP.format("".join(f"<t{n}/>" for n in range(1001))),
        "different XML names",
    ),
    "namespaces.tmx": (
        lambda: MAP.format("".join(f'<t xmlns="{n}"/>' for n in range(101))),
        "100 XML namespaces",
    ),
    "elements.tmx": (lambda: MAP.format("<tile/>" * 400_000), "400,000 XML elements"),
    "attributes.tmx": (lambda: MAP.format('<tile a="" b=""/>' * 300_001), "600,000 XML attributes"),
    "chunks.tmj": (far_chunks, "spread further"),
    "strings.tmj": (lambda: "[" + '"ab",' * 700_000 + "0]", "objects and strings"),
    "numbers.tmj": (lambda: "[" + "1.5," * 3_000_000 + "0]", "values"),
    "layers.tmj": (
        lambda: json.dumps({"infinite": 1, "layers": [{"data": []}] * 1001}),
        "1,000 layers",
    ),
    "kinds.tmj": (different_tiles, "that do not show"),
    "objects.tmx": (lambda: with_objects("<object/>" * 65_537), "65,536 objects"),
    "corners.tmx": (lambda: with_objects(polygon(10**6)), "10,000 corners"),
    "shapes.tmx": (lambda: with_objects(polygon(5000)), "to trace"),
    "same.xlsx": (lambda: with_sheets([SHEET] * 1000, CORNERS), "the same part"),
    "corners.xlsx": (lambda: with_sheets([f"s{n}" for n in range(1000)], CORNERS), "cells in all"),
    "media.xlsx": (lambda: with_sheets(["xl/media/a"], " " * 10**7), "unpacks to over 10 MB"),
    "merged.xlsx": (
        lambda: with_sheets([SHEET], CORNERS + '<mergeCell ref="A1:Z26"/>' * 99),
        "overlap",
    ),
    "text.xlsx": (one_long_text, "2,000,000 characters"),
    "list.xlsx": (lambda: with_sheets([SHEET] * 20_000, ""), "20,000 XML tags"),
    "parts.xlsx": (lambda: zipped(dict.fromkeys(map(str, range(10_001)), "")), "10,000 parts"),
}
UNDER_A_CAP = """
import resource, sys
from game.cli import main
resource.setrlimit(resource.RLIMIT_AS, (300_000_000,) * 2)
for name in sys.argv[1:]:
    command = "convert" if name.endswith(".xlsx") else "import"
    assert main([command, name, "out.maze"]) == 2
"""


def test_each_is_refused_within_300_mb(tmp_path):
    for name, (make, _) in FILES.items():
        data = make()
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    command = [sys.executable, "-c", UNDER_A_CAP, *FILES]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    for line, (name, (_, cause)) in zip(done.stderr.splitlines(), FILES.items(), strict=True):
        assert line.startswith(f"{name}:") and cause in line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "part",
    ["[Content_Types].xml", BOOK, RELATIONSHIPS, SHEET, "xl/styles.xml", "xl/theme/theme1.xml"],
)
def test_a_dtd_is_refused_in_any_part_and_encoding(part, encoding):
    declared = f'<?xml version="1.0" encoding="{encoding.removesuffix("-be")}"?>'
    xml = f'{declared}<!DOCTYPE a [<!ATTLIST a b CDATA "c">]><a/>'.encode(encoding)
    for data, name in (zipped(parts() | {part: xml}), "a.xlsx"), (xml, "a.tmx"):
        with pytest.raises(InputError, match="or a DTD"):
            read_source(data, name)


def test_an_old_map_that_only_names_its_dtd_is_read():
    xml = '<!DOCTYPE map SYSTEM "map.dtd">' + MAP.format('<tile gid="7"/>')
    assert read_source(xml.encode(), "a.tmx").tokens == (("7",),)


def test_a_part_that_is_not_read_may_hold_anything():
    data = zipped(parts() | {"docProps/core.xml": DEFAULTS, "xl/media/a.bmp": bytes(5 * 10**6)})
    assert parse_level(data, "a.xlsx") == Level(("@$",))
