"""A plain level in the form that is quickest to search."""

from functools import cached_property

from game.maze import CHEST, FLOOR, JOHN, MOVES, WALL, Cell, Level

PLAIN_SYMBOLS = (WALL + FLOOR + JOHN + CHEST).encode()
SYMBOLS_TO_OPEN = bytes.maketrans(PLAIN_SYMBOLS, bytes([0, 1, 1, 1]))
OPEN_TO_DIGITS = bytes.maketrans(bytes([0, 1]), b"01")


def is_plain(level: Level) -> bool:
    """Whether a level holds nothing but wall, floor, John and chests."""
    other_symbols = level.cells.encode().translate(None, delete=PLAIN_SYMBOLS)
    return not other_symbols


class Grid:
    """A level as one row of bytes, 1 for open and 0 for wall, with walls all round.

    A step is then an addition. The stride is odd, so every step flips the index's parity, and
    that parity is the cell's colour on a chessboard.
    """

    def __init__(self, level: Level) -> None:
        margin = 1 if level.width % 2 == 0 else 2
        self.stride = level.width + margin
        border = WALL * level.width
        text = (WALL * margin).join([border, *level.rows, border]) + WALL * margin
        self.open = text.encode().translate(SYMBOLS_TO_OPEN)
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

    @property
    def open_count(self) -> int:
        even, odd = self.colours
        return even.bit_count() + odd.bit_count()

    @property
    def loops(self) -> int:
        """How many independent loops the maze has, if it is connected. It serves only to choose
        a method, so a wrong figure costs only time."""
        even, odd = self.colours
        half_row = self.stride // 2
        sides = odd, odd << 1, odd >> half_row, odd << (half_row + 1)  # right, left, down, up
        edges = sum((even & side).bit_count() for side in sides)
        return edges - self.open_count + 1
