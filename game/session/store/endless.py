"""The latest series of Endless and the best score, stored as one record of bounded size."""

from dataclasses import asdict

from game.maze import InputError, Level, parse_level
from game.session.endless_state import EndlessState
from game.session.store.merging import ENDLESS_KEY, ending, latest_endings, state_in
from game.session.store.records import Records
from game.session.store.schema import Record, blank


class EndlessStore:
    def __init__(self, records: Records) -> None:
        self._records = records

    @property
    def state(self) -> EndlessState | None:
        """The state of the latest series, if there has been one."""
        record = self._read()
        return state_in(record) if record else None

    @property
    def best_before(self) -> int:
        """The best score of any series but the latest."""
        record = self._read()
        return int(record["best"]) if record else 0

    @property
    def best(self) -> int:
        state = self.state
        return max(self.best_before, state.score if state else 0)

    def state_on(self, level: Level) -> EndlessState | None:
        """The state of the latest series, if this level is the maze that it is on."""
        state = self.state
        return state if state and maze_of(state).rows == level.rows else None

    def update(self, state: EndlessState) -> None:
        """Records what has been spent and scored on the series' latest maze."""
        self._records.write(ENDLESS_KEY, **asdict(state))

    def advance_to(self, state: EndlessState) -> None:
        """Records the next maze of the series, or the first of a new one, which ends the old."""
        before, record = self.state, self._read()
        if before and record and before.seed != state.seed:
            ended = latest_endings([*record["ended"], ending(before.seed, before.number)])
            self._records.write(ENDLESS_KEY, **asdict(state), best=self.best, ended=ended)
        else:
            self._records.merge(ENDLESS_KEY, blank(ENDLESS_KEY) | asdict(state))

    def _read(self) -> Record | None:
        record = self._records.read(ENDLESS_KEY)
        if record and not _is_valid(state_in(record)):
            self._records.set_aside(ENDLESS_KEY)
            return None
        return record


def maze_of(state: EndlessState) -> Level:
    return parse_level(state.level, "saved.maze")


def _is_valid(state: EndlessState) -> bool:
    try:
        maze_of(state)
    except InputError:
        return False
    return state.number >= 1
