"""The walls of generated levels. Each style returns its floor, all of it connected.

Sets of cells are only ever tested or sorted, never iterated: their order differs by platform.
Any change to a number here, or to the order of random choices, changes the levels that seeds give.
"""

from collections.abc import Callable
from functools import partial
from itertools import product

from game.design.edits import around, flood, line, manhattan_distance
from game.design.seeded_random import SeededRandom
from game.maze import Cell
from game.solver import Job

Floor = set[Cell]
Rock = list[list[bool]]

BRAID_PERCENT = 75  # of dead ends get a second door
BRANCH_PERCENT = 12  # of steps go back early, which makes side branches, and so choices

NEAREST_WALL = 3  # to the top or left of the space that it divides
NARROWEST_ROOM = 2
WALL_AN_EXTRA_DOOR = 7

ROCK_PERCENT = 47
SMOOTHINGS = 2
MAJORITY = 5  # of a cell and its eight neighbours
LANDMARKS_A_CAVERN = 8  # the cells at which later tunnels may aim
CELLS_A_SLICE = 500


def maze(width: int, height: int, random: SeededRandom) -> Job[Floor]:
    """Winding corridors with one way between any two cells."""
    return _corridors(width, height, random, braid_percent=0)


def braided(width: int, height: int, random: SeededRandom) -> Job[Floor]:
    """Corridors with loops, and few dead ends."""
    return _corridors(width, height, random, BRAID_PERCENT)


def rooms(width: int, height: int, random: SeededRandom) -> Job[Floor]:
    """Rooms with doors, made by recursive division."""
    floor = set(product(range(height), range(width)))
    spaces = [(range(height), range(width))]
    while spaces:
        rows, columns = spaces.pop()
        square = len(rows) == len(columns)
        across = random.chance(50) if square else len(rows) > len(columns)
        cut, along = (rows, columns) if across else (columns, rows)
        # Walls stand on odd lines and doors on even ones, so no wall ever blocks an earlier door.
        wall_places = cut[NEAREST_WALL:-NARROWEST_ROOM:2]
        door_places = along[::2]
        if not wall_places:
            continue
        wall = random.pick(wall_places)
        doors = [random.pick(door_places) for _ in range(1 + len(along) // WALL_AN_EXTRA_DOOR)]
        solid = [place for place in along if place not in doors]
        halves = range(cut.start, wall), range(wall + 1, cut.stop)
        if across:
            floor -= {(wall, column) for column in solid}
            spaces += [(half, columns) for half in halves]
        else:
            floor -= {(row, wall) for row in solid}
            spaces += [(rows, half) for half in halves]
        yield
    return floor


def cave(width: int, height: int, random: SeededRandom) -> Job[Floor]:
    """Caverns from smoothed noise, each joined by a tunnel to the middle or an earlier one."""
    rock = [[random.chance(ROCK_PERCENT) for _ in range(width)] for _ in range(height)]
    for _ in range(SMOOTHINGS):
        rock = yield from _smoothed(rock)
    cells = [cell for cell in product(range(height), range(width)) if not rock[cell[0]][cell[1]]]
    middle = height // 2, width // 2
    floor = {*cells, middle}
    unseen = set(cells)
    landmarks = [middle]
    for start in cells:
        if start not in unseen:
            continue
        cavern = []
        for count, (cell, _) in enumerate(flood(unseen, start)):
            cavern.append(cell)
            if count % CELLS_A_SLICE == 0:
                yield
        mouth = random.pick(cavern)
        floor.update(line(mouth, min(landmarks, key=partial(manhattan_distance, mouth))))
        spacing = 1 + len(cavern) // LANDMARKS_A_CAVERN
        landmarks += cavern[::spacing]
    return floor


def _smoothed(rock: Rock) -> Job[Rock]:
    """One step of a cellular automaton, in which each cell follows the majority around it. Beyond
    the edge every other cell counts as rock, which leaves ragged sides and no solid border."""
    width = len(rock[0])
    beyond = [column % 2 == 1 for column in range(width + 2)]
    inner = [[number % 2 == 1, *row, number % 2 == 0] for number, row in enumerate(rock)]
    padded = [beyond, *inner, beyond]
    smoothed = []
    for row in range(len(rock)):
        stacks = [sum(three) for three in zip(*padded[row : row + 3], strict=True)]
        smoothed.append([sum(stacks[column : column + 3]) >= MAJORITY for column in range(width)])
        yield
    return smoothed


def _junction_lines(side: int) -> list[int]:
    """The rows or columns that hold junctions: every other one, and always the last."""
    return [*range(0, side - 2, 2), side - 1]


def _corridors(width: int, height: int, random: SeededRandom, braid_percent: int) -> Job[Floor]:
    """A depth-first maze in which this percentage of dead ends get a second door."""
    rows, columns = _junction_lines(height), _junction_lines(width)
    junctions = list(product(range(len(rows)), range(len(columns))))
    doors: dict[Cell, list[Cell]] = {junction: [] for junction in junctions}

    def cell_of(junction: Cell) -> Cell:
        return rows[junction[0]], columns[junction[1]]

    floor = {cell_of(junctions[0])}

    def join(a: Cell, b: Cell) -> None:
        doors[a].append(b)
        doors[b].append(a)
        floor.update(line(cell_of(a), cell_of(b)))

    stack = [random.pick(junctions)]
    while stack:
        if random.chance(BRANCH_PERCENT):
            stack.append(random.take(stack))
        here = stack[-1]
        unvisited = [near for near in around(here) if near in doors and not doors[near]]
        if unvisited:
            onward = random.pick(unvisited)
            join(here, onward)
            stack.append(onward)
        else:
            stack.pop()
            yield
    for junction in junctions:
        is_dead_end = len(doors[junction]) == 1
        shut = [near for near in around(junction) if near in doors and near not in doors[junction]]
        if is_dead_end and shut and random.chance(braid_percent):
            join(junction, random.pick(shut))
            yield
    return floor


STYLES: dict[str, Callable[[int, int, SeededRandom], Job[Floor]]] = {
    "maze": maze,
    "braided": braided,
    "rooms": rooms,
    "cave": cave,
}
