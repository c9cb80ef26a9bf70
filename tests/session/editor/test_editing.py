"""Editing a draft, with no screen."""

from dataclasses import replace

import pytest

from game.maze import Level
from game.maze.tiles import TileKind
from game.session.editor.editing import Editing
from game.session.editor.strokes import Shape
from game.session.modes.resuming import last_visit
from tests.support.memory import settle
from tests.support.slow import SAMPLE, SAMPLE_BEST


@pytest.mark.parametrize(
    ("columns", "row"),
    [([], "@.#.#"), ([2], "@$#.#"), ([2, 3], "@.#$#"), ([2, 3, 4], "@.#$#"), ([3, 1], "@$#.#")],
)
def test_the_chest_pen_erases_a_chest_or_drags_it_and_harms_no_wall(storage, columns, row):
    session = storage.tab()
    editing = Editing(session, session.drafts.of(Level(("@$#.#",))))
    editing.brush = TileKind.CHEST
    editing.begin_stroke((0, 1))
    for column in columns:
        editing.move_cursor((0, column))
    editing.end_stroke()
    assert editing.draft.level.rows == (row,)


@pytest.mark.parametrize(
    ("brush", "shape", "rows"),
    [
        (TileKind.WALL, Shape.PEN, ("@###", "...#", "...#")),
        (TileKind.WALL, Shape.LINE, ("@##.", "..##", "...#")),
        (TileKind.WALL, Shape.BOX, ("@###", ".#.#", ".###")),
        (TileKind.WALL, Shape.FILL, ("@###", "####", "####")),
        (TileKind.CHEST, Shape.PEN, ("@...", "....", "...$")),
        (TileKind.JOHN, Shape.BOX, ("....", "....", "...@")),
    ],
)
def test_a_stroke_is_one_undo(storage, brush, shape, rows):
    session, blank = storage.tab(), Level.blank(4, 3)
    editing = Editing(session, session.drafts.of(blank))
    editing.brush, editing.shape = brush, shape
    editing.begin_stroke((0, 1))
    editing.move_cursor((0, 3))
    editing.move_cursor((9, 9))
    assert editing.level.rows == rows and editing.draft.level == blank
    editing.end_stroke()
    assert last_visit(storage.tab()).level.rows == rows
    editing.undo()
    assert editing.level == blank


def test_the_analysis_follows_each_change(storage):
    session = storage.tab()
    editing = Editing(session, session.drafts.of(SAMPLE))
    assert settle(editing).analysis.route.moves == SAMPLE_BEST
    assert editing.analysis.difficulty.par == 12
    editing.change(replace(SAMPLE, rows=("@#$",)))
    assert settle(editing).analysis.coach.error.chests == [(0, 2)]


def test_generating_replaces_a_generated_title_and_keeps_any_other(storage):
    def title_after(editing, length):
        editing.adopt(Level(("@" + "." * length + "$",), f"Maze {length}"))
        return editing.level.title

    session = storage.tab()
    editing = Editing(session, session.drafts.of(Level(("@",))))
    assert [title_after(editing, 1), title_after(editing, 2)] == ["Maze 1", "Maze 2"]
    editing.undo()
    editing.resize(5, 5)
    editing.change(replace(editing.level, author="Zo"))
    session = storage.tab()
    editing = Editing(session, last_visit(session))
    assert title_after(editing, 3) == "Maze 3"
    editing.change(replace(editing.level, title="Maze 1"))
    assert [title_after(editing, 4), title_after(editing, 5)] == ["Maze 1", "Maze 1"]
    assert title_after(Editing(session, session.drafts.of(SAMPLE)), 6) == SAMPLE.title
