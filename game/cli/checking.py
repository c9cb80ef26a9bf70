"""`check`."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from game.cli.levels import existing_files, named_levels
from game.cli.status import NEGATIVE_VERDICT, NO_VERDICT, OK, complain
from game.cli.thinking import think, verdict
from game.design.difficulty import Difficulty, assess
from game.maze import InputError, Level, counted
from game.solver import Solver, Undecided, finish


def check(options: Namespace) -> int:
    return check_paths(options.paths, options.time_limit)


def check_paths(paths: Iterable[Path], seconds: float) -> int:
    """Reports on every level. Raises InputError, before it starts, for a path with none."""
    files = [file for path in paths for file in existing_files(path)]
    passed = failed = undecided = 0
    for file in files:
        try:
            levels = named_levels(file)
        except InputError as error:
            complain(error)
            failed += 1
            continue
        for name, level in levels:
            try:
                rated = rate(level, seconds)
            except Undecided as error:
                complain(error, name)
                undecided += 1
            except InputError as error:
                complain(error, name)
                failed += 1
            else:
                print(_text(name, level, rated))
                passed += 1
    summary = f"{counted(passed, 'level')} good, {failed} failed"
    if undecided:
        print(f"{summary}, {undecided} undecided")
        return NO_VERDICT
    print(summary)
    return NEGATIVE_VERDICT if failed else OK


def rate(level: Level, seconds: float) -> Difficulty:
    """The level's difficulty, against the best route that a search finds."""
    if not level.chests:
        raise InputError("there is no chest to collect")
    solver = Solver(level)
    think(solver, seconds)
    return finish(assess(solver))


def _text(name: str, level: Level, rated: Difficulty) -> str:
    size = f"{level.width}x{level.height}, {counted(len(level.chests), 'chest')}"
    return f"{name}: {size}, {verdict(rated.par, rated.bound)}, {rated}"
