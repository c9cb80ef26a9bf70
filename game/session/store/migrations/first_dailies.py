"""The daily mazes of 1.0.0, which stored a day's moves but not its grid.

This is that release's recipe and its measure of difficulty, kept only to give such a result its
grid back. Nothing here may change, nor may the layouts that it draws on.
"""

from datetime import date
from functools import cache
from math import factorial

from game.design import layouts
from game.design.edits import flood
from game.design.seeded_random import SeededRandom
from game.maze import CHEST, FLOOR, JOHN, WALL, Cell, Level
from game.solver import Job

SIDE, CHESTS, TRIES = 13, 7, 250
STYLES = layouts.maze, layouts.braided, layouts.rooms, layouts.cave
LOWEST_SCORE, HIGHEST_SCORE = 50, 74
SCORE_IF_NEAREST_FIRST_WORKS = 14

Position = tuple[Cell, frozenset[Cell]]  # where John is, and the chests that are left
Distances = dict[Cell, dict[Cell, int]]


def first_daily(day: date) -> Job[Level]:
    """The maze that 1.0.0 gave for a day."""
    random = SeededRandom(f"daily {day}")
    floor = yield from STYLES[day.toordinal() % len(STYLES)](SIDE, SIDE, random)
    free = sorted(floor)
    john = random.take(free)
    best = chests = frozenset(random.take(free) for _ in range(CHESTS))
    distances = {cell: dict(flood(set(floor), cell)) for cell in (john, *chests)}
    least_off = _points_off((john, chests), distances)
    for _ in range(TRIES):
        yield
        if least_off == 0:
            break
        spot = random.pick(sorted(floor))
        if spot == john or spot in chests:
            continue
        moved = chests - {random.pick(sorted(chests))} | {spot}
        distances[spot] = dict(flood(set(floor), spot))
        off = _points_off((john, moved), distances)
        if off <= least_off:
            chests = moved
        if off < least_off:
            best, least_off = moved, off
    symbols = dict.fromkeys(floor, FLOOR) | dict.fromkeys(best, CHEST) | {john: JOHN}
    rows = [[symbols.get((row, column), WALL) for column in range(SIDE)] for row in range(SIDE)]
    return Level(tuple(map("".join, rows)), title=f"Daily {day}")


def _points_off(start: Position, distances: Distances) -> int:
    score = _score(start, distances)
    return max(LOWEST_SCORE - score, score - HIGHEST_SCORE, 0)


def _score(start: Position, distances: Distances) -> int:
    """Points for how far nearest-first misses par, how rare par is, and how soon it is lost."""

    @cache
    def best_from(position: Position) -> tuple[int, int]:
        """The fewest steps that finish, and how many orders take so few."""
        cell, left = position
        if not left:
            return 0, 1
        options = []
        for chest in left:
            steps, orders = best_from((chest, left - {chest}))
            options.append((distances[cell][chest] + steps, orders))
        fewest, _ = min(options)
        return fewest, sum(orders for steps, orders in options if steps == fewest)

    par, orders = best_from(start)
    walks, chests_on_course = {start: 0}, 0
    for _ in range(CHESTS):
        walks = _nearest_next(walks, distances)
        if any(steps + best_from(position)[0] == par for position, steps in walks.items()):
            chests_on_course += 1
    miss = min(walks.values()) - par
    if miss == 0:
        return SCORE_IF_NEAREST_FIRST_WORKS
    shortfall = min(120 * miss // par, 40)
    rarity = 2 * ((factorial(CHESTS) // orders).bit_length() - 1)
    early = 10 * (CHESTS - 1 - chests_on_course) // (CHESTS - 1)
    return 10 + shortfall + rarity + early


def _nearest_next(walks: dict[Position, int], distances: Distances) -> dict[Position, int]:
    """Where walks stand after one more nearest chest, under every tie-break."""
    following: dict[Position, int] = {}
    for (cell, left), steps in walks.items():
        nearest = min(distances[cell][chest] for chest in left)
        for chest in left:
            if distances[cell][chest] == nearest:
                after = chest, left - {chest}
                following[after] = min(steps + nearest, following.get(after, steps + nearest))
    return following
