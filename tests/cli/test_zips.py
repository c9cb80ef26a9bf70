"""The commands take a zip wherever they take a folder."""

import pytest

from game.cli.levels import open_pack
from game.cli.window import _edit_request
from tests.support.files.moon_pack import LEVELS, MOON, write_pack
from tests.support.files.zips import files_in, zipped


@pytest.fixture
def moon(tmp_path):
    """A folder and its zip, with a broken level, and a broken pack inside it."""
    folder = write_pack(tmp_path / "moon", MOON, LEVELS | {"dock/b": "@$@"})
    write_pack(folder / "inner", "titel = 1", {"a": "@$"})
    (tmp_path / "moon.zip").write_bytes(zipped(files_in(folder, "moon/")))
    return folder


@pytest.mark.parametrize(("command", "status"), [("check", 1), ("solve", 2), ("analyse", 2)])
def test_a_command_says_of_a_zip_what_it_says_of_the_folder(cli, moon, command, status):
    folder, archive = cli(command, "moon"), cli(command, "moon.zip")
    assert folder.returncode == archive.returncode == status
    assert "moon.zip/dock/b.maze:1:3: " in archive.stderr and "moon.zip/core/a" in archive.stdout
    assert archive.stdout.replace(".zip", "") == folder.stdout
    assert archive.stderr.replace(".zip", "") == folder.stderr


def test_a_zip_is_played_as_its_folder_is_and_can_be_edited(moon):
    path = moon.with_suffix(".zip")
    assert open_pack(path).read() == open_pack(moon).read()
    assert _edit_request(path).data == path.read_bytes()


def test_check_warns_of_what_is_left_out(cli, tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"a.maze": "@$", "../b.maze": "@$"}))
    done = cli("check", "a.zip")
    assert done.returncode == 0 and "../b.maze is left out" in done.stderr


@pytest.mark.parametrize("command", ["check", "solve", "play", "edit", "site out --levels"])
def test_a_damaged_zip_is_bad_input(cli, tmp_path, command):
    (tmp_path / "a.zip").write_bytes(zipped({"a.maze": "@$"})[:-9])
    done = cli(*command.split(), "a.zip")
    assert done.returncode == 2 and done.stderr.startswith("a.zip:1:1: This zip is damaged")


def test_a_command_for_one_level_says_that_a_zip_is_a_pack(cli, moon):
    done = cli("score", "moon.zip", "R")
    assert done.returncode == 2 and "a zipped pack, where one level is needed" in done.stderr
