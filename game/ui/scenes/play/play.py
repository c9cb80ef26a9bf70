"""Playing a level. The game itself is in the session; this shows it, and passes input on."""

from dataclasses import replace
from functools import partial

from game.maze import Cell, Move, heading
from game.maze.rules import Barrier
from game.session.modes import Daily, Playtest
from game.session.play.game import Game
from game.session.play.help import Help
from game.session.store.settings import Setting
from game.solver import Job
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.board.ghost import Ghost
from game.ui.drawing.board.guides import Guide
from game.ui.drawing.board.john import John
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground.lanes import BEST
from game.ui.drawing.looks import draft_palette, other_palette, world_palette
from game.ui.drawing.theme import BAD, GOLD, TEXT, Palette
from game.ui.scenes.base.board_scene import BoardScene
from game.ui.scenes.base.scene import Context
from game.ui.scenes.play import hints, notes, scoreboard
from game.ui.scenes.play.asking import ask_first
from game.ui.scenes.play.auto_walk import AutoWalk
from game.ui.scenes.play.menu import show_menu
from game.ui.scenes.play.opening_words import OpeningWords
from game.ui.scenes.play.result import ONWARD_KEYS
from game.ui.scenes.play.triggers import Triggers
from game.ui.scenes.play.walk_preview import LEAD_HIM, NO_WAY, WalkPreview
from game.ui.scenes.select.calendar import calendar_action
from game.ui.scenes.select.extra_modes import levels_action
from game.ui.scenes.select.main_menu import how_to_play
from game.ui.scenes.select.other_packs import leave_tools
from game.ui.widgets.actions import (
    ACCEPT_KEYS,
    UNDO_KEYS,
    Action,
    Command,
    redo_action,
    undo_action,
)
from game.ui.widgets.buttons import Button
from game.ui.widgets.gestures import Drag, Swipe
from game.ui.widgets.key_ring import KeyRing

ALARM_SIZE, ALARM_RAISED, ALARM_ASIDE = 0.6, 0.65, 0.5  # tiles


class Play(BoardScene):
    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context, Board(game.mode.level, _palette_of(game)))
        self.game, self.jobs = game, game.jobs
        self.john = John(game.mode.level, game.run.state)
        self._guide = Guide(BEST, self.board.dense)
        self._ghost = Ghost(self.board)
        self.board.ground.set_lanes([*self._ghost.lanes, *self._guide.lanes])
        self.board.camera.look_at(game.run.state.cell)
        self._shown = game.run  # the run that John's figure has been told of
        self._par_shown = game.coach.par
        self._auto_walk = AutoWalk(game, self.john)
        self._triggers = Triggers(context, game, self.john)
        self.preview = WalkPreview(game, self.board)
        self._swipe = Swipe((0, 0))
        self._opening_words = OpeningWords(game)
        self._looks_for_chest = False  # whether the view is yet to go to a hint's chest

    # Input.

    def shortcuts(self) -> dict[str, Command]:
        explain = partial(how_to_play, self.context, self.game.mode.level)
        keys: dict[str, Command] = {"p": self._toggle_meter, "?": explain, "/": explain}
        _, unseen = self._tools()
        keys |= {key: tool.run for tool in unseen if tool.enabled for key in tool.keys}
        return super().shortcuts() | keys

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        run = self.game.run
        self.focus = None
        self._auto_walk.stop()
        self._preview_at(None)
        if run.can(move):
            self._walk(run.dash(move, past_chests=self.board.dense) if shift else move)
        elif not repeat and not run.complete:
            self.john.bump(move)
            self.context.sound("locked" if run.barrier(move) is Barrier.SHUT_GATE else "bump")

    def repeats(self, key: str) -> bool:
        """A held Undo stops at the start of the run."""
        return key not in UNDO_KEYS or self.game.run.steps > 0

    def hover(self, at: Point) -> None:
        self._preview_at(None if self.hovered else at)

    def drag_start(self, drag: Drag) -> None:
        self._auto_walk.stop()
        self._swipe = Swipe(drag.at)
        if self.steer_by_minimap(drag) or drag.finger:
            self._preview_at(None)

    def drag_move(self, drag: Drag, by: Point) -> None:
        """A finger swipes John along, unless it is held to look. A mouse drags the view."""
        if self.steer_by_minimap(drag):
            return
        if drag.held:
            self._preview_at(drag.at, by_finger=True)
        elif drag.finger:
            if move := self._swipe.reach(drag.at):
                self.move(move, shift=False, repeat=False)
        elif drag.moved:
            self.pan(by)

    def drag_end(self, drag: Drag, cancelled: bool) -> None:
        """A tap walks. A held finger's preview stays, since the hand hid some of it."""
        if cancelled:
            self._preview_at(None)
        elif not (drag.moved or drag.held) and (target := self.cell_under(drag.start)):
            self.jobs.start("tap", self._walk_to(target))

    def pan(self, by: Point) -> None:
        self._preview_at(None)
        super().pan(by)

    def _preview_at(self, at: Point | None, by_finger: bool = False) -> None:
        if self.preview.aim(self.cell_under(at) if at else None, by_finger):
            self.stale = True

    def _walk(self, moves: str) -> None:
        self.game.walk(moves)
        self._follow_run()

    def _walk_to(self, target: Cell) -> Job[None]:
        way = yield from self.game.way_to(target)
        if way.steps:
            self._walk(way.moves)
        elif move := heading(self.game.run.state.cell, target):  # the wall beside him
            self.move(move, shift=False, repeat=False)
        elif target != way.state.cell and self.preview.can_aim_at(target):
            self._preview_at(None)
            self.context.tell(LEAD_HIM if way.level.tiles else f"{NO_WAY}.")

    def _jump_by(self, change: Command) -> None:
        """Makes a change that is no walk: an undo, a redo or a restart."""
        self._auto_walk.stop()
        change()
        self._follow_run()

    def _undo(self) -> None:
        def undo() -> None:
            self._jump_by(self.game.undo)
            self._triggers.result_is_due = False  # an earlier run's win has had its card

        ask_first(self.context, "Back to an earlier run?", "", self.game.cost_of_undo, undo)

    def _ask_for_help(self, show: Command) -> None:
        """A hint is plainly help, so it asks first only if a series would pay for it."""
        cost = self.game.cost_of_help()
        if cost.steps or cost.loses_points:
            ask_first(self.context, "Take this help?", "", self.game.cost_of_help, show)
        else:
            show()

    def _ask_for_best(self) -> None:
        why = "Your best run had help, so it counts as help."
        ask_first(self.context, "Show your best?", why, self.game.cost_of_best, self._toggle_best)

    def _give_next_hint(self) -> None:
        kind = self.game.next_hint
        self.game.show_help(kind)
        self._note_help(looks_for_chest=kind in (Help.FINISH, Help.CHEST))

    def _toggle_way(self, kind: Help) -> None:
        self.game.toggle_way(kind)
        self._note_help(looks_for_chest=False)

    def _note_help(self, looks_for_chest: bool) -> None:
        self._auto_walk.stop()
        self.context.sound("hint")
        self._looks_for_chest = looks_for_chest
        if not looks_for_chest:
            self.board.camera.follow(self.game.run.state.cell)

    def _toggle_best(self) -> None:
        game = self.game
        game.toggle_best()
        if game.shows_best and game.best:
            self.context.tell(f"Your best run: {game.best.words}.")

    def _toggle_meter(self) -> None:
        self.session.settings.toggle(Setting.METER)
        self.game.update_advice()

    # Following changes to the game.

    def sync(self) -> None:
        self.recolour(_palette_of(self.game))
        was = self.game.attempt
        self.game.sync()
        if self.game.attempt is not was:  # the player did not take these steps here
            self._auto_walk.stop()
            self._preview_at(None)
            self._shown, self._triggers.result_is_due = self.game.run, False
            self.john.jump(self.game.run.state)
            self.board.camera.follow(self.game.run.state.cell)

    def leave(self) -> None:
        self._auto_walk.stop()
        self._preview_at(None)

    def point_of_interest(self) -> Spot:
        return self.john.spot

    def update(self, seconds: float) -> None:
        self._follow_run()
        self._auto_walk.update(seconds)
        self._follow_run()
        john, was_walking = self.john, self.john.walking
        if john.busy:
            for sound in self.animate(john, seconds):
                self.context.sound(sound)
        else:
            self._triggers.open_cards(is_painted=not self.board.ground.unfinished)
        if was_walking:
            self.board.camera.follow(john.spot)
        if self._looks_for_chest and (chest := hints.chest_in_question(self.game.coach)):
            self._looks_for_chest = False
            self.board.camera.follow(chest)
        if self._triggers.follow_john() or self._par_shown != self.game.coach.par:
            self._par_shown = self.game.coach.par
            self.refresh()
        super().update(seconds)
        self._update_preview(seconds)

    def _update_preview(self, seconds: float) -> None:
        """Has the preview follow a held finger, or a mouse under which the view may be moving."""
        drag, preview = self.drag, self.preview
        if drag and drag.action is None and not self.is_on_minimap(drag.start):
            drag.wait(seconds)
            if drag.held:
                self._preview_at(drag.at, by_finger=True)
        elif drag is None and preview.target and not preview.by_finger:
            self._preview_at(self.pointer)

    def _follow_run(self) -> None:
        """Has John's figure follow the run, however that has changed."""
        before, run = self._shown, self.game.run
        if run.moves == before.moves:
            return
        if run.moves.startswith(before.moves):
            self.john.walk(run.since(before.steps))
        else:
            self.john.jump(run.state)
            self.board.camera.follow(run.state.cell)
            self.context.sound("undo")
        if run.complete:
            self._auto_walk.stop()
        self._shown, self._triggers.result_is_due = run, True
        self._looks_for_chest = False
        self._preview_at(None)
        self.jobs.drop("tap")
        self.refresh()

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        game, level = self.game, self.game.mode.level
        figures = scoreboard.figures(game, self._triggers.stuck)
        tools, _ = self._tools()
        frame = self.arrange_frame(canvas, level.title, self._corners(), tools, figures)
        note, colour = self._note(), TEXT
        if game.coach.error or self._triggers.stuck:
            colour = BAD
        elif hint := hints.under_the_board(game.coach):
            note, colour = hint, GOLD
        # The board keeps its size when John gets stuck, and from one hint to the next.
        others = [notes.note(game, self.context.touch), *hints.longest_under_the_board(game.coach)]
        others += [notes.STUCK] if level.tiles else []
        area, about = self.arrange_note(canvas, note, colour, room_for=others)
        self._key_ring = KeyRing(level, self._opening_words.arrange(canvas, area))
        zooms = self.arrange_board(canvas, self._key_ring.rest)
        self._route = game.coach.shown()
        return [*frame.tools, *zooms, *about, *frame.corners]

    def _note(self) -> str:
        return notes.STUCK if self._triggers.stuck else notes.note(self.game, self.context.touch)

    def _corners(self) -> list[Action]:
        menu = Action("menu", "Menu", partial(show_menu, self.context, self.game), "menu")
        back = partial(self.go.close, self)
        if self.game.mode.in_editor:
            return [Action("editor", "Back to the editor", back, "pen", ("t", "escape")), menu]
        if self.game.mode.is_overlay:
            return [Action("back", "Back to the review", back, "left", ("escape",)), menu]
        return [levels_action(self.context), replace(menu, keys=("escape",))]

    def _tools(self) -> tuple[list[Action], list[Action]]:
        """The tools that have a button, and those that have only their keys for now."""
        game, way = self.game, self.game.coach.help.way
        restart = partial(self._jump_by, game.restart)
        hint = partial(self._ask_for_help, self._give_next_hint)
        label = hints.LABELS[game.next_hint]
        tools = [
            *(leave_tools(self.context) if self.session.is_play_through else []),
            undo_action(self._undo, game.attempt.can_undo),
            redo_action(partial(self._jump_by, game.redo), game.attempt.can_redo),
            Action("restart", "Restart", restart, "restart", ("r", "home")),
            *self._best_tool(),
            Action("hint", label, hint, "bulb", ("h",), enabled=game.can_help),
            self._way_tool(Help.LEG, "Chest", "pin", "c"),
            self._way_tool(Help.ROUTE, "Route", "route", "b"),
            self._last_tool(),
            *self._calendar_tool(),
        ]
        unseen = {"leg", "redo"} if game.is_first_lesson else {"leg"}
        if way is not Help.ROUTE:
            unseen.add("walk")
            # Result or Go back takes the place of Route, so that nothing else moves.
            if game.is_first_lesson or game.run.won or self._triggers.stuck:
                unseen.add("route")
        buttons = [tool for tool in tools if tool.id not in unseen]
        return buttons, [tool for tool in tools if tool.id in unseen]

    def _best_tool(self) -> list[Action]:
        if self.game.best is None:
            return []
        return [
            Action("best", "My best", self._ask_for_best, "ghost", ("o",), self.game.shows_best)
        ]

    def _calendar_tool(self) -> list[Action]:
        mode = self.game.mode
        return [calendar_action(self.context, mode.day)] if isinstance(mode, Daily) else []

    def _way_tool(self, kind: Help, label: str, icon: str, key: str) -> Action:
        toggle = partial(self._ask_for_help, partial(self._toggle_way, kind))
        on = self.game.coach.help.way is kind
        return Action(kind.name.lower(), label, toggle, icon, (key,), on, self.game.can_help)

    def _last_tool(self) -> Action:
        """The Walk button; or Result after a win, or Go back when John is stuck."""
        if self.game.run.won:
            show = self._triggers.show_result
            return Action("result", "Result", show, "check", ONWARD_KEYS, primary=True)
        if self._triggers.stuck:
            back = partial(self._jump_by, self.game.get_unstuck)
            return Action("unstick", "Go back", back, "previous", ACCEPT_KEYS, primary=True)
        on = self._auto_walk.is_on
        icon = "pause" if on else "play"
        toggle = partial(self._ask_for_help, self._auto_walk.toggle)
        return Action("walk", "Walk", toggle, icon, ("g",), on, self.game.can_help)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.preview.draw_count(canvas)  # over the minimap and the zoom buttons too

    def paint(self, canvas: Canvas) -> None:
        board, surface, coach = self.board, canvas.surface, self.game.coach
        route = self._route
        if coach.help.way is None or coach.stuck:
            self._guide.show(None)
        elif route:  # while it is worked out, the old one is a step out at most
            self._guide.show(route)
        steps = self._shown.steps - self.john.steps_behind
        self._show_trail_and_ghost(steps)
        with board.drawing(canvas, self.john.spot, self.john.state.chests):
            self.preview.draw_walk(canvas)
            self.john.draw(surface, board)
            self._ghost.draw(canvas, self._shown.states[steps].cell)
            if not self.john.walking:
                board.label_tunnel(canvas, self.john.state.cell)
            if coach.error or self._triggers.stuck:
                board.stamp(surface, "cut-off", coach.crossed_out)
            if self._triggers.stuck:
                row, column = self.john.spot
                over_john = row - ALARM_RAISED, column + ALARM_ASIDE
                board.stamp(surface, "alarm", [over_john], ALARM_SIZE)
            hints.paint(canvas, board, coach, route)

    def _show_trail_and_ghost(self, steps: int) -> None:
        """Brings the trail and the best earlier run to the step that John's figure has reached."""
        game, run = self.game, self._shown
        self.board.ground.trail.show(run, steps if self.session.settings[Setting.TRAIL] else 0)
        self._ghost.show(game.best.run if game.best and game.shows_best else None, steps)

    def paint_bars(self, canvas: Canvas) -> None:
        super().paint_bars(canvas)
        self._opening_words.draw(canvas, self.palette)
        self._key_ring.draw(canvas, self._triggers.keys, self.palette)

    def status(self) -> str:
        facts = scoreboard.in_words(self.game, self._triggers.stuck, self._note())
        # The story is read out at the start, and not again with every step.
        story = "" if self.game.run.steps else self._opening_words.words
        return " ".join(filter(None, [facts, story, self.preview.status]))


def _palette_of(game: Game) -> Palette:
    info, mode = game.session.pack.info, game.mode
    if isinstance(mode, Playtest):
        return draft_palette(info, mode.draft_look, mode.world)
    return world_palette(info, mode.look) if mode.entry_name else other_palette(info, mode.look)
