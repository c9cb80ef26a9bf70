"""Arithmetic on `#rrggbb` colours. Luminance and contrast are as WCAG 2 defines them."""

import re
from bisect import bisect

BLACK, WHITE = "#000000", "#ffffff"
RED_GREEN_BLUE = 0.2126, 0.7152, 0.0722  # each channel's share of luminance
TYPED = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")
FLARE = 0.05
SHADES = 255  # between a colour and black or white


def parse_colour(text: str) -> str | None:
    """The `#rrggbb` that some text stands for. It may have three digits, and need no `#`."""
    found = TYPED.fullmatch(text.strip().lower())
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1]) if found else None


def mix(colour: str, other: str, share: float) -> str:
    """A colour with a share of another in it."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()


def luminance(colour: str) -> float:
    """From 0 for black to 1 for white."""
    pairs = zip(RED_GREEN_BLUE, _channels(colour), strict=True)
    return sum(share * _linear(channel / 255) for share, channel in pairs)


def contrast(colour: str, other: str) -> float:
    """From 1 for two that are as light as each other, to 21 for black and white."""
    darker, lighter = sorted((luminance(colour), luminance(other)))
    return (lighter + FLARE) / (darker + FLARE)


def toned(colour: str, wanted: float) -> str:
    """The colour, mixed with just enough black or white to reach the wanted luminance."""
    extreme = WHITE if wanted > luminance(colour) else BLACK

    def is_there(shade: int) -> bool:
        reached = luminance(mix(colour, extreme, shade / SHADES))
        return reached >= wanted if extreme == WHITE else reached <= wanted

    return mix(colour, extreme, bisect(range(SHADES), False, key=is_there) / SHADES)


def standing_out(colour: str, ground: str, least: float) -> str:
    """A colour, made lighter or darker if need be, to have a contrast with its ground.
    Any ground allows a contrast of up to 4.5."""
    if contrast(colour, ground) >= least:
        return colour
    if contrast(WHITE, ground) > contrast(BLACK, ground):
        return toned(colour, (luminance(ground) + FLARE) * least - FLARE)
    return toned(colour, (luminance(ground) + FLARE) / least - FLARE)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))


def _linear(channel: float) -> float:
    """Undoes sRGB's transfer function."""
    if channel <= 0.04045:
        return channel / 12.92
    return float(((channel + 0.055) / 1.055) ** 2.4)
