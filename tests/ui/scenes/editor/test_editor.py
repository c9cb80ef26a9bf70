"""Drawing in the editor."""

import pygame
import pytest

from game.maze import Level
from game.session.files import File
from tests.support.desk import Desk
from tests.support.slow import SAMPLE
from tests.support.tour import WORDY


def test_the_editor_by_keyboard_with_undo_of_everything(desk):
    desk.press("l", "e", "3", "right", "right", "space")
    assert "Par 2" in desk.status
    desk.press("1", "l", "left", "space", *["down"] * 8, "space")
    assert "cannot reach the chest at row 1, column 3" in desk.status
    drawn = desk.scene.editing.level
    desk.click("Level", "Size")
    desk.type("nonsense")
    assert "not a size" in desk.status
    desk.press("ctrl+a")
    desk.type("4x2")
    desk.click("Level", "Rotate")
    assert desk.scene.editing.level.rows == (".@", "##", ".$", "..")
    desk.press("z", "z", "t")
    assert desk.scene.game.run.level == drawn
    desk.press("t", "z")
    assert "Par 2" in desk.status


def test_a_mouse_off_the_level_leaves_the_editors_cursor_where_it_is(desk):
    desk.press("l", "e", "right", "right")
    desk.send(pygame.MOUSEMOTION, pos=(0, 0), rel=(0, 0), buttons=(0, 0, 0))
    desk.wait()
    assert desk.scene.editing.cursor == (0, 2)


def test_undo_in_the_middle_of_a_stroke_backs_out_of_that_alone(desk):
    desk.press("l", "e", "right", "space", "l", "down", "space", "right", "z")
    assert desk.scene.editing.level.find("#") == [(0, 1)]


def test_generating_can_be_undone_after_a_reload(desk, tmp_path):
    desk.app.router.edit(desk.app.session.drafts.of(SAMPLE))
    desk.click("Level", "Generate", "Generate")
    again = Desk(tmp_path)
    assert again.scene.editing.level.width == 13
    again.press("z")
    assert again.scene.editing.level == SAMPLE


def test_the_editor_reopens_the_draft_last_open_and_marks_it_in_the_list(desk):
    drafts = desk.app.session.drafts
    older = drafts.of(SAMPLE)
    drafts.of(WORDY)
    desk.app.router.edit(older)
    desk.click(
        "Levels", "1. Three Doors", "Levels", "Create", "Editor", "Files and sharing", "Drafts"
    )
    assert [(action.label, action.picture()) for action in desk.scene.actions() if action.on] == [
        ("2. Three Doors", SAMPLE)
    ]


@pytest.mark.parametrize("keys", [(), ("right",), ("right", "v")], ids=["play", "won", "review"])
def test_a_level_dropped_during_a_playtest_opens_in_the_editor(desk, keys):
    desk.app.router.edit(desk.app.session.drafts.of(Level(("@$",))))
    desk.press("t")
    for key in keys:
        desk.press(key)
        desk.wait(1)
    desk.drop(File("other.maze", b"@..$"))
    assert desk.scene.editing.level.rows == ("@..$",) and desk.reported.depth == 0
