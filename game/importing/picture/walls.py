"""Reading the lines between cells, which are walls if some are drawn and some are not."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from pygame import BLEND_RGB_MAX, BLEND_RGB_MIN, BLEND_RGB_SUB, Surface, image, transform

from game.design.legend import NEAR, Colour, gap
from game.importing.picture.cells import BLUR, Axis, Cells
from game.importing.picture.palette import main_colours
from game.importing.picture.surfaces import blank, colours, difference, transposed

Sides = list[list[int]]  # for each line, how strongly it is drawn beside each cell


class Walls(NamedTuple):
    """Whether each side of each room is a wall, line by line."""

    upright: list[list[bool]]
    level: list[list[bool]]
    colour: Colour
    floor: Colour
    unclear: int  # sides that are neither plainly wall nor plainly open


def read_walls(picture: Surface, across: Axis, down: Axis, cells: Cells) -> Walls | None:
    """The walls, or None if the lines between cells of one colour are all alike: then they are
    ruled, or not drawn at all. The commonest colour may be a margin's, so the next is tried."""
    for ground in main_colours(cells.colours):
        is_common = 5 * cells.colours.count(ground) > len(cells.colours)
        if is_common and (walls := _walls_on(ground, picture, across, down, cells)):
            return walls
    return None


def _ink(picture: Surface, ground: Colour, wall: Colour | None = None) -> Surface:
    """How far each pixel is from the ground's colour: any way, or only towards a wall's."""
    if wall is None:
        return difference(picture, _plain(picture, ground))
    between = picture.copy()
    for limit, blend in (min, BLEND_RGB_MAX), (max, BLEND_RGB_MIN):
        between.blit(_plain(picture, list(map(limit, ground, wall))), special_flags=blend)
    ink = difference(between, _plain(picture, ground))
    ink.blit(difference(between, picture), special_flags=BLEND_RGB_SUB)  # what lies past the wall's
    return ink


def _plain(like: Surface, colour: Sequence[int]) -> Surface:
    plain = blank(like.get_size())
    plain.fill(colour)
    return plain


def _walls_on(
    ground: Colour, picture: Surface, across: Axis, down: Axis, cells: Cells
) -> Walls | None:
    ink = any_ink = _ink(picture, ground)
    upright, upright_parts = _sides(ink, across, down)
    level, level_parts = _sides(transposed(ink), down, across)
    width = across.cells
    is_ground = [colour == ground for colour in cells.colours]
    inner = [
        (upright[x][y], upright_parts[x][y])
        for y in range(down.cells)
        for x in range(1, width)
        if is_ground[y * width + x - 1] and is_ground[y * width + x]
    ] + [
        (level[y][x], level_parts[y][x])
        for y in range(1, down.cells)
        for x in range(width)
        if is_ground[(y - 1) * width + x] and is_ground[y * width + x]
    ]
    strengths = sorted(strength for strength, _ in inner)
    if not inner or strengths[-1] <= 2 * NEAR or 3 * strengths[0] > strengths[-1]:
        return None
    drawn = [strength for strength in strengths if 3 * strength > strengths[-1]]
    usual = drawn[len(drawn) // 2]
    if 4 * sum(is_ground) < 3 * len(is_ground) and (
        usual < 3 * NEAR or 20 * len(drawn) < len(inner)
    ):
        return None  # noise between blocks
    least = 0.4 * usual
    unclear = sum(0.3 * usual < own <= least or own <= least < part / 2 for own, part in inner)
    # A JPEG smears a marker's colour over the sides of its room, like a faint wall.
    for index in (n for n, is_plain in enumerate(is_ground) if not is_plain):
        y, x = divmod(index, width)
        round_it = upright[x][y], upright[x + 1][y], level[y][x], level[y + 1][x]
        unclear += sum(least < own < 0.6 * usual for own in round_it)
    walls = [[[own > least for own in line] for line in sides] for sides in (upright, level)]
    colour = _ink_colour(picture, across, down, walls[0], ground)
    colour = colour or _ink_colour(transposed(picture), down, across, walls[1], ground)
    if colour is None:
        return None
    # The borders are read again, now that a wall can be told from the blur of a margin.
    ink = _ink(picture, ground, colour)
    for lines, way in zip(
        walls, ((ink, across, down), (transposed(ink), down, across)), strict=True
    ):
        borders, _ = _sides(*way, only_borders=True)
        lines[0], lines[-1] = ([own > least for own in border] for border in borders)
    unclear += _faint_borders(any_ink, across, down, walls[0])
    unclear += _faint_borders(transposed(any_ink), down, across, walls[1])
    return Walls(walls[0], walls[1], colour, ground, unclear)


def _faint_borders(ink: Surface, across: Axis, down: Axis, upright: list[list[bool]]) -> int:
    """How many walls in the left and right borders lack most of a wall's ink, beside the others
    there. The blur of a margin can have a wall's colour and so close an opening, but it adds the
    same ink all along a border."""
    cores = down.cores(ink.get_height())

    def amounts(number: int) -> list[int]:
        strip = _strip(across, across.lines[number], ink.get_width())
        sides = [
            (strip.start, core.start, len(strip), len(core))
            for core, is_wall in zip(cores, upright[number], strict=True)
            if is_wall and strip
        ]
        return [len(strip) * max(transform.average_color(ink, side)[:3]) for side in sides]

    inner = [amount for number in range(1, across.cells)[:8] for amount in amounts(number)]
    if not inner:
        return 0
    borders = [border for border in (amounts(0), amounts(-1)) if border]
    leasts = [_middle(border) - 0.7 * _middle(inner) for border in borders]
    return sum(own < least for line, least in zip(borders, leasts, strict=True) for own in line)


def _middle(amounts: list[int]) -> int:
    return sorted(amounts)[len(amounts) // 2]


def _strip(axis: Axis, line: float, limit: int) -> range:
    """The pixels where a line may be, if it is a little off."""
    reach = axis.thickness / 2 + max(0.5, BLUR * (axis.pitch - axis.thickness))
    return range(max(floor(line - reach + 0.5), 0), min(ceil(line + reach - 0.5), limit))


def _strips(ink: Surface, across: Axis, down: Axis) -> list[range]:
    """The strip of each upright line. A margin of another colour than the floor would look like
    a wall, so the strip of a border beside one starts at its middle."""
    width = ink.get_width()
    strips = [_strip(across, line, width) for line in across.lines]
    y = min(max(round(down.lines[down.cells // 2]), 0), ink.get_height() - 1)
    first, last = strips[0], strips[-1]
    if first.start > 0 and max(ink.get_at((max(first.start - 2, 0), y))[:3]) > NEAR:
        strips[0] = range(max(floor(across.lines[0]), 0), first.stop)
    if last.stop < width and max(ink.get_at((min(last.stop + 1, width - 1), y))[:3]) > NEAR:
        strips[-1] = range(last.start, min(ceil(across.lines[-1]), width))
    return strips


def _sides(
    ink: Surface, across: Axis, down: Axis, only_borders: bool = False
) -> tuple[Sides, Sides]:
    """How strongly each upright line is drawn along two thirds of each cell's side, and along
    half of it. A path that only crosses the line counts for neither."""
    height = ink.get_height()
    cores = down.cores(height)
    most, half = [], []
    strips = _strips(ink, across, down)
    for strip in (strips[0], strips[-1]) if only_borders else strips:
        strongest = blank((1, height))
        for x in strip:
            strongest.blit(ink, (0, 0), (x, 0, 1, height), BLEND_RGB_MAX)
        data = image.tobytes(strongest, "RGB")
        column = list(map(max, data[0::3], data[1::3], data[2::3]))
        sides = [sorted(column[core.start : core.stop]) for core in cores]
        most.append([side[len(side) // 3] for side in sides])
        half.append([side[len(side) // 2] for side in sides])
    return most, half


def _ink_colour(
    picture: Surface, across: Axis, down: Axis, upright: list[list[bool]], ground: Colour
) -> Colour | None:
    """The commonest colour at the heart of an inner upright wall, if there is one."""
    cores = down.cores(picture.get_height())
    hearts: Counter[Colour] = Counter()
    for line, walls in zip(across.lines[1:-1], upright[1:-1], strict=True):
        strip = _strip(across, line, picture.get_width())
        for core in [core for core, is_wall in zip(cores, walls, strict=True) if is_wall][:8]:
            cut = picture.subsurface(strip.start, core[len(core) // 2], len(strip), 1)
            hearts[max(colours(cut), key=lambda own: gap(own, ground))] += 1
    return hearts.most_common(1)[0][0] if hearts else None


def with_walls(rooms: list[Colour], walls: Walls) -> list[list[Colour]]:
    """A cell for each room, each side and each corner. A corner is wall if a wall ends there,
    even if the drawn lines stop short of it."""
    width, height = len(walls.upright) - 1, len(walls.level) - 1
    rows = [[walls.floor] * (2 * width + 1) for _ in range(2 * height + 1)]
    for y in range(height):
        rows[2 * y + 1][1::2] = rooms[y * width : (y + 1) * width]
    for x, line in enumerate(walls.upright):
        for y in (y for y, is_wall in enumerate(line) if is_wall):
            for row in rows[2 * y : 2 * y + 3]:
                row[2 * x] = walls.colour
    for y, line in enumerate(walls.level):
        for x in (x for x, is_wall in enumerate(line) if is_wall):
            rows[2 * y][2 * x : 2 * x + 3] = [walls.colour] * 3
    return rows
