"""Best-known routes and their bounds, on mazes too wide for a proof."""

import json
from itertools import islice, pairwise, permutations, repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.mazes import maze
from game.maze import Level
from game.solver import finish, subsets
from game.solver.ordering import search, trees
from game.solver.ordering.local_search import improvements, nearest_first
from game.solver.ordering.merging import BREADTHS, merge
from game.solver.ordering.search import Search
from game.solver.ordering.tables import length
from game.solver.plain.walks import Walks
from tests.support import slow
from tests.support.paths import CASES_FOLDER
from tests.support.slow import levels

CASES = map(json.loads, (CASES_FOLDER / "full-mazes.jsonl").read_text().splitlines())
WIDE = [case for case in CASES if "lkh" in case and case["kind"] == "open"]
small = levels(chests=6).filter(lambda level: level.chests)
seeds = st.integers(0, 10**6)


@settings(max_examples=100)
@given(small, st.randoms(use_true_random=True))
def test_a_merge_is_as_short_as_any_order_on_the_same_edges(level, random):
    table = slow.table(level)
    chests = list(range(1, len(table)))
    orders = [random.sample(chests, len(chests)) for _ in range(2)]

    def edges(order):
        return set(map(frozenset, pairwise([0, *order])))

    union = edges(orders[0]) | edges(orders[1])
    best = min(length(table, [0, *each]) for each in permutations(chests) if edges(each) <= union)
    merged = finish(merge(table, orders))
    assert sorted(merged) == chests and length(table, [0, *merged]) <= best


@settings(max_examples=40)
@given(st.integers(1, 40), seeds)
def test_chains_of_swaps_give_only_shorter_orders_of_the_same_chests(chests, seed):
    table = slow.table(maze("scatter", 15, chests, seed))
    first = list(range(1, chests + 1))
    orders = [first, *filter(None, islice(improvements(table, first, BREADTHS), 60))]
    assert all(sorted(order) == first for order in orders)
    assert all(length(table, [0, *a]) > length(table, [0, *b]) for a, b in pairwise(orders))


@settings(max_examples=10)
@given(st.sampled_from(["open", "scatter", "braided"]), st.integers(10, 12), seeds)
def test_the_way_with_many_stops_is_exact_on_few(kind, chests, seed):
    level = maze(kind, 15, chests, seed)
    table = slow.table(level)
    every_chest = finish(subsets.tails(table))[-1]
    par = min(table[0][chest] + tail for chest, tail in every_chest)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "MANY_STOPS", 0)
        patch.setattr(search, "NEAREST", 2)
        patch.setattr(trees, "EDGES_A_SLICE", 7)
        searching = Search(table, nearest_first(table), has_parity=True)
        searching.improvements = repeat(None)
        for _ in searching.run():
            assert searching.bound <= par
    assert searching.steps == searching.bound == par


@pytest.mark.parametrize("case", WIDE, ids=lambda case: f"{case['kind']} {case['lkh']}")
def test_a_wide_level_comes_near_lkh_with_a_useful_bound(case):
    """It is given ticks of work, not seconds, so that the result is the same everywhere."""
    table = finish(Walks(Level(tuple(case["rows"]))).table())
    searching = Search(table, nearest_first(table), has_parity=True)
    for _ in searching.run(ticks=30_000):
        if searching.steps <= case["lkh"] * 1.005 and searching.bound >= case["lkh"] * 0.96:
            break
    assert case["lkh"] * 0.96 <= searching.bound <= case["lkh"]
    assert length(table, [0, *searching.order]) == searching.steps <= case["lkh"] * 1.005


@given(levels())
def test_the_spanning_tree_is_no_longer_than_par(level):
    table = finish(Walks(level).table())
    assert max(table[0]) <= finish(trees.spanning_steps(table)) <= slow.left(level)


def test_with_many_chests_a_fair_bound_comes_before_any_search():
    level = Level(("@" + ".$" * 10, *("$." * 10 + "$" for _ in range(10))))
    table = finish(Walks(level).table())
    begun = Search(table, nearest_first(table), has_parity=True)
    for _ in islice(begun.run(), len(table) + 1):
        pass
    assert len(level.chests) < begun.bound <= begun.steps
