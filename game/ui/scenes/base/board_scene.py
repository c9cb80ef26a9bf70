"""What the scenes with a board share: zoom, pan and the minimap."""

from abc import abstractmethod

from pygame import FRect

from game.maze import Cell
from game.session.store.settings import Setting
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.board.john import John
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.theme import Palette
from game.ui.scenes.base.scene import Context
from game.ui.scenes.base.screen import Screen
from game.ui.widgets.actions import Action, Command
from game.ui.widgets.buttons import GAP, TOUCH, Button, icon_button
from game.ui.widgets.gestures import Drag

ZOOM_STEP, ZOOM_A_NOTCH = 1.4, 1.15
ROOMY_BOARD = 340  # on a board with a shorter side, zoom buttons stand beside it, not on it
PITCH = TOUCH + GAP


class BoardScene(Screen):
    def __init__(self, context: Context, board: Board) -> None:
        super().__init__(context, board.palette)
        self.board = board
        self._gutter = FRect(0, 0, 0, 0)

    @abstractmethod
    def point_of_interest(self) -> Spot:
        """The spot to centre on when the view zooms in from the whole level."""

    def recolour(self, palette: Palette) -> None:
        """Follows a change in the pack's look."""
        if palette != self.palette:
            self.palette = palette
            self.board.recolour(palette)

    def place_boards(self, canvas: Canvas, area: FRect) -> None:
        self.board.place(canvas, area)

    def shift_to_board(self, at: Point) -> Point:
        """The offset from a point on a second board, as in a review, to its match on `board`."""
        return 0, 0

    def arrange_board(self, canvas: Canvas, area: FRect) -> list[Button]:
        """Gives the board an area, and returns the zoom buttons, if the view is close or the level
        is large."""
        self.middle, self._gutter = area.copy(), FRect(0, 0, 0, 0)
        self.place_boards(canvas, self.middle)
        if not self.board.camera.large and not self.board.camera.zoomed:
            return []
        actions = [
            Action("whole", "Whole level", self._toggle_whole, "fit", ("0",)),
            Action("zoom in", "Zoom in", lambda: self._zoom_by(ZOOM_STEP), "plus", ("+",)),
            Action("zoom out", "Zoom out", lambda: self._zoom_by(1 / ZOOM_STEP), "minus", ("-",)),
        ]
        corner, in_a_row = self.board.rect.topleft, False
        if min(area.size) < ROOMY_BOARD:
            corner, in_a_row = area.topleft, area.height > area.width
            self._gutter, self.middle = _split_off_gutter(area, at_top=in_a_row)
            self.place_boards(canvas, self.middle)
        count = int((area.width if in_a_row else area.height) - GAP) // PITCH
        self.hidden += actions[count:]
        buttons = []
        for index, action in enumerate(actions[:count]):
            right, down = (index * PITCH, 0) if in_a_row else (0, index * PITCH)
            buttons.append(icon_button(action, corner[0] + GAP + right, corner[1] + GAP + down))
        return buttons

    def paint_bars(self, canvas: Canvas) -> None:
        canvas.fill(self._gutter, self.palette.void)
        super().paint_bars(canvas)

    def shortcuts(self) -> dict[str, Command]:
        return {"+": lambda: self._zoom_by(ZOOM_STEP), "m": self._toggle_sound}

    @property
    def unfinished(self) -> bool:
        return self.board.unfinished

    def update(self, seconds: float) -> None:
        camera = self.board.camera
        moved = camera.skip() if self.context.less_motion else camera.update(seconds)
        if moved or self.unfinished:
            self.stale = True

    def animate(self, john: John, seconds: float) -> set[str]:
        """Lets a figure move, unless less motion is asked for. Returns the sounds to make."""
        if not john.busy:
            return set()
        self.stale = True
        return john.skip() if self.context.less_motion else john.update(seconds)

    def zoom(self, factor: float, at: Point) -> None:
        right, down = self.shift_to_board(at)
        self.board.camera.zoom(factor, self.board.pixel((at[0] + right, at[1] + down)))
        self.refresh()
        if self.pointer and not self.context.touch:
            self.hover(self.pointer)  # another cell may be under it now

    def wheel(self, notches: float, at: Point) -> None:
        self.zoom(ZOOM_A_NOTCH**notches, at)

    def pan(self, by: Point) -> None:
        self.board.camera.pan(*self.board.pixel(by))
        self.stale = True

    def is_on_minimap(self, at: Point) -> bool:
        right, down = self.shift_to_board(at)
        return self.board.minimap.rect(self.board.rect).collidepoint(at[0] + right, at[1] + down)

    def cell_under(self, at: Point) -> Cell | None:
        """The cell that shows at a point of `board`, if one does."""
        if self.board.rect.collidepoint(at) and not self.is_on_minimap(at):
            return self.board.cell_at(at)
        return None

    def steer_by_minimap(self, drag: Drag) -> bool:
        """If a drag began on the minimap, takes the view where it points, and returns True."""
        if not self.is_on_minimap(drag.start):
            return False
        board = self.board
        right, down = self.shift_to_board(drag.start)
        board.minimap.centre_view_at(board.rect, (drag.at[0] + right, drag.at[1] + down))
        self.stale = True
        return True

    def _zoom_by(self, factor: float) -> None:
        self.zoom(factor, self.board.rect.center)

    def _toggle_whole(self) -> None:
        self.board.camera.toggle_whole(self.point_of_interest())

    def _toggle_sound(self) -> None:
        settings = self.session.settings
        settings.toggle(Setting.SOUND)
        self.context.tell("Sound is on." if settings[Setting.SOUND] else "Sound is off.")


def _split_off_gutter(area: FRect, at_top: bool) -> tuple[FRect, FRect]:
    """A strip for buttons at an area's top or left, and the rest of the area."""
    side = PITCH + GAP
    if at_top:
        gutter = FRect(area.topleft, (area.width, side))
        return gutter, FRect(gutter.bottomleft, (area.width, area.height - side))
    gutter = FRect(area.topleft, (side, area.height))
    return gutter, FRect(gutter.topright, (area.width - side, area.height))
