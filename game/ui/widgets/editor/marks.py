"""What the analysis draws on the editor's board, and samples of it for a legend."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from pygame import SRCALPHA, Surface

from game.design.analysis.findings import Outcome, Piece
from game.maze import Cell
from game.ui.drawing import art
from game.ui.drawing.board.board import Board
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.text import label
from game.ui.drawing.theme import GOLD, GOOD, INK, TEXT, Palette

UNUSED_SHADE, IDLE_SHADE = 62, 120  # opacities, of 255
IDLE_COLOUR, DECOY_COLOUR = "#d9d4e4", GOLD
UNDER_PIECE = 0.3, 0  # where its label is, in tiles from the middle of its first cell
# The least tiles, in layout units, that have room for shading, for figures and for labels.
SMALLEST_SHADED, SMALLEST_FIGURED, SMALLEST_LABELLED = 10, 14, 20
FIGURE_SHARE, LONG_FIGURE_SHARE, SHORT_FIGURE = 0.44, 0.34, 2  # of a tile; in characters
DECOY_SHARE = 0.3  # of a legend's sample, for the size of its word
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
    """Dims the idle pieces that are not decoys, and labels each as what it is."""
    for piece in idle:
        if piece not in decoys:
            shade(canvas, board, piece.cells, IDLE_SHADE)
        if has_room(canvas, board, SMALLEST_LABELLED):
            text, colour = ("decoy", DECOY_COLOUR) if piece in decoys else ("idle", IDLE_COLOUR)
            board.badge(canvas, text, piece.cells[0], colour, UNDER_PIECE, INK)


def mark_outcomes(
    canvas: Canvas, board: Board, outcomes: Mapping[Cell, Outcome], par: int | None
) -> None:
    """Gives each cell its change to par; or the new par itself, if the level has none now."""
    if has_room(canvas, board, SMALLEST_FIGURED):
        for cell in _in_view(board, outcomes):
            if image := outcome_sprite(outcomes[cell], par, board.camera.tile):
                board.put(canvas.surface, image, cell)


def mark_locks(canvas: Canvas, board: Board, locks: Collection[Cell]) -> None:
    corners = ((row + LOCK_CORNER, column + LOCK_CORNER) for row, column in _in_view(board, locks))
    board.stamp(canvas.surface, "locked", corners, LOCK_SIZE)


@lru_cache(maxsize=200)
def outcome_sprite(outcome: Outcome, par: int | None, size: int) -> Surface | None:
    """A cell's mark, which is light if one best order would be left. None if it has no mark."""
    if outcome.par is None:
        return None if par is None else art.sprite("unwinnable", size)
    if outcome.par == par:
        return art.sprite("one-order", size, ink=GOOD) if outcome.has_one_best_order else None
    text = str(outcome.par) if par is None else f"{outcome.par - par:+}"
    back, ink = (GOOD, INK) if outcome.has_one_best_order else (INK, TEXT)
    share = FIGURE_SHARE if len(text) <= SHORT_FIGURE else LONG_FIGURE_SHARE
    return _lettered(text, back, ink, share, size, "outcome")


def outcome_sample(outcome: Outcome, par: int | None, palette: Palette, size: int) -> Surface:
    return _on_floor(palette, size, outcome_sprite(outcome, par, size))


def unused_sample(palette: Palette, size: int) -> Surface:
    return _on_floor(palette, size, _shade(size, palette.void, UNUSED_SHADE))


def idle_sample(palette: Palette, size: int) -> Surface:
    dimmed = _shade(size, palette.void, IDLE_SHADE)
    return _on_floor(palette, size, art.sprite("chest", size), dimmed)


def decoy_sample(size: int) -> Surface:
    return _lettered("decoy", DECOY_COLOUR, INK, DECOY_SHARE, size, "label")


def _lettered(text: str, back: str, ink: str, share: float, size: int, shape: str) -> Surface:
    """A sprite with text on it, whose size is a share of the sprite's."""
    image = art.sprite(shape, size, ink=back).copy()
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
