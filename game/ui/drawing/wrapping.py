"""Where text may be broken, and breaking it into lines, for any way of measuring it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from unicodedata import category, east_asian_width

LONGEST_LINE = 500  # characters; no screen has room for more, and no more are measured at once
JOINER = "\N{ZERO WIDTH JOINER}"
SKIN_TONES = "🏻🏼🏽🏾🏿"
NEVER_FIRST, NEVER_LAST = ("Pe", "Pf", "Po", "Lm"), ("Ps", "Pi")  # on a line, by Unicode category

Measure = Callable[[str], int]


def wrap(text: str, width: int, measure: Measure) -> list[str]:
    """All of a text, in lines that fit. Only a single letter can be wider than `width`."""
    measure = lru_cache(maxsize=4096)(measure)
    lines: list[str] = []
    for paragraph in text.splitlines():
        words = " ".join(paragraph.split())
        lines += _lines(words, width, measure) if words else [""]
    return lines


def starts_letter(text: str, index: int) -> bool:
    """Whether a cut before `index` leaves every letter with its marks, and every emoji whole."""
    before, after = text[index - 1], text[index]
    return not (category(after)[0] == "M" or after in SKIN_TONES or JOINER in (before, after))


def _lines(words: str, width: int, measure: Measure) -> Iterator[str]:
    start = 0
    while start < len(words):
        ahead = words[start : start + LONGEST_LINE + 1]
        end = _line_end(ahead, width, measure)
        yield ahead[:end]
        start += end
        if words.startswith(" ", start):
            start += 1


def _line_end(text: str, width: int, measure: Measure) -> int:
    """How much of a text goes on its first line: whole words, or else whole letters."""
    guess = _guess(text, width, measure)
    for may_end in _ends_word, _ends_letter:
        if end := _last_fit(text, guess, may_end, lambda line: measure(line) <= width):
            return end
    return next(_ends(text, range(1, LONGEST_LINE), _ends_letter), min(len(text), LONGEST_LINE))


def _guess(text: str, width: int, measure: Measure) -> int:
    """How many characters would fit if none changed the width of its neighbours."""
    for count, character in enumerate(text[:LONGEST_LINE]):
        width -= measure(character)
        if width < 0:
            return count
    return min(len(text), LONGEST_LINE)


def _last_fit(
    text: str, guess: int, may_end: Callable[[str, int], bool], fits: Callable[[str], bool]
) -> int:
    """The length of the longest line that fits, or 0. The search starts at `guess`."""
    last = 0
    for end in _ends(text, range(guess + 1, min(len(text), LONGEST_LINE) + 1), may_end):
        if not fits(text[:end]):
            break
        last = end
    earlier = _ends(text, range(guess, 0, -1), may_end)
    return last or next((end for end in earlier if fits(text[:end])), 0)


def _ends(text: str, places: range, may_end: Callable[[str, int], bool]) -> Iterator[int]:
    return (end for end in places if end == len(text) or may_end(text, end))


def _ends_letter(text: str, index: int) -> bool:
    return text[index - 1] != " " and starts_letter(text, index)


def _ends_word(text: str, index: int) -> bool:
    """Whether a line may end before `index`: at a space, or beside a Chinese or Japanese
    character unless that parts punctuation from its word."""
    before, after = text[index - 1], text[index]
    if after == " ":
        return True
    if "W" not in (east_asian_width(before), east_asian_width(after)):
        return False
    if category(after) in NEVER_FIRST or category(before) in NEVER_LAST:
        return False
    return _ends_letter(text, index)
