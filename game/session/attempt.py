"""A run with its undo and redo, and whether it had help."""

from typing import NamedTuple

from game.maze import Level, Result, Run

MOST_EARLIER_RUNS = 50
HELPED_MARK = "?"  # before the moves of an earlier run


class Snapshot(NamedTuple):
    """An attempt as it is stored."""

    moves: str = ""
    helped: bool = False
    reviewed: bool = False  # whether the best route was shown after the run was over
    earlier: tuple[str, ...] = ()  # the runs that restarts have replaced, oldest first


class Attempt:
    """One undo takes back one action: a step, or a whole walk to a tapped cell, or a restart."""

    def __init__(self, level: Level, stored: Snapshot) -> None:
        self.run = Run.of(level).while_legal(stored.moves)
        self.helped = stored.helped
        self._reviewed = stored.reviewed
        self._earlier = list(stored.earlier)
        self._walk_starts: dict[int, int] = {}  # each walk's first step, by its last
        self._undone: list[str] = []

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.run.moves, self.helped, self._reviewed, tuple(self._earlier))

    @property
    def result(self) -> Result:
        return Result(self.run, self.helped)

    @property
    def continues_helped(self) -> bool:
        """Whether a run that continues this one, after an undo or a retry, counts as helped."""
        return self.helped or self._reviewed

    @property
    def can_undo(self) -> bool:
        return bool(self.run.steps or self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def note_help(self) -> None:
        """Records that the player has seen some of the best route. A finished run keeps its
        mark, but any run that continues it counts as helped."""
        if self.run.complete:
            self._reviewed = True
        else:
            self.helped = True

    def walk(self, moves: str) -> None:
        """Takes the moves up to the first that is blocked, as one action."""
        self._undone = []
        self._advance(moves)

    def undo(self) -> None:
        steps = self.run.steps
        if steps:
            self.back_to(self._walk_starts.get(steps, steps - 1))
        elif self._earlier:
            earlier = self._earlier.pop()
            self.run = self.run.while_legal(earlier.removeprefix(HELPED_MARK))
            self.helped = self.helped or earlier.startswith(HELPED_MARK)
            self._undone = []

    def back_to(self, steps: int) -> None:
        """Undoes every step after the first `steps`, as one action."""
        self._undone.append(self.run.moves[steps:])
        self._walk_starts = {end: at for end, at in self._walk_starts.items() if end <= steps}
        self.run = self.run.first(steps)
        self.helped = self.continues_helped

    def redo(self) -> None:
        if self._undone:
            self._advance(self._undone.pop())

    def restart(self, start: Result | None = None) -> None:
        """Starts a new run, empty or from `start`. Undo leads back to the present one."""
        if self.run.steps:
            self._earlier.append(earlier_run(self.run.moves, self.continues_helped))
            del self._earlier[:-MOST_EARLIER_RUNS]
        self.run, self.helped = start or Result(self.run.first(0))
        self._reviewed = False
        self._walk_starts = {}
        self._undone = []

    def _advance(self, moves: str) -> None:
        began, self.run = self.run.steps, self.run.while_legal(moves)
        if self.run.steps > began:
            self._walk_starts[self.run.steps] = began


def earlier_run(moves: str, helped: bool) -> str:
    """The stored form of a replaced run: its moves, after a mark if it had help."""
    return HELPED_MARK + moves if helped else moves
