"""Running the solver with a line of progress, and putting its par into words."""

import sys
from time import monotonic

from game.solver import Solver, finish

QUIET_SECONDS = 0.5  # a search shorter than this shows no progress
REFRESH_SECONDS = 0.2
CLEAR_LINE = b"\r\033[K"


def plan_with_progress(solver: Solver, seconds: float) -> None:
    """Finds a plan for the level. Progress is shown only if standard error is a terminal."""
    search = solver.plan(solver.start, seconds)
    if not sys.stderr.isatty():
        finish(search)
        return
    began = monotonic()
    due = began + QUIET_SECONDS
    shown = False
    try:
        for _ in search:
            now = monotonic()
            if now >= due:
                plan = solver.known(solver.start)
                found = describe_par(plan.steps, plan.bound) if plan else "measuring distances"
                shown = True
                _show_progress(f"{now - began:.0f} s: {found}")
                due = now + REFRESH_SECONDS
    finally:
        if shown:
            _show_progress("")


def describe_par(steps: int, bound: int) -> str:
    """Text such as "par 12", or "best known 12 (at least 10)" if par is not proven."""
    return f"par {steps}" if bound == steps else f"best known {steps} (at least {bound})"


def _show_progress(text: str) -> None:
    sys.stderr.buffer.write(CLEAR_LINE)
    print(text, end="", file=sys.stderr, flush=True)
