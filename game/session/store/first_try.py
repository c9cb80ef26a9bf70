"""The player's first try at a level, which lasts until a win, any help, or a step taken back.

It is stored in the record of the level's run. So a run from a release that kept no first try has
the defaults, which say that the try began before any other and is over.
"""

from typing import NamedTuple

from game.maze import Run
from game.session.attempt import Attempt
from game.session.store.schema import Record
from game.solver import Plan

FIELD_PREFIX = "first_"
OPEN, WON, OVER = "open", "won", ""


class FirstTry(NamedTuple):
    state: str = OVER
    moves: str = ""  # kept unless it is over
    began: int = 0  # the time of its first step or help
    ended: int = 0  # the time of its win

    @classmethod
    def of(cls, record: Record) -> "FirstTry":
        return cls(*(record[FIELD_PREFIX + name] for name in cls._fields))

    @property
    def fields(self) -> Record:
        return {FIELD_PREFIX + name: value for name, value in self._asdict().items()}

    def after(self, attempt: Attempt, time: int) -> "FirstTry":
        """This try, once the player has brought the level's attempt to where it stands."""
        if self.state != OPEN:
            return self
        run, began = attempt.run, self.began or time
        if attempt.helped or attempt.is_restarted or not run.moves.startswith(self.moves):
            return FirstTry(OVER, began=began)
        if run.won:
            return FirstTry(WON, run.moves, began, time)
        return FirstTry(OPEN, run.moves, began) if run.steps else self

    def merged_with(self, other: "FirstTry") -> "FirstTry":
        """The first try of a player who made both. One stands only if the other is an earlier
        state of it, or began after it was won."""
        for one, another in (self, other), (other, self):
            if one._continues(another) or (one.state == WON and one.ended < another.began):
                return one
        return FirstTry(OVER, began=min(self.began, other.began))

    def _continues(self, other: "FirstTry") -> bool:
        is_same_try = self.began == other.began and self.moves.startswith(other.moves)
        return other in (self, UNTRIED) or (is_same_try and other.state == OPEN)


UNTRIED = FirstTry(OPEN)


def has_medal(first_try_win: Run | None, par: Plan) -> bool:
    """Whether a level was won at the first try in a par that is proven."""
    return first_try_win is not None and par.proven and first_try_win.steps == par.steps
