"""What a file or a pasted text is taken for."""

import json

import pytest

from game.maze import InputError, Run, parse_level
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
        (b"title;My maze\n2;0;1\n0;?;0\n", "a.csv", BrokenLevel),
        (b"# title: a long comment\n@.$\n#?#\n", "a.txt", BrokenLevel),
        ("@,.,$\n#,.,#\n".encode("utf-16"), "a.csv", BrokenLevel),
        pytest.param(b"XS-X\n" * 300_000, "a.txt", BrokenLevel, id="too large to import"),
        (b"[draft] one\n@.$\n", "a.json", Levels),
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


@pytest.mark.parametrize("name", ["a.ldtk", "a.json", "a.txt"])
def test_an_ldtk_project_is_named_as_not_read(name):
    with pytest.raises(InputError, match="LDtk project, which is not read"):
        parse_level(b'{\n\t"jsonVersion": "1.5.3", "defs": {"layers": []}}', name)
