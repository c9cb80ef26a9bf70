"""Routes on the board. A route keeps to the right, so a corridor walked twice shows two lanes."""

from bisect import bisect
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from game.maze import Cell, Move, Run, heading
from game.ui.drawing import art
from game.ui.drawing.theme import BLUE, ORANGE, PURPLE

PIECES_A_FRAME = 1500
CASING = 1.75  # its width, in 64ths of a tile
STRAIGHT_ON, RIGHT_TURN, ABOUT_TURN, LEFT_TURN = 0, 90, 180, 270
BREAK = -9, -9  # a cell that is beside none, so that a lane through it breaks off


class Style(NamedTuple):
    """How a route is drawn, in 64ths of a tile. The player's differs in shape, not only colour."""

    colour: str
    offset: int
    width: float
    arrows: bool  # solid arrowheads on a thin line, in place of chevrons inside a wide one
    arrow_size: float = 9  # half an arrowhead's width


BEST = Style(BLUE, offset=11, width=15, arrows=False)
YOURS = Style(ORANGE, offset=11, width=7, arrows=True)
BEST_INSIDE = Style(BLUE, offset=7, width=10, arrows=False)
YOURS_OUTSIDE = Style(ORANGE, offset=21, width=6, arrows=True)
NEAREST = Style(PURPLE, offset=11, width=11, arrows=False)
NEAREST_AT_EDGE = Style(PURPLE, offset=29, width=5, arrows=False)
# On a dense board, lanes run beside the coins.
SLIM = {
    BEST: Style(BLUE, offset=19, width=11, arrows=False),
    YOURS: Style(ORANGE, offset=19, width=8, arrows=True, arrow_size=8),
    BEST_INSIDE: Style(BLUE, offset=16, width=9, arrows=False),
    YOURS_OUTSIDE: Style(ORANGE, offset=26, width=8, arrows=True, arrow_size=6),
    NEAREST: Style(PURPLE, offset=19, width=9, arrows=False),
    NEAREST_AT_EDGE: NEAREST_AT_EDGE,
}


class Piece(NamedTuple):
    """A route's way into a cell and out of it. Either is None where the route breaks off."""

    into: Move | None
    out: Move | None


class Lane:
    """One route, as the pieces of line in each cell.

    Pieces are laid backwards from its end, which seldom changes, so a step redraws few cells.
    """

    def __init__(self, style: Style, cells: tuple[Cell, ...] = ()) -> None:
        self.style = style
        self.pieces: defaultdict[Cell, Counter[Piece]] = defaultdict(Counter)
        self._cells = cells
        self._laid: list[tuple[Cell, Piece]] = []  # from the end backwards
        self._valid = 0  # how many of those still belong

    @property
    def unfinished(self) -> bool:
        return self._valid < len(self._laid) or self._valid < len(self._cells)

    def show(self, cells: tuple[Cell, ...]) -> None:
        """Changes the route to the one through these cells."""
        old, self._cells = self._cells, cells
        if cells is not old and cells != old:
            # The first cell of the shared end may now be entered another way.
            self._valid = min(self._valid, max(_shared_end(old, cells) - 1, 0))

    def advance(self) -> set[Cell]:
        """Lays a frame's share of the route, and returns the cells that changed."""
        changed = set()
        for _ in range(PIECES_A_FRAME):
            if len(self._laid) > self._valid:
                cell, piece = self._laid.pop()
                self.pieces[cell][piece] -= 1
            elif self._valid < len(self._cells):
                self._valid += 1
                cell, piece = self._piece_at(len(self._cells) - self._valid)
                self._laid.append((cell, piece))
                self.pieces[cell][piece] += 1
            else:
                break
            changed.add(cell)
        return changed

    def sprites(self, cell: Cell, size: int, casing: str = "") -> list[Surface]:
        return [_sprite(piece, self.style, size, casing) for piece in self.pieces_in(cell)]

    def pieces_in(self, cell: Cell) -> list[Piece]:
        if cell not in self.pieces:
            return []
        return [piece for piece, count in self.pieces[cell].items() if count and any(piece)]

    def _piece_at(self, index: int) -> tuple[Cell, Piece]:
        cells, cell = self._cells, self._cells[index]
        into = heading(cells[index - 1], cell) if index > 0 else None
        out = heading(cell, cells[index + 1]) if index + 1 < len(cells) else None
        return cell, Piece(into, out)


def lane_cells(route: Run) -> tuple[Cell, ...]:
    """The cells of a route's lane. It breaks at each tunnel, even if the twin is next door."""
    return _broken_trail(route) if route.level.twins else route.cells


@lru_cache(maxsize=8)
def _broken_trail(route: Run) -> tuple[Cell, ...]:
    cells = [route.states[0].cell]
    for *passed, last in route.passed:
        cells += passed
        if last in route.level.twins:
            cells.append(BREAK)
        cells.append(last)
    return tuple(cells)


def style_sample(style: Style, size: int) -> Surface:
    """A short sample of a style."""
    sample = _sprite(Piece("R", "R"), style._replace(offset=0), 2 * size)
    return sample.subsurface(0, size // 2, size * 3 // 4, size)


def _shared_end(a: tuple[Cell, ...], b: tuple[Cell, ...]) -> int:
    """How many last cells two routes have in common."""
    shorter = min(len(a), len(b))

    def differ(count: int) -> bool:
        return a[len(a) - count :] != b[len(b) - count :]

    if not differ(shorter):  # as after most steps
        return shorter
    return bisect(range(1, shorter), False, key=differ)


@lru_cache(maxsize=200)
def _sprite(piece: Piece, style: Style, size: int, casing: str = "") -> Surface:
    """A piece, drawn as if John came in heading up, and then turned. `casing` is a colour to
    outline it in."""
    x, half = 32 + style.offset, style.arrow_size
    line, arrow = _path(piece, style), f"M{x} 48l{half} 14h{-2 * half}Z"
    body = ""
    if casing:
        body += f'<path d="{line}" stroke="{casing}" stroke-width="{style.width + 2 * CASING}"/>'
        if piece.into and style.arrows:
            body += f'<path d="{arrow}" stroke="{casing}" stroke-width="{2 * CASING}"/>'
    body += f'<path d="{line}" stroke="{style.colour}" stroke-width="{style.width}"/>'
    if piece.into and style.arrows:
        body += f'<path d="{arrow}" fill="{style.colour}"/>'
    elif piece.into:
        arm = style.width * 0.28
        chevron = f"M{x - arm} 60l{arm} -4.5l{arm} 4.5"
        body += f'<path d="{chevron}" stroke="#ffffff" stroke-width="2.2"/>'
    angle = art.ANGLES[piece.into or piece.out or "U"]
    pen = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
    return art.rasterise(f'<g transform="rotate({angle} 32 32)" {pen}>{body}</g>', size)


def _path(piece: Piece, style: Style) -> str:
    """The SVG path of a piece that heads up. It overlaps the tile's edges, to meet the next."""
    offset = style.offset
    x, bend = 32 + offset, min(10, 30 - offset)
    if piece.into is None:
        return f"M{x} 32V-2"
    if piece.out is None:
        return f"M{x} 66V36"
    paths = {
        STRAIGHT_ON: f"M{x} 66V-2",
        RIGHT_TURN: f"M{x} 66V{x + bend}q0 {-bend} {bend} {-bend}H66",
        ABOUT_TURN: f"M{x} 66V36A{offset} {offset} 0 0 0 {32 - offset} 36V66",
        LEFT_TURN: f"M{x} 66V{42 - offset}q0 -10 -10 -10H-2",
    }
    return paths[(art.ANGLES[piece.out] - art.ANGLES[piece.into]) % 360]
