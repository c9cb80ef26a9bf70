"""Decoding PNG, JPEG, GIF and BMP files, once their headers show that they are small enough."""

import re
import struct
import tempfile
from pathlib import Path
from zlib import crc32

import pygame

from game.maze import InputError

PNG, JPEG, GIF, BMP = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"GIF8", b"BM"
PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
JPEG_SEGMENT = re.compile(rb"\xff++([\xc0-\xcf\xdb-\xfe])")
JPEG_FRAMES = b"\xc0\xc1\xc2\xc3\xc5\xc6\xc7\xc9\xca\xcb\xcd\xce\xcf"
JPEG_END = b"\xff\xd9"
MAX_PIXELS = 18_000_000  # the largest level at 16 pixels a cell, with a margin
MAX_PIXELS_A_SIDE = 16_384


def load_picture(data: bytes) -> pygame.Surface:
    """The picture in a file, as RGBA. Raises InputError."""
    if data.startswith(PNG):
        return _decoded(_checked_png(data))
    for signature, size_of in (JPEG, _jpeg_size), (GIF, _gif_size), (BMP, _bmp_size):
        if data.startswith(signature):
            try:
                _check_size(*size_of(data))
            except struct.error:
                raise InputError("this picture is cut off") from None
            return _decoded(data)
    raise InputError("this is not a PNG, JPEG, GIF or BMP picture, despite its name")


def _checked_png(data: bytes) -> bytes:
    """A PNG within the limits, less its text and profiles, which could unpack to anything."""
    kept = [PNG]
    start, kind = len(PNG), b""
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


def _jpeg_size(data: bytes) -> tuple[int, int]:
    """The size in a JPEG's frame header, which each segment before it says how to skip to."""
    start = 2
    while segment := JPEG_SEGMENT.match(data, start):
        start = segment.end()
        if segment[1] in JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, start + 3)
            if data.rfind(JPEG_END) < start:
                raise InputError("this picture is cut off")
            return width, height
        start += struct.unpack_from(">H", data, start)[0]
    raise InputError("this picture is damaged: it has no size")


def _gif_size(data: bytes) -> tuple[int, int]:
    """The size of a GIF's first frame. That is all that is decoded, and it may exceed the size
    that the file's header gives."""
    (flags,) = struct.unpack_from("B", data, 10)
    start = 13 + (6 << (flags & 7) if flags & 128 else 0)  # after any palette
    while data[start : start + 1] == b"!":  # an extension: a label, then blocks up to an empty one
        start += 2
        while length := struct.unpack_from("B", data, start)[0]:
            start += 1 + length
        start += 1
    mark, width, height = struct.unpack_from("<c4xHH", data, start)
    if mark != b",":
        raise InputError("this picture is damaged: it has no size")
    return width, height


def _bmp_size(data: bytes) -> tuple[int, int]:
    """The oldest header has short numbers. In the others, a negative height means top down."""
    (header,) = struct.unpack_from("<I", data, 14)
    width, height = struct.unpack_from("<HH" if header == 12 else "<ii", data, 18)
    return abs(width), abs(height)


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_PIXELS_A_SIDE:
        raise InputError(
            f"a picture has at most {MAX_PIXELS:,} pixels, and {MAX_PIXELS_A_SIDE:,} a side; "
            f"this one is {width}x{height}"
        )


def _decoded(data: bytes) -> pygame.Surface:
    """The picture with alpha, whatever its depth. It goes through a file, as a browser needs."""
    with tempfile.TemporaryDirectory(prefix="treasure-maze-") as scratch:
        path = Path(scratch, "source")
        path.write_bytes(data)
        try:
            loaded = pygame.image.load(path)
        except pygame.error as error:
            raise InputError(f"this picture is damaged: {error}") from None
    if data.startswith(PNG) and loaded.get_bytesize() == 2:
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
