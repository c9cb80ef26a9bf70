"""The list of tokens beside the preview of an import."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import FRect

from game.design.legend import label
from game.session.editor.import_session import ImportSession
from game.ui.drawing.board.sketch import token_colours
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import Palette
from game.ui.scenes.files.import_cards import PLAIN_TILES, RIDES
from game.ui.scenes.files.import_words import summary
from game.ui.widgets.actions import Action
from game.ui.widgets.buttons import GAP, TOUCH, Button, ButtonStyle, grid
from game.ui.widgets.scroller import Scroller
from game.ui.widgets.token_chip import TokenChip

CHIP_WIDTH, NARROW_CHIP_WIDTH, CHIP_PITCH = 180, 146, TOUCH + GAP
MOST_FOR_CHIPS = 0.36  # of the middle
ICONS = {symbol: tool.icon for symbol, tool in (PLAIN_TILES | RIDES).items()}


class TokenList:
    """A chip for each token of the present source."""

    def __init__(self, import_: ImportSession, scroller: Scroller) -> None:
        self._import, self._scroller = import_, scroller
        self._colours = token_colours(import_.source)
        self._revealed: str | None = None  # the token that the list was last scrolled to
        self._chips: list[Button] = []

    def arrange(self, middle: FRect) -> list[Button]:
        """Takes room for the tokens from the side of a wide middle, or the foot of a tall one."""
        tokens = self._import.tokens
        if middle.width > middle.height:
            most = int(middle.width * MOST_FOR_CHIPS // CHIP_WIDTH)
            columns = max(min(most, ceil(len(tokens) * CHIP_PITCH / middle.height)), 1)
            width = columns * (CHIP_WIDTH if most else NARROW_CHIP_WIDTH) + GAP
            middle.width -= width
            window = FRect(middle.topright, (width, middle.height))
        else:
            columns = max(int(middle.width // NARROW_CHIP_WIDTH), 1)
            wanted = ceil(len(tokens) / columns) * CHIP_PITCH + GAP
            height = min(wanted, max(middle.height * MOST_FOR_CHIPS, CHIP_PITCH + GAP))
            middle.height -= height
            window = FRect(middle.bottomleft, (middle.width, height))
        rows = ceil(len(tokens) / columns)
        whole = FRect(window.topleft, (window.width, rows * CHIP_PITCH + GAP))
        self._scroller.place(window, whole.height)
        places = grid(len(tokens), whole.inflate(-2 * GAP, -2 * GAP), columns)
        if self._revealed != self._import.token:
            self._revealed = token = self._import.token
            self._scroller.reveal(self._chip(tokens.index(token), places))
        self._chips = [self._chip(index, places) for index in range(len(tokens))]
        return self._chips

    def draw(self, canvas: Canvas, palette: Palette, draw_ring: Callable[[Button], None]) -> None:
        import_, window = self._import, self._scroller.window
        canvas.fill(window, palette.card)
        with canvas.clipped(window):
            for token, button in zip(import_.tokens, self._chips, strict=True):
                if not button.rect:
                    continue
                draw_ring(button)
                symbol, cells = import_.legend.get(token), import_.source.counts[token]
                icon = ICONS.get(symbol or "", "")
                chip = TokenChip(token, self._colours[token], cells, symbol, icon)
                chip.draw(canvas, button.place, palette, token == import_.token)

    def _chip(self, index: int, places: list[FRect]) -> Button:
        token = self._import.tokens[index]
        pick, on = partial(self._pick, token), token == self._import.token
        action = Action(
            f"token {index}", label(token), pick, on=on, value=summary(self._import, token)
        )
        return self._scroller.button(action, ButtonStyle.OWN, places[index])

    def _pick(self, token: str) -> None:
        self._import.token = token
