"""The editor's selection, mirror, edges and look, from its screen."""

import pytest

from game.maze import Level
from game.ui.drawing.theme import BUILT_IN
from game.ui.widgets.editor.outlines import HANDLE_OFFSET, level_box
from tests.support.desk import Desk

CORNER = "@....", ".#$..", "....."


def edit(desk, *rows):
    desk.app.router.edit(desk.app.session.drafts.of(Level(rows)))
    desk.wait()


def rows(desk):
    return desk.scene.editing.level.rows


def test_a_selection_brings_its_actions_and_is_moved_by_mouse(desk):
    edit(desk, *CORNER)
    desk.click("Tools", "Select")
    assert not desk.scene.button("cut")
    desk.stroke((1, 1), (1, 2))
    assert "2x1 selected from row 2, column 2" in desk.status
    desk.stroke((1, 1), (2, 3))
    desk.click("Mirror", "Done")
    assert rows(desk) == ("@....", ".....", "...$#")
    assert "Pen with wall" in desk.status and not desk.scene.button("cut")


def test_a_selection_is_moved_cut_and_pasted_in_another_draft_by_keyboard(desk):
    edit(desk, *CORNER)
    desk.press("v", "down", "right", "shift+right", "ctrl+down")
    assert rows(desk) == ("@....", ".....", ".#$..")
    desk.press("ctrl+x")
    edit(desk, "@..")
    desk.press("right", "ctrl+v", "escape")
    assert rows(desk) == ("@#$",) and desk.scene.editing.selection is None


def test_mirror_drawing_shows_its_axis_and_draws_on_both_sides(desk):
    edit(desk, *CORNER)
    plain = desk.pixels()
    desk.press("x")
    assert "mirrored left to right" in desk.status and desk.pixels() != plain
    desk.stroke((2, 0))
    assert rows(desk)[2] == "#...#"


@pytest.mark.parametrize(
    ("side", "out", "cells", "size"),
    [
        ("midright", (1, 0), 2, "7x3"),
        ("midleft", (-1, 0), 1, "6x3"),
        ("midtop", (0, -1), 1, "5x4"),
        ("midbottom", (0, 1), -1, "5x2"),
    ],
)
def test_dragging_a_handle_resizes_as_one_undo(desk, side, out, cells, size):
    edit(desk, *CORNER)
    board = desk.scene.board
    x, y = getattr(level_box(board), side)
    reaches = [HANDLE_OFFSET + board.camera.tile * cells * part for part in (0, 0.5, 1)]
    desk.drag(*[(x + out[0] * reach, y + out[1] * reach) for reach in reaches])
    assert f"Size {size}" in desk.status
    desk.press("z")
    assert rows(desk) == CORNER


def test_edges_move_and_are_cropped_by_keyboard(desk):
    edit(desk, "@$.#")
    desk.press("c")
    assert rows(desk) == ("@$.",)
    desk.press("ctrl+shift+right", "ctrl+up")
    assert "Size 2x2" in desk.status and rows(desk)[1] == "@$"


def test_the_look_colours_the_editor_and_its_test_and_can_be_undone(desk):
    edit(desk, *CORNER)
    usual = desk.scene.palette
    desk.click("Level", "Look", "Hoard", "Test")
    assert desk.scene.palette == BUILT_IN["hoard"]
    desk.press("t")
    assert desk.scene.board.palette == BUILT_IN["hoard"]
    assert desk.scene.button("brush WALL").action.icon_palette == BUILT_IN["hoard"]
    desk.press("z")
    assert desk.scene.board.palette == usual


def test_a_phone_can_delete_and_its_tiles_say_what_they_do(tmp_path):
    desk = Desk(tmp_path, size=(390, 844))
    edit(desk, *CORNER)
    desk.click("Tools", "Select all", "Delete", "Tiles")
    assert "twin" in desk.scene.button("brush TUNNEL").action.value
    desk.press("escape")
    assert rows(desk) == ("@....", ".....", ".....")
