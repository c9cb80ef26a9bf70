"""The colour that a workbook's cell is filled with, however the file names it."""

import colorsys
import re
from typing import Any

from openpyxl.styles.colors import COLOR_INDEX

# A theme's colours, in the order in which cells number them.
THEME_NAMES = [
    "lt1",
    "dk1",
    "lt2",
    "dk2",
    *(f"accent{n}" for n in range(1, 7)),
    "hlink",
    "folHlink",
]
THEME_COLOUR = r'<\w+:{name}>\s*<[^>]*?(?:val|lastClr)="([0-9A-Fa-f]{{6}})"'
SYSTEM_COLOURS = ["000000", "ffffff"]  # which follow the indexed ones
FULL = 255


class Fills:
    def __init__(self, theme: bytes | None) -> None:
        self._theme = (theme or b"").decode(errors="replace")
        self._known: dict[int, str] = {}  # by the fill's number

    def of(self, cell: Any) -> str:
        """As #rrggbb, or nothing if the cell has no fill."""
        style = getattr(cell, "style_array", None)  # a cell that the file leaves out has none
        if style is None:
            return ""
        if style.fillId not in self._known:
            is_filled = getattr(cell.fill, "patternType", None) is not None
            self._known[style.fillId] = self._colour(cell.fill.fgColor) if is_filled else ""
        return self._known[style.fillId]

    def _colour(self, colour: Any) -> str:
        if colour.type == "theme":
            found = re.search(THEME_COLOUR.format(name=THEME_NAMES[colour.theme]), self._theme)
            if found is None:
                raise ValueError("a fill names a colour that its theme lacks")
            digits = found[1]
        elif colour.type == "indexed":
            digits = [*COLOR_INDEX[:64], *SYSTEM_COLOURS][colour.indexed]
        else:
            digits = colour.rgb if colour.type == "rgb" else SYSTEM_COLOURS[0]
        return f"#{_tinted(bytes.fromhex(digits[-6:]), colour.tint).hex()}"


def _tinted(rgb: bytes, tint: float) -> bytes:
    """A tint moves the lightness toward white, or if it is negative toward black."""
    if not tint:
        return rgb
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / FULL for part in rgb))
    lightness += tint * (lightness if tint < 0 else 1 - lightness)
    return bytes(round(part * FULL) for part in colorsys.hls_to_rgb(hue, lightness, saturation))
