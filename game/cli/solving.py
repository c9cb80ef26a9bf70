"""The `solve` and `score` commands: the best route, and a run compared with it."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.cli.levels import for_each_level
from game.cli.progress import describe_par, finish_with_progress
from game.cli.status import OK, complain, warn_of_omission
from game.maze import Level, Run, counted, read_level
from game.maze.errors import escaped
from game.solver import (
    Deadline,
    Job,
    Mistake,
    Motif,
    Review,
    Route,
    Solver,
    Undecided,
    Unsolvable,
    finish,
    review_by,
)
from game.solver.review import wording
from game.solver.review.orders import Rank

MOST_MOVES_SHOWN = 200  # of the route after each mistake, in text; JSON has them all


class Explanation(NamedTuple):
    words: wording.Words
    better: str
    motif: Motif


class Comparisons(NamedTuple):
    rank: Rank | None
    nearest_first: Run


def solve(options: Namespace) -> int:
    return for_each_level(options.levels, partial(_solve_level, options=options))


def score(options: Namespace) -> int:
    deadline = Deadline(options.time_limit)
    moves = re.sub(r"[\s,]", "", options.moves).upper()
    run = Run.of(read_level(options.level), moves)
    solver = Solver(run.level)
    try:
        result = finish_with_progress(solver, review_by(deadline, solver, run))
    except (Unsolvable, Undecided) as error:
        return complain(error, options.level)
    if not result.itemised:
        warn_of_omission("the review of each step")
    sys.stdout.writelines((_review_json if options.json else _review_lines)(result, deadline))
    return OK


def _solve_level(name: str, level: Level, options: Namespace) -> int:
    deadline, solver = Deadline(options.time_limit), Solver(level)
    try:
        finish_with_progress(solver, solver.search(deadline))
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


def _review_json(result: Review, deadline: Deadline) -> Iterator[str]:
    """One line, in pieces, so that only one mistake's route is in memory at a time."""
    before = {
        "steps": result.run.steps,
        "par": result.par,
        "proven": result.proven,
        "complete": result.run.complete,
        "stars": result.stars,
        "wasted": result.wasted if result.itemised else None,
    }
    rank, nearest = _compared(result, deadline) or (None, None)
    after = {
        "best": result.best.moves,
        "beaten": result.beaten,
        "lost": result.lost if result.itemised else None,
        "rank": rank.shorter + 1 if rank else None,
        "orders": rank.orders if rank else None,
        "nearest_first": nearest.moves if nearest and nearest.complete else None,
    }
    if not result.itemised:
        yield json.dumps(before | {"mistakes": None} | after) + "\n"
        return
    yield json.dumps(before).removesuffix("}") + ', "mistakes": ['
    for index, (mistake, explanation) in enumerate(_explained(result, deadline)):
        yield (", " if index else "") + json.dumps(_mistake_json(mistake, explanation))
    yield "], " + json.dumps(after).removeprefix("{") + "\n"


def _mistake_json(mistake: Mistake, explanation: Explanation | None) -> dict[str, int | str | None]:
    words, better, motif = explanation or (None, None, None)
    return {
        "step": mistake.step,
        "last_step": mistake.last_step,
        "cost": mistake.cost,
        "kind": mistake.kind,
        "motif": motif,
        "cause": words.cause if words else None,
        "why": words.why if words else None,
        "advice": words.advice if words else None,
        "better": better,
    }


def _review_lines(result: Review, deadline: Deadline) -> Iterator[str]:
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
        yield from _summary(result, deadline)
    for mistake, explanation in _explained(result, deadline):
        if explanation is None:
            yield f"{mistake.heading()}.\n"
            continue
        where = "before it" if mistake.cost is None else "there"
        cause, why, advice, _ = explanation.words
        yield f"{mistake.heading(cause)}.\n"
        yield f"  {wording.lesson(explanation.motif)}\n"
        yield from (f"  {sentences}\n" for sentences in (why, advice) if sentences)
        yield f"  The {best} route from {where}: {_abridged(explanation.better)}\n"


def _summary(result: Review, deadline: Deadline) -> Iterator[str]:
    yield f"{result.summary()}\n"
    if comparisons := _compared(result, deadline):
        rank, nearest = comparisons
        if rank:
            yield f"{wording.rank(rank.shorter, rank.orders)}\n"
        yield f"{wording.nearest_first(nearest.steps if nearest.complete else None)}\n"


def _compared(result: Review, deadline: Deadline) -> Comparisons | None:
    """How the run's order compares with others, if half of the time left is enough to tell."""

    def compare() -> Job[Comparisons]:
        return Comparisons((yield from result.rank()), (yield from result.nearest_first()))

    comparisons = finish(deadline.half().fit(compare()))
    if comparisons is None:
        warn_of_omission("the comparison with other orders")
    return comparisons


def _explained(result: Review, deadline: Deadline) -> Iterator[tuple[Mistake, Explanation | None]]:
    """Each mistake, with its explanation for as long as there is time."""

    def explain(mistake: Mistake) -> Job[Explanation]:
        reason = yield from mistake.explain()
        words = mistake.words(reason, with_places=True)
        return Explanation(words, (yield from mistake.spell_out()), reason.motif)

    omitted = 0
    for mistake in result.mistakes:
        explanation = finish(deadline.fit(explain(mistake)))
        omitted += explanation is None
        yield mistake, explanation
    if omitted:
        warn_of_omission(f"the reasons for {counted(omitted, 'mistake')}")


def _abridged(moves: str) -> str:
    if len(moves) <= MOST_MOVES_SHOWN:
        return moves
    return f"{moves[:MOST_MOVES_SHOWN]}... ({len(moves)} steps)"
