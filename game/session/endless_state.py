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
    """The state of a series: its latest maze, and what the player has done on that."""

    seed: str  # of the mazes; it also identifies the series
    number: int
    level: str  # as `.maze` text
    chests: int
    par: int
    purse_before: int = FIRST_PURSE
    score_before: int = 0
    moves: str = ""  # the latest run, including any steps that were only undone
    spent: int = 0
    helped: bool = False
    finished: bool = False
    free: bool = False  # whether the maze neither costs nor scores, as one from 1.0.0 does

    @property
    def is_lost(self) -> bool:
        """Whether the purse ran out here, which ends the series."""
        return self.spent >= self.purse_before

    @property
    def is_decided(self) -> bool:
        """Whether the maze is won or the purse empty, so that more play on it changes nothing."""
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

    def after_help(self) -> "EndlessState":
        """The state after charging for help that the player has asked for."""
        if self.is_decided or self.free or self.helped:
            return self
        return replace(self, helped=True, spent=self.spent + PRICE_OF_HELP)

    def taking_up(self, before: str, moves: str) -> "EndlessState":
        """The state with those of a run's moves that were on the board `before` the player acted.
        They are free: they were paid for already, or an import brought them."""
        kept = commonprefix([before, moves])  # noqa: RUF071 - these are not paths
        if self.is_decided or self.free or self.moves.startswith(kept):
            return self
        return replace(self, moves=kept)

    def after(self, moves: str, helped: bool, won: bool) -> "EndlessState":
        """The state after charging for the player's present run. Undone steps are paid for only
        once a different move is made, so undo followed by redo is free. A run that has had
        help scores nothing, wherever that was paid for."""
        if self.is_decided:
            return self
        if self.free:
            return replace(self, finished=won)
        state = replace(self, finished=won, helped=self.helped or helped)
        if not self.moves.startswith(moves):
            kept = len(commonprefix([self.moves, moves]))  # noqa: RUF071 - these are not paths
            going_back = min(len(self.moves) - kept, MOST_FOR_GOING_BACK)
            past_par = max(len(moves) - max(kept, self.par), 0)
            state = replace(state, moves=moves, spent=state.spent + going_back + past_par)
        return state

    def merged_with(self, other: "EndlessState") -> "EndlessState":
        """The further of two versions of a series. Help in either counts on an undecided maze."""
        further = max(self, other, key=_progress)
        if self.number == other.number and not further.is_decided:
            return replace(further, helped=self.helped or other.helped)
        return further

    @property
    def _scores(self) -> bool:
        return self.finished and not (self.helped or self.is_lost or self.free)

    @property
    def _is_at_par(self) -> bool:
        return len(self.moves) <= self.par


def _progress(state: EndlessState) -> tuple[int, ...]:
    """Sorts the versions of a series. Play only moves a series up this order, so an old export
    never wins. Of two that were played apart, a won maze and then the higher score come first."""
    won = state.finished and not state.is_lost
    history = state.number, won, state.score, state.purse_before
    return *history, state.is_decided, -state.spent if won else state.spent, len(state.moves)
