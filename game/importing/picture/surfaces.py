"""Measuring whole pictures at once. A picture here is opaque, and its fourth byte means nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

from pygame import BLEND_RGB_ADD, BLEND_RGB_SUB, Mask, Rect, Surface, image, mask, transform

from game.design.legend import Colour

OPAQUE = 128  # the least alpha of a pixel that has a colour


def blank(size: Sequence[int]) -> Surface:
    return Surface(size, 0, 32)


def flattened(picture: Surface) -> tuple[Surface, Colour | None]:
    """An opaque copy, and the colour that stands for transparency in it if there is any."""
    flat = blank(picture.get_size())
    flat.blit(image.frombuffer(image.tobytes(picture, "RGB"), picture.get_size(), "RGB"))
    clear = mask.from_surface(picture, OPAQUE - 1)
    clear.invert()
    if not clear.count():
        return flat, None

    def uses(colour: Colour) -> int:
        like = near(flat, colour, 60)
        return like.count() - like.overlap_area(clear, (0, 0))

    spare = [(red, green, blue) for red, green, blue in product((255, 0, 128), repeat=3)]
    key = next((colour for colour in spare if not uses(colour)), None) or min(spare, key=uses)
    clear.to_surface(flat, setcolor=key, unsetcolor=None)
    return flat, key


def near(picture: Surface, colour: Colour, most: int) -> Mask:
    """The pixels whose red, green and blue are each within `most` of a colour's."""
    whole = picture.copy() if picture.get_parent() else picture
    return mask.from_threshold(whole, colour, (most + 1, most + 1, most + 1, 255))


def far(picture: Surface, colour: Colour, most: int) -> Mask:
    """The pixels that are not `near`."""
    pixels = near(picture, colour, most)
    pixels.invert()
    return pixels


def difference(one: Surface, other: Surface) -> Surface:
    """How far apart two pictures are in each pixel's red, green and blue."""
    more, less = one.copy(), other.copy()
    more.blit(other, special_flags=BLEND_RGB_SUB)
    less.blit(one, special_flags=BLEND_RGB_SUB)
    more.blit(less, special_flags=BLEND_RGB_ADD)
    return more


def transposed(picture: Surface) -> Surface:
    return transform.flip(transform.rotate(picture, -90), True, False)


def gathered(picture: Surface, across: Sequence[int], down: Sequence[int]) -> Surface:
    """A picture made of the columns and rows listed, which may repeat."""
    width = picture.get_width()
    rows, result = blank((width, len(down))), blank((len(across), len(down)))
    rows.blits([(picture, (0, n), (0, y, width, 1)) for n, y in enumerate(down)], False)
    result.blits([(rows, (n, 0), (x, 0, 1, len(down))) for n, x in enumerate(across)], False)
    return result


def colours(picture: Surface) -> list[Colour]:
    """Each pixel, row by row."""
    data = image.tobytes(picture, "RGB")
    return list(zip(data[0::3], data[1::3], data[2::3], strict=True))


def painted(pixels: Iterable[Colour], size: tuple[int, int]) -> Surface:
    """The picture whose `colours` these are."""
    picture = blank(size)
    picture.blit(image.frombuffer(b"".join(map(bytes, pixels)), size, "RGB"))
    return picture


def commonest(pixels: Iterable[Colour]) -> Colour:
    return Counter(pixels).most_common(1)[0][0]


def rim(picture: Surface, box: Rect) -> list[Colour]:
    """The outermost pixels of a box."""
    sides = [(box.left, y, box.width, 1) for y in (box.top, box.bottom - 1)]
    sides += [(x, box.top, 1, box.height) for x in (box.left, box.right - 1)]
    return [pixel for side in sides for pixel in colours(picture.subsurface(side))]
