"""All the packs that are being designed."""

from collections import Counter
from datetime import datetime
from itertools import count
from time import time_ns
from typing import NamedTuple

from game.design.packs.outline import DraftWorld, Outline
from game.maze.pack_file.contents import PackContents, workbooks_in
from game.maze.pack_file.layout import files_of
from game.maze.pack_info import BUILT_IN_LOOKS, PackInfo, WorldInfo
from game.session.packs import checks
from game.session.packs.laying_out import folders_of
from game.session.packs.pack_draft import PackDraft, outline_fields
from game.session.packs.source import Source
from game.session.store import draft, pack_records
from game.session.store.drafts import Drafts, saved_time
from game.session.store.pack_records import PREFIX
from game.session.store.records import Records
from game.session.store.schema import Record, blank, digest, now

NO_ROOM = (
    "There is no room to keep this pack here. You can work on it, but save it before you leave."
)


class PackListing(NamedTuple):
    """What a list of packs shows of one."""

    name: str
    title: str  # never empty, and numbered if an older pack has it too
    saved: datetime
    levels: int


class PackDrafts:
    """It holds nothing itself, so one can be made wherever it is needed."""

    def __init__(self, records: Records, drafts: Drafts) -> None:
        self._records, self._drafts = records, drafts

    def listed(self) -> list[PackListing]:
        """Every pack, latest first."""
        stored, listings = set(self._records.keys(draft.PREFIX)), []
        for name, record in self._records.latest_first(PREFIX).items():
            originals = pack_records.originals(record)
            levels = sum(
                draft.PREFIX + level in stored or level in originals for level in record["drafts"]
            )
            title = pack_records.title_of(record)
            listings.append(PackListing(name, title, saved_time(record), levels))
        return _told_apart(listings)

    def new(self, title: str = "") -> PackDraft:
        """A new pack, with one world that is empty. Raises InputError if the title is too long."""
        world = DraftWorld("first", WorldInfo("", look=BUILT_IN_LOOKS[0]))
        outline = Outline(PackInfo(checks.text("title", title)), (world,))
        return self._add(self._new_name(), outline_fields(outline, Source()))

    def open(self, name: str) -> PackDraft | None:
        """The pack of this name, unless it is gone. One that is damaged is set aside."""
        record = self._records.read(PREFIX + name)
        try:
            return PackDraft(self._records, self._drafts, name, record) if record else None
        except ValueError:
            self._records.set_aside(PREFIX + name)
            return None

    def of(self, contents: PackContents) -> PackDraft:
        """A pack to edit, from what a zip holds. One that would be saved as the same files is
        reused. A new one is one record, so storage takes all of it or none; if none, it still
        opens, is `at_risk`, and the designer is told."""
        new_name = self._new_name()
        source = Source.of(contents, salt=new_name)
        fields = outline_fields(_outline_of(source), source) | source.fields
        for name, record in self._records.latest_first(PREFIX).items():
            pack = self.open(name) if record["title"] == fields["title"] else None
            if pack and _holds(pack, source.contents):
                return pack
        pack = self._add(new_name, fields)
        listed_as = next((each.title for each in self.listed() if each.name == pack.name), "")
        if listed_as not in ("", pack.title):
            self._records.tell(f'Another pack has this title. This one is listed as "{listed_as}".')
        if self._records.unsaved(PREFIX + pack.name):
            self._records.tell(NO_ROOM)
        return pack

    def delete(self, name: str) -> None:
        """Deletes a pack. Its levels stay as drafts, but for those that are as its zip had them."""
        record = self._records.read(PREFIX + name)
        if record is None:
            return
        self._records.remove(PREFIX + name)
        for level in set(record["drafts"]) - pack_records.used_drafts(self._records):
            stored = self._records.read(draft.PREFIX + level)
            if stored and stored["untouched"] and level in record["originals"]:
                self._records.remove(draft.PREFIX + level)

    def _new_name(self) -> str:
        """A name that sorts after those of older packs. A browser's clock is coarse."""
        names = (f"{moment:024x}" for moment in count(time_ns()))
        return next(name for name in names if self._records.text(PREFIX + name) is None)

    def _add(self, name: str, fields: Record) -> PackDraft:
        record = blank(PREFIX) | fields | {"saved": now()}
        self._records.write(PREFIX + name, **record)
        return PackDraft(self._records, self._drafts, name, record)


def _told_apart(listings: list[PackListing]) -> list[PackListing]:
    """The listings, with a number after each title that an older pack has too."""
    seen, titles = Counter[str](), {}
    for name, title, *_ in sorted(listings):  # names are in the order of their making
        seen[title] += 1
        titles[name] = f"{title} ({seen[title]})" if seen[title] > 1 else title
    return [listing._replace(title=titles[listing.name]) for listing in listings]


def _holds(pack: PackDraft, contents: PackContents) -> bool:
    """Whether a pack would be saved as the same files as these contents."""
    own = pack.contents()
    if [entry.level for entry in own.entries] != [entry.level for entry in contents.entries]:
        return False
    if pack.has_workbooks and not workbooks_in(contents.kept):  # openpyxl may not be here
        return False
    return own == contents or files_of(own) == files_of(contents)


def _outline_of(source: Source) -> Outline:
    contents = source.contents
    folders: dict[str, list[str]] = {folder: [] for folder in folders_of(contents)}
    for name, entry in source.entries.items():
        folders[entry.world].append(name)
    worlds = tuple(
        DraftWorld(digest(folder), contents.info.world(folder), tuple(levels), has_folder=True)
        for folder, levels in folders.items()
    )
    return Outline(contents.info._replace(worlds=()), worlds)
