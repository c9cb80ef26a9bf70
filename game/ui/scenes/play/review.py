"""The review: the lesson of a run's costliest mistake, then why, and then the best route."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.maze import Move, Run, counted, place
from game.session.play import lesson
from game.session.play.avoided_trap import AvoidedTrap, find_avoided_trap
from game.session.play.lesson import Lesson
from game.session.play.replay import Replay
from game.solver import Job
from game.solver.review import wording
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.board.john import STEP_SECONDS
from game.ui.drawing.canvas import Canvas, Point
from game.ui.scenes.base.board_scene import BoardScene
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Message
from game.ui.scenes.base.scene import Context
from game.ui.scenes.play.practice import try_one_like
from game.ui.widgets.actions import BACK_KEYS, Action, Command
from game.ui.widgets.buttons import Button, ButtonStyle
from game.ui.widgets.figures import Figure, par_figure
from game.ui.widgets.frame import LOW_SCREEN
from game.ui.widgets.gestures import Drag
from game.ui.widgets.review.comparison import Comparison
from game.ui.widgets.review.panel import KNOB_WIDTH, ReviewPanel, step_at
from game.ui.widgets.review.tracks import BEST_ROUTE, NEAREST_ROUTE, OWN_ROUTE, Track

PLAYBACK_SECONDS, LEAD_IN_SECONDS = STEP_SECONDS * 1.3, 0.6
LEAP = 10  # steps, with Shift
NARROW_SCREEN, MOST_IN_A_ROW = 600, 3  # such a screen has room for so many wide buttons


class ReviewScene(BoardScene):
    def __init__(
        self, context: Context, replay: Replay, retry: Callable[[Run], None] | None
    ) -> None:
        """Without `retry`, the run is a friend's, and plays by itself."""
        self._comparison = Comparison(replay, context.go.screen.palette)
        super().__init__(context, self._comparison.board)
        self._own, self._retry = replay, retry
        self._trap: AvoidedTrap | None = None
        self._word_on_trap = ""
        if retry is None:
            replay.step = 0
        self._begin(replay)
        # The seconds until the next step, while it plays.
        self._until_step: float | None = None if retry else LEAD_IN_SECONDS
        if retry and not replay.mistakes:
            self._word_on_trap = lesson.SEEKING_TRAP
            self.jobs.start("trap", self._find_trap())

    def _begin(self, replay: Replay) -> None:
        """Starts on a run: the one under review, or the trap that it avoided."""
        self._replay, self._review = replay, replay.review
        run = self._review.run
        whose = "Trap" if self._shows_trap else "You" if self._retry else "Friend"
        self._run = Track(run, _named(whose, run), OWN_ROUTE, replay.step)
        self._best: Track | None = None  # while it is on show, as is `_nearest`
        self._nearest: Track | None = None
        self._ways: list[Track] = []  # those of an exchange, while it is on show
        self._way_picked = 1  # which of them shows, if there is room for only one
        self._has_tabs = False
        self._alone: int | None = None  # which of the tracks on show has the screen to itself
        self.board.camera.look_at(self._run.john.spot)
        self.jobs.drop("nearest")
        self._study_mistake()

    @property
    def _shows_trap(self) -> bool:
        return self._replay is not self._own

    def point_of_interest(self) -> Spot:
        return self._tracks[0].john.spot

    # Input.

    def shortcuts(self) -> dict[str, Command]:
        return super().shortcuts() | {
            "home": partial(self._stop_at, 0),
            "end": partial(self._stop_at, self._review.run.steps),
        }

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        self.focus = None
        replay, steps = self._replay, LEAP if shift else 1
        if move in "LR":
            self._stop_at(replay.step + (steps if move == "R" else -steps))
        elif move == "D":
            self._turn_to(replay.index + 1)
        else:  # from elsewhere in the run, first back to the mistake in view
            self._turn_to(replay.index - (replay.step == replay.fork))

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

    def _stop_at(self, step: int) -> None:
        self._until_step = None
        self._seek(step)

    def _turn_to(self, index: int) -> None:
        self._until_step = None
        self._replay.turn_to(index)
        self._follow_step()
        self._study_mistake()

    def _toggle_playing(self) -> None:
        if self._until_step is not None:
            self._until_step = None
            return
        if self._replay.at_end:
            self._seek(0)
        self._until_step = 0

    def _toggle_why(self) -> None:
        replay = self._replay
        replay.toggle_why()
        if replay.shows_why:
            self._turn_to(replay.index)
        else:
            self._study_mistake()

    def _toggle_best(self) -> None:
        self._replay.toggle_best()
        self._nearest = self._alone = None
        self.jobs.drop("nearest")
        self._study_mistake()

    def _toggle_trap(self) -> None:
        replay = self._own
        if self._trap and not self._shows_trap:
            # It is no help, since the player has already walked a best route.
            replay = Replay(self._trap.review)
        self._comparison = Comparison(replay, self.palette)
        self.board, self._until_step = self._comparison.board, None
        self._begin(replay)

    def _toggle_nearest(self) -> None:
        self._alone = None
        if self._nearest:
            self._nearest = None
        else:
            self.jobs.start("nearest", self._find_nearest())

    def _pick_way(self, index: int) -> None:
        self._way_picked = index

    def _next_view(self) -> None:
        """Shows each track alone and in full in turn, and then all."""
        following = 0 if self._alone is None else self._alone + 1
        self._alone = following if following < len(self._tracks) else None

    def _seek(self, step: int) -> None:
        was = self._replay.index
        self._replay.seek(step)
        self._follow_step()
        if self._replay.index != was:
            self._study_mistake()

    def _follow_step(self) -> None:
        for track in self._tracks:
            track.seek(self._replay.step)
        self.board.camera.follow(self._review.run.states[self._replay.step].cell)
        self.refresh()

    # Work in the background.

    def _study_mistake(self) -> None:
        self._run.seek(self._replay.step)  # since an exchange may have stood in for it
        self._best, self._ways = self._best_track(), self._way_tracks()
        self.jobs.start("mistake", self._explain())
        self.refresh()

    def _explain(self) -> Job[None]:
        """Works out what is to be shown of the mistake in view, and brings that into view."""
        replay = self._replay
        yield from replay.explain()
        self._ways = self._way_tracks()
        if replay.shows_best and self._best is None:
            yield from replay.find_best()
            self._best = self._best_track()
        if replay.mistake and replay.step == replay.fork and self._until_step is None:
            self.arrange(self.context.canvas)  # since the view depends on the boards' size
            john, named = self._review.run.states[replay.step].cell, self._lesson().labels
            subject = replay.reason.evidence.subject if replay.reason else ()
            cells = [john, *named, *subject, *self._comparison.arrow_cells()]
            is_low = self.context.canvas.rect.height < LOW_SCREEN  # too low for zoom buttons too
            self.board.camera.show_cells(cells, may_zoom_in=bool(self._ways) and not is_low)
            if self._ways:  # a closer view has zoom buttons, which take room from the boards
                self.arrange(self.context.canvas)
                self.board.camera.show_cells(cells)

    def _find_trap(self) -> Job[None]:
        """Finds the trap, and shows it unless the player has begun to look through the run."""
        self._trap = yield from find_avoided_trap(self._own.review)
        self._word_on_trap = "" if self._trap else lesson.NO_TRAP
        if self._trap and self._own.step == 0 and self._until_step is None and not self._nearest:
            self._toggle_trap()

    def _find_nearest(self) -> Job[None]:
        yield from self._replay.find_nearest_first()
        if run := self._replay.nearest_first:
            self._nearest = Track(run, _named("Nearest", run), NEAREST_ROUTE, self._replay.step)

    def _best_track(self) -> Track | None:
        replay, best = self._replay, self._replay.best
        if best is None or not replay.shows_best:
            return None
        name = _named("Best" if self._review.proven else "Best known", best)
        if replay.fork > replay.first_fork:
            name = f"From step {replay.fork + 1}: {best.steps} in all"
        return Track(best, name, BEST_ROUTE, replay.step)

    def _way_tracks(self) -> list[Track]:
        replay, run = self._replay, self._review.run
        if (ways := lesson.exchange_on_show(replay)) is None:
            return []
        whose = "Trap" if self._shows_trap else "Your way" if self._retry else "Friend"
        shorter = run.first(replay.fork).then(ways.shorter.run.moves)
        return [
            Track(run, whose, OWN_ROUTE, replay.step),
            Track(shorter, f"{counted(ways.saved, 'step')} shorter", BEST_ROUTE, replay.step),
        ]

    @property
    def _tracks(self) -> list[Track]:
        """The run, and each route that the player has asked to see beside it."""
        return self._ways or [track for track in (self._run, self._best, self._nearest) if track]

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        review, is_low = self._review, canvas.rect.height < LOW_SCREEN
        back = Action("back", "Back", partial(self.go.close, self), "left", BACK_KEYS)
        figures = [
            Figure(
                "Trap" if self._shows_trap else "Steps", f"{self._replay.step}/{review.run.steps}"
            ),
            par_figure(review.par, review.proven),
        ]
        is_narrow = canvas.rect.width < NARROW_SCREEN
        tools, wide = self._tools(), self._main_actions(in_brief=is_low or is_narrow)
        if is_low:  # there is no room for wide buttons
            tools, wide = [*wide, *tools], []
        elif is_narrow and len(wide) > MOST_IN_A_ROW:
            tools = [*(action for action in wide if action.id == "best"), *tools]
            wide = [action for action in wide if action.id != "best"]
        title = "Review" if self._retry else "Your friend's run"
        frame = self.arrange_frame(canvas, title, [back], tools, figures)
        self._panel = panel = ReviewPanel(frame.middle, len(wide))
        buttons = [
            Button(action, ButtonStyle.WIDE, box)
            for action, box in zip(wide, panel.buttons, strict=True)
        ]
        if not panel.holds(canvas, words := self._lesson()):
            show_all = opener(Message, self.context, "Review", str(words))
            read = Action("about", "Read all", show_all, "info", ("i",))
            buttons.append(Button(read, ButtonStyle.ICON, panel.reserve_button()))
        tabs = []
        self._has_tabs = bool(self._ways) and not self._comparison.holds_both_ways(panel.rest)
        if self._has_tabs:
            places = panel.reserve_tabs(len(self._ways))
            tabs = [
                Button(self._tab(index), ButtonStyle.WIDE, box) for index, box in enumerate(places)
            ]
        zooms = self.arrange_board(canvas, panel.rest)
        return [*buttons, *tabs, *frame.tools, *zooms, *frame.corners]

    def _tab(self, index: int) -> Action:
        """The switch that shows one way of an exchange."""
        is_on = index == self._way_picked
        pick, keys = partial(self._pick_way, index), () if is_on else ("v",)
        return Action(f"way {index}", self._ways[index].name, pick, keys=keys, on=is_on)

    def _main_actions(self, in_brief: bool) -> list[Action]:
        """Why, the best route, practice and Try again. The one to press next is primary."""
        replay, retry, actions = self._replay, self._retry, []
        why_is_next = bool(replay.mistakes) and not replay.shows_why and not replay.shows_best
        if replay.mistakes:
            best = "Route" if in_brief else "Show the best route"
            like = "One like it" if in_brief else "Try one like this"
            actions = [
                Action(
                    "why",
                    "Why?",
                    self._toggle_why,
                    "help",
                    ("y",),
                    replay.shows_why,
                    primary=why_is_next,
                ),
                Action("best", best, self._toggle_best, "route", ("b",), replay.shows_best),
                Action("like", like, self._practise, "dice", ("t",), enabled=bool(replay.reason)),
            ]
        if retry and not self._shows_trap:
            label = "Retry" if in_brief else lesson.retry_label(replay)
            again = partial(retry, self._review.run.first(replay.retry_step))
            action = Action("retry", label, again, "restart", ("r",))
            can_go_on = replay.retry_step < self._review.run.steps
            actions.append(
                replace(action, enabled=can_go_on, primary=bool(actions) and not why_is_next)
            )
        return actions

    def _practise(self) -> None:
        if reason := self._replay.reason:
            try_one_like(self.context, reason.motif)

    def _tools(self) -> list[Action]:
        replay, tools = self._replay, []
        if len(replay.mistakes) > 1:
            index, last = replay.index, len(replay.mistakes) - 1
            back, on = partial(self._turn_to, index - 1), partial(self._turn_to, index + 1)
            tools.append(Action("previous", "Previous", back, "previous", enabled=index > 0))
            tools.append(Action("next", "Next", on, "next", enabled=index < last))
        label, icon = ("Play", "play") if self._until_step is None else ("Pause", "pause")
        tools.append(Action("play", label, self._toggle_playing, icon, ("space", "enter")))
        if self._trap:
            label = "Your run" if self._shows_trap else "The trap"
            tools.append(Action("trap", label, self._toggle_trap, "review", ("o",)))
        # Nearest-first may well be the best route, so it is offered only once that is shown.
        if replay.shows_best or not replay.mistakes:
            several, shown = len(self._tracks) > 1, self._nearest is not None
            tools.append(Action("view", "View", self._next_view, "eye", ("v",), enabled=several))
            tools.append(Action("nearest", "Nearest", self._toggle_nearest, "pin", ("n",), shown))
        return tools

    def place_boards(self, canvas: Canvas, area: FRect) -> None:
        if self._has_tabs:
            self._comparison.place(canvas, area, [self._ways[self._way_picked]], in_full=False)
        elif self._alone is None or self._alone >= len(self._tracks):
            self._comparison.place(canvas, area, self._tracks, in_full=False)
        else:
            self._comparison.place(canvas, area, [self._tracks[self._alone]], in_full=True)

    def shift_to_board(self, at: Point) -> Point:
        return self._comparison.shift_to_first(at)

    def paint(self, canvas: Canvas) -> None:
        self._comparison.draw(canvas, self._lesson().labels)

    def paint_bars(self, canvas: Canvas) -> None:
        super().paint_bars(canvas)
        self._panel.draw(canvas, self._lesson(), self._replay, self.palette)

    def _lesson(self) -> Lesson:
        replay = self._replay
        if self._trap and self._shows_trap:
            said = lesson.of_trap(replay, self._trap)
        elif self._retry:
            said = lesson.of_own_run(replay)
            said = replace(said, why=said.why or self._word_on_trap)
        else:
            said = lesson.of_friends_run(replay)
        if self._nearest:
            run = self._nearest.run
            note = wording.nearest_first(run.steps if run.complete else None)
        elif self._best and self._alone is None:
            note = lesson.ARROWS
        else:
            return said
        return replace(said, notes=(*said.notes, note))

    def status(self) -> str:
        said = self._lesson()
        places = [f" {label} is at {place(cell)}." for cell, label in said.labels.items() if label]
        position = f"At step {self._replay.step} of {self._review.run.steps}."
        if self._shows_trap:
            position = f"{self._own.review.summary()} {position}"
        return f"Review. {position} {said}{''.join(places)}"


def _named(whose: str, run: Run) -> str:
    """A track's name in the legend."""
    return f"{whose}: {run.steps if run.complete else 'stuck'}"
