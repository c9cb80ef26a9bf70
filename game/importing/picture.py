"""PNG pictures, a colour a token: at a pixel a cell, enlarged, or drawn with thin walls."""

import struct
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path
from zlib import crc32

import pygame

from game.design.legend import NEAR, Colour, ReadOptions, Source, Tokens, colour_of, gap
from game.importing.lattices import Bands, Lattice, even, thin_walled, uneven
from game.maze import MAX_SIDE, InputError

SIGNATURE = b"\x89PNG\r\n\x1a\n"
PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
MAX_PIXELS = 18_000_000  # the largest level at 16 pixels a cell, with a margin
MAX_PIXELS_A_SIDE = 16_384
MAX_COLOURS = 256
TRANSPARENT = "transparent"
OPAQUE = 128  # the least alpha of a pixel that has a colour
HALFWAY = 128  # from one colour to its opposite
PIXEL_BYTES = 4
LEAST_CLEAR_CELL, LEAST_MARKED_CELL, FEWEST_MARKED_CELLS = 3, 6, 5  # pixels, pixels, and a side
THIN_BESIDE_CELLS = 4  # a narrower gap between walls is a corridor of several cells, if it can be


def read_picture(data: bytes, name: str, options: ReadOptions) -> Source:
    picture = load_picture(data)
    lattice = _lattice(picture)
    if lattice is None:
        width, height = picture.get_size()
        raise InputError(
            f"this picture of {width}x{height} pixels shows no grid of at most "
            f"{MAX_SIDE}x{MAX_SIDE} cells, each of one colour"
        )
    pixels = _sampled(picture, lattice.across, lattice.down)
    token_of = _tokens(Counter(chain.from_iterable(pixels)))
    tokens = tuple(tuple(map(token_of.__getitem__, row)) for row in pixels)
    return Source(name, tokens, notes=lattice.notes + _margin_notes(tokens))


def load_picture(data: bytes) -> pygame.Surface:
    """The picture in a file, as RGBA. Raises InputError."""
    return _decoded(_checked(data))


def _checked(data: bytes) -> bytes:
    """A PNG within the limits, less its text and profiles, which could unpack to anything."""
    if not data.startswith(SIGNATURE):
        raise InputError("this is not a PNG picture, despite its name")
    kept = [SIGNATURE]
    start, kind = len(SIGNATURE), b""
    while kind != b"IEND":
        end = start + 8 + int.from_bytes(data[start : start + 4])  # after a length and a kind
        kind = data[start + 4 : start + 8]
        if end + 4 > len(data):
            raise InputError("this picture is cut off")
        if kind == b"IHDR" and end - start > 16:
            _check_size(*struct.unpack_from(">II", data, start + 8))
        if kind in PIXEL_CHUNKS:
            if crc32(data[start + 4 : end]) != int.from_bytes(data[end : end + 4]):
                raise InputError("this picture is damaged: a checksum is wrong")
            kept.append(data[start : end + 4])
        start = end + 4
    return b"".join(kept)


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_PIXELS_A_SIDE:
        raise InputError(
            f"a picture has at most {MAX_PIXELS:,} pixels, and {MAX_PIXELS_A_SIDE:,} a side; "
            f"this one is {width}x{height}"
        )


def _decoded(png: bytes) -> pygame.Surface:
    """The picture with alpha, whatever its depth. It goes through a file, as a browser needs."""
    with tempfile.TemporaryDirectory(prefix="treasure-maze-") as scratch:
        path = Path(scratch, "source.png")
        path.write_bytes(png)
        try:
            loaded = pygame.image.load(path)
        except pygame.error as error:
            raise InputError(f"this picture is damaged: {error}") from None
    if loaded.get_bytesize() == 2:
        return _from_grey_and_alpha(loaded)
    picture = pygame.Surface(loaded.get_size(), pygame.SRCALPHA)
    picture.blit(loaded, (0, 0))
    return picture


def _from_grey_and_alpha(loaded: pygame.Surface) -> pygame.Surface:
    """A grey PNG with a `tRNS` chunk, as RGBA. Pyodide's published pygame-ce decodes it to a byte
    of grey and one of alpha, and labels the two as one colour. No other PNG gives two bytes."""
    pairs = loaded.get_buffer().raw
    rgba = bytearray(2 * len(pairs))
    rgba[0::4] = rgba[1::4] = rgba[2::4] = pairs[0::2]
    rgba[3::4] = pairs[1::2]
    return pygame.image.frombuffer(rgba, loaded.get_size(), "RGBA", 2 * loaded.get_pitch())


def _lattice(picture: pygame.Surface) -> Lattice | None:
    """Where the cells are."""
    across, down = _bands(picture)
    exact = even(across, down)
    least_ratio = THIN_BESIDE_CELLS if exact else 1
    if lattice := thin_walled(across, down, least_ratio):
        return lattice
    if exact and exact.pitch >= LEAST_CLEAR_CELL:
        return exact
    # Any picture is a grid of single pixels, so that is the last resort.
    if (lattice := uneven(across, down)) and (not exact or lattice.pitch > exact.pitch + 1):
        return lattice
    # Marks within cells, or blurred edges, hide the grid. The walls alone may show it.
    for walls in _silhouettes(picture):
        across, down = _bands(walls)
        if lattice := thin_walled(across, down, least_ratio):
            return lattice
        if (lattice := uneven(across, down)) and (not exact or _is_plainly_a_grid(lattice)):
            return lattice
    return exact


def _is_plainly_a_grid(lattice: Lattice) -> bool:
    """Whether walls are too thick and too many to be those of a maze at a pixel a cell."""
    cells = min(len(lattice.across), len(lattice.down))
    return lattice.pitch >= LEAST_MARKED_CELL and cells >= FEWEST_MARKED_CELLS


def _margin_notes(tokens: Tokens) -> tuple[str, ...]:
    """A margin of whole cells cannot be told from a walk round the outside."""
    edge = {*tokens[0], *tokens[-1], *(row[0] for row in tokens), *(row[-1] for row in tokens)}
    colour = colour_of(tokens[0][0])
    if len(edge) == 1 and (colour is None or min(colour) > HALFWAY):
        return ("its edge is all one light colour: if that is a margin, crop the picture",)
    return ()


def _bands(picture: pygame.Surface) -> tuple[Bands, Bands]:
    """The runs of columns that look alike, and those of rows."""
    rows, one_of_each = _row_bands(picture)
    columns, _ = _row_bands(pygame.transform.rotate(one_of_each, -90))
    return columns, rows


def _row_bands(picture: pygame.Surface) -> tuple[Bands, pygame.Surface]:
    """The runs of rows that look alike, and a picture with one row from each."""
    width, height = picture.get_size()
    rows = [picture.subsurface(0, y, width, 1) for y in range(height)]
    edges = [y for y in range(1, height) if not _look_alike(rows[y - 1], rows[y])]
    spans = [range(start, stop) for start, stop in pairwise([0, *edges, height])]
    middles = [rows[span[len(span) // 2]] for span in spans]
    summary = pygame.Surface((width, len(spans)), pygame.SRCALPHA)
    summary.blits([(row, (0, y)) for y, row in enumerate(middles)])
    return Bands(spans, [_is_plain(row) for row in middles]), summary


def _look_alike(one: pygame.Surface, other: pygame.Surface) -> bool:
    """Whether each pixel of one picture is near that of another."""
    for larger, smaller in (one, other), (other, one):
        excess = larger.copy()
        excess.blit(smaller, (0, 0), special_flags=pygame.BLEND_RGBA_SUB)
        if excess.get_buffer().raw.translate(None, bytes(range(NEAR + 1))):
            return False
    return True


def _is_plain(row: pygame.Surface) -> bool:
    filled = row.copy()
    filled.fill(row.get_at((0, 0)))
    return _look_alike(row, filled)


def _silhouettes(picture: pygame.Surface) -> Iterator[pygame.Surface]:
    """The shape of each of the two commonest colours, the darker first."""
    width, height = picture.get_size()
    flat = pygame.Surface((width, height))
    flat.fill("white")
    flat.blit(picture, (0, 0))
    for shade in "black", "white":
        mask = pygame.mask.from_threshold(flat, shade, (HALFWAY, HALFWAY, HALFWAY))
        yield mask.to_surface()


def _sampled(picture: pygame.Surface, across: list[int], down: list[int]) -> list[list[bytes]]:
    """The red, green, blue and alpha of the pixel at each crossing."""
    starts = [x * PIXEL_BYTES for x in across]
    pixels = []
    for y in down:
        row = pygame.image.tobytes(picture.subsurface(0, y, picture.get_width(), 1), "RGBA")
        pixels.append([row[start : start + PIXEL_BYTES] for start in starts])
    return pixels


def _tokens(counts: Counter[bytes]) -> dict[bytes, str]:
    """The token for each pixel: the commonest colour that is near it."""
    colours: list[Colour] = []
    tokens = {}
    for pixel, _ in counts.most_common():
        red, green, blue, alpha = pixel
        if alpha < OPAQUE:
            tokens[pixel] = TRANSPARENT
            continue
        own = red, green, blue
        near = next((colour for colour in colours if gap(colour, own) <= NEAR), None)
        if near is None:
            colours.append(own)
        if len(colours) > MAX_COLOURS:
            raise InputError(f"this picture has over {MAX_COLOURS} colours, too many for a maze")
        tokens[pixel] = "#" + bytes(near or own).hex()
    return tokens
