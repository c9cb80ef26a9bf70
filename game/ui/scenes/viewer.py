"""What the scenes with a board share: zoom, pan and the minimap."""

from __future__ import annotations

from abc import abstractmethod

from pygame import FRect

from game.ui.board import Board
from game.ui.buttons import GAP, TOUCH, Button
from game.ui.camera import Spot
from game.ui.canvas import Point
from game.ui.scene import Drag, Scene

ZOOM_STEP = 1.4


class Viewer(Scene):
    board: Board

    @abstractmethod
    def interest(self) -> Spot:
        """The spot that a close view is of."""

    def view_buttons(self) -> list[Button]:
        """Zoom buttons in the board's corner, where the level is large or the view is close."""
        board, camera = self.board, self.board.camera
        buttons = [
            Button("Zoom in", lambda: self.zoom(ZOOM_STEP, board.rect.center), "plus", "+"),
            Button("Zoom out", lambda: self.zoom(1 / ZOOM_STEP, board.rect.center), "minus", "-"),
            Button("Whole level", lambda: camera.toggle_whole(self.interest()), "fit", "0"),
        ]
        across, down = (0, 1) if board.rect.height > 4 * TOUCH else (1, 0)
        for index, button in enumerate(buttons):
            button.look, button.rect = "icon", FRect(board.rect.topleft, (TOUCH, TOUCH))
            button.rect.move_ip(
                GAP + across * index * (TOUCH + GAP), GAP + down * index * (TOUCH + GAP)
            )
        return buttons if camera.large or camera.zoomed else []

    def key(self, name: str) -> None:
        if name == "+":
            self.zoom(ZOOM_STEP, self.board.rect.center)
        elif name == "m":
            self.app.toggle("sound")
            self.app.tell(f"Sound is {'on' if self.app.settings['sound'] else 'off'}.")

    def update(self, seconds: float) -> None:
        self.stale |= self.board.camera.update(self.elapsed(seconds)) or self.board.unfinished

    def elapsed(self, seconds: float) -> float:
        """Time as animations see it: with less motion asked for, each ends at once."""
        return 1000 if self.app.calm else seconds

    def zoom(self, factor: float, at: Point) -> None:
        self.board.camera.zoom(factor, self.board.pixel(at))
        self.refresh()

    def pan(self, by: Point) -> None:
        self.board.camera.pan(*self.board.pixel(by))
        self.stale = True

    def on_minimap(self, drag: Drag) -> bool:
        """Whether a drag began on the minimap; if so, the view goes where it points."""
        if found := self.board.minimap_rect().collidepoint(drag.start):
            self.board.look_through_minimap(drag.at)
            self.stale = True
        return found
