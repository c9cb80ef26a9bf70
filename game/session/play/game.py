"""One level being played: the attempt, the help on show, and saving as it goes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from game.maze import Cell, FlawedLevel, Result, Run
from game.session.attempt import Attempt, Snapshot
from game.session.job_queue import JobQueue
from game.session.modes import Mode
from game.session.play.clicks import Clicks
from game.session.play.coach import Coach
from game.session.play.cost import Cost
from game.session.play.help import Help
from game.session.session import Session
from game.session.store import learnt
from game.session.store.settings import Setting
from game.solver import Job, Review, Undecided, review_run

LAST_PAR_SECONDS = 1.0  # a last try at proving par, before a review
REVIEW_SECONDS = 8.0


class Game:
    """The scene that shows a game must give time to its `jobs`, which find par and hints."""

    def __init__(self, session: Session, mode: Mode, resuming: bool = False) -> None:
        """Goes on with the level's run under way. Unless `resuming`, one that is over is
        restarted, and so is any run when there is a friend's to beat."""
        self.session, self.mode = session, mode
        self.attempt = mode.stored(session) or Attempt(mode.level, Snapshot())
        self.coach = Coach(mode.level)
        self._clicks = Clicks(self.coach.solver)
        self.jobs = JobQueue()
        self.jobs.start("par", self._find_par())
        self.best: Result | None = None  # the player's, from before the run in play
        self.shows_best = False
        self._saw_help = False  # since the last restart here, whatever another tab has done
        self.new_tiles = set() if mode.in_editor else learnt.unlearnt(session.records, mode.level)
        self._load_best()
        for name, result in ("best run", self.best), ("friend's run", mode.challenge):
            if result and result.run.won:
                self.jobs.start(name, self.coach.learn_win(result.run))
        self.purse = mode.purse(session)
        mode.note_place(session)
        if not resuming and (self.run.won or mode.challenge):
            self.restart()

    @property
    def run(self) -> Run:
        return self.attempt.run

    @property
    def can_help(self) -> bool:
        return not (self.run.complete or self.coach.error or self.coach.stuck)

    @property
    def can_find_ways(self) -> bool:
        """Whether `way_to` works. A level with flaws can be played only a step at a time."""
        return not (self.run.complete or isinstance(self.coach.error, FlawedLevel))

    @property
    def is_first_lesson(self) -> bool:
        """Whether this is the game's first level, and the player has not won it before."""
        return self.best is None and self.mode.lesson(self.session) == 0

    @property
    def next_hint(self) -> Help:
        return self.coach.help.next_hint(len(self.run.state.chests))

    def cost_of_help(self) -> Cost:
        """What it would cost to see any of the best route now."""
        self.sync()
        marks, is_over = not self.attempt.continues_helped, self.run.complete
        cost = Cost(marks_run=marks and not is_over, marks_retry=marks and is_over)
        state = self.mode.charged_to(self.session)
        return cost.with_charge(state, state.after_help()) if state else cost

    def cost_of_best(self) -> Cost:
        """What `toggle_best` would cost."""
        cost = self.cost_of_help()
        return cost if self.best and self.best.helped and not self.shows_best else Cost()

    def cost_of_undo(self) -> Cost:
        """What `undo` would cost. Only going back to an earlier run can cost anything."""
        self._take_stored_run()
        if not self.attempt.undo_changes_run:
            return Cost()
        as_it_was = Attempt(self.mode.level, Snapshot(earlier=self.attempt.snapshot.earlier))
        undone = Attempt(self.mode.level, self.attempt.snapshot)
        as_it_was.undo()
        undone.undo()
        cost = Cost(marks_run=undone.helped and not as_it_was.helped)
        if state := self.mode.charged_to(self.session):
            after = state.after(undone.run.moves, undone.helped, undone.run.won)
            return cost.with_charge(state, after)
        return cost

    def walk(self, moves: str) -> None:
        """Takes steps that one undo takes back."""
        with self._changing():
            self.attempt.walk(moves)

    def undo(self) -> None:
        with self._changing():
            changes_run = self.attempt.undo_changes_run
            self.attempt.undo()
        if changes_run:
            earlier = f"Back to an earlier run: {self.attempt.result.words}."
            self.session.notices.append(f"{earlier} Redo returns to the new one.")

    def redo(self) -> None:
        with self._changing():
            if self.attempt.redo_changes_run:
                self._hide_help()
                self.session.notices.append("Back to the newer run.")
            self.attempt.redo()

    def get_unstuck(self) -> None:
        """Goes back to the last position from which the level could be won."""
        with self._changing():
            if self.coach.stuck:
                self.attempt.back_to(len(self.coach.stuck.moves) - 1)

    def restart(self) -> None:
        with self._changing():
            self._hide_help()
            self._saw_help = False
            self.attempt.restart()

    def retry(self, run: Run, win: Result) -> None:
        """Goes on from `run`, the first part of a win. It is helped if the win was, or if the best
        route has been seen since, in any tab."""
        with self._changing():
            helped = win.helped or self._saw_help or self.attempt.had_help_since(win.run.moves)
            self.attempt.restart(Result(run, helped))

    def note_help(self) -> None:
        """Records that the best route is on show elsewhere: in a review, or the editor."""
        with self._changing():
            self._give_help()

    def show_help(self, kind: Help) -> None:
        with self._changing():
            self.coach.help.show(kind)
            self._give_help()
        if self.coach.help.hint and not self.coach.idea and "idea" not in self.jobs:
            self.jobs.start("idea", self.coach.find_idea())

    def toggle_way(self, kind: Help) -> None:
        """Shows the leg or the route, or hides it if it is showing."""
        if self.coach.help.way is kind:
            with self._changing():
                self.coach.help.way = None
        else:
            self.show_help(kind)

    def toggle_best(self) -> None:
        """Shows or hides the player's best earlier run. That is help only if the run had help."""
        with self._changing():
            self.shows_best = self.best is not None and not self.shows_best
            if self._best_is_help:
                self._give_help()

    def sync(self) -> None:
        """Loads the attempt, best run and purse, which another tab or an import may change."""
        self._take_stored_run()
        self._load_best()
        self.purse = self.mode.purse(self.session)

    def update_advice(self) -> None:
        """Starts the coach's jobs: on the present state, if help or the meter needs it or John
        could be stuck, and on the earlier states, for the review."""
        self.coach.track(self.run)
        self.jobs.drop("advice")
        has_meter = self.session.settings[Setting.METER]
        wanted = self.coach.help.kind or has_meter or self.mode.level.tiles
        if wanted and self.coach.advice is None:
            self.jobs.start("advice", self.coach.advise(self.run))
        self.jobs.start("review plans", self.coach.plan_for_review(self.run))
        if self.run.won and self.coach.par is None:  # any other par is left for the review to beat
            self.jobs.start("win", self.coach.learn_win(self.run))

    def way_to(self, target: Cell) -> Job[Run]:
        """The walk that a click on a cell takes. It has no steps if the click knows no way."""
        if not self.can_find_ways:
            return Run.at(self.mode.level, self.run.state)
        return (yield from self._clicks.walk(self.run.state, target))

    def review(self, run: Run) -> Job[Review]:
        """The review of a run on this level: the player's, or a friend's."""
        solver = self.coach.solver
        with suppress(Undecided):  # a run that wins is a route, as the review finds
            yield from solver.plan(solver.start, LAST_PAR_SECONDS)
        return (yield from review_run(solver, run, REVIEW_SECONDS))

    @property
    def _best_is_help(self) -> bool:
        return self.shows_best and self.best is not None and self.best.helped

    def _give_help(self) -> None:
        """Marks the attempt, and charges any series. Nothing else pays for help."""
        self.attempt.note_help()
        self._saw_help = True
        if state := self.mode.charged_to(self.session):
            self.session.endless.update(state.after_help())

    def _hide_help(self) -> None:
        self.coach.help.hide()
        if self._best_is_help:
            self.shows_best = False

    def _take_stored_run(self) -> None:
        if theirs := self.mode.stored(self.session, unless=self.attempt.snapshot):
            self.attempt = theirs
            self._hide_help()
        self.update_advice()

    def _load_best(self) -> None:
        """Reads the stored best into `best`, unless that is the very run on the board."""
        best = self.session.progress.best(self.mode.level)
        if best == self.best or (best and best.run.moves == self.run.moves):
            return
        self.best = best
        if best is None or best.helped:  # help is shown only when it is asked for
            self.shows_best = False

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Wraps each thing that the player does, to keep help and storage in step with it."""
        self._take_stored_run()
        before = self.run
        yield
        run, coach = self.run, self.coach
        coach.help.follow(before, run)
        if run.won and not before.won:
            self._saw_help = False  # the win's own mark tells of any help so far
        if before.won and not run.won:
            self._load_best()
        if coach.help.kind or self._best_is_help:
            self.attempt.note_help()
        if state := self.mode.charged_to(self.session):
            self.session.endless.update(state.taking_up(before.moves, run.moves))
        self.mode.save(self.session, self.attempt)
        self.mode.note_place(self.session)
        self.purse = self.mode.purse(self.session)
        self.update_advice()

    def _find_par(self) -> Job[None]:
        """Works out par, and then works ahead so that hints come at once."""
        yield from self.coach.find_par()
        if not self.coach.error:
            self.jobs.start("prepare", self.coach.solver.prepare())
