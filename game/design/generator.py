"""New levels from a seed, and moving chests to aim a level at a difficulty."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from game.design.dice import Dice
from game.design.difficulty import GRADES, assess
from game.design.edits import around, paint
from game.design.layouts import STYLES, Floor
from game.maze import CHEST, FLOOR, JOHN, MAX_CHESTS, WALL, Cell, InputError, Level, counted
from game.maze.level import size_fault
from game.solver import Job, Solver, subsets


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
    symbols = dict.fromkeys(free, FLOOR) | {dice.take(free): JOHN}
    symbols |= {dice.take(free): CHEST for _ in range(chests)}
    rows = []
    for row in range(height):
        rows.append("".join(symbols.get((row, column), WALL) for column in range(width)))
        yield
    level = Level(tuple(rows), title=f"{style.title()} {seed}")
    scores = GRADES[grade]
    return (yield from _tune(level, dice, lambda s: max(scores[0] - s, s - scores[-1], 0)))


def trickier(level: Level, seed: str) -> Job[Level]:
    """The level with chests moved to raise its difficulty, or unchanged if no move found does."""
    now = (yield from assess(Solver(level))).score
    return (yield from _tune(level, Dice(seed), lambda score: max(now + 12 - score, 0)))


def daily(day: date) -> Job[Level]:
    """The day's maze, the same for every player."""
    style = list(STYLES)[day.toordinal() % len(STYLES)]
    level = yield from generate(13, 13, 7, f"daily {day}", style, "hard")
    return replace(level, title=f"Daily {day}")


def endless(number: int, seed: str) -> Job[Level]:
    """Level `number`, from 1, of a series that grows from a small easy maze to phone-sized."""
    side, chests = min(7 + number // 2 * 2, 13), min(2 + (number + 1) // 2, 9)
    grade = list(GRADES)[min((number + 2) // 4, len(GRADES) - 1)]
    style = list(STYLES)[number % len(STYLES)]
    level = yield from generate(side, side, chests, f"{seed} {number}", style, grade)
    return replace(level, title=f"Endless {number}")


def _widen(floor: Floor, cells: int, width: int, height: int, dice: Dice) -> None:
    """Knocks out walls beside the floor until it has this many cells."""
    while len(floor) < cells:
        walls = sorted({near for cell in floor for near in around(cell)} - floor)
        floor.add(dice.pick([(r, c) for r, c in walls if 0 <= r < height and 0 <= c < width]))


def _tune(level: Level, dice: Dice, shortfall: Callable[[int], int]) -> Job[Level]:
    """Moves one chest at a time, keeping each move that takes the score no further off."""
    solver = Solver(level)
    best, least = level, shortfall((yield from assess(solver)).score)
    spots = yield from _reachable(solver)
    current = level
    for _ in range(_tries(level) if level.chests else 0):
        if not least:
            break
        if current[spot := dice.pick(spots)] == FLOOR:
            moved = paint(paint(current, [dice.pick(current.chests)], FLOOR), [spot], CHEST)
            gap = shortfall((yield from assess(Solver(moved))).score)
            if gap <= least:
                current = moved
            if gap < least:
                best, least = moved, gap
    return best


def _reachable(solver: Solver) -> Job[list[Cell]]:
    level, field = solver.level, solver.field(solver.level.john)
    cells = []
    for row in range(level.height):
        for column in range(level.width):
            if (yield from field.distance((row, column))) is not None:
                cells.append((row, column))
        yield
    return cells


def _tries(level: Level) -> int:
    """As many tries as fit in about a second, from a rough count of the work in each."""
    chests = len(level.chests)
    ordering = chests << chests if chests <= subsets.MAX_CHESTS else 40 * chests * chests
    return min(250, 4_000_000 // (ordering + chests * len(level.cells) // 5 + 1))
