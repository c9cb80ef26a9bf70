"""The walk that a click takes, against a plain search."""

from itertools import product
from time import process_time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.maze import Level, Run, exits, rules
from game.session.play.clicks import Clicks
from game.solver import Solver, finish
from tests.support import slow


def click(level, target, state=None):
    return finish(Clicks(Solver(level)).walk(state or rules.start(level), target))


def cells_of(level):
    return product(range(level.height), range(level.width))


def is_walkable(level, state, cell):
    tile = level[cell]
    if tile.isupper():
        return level.keys[tile.lower()] not in state.chests
    return tile in ".@$" or tile.islower()


def fewest_steps(level, state, target):
    """Breadth-first over floor and open gates, and then any one step that enters the target."""
    steps, queue, ways = {state.cell: 0}, [state.cell], []
    for cell in queue:
        for step in exits(level, state._replace(cell=cell)).values():
            first, end = step.cells[0], step.state.cell
            if target in step.cells:
                at_once = cell == state.cell and target != end
                overshoots = target != end and target not in level.twins
                ways.append((not at_once, overshoots, steps[cell] + 1))
            if is_walkable(level, state, first) and first not in steps:
                steps[first] = steps[cell] + 1
                queue.append(first)
    return min(ways)[-1] if ways and target != state.cell else 0


@given(slow.tiled_levels(), st.randoms(use_true_random=False))
def test_a_click_takes_the_shortest_walk_with_no_ride_before_its_last_step(level, random):
    run = Run.of(level)
    for _ in range(random.randrange(6)):
        run = run.while_legal(random.choice("UDLR"))
    if run.complete:
        return
    state, clicks = run.state, Clicks(Solver(level))
    for target in cells_of(level):
        walk, fewest = finish(clicks.walk(state, target)), fewest_steps(level, state, target)
        assert all(is_walkable(level, state, cells[0]) for cells in walk.passed[:-1])
        if walk.complete:
            assert 0 < walk.steps <= fewest
        else:
            assert walk.steps == fewest
            assert not walk.steps or target in walk.passed[-1]


@given(slow.levels())
def test_on_a_plain_level_a_click_takes_the_solvers_shortest_walk(level):
    solver, distances = Solver(level), slow.distances(level, level.john)
    for target in cells_of(level):
        walk = click(level, target)
        assert walk.moves == (finish(solver.path(solver.start, target)) or "")
        assert walk.complete or walk.steps == distances.get(target, 0)


@pytest.mark.parametrize(
    ("row", "column", "moves"),
    [
        ("@.~~.$", 4, "RR"),
        ("@.~~.$", 5, ""),
        ("@.1#1.$", 4, "RR"),
        ("@.1#1.$", 5, ""),
        ("a.@A.$", 4, ""),
        ("@aA.$", 3, ""),
    ],
)
def test_a_click_goes_no_further_than_one_ride_and_opens_no_gate(row, column, moves):
    assert click(Level((row,)), (0, column)).moves == moves


def test_a_click_on_the_largest_level_is_quick_and_pauses_often():
    rows = ["." + ">" * 254 + "_", "." * 255 + "_"] * 127  # every ride ends at the chest
    level = Level(("@" + "#" * 255, *rows, "#" * 255 + "$"))
    began, walks = process_time(), []

    def job():
        walks.append((yield from Clicks(Solver(level)).walk(rules.start(level), (255, 255))))

    assert sum(1 for _ in job()) > 100 and process_time() - began < 2
    assert walks[0].moves == "DR"
