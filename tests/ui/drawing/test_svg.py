"""The art's layers do not depend on how a sheet is laid out."""

import re
from xml.etree import ElementTree

import pytest

from game import bundled
from game.ui.drawing import art
from game.ui.drawing.svg import layers, read_layers

SHEETS = sorted((bundled.folder("game.assets") / "art").glob("*.svg"))
LAYOUTS = {
    "minified": lambda svg: re.sub(rb">\s+<", b"><", svg),
    "a tag a line": lambda svg: svg.replace(b"><", b">\n<"),
    "tabs and CRLF": lambda svg: svg.replace(b"\n  ", b"\r\n\t"),
    "single quotes": lambda svg: svg.replace(b'"', b"'"),
    "an attribute a line": lambda svg: svg.replace(b'" ', b'"\n      '),
    "a declaration": lambda svg: b'<?xml version="1.0" encoding="UTF-8"?>\n' + svg,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layers_are_the_same_in_any_layout(layout):
    found = {}
    for sheet in SHEETS:
        found |= read_layers(LAYOUTS[layout](sheet.read_bytes()))
    assert found == layers()


def test_every_group_of_every_sheet_is_a_layer_with_all_its_shapes():
    def shapes(group):
        return [(shape.tag.rpartition("}")[2], shape.attrib) for shape in group.iterfind(".//*")]

    groups = [group for sheet in SHEETS for group in ElementTree.parse(sheet).getroot()]
    assert len(groups) == len(layers()) > 0
    for group in groups:
        assert shapes(ElementTree.fromstring(layers()[group.get("id")])) == shapes(group)


def test_a_layer_is_a_top_level_group_with_an_id_in_the_style_of_its_sheet():
    sheet = b"""
        <svg fill="red" stroke="blue" viewBox="0 0 64 64">
            <!-- <g id="comment"/> -->
            <defs><g id="definition"/></defs>
            <g><path d="M0 0"/></g>
            <g fill="none" id="outer"><g id="inner" class='"&amp;'/></g>
        </svg>"""
    assert read_layers(sheet) == {
        "outer": '<g fill="none" stroke="blue" id="outer">'
        '<g id="inner" class="&quot;&amp;"></g></g>'
    }


def test_each_picture_of_the_map_is_large_in_its_square_and_is_not_cut_off(desk):
    side, opaque = 128, 128
    names = read_layers(next(sheet for sheet in SHEETS if sheet.stem == "map").read_bytes())
    assert names
    for name in names:
        image = art.sprite(name, side)
        drawn = image.get_bounding_rect(opaque)
        assert image.get_rect().inflate(-2, -2).contains(drawn), name
        assert max(drawn.size) > side * 2 / 3, name
