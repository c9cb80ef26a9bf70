"""Running the solver with a line of progress, and putting its par into words."""

import sys
from time import monotonic
from typing import TypeVar

from game.solver import Job, Solver, finish

QUIET_SECONDS = 0.5  # a search shorter than this shows no progress
REFRESH_SECONDS = 0.2
CLEAR_LINE = b"\r\033[K"
T = TypeVar("T")


def finish_with_progress(solver: Solver, job: Job[T]) -> T:
    """The result of a job that uses a solver. Its par so far is shown only if standard error is a
    terminal."""
    if not sys.stderr.isatty():
        return finish(job)
    began = monotonic()
    due = began + QUIET_SECONDS
    shown = False
    try:
        while True:
            next(job)
            now = monotonic()
            if now >= due:
                plan = solver.known(solver.start)
                found = describe_par(plan.steps, plan.bound) if plan else "measuring distances"
                shown = True
                _show_progress(f"{now - began:.0f} s: {found}")
                due = now + REFRESH_SECONDS
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        if shown:
            _show_progress("")


def describe_par(steps: int, bound: int) -> str:
    """Text such as "par 12", or "best known 12 (at least 10)" if par is not proven."""
    return f"par {steps}" if bound == steps else f"best known {steps} (at least {bound})"


def _show_progress(text: str) -> None:
    sys.stderr.buffer.write(CLEAR_LINE)
    print(text, end="", file=sys.stderr, flush=True)
