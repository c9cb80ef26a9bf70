"""Saving over a file keeps its format and its text."""

from dataclasses import replace

import pytest

from game.maze import InputError, Level, format_level, parse_level
from game.maze.formats import rewrite

EDITED = ("@.$", "#.$")


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "a.txt",
            "title: T\nauthor: A\nnote: N\n@$",
            "title: T\nauthor: A\nnote: N\n\n@.$\n#.$\n",
        ),
        ("a.txt", "Día 1\n# by me\n1 2\n2 1", "Día 1\n# by me\n2 3\n2 0 1\n-1 0 1\n0 0\n"),
        ("a.csv", "2;1", "2;0;1\n-1;0;1\n"),
        ("a.csv", "Doors|\n@|$", '"title: Doors"\n@|.|$\n#|.|$\n'),
        ("a.csv", "\ufeff2,1\r\n", "\ufeff2,0,1\r\n-1,0,1\r\n"),
        ("a.maze", "@\t.\t$", "@\t.\t$\n#\t.\t$\n"),
    ],
)
def test_an_edited_file_keeps_its_format_and_text(name, before, after):
    level = replace(parse_level(before, name), rows=EDITED)
    assert rewrite(level, name, before.encode()) == (after.encode(), ())


def test_cells_too_few_to_tell_from_a_drawing_are_saved_as_one():
    level = Level(("@$",), title="T")
    assert parse_level(rewrite(level, "a.txt", b"@,.,$").data, "a.txt") == level


def test_an_unchanged_level_keeps_its_bytes():
    original = b"Doors\n\n  @ . $\n"
    assert rewrite(parse_level(original), "a.txt", original).data == original


@pytest.mark.parametrize("original", [None, b"", b"\xff", b"not a level", b"1 2\n2 1\n"])
def test_the_fields_that_a_judge_file_cannot_hold_are_named(original):
    level = Level(EDITED, title="T", note="N")
    expected = format_level(level, "a.txt").encode()
    assert rewrite(level, "a.txt", original) == (expected, ("title", "note"))


def test_a_name_of_no_format_is_refused():
    pytest.raises(InputError, rewrite, Level(EDITED), "a.doc", b"@$").match("ends in one of")
