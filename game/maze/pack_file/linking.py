"""A pack as the fragment of a link. Its payload is its zip, which the link deflates as a whole."""

from dataclasses import replace
from zipfile import ZIP_STORED

from game.maze.errors import InputError, LinkError
from game.maze.file_names import safe_name
from game.maze.links import DAMAGED, PACK_VERSION, decode, encode, is_pack_link
from game.maze.pack_file.archive import has_workbooks, read_zip, write_zip
from game.maze.pack_file.contents import PackContents

UNTITLED = "pack"


def pack_to_fragment(contents: PackContents) -> str:
    """What follows `#` in the link to a pack. Raises LinkError if the pack does not fit."""
    if fragment := encode(PACK_VERSION, write_zip(contents, ZIP_STORED)):
        return fragment
    raise LinkError("This pack is too large for a link. Save it, and share the zip instead.")


def link_has_workbooks(link: str) -> bool:
    """Whether reading a link needs openpyxl. One that is damaged is refused without it."""
    try:
        return has_workbooks(decode(link))
    except InputError:
        return False


def pack_from_link(link: str) -> PackContents:
    """The pack in a link or its fragment, named after its title. Raises LinkError."""
    payload = decode(link)
    if not is_pack_link(link):
        raise LinkError("This link holds one level, where a pack is needed.")
    try:
        contents = read_zip(payload, UNTITLED)
    except InputError:
        raise LinkError(DAMAGED) from None
    return replace(contents, name=safe_name(contents.info.title, UNTITLED))
