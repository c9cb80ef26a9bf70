"""The `import` command."""

import shlex
from contextlib import chdir

import pytest

from benchmarks.sources import WRITERS
from game.cli.arguments import parse
from game.cli.importing import import_maze
from game.maze import InputError, Level, LevelError, parse_levels, read_level
from tests.support.files import samples
from tests.support.slow import SAMPLE


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("-it's.txt", "-----\n-' *-\n-  *-\n-----"),
        ("a.csv", "0,0,0,0\n0,-1,-1,0\n-1,-1,-1,-1\n-1,-1,-1,-1\n"),
        ("a.map", "type octile\nheight 2\nwidth 4\nmap\n....\n.@T."),
        ("a.txt", "#.#\n###\n#..\n"),
        ("a.lay", "%%%%%\n%P.P%\n%. .%"),
        ("a.png", WRITERS["enlarged.png"](SAMPLE)[0]),
    ],
    ids=lambda value: str(value)[:9],
)
def test_without_a_legend_it_lists_the_tokens_and_a_command_that_works(
    run_import, tmp_path, name, data
):
    status, said = run_import(name, data)
    assert status == 2 and not (tmp_path / "out.maze").exists()
    assert " cells  " in said
    program, *arguments = shlex.split(said.splitlines()[-1])
    with chdir(tmp_path):
        assert program == "treasure-maze" and import_maze(parse(arguments)) == 0
    assert read_level(tmp_path / "out.maze").chests


def test_options_override_the_usual_legend_and_rest_covers_the_others(run_import, tmp_path):
    assert run_import("a.lay", "%P.o?\n%%%%%", "--floor", ".", "--rest", "wall")[0] == 0
    assert read_level(tmp_path / "out.maze") == Level(("#@.$#", "#####"))
    with pytest.raises(InputError, match="holds a different level"):
        run_import("a.lay", "%P.o?\n%%%%%", "--rest", "floor")
    assert run_import("a.lay", "%P.o?\n%%%%%", "--rest", "floor", "--force")[0] == 0
    assert "no layers" in run_import("a.lay", "P.", "--layer", "top")[1]
    assert "both --wall and --floor" in run_import("a.lay", "P.", "--wall", ".", "--floor", ".")[1]


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "ours.xlsx"])
def test_the_other_commands_point_to_import(name):
    with pytest.raises(LevelError, match="`treasure-maze import`"):
        parse_levels(WRITERS[name](SAMPLE)[0], name)


def test_size_and_crop_are_read_and_carried_into_the_suggested_command(run_import, tmp_path):
    status, said = run_import(*samples.picture(), "--size", "5X3", "--crop", "0, 0, 5, 3")
    assert status == 2 and "It is 5x3" in said
    _, *arguments = shlex.split(said.splitlines()[-1])
    with chdir(tmp_path):
        assert import_maze(parse(arguments)) == 0
    assert read_level(tmp_path / "out.maze").height == 3


def test_a_crop_is_not_ignored_in_a_workbook_of_our_own_symbols(run_import):
    status, said = run_import(*samples.workbook(["@$#", "..#"]), "--crop", "1,1,3,1")
    assert status == 2 and "It is 3x1" in said


@pytest.mark.parametrize(
    ("file", "option", "cause"),
    [
        (samples.picture(), "--size=5", "not a size such as"),
        (samples.picture(), "--size=", "not a size such as"),
        (samples.picture(), "--crop=1,2,3", "not a crop such as"),
        (samples.picture(), "--crop=0,0,0,4", "at least 1"),
        (samples.TEXT, "--size=5x5", "picture"),
        (samples.workbook(), "--size=5x5", "picture"),
        (samples.tiled_map(), "--crop=1,1,2,2", "picture"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_size_or_crop_that_cannot_apply_is_refused(run_import, tmp_path, file, option, cause):
    status, said = run_import(*file, option)
    assert status == 2 and cause in said and not (tmp_path / "out.maze").exists()
