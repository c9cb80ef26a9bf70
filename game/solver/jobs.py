"""Work that can be paused. A browser has no threads, so long work is a generator that yields
every millisecond or so, and its caller decides how long to go on."""

from collections.abc import Generator
from time import perf_counter
from typing import TypeVar

from game.maze import Run

STEPS_A_SLICE = 500
T = TypeVar("T")
Job = Generator[None, None, T]


def finish(job: Job[T]) -> T:
    """The result of a job, run to its end."""
    try:
        while True:
            next(job)
    except StopIteration as stop:
        result: T = stop.value
        return result


def within(seconds: float, job: Job[object]) -> Job[float]:
    """Runs a job until it ends or has worked this long, and returns the seconds left over.
    Time spent paused is not counted."""
    while seconds > 0:
        began = perf_counter()
        try:
            next(job)
        except StopIteration:
            return max(seconds - (perf_counter() - began), 0)
        seconds -= perf_counter() - began
        yield
    return 0


def continued(run: Run, moves: str) -> Job[Run]:
    """A run with more moves, which may be thousands. It is cut short if the level ends."""
    run = run.while_legal(moves[:STEPS_A_SLICE])
    for start in range(STEPS_A_SLICE, len(moves), STEPS_A_SLICE):
        yield
        run = run.while_legal(moves[start : start + STEPS_A_SLICE])
    return run
