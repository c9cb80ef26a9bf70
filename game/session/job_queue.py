"""Work in the background, done a slice at a time between frames."""

from collections.abc import Hashable
from time import perf_counter

from game.solver import Job


class JobQueue:
    """Named jobs that take turns. A new job replaces any other of its name."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job[object]] = {}

    def __bool__(self) -> bool:
        return bool(self._jobs)

    def __contains__(self, name: Hashable) -> bool:
        return name in self._jobs

    def start(self, name: Hashable, job: Job[object]) -> None:
        self._jobs[name] = job

    def drop(self, name: Hashable) -> None:
        self._jobs.pop(name, None)

    def work(self, seconds: float) -> bool:
        """Advances the jobs for about this long, and returns whether any finished."""
        deadline = perf_counter() + seconds
        finished = False
        while self._jobs and perf_counter() < deadline:
            finished |= self.advance()
        return finished

    def drain(self) -> Job[None]:
        """A job that finishes every job in the queue."""
        while self._jobs:
            self.advance()
            if self._jobs:
                yield

    def advance(self) -> bool:
        """Does one slice of the next job, and returns whether that finished it."""
        name = next(iter(self._jobs))
        job = self._jobs.pop(name)
        self._jobs[name] = job  # now last in the queue
        try:
            next(job)
        except StopIteration:
            if self._jobs.get(name) is job:  # it may have started another under its own name
                del self._jobs[name]
            return True
        return False
