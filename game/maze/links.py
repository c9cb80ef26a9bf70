"""A level, and perhaps a run, as the fragment of a link: `v1.` and then, deflated and in URL-safe
Base64, the moves, a line break and the `.maze` text. zlib's checksum catches a damaged one.

Version 2 marks the moves as helped. Other links stay at version 1, and so open in any release.
Version 3 holds a whole pack in place of the moves and the level: see `pack_file/linking.py`.
"""

import base64
import re
import zlib

from game.maze.errors import InputError, LinkError
from game.maze.formats import format_level
from game.maze.formats.table import read_text_levels
from game.maze.level import MAX_FILE_BYTES
from game.maze.run import Result, Run

HELPED_VERSION, PACK_VERSION = 2, 3
VERSION = PACK_VERSION  # the latest
HELPED = "helped "  # before the moves
MAX_LINK = 100_000  # characters; the noisiest 256x256 level takes about 16,000
MAX_ADDRESS = 2000  # characters before the fragment
FRAGMENT = re.compile(r"(?:^|#)v(?P<version>\d{1,4})\.(?P<code>[^\s#]*+)$")
# A fragment starts the text, follows a "#", or has a code that starts as zlib's header does.
IN_TEXT = re.compile(r"(?:^|#|(?=v\d{1,4}\.eN))v(?P<version>\d{1,4})\.(?=(?P<code>[A-Za-z0-9_-]*))")

DAMAGED = "This link is cut off or damaged. Ask for it again."
TOO_LARGE = "This link is too large to hold a level."


def to_fragment(run: Run, helped: bool = False) -> str:
    """What follows `#` in the link to a run. A run of no moves shares just its level."""
    version, mark = (HELPED_VERSION, HELPED) if helped else (1, "")
    payload = f"{mark}{run.moves}\n{format_level(run.level)}".encode()
    if fragment := encode(version, payload):
        return fragment
    raise LinkError("This is too large for a link. Share the level's file instead.")


def encode(version: int, payload: bytes) -> str | None:
    """The fragment that holds a payload, or None if that is too large for one."""
    if len(payload) > MAX_FILE_BYTES:
        return None
    deflated = zlib.compress(payload, zlib.Z_BEST_COMPRESSION)
    code = base64.urlsafe_b64encode(deflated).decode().rstrip("=")
    return f"v{version}.{code}" if len(code) <= MAX_LINK else None


def is_pack_link(link: str) -> bool:
    """Whether a link or its fragment, valid or not, is meant to hold a pack."""
    found = FRAGMENT.search(link.strip())
    return found is not None and int(found["version"]) == PACK_VERSION


def has_link(text: str) -> bool:
    return IN_TEXT.search(_unwrapped(text)) is not None


def link_in(text: str) -> str:
    """The fragment, valid or not, in a message that `has_link`. Raises LinkError if two differ.

    The link may have words round it, be wrapped over lines, or be quoted as in an email. Words
    that follow it are taken for more of its code, which does no harm: zlib knows where it ends.
    """
    joined = _unwrapped(text)
    first, *others = map(_fragment, IN_TEXT.finditer(joined))
    if others:
        if len(joined) > MAX_ADDRESS + MAX_LINK:
            raise LinkError(TOO_LARGE)
        shared = decode(first)
        if any(decode(other) != shared for other in others):
            raise LinkError("There is more than one link here. Paste just one.")
    return first


def _unwrapped(text: str) -> str:
    return "".join(text.replace(">", " ").split())


def _fragment(found: re.Match[str]) -> str:
    """A fragment, less any last character that Base64 would refuse as part of no byte."""
    version, code = found["version"], found["code"]
    if len(code) % 4 == 1:
        code = code[:-1]
    return f"v{version}.{code}"


def from_link(link: str) -> Result:
    """The run in a link or its fragment. Raises LinkError."""
    if is_pack_link(link):
        raise LinkError("This link holds a whole pack, where one level is needed.")
    first_line, _, text = decode(link).partition(b"\n")
    moves = first_line.decode(errors="replace")
    try:
        [level] = read_text_levels(text, "link.maze")
        run = Run.of(level, moves.removeprefix(HELPED))
    except InputError:
        raise LinkError(DAMAGED) from None
    return Result(run, helped=moves.startswith(HELPED))


def decode(link: str) -> bytes:
    """The payload of a link or its fragment. Raises LinkError."""
    if len(link) > MAX_ADDRESS + MAX_LINK:
        raise LinkError(TOO_LARGE)
    found = FRAGMENT.search(link.strip())
    if not found:
        raise LinkError(DAMAGED)
    if int(found["version"]) > VERSION:
        raise LinkError("This link was made by a newer Treasure Maze.")
    return _payload(found["code"])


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
