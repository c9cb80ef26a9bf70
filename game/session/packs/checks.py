"""What a designer types or picks, as `pack.toml` can hold it, so that a saved pack opens again."""

from game.maze import InputError
from game.maze.colours import parse_colour
from game.maze.errors import excerpt
from game.maze.pack_file.archive import read_zip
from game.maze.pack_file.contents import PackContents
from game.maze.pack_file.reading import LONGEST, tidy_text
from game.maze.pack_info import BUILT_IN_LOOKS, PACK_FILE, Colours, WorldLook


def text(field: str, typed: str) -> str:
    """Raises InputError if it is too long for the field."""
    tidied = tidy_text(field, typed)
    if len(tidied) > LONGEST[field]:
        limit = f"The {field} may have {LONGEST[field]:,} characters"
        raise InputError(f"{limit}; this has {len(tidied):,}.")
    return tidied


def look(chosen: WorldLook) -> WorldLook:
    """Raises InputError if there is no such look or colour."""
    if isinstance(chosen, Colours):
        return Colours(*map(_colour, chosen))
    if chosen and chosen not in BUILT_IN_LOOKS:
        raise InputError(f"There is no look called {excerpt(chosen)}.")
    return chosen


def read_back(zipped: bytes, contents: PackContents) -> PackContents:
    """What the zip of these contents opens as. Raises InputError if it is past a limit."""
    opened = read_zip(zipped, "pack.zip")
    error = opened.broken.get(PACK_FILE)
    if error and error != contents.broken.get(PACK_FILE):
        raise InputError(f"The pack's settings and worlds do not fit in their file.\n{error}")
    return opened


def _colour(typed: str) -> str:
    colour = parse_colour(typed)
    if typed and not colour:
        raise InputError(f"{excerpt(typed)} is not a colour such as #8792a6.")
    return colour or ""
