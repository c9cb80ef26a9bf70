"""The walk that a click or a tap would take, shown before it is taken."""

from itertools import product

import pygame
import pytest

from game.maze import Level
from game.session.modes import Playtest, Standalone
from game.ui.drawing.ground import pairs
from game.ui.drawing.theme import INK
from game.ui.scenes.play.walk_preview import LEAD_HIM, NO_WAY, UNKNOWN_WAY
from game.ui.widgets.gestures import HOLD_SECONDS
from tests.support.desk import Desk
from tests.support.levels import FIELD, TILED
from tests.support.pixels import pixels_of, play, settle, shows
from tests.support.tour import SIZES

FINGERTIP = 40  # its radius


def hover(desk, cell):
    at = desk.scene.board.centre(cell)
    desk.send(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))
    desk.wait()


def finger(desk, kind, cell, number=1, seconds=0):
    (x, y), (width, height) = desk.scene.board.centre(cell), desk.host.window()[0].size
    desk.send(kind, finger_id=number, x=x / width, y=y / height)
    desk.wait(seconds)


def hold(desk, cell):
    finger(desk, pygame.FINGERDOWN, cell, seconds=HOLD_SECONDS)


@pytest.mark.parametrize("first", ["", "RRD"])
def test_the_walk_shown_is_the_one_that_a_click_takes(desk, first):
    play(desk, Standalone(TILED))
    desk.walk(first)
    for cell in product(range(TILED.height), range(TILED.width)):
        hover(desk, cell)
        walk = desk.scene.preview.walk
        shown = walk.moves if walk else ""
        desk.stroke(cell)
        assert desk.scene.game.run.moves == first + shown
        if shown:
            desk.press("z")
    assert not desk.scene.game.attempt.helped


def test_a_ride_counts_as_one_step_and_nothing_past_it_is_counted(desk):
    play(desk, Standalone(TILED))
    words = {}
    for cell in (0, 2), (0, 4), (1, 7), (2, 8), (2, 11), (0, 0), (1, 1):
        hover(desk, cell)
        words[cell] = desk.scene.preview.words
    assert list(words.values()) == ["1 step", "1 step", *[UNKNOWN_WAY] * 3, "", ""]


@pytest.mark.parametrize(
    ("row", "pointing", "clicking"),
    [("@~.~.$", UNKNOWN_WAY, LEAD_HIM), ("@$.#..", NO_WAY, NO_WAY)],
)
def test_with_no_walk_to_take_pointing_and_clicking_say_so(desk, row, pointing, clicking):
    play(desk, Standalone(Level((row,))))
    hover(desk, (0, 5))
    assert pointing in desk.reported.status
    desk.stroke((0, 5))
    assert clicking in desk.reported.status and "Steps 0" in desk.status


def test_the_count_is_drawn_and_goes_when_the_mouse_leaves_the_window(desk):
    play(desk, Standalone(FIELD))
    plain = desk.pixels()
    hover(desk, (4, 8))
    canvas = desk.app.context.canvas
    box = canvas.pixels(desk.scene.preview.count_box(canvas))
    assert pixels_of(INK, canvas.surface.subsurface(box)) > box.width * box.height / 2
    assert shows(desk, (4, 6), INK)
    desk.send(pygame.WINDOWLEAVE)
    desk.wait()
    assert desk.pixels() == plain


def test_nothing_is_shown_through_a_button_or_the_minimap(desk):
    play(desk, Standalone(Level(("@" + "." * 98 + "$", *["." * 100] * 99))))
    scene = desk.scene
    for box in scene.button("zoom out").rect, scene.board.minimap.rect(scene.board.rect):
        hover(desk, (5, 5))
        assert scene.preview.words == "10 steps"
        desk.send(pygame.MOUSEMOTION, pos=box.center, rel=(0, 0), buttons=(0, 0, 0))
        desk.wait()
        assert scene.preview.target is None


def test_a_draft_with_a_defect_is_clicked_through_a_step_at_a_time(desk):
    play(desk, Playtest(Level(("@..A.$",))))
    hover(desk, (0, 2))
    desk.stroke((0, 2))
    desk.stroke((0, 1))
    assert (desk.scene.preview.words, desk.scene.game.run.moves) == ("", "R")


def test_a_held_finger_looks_wherever_it_slides_and_never_walks(desk):
    play(desk, Standalone(FIELD))
    hold(desk, (4, 7))
    assert desk.scene.preview.words == "3 steps"
    finger(desk, pygame.FINGERMOTION, (0, 7))
    finger(desk, pygame.FINGERUP, (0, 7), seconds=1)
    assert (desk.scene.preview.words, desk.scene.game.run.steps) == ("7 steps", 0)
    hold(desk, (4, 7))
    finger(desk, pygame.FINGERUP, (4, 7), seconds=1)
    assert desk.scene.game.run.steps == 0
    finger(desk, pygame.FINGERDOWN, (4, 7), seconds=HOLD_SECONDS / 2)
    finger(desk, pygame.FINGERUP, (4, 7))
    assert (desk.scene.preview.words, desk.scene.game.run.moves) == ("", "RRR")


def test_a_hold_ends_with_the_focus_but_not_when_another_tests_window_is_freed(tmp_path):
    earlier = pygame.Window()
    desk = play(Desk(tmp_path), Standalone(FIELD))
    hold(desk, (4, 7))
    earlier.destroy()
    desk.wait()
    assert desk.scene.preview.words == "3 steps"
    desk.send(pygame.WINDOWFOCUSLOST)
    desk.wait()
    assert desk.scene.preview.words == ""


def test_a_swipe_that_rests_goes_on_as_a_swipe(desk):
    play(desk, Standalone(FIELD))
    finger(desk, pygame.FINGERDOWN, (2, 2))
    finger(desk, pygame.FINGERMOTION, (2, 4), seconds=2 * HOLD_SECONDS)
    assert desk.scene.preview.target is None
    finger(desk, pygame.FINGERMOTION, (4, 4))
    assert desk.scene.game.run.moves == "RD"


def test_a_second_finger_turns_a_hold_into_a_pinch(desk):
    play(desk, Standalone(FIELD))
    hold(desk, (4, 2))
    finger(desk, pygame.FINGERDOWN, (4, 6), number=2, seconds=2 * HOLD_SECONDS)
    assert desk.scene.preview.target is None
    finger(desk, pygame.FINGERMOTION, (4, 8), number=2)
    assert desk.scene.board.camera.zoomed and desk.scene.game.run.steps == 0


@pytest.mark.parametrize("size", SIZES)
def test_the_count_is_on_the_board_and_never_under_the_hand(size, tmp_path):
    desk = play(Desk(tmp_path, size=size), Standalone(FIELD))
    board = desk.scene.board
    hold(desk, (0, 0))
    for cell in set(product([0, 2, 4, 8], repeat=2)) - {FIELD.john}:
        finger(desk, pygame.FINGERMOTION, cell)
        box = desk.scene.preview.count_box(desk.app.context.canvas)
        hand = board.box(cell).inflate(2 * FINGERTIP, 2 * FINGERTIP)
        hand.height = size[1]
        assert board.rect.contains(box) and not box.colliderect(hand)


@pytest.mark.browser
def test_a_mouse_and_a_held_finger_count_steps_in_chromium(visit):
    def counts(words):
        player.page.wait_for_function(
            "words => wasm.API.public_api.runPython('app.scene.preview.words') == words", arg=words
        )

    def touch(kind, *cells):
        points = [dict(zip("xy", player.cell(*cell), strict=True)) for cell in cells]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    player = visit(has_touch=True)
    session = player.page.context.new_cdp_session(player.page)
    player.page.mouse.move(*player.cell(0, 2))
    counts("6 steps")
    player.page.locator("html").dispatch_event("mouseleave")
    counts("")
    touch("touchStart", (2, 2))
    counts("4 steps")
    touch("touchMove", (0, 0))
    counts("8 steps")
    touch("touchEnd")
    player.frames()
    player.sees("Steps 0")
    player.point(*player.cell(0, 2))
    player.sees("Steps 6")


def test_the_digit_of_the_tunnel_under_john_shows_beside_him(desk):
    play(desk, Standalone(Level(("@1#1.$",))))
    desk.walk("R")
    settle(desk, 1)
    canvas, board = desk.app.context.canvas, desk.scene.board
    corner = pygame.Rect(0, 0, 16, 20)
    corner.center = board.centre((0.3, 3.3))
    badge = canvas.surface.subsurface(corner)
    assert pixels_of(pairs.colour("1"), badge) > 150 and pixels_of(INK, badge) > 10
