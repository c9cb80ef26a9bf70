"""The `check` command, which validates levels and reports their par and difficulty."""

import json
import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from game.cli.levels import Found, LevelFile, find_levels
from game.cli.progress import describe_par, finish_with_progress
from game.cli.status import NEGATIVE_VERDICT, NO_VERDICT, OK, complain
from game.design.difficulty import Difficulty, assess_by
from game.maze import InputError, Level, LevelError, counted
from game.maze.disk import level_files
from game.maze.errors import escaped
from game.maze.pack_file import find_pack_file, is_pack_file, read_pack_file
from game.maze.pack_file.contents import Files, settings_in
from game.maze.pack_file.reading import Reading
from game.solver import Deadline, Solver, Undecided, Unsolvable

NOT_RATED = "not rated within the time limit"


class Rating(NamedTuple):
    par: int  # or the best known
    bound: int  # that no route can beat
    difficulty: Difficulty | None  # None if there was no time for it

    @property
    def proven(self) -> bool:
        return self.bound == self.par


def check(options: Namespace) -> int:
    return check_paths(options.paths, options.time_limit, options.json)


def check_paths(paths: list[Path], seconds: float, as_json: bool = False) -> int:
    """Reports on every level, and on each `pack.toml` that has something wrong with it.
    Raises InputError, before it starts, for a path with no levels."""
    found = {path: find_levels(path) for path in paths}
    statuses = [status for path in found for status in _check_pack(path, found[path], as_json)]
    for file in (file for path in paths for file in found[path].levels):
        if not is_pack_file(file.path):
            statuses += _check_file(file, seconds, as_json)
    if not as_json:
        passed, failed, undecided = map(statuses.count, (OK, NEGATIVE_VERDICT, NO_VERDICT))
        summary = f"{counted(passed, 'level')} good, {failed} failed"
        print(f"{summary}, {undecided} undecided" if undecided else summary)
    return max(statuses, default=OK)


def _check_file(file: LevelFile, seconds: float, as_json: bool) -> list[int]:
    """Reports on each level in a file, and returns an exit status for each."""
    try:
        levels = file.named_levels()
    except InputError as error:
        return [_report_failure(str(file.path), error, as_json)]
    return [_check_level(name, level, seconds, as_json) for name, level in levels]


def _check_level(name: str, level: Level, seconds: float, as_json: bool) -> int:
    try:
        rated = rate(level, Deadline(seconds))
    except InputError as error:
        return _report_failure(name, error, as_json)
    if as_json:
        print(_json(name, rated, rated.proven, []))
    else:
        size = f"{level.width}x{level.height}, {counted(len(level.chests), 'chest')}"
        par = describe_par(rated.par, rated.bound)
        print(f"{escaped(name)}: {size}, {par}, {rated.difficulty or NOT_RATED}")
    return OK


def _check_pack(path: Path, found: Found, as_json: bool) -> list[int]:
    """Reports on all but the levels, and returns an exit status for each bad `pack.toml`."""
    folders = {
        folder
        for file in found.levels
        for folder in file.path.parents
        if folder.is_relative_to(path)
    }
    if found.zipped:
        warnings = list(found.zipped.left_out)
        readings = [_zipped_settings(path, each, found.zipped.files) for each in sorted(folders)]
    else:
        warnings = []
        files = [path] if is_pack_file(path) else filter(None, map(find_pack_file, folders))
        readings = [read_pack_file(file, level_files(file.parent)) for file in sorted(files)]
    for warning in warnings + [each for reading in readings for each in reading.warnings]:
        print(warning, file=sys.stderr)
    errors = [reading.error for reading in readings if reading.error]
    return [_report_failure(error.source, error, as_json) for error in errors]


def _zipped_settings(path: Path, folder: Path, files: Files) -> Reading:
    """What the `pack.toml` in one folder of the zip at a path says."""
    top = "".join(f"{part}/" for part in folder.relative_to(path).parts)
    inside = {name.removeprefix(top): files[name] for name in files if name.startswith(top)}
    return settings_in(inside, f"{folder}{os.sep}")


def rate(level: Level, deadline: Deadline) -> Rating:
    """The level's par and difficulty, as far as they are found by a deadline."""
    if not level.chests:
        raise InputError("there is no chest to collect")
    solver = Solver(level)
    if difficulty := finish_with_progress(solver, assess_by(deadline, solver)):
        return Rating(difficulty.par, difficulty.bound, difficulty)
    plan = solver.known(solver.start)
    assert plan is not None, "a search ends with a plan, or raises"
    return Rating(plan.steps, plan.bound, None)


def _json(name: str, rated: Rating | None, proven: bool, defects: list[object]) -> str:
    par, difficulty = (rated.par, rated.difficulty) if rated else (None, None)
    score, grade = (difficulty.score, difficulty.grade) if difficulty else (None, None)
    line = {"level": name, "par": par, "proven": proven, "difficulty": score, "grade": grade}
    return json.dumps(line | {"defects": defects})


def _report_failure(name: str, error: InputError, as_json: bool) -> int:
    """Prints why a level or a file did not pass, and returns the exit status for that."""
    complain(error, name)
    if as_json:
        print(_json(name, None, isinstance(error, Unsolvable), _defects(error)))
    return NO_VERDICT if isinstance(error, Undecided) else NEGATIVE_VERDICT


def _defects(error: InputError) -> list[object]:
    if isinstance(error, Undecided):  # which is no fault of the level's
        return []
    if isinstance(error, LevelError):
        return [defect._asdict() for defect in error.defects]
    return [{"line": None, "column": None, "cause": str(error)}]
