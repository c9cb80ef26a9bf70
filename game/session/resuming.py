"""Going back to where the player was."""

from collections.abc import Iterator
from datetime import date
from pathlib import PurePosixPath

from game.maze.packs import Entry, Pack
from game.session.draft import Draft
from game.session.modes import Daily, Endless, Loose, Mode, PackLevel
from game.session.places import Kind, Place
from game.session.session import Session


def last_visit(session: Session) -> Mode | Draft | None:
    """What the player last had open; for a newcomer the first level, if there is one."""
    pack, place = session.pack, session.places.last()
    if place and not pack.live:  # levels named on the command line always come first
        if place.kind is Kind.DRAFT:
            return session.drafts.open(place.name)
        if mode := _mode_at(place):
            return mode
    entries = (_entries_named(pack, place.name) if place else []) or pack.entries
    return PackLevel.of(entries[0]) if entries else None


def recent_levels(session: Session) -> Iterator[Mode]:
    """Every level from outside the pack that the player has opened, latest first."""
    return filter(None, map(_mode_at, session.places.recent()))


def _entries_named(pack: Pack, name: str) -> list[Entry]:
    """The entry with a name, or else any whose file has been moved to another world."""
    exact = [entry for entry in pack.entries if entry.name == name]
    file_name = PurePosixPath(name).name
    return exact or [entry for entry in pack.entries if PurePosixPath(entry.name).name == file_name]


def _mode_at(place: Place) -> Mode | None:
    """The mode at a place that holds its own level. With a damaged name, it is a loose level."""
    level = place.level
    if level is None:
        return None
    try:
        if place.kind is Kind.DAILY:
            return Daily(level, date.fromisoformat(place.name))
        if place.kind is Kind.ENDLESS:
            return Endless(level, int(place.name))
    except ValueError:
        return Loose(level)
    return Loose(level, place.rival)
