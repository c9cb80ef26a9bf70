"""The single changes that a suggestion may make to a level, each with its words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from game.design.analysis.findings import Piece
from game.design.analysis.pieces import without
from game.design.analysis.variants import Edit, Shift, Toggle
from game.design.analysis.wording import piece_with_place
from game.design.edits import around, paint
from game.design.seeded_random import SeededRandom
from game.maze import CHEST, FLOOR, JOHN, MOVE_NAMES, WALL, Cell, Level, counted, place
from game.maze.tiles import FLOWS, KEY_OF, KIND_OF, TileKind, tile_name

A = TypeVar("A")
B = TypeVar("B")


class Change(NamedTuple):
    level: Level  # with the change
    cells: tuple[Cell, ...]  # that it changes
    words: str
    kind: str  # the same for changes that a designer would find alike


def made(level: Level, edit: Edit) -> Change:
    """The change that an edit makes."""
    after, where = edit.applied_to(level), place(edit.cell)
    if isinstance(edit, Toggle):
        what = "Remove the wall" if level[edit.cell] == WALL else "Add a wall"
        return Change(after, (edit.cell,), f"{what} at {where}", kind_of(level, edit))
    symbol = level[edit.source]
    if symbol == JOHN:
        what = "John"
    elif symbol == CHEST:
        what = f"the chest at {place(edit.source)}"
    elif KIND_OF[symbol] is TileKind.TUNNEL:
        what = f"the end of {tile_name(symbol)} at {place(edit.source)}"
    else:
        what = tile_name(symbol)
    return Change(after, (edit.source, edit.cell), f"Move {what} to {where}", kind_of(level, edit))


def kind_of(level: Level, edit: Edit) -> str:
    if isinstance(edit, Toggle):
        return f"toggle {KIND_OF[level[edit.cell]].noun}"
    return f"move {KIND_OF[level[edit.source]].noun}"


def turned(level: Level, cell: Cell, current: str) -> Change:
    words = f"Turn the current at {place(cell)} to flow {MOVE_NAMES[FLOWS[current]]}"
    return Change(paint(level, [cell], current), (cell,), words, "turn current")


def with_chest(level: Level, cell: Cell) -> Change:
    return Change(
        paint(level, [cell], CHEST), (cell,), f"Add a chest at {place(cell)}", "add chest"
    )


def removed(level: Level, piece: Piece) -> Change:
    cells, words = piece.cells, f"Remove {piece_with_place(level, piece)}"
    if piece.kind is TileKind.GATE:
        cells += (level.keys[KEY_OF[level[cells[0]]]],)
        words += ", and make its key a plain chest"
    return Change(without(level, piece), cells, words, "remove piece")


def walled_up(level: Level, room: list[Cell]) -> Change:
    words = f"Wall up the {counted(len(room), 'unused cell')} from {place(min(room))}"
    return Change(paint(level, room, WALL), tuple(sorted(room)), words, "wall up room")


class Choices:
    """Random samples of what may be changed. A level always gives the same ones."""

    def __init__(self, level: Level, locked: frozenset[Cell]) -> None:
        self._level, self._locked = level, locked
        self._random = SeededRandom("\n".join(level.rows))
        self._floor = self._unlocked(level.find(FLOOR))

    def toggles(self, most: int) -> list[Toggle]:
        """Toggles of floor, and of walls that John might get to."""
        level = self._level
        cells = self._floor + self._unlocked(level.find(WALL))
        toggles: list[Toggle] = []
        while cells and len(toggles) < most:
            cell = self._random.take(cells)
            if any(level[near] != WALL for near in around(cell)):
                toggles.append(Toggle(cell))
        return toggles

    def shifts(self, sources: Iterable[Cell], most: int) -> list[Shift]:
        """Moves from some cells to the floor."""
        return [Shift(*pair) for pair in self._pairs(self._unlocked(sources), self._floor, most)]

    def turns(self, cells: Iterable[Cell], most: int) -> Iterator[Change]:
        """Turns of the currents among some cells."""
        level = self._level
        currents = [cell for cell in self._unlocked(cells) if level[cell] in FLOWS]
        pairs = self._pairs(currents, list(FLOWS), most)
        return (turned(level, cell, current) for cell, current in pairs if current != level[cell])

    def new_chests(self, most: int) -> Iterator[Change]:
        pairs = self._pairs([CHEST], self._floor, most)
        return (with_chest(self._level, cell) for _, cell in pairs)

    def _unlocked(self, cells: Iterable[Cell]) -> list[Cell]:
        return [cell for cell in cells if cell not in self._locked]

    def _pairs(self, firsts: list[A], seconds: list[B], most: int) -> list[tuple[A, B]]:
        """Up to `most` different pairs, without listing them all: there may be millions."""
        count = len(firsts) * len(seconds)
        numbers: dict[int, None] = {}
        while len(numbers) < min(most, count):
            numbers[self._random.below(count)] = None
        return [(firsts[each // len(seconds)], seconds[each % len(seconds)]) for each in numbers]
