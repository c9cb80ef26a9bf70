"""Tiles for generated levels: sheets of ice, streams, tunnels, and gates in corridors.

Laying them needs no solver, at any size. With every gate open, John can get from anywhere that he
can stand to any floor, and each feature keeps that true. A gate stands between two floors, so it is
never a brake. A level can therefore be won if its keys can all be had.

Any change to a number here, or to the order of random choices, changes the levels that seeds give.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from enum import StrEnum
from itertools import islice, product

from game.design import edits, pairs
from game.design.seeded_random import SeededRandom
from game.maze import CHEST, FLOOR, MOVES, OPPOSITE, WALL, Cell, Level, Move, neighbour, rules
from game.maze.tiles import GATE_OF, ICE, KEYS, TileKind
from game.solver import Job, Solver, Undecided, Unsolvable

Keys = Collection[Cell]  # where they are


class Feature(StrEnum):
    """In the order in which they are laid."""

    ICE = "ice"
    CURRENTS = "currents"
    TUNNELS = "tunnels"
    GATES = "gates"

    @property
    def kind(self) -> TileKind:
        return next(kind for kind in TileKind if kind.plural == self)


CELLS_FOR_EACH = {Feature.ICE: 80, Feature.CURRENTS: 55, Feature.TUNNELS: 100, Feature.GATES: 60}
MOST = {Feature.ICE: 150, Feature.CURRENTS: 200, Feature.TUNNELS: 6, Feature.GATES: 4}
TRIES_FOR_EACH = {Feature.ICE: 30, Feature.CURRENTS: 60, Feature.TUNNELS: 20, Feature.GATES: 20}
CELLS_FOR_GATE_TRIES = 400_000  # in all, since each try walks the whole level

SHEET_SIDES = (3, 3, 4, 4, 5)
ROCK_PERCENT = 60  # of the walls inside a sheet stay, as brakes
STRAIGHT_LENGTHS = (2, 2, 3, 4)  # of each straight part of a stream
CELLS_TRIED_FOR_TUNNELS = 60
FAR_CHESTS = 2  # of which one gets a gate's key
NEIGHBOURHOOD = 150  # places searched for the ways round a sheet or a stream
CELLS_A_SLICE = 200


def in_order(features: Collection[Feature]) -> list[Feature]:
    return [feature for feature in Feature if feature in features]


def lay(level: Level, feature: Feature, kinds: int, random: SeededRandom) -> Job[Level]:
    """The level with a feature added, in an amount that suits its size and the number of `kinds`
    that share it, or less if there is no room. Features must be laid in the order of `Feature`, on
    a level whose floor began connected."""
    wanted = min(1 + len(level.cells) // (kinds * CELLS_FOR_EACH[feature]), MOST[feature])
    tries = wanted * TRIES_FOR_EACH[feature]
    if feature is Feature.GATES:
        wanted = min(wanted, (len(level.chests) + 1) // 2)
        tries = min(tries, CELLS_FOR_GATE_TRIES // len(level.cells))
    for _ in range(tries):
        laid = yield from ONE_PIECE_OF[feature](level, random)
        if laid:
            level, wanted = laid, wanted - 1
        if not wanted:
            break
    return level


def without(level: Level, feature: Feature) -> Level:
    """The level with floor in place of a feature. Keys stay, as plain chests."""
    removals = dict.fromkeys(feature.kind.symbols, FLOOR)
    if feature is Feature.GATES:
        removals |= dict.fromkeys(KEYS, CHEST)
    table = str.maketrans(removals)
    return replace(level, rows=tuple(row.translate(table) for row in level.rows))


def matters(solver: Solver, feature: Feature) -> Job[bool | None]:
    """Whether par changes without a feature, in a level that can be won, however long that takes to
    prove. None if the proof does not fit in memory."""
    other = Solver(without(solver.level, feature))
    if other.level == solver.level:
        return False
    try:
        ours = yield from solver.plan(solver.start)
        theirs = yield from other.plan(other.start)
    except Unsolvable:
        return True
    except Undecided:
        return None
    return ours.steps != theirs.steps if ours.proven and theirs.proven else None


def _sheet(level: Level, random: SeededRandom) -> Job[Level | None]:
    """A rectangle of ice. Chests on it stay, as islands, and some walls inside it, as rocks."""
    yield
    height, width = random.pick(SHEET_SIDES), random.pick(SHEET_SIDES)
    top = random.below(max(level.height - height + 1, 1))
    left = random.below(max(level.width - width + 1, 1))
    rows = range(top, min(top + height, level.height))
    columns = range(left, min(left + width, level.width))
    cells = []
    for cell in product(rows, columns):
        is_inner = cell[0] in rows[1:-1] and cell[1] in columns[1:-1]
        is_rock = level[cell] == WALL and is_inner and random.chance(ROCK_PERCENT)
        if level[cell] in (FLOOR, WALL) and not is_rock:
            cells.append(cell)
    if 2 * len(cells) <= len(rows) * len(columns):
        return None
    return _if_still_connected(level, edits.paint(level, cells, ICE), cells)


def _stream(level: Level, random: SeededRandom) -> Job[Level | None]:
    """Currents from floor to floor, with one bend or none. They may cut through walls."""
    yield
    source = _any_cell(level, random)
    first = random.pick(list(MOVES))
    second = random.pick([move for move in MOVES if move != OPPOSITE[first]])
    path = [source]
    for move in first * random.pick(STRAIGHT_LENGTHS) + second * random.pick(STRAIGHT_LENGTHS):
        path.append(neighbour(path[-1], move))
    bed, mouth = path[1:-1], path[-1]
    if WALL in (level[source], level[mouth]):
        return None
    if not all(cell in level and level[cell] in (FLOOR, WALL) for cell in bed):
        return None
    return _if_still_connected(level, edits.stream(level, bed), bed)


def _tunnels(level: Level, random: SeededRandom) -> Job[Level | None]:
    """Two tunnels far apart, each out of the way."""
    yield
    cells = [_any_cell(level, random) for _ in range(CELLS_TRIED_FOR_TUNNELS)]
    ends = [cell for cell in cells if _is_out_of_the_way(level, cell)]
    if not ends:
        return None
    here = ends[0]
    there = max(ends, key=lambda end: edits.manhattan_distance(here, end))
    if edits.manhattan_distance(here, there) < max((level.width + level.height) // 3, 3):
        return None
    return edits.paint(level, [here, there], pairs.next_tunnel(level))


def _is_out_of_the_way(level: Level, cell: Cell) -> bool:
    """Whether a cell is on no route between other cells: a dead end, a niche in a wall, or a room's
    corner."""
    doors = [near for near in edits.around(cell) if level[near] != WALL]
    if level[cell] not in (FLOOR, WALL) or any(level[door] != FLOOR for door in doors):
        return False
    if len(doors) != 2:
        return len(doors) == 1
    (row, column), (other_row, other_column) = doors
    across = row + other_row - cell[0], column + other_column - cell[1]
    return across != cell and level[across] == FLOOR


def _gate(level: Level, random: SeededRandom) -> Job[Level | None]:
    """A gate on the way to some chest, with its key in a far one. If there is no corridor on that
    way, the chest is walled in to make one."""
    chest = random.pick(level.chests)
    if corridors := (yield from _corridors_to(level, chest)):
        gate = random.pick(corridors)
    else:
        way_out = random.pick(list(MOVES))
        gate, walled = neighbour(chest, way_out), _walled_in(level, chest, way_out)
        if walled is None:
            return None
        level = walled
    key = pairs.next_key(level)
    outside = yield from _explored(edits.paint(level, [gate], WALL), level.john)
    chests = [cell for cell in outside if level[cell] == CHEST]
    if not chests:
        return None
    gated = edits.paint(level, [gate], GATE_OF[key])
    gated = edits.paint(gated, [random.pick(chests[-FAR_CHESTS:])], key)
    return gated if (yield from _keys_can_be_had(gated)) else None


def _corridors_to(level: Level, chest: Cell) -> Job[list[Cell]]:
    """The cells of corridor on John's shortest way to a chest, were every gate open."""
    came_from = yield from _explored(level, level.john)
    way = [chest]
    while way[-1] != level.john:
        way.append(came_from[way[-1]])
    return [cell for cell in way if _is_corridor(level, cell)]


def _is_corridor(level: Level, cell: Cell) -> bool:
    up, down, left, right = (level[near] for near in edits.around(cell))
    is_straight = WALL == up == down or WALL == left == right
    ends = [tile for tile in (up, down, left, right) if tile in (FLOOR, CHEST)]
    return level[cell] == FLOOR and is_straight and len(ends) == 2


def _walled_in(level: Level, chest: Cell, way_out: Move) -> Level | None:
    """The level with walls round a chest but for one door, or None if they would cut a route."""
    door, (row, column) = neighbour(chest, way_out), chest
    ring = product(range(row - 1, row + 2), range(column - 1, column + 2))
    walls = [cell for cell in ring if cell not in (chest, door)]
    if any(level[cell] not in (FLOOR, WALL) for cell in walls):
        return None
    walled = edits.paint(level, walls, WALL)
    return _if_still_connected(level, walled, walls) if _is_corridor(walled, door) else None


ONE_PIECE_OF = {
    Feature.ICE: _sheet,
    Feature.CURRENTS: _stream,
    Feature.TUNNELS: _tunnels,
    Feature.GATES: _gate,
}


def _if_still_connected(before: Level, after: Level, cells: list[Cell]) -> Level | None:
    """`after`, if changing these cells cuts off no part of the level, and otherwise None.

    The cells must touch no other feature, and John must be able to get from each cell beside them
    to every other, and on from wherever a ride leaves him. Any walk across them has a way round.
    """
    beside = sorted({near for cell in cells for near in edits.around(cell)})
    if any(before[cell] in before.tiles for cell in beside):
        return None
    rim = [cell for cell in beside if cell not in cells and after[cell] != WALL]
    if len(rim) < 2:
        return None
    steps = list(islice(_steps_from(after, rim[0]), len(MOVES) * NEIGHBOURHOOD))
    sources: dict[Cell, list[Cell]] = {}
    for cell, end in steps:
        sources.setdefault(end, []).append(cell)
    can_return = [rim[0]]
    for cell in can_return:
        can_return += sources.pop(cell, [])
    stops = [end for _, end in steps if end in cells]
    return after if set(rim + stops) <= set(can_return) else None


def _keys_can_be_had(level: Level) -> Job[bool]:
    """Whether John gets every key by always going for the nearest."""
    john, left = level.john, frozenset(level.keys.values())
    while left:
        reached = yield from _explored(level, john, left)
        nearest = next((cell for cell in reached if cell in left), None)
        if nearest is None:
            return False
        john, left = nearest, left - {nearest}
    return True


def _explored(level: Level, start: Cell, left: Keys = ()) -> Job[dict[Cell, Cell]]:
    """Each cell that John can stop on, nearest first, with the one that he comes from."""
    came_from = {start: start}
    for cell, end in _steps_from(level, start, left):
        if end not in came_from:
            came_from[end] = cell
            if len(came_from) % CELLS_A_SLICE == 0:
                yield
    return came_from


def _steps_from(level: Level, start: Cell, left: Keys = ()) -> Iterator[tuple[Cell, Cell]]:
    """The start and end of every step within reach while some keys are left, breadth first. Most
    are onto floor, where no ride need be followed."""
    rows, height, width = level.rows, level.height, level.width
    seen, queue = {start}, [start]
    for cell in queue:
        for move, (down, right) in MOVES.items():
            end = row, column = cell[0] + down, cell[1] + right
            if not (0 <= row < height and 0 <= column < width) or rows[row][column] == WALL:
                continue
            if rows[row][column] not in rules.FIRM_GROUND:
                if not (ride := rules.travel(level, cell, move, left)):
                    continue
                end = ride[-1]
            yield cell, end
            if end not in seen:
                seen.add(end)
                queue.append(end)


def _any_cell(level: Level, random: SeededRandom) -> Cell:
    return random.below(level.height), random.below(level.width)
