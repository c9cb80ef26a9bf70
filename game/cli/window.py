"""`desktop`, `edit` and `render`: the commands that need pygame."""

import os
from argparse import Namespace

import pygame

from game.cli.levels import open_pack
from game.cli.status import OK, complain
from game.cli.thinking import think
from game.hosts import desktop as window
from game.maze import InputError, read_level
from game.maze.disk import write_atomically
from game.solver import Solver, Unsolvable, finish
from game.ui.picture import picture, png, start_without_display
from game.ui.theme import palette_for


def desktop(options: Namespace) -> int:
    source = open_pack(options.path)
    _need_display()
    window.play(source)
    return OK


def edit(options: Namespace) -> int:
    if options.level and options.level.exists():
        read_level(options.level)  # so that its defects are reported before a window opens
    _need_display()
    window.edit(options.level)
    return OK


def render(options: Namespace) -> int:
    if options.target.suffix.lower() != ".png":
        raise InputError(f"{options.target}: the picture's name must end in .png")
    solver = Solver(read_level(options.level))
    moves = ""
    if options.route:
        try:
            think(solver, options.time_limit)
        except Unsolvable as error:
            return complain(error, options.level)
        moves = finish(solver.route()).moves
    start_without_display()
    palette = palette_for(options.level.absolute().parent.name)
    write_atomically(options.target, png(picture(solver.level, palette, moves)))
    return OK


def _need_display() -> None:
    """Without a screen SDL quietly picks a driver that shows nothing, unless one was asked for."""
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"no window can be opened: {error}") from None
    shows_nothing = pygame.display.get_driver() in ("dummy", "offscreen")
    if shows_nothing and "SDL_VIDEODRIVER" not in os.environ:
        raise InputError("no window can be opened: there is no display")
