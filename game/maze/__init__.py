"""Levels, the rules, and the file formats. Needs only the standard library."""

from game.maze.classify import parse_level, parse_levels
from game.maze.disk import read_level, read_levels
from game.maze.errors import InputError, LevelError, LinkError, MoveError
from game.maze.flaws import Flaw, FlawedLevel, flaws
from game.maze.formats import format_level
from game.maze.level import (
    MAX_CHESTS,
    MAX_SIDE,
    MOVES,
    OPPOSITE,
    Cell,
    Level,
    Move,
    counted,
    heading,
    neighbour,
    place,
)
from game.maze.rules import State, exits, step
from game.maze.run import Result, Run, stars
from game.maze.tiles import CHEST, FLOOR, JOHN, MOVE_NAMES, OPEN_MASK, WALL

__all__ = [
    "CHEST",
    "FLOOR",
    "JOHN",
    "MAX_CHESTS",
    "MAX_SIDE",
    "MOVES",
    "MOVE_NAMES",
    "OPEN_MASK",
    "OPPOSITE",
    "WALL",
    "Cell",
    "Flaw",
    "FlawedLevel",
    "InputError",
    "Level",
    "LevelError",
    "LinkError",
    "Move",
    "MoveError",
    "Result",
    "Run",
    "State",
    "counted",
    "exits",
    "flaws",
    "format_level",
    "heading",
    "neighbour",
    "parse_level",
    "parse_levels",
    "place",
    "read_level",
    "read_levels",
    "stars",
    "step",
]
