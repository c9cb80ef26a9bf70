"""Drawing tiles in the editor."""

import pytest

from game.maze import Level, flaws
from game.maze.tiles import GATES, KEYS
from game.ui import dispatch
from tests.support.desk import Desk

BLANK = "@....", ".....", "....."


def edit(desk, *rows):
    desk.app.router.edit(desk.app.session.drafts.of(Level(rows)))
    desk.wait()


def rows(desk):
    return desk.scene.editing.level.rows


def test_ice_is_painted_and_erased_as_wall_is(desk):
    edit(desk, *BLANK)
    desk.click("Tiles", "Ice")
    desk.stroke((1, 0), (1, 4))
    desk.stroke((1, 2))
    assert rows(desk) == ("@....", "~~.~~", ".....")


@pytest.mark.parametrize(
    ("shape", "cells", "drawn"),
    [
        ("Pen", [(2, 0), (2, 2), (0, 2), (0, 1)], ("@<<..", "..^..", ">>^..")),
        ("Line", [(1, 4), (0, 0), (1, 1)], ("@....", ".<<<<", ".....")),
        ("Box", [(0, 1), (2, 3)], ("@_>_.", "._._.", ".>>>.")),
    ],
)
def test_a_current_flows_the_way_it_is_drawn_as_one_undo(desk, shape, cells, drawn):
    edit(desk, *BLANK)
    desk.click("Tiles", "Current", "Tools", shape)
    desk.stroke(*cells)
    assert rows(desk) == drawn
    desk.press("z")
    assert rows(desk) == BLANK


def test_currents_are_drawn_turned_and_named_by_keyboard(desk):
    edit(desk, *BLANK)
    desk.press("6", "shift+down", "shift+right", "shift+right")
    assert rows(desk) == ("@....", ">>>..", ".....")
    for way in "down", "left", "up", "right":
        desk.press("space")
        assert f"Cursor on current flowing {way} at row 2, column 3" in desk.status


def test_a_fill_takes_a_whole_stream(desk):
    edit(desk, "@>_~", "..>.")
    desk.click("Floor", "Tools", "Fill")
    desk.stroke((0, 1))
    assert rows(desk) == ("@..~", "....")


def test_a_key_leads_to_its_gate_and_undo_leads_back(desk):
    edit(desk, *BLANK)
    desk.click("Tiles", "Key")
    desk.stroke((1, 0))
    assert "Now place gate A." in desk.status and not desk.scene.button("test").action.enabled
    desk.press("z")
    desk.stroke((2, 0))
    desk.stroke((0, 2), (2, 2))
    assert rows(desk) == ("@.A..", "..A..", "a.A..")
    assert "Par 2" in desk.status and desk.scene.button("test").action.enabled


def test_each_key_takes_the_next_free_letter_and_can_be_given_more_gates(desk):
    edit(desk, "@aAcC", ".....")
    desk.press("7", "down", "space", "right", "space")
    assert "Cursor on gate B" in desk.status
    desk.stroke((0, 1))
    desk.stroke((1, 4))
    assert rows(desk) == ("@aAcC", "bB..A")


def test_a_gate_that_comes_first_leads_to_its_key(desk):
    edit(desk, "@...")
    desk.click("Tiles", "Gate")
    desk.stroke((0, 3))
    assert "Now place key A." in desk.status
    desk.stroke((0, 1))
    assert rows(desk) == ("@a.A",)


def test_a_tunnel_leads_to_its_twin(desk):
    edit(desk, "@1...1.")
    desk.click("Tiles", "Tunnel")
    desk.stroke((0, 2))
    assert "Now place the twin of tunnel 2." in desk.status
    desk.stroke((0, 6))
    assert rows(desk) == ("@12..12",) and "Cursor on tunnel 2" in desk.status


@pytest.mark.parametrize(
    ("brush", "cells", "left"),
    [
        ("Key", [1], "@.1..1."),
        ("Wall", [1], "@#1..1."),
        ("Chest", [1], "@$1..1."),
        ("Tunnel", [2], "@a.AA.."),
        ("John", [5], ".a.AA@."),
        ("John", [1, 2, 6], ".a1AA1@"),
        ("Gate", [3], "@a1.A1."),
        ("Floor", [3, 4], "@a1..1."),
        ("Key", [1, 6], "@.1AA1a"),
        ("Tunnel", [2, 6], "@a.AA11"),
    ],
)
def test_erasing_takes_what_depends_on_a_tile_and_dragging_does_not(desk, brush, cells, left):
    edit(desk, "@a1AA1.")
    desk.click(*([brush] if desk.scene.button(f"brush {brush.upper()}") else ["Tiles", brush]))
    desk.stroke(*[(0, column) for column in cells])
    assert rows(desk) == (left,)
    desk.press("z")
    assert rows(desk) == ("@a1AA1.",)


def test_a_smaller_size_leaves_no_half_of_a_pair(desk):
    edit(desk, "@A1$a1")
    desk.scene.editing.resize(4, 1)
    assert rows(desk) == ("@..$",)


def test_running_out_of_letters_is_said_and_changes_nothing(desk):
    full = "@" + "".join(KEYS), "." + "".join(GATES)
    edit(desk, *full)
    desk.press("7", "down")
    dispatch.press(desk.scene, "space")
    assert "A level has at most 26 keys." in desk.app.session.notices and rows(desk) == full


@pytest.mark.parametrize("action", ["Save", "Save as", "Share"])
def test_a_flawed_level_is_marked_and_is_not_saved_or_shared(desk, action):
    edit(desk, "@$.")
    desk.click("Tiles", "Tunnel")
    desk.stroke((0, 2))
    desk.click("Wall")
    editing = desk.scene.editing
    assert flaws(editing.level) and editing.analysis.coach.crossed_out == [(0, 2)]
    desk.press("t")
    assert desk.status.startswith("Editor") and "tunnel 1 has no twin" in desk.status
    desk.click("Files and sharing", action)
    assert desk.status.startswith("Not ready to") and "row 1, column 3" in desk.status


def test_an_unsolvable_level_says_why(desk):
    edit(desk, "@Aa")
    assert "is behind its own gate" in desk.status


def test_on_a_phone_the_tiles_share_a_button_and_keep_their_keys(tmp_path):
    desk = Desk(tmp_path, size=(390, 844))
    edit(desk, *BLANK)
    desk.click("Tiles", "Tunnel")
    assert "Pen with tunnel" in desk.status and desk.scene.button("tiles").action.on
    desk.press("5")
    assert "Pen with ice" in desk.status


def test_the_custom_card_makes_a_maze_with_the_tiles_chosen(desk):
    edit(desk, *BLANK)
    desk.click("Level", "Generate", "Tiles", "Ice", "Gates", "Tunnels", "Gates", "Done", "Generate")
    tiles = desk.scene.editing.level.tiles
    assert {"~", "1"} <= tiles and "A" not in tiles


def test_a_draft_with_half_a_pair_outlasts_a_restart_and_can_be_finished(tmp_path):
    desk = Desk(tmp_path)
    edit(desk, "@...")
    desk.press("7", "right", "space")
    desk = Desk(tmp_path)
    assert "key A has no gate." in desk.status
    desk.click("Files and sharing", "Drafts")
    assert [action.picture() for action in desk.scene.actions() if action.on] == [Level(("@a..",))]
    desk.click("Close", "Close", "Tiles", "Gate")
    desk.stroke((0, 3))
    assert rows(desk) == ("@a.A",)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("@v", "key V has no gate"),
        ("@B", "gate B has no key"),
        ("@aaA", "a second key A"),
        ("@111", "a third tunnel 1; they come in pairs"),
    ],
)
def test_a_flaw_is_named_as_the_board_shows_it(desk, row, cause):
    edit(desk, row)
    assert f": {cause}. " in desk.status
