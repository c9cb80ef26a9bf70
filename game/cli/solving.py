"""The `solve` and `score` commands: the best route, and a run compared with it."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from time import monotonic

from game.cli.levels import named_levels
from game.cli.progress import describe_par, plan_with_progress
from game.cli.status import OK, complain
from game.maze import InputError, Level, Run, counted, read_level
from game.maze.errors import escaped
from game.solver import Review, Route, Solver, Undecided, Unsolvable, finish, review_run
from game.solver.review import wording

MOST_MOVES_SHOWN = 200  # of the route after each mistake, in text; JSON has them all


def solve(options: Namespace) -> int:
    return max(_solve_file(path, options) for path in options.levels)


def score(options: Namespace) -> int:
    moves = re.sub(r"[\s,]", "", options.moves).upper()
    run = Run.of(read_level(options.level), moves)
    solver = Solver(run.level)
    deadline = monotonic() + options.time_limit
    try:
        plan_with_progress(solver, options.time_limit)
        result = finish(review_run(solver, run, deadline - monotonic()))
    except (Unsolvable, Undecided) as error:
        return complain(error, options.level)
    sys.stdout.writelines(_review_json(result) if options.json else _review_lines(result))
    return OK


def _solve_file(path: Path, options: Namespace) -> int:
    try:
        levels = named_levels(path)
    except InputError as error:
        return complain(error)
    return max(_solve_level(name, level, options) for name, level in levels)


def _solve_level(name: str, level: Level, options: Namespace) -> int:
    solver = Solver(level)
    try:
        plan_with_progress(solver, options.time_limit)
    except (Unsolvable, Undecided) as error:
        if options.json:
            print(_route_json(name, None, proven=isinstance(error, Unsolvable)))
        return complain(error, name)
    except KeyboardInterrupt:
        if solver.known(solver.start):
            _print_route(name, finish(solver.route()), options.json)
        raise
    _print_route(name, finish(solver.route()), options.json)
    return OK


def _print_route(name: str, route: Route, as_json: bool) -> None:
    if as_json:
        print(_route_json(name, route, route.proven))
    else:
        print(f"{escaped(name)}: {describe_par(route.par, route.lower_bound)}\n{route.moves}")


def _route_json(name: str, route: Route | None, proven: bool) -> str:
    par, bound, moves = (route.par, route.lower_bound, route.moves) if route else (None, None, None)
    line = {"level": name, "par": par, "proven": proven, "lower_bound": bound, "moves": moves}
    return json.dumps(line)


def _review_json(result: Review) -> Iterator[str]:
    """One line, in pieces, so that only one mistake's route is in memory at a time."""
    before = {
        "steps": result.run.steps,
        "par": result.par,
        "proven": result.proven,
        "complete": result.run.complete,
        "stars": result.stars,
        "wasted": result.wasted,
    }
    rank, nearest = finish(result.rank()), finish(result.nearest_first())
    after = {
        "best": result.best.moves,
        "beaten": result.beaten,
        "lost": result.lost,
        "rank": rank.shorter + 1 if rank else None,
        "orders": rank.orders if rank else None,
        "nearest_first": nearest.moves if nearest.complete else None,
    }
    yield json.dumps(before).removesuffix("}") + ', "mistakes": ['
    for index, mistake in enumerate(result.mistakes):
        yield (", " if index else "") + json.dumps(mistake.as_json())
    yield "], " + json.dumps(after).removeprefix("{") + "\n"


def _review_lines(result: Review) -> Iterator[str]:
    run = result.run
    par = "par" if result.proven else "best known"
    best = "best" if result.proven else "best known"
    if run.complete:
        outcome = counted(result.stars, "star")
    else:
        standing = "stuck" if None in result.wasted else "not finished"
        outcome = f"{standing}, {counted(len(run.state.chests), 'chest')} to go"
    yield f"{counted(run.steps, 'step')}, {par} {result.par}: {outcome}\n"
    if result.beaten:
        yield f"You beat the best known route, which took {result.beaten} steps.\n"
    if any(result.lost.values()):
        yield from _summary(result)
    for mistake in result.mistakes:
        where = "before it" if mistake.cost is None else "there"
        cause, why, advice, _ = mistake.words(mistake.reason, with_places=True)
        yield f"{mistake.heading(cause)}.\n"
        yield from (f"  {sentences}\n" for sentences in (why, advice) if sentences)
        yield f"  The {best} route from {where}: {_abridged(mistake.better)}\n"


def _summary(result: Review) -> Iterator[str]:
    yield f"{result.summary()}\n"
    if rank := finish(result.rank()):
        yield f"{wording.rank(rank.shorter, rank.orders)}\n"
    nearest = finish(result.nearest_first())
    yield f"{wording.nearest_first(nearest.steps if nearest.complete else None)}\n"


def _abridged(moves: str) -> str:
    if len(moves) <= MOST_MOVES_SHOWN:
        return moves
    return f"{moves[:MOST_MOVES_SHOWN]}... ({len(moves)} steps)"
