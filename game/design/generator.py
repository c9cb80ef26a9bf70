"""New levels from a seed: laid out, tuned to a grade, and repaired.

Any change to a number here, or to the order of random choices, changes the levels that seeds give.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.design.analysis.orders import is_exact_for
from game.design.budget import (
    QUICK,
    Budget,
    cost_of_judging,
    cost_of_laying,
    cost_of_solving,
)
from game.design.difficulty import GRADES
from game.design.edits import around, manhattan_distance
from game.design.features import Feature, in_order, lay
from game.design.layouts import STYLES, Floor
from game.design.repairs import repaired
from game.design.seeded_random import SeededRandom
from game.design.tuning import count_idle, points_off, tune
from game.maze import CHEST, FLOOR, JOHN, MAX_CHESTS, WALL, Cell, InputError, Level, counted
from game.maze.level import require_size
from game.solver import Job, Solver

MOST_LAYINGS = 5
MOST_ROUNDS = 12  # of tuning and repairing
MOST_WALL_PERCENT = 55  # with more, a level looks shrunken
ROUNDS_FOR_LOOKS = 4  # after so many, too much wall is no reason for another
USUAL_REPAIRS = 3  # each of which is judged
PLACES_TRIED = 5  # for a chest, which takes the one that is farthest from the others


class Faults(NamedTuple):
    """How a level falls short of a request, worst first."""

    idle_features: int
    is_unsound: bool
    points_off: int
    excess_wall: int  # percent of the cells, beyond MOST_WALL_PERCENT


def generate(
    width: int,
    height: int,
    chests: int,
    seed: str,
    style: str = "braided",
    grade: str = "medium",
    features: Collection[Feature] = (),
    work: int = QUICK,
) -> Job[Level]:
    """A solvable level of exactly this size and chest count. As far as `work` allows, each feature
    changes par, the level is sound, it has the grade, and it is not mostly wall; they count in
    that order. The same request gives the same level everywhere."""
    require_size(height, width)
    if not 1 <= chests <= MAX_CHESTS:
        raise InputError(f"a level has 1 to {MAX_CHESTS} chests")
    if chests >= width * height:
        raise InputError(f"{width}x{height} has no room for John and {counted(chests, 'chest')}")
    random, budget = SeededRandom(seed), Budget(work)
    features, scores = in_order(features), GRADES[grade]
    faults: dict[Level, Faults] = {}
    level = None
    for rounds in range(1, MOST_ROUNDS + 1):
        if level is None:
            level = yield from lay_out(width, height, chests, style, features, random, budget)
            level = replace(level, title=f"{style.title()} {seed}")
        judge = yield from tune(level, scores, features, random, budget)
        if not is_exact_for(level) or USUAL_REPAIRS * cost_of_judging(level) > work:
            return min(faults, key=faults.__getitem__, default=judge.analysis.level)
        judge, is_sound = yield from repaired(judge, random, budget)
        idle = yield from count_idle(judge.analysis.solver, features, budget)
        score = (yield from judge.analysis.rater.rate()).score
        level = judge.analysis.level
        excess_wall = max(100 * level.cells.count(WALL) // len(level.cells) - MOST_WALL_PERCENT, 0)
        faults[level] = Faults(idle, not is_sound, points_off(score, scores), excess_wall)
        enough = Faults(0, False, 0, 0 if rounds < ROUNDS_FOR_LOOKS else 100)
        if min(faults.values()) <= enough or not budget.covers(cost_of_judging(level)):
            break
        if idle or excess_wall or score <= scores[-1]:
            level = None  # with its dead rooms gone, a level can be made easier but seldom harder
    return min(faults, key=faults.__getitem__)


def lay_out(
    width: int,
    height: int,
    chests: int,
    style: str,
    features: list[Feature],
    random: SeededRandom,
    budget: Budget,
) -> Job[Level]:
    """A level that can be won, and is yet to be tuned or repaired. Features must be in order."""
    floor = yield from STYLES[style](width, height, random)
    _widen(floor, chests + 1, width, height, random)
    scatter = partial(_scatter, floor, width, height, chests, random)
    if features:
        return (yield from _with_features(scatter, features, random, budget))
    return (yield from scatter())


def _widen(floor: Floor, cells: int, width: int, height: int, random: SeededRandom) -> None:
    """Knocks out walls beside the floor until it has this many cells."""
    while len(floor) < cells:
        beside = sorted({near for cell in floor for near in around(cell)} - floor)
        walls = [cell for cell in beside if 0 <= cell[0] < height and 0 <= cell[1] < width]
        floor.add(random.pick(walls))


def _scatter(
    floor: Floor, width: int, height: int, chests: int, random: SeededRandom
) -> Job[Level]:
    """A plain level, with John and the chests spread over its floor, so that routes use most of
    it (Mitchell's best-candidate sampling)."""
    free = sorted(floor)
    yield
    symbols = dict.fromkeys(free, FLOOR)
    taken = [random.take(free)]

    def clearance(cell: Cell) -> int:
        return min(manhattan_distance(cell, other) for other in taken)

    for _ in range(chests):
        places = [random.take(free) for _ in range(min(PLACES_TRIED, len(free)))]
        *nearer, farthest = sorted(places, key=clearance)
        free += nearer
        taken.append(farthest)
        yield
    symbols |= dict.fromkeys(taken, CHEST) | {taken[0]: JOHN}
    rows = []
    for row in range(height):
        rows.append("".join(symbols.get((row, column), WALL) for column in range(width)))
        yield
    return Level(tuple(rows))


def _with_features(
    scatter: Callable[[], Job[Level]], features: list[Feature], random: SeededRandom, budget: Budget
) -> Job[Level]:
    """Lays the features on a few levels, and returns the one with the fewest idle features: those
    that make no difference to par."""
    best, fewest = yield from _lay_all((yield from scatter()), features, random, budget)
    kinds = len(features)
    for _ in range(MOST_LAYINGS):
        if fewest == 0 or not budget.can_spare(kinds * _cost_of_trying(best, kinds)):
            break
        level, idle = yield from _lay_all((yield from scatter()), features, random, budget)
        if idle < fewest:
            best, fewest = level, idle
    return best


def _lay_all(
    level: Level, features: list[Feature], random: SeededRandom, budget: Budget
) -> Job[tuple[Level, int]]:
    """The level with every feature laid, and how many of them are idle. A feature is laid afresh,
    a few times at most, if it adds to that number."""
    kinds, idle = len(features), 0
    for count, feature in enumerate(features, 1):
        before, idle_before = level, idle
        for _ in range(MOST_LAYINGS):
            level = yield from lay(before, feature, kinds, random)
            budget.spend(cost_of_laying(level, kinds))
            if not budget.can_spare(_cost_of_trying(level, kinds)):
                idle = idle_before + 1  # it is not checked, so it counts as idle
                break
            budget.spend(cost_of_solving(level))
            idle = yield from count_idle(Solver(level), features[:count], budget)
            if idle <= idle_before:
                break
    return level, idle


def _cost_of_trying(level: Level, kinds: int) -> int:
    """The work of laying a feature, and solving the level with it and without."""
    return cost_of_laying(level, kinds) + 2 * cost_of_solving(level)
