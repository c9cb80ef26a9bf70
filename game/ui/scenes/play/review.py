"""The review: where a run went wrong, then why, and then the best route beside it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.maze import Move, Run, place
from game.session.play.replay import Replay, Stop
from game.solver import Job
from game.solver.review import wording
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.board.john import STEP_SECONDS
from game.ui.drawing.canvas import Canvas, Point
from game.ui.scenes.base.board_scene import BoardScene
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Message
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import BACK_KEYS, Action, Command
from game.ui.widgets.buttons import Button, ButtonStyle
from game.ui.widgets.figures import Figure, par_figure
from game.ui.widgets.frame import LOW_SCREEN
from game.ui.widgets.gestures import Drag
from game.ui.widgets.review.comparison import Comparison
from game.ui.widgets.review.panel import KNOB_WIDTH, ReviewPanel, Words, step_at
from game.ui.widgets.review.tracks import BEST_ROUTE, NEAREST_ROUTE, OWN_ROUTE, Track

PLAYBACK_SECONDS, LEAD_IN_SECONDS = STEP_SECONDS * 1.3, 0.6
LEAP = 10  # steps, with Shift
NARROW_SCREEN = 600
THINKING = "Working out why..."
MARKS = "Red crosses, and pink bars on the timeline, are wasted steps."
SPOILER = "Once you see the best route, a retry is marked as helped."


class ReviewScene(BoardScene):
    def __init__(
        self, context: Context, replay: Replay, retry: Callable[[Run], None] | None
    ) -> None:
        """Without `retry`, the run is a friend's, and plays by itself."""
        self._comparison = Comparison(replay, context.go.screen.palette)
        super().__init__(context, self._comparison.board)
        self._replay, self._review, self._retry = replay, replay.review, retry
        self._voice = wording.PLAYER if retry else wording.FRIEND
        self._until_step: float | None = None  # in seconds, while it plays
        if retry is None:
            self._until_step = LEAD_IN_SECONDS
        elif replay.mistake:
            replay.seek(replay.fork)
        run = self._review.run
        name = f"{'You' if retry else 'Friend'}: {run.steps}"
        self._run = Track(run, name, OWN_ROUTE, replay.step)
        self._best = self._best_track()
        self._nearest: Track | None = None  # while it is on show
        self._alone: int | None = None  # which of the tracks on show has the screen to itself
        self.board.camera.look_at(self._run.john.spot)
        self.jobs.start("why", self._explain())
        self.jobs.start("rank", replay.find_rank())

    def point_of_interest(self) -> Spot:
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
        back, forward = replay.step - steps, replay.step + steps
        stops = {"L": Stop(back), "R": Stop(forward), "U": replay.earlier, "D": replay.later}
        self._go_to(stops[move])

    def drag_start(self, drag: Drag) -> None:
        self.drag_move(drag, (0, 0))

    def drag_move(self, drag: Drag, by: Point) -> None:
        timeline = self._panel.timeline
        if timeline.inflate(2 * KNOB_WIDTH, 0).collidepoint(drag.start):
            self._stop_at(step_at(timeline, drag.at[0], self._review.run.steps))
        elif not self.steer_by_minimap(drag):
            self.pan(by)

    def update(self, seconds: float) -> None:
        riding = any(track.john.riding for track in self._tracks)
        if self._until_step is not None and not riding:
            self._until_step -= seconds
            if self._until_step <= 0:
                self._seek(self._replay.step + 1)
                self._until_step = None if self._replay.at_end else PLAYBACK_SECONDS
        for track in self._tracks:
            self.animate(track.john, seconds)
        if self._comparison.unfinished:
            self.stale = True
        super().update(seconds)

    def _stop_at(self, step: int, mistake: int | None = None) -> None:
        self._until_step = None
        self._seek(step, mistake)

    def _go_to(self, stop: Stop | None) -> None:
        self._stop_at(*stop or Stop(self._replay.step, self._replay.index))

    def _toggle_playing(self) -> None:
        if self._until_step is not None:
            self._until_step = None
            return
        if self._replay.at_end:
            self._seek(0)
        self._until_step = 0

    def _toggle_why(self) -> None:
        replay = self._replay
        replay.shows_why = not replay.shows_why
        if replay.shows_why:
            self._stop_at(replay.fork, replay.index)
            self._bring_pins_into_view()

    def _toggle_best(self) -> None:
        self._replay.toggle_best()
        self._best, self._nearest, self._alone = self._best_track(), None, None
        self.jobs.drop("nearest")
        if self._replay.shows_best:
            self.jobs.start("best", self._find_best())

    def _toggle_nearest(self) -> None:
        self._alone = None
        if self._nearest:
            self._nearest = None
        else:
            self.jobs.start("nearest", self._find_nearest())

    def _next_view(self) -> None:
        """Shows each track alone in turn, and then all."""
        following = 0 if self._alone is None else self._alone + 1
        self._alone = following if following < len(self._tracks) else None

    def _seek(self, step: int, mistake: int | None = None) -> None:
        replay, was = self._replay, self._replay.index
        replay.seek(step, mistake)
        for track in self._tracks:
            track.seek(replay.step)
        self.board.camera.follow(self._review.run.states[replay.step].cell)
        if replay.index != was:
            self.jobs.start("why", self._explain())
            if replay.shows_best:
                self.jobs.start("best", self._find_best())
        self.refresh()

    def _explain(self) -> Job[None]:
        yield from self._replay.explain()
        self._bring_pins_into_view()

    def _bring_pins_into_view(self) -> None:
        pins, replay = self._comparison.pins(), self._replay
        if pins and replay.step == replay.fork and self._until_step is None:
            self.board.camera.show_cells([self._review.run.states[replay.step].cell, *pins])

    def _find_best(self) -> Job[None]:
        yield from self._replay.find_best()
        self._best = self._best_track()

    def _find_nearest(self) -> Job[None]:
        yield from self._replay.find_nearest_first()
        if run := self._replay.nearest_first:
            name = f"Nearest: {run.steps if run.complete else 'stuck'}"
            self._nearest = Track(run, name, NEAREST_ROUTE, self._replay.step)

    def _best_track(self) -> Track:
        replay = self._replay
        name = f"{'Best' if self._review.proven else 'Best known'}: {replay.best.steps}"
        if replay.best_index > 0:
            name = f"From step {replay.parting + 1}: {replay.best.steps} in all"
        return Track(replay.best, name, BEST_ROUTE, replay.step)

    @property
    def _tracks(self) -> list[Track]:
        """The run, and each route that the player has asked to see beside it."""
        tracks = [self._run]
        if self._replay.shows_best:
            tracks.append(self._best)
        if self._nearest:
            tracks.append(self._nearest)
        return tracks

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        review, is_low = self._review, canvas.rect.height < LOW_SCREEN
        back = Action("back", "Back", partial(self.go.close, self), "left", BACK_KEYS)
        figures = [
            Figure("Steps", f"{self._replay.step}/{review.run.steps}"),
            par_figure(review.par, review.proven),
        ]
        tools, wide = self._tools(), self._main_actions(is_low or canvas.rect.width < NARROW_SCREEN)
        if is_low:  # there is no room for wide buttons
            tools, wide = [*wide, *tools], []
        title = "Review" if self._retry else "Your friend's run"
        frame = self.arrange_frame(canvas, title, [back], tools, figures)
        self._panel = panel = ReviewPanel(frame.middle, len(wide))
        buttons = [
            Button(action, ButtonStyle.WIDE, box)
            for action, box in zip(wide, panel.buttons, strict=True)
        ]
        if not panel.holds(canvas, words := self._words()):
            show_all = opener(Message, self.context, "Review", str(words))
            read = Action("about", "Read all", show_all, "info", ("i",))
            buttons.append(Button(read, ButtonStyle.ICON, panel.reserve_button()))
        zooms = self.arrange_board(canvas, panel.rest)
        return [*buttons, *frame.tools, *zooms, *frame.corners]

    def _main_actions(self, in_brief: bool) -> list[Action]:
        """Why, the best route, and Try again. The one to press next is primary."""
        replay, retry, erred = self._replay, self._retry, bool(self._review.mistakes)
        why_is_next = erred and not replay.shows_why and not replay.shows_best
        why = Action("why", "Why?", self._toggle_why, "help", ("y",), replay.shows_why, erred)
        label = "Answer" if in_brief else "Show the best route"
        best = Action("best", label, self._toggle_best, "route", ("b",), replay.shows_best, erred)
        actions = [replace(why, primary=why_is_next), best]
        if retry:
            label, run = "Retry" if in_brief else "Try again from here", self._review.run
            again = Action("retry", label, lambda: retry(run.first(replay.step)), "restart", ("r",))
            actions.append(replace(again, enabled=not replay.at_end, primary=not why_is_next))
        return actions

    def _tools(self) -> list[Action]:
        replay = self._replay
        earlier, later = partial(self._go_to, replay.earlier), partial(self._go_to, replay.later)
        label, icon = ("Play", "play") if self._until_step is None else ("Pause", "pause")
        tools = [
            Action(
                "earlier", "Earlier", earlier, "previous", enabled=replay.step + replay.index > 0
            ),
            Action("later", "Later", later, "next", enabled=replay.later is not None),
            Action("play", label, self._toggle_playing, icon, ("space", "enter")),
        ]
        # Nearest-first may well be the best route, so it is offered only once that is shown.
        if replay.shows_best or not self._review.mistakes:
            several, on = len(self._tracks) > 1, self._nearest is not None
            tools.append(Action("view", "View", self._next_view, "eye", ("v",), enabled=several))
            tools.append(Action("nearest", "Nearest", self._toggle_nearest, "pin", ("n",), on))
        return tools

    def place_boards(self, canvas: Canvas, area: FRect) -> None:
        tracks = self._tracks if self._alone is None else [self._tracks[self._alone]]
        self._comparison.place(canvas, area, tracks)

    def shift_to_board(self, at: Point) -> Point:
        return self._comparison.shift_to_first(at)

    def paint(self, canvas: Canvas) -> None:
        self._comparison.draw(canvas)

    def paint_bars(self, canvas: Canvas) -> None:
        super().paint_bars(canvas)
        self._panel.draw(canvas, self._words(), self._review, self._replay.step, self.palette)

    def _words(self) -> Words:
        replay, mistake, count = self._replay, self._replay.mistake, len(self._review.mistakes)
        notes = []
        if self._nearest:
            run = self._nearest.run
            notes.append(wording.nearest_first(run.steps if run.complete else None))
        if mistake is None:
            return Words(self._review.summary(self._voice), "", "", notes)
        if replay.reason:
            cause, body, advice, _ = mistake.words(replay.reason, voice=self._voice)
            heading = mistake.heading(cause)
        else:
            heading = mistake.heading()
            body, advice = THINKING if replay.shows_why else replay.summary(self._voice), ""
        if not replay.shows_why:
            notes.append(MARKS)
        elif replay.follows_a_mistake:
            notes.append(wording.after_earlier_mistakes(self._voice))
        if self._retry and replay.shows_why and not replay.shows_best:
            notes.append(SPOILER)
        which = f" ({replay.index + 1}/{count})" if count > 1 else ""
        return Words(f"{heading}.{which}", body, advice, notes)

    def status(self) -> str:
        steps, mistake, reason = self._review.run.steps, self._replay.mistake, self._replay.reason
        status = f"Review. At step {self._replay.step} of {steps}. {self._words()}"
        if mistake and reason:
            labels = mistake.words(reason).labels.items()
            status += "".join(f" {label} is at {place(cell)}." for cell, label in labels if label)
        return status
