"""Finding a picture's cells."""

import pytest
from PIL import Image, ImageDraw

from benchmarks.sources import png
from game.importing import read_source
from game.maze import Level, read_level
from tests.support.files.sources import grid, saved


def test_a_picture_with_thin_walls_and_a_margin():
    picture = Image.new("1", (50, 50), 1)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((8, 8, 41, 41), outline=0, width=2)
    pen.rectangle((24, 24, 41, 25), fill=0)
    pen.rectangle((24, 24, 25, 41), fill=0)
    tokens = grid("a.png", saved(picture, "PNG")).replace("#000000", "X").replace("#ffffff", ".")
    assert tokens.replace(" ", "") == "XXXXX/X...X/X.XXX/X.X.X/XXXXX"


@pytest.mark.parametrize("scale", [1, 5])
def test_wide_corridors_are_not_taken_for_thin_walls(run_import, tmp_path, scale):
    level = Level(("#######", "#@....#", "#.....#", "#..####", "#..#..#", "#..#.$#", "#######"))
    data, options = png(level, scale)
    assert (
        run_import("a.png", data, *options)[0] == 0 and read_level(tmp_path / "out.maze") == level
    )


@pytest.mark.parametrize(("scale", "dot"), [(7.3, 2), (10.5, 4), (20, 2), (20, 8)])
def test_a_picture_at_any_size_with_a_dot_for_john(run_import, tmp_path, scale, dot):
    level = Level(("#######", "#@..#.#", "#.#.#.#", "#.#...#", "#######"))
    walls = bytes(0 if cell == "#" else 255 for cell in level.cells)
    picture = Image.frombytes("L", (7, 5), walls).convert("RGB")
    picture = picture.resize((round(7 * scale), round(5 * scale)), Image.NEAREST)
    ImageDraw.Draw(picture).circle((1.5 * scale, 1.5 * scale), dot, fill="red")
    options = "--wall", "#000", "--john", "#f00", "--rest", "floor"
    assert run_import("a.png", saved(picture, "PNG"), *options)[0] == 0
    assert read_level(tmp_path / "out.maze") == level


def test_a_margin_of_whole_cells_is_pointed_out():
    data, _ = png(Level((".....", ".#@#.", ".....")), scale=4)
    assert "if that is a margin" in read_source(data, "a.png").notes[-1]
