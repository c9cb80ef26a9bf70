"""Commands that write files never cost the user one."""

import json
import os
import stat

import pytest
from PIL import Image

from game.maze import Level, format_level, read_level
from game.maze.formats.judge import write_judge
from game.web.publishing import publish
from tests.support.slow import SAMPLE

OTHER = Level(("@.$",), title="Other")


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "a.maze").write_text(format_level(SAMPLE))
    (tmp_path / "b.maze").write_text(format_level(OTHER))
    (tmp_path / "two.txt").write_text(write_judge([SAMPLE, OTHER]))


@pytest.mark.parametrize(
    ("source", "target", "held"),
    [
        ("a.maze", "x.maze", "@.$\n"),
        ("b.maze", "x.maze", "title: Mine\n@.$\n"),
        ("b.maze", "x.maze", "title: Other\nnote: Mine\n@.$\n"),
        ("a.maze", "x.txt", "A shopping list\n"),
        ("a.maze", "x.in", write_judge([SAMPLE, OTHER])),
        ("two.txt", "x.in", "1 2 2 1\n"),
    ],
)
def test_convert_replaces_something_else_only_by_force(cli, tmp_path, source, target, held):
    (tmp_path / target).write_text(held)
    done = cli("convert", source, target)
    assert done.returncode == 2 and "--force" in done.stderr
    assert (tmp_path / target).read_text() == held
    assert cli("convert", source, target, "--force").returncode == 0
    assert (tmp_path / target).read_text() != held


@pytest.mark.parametrize("held", ["", "@.$\n", format_level(OTHER)])
def test_convert_needs_no_force_where_nothing_is_lost(cli, tmp_path, held):
    (tmp_path / "x.maze").write_text(held)
    assert cli("convert", "b.maze", "x.maze").returncode == 0
    assert read_level(tmp_path / "x.maze") == OTHER


def test_convert_writes_all_the_numbered_files_or_none(cli, tmp_path):
    (tmp_path / "d-2.maze").write_text("@$")
    done = cli("convert", "two.txt", "d.maze")
    assert done.returncode == 2 and "d-2.maze holds a different level" in done.stderr
    assert not (tmp_path / "d-1.maze").exists()
    for options in ["--force"], []:
        assert cli("convert", "two.txt", "d.maze", *options).stdout == "d-1.maze\nd-2.maze\n"
    assert read_level(tmp_path / "d-2.maze").rows == OTHER.rows


def test_convert_keeps_a_drawn_file_drawn(cli, tmp_path):
    drawn = b"title: Mine\r\nauthor: Me\r\n@ $\r\n"
    (tmp_path / "g.txt").write_bytes(drawn)
    assert cli("convert", "g.txt", "g.txt").returncode == 0
    assert (tmp_path / "g.txt").read_bytes() == drawn
    assert cli("convert", "b.maze", "g.txt", "--force").returncode == 0
    assert read_level(tmp_path / "g.txt") == OTHER


def test_convert_says_what_a_format_cannot_hold(cli):
    done = cli("convert", "b.maze", "b.in")
    assert done.returncode == 0 and "no place for the title" in done.stderr


@pytest.mark.parametrize(("command", "target"), [("convert", "x.maze"), ("render", "x.png")])
def test_only_a_writable_file_is_replaced_even_by_force(cli, tmp_path, command, target):
    def refusal():
        done = cli(command, "a.maze", target, "--force")
        assert done.returncode == 2 and done.stderr.startswith(f"{target}: ")
        return done.stderr

    path = tmp_path / target
    path.write_text("@$")
    path.chmod(0o444)
    assert "read-only" in refusal() and path.read_text() == "@$"
    path.unlink()
    path.symlink_to(target)
    assert "symbolic links" in refusal()
    path.unlink()
    os.mkfifo(path)
    assert "not a file" in refusal() and stat.S_ISFIFO(path.stat().st_mode)


@pytest.mark.parametrize("target", [".", "..", "/", ""])
def test_convert_onto_a_folder_gets_a_message(cli, target):
    assert cli("convert", "two.txt", target).returncode == 2


def test_render_replaces_its_own_pictures_and_others_only_by_force(cli, tmp_path):
    path = tmp_path / "x.png"
    for level in "a.maze", "b.maze":
        assert cli("render", level, "x.png").returncode == 0
    with Image.open(path) as picture:
        picture.rotate(90).save(path)
    edited = path.read_bytes()
    done = cli("render", "a.maze", "x.png")
    assert done.returncode == 2 and "--force" in done.stderr and path.read_bytes() == edited
    assert cli("render", "a.maze", "x.png", "--force").returncode == 0
    with Image.open(path) as picture:
        picture.verify()


@pytest.mark.browser
@pytest.mark.parametrize("target", ["pack/public", "pack"])
def test_a_site_inside_its_own_pack_can_be_written_again(cli, tmp_path, target):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/one.maze").write_text("@$")
    for _ in range(2):
        done = cli("site", target, "--levels", "pack")
        assert done.returncode == 0 and "1 level good, 0 failed" in done.stdout


def test_publishing_again_clears_what_a_killed_run_left(tmp_path):
    folder = tmp_path / "site"
    (folder / "files").mkdir(parents=True)
    (folder / ".treasure-maze.json").write_text(json.dumps({"files/a.bin": [], "sw.js": []}))
    for name in "files/.a.bin.71.part", ".sw.js.71.part", "..treasure-maze.json.71.part":
        (folder / name).touch()
    (folder / ".mine.71.part").touch()
    publish({"index.html": b"page", "sw.js": b"worker"}, folder)
    assert list(folder.rglob("*.part")) == [folder / ".mine.71.part"]


@pytest.mark.parametrize(
    "words", ["convert a.maze b.csv", "import a.lay new.maze", "render a.maze b.png"]
)
def test_a_command_removes_the_part_that_a_killed_one_left(tmp_path, cli, words):
    (tmp_path / "a.maze").write_text("@.$")
    (tmp_path / "a.lay").write_text("%P.\n%%%")
    for name in words.split()[-1], "mine":
        (tmp_path / f".{name}.71.part").touch()
    assert cli(*words.split()).returncode == 0
    assert list(tmp_path.glob(".*.part")) == [tmp_path / ".mine.71.part"]
