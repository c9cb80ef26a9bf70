"""The days whose mazes are solved, each with its grid, and the streaks that they make.

A day ends at another moment in each time zone. So a record holds when its day ended by the clock
that the player then had, and whatever is in time by that clock or by the present one is in time.
"""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from game.maze import InputError, Level, MoveError, Run, format_level, parse_level
from game.session.store.records import Records
from game.session.store.schema import blank

ONE_DAY = timedelta(days=1)
GRACE = timedelta(hours=1)  # after midnight, to finish a maze that was opened on its day
EPOCH, MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
MOST_DAYS_AHEAD = 2  # by which the date in one time zone can lead that in another


class Streaks(NamedTuple):
    current: int  # the one that can still go on
    longest: int


def local_time() -> datetime:
    """The time now, with its zone. Every date in the game comes from here."""
    return datetime.now().astimezone()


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

    def is_open(self, day: date) -> bool:
        """Whether a day can be played: it has begun here, or in a zone where the player was."""
        return day <= today() or self.is_solved(day) or bool(self._records.read(f"opened/{day}"))

    def note_opened(self, day: date) -> None:
        """Records that a day's maze is open, if it is unsolved and its day is not over."""
        if not self.is_solved(day) and (day_end := self._day_end(day)) > _stored(local_time()):
            key = f"opened/{day}"
            self._records.merge(key, blank(key) | {"day_end": day_end})

    def finish(self, day: date, run: Run) -> None:
        """Records the first run that finishes a day's maze, and whether it came too late."""
        if not self.is_solved(day):
            self._records.write(
                _key(day),
                moves=run.moves,
                level=format_level(run.level),
                late=not self._is_in_time(day),
                solved=_stored(local_time()),
                day_end=_local_end(day),
            )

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
        """The length of a day's streak, up to and including that day."""
        return next((days.index(day) + 1 for days in self._all_streaks() if day in days), 0)

    def streaks(self) -> Streaks:
        streaks, latest = self._all_streaks(), today() + MOST_DAYS_AHEAD * ONE_DAY
        going_on = [
            days for days in streaks if days[-1] <= latest and self._is_in_time(days[-1] + ONE_DAY)
        ]
        return Streaks(max(map(len, going_on), default=0), max(map(len, streaks), default=0))

    def _all_streaks(self) -> list[list[date]]:
        """The days that were solved on time, in streaks. Going east can skip a date, so a day also
        joins a streak if it was solved before the streak ran out by its own clock."""
        streaks: list[list[date]] = []
        runs_out = 0
        for key, record in self._records.read_all("daily/").items():
            if record["late"]:
                continue
            with suppress(ValueError):  # no such date
                day = date.fromisoformat(key.removeprefix("daily/"))
                if streaks and (
                    day - streaks[-1][-1] == ONE_DAY or 0 < record["solved"] < runs_out
                ):
                    streaks[-1].append(day)
                else:
                    streaks.append([day])
                runs_out = max(runs_out, record["day_end"] + ONE_DAY // MICROSECOND)
        return streaks

    def _is_in_time(self, day: date) -> bool:
        """Whether a day's maze would be on time if it were solved now."""
        deadline = self._day_end(day)
        if opened := self._records.read(f"opened/{day}"):
            deadline = max(deadline, opened["day_end"]) + GRACE // MICROSECOND
        return _stored(local_time()) < deadline

    def _day_end(self, day: date) -> int:
        """When a day ends: here or, if that is later, where the day before was solved."""
        before = self._records.read(_key(day - ONE_DAY)) if day > date.min else None
        if before is None or before["late"]:
            return _local_end(day)
        return max(_local_end(day), int(before["day_end"]) + ONE_DAY // MICROSECOND)


def _stored(moment: datetime) -> int:
    """A moment as records hold it: microseconds since 1970."""
    return (moment - EPOCH) // MICROSECOND


def _local_end(day: date) -> int:
    return _stored(datetime.combine(day, time(), local_time().tzinfo)) + ONE_DAY // MICROSECOND


def _key(day: date) -> str:
    return f"daily/{day}"


def winning_run(level: Level, moves: str) -> Run | None:
    """The run that some moves make, if they are legal and win."""
    try:
        run = Run.of(level, moves)
    except MoveError:
        return None
    return run if run.won else None
