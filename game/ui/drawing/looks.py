"""The palettes of a pack: built in, or derived from the few colours that its designer gave."""

from functools import lru_cache

from game.maze.colours import BLACK, WHITE, contrast, luminance, mix, standing_out, toned
from game.maze.pack_info import Colours, PackInfo, WorldLook
from game.ui.drawing.theme import BUILT_IN, INK, TEXT, Palette, palette_for, palette_named

PLAIN = "plain"  # the layers of a designer's own look: panels and lamps, which suit any colours
USUAL_WALL = "#77839b"
WALL_CONTRAST, PALE_FLOOR_CONTRAST = 3.0, 1.75  # the least, where one of the two is derived
# Luminances. Light text is written on the backdrop and the panels, so they are kept dark.
USUAL_BACKDROP, LIGHTEST_BACKDROP = 0.018, 0.07
USUAL_BAR, LIGHTEST_BAR, CARD_OVER_BAR, BUTTON_OVER_BAR = 0.007, 0.025, 0.012, 0.048
LIGHT_FLOOR = 0.75  # on which every route shows with no casing
PALE_FLOOR, DARK_FLOOR = 0.85, 0.03  # one of which is derived from the wall
# A floor that is as dark as the usual backdrop would look like a hole, so that gets darker still.
DARKEST_FLOOR, DEEP_BACKDROP, BAR_OVER_DEEP = 0.011, 0.003, 0.011


def world_palette(info: PackInfo, folder: str) -> Palette:
    """The palette of a world's look; or else one that its folder names; or else the pack's."""
    if look := info.world(folder).look:
        return _palette(look)
    return palette_named(folder) or other_palette(info, folder)


def other_palette(info: PackInfo, text: str = "") -> Palette:
    """The palette outside any world, as in a daily or the editor: that of the pack's first look,
    or if it has none or varies them, one chosen by `text`."""
    looks = _looks(info)
    return _palette(looks[0]) if looks and not info.vary_looks else palette_for(text)


def draft_palette(
    info: PackInfo, look: str | None, world: tuple[PackInfo, str] | None = None
) -> Palette:
    """The palette that a draft is drawn in: its world's, or else its own built-in look's."""
    if world:
        return world_palette(*world)
    return BUILT_IN.get(look or "") or other_palette(info)


def ending_palette(info: PackInfo) -> Palette:
    """The palette of the last look on the main path, or else of the pack's last."""
    looks = [world.look for world in info.worlds if world.look and not world.side] or _looks(info)
    return _palette(looks[-1] if looks else "palace")


def _looks(info: PackInfo) -> list[WorldLook]:
    return [world.look for world in info.worlds if world.look]


def _palette(look: WorldLook) -> Palette:
    return BUILT_IN[look] if isinstance(look, str) else derive(look)


@lru_cache(maxsize=256)
def derive(colours: Colours) -> Palette:
    """A whole palette from a designer's colours. It keeps a given wall and floor exactly."""
    wall, floor = _wall_and_floor(colours)
    void, bar, tint = _surroundings(colours, wall, floor)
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
        accent=colours.accent or mix(wall, WHITE, 0.8),
        bar=bar,
        card=toned(tint, luminance(bar) + CARD_OVER_BAR),
        button=toned(tint, luminance(bar) + BUTTON_OVER_BAR),
        trail=on_floor,
        casing="" if luminance(floor) >= LIGHT_FLOOR else on_floor,
    )


def _wall_and_floor(colours: Colours) -> tuple[str, str]:
    """The wall and floor colours. One that is not given is made to contrast with the other."""
    if colours.floor:
        wall = colours.wall or standing_out(USUAL_WALL, colours.floor, WALL_CONTRAST)
        return wall, colours.floor
    wall = colours.wall or USUAL_WALL
    pale = toned(wall, PALE_FLOOR)
    return wall, pale if contrast(pale, wall) >= PALE_FLOOR_CONTRAST else toned(wall, DARK_FLOOR)


def _surroundings(colours: Colours, wall: str, floor: str) -> tuple[str, str, str]:
    """The backdrop, the bars, and the colour that cards and buttons are tones of."""
    if DARKEST_FLOOR <= luminance(floor) <= LIGHTEST_BACKDROP and not colours.backdrop:
        tint, void_tone, bar_tone = floor, DEEP_BACKDROP, BAR_OVER_DEEP
    else:
        tint, void_tone, bar_tone = colours.backdrop or wall, USUAL_BACKDROP, USUAL_BAR
    void = _no_lighter(colours.backdrop, LIGHTEST_BACKDROP) or toned(tint, void_tone)
    bar = _no_lighter(colours.panel, LIGHTEST_BAR) or toned(tint, bar_tone)
    return void, bar, colours.panel or tint


def _no_lighter(colour: str, most: float) -> str:
    return toned(colour, most) if colour and luminance(colour) > most else colour


def _ink_for(ground: str) -> str:
    return max(TEXT, INK, key=lambda ink: contrast(ink, ground))
