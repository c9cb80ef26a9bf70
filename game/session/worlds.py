"""A pack's worlds and their titles, and the text of its ending and its credit."""

import re
from typing import NamedTuple

from game.maze.packs import Entry, Pack

CAMPAIGN_ENDING = (
    "The last lid swings open. John tips out all that he has carried, climbs to the top, "
    "and for once has nowhere to hurry to.\nThank you for walking with him."
)
ANY_ENDING = "John has found every chest that there is.\nThank you for playing."


class World(NamedTuple):
    folder: str
    title: str
    entries: tuple[Entry, ...]


def worlds_of(pack: Pack) -> list[World]:
    """A pack's worlds, in the order of their first levels."""
    folders: dict[str, list[Entry]] = {}
    for entry in pack.entries:
        folders.setdefault(entry.world, []).append(entry)
    return [World(name, world_title(pack, name), tuple(folders[name])) for name in folders]


def world_title(pack: Pack, folder: str) -> str:
    """The title in `pack.toml`, or the folder's name less its number, or the pack's name."""
    if title := pack.info.world(folder).title:
        return title
    if not folder:
        return "Levels" if pack.is_campaign else pack.info.title or pack.name
    return re.sub(r"^[\d\W_]+", "", folder).replace("-", " ").replace("_", " ").title() or folder


def ending_of(pack: Pack) -> str:
    if pack.info.ending:
        return pack.info.ending
    return CAMPAIGN_ENDING if pack.is_campaign else ANY_ENDING


def credit_of(pack: Pack) -> str:
    """A line that names the author, if the pack has one."""
    return f"By {pack.info.author}" if pack.info.author else ""
