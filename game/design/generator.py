"""New levels from a seed, and moving chests to aim a level at a difficulty.

To change a number here, or the order in which dice are thrown, changes the levels that seeds give.
"""

from dataclasses import replace
from datetime import date
from typing import TypeVar

from game.design.dice import Dice
from game.design.difficulty import GRADES, assess
from game.design.edits import around, paint
from game.design.layouts import STYLES, Floor
from game.maze import CHEST, FLOOR, JOHN, MAX_CHESTS, WALL, Cell, InputError, Level, counted
from game.maze.level import size_fault
from game.solver import Job, Solver

T = TypeVar("T")

TRICKIER_BY = 12  # points of score
TOP_SCORE = GRADES["expert"][-1]

DAILY_SIDE = 13
DAILY_CHESTS = 7
DAILY_GRADE = "hard"

# Endless levels 1, 2, 3 and so on. The last of each list goes on for ever.
ENDLESS_SIDES = [7, 9, 9, 11, 11, 13]
ENDLESS_CHESTS = [3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9]
ENDLESS_GRADES = ["easy"] + ["medium"] * 4 + ["hard"] * 4 + ["expert"]

# A rough count of the work in rating a level, in place of a clock, which would differ by machine.
MOST_TRIES = 250
WORK_A_SECOND = 4_000_000
MOST_CHESTS_RATED_EXACTLY = 12
WORK_A_PAIR_OF_CHESTS = 40
CELLS_A_UNIT_OF_WORK = 5


def generate(
    width: int, height: int, chests: int, seed: str, style: str = "braided", grade: str = "medium"
) -> Job[Level]:
    """A solvable level of exactly this size and chest count, as near to the grade as a fixed
    number of tries gets. The same request gives the same level everywhere."""
    if fault := size_fault(height, width):
        raise InputError(fault)
    if not 1 <= chests <= MAX_CHESTS:
        raise InputError(f"a level has 1 to {MAX_CHESTS} chests")
    if chests >= width * height:
        raise InputError(f"{width}x{height} has no room for John and {counted(chests, 'chest')}")
    dice = Dice(seed)
    floor = yield from STYLES[style](width, height, dice)
    _widen(floor, chests + 1, width, height, dice)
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
    level = Level(tuple(rows), title=f"{style.title()} {seed}")
    return (yield from _tune(level, dice, lowest=GRADES[grade][0], highest=GRADES[grade][-1]))


def trickier(level: Level, seed: str) -> Job[Level]:
    """The level with chests moved to raise its difficulty, or unchanged if no move found does."""
    now = yield from assess(Solver(level))
    return (yield from _tune(level, Dice(seed), lowest=now.score + TRICKIER_BY, highest=TOP_SCORE))


def daily(day: date) -> Job[Level]:
    """The day's maze, the same for every player."""
    style = _style_in_turn(day.toordinal())
    seed = f"daily {day}"
    level = yield from generate(DAILY_SIDE, DAILY_SIDE, DAILY_CHESTS, seed, style, DAILY_GRADE)
    return replace(level, title=f"Daily {day}")


def endless(number: int, seed: str) -> Job[Level]:
    """Level `number`, from 1, of a series that grows from a small easy maze to phone-sized."""
    side = _for_level(number, ENDLESS_SIDES)
    chests = _for_level(number, ENDLESS_CHESTS)
    grade = _for_level(number, ENDLESS_GRADES)
    style = _style_in_turn(number)
    level = yield from generate(side, side, chests, f"{seed} {number}", style, grade)
    return replace(level, title=f"Endless {number}")


def _for_level(number: int, series: list[T]) -> T:
    return series[min(number, len(series)) - 1]


def _style_in_turn(turn: int) -> str:
    return list(STYLES)[turn % len(STYLES)]


def _widen(floor: Floor, cells: int, width: int, height: int, dice: Dice) -> None:
    """Knocks out walls beside the floor until it has this many cells."""
    while len(floor) < cells:
        beside = sorted({near for cell in floor for near in around(cell)} - floor)
        walls = [
            (row, column) for row, column in beside if 0 <= row < height and 0 <= column < width
        ]
        floor.add(dice.pick(walls))


def _tune(level: Level, dice: Dice, lowest: int, highest: int) -> Job[Level]:
    """Aims at a range of scores by moving one chest at a time, keeping each move that takes the
    score no further off."""

    def points_off(candidate: Level) -> Job[int]:
        difficulty = yield from assess(Solver(candidate))
        return max(lowest - difficulty.score, difficulty.score - highest, 0)

    if not level.chests:
        return level
    best = current = level
    least_off = yield from points_off(level)
    spots = yield from _reachable(level)
    for _ in range(_tries(level)):
        if least_off == 0:
            break
        spot = dice.pick(spots)
        if current[spot] != FLOOR:
            continue
        lifted = paint(current, [dice.pick(current.chests)], FLOOR)
        moved = paint(lifted, [spot], CHEST)
        off = yield from points_off(moved)
        if off <= least_off:
            current = moved
        if off < least_off:
            best, least_off = moved, off
    return best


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
    chests = len(level.chests)
    if chests <= MOST_CHESTS_RATED_EXACTLY:
        ordering = chests * 2**chests
    else:
        ordering = WORK_A_PAIR_OF_CHESTS * chests**2
    measuring = chests * len(level.cells) // CELLS_A_UNIT_OF_WORK
    return min(MOST_TRIES, WORK_A_SECOND // (ordering + measuring + 1))
