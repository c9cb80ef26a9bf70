"""Finding a picture's cells."""

from contextlib import chdir

import pytest
from PIL import Image, ImageDraw

from benchmarks.sources import png
from game.cli.arguments import parse
from game.cli.importing import import_maze
from game.importing import read_source
from game.maze import Level, read_level
from tests.support.sources import grid, saved


@pytest.fixture
def run(tmp_path, capsys):
    """Imports some bytes to out.maze, and gives the status and the messages."""

    def imported(name, data, *options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        with chdir(tmp_path):
            status = import_maze(parse(["import", f"./{name}", "out.maze", *options]))
        return status, capsys.readouterr().err

    return imported


def test_a_picture_with_thin_walls_and_a_margin():
    picture = Image.new("1", (50, 50), 1)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((8, 8, 41, 41), outline=0, width=2)
    pen.rectangle((24, 24, 41, 25), fill=0)
    pen.rectangle((24, 24, 25, 41), fill=0)
    tokens = grid("a.png", saved(picture, "PNG")).replace("#000000", "X").replace("#ffffff", ".")
    assert tokens.replace(" ", "") == "XXXXX/X...X/X.XXX/X.X.X/XXXXX"


@pytest.mark.parametrize("scale", [1, 5])
def test_wide_corridors_are_not_taken_for_thin_walls(run, tmp_path, scale):
    level = Level(("#######", "#@....#", "#.....#", "#..####", "#..#..#", "#..#.$#", "#######"))
    data, options = png(level, scale)
    assert run("a.png", data, *options)[0] == 0 and read_level(tmp_path / "out.maze") == level


@pytest.mark.parametrize(("scale", "dot"), [(7.3, 2), (10.5, 4), (20, 2), (20, 8)])
def test_a_picture_at_any_size_with_a_dot_for_john(run, tmp_path, scale, dot):
    level = Level(("#######", "#@..#.#", "#.#.#.#", "#.#...#", "#######"))
    walls = bytes(0 if cell == "#" else 255 for cell in level.cells)
    picture = Image.frombytes("L", (7, 5), walls).convert("RGB")
    picture = picture.resize((round(7 * scale), round(5 * scale)), Image.NEAREST)
    ImageDraw.Draw(picture).circle((1.5 * scale, 1.5 * scale), dot, fill="red")
    options = "--wall", "#000", "--john", "#f00", "--rest", "floor"
    assert run("a.png", saved(picture, "PNG"), *options)[0] == 0
    assert read_level(tmp_path / "out.maze") == level


def test_a_margin_of_whole_cells_is_pointed_out():
    data, _ = png(Level((".....", ".#@#.", ".....")), scale=4)
    assert "if that is a margin" in read_source(data, "a.png").notes[-1]
