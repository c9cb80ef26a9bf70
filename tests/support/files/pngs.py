"""PNG pictures in every colour type and depth, and the tokens that they stand for."""

import struct
import zlib

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6  # the format's colour types
CLEAR = "transparent"


def _chunk(kind, content):
    return len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)


def _laid_out(items):
    """Two rows of an odd width, which a decoder may pad."""
    cells = list(items) * 7
    return tuple(cells[:7]), tuple(cells[7:14])


def _scanline(row, depth):
    """A row's samples, after the zero byte that stands for no filter."""
    bits = "".join(f"{sample:0{depth}b}" for pixel in row for sample in pixel)
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(1 + len(bits) // 8)


def _png(colour_type, depth, pixels, **chunks):
    rows = _laid_out(pixels)
    header = struct.pack(">IIBBxxx", len(rows[0]), len(rows), depth, colour_type)
    content = zlib.compress(b"".join(_scanline(row, depth) for row in rows))
    chunks = {"IHDR": header, **chunks, "IDAT": content, "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(k.encode(), v) for k, v in chunks.items())


def _token(samples, depth):
    channels = bytes(sample * 255 // (2**depth - 1) for sample in samples)
    return "#" + (channels * 3)[:3].hex()


def _of_samples(colour_type, depth):
    """With no transparency, with each pixel's colour as the transparent one, and with alpha."""
    most = 2**depth - 1
    third = most // 3
    pixels = [(0,), (most,), (third,), (2 * third,)][: 2**depth]
    if colour_type == RGB:
        pixels = [(0, 0, 0), (most, most, most), (third, most, 0), (most, 0, 2 * third)]
    tokens = [_token(pixel, depth) for pixel in pixels]
    name = f"{'grey' if colour_type == GREY else 'RGB'}, {depth} bits"
    yield name, _png(colour_type, depth, pixels), tokens
    for pixel, token in zip(pixels, tokens, strict=True):
        png = _png(colour_type, depth, pixels, tRNS=struct.pack(f">{len(pixel)}H", *pixel))
        yield f"{name}, less {token}", png, [CLEAR if each == token else each for each in tokens]
    if depth >= 8:
        with_alpha = [(*pixel, most if index else 0) for index, pixel in enumerate(pixels)]
        png = _png(GREY_ALPHA if colour_type == GREY else RGBA, depth, with_alpha)
        yield f"{name}, with alpha", png, [CLEAR, *tokens[1:]]


def _of_a_palette(depth):
    """Two of its entries have one colour, and only one of those is transparent."""
    colours = ["#204080", "#ff8000", "#ff8000", "#00ff40"][: 2**depth]
    pixels = [(index,) for index in range(len(colours))]
    palette = bytes.fromhex("".join(colours).replace("#", ""))
    yield f"palette, {depth} bits", _png(PALETTE, depth, pixels, PLTE=palette), colours
    for alphas in [0], [255, 0], [0, 0]:
        png = _png(PALETTE, depth, pixels, PLTE=palette, tRNS=bytes(alphas))
        padded = zip(colours, [*alphas, 255, 255, 255], strict=False)
        tokens = [colour if alpha else CLEAR for colour, alpha in padded]
        yield f"palette, {depth} bits, alphas {alphas}", png, tokens


def every_kind():
    """The name, the bytes and the rows of tokens of each picture."""
    groups = [_of_samples(GREY, depth) for depth in (1, 2, 4, 8, 16)]
    groups += [_of_samples(RGB, depth) for depth in (8, 16)]
    groups += [_of_a_palette(depth) for depth in (1, 2, 4, 8)]
    return [(name, png, _laid_out(tokens)) for group in groups for name, png, tokens in group]
