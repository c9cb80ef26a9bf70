"""The card that follows a win."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from pygame import FRect

from game.maze import Run, counted
from game.maze.run import MOST_STARS
from game.session.modes import Playtest, Practice
from game.session.modes.mode import CalendarAt, Destination, NextLevel, Onward, ShareText
from game.session.play.game import Game
from game.session.play.replay import Replay
from game.session.play.standing import Standing, find_standing
from game.session.store.dailies import today
from game.solver import Job, Motif, Review, Undecided
from game.solver.review import wording
from game.ui.drawing.canvas import Canvas
from game.ui.scenes.base.card import Card, opener
from game.ui.scenes.base.dialogs import Waiting
from game.ui.scenes.base.scene import Context
from game.ui.scenes.files.sharing import share_result, share_run, show_share_text
from game.ui.scenes.play.asking import ask_first
from game.ui.scenes.play.endless_card import show_endless_card
from game.ui.scenes.play.practice import try_one_like
from game.ui.scenes.play.review import ReviewScene
from game.ui.scenes.select.calendar import Calendar
from game.ui.scenes.select.celebration import celebrate
from game.ui.scenes.select.extra_modes import play_daily
from game.ui.widgets.actions import ACCEPT_KEYS, UNDO_KEYS, Action, Command
from game.ui.widgets.result.score import ALL_STARS_SECONDS, Score, score_height

ONWARD_KEYS = *ACCEPT_KEYS, "n"
SOLVED, PAR = "Solved", "Par!"
PAR_TITLES = {  # by grade
    "easy": PAR,
    "medium": "Par on a medium level!",
    "hard": "Par on a hard level!",
    "expert": "Par on an expert level!",
}


class ResultCard(Card):
    columns = 2
    narrowest_column = 120  # so that six buttons make one row on a phone that is on its side

    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context, SOLVED, "Going over your steps...")
        self._game, self._mode, self._run = game, game.mode, game.run
        self._result = game.attempt.result
        self._play = context.go.screen
        self._review: Review | None = None
        self._motif: Motif | None = None  # of the costliest mistake
        self._standing: Standing | None = None
        self._share_text: ShareText | None = None
        self._has_medal = False
        self._age = 0.0
        self.jobs.start("review", self._run_review())
        context.sound("win")

    def sync(self) -> None:
        job = self._mode.share_text(self.session, self._game.coach.solver)
        self._can_copy, self._share_text = job is not None, None
        if review := self._review:
            is_par = review.proven and review.stars == MOST_STARS
            self._has_medal = is_par and self._mode.is_first_try(self.session, self._result)
            self._word(review)
            if job:
                self.jobs.start("share text", self._find_share_text(job))

    def update(self, seconds: float) -> None:
        if self._review and self._age < ALL_STARS_SECONDS:
            self._age = ALL_STARS_SECONDS if self.context.less_motion else self._age + seconds
            self.stale = True

    def shortcuts(self) -> dict[str, Command]:
        keys = super().shortcuts() | dict.fromkeys(UNDO_KEYS, self._undo)
        if not self._mode.is_overlay:
            keys["l"] = self.go.choose_level
        return keys

    def actions(self) -> list[Action]:
        ready, onward = self._review is not None, self._mode.onward(self.session)
        actions = [
            Action("review", "Review", self._show_review, "review", ("v",), enabled=ready),
            self._go_onward(onward),
            self.closing(Action("again", "Try again", self._game.restart, "restart", ("r",))),
        ]
        if self._can_copy:
            actions.append(Action("copy", "Copy result", self._copy_result, "copy"))
        elif isinstance(self._mode, Practice):
            another = partial(self._try_another, self._mode.motif)
            actions.append(Action("another", "Another one", another, "spark", ("a",)))
        else:
            challenge = partial(share_run, self.context, self._result)
            actions.append(Action("challenge", "Challenge", challenge, "share"))
        if isinstance(self._mode, Playtest) and self._mode.pin:
            pin = partial(self._pin, self._mode.pin)
            actions.append(Action("pin", "Pin my route", pin, "pin", ("p",)))
        if onward is Destination.TODAYS_MAZE:
            calendar = partial(self._show_calendar, today())
            actions.append(Action("calendar", "Calendar", calendar, "calendar"))
        if self._mode.offers_level_select:
            actions.append(Action("levels", "Levels", self.go.choose_level, "levels"))
        if friends := self._mode.challenge:
            watch = partial(self._watch, friends.run)
            actions.append(Action("watch", "Watch your friend's run", watch, "eye"))
        return actions

    def _go_onward(self, onward: Onward) -> Action:
        context, play = self.context, self.go.play
        run: Command
        match onward:
            case Destination.EDITOR:
                label, icon, run = "Editor", "pen", partial(self.go.close, self._play)
            case Destination.REVIEW:
                label, icon, run = "Back", "left", partial(self.go.close, self._play)
            case Destination.CELEBRATION:
                label, icon, run = "Celebrate", "spark", partial(celebrate, context)
            case Destination.FINAL_SCORE:
                label, icon, run = "Final score", "endless", partial(show_endless_card, context)
            case Destination.LEVEL_SELECT:
                label, icon, run = "Levels", "levels", self.go.choose_level
            case Destination.TODAYS_MAZE:
                label, icon, run = "Today's maze", "sun", partial(play_daily, context, today())
            case CalendarAt(day):
                label, icon, run = "Calendar", "calendar", partial(self._show_calendar, day)
            case NextLevel(noun, job):
                label, icon, run = f"Next {noun}", "right", opener(Waiting, context, job, play)
        keys = ("t", *ONWARD_KEYS) if self._mode.in_editor else ONWARD_KEYS
        return Action("onward", label, run, icon, keys, primary=True)

    def content_height(self, screen: FRect) -> float:
        return score_height(screen)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        score = Score(self._run.steps, self._review, self._has_medal, self._standing, self._age)
        score.draw(canvas, self.content, self.palette)

    def status(self) -> str:
        stars = f"{counted(self._review.stars, 'star')}. " if self._review else ""
        status = f"{self._play.status()} {stars}{' '.join(self.body.split())}"
        if self._standing:
            status += f" {self.title.rstrip('!')}. {self._standing.words}"
        return status

    def _run_review(self) -> Job[None]:
        """The review, then its lesson, then the model players, so that none delays another."""
        self._review = review = yield from self._game.review(self._run)
        self.sync()
        if review.mistakes:
            self._motif = (yield from review.by_cost[0].explain()).motif
            self._word(review)
        self.jobs.start("standing", self._find_standing(review))

    def _find_standing(self, review: Review) -> Job[None]:
        with suppress(Undecided):
            self._standing = yield from find_standing(self._game.coach.solver, self._run.steps)
            self._word(review)

    def _find_share_text(self, job: Job[ShareText]) -> Job[None]:
        self._share_text = yield from job

    def _copy_result(self) -> None:
        if self._share_text:
            show_share_text(self.context, self._share_text)
        elif job := self._mode.share_text(self.session, self._game.coach.solver):
            share_result(self.context, job)

    def _word(self, review: Review) -> None:
        self.title, self.body = self._title(review), "\n".join(self._remarks(review))

    def _title(self, review: Review) -> str:
        if not review.proven:
            return SOLVED
        if review.stars < MOST_STARS:
            return "So close!" if review.stars == MOST_STARS - 1 else SOLVED
        if self._result.helped:
            return "Par, with help"
        return PAR_TITLES[self._standing.difficulty.grade] if self._standing else PAR

    def _remarks(self, review: Review) -> list[str]:
        remarks = [_verdict(review, self._motif)]
        if self._has_medal:
            remarks = [f"First try, no help! {_verdict(review, self._motif)}"]
        elif self._standing and (found := self._standing.difficulty.par) < review.par:
            remarks = [f"A shorter route has just been found, of {found} steps."]
        if self._result.helped:
            remarks.append("Solved with help. Can you do it without?")
        best = self.session.progress.best(self._mode.level)
        if best and best.run.steps < self._run.steps:
            remarks.append(f"Your best is {counted(best.run.steps, 'step')}.")
        return remarks + self._mode.remarks(self.session, self._run)

    def _undo(self) -> None:
        self.close()
        self._game.undo()

    def _pin(self, pin: Callable[[str], object]) -> None:
        self.go.close(self._play)
        pin(self._run.moves)

    def _try_another(self, motif: Motif) -> None:
        self.go.close(self._play)
        try_one_like(self.context, motif)

    def _retry(self, run: Run) -> None:
        self.close()
        self._game.retry(run, self._result)

    def _show_calendar(self, day: date) -> None:
        self.close()
        self.go.open(Calendar(self.context, day))

    def _show_review(self) -> None:
        if self._review:
            replay = Replay(self._review, self._game.note_help)
            self.go.open(ReviewScene(self.context, replay, self._retry))

    def _watch(self, run: Run) -> None:
        def show(review: Review) -> None:
            self._game.note_help()
            replay = Replay(review)
            self.go.open(ReviewScene(self.context, replay, retry=None))

        doing = "Going over your friend's steps."
        watch = opener(Waiting, self.context, self._game.review(run), show, doing)
        why = "It may be the best route, so it counts as help."
        ask_first(self.context, "Watch their run?", why, self._game.cost_of_help, watch)


def _verdict(review: Review, motif: Motif | None) -> str:
    if review.beaten:
        return f"You beat the best known route, which took {review.beaten} steps!"
    if review.mistakes:
        lost = review.run.steps - review.par
        return wording.verdict(lost, review.proven, motif, len(review.mistakes))
    return "No route is shorter." if review.proven else "No shorter route is known."
