"""`check`."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from game.cli.levels import existing_files, named_levels
from game.cli.status import NEGATIVE_VERDICT, NO_VERDICT, OK, complain
from game.cli.thinking import think, verdict
from game.design.difficulty import Difficulty, assess
from game.maze import InputError, Level, counted
from game.solver import Plan, Solver, Undecided, finish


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
                print(f"{name}: {_report(level, seconds)}")
                passed += 1
            except Undecided as error:
                complain(error, name)
                undecided += 1
            except InputError as error:
                complain(error, name)
                failed += 1
    summary = f"{counted(passed, 'level')} good, {failed} failed"
    if undecided:
        print(f"{summary}, {undecided} undecided")
        return NO_VERDICT
    print(summary)
    return NEGATIVE_VERDICT if failed else OK


def rate(level: Level, seconds: float) -> tuple[Plan, Difficulty]:
    """The best plan that a search finds, and the level's difficulty as measured against it."""
    solver = Solver(level)
    think(solver, seconds)
    return finish(solver.plan(solver.start, seconds=0)), finish(assess(solver))


def _report(level: Level, seconds: float) -> str:
    if not level.chests:
        raise InputError("there is no chest to collect")
    plan, difficulty = rate(level, seconds)
    size = f"{level.width}x{level.height}, {counted(len(level.chests), 'chest')}"
    return f"{size}, {verdict(plan.steps, plan.bound)}, {difficulty}"
