"""A level as a picture, for `render` and for the page's first look. Needs no display."""

import io
import os
from math import inf

import pygame
from pygame import Surface

from game.maze import Level, Run
from game.solver import finish
from game.ui.board import Board
from game.ui.canvas import Canvas
from game.ui.coach import arrivals
from game.ui.john import John
from game.ui.lanes import BEST, Lane
from game.ui.theme import Palette

LARGEST_TILE, LARGEST_SIDE = 64, 4096


def start_without_display() -> None:
    # SDL would otherwise turn SIGTERM into an event, which nothing here reads.
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_NO_SIGNAL_HANDLERS": "1"}
    pygame.display.init()
    pygame.display.set_mode((1, 1))
    pygame.font.init()


def picture(level: Level, palette: Palette, route: str = "", side: int = LARGEST_SIDE) -> Surface:
    """A level as the game shows it, with a route if one is given, at most `side` pixels a side."""
    tile = max(min(LARGEST_TILE, side // (max(level.width, level.height) + 2)), 1)
    surface = Surface(((level.width + 2) * tile, (level.height + 2) * tile)).convert()
    canvas, board, lane = Canvas(surface, 1), Board(level, palette), Lane(BEST)
    start = Run.of(level).state
    lane.show(level.john, route)
    while lane.unfinished:
        lane.advance()
    board.decorate([lane])
    board.patience = inf
    board.place(canvas, canvas.rect)
    board.camera.border = 1
    board.camera.zoom(0, (0, 0))
    board.draw(surface)
    John(start).draw(surface, board)
    board.number(canvas, finish(arrivals(start, route)))
    return surface


def png(image: Surface) -> bytes:
    buffer = io.BytesIO()
    pygame.image.save(image, buffer, "png")
    return buffer.getvalue()
