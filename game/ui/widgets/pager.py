"""Which of several pages is on show, and the arrows that turn them."""

from functools import partial

from pygame import FRect

from game.ui.widgets.actions import Action, Command
from game.ui.widgets.buttons import GAP, TOUCH, Button, icon_button
from game.ui.widgets.scroller import Scroller

HEADING_WIDTH = 320


class Pager:
    """The current page, counted from 0. If it `wraps`, the first page follows the last."""

    def __init__(
        self, pages: int, scroller: Scroller, on_turn: Command, wraps: bool = True
    ) -> None:
        self.pages, self.page = pages, 0
        self._scroller, self._on_turn, self._wraps = scroller, on_turn, wraps

    def turn(self, by: int) -> None:
        if by and self._can_turn(by):
            self.page = (self.page + by) % self.pages
            self._scroller.scroll_to_top()
            self._on_turn()

    def arrows(self, heading: FRect, behind: str, ahead: str) -> list[Button]:
        """A button at each end of a heading. `behind` and `ahead` say what they lead to."""
        previous = self._action("previous", behind, -1, "left", ("pageup", "["))
        following = self._action("next", ahead, 1, "right", ("pagedown", "]"))
        left, right = heading.left, heading.right - TOUCH
        return [icon_button(previous, left, GAP), icon_button(following, right, GAP)]

    def _action(self, name: str, noun: str, by: int, icon: str, keys: tuple[str, ...]) -> Action:
        label, turn = f"{name.title()} {noun}", partial(self.turn, by)
        return Action(name, label, turn, icon, keys, enabled=self._can_turn(by))

    def _can_turn(self, by: int) -> bool:
        return self._wraps or 0 <= self.page + by < self.pages


def heading_in(title: FRect) -> FRect:
    """The part of a header's title box that holds a page's name and its arrows."""
    return title.inflate(min(HEADING_WIDTH - title.width, 0), 0)
