"""Levels with tiles and many chests, beside HiGHS and LKH. Each run draws fresh levels."""

import os
from itertools import count, islice, permutations, product
from math import inf
from random import Random
from statistics import geometric_mean

from benchmarks.crowds import FAR, measured_width, timed
from benchmarks.mazes import has_route, maze, tiled, tiled_maze
from game.maze import InputError, Level, Run, State
from game.solver import Solver, finish, solve
from game.solver.ordering.tables import length
from game.solver.plans import Undecided

SEED = os.environ.get("HOARDS_SEED") or str(Random().randrange(10**6))
KINDS = "open", "scatter", "braided"
NO_GATES = "ice", "currents", "ice currents", "ice currents tunnels"
SECONDS = 10
NO_WAY = 10 * FAR


def steps_between(level):
    """The table of a level with no gates, from John and each chest to each chest."""
    solver = Solver(level)
    table = []
    for cell in solver.start.cell, *level.chests:
        found = finish(solver.distances(State(cell, solver.start.chests - {cell}))) | {cell: 0}
        table.append([0, *(found.get(chest, NO_WAY) for chest in level.chests)])
    return table


def highs(level):
    """Par, as a circuit of one-way arcs in which the way back to John is free. It is solved again
    with a cut for each subtour found."""
    import numpy as np
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    table = steps_between(level)
    stops = range(len(table))
    arcs = np.array([(a, b) for a, b in permutations(stops, 2) if table[a][b] < NO_WAY])
    costs = [table[a][b] for a, b in arcs]
    rules = [LinearConstraint([ends == stop for ends in arcs.T for stop in stops], 1, 1)]
    while True:
        result = milp(
            costs, constraints=rules, integrality=1, bounds=Bounds(0, 1), options={"mip_rel_gap": 0}
        )
        used = arcs[result.x > 0.5]
        graph = coo_array((np.ones(len(used)), used.T), (len(table),) * 2)
        parts, labels = connected_components(graph, False)
        if parts == 1:
            return round(result.fun)
        for part in range(parts):
            inside = labels == part
            rules.append(LinearConstraint(inside[arcs].all(axis=1), ub=inside.sum() - 1))


def lkh(level):
    """The steps of one run on the same circuit, and its order of the chests."""
    import elkai

    table = steps_between(level)
    tour = elkai.DistanceMatrix(table).solve_tsp(runs=1)
    assert tour[0] == 0
    return length(table, tour), tuple(level.chests[stop - 1] for stop in tour[1:-1])


def ours(level, seconds=SECONDS):
    """A route, which is checked against the rules, and the time taken to find it."""
    route, taken = timed(solve, level, seconds)
    assert Run.of(level, route.moves).won
    return route, taken


def _random(name):
    return Random(f"{name} {SEED}")


def _spread(fewest, most, levels):
    """So many numbers of chests, evenly spaced."""
    return [most - (most - fewest) * index // max(levels - 1, 1) for index in range(levels)][::-1]


def _times(seconds):
    return f"{geometric_mean(seconds):.3f} s ({max(seconds):.2f})"


def _over(steps, other):
    return f"{steps / other - 1:.2%}"


def tunnels(_, levels=8):
    """Mazes of width up to 4 with 255 chests, to which three tunnels are added; geometric mean
    (and slowest). Target: proven in 2 s."""
    yield "mazes", "proven", "in 2 s", "Treasure Maze", "LKH", "seed"
    random = _random("tunnels")
    kinds = "perfect", "braided"
    plain = (maze(kinds[n % 2], random.choice((31, 41)), 255, random.random()) for n in count())
    results = []
    for narrow in islice((each for each in plain if measured_width(each) <= 4), levels):
        while not has_route(level := tiled(narrow, "tunnels", random)):
            pass
        route, taken = ours(level)
        (steps, _), theirs = timed(lkh, level)
        assert route.lower_bound <= steps, "LKH beats the bound"
        results.append((route.proven, route.proven and taken <= 2, taken, theirs))
    proven, in_time, *times = zip(*results, strict=True)
    yield str(levels), str(sum(proven)), str(sum(in_time)), *map(_times, times), SEED


def proofs(_, levels=9):
    """Ice, currents and tunnels, 21x21 to 41x41; geometric mean (and slowest), with measuring.
    Target: all proven, 3x as fast as HiGHS."""
    yield "chests", "proven", "Treasure Maze", "HiGHS", "times as fast", "seed"
    random = _random("proofs")
    highs(maze("open", 3, 2, 0))  # imports are not timed

    def row(name, results):
        proven, *times = zip(*results, strict=True)
        ratio = geometric_mean(times[1]) / geometric_mean(times[0])
        return name, f"{sum(proven)} of {len(proven)}", *map(_times, times), f"{ratio:.1f}", SEED

    results = []
    for chests in 20, 30, 40, 50:
        for kind, size in islice(product(KINDS, (21, 31, 41)), levels):
            level = tiled_maze(kind, size, chests, random.choice(NO_GATES), random.random())
            route, taken = ours(level)
            par, theirs = timed(highs, level)
            assert route.lower_bound <= par <= route.par, "HiGHS disagrees"
            results.append((route.proven, taken, theirs))
        yield row(str(chests), results[-levels:])
    yield row("all", results)


def routes(_, levels=6):
    """Ice, currents and tunnels, 60 to 255 chests, with so many seconds of search. Targets: within
    3% of LKH after 1 s; after 10 s within 0.5%, and within 5% of the bound."""
    yield "level", "LKH", "over it, 1 s", "over it, 10 s", "over the bound", "seed"
    random = _random("routes")
    for index, chests in enumerate(_spread(60, 255, levels)):
        kind, tiles = KINDS[index % len(KINDS)], random.choice(NO_GATES)
        level = tiled_maze(kind, 41, chests, tiles, random.random())
        (early, _), (route, _), (steps, _) = ours(level, 1), ours(level), lkh(level)
        assert route.lower_bound <= steps, "LKH beats the bound"
        gaps = _over(early.par, steps), _over(route.par, steps), _over(route.par, route.lower_bound)
        yield f"{kind} 41x41, {chests} chests, {tiles}", str(steps), *gaps, SEED


def keys(_, levels=4):
    """30 chests, 21x21 and 31x31, with gates and any other tiles; geometric mean (and slowest).
    Target: proven in 10 s."""
    yield "keys", "proven", "Treasure Maze", "most over the bound", "seed"
    random = _random("keys")
    for key_count in 1, 2, 3:
        results = []
        for _ in range(levels):
            kind, size = random.choice(KINDS), random.choice((21, 31))
            tiles = f"gates {random.choice(('', *NO_GATES))}"
            route, taken = ours(tiled_maze(kind, size, 30, tiles, random.random(), key_count))
            results.append((route.proven, taken, route.par / route.lower_bound - 1))
        proven, times, gaps = zip(*results, strict=True)
        yield str(key_count), f"{sum(proven)} of {levels}", _times(times), f"{max(gaps):.1%}", SEED


def shut_gates(_, levels=4):
    """Three keys and 60 to 255 chests, given 10 s, beside LKH's route with the gates as walls.
    Target: at most 1% over it."""
    yield "level", "steps", "gates shut", "over that", "seed"
    random = _random("shut gates")
    for chests in _spread(60, 255, levels):
        steps = None
        while steps is None:
            kind, tiles = random.choice(KINDS), f"gates {random.choice(('', *NO_GATES))}".strip()
            level = tiled_maze(kind, 41, chests, tiles, random.random())
            steps = _steps_with_gates_shut(level)
        route, _ = ours(level)
        assert route.lower_bound <= steps, "LKH beats the bound"
        name = f"{kind} 41x41, {chests} chests, {tiles}"
        yield name, str(route.par), str(steps), _over(route.par, steps), SEED


def _steps_with_gates_shut(level):
    """None if LKH has no such route, or it needs a gate as a brake after its key is taken."""
    walled = Level(tuple(row.translate(str.maketrans("ABCabc", "###$$$")) for row in level.rows))
    if not has_route(walled):
        return None
    _, order = lkh(walled)
    solver = Solver(walled)
    moves = finish(solver.moves(solver.start, finish(solver.try_order(solver.start, order))))
    run = Run.of(level).while_legal(moves)
    return run.steps if run.won else None


def first_routes(_, levels=6):
    """The time to any route, on 41x41 with every tile; geometric mean (and slowest). Only a level
    that is proven to have none is passed over. Target: 2 s."""
    yield "keys", "chests", "with a route in 2 s", "time", "seed"
    random = _random("first routes")
    for key_count, chests in product((1, 4, 8), (30, 255)):
        results = []
        while len(results) < levels:
            plain = maze(random.choice(KINDS), 41, chests, random.random())
            level = tiled(plain, "gates ice currents tunnels", random, key_count)
            try:
                results.append(ours(level, 0)[1])
            except Undecided:
                results.append(inf)
            except InputError:
                continue
        in_time = f"{sum(taken <= 2 for taken in results)} of {levels}"
        yield str(key_count), str(chests), in_time, _times(results), SEED
