from dataclasses import replace
from itertools import chain, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.design import edits
from game.design.difficulty import GRADES, assess
from game.design.generator import generate, trickier
from game.design.layouts import STYLES
from game.maze import InputError, Level
from game.solver import Solver, finish
from tests import slow
from tests.slow import SAMPLE

# The same in any Python, on any platform; the browser tests run it in Pyodide.
FINGERPRINT = """
import datetime, hashlib
from game.design.features import Feature
from game.design.generator import generate
from game.design.series import daily
from game.solver import finish
made = [finish(daily(datetime.date(2027, 1, day))) for day in range(1, 5)]
for style in "maze", "braided", "rooms", "cave":
    made += [finish(generate(14, 9, 5, "s\u00e9ed", style, "hard"))]
    made += [finish(generate(20, 21, 16, "7", style))]
tiled = [finish(generate(13, 11, 5, "7", style, "hard", Feature)) for style in ("maze", "rooms")]
texts = [repr([level.rows for level in levels]) for levels in (made, tiled)]
fingerprint = " ".join(hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts)
fingerprint
"""
EXPECTED_FINGERPRINT = "c22bb1a8d9efa8e1 5b5e8a6e7b627546"
cells = st.tuples(st.integers(0, 9), st.integers(0, 9))


def difficulty(level):
    return finish(assess(Solver(level)))


@settings(max_examples=150)
@given(
    st.integers(1, 14),
    st.integers(1, 14),
    st.integers(1, 6),
    st.text(max_size=3),
    st.sampled_from(list(STYLES)),
)
def test_a_generated_level_is_as_asked_and_solvable(width, height, chests, seed, style):
    if chests >= width * height:
        with pytest.raises(InputError, match="no room"):
            finish(generate(width, height, chests, seed, style))
    else:
        level = finish(generate(width, height, chests, seed, style, "easy"))
        assert (level.width, level.height, len(level.chests)) == (width, height, chests)
        assert len(slow.distances(level, level.john)) == len(level.cells) - level.cells.count("#")


@pytest.mark.parametrize("style", STYLES)
def test_a_grid_can_be_filled_with_chests(style):
    assert sorted(finish(generate(5, 4, 19, "1", style, "easy")).cells) == [*"$" * 19, "@"]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("grade", GRADES)
def test_the_generator_hits_each_grade(style, grade):
    assert difficulty(finish(generate(15, 15, 8, "3", style, grade))).grade == grade


def test_a_seed_gives_the_levels_that_it_always_has():
    names = {}
    exec(FINGERPRINT, names)
    assert names["fingerprint"] == EXPECTED_FINGERPRINT


def test_trickier_moves_only_chests_and_raises_the_score():
    level = finish(generate(13, 13, 6, "1", "rooms", "easy"))
    harder = finish(trickier(level, "1"))
    assert difficulty(harder).score > difficulty(level).score
    assert (
        harder.cells.replace("$", ".") == level.cells.replace("$", ".") and len(harder.chests) == 6
    )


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
    assert edits.resize(SAMPLE, 3, 4) == replace(SAMPLE, rows=("$#@", ".#.", "...", "..."))
    assert edits.rotate(Level(("@.$", "##."))).rows == ("#@", "#.", ".$")
    assert edits.mirror(Level(("@.$", "##."))).rows == ("$.@", ".##")
    assert edits.flip(Level(("@.$", "##."))).rows == ("##.", "@.$")
