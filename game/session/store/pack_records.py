"""What the rest of the game needs to know of the packs being designed, which `session/packs/` has.
A browser fetches that only when it is first used."""

import json
from typing import NamedTuple

from game.maze.pack_info import PackInfo, is_look
from game.maze.packs import numbered_title
from game.session.store.records import Records
from game.session.store.schema import Record

PREFIX = "pack/"
UNTITLED = "Untitled pack"


class DraftsWorld(NamedTuple):
    """The world that a draft is a level of."""

    info: PackInfo  # of its pack
    folder: str


def title_of(record: Record) -> str:
    """What to call a pack: its title, or else the name of its zip."""
    return str(record["title"] or record["name"] or UNTITLED)


def originals(record: Record) -> set[str]:
    """The levels that a pack takes from its zip while they have no stored drafts."""
    return set(record["originals"]).difference(record["deleted"])


def packs_using(records: Records, draft: str) -> dict[str, str]:
    """The title of each pack that has a draft as a level, by the pack's name."""
    return {
        key.removeprefix(PREFIX): title_of(record)
        for key, record in records.read_all(PREFIX).items()
        if draft in record["drafts"]
    }


def world_of(records: Records, pack: str, draft: str) -> DraftsWorld | None:
    """A draft's world in a pack, unless it has none there or the record is damaged."""
    record = records.read(PREFIX + pack)
    if record is None:
        return None
    try:
        info = PackInfo.from_lists(json.loads(record["info"]))
        folder = record["folders"][record["drafts"].index(draft)]
        can_be_drawn = all(is_look(world.look) for world in info.worlds)
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
        return None
    return DraftsWorld(info, folder) if can_be_drawn else None


def title_by_place(records: Records, pack: str, draft: str) -> str:
    """What a pack calls a draft that has no title, or nothing if the draft is not in it."""
    record = records.read(PREFIX + pack)
    if record is None or draft not in record["drafts"]:
        return ""
    folders = record["folders"][: record["drafts"].index(draft) + 1]
    return numbered_title(folders.count(folders[-1])) if folders else ""


def used_drafts(records: Records) -> set[str]:
    """The drafts that are a level of any pack."""
    return {name for record in records.read_all(PREFIX).values() for name in record["drafts"]}


def note_deleted(records: Records, draft: str) -> None:
    """Keeps packs from going back to their zips' versions of a draft that is deleted."""
    for key, record in records.read_all(PREFIX).items():
        if draft in originals(record) and draft in record["drafts"]:
            records.write(key, deleted=[*record["deleted"], draft])


def with_renamed_drafts(record: Record, new_names: dict[str, str]) -> Record:
    """A pack's record, with other drafts as some of its levels, in its history too."""

    def renamed(text: str) -> str:
        for old, new in new_names.items():
            text = text.replace(f'"{old}"', f'"{new}"')
        return text

    def new_list(names: list[str]) -> list[str]:
        return [new_names.get(name, name) for name in names]

    return record | {
        "outline": renamed(record["outline"]),
        **{field: list(map(renamed, record[field])) for field in ("past", "future")},
        **{field: new_list(record[field]) for field in ("drafts", "originals", "deleted")},
    }
