"""The player's run of Endless and best score, as they are stored: one record, of a bounded size."""

from dataclasses import asdict

from game.maze import InputError, Level, format_level, parse_level
from game.session.attempt import Attempt
from game.session.endless_state import EndlessState
from game.session.store.merging import ENDLESS_KEY, merge_endless, state_in
from game.session.store.places import Places
from game.session.store.progress import Progress, grid_key
from game.session.store.records import Records
from game.session.store.schema import Record, blank


class EndlessStore:
    def __init__(self, records: Records, places: Places, progress: Progress) -> None:
        self._records, self._places, self._progress = records, places, progress

    @property
    def state(self) -> EndlessState | None:
        """Where the latest run stands, if there has been one."""
        record = self._read()
        return state_in(record) if record else None

    @property
    def best_before(self) -> int:
        """The best score of any run but the latest."""
        record = self._read()
        return int(record["best"]) if record else 0

    @property
    def best(self) -> int:
        state = self.state
        return max(self.best_before, state.score if state else 0)

    def state_on(self, level: Level) -> EndlessState | None:
        """The state, if this is its maze."""
        state = self.state
        return state if state and maze_of(state).rows == level.rows else None

    def charge(self, state: EndlessState, attempt: Attempt) -> None:
        """Records what an attempt on the series' latest maze has cost and scored."""
        after = state.after(attempt.run.moves, attempt.helped, attempt.run.won)
        self._records.write(ENDLESS_KEY, **asdict(after))

    def go_on_to(self, state: EndlessState) -> None:
        """Records a run's next maze, or the first of a new run, which ends the one before."""
        arriving = blank(ENDLESS_KEY) | asdict(state)
        before = self.state
        if before and before.seed != state.seed:
            arriving["ended"] = [before.seed]
        self._add(arriving)

    def _add(self, arriving: Record) -> None:
        here = self._records.read(ENDLESS_KEY)
        merged = merge_endless(here, arriving) if here else arriving
        self._records.write(ENDLESS_KEY, **merged)

    def _read(self) -> Record | None:
        record = self._records.read(ENDLESS_KEY)
        if record and not _is_sound(state_in(record)):
            self._records.set_aside(ENDLESS_KEY)
            record = None
        if inherited := self._inherit(above=record["inherited"] if record else 0):
            self._add(inherited)
            return self._records.read(ENDLESS_KEY)
        return record

    def _inherit(self, above: int) -> Record | None:
        """The place that 1.0.0 kept, as a run with a new purse, if it is past a maze's number."""
        place = self._places.last_endless()
        if place is None or place.level is None or not place.name.isdecimal():
            return None
        level, number = place.level, int(place.name)
        if number <= above:
            return None
        finished = self._progress.best(level) is not None
        text, chests = format_level(level), len(level.chests)
        state = EndlessState(grid_key(level), number, text, chests, par=0, finished=finished)
        return blank(ENDLESS_KEY) | asdict(state) | {"inherited": number}


def maze_of(state: EndlessState) -> Level:
    return parse_level(state.level, "saved.maze")


def _is_sound(state: EndlessState) -> bool:
    try:
        maze_of(state)
    except InputError:
        return False
    return state.number >= 1
