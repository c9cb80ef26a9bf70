"""The ways to play. A mode is a level and where it came from, which decides how play is saved
and what comes next. The generator loads only when a maze is asked for."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from time import time_ns
from typing import ClassVar

from game.maze import Level, Run, counted
from game.maze.packs import CAMPAIGN, Entry, Pack
from game.maze.run import MOST_STARS
from game.session.places import Kind, Place
from game.session.progress import Result
from game.session.records import digest
from game.session.session import Session
from game.solver import Job, Review

SEEDS = 1_000_000  # few enough to read out to a friend
FULL_STAR, EMPTY_STAR = "\u2605", "\u2606"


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
    def rival(self) -> Run | None:
        """A friend's finished run, to beat."""
        return None

    @abstractmethod
    def note_place(self, session: Session) -> None:
        """Records that the player is here."""

    def under_way(self, session: Session) -> Result:
        return session.progress.under_way(self.level)

    def save(self, session: Session, result: Result) -> None:
        """Records a run as it now stands."""
        if result.run.won:
            session.progress.finish(result)
        session.progress.keep(result)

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

    def result_line(self, session: Session, review: Review, helped: bool) -> str | None:
        """A result to show to friends, in a mode where they have the level already."""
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
        from game.design import generator

        return cls((yield from generator.daily(day)), day)

    def note_place(self, session: Session) -> None:
        session.places.note(Place(Kind.DAILY, str(self.day), self.level))

    def save(self, session: Session, result: Result) -> None:
        super().save(session, result)
        if result.run.won:
            session.progress.finish_daily(self.day, result.run)

    def remarks(self, session: Session, run: Run) -> list[str]:
        return [f"Streak: {counted(session.progress.streak(date.today()), 'day')}."]

    def result_line(self, session: Session, review: Review, helped: bool) -> str:
        stars = FULL_STAR * review.stars + EMPTY_STAR * (MOST_STARS - review.stars)
        outcome = f"{review.run.steps} steps, par {review.par} {stars}"
        if helped:
            outcome += ", with help"
        streak = session.progress.streak(date.today())
        return f"Treasure Maze {self.day}: {outcome}, streak {streak}"


@dataclass(frozen=True)
class Endless(Mode):
    number: int

    noun = "maze"

    @classmethod
    def make(cls, number: int) -> Job[Mode]:
        from game.design import generator

        return cls((yield from generator.endless(number, fresh_seed())), number)

    def note_place(self, session: Session) -> None:
        place = Place(Kind.ENDLESS, str(self.number), self.level)
        session.places.note(place)
        session.places.note_endless(place)

    def following(self, session: Session) -> Job[Mode]:
        return Endless.make(self.number + 1)


@dataclass(frozen=True)
class Loose(Mode):
    """A level from a file, a link or the generator."""

    challenge: str = ""  # the moves of a friend's finished run

    @classmethod
    def of(cls, level: Level, name: str = "", challenge: str = "") -> "Loose":
        """A level that is given a title if it has none."""
        return cls(replace(level, title=level.title or name or "Untitled"), challenge)

    @cached_property
    def rival(self) -> Run | None:
        return Run.of(self.level, self.challenge) if self.challenge else None

    def note_place(self, session: Session) -> None:
        session.places.note(Place(Kind.LOOSE, "", self.level, self.challenge))

    def remarks(self, session: Session, run: Run) -> list[str]:
        if not self.challenge:
            return []
        theirs = len(self.challenge)
        remark = f"Your friend took {counted(theirs, 'step')}."
        if run.steps < theirs:
            remark += " You win!"
        elif run.steps == theirs:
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

    def under_way(self, session: Session) -> Result:
        return Result(Run.of(self.level))

    def save(self, session: Session, result: Result) -> None:
        """Nothing is saved."""


def fresh_seed() -> str:
    return str(int(digest(str(time_ns())), 16) % SEEDS)


def _ready(mode: Mode) -> Job[Mode]:
    """A job that has nothing left to do."""
    yield from ()
    return mode
