"""Text, measured and drawn in pixels."""

import re
from bisect import bisect
from functools import lru_cache
from unicodedata import normalize

from pygame import Surface
from pygame.font import Font

from game import bundled
from game.ui.drawing.wrapping import LONGEST_LINE, starts_letter, wrap

FONT = "files/FredokaOne-Regular.ttf"
DOTS = "..."
LONG_TEXT = 5000  # characters; the lines of only a few such texts are kept
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@lru_cache(maxsize=40)
def font(size: int) -> Font:
    return Font(bundled.folder("font_fredoka_one") / FONT, max(size, 1))


def width_of(text: str, size: int) -> int:
    """The width of a text on one line. Past the longest line, it is judged from the start."""
    if len(text) > LONGEST_LINE:
        return _kept_width(text[:LONGEST_LINE], size) * len(text) // LONGEST_LINE
    return _kept_width(text, size)


def label(text: str, size: int, colour: str, width: int) -> Surface:
    """A line of text, cut short with dots if it is wider than `width`."""
    return _label(text[: LONGEST_LINE + 1], size, colour, width)


def wrapped(text: str, size: int, width: int) -> list[str]:
    """All of a text, in lines that fit."""
    kept = _kept_long_lines if len(text) > LONG_TEXT else _kept_lines
    return kept(text, size, width)


@lru_cache(maxsize=400)
def _label(text: str, size: int, colour: str, width: int) -> Surface:
    if len(text) > LONGEST_LINE or _width(text, size) > width:
        text = _shortened(text, size, width)
    # SDL_ttf refuses text of no width, which a title of invisible characters can be.
    return font(size).render(_printable(text) if _width(text, size) else " ", True, colour)


def _shortened(text: str, size: int, width: int) -> str:
    ends = [end for end in range(len(text)) if end == 0 or starts_letter(text, end)]
    fitting = bisect(ends, width, key=lambda end: _width(text[:end] + DOTS, size))
    return text[: ends[max(fitting - 1, 0)]].rstrip() + DOTS


def _width(text: str, size: int) -> int:
    return font(size).size(_printable(text))[0]


def _lines(text: str, size: int, width: int) -> list[str]:
    return wrap(text, width, lambda line: _width(line, size))


def _printable(text: str) -> str:
    return normalize("NFC", UNPRINTABLE.sub(" ", text))


_kept_width = lru_cache(maxsize=2000)(_width)
_kept_lines = lru_cache(maxsize=400)(_lines)
_kept_long_lines = lru_cache(maxsize=6)(_lines)
