"""Mazes full of chests, sorted by their measured width, beside LKH, the leading heuristic."""

from itertools import count, islice
from math import inf
from random import Random
from statistics import geometric_mean, mean
from time import perf_counter

from benchmarks.mazes import KINDS, furnished, maze
from game.design.layouts import STYLES
from game.design.seeded_random import SeededRandom
from game.solver import finish, solve
from game.solver.ordering.decomposition import eliminate, width
from game.solver.ordering.dynamic_programme import WIDEST
from game.solver.ordering.tables import length
from game.solver.plain.corridors import corridor_graph
from game.solver.plain.grid import Grid
from game.solver.plain.narrow import LOOPS_A_CHEST
from game.solver.plain.tunnels import tunnel_edges
from game.solver.plain.walks import Walks

SOURCES = [*KINDS, *(f"generator's {style}" for style in STYLES)]
SIZES = 15, 21, 25, 31, 41, 51, 61, 81, 101
SECONDS = 10
FAR = 100_000  # longer than any one leg


def measured_width(level):
    """Infinite past what the solver takes on."""
    grid = Grid(level)
    if grid.loops > LOOPS_A_CHEST * len(level.chests):
        return inf
    stops = [grid.index(stop) for stop in (level.john, *level.chests)]
    graph = finish(corridor_graph(grid, stops, tunnel_edges(level, grid)))
    if graph is None:  # a chest is cut off
        return inf
    order = finish(eliminate(graph, WIDEST))
    return width(order) if order else inf


def mazes(name, fewest_chests, narrowest, widest):
    """Endless mazes in a range of widths, from each source in turn that can give one."""
    random = Random(name)
    for seed in count():
        source = SOURCES[seed % len(SOURCES)]
        for size in random.sample(SIZES, len(SIZES)):
            chests = random.randint(fewest_chests, 255)
            if chests > size * size // 3:
                continue
            if source in KINDS:
                level = maze(source, size, chests, f"{name} {seed}")
            else:
                floor = finish(
                    STYLES[source.split()[-1]](size, size, SeededRandom(f"{name} {seed}"))
                )
                level = furnished(floor, size, min(chests, len(floor) - 1), random)
            if narrowest <= (found := measured_width(level)) <= widest:
                yield f"{source} {size}x{size}, {len(level.chests)} chests", found, level
                break


def lkh(level):
    """The steps of one run. A last stop, next to John and far from the chests, makes it a tour."""
    import elkai

    table = finish(Walks(level).table())
    to_end = [0] + [FAR] * len(level.chests)
    matrix = [[*row, last] for row, last in zip(table, to_end, strict=True)] + [[*to_end, 0]]
    return length(matrix, elkai.DistanceMatrix(matrix).solve_tsp(runs=1)) - FAR


def timed(method, *given):
    began = perf_counter()
    return method(*given), perf_counter() - began


def narrow(_):
    """32 mazes of width up to 5, with 70 to 255 chests; geometric mean (and slowest)."""
    yield "width", "mazes", "proven", "Treasure Maze", "LKH", "times as fast", "LKH too long"
    results = []
    for _, found, level in islice(mazes("narrow", 70, 1, 5), 32):
        route, ours = timed(solve, level, SECONDS)
        steps, theirs = timed(lkh, level)
        assert route.lower_bound <= steps, "LKH beats the bound"
        results.append((found, route.proven, ours, theirs, steps > route.par))
    groups = {"1 to 3": (1, 2, 3), "4": (4,), "5": (5,), "all": range(6)}
    for name, widths in groups.items():
        group = [result for result in results if result[0] in widths]
        _, proven, ours, theirs, longer = zip(*group, strict=True)
        times = [f"{geometric_mean(each):.3f} s ({max(each):.2f})" for each in (ours, theirs)]
        ratio = geometric_mean(theirs) / geometric_mean(ours)
        yield name, str(len(group)), str(sum(proven)), *times, f"{ratio:.1f}", str(sum(longer))


def middling(_):
    """8 mazes of each width from 6 to 8, with 70 to 255 chests, given 10 s each."""
    yield "width", "proven", "mean time of those", "the rest, most over the bound"
    for wanted in 6, 7, 8:
        levels = islice(mazes(f"width {wanted}", 70, wanted, wanted), 8)
        results = [timed(solve, level, SECONDS) for _, _, level in levels]
        times = [seconds for route, seconds in results if route.proven]
        gaps = [route.par / route.lower_bound - 1 for route, _ in results if not route.proven]
        yield (
            str(wanted),
            f"{len(times)} of {len(results)}",
            f"{mean(times):.1f} s" if times else "",
            f"{max(gaps):.1%}" if gaps else "",
        )


def wide(_):
    """12 mazes of width over 8, with 150 to 255 chests, given 10 s each."""
    yield "maze", "steps", "LKH", "over LKH", "over the bound"
    for name, _, level in islice(mazes("wide", 150, WIDEST + 1, inf), 12):
        route, steps = solve(level, SECONDS), lkh(level)
        assert route.lower_bound <= steps, "LKH beats the bound"
        gaps = [f"{route.par / other - 1:.2%}" for other in (steps, route.lower_bound)]
        yield name, str(route.par), str(steps), *gaps
