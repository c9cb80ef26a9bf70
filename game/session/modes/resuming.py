"""Going back to where the player was."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import PurePosixPath

from game.maze.pack_info import ExtraMode
from game.maze.packs import Entry, Pack
from game.session.modes import Daily, Endless, Mode, PackLevel, Standalone
from game.session.session import Session
from game.session.store import pack_records
from game.session.store.draft import Draft
from game.session.store.places import Place, PlaceKind
from game.session.worlds import main_entries

NUMBER = re.compile(r"^\d+-")  # that gives a file its place in a world


def last_visit(session: Session) -> Mode | Draft | Place | None:
    """What the player last had open, if the pack offers it; for a newcomer the first level, if
    there is one. A pack that is being made is given as its place."""
    pack, place = session.pack, session.places.last()
    if place and not pack.live:  # levels named on the command line always come first
        if ExtraMode.EDITOR in pack.info.modes:
            if place.kind is PlaceKind.DRAFT:
                return session.drafts.open(place.name)
            is_stored = session.records.text(pack_records.PREFIX + place.name) is not None
            if place.kind is PlaceKind.PACK_DRAFT and is_stored:
                return place
        if (mode := _mode_at(place)) and _is_offered(mode, pack):
            return mode
    entries = (_entries_named(pack, place.name) if place else []) or main_entries(pack)
    return PackLevel.of(entries[0]) if entries else None


def current_entry(session: Session) -> Entry | None:
    """Where John stands on the map: at the pack's level that was open last, even if a daily or a
    draft was opened since; or else at the main path's first unsolved level, or at its end. None
    only if the pack is empty."""
    pack = session.pack
    last_open = _entries_named(pack, session.places.last_entry_name())
    entries = last_open or session.milestones.unsolved(pack) or main_entries(pack)[-1:]
    return entries[0] if entries else None


def recent_levels(session: Session) -> Iterator[Mode]:
    """Every level from outside the pack that the player has opened, latest first, but for those
    of a mode that the pack does not offer."""
    modes = map(_mode_at, session.places.recent())
    return (mode for mode in modes if mode and _is_offered(mode, session.pack))


def _is_offered(mode: Mode, pack: Pack) -> bool:
    return mode.extra_mode is None or mode.extra_mode in pack.info.modes


def _entries_named(pack: Pack, name: str) -> list[Entry]:
    """The entries that match a stored name: by their whole path, or else by file name (as after a
    move to another world), or else by file name without its number."""
    for same in str, _file_name, _unnumbered:
        if found := [entry for entry in pack.entries if same(entry.name) == same(name)]:
            return found
    return []


def _file_name(name: str) -> str:
    return PurePosixPath(name).name


def _unnumbered(name: str) -> str:
    return NUMBER.sub("", _file_name(name))


def _mode_at(place: Place) -> Mode | None:
    """The mode at a place that holds its own level. With a damaged name, it is standalone."""
    level = place.level
    if level is None:
        return None
    try:
        if place.kind is PlaceKind.DAILY:
            return Daily(level, date.fromisoformat(place.name))
        if place.kind is PlaceKind.ENDLESS:
            return Endless(level, int(place.name))
    except ValueError:
        return Standalone(level)
    return Standalone(level, place.challenge)
