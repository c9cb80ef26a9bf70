"""What every way to play has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date
from enum import Enum, StrEnum, auto
from typing import ClassVar, NamedTuple

from game.maze import Level, Result, Run
from game.maze.pack_info import ExtraMode
from game.maze.packs import Pack
from game.session.attempt import Attempt, Snapshot
from game.session.endless_state import EndlessState
from game.session.modes.purse_notes import SAME_MAZE, purse_note, purse_remarks
from game.session.session import Session
from game.session.store import learnt
from game.solver import Job, Solver


class ShareText(NamedTuple):
    """A result to show to friends."""

    title: str
    line: str
    key: str  # what the line's symbols mean


class Square(StrEnum):
    """The emoji of a share text. They differ in lightness as well as in hue."""

    GREEN, YELLOW, BLACK = "\U0001f7e9", "\U0001f7e8", "\u2b1b"


class Destination(Enum):
    """A screen that a win may lead to."""

    LEVEL_SELECT = auto()
    EDITOR = auto()
    REVIEW = auto()
    CELEBRATION = auto()
    FINAL_SCORE = auto()
    TODAYS_MAZE = auto()


class NextLevel(NamedTuple):
    noun: str  # as in "Next level"
    job: "Job[Mode]"  # which makes it, and has not begun


class CalendarAt(NamedTuple):
    day: date


Onward = Destination | NextLevel | CalendarAt


@dataclass(frozen=True)
class Mode(ABC):
    level: Level

    is_overlay: ClassVar[bool] = False  # whether this is played over a screen, and returns to it
    in_editor: ClassVar[bool] = False  # whether that screen is the editor
    offers_level_select: ClassVar[bool] = False  # whether the result card adds a Levels button
    extra_mode: ClassVar[ExtraMode | None] = None  # what a pack must offer for this to be played

    @property
    def look(self) -> str:
        """Text that picks the colours: in a pack, the folder of the world."""
        return self.level.title

    @property
    def entry_name(self) -> str | None:
        """The level's name in the pack, if it is from there."""
        return None

    @property
    def challenge(self) -> Result | None:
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
        if state := self.charged_to(session):
            session.endless.update(state.after(attempt.run.moves, attempt.helped, attempt.run.won))
        session.progress.save(attempt)
        if attempt.run.won:
            session.progress.finish(attempt.result)
            learnt.note_win(session.records, self.level)

    def is_first_try(self, session: Session, result: Result) -> bool:
        """Whether a win is the player's first try at the level, and not a repeat of it."""
        attempt, first = self.stored(session), session.progress.first_try_win(self.level)
        if attempt is None or first is None or attempt.is_restarted or result.helped:
            return False
        return first.moves == result.run.moves

    def charged_to(self, session: Session) -> EndlessState | None:
        """The Endless series that pays for play here. Its latest maze is charged for in any mode,
        or the player could practise on a shared copy for nothing."""
        return session.endless.state_on(self.level)

    def onward(self, session: Session) -> Onward:
        """Where a win leads."""
        return Destination.LEVEL_SELECT

    def as_in(self, pack: Pack) -> "Mode | None":
        """This mode once the pack has changed on disk, or None if its level is gone."""
        return self

    def lesson(self, session: Session) -> int | None:
        """This level's place on the main path, from 0, if it may teach how to play."""
        return None

    def purse(self, session: Session) -> int | None:
        """The spare steps that are left, if play here draws on a purse."""
        state = self.charged_to(session)
        return state.purse if state else None

    def score_note(self, session: Session) -> str:
        """The line under the board that says how play here is scored, if there is one."""
        state = self.charged_to(session)
        if state is None:
            return ""
        note = purse_note(state, session.endless.best)
        return note if self.extra_mode is ExtraMode.ENDLESS else f"{SAME_MAZE} {note}"

    def remarks(self, session: Session, run: Run) -> list[str]:
        """The lines that this mode adds to the result card."""
        state = self.charged_to(session)
        return purse_remarks(state, session.endless.best, run) if state else []

    def share_text(self, session: Session, solver: Solver) -> Job[ShareText] | None:
        """A job that words the player's best result, in a mode where friends have the level
        already. It has not begun."""
        return None
