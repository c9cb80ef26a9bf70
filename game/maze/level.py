"""The maze itself: cells, moves and levels."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from game.maze.errors import Defect, InputError, excerpt
from game.maze.tiles import CHEST, FLOOR, JOHN, KEYS, NUMBERS, PLAIN_SYMBOLS, SYMBOLS, TUNNELS, WALL

Cell = tuple[int, int]  # (row, column), from 0 at the top left
Place = tuple[int, int]  # (line, column) in a file, from 1
Move = str  # "U", "D", "L" or "R"

MOVES: dict[Move, Cell] = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
HEADINGS = {offset: move for move, offset in MOVES.items()}
OPPOSITE: dict[Move, Move] = {"U": "D", "D": "U", "L": "R", "R": "L"}

FIELDS = ("title", "author", "note", "hint")

MAX_SIDE = 256
MAX_CHESTS = 255
MAX_FILE_BYTES = 1_000_000

SIZE = re.compile(r"\s*(?P<width>\d{1,9})\s*[xX\u00d7* ,]\s*(?P<height>\d{1,9})\s*")
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")  # control codes, lone surrogates
PLAIN_BYTES = "".join(PLAIN_SYMBOLS).encode()


def neighbour(cell: Cell, move: Move) -> Cell:
    """The cell one move away, be it floor or not."""
    down, right = MOVES[move]
    return cell[0] + down, cell[1] + right


def heading(start: Cell, end: Cell) -> Move | None:
    """The way from a cell to the one beside it, or None if they are not side by side."""
    return HEADINGS.get((end[0] - start[0], end[1] - start[1]))


def extent(cells: Iterable[Cell]) -> tuple[range, range]:
    """The rows and the columns of the least rectangle that holds some cells; at least one."""
    rows, columns = zip(*cells, strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def place(cell: Cell) -> str:
    """A cell as people count it."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def counted(number: int, noun: str) -> str:
    """A number with its noun: 1 step, 2 steps."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def size_error(height: int, width: int) -> str | None:
    """Why no level can have this size, if none can."""
    if 1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE:
        return None
    return f"a grid has 1 to {MAX_SIDE} rows and columns; this one is {width} wide, {height} high"


def require_size(height: int, width: int) -> None:
    """Raises InputError if no level can have this size."""
    if cause := size_error(height, width):
        raise InputError(cause)


def parse_size(text: str) -> tuple[int, int]:
    """The width and height in text such as 21x15. Raises InputError."""
    found = SIZE.fullmatch(text)
    if not found:
        raise InputError(f"{excerpt(text)} is not a size such as 21x15")
    width, height = int(found["width"]), int(found["height"])
    require_size(height, width)
    return width, height


def count_defects(johns: list[Place], chests: list[Place], grid: Place) -> list[Defect]:
    """The defects in the number of Johns and chests, given where a file has them."""
    defects = []
    if johns:
        first_line, _ = johns[0]
        for other in johns[1:]:
            defects.append(Defect(*other, f"a second John; the first is on line {first_line}"))
    else:
        cause = f"no John: mark his start with {JOHN} ({NUMBERS[JOHN]} in a grid of numbers)"
        defects.append(Defect(*grid, cause))
    if len(chests) > MAX_CHESTS:
        cause = f"{len(chests)} chests; the limit is {MAX_CHESTS}"
        defects.append(Defect(*chests[MAX_CHESTS], cause))
    return defects


def one_line(text: str) -> str:
    """Text as a level's fields hold it: no line breaks, control codes or runs of spaces."""
    return " ".join(UNPRINTABLE.sub(" ", text).split())


@dataclass(frozen=True)
class Level:
    """A rectangle of symbols with exactly one John."""

    rows: tuple[str, ...]
    title: str = ""
    author: str = ""
    note: str = ""
    hint: str = ""  # its idea in words, which is shown only when asked for

    def __post_init__(self) -> None:
        require_size(self.height, self.width if self.rows else 0)
        if len(set(map(len, self.rows))) > 1:
            raise InputError("the rows of a level are all one length")
        if self.tiles and (unknown := self.tiles.difference(SYMBOLS)):
            raise InputError(f"{min(unknown)!r} is no tile")
        if len(self.find(JOHN)) != 1:
            raise InputError("a level has exactly one John")
        if len(self.chests) > MAX_CHESTS:
            raise InputError(f"a level has at most {MAX_CHESTS} chests")
        for field in FIELDS:
            if text := getattr(self, field):
                object.__setattr__(self, field, one_line(text))

    @classmethod
    def blank(cls, width: int, height: int) -> "Level":
        """An empty floor with John in its top left corner."""
        top = JOHN + FLOOR * (width - 1)
        others = [FLOOR * width] * (height - 1)
        return cls((top, *others))

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def cells(self) -> str:
        """Every symbol, in reading order."""
        return "".join(self.rows)

    @cached_property
    def john(self) -> Cell:
        return self.find(JOHN)[0]

    @cached_property
    def chests(self) -> tuple[Cell, ...]:
        """Every chest, in reading order. A key is in one."""
        keys = [cell for key in self.tiles.intersection(KEYS) for cell in self.find(key)]
        return tuple(sorted(self.find(CHEST) + keys))

    @cached_property
    def tiles(self) -> frozenset[str]:
        """The symbols that it has besides wall, floor, John and chest. A plain level has none."""
        return frozenset(self.cells.encode(errors="replace").translate(None, PLAIN_BYTES).decode())

    @cached_property
    def keys(self) -> dict[str, Cell]:
        """Where each key is, by its letter."""
        return {key: self.find(key)[0] for key in KEYS if key in self.tiles}

    @cached_property
    def twins(self) -> dict[Cell, Cell]:
        """The other end of each tunnel that has just one."""
        pairs = [self.find(tunnel) for tunnel in TUNNELS if tunnel in self.tiles]
        return {end: pair[1 - i] for pair in pairs if len(pair) == 2 for i, end in enumerate(pair)}

    def find(self, symbol: str) -> list[Cell]:
        """The cells that hold a symbol, in reading order."""
        found = []
        index = self.cells.find(symbol)
        while index >= 0:
            found.append(divmod(index, self.width))
            index = self.cells.find(symbol, index + 1)
        return found

    def __contains__(self, cell: Cell) -> bool:
        row, column = cell
        return 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0])

    def __getitem__(self, cell: Cell) -> str:
        """The symbol in a cell. Off the grid is wall."""
        row, column = cell
        if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0]):
            return self.rows[row][column]
        return WALL
