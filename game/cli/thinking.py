"""Waiting for the solver, and saying what it found."""

import sys
from time import monotonic

from game.solver import Solver, finish

QUIET_SECONDS = 0.5  # a search shorter than this shows no progress
REFRESH_SECONDS = 0.2
CLEAR_LINE = "\r\033[K"


def think(solver: Solver, seconds: float) -> None:
    """Plans the level, with a line of progress if standard error is a terminal."""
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
                news = verdict(plan.steps, plan.bound) if plan else "measuring distances"
                shown = True
                _show_progress(f"{now - began:.0f} s: {news}")
                due = now + REFRESH_SECONDS
    finally:
        if shown:
            _show_progress("")


def verdict(steps: int, bound: int) -> str:
    """Par, or the best known where there is no proof."""
    if bound == steps:
        return f"par {steps}"
    return f"best known {steps} (at least {bound})"


def _show_progress(text: str) -> None:
    print(CLEAR_LINE + text, end="", file=sys.stderr, flush=True)
