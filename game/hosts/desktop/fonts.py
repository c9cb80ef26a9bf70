"""The system's fonts, through pygame. None is looked for until some text needs one."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from unicodedata import category, name

import pygame
from pygame.font import Font

from game.hosts.desktop.bidi import stretches
from game.ui.drawing.text import RenderedText, reads_right_to_left, side_by_side

# A character is drawn in the first of these that has it.
FAMILIES = (
    *("Segoe UI", "Arial", "DejaVu Sans", "Noto Sans", "Liberation Sans"),
    *("Geeza Pro", "Noto Sans Arabic", "Noto Naskh Arabic", "Noto Sans Hebrew"),
    *("Microsoft YaHei", "Yu Gothic", "MS Gothic", "SimSun", "Malgun Gothic"),
    *("PingFang SC", "Hiragino Sans GB", "Hiragino Sans", "Apple SD Gothic Neo"),
    *("Noto Sans CJK SC", "Source Han Sans", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei"),
    *("Droid Sans Fallback", "IPAGothic", "Nirmala UI", "Noto Sans Devanagari", "Leelawadee UI"),
    *("Noto Sans Thai", "Segoe UI Symbol", "Apple Symbols", "Noto Sans Symbols2", "Symbola"),
    *("Arial Unicode MS", "FreeSans", "Unifont"),
)
# The scripts whose letters change with their neighbours, by the first word of a letter's name.
SHAPED = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "THAI": "Thai"}
ANY_SCRIPT = "Zyyy"
NO_CHARACTER = "\uffff"
PROBE_SIZE = 256  # so large that no real glyph measures the same as the box for a missing one
ATTACHED = "Mn", "Mc", "Me", "Cf"  # marks and joiners, which stay with the letter before them


class SystemFonts:
    def width(self, text: str, size: int) -> int:
        return sum(font.size(run)[0] for font, run in _runs(text, size))

    def draw(self, text: str, size: int, colour: str) -> RenderedText:
        parts = [
            RenderedText(font.render(run, True, colour), _baseline(font, run))
            for font, run in _runs(text, size)
            if font.size(run)[0]
        ]
        baseline = max(part.baseline for part in parts)
        depth = max(part.image.height - part.baseline for part in parts)
        return RenderedText(side_by_side(parts, baseline, baseline + depth), baseline)


def _runs(line: str, size: int) -> Iterator[tuple[Font, str]]:
    """Yields a line's pieces from left to right, each with a font set to its direction and script.
    Fonts are shared, so each piece must be used before the next is asked for."""
    for text, right_to_left in stretches(line, reads_right_to_left(line)):
        runs = _by_font(text)
        for file, run in reversed(runs) if right_to_left else runs:
            font = _font(file, size)
            font.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
            font.set_script(next(filter(None, map(_shaped_script, run)), ANY_SCRIPT))
            yield font, run


def _by_font(text: str) -> list[tuple[str, str]]:
    runs: list[tuple[str, str]] = []
    for file, characters in groupby(text, _file_for):
        run = "".join(characters)
        if runs and (file == runs[-1][0] or all(category(mark) in ATTACHED for mark in run)):
            file, before = runs.pop()
            run = before + run
        runs.append((file, run))
    return runs


def _baseline(font: Font, run: str) -> int:
    """The baseline of rendered text. SDL_ttf lowers it for a glyph that rises above the ascent."""
    tops = (top for _, _, _, top, _ in filter(None, font.metrics(run)))
    return max(font.get_ascent(), max(tops, default=0))


@cache
def _shaped_script(character: str) -> str | None:
    return SHAPED.get(name(character, "").partition(" ")[0])


@cache
def _file_for(character: str) -> str:
    """The first font file with a glyph for a character. For a missing glyph, pygame's metrics are
    None or those of the font's placeholder box."""
    probes = _probes()
    for file, font in probes.items():
        if font.metrics(character) not in ([None], font.metrics(NO_CHARACTER)):
            return file
    return next(iter(probes))


@cache
def _probes() -> dict[str, Font]:
    """The installed fonts of FAMILIES by file, then pygame's own, which has Cyrillic and Greek."""
    with warnings.catch_warnings(action="ignore"):  # of a system that cannot list its fonts
        files = [pygame.font.match_font(family, bold=True) for family in FAMILIES]
    files.append(str(Path(pygame.__file__).with_name(pygame.font.get_default_font())))
    probes = {}
    for file in filter(None, files):
        with suppress(OSError, pygame.error):  # listed, but gone or unreadable
            probes[file] = Font(file, PROBE_SIZE)
    return probes


@lru_cache(maxsize=40)
def _font(file: str, size: int) -> Font:
    return Font(file, max(size, 1))
