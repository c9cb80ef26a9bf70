"""A level, and perhaps a run, as the fragment of a link: `v1.` and then, deflated and in URL-safe
Base64, the moves, a line break and the `.maze` text. zlib's checksum catches a damaged one."""

import base64
import re
import zlib

from game.maze.errors import InputError, LinkError
from game.maze.formats import format_level, parse_level
from game.maze.level import MAX_FILE_BYTES
from game.maze.run import Run

VERSION = 1
MAX_LINK = 100_000  # characters; the noisiest 256x256 level takes about 16,000
FRAGMENT = re.compile(r"(?:^|#)v(\d{1,4})\.([^\s#]*+)$")


def to_fragment(run: Run) -> str:
    """What follows `#` in the link to a run. A run of no moves shares just its level."""
    payload = f"{run.moves}\n{format_level(run.level)}".encode()
    code = base64.urlsafe_b64encode(zlib.compress(payload, 9)).decode().rstrip("=")
    if len(code) > MAX_LINK or len(payload) > MAX_FILE_BYTES:
        raise LinkError("This is too large for a link. Share the level's file instead.")
    return f"v{VERSION}.{code}"


def is_link(text: str) -> bool:
    """Whether text is meant as a link or a link's fragment, sound or not."""
    return len(text.split()) == 1 and FRAGMENT.search(text.strip()) is not None


def from_link(link: str) -> Run:
    """The run in a link or its fragment. Raises LinkError."""
    if len(link) > MAX_LINK + 2000:
        raise LinkError("This link is too large to hold a level.")
    damaged = LinkError("This link is cut off or damaged. Ask for it again.")
    if not (found := FRAGMENT.search(link.strip())):
        raise damaged
    if int(found[1]) > VERSION:
        raise LinkError("This link was made by a newer Treasure Maze.")
    inflater = zlib.decompressobj()
    try:
        payload = inflater.decompress(base64.urlsafe_b64decode(found[2] + "=="), MAX_FILE_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(payload) > MAX_FILE_BYTES:
        raise LinkError("This link is too large to hold a level.")
    if not inflater.eof:
        raise damaged
    moves, _, text = payload.partition(b"\n")
    try:
        return Run.of(parse_level(text, "link.maze"), moves.decode(errors="replace"))
    except InputError:
        raise damaged from None
