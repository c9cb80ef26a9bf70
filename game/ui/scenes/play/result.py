"""The card that follows a win."""

from collections.abc import Callable
from datetime import date
from functools import partial

from pygame import FRect

from game.maze import Run, counted
from game.maze.run import MOST_STARS
from game.session.modes import Playtest
from game.session.modes.mode import CalendarAt, Destination, NextLevel, Onward
from game.session.play.game import Game
from game.session.play.replay import Replay
from game.session.store.dailies import today
from game.solver import Job, Review
from game.ui.drawing.canvas import Canvas, Point
from game.ui.scenes.base.card import Card, opener
from game.ui.scenes.base.dialogs import Waiting
from game.ui.scenes.base.scene import Context
from game.ui.scenes.files.sharing import share_run, show_share_text
from game.ui.scenes.play.asking import ask_first
from game.ui.scenes.play.endless_card import show_endless_card
from game.ui.scenes.play.review import ReviewScene
from game.ui.scenes.select.calendar import Calendar
from game.ui.scenes.select.celebration import celebrate
from game.ui.scenes.select.extra_modes import play_daily
from game.ui.widgets.actions import ACCEPT_KEYS, UNDO_KEYS, Action, Command
from game.ui.widgets.figures import Figure, draw_figures, par_figure
from game.ui.widgets.frame import LOW_SCREEN

ONWARD_KEYS = *ACCEPT_KEYS, "n"
TITLES = {1: "Solved", 2: "So close!", 3: "Perfect!"}  # by stars
STAR_SECONDS = 0.18
ALL_STARS_SECONDS = (MOST_STARS + 1) * STAR_SECONDS
CONTENT, STAR_SIZE = 112, 60  # the height of the stars over the figures
LOW_CONTENT, LOW_STAR_SIZE = 48, 36  # and of the two side by side
STAR_SPACING = 1.17  # in stars
GROWING_STAR = 0.4, 0.8, 1.2, 1.13, 1  # it swells a little past its last size


class ResultCard(Card):
    columns = 2

    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context, "Solved", "Going over your steps...")
        self._game, self._mode, self._run = game, game.mode, game.run
        self._result = game.attempt.result
        self._play = context.go.screen
        self._review: Review | None = None
        self._age = 0.0
        self.jobs.start("review", self._run_review())
        context.sound("win")

    def sync(self) -> None:
        par = self._game.coach.par
        self._share_text = self._mode.share_text(self.session, par) if par else None
        if self._review:
            self.body = "\n".join(self._remarks(self._review))

    def update(self, seconds: float) -> None:
        if self._review and self._age < ALL_STARS_SECONDS:
            self._age = ALL_STARS_SECONDS if self.context.less_motion else self._age + seconds
            self.stale = True

    def shortcuts(self) -> dict[str, Command]:
        keys = super().shortcuts() | dict.fromkeys(UNDO_KEYS, self._undo)
        if not self._mode.in_editor:
            keys["l"] = self.go.choose_level
        return keys

    def actions(self) -> list[Action]:
        ready, onward = self._review is not None, self._mode.onward(self.session)
        actions = [
            Action("review", "Review", self._show_review, "review", ("v",), enabled=ready),
            self._go_onward(onward),
            self.closing(Action("again", "Try again", self._game.restart, "restart", ("r",))),
        ]
        if self._share_text:
            offer = partial(show_share_text, self.context, self._share_text)
            actions.append(Action("copy", "Copy result", offer, "copy"))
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
        return LOW_CONTENT if screen.height < LOW_SCREEN else CONTENT

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        box = self.content
        if box.height == CONTENT:
            self._paint_stars(canvas, (box.centerx, box.top + STAR_SIZE / 2), STAR_SIZE)
            row = box.inflate(-box.width / 4, -76).move(0, 32)
        else:
            self._paint_stars(canvas, (box.left + box.width / 4, box.centery - 4), LOW_STAR_SIZE)
            row = FRect(box.midtop, (box.width / 2, box.height - 4))
        figures = [Figure("Steps", str(self._run.steps))]
        if self._review:
            figures.append(par_figure(self._review.par, self._review.proven))
        draw_figures(canvas, row, figures)

    def _paint_stars(self, canvas: Canvas, middle: Point, size: float) -> None:
        earned = self._review.stars if self._review else 0
        for index in range(MOST_STARS):
            at = middle[0] + (index - 1) * size * STAR_SPACING, middle[1]
            grown = min(self._age / STAR_SECONDS - index, 1) if index < earned else 0
            if grown < 1:
                canvas.icon("star-empty", at, size)
            if grown > 0:
                canvas.icon("star", at, size * GROWING_STAR[int(grown * (len(GROWING_STAR) - 1))])

    def status(self) -> str:
        stars = f"{counted(self._review.stars, 'star')}. " if self._review else ""
        return f"{self._play.status()} {stars}{' '.join(self.body.split())}"

    def _run_review(self) -> Job[None]:
        self._review = review = yield from self._game.review(self._run)
        if review.proven:
            self.title = TITLES[review.stars]
        self.body = "\n".join(self._remarks(review))

    def _remarks(self, review: Review) -> list[str]:
        remarks = [_verdict(review)]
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
            replay = Replay(review, self._game.note_help)
            self.go.open(ReviewScene(self.context, replay, retry=None))

        doing = "Going over your friend's steps."
        watch = opener(Waiting, self.context, self._game.review(run), show, doing)
        why = "It may be the best route, so it counts as help."
        ask_first(self.context, "Watch their run?", why, self._game.cost_of_help, watch)


def _verdict(review: Review) -> str:
    if review.beaten:
        return f"You beat the best known route, which took {review.beaten} steps!"
    if review.mistakes:
        return review.summary()
    return "No route is shorter." if review.proven else "No shorter route is known."
