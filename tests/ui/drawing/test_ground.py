"""The ground and its routes, repainted in parts."""

from collections import Counter
from itertools import accumulate, count
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from benchmarks.mazes import maze
from game.maze import neighbour
from game.ui.drawing.ground import ground
from game.ui.drawing.ground.lanes import BEST, Lane
from tests.support.desk import Desk, start
from tests.support.slow import wander


def test_repainting_in_parts_gives_the_picture_that_painting_afresh_does(desk):
    def check():
        desk.wait(2)
        patched = desk.pixels()
        desk.scene.board.ground.invalidate()
        desk.scene.refresh()
        desk.wait(0.5)
        assert patched == desk.pixels()

    start(desk, level := maze("braided", 60, 6, 2))
    desk.press("b")
    for move in wander(level, Random(1), 40).moves:
        desk.walk(move)
    check()
    desk.app.router.edit(desk.app.session.drafts.of(maze("scatter", 12, 4, 1)))
    desk.wait()
    desk.stroke((1, 1), (9, 7))
    check()


@given(st.lists(st.tuples(st.integers(0, 8), st.text("UDLR", max_size=5)), max_size=6))
def test_a_lane_that_is_changed_equals_one_laid_afresh(changes):
    def pieces(lane):
        lane.advance()
        return Counter(
            {
                (cell, piece): n
                for cell, here in lane.pieces.items()
                for piece, n in here.items()
                if n
            }
        )

    lane, moves = Lane(BEST), ""
    for dropped, added in changes:
        moves = added + moves[dropped:]
        origin = moves.count("U") - moves.count("D"), moves.count("L") - moves.count("R")
        cells = tuple(accumulate(moves, neighbour, initial=origin))
        lane.show(cells)
        assert pieces(lane) == pieces(Lane(BEST, cells)) and pieces(lane).total() == len(cells)


def slow_down(monkeypatch, seconds):
    """So many seconds pass whenever the ground looks at the clock."""
    monkeypatch.setattr(ground, "perf_counter", count(step=seconds).__next__)


def test_a_small_level_is_whole_in_its_first_frame_on_any_machine(desk, tmp_path, monkeypatch):
    desk.wait(1)
    finished = desk.pixels()
    slow_down(monkeypatch, 1)
    slow = Desk(tmp_path)
    assert not slow.scene.unfinished and slow.pixels() == finished


def test_a_large_level_is_painted_to_the_end_under_a_card(desk, monkeypatch):
    slow_down(monkeypatch, ground.PAINTING_SECONDS / 5)
    start(desk, maze("braided", 40, 1, 2))
    desk.scene.board.ground.invalidate()
    desk.press("escape")
    assert desk.app.router.screen.unfinished
    desk.wait(0.3)
    at_first = desk.pixels()
    desk.press("escape")
    desk.wait(0.3)
    desk.press("escape")
    assert desk.pixels() == at_first
