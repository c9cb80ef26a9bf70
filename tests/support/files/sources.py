"""Other tools' files, written small."""

import io

from game.design.legend import ReadOptions
from game.importing import read_source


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
