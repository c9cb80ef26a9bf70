"""The rules of Endless: what drains the purse of spare steps, what refills it, and what scores.

Nothing that has been spent comes back, so undo and restart cannot hide a miss.
"""

from dataclasses import dataclass, replace
from os.path import commonprefix

FIRST_PURSE, FULL_PURSE = 15, 25
REFILL = 3  # for a maze at par, without help
MOST_FOR_GOING_BACK = 3  # or else a step for each one that was taken back
PRICE_OF_HELP = 4  # once a maze
PAR_MULTIPLIES_BY = 2  # a maze's points, which are one for each chest


@dataclass(frozen=True)
class EndlessState:
    """Where a run of Endless stands: its latest maze, and what has been done there."""

    seed: str  # of the run's mazes, which also tells it from other runs
    number: int
    level: str  # as `.maze` text
    chests: int
    par: int
    purse_before: int = FIRST_PURSE
    score_before: int = 0
    moves: str = ""  # the latest way that was tried, as far as it went
    spent: int = 0
    helped: bool = False
    finished: bool = False
    free: bool = False  # whether the maze neither costs nor scores, as one from 1.0.0 does

    @property
    def is_lost(self) -> bool:
        """Whether the purse ran out here, which ends the run."""
        return self.spent >= self.purse_before

    @property
    def is_settled(self) -> bool:
        """Whether nothing more that is done on this maze counts."""
        return self.finished or self.is_lost

    @property
    def purse(self) -> int:
        left = max(self.purse_before - self.spent, 0)
        return min(left + REFILL, FULL_PURSE) if self._scores and self._is_at_par else left

    @property
    def refill(self) -> int:
        return self.purse - max(self.purse_before - self.spent, 0)

    @property
    def points(self) -> int:
        if not self._scores:
            return 0
        return self.chests * PAR_MULTIPLIES_BY if self._is_at_par else self.chests

    @property
    def score(self) -> int:
        return self.score_before + self.points

    def after(self, moves: str, helped: bool, won: bool) -> "EndlessState":
        """The state once the player's attempt stands so. Undo is paid for only when another way
        is taken, so to look back and redo is free."""
        if self.is_settled:
            return self
        if self.free:
            return replace(self, finished=won)
        state = replace(self, finished=won)
        if helped and not self.helped:
            state = replace(state, helped=True, spent=state.spent + PRICE_OF_HELP)
        if not self.moves.startswith(moves):
            kept = len(commonprefix([self.moves, moves]))  # noqa: RUF071 - these are not paths
            going_back = min(len(self.moves) - kept, MOST_FOR_GOING_BACK)
            past_par = max(len(moves) - max(kept, self.par), 0)
            state = replace(state, moves=moves, spent=state.spent + going_back + past_par)
        return state

    def joined(self, other: "EndlessState") -> "EndlessState":
        """Of two versions of one run, the further. Help in either is help."""
        further = max(self, other, key=_progress)
        if self.number == other.number and not further.is_settled:
            return replace(further, helped=self.helped or other.helped)
        return further

    @property
    def _scores(self) -> bool:
        return self.finished and not (self.helped or self.is_lost or self.free)

    @property
    def _is_at_par(self) -> bool:
        return len(self.moves) <= self.par


def _progress(state: EndlessState) -> tuple[int, bool, int, int]:
    return state.number, state.is_settled, state.spent, len(state.moves)
