"""The colour that a workbook's cell is filled with, however the file names it."""

import colorsys
from xml.etree.ElementTree import Element

from openpyxl.styles.colors import COLOR_INDEX

ACCENTS = [f"accent{n}" for n in range(1, 7)]
# A theme's colours, in the order in which cells number them.
THEME_NAMES = ["lt1", "dk1", "lt2", "dk2", *ACCENTS, "hlink", "folHlink"]
INDEXED_COLOURS = 64
SYSTEM_COLOURS = ["000000", "ffffff"]  # which follow the indexed ones
CHANNELS, FULL = 3, 255


class Fills:
    """The fills of a workbook, from its styles and its theme. Each is worked out once."""

    def __init__(self, styles: Element, theme: Element) -> None:
        self._fill_ids = [style.get("fillId", "0") for style in styles.iterfind("{*}cellXfs/*")]
        self._fills = styles.findall("{*}fills/*")
        self._theme = {
            named.tag.rpartition("}")[2]: colour.get("lastClr") or colour.get("val", "")
            for named in theme.iterfind("{*}themeElements/{*}clrScheme/*")
            for colour in named
        }
        self._by_style: dict[int, str] = {}
        self._by_id: dict[int, str] = {}

    def colour(self, style: int) -> str:
        """The fill colour of a cell style as #rrggbb, or "" if it has none."""
        if not self._fill_ids or not self._fills:
            return ""
        if style not in self._by_style:
            fill_id = int(self._fill_ids[style])
            if fill_id not in self._by_id:
                self._by_id[fill_id] = self._colour_of(self._fills[fill_id])
            self._by_style[style] = self._by_id[fill_id]
        return self._by_style[style]

    def _colour_of(self, fill: Element) -> str:
        pattern = fill.find("{*}patternFill")  # a gradient has none
        if pattern is None or pattern.get("patternType", "none") == "none":
            return ""
        foreground = pattern.find("{*}fgColor")
        colour = {} if foreground is None else foreground.attrib
        rgb = bytes.fromhex(self._digits(colour)[-6:])
        if len(rgb) != CHANNELS:
            raise ValueError("a fill names a colour that does not exist")
        return f"#{_tinted(rgb, float(colour.get('tint', 0))).hex()}"

    def _digits(self, colour: dict[str, str]) -> str:
        if "indexed" in colour:
            palette = [*COLOR_INDEX[:INDEXED_COLOURS], *SYSTEM_COLOURS]
            return str(palette[int(colour["indexed"])])
        if "theme" in colour:
            return self._theme.get(THEME_NAMES[int(colour["theme"])], "")
        return colour.get("rgb", SYSTEM_COLOURS[0])


def _tinted(rgb: bytes, tint: float) -> bytes:
    """A tint moves the lightness toward white, or if it is negative toward black."""
    if not tint:
        return rgb
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / FULL for part in rgb))
    lightness += tint * (lightness if tint < 0 else 1 - lightness)
    return bytes(round(part * FULL) for part in colorsys.hls_to_rgb(hue, lightness, saturation))
