"""The pictures of single cells: walls, ice and water that join up, floors, and the backdrop."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from game.maze import Cell, Move
from game.ui.drawing import art
from game.ui.drawing.theme import ICE_COLOURS, WATER_COLOURS, Palette

BACKDROP, SOLID, OPEN = range(3)  # the kinds of cell

# A cell's noise, of so many values, picks its decoration. High values get none.
NOISE_VALUES = 32
DECORATED_BACKDROPS, DECORATED_WALLS = 3, 4  # of those values
SPECKS, VALUES_A_SPECK = 3, 3
DECORATED_TOP = 2  # the variant of a wall's top that has a flower, a candle or the like

# In 64ths of a tile.
SIDE, FACE, CORNER = 64, 18, 12  # FACE is the height of a wall's front
OVERLAP = 9  # how far a wall runs on under the one that it joins
RIM_TOP, RIM_SIDE, RIM_BOTTOM = 3.5, 2.5, 1.5
INNER_CORNER = 0.8  # of the outer
POOL_INSET, POOL_EDGE, POOL_BANK = 1.5, 2, 5  # the bank is the edge at the top, which shows depth
GLINTS = 3  # the variants of ice

Shores = tuple[bool, ...]  # whether ice or water ends at a cell's north, east, south and west


class Neighbours(NamedTuple):
    """The kinds of the cells beside one."""

    north: int
    east: int
    south: int
    west: int


def noise(cell: Cell) -> int:
    """A hash of a cell's position, below NOISE_VALUES. Any large multipliers would do."""
    row, column = cell
    mixed = (row * 7349 + column * 3371 + row * column * 131) * 2654435761
    return (mixed >> 11) % NOISE_VALUES


def backdrop(under_wall: bool, noise: int, size: int, palette: Palette) -> Surface:
    if under_wall:
        return _ground(palette.void, ("shade-north",), size, palette)
    layers = (f"{palette.name}-void",) if noise < DECORATED_BACKDROPS else ()
    return _ground(palette.void, layers, size, palette)


def floor(around: Neighbours, dark: bool, noise: int, size: int, palette: Palette) -> Surface:
    layers = []
    speck = noise // VALUES_A_SPECK
    if speck < SPECKS:
        layers.append(f"floor-{speck}")
    if around.north == SOLID:
        layers.append("shade-north")
    if around.west == SOLID:
        layers.append("shade-west")
    return _ground(palette.floor2 if dark else palette.floor, tuple(layers), size, palette)


def wall(around: Neighbours, noise: int, size: int, palette: Palette) -> Surface:
    variant = DECORATED_TOP if noise < DECORATED_WALLS else noise % 2
    return _wall(around, variant, size, palette)


def ice(floor: Surface, shores: Shores, noise: int) -> Surface:
    return _pool(floor, shores, ICE_COLOURS, art.sprite(f"ice-{noise % GLINTS}", floor.width))


def current(floor: Surface, shores: Shores, flow: Move) -> Surface:
    return _pool(floor, shores, WATER_COLOURS, art.pointing("flow", floor.width, flow))


def _pool(floor: Surface, shores: Shores, colours: tuple[str, str], marks: Surface) -> Surface:
    tile = floor.copy()
    tile.blit(art.rasterise(_pool_shape(shores, colours), floor.width))
    tile.blit(marks)
    return tile


@lru_cache(maxsize=32)
def _pool_shape(shores: Shores, colours: tuple[str, str]) -> str:
    """The SVG of ice or water, sunk in the floor. A faint line lets its cells be counted."""
    north, _, _, west = shores
    surface, edge = colours
    (left, top, right, bottom), radii = _outline(shores, POOL_INSET)
    inner = left + POOL_EDGE, top + POOL_BANK, right - POOL_EDGE, bottom - POOL_EDGE
    shape = _block(left, top, right, bottom, radii, edge)
    shape += _block(*inner, [radius * INNER_CORNER for radius in radii], surface)
    for shore, line in (north, "M4 0H60"), (west, "M0 4V60"):
        if not shore:
            shape += f'<path d="{line}" stroke="{edge}" stroke-width="3" opacity=".45"/>'
    return shape


@lru_cache(maxsize=120)
def _ground(colour: str, layers: tuple[str, ...], size: int, palette: Palette) -> Surface:
    tile = Surface((size, size)).convert()
    tile.fill(colour)
    tile.fblits([(art.sprite(layer, size, palette), (0, 0)) for layer in layers])
    return tile


@lru_cache(maxsize=250)
def _wall(around: Neighbours, variant: int, size: int, palette: Palette) -> Surface:
    tile = _ground(palette.speck, (), size, palette).copy()
    half = size // 2
    halves = (0, 0, size, half), (half, 0, size, size), (0, half, size, size), (0, 0, half, size)
    for kind, part in zip(around, halves, strict=True):
        if kind == BACKDROP:  # what shows behind a rounded corner
            tile.fill(palette.void, part)
    tile.blit(art.rasterise(_wall_shape(around, palette), size))
    tile.blit(art.sprite(f"{palette.name}-top-{variant}", size, palette))
    if around.south != SOLID:
        tile.blit(art.sprite(f"{palette.name}-face", size, palette))
    return tile


def _wall_shape(around: Neighbours, palette: Palette) -> str:
    """The SVG of a wall's front, rim and top."""
    (left, top, right, bottom), radii = _outline([kind != SOLID for kind in around], inset=0)
    south = around.south != SOLID
    rim_bottom = bottom - FACE if south else bottom
    top_bottom = rim_bottom - RIM_BOTTOM if south else bottom
    inner_radii = [radius * INNER_CORNER for radius in radii]
    inner = left + RIM_SIDE, top + RIM_TOP, right - RIM_SIDE, top_bottom
    return (
        _block(left, top, right, bottom, radii, palette.side)
        + _block(left, top, right, rim_bottom, radii, palette.rim)
        + _block(*inner, inner_radii, palette.top)
    )


def _outline(ends: Sequence[bool], inset: float) -> tuple[list[float], list[float]]:
    """The edges and corner radii, for `_block`, of a shape that `ends` at some of a cell's north,
    east, south and west. At the other sides it runs on, to join its neighbour."""
    north, east, south, west = ends
    top, right, bottom, left = (inset if end else -OVERLAP for end in ends)
    corners = north and west, north and east, south and east, south and west
    return [left, top, SIDE - right, SIDE - bottom], [CORNER if free else 0 for free in corners]


def _block(
    left: float, top: float, right: float, bottom: float, radii: Sequence[float], colour: str
) -> str:
    """An SVG rectangle with its own radius at each corner, clockwise from the top left."""
    a, b, c, d = radii
    return (
        f'<path fill="{colour}" d="M{left} {top + a}q0 {-a} {a} {-a}H{right - b}q{b} 0 {b} {b}'
        f'V{bottom - c}q0 {c} {-c} {c}H{left + d}q{-d} 0 {-d} {-d}Z"/>'
    )
