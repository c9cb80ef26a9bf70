"""One level being played: the attempt, the help on show, and saving as it goes."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.maze import Cell, Run
from game.session.attempt import Attempt
from game.session.coach import Coach, Help, trace
from game.session.modes import Mode
from game.session.progress import Result
from game.session.session import Session
from game.session.settings import Setting
from game.session.workload import Workload
from game.solver import Job, Review, review

LAST_PAR_SECONDS = 1.0  # a last try at proving par, before a review
REVIEW_SECONDS = 8.0


class Game:
    """Whoever shows a game gives its `jobs` time, and reads the rest."""

    def __init__(self, session: Session, mode: Mode, resuming: bool = False) -> None:
        """Goes on with the level's run under way. One that is over is kept only if `resuming`."""
        self.session, self.mode = session, mode
        mode.note_place(session)
        start = mode.under_way(session)
        if start.run.complete and not resuming:
            start = Result(Run.of(mode.level))
        self.attempt = Attempt(start)
        self.coach = Coach(mode.level)
        self.jobs = Workload()
        self.jobs.start("par", self._study())

    @property
    def run(self) -> Run:
        return self.attempt.run

    @property
    def can_help(self) -> bool:
        return not self.run.complete and not self.coach.trouble

    def walk(self, moves: str) -> None:
        """Takes steps that one undo takes back."""
        with self._changing():
            self.attempt.walk(moves)

    def undo(self) -> None:
        with self._changing():
            self.attempt.undo()

    def redo(self) -> None:
        with self._changing():
            self.attempt.redo()

    def restart(self) -> None:
        with self._changing():
            self.coach.help = None
            self.attempt.restart()

    def retry(self, run: Run) -> None:
        """Goes on from part of an earlier run. The player has seen the answer, so it is helped."""
        with self._changing():
            self.attempt = Attempt(Result(run, helped=True))

    def show_help(self, kind: Help) -> None:
        with self._changing():
            self.coach.help = kind

    def toggle_help(self, kind: Help) -> None:
        """Shows help, or hides a route that is showing. A one-step hint goes with the next step."""
        if self.coach.help is kind and kind is not Help.STEP:
            with self._changing():
                self.coach.help = None
        else:
            self.show_help(kind)

    def consult(self) -> None:
        """Has the coach work on the present position, if help or the meter needs that."""
        self.coach.track(self.run.state)
        self.jobs.drop("advice")
        wanted = self.coach.help or self.session.settings[Setting.METER]
        if wanted and self.coach.advice is None:
            self.jobs.start("advice", self.coach.advise(self.run))

    def way_to(self, target: Cell) -> Job[Run]:
        """A shortest walk from where John stands. It has no steps if there is no way."""
        state = self.run.state
        moves = yield from self.coach.solver.path(state, target)
        return (yield from trace(self.mode.level, state, moves or ""))

    def review(self, run: Run) -> Job[Review]:
        """The review of a run on this level: the player's, or a friend's."""
        solver = self.coach.solver
        yield from solver.plan(solver.start, LAST_PAR_SECONDS)
        return (yield from review(solver, run, REVIEW_SECONDS))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Wraps each thing that the player does, to keep help and storage in step with it."""
        before = self.run
        yield
        run, coach = self.run, self.coach
        hint_is_spent = coach.help is Help.STEP and run.moves != before.moves
        chest_is_reached = coach.help is Help.CHEST and run.collected > before.collected
        if hint_is_spent or chest_is_reached:
            coach.help = None
        if coach.help:
            self.attempt.helped = True
        if run.complete:
            coach.help = None
        self.mode.save(self.session, self.attempt.result)
        self.consult()

    def _study(self) -> Job[None]:
        """Works out par, and then works ahead so that hints come at once."""
        yield from self.coach.study()
        if not self.coach.trouble:
            self.jobs.start("prepare", self.coach.solver.prepare())
