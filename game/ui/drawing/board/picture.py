"""A level as a picture, for `render` and for the page's first look. Needs no display."""

import io
import os
from math import inf

import pygame
from pygame import Surface

from game.maze import Level, Run
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.john import John
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.lanes import BEST, SLIM, Lane, lane_cells
from game.ui.drawing.theme import Palette

LARGEST_TILE, LARGEST_SIDE = 64, 4096
NUMBER_EVERY = 10  # on a dense board, one chest in so many is numbered


def start_without_display() -> None:
    # SDL would otherwise turn SIGTERM into an event, which nothing here reads.
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_NO_SIGNAL_HANDLERS": "1"}
    pygame.display.init()
    pygame.display.set_mode((1, 1))
    pygame.font.init()


def picture(level: Level, palette: Palette, route: str = "", side: int = LARGEST_SIDE) -> Surface:
    """A level as the game shows it, with a route if one is given, at most `side` pixels a side."""
    columns, rows = level.width + 2, level.height + 2  # with the ring of wall
    tile = max(min(LARGEST_TILE, side // max(columns, rows)), 1)
    canvas = Canvas(Surface((columns * tile, rows * tile)).convert(), density=1)
    run = Run.of(level, route)
    board = Board(level, palette)
    lane = Lane(SLIM[BEST] if board.dense else BEST, lane_cells(run))
    while lane.unfinished:
        lane.advance()
    board.ground.set_lanes([lane])
    board.ground.seconds_a_frame = inf
    board.place(canvas, canvas.rect)
    board.camera.border = 1
    board.camera.show_whole()
    with board.drawing(canvas, level.john, level.chests):
        John(level, run.states[0]).draw(canvas.surface, board)
        if board.dense:
            _number_some_chests(canvas, board, run)
        else:
            board.number(canvas, run.pickups)
    return canvas.surface


def _number_some_chests(canvas: Canvas, board: Board, run: Run) -> None:
    for number, chest in enumerate(run.pickups, 1):
        if number == len(run.level.chests):
            board.flag(canvas.surface, chest, BEST.colour)
        elif number % NUMBER_EVERY == 0:
            board.badge(canvas, str(number), chest, BEST.colour, corner=(0, 0))


def png(image: Surface) -> bytes:
    buffer = io.BytesIO()
    pygame.image.save(image, buffer, "png")
    return buffer.getvalue()
