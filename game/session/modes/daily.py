"""A day's maze."""

from dataclasses import dataclass
from datetime import date

from game.maze import Result, Run, counted, stars
from game.maze.pack_info import ExtraMode
from game.maze.run import MOST_STARS
from game.session.attempt import Attempt
from game.session.modes.mode import CalendarAt, Destination, Mode, Onward, ShareText, Square
from game.session.session import Session
from game.session.store import migrations
from game.session.store.dailies import today
from game.session.store.first_try import has_medal
from game.session.store.places import Place, PlaceKind
from game.solver import Job, Plan, Review, Solver, review_run
from game.solver.review.ways import legs_of
from game.solver.solver import DEFAULT_TIME_LIMIT

FULL_STAR, EMPTY_STAR = "\u2605", "\u2606"
SMALL_LOSS = 2  # steps
STRIP_KEY = (
    "Steps lost on the way to each chest:\n"
    f"{Square.GREEN} none, {Square.YELLOW} up to {SMALL_LOSS}, {Square.BLACK} more."
)


@dataclass(frozen=True)
class Daily(Mode):
    day: date

    offers_level_select = True
    extra_mode = ExtraMode.DAILY

    @classmethod
    def of(cls, session: Session, day: date) -> Job[Mode]:
        """A day's maze: the stored grid if it was solved or opened, or else a generated one."""
        yield from session.jobs.drain()  # which may be migrating the day's result
        if run := session.dailies.first_run(day):
            return cls(run.level, day)
        if opened := session.places.levels_at(PlaceKind.DAILY, str(day)):
            # An import may have brought the grid that another release gave for the day.
            return cls(next(filter(session.progress.is_begun, opened), opened[0]), day)
        if level := (yield from migrations.begun_daily(session.records, day)):
            return cls(level, day)
        from game.design import series

        return cls((yield from series.daily(day)), day)

    def note_place(self, session: Session) -> None:
        session.places.note(Place(PlaceKind.DAILY, str(self.day), self.level))
        session.dailies.note_opened(self.day)

    def save(self, session: Session, attempt: Attempt) -> None:
        super().save(session, attempt)
        if attempt.run.won:
            session.dailies.finish(self.day, attempt.run)

    def onward(self, session: Session) -> Onward:
        if self.day != today() and not session.dailies.is_solved(today()):
            return Destination.TODAYS_MAZE
        return CalendarAt(self.day)

    def remarks(self, session: Session, run: Run) -> list[str]:
        if not session.dailies.is_solved(self.day):
            return []
        if not session.dailies.is_on_time(self.day):
            return ["Solved after its day, so it joins no streak."]
        streak = counted(session.dailies.streak(self.day), "day")
        if self.day >= today():
            return [f"Streak: {streak}."]
        return [f"Streak up to {self.day}: {streak}. Today has a maze of its own."]

    def share_text(self, session: Session, solver: Solver) -> Job[ShareText] | None:
        best, par = session.progress.best(self.level), solver.known(solver.start)
        if best and par and par.proven and session.dailies.is_solved(self.day):
            return self._share_text(session, solver, best, par)
        return None

    def _share_text(
        self, session: Session, solver: Solver, best: Result, par: Plan
    ) -> Job[ShareText]:
        from game.design.difficulty import assess

        grade = (yield from assess(solver)).grade
        squares = strip((yield from review_run(solver, best.run, DEFAULT_TIME_LIMIT)))
        earned = stars(best.run.steps, par.steps)
        rating = FULL_STAR * earned + EMPTY_STAR * (MOST_STARS - earned)
        parts = [f"{best.run.steps} steps", f"par {par.steps} {rating}"]
        if has_medal(session.progress.first_try_win(self.level), par):
            parts.append("first try")
        if best.helped:
            parts.append("with help")
        streak = session.dailies.streak(self.day)
        parts.append(f"streak {streak}" if streak else "played late")
        title = "Today's result" if self.day == today() else f"Result of {self.day}"
        maze = f"{session.pack.info.game_title} {self.day} ({grade})"
        return ShareText(title, f"{maze}: {', '.join(parts)}\n{squares}", STRIP_KEY)


def strip(review: Review) -> str:
    """A square for each leg of a won run, by the steps that it lost. The squares are in the run's
    own order, and so tell nothing of which chest is which."""
    losses = (sum(filter(None, review.wasted[leg.start : leg.stop])) for leg in legs_of(review.run))
    return "".join(
        Square.BLACK if lost > SMALL_LOSS else Square.YELLOW if lost else Square.GREEN
        for lost in losses
    )
