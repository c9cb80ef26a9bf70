"""New levels from a seed, and moving chests to aim a level at a difficulty.

To change a number here, or the order in which dice are thrown, changes the levels that seeds give.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from math import inf

from game.design.dice import Dice
from game.design.difficulty import GRADES, Difficulty, assess
from game.design.edits import around, paint
from game.design.features import Feature, in_order, lay, matters, without
from game.design.layouts import STYLES, Floor
from game.maze import CHEST, FLOOR, JOHN, MAX_CHESTS, WALL, Cell, InputError, Level, counted
from game.maze.level import size_fault
from game.solver import Job, Solver, Undecided, Unsolvable

TRICKIER_BY = 12  # points of score
TOP_SCORE = GRADES["expert"][-1]

# A rough count of the work in rating a level, in place of a clock, which would differ by machine.
MOST_TRIES = 250
WORK_A_SECOND = 4_000_000
MOST_CHESTS_RATED_EXACTLY = 12
WORK_A_PAIR_OF_CHESTS = 40
CELLS_A_UNIT_OF_WORK = 5
# And the same for a level with tiles.
MOST_LAYINGS = 5
WORK_A_CELL_WITH_TILES = 90
WORK_A_PAIR_WITH_TILES = 400
WORK_A_SUBSET_WITH_TILES = 50
SLICES_FOR_A_ROUTE = 1000


def generate(
    width: int,
    height: int,
    chests: int,
    seed: str,
    style: str = "braided",
    grade: str = "medium",
    features: Collection[Feature] = (),
) -> Job[Level]:
    """A solvable level of exactly this size and chest count, as near to the grade as a fixed
    number of tries gets, and with each feature making a difference to par if they find a way.
    The same request gives the same level everywhere."""
    if fault := size_fault(height, width):
        raise InputError(fault)
    if not 1 <= chests <= MAX_CHESTS:
        raise InputError(f"a level has 1 to {MAX_CHESTS} chests")
    if chests >= width * height:
        raise InputError(f"{width}x{height} has no room for John and {counted(chests, 'chest')}")
    dice = Dice(seed)
    floor = yield from STYLES[style](width, height, dice)
    _widen(floor, chests + 1, width, height, dice)
    scatter = partial(_scatter, floor, width, height, chests, dice)
    if features:
        level = yield from _with_features(scatter, set(features), dice)
    else:
        level = yield from scatter()
    level = replace(level, title=f"{style.title()} {seed}")
    return (yield from _tune(level, dice, GRADES[grade][0], GRADES[grade][-1], set(features)))


def trickier(level: Level, seed: str) -> Job[Level]:
    """The level with chests moved to raise its difficulty, or unchanged if no move found does."""
    now = yield from assess(Solver(level))
    return (yield from _tune(level, Dice(seed), lowest=now.score + TRICKIER_BY, highest=TOP_SCORE))


def _widen(floor: Floor, cells: int, width: int, height: int, dice: Dice) -> None:
    """Knocks out walls beside the floor until it has this many cells."""
    while len(floor) < cells:
        beside = sorted({near for cell in floor for near in around(cell)} - floor)
        walls = [
            (row, column) for row, column in beside if 0 <= row < height and 0 <= column < width
        ]
        floor.add(dice.pick(walls))


def _scatter(floor: Floor, width: int, height: int, chests: int, dice: Dice) -> Job[Level]:
    """A plain level, with John and the chests anywhere on its floor."""
    free = sorted(floor)
    yield
    symbols = dict.fromkeys(free, FLOOR)
    symbols[dice.take(free)] = JOHN
    for _ in range(chests):
        symbols[dice.take(free)] = CHEST
    rows = []
    for row in range(height):
        rows.append("".join(symbols.get((row, column), WALL) for column in range(width)))
        yield
    return Level(tuple(rows))


def _with_features(
    scatter: Callable[[], Job[Level]], features: set[Feature], dice: Dice
) -> Job[Level]:
    """Of a few levels with the features laid on them, the one in which the fewest are idle."""
    plain = yield from scatter()
    layings = min(_tries_with_tiles(plain) // len(features), MOST_LAYINGS)
    best, fewest = yield from _lay_all(plain, features, layings, dice)
    for _ in range(layings):
        if fewest == 0:
            break
        level, idle = yield from _lay_all((yield from scatter()), features, layings, dice)
        if idle < fewest:
            best, fewest = level, idle
    return best


def _lay_all(
    level: Level, features: set[Feature], layings: int, dice: Dice
) -> Job[tuple[Level, int]]:
    """Lays one feature after another, each again up to so many times while it leaves more idle.
    Returns the level, and how many were found idle."""
    laid, idle = [], 0
    for feature in in_order(features):
        laid.append(feature)
        before, idle_before = level, idle
        level = yield from lay(before, feature, len(features), dice)
        for count in range(layings):
            if count:
                level = yield from lay(before, feature, len(features), dice)
            idle = yield from _count_idle(Solver(level), laid)
            if idle <= idle_before:
                break
    return level, idle


def _count_idle(solver: Solver, features: Collection[Feature]) -> Job[int]:
    """How many features make no difference to par. Among too many chests to prove that quickly,
    only those that are absent count."""
    level, idle = solver.level, 0
    for feature in features:
        if len(level.chests) > MOST_CHESTS_RATED_EXACTLY:
            idle += without(level, feature) == level
        elif not (yield from matters(solver, feature)):
            idle += 1
    return idle


def _tune(
    level: Level, dice: Dice, lowest: int, highest: int, features: Collection[Feature] = ()
) -> Job[Level]:
    """Aims at a range of scores by moving one chest at a time, keeping each move that leaves no
    more features idle, and otherwise takes the score no further off."""

    def points_off(difficulty: Difficulty) -> int:
        return max(lowest - difficulty.score, difficulty.score - highest, 0)

    if not level.chests or not _tries(level):
        return level
    best = current = level
    solver = Solver(level)
    difficulty = yield from _rate(solver)
    if difficulty is None:
        return level
    least_off = points_off(difficulty)
    least_idle = yield from _count_idle(solver, features)
    spots = yield from _reachable(without(level, Feature.GATES))
    for _ in range(_tries(level)):
        if least_off == 0 and least_idle == 0:
            break
        spot = dice.pick(spots)
        if current[spot] != FLOOR:
            continue
        chest = dice.pick(current.chests)
        moved = paint(paint(current, [chest], FLOOR), [spot], current[chest])
        solver = Solver(moved)
        difficulty = yield from _rate(solver)
        if difficulty is None:
            continue
        off = points_off(difficulty)
        if off > least_off and least_idle == 0:
            continue
        idle = yield from _count_idle(solver, features)
        if (idle, off) <= (least_idle, least_off):
            current = moved
        if (idle, off) < (least_idle, least_off):
            best, least_idle, least_off = moved, idle, off
    return best


def _rate(solver: Solver) -> Job[Difficulty | None]:
    """A level's difficulty, or None if no way to win it was found."""
    level = solver.level
    try:
        if level.tiles and len(level.chests) > MOST_CHESTS_RATED_EXACTLY:
            yield from _find_a_route(solver)
        return (yield from assess(solver))
    except (Unsolvable, Undecided):
        return None


def _find_a_route(solver: Solver) -> Job[None]:
    """Gives up after a fixed amount of work, where the solver alone would go by the clock."""
    for slices, _ in enumerate(solver.plan(solver.start, seconds=inf)):
        if solver.known(solver.start):
            return
        if slices > SLICES_FOR_A_ROUTE:
            raise Undecided
        yield


def _reachable(level: Level) -> Job[list[Cell]]:
    solver = Solver(level)
    cells = []
    for row in range(level.height):
        for column in range(level.width):
            if (yield from solver.distance(solver.start, (row, column))) is not None:
                cells.append((row, column))
        yield
    return cells


def _tries(level: Level) -> int:
    """As many tries as fit in about a second."""
    if level.tiles:
        return _tries_with_tiles(level)
    chests = len(level.chests)
    if chests <= MOST_CHESTS_RATED_EXACTLY:
        ordering = chests * 2**chests
    else:
        ordering = WORK_A_PAIR_OF_CHESTS * chests**2
    measuring = chests * len(level.cells) // CELLS_A_UNIT_OF_WORK
    return min(MOST_TRIES, WORK_A_SECOND // (ordering + measuring + 1))


def _tries_with_tiles(level: Level) -> int:
    chests = len(level.chests)
    work = WORK_A_CELL_WITH_TILES * len(level.cells) + WORK_A_PAIR_WITH_TILES * chests**2
    if chests <= MOST_CHESTS_RATED_EXACTLY:
        work += WORK_A_SUBSET_WITH_TILES * 2**chests
    return min(MOST_TRIES, WORK_A_SECOND // work)
