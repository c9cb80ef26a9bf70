"""Mazes drawn in many ways come back cell for cell, or are refused."""

from contextlib import suppress
from random import Random

import pytest
from PIL import Image, ImageDraw

from game.design.legend import Crop, GridNotFound, ReadOptions
from game.importing import read_source
from game.maze import InputError
from tests.support.drawings import THEMES, blocks, drawing, framed, maze, shows, thin, windowed
from tests.support.sources import saved

ROWS = maze(Random(2), 7, 5)
BARE = ["#######", "#.....#", "#.###.#", "#.#...#", "#.#.###", "#.#...#", "#######"]
OPEN = ["@........$", ".##.###.#.", ".#$.#...#.", ".#.##.#.#.", ".####.##$.", ".........."]
INK, _, GARDEN, DARK = THEMES
DISC = "ellipse", 0.6


def read(picture, **options):
    return read_source(saved(picture, "PNG"), "a.png", ReadOptions(**options))


def on_white(picture, margin=14):
    return framed(picture, "white", *[margin] * 4)


def test_most_drawings_come_back_and_none_as_another_maze():
    seeds, right = [*range(150), 5108, 5768, 5888, 9131, 9138, 20273, 20361], 0  # some hard ones
    for name, data, rows in map(drawing, seeds):
        with suppress(GridNotFound):
            assert shows(read_source(data, "a.png").tokens, rows), name
            right += 1
    assert right >= 0.95 * len(seeds)


CASES = {
    "ruled": (blocks(ROWS, INK, 24, line=("#c0c0c0", 1)), ROWS),
    "ruled-dark": (blocks(BARE, INK | {"#": "#282828"}, 50, line=("black", 2)), BARE),
    "smooth-up": (on_white(blocks(ROWS, INK, 32)).resize((800, 597), Image.BICUBIC), ROWS),
    "smooth-down": (on_white(blocks(ROWS, INK, 32)).resize((300, 224), Image.LANCZOS), ROWS),
    "discs-margin": (on_white(blocks(OPEN, INK, 32, DISC)), OPEN),
    "discs-garden": (blocks(ROWS, GARDEN, 32, DISC), ROWS),
    "discs-dark": (on_white(blocks(ROWS, DARK, 32, DISC)), ROWS),
    "thin-clipped": (thin(BARE, INK, 20, 2, "clipped"), BARE),
    "thin-gap": (thin(BARE, INK, 20, 2, "short"), BARE),
    "thin-grey": (thin(BARE, INK, 100, 2, "grey"), BARE),
    "thin-off": (thin(BARE, INK, 100, 2, "off", Random(1)), BARE),
    "thick-lines": (thin(ROWS, INK, 30, 12), ROWS),
    "margin-of-one-cell": (on_white(blocks(ROWS, INK, 14)), ROWS),
    "margin-like-the-walls": (framed(blocks(ROWS, INK, 14), "black", 33, 50, 21, 9), ROWS),
}


@pytest.mark.parametrize("name", CASES)
def test_a_kind_of_drawing(name):
    picture, rows = CASES[name]
    assert shows(read(picture).tokens, rows)


def test_the_notes_name_a_margin_a_caption_and_a_stray_mark():
    picture = blocks(ROWS, INK, 20)
    ImageDraw.Draw(picture).rectangle((3, 43, 7, 47), "red")
    source = read(windowed(Random(1), picture))
    assert shows(source.tokens, ROWS)
    for words in "the margin is left out", "a caption", "no cell are left out, in 1 cell":
        assert words in "; ".join(source.notes)


def test_two_readings_are_named_and_a_size_chooses():
    picture = blocks(ROWS, INK, 10).resize((150, 220), Image.BILINEAR)
    with pytest.raises(GridNotFound, match=r"15x11 and 15x22.*--size.*--crop"):
        read(picture)
    assert shows(read(picture, size=(15, 11)).tokens, ROWS)
    assert read(picture, size=(15, 22)).height == 22


def test_a_size_counts_the_rooms_of_thin_walls_and_must_fit():
    picture = on_white(thin(ROWS, INK, 20, 2))
    assert shows(read(picture, size=(7, 5)).tokens, ROWS)
    with pytest.raises(GridNotFound, match="no grid of 9x6"):
        read(picture, size=(9, 6))


def test_a_crop_picks_one_of_two_mazes_and_the_frame_says_where_it_is():
    picture = framed(blocks(ROWS, INK, 20), "white", 333, 7, 9, 11)
    picture.paste(blocks(BARE, INK, 31), (5, 9))
    with pytest.raises(GridNotFound, match=r"no grid.*--size.*--crop"):
        read(picture)
    source = read(picture, crop=Crop(320, 2, 318, 230))
    assert shows(source.tokens, ROWS)
    assert source.frame.whole == (0, 0, *picture.size)
    assert source.frame.column_edges == pytest.approx(range(333, 634, 20), abs=0.5)
    assert source.frame.row_edges == pytest.approx(range(7, 228, 20), abs=0.5)
    with pytest.raises(InputError, match="must lie within"):
        read(picture, crop=Crop(320, 2, 400, 230))


def test_a_size_and_a_crop_read_a_grid_that_fits_badly_with_a_warning():
    picture = blocks(ROWS, INK, 20)
    ImageDraw.Draw(picture).rectangle((0, 40, 8, 99), "red")
    source = read(picture, size=(15, 11), crop=Crop(0, 0, 300, 220))
    assert shows(source.tokens, ROWS) and "fits badly, in 3 cells" in source.notes[-1]
