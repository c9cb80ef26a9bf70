"""What is drawn, on every screen and at every size."""

import re
from itertools import combinations
from typing import NamedTuple

import pytest
from pygame import FRect

from benchmarks.mazes import maze
from game.session.modes import Standalone
from game.ui import dispatch
from game.ui.drawing.canvas import ANY_WIDTH, Canvas
from game.ui.scenes.base.card import Card
from tests.support.desk import Desk, win
from tests.support.tour import SIZES, WORDY, tour

ON_THE_BOARD = re.compile(r"\+?\d+|idle|decoy")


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
        while desk.scene.is_card and desk.app.router.screen.unfinished:
            desk.wait()  # a card draws the screen under it again until that is whole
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


def assert_no_text_is_cut_dropped_or_overlapping(desk, texts):
    scene = desk.scene
    desk.app.session.notices.append("")  # no notice floats over this picture
    lines = [line for line in texts(desk) if line.text.isascii() and not scene.typing]
    lines = [line for line in lines if not ON_THE_BOARD.fullmatch(line.text)]
    if not scene.button("about"):  # the editor's title is a button for the whole of it
        title = scene.button("level") and scene.button("level").action.value
        assert not [line for line in lines if line.cut and line.text != title], desk.status
    if not scene.scroller.scrolls:
        assert all(line.whole for line in lines), desk.status
    boxes = [(line.text, line.box.inflate(-2, -0.4 * line.box.h)) for line in lines if line.whole]
    overlaps = [(a, b) for (a, box), (b, other) in combinations(boxes, 2) if box.colliderect(other)]
    assert not overlaps, desk.status
    if isinstance(scene, Card):
        actions = [f"{action.label} {action.value}" for action in scene.actions()]
        wanted = set(" ".join([scene.title, scene.body, *actions]).split())
        assert wanted <= read_through(desk, texts), desk.status


def assert_every_button_is_large_apart_and_comes_into_view_by_tab(desk):
    scene, screen = desk.scene, desk.app.context.canvas.rect
    buttons = scene.buttons
    assert len({button.action.id for button in buttons}) == len(buttons)
    assert all(min(button.place.size) >= 43.99 for button in buttons), desk.status
    assert not any(a.rect.colliderect(b.rect) for a, b in combinations(buttons, 2)), desk.status
    reached, focus = set(), scene.focus
    for _ in range(len(buttons) + 1):
        dispatch.press(scene, "tab")
        if focused := scene.button(scene.focus):
            assert screen.contains(focused.rect) and focused.rect.height > 43, desk.status
            reached.add(scene.focus)
    assert reached == {button.action.id for button in buttons if button.action.enabled}
    scene.focus = focus


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_screen_can_be_read_and_used(tmp_path, texts, size):
    desk = Desk(tmp_path, size=size)
    for _ in tour(desk):
        assert_no_text_is_cut_dropped_or_overlapping(desk, texts)
        assert_every_button_is_large_apart_and_comes_into_view_by_tab(desk)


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
    win(desk)
    desk.click("Try again", "Route", "More", "Walk")
    assert desk.scene.game.run.steps
    desk.press("b")
    assert "Best route" not in desk.status
