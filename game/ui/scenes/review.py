"""The review: a run beside the best one, on a timeline, with its mistakes in words."""

from __future__ import annotations

from bisect import bisect_right
from itertools import pairwise
from typing import TYPE_CHECKING

from pygame import FRect

from game.maze import Move, Run, counted
from game.solver import Mistake, Review
from game.ui.board import Board
from game.ui.buttons import TOUCH, Button, figures, frame, par_figure
from game.ui.camera import Spot
from game.ui.canvas import Canvas, Point
from game.ui.john import STEP_SECONDS, John
from game.ui.lanes import BEST, BEST_INSIDE, YOURS, YOURS_OUTSIDE, Lane, Style, legend
from game.ui.scene import Drag
from game.ui.scenes.viewer import Viewer
from game.ui.theme import BAD, BLUE, FAINT, INK, ORANGE, RED, TEXT

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.scenes.play import Play

VIEWS = "Both", "Run", "Best"
SMALLEST_SIDE_BY_SIDE = 30  # the tile size under which the two routes share one board
SMALLEST_TO_READ = 12  # a route can be read on smaller tiles than it can be played on
LEGEND = 32  # the height of the strip above each board
PLAYBACK_SECONDS = STEP_SECONDS * 1.3


class Track:
    """One run on a board: its lane, its John, and the order of its chests."""

    def __init__(self, run: Run, step: int = 0) -> None:
        self.run = run
        self.john = John(run.states[min(step, run.steps)])
        steps = enumerate(pairwise(run.states), 1)
        self.pickups = {
            step: after.cell for step, (before, after) in steps if after.cell in before.chests
        }

    def lane(self, style: Style, start: int = 0) -> Lane:
        lane = Lane(style)
        lane.show(self.run.states[start].cell, self.run.moves[start:])
        return lane

    def seek(self, was: int, step: int) -> None:
        state = self.run.states[min(step, self.run.steps)]
        if step == was + 1 <= self.run.steps:
            self.john.walk([state])
        elif min(was, step) < self.run.steps:
            self.john.jump(state)


class ReviewScene(Viewer):
    """The best route shown follows the run up to the mistake in view, and parts from it there."""

    def __init__(self, app: App, result: Review, play: Play | None) -> None:
        super().__init__(app, app.scene.palette)
        self._result, self._play = result, play
        self._run = Track(result.run)
        self._best = Track(result.best)
        self.board, self._second = (Board(result.run.level, self.palette) for _ in range(2))
        self.board.camera.smallest = self._second.camera.smallest = SMALLEST_TO_READ
        self._step, self._index, self._view = 0, 0, 0
        self._playing: float | None = None if play else 0.6  # the time to the next step
        self._split = False
        self._dressed: object = None
        self._seek(result.mistakes[0].step - 1 if result.mistakes and play else 0)
        self.board.camera.look_at(self._run.john.spot)

    @property
    def _mistake(self) -> Mistake | None:
        return self._result.mistakes[self._index] if self._result.mistakes else None

    def interest(self) -> Spot:
        return self._run.john.spot

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        self.focus = None
        if move in "LR":
            self._stop_at(self._step + (10 if shift else 1) * (1 if move == "R" else -1))
        else:
            self._stop_at(self._beside(1 if move == "D" else -1))

    def key(self, name: str) -> None:
        if name in ("home", "end"):
            self._stop_at(0 if name == "home" else self._run.run.steps)
        else:
            super().key(name)

    def grab(self, drag: Drag) -> None:
        self.pull(drag, (0, 0))

    def pull(self, drag: Drag, by: Point) -> None:
        if self._timeline.inflate(24, 0).collidepoint(drag.start):
            self._stop_at(
                round(
                    (drag.at[0] - self._timeline.left) / self._timeline.width * self._run.run.steps
                )
            )
        elif not self.on_minimap(drag):
            self.pan(by)

    def update(self, seconds: float) -> None:
        if self._playing is not None:
            self._playing -= seconds
            if self._playing <= 0:
                self._playing = PLAYBACK_SECONDS if self._step + 1 < self._run.run.steps else None
                self._seek(self._step + 1)
        for track in self._run, self._best:
            if track.john.busy:
                track.john.update(self.elapsed(seconds))
                self.stale = True
        self.stale |= self._split and self._second.unfinished
        super().update(seconds)

    def _beside(self, way: int) -> int:
        """The step just before the next or previous mistake, or that end of the run."""
        starts = [0, *(mistake.step - 1 for mistake in self._result.mistakes), self._run.run.steps]
        return next((s for s in starts[::way] if (s - self._step) * way > 0), self._step)

    def _stop_at(self, step: int) -> None:
        self._playing = None
        self._seek(step)

    def _toggle_playing(self) -> None:
        if self._playing is None and self._step == self._run.run.steps:
            self._seek(0)
        self._playing = 0 if self._playing is None else None

    def _seek(self, step: int) -> None:
        run, mistakes = self._run.run, self._result.mistakes
        was, self._step = self._step, min(max(step, 0), run.steps)
        index = max(bisect_right(mistakes, self._step + 1, key=lambda mistake: mistake.step) - 1, 0)
        if index != self._index:
            self._index, mistake = index, mistakes[index]
            self._best = Track(run.first(mistake.step - 1).then(mistake.better), self._step)
        else:
            self._best.seek(was, self._step)
        self._run.seek(was, self._step)
        self.board.camera.follow(run.states[self._step].cell)
        self.refresh()

    def _retry(self) -> None:
        if self._play:
            self.app.back_to(self._play)
            self._play.retry(self._run.run.first(self._step))

    def _cycle(self) -> None:
        self._view = (self._view + 1) % len(VIEWS)

    def arrange(self, canvas: Canvas) -> list[Button]:
        playing, steps = self._playing is not None, self._run.run.steps
        tools = [
            Button(
                "Earlier",
                lambda: self._stop_at(self._beside(-1)),
                "previous",
                enabled=self._step > 0,
            ),
            Button(
                "Pause" if playing else "Play",
                self._toggle_playing,
                "pause" if playing else "play",
                "space enter",
            ),
            Button(
                "Later", lambda: self._stop_at(self._beside(1)), "next", enabled=self._step < steps
            ),
            Button("View", self._cycle, "eye", "v"),
        ]
        back = Button("Back", self.app.pop, "left", "escape backspace")
        self._frame = parts = frame(canvas.rect, back, None, tools, 260)
        wide, retry = parts.middle.width > 600, self._play is not None
        self._panel = FRect(parts.middle)
        self._panel.height = TOUCH + 50 + 50 * (retry and not wide)
        self._panel.bottom = parts.middle.bottom
        inner = self._panel.inflate(-20, 0)
        inner = inner.inflate(min(960 - inner.width, 0), 0)
        self._timeline = FRect(inner.left + 12, inner.bottom - TOUCH, inner.width - 24, TOUCH)
        self._words = FRect(inner.left, inner.top + 4, inner.width - 220 * (retry and wide), 48)
        again = Button(
            "Try again from here",
            self._retry,
            "restart",
            "r",
            enabled=self._step < steps,
            primary=True,
        )
        again.rect = (
            FRect(inner.right - 212, inner.top + 6, 212, TOUCH)
            if wide
            else FRect(inner.left, inner.top + 54, inner.width, TOUCH)
        )
        self.middle = FRect(
            parts.middle.topleft, (parts.middle.width, max(self._panel.top - parts.middle.top, 1))
        )
        self._place_boards(canvas)
        return [*[again] * retry, *tools, *self.view_buttons(), back]

    def _place_boards(self, canvas: Canvas) -> None:
        area, level = self.middle, self._run.run.level
        side_by_side = FRect(area.topleft, (area.width / 2, area.height)), (area.width / 2, 0)
        stacked = FRect(area.topleft, (area.width, area.height / 2)), (0, area.height / 2)

        def tile(rect: FRect) -> float:
            return min(
                rect.width / (level.width + 1.4), (rect.height - LEGEND) / (level.height + 1.4)
            )

        half, offset = max(side_by_side, stacked, key=lambda option: tile(option[0]))
        roomy = tile(half) >= min(SMALLEST_SIDE_BY_SIDE, max(tile(area) * 0.7, SMALLEST_TO_READ))
        self._split = VIEWS[self._view] == "Both" and roomy and bool(self._mistake)
        first = half if self._split else area
        first = FRect(first.left, first.top + LEGEND, first.width, max(first.height - LEGEND, 1))
        self.board.place(canvas, first)
        self._second.place(canvas, first.move(offset))
        if self._dressed != (wanted := (self._split, self._view, self._index)):
            self._dressed = wanted
            self._dress()

    def _dress(self) -> None:
        run, view = self._run.run, VIEWS[self._view]
        wasted = {
            state.cell
            for state, waste in zip(run.states[1:], self._result.wasted, strict=True)
            if waste
        }
        fork = self._mistake.step - 1 if self._mistake else 0
        if view == "Best":
            self.board.decorate([self._best.lane(BEST)])
        elif view == "Run" or self._split or not self._mistake:
            self.board.decorate([self._run.lane(YOURS)], wasted)
            self._second.decorate([self._best.lane(BEST)])
        else:
            self.board.decorate(
                [self._run.lane(YOURS_OUTSIDE), self._best.lane(BEST_INSIDE, fork)], wasted
            )

    def paint(self, canvas: Canvas) -> None:
        view, result = VIEWS[self._view], self._result
        best = "Best" if result.proven else "Best known"
        tracks = {"Run": [self._run], "Best": [self._best]}.get(view, [self._run, self._best])
        if self._split:
            self._second.camera.copy(self.board.camera)
            self._paint_board(canvas, self.board, tracks[:1], best)
            self._paint_board(canvas, self._second, tracks[1:], best)
        else:
            self._paint_board(canvas, self.board, tracks if self._mistake else tracks[:1], best)

    def paint_bars(self, canvas: Canvas) -> None:
        result = self._result
        self._frame.draw(canvas, self.palette)
        self._frame.draw_title(canvas, "Review" if self._play else "Your friend's run")
        par = par_figure(result.par, result.proven)
        figures(canvas, self._frame.info, [("Step", f"{self._step}/{result.run.steps}", TEXT), par])
        canvas.fill(self._panel, self.palette.bar)
        canvas.paragraph(canvas.lines(self._sentence(), 17, self._words.width)[:2], self._words, 17)
        self._paint_timeline(canvas)

    def _paint_board(self, canvas: Canvas, board: Board, tracks: list[Track], best: str) -> None:
        board.draw(canvas.surface)
        tracks[0].john.draw(canvas.surface, board)
        for track in tracks:
            own = track is self._run
            board.number(
                canvas, track.pickups.values(), 1, ORANGE if own else BLUE, -1 if own else 1
            )
            if own and (mistake := self._mistake):
                board.badge(canvas, f"+{mistake.cost}", track.run.states[mistake.step].cell, RED)
        board.finish(canvas, tracks[0].john.spot, tracks[0].john.state.chests)
        strip = FRect(board.rect.left, board.rect.top - LEGEND, board.rect.width, LEGEND)
        self._paint_legend(canvas, strip, tracks, best)

    def _paint_legend(self, canvas: Canvas, strip: FRect, tracks: list[Track], best: str) -> None:
        canvas.fill(strip, self.palette.void)
        x, player = strip.left + 6, "You" if self._play else "Friend"
        for track in tracks:
            own = track is self._run
            name = f"{player if own else best}: {track.run.steps}"
            if self._index and not own:
                name += f", parting at step {self._result.mistakes[self._index].step}"
            width = min(canvas.width(name, 14) + 48, strip.right - 4 - x)
            chip = FRect(x, strip.top + 4, width, LEGEND - 6)
            canvas.panel(chip, TEXT, 9)
            sample = legend(YOURS if own else BEST, canvas.px(36))
            canvas.blit(sample, (chip.left + 20, chip.centery))
            canvas.text(name, (chip.left + 38, chip.centery), 14, INK, "midleft", width - 42)
            x = chip.right + 6

    def _paint_timeline(self, canvas: Canvas) -> None:
        """A bar for each wasted step, as tall as its waste, and a coin for each chest."""
        line, run = self._timeline, self._run.run
        each, y = line.width / run.steps, line.centery + 4
        canvas.panel(FRect(line.left, y - 3, line.width, 6), self.palette.button, 3)
        canvas.panel(FRect(line.left, y - 3, each * self._step, 6), FAINT, 3)
        bars = {
            round(index * each): waste for index, waste in enumerate(self._result.wasted) if waste
        }
        for x, waste in bars.items():
            canvas.fill(
                FRect(line.left + x, y - 4 - 8 * waste, max(each - 1, 1.5), 7 + 8 * waste), BAD
            )
        for step in self._run.pickups:
            canvas.icon("coin", (line.left + step * each, y + 11), 11)
        knob = FRect(0, 0, 12, 30)
        knob.center = line.left + each * self._step, y - 3
        canvas.panel(knob.inflate(4, 4), self.palette.bar, 8)
        canvas.panel(knob, TEXT, 6)

    def _sentence(self) -> str:
        count = len(self._result.mistakes)
        if mistake := self._mistake:
            return f"{mistake}." + f" ({self._index + 1}/{count})" * (count > 1)
        return f"Not a step wasted in {counted(self._run.run.steps, 'step')}."

    def status(self) -> str:
        return f"Review. At step {self._step} of {self._run.run.steps}. {self._sentence()}"
