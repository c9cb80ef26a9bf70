"""`check`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from game.cli.levels import existing_files, named_levels
from game.cli.status import NEGATIVE_VERDICT, NO_VERDICT, OK, complain
from game.cli.thinking import think, verdict
from game.design.difficulty import Difficulty, assess
from game.maze import InputError, Level, LevelError, counted
from game.maze.disk import level_files
from game.maze.pack_file import find_pack_file, is_pack_file, read_pack_file
from game.solver import Solver, Undecided, Unsolvable, finish


def check(options: Namespace) -> int:
    return check_paths(options.paths, options.time_limit, options.json)


def check_paths(paths: list[Path], seconds: float, as_json: bool = False) -> int:
    """Reports on every level, and on each `pack.toml` that has something wrong with it.
    Raises InputError, before it starts, for a path with no levels."""
    found = {path: existing_files(path) for path in paths}
    files = [file for path in paths for file in found[path] if not is_pack_file(file)]
    passed = failed = undecided = 0
    for path in found:
        for pack_file in _pack_files(path, found[path]):
            if not _check_pack_file(pack_file, as_json):
                failed += 1
    for file in files:
        try:
            levels = named_levels(file)
        except InputError as error:
            _report_failure(str(file), error, as_json)
            failed += 1
            continue
        for name, level in levels:
            try:
                rated = rate(level, seconds)
            except Undecided as error:
                _report_failure(name, error, as_json)
                undecided += 1
            except InputError as error:
                _report_failure(name, error, as_json)
                failed += 1
            else:
                print(_json(name, rated) if as_json else _text(name, level, rated))
                passed += 1
    if not as_json:
        summary = f"{counted(passed, 'level')} good, {failed} failed"
        print(f"{summary}, {undecided} undecided" if undecided else summary)
    if undecided:
        return NO_VERDICT
    return NEGATIVE_VERDICT if failed else OK


def _pack_files(path: Path, files: list[Path]) -> list[Path]:
    """The path itself if it is one, or those in the folders between it and its level files."""
    if is_pack_file(path):
        return [path]
    folders = {folder for file in files for folder in file.parents if folder.is_relative_to(path)}
    return sorted(filter(None, map(find_pack_file, folders)))


def _check_pack_file(file: Path, as_json: bool) -> bool:
    """Reports its defects or its warnings, and returns whether it is good."""
    try:
        warnings = read_pack_file(file, level_files(file.parent)).warnings
    except LevelError as error:
        _report_failure(str(file), error, as_json)
        return False
    for warning in warnings:
        print(warning, file=sys.stderr)
    return True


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


def _json(name: str, rated: Difficulty) -> str:
    return json.dumps(
        {
            "level": name,
            "par": rated.par,
            "proven": rated.proven,
            "difficulty": rated.score,
            "grade": rated.grade,
            "defects": [],
        }
    )


def _report_failure(name: str, error: InputError, as_json: bool) -> None:
    complain(error, name)
    if as_json:
        line = {
            "level": name,
            "par": None,
            "proven": isinstance(error, Unsolvable),
            "difficulty": None,
            "grade": None,
            "defects": _defects(error),
        }
        print(json.dumps(line))


def _defects(error: InputError) -> list[dict[str, object]]:
    if isinstance(error, Undecided):  # which is no fault of the level's
        return []
    if isinstance(error, LevelError):
        return [defect._asdict() for defect in error.defects]
    return [{"line": None, "column": None, "cause": str(error)}]
