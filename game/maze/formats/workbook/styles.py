"""The fill and the borders of a workbook's cell, however the file names them."""

import colorsys
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element

from openpyxl.styles.colors import COLOR_INDEX

ACCENTS = [f"accent{n}" for n in range(1, 7)]
# A theme's colours, in the order in which cells number them.
THEME_NAMES = ["lt1", "dk1", "lt2", "dk2", *ACCENTS, "hlink", "folHlink"]
INDEXED_COLOURS = 64  # any later index is an automatic colour
CHANNELS, FULL = 3, 255
BLACK, WHITE = bytes(CHANNELS), bytes([FULL] * CHANNELS)
# Roughly, the eighths of a cell that a pattern's foreground covers, by how its name starts.
COVERAGE = {"solid": 8, "darkGray": 6, "darkTrellis": 6, "dark": 4, "medium": 4, "light": 2, "": 1}
WEIGHTS = {"thick": 3, "double": 3, "medium": 2, "slant": 2, "": 1}  # of borders, likewise
SIDE_NAMES = ("left", "start"), ("right", "end"), ("top",), ("bottom",)


class Pen(NamedTuple):
    """How a border is drawn. The bolder of two is the greater."""

    weight: int
    darkness: int


NO_PEN = Pen(0, 0)


class Borders(NamedTuple):
    left: Pen = NO_PEN
    right: Pen = NO_PEN
    top: Pen = NO_PEN
    bottom: Pen = NO_PEN


class Look(NamedTuple):
    fill: str = ""  # as #rrggbb, or nothing
    borders: Borders | None = None


PLAIN = Look()


def shade(fill: str) -> str:
    """A fill as it shows on a sheet, where white is the same as none."""
    return "" if fill == f"#{WHITE.hex()}" else fill


class Styles:
    """The looks of a workbook, from its styles and its theme. Each is worked out once."""

    def __init__(self, styles: Element, theme: Element) -> None:
        self._styles = styles.findall("{*}cellXfs/*")
        self._fills = styles.findall("{*}fills/*")
        self._borders = styles.findall("{*}borders/*")
        self._conditional = styles.findall("{*}dxfs/*")
        own = [colour.get("rgb", "") for colour in styles.iterfind("{*}colors/{*}indexedColors/*")]
        self._palette = [*own, *COLOR_INDEX[len(own) : INDEXED_COLOURS]]
        self._theme = {
            named.tag.rpartition("}")[2]: colour.get("lastClr") or colour.get("val", "")
            for named in theme.iterfind("{*}themeElements/{*}clrScheme/*")
            for colour in named
        }
        self._looks: dict[int, Look] = {}
        self._fill_colours: dict[Element, str] = {}
        self._border_pens: dict[Element, Borders | None] = {}
        self._conditional_looks: dict[int, Look] = {}

    def look(self, style: int) -> Look:
        if style not in self._looks:
            ids = self._styles[style].attrib if self._styles else {}
            fill = self._fill(self._fills[int(ids.get("fillId", 0))]) if self._fills else ""
            border = int(ids.get("borderId", 0))
            pens = self._pens(self._borders[border]) if border < len(self._borders) else None
            self._looks[style] = Look(fill, pens)
        return self._looks[style]

    def conditional_look(self, index: int) -> Look:
        """What a conditional format adds. Its plain fill is its pattern's background."""
        if index not in self._conditional_looks:
            style = self._conditional[index]
            fill, border = style.find("{*}fill"), style.find("{*}border")
            plain = style.find("{*}fill/{*}patternFill/{*}bgColor")
            if plain is not None:
                colour = f"#{self._colour(plain, WHITE).hex()}"
            else:
                colour = "" if fill is None else self._fill(fill)
            pens = None if border is None else self._pens(border)
            self._conditional_looks[index] = Look(colour, pens)
        return self._conditional_looks[index]

    def _fill(self, fill: Element) -> str:
        if fill not in self._fill_colours:
            colours = self._mixture(fill)
            mean = bytes(round(sum(parts) / len(parts)) for parts in zip(*colours, strict=True))
            self._fill_colours[fill] = f"#{mean.hex()}" if colours else ""
        return self._fill_colours[fill]

    def _mixture(self, fill: Element) -> list[bytes]:
        """The colours whose mean is how a fill looks from afar."""
        pattern = fill.find("{*}patternFill")
        if pattern is None:
            return [self._colour(stop, BLACK) for stop in fill.iterfind("*/{*}stop/{*}color")]
        kind = pattern.get("patternType", "none")
        if kind == "none":
            return []
        covered = _by_start(COVERAGE, kind)
        colours = [self._colour(pattern.find("{*}fgColor"), BLACK)] * covered
        if bare := COVERAGE["solid"] - covered:
            colours += [self._colour(pattern.find("{*}bgColor"), WHITE)] * bare
        return colours

    def _pens(self, border: Element) -> Borders | None:
        if border not in self._border_pens:
            sides = {side.tag.rpartition("}")[2]: side for side in border}
            pens = [max(self._pen(sides.get(name)) for name in names) for names in SIDE_NAMES]
            self._border_pens[border] = Borders(*pens) if max(pens) > NO_PEN else None
        return self._border_pens[border]

    def _pen(self, side: Element | None) -> Pen:
        """A white border is no border: it is how people rub out a line."""
        if side is None or side.get("style", "none") == "none":
            return NO_PEN
        colour = BLACK
        with suppress(ValueError):  # the line is there, though its colour is not
            colour = self._colour(side.find("{*}color"), BLACK)
        darkness = sum(WHITE) - sum(colour)
        return Pen(_by_start(WEIGHTS, side.attrib["style"]), darkness) if darkness else NO_PEN

    def _colour(self, colour: Element | None, automatic: bytes) -> bytes:
        named = {} if colour is None else colour.attrib
        digits = named.get("rgb", automatic.hex())
        if "indexed" in named:
            index = int(named["indexed"])
            system = {INDEXED_COLOURS + 1: WHITE}.get(index, automatic).hex()
            digits = self._palette[index] if index < INDEXED_COLOURS else system
        elif "theme" in named:
            digits = self._theme.get(THEME_NAMES[int(named["theme"])], "")
        rgb = bytes.fromhex(digits[-6:])
        if len(rgb) != CHANNELS:
            raise ValueError("a fill names a colour that does not exist")
        return _tinted(rgb, float(named.get("tint", 0)))


def _by_start(table: dict[str, int], name: str) -> int:
    return next(value for start, value in table.items() if name.startswith(start))


def _tinted(rgb: bytes, tint: float) -> bytes:
    """A tint moves the lightness toward white, or if it is negative toward black."""
    if not tint:
        return rgb
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / FULL for part in rgb))
    lightness += tint * (lightness if tint < 0 else 1 - lightness)
    return bytes(round(part * FULL) for part in colorsys.hls_to_rgb(hue, lightness, saturation))
