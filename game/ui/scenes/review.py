"""The review: a run beside the best one, on a timeline, with its mistakes in words."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from pygame import FRect

from game.maze import Level, Move, Run, counted
from game.session.replay import Replay
from game.solver import Job, Review
from game.ui.drawing.board import Board
from game.ui.drawing.camera import Spot
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground import PAINTING_SECONDS
from game.ui.drawing.guides import Guide
from game.ui.drawing.john import STEP_SECONDS
from game.ui.drawing.lanes import BEST, BEST_INSIDE, YOURS, YOURS_OUTSIDE
from game.ui.drawing.theme import RED
from game.ui.scenes.board_scene import BoardScene
from game.ui.scenes.scene import Context
from game.ui.widgets.actions import BACK_KEYS, Action, Command
from game.ui.widgets.buttons import Button, Look
from game.ui.widgets.figures import Figure, par_figure
from game.ui.widgets.frame import LOW_SCREEN
from game.ui.widgets.gestures import Drag
from game.ui.widgets.review_panel import ReviewPanel
from game.ui.widgets.timeline import KNOB_WIDTH, step_at
from game.ui.widgets.tracks import LEGEND, Track, draw_legend

PLAYBACK_SECONDS, LEAD_IN_SECONDS = STEP_SECONDS * 1.3, 0.6
LEAP = 10  # steps, with Shift
# Tile sizes. Two boards are worth having if their tiles are roomy, or nearly those of one board.
ROOMY_TILE, NEARLY = 30, 0.7
SMALLEST_TO_READ = 12  # a route can be read on smaller tiles than it can be played on
BORDERS = 1.4  # tiles round a level, both sides together
LEAST_HEIGHT_FOR_LEGEND = 150


class View(Enum):
    BOTH = auto()
    RUN = auto()
    BEST = auto()


NEXT_VIEW = {View.BOTH: View.RUN, View.RUN: View.BEST, View.BEST: View.BOTH}


class ReviewScene(BoardScene):
    def __init__(
        self, context: Context, review: Review, retry: Callable[[Run], None] | None
    ) -> None:
        """Without `retry`, the run is a friend's, and plays by itself."""
        level, palette = review.run.level, context.go.screen.palette
        super().__init__(context, Board(level, palette))
        self._second = Board(level, palette)
        self.board.camera.smallest = self._second.camera.smallest = SMALLEST_TO_READ
        self._review, self._retry = review, retry
        self._replay = replay = Replay(review)
        self._until_step: float | None = None  # in seconds, while it plays
        if retry is None:
            self._until_step = LEAD_IN_SECONDS
        elif replay.mistake:
            replay.seek(replay.fork)
        name = f"{'You' if retry else 'Friend'}: {review.run.steps}"
        self._run = Track(review.run, name, own=True, step=replay.step)
        self._best = self._best_track()
        self._view = View.BOTH
        self._split = False  # whether each route has a board of its own
        self._decorated: tuple[bool, View, int] | None = None
        self.board.camera.look_at(self._run.john.spot)

    def interest(self) -> Spot:
        return self._run.john.spot

    # Input.

    def shortcuts(self) -> dict[str, Command]:
        return super().shortcuts() | {
            "home": partial(self._stop_at, 0),
            "end": partial(self._stop_at, self._review.run.steps),
        }

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        self.focus = None
        replay, steps = self._replay, LEAP if shift else 1
        targets = {
            "L": replay.step - steps,
            "R": replay.step + steps,
            "U": replay.earlier,
            "D": replay.later,
        }
        self._stop_at(targets[move])

    def grab(self, drag: Drag) -> None:
        self.pull(drag, (0, 0))

    def pull(self, drag: Drag, by: Point) -> None:
        timeline = self._panel.timeline
        if timeline.inflate(2 * KNOB_WIDTH, 0).collidepoint(drag.start):
            self._stop_at(step_at(timeline, drag.at[0], self._review.run.steps))
        elif not self.steer_by_minimap(drag):
            self.pan(by)

    def update(self, seconds: float) -> None:
        riding = self._run.john.riding or self._best.john.riding
        if self._until_step is not None and not riding:
            self._until_step -= seconds
            if self._until_step <= 0:
                self._seek(self._replay.step + 1)
                self._until_step = None if self._replay.at_end else PLAYBACK_SECONDS
        for track in self._run, self._best:
            self.animate(track.john, seconds)
        if self._split and self._second.ground.unfinished:
            self.stale = True
        super().update(seconds)

    def _stop_at(self, step: int) -> None:
        self._until_step = None
        self._seek(step)

    def _toggle_playing(self) -> None:
        if self._until_step is not None:
            self._until_step = None
            return
        if self._replay.at_end:
            self._seek(0)
        self._until_step = 0

    def _next_view(self) -> None:
        self._view = NEXT_VIEW[self._view]

    def _seek(self, step: int) -> None:
        replay, was = self._replay, self._replay.index
        replay.seek(step)
        if replay.index != was:
            self.jobs.start("best", self._find_best())
        self._best.seek(replay.step)
        self._run.seek(replay.step)
        self.board.camera.follow(self._review.run.states[replay.step].cell)
        self.refresh()

    def _find_best(self) -> Job[None]:
        yield from self._replay.find_best()
        self._best = self._best_track()

    def _best_track(self) -> Track:
        replay = self._replay
        name = f"{'Best' if self._review.proven else 'Best known'}: {replay.best.steps}"
        if replay.best_index > 0:
            name += f", parting at step {replay.parting + 1}"
        return Track(replay.best, name, own=False, step=replay.step)

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        review, retry = self._review, self._retry_action()
        back = Action("back", "Back", partial(self.go.close, self), "left", BACK_KEYS)
        figures = [
            Figure("Step", f"{self._replay.step}/{review.run.steps}"),
            par_figure(review.par, review.proven),
        ]
        tools = self._tools()
        if retry and canvas.rect.height < LOW_SCREEN:  # there is no room for a wide button
            tools.append(replace(retry, label="Retry"))
            retry = None
        title = "Review" if self._retry else "Your friend's run"
        frame = self.arrange_frame(canvas, title, [back], tools, figures)
        self._panel = ReviewPanel(frame.middle, has_button=retry is not None)
        zooms = self.arrange_board(canvas, self._panel.rest)
        again = [Button(retry, Look.WIDE, self._panel.button)] if retry else []
        return [*again, *frame.tools, *zooms, *frame.corners]

    def _tools(self) -> list[Action]:
        replay = self._replay
        earlier, later = (partial(self._stop_at, step) for step in (replay.earlier, replay.later))
        label, icon = ("Play", "play") if self._until_step is None else ("Pause", "pause")
        return [
            Action("earlier", "Earlier", earlier, "previous", enabled=replay.step > 0),
            Action("play", label, self._toggle_playing, icon, ("space", "enter")),
            Action("later", "Later", later, "next", enabled=not replay.at_end),
            Action("view", "View", self._next_view, "eye", ("v",)),
        ]

    def _retry_action(self) -> Action | None:
        retry, replay = self._retry, self._replay
        if retry is None:
            return None
        return Action(
            "retry",
            "Try again from here",
            lambda: retry(self._review.run.first(replay.step)),
            "restart",
            ("r",),
            enabled=not replay.at_end,
            primary=True,
        )

    def place_boards(self, canvas: Canvas, area: FRect) -> None:
        tile = partial(_tile_size, self._review.run.level)
        left_half = FRect(area.topleft, (area.width / 2, area.height))
        top_half = FRect(area.topleft, (area.width, area.height / 2))
        half = max(left_half, top_half, key=tile)
        roomy = tile(half) >= min(ROOMY_TILE, max(tile(area) * NEARLY, SMALLEST_TO_READ))
        self._split = roomy and self._view is View.BOTH and self._replay.mistake is not None
        patience = PAINTING_SECONDS / 2 if self._split else PAINTING_SECONDS
        self.board.ground.patience = self._second.ground.patience = patience
        first = (half if self._split else area).copy()
        self._has_legend = self._split or area.height >= LEAST_HEIGHT_FOR_LEGEND
        if self._has_legend:
            first.top += LEGEND
            first.height -= LEGEND
        self.board.place(canvas, first)
        self._second.place(canvas, first.move(area.right - half.right, area.bottom - half.bottom))

    def shift_to_board(self, at: Point) -> Point:
        first, second = self.board.rect, self._second.rect
        if self._split and second.collidepoint(at):
            return first.left - second.left, first.top - second.top
        return 0, 0

    def paint(self, canvas: Canvas) -> None:
        wanted = self._split, self._view, self._replay.best_index
        if wanted != self._decorated:
            self._decorated = wanted
            self._decorate()
        self._show_routes()
        if self._split:
            self._second.camera.copy(self.board.camera)
            self._paint_board(canvas, self.board, [self._run])
            self._paint_board(canvas, self._second, [self._best])
        elif self._view is View.BEST:
            self._paint_board(canvas, self.board, [self._best])
        elif self._overlaid:
            self._paint_board(canvas, self.board, [self._run, self._best])
        else:
            self._paint_board(canvas, self.board, [self._run])

    @property
    def _overlaid(self) -> bool:
        """Whether both routes are on one board."""
        return self._view is View.BOTH and not self._split and self._replay.mistake is not None

    def _decorate(self) -> None:
        replay, dense = self._replay, self.board.dense
        own = self._own_guide = Guide(YOURS_OUTSIDE if self._overlaid else YOURS, dense)
        best = self._best_guide = Guide(BEST_INSIDE if self._overlaid else BEST, dense)
        self._best_route = replay.best.since(replay.parting) if self._overlaid else replay.best
        if self._view is View.BEST:
            self.board.ground.decorate(best.lanes)
        elif not self._overlaid:
            self.board.ground.decorate(own.lanes, replay.wasted_cells)
            self._second.ground.decorate(best.lanes)
        elif dense:  # two whole routes would fill every corridor with lanes
            self.board.ground.decorate([*best.lanes, own.ahead], replay.mistaken_cells)
        else:
            self.board.ground.decorate([*own.lanes, *best.lanes], replay.wasted_cells)

    def _show_routes(self) -> None:
        step = self._replay.step
        self._own_guide.show(self._review.run, step)
        self._best_guide.show(self._best_route, 0 if self._overlaid else step)

    def _paint_board(self, canvas: Canvas, board: Board, tracks: list[Track]) -> None:
        john, mistake = tracks[0].john, self._replay.mistake
        with board.drawing(canvas, john.spot, john.state.chests):
            john.draw(canvas.surface, board)
            for track in tracks:
                track.number(canvas, board)
                if mistake and track is self._run:
                    cell = track.run.states[mistake.step].cell
                    cost = "stuck" if mistake.cost is None else f"+{mistake.cost}"
                    board.badge(canvas, cost, cell, RED)
        if self._has_legend:
            draw_legend(canvas, board.rect, tracks, self.palette)

    def paint_bars(self, canvas: Canvas) -> None:
        super().paint_bars(canvas)
        self._panel.draw(canvas, self._sentence(), self._review, self._replay.step, self.palette)

    def _sentence(self) -> str:
        replay, count = self._replay, len(self._review.mistakes)
        if replay.mistake is None:
            return f"Not a step wasted in {counted(self._review.run.steps, 'step')}."
        if count == 1:
            return f"{replay.mistake}."
        return f"{replay.mistake}. ({replay.index + 1}/{count})"

    def status(self) -> str:
        steps = self._review.run.steps
        return f"Review. At step {self._replay.step} of {steps}. {self._sentence()}"


def _tile_size(level: Level, area: FRect) -> float:
    """The tile that fits a level, under its legend, in an area."""
    across = area.width / (level.width + BORDERS)
    down = (area.height - LEGEND) / (level.height + BORDERS)
    return min(across, down)
