"""The engine that works on the maze's own graph."""

import json
from functools import partial, reduce
from itertools import islice, permutations, product, repeat
from math import inf
from operator import and_
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from benchmarks.mazes import maze, tiled_maze
from game.maze import Level, Run, State
from game.solver import Solver, Unsolvable, finish, score, solve
from game.solver.ordering import dynamic_programme
from game.solver.ordering.decomposition import decompose
from game.solver.ordering.partitions import Dominance, Partitions
from game.solver.plain import narrow
from game.solver.plain.corridors import corridor_graph, thinned
from game.solver.plain.engines import SearchEngine, SubsetEngine
from game.solver.plain.grid import Grid
from game.solver.plain.narrow import NarrowEngine
from game.solver.plans import KnownPlans
from game.solver.with_tiles.engine import TileEngine
from tests.support import slow
from tests.support.paths import CASES_FOLDER
from tests.support.slow import levels
from tests.support.widths import width_of

CASES = map(json.loads, (CASES_FOLDER / "full-mazes.jsonl").read_text().splitlines())
PROVABLE = [case for case in CASES if "par" in case]
crowded = st.builds(
    maze,
    st.sampled_from(["scatter", "braided", "perfect"]),
    st.integers(9, 13),
    st.integers(8, 22),
    st.integers(0, 10**6),
)


def by_programme_alone(level, monkeypatch):
    """A solver for which falling back on the search is a failure."""
    monkeypatch.setattr(narrow, "INSTANT_WIDTH", 0)  # so that every graph is thinned
    monkeypatch.setattr(narrow, "QUICK_WIDTH", dynamic_programme.WIDEST)
    monkeypatch.setattr(narrow, "FEW_CHESTS", 0)
    monkeypatch.setattr(SearchEngine, "plan", lambda *_: map(pytest.fail, ["it searched"]))
    return Solver(level, [NarrowEngine])


def assert_replays(solver, run, plan):
    moves = finish(solver.moves(run.state, plan))
    assert plan.proven and len(moves) == plan.steps and run.then(moves).complete
    assert sorted(plan.order) == sorted(run.state.chests)


@pytest.mark.parametrize("case", PROVABLE, ids=lambda case: f"{case['kind']} {case['par']}")
def test_par_is_proven_for_full_mazes(case):
    route = solve(level := Level(tuple(case["rows"])), time_limit=600)
    assert (route.par, route.proven) == (case["par"], True) and Run.of(level, route.moves).complete


@settings(max_examples=150)
@given(levels(side=6, chests=6), st.randoms(use_true_random=True), st.booleans())
def test_it_agrees_with_brute_force_all_along_a_run_in_any_order(level, random, always_prune):
    run = slow.wander(level, random, 12)
    with pytest.MonkeyPatch.context() as patch:
        if always_prune:
            patch.setattr(dynamic_programme, "WORTH_PRUNING", 0)
        solver = by_programme_alone(level, patch)
        for steps in random.sample(range(run.steps + 1), run.steps + 1):
            plan = finish(solver.plan(run.states[steps]))
            assert plan.steps == slow.left(level, run.states[steps])
            assert_replays(solver, run.first(steps), plan)


@settings(max_examples=40)
@given(crowded, st.randoms(use_true_random=True))
def test_it_agrees_with_the_other_engines_from_random_positions(level, random):
    run = slow.wander(level, random, 40)
    others = [SearchEngine, SubsetEngine] if len(level.chests) <= 12 else [SearchEngine]
    for steps in 0, run.steps // 2, run.steps:
        expected = {Solver(level, [engine]).left(run.states[steps]) for engine in others}
        with pytest.MonkeyPatch.context() as patch:
            solver = by_programme_alone(level, patch)
            plan = finish(solver.plan(run.states[steps]))
        assert {plan.steps} == expected
        assert_replays(solver, run.first(steps), plan)


@pytest.mark.parametrize(
    ("kind", "size", "narrow_enough"),
    [("perfect", 99, True), ("braided", 31, True), ("open", 20, False), ("open", 60, False)],
)
def test_only_a_narrow_maze_is_decomposed(monkeypatch, kind, size, narrow_enough):
    cut = []
    monkeypatch.setattr(narrow, "decompose", lambda *given: cut.append(1) or decompose(*given))
    solve(maze(kind, size, 200, 1), time_limit=0)
    assert bool(cut) == narrow_enough


def test_past_its_cap_on_memory_it_hands_over_to_the_search(monkeypatch):
    level = maze("braided", 21, 30, 1)
    par = solve(level).par
    monkeypatch.setattr(
        narrow, "DynamicProgramme", partial(dynamic_programme.DynamicProgramme, most_bytes=20_000)
    )
    searched = []
    search = SearchEngine.plan
    monkeypatch.setattr(SearchEngine, "plan", lambda *given: searched.append(1) or search(*given))
    route = solve(level, 600)
    assert searched and (route.par, route.proven) == (par, True)


@pytest.mark.parametrize("stalled", [(narrow.NarrowPlanner, "_solve"), (SearchEngine, "plan")])
def test_either_the_programme_or_the_search_may_give_the_proof(monkeypatch, stalled):
    level = maze("braided", 21, 20, 1)
    par = solve(level).par
    monkeypatch.setattr(narrow, "INSTANT_WIDTH", 0)
    monkeypatch.setattr(*stalled, lambda *_: repeat(None))
    route = solve(level, 600)
    assert (route.par, route.proven) == (par, True)


def test_jobs_that_are_dropped_or_take_turns_do_no_harm():
    level = maze("braided", 41, 255, 2)
    run, solver = slow.wander(level, Random(1), 60), Solver(level)
    jobs = [solver.plan(run.states[steps]) for steps in (60, 0, 30)]
    for _ in range(10):
        for job in jobs:
            list(islice(job, 7))
    assert [solver.left(run.states[n]) for n in (30, 0)] == [
        Solver(level).left(run.states[n]) for n in (30, 0)
    ]


def test_a_long_run_among_many_chests_is_reviewed_with_proof():
    level = maze("braided", 31, 200, 3)
    result = score(level, slow.wander(level, Random(1), 400).moves, time_limit=600)
    assert result.proven and set(result.wasted) <= {0, 1, 2} and result.best.complete
    assert result.par == solve(level).par


def test_a_partition_stands_in_for_another_only_if_it_reaches_john_whenever_that_does():
    def piece(labels, label):
        return sum(1 << bit for bit, each in enumerate(labels) if each == label)

    def all_of(slots):
        labels = product(range(len(slots) + 1), repeat=len(slots))  # 0 for an untouched slot
        return {tuple(sorted(piece(each, label) for label in {*each} - {0})) for each in labels}

    def reaches_john(pieces):
        reached = john
        for _ in pieces:
            reached |= sum(slot for slot in slots if any(p & slot and p & reached for p in pieces))
        return all(piece & reached for piece in pieces)

    slots, john = (1, 2, 4, 8), 16
    partitions = Partitions(spacing=1)
    dominance = Dominance(partitions.pieces)
    completions, outsides = {}, all_of((*slots, john))
    for pieces in all_of(slots):
        dominance.add(number := partitions.number(*pieces))
        completions[number] = {rest for rest in outsides if reaches_john(pieces + rest)}
    conditions = dominance.conditions()
    for one, other in permutations(completions, 2):
        stands_in = reduce(and_, conditions[other], 1 << dominance.indexes[one])
        assert bool(stands_in) == (completions[other] <= completions[one])
        assert not stands_in or partitions.ranks[one] < partitions.ranks[other]


@settings(max_examples=20)
@given(crowded)
def test_a_thinned_graph_has_the_same_distances(level):
    grid = Grid(level)
    stops = [grid.index(stop) for stop in (level.john, *level.chests)]
    thin = finish(thinned(finish(corridor_graph(grid, stops, tunnels={})), stops))
    steps = {(a, b): 0 if a == b else thin[a].get(b, inf) for a, b in product(thin, repeat=2)}
    for by, a, b in product(thin, repeat=3):
        steps[a, b] = min(steps[a, b], steps[a, by] + steps[by, b])
    assert [[steps[a, b] for b in stops] for a in stops] == slow.table(level)


@pytest.mark.parametrize(("across", "kept"), [(2, True), (3, False), (4, False)])
def test_thinning_drops_an_edge_only_if_a_way_round_is_no_longer(across, kept):
    ring = {0: {1: 1, 3: across}, 1: {0: 1, 2: 1}, 2: {1: 1, 3: 1}, 3: {2: 1, 0: across}}
    assert (3 in finish(thinned(ring, list(ring)))[0]) == kept


@st.composite
def tunnelled(draw):
    """Small levels, so crowded with tunnels that many lie side by side, or beside their twins."""
    random = draw(slow.randoms)
    things = "@" + "$" * random.randint(1, 4) + "11223344"[: 2 * random.randint(1, 4)]
    height = random.randint(1, 4)
    width = len(things) // height + random.randint(1, 4)
    ground = random.choices(random.choice([".", "..#", ".#"]), k=height * width - len(things))
    cells = "".join(random.sample([*things, *ground], height * width))
    return Level(tuple(cells[start : start + width] for start in range(0, len(cells), width)))


@settings(max_examples=80)
@given(tunnelled(), slow.randoms)
def test_with_tunnels_it_agrees_with_the_search_of_every_state(level, random):
    def search(engine, state, seconds, before):
        assert lefts[state] is None, "it searched"
        return (yield from plan_by_tiles(engine, state, seconds, before))

    assume(width_of(level) <= 5 or slow.slow_par(level) is None)
    lefts, plan_by_tiles = slow.every_left(level), TileEngine.plan
    states = [State(cell, chests) for cell, chests in lefts if chests]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(narrow, "INSTANT_WIDTH", 0)
        patch.setattr(narrow, "FEW_CHESTS", 0)
        patch.setattr(narrow, "QUICK_WIDTH", dynamic_programme.WIDEST)
        patch.setattr(TileEngine, "plan", search)
        solver = Solver(level, [narrow.narrow_with_tunnels(TileEngine)])
        for state in [solver.start, *random.sample(states, min(len(states), 20))]:
            if lefts[state] is None:
                with pytest.raises(Unsolvable):
                    finish(solver.plan(state))
            else:
                plan = finish(solver.plan(state))
                assert plan.steps == lefts[state]
                assert_replays(solver, Run.at(level, state), plan)


@pytest.mark.parametrize("row", ["@1$1~", "@1$1>", "@1a1A", "@$"])
def test_it_is_added_to_the_engine_for_tiles_only_where_all_are_tunnels(row):
    assert not narrow.narrow_with_tunnels(TileEngine).is_right_for(Level((row,)))


@pytest.mark.parametrize(("chests", "quick"), [(12, False), (13, True)])
def test_tunnels_among_twelve_chests_are_left_to_the_engine_for_tiles(chests, quick):
    level = tiled_maze("perfect", 15, chests, ["tunnels"], 1)
    assert finish(narrow.narrow_with_tunnels(TileEngine)(level, KnownPlans()).is_quick()) == quick


def test_a_run_among_many_chests_and_tunnels_is_reviewed_with_proof():
    level = tiled_maze("perfect", 31, 200, ["tunnels"], 1)
    result = score(level, slow.wander(level, Random(1), 100).moves, time_limit=600)
    assert result.proven and result.best.complete and result.par == solve(level).par


def test_if_the_programme_and_the_search_both_give_up_the_best_known_plan_stands(monkeypatch):
    search = SearchEngine.plan
    monkeypatch.setattr(narrow.NarrowPlanner, "_solve", lambda *_: iter(()))
    monkeypatch.setattr(SearchEngine, "plan", lambda self, state, *_: search(self, state, 0, None))
    assert not solve(maze("braided", 21, 30, 1), 600).proven
