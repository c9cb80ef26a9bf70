"""`check`, `generate` and `convert`."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from game.cli.levels import existing_files, named_levels
from game.cli.status import NEGATIVE_VERDICT, OK, complain, warn
from game.cli.thinking import think, verdict
from game.design import generator
from game.design.difficulty import assess
from game.maze import InputError, Level, counted, format_level, read_levels
from game.maze.disk import write_atomically
from game.maze.formats import Format, format_for
from game.maze.level import parse_size
from game.solver import Solver, finish


def check(options: Namespace) -> int:
    return check_paths(options.paths, options.time_limit)


def check_paths(paths: Iterable[Path], seconds: float) -> int:
    """Reports on every level. Raises InputError, before it starts, for a path with none."""
    files = [file for path in paths for file in existing_files(path)]
    passed = failed = 0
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
            except InputError as error:
                complain(error, name)
                failed += 1
    print(f"{counted(passed, 'level')} good, {failed} failed")
    return NEGATIVE_VERDICT if failed else OK


def generate(options: Namespace) -> int:
    width, height = parse_size(options.size)
    job = generator.generate(
        width, height, options.chests, options.seed, options.style, options.difficulty
    )
    level = finish(job)
    sys.stdout.buffer.write(format_level(level).encode())
    grade = finish(assess(Solver(level))).grade
    if grade != options.difficulty:
        advice = "another seed, size or chest count may do better"
        warn(f"this is {grade}, not {options.difficulty}; {advice}")
    return OK


def convert(options: Namespace) -> int:
    levels = read_levels(options.source)
    target = options.target
    target_format = format_for(str(target))
    if len(levels) == 1:
        write_atomically(target, target_format.write(levels[0]).encode())
    elif target_format.write_many:
        write_atomically(target, target_format.write_many(levels).encode())
    else:
        _write_numbered(levels, target, target_format)
    return OK


def _write_numbered(levels: list[Level], target: Path, target_format: Format) -> None:
    """Writes a file a level, numbered from 1, unless any of those files exists."""
    files = {
        target.with_stem(f"{target.stem}-{number}"): level for number, level in enumerate(levels, 1)
    }
    for path in files:
        if path.exists():
            raise InputError(f"{path} exists; choose another name for the {len(files)} files")
    for path, level in files.items():
        write_atomically(path, target_format.write(level).encode())
    print(*files, sep="\n")


def _report(level: Level, seconds: float) -> str:
    if not level.chests:
        raise InputError("there is no chest to collect")
    solver = Solver(level)
    think(solver, seconds)
    plan = finish(solver.plan(solver.start, seconds=0))
    size = f"{level.width}x{level.height}, {counted(len(level.chests), 'chest')}"
    return f"{size}, {verdict(plan.steps, plan.bound)}, {finish(assess(solver))}"
