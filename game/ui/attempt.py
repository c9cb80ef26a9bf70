"""A run with its undo and redo, and whether it had help."""

from game.maze import Run
from game.ui.progress import Result


class Attempt:
    """One undo takes back one action: a step, or a whole walk to a tapped cell, or a restart."""

    def __init__(self, start: Result) -> None:
        self.run, self.helped = start
        self._walks: dict[int, int] = {}  # the step at which each walk ended, and began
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
        if steps := self.run.steps:
            began = self._walks.pop(steps, steps - 1)
            self._undone.append(self.run.moves[began:])
            self.run = self.run.first(began)
        elif self._restarted:
            self.run, helped = self._restarted.pop()
            self.helped, self._undone = self.helped or helped, []

    def redo(self) -> None:
        if self._undone:
            self._advance(self._undone.pop())

    def restart(self) -> None:
        if self.run.steps:
            self._restarted.append(self.result)
        self.run, self.helped, self._walks, self._undone = Run.of(self.run.level), False, {}, []

    def _advance(self, moves: str) -> None:
        self._walks[self.run.steps + len(moves)] = self.run.steps
        self.run = self.run.then(moves)
