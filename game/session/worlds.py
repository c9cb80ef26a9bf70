"""A pack's worlds and the paths through them, and the text of its ending and its credit.

The main path is the worlds that are not side paths, in order. Nothing is locked. What a player has
done on these paths is elsewhere:

- `session.milestones`: the relics that are won, the celebration that is due, and what follows it;
- `session.intros`: which worlds' intros have been seen;
- `modes.resuming.current_entry`: the level that the player is at, where John stands on the map.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from game.maze.packs import Entry, Pack

USUAL_ENDING = "John has found every chest that there is.\nThank you for playing."
USUAL_ENDING_WITH_SIDE_PATHS = (
    "John has found every chest on the main path.\nThank you for playing."
)


class World(NamedTuple):
    folder: str
    title: str
    entries: tuple[Entry, ...]
    intro: str = ""  # a line or two of story, shown on entering it
    side: bool = False  # whether it is a side path, which the ending does not wait for
    relic: str = ""  # the name of what finishing it wins; `worlds_of` always gives one


def worlds_of(pack: Pack) -> list[World]:
    """A pack's worlds, in the order of their first levels. If all are marked as side paths, none
    is one, so a pack with any level has a main path."""
    folders: dict[str, list[Entry]] = {}
    for entry in pack.entries:
        folders.setdefault(entry.world, []).append(entry)
    has_main_world = not all(pack.info.world(folder).side for folder in folders)
    worlds = []
    for folder, entries in folders.items():
        info, title = pack.info.world(folder), world_title(pack, folder)
        side, relic = info.side and has_main_world, info.relic or f"Treasure of {title}"
        worlds.append(World(folder, title, tuple(entries), info.intro, side, relic))
    return worlds


def world_in(pack: Pack, folder: str) -> World | None:
    """The world in a folder, such as an entry's `world`, if the pack has levels there."""
    return next((world for world in worlds_of(pack) if world.folder == folder), None)


def main_path(pack: Pack) -> list[World]:
    """The worlds that the ending waits for, in order."""
    return [world for world in worlds_of(pack) if not world.side]


def main_entries(pack: Pack) -> list[Entry]:
    """The levels of the main path, in order."""
    return [entry for world in main_path(pack) for entry in world.entries]


def side_paths(pack: Pack) -> list[tuple[World, World]]:
    """Each side path, in order, with the main world that it branches from: the last one listed
    before it, or the first if there is none."""
    branches = []
    main: World | None = None
    for world in worlds_of(pack):
        if world.side:
            branches.append((world, main or main_path(pack)[0]))
        else:
            main = world
    return branches


def entry_after(pack: Pack, entry: Entry) -> Entry | None:
    """The next level on an entry's own path, or None at the end of a side path or the main one."""
    world = world_in(pack, entry.world)
    path = world.entries if world and world.side else main_entries(pack)
    return next((after for before, after in pairwise(path) if before.name == entry.name), None)


def world_title(pack: Pack, folder: str) -> str:
    """The title in `pack.toml`, or the folder's name less its number, or the pack's name."""
    if title := pack.info.world(folder).title:
        return title
    if not folder:
        return pack.info.title or pack.name
    return re.sub(r"^[\d\W_]+", "", folder).replace("-", " ").replace("_", " ").title() or folder


def ending_of(pack: Pack) -> str:
    return pack.info.ending or (USUAL_ENDING_WITH_SIDE_PATHS if side_paths(pack) else USUAL_ENDING)


def credit_of(pack: Pack) -> str:
    """A line that names the author, if the pack has one."""
    return f"By {pack.info.author}" if pack.info.author else ""
