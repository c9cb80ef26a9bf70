"""Text, measured and drawn in pixels: in the game's font, and the host's where that falls short."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, Protocol
from unicodedata import bidirectional, normalize

from pygame import SRCALPHA, Surface, draw
from pygame.font import Font
from pygame.transform import smoothscale

from game import bundled
from game.session.modes.mode import Square
from game.ui.drawing.theme import GOLD, INK
from game.ui.drawing.wrapping import LONGEST_LINE, starts_letter, wrap

FONT = "files/FredokaOne-Regular.ttf"
# Listed, since not every SDL_ttf tells which glyphs a font lacks. A test checks it on the font.
NOT_IN_FONT = re.compile(
    r"[^ -~\xa1-\xac\xae\xb0-\xff\u0131\u0141\u0142\u0152\u0153\u0160\u0161\u0178\u017d\u017e"
    r"\u0192\u02c6\u02c7\u02d9-\u02dc\u2013\u2014\u2018-\u201a\u201c-\u201e\u2020-\u2022\u2026"
    r"\u2030\u2039\u203a\u2044\u20ac\u2122\u2212\ufb00-\ufb03]"
)
BLANK = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]")
RIGHT_TO_LEFT = {"R", "AL"}  # among Unicode's bidirectional classes
SQUARE_COLOURS: dict[str, str] = {Square.GREEN: "#3fae5a", Square.YELLOW: GOLD, Square.BLACK: INK}
SQUARES = "".join(SQUARE_COLOURS)
WORD = re.compile(rf"[{SQUARES}]+|[^ {SQUARES}]+ *| +")  # with the spaces after it
DOTS = "..."
LONG_TEXT = 5000  # characters; the lines of only a few such texts are cached


class RenderedText(NamedTuple):
    image: Surface  # as wide as the text measures
    baseline: int  # pixels from the top


class Fonts(Protocol):
    """A way to draw a line of text, with its letters joined and in the order that they are read."""

    def width(self, text: str, size: int) -> int: ...

    def draw(self, text: str, size: int, colour: str) -> RenderedText:
        """Renders a line, which must have some width."""


class GameFont:
    def width(self, text: str, size: int) -> int:
        return font(size).size(text)[0]

    def draw(self, text: str, size: int, colour: str) -> RenderedText:
        return RenderedText(font(size).render(text, True, colour), font(size).get_ascent())


class Squares:
    """The squares of a result to share, which are emoji that a system's fonts may lack."""

    def width(self, text: str, size: int) -> int:
        return len(text) * size

    def draw(self, text: str, size: int, colour: str) -> RenderedText:
        image, gap = Surface((self.width(text, size), size), SRCALPHA), max(size // 8, 1)
        for index, square in enumerate(text):
            box = index * size, 0, size - gap, size - gap
            draw.rect(image, SQUARE_COLOURS[square], box, border_radius=gap)
            if square == Square.BLACK:  # which would not show on a card
                draw.rect(image, colour, box, max(gap // 2, 1), border_radius=gap)
        return RenderedText(image, size - 2 * gap)


_game_font: Fonts = GameFont()
_squares: Fonts = Squares()
_host_fonts = _game_font


def set_fallback_fonts(fonts: Fonts) -> None:
    """Sets the fonts for the words that the game's font lacks a glyph for."""
    global _host_fonts
    _host_fonts = fonts
    for cached in _label, _cached_width, _cached_lines, _cached_long_lines:
        cached.cache_clear()


@lru_cache(maxsize=40)
def font(size: int) -> Font:
    return Font(bundled.folder("font_fredoka_one") / FONT, max(size, 1))


def width_of(text: str, size: int) -> int:
    """The width of a text on one line. That of a very long text is estimated from its start."""
    if len(text) > LONGEST_LINE:
        return _cached_width(text[:LONGEST_LINE], size) * len(text) // LONGEST_LINE
    return _cached_width(text, size)


def label(text: str, size: int, colour: str, width: int) -> Surface:
    """A line of text, cut short with dots if it is wider than `width`."""
    return _label(text[: LONGEST_LINE + 1], size, colour, width)


def wrapped(text: str, size: int, width: int) -> list[str]:
    """All of a text, in lines that fit."""
    cached = _cached_long_lines if len(text) > LONG_TEXT else _cached_lines
    return cached(text, size, width)


def reads_right_to_left(line: str) -> bool:
    """Whether the first letter, or most letters, are right-to-left. The first alone would not do,
    since a wrapped line of Arabic may start with a Latin name."""
    kinds = map(bidirectional, line)
    leftward = [kind != "L" for kind in kinds if kind == "L" or kind in RIGHT_TO_LEFT]
    return any(leftward[:1]) or sum(leftward) > len(leftward) / 2


def side_by_side(parts: list[RenderedText], baseline: int, height: int) -> Surface:
    """Joins parts on one baseline. One that would be cut off is moved or scaled to fit."""
    line = Surface((sum(part.image.width for part in parts), height), SRCALPHA)
    left = 0
    for part in parts:
        ink = part.image.get_bounding_rect()
        letters = part.image.subsurface(ink)
        if ink.height > height:
            letters = smoothscale(letters, (ink.width, height))
        place = letters.get_rect(topleft=(left + ink.left, baseline - part.baseline + ink.top))
        line.blit(letters, place.clamp(line.get_rect()))
        left += part.image.width
    return line


@lru_cache(maxsize=400)
def _label(text: str, size: int, colour: str, width: int) -> Surface:
    if len(text) > LONGEST_LINE or _width(text, size) > width:
        text = _shortened(text, size, width)
    # SDL_ttf refuses text of no width, which a title of invisible characters can be.
    shown = [(fonts, part) for fonts, part in _parts(text) if fonts.width(part, size)]
    drawn = [fonts.draw(part, size, colour) for fonts, part in shown or [(_game_font, " ")]]
    if all(fonts is _game_font for fonts, _ in shown) and len(drawn) == 1:
        return drawn[0].image
    return side_by_side(drawn, font(size).get_ascent(), font(size).size(" ")[1])


def _shortened(text: str, size: int, width: int) -> str:
    ends = [0, *(end for end in range(1, len(text)) if starts_letter(text, end))]
    fitting = bisect(ends, width, key=lambda end: _width(text[:end] + DOTS, size))
    return text[: ends[max(fitting - 1, 0)]].rstrip() + DOTS


def _width(text: str, size: int) -> int:
    return sum(fonts.width(part, size) for fonts, part in _parts(text))


def _lines(text: str, size: int, width: int) -> list[str]:
    return wrap(text, width, lambda line: _width(line, size))


def _parts(line: str) -> Iterator[tuple[Fonts, str]]:
    """A line from left to right, and what draws each part. No word changes font halfway."""
    if NOT_IN_FONT.search(line):
        line = normalize("NFC", BLANK.sub(" ", line))
    if not NOT_IN_FONT.search(line):
        yield _game_font, line
    elif RIGHT_TO_LEFT.intersection(map(bidirectional, line)):
        yield _host_fonts, line  # whole, since the order of its words is for the host to find
    else:
        for fonts, words in groupby(WORD.findall(line), _fonts_for):
            yield fonts, "".join(words)


def _fonts_for(word: str) -> Fonts:
    if word[0] in SQUARES:
        return _squares
    return _host_fonts if NOT_IN_FONT.search(word) else _game_font


_cached_width = lru_cache(maxsize=2000)(_width)
_cached_lines = lru_cache(maxsize=400)(_lines)
_cached_long_lines = lru_cache(maxsize=6)(_lines)
