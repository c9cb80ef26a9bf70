"""A draft's pin, locks and look as the three strings that are stored."""

from game.design.drawing.blueprint import Blueprint, Pin
from game.maze import Cell, Level
from game.maze.pack_info import BUILT_IN_LOOKS
from game.session.store.schema import Record

FIELDS = ("pin", "locks", "look")


def stored(record: Record) -> list[str]:
    return [record[field] for field in FIELDS]


def written(blueprint: Blueprint) -> list[str]:
    """The text of each of `FIELDS`, which is empty if there is no such mark."""
    pin = " ".join(f"{row},{column}" for row, column in blueprint.pin or ())
    return [pin, _mask(blueprint.locks, blueprint.level), blueprint.look or ""]


def read(level: Level, marks: list[str]) -> Blueprint:
    """A level with its marks. One that is damaged is left out, so that the level still opens.
    Raises ValueError unless there is a text for each field."""
    pin, locks, look = marks
    return Blueprint(
        level,
        _pin(pin),
        _cells(locks, level),
        look if look in BUILT_IN_LOOKS else None,
    )


def _pin(text: str) -> Pin | None:
    try:
        pairs = (cell.split(",") for cell in text.split())
        chests = tuple((int(row), int(column)) for row, column in pairs)
    except ValueError:
        return None
    return chests or None


def _mask(cells: frozenset[Cell], level: Level) -> str:
    """Cells as a hexadecimal number, whose lowest bit is the first cell in reading order."""
    if not cells:
        return ""
    bits = ["0"] * len(level.cells)
    for row, column in cells:
        bits[row * level.width + column] = "1"
    return f"{int(''.join(reversed(bits)), 2):x}"


def _cells(mask: str, level: Level) -> frozenset[Cell]:
    try:
        bits = f"{int(mask, 16):b}"[::-1][: len(level.cells)]
    except ValueError:
        return frozenset()
    return frozenset(divmod(index, level.width) for index, bit in enumerate(bits) if bit == "1")
