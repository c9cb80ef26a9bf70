"""Work that can be paused. A browser has no threads, so long work is a generator that yields
every millisecond or so, and its caller decides how long to go on."""

from collections.abc import Callable, Generator
from time import perf_counter
from typing import TypeVar

from game.maze import Run

STEPS_A_SLICE = 500
GRACE_SECONDS = 1.5  # past a time limit, so that a small level is done in full even with none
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


class Deadline:
    """The end of a time limit that begins now. Unlike `within`, it counts all time that passes."""

    def __init__(self, seconds: float) -> None:
        self._end = perf_counter() + seconds

    @property
    def left(self) -> float:
        """The seconds to the limit, which are those that may be spent on search."""
        return max(self._end - perf_counter(), 0)

    def half(self) -> "Deadline":
        """The deadline for the first of two tasks that share what is left."""
        half = Deadline(0)
        half._end = min((half._end + self._end) / 2, self._end)
        return half

    def fit(
        self, job: Job[T], grace: float = GRACE_SECONDS, may_stop: Callable[[], bool] = lambda: True
    ) -> Job[T | None]:
        """The result of a job, or None if it was dropped: at its first pause that is over `grace`
        seconds past the limit, and at which `may_stop` holds. By then it is not even begun."""
        while perf_counter() <= self._end + grace or not may_stop():
            try:
                next(job)
            except StopIteration as stop:
                result: T = stop.value
                return result
            yield
        return None


def continued(run: Run, moves: str) -> Job[Run]:
    """A run with more moves, which may be thousands. It is cut short if the level ends."""
    run = run.while_legal(moves[:STEPS_A_SLICE])
    for start in range(STEPS_A_SLICE, len(moves), STEPS_A_SLICE):
        yield
        run = run.while_legal(moves[start : start + STEPS_A_SLICE])
    return run
