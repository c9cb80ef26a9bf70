"""Mazes drawn in many ways come back cell for cell, or are refused."""

from contextlib import suppress
from random import Random

import pytest
from PIL import Image, ImageDraw

from game.design.legend import Crop, GridNotFound, ReadOptions
from game.importing import read_source
from game.maze import InputError
from tests.support.files.drawings import (
    THEMES,
    blocks,
    drawing,
    framed,
    maze,
    shows,
    thin,
    windowed,
)
from tests.support.files.sources import saved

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
    seeds, right = range(150), 0
    for name, data, rows in map(drawing, seeds):
        with suppress(GridNotFound):
            assert shows(read_source(data, "a.png").tokens, rows), name
            right += 1
    assert right >= 0.95 * len(seeds)


def test_drawings_that_nearly_fit_a_wrong_grid_come_back_or_are_refused():
    seeds = [5108, 5768, 5888, 9131, 9138, 20273, 20361, 60958, 61213, 70743, 70918, 80658]
    seeds += [9403, 20207, 30118, 41428, 41778, 41953, 42251, 43158, 43375, 43763, 44171]
    for name, data, rows in map(drawing, seeds):
        with suppress(GridNotFound):
            assert shows(read_source(data, "a.png").tokens, rows), name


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
    "margin-of-one-cell": (on_white(blocks(ROWS, GARDEN, 14)), ROWS),
    "margin-near-the-walls": (
        framed(blocks(ROWS, INK | {"#": "#1e1e1e"}, 20), "black", 3, 3, 3, 47),
        ROWS,
    ),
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


def test_a_plot_is_read_without_its_ticks_and_title():
    picture = framed(blocks(ROWS, INK | {"#": "#fde725", ".": "#440154"}, 20), "white", *[50] * 4)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((50, 50, 350, 270), outline="black")
    pen.text((170, 36), "My maze", "black")
    for n in range(0, 11, 5):
        pen.line((45, 60 + 20 * n, 50, 60 + 20 * n), "black")
        pen.text((42, 60 + 20 * n), str(n), "black", anchor="rm")
        pen.line((60 + 20 * n, 270, 60 + 20 * n, 275), "black")
        pen.text((60 + 20 * n, 278), str(n), "black", anchor="mt")
    source = read(picture)
    assert shows(source.tokens, ROWS) and "a caption" in "; ".join(source.notes)


@pytest.mark.parametrize("side", [1, 2, 10])
@pytest.mark.parametrize("wide", [2, 3])
@pytest.mark.parametrize("plan", [BARE, ROWS])
def test_wide_corridors_of_an_exact_picture_keep_their_cells(plan, wide, side):
    bare = [row.replace("@", ".").replace("$", ".") for row in plan]
    rows = ["".join(cell * (wide if x % 2 else 1) for x, cell in enumerate(row)) for row in bare]
    rows = [row for y, row in enumerate(rows) for _ in range(wide if y % 2 else 1)]
    assert shows(read(blocks(rows, INK, side)).tokens, rows)
    rows[1] = "#@" + rows[1][2:]
    assert shows(read(blocks(rows, INK, side)).tokens, rows)


@pytest.mark.parametrize("cell", [(4, 2), (1, 2), (16, 8), (8, 16)])
def test_cells_twice_as_long_as_wide_need_a_size(cell):
    picture = blocks(ROWS, INK, 1).resize((15 * cell[0], 11 * cell[1]), Image.NEAREST)
    with pytest.raises(GridNotFound, match=r"15x11 and (30x11|15x22).*--size"):
        read(picture)
    assert shows(read(picture, size=(15, 11)).tokens, ROWS)


@pytest.mark.parametrize("side", [1, 14])
def test_a_ring_of_floor_is_kept_and_a_size_leaves_it_out(side):
    rows = ["." * 17, *(f".{row}." for row in ROWS), "." * 17]
    source = read(picture := blocks(rows, INK, side))
    assert shows(source.tokens, rows) and "--size 15x11" in "; ".join(source.notes)
    assert shows(read(picture, size=(15, 11)).tokens, ROWS)
    rows[0] = "$" + rows[0][1:]
    assert shows(read(blocks(rows, INK, side)).tokens, rows)
