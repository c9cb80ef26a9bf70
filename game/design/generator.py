"""New levels from a seed, and trickier versions of a designer's own.

Any change to a number here, or to the order of random choices, changes the levels that seeds give.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from game.design.budget import QUICK, THOROUGH, Budget, cost_of_laying, cost_of_solving
from game.design.difficulty import GRADES, TOP_SCORE, assess
from game.design.edits import around
from game.design.features import Feature, in_order, lay
from game.design.layouts import STYLES, Floor
from game.design.seeded_random import SeededRandom
from game.design.tuning import count_idle, tune
from game.maze import CHEST, FLOOR, JOHN, MAX_CHESTS, WALL, InputError, Level, counted
from game.maze.level import require_size
from game.solver import Job, Solver

TRICKIER_BY = 12  # points of score
MOST_LAYINGS = 5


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
    """A solvable level of exactly this size and chest count, as near to the grade as `work` allows.
    It tries to make each feature change par. The same request gives the same level everywhere."""
    require_size(height, width)
    if not 1 <= chests <= MAX_CHESTS:
        raise InputError(f"a level has 1 to {MAX_CHESTS} chests")
    if chests >= width * height:
        raise InputError(f"{width}x{height} has no room for John and {counted(chests, 'chest')}")
    random, budget = SeededRandom(seed), Budget(work)
    features = in_order(features)
    floor = yield from STYLES[style](width, height, random)
    _widen(floor, chests + 1, width, height, random)
    scatter = partial(_scatter, floor, width, height, chests, random)
    if features:
        level = yield from _with_features(scatter, features, random, budget)
    else:
        level = yield from scatter()
    level = replace(level, title=f"{style.title()} {seed}")
    return (yield from tune(level, GRADES[grade], features, random, budget))


def trickier(level: Level, seed: str) -> Job[Level]:
    """The level with chests moved to raise its difficulty, or unchanged if no move found does."""
    now = yield from assess(Solver(level))
    scores = range(min(now.score + TRICKIER_BY, TOP_SCORE), TOP_SCORE + 1)
    return (yield from tune(level, scores, (), SeededRandom(seed), Budget(THOROUGH)))


def _widen(floor: Floor, cells: int, width: int, height: int, random: SeededRandom) -> None:
    """Knocks out walls beside the floor until it has this many cells."""
    while len(floor) < cells:
        beside = sorted({near for cell in floor for near in around(cell)} - floor)
        walls = [cell for cell in beside if 0 <= cell[0] < height and 0 <= cell[1] < width]
        floor.add(random.pick(walls))


def _scatter(
    floor: Floor, width: int, height: int, chests: int, random: SeededRandom
) -> Job[Level]:
    """A plain level, with John and the chests anywhere on its floor."""
    free = sorted(floor)
    yield
    symbols = dict.fromkeys(free, FLOOR)
    symbols[random.take(free)] = JOHN
    for _ in range(chests):
        symbols[random.take(free)] = CHEST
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
