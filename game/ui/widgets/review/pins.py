"""Marks that point at cells of a board, large enough to be seen however small its tiles are."""

from collections.abc import Collection, Iterable, Sequence

import pygame
from pygame import FRect

from game.maze import MOVES, Cell, neighbour
from game.maze.tiles import CHEST, FLOOR
from game.ui.drawing import art
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import GOLD, INK

RING_TILES, SMALLEST_RING = 1.35, 20
LABEL_SIZE, CAPTION_SIZE, LABEL_BOX, OVERLAP, PADDING = 15, 13, 20, 5, 12
SHADE_ALPHA, SHADE_EDGE = 150, 2
TINTED = frozenset((FLOOR, CHEST))  # any other tile is known by its own colour
SIDES = (0, -1), (0, 1), (1, 0), (-1, 0), (0.75, -0.75), (-0.75, -0.75), (0.75, 0.75), (-0.75, 0.75)
MOST_CELLS_TRIED = 12  # for one caption
ARROW_WEIGHT = 0.25  # covering an arrow's shaft, beside covering a chest


def draw_ring(canvas: Canvas, board: Board, cell: Cell, colour: str) -> None:
    ring = art.sprite("ring", canvas.px(_ring_side(canvas, board)), ink=colour)
    canvas.blit(ring, board.box(cell).center)


def draw_shade(canvas: Canvas, board: Board, cells: Collection[Cell]) -> None:
    """Outlines some cells as one area, in the motif's colour, and tints those that are plain."""
    area, tint = set(cells), pygame.Surface((board.camera.tile,) * 2)
    tint.fill(GOLD)
    tint.set_alpha(SHADE_ALPHA)
    edges = []
    for cell in area:
        box = board.box(cell)
        if not box.colliderect(board.rect):
            continue
        if board.level[cell] in TINTED:
            board.put(canvas.surface, tint, cell)
        for move, (down, right) in MOVES.items():
            if neighbour(cell, move) not in area:
                edges.append(box.move(right * (box.width - 1), down * (box.height - 1)).clip(box))
    for colour, width in (INK, SHADE_EDGE + 2), (GOLD, SHADE_EDGE):
        for edge in edges:
            canvas.fill(edge.inflate(width, width), colour)


class Labels:
    """Draws letters and captions, each where it covers least of what else is on a board."""

    def __init__(
        self, canvas: Canvas, board: Board, things: Iterable[Spot], arrows: Iterable[Cell]
    ) -> None:
        self._canvas, self._board = canvas, board
        self._things = [board.box(cell) for cell in things]
        self._arrows = [board.box(cell) for cell in arrows]

    def letter(self, cell: Cell, text: str, colour: str) -> None:
        """Puts a letter on the ring round a cell."""
        reach = _ring_side(self._canvas, self._board) / 2 - OVERLAP
        self._draw(text, LABEL_SIZE, colour, self._places(cell, LABEL_BOX, reach))

    def caption(self, cells: Sequence[Cell], text: str, colour: str) -> None:
        """Puts words beside an arrow's cells, near its middle if there is room."""
        width = self._canvas.width(text, CAPTION_SIZE) + PADDING
        reach = self._board.box(cells[0]).width / 2
        indexes = sorted(range(len(cells)), key=lambda index: abs(index - len(cells) // 2))
        tried = [cells[index] for index in indexes[:MOST_CELLS_TRIED]]
        places = [
            place
            for gap in (0, LABEL_BOX)
            for cell in tried
            for place in self._places(cell, width, reach + gap)
        ]
        self._draw(text, CAPTION_SIZE, colour, places)

    def _places(self, cell: Cell, width: float, reach: float) -> list[FRect]:
        box = FRect(0, 0, width, LABEL_BOX).move_to(center=self._board.box(cell).center)
        across, down = reach + width / 2, reach + LABEL_BOX / 2
        return [box.move(x * across, y * down) for x, y in SIDES]

    def _draw(self, text: str, size: int, colour: str, places: list[FRect]) -> None:
        box = min(places, key=self._harm)
        self._things.append(box.inflate(2 * LABEL_BOX, 0))  # so that no two read as one phrase
        self._canvas.pill(box, colour)
        self._canvas.text(text, box.center, size)

    def _harm(self, box: FRect) -> tuple[bool, int]:
        covered = _overlap(box, self._things) + ARROW_WEIGHT * _overlap(box, self._arrows)
        return not self._board.rect.contains(box), round(covered / LABEL_BOX)


def _overlap(box: FRect, others: list[FRect]) -> float:
    parts = (box.clip(others[index]) for index in box.collidelistall(others))
    return sum(part.width * part.height for part in parts)


def _ring_side(canvas: Canvas, board: Board) -> float:
    return max(board.camera.tile / canvas.scale * RING_TILES, SMALLEST_RING)
