"""Picture files on the desktop's pygame. tests/browser/test_runtimes.py has the page's."""

import struct

import pytest

from game.design.legend import ReadOptions
from game.importing import read_source
from game.importing.picture import read_picture
from game.maze import InputError
from tests.support.files.drawings import in_each_format, shows
from tests.support.files.pngs import every_kind


def test_every_kind_of_png_keeps_its_colours_and_transparency():
    for name, png, tokens in every_kind():
        assert read_picture(png, name, ReadOptions()).tokens == tokens, name


@pytest.mark.parametrize(("name", "data", "rows"), in_each_format(), ids=lambda value: "")
def test_each_format_is_read_by_its_name_or_its_first_bytes(name, data, rows):
    assert shows(read_source(data, name).tokens, rows)
    assert shows(read_source(data, "download").tokens, rows)
    with pytest.raises(InputError, match=r"cut off|damaged"):
        read_source(data[:20], name)


@pytest.mark.parametrize(
    "header",
    [
        b"\xff\xd8\xff\xe0\0\4..\xff\xc0\0\x11\x08"
        + struct.pack(">HH", 20000, 30000)
        + b"\xff\xd9",
        b"GIF89a\1\0\1\0\0\0\0!\xf9\1.\0,\0\0\0\0" + struct.pack("<HH", 30000, 20000),
        b"BM" + bytes(12) + struct.pack("<Iii", 40, 30000, -20000),
    ],
)
def test_a_size_past_the_limit_is_refused_from_the_header(header):
    with pytest.raises(InputError, match="30000x20000"):
        read_source(header, "a.png")
