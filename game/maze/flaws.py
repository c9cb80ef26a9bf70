"""What can be wrong with a level's keys, gates, tunnels and rides.

A `Level` may have such flaws, as a draft does while it is drawn. No reader or solver takes it.
"""

from enum import Enum
from typing import NamedTuple

from game.maze.errors import InputError
from game.maze.level import Cell, Level, Move, neighbour, place
from game.maze.rules import carried_on
from game.maze.tiles import CHEST, FLOWS, GATE_OF, KEY_OF, TUNNELS

DOWNWARD = next(symbol for symbol, flow in FLOWS.items() if flow == "D")
LOOKS_DOWNWARD = "v"


class FlawKind(Enum):
    """Each value is the flaw's message, where a key's partner is its gate, and a gate's its key."""

    SECOND_KEY = "a second key {symbol}"
    KEY_WITHOUT_GATE = "key {symbol} has no gate {partner}"
    GATE_WITHOUT_KEY = "gate {symbol} has no key {partner}"
    LONE_TUNNEL = "tunnel {symbol} has no twin"
    THIRD_TUNNEL = "a third tunnel {symbol}; they come in pairs"
    ENDLESS_RIDE = "a ride from this current never ends"


class Flaw(NamedTuple):
    cell: Cell
    kind: FlawKind
    symbol: str

    @property
    def cause(self) -> str:
        """The flaw in a file's symbols."""
        partner = (GATE_OF | KEY_OF).get(self.symbol)
        cause = self.kind.value.format(symbol=f"`{self.symbol}`", partner=f"`{partner}`")
        if self.symbol == LOOKS_DOWNWARD:
            cause += f"; a downward current is `{DOWNWARD}`"
        if self.kind is FlawKind.KEY_WITHOUT_GATE:
            cause += f"; a plain chest is `{CHEST}`"
        return cause

    @property
    def cause_on_board(self) -> str:
        """The flaw as a board shows it, where a key and its gate have the same capital letter."""
        return self.kind.value.format(symbol=self.symbol.upper(), partner="").rstrip()


class FlawedLevel(InputError):
    """A level cannot be played as it is."""

    def __init__(self, flaws: list[Flaw]) -> None:
        super().__init__("; ".join(f"{flaw.cause}, at {place(flaw.cell)}" for flaw in flaws))
        self.flaws = flaws


def flaws(level: Level) -> list[Flaw]:
    """Each flaw once, at one cell, in reading order."""
    found = []
    for symbol in level.tiles:
        first, *others = level.find(symbol)
        if symbol in GATE_OF and GATE_OF[symbol] not in level.tiles:
            found.append(Flaw(first, FlawKind.KEY_WITHOUT_GATE, symbol))
        elif symbol in GATE_OF and others:
            found.append(Flaw(others[0], FlawKind.SECOND_KEY, symbol))
        elif symbol in KEY_OF and KEY_OF[symbol] not in level.tiles:
            found.append(Flaw(first, FlawKind.GATE_WITHOUT_KEY, symbol))
        elif symbol in TUNNELS and not others:
            found.append(Flaw(first, FlawKind.LONE_TUNNEL, symbol))
        elif symbol in TUNNELS and len(others) > 1:
            found.append(Flaw(others[1], FlawKind.THIRD_TUNNEL, symbol))
    found += [Flaw(cell, FlawKind.ENDLESS_RIDE, level[cell]) for cell in _endless_rides(level)]
    return sorted(found, key=lambda flaw: flaw.cell)


def _endless_rides(level: Level) -> list[Cell]:
    """One current on each loop that would carry John for ever.

    Ice alone cannot turn John, so every loop has a current; and a gate ends a ride whether it is
    open or shut. Each stretch of a ride is followed only once.
    """
    followed: dict[tuple[Cell, Move], Cell] = {}  # the current whose ride first got there
    loops = []
    for start in [cell for symbol in FLOWS for cell in level.find(symbol)]:
        cell, last_current = start, start
        move: Move | None = FLOWS[level[start]]
        while move and (cell, move) not in followed:
            followed[cell, move] = start
            cell = neighbour(cell, move)
            move = carried_on(level[cell], move)
            if level[cell] in FLOWS:
                last_current = cell
        if move and followed[cell, move] == start:
            loops.append(last_current)
    return loops
