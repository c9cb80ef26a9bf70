"""Routes on the board. A route keeps to the right, so a corridor walked twice shows two lanes."""

from bisect import bisect
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from game.maze import OPPOSITE, Cell, neighbour
from game.ui import art
from game.ui.theme import BLUE, ORANGE

STEPS_A_FRAME = 1500
ANGLES = {"U": 0, "R": 90, "D": 180, "L": 270}


class Style(NamedTuple):
    """How a route is drawn, in 64ths of a tile. The player's differs in shape, not only colour."""

    colour: str
    offset: int
    width: float
    arrows: bool  # solid arrowheads on a thin line, in place of chevrons inside a wide one


BEST = Style(BLUE, 11, 15, arrows=False)
YOURS = Style(ORANGE, 11, 7, arrows=True)
BEST_INSIDE = Style(BLUE, 7, 10, arrows=False)
YOURS_OUTSIDE = Style(ORANGE, 21, 6, arrows=True)

Piece = tuple[str, str]  # the move into a cell and the move out of it; "" at a route's ends


class Lane:
    """One route, as the pieces in each cell.

    It is built from its far end, which seldom changes, so a step redraws a cell or two.
    """

    def __init__(self, style: Style) -> None:
        self.style = style
        self.pieces: defaultdict[Cell, Counter[Piece]] = defaultdict(Counter)
        self._moves, self._end = "", (0, 0)
        self._laid: list[tuple[Cell, Piece]] = []  # from the end backwards
        self._sound = 0  # how many of those still belong

    @property
    def unfinished(self) -> bool:
        return not self._sound == len(self._laid) == len(self._moves) + bool(self._moves)

    def show(self, start: Cell, moves: str) -> None:
        down, right = (moves.count(a) - moves.count(b) for a, b in ("DU", "RL"))
        end = start[0] + down, start[1] + right
        if (moves, end) != (self._moves, self._end):
            lengths = range(1, len(moves) + 1 if end == self._end else 0)
            shared = bisect(lengths, False, key=lambda n: not self._moves.endswith(moves[-n:]))
            self._moves, self._end, self._sound = moves, end, min(self._sound, shared)

    def advance(self) -> set[Cell]:
        """Lays a frame's share of the route, and returns the cells that changed."""
        changed, moves = set(), self._moves
        for _ in range(STEPS_A_FRAME):
            if len(self._laid) > self._sound:
                cell, piece = self._laid.pop()
                self.pieces[cell][piece] -= 1
            elif self.unfinished:
                index = len(moves) - self._sound
                piece = moves[index - 1] if index else "", moves[index : index + 1]
                cell = neighbour(self._laid[-1][0], OPPOSITE[piece[1]]) if piece[1] else self._end
                self._laid.append((cell, piece))
                self.pieces[cell][piece] += 1
                self._sound += 1
            else:
                break
            changed.add(cell)
        return changed

    def sprites(self, cell: Cell, size: int) -> list[Surface]:
        pieces = self.pieces.get(cell, ())
        return [_sprite(piece, self.style, size) for piece in pieces if self.pieces[cell][piece]]


def legend(style: Style, size: int) -> Surface:
    """A short sample of a style."""
    sample = _sprite(("R", "R"), style._replace(offset=0), 2 * size)
    return sample.subsurface(0, size // 2, size * 3 // 4, size)


@lru_cache(maxsize=200)
def _sprite(piece: Piece, style: Style, size: int) -> Surface:
    """A piece, drawn as if John came in heading up, and then turned."""
    into, out = piece
    angle = ANGLES[into or out]
    o = style.offset
    x, bend = 32 + o, min(10, 30 - o)
    turn = (ANGLES[out] - angle) % 360 if into and out else None
    if turn is None:
        path = f"M{x} 66V36" if into else f"M{x} 32V-2"
    else:
        path = {
            0: f"M{x} 66V-2",
            90: f"M{x} 66V{x + bend}q0 {-bend} {bend} {-bend}H66",
            180: f"M{x} 66V36A{o} {o} 0 0 0 {32 - o} 36V66",
            270: f"M{x} 66V{42 - o}q0 -10 -10 -10H-2",
        }[turn]
    body = f'<path d="{path}" stroke="{style.colour}" stroke-width="{style.width}"/>'
    if into and style.arrows:
        body += f'<path d="M{x} 48l9 14h-18Z" fill="{style.colour}"/>'
    elif into:
        arm = style.width * 0.28
        body += (
            f'<path d="M{x - arm} 60l{arm} -4.5l{arm} 4.5" stroke="#ffffff" stroke-width="2.2"/>'
        )
    pen = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
    return art.rasterise(f'<g transform="rotate({angle} 32 32)" {pen}>{body}</g>', size)
