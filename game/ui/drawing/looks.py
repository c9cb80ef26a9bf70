"""The palettes of a pack: built in, or derived from the few colours that its designer gave."""

from functools import lru_cache

from game.maze.colours import BLACK, WHITE, contrast, luminance, mix, standing_out, toned
from game.maze.pack_info import Colours, PackInfo, WorldLook
from game.ui.drawing.theme import GOLD, INK, PALETTES, TEXT, Palette, palette_for, palette_named

PLAIN = "plain"  # the layers of a designer's own look: panels and lamps, at home anywhere
BUILT_IN = {palette.name: palette for palette in PALETTES}
USUAL_WALL = "#77839b"
DERIVED_CONTRAST, ACCENT_CONTRAST = 3.0, 1.4
# Luminances. Light text is written on the backdrop and the panels, so they are kept dark.
USUAL_BACKDROP, LIGHTEST_BACKDROP = 0.018, 0.07
USUAL_BAR, LIGHTEST_BAR, CARD_OVER_BAR, BUTTON_OVER_BAR = 0.007, 0.025, 0.012, 0.048
LIGHT_FLOOR = 0.75  # on which every route shows with no casing
PALE_FLOOR = 0.8


def world_palette(info: PackInfo, folder: str) -> Palette:
    """The world's own look; or else one that its folder names; or else as `other_palette`."""
    if look := info.world(folder).look:
        return _palette(look)
    return palette_named(folder) or other_palette(info, folder)


def other_palette(info: PackInfo, text: str = "") -> Palette:
    """For what is in no world, such as a daily or the editor: the pack's first look. If it gives
    none, the text picks one."""
    looks = _looks(info)
    return _palette(looks[0]) if looks else palette_for(text)


def ending_palette(info: PackInfo) -> Palette:
    looks = _looks(info)
    return _palette(looks[-1] if looks else "palace")


def _looks(info: PackInfo) -> list[WorldLook]:
    return [world.look for world in info.worlds if world.look]


def _palette(look: WorldLook) -> Palette:
    return BUILT_IN[look] if isinstance(look, str) else derive(look)


@lru_cache(maxsize=256)
def derive(colours: Colours) -> Palette:
    """A whole palette. Wall and floor are exactly as given."""
    wall, floor = _wall_and_floor(colours)
    void = _no_lighter(colours.backdrop, LIGHTEST_BACKDROP) or toned(wall, USUAL_BACKDROP)
    tint = colours.panel or colours.backdrop or wall
    bar = _no_lighter(colours.panel, LIGHTEST_BAR) or toned(tint, USUAL_BAR)
    on_floor = _ink_for(floor)
    return Palette(
        name=PLAIN,
        void=void,
        haze=mix(void, WHITE, 0.07),
        floor=floor,
        floor2=mix(floor, on_floor, 0.04),
        speck=mix(floor, on_floor, 0.16),
        top=wall,
        rim=mix(wall, WHITE, 0.28),
        side=mix(wall, BLACK, 0.38),
        detail=mix(wall, _ink_for(wall), 0.14),
        accent=colours.accent or standing_out(GOLD, wall, ACCENT_CONTRAST),
        bar=bar,
        card=toned(tint, luminance(bar) + CARD_OVER_BAR),
        button=toned(tint, luminance(bar) + BUTTON_OVER_BAR),
        trail=on_floor,
        casing="" if luminance(floor) >= LIGHT_FLOOR else on_floor,
    )


def _wall_and_floor(colours: Colours) -> tuple[str, str]:
    """One that is not given stands out from the other."""
    if colours.floor:
        wall = colours.wall or standing_out(USUAL_WALL, colours.floor, DERIVED_CONTRAST)
        return wall, colours.floor
    wall = colours.wall or USUAL_WALL
    return wall, standing_out(toned(wall, PALE_FLOOR), wall, DERIVED_CONTRAST)


def _no_lighter(colour: str, most: float) -> str:
    if colour and luminance(colour) > most:
        return toned(colour, most)
    return colour


def _ink_for(ground: str) -> str:
    return max(TEXT, INK, key=lambda ink: contrast(ink, ground))
