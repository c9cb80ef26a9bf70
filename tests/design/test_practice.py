"""Practice levels: each is small, new, and has its motif as its trap."""

import pytest

from game.design.analysis.orders import find_orders
from game.design.analysis.traps import find_traps
from game.design.practice import practice_level, search
from game.design.practice.frames import frames
from game.design.practice.stretching import bare, widened
from game.design.practice.teaching import AGAINST_NEAREST_FIRST, beeline, motif_taught
from game.maze import Level, Run
from game.solver import Motif, Solver, finish, score
from tests.support.review.searches import Searches

SEEDS = "12345678"


def assert_fits(level, motif):
    assert level.height <= 7 and level.width <= 9 and 2 <= len(level.chests) <= 5
    assert (level.title, level.note, level.hint) == (motif.title, motif.sentence, "")
    solver = Solver(level)
    orders, traps = finish(find_orders(solver)), finish(find_traps(solver))
    assert orders.best_orders == 1
    if motif in AGAINST_NEAREST_FIRST:
        searches = Searches(level)
        assert min(searches.nearest_first(searches.start)) > len(orders.routes[0])
    if motif is Motif.SHORTEST_WALK:  # a mistake that the panel does not make
        miss = beeline(Run.of(level, orders.routes[0]))
    else:
        miss = traps[0].moves
    assert [mistake.reason.motif for mistake in score(level, miss).mistakes] == [motif]


@pytest.mark.parametrize("motif", Motif)
def test_seeds_give_different_levels_whose_trap_has_the_motif(motif):
    levels = [finish(practice_level(motif, seed)) for seed in SEEDS]
    for level in levels:
        assert_fits(level, motif)
    assert len(set(levels)) >= len(SEEDS) - 1
    assert finish(practice_level(motif, SEEDS[0])) == levels[0]


def test_a_search_that_runs_out_of_tries_still_gives_a_fitting_level(monkeypatch):
    monkeypatch.setattr(search, "MOST_TRIES", 0)
    assert_fits(finish(practice_level(Motif.COUNT_BOTH, "1")), Motif.COUNT_BOTH)


@pytest.mark.parametrize("motif", Motif)
def test_every_frame_teaches_its_motif_as_it_stands(motif):
    assert {finish(motif_taught(Level(bare(frame)))) for frame in frames(motif)} == {motif}


@pytest.mark.parametrize(
    "rows",
    [("@.$.$",), ("$.@.$",), ("@#$.$",)],
    ids=["no trap", "two best orders", "cannot be won"],
)
def test_a_level_may_teach_nothing(rows):
    assert finish(motif_taught(Level(rows))) is None


def test_a_new_column_carries_on_walls_ways_and_rides():
    rows = "@$", ".#", "~A", ".>", "_.", "~."
    assert widened(rows, 1) == ("@.$", ".##", "~~A", ".>>", "_..", "~..")


def test_a_beeline_sets_off_toward_the_chest():
    level = Level((".......", ".#####.", "@.#...$", "#.#.###", "#.#.###", "#...###"))
    assert beeline(Run.of(level, "UURRRRRRDD")) == "RDDDRRUUURRR"
