"""Slow, obviously right versions of what the game does fast, and levels to try them on."""

from collections import deque
from functools import lru_cache

from hypothesis import assume
from hypothesis import strategies as st

from game.maze import WALL, Level, Run, exits, flaws, neighbour

randoms = st.randoms(use_true_random=True)

SAMPLE = Level(("$#$#@", ".#.#.", "....."), title="Three Doors")
SAMPLE_BEST = "DDLLUUDDLLUU"
SAMPLE_WORSE = "DDLLLLUUDDRRUU"


def around(rows, cell):
    r, c = cell
    for r2, c2 in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= r2 < len(rows) and 0 <= c2 < len(rows[0]) and rows[r2][c2] != "#":
            yield r2, c2


def left(level, state=None):
    """Breadth-first search over (cell, chests not yet collected). None if there is no way."""
    start = tuple(state) if state else (level.john, frozenset(level.chests))
    steps, queue = {start: 0}, deque([start])
    while queue:
        cell, chests = here = queue.popleft()
        if not chests:
            return steps[here]
        for near in around(level.rows, cell):
            if (there := (near, chests - {near})) not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return None


def distances(level, origin):
    steps, queue = {origin: 0}, [origin]
    for cell in queue:
        for near in around(level.rows, cell):
            if near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def table(level):
    stops = level.john, *level.chests
    rows = [[field.get(stop) for stop in stops] for field in (distances(level, s) for s in stops)]
    return None if None in rows[0] else rows


@st.composite
def levels(draw, side=8, chests=6, solvable=True):
    height, width = draw(st.integers(1, side)), draw(st.integers(1, side))
    random, walls = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0, 0.2, 0.4]))
    grid = [["#" if random.random() < walls else "." for _ in range(width)] for _ in range(height)]
    john = random.randrange(height), random.randrange(width)
    grid[john[0]][john[1]] = "@"
    level = Level(tuple(map("".join, grid)))
    spots = sorted(distances(level, john).keys() - {john}) if solvable else level.find(".")
    for r, c in random.sample(spots, min(len(spots), random.randint(0, chests))):
        grid[r][c] = "$"
    return Level(tuple(map("".join, grid)))


def wander(level, random, steps):
    """A run of random steps."""
    run = Run.of(level)
    while run.steps < steps and not run.complete and (ways := list(exits(level, run.state))):
        run = run.then(random.choice(ways))
    return run


FLOW = {"^": (-1, 0), "_": (1, 0), "<": (0, -1), ">": (0, 1)}


@lru_cache(maxsize=1)
def tiles_of(rows):
    return {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}


def ride(rows, cell, way, chests):
    """Where a move with any tiles ends, or None if it is no step. It is written apart."""
    where = tiles_of(tuple(rows))
    shut = {where[chest].upper() for chest in chests if where[chest].islower()}
    end = None
    for _ in range(4 * len(where) + 1):
        ahead = cell[0] + way[0], cell[1] + way[1]
        tile = where.get(ahead, "#")
        if tile == "#" or tile in shut or FLOW.get(tile) == (-way[0], -way[1]):
            return end
        end = cell = ahead
        if tile.isdigit():
            return next(at for at in where if where[at] == tile and at != cell)
        if tile not in FLOW and tile != "~":
            return end
        way = FLOW.get(tile, way)
    raise RecursionError("the ride never ends")


def every_left(level):
    """The fewest steps that finish from each state that can be reached; None where it is stuck."""
    start = level.john, frozenset(level.chests)
    sources, queue = {start: []}, [start]
    for cell, chests in queue:
        for way in FLOW.values() if chests else ():
            if end := ride(level.rows, cell, way, chests):
                after = end, chests - {end}
                if after not in sources:
                    queue.append(after)
                sources.setdefault(after, []).append((cell, chests))
    steps = {state: 0 for state in queue if not state[1]}
    backward = list(steps)
    for state in backward:
        for source in sources[state]:
            if source not in steps:
                steps[source] = steps[state] + 1
                backward.append(source)
    return {state: steps.get(state) for state in queue}


@st.composite
def tiled_levels(draw, side=6, flawless=True):
    """Small levels with any tiles, of which about half can be won."""
    random = draw(st.randoms(use_true_random=True))
    height, width = random.randint(2, side), random.randint(4, side)
    ground = random.choice(["....#", "...#~~~~", ".......#^_<>", "......#~~~^_<>", "~~~~~#."])
    cells = random.choices(ground, k=height * width)
    things = "@" + "$" * random.randint(0, 2) + random.choice(["$", "aA", "aAAbB", "aAbBcC"])
    things += random.choice(["", "", "11", "1122"])
    if len(things) > len(cells):
        things = "@$aA"
    for index, thing in zip(random.sample(range(len(cells)), len(things)), things, strict=True):
        cells[index] = thing
    level = Level(tuple("".join(cells[i : i + width]) for i in range(0, len(cells), width)))
    assume(not (flawless and flaws(level)))
    return level


def sweep(level, preference="LURD"):
    """The run that always goes to the nearest chest, trying the ways in one order."""
    run = Run.of(level)
    while not run.complete:
        queue, ways = [run.state.cell], {run.state.cell: ""}
        for cell in queue:
            if cell in run.state.chests:
                run = run.then(ways[cell])
                break
            for move in preference:
                near = neighbour(cell, move)
                if level[near] != WALL and near not in ways:
                    ways[near] = ways[cell] + move
                    queue.append(near)
    return run


def slow_par(level):
    return every_left(level)[level.john, frozenset(level.chests)]
