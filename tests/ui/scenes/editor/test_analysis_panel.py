"""The editor's line of analysis, its panel, and the pinned route."""

import pygame
import pytest

from game.design.analysis.level_analysis import LevelAnalysis
from game.maze import Level
from game.session.editor.inspection import PATIENCE
from game.solver import Solver, finish
from game.ui.drawing.theme import BLUE, GOOD, ORANGE
from tests.support.desk import Desk

TIED = "$.@.$", ".###.", "....."
NEAR_AND_FAR = "$....@.$....#", ".##.###.###.#", "...........$#"


def edit(desk, *rows):
    desk.app.router.edit(desk.app.session.drafts.of(Level(rows)))
    desk.wait()


def pixels_of(desk, colour, cell=None):
    board, canvas = desk.scene.board, desk.app.context.canvas
    part = canvas.surface.subsurface(canvas.pixels(board.box(cell) if cell else board.rect))
    return pygame.mask.from_threshold(part, colour, (2, 2, 2)).count()


def test_a_first_time_designer_sees_brushes_test_and_one_line(desk):
    desk.press("l", "e")
    assert [button.action.label for button in desk.scene.buttons] == [
        *("Wall", "Floor", "Chest", "John", "Tiles", "Tools", "Test", "Analysis"),
        *("Levels", "Level", "Undo", "Files and sharing"),
    ]


def test_the_line_counts_the_best_orders_and_each_can_be_seen(desk):
    edit(desk, *TIED)
    assert "Par 6" in desk.status and "2 best orders" in desk.status
    desk.click("Analysis")
    first = desk.pixels()
    desk.click("Next order")
    assert "Best route 2 of 2: 6 steps" in desk.status and desk.pixels() != first
    desk.press("]")
    assert "Best route 1 of 2" in desk.status


def test_a_trap_takes_the_best_routes_place_on_the_board(desk):
    edit(desk, *NEAR_AND_FAR)
    assert pixels_of(desk, BLUE) and not pixels_of(desk, ORANGE)
    desk.click("Analysis", "Trap 1")
    assert "of 40 model players lose" in desk.status
    assert pixels_of(desk, ORANGE) and not pixels_of(desk, BLUE)
    desk.click("Analysis")
    assert pixels_of(desk, BLUE) and not pixels_of(desk, ORANGE)


def test_idle_pieces_and_unused_floor_are_dimmed_and_said(desk):
    edit(desk, "@.$", "..~")
    floor = desk.scene.palette.floor, desk.scene.palette.floor2
    assert "1 idle piece" in desk.status
    assert any(pixels_of(desk, colour, (0, 1)) for colour in floor)
    assert not any(pixels_of(desk, colour, (1, 1)) for colour in floor)
    desk.press("down")
    assert "row 2, column 1, unused." in desk.status
    desk.press("right", "right")
    assert "row 2, column 3, idle." in desk.status


def test_the_line_and_marks_stay_while_the_next_are_worked_out_but_not_for_long(desk):
    edit(desk, *TIED)
    inspection, editing = desk.scene.inspection, desk.scene.editing
    before = inspection.settled
    editing.begin_stroke((0, 1))
    inspection.update(0)
    inspection.update(PATIENCE / 2)
    assert inspection.settled is before and "2 best orders" in desk.status
    inspection.update(PATIENCE)
    assert inspection.settled is editing.analysis and "Working it out" in desk.status


def test_what_if_marks_the_cell_that_leaves_one_best_order_and_follows_a_stroke(desk):
    edit(desk, *TIED)
    desk.press("o", "left")
    assert "With wall at row 1, column 2, par is 10, with one best order." in desk.status
    assert pixels_of(desk, GOOD, (0, 1)) and not pixels_of(desk, GOOD, (2, 2))
    desk.press("space", "right", "right")
    assert "Par 10" in desk.status and "column 4, the level cannot be won." in desk.status


def test_a_suggestion_is_previewed_then_applied_as_one_undo(desk):
    edit(desk, *TIED)
    editing = desk.scene.editing
    desk.press("g")
    desk.press("]")
    suggestion = desk.scene.inspection.suggestion
    assert suggestion.effect in desk.status
    assert desk.scene.board.level == suggestion.level and editing.level.rows == TIED
    desk.stroke((2, 2))  # which only ends the preview
    assert desk.scene.board.level.rows == editing.level.rows == TIED
    desk.click(suggestion.change, "Apply")
    assert editing.level == suggestion.level and "One best order" in desk.status
    desk.press("z")
    assert editing.level.rows == TIED


def test_suggestions_leave_a_cell_alone_once_it_is_locked(desk):
    edit(desk, *TIED)
    desk.click("Analysis", "Suggestions", "Lock cells")
    cell = desk.scene.inspection.suggestions.found[0].cells[0]
    desk.stroke(cell)
    found = desk.scene.inspection.suggestions.found
    assert "locked" in desk.status and found and all(cell not in each.cells for each in found)


@pytest.mark.parametrize(
    ("rows", "cell", "verdict"),
    [
        (("@..$", "...."), (0, 1), "Your route holds."),
        (("@.$$", "...."), (0, 3), "broken: the chest at row 1, column 4 is gone."),
        (("$#@..$", "...###"), (0, 1), "Your route is beaten by 1 step."),
        (("@..$", "...."), (1, 1), "Your route holds."),
    ],
)
def test_an_edit_is_judged_against_the_route_that_was_picked(desk, rows, cell, verdict):
    edit(desk, *rows)
    desk.click("Analysis", "Pin")
    desk.stroke(cell)
    assert verdict in desk.status


def test_a_route_played_in_a_test_can_be_pinned_and_outlasts_a_reload(desk, tmp_path):
    edit(desk, *TIED)
    desk.press("t")
    desk.walk("LLRRRR")
    desk.wait(2)
    desk.click("Pin my route")
    again = Desk(tmp_path)
    assert "Your route is tied by another order." in again.status
    again.click("Analysis", "Your route", "Unpin")
    assert "Your route" not in again.status


def test_the_docs_first_level_ends_with_one_best_order_and_a_trap(desk):
    desk.press("l", "e")
    desk.stroke((2, 2), (2, 8))
    desk.stroke((6, 2), (6, 8))
    desk.stroke((3, 5), (5, 5))
    desk.click("Chest")
    for cell in (0, 10), (8, 0), (8, 10), (4, 3), (4, 7):
        desk.stroke(cell)
    desk.click("Analysis", "Suggestions")
    for _ in range(3):
        if "One best order" not in desk.status or not desk.scene.editing.analysis.findings.traps:
            desk.click(desk.scene.inspection.suggestions.found[0].change, "Apply")
    analysis = LevelAnalysis(Solver(desk.scene.editing.level))
    assert finish(analysis.find_traps()) and analysis.orders.best_orders == 1


def test_a_spoiled_pin_does_not_hide_a_tie_and_undoing_a_pin_says_so(desk):
    edit(desk, "$.@.$", ".....", "..$..")
    desk.click("Analysis", "Pin")
    desk.stroke((2, 2))
    assert "is gone. 2 best orders" in desk.status
    desk.press("z", "z")
    desk.wait()
    assert "Your route is unpinned." in desk.reported.status


def test_a_notice_goes_with_done_and_with_undo(desk):
    edit(desk, "@aA..")
    desk.stroke((0, 4))
    for way_out in (lambda: desk.click("Done")), (lambda: desk.press("z")):
        desk.press("v", "ctrl+a", "ctrl+c")
        desk.wait()
        assert "Copied" in desk.reported.status
        way_out()
        desk.wait()
        assert "Copied" not in desk.reported.status


def test_in_what_if_a_tap_explains_a_cell_and_offers_the_change(desk):
    edit(desk, *TIED)
    desk.press("o")
    x, y = desk.scene.board.centre((0, 1))
    for kind in pygame.FINGERDOWN, pygame.FINGERUP:
        desk.send(kind, finger_id=0, x=x / 1280, y=y / 720)
    desk.wait()
    assert desk.scene.editing.level.rows == TIED and "With wall at row 1, column 2" in desk.status
    desk.scene.button("toggle cell").action.run()
    assert desk.scene.editing.level.rows[0] == "$#@.$"


def test_with_one_best_order_what_if_marks_only_what_changes(desk):
    edit(desk, "@.$", "...")
    desk.press("o")
    assert pixels_of(desk, GOOD, (0, 1)) and not pixels_of(desk, GOOD, (1, 1))


def test_a_preview_draws_the_trap_that_it_speaks_of(desk):
    edit(desk, *NEAR_AND_FAR)
    desk.press("g")
    desk.press("]")
    assert "trap 1" in desk.status.lower() and pixels_of(desk, ORANGE) and pixels_of(desk, BLUE)


def test_a_new_key_is_crossed_out_only_if_it_is_left_with_no_gate(desk):
    edit(desk, "@..$")
    desk.press("7")
    desk.stroke((0, 1))
    assert "Now place gate A" in desk.status and not desk.scene.inspection.crossed_out
    desk.press("1")
    assert desk.scene.inspection.crossed_out == [(0, 1)]


def test_an_empty_level_has_no_figures_and_a_chest_on_the_way_is_no_mistake(desk):
    desk.press("l", "e")
    assert "Par" not in desk.status and "Cursor on John" in desk.status
    edit(desk, "@$$")
    assert "1 chest on the way" in desk.status and "idle" not in desk.status


def test_a_traps_row_gives_its_cost_and_its_players(desk):
    edit(desk, *NEAR_AND_FAR)
    desk.press("i")
    trap = desk.scene.editing.analysis.findings.traps[0]
    value = desk.scene.button("route TRAP 1").action.value
    assert value.startswith(f"+{trap.steps - 18} step") and f", {trap.players} player" in value
