"""What the analysis draws on the editor's board, and samples of it for a legend."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from pygame import SRCALPHA, Surface

from game.design.analysis.findings import Outcome, Piece
from game.maze import Cell
from game.maze.tiles import TileKind
from game.ui.drawing import art
from game.ui.drawing.board.board import Board
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.text import label
from game.ui.drawing.theme import GOOD, INK, TEXT, Palette

UNUSED_SHADE, IDLE_SHADE = 62, 100  # opacities, of 255
ON_THE_WAY, IDLE, DECOY = "on-the-way", "idle", "decoy"  # the sprites that mark idle pieces
MARK_SIZE, MARK_CORNER = 0.4, 0.31  # tiles; it is at the bottom left, clear of numbers and locks
# The least tiles, in layout units, that have room for shading, for figures and for corner marks.
SMALLEST_SHADED, SMALLEST_FIGURED, SMALLEST_MARKED = 10, 14, 16
FIGURE_SHARE, LONG_FIGURE_SHARE, SHORT_FIGURE = 0.44, 0.34, 2  # of a tile; in characters
SAMPLE_MARK_SHARE = 0.55  # of a legend's sample
LOCK_SIZE, LOCK_CORNER = 0.5, -0.22  # tiles


def has_room(canvas: Canvas, board: Board, smallest: float) -> bool:
    return board.camera.tile >= smallest * canvas.scale


def shade(canvas: Canvas, board: Board, cells: Collection[Cell], opacity: int) -> None:
    if has_room(canvas, board, SMALLEST_SHADED):
        image = _shade(board.camera.tile, board.palette.void, opacity)
        for cell in _in_view(board, cells):
            board.put(canvas.surface, image, cell)


def mark_idle(
    canvas: Canvas, board: Board, idle: Iterable[Piece], decoys: Collection[Piece]
) -> None:
    """Marks a corner of each idle piece, and dims those that serve no purpose."""
    for piece in idle:
        mark = ON_THE_WAY if piece.kind is TileKind.CHEST else DECOY if piece in decoys else IDLE
        if mark == IDLE:
            shade(canvas, board, piece.cells, IDLE_SHADE)
        if has_room(canvas, board, SMALLEST_MARKED):
            row, column = piece.cells[0]
            corner = row + MARK_CORNER, column - MARK_CORNER
            board.stamp(canvas.surface, mark, [corner], MARK_SIZE)


def mark_outcomes(
    canvas: Canvas, board: Board, outcomes: Mapping[Cell, Outcome], now: Outcome
) -> None:
    """Marks each cell whose outcome differs from the level as it is now."""
    if has_room(canvas, board, SMALLEST_FIGURED):
        for cell in _in_view(board, outcomes):
            if image := outcome_sprite(outcomes[cell], now, board.camera.tile):
                board.put(canvas.surface, image, cell)


def mark_locks(canvas: Canvas, board: Board, locks: Collection[Cell]) -> None:
    corners = ((row + LOCK_CORNER, column + LOCK_CORNER) for row, column in _in_view(board, locks))
    board.stamp(canvas.surface, "locked", corners, LOCK_SIZE)


@lru_cache(maxsize=200)
def outcome_sprite(outcome: Outcome, now: Outcome, size: int) -> Surface | None:
    """A cell's mark, which is light if one best order would be left. It gives the change to par,
    or the new par if there is none now. None if nothing would change."""
    if outcome == now:
        return None
    if outcome.par is None:
        return None if now.par is None else art.sprite("unwinnable", size)
    if outcome.par == now.par:
        if outcome.has_one_best_order:
            return art.sprite("one-order", size, ink=GOOD)
        text = "tie"
    else:
        text = str(outcome.par) if now.par is None else f"{outcome.par - now.par:+}"
    back, ink = (GOOD, INK) if outcome.has_one_best_order else (INK, TEXT)
    share = FIGURE_SHARE if len(text) <= SHORT_FIGURE else LONG_FIGURE_SHARE
    return _lettered(text, back, ink, share, size)


def outcome_sample(outcome: Outcome, now: Outcome, palette: Palette, size: int) -> Surface:
    return _on_floor(palette, size, outcome_sprite(outcome, now, size))


def unused_sample(palette: Palette, size: int) -> Surface:
    return _on_floor(palette, size, _shade(size, palette.void, UNUSED_SHADE))


def idle_sample(mark: str, palette: Palette, size: int) -> Surface:
    dimmed = _shade(size, palette.void, IDLE_SHADE) if mark == IDLE else None
    piece = art.sprite("chest" if mark == ON_THE_WAY else "tile-ice", size)
    sample = _on_floor(palette, size, piece, dimmed)
    image = art.sprite(mark, round(size * SAMPLE_MARK_SHARE))
    sample.blit(image, image.get_rect(bottomleft=(0, size)))
    return sample


def route_sample(colour: str, size: int) -> Surface:
    return art.sprite("route-sample", size, ink=colour)


def _lettered(text: str, back: str, ink: str, share: float, size: int) -> Surface:
    """A sprite with text on it, whose size is a share of the sprite's."""
    image = art.sprite("outcome", size, ink=back).copy()
    letters = label(text, round(size * share), ink, size)
    image.blit(letters, letters.get_rect(center=image.get_rect().center))
    return image


def _on_floor(palette: Palette, size: int, *images: Surface | None) -> Surface:
    sample = Surface((size, size))
    sample.fill(palette.floor)
    for image in filter(None, images):
        sample.blit(image)
    return sample


@lru_cache(maxsize=8)
def _shade(size: int, colour: str, opacity: int) -> Surface:
    image = Surface((size, size), SRCALPHA)
    image.fill(f"{colour}{opacity:02x}")
    return image


def _in_view(board: Board, cells: Collection[Cell]) -> list[Cell]:
    """Those of some cells that show, found in a time that the view limits, not the level."""
    rows, columns = board.in_view()
    if len(cells) <= len(rows) * len(columns):
        return [cell for cell in cells if cell[0] in rows and cell[1] in columns]
    return [(row, column) for row in rows for column in columns if (row, column) in cells]
