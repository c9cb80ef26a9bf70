"""The card that follows a win."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from game.maze import Run, counted
from game.solver import Job, Review, review
from game.ui import stages
from game.ui.buttons import UNDO_KEYS, Button, figures, par_figure
from game.ui.canvas import Canvas
from game.ui.scenes import menus
from game.ui.scenes.dialog import Dialog, wait
from game.ui.scenes.review import ReviewScene
from game.ui.stages import Stage
from game.ui.theme import TEXT

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.scenes.play import Play

REVIEW_SECONDS = 8.0
STAR_SECONDS = 0.18
TITLES = {1: "Solved", 2: "So close!", 3: "Perfect!"}


class ResultCard(Dialog):
    content_height = 112
    columns = 2

    def __init__(self, app: App, play: Play) -> None:
        super().__init__(app, "Solved", "Going over your steps...", self._options)
        self._play, self._stage, self._run = play, play.stage, play.run
        self._review: Review | None = None
        self._age = 0.0
        self.jobs["review"] = self._go_over()
        app.sound("win")

    def update(self, seconds: float) -> None:
        if self._review and self._age < 4 * STAR_SECONDS:
            self._age += self._play.elapsed(seconds)
            self.stale = True

    def press(self, name: str, repeat: bool = False) -> None:
        if name in UNDO_KEYS.split():
            self._back_to_play(self._play.undo)
        elif name == "l" and self._stage.kind != "test":
            self._levels()
        else:
            super().press(name, repeat)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        earned = self._review.stars if self._review else 0
        for index in range(3):
            at = self.content.centerx + (index - 1) * 70, self.content.top + 30
            grown = min((self._age / STAR_SECONDS - index) * (index < earned), 1)
            if grown < 1:
                canvas.icon("star-empty", at, 60)
            if grown > 0:  # in a few sizes, swelling a little past the last
                canvas.icon("star", at, (24, 48, 72, 68, 60)[int(grown * 4)])
        shown = [("Steps", str(self._run.steps), TEXT)]
        if self._review:
            shown.append(par_figure(self._review.par, self._review.proven))
        row = self.content.inflate(-self.content.width / 4, -76).move(0, 32)
        figures(canvas, row, shown)

    def status(self) -> str:
        stars = f"{counted(self._review.stars, 'star')}. " if self._review else ""
        return f"{self._play.status()} {stars}{' '.join(self.body.split())}"

    def _go_over(self) -> Job[None]:
        solver = self._play.coach.solver
        yield from solver.plan(solver.start, 1)
        self._review = result = yield from review(solver, self._run, REVIEW_SECONDS)
        self.title = TITLES[result.stars] if result.proven else "Solved"
        self.body = "\n".join(self._remarks(result))

    def _remarks(self, result: Review) -> list[str]:
        steps, stage = self._run.steps, self._stage
        if result.beaten:
            remarks = [f"You beat the best known route, which took {result.beaten} steps!"]
        elif result.mistakes:
            remarks = [f"{max(result.mistakes, key=lambda mistake: mistake.cost)}."]
        else:
            remarks = ["No route is shorter." if result.proven else "No shorter route is known."]
        if self._play.attempt.helped:
            remarks.append("Solved with help. Can you do it without?")
        if (best := self.app.progress.best(stage.level)) and best.run.steps < steps:
            remarks.append(f"Your best is {counted(best.run.steps, 'step')}.")
        entries = self.app.pack.entries
        if stage.kind == "pack" and len(entries) > 1 and not stages.following(self.app, stage):
            remarks.append("That was the last level. Daily and Endless have more.")
        if stage.rival:
            verdict = (
                "You win!"
                if steps < len(stage.rival)
                else "A tie."
                if steps == len(stage.rival)
                else ""
            )
            remarks.append(
                f"Your friend took {counted(len(stage.rival), 'step')}. {verdict}".strip()
            )
        if stage.kind == "daily":
            remarks.append(f"Streak: {counted(self.app.progress.streak(date.today()), 'day')}.")
        return remarks

    def _options(self) -> list[Button]:
        app, stage = self.app, self._stage
        onward = Button("Levels", self._levels, "levels")
        if entry := stages.following(app, stage):
            onward = Button(
                "Next level",
                partial(stages.play, app, Stage(entry.level, "pack", entry.name)),
                "right",
            )
        elif stage.kind == "endless" and stage.name.isdecimal():
            onward = Button("Next maze", partial(stages.endless, app, int(stage.name) + 1), "right")
        elif stage.kind == "test":
            onward = Button("Editor", lambda: app.back_to(app.scenes[0]), "pen", "t")
        onward.primary, onward.keys = True, f"{onward.keys} enter space n"
        ready = self._review is not None
        last = Button("Challenge", partial(menus.share, app, self._run), "share")
        if stage.kind == "daily":
            last = Button("Copy result", self._offer_result, "copy", enabled=ready)
        watch = [Button("Watch your friend's run", self._watch, "eye")] if stage.rival else []
        return [
            Button("Review", lambda: self._open(self._review, True), "review", "v", enabled=ready),
            onward,
            Button("Try again", partial(self._back_to_play, self._play.restart), "restart", "r"),
            last,
            *watch,
        ]

    def _levels(self) -> None:
        self.close()
        stages.choose(self.app)

    def _back_to_play(self, action: Callable[[], None]) -> None:
        self.close()
        action()

    def _open(self, result: Review | None, own: bool) -> None:
        if result:
            self.app.push(ReviewScene(self.app, result, self._play if own else None))

    def _watch(self) -> None:
        theirs = Run.of(self._stage.level, self._stage.rival)
        job = review(self._play.coach.solver, theirs, REVIEW_SECONDS)
        wait(
            self.app,
            job,
            lambda result: self._open(result, False),
            "Going over your friend's steps.",
        )

    def _offer_result(self) -> None:
        if result := self._review:
            stars = "\u2605" * result.stars + "\u2606" * (3 - result.stars)
            help_ = ", with help" * self._play.attempt.helped
            outcome = f"{self._run.steps} steps, par {result.par} {stars}{help_}"
            streak = self.app.progress.streak(date.today())
            line = f"Treasure Maze {self._stage.name}: {outcome}, streak {streak}"
            menus.offer(self.app, "Today's result", f"{line} {self.app.host.site or ''}".strip())
