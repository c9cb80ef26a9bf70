"""The editor's operations on a level."""

from dataclasses import replace
from itertools import chain, pairwise

from hypothesis import given
from hypothesis import strategies as st

from game.design import edits
from game.design.drawing.blueprint import Blueprint
from game.design.drawing.rectangle import Rectangle
from game.maze import Level
from tests.support import slow
from tests.support.slow import SAMPLE, slow_par
from tests.support.solving import par

cells = st.tuples(st.integers(0, 9), st.integers(0, 9))


@given(cells, cells)
def test_a_line_is_a_shortest_walk(start, end):
    line = edits.line(start, end)
    assert (line[0], line[-1], len(line) - 1) == (
        start,
        end,
        abs(start[0] - end[0]) + abs(start[1] - end[1]),
    )
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(line))


def test_edits():
    blank = Level.blank(4, 3)
    boxed = edits.paint(blank, chain(*edits.ways_round((2, 3), (0, 1))), "#")
    assert boxed.rows == ("@###", ".#.#", ".###")
    assert edits.paint(boxed, edits.region(boxed, (1, 0)), "$").rows == ("@###", "$#.#", "$###")
    assert edits.paint(boxed, [(0, 0)], "#") == boxed
    assert edits.paint(boxed, [(1, 2)], "@").rows == (".###", ".#@#", ".###")
    assert Blueprint(SAMPLE).reframed(Rectangle(0, 0, 4, 3)).level == replace(
        SAMPLE, rows=("$#@", ".#.", "...", "...")
    )
    assert edits.rotate(Level(("@.$", "##."))).rows == ("#@", "#.", ".$")
    assert edits.mirror(Level(("@.$", "##."))).rows == ("$.@", ".##")
    assert edits.flip(Level(("@.$", "##."))).rows == ("##.", "@.$")


@given(slow.tiled_levels())
def test_par_survives_rotating_and_mirroring(level):
    expected = slow_par(level)
    for edit in edits.rotate, edits.mirror, edits.flip:
        assert par(edit(level)) == expected


def test_currents_turn_with_the_level():
    level = Level(("@>", "^$"))
    assert edits.rotate(level).rows == (">@", "$_")
    assert edits.mirror(level).rows == ("<@", "$^")
    assert edits.flip(level).rows == ("_$", "@>")
