"""Where a pasted clip does the least harm."""

from itertools import accumulate, product
from operator import add

from game.design.drawing.rectangle import Rectangle
from game.design.edits import manhattan_distance
from game.maze import FLOOR, WALL, Cell, Level

HARM_TO_WALL, HARM_TO_PIECE, HARM_TO_ORIGINAL = 1, 10, 1000  # of covering one cell


def clearest_corner(level: Level, wanted: Rectangle, original: Rectangle | None) -> Cell:
    """The top left of the area, of the wanted size, that covers the least; the nearest of those."""

    def harm(cell: Cell) -> int:
        if original and cell in original:
            return HARM_TO_ORIGINAL
        return {FLOOR: 0, WALL: HARM_TO_WALL}.get(level[cell], HARM_TO_PIECE)

    sums = [[0] * (level.width + 1)]  # a summed-area table
    for row in range(level.height):
        across = accumulate((harm((row, column)) for column in range(level.width)), initial=0)
        sums.append(list(map(add, sums[-1], across)))

    def rank(corner: Cell) -> tuple[int, int]:
        top, left = corner
        bottom, right = top + wanted.height, left + wanted.width
        covered = sums[bottom][right] - sums[top][right] - sums[bottom][left] + sums[top][left]
        return covered, manhattan_distance(corner, (wanted.top, wanted.left))

    tops, lefts = range(level.height - wanted.height + 1), range(level.width - wanted.width + 1)
    return min(product(tops, lefts), key=rank)
