"""Proving par for 12 to 50 chests, against two general solvers."""

from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, permutations
from multiprocessing import get_context
from random import Random
from statistics import geometric_mean, median
from time import perf_counter

from benchmarks.mazes import KINDS, maze
from game.solver import Solver, finish
from game.solver.plain.walks import Walks


def ours(level):
    solver = Solver(level)
    return solver.left(solver.start)


def cp_sat(level):
    """A circuit in which the way back to John is free. It may use every core."""
    from ortools.sat.python import cp_model

    table = finish(Walks(level).table())
    model = cp_model.CpModel()
    arcs = [(a, b, model.new_bool_var("")) for a, b in permutations(range(len(table)), 2)]
    model.add_circuit(arcs)
    model.minimize(sum(table[a][b] * used for a, b, used in arcs if b))
    solver = cp_model.CpSolver()
    assert solver.solve(model) == cp_model.OPTIMAL
    return round(solver.objective_value)


def highs(level):
    """Undirected edges and an end stop, solved again with a cut for each subtour found."""
    import numpy as np
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    table = finish(Walks(level).table())
    end = len(table)
    edges = np.array([edge for edge in combinations(range(end + 1), 2) if edge != (0, end)])
    costs = [table[a][b] if b < end else 0 for a, b in edges]
    degrees = [1, *[2] * (end - 1), 1]
    rules = [
        LinearConstraint([(edges == stop).any(axis=1) for stop in range(end + 1)], degrees, degrees)
    ]
    while True:
        result = milp(
            costs, constraints=rules, integrality=1, bounds=Bounds(0, 1), options={"mip_rel_gap": 0}
        )
        used = edges[result.x > 0.5]
        parts, labels = connected_components(
            coo_array((np.ones(len(used)), used.T), (end + 1,) * 2), False
        )
        if parts == 1:
            return round(result.fun)
        for part in range(parts):
            inside = labels == part
            rules.append(LinearConstraint(inside[edges].all(axis=1), ub=inside.sum() - 1))


def timed(method, level):
    method(maze("open", 3, 2, 0))  # imports are not timed
    began = perf_counter()
    return method(level), perf_counter() - began


def proofs(_):
    """15 mazes a row, three of each kind, 41x41; geometric mean (and slowest)."""
    yield "chests", "Treasure Maze", "CP-SAT", "HiGHS", "against CP-SAT", "against HiGHS"
    everything = {ours: [], cp_sat: [], highs: []}

    def row(name, times):
        means = [geometric_mean(seconds) for seconds in times]
        cells = [
            f"{mean:.3f} s ({max(seconds):.2f})" for mean, seconds in zip(means, times, strict=True)
        ]
        return name, *cells, *(f"{mean / means[0]:.1f}x" for mean in means[1:])

    for chests in 12, 20, 30, 40, 50:
        levels = [maze(kind, 41, chests, 900 + seed) for kind in KINDS for seed in range(3)]
        answers = set()
        for method, times in everything.items():
            # A process each: OR-Tools and SciPy carry copies of HiGHS that may clash.
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                pars, seconds = zip(*pool.map(timed, [method] * len(levels), levels), strict=True)
            answers.add(pars)
            times += seconds
        assert len(answers) == 1, "the answers differ"
        yield row(str(chests), [times[-len(levels) :] for times in everything.values()])
    yield row("all", list(everything.values()))


def crowded(_):
    """Proving par for 30 to 50 chests in mazes of 11x11 to 25x25, where many orders tie."""
    yield "100 mazes", "median", "slowest", "over 2 s"
    random = Random("crowded")
    for kind in "open", "scatter", "braided":
        times = []
        for seed in range(100):
            size = random.randrange(11, 26, 2)
            chests = random.randint(30, 50)
            _, seconds = timed(ours, maze(kind, size, chests, seed))
            times.append(seconds)
        over = sum(seconds > 2 for seconds in times)
        yield kind, f"{median(times):.3f} s", f"{max(times):.2f} s", str(over)
