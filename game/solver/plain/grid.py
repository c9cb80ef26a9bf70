"""A plain level in the form that is quickest to search."""

from collections.abc import Sequence
from functools import cached_property

from game.maze import MOVES, OPEN_MASK, WALL, Cell, Level
from game.maze.tiles import TUNNELS

OPEN_TO_DIGITS = bytes.maketrans(bytes([0, 1]), b"01")
DIGITS_TO_OPEN = bytes.maketrans(b"01", bytes([0, 1]))
EVEN, ODD = 0, 1  # the colours


def as_colours(indexes: list[int]) -> list[int]:
    """Some cells in the form of `Grid.colours`."""
    colours = [0, 0]
    for index in indexes:
        colours[index % 2] |= 1 << (index // 2)
    return colours


def count_cells(colours: Sequence[int]) -> int:
    return colours[EVEN].bit_count() + colours[ODD].bit_count()


class Grid:
    """A level as one row of bytes, 1 for open and 0 for wall, with walls all round. A tunnel
    counts as wall, since no walk goes across it.

    A step is then an addition. The stride is odd, so every step flips the index's parity, and
    that parity is the cell's colour on a chessboard.
    """

    def __init__(self, level: Level) -> None:
        margin = 1 if level.width % 2 == 0 else 2
        self.stride = level.width + margin
        border = WALL * level.width
        text = (WALL * margin).join([border, *level.rows, border]) + WALL * margin
        for tunnel in level.tiles.intersection(TUNNELS):
            text = text.replace(tunnel, WALL)
        self.open = text.encode().translate(OPEN_MASK)
        self.offsets = {move: down * self.stride + right for move, (down, right) in MOVES.items()}

    def index(self, cell: Cell) -> int:
        row, column = cell
        return (row + 1) * self.stride + column

    def cell(self, index: int) -> Cell:
        row, column = divmod(index, self.stride)
        return row - 1, column

    @cached_property
    def colours(self) -> tuple[int, int]:
        """The open cells of even index and those of odd index, with cell i as bit i // 2."""
        digits = self.open.translate(OPEN_TO_DIGITS)
        even, odd = digits[0::2], digits[1::2]
        return int(even[::-1], 2), int(odd[::-1], 2)  # a number's lowest bit is written last

    def from_colours(self, colours: Sequence[int]) -> bytes:
        """Some cells, given as in `colours`, in the form of `open`."""
        digits = bytearray(len(self.open))
        for colour, bits in enumerate(colours):
            count = len(range(colour, len(digits), 2))
            digits[colour::2] = f"{bits:0{count}b}".encode()[::-1]
        return bytes(digits.translate(DIGITS_TO_OPEN))

    def beside(self, bits: int, colour: int) -> tuple[int, int, int, int]:
        """Given some cells of one colour, four sets of cells of the other: those with a given cell
        to their right, to their left, below them and above them."""
        half_row = self.stride // 2
        if colour == EVEN:
            return bits >> 1, bits, bits >> (half_row + 1), bits << half_row
        return bits, bits << 1, bits >> half_row, bits << (half_row + 1)

    @cached_property
    def open_count(self) -> int:
        return count_cells(self.colours)

    @property
    def loops(self) -> int:
        """How many independent loops the maze has, if it is connected. It serves only to choose
        a method, so a wrong figure costs only time."""
        even, odd = self.colours
        edges = sum((even & side).bit_count() for side in self.beside(odd, ODD))
        return edges - self.open_count + 1
