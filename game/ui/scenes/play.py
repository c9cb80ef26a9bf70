"""Playing a level."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import dist
from typing import TYPE_CHECKING

import pygame

from game.maze import MOVE_NAMES, MOVES, Cell, Move, Run, exits, neighbour
from game.solver import Job
from game.ui import art, stages
from game.ui.attempt import Attempt
from game.ui.board import Board
from game.ui.buttons import Button, figures, frame, redo_button, undo_button
from game.ui.camera import Spot
from game.ui.canvas import Canvas, Point
from game.ui.coach import Coach, Help
from game.ui.john import STEP_SECONDS, John
from game.ui.lanes import ANGLES, BEST, Lane
from game.ui.progress import Result
from game.ui.scene import Drag
from game.ui.scenes import menus
from game.ui.scenes.tips import tip
from game.ui.scenes.viewer import Viewer
from game.ui.stages import Stage
from game.ui.theme import BAD, TEXT

if TYPE_CHECKING:
    from game.ui.app import App

SWIPE = 24
LONGEST_PREVIEW = 400


class Play(Viewer):
    def __init__(self, app: App, stage: Stage, resuming: bool = False) -> None:
        super().__init__(app, stage.palette)
        self.stage, level = stage, stage.level
        start = app.progress.under_way(level)
        if stage.kind == "test" or (start.run.complete and not resuming):
            start = Result(Run.of(level), False)
        self.attempt, self.coach = Attempt(start), Coach(level)
        self.board, self.john = Board(level, self.palette), John(start.run.state)
        self._lane = Lane(BEST)
        self.board.decorate([self._lane])
        self.board.camera.look_at(start.run.state.cell)
        self._celebrated = not level.chests
        self._walking: float | None = None  # the time to John's next step, if he walks by himself
        self._pointed: Cell | None = None
        self._preview: list[Cell] = []
        self._swipe: tuple[Point, Move] = (0, 0), ""  # where the stroke turned, and its last step
        self._par_shown = self.coach.par
        self.jobs["par"] = self._study()

    @property
    def run(self) -> Run:
        return self.attempt.run

    # What the player does.

    def walk(self, moves: str) -> None:
        self.jobs.pop("path", None)
        if moves:
            before = self.run
            self.attempt.walk(moves)
            self._changed(before)

    def undo(self) -> None:
        self._travel(self.attempt.undo)

    def redo(self) -> None:
        self._travel(self.attempt.redo)

    def restart(self) -> None:
        self.coach.help = None
        self._travel(self.attempt.restart)

    def retry(self, run: Run) -> None:
        """Goes on from part of an earlier run. The player has seen the answer, so it is helped."""
        before, self.attempt = self.run, Attempt(Result(run, True))
        self._changed(before)

    def ask(self, wanted: Help) -> None:
        """Shows help, or hides the route or chest hint if it is showing."""
        self.coach.help = None if self.coach.help is wanted is not Help.STEP else wanted
        self._walking = None
        self.app.sound("hint")
        self._changed(self.run)

    def let_him_walk(self) -> None:
        walking = self._walking is not None
        self.coach.help, self._walking = Help.ROUTE, None if walking else 0
        self._changed(self.run)

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        self.focus = self._walking = self._pointed = None
        if self.run.can(move):
            self.walk(self.run.dash(move) if shift else move)
        elif not repeat and not self.run.complete:
            self.john.bump(move)
            self.app.sound("bump")

    def key(self, name: str) -> None:
        if name == "p":
            self.app.toggle("meter")
            self._consult()
        elif name in ("?", "/"):
            menus.how_to_play(self.app)
        else:
            super().key(name)

    def hover(self, at: Point) -> None:
        cell = self.board.cell_at(at) if self.board.rect.collidepoint(at) else None
        if cell != self._pointed:
            self._pointed, self._preview, self.stale = cell, [], True
            self.jobs["preview"] = self._trace()

    def grab(self, drag: Drag) -> None:
        self._walking, self._swipe = None, (drag.at, "")
        self.on_minimap(drag)

    def pull(self, drag: Drag, by: Point) -> None:
        """A mouse drags the view. A finger takes a step, and another each time it turns."""
        if self.on_minimap(drag):
            return
        if not drag.finger:
            if drag.moved:
                self.pan(by)
        elif dist(self._swipe[0], drag.at) >= SWIPE:
            (x, y), last = self._swipe
            right, down = drag.at[0] - x, drag.at[1] - y
            move = "LR"[right > 0] if abs(right) > abs(down) else "UD"[down > 0]
            # A sloppy diagonal is still one swipe; only a clear turn is a new one.
            if not last or max(abs(right), abs(down)) > 2 * min(abs(right), abs(down)):
                if move != last:
                    self.move(move, shift=False, repeat=False)
                last = move
            self._swipe = drag.at, last

    def release(self, drag: Drag, cancelled: bool) -> None:
        tapped = not (cancelled or drag.moved or self.on_minimap(drag))
        if tapped and self.board.rect.collidepoint(drag.start):
            self.jobs["path"] = self._go(self.board.cell_at(drag.start))

    # Keeping up with it.

    def enter(self) -> None:
        self._consult()

    def leave(self) -> None:
        self._walking = self._pointed = None

    def update(self, seconds: float) -> None:
        if self._walking is not None and (moves := self.coach.shown()[0]):
            self._walking -= seconds
            if self._walking <= 0:
                self._walking = max(self._walking + STEP_SECONDS, 0)
                self.walk(moves[0])
        if self.john.busy:
            if self.john.walking:
                self.board.camera.follow(self.run.state.cell if self.app.calm else self.john.spot)
            for sound in set(self.john.update(self.elapsed(seconds))):
                self.app.sound(sound)
            self.stale = True
        elif self.run.complete and not self._celebrated:
            self._celebrate()
        if self._par_shown != self.coach.par:
            self._par_shown = self.coach.par
            self.refresh()
        super().update(seconds)

    def interest(self) -> Spot:
        return self.john.spot

    def _travel(self, change: Callable[[], None]) -> None:
        before, self._walking = self.run, None
        self.jobs.pop("path", None)
        change()
        if self.run.steps < before.steps:
            self.app.sound("undo")
        self._changed(before)

    def _changed(self, before: Run) -> None:
        run, coach = self.run, self.coach
        if run.steps > before.steps and run.moves.startswith(before.moves):
            self.john.walk(run.states[before.steps + 1 :])
        elif run.moves != before.moves:
            self.john.jump(run.state)
            self.board.camera.follow(run.state.cell)
        if run.moves != before.moves:
            self._celebrated, self._preview = False, []
            if coach.help is Help.STEP or (
                coach.help is Help.CHEST and run.collected > before.collected
            ):
                coach.help = None
        self.attempt.helped |= coach.help is not None
        if run.complete:
            coach.help = self._walking = None
        if self.stage.kind != "test":
            self._save()
        self._consult()

    def _save(self) -> None:
        progress, day = self.app.progress, self.stage.name
        if self.run.complete and self.run.steps:
            progress.finish(self.attempt.result)
            if self.stage.kind == "daily" and not progress.read(f"daily/{day}"):
                progress.write(f"daily/{day}", moves=self.run.moves)
        progress.keep(self.attempt.result)

    def _consult(self) -> None:
        self.coach.track(self.run)
        self.jobs.pop("advice", None)
        if self.coach.plan is None and (self.coach.help or self.app.settings["meter"]):
            self.jobs["advice"] = self.coach.advise(self.run)
        self.refresh()

    def _study(self) -> Job[None]:
        yield from self.coach.study()
        self.refresh()
        if not self.coach.trouble:
            yield from self.coach.solver.prepare()

    def _celebrate(self) -> None:
        from game.ui.scenes.result import ResultCard

        self._celebrated = True
        self.john.update(1000)
        self.app.push(ResultCard(self.app, self))

    def _path(self, target: Cell) -> Job[str]:
        """A shortest way to a cell, cut short if the level would end on it."""
        return (yield from self.coach.solver.path(self.run.state, target)) or ""

    def _go(self, target: Cell) -> Job[None]:
        moves = yield from self._path(target)
        row, column = self.run.state.cell
        for move, offset in MOVES.items():
            if not moves and offset == (target[0] - row, target[1] - column):
                self.move(move, shift=False, repeat=False)  # a tap on the wall beside him
        self.walk(moves)

    def _trace(self) -> Job[None]:
        cell, cells = self.run.state.cell, []
        if self._pointed:
            cells = [
                cell := neighbour(cell, move) for move in (yield from self._path(self._pointed))
            ]
        self._preview = cells[-LONGEST_PREVIEW:]

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        app, coach, attempt = self.app, self.coach, self.attempt
        helpful, walking = not (self.run.complete or coach.trouble), self._walking is not None
        tools = [
            undo_button(self.undo, attempt.can_undo),
            redo_button(self.redo, attempt.can_redo),
            Button("Restart", self.restart, "restart", "r home"),
            *(
                Button(label, partial(self.ask, kind), icon, key, coach.help is kind, helpful)
                for label, kind, icon, key in [
                    ("Hint", Help.STEP, "bulb", "h"),
                    ("Chest", Help.CHEST, "pin", "c"),
                    ("Route", Help.ROUTE, "route", "b"),
                ]
            ),
            Button(
                "Walk", self.let_him_walk, "pause" if walking else "play", "g", walking, helpful
            ),
        ]
        if self.run.complete and self.run.steps:  # in place of a button that has no more use
            tools[-1] = Button("Result", self._celebrate, "check", "enter space n", primary=True)
        menu = Button("Menu", self._menu, "menu", "escape")
        back = Button("Levels", partial(stages.choose, app), "levels", "l")
        if self.stage.kind == "test":
            back, menu.keys = Button("Back to the editor", app.pop, "pen", "t escape"), ""
        self._frame = frame(canvas.rect, back, menu, tools, 390 + 130 * app.settings["meter"])
        self.middle = area = self._frame.middle.copy()
        self._note = coach.warning or tip(app, self.stage, self.run)
        if self._note:
            area.height -= 56 if area.width < 640 else 36
        self.board.place(canvas, area)
        self._moves, self._chests = coach.shown()
        if coach.plan or not coach.help:  # while it thinks, the old route is a step out at most
            self._lane.show(self.run.state.cell, "" if coach.help is Help.STEP else self._moves)
        return [*tools, *self.view_buttons(), back, menu]

    def paint(self, canvas: Canvas) -> None:
        board, surface, coach = self.board, canvas.surface, self.coach
        board.draw(surface)
        if self._pointed and self._preview:
            board.stamp(surface, "footprint", self._preview[:-1])
            board.stamp(surface, "cursor", self._preview[-1:])
        self.john.draw(surface, board)
        if coach.trouble:
            board.stamp(surface, "cut-off", coach.trouble.chests)
        if coach.help is Help.STEP and self._moves:
            arrow = pygame.transform.rotate(art.sprite("hint", board.size()), -ANGLES[self._moves])
            board.put(surface, arrow, neighbour(self.run.state.cell, self._moves))
        board.number(canvas, self._chests, self.run.collected + 1)
        board.finish(canvas, self.john.spot, self.john.state.chests)

    def paint_bars(self, canvas: Canvas) -> None:
        parts, board, coach = self._frame, self.board, self.coach
        parts.draw_note(
            canvas, board.rect, self._note, self.palette, BAD if coach.trouble else TEXT, 16
        )
        parts.draw(canvas, self.palette)
        parts.draw_title(canvas, self.stage.level.title)
        figures(canvas, parts.info, self._figures())

    def status(self) -> str:
        run = self.run
        row, column = run.state.cell
        parts = [self.stage.level.title, *(f"{name} {value}" for name, value, _ in self._figures())]
        if run.complete and run.steps:
            parts.append("Solved")
        else:
            ways = ", ".join(MOVE_NAMES[move] for move in exits(run.level, run.state))
            parts += [f"Row {row + 1}, column {column + 1}", f"Open: {ways or 'none'}"]
        return " ".join(
            filter(None, [". ".join(filter(None, parts)) + ".", self.coach.words(), self._note])
        )

    def _figures(self) -> list[tuple[str, str, str]]:
        run, coach = self.run, self.coach
        shown = [
            ("Steps", str(run.steps), TEXT),
            coach.par_figure,
            ("Chests", f"{run.collected}/{len(run.level.chests)}", TEXT),
        ]
        if self.app.settings["meter"] and not coach.trouble:
            shown.append(coach.meter(run))
        return shown

    def _menu(self) -> None:
        app, level = self.app, self.stage.level
        extra = [
            menus.item("Share this level", lambda: menus.share(app, Run.of(level)), "share"),
            menus.item("Edit a copy", lambda: stages.edit(app, level), "pen"),
        ]
        menus.main_menu(app, lambda: [] if self.stage.kind == "test" else extra)
