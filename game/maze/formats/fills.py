"""The colour that a workbook's cell is filled with, however the file names it."""

import colorsys
import re
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles.colors import COLOR_INDEX

ACCENTS = [f"accent{n}" for n in range(1, 7)]
# A theme's colours, in the order in which cells number them.
THEME_NAMES = ["lt1", "dk1", "lt2", "dk2", *ACCENTS, "hlink", "folHlink"]
THEME_COLOUR = r'<\w+:{name}>\s*<[^>]*?(?:val|lastClr)="([0-9A-Fa-f]{{6}})"'
INDEXED_COLOURS = 64
SYSTEM_COLOURS = ["000000", "ffffff"]  # which follow the indexed ones
FULL = 255


def fill_of(worksheet: Any, style: int) -> str:
    """The fill colour of a cell style as #rrggbb, or "" if it has none."""
    fill: Any = ReadOnlyCell(worksheet, 1, 1, None, style_id=style).fill
    if getattr(fill, "patternType", None) is None:  # a gradient has no such thing
        return ""
    digits = _digits(fill.fgColor, worksheet.parent.loaded_theme or b"")
    return f"#{_tinted(bytes.fromhex(digits[-6:]), fill.fgColor.tint).hex()}"


def _digits(colour: Any, theme: bytes) -> str:
    if colour.type == "theme":
        pattern = THEME_COLOUR.format(name=THEME_NAMES[colour.theme])
        found = re.search(pattern, theme.decode(errors="replace"))
        if found is None:
            raise ValueError("a fill names a colour that its theme lacks")
        return found[1]
    if colour.type == "indexed":
        return str([*COLOR_INDEX[:INDEXED_COLOURS], *SYSTEM_COLOURS][colour.indexed])
    return str(colour.rgb) if colour.type == "rgb" else SYSTEM_COLOURS[0]


def _tinted(rgb: bytes, tint: float) -> bytes:
    """A tint moves the lightness toward white, or if it is negative toward black."""
    if not tint:
        return rgb
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / FULL for part in rgb))
    lightness += tint * (lightness if tint < 0 else 1 - lightness)
    return bytes(round(part * FULL) for part in colorsys.hls_to_rgb(hue, lightness, saturation))
