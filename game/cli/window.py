"""`desktop`, `edit` and `render`: the commands that need pygame."""

import asyncio
import os
from argparse import Namespace
from pathlib import Path

import pygame

from game.cli.levels import open_pack, world_of
from game.cli.progress import finish_with_progress
from game.cli.signature import is_signed, signed
from game.cli.status import OK, complain
from game.hosts.desktop.host import Desktop, LocalDisk, start_display
from game.maze import InputError, parse_level, read_level
from game.maze.disk import check_writable, remove_leftovers, write_atomically
from game.maze.formats import format_for
from game.maze.pack_file.contents import PackReader
from game.maze.pack_file.source import PackSource, is_zip, unzip_file
from game.session.files import File
from game.session.store.drafts import NEW_LEVEL
from game.solver import Deadline, Solver, Undecided, Unsolvable, finish
from game.ui.app import App
from game.ui.drawing.board.picture import picture, png, start_without_display
from game.ui.drawing.looks import world_palette
from game.ui.host import Edit


def desktop(options: Namespace) -> int:
    source = open_pack(options.path)
    _need_display()
    asyncio.run(App(Desktop(source)).run())
    return OK


def edit(options: Namespace) -> int:
    request = _edit_request(options.level)
    _need_display()
    host = Desktop(PackSource())
    host.incoming.append(request)
    asyncio.run(App(host).run())
    return OK


def render(options: Namespace) -> int:
    _check_picture_target(options.target, options.force)
    deadline = Deadline(options.time_limit)
    solver = Solver(read_level(options.level))
    moves = ""
    if options.route:
        try:
            finish_with_progress(solver, solver.search(deadline))
        except (Unsolvable, Undecided) as error:
            return complain(error, options.level)
        moves = finish(solver.route()).moves
    start_without_display()
    palette = world_palette(*world_of(options.level))
    remove_leftovers(options.target)
    write_atomically(options.target, signed(png(picture(solver.level, palette, moves))))
    return OK


def _check_picture_target(path: Path, force: bool) -> None:
    if path.suffix.lower() != ".png":
        raise InputError(f"{path}: the picture's name must end in .png")
    check_writable(path)
    if force or not path.exists():
        return
    held = path.read_bytes()
    if held and not is_signed(held):
        advice = "choose another name, or replace it with --force"
        raise InputError(f"{path} was not made by `render`, or has changed: {advice}")


def _edit_request(path: Path | None) -> Edit | File:
    """What the editor opens: a file, which need not exist yet, or with no path the latest draft.
    A zip is opened as if it had been dropped on the window."""
    if path is None:
        return Edit()
    full_path = str(path.absolute())
    if not path.exists():
        format_for(str(path))  # refuses a name that could not be saved to
        return Edit(NEW_LEVEL, File(full_path, b""))
    file = LocalDisk().read(full_path)
    if is_zip(path):
        unzip_file(path, PackReader())  # so that a bad one is refused before a window opens
        return file
    return Edit(parse_level(file.data, str(path)), file)


def _need_display() -> None:
    """Without a screen SDL quietly picks a driver that shows nothing, unless one was asked for."""
    try:
        start_display()
    except pygame.error as error:
        raise InputError(f"no window can be opened: {error}") from None
    shows_nothing = pygame.display.get_driver() in ("dummy", "offscreen")
    if shows_nothing and "SDL_VIDEODRIVER" not in os.environ:
        raise InputError("no window can be opened: there is no display")
