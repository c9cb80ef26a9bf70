"""What a file or a pasted text is taken for."""

import json

import pytest

from game.maze import Run
from game.maze.classify import BrokenLevel, Export, Levels, Link, OtherMaze, classify
from game.maze.links import to_fragment
from game.session.store import exports
from tests.support.slow import SAMPLE

LINK = f"https://example.org/#{to_fragment(Run.of(SAMPLE))}"
LATE_KEYS = json.dumps({"properties": ["x" * 2000], "layers": []}).encode()


@pytest.mark.parametrize(
    ("data", "name", "kind"),
    [
        (b"title: treasure-maze-progress\n@$", "a.txt", Levels),
        (b"@.$\n#?#\n", "a.txt", BrokenLevel),
        (b"XXXX\nXS-X\nXXXX\n", "a.txt", OtherMaze),
        (b"\x89PNG", "a.maze", OtherMaze),
        (LATE_KEYS, "a.json", OtherMaze),
        (b'{"form', "a.json", Export),
        (f"Try this: {LINK}", "text", Link),
        (f"note: {LINK}\n@.$\n#?#", "text", BrokenLevel),
        (f"note: {LINK}\n@.$", "text", Levels),
    ],
)
def test_each_kind_is_told_apart(data, name, kind):
    assert type(classify(data, name)) is kind


def test_an_export_is_known_under_any_name(storage):
    assert type(classify(exports.export(storage.tab().records), "progress.json.txt")) is Export
