"""A level of the campaign, or of a designer's pack."""

from dataclasses import dataclass

from game.maze import Run, counted
from game.maze.packs import Entry, Pack
from game.session.attempt import Attempt
from game.session.modes.mode import Destination, Mode, NextLevel, Onward
from game.session.session import Session
from game.session.store.places import Place, PlaceKind
from game.session.worlds import entry_after, main_entries
from game.solver import Job


@dataclass(frozen=True)
class PackLevel(Mode):
    name: str

    @classmethod
    def of(cls, entry: Entry) -> "PackLevel":
        return cls(entry.level, entry.name)

    @property
    def entry(self) -> Entry:
        return Entry(self.name, self.level)

    @property
    def look(self) -> str:
        return self.entry.world

    @property
    def entry_name(self) -> str:
        return self.name

    def note_place(self, session: Session) -> None:
        session.places.note(Place(PlaceKind.PACK, self.name))

    def save(self, session: Session, attempt: Attempt) -> None:
        is_first_win = attempt.run.won and session.progress.best(self.level) is None
        super().save(session, attempt)
        if is_first_win:
            session.milestones.note_first_win(session.pack, self.entry.world)

    def onward(self, session: Session) -> Onward:
        if session.milestones.due(session.pack):
            return Destination.CELEBRATION
        entry = entry_after(session.pack, self.entry)
        return NextLevel("level", _ready(PackLevel.of(entry))) if entry else super().onward(session)

    def as_in(self, pack: Pack) -> Mode | None:
        same_name = [entry for entry in pack.entries if entry.name == self.name]
        renamed = [entry for entry in pack.entries if entry.level.rows == self.level.rows]
        found = same_name or renamed
        return PackLevel.of(found[0]) if found else None

    def lesson(self, session: Session) -> int | None:
        # A lesson would hide the level's own words, and a designer trying out files needs none.
        if self.level.note or self.level.author or session.pack.live:
            return None
        names = [entry.name for entry in main_entries(session.pack)]
        return names.index(self.name) if self.name in names else None

    def remarks(self, session: Session, run: Run) -> list[str]:
        pack = session.pack
        if world := session.milestones.due(pack):
            return [f"You have solved all of {world.title}!"]
        is_last = [self.name] == [entry.name for entry in main_entries(pack)[-1:]]
        if is_last and (left := session.milestones.unsolved(pack)):
            return [f"That was the last level. The ending is {counted(len(left), 'level')} away."]
        return []


def _ready(mode: Mode) -> Job[Mode]:
    """A job that returns a mode at once."""
    yield from ()
    return mode
