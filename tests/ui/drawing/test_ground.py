"""The ground and its routes, repainted in parts."""

from collections import Counter
from itertools import accumulate
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from benchmarks.mazes import maze
from game.maze import neighbour
from game.ui.drawing.ground.lanes import BEST, Lane
from tests.support.desk import start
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
