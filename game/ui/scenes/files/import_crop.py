"""The screen on which the designer marks the part of a picture or a sheet that is the maze."""

from collections.abc import Callable
from functools import partial
from itertools import product

import pygame
from pygame import FRect, Surface

from game.design.legend import Crop, Frame, parse_crop
from game.maze import MOVES, InputError, Level, Move
from game.session.editor.import_cropping import (
    BOTTOM_RIGHT,
    TOP_LEFT,
    WHOLE,
    Handle,
    inside,
    moved,
    round_grid,
)
from game.session.files import File
from game.ui.drawing.board.sketch_backdrop import Backdrop, dim_outside
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.theme import FAINT, GOLD, INK, TEXT
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.scenes.base.screen import Screen
from game.ui.widgets.actions import Action
from game.ui.widgets.buttons import TOUCH, Button
from game.ui.widgets.gestures import Drag

NOTE_SIZE = 14
MARGIN = 16  # round the picture, for its handles
HANDLE_SIZE, CHOSEN_HANDLE_SIZE = 12, 18
REACH = TOUCH / 2  # how far from an edge a pointer takes hold of it
LONG_STEPS = 40  # with Shift, so many steps cross the file
BY_KEYBOARD = TOP_LEFT, BOTTOM_RIGHT, WHOLE  # which between them reach every crop


class CropScreen(Screen):
    """Nothing changes until Apply. Then `accept` gets the crop as text, which is empty for none."""

    def __init__(
        self,
        context: Context,
        backdrop: Backdrop,
        frame: Frame | None,
        crop: str,
        accept: Callable[[str], None],
    ) -> None:
        """It starts from `crop`, or else from the grid that was found, or else from the whole."""
        super().__init__(context, context.go.screen.palette)
        self._backdrop, self._whole, self._accept = backdrop, backdrop.whole, accept
        self._was_cropped = bool(crop)
        self.crop = round_grid(frame) if frame else self._whole
        if crop:
            self.crop = inside(parse_crop(crop), self._whole)
        self._handle = TOP_LEFT
        self._before_drag: Crop | None = None  # None unless a handle is held
        self._place = FRect(0, 0, 1, 1)  # of the whole file
        self._scaled = Surface((0, 0))

    def accept_level(self, level: Level, file: File | None) -> bool:
        self.go.close(self)
        return self.go.offer_level(level, file)

    def point_of(self, handle: Handle) -> Point:
        box = self._box()
        return (
            box.centerx + handle.across * box.width / 2,
            box.centery + handle.down * box.height / 2,
        )

    # Input.

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        """Moves the chosen handle by a pixel or a cell; with Shift, by more."""
        if self.focus:
            super().move(move, shift, repeat)
            return
        down, right = MOVES[move]
        step = max(max(self._whole.width, self._whole.height) // LONG_STEPS, 2) if shift else 1
        self.crop = moved(self.crop, self._handle, right * step, down * step, self._whole)

    def drag_start(self, drag: Drag) -> None:
        box, (x, y) = self._box(), drag.start
        if box.inflate(2 * REACH, 2 * REACH).collidepoint(x, y):
            self._handle = Handle(_side(x, box.left, box.right), _side(y, box.top, box.bottom))
            self._before_drag = self.crop

    def drag_move(self, drag: Drag, by: Point) -> None:
        if self._before_drag:
            right, down = (
                round((at - start) / self._scale)
                for at, start in zip(drag.at, drag.start, strict=True)
            )
            self.crop = moved(self._before_drag, self._handle, right, down, self._whole)
            self.refresh()

    def drag_end(self, drag: Drag, cancelled: bool) -> None:
        if cancelled and self._before_drag:
            self.crop = self._before_drag
        self._before_drag = None

    # What the buttons do.

    def _next_handle(self) -> None:
        index = BY_KEYBOARD.index(self._handle) if self._handle in BY_KEYBOARD else -1
        self._handle = BY_KEYBOARD[(index + 1) % len(BY_KEYBOARD)]
        self.focus = None  # so that the arrows move it

    def _ask_numbers(self) -> None:
        whole = self._whole

        def accept(text: str) -> None:
            if inside(crop := parse_crop(text), whole) != crop:
                raise InputError(f"That goes outside the file, which is {whole.text}.")
            self.crop = crop

        body = f"Left, top, width and height, in {self._backdrop.unit}s. The whole is {whole.text}."
        Prompt(self.context, "Crop", self.crop.text, accept, body).open()

    def _apply(self, crop: str) -> None:
        self.go.close(self)
        self._accept(crop)

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        back = Action("back", "Back", partial(self.go.close, self), "left", ("escape",))
        clear, apply = partial(self._apply, ""), lambda: self._apply(self.crop.text)
        tools = [
            Action("handle", "Handle", self._next_handle, "next", ("n",)),
            Action("numbers", "Type it", self._ask_numbers, "text", ("t",)),
            Action("clear", "No crop", clear, "bin", ("x",), enabled=self._was_cropped),
            Action("apply", "Apply", apply, "check", ("enter",), primary=True),
        ]
        frame = self.arrange_frame(canvas, "Crop", [back], tools)
        self.middle, about = self.arrange_note(canvas, self._note(), FAINT, NOTE_SIZE, steady=True)
        across = max(self.middle.width - 2 * MARGIN, 1) / self._whole.width
        down = max(self.middle.height - 2 * MARGIN, 1) / self._whole.height
        self._scale = min(across, down)  # layout units to a pixel or a cell of the file
        self._place.size = self._whole.width * self._scale, self._whole.height * self._scale
        self._place.center = self.middle.center
        return [*frame.tools, *about, *frame.corners]

    def paint(self, canvas: Canvas) -> None:
        surface, place = canvas.surface, canvas.pixels(self._place)
        if place and self._scaled.size != place.size:
            self._scaled = Surface(place.size)
            self._backdrop.draw(self._scaled, FRect((0, 0), place.size))
        with canvas.clipped(self.middle):
            canvas.fill(self.middle, self.palette.void)
            surface.blit(self._scaled, place)
            box = canvas.pixels(self._box())
            dim_outside(surface, FRect(place), box)
            pygame.draw.rect(surface, GOLD, box.inflate(canvas.px(4), canvas.px(4)), canvas.px(2))
            for handle in map(Handle._make, product((-1, 0, 1), repeat=2)):
                is_chosen = handle == self._handle
                if is_chosen or handle != WHOLE:
                    side = CHOSEN_HANDLE_SIZE if is_chosen else HANDLE_SIZE
                    knob = FRect(0, 0, side, side).move_to(center=self.point_of(handle))
                    canvas.panel(knob.inflate(3, 3), INK)
                    canvas.panel(knob, GOLD if is_chosen else TEXT)

    def status(self) -> str:
        return f"Crop. {self._note()}"

    def _note(self) -> str:
        left, top, width, height = self.crop
        keys = "" if self.context.touch else f" Arrows move the {self._handle.name}."
        return f"{width}x{height} {self._backdrop.unit}s from {left},{top}. Drag an edge.{keys}"

    def _box(self) -> FRect:
        """Where the crop is on the screen."""
        left, top = self.crop.left - self._whole.left, self.crop.top - self._whole.top
        box = FRect(
            *(side * self._scale for side in (left, top, self.crop.width, self.crop.height))
        )
        return box.move(self._place.topleft)


def _side(at: float, start: float, end: float) -> int:
    """-1 if a pointer is at the start of a span, 1 if at its end, and 0 if between. The middle
    third of a short span is always between."""
    reach = min(REACH, (end - start) / 3)
    if at <= start + reach:
        return -1
    return 1 if at >= end - reach else 0
