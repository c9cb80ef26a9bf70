"""A lesson's words, with its motif's picture, at the largest size that fits a box."""

from typing import NamedTuple

from pygame import FRect

from game.session.play.lesson import Lesson
from game.solver import Motif
from game.ui.drawing.canvas import LINE_HEIGHT, Canvas
from game.ui.drawing.theme import FAINT, GOLD, GOOD, TEXT

LARGEST, LEAST_WITH_NOTES, LEAST = 17, 15, 11  # sizes of text
LEAST_IN_FULL = 13  # rather than be smaller, the reason takes the place of the motif's sentence
# In sizes of text.
PICTURE, BRIEF_PICTURE, BESIDE_PICTURE, PARAGRAPH_GAP = 4.6, 2.9, 0.7, 0.5
TITLE, SMALL_PRINT = 1.25, 0.85
NARROWEST_BESIDE_PICTURE = 19  # with less room there, the motif's sentence goes underneath


class Paragraph(NamedTuple):
    lines: list[str]
    box: FRect
    size: int
    colour: str


class LessonText:
    """A lesson laid out from the top of a box, at one size of text. A brief one lacks the motif's
    sentence."""

    def __init__(
        self, canvas: Canvas, lesson: Lesson, box: FRect, size: int, is_brief: bool
    ) -> None:
        self._canvas, self._box, self._size = canvas, box, size
        self._motif = lesson.motif
        self._paragraphs: list[Paragraph] = []
        self._picture = FRect(box.topleft, (0, 0))
        self._top = box.top
        self._small = max(round(size * SMALL_PRINT), LEAST)
        if lesson.motif:
            self._add_motif(lesson.caption, lesson.motif, is_brief)
        else:
            self._add(lesson.caption, self._small, FAINT)
        self._add(lesson.heading, size, GOLD if lesson.motif is None else TEXT)
        self._add(lesson.why, size, TEXT)
        if size > LEAST:  # the board has the same figures
            self._add(lesson.sums, self._small, TEXT)
        self._add(lesson.advice, size, GOOD)
        self._add(lesson.remark, self._small, FAINT)
        without_notes = self._paragraphs[-1]
        for note in lesson.notes:
            self._add(note, self._small, FAINT)
        # Notes are left out, rather than make the text small.
        last_needed = self._paragraphs[-1] if size >= LEAST_WITH_NOTES else without_notes
        self.fits = last_needed.box.bottom <= box.bottom

    @classmethod
    def fitted(cls, canvas: Canvas, lesson: Lesson, box: FRect) -> "LessonText | None":
        """The layout with the largest text that fits, if any does."""
        sizes = range(LARGEST, LEAST - 1, -1)
        choices = [(size, False) for size in sizes]
        if lesson.why or lesson.advice:
            choices = [(size, False) for size in sizes if size >= LEAST_IN_FULL]
            choices += [(size, True) for size in sizes]
        layouts = (cls(canvas, lesson, box, size, is_brief) for size, is_brief in choices)
        return next((layout for layout in layouts if layout.fits), None)

    def draw(self) -> None:
        if self._motif:
            self._canvas.icon(picture_of(self._motif), self._picture.center, self._picture.width)
        for lines, box, size, colour in self._paragraphs:
            if box.bottom <= self._box.bottom:
                self._canvas.paragraph(lines, box, size, colour, left=True)

    def _add_motif(self, caption: str, motif: Motif, is_brief: bool) -> None:
        size, sentence = self._size, "" if is_brief else motif.sentence
        side = round(size * (BRIEF_PICTURE if is_brief else PICTURE))
        self._picture.size = side, side
        indent = side + BESIDE_PICTURE * size
        is_roomy = self._box.width - indent >= NARROWEST_BESIDE_PICTURE * size
        self._add(caption, self._small, FAINT, indent, gap=0)
        self._add(motif.title, round(size * TITLE), GOLD, indent, gap=0)
        if is_roomy:
            self._add(sentence, size, GOLD, indent, gap=0)
        for beside in self._paragraphs:  # centred on the picture, if they are less tall
            beside.box.top += max(self._picture.bottom - self._top, 0) / 2
        self._top = max(self._top, self._picture.bottom) + PARAGRAPH_GAP * size
        if not is_roomy:
            self._add(sentence, size, GOLD)

    def _add(
        self, text: str, size: int, colour: str, indent: float = 0, gap: float = PARAGRAPH_GAP
    ) -> None:
        if not text:
            return
        width = self._box.width - indent
        lines = self._canvas.lines(text, size, width)
        box = FRect(self._box.left + indent, self._top, width, len(lines) * size * LINE_HEIGHT)
        self._paragraphs.append(Paragraph(lines, box, size, colour))
        self._top = box.bottom + gap * self._size


def picture_of(motif: Motif) -> str:
    """The layers of a motif's picture, in assets/art/motifs.svg."""
    return f"motif-ground motif-{motif.value.replace('_', '-')}"
