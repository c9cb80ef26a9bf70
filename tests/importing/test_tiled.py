"""Tiled maps: layers, objects and tilesets."""

import json

import pytest

from game.design.legend import ReadOptions
from game.importing import read_source
from game.maze import InputError
from tests.support.files.sources import grid, layer, tiled


def test_layers_are_stacked_and_one_can_be_chosen():
    things = '<objectgroup name="Things"><object gid="9" x="16" y="8"/></objectgroup>'
    upper = f'<group name="Upper">{layer("Walls", "2,0,0")}<imagelayer name="Sky"/></group>'
    hidden = layer("Walls", "5,5,5", 'visible="0"')
    data = tiled(layer("Ground", "1,1,1") + upper + hidden + things)
    source = read_source(data.encode(), "a.tmx")
    assert source.tokens == (("2", "1", "9"),) and source.notes == (
        "image layers are left out: 'Sky'",
        "hidden layers are left out: 'Walls (2)'",
        "what lies under another token is left out: '1' (2 times)",
    )
    assert source.layers == ("Ground", "Upper", "Walls", "Walls (2)", "Things")
    assert grid("a.tmx", data, "Upper") == "2 0 0" and grid("a.tmx", data, "Things") == "0 0 9"
    with pytest.raises(InputError, match="'Sky' has no tiles or objects"):
        grid("a.tmx", data, "Sky")
    assert grid("a.tmx", data, "Walls") == "2 0 0" and grid("a.tmx", data, "Walls (2)") == "5 5 5"
    with pytest.raises(InputError, match="no layer 'walls'; the layers are 'Ground', 'Upper'"):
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


def tileset(attributes="", body=""):
    return f'<tileset firstgid="1" tilewidth="8" tileheight="8" {attributes}>{body}</tileset>'


def read(objects, tilesets=None, group="", files=(), kind=""):
    """A map of 5x5 cells, each of 8 pixels, with one layer of objects."""
    body = f'{tilesets or tileset()}<objectgroup name="Things" {group}>{objects}</objectgroup>'
    data = tiled(body, f'width="5" height="5" {kind}')
    return read_source(data.encode(), "a.tmx", ReadOptions(read_beside=dict(files).get))


def cells(source):
    rows = enumerate(source.tokens)
    return {(y, x): token for y, row in rows for x, token in enumerate(row) if token != "0"}


@pytest.mark.parametrize(
    ("placed", "tilesets", "group"),
    [
        ('x="16" y="24"', tileset(), ""),
        ('x="16" y="16"', tileset('objectalignment="topleft"'), ""),
        ('x="20" y="20"', tileset('objectalignment="center"'), ""),
        ('x="24" y="20"', tileset('objectalignment="right"'), ""),
        ('x="16" y="16" rotation="90"', tileset(), ""),
        ('x="24" y="16" rotation="180"', tileset(), ""),
        ('x="8" y="32"', tileset(), 'offsetx="8" offsety="-8"'),
        ('x="0" y="24"', tileset(body='<tileoffset x="16" y="0"/>'), ""),
        ('x="8" y="24" width="4" height="4"', tileset(body='<tileoffset x="16" y="0"/>'), ""),
        ('x="8" y="32"', tileset(body='<tile id="3"><image width="24" height="24"/></tile>'), ""),
    ],
)
@pytest.mark.parametrize("gid", [4, 0xC0000004])
def test_a_tile_object_lands_where_tiled_draws_it(placed, tilesets, group, gid):
    assert cells(read(f'<object gid="{gid}" {placed}/>', tilesets, group)) == {(2, 2): "4"}


@pytest.mark.parametrize(
    ("placed", "shape", "covered"),
    [
        ('x="20" y="20"', "<point/>", "22"),
        ('x="17" y="17" width="2" height="2"', "", "22"),
        ('x="8" y="8" width="24" height="8"', "", "11 12 13"),
        ('x="16" y="8" width="24" height="8" rotation="90"', "", "11 21 31"),
        ('x="9" y="9" width="22" height="22"', "<ellipse/>", "12 21 22 23 32"),
        ('x="8" y="8"', '<polygon points="0,0 18,0 0,18"/>', "11 12 21"),
        ('x="4" y="4"', '<polyline points="0,0 16,0 16,8"/>', "00 01 02 12"),
        ('x="-1e9" y="0" width="2e9" height="8"', "", "00 01 02 03 04"),
    ],
)
def test_a_shape_takes_the_cells_that_it_covers(placed, shape, covered):
    source = read(f'<object name="it" {placed}>{shape}</object>')
    assert cells(source) == {(int(y), int(x)): "it" for y, x in covered.split()}


def test_a_stretched_tile_fills_its_cells_and_a_large_one_takes_one():
    wall = '<object gid="1" x="0" y="8" width="16" height="8"/>'
    assert cells(read(wall)) == {(0, 0): "1", (0, 1): "1"}
    large = read(wall, '<tileset firstgid="1" tilewidth="16" tileheight="8"/>')
    assert cells(large) == {(0, 1): "1"} and "larger than a cell" in large.notes[0]


def test_an_isometric_map_has_objects_on_its_own_axes():
    objects = '<object gid="4" x="24" y="16"/><object name="a" x="0" y="8" width="8" height="16"/>'
    source = read(objects, group='offsetx="4" offsety="4"', kind='orientation="isometric"')
    assert cells(source) == {(1, 3): "4", (1, 1): "a", (2, 1): "a"}


@pytest.mark.parametrize(
    ("named", "token"),
    [
        ('class="a" name="b"', "a"),
        ('type="a" name="b"', "a"),
        ('name="7"', "object 7"),
        ("", "Things"),
    ],
)
def test_an_object_with_no_tile_has_its_class_or_a_name(named, token):
    assert cells(read(f'<object {named} x="4" y="4"/>')) == {(0, 0): token}


def test_offsets_of_groups_and_layers_add_up():
    moved = layer("A", "1,2,3", 'offsetx="-9"')
    source = read_source(tiled(f'<group offsetx="16">{moved}</group>').encode(), "a.tmx")
    assert source.tokens == (("0", "1", "2"),)
    assert "part of a cell" in source.notes[0] and "off the map is left out: '3'" in source.notes[1]


def test_each_object_that_is_left_out_is_named():
    source = read(
        '<object name="ghost" x="4" y="4" visible="0"/><object name="far" x="-4" y="4"/>'
        '<object name="top" x="4" y="5"/><object name="under" x="4" y="4"/>'
        '<object x="4" y="20" width="9" height="9"><text>Hello</text></object>'
    )
    assert cells(source) == {(0, 0): "top"}
    assert source.notes == (
        "hidden objects are left out: 'ghost'",
        "text with no class or name is left out of these layers: 'Things'",
        "what lies off the map is left out: 'far'",
        "what lies under another token is left out: 'under'",
    )


def test_an_object_shows_through_a_zone():
    objects = '<object name="john" x="4" y="4"/><object name="zone" width="16" height="8"/>'
    assert cells(read(objects, group='draworder="index"')) == {(0, 0): "john", (0, 1): "zone"}


LISTED = '<tileset firstgid="11" source="sets/a.tsx"/>'
CHEST = '<object template="kinds/chest.tx" x="16" y="16"/>'
TEMPLATES = [
    b'<template><tileset firstgid="1" source="../sets/a.tsx"/><object gid="4"/></template>',
    b'{"tileset": {"firstgid": 1, "source": "../sets/a.tsx"}, "object": {"gid": 4}}',
]


@pytest.mark.parametrize("template", TEMPLATES)
def test_templates_and_tilesets_are_read_from_beside_the_map(template):
    files = {
        "kinds/chest.tx": template,
        "sets/a.tsx": tileset('objectalignment="topleft"').encode(),
    }
    source = read(CHEST, LISTED, files=files)
    assert cells(source) == {(2, 2): "14"} and not source.notes


def test_what_is_assumed_of_a_missing_file_is_said():
    source = read(CHEST + '<object gid="11" x="0" y="8"/>', LISTED)
    assert cells(source) == {(0, 0): "11", (1, 2): "chest"}
    assert [note.split(": ")[1] for note in source.notes] == ["'a.tsx'", "'chest.tx'"]


@pytest.mark.parametrize(
    ("template", "cause"),
    [(b"<template", "chest.tx' is damaged"), (b'<!DOCTYPE a [<!ENTITY b "c">]><a/>', "or a DTD")],
)
def test_a_bad_file_beside_the_map_is_refused(template, cause):
    with pytest.raises(InputError, match=cause):
        read(CHEST, LISTED, files={"kinds/chest.tx": template})


def test_a_template_counts_towards_the_limit_each_time_that_it_is_used():
    template = b"<template><object/></template>" + b" " * 10**6
    with pytest.raises(InputError, match="counting each use"):
        read(CHEST * 65, files={"kinds/chest.tx": template})
