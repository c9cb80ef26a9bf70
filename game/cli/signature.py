"""Telling a picture that `render` made, which it can make again, from one that is someone's work.

The signature is a PNG text chunk with a checksum of the rest, so an edited picture loses it even
if the editor keeps the chunk.
"""

from zlib import crc32

END_BYTES = 12  # the chunk that ends every PNG


def signed(png: bytes) -> bytes:
    return png[:-END_BYTES] + _signature(png) + png[-END_BYTES:]


def is_signed(data: bytes) -> bool:
    signature_bytes = len(_signature(b""))
    unsigned = data[: -END_BYTES - signature_bytes] + data[-END_BYTES:]
    return data == signed(unsigned)


def _signature(png: bytes) -> bytes:
    text = b"Software\0Treasure Maze %08x" % crc32(png)
    chunk = b"tEXt" + text
    return len(text).to_bytes(4) + chunk + crc32(chunk).to_bytes(4)
