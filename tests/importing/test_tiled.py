"""Tiled maps: layers, objects and tilesets."""

import json

import pytest

from game.importing import read_source
from game.maze import InputError
from tests.support.sources import grid, layer, tiled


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
