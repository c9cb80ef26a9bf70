"""A level, and perhaps a run, as the fragment of a link: `v1.` and then, deflated and in URL-safe
Base64, the moves, a line break and the `.maze` text. zlib's checksum catches a damaged one.

Version 2 marks the moves as helped. Other links stay at version 1, and so open in any release.
"""

import base64
import re
import zlib
from typing import NamedTuple

from game.maze.errors import InputError, LinkError
from game.maze.formats import format_level, parse_level
from game.maze.level import MAX_FILE_BYTES
from game.maze.run import Run

VERSION = 2
HELPED = "helped "  # before the moves
MAX_LINK = 100_000  # characters; the noisiest 256x256 level takes about 16,000
MAX_ADDRESS = 2000  # characters before the fragment
FRAGMENT = re.compile(r"(?:^|#)v(?P<version>\d{1,4})\.(?P<code>[^\s#]*+)$")

DAMAGED = "This link is cut off or damaged. Ask for it again."
TOO_LARGE = "This link is too large to hold a level."


class Shared(NamedTuple):
    run: Run
    helped: bool


def to_fragment(run: Run, helped: bool = False) -> str:
    """What follows `#` in the link to a run. A run of no moves shares just its level."""
    version, mark = (VERSION, HELPED) if helped else (1, "")
    payload = f"{mark}{run.moves}\n{format_level(run.level)}".encode()
    deflated = zlib.compress(payload, zlib.Z_BEST_COMPRESSION)
    code = base64.urlsafe_b64encode(deflated).decode().rstrip("=")
    if len(code) > MAX_LINK or len(payload) > MAX_FILE_BYTES:
        raise LinkError("This is too large for a link. Share the level's file instead.")
    return f"v{version}.{code}"


def is_link(text: str) -> bool:
    """Whether text is meant as a link or a link's fragment, valid or not."""
    return len(text.split()) == 1 and FRAGMENT.search(text.strip()) is not None


def from_link(link: str) -> Shared:
    """The run in a link or its fragment. Raises LinkError."""
    if len(link) > MAX_ADDRESS + MAX_LINK:
        raise LinkError(TOO_LARGE)
    found = FRAGMENT.search(link.strip())
    if not found:
        raise LinkError(DAMAGED)
    if int(found["version"]) > VERSION:
        raise LinkError("This link was made by a newer Treasure Maze.")
    first_line, _, text = _payload(found["code"]).partition(b"\n")
    moves = first_line.decode(errors="replace")
    try:
        run = Run.of(parse_level(text, "link.maze"), moves.removeprefix(HELPED))
    except InputError:
        raise LinkError(DAMAGED) from None
    return Shared(run, helped=moves.startswith(HELPED))


def _payload(code: str) -> bytes:
    """What a link's code stands for. It is never inflated past the limit."""
    inflater = zlib.decompressobj()
    try:
        deflated = base64.urlsafe_b64decode(code + "==")  # padding to spare is ignored
        payload = inflater.decompress(deflated, MAX_FILE_BYTES + 1)
    except (ValueError, zlib.error):
        raise LinkError(DAMAGED) from None
    if len(payload) > MAX_FILE_BYTES:
        raise LinkError(TOO_LARGE)
    if not inflater.eof:
        raise LinkError(DAMAGED)
    return payload
