"""`judge`, `solve` and `score`."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator

from game.cli.levels import named_levels
from game.cli.status import OK, complain
from game.cli.thinking import think, verdict
from game.maze import InputError, Level, Run, counted, read_level
from game.maze.formats.judge import read_judge
from game.solver import Review, Route, Solver, Unsolvable, finish, review

NO_ROUTE = -1  # the judge's answer where a chest is cut off


def judge(_: Namespace) -> int:
    for level in read_judge(lambda size: os.read(sys.stdin.fileno(), size), "<stdin>"):
        solver = Solver(level)
        try:
            print(solver.left(solver.start))
        except Unsolvable:
            print(NO_ROUTE)
    return OK


def solve(options: Namespace) -> int:
    status = OK
    for path in options.levels:
        try:
            levels = named_levels(path)
        except InputError as error:
            status = max(status, complain(error))
            continue
        for name, level in levels:
            status = max(status, _solve_level(name, level, options))
    return status


def score(options: Namespace) -> int:
    moves = re.sub(r"[\s,]", "", options.moves).upper()
    run = Run.of(read_level(options.level), moves)
    solver = Solver(run.level)
    try:
        think(solver, options.time_limit)
    except Unsolvable as error:
        return complain(error, options.level)
    result = finish(review(solver, run, options.time_limit))
    if options.json:
        print(_review_json(result))
    else:
        print("\n".join(_review_lines(result)))
    return OK


def _solve_level(name: str, level: Level, options: Namespace) -> int:
    solver = Solver(level)
    try:
        think(solver, options.time_limit)
    except Unsolvable as error:
        if options.json:
            print(_no_route_json(name))
        return complain(error, name)
    except KeyboardInterrupt:
        if solver.known(solver.start):
            _print_route(name, finish(solver.route()), options.json)
        raise
    _print_route(name, finish(solver.route()), options.json)
    return OK


def _print_route(name: str, route: Route, as_json: bool) -> None:
    if as_json:
        text = _route_json(name, route)
    else:
        text = f"{name}: {verdict(route.par, route.lower_bound)}\n{route.moves}"
    print(text, flush=True)


def _route_json(name: str, route: Route) -> str:
    return json.dumps(
        {
            "level": name,
            "par": route.par,
            "proven": route.proven,
            "lower_bound": route.lower_bound,
            "moves": route.moves,
        }
    )


def _no_route_json(name: str) -> str:
    return json.dumps(
        {"level": name, "par": None, "proven": True, "lower_bound": None, "moves": None}
    )


def _review_json(result: Review) -> str:
    return json.dumps(
        {
            "steps": result.run.steps,
            "par": result.par,
            "proven": result.proven,
            "complete": result.run.complete,
            "stars": result.stars,
            "wasted": result.wasted,
            "mistakes": [mistake.as_json() for mistake in result.mistakes],
            "best": result.best.moves,
            "beaten": result.beaten,
        }
    )


def _review_lines(result: Review) -> Iterator[str]:
    run = result.run
    par = "par" if result.proven else "best known"
    best = "best" if result.proven else "best known"
    if run.complete:
        outcome = counted(result.stars, "star")
    else:
        outcome = f"not finished, {counted(len(run.state.chests), 'chest')} to go"
    yield f"{counted(run.steps, 'step')}, {par} {result.par}: {outcome}"
    if result.beaten:
        yield f"You beat the best known route, which took {result.beaten} steps."
    for mistake in result.mistakes:
        yield f"{mistake}. The {best} route from there: {mistake.better}"
