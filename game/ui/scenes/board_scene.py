"""What the scenes with a board share: zoom, pan and the minimap."""

from abc import abstractmethod

from game.session.settings import Setting
from game.ui.drawing.board import Board
from game.ui.drawing.camera import Spot
from game.ui.drawing.canvas import Point
from game.ui.drawing.john import John
from game.ui.scenes.scene import Context, Scene
from game.ui.widgets.actions import Action, Command
from game.ui.widgets.buttons import GAP, TOUCH, Button, icon_button
from game.ui.widgets.gestures import Drag

ZOOM_STEP, ZOOM_A_NOTCH = 1.4, 1.15
TALL_BOARD = 4 * TOUCH  # a lower one has its zoom buttons in a row, not a column


class BoardScene(Scene):
    def __init__(self, context: Context, board: Board) -> None:
        super().__init__(context, board.palette)
        self.board = board

    @abstractmethod
    def interest(self) -> Spot:
        """The spot that a close view is of."""

    def view_buttons(self) -> list[Button]:
        """Zoom buttons in the board's corner, where the level is large or the view is close."""
        camera, area = self.board.camera, self.board.rect
        if not camera.large and not camera.zoomed:
            return []
        actions = [
            Action("zoom in", "Zoom in", self._zoom_in, "plus", ("+",)),
            Action("zoom out", "Zoom out", self._zoom_out, "minus", ("-",)),
            Action("whole", "Whole level", self._toggle_whole, "fit", ("0",)),
        ]
        left, top = area.left + GAP, area.top + GAP
        buttons = []
        for action in actions:
            buttons.append(icon_button(action, left, top))
            if area.height > TALL_BOARD:
                top += TOUCH + GAP
            else:
                left += TOUCH + GAP
        return buttons

    def shortcuts(self) -> dict[str, Command]:
        return {"+": self._zoom_in, "m": self._toggle_sound}

    def update(self, seconds: float) -> None:
        camera = self.board.camera
        moved = camera.skip() if self.context.calm else camera.update(seconds)
        if moved or self.board.ground.unfinished:
            self.stale = True

    def animate(self, john: John, seconds: float) -> set[str]:
        """Lets a figure move, unless less motion is asked for. Returns the sounds to make."""
        if not john.busy:
            return set()
        self.stale = True
        return john.skip() if self.context.calm else john.update(seconds)

    def zoom(self, factor: float, at: Point) -> None:
        self.board.camera.zoom(factor, self.board.pixel(at))
        self.refresh()

    def wheel(self, notches: float, at: Point) -> None:
        self.zoom(ZOOM_A_NOTCH**notches, at)

    def pan(self, by: Point) -> None:
        self.board.camera.pan(*self.board.pixel(by))
        self.stale = True

    def steer_by_minimap(self, drag: Drag) -> bool:
        """If a drag began on the minimap, takes the view where it points, and returns True."""
        board = self.board
        if not board.minimap.rect(board.rect).collidepoint(drag.start):
            return False
        board.minimap.look_through(board.rect, drag.at)
        self.stale = True
        return True

    def _zoom_in(self) -> None:
        self.zoom(ZOOM_STEP, self.board.rect.center)

    def _zoom_out(self) -> None:
        self.zoom(1 / ZOOM_STEP, self.board.rect.center)

    def _toggle_whole(self) -> None:
        self.board.camera.toggle_whole(self.interest())

    def _toggle_sound(self) -> None:
        settings = self.session.settings
        settings.toggle(Setting.SOUND)
        self.context.tell("Sound is on." if settings[Setting.SOUND] else "Sound is off.")
