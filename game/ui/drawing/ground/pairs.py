"""The pictures of keys, gates and tunnels. A pair shares a colour, and a letter or a digit."""

from functools import lru_cache

from pygame import SRCALPHA, Surface

from game.maze.tiles import GATES, KEYS, TUNNELS
from game.ui.drawing import art
from game.ui.drawing.text import font
from game.ui.drawing.theme import INK, PAIR_COLOURS

# In 64ths of a picture: the middle of each mark, and then its font size.
SIDE = 64
ON_KEY, ON_GATE, ON_SILL, ON_TUNNEL = (18, 32, 26), (32, 39, 28), (32, 32, 26), (37, 37, 31)
KEY_RAISED, CHEST_SIZE, CHEST_CORNER = 15, 54, (7, 17)  # where a key is above its chest
FAINT_MARK = 90  # opacity, of 255
SMALLEST_MARK = 5  # pixels
FIRST_TUNNEL_COLOUR = 4  # so that a level's first tunnels and first keys differ


def colour(symbol: str) -> str:
    """The colour of a key, a gate or a tunnel."""
    if symbol in TUNNELS:
        index = FIRST_TUNNEL_COLOUR + TUNNELS.index(symbol)
    else:
        index = GATES.index(symbol.upper())
    return PAIR_COLOURS[index % len(PAIR_COLOURS)]


@lru_cache(maxsize=210)
def sprite(symbol: str, size: int) -> Surface:
    """A key, a shut gate or a tunnel."""
    if symbol in TUNNELS:
        return _marked("tunnel", symbol, size, ON_TUNNEL, ink=colour(symbol))
    layer, place = ("key", ON_KEY) if symbol in KEYS else ("gate", ON_GATE)
    return _marked(layer, symbol, size, place)


@lru_cache(maxsize=60)
def key_chest(symbol: str, size: int) -> Surface:
    image = Surface((size, size), SRCALPHA)
    corner = [length * size // SIDE for length in CHEST_CORNER]
    image.blit(art.sprite("chest", CHEST_SIZE * size // SIDE), corner)
    image.blit(sprite(symbol, size), (0, -KEY_RAISED * size // SIDE))
    return image


@lru_cache(maxsize=60)
def open_gate(symbol: str, size: int) -> Surface:
    return _marked("gate-sill", symbol, size, ON_SILL, opacity=FAINT_MARK)


def _marked(
    layer: str, symbol: str, size: int, place: tuple[int, ...], ink: str = INK, opacity: int = 255
) -> Surface:
    """A sprite in a pair's colour, with the pair's letter or digit if that is large enough."""
    image = art.sprite(layer, size, ink=colour(symbol)).copy()
    x, y, height = (length * size / SIDE for length in place)
    if height >= SMALLEST_MARK:
        line = font(round(height)).render(symbol.upper(), True, ink)
        mark = line.subsurface(line.get_bounding_rect())
        mark.set_alpha(opacity)
        image.blit(mark, (round(x - mark.width / 2), round(y - mark.height / 2)))
    return image
