"""What is drawn, on every screen and at every size."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import pygame
import pytest
from pygame import FRect

from benchmarks.mazes import maze
from game.maze import Level
from game.session.files import File
from game.session.modes import Standalone
from game.ui import dispatch
from game.ui.drawing.canvas import ANY_WIDTH, Canvas
from game.ui.scenes.base.card import Card
from tests.support.desk import Desk
from tests.support.slow import SAMPLE, SAMPLE_WORSE
from tests.support.tour import SIZES, WORDY, tour


class Drawn(NamedTuple):
    text: str
    box: FRect
    cut: bool  # whether it ended in dots
    whole: bool  # whether all of it was inside the clip


@pytest.fixture
def texts(monkeypatch):
    """Draws a scene afresh, and gives each line of text that it drew."""
    drawn, plain = [], Canvas.text

    def note(canvas, text, at, size, colour="#ffffff", anchor="center", width=ANY_WIDTH):
        box = plain(canvas, text, at, size, colour, anchor, width)
        inside = canvas.surface.get_clip().contains(canvas.pixels(box.inflate(-2, -4)))
        drawn.append(Drawn(text, box, canvas.width(text, size) > width + 1, inside))
        return box

    def draw(desk):
        drawn.clear()
        desk.scene.refresh()
        desk.wait()
        return [line for line in drawn if line.text]

    monkeypatch.setattr(Canvas, "text", note)
    return draw


def read_through(desk, texts):
    """The words that can be seen whole, scrolling from top to bottom."""
    words = set()
    desk.scene.scroll(-(10**6))
    while True:
        lines = texts(desk)
        words.update(word for line in lines if line.whole for word in line.text.split())
        if not desk.scene.scroll(max(desk.scene.scroller.window.height - 30, 10)):
            return words


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_button_is_large_apart_and_comes_into_view_by_tab(tmp_path, size):
    desk = Desk(tmp_path, size=size)
    for _ in tour(desk):
        scene, screen = desk.scene, desk.app.context.canvas.rect
        buttons = scene.buttons
        assert len({button.action.id for button in buttons}) == len(buttons)
        assert all(min(button.place.size) >= 43.99 for button in buttons), desk.status
        assert not any(a.rect.colliderect(b.rect) for a, b in combinations(buttons, 2)), desk.status
        reached = set()
        for _ in range(len(buttons) + 1):
            dispatch.press(scene, "tab")
            if focused := scene.button(scene.focus):
                assert screen.contains(focused.rect) and focused.rect.height > 43, desk.status
                reached.add(scene.focus)
        assert reached == {button.action.id for button in buttons if button.action.enabled}


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_text_is_cut_dropped_or_overlapping(tmp_path, texts, size):
    desk = Desk(tmp_path, size=size)
    for _ in tour(desk):
        scene = desk.scene
        desk.app.session.notices.append("")  # no notice floats over this picture
        lines = [line for line in texts(desk) if line.text.isascii() and not scene.typing]
        lines = [line for line in lines if not line.text.lstrip("+").isdigit()]  # on the board
        if not scene.button("about"):
            assert not [line for line in lines if line.cut], desk.status
        if not scene.scroller.scrolls:
            assert all(line.whole for line in lines), desk.status
        boxes = [line.box.inflate(-2, -0.4 * line.box.height) for line in lines if line.whole]
        assert not any(a.colliderect(b) for a, b in combinations(boxes, 2)), desk.status
        if isinstance(scene, Card):
            actions = [f"{action.label} {action.value}" for action in scene.actions()]
            wanted = set(" ".join([scene.title, scene.body, *actions]).split())
            assert wanted <= read_through(desk, texts), desk.status


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_long_title_note_and_author_can_all_be_read(tmp_path, texts, size):
    desk = Desk(tmp_path, size=size)
    desk.app.router.play(Standalone(WORDY))
    words = {word for line in texts(desk) if not line.cut for word in line.text.split()}
    if desk.scene.button("about"):
        desk.click("Read all")
        words |= read_through(desk, texts)
    wanted = f"{WORDY.title} {WORDY.note} {WORDY.author}".split()
    assert set(wanted) <= {word.strip(":()") for word in words}


@pytest.mark.parametrize("size", SIZES[2:], ids=str)
def test_on_a_small_screen_no_button_covers_the_board(tmp_path, size):
    desk = Desk(tmp_path, size=size)
    desk.app.router.play(Standalone(maze("braided", 60, 4, 1)))
    desk.wait()
    board = desk.scene.board.rect
    assert min(board.size) >= 150 and desk.scene.button("whole")
    assert not any(button.rect.colliderect(board) for button in desk.scene.buttons)


def test_a_tool_with_no_room_is_under_more_and_keeps_its_key(tmp_path):
    desk = Desk(tmp_path, size=(320, 280))
    desk.click("More", "Route")
    assert "Best route: 12 steps" in desk.status
    desk.press("b")
    assert "Best route" not in desk.status


def test_a_world_is_counted_whole_and_a_drag_on_a_card_scrolls_it(tmp_path):
    (pack := tmp_path / "pack").mkdir()
    for number in range(1, 11):
        (pack / f"{number}.maze").write_text("@" + "." * number + "$")
    desk = Desk(tmp_path, pack, size=(320, 568))
    desk.press("l")
    assert "0 of 10 solved" in desk.status and not desk.scene.button("level 10.maze").rect
    desk.drag((80, 400), (80, 380), (80, 10))
    assert desk.status.startswith("Levels") and desk.scene.button("level 10.maze").rect


def test_a_stray_swipe_leaves_the_result_open_and_a_tap_outside_closes_it(desk):
    desk.walk(SAMPLE_WORSE)
    desk.wait(3)
    desk.drag((100, 300), (100, 400))
    assert "2 stars" in desk.status
    desk.drag((100, 300))
    assert "2 stars" not in desk.status


def test_the_wheel_keeps_the_cell_under_the_pointer(desk):
    desk.app.router.play(Standalone(Level(("@" + "." * 19, *["." * 20] * 18, "." * 19 + "$"))))
    desk.wait()
    at = desk.scene.board.centre((2, 17))
    desk.send(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))
    for _ in range(6):
        desk.send(pygame.MOUSEWHEEL, precise_y=1)
        desk.wait()
        assert desk.scene.board.cell_at(at) == (2, 17)
    assert desk.scene.board.camera.zoomed


def test_the_reviews_right_board_zooms_and_steers_like_the_left(desk):
    desk.walk(SAMPLE_WORSE)
    desk.wait(3)
    desk.press("v", "b")
    board = desk.scene.board
    x, y = board.centre((2, 0))
    desk.send(pygame.MOUSEMOTION, pos=(x + board.rect.width, y), rel=(0, 0), buttons=(0, 0, 0))
    desk.send(pygame.MOUSEWHEEL, precise_y=3)
    desk.wait()
    assert board.cell_at((x, y)) == (2, 0) and board.camera.zoomed
    before, minimap = board.camera.origin, board.minimap.rect(board.rect)
    desk.drag((minimap.right + board.rect.width - 1, minimap.top + 1))
    assert board.camera.origin != before


def test_a_hint_brings_john_back_into_view(desk):
    desk.app.router.play(Standalone(level := maze("braided", 99, 4, 1)))
    desk.wait()
    board = desk.scene.board
    board.camera.look_at(((level.john[0] + 50) % 99, 0))
    desk.wait()
    desk.press("h")
    desk.wait(2)
    assert board.camera.view.collidepoint(board.centre(level.john))


def test_the_editor_reopens_the_draft_last_open_and_marks_it_in_the_list(desk):
    drafts = desk.app.session.drafts
    older = drafts.of(SAMPLE)
    drafts.of(WORDY)
    desk.app.router.edit(older)
    desk.click("Levels", "1. Three Doors", "Levels", "Editor", "Files and sharing", "Drafts")
    assert [(action.label, action.picture()) for action in desk.scene.actions() if action.on] == [
        ("2. Three Doors", SAMPLE)
    ]


def test_a_download_that_was_untitled_takes_its_later_title(desk):
    draft = desk.app.session.drafts.of(Level(("@$",)))
    draft.saved(File(draft.suggested_name, b"@$\n"))
    draft.change(replace(draft.level, title="Short Hop"))
    desk.app.router.edit(draft)
    desk.press("ctrl+s")
    assert desk.scene.box.text == "short-hop.maze"


def test_a_switch_in_the_menu_has_a_pressed_state(desk):
    desk.press("escape", "p")
    switches = {action.label: action.on for action in desk.scene.actions() if action.on is not None}
    assert switches == {"Sound": True, "Par meter": True, "Trail": True, "Less motion": False}
