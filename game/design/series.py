"""The two series of generated mazes: one for each day, and the endless one."""

from dataclasses import replace
from datetime import date
from typing import TypeVar

from game.design.generator import generate
from game.design.layouts import STYLES
from game.maze import Level
from game.solver import Job

T = TypeVar("T")

DAILY_SIDE = 13
DAILY_CHESTS = 7
DAILY_GRADE = "hard"

# Endless levels 1, 2, 3 and so on. The last of each list goes on for ever.
ENDLESS_SIDES = [7, 9, 9, 11, 11, 13]
ENDLESS_CHESTS = [3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9]
ENDLESS_GRADES = ["easy"] + ["medium"] * 4 + ["hard"] * 4 + ["expert"]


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
