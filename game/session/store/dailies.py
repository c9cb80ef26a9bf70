"""The days whose mazes are solved, each with its grid, and the streaks that they make."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from game.maze import InputError, Level, MoveError, Run, format_level, parse_level
from game.session.store.records import Records

ONE_DAY = timedelta(days=1)
GRACE = timedelta(hours=1)  # after midnight, to finish a maze that was opened on its day


class Streaks(NamedTuple):
    current: int  # up to today or, while that is unsolved, yesterday
    longest: int


def local_time() -> datetime:
    return datetime.now()


def today() -> date:
    return local_time().date()


class Dailies:
    def __init__(self, records: Records) -> None:
        self._records = records

    def is_solved(self, day: date) -> bool:
        return self._records.read(_key(day)) is not None

    def is_on_time(self, day: date) -> bool:
        """Whether a day's maze was solved on that day."""
        record = self._records.read(_key(day))
        return record is not None and not record["late"]

    def finish(self, day: date, run: Run, opened: date) -> None:
        """Records the first run that finishes a day's maze, and whether it came too late."""
        if not self.is_solved(day):
            late = opened > day or (local_time() - GRACE).date() > day
            level = format_level(run.level)
            self._records.write(_key(day), moves=run.moves, level=level, late=late)

    def first_run(self, day: date) -> Run | None:
        """The run that solved a day, on the grid that the day then had. None if the day is
        unsolved, or its record is damaged."""
        record = self._records.read(_key(day))
        if record is None:
            return None
        try:
            return winning_run(parse_level(record["level"], "saved.maze"), record["moves"])
        except InputError:
            return None

    def streak(self, day: date) -> int:
        """Days in a row that were solved on time, up to and including this one."""
        days = 0
        while self.is_on_time(day - days * ONE_DAY):
            days += 1
        return days

    def streaks(self) -> Streaks:
        lengths: dict[int, int] = {}  # by the ordinal of each one's last day
        for key, record in self._records.read_all("daily/").items():
            if not record["late"]:
                with suppress(ValueError):  # no such date
                    ordinal = date.fromisoformat(key.removeprefix("daily/")).toordinal()
                    lengths[ordinal] = lengths.get(ordinal - 1, 0) + 1
        last = today().toordinal()
        current = lengths.get(last) or lengths.get(last - 1, 0)
        return Streaks(current, max(lengths.values(), default=0))


def _key(day: date) -> str:
    return f"daily/{day}"


def winning_run(level: Level, moves: str) -> Run | None:
    """The run that some moves make, if they are legal and win."""
    try:
        run = Run.of(level, moves)
    except MoveError:
        return None
    return run if run.won else None
