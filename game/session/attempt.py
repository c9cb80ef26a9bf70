"""A run with its undo and redo, and whether it had help."""

from game.maze import Run
from game.session.progress import Result


class Attempt:
    """One undo takes back one action: a step, or a whole walk to a tapped cell, or a restart."""

    def __init__(self, start: Result) -> None:
        self.run, self.helped = start
        self._walk_starts: dict[int, int] = {}  # by the step at which the walk ended
        self._undone: list[str] = []
        self._restarted: list[Result] = []

    @property
    def result(self) -> Result:
        return Result(self.run, self.helped)

    @property
    def can_undo(self) -> bool:
        return bool(self.run.steps or self._restarted)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def walk(self, moves: str) -> None:
        self._undone = []
        self._advance(moves)

    def undo(self) -> None:
        steps = self.run.steps
        if steps:
            began = self._walk_starts.pop(steps, steps - 1)
            self._undone.append(self.run.moves[began:])
            self.run = self.run.first(began)
        elif self._restarted:
            earlier = self._restarted.pop()
            self.run = earlier.run
            self.helped = self.helped or earlier.helped
            self._undone = []

    def redo(self) -> None:
        if self._undone:
            self._advance(self._undone.pop())

    def restart(self) -> None:
        if self.run.steps:
            self._restarted.append(self.result)
        self.run = Run.of(self.run.level)
        self.helped = False
        self._walk_starts = {}
        self._undone = []

    def _advance(self, moves: str) -> None:
        self._walk_starts[self.run.steps + len(moves)] = self.run.steps
        self.run = self.run.then(moves)
