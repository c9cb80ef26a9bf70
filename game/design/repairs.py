"""Repairs that make a generated level sound by the analysis's judgement: it has one best order, no
idle tile but a decoy, and no dead room.

Any change to a number here, or to the order of random choices, changes the levels that seeds give.
"""

from itertools import product
from typing import NamedTuple

from game.design.analysis.findings import Orders
from game.design.analysis.judgement import Judge
from game.design.analysis.pieces import without
from game.design.analysis.variants import Shift
from game.design.budget import Budget, cost_of_judging
from game.design.edits import around, flood, paint
from game.design.seeded_random import SeededRandom
from game.maze import CHEST, FLOOR, WALL, Cell, Level, Run
from game.solver import Job, Solver

MOST_REPAIRS = 8
LONGEST_BLIND_ALLEY = 4  # cells; less than a dead room
REPAIRS_WITH_ALLEYS = 3  # later ones wall up whole rooms, which settles a level sooner


class Repaired(NamedTuple):
    judge: Judge  # of the level as it now is
    is_sound: bool


def repaired(judge: Judge, random: SeededRandom, budget: Budget) -> Job[Repaired]:
    """A level that can be won, after the repairs that it needs, or after MOST_REPAIRS of them."""
    for done in range(MOST_REPAIRS + 1):
        budget.spend(cost_of_judging(judge.analysis.level))
        level = yield from next_repair(judge, done, random)
        if level is None or done == MOST_REPAIRS:
            break
        judge = Judge(Solver(level))
    return Repaired(judge, is_sound=level is None)


def next_repair(judge: Judge, done: int, random: SeededRandom) -> Job[Level | None]:
    """A level that has had `done` repairs, after one more. None if it is sound.

    A repair leaves a best route that still wins. It may change what the model players do, and so
    which tiles are decoys and which floor is used, so the level must then be judged afresh.
    """
    level = judge.analysis.level
    orders = yield from judge.analysis.find_orders()
    if orders.best_orders > 1:
        return _with_tie_broken(level, orders, random)
    idle, dead = (yield from judge.idle_tiles()), (yield from judge.dead_floor())
    on_route = set(Run.of(level, orders.routes[0]).cells)
    for piece in idle:
        if not on_route.isdisjoint(piece.cells):
            return without(level, piece)  # only this one, since without it another may matter
    if not (idle or dead):
        return None
    # Floor in place of the other idle pieces would open new ways, and so upset the score.
    for piece in idle:
        level = without(level, piece)
    dead = dead.union(*(piece.cells for piece in idle))
    alleys = _blind_alleys(level, dead) if done < REPAIRS_WITH_ALLEYS else set()
    return _walled_up(level, dead - alleys.difference(*(piece.cells for piece in idle)))


def _with_tie_broken(level: Level, orders: Orders, random: SeededRandom) -> Level:
    """The level with a change that suits one best route and may spoil another: a wall in a corridor
    that only the other takes, or else a disputed chest moved onto the first one's way."""
    routes = list(orders.routes)
    kept, other = (Run.of(level, random.take(routes)) for _ in range(2))
    only_other = _floor_among(level, set(other.cells) - set(kept.cells))
    if corridors := [cell for cell in only_other if not _is_in_the_open(level, cell)]:
        return _walled_up(level, frozenset([random.pick(corridors)]))
    pairs = zip(kept.pickups, other.pickups, strict=True)
    disputed = [chest for chest, instead in pairs if chest != instead and level[chest] == CHEST]
    places = _floor_among(level, set(kept.cells))
    if not (disputed and places):
        return level
    return Shift(random.pick(disputed), random.pick(places)).applied_to(level)


def _floor_among(level: Level, cells: set[Cell]) -> list[Cell]:
    return sorted(cell for cell in cells if level[cell] == FLOOR)


def _blind_alleys(level: Level, dead: frozenset[Cell]) -> set[Cell]:
    """The first few cells of each corridor into a dead room. They stay, so that a maze still has
    wrong turnings and looks like one."""
    alleys: set[Cell] = set()
    queue = [
        cell
        for cell in sorted(dead)
        if any(near not in dead and level[near] != WALL for near in around(cell))
    ]
    for cell in queue:
        if cell in alleys or _is_in_the_open(level, cell):
            continue
        if len(list(flood(alleys | {cell}, cell))) <= LONGEST_BLIND_ALLEY:
            alleys.add(cell)
            queue += [near for near in around(cell) if near in dead]
    return alleys


def _is_in_the_open(level: Level, cell: Cell) -> bool:
    """Whether a cell is in a square of four with no wall."""
    row, column = cell
    return any(
        WALL not in (level[beside, column], level[row, across], level[beside, across])
        for beside, across in product((row - 1, row + 1), (column - 1, column + 1))
    )


def _walled_up(level: Level, cells: frozenset[Cell]) -> Level:
    """The level with walls on some floor, and on any more floor that they cut off."""
    every_cell = product(range(level.height), range(level.width))
    cut_off = {cell for cell in every_cell if level[cell] != WALL} - cells
    for start in level.john, *level.twins:
        if start in cut_off:
            list(flood(cut_off, start))
    return paint(level, [*cells, *_floor_among(level, cut_off)], WALL)
