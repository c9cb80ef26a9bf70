"""A run with its undo and redo, and whether it had help."""

from typing import NamedTuple

from game.maze import Level, Result, Run

MOST_EARLIER_RUNS = 50
# Before the moves of an earlier run: it had help, or the best route was shown once it was over.
HELPED_MARK, REVIEWED_MARK = "?", "!"


class Snapshot(NamedTuple):
    """An attempt as it is stored."""

    moves: str = ""
    helped: bool = False
    reviewed: bool = False  # whether the best route was shown after the run was over
    earlier: tuple[str, ...] = ()  # the runs that restarts have replaced, oldest first


class _Undone(NamedTuple):
    """What a redo brings back: some steps, or with none the run that a restart began."""

    moves: str
    helped: bool  # whether the run had help before the undo


class Attempt:
    """One undo takes back one action: a step, or a whole walk to a tapped cell, or a restart."""

    run: Run
    helped: bool
    _reviewed: bool
    _walk_starts: dict[int, int]  # each walk's first step, by its last

    def __init__(self, level: Level, stored: Snapshot) -> None:
        self._take_up(Run.of(level), stored)
        self._earlier = list(stored.earlier)
        self._undone: list[_Undone] = []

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
    def is_restarted(self) -> bool:
        """Whether another run came before this one."""
        return bool(self._earlier)

    @property
    def can_undo(self) -> bool:
        return bool(self.run.steps or self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def undo_changes_run(self) -> bool:
        """Whether an undo would leave this run for an earlier one."""
        return not self.run.steps and bool(self._earlier)

    @property
    def redo_changes_run(self) -> bool:
        """Whether a redo would leave this run for a later one."""
        return bool(self._undone) and not self._undone[-1].moves

    def had_help_since(self, moves: str) -> bool:
        """Whether there was help in the latest run with these moves, or after it."""
        for run in self.snapshot, *map(_snapshot_of, reversed(self._earlier)):
            if run.helped or run.reviewed:
                return True
            if run.moves == moves:
                break
        return False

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
            had_help = self.continues_helped
            self._undone.append(_Undone("", had_help))
            self._take_up(self.run, _snapshot_of(self._earlier.pop()))
            if had_help:
                self.note_help()

    def back_to(self, steps: int) -> None:
        """Undoes every step after the first `steps`, as one action."""
        self._undone.append(_Undone(self.run.moves[steps:], self.helped))
        self._walk_starts = {end: at for end, at in self._walk_starts.items() if end <= steps}
        self.run = self.run.first(steps)
        self.helped = self.continues_helped

    def redo(self) -> None:
        if not self._undone:
            return
        moves, helped = self._undone.pop()
        if not moves:
            self._replace_run(Result(self.run.first(0), helped))
            return
        self._advance(moves)
        if self.run.complete and not helped:  # the win is as it was, whatever was seen since
            self.helped, self._reviewed = False, self.continues_helped

    def restart(self, start: Result | None = None) -> None:
        """Starts a new run, empty or from `start`. Undo leads back to the present one."""
        self._replace_run(start or Result(self.run.first(0)))
        self._undone = []

    def _replace_run(self, start: Result) -> None:
        if self.run.steps:
            self._earlier.append(earlier_run(self.run.moves, self.helped, self._reviewed))
            del self._earlier[:-MOST_EARLIER_RUNS]
        self._take_up(start.run, Snapshot(helped=start.helped))

    def _take_up(self, start: Run, stored: Snapshot) -> None:
        """Makes the present run `start`, followed by the moves of a stored one."""
        self.run = start.while_legal(stored.moves)
        self.helped = stored.helped or (stored.reviewed and not self.run.complete)
        self._reviewed = stored.reviewed
        self._walk_starts = {}

    def _advance(self, moves: str) -> None:
        began, self.run = self.run.steps, self.run.while_legal(moves)
        if self.run.steps > began:
            self._walk_starts[self.run.steps] = began


def earlier_run(moves: str, helped: bool, reviewed: bool) -> str:
    """The stored form of a replaced run: its moves, after any mark."""
    if helped:
        return HELPED_MARK + moves
    return REVIEWED_MARK + moves if reviewed else moves


def _snapshot_of(earlier: str) -> Snapshot:
    moves = earlier.lstrip(HELPED_MARK + REVIEWED_MARK)
    return Snapshot(moves, earlier.startswith(HELPED_MARK), earlier.startswith(REVIEWED_MARK))
