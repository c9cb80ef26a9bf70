"""`judge`, `solve` and `score`."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from time import monotonic

from game.cli import complain
from game.maze import InputError, Level, Run, counted, read_level, read_levels
from game.maze.formats.judge import read_judge
from game.solver import Review, Route, Solver, Unsolvable, finish, review

QUIET_SECONDS = 0.5  # a search shorter than this shows no progress


def judge(_: Namespace) -> int:
    for level in read_judge(lambda size: os.read(sys.stdin.fileno(), size), "<stdin>"):
        solver = Solver(level)
        try:
            print(solver.left(solver.start))
        except Unsolvable:
            print(-1)
    return 0


def solve(options: Namespace) -> int:
    status = 0
    for path in options.levels:
        try:
            levels = list(named_levels(path))
        except InputError as error:
            status = complain(error)
            continue
        for name, level in levels:
            solver = Solver(level)
            try:
                think(solver, options.time_limit)
            except Unsolvable as error:
                status = max(status, complain(error, name))
                if options.json:
                    print(_route_json(name, None))
            finally:  # Ctrl-C too prints the best so far
                if solver.known(solver.start):
                    route = finish(solver.route())
                    words = f"{name}: {verdict(route.par, route.lower_bound)}\n{route.moves}"
                    print(_route_json(name, route) if options.json else words, flush=True)
    return status


def score(options: Namespace) -> int:
    run = Run.of(
        read_level(options.level), "".join(options.moves.upper().replace(",", " ").split())
    )
    solver = Solver(run.level)
    try:
        think(solver, options.time_limit)
    except Unsolvable as error:
        return complain(error, options.level)
    result = finish(review(solver, run, options.time_limit))
    print(_review_json(result) if options.json else "\n".join(_review_lines(result)))
    return 0


def named_levels(path: Path) -> Iterator[tuple[str, Level]]:
    """The levels in a file, each with a name for messages."""
    levels = read_levels(path)
    for number, level in enumerate(levels, 1):
        yield f"{path} (maze {number})" if len(levels) > 1 else str(path), level


def think(solver: Solver, seconds: float) -> None:
    """Plans the level, with a line of progress if standard error is a terminal."""
    began, shown = monotonic(), False
    due = began + QUIET_SECONDS if sys.stderr.isatty() else float("inf")
    try:
        for _ in solver.plan(solver.start, seconds):
            if (now := monotonic()) >= due:
                plan = solver.known(solver.start)
                news = verdict(plan.steps, plan.bound) if plan else "measuring distances"
                print(f"\r\033[K{now - began:.0f} s: {news}", end="", file=sys.stderr, flush=True)
                due, shown = now + 0.2, True
    finally:
        if shown:
            print("\r\033[K", end="", file=sys.stderr, flush=True)


def verdict(steps: int, bound: int) -> str:
    """Par, or the best known where there is no proof."""
    return f"par {steps}" if bound == steps else f"best known {steps} (at least {bound})"


def _route_json(name: str, route: Route | None) -> str:
    keys = "par", "proven", "lower_bound", "moves"
    values = (
        (route.par, route.proven, route.lower_bound, route.moves)
        if route
        else (None, True, None, None)
    )
    return json.dumps({"level": name, **dict(zip(keys, values, strict=True))})


def _review_json(result: Review) -> str:
    return json.dumps(
        {
            "steps": result.run.steps,
            "par": result.par,
            "proven": result.proven,
            "complete": result.run.complete,
            "stars": result.stars,
            "wasted": result.wasted,
            "mistakes": [asdict(mistake) for mistake in result.mistakes],
            "best": result.best.moves,
            "beaten": result.beaten,
        }
    )


def _review_lines(result: Review) -> Iterator[str]:
    run, best = result.run, "best" if result.proven else "best known"
    outcome = f"not finished, {counted(len(run.state.chests), 'chest')} to go"
    if run.complete:
        outcome = counted(result.stars, "star")
    par = "par" if result.proven else "best known"
    yield f"{counted(run.steps, 'step')}, {par} {result.par}: {outcome}"
    if result.beaten:
        yield f"You beat the best known route, which took {result.beaten} steps."
    for mistake in result.mistakes:
        yield f"{mistake}. The {best} route from there: {mistake.better}"
