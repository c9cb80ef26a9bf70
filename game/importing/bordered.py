"""A sheet whose walls are drawn as the borders of its cells."""

from collections import Counter
from dataclasses import replace
from itertools import chain, product

from game.design.legend import Source
from game.maze import FLOOR, MAX_SIDE, WALL, InputError
from game.maze.formats.workbook.borders import Lines
from game.maze.formats.workbook.styles import NO_PEN, Pen, shade

BORDER = "border"  # the token of a wall
HALF_LINE = 0.1  # of a cell; how wide a wall is in the frame
MOST_OF = 0.8  # the share that is nearly all
THIN = "the walls are borders: each is one cell, and so is each space between them"


def with_borders(source: Source, lines: Lines) -> Source:
    """The source with a cell for each border, if they are walls; or else with a note of them."""
    pens = Counter(lines.inner_pens(source.tokens))
    if len(pens) <= 1 or _has_solid_walls(source, 1 - pens[min(pens)] / pens.total()):
        return replace(source, notes=(*source.notes, "the borders are not read as walls"))
    if NO_PEN in pens and len({pen.weight for pen in pens}) > 2:
        raise InputError(
            "its walls could be borders, but those are of several weights: draw all walls alike"
        )
    if max(source.width, source.height) * 2 + 1 > MAX_SIDE:
        most = (MAX_SIDE - 1) // 2
        raise InputError(f"a maze whose walls are borders has at most {most} rows and columns")
    wall = BORDER
    while wall in source.counts:
        wall += "s"
    frame = source.frame and source.frame._replace(
        column_edges=_with_lines(source.frame.column_edges),
        row_edges=_with_lines(source.frame.row_edges),
    )
    tokens = _thin_walled(source, lines, min(pens), wall)
    usual, notes = {wall: WALL, "": FLOOR}, (*source.notes, THIN)
    return replace(source, tokens=tokens, usual=usual, notes=notes, frame=frame)


def _has_solid_walls(source: Source, drawn_share: float) -> bool:
    """Whether the cells make a maze by themselves: one token runs round them, or two are common
    and few of the lines stand out."""
    rows, cells = source.tokens, source.width * source.height
    rim = Counter(chain(rows[0], rows[-1], *((row[0], row[-1]) for row in rows)))
    [(token, count)] = rim.most_common(1)
    if shade(token) and count >= MOST_OF * rim.total() and source.counts[token] < MOST_OF * cells:
        return True
    second = [*source.counts.values(), 0][1]
    return drawn_share < 1 - MOST_OF <= second / cells


def _thin_walled(
    source: Source, lines: Lines, ruling: Pen, wall: str
) -> tuple[tuple[str, ...], ...]:
    """The cells at odd places, and between them a wall for each line bolder than the ruling."""
    grid = [[""] * (2 * source.width + 1) for _ in range(2 * source.height + 1)]
    for y, x in product(range(source.height + 1), range(source.width + 1)):
        if y < source.height and x < source.width:
            grid[2 * y + 1][2 * x + 1] = source.tokens[y][x]
        if y < source.height and lines.upright[y][x] > ruling:
            for row in grid[2 * y : 2 * y + 3]:
                row[2 * x] = wall
        if x < source.width and lines.level[y][x] > ruling:
            grid[2 * y][2 * x : 2 * x + 3] = [wall] * 3
    return tuple(map(tuple, grid))


def _with_lines(edges: tuple[float, ...]) -> tuple[float, ...]:
    """Edges with a narrow cell at each, of which the outermost lie inside the old extent."""
    split = [edge + side for edge in edges for side in (-HALF_LINE, HALF_LINE)]
    return (edges[0], *split[1:-1], edges[-1])
