"""A scene that fills the window: a header, tools, and perhaps a note under its middle."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.drawing.canvas import LINE_HEIGHT, Canvas
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu, Message
from game.ui.scenes.base.scene import Scene
from game.ui.widgets.actions import Action
from game.ui.widgets.buttons import GAP, TOUCH, Button, icon_button
from game.ui.widgets.figures import Figure
from game.ui.widgets.frame import Frame

NOTE_SIZE, LEAST_NOTE_SIZE, NOTE_PADDING = 16, 13, 7
MOST_FOR_NOTE = 0.2  # of the middle's height
NARROW = 640  # on a narrower screen a note has at least two lines, so that the board stays still


class Screen(Scene):
    _strip: FRect | None = None  # the note's background, on a screen that has laid one out

    def arrange_frame(
        self,
        canvas: Canvas,
        title: str,
        corners: list[Action],
        tools: list[Action],
        figures: list[Figure] | None = None,
    ) -> Frame:
        self._title = title
        self._frame = Frame(canvas.rect, corners, tools, figures or [], self._show_more)
        self.hidden = self._frame.hidden[:]
        return self._frame

    def arrange_note(
        self,
        canvas: Canvas,
        note: str,
        colour: str,
        size: int = NOTE_SIZE,
        steady: bool = False,
        room_for: Sequence[str] = (),
    ) -> tuple[FRect, list[Button]]:
        """Puts a note at the foot of the middle, after the title if the header has no room for
        that. Returns the rest of the middle, and a button for the whole text if only part fits.
        A `steady` note takes the same room whatever it says; another takes enough for itself and
        for any of the notes, `room_for`, that may take its place."""
        area, texts = self._frame.middle.copy(), [note, *room_for]
        if self._title and not self._frame.holds_title(canvas, self._title):
            texts = [f"{self._title}: {text}" if text else self._title for text in texts]
        whole = texts[0]
        width = area.width - 2 * NOTE_PADDING
        height = 0.0
        if any(texts) or steady:
            least = (2 if area.width < NARROW else 1) * size * LINE_HEIGHT
            tallest = max(canvas.height(text, size, width) for text in texts)
            needed = least if steady else max(tallest, least)
            height = min(needed + 2 * NOTE_PADDING, max(area.height * MOST_FOR_NOTE, TOUCH))
        self._note_text, self._note_size, self._note_colour = whole, size, colour
        self._note_box = FRect(area.left + NOTE_PADDING, area.bottom - height, width, height)
        buttons = []
        if whole and not canvas.size_to_fit(whole, self._note_box, size, LEAST_NOTE_SIZE):
            height = max(height, TOUCH)
            self._note_box.update(self._note_box.left, area.bottom - height, width - TOUCH, height)
            show_all = opener(Message, self.context, "About this level", whole)
            about = Action("about", "Read all", show_all, "info", ("i",))
            left, top = area.right - TOUCH - GAP / 2, self._note_box.centery - TOUCH / 2
            buttons.append(icon_button(about, left, top))
        area.height -= height
        self._strip = FRect(area.bottomleft, (area.width, height))
        return area, buttons

    def paint_bars(self, canvas: Canvas) -> None:
        if self._strip:
            canvas.fill(self._strip, self.palette.void)
            text, size, colour = self._note_text, self._note_size, self._note_colour
            canvas.fit(text, self._note_box, size, colour, least=LEAST_NOTE_SIZE)
        self._frame.draw(canvas, self._title, self.palette)

    def _show_more(self, tools: list[Action]) -> None:
        Menu(self.context, "More", choices=tools).open()
