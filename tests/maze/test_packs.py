"""A folder of levels: which files are in it, and which of them are broken."""

import os

from game.maze.disk import level_files
from game.maze.pack_file.source import PackSource
from game.maze.packs import Pack


def test_a_broken_file_does_not_hide_the_error_of_the_one_being_played(tmp_path):
    (tmp_path / "world").mkdir()
    files = {"a.maze": "@$", "good.maze": "@$", "world/b.txt": "1 2 2 1\n1 2 1 2\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    source = PackSource(tmp_path, live=True)
    assert source.read().error_for("a.maze") is None

    (tmp_path / "world/b.txt").write_text("1 2 2 1\n1 2 7 2\n")
    alone = source.read().error_for("good.maze")
    assert alone.startswith("world/b.txt:2:") and "other" not in alone

    (tmp_path / "a.maze").write_text("@$@")
    pack = Pack.from_json(source.read().to_json())
    assert pack == source.read() and list(pack.broken) == ["a.maze", "world/b.txt"]
    assert pack.entries[-1].name == "world/b.txt 2"
    assert pack.error_for("world/b.txt 2") == f"{alone} (and 1 other broken file)"
    for name in "a.maze", "good.maze", None:
        assert pack.error_for(name).startswith("a.maze:1:3: ")


def test_a_linked_world_is_checked_and_a_loop_is_not_followed(cli, tmp_path):
    for name, text in ("pack/real/a.maze", "@$"), ("elsewhere/b.maze", "@#$"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "pack/linked").symlink_to("../elsewhere")
    (tmp_path / "pack/alias").symlink_to("real")
    (tmp_path / "pack/real/loop").symlink_to("..")
    done = cli("check", "pack")
    assert done.returncode == 1 and done.stdout.endswith("1 level good, 1 failed\n")
    assert "pack/real/a.maze" in done.stdout and "pack/linked/b.maze" in done.stderr


def test_a_link_to_a_world_that_is_gone_fails_the_check(cli, tmp_path):
    (tmp_path / "a.maze").write_text("@$")
    (tmp_path / "world").symlink_to("gone")
    done = cli("check", ".")
    assert done.returncode == 1 and "world:1:1: cannot be read" in done.stderr


def test_a_world_that_cannot_be_listed_is_an_error(tmp_path, monkeypatch):
    """The refusal is faked, since no folder is closed to root."""
    (tmp_path / "world").mkdir()
    scandir = os.scandir

    def refuse_the_world(folder):
        if os.fspath(folder).endswith("world"):
            raise PermissionError(folder)
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refuse_the_world)
    assert list(PackSource(tmp_path).read().broken) == ["world"]


def test_a_level_may_be_called_license(tmp_path):
    for name in "LICENSE.txt", "license.maze":
        (tmp_path / name).touch()
    assert level_files(tmp_path) == [tmp_path / "license.maze"]
