"""A day's maze."""

from dataclasses import dataclass
from datetime import date

from game.maze import Run, counted, stars
from game.maze.run import MOST_STARS
from game.session.attempt import Attempt
from game.session.modes.mode import Boast, Mode
from game.session.places import Kind, Place
from game.session.session import Session
from game.solver import Job, Plan

FULL_STAR, EMPTY_STAR = "\u2605", "\u2606"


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
