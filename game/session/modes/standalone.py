"""Levels that are played on their own, outside a pack, the dailies and Endless."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from game.maze import Level, Result, Run
from game.session.attempt import Attempt, Snapshot
from game.session.modes.mode import Destination, Mode, Onward
from game.session.session import Session
from game.session.store.pack_records import DraftsWorld
from game.session.store.places import Place, PlaceKind


@dataclass(frozen=True)
class Standalone(Mode):
    """A level from a file, a link or the generator."""

    challenge: Result | None = None

    @classmethod
    def of(cls, level: Level, name: str = "", challenge: Result | None = None) -> "Standalone":
        """The mode for a level, which is titled `name` if it has no title."""
        titled = replace(level, title=level.title or name or "Untitled")
        if challenge:
            challenge = Result(Run.of(titled, challenge.run.moves), challenge.helped)
        return cls(titled, challenge)

    def note_place(self, session: Session) -> None:
        session.places.note(Place(PlaceKind.STANDALONE, "", self.level, self.challenge))

    def remarks(self, session: Session, run: Run) -> list[str]:
        if self.challenge is None:
            return super().remarks(session, run)
        remark = f"Your friend took {self.challenge.words}."
        if run.steps < self.challenge.run.steps:
            remark += " You win!"
        elif run.steps == self.challenge.run.steps:
            remark += " A tie."
        return [remark, *super().remarks(session, run)]


@dataclass(frozen=True)
class Overlay(Mode):
    """A level that is played over another screen. It starts afresh, and leaves no trace."""

    is_overlay = True

    def note_place(self, session: Session) -> None:
        """The player's place is still the screen underneath."""

    def stored(self, session: Session, unless: Snapshot | None = None) -> None:
        """Nothing is stored."""

    def save(self, session: Session, attempt: Attempt) -> None:
        """Nothing is saved."""

    def charged_to(self, session: Session) -> None:
        """Nothing is charged."""


@dataclass(frozen=True)
class Playtest(Overlay):
    """The editor's test of a draft."""

    draft_look: str | None = None
    pin: Callable[[str], object] | None = field(default=None, compare=False)  # takes a win's moves
    world: DraftsWorld | None = None

    in_editor = True

    def onward(self, session: Session) -> Onward:
        return Destination.EDITOR
