"""`check`, `generate` and `convert`."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from game.cli import complain
from game.cli.solving import named_levels, think, verdict
from game.design import generator
from game.design.difficulty import assess
from game.maze import InputError, Level, counted, format_level, read_levels
from game.maze.disk import level_files, write_atomically
from game.maze.formats import format_for
from game.maze.level import parse_size
from game.maze.packs import PackSource
from game.solver import Solver, finish


def check(options: Namespace) -> int:
    return check_paths(options.paths, options.time_limit)


def check_paths(paths: Iterable[Path], seconds: float) -> int:
    """Reports on every level. The status is 1 if any fails, and 2 for a path with no levels."""
    passed = failed = 0
    for file in [file for path in paths for file in existing_files(path)]:
        try:
            levels = list(named_levels(file))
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
    return 1 if failed else 0


def existing_files(path: Path) -> list[Path]:
    """The level files at a path that the user gave, of which there must be some."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if not (files := level_files(path)):
        raise InputError(f"{path}: no level files in this folder")
    return files


def open_pack(path: Path | None) -> PackSource:
    """The levels to play: the campaign, or a path's, followed as they change. One file must be
    sound and solvable to start with; in a folder, one sound file is enough."""
    if path is None:
        return PackSource()
    existing_files(path)
    if path.is_file():
        for level in read_levels(path):
            finish(Solver(level).table())
    source = PackSource(path, live=True)
    pack = source.read()
    for error in pack.errors:
        print(error, file=sys.stderr)
    if not pack.entries:
        raise InputError(f"{path}: none of these levels can be read")
    return source


def generate(options: Namespace) -> int:
    request = options.chests, options.seed, options.style, options.difficulty
    level = finish(generator.generate(*parse_size(options.size), *request))
    sys.stdout.buffer.write(format_level(level).encode())
    if (grade := finish(assess(Solver(level))).grade) != options.difficulty:
        advice = "another seed, size or chest count may do better"
        print(
            f"treasure-maze: this is {grade}, not {options.difficulty}; {advice}", file=sys.stderr
        )
    return 0


def convert(options: Namespace) -> int:
    levels, target = read_levels(options.source), options.target
    if write_many := format_for(str(target)).write_many:
        texts = {target: write_many(levels)}
    elif len(levels) == 1:
        texts = {target: format_level(levels[0], str(target))}
    else:  # the other formats hold one level a file
        names = (target.with_stem(f"{target.stem}-{n}") for n in range(1, len(levels) + 1))
        texts = {
            path: format_level(level, str(path)) for path, level in zip(names, levels, strict=True)
        }
        if taken := [path for path in texts if path.exists()]:
            raise InputError(f"{taken[0]} exists; choose another name for the {len(levels)} files")
        print(*texts, sep="\n")
    for path, text in texts.items():
        write_atomically(path, text.encode())
    return 0


def _report(level: Level, seconds: float) -> str:
    if not level.chests:
        raise InputError("there is no chest to collect")
    solver = Solver(level)
    think(solver, seconds)
    plan = finish(solver.plan(solver.start, seconds=0))
    size = f"{level.width}x{level.height}, {counted(len(level.chests), 'chest')}"
    return f"{size}, {verdict(plan.steps, plan.bound)}, {finish(assess(solver))}"
