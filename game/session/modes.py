"""The ways to play. A mode is a level and where it came from, which decides how play is saved
and what comes next. The generator loads only when a maze is asked for."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from datetime import date
from time import time_ns
from typing import ClassVar, NamedTuple

from game.maze import Level, Run, counted, stars
from game.maze.packs import CAMPAIGN, Entry, Pack
from game.maze.run import MOST_STARS
from game.session.attempt import Attempt, Result, Snapshot
from game.session.places import Kind, Place
from game.session.schema import digest
from game.session.session import Session
from game.solver import Job, Plan

SEEDS = 1_000_000  # few enough to read out to a friend
FULL_STAR, EMPTY_STAR = "\u2605", "\u2606"


class Boast(NamedTuple):
    """A result to show to friends."""

    title: str
    line: str


@dataclass(frozen=True)
class Mode(ABC):
    level: Level

    noun: ClassVar[str] = "level"  # as in "Next level"
    in_editor: ClassVar[bool] = False  # whether the editor waits underneath

    @property
    def look(self) -> str:
        """Text that picks the colours."""
        return self.level.title

    @property
    def entry_name(self) -> str | None:
        """The level's name in the pack, if it is from there."""
        return None

    @property
    def rival(self) -> Result | None:
        """A friend's finished run, to beat."""
        return None

    @abstractmethod
    def note_place(self, session: Session) -> None:
        """Records that the player is here."""

    def stored(self, session: Session, unless: Snapshot | None = None) -> Attempt | None:
        """The stored attempt, if there is one and it differs from the one given."""
        return session.progress.resume(self.level, unless)

    def save(self, session: Session, attempt: Attempt) -> None:
        """Records an attempt as it now stands."""
        if attempt.run.won:
            session.progress.finish(attempt.result)
        session.progress.keep(attempt)

    def following(self, session: Session) -> "Job[Mode] | None":
        """A job, not yet begun, that makes what is played next, if anything is."""
        return None

    def as_in(self, pack: Pack) -> "Mode | None":
        """This mode once the pack has changed on disk, or None if its level is gone."""
        return self

    def lesson(self, session: Session) -> int | None:
        """Which of the campaign's levels this is, from 0, if it is one."""
        return None

    def remarks(self, session: Session, run: Run) -> list[str]:
        """What this mode has to add after a win."""
        return []

    def boast(self, session: Session, par: Plan) -> Boast | None:
        """The player's best result, in a mode where friends have the level already."""
        return None


@dataclass(frozen=True)
class PackLevel(Mode):
    name: str

    @classmethod
    def of(cls, entry: Entry) -> "PackLevel":
        return cls(entry.level, entry.name)

    @property
    def look(self) -> str:
        return Entry(self.name, self.level).world

    @property
    def entry_name(self) -> str:
        return self.name

    def note_place(self, session: Session) -> None:
        session.places.note(Place(Kind.PACK, self.name))

    def following(self, session: Session) -> Job[Mode] | None:
        entry = self._next_entry(session.pack)
        return _ready(PackLevel.of(entry)) if entry else None

    def as_in(self, pack: Pack) -> Mode | None:
        same_name = [entry for entry in pack.entries if entry.name == self.name]
        renamed = [entry for entry in pack.entries if entry.level.rows == self.level.rows]
        found = same_name or renamed
        return PackLevel.of(found[0]) if found else None

    def lesson(self, session: Session) -> int | None:
        return self._index(session.pack) if session.pack.name == CAMPAIGN else None

    def remarks(self, session: Session, run: Run) -> list[str]:
        if len(session.pack.entries) > 1 and self._next_entry(session.pack) is None:
            return ["That was the last level. Daily and Endless have more."]
        return []

    def _index(self, pack: Pack) -> int | None:
        return next((i for i, entry in enumerate(pack.entries) if entry.name == self.name), None)

    def _next_entry(self, pack: Pack) -> Entry | None:
        index = self._index(pack)
        if index is None or index + 1 == len(pack.entries):
            return None
        return pack.entries[index + 1]


@dataclass(frozen=True)
class Daily(Mode):
    day: date

    @classmethod
    def make(cls, day: date) -> Job[Mode]:
        from game.design import series

        return cls((yield from series.daily(day)), day)

    def note_place(self, session: Session) -> None:
        session.places.note(Place(Kind.DAILY, str(self.day), self.level))

    def save(self, session: Session, attempt: Attempt) -> None:
        super().save(session, attempt)
        if attempt.run.won:
            session.progress.finish_daily(self.day, attempt.run)

    def remarks(self, session: Session, run: Run) -> list[str]:
        streak = counted(session.progress.streak(self.day), "day")
        if self.day == date.today():
            return [f"Streak: {streak}."]
        return [f"Streak up to {self.day}: {streak}. Today has a maze of its own."]

    def boast(self, session: Session, par: Plan) -> Boast | None:
        best = session.progress.best(self.level)
        if best is None or not par.proven:
            return None
        earned = stars(best.run.steps, par.steps)
        rating = FULL_STAR * earned + EMPTY_STAR * (MOST_STARS - earned)
        outcome = f"{best.run.steps} steps, par {par.steps} {rating}"
        if best.helped:
            outcome += ", with help"
        title = "Today's result" if self.day == date.today() else f"Result of {self.day}"
        streak = session.progress.streak(self.day)
        return Boast(title, f"Treasure Maze {self.day}: {outcome}, streak {streak}")


@dataclass(frozen=True)
class Endless(Mode):
    number: int

    noun = "maze"

    @classmethod
    def make(cls, number: int) -> Job[Mode]:
        from game.design import series

        return cls((yield from series.endless(number, fresh_seed())), number)

    @classmethod
    def reached(cls, session: Session) -> "Endless | None":
        """The furthest maze of the series that the player has opened, in any tab."""
        place = session.places.last_endless()
        if place is None or place.level is None or not place.name.isdecimal():
            return None
        return cls(place.level, int(place.name))

    def note_place(self, session: Session) -> None:
        session.places.note(Place(Kind.ENDLESS, str(self.number), self.level))

    def following(self, session: Session) -> Job[Mode]:
        reached = Endless.reached(session)
        if reached is None or reached.number <= self.number:
            return (yield from Endless.make(self.number + 1))
        if session.progress.best(reached.level):
            return (yield from Endless.make(reached.number + 1))
        return reached


@dataclass(frozen=True)
class Loose(Mode):
    """A level from a file, a link or the generator."""

    challenge: Result | None = None

    @classmethod
    def of(cls, level: Level, name: str = "", challenge: Result | None = None) -> "Loose":
        """A level that is given a title if it has none."""
        titled = replace(level, title=level.title or name or "Untitled")
        if challenge:
            challenge = Result(Run.of(titled, challenge.run.moves), challenge.helped)
        return cls(titled, challenge)

    @property
    def rival(self) -> Result | None:
        return self.challenge

    def note_place(self, session: Session) -> None:
        session.places.note(Place(Kind.LOOSE, "", self.level, self.challenge))

    def remarks(self, session: Session, run: Run) -> list[str]:
        if self.challenge is None:
            return []
        remark = f"Your friend took {self.challenge.words}."
        if run.steps < self.challenge.run.steps:
            remark += " You win!"
        elif run.steps == self.challenge.run.steps:
            remark += " A tie."
        return [remark]


@dataclass(frozen=True)
class Trial(Mode):
    """The editor's test of a draft. It starts afresh, and leaves no trace."""

    in_editor = True

    @property
    def look(self) -> str:
        return ""

    def note_place(self, session: Session) -> None:
        """The player's place is still the editor."""

    def stored(self, session: Session, unless: Snapshot | None = None) -> None:
        """Nothing is stored."""

    def save(self, session: Session, attempt: Attempt) -> None:
        """Nothing is saved."""


def fresh_seed() -> str:
    return str(int(digest(str(time_ns())), 16) % SEEDS)


def _ready(mode: Mode) -> Job[Mode]:
    """A job that has nothing left to do."""
    yield from ()
    return mode
