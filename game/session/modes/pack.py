"""A level of the campaign, or of a designer's pack."""

from dataclasses import dataclass
from itertools import pairwise

from game.maze import Run, counted
from game.maze.packs import Entry, Pack
from game.session.attempt import Attempt
from game.session.modes.mode import Destination, Mode, NextLevel, Onward
from game.session.session import Session
from game.session.store.places import Place, PlaceKind
from game.solver import Job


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
        session.places.note(Place(PlaceKind.PACK, self.name))

    def save(self, session: Session, attempt: Attempt) -> None:
        is_first_win = attempt.run.won and session.progress.best(self.level) is None
        super().save(session, attempt)
        if is_first_win:
            session.milestones.note_first_win(session.pack, Entry(self.name, self.level).world)

    def onward(self, session: Session) -> Onward:
        if session.milestones.due(session.pack):
            return Destination.CELEBRATION
        entry = self._next_entry(session.pack)
        return NextLevel("level", _ready(PackLevel.of(entry))) if entry else super().onward(session)

    def as_in(self, pack: Pack) -> Mode | None:
        same_name = [entry for entry in pack.entries if entry.name == self.name]
        renamed = [entry for entry in pack.entries if entry.level.rows == self.level.rows]
        found = same_name or renamed
        return PackLevel.of(found[0]) if found else None

    def lesson(self, session: Session) -> int | None:
        names = [entry.name for entry in session.pack.entries]
        return names.index(self.name) if session.pack.is_campaign and self.name in names else None

    def remarks(self, session: Session, run: Run) -> list[str]:
        pack = session.pack
        if world := session.milestones.due(pack):
            return [f"You have solved all of {world.title}!"]
        if self._next_entry(pack) is None and (left := session.milestones.unsolved(pack)):
            return [f"That was the last level. The ending is {counted(len(left), 'level')} away."]
        return []

    def _next_entry(self, pack: Pack) -> Entry | None:
        pairs = pairwise(pack.entries)
        return next((following for entry, following in pairs if entry.name == self.name), None)


def _ready(mode: Mode) -> Job[Mode]:
    """A job that returns a mode at once."""
    yield from ()
    return mode
