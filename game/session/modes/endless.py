"""A maze of the endless series."""

from dataclasses import dataclass
from time import time_ns

from game.session.modes.mode import Mode
from game.session.places import Kind, Place
from game.session.schema import digest
from game.session.session import Session
from game.solver import Job

SEEDS = 1_000_000  # few enough to read out to a friend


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


def fresh_seed() -> str:
    return str(int(digest(str(time_ns())), 16) % SEEDS)
