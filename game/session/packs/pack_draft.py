"""A pack being designed, with its undo history and the zip that it was opened from, if any."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from game.design.packs.outline import DraftWorld, Outline
from game.design.packs.report import PackReport
from game.maze import InputError, Level
from game.maze.formats import parse_unfinished
from game.maze.pack_file.archive import write_zip
from game.maze.pack_file.contents import PackContents, workbooks_in
from game.maze.pack_info import ExtraMode, PackInfo, WorldInfo, WorldLook
from game.maze.packs import Pack
from game.session.packs import checks, laying_out, mending, outline_text
from game.session.packs.source import Source
from game.session.store import draft_history, pack_records
from game.session.store.draft import PREFIX as DRAFT_PREFIX
from game.session.store.draft import Draft
from game.session.store.drafts import NEW_LEVEL, Drafts
from game.session.store.pack_records import PREFIX
from game.session.store.records import Records
from game.session.store.schema import Record, digest, now
from game.session.worlds import world_title


class PackDraft:
    """Worlds go by their `key`, and levels by their drafts' names. To edit a level, open
    `draft(name)`, and `sync` afterwards. A level from a zip has no stored draft until then, so a
    large pack does not fill the list of drafts.

    Each change is one undo, and is stored at once. It is made to what is stored now, so it keeps
    another tab's changes; and it does nothing if that tab has removed what it names.
    """

    def __init__(self, records: Records, drafts: Drafts, name: str, record: Record) -> None:
        """Raises ValueError if the record is damaged."""
        self.name = name
        self._records, self._drafts = records, drafts
        self._source = Source.read(record)
        self._originals = {name: entry.level for name, entry in self._source.entries.items()}
        self._report: PackReport | None = None
        self._parsed: dict[str, Level] = {}  # by text
        self._load(record)

    # What it holds.

    @property
    def info(self) -> PackInfo:
        """Its title, author, description, ending and modes. The worlds are in `worlds`."""
        return self.outline.info

    @property
    def info_with_worlds(self) -> PackInfo:
        """Its info as it is saved, with each world and its folder, on which a look may depend."""
        return self.info._replace(worlds=laying_out.world_infos(self.outline, self._source))

    @property
    def title(self) -> str:
        """What to call it, which is never empty."""
        return pack_records.title_of(self._record)

    @property
    def worlds(self) -> tuple[DraftWorld, ...]:
        return self.outline.worlds

    def world_title(self, key: str) -> str:
        """What a player would see a world called."""
        infos = laying_out.world_infos(self.outline, self._source)
        folder = next(i.folder for w, i in zip(self.worlds, infos, strict=True) if w.key == key)
        return world_title(Pack(self.title, (), info=self.info._replace(worlds=infos)), folder)

    def level(self, name: str) -> Level:
        return self._levels[name]

    def level_title(self, name: str) -> str:
        """What a player would see a level called."""
        return self.outline.level_title(name, self._levels[name])

    @property
    def broken(self) -> dict[str, str]:
        """The error of each file of its zip that could not be read, by the file's name. Such a
        file is saved as it came, until it is mended or discarded."""
        return laying_out.broken_in(self.outline, self._source)

    @property
    def has_levels_from_zip(self) -> bool:
        """Whether any of its levels came from its zip or link."""
        return not self._originals.keys().isdisjoint(self._levels)

    @property
    def has_workbooks(self) -> bool:
        """Whether writing its `contents` needs openpyxl, which a browser has to fetch first."""
        return bool(workbooks_in(self._source.contents.kept))

    @property
    def at_risk(self) -> bool:
        """Whether storage has yet to take it, or any of its levels."""
        keys = [PREFIX + self.name, *(DRAFT_PREFIX + name for name in self._levels)]
        return any(map(self._records.unsaved, keys))

    @property
    def report(self) -> PackReport:
        """The report on it as it is now. A change or a `sync` that finds one gives a new report,
        whose `work_out` has then to be started."""
        if self._report is None:
            self._report = PackReport(self.outline, self._levels)
        return self._report

    def contents(self) -> PackContents:
        """What its zip would hold. Whatever came from a zip and is unchanged stays as it was."""
        self.sync()
        contents = laying_out.contents_of(self.outline, self._levels, self._source)
        return replace(contents, name=contents.name or self.title)

    def pack(self) -> Pack:
        """The pack to play or to publish, as it would be read from its zip, but with no broken
        file or flawed level. It may have no level. Raises InputError if it is too large."""
        contents = self.contents()
        if not contents.entries:
            return Pack(contents.name, (), info=contents.info)
        # Their levels are in the entries, so workbooks can be left out, and openpyxl with them.
        workbooks = workbooks_in(contents.kept)
        kept = {file: data for file, data in contents.kept.items() if file not in workbooks}
        saved = checks.read_back(write_zip(replace(contents, kept=kept)), contents)
        return replace(saved.pack(contents.name), broken={})

    def sync(self) -> bool:
        """Loads what the editor or another tab has changed, and returns whether there was any.
        If another tab has deleted the pack, the next change here stores it again."""
        before = self.outline, self._levels, self._report
        try:
            self._load(self._records.read(PREFIX + self.name) or self._record)
        except ValueError:
            self._records.set_aside(PREFIX + self.name)
        if (self.outline, self._levels) != before[:2]:
            return True
        self._report = before[2]
        return False

    # The pack's own settings.

    def set_text(self, field: str, text: str) -> None:
        """Sets its "title", "author", "description" or "ending". Raises InputError if that is
        too long."""
        self._set_info(**{field: checks.text(field, text)})

    def set_modes(self, modes: Iterable[ExtraMode]) -> None:
        chosen = set(modes)
        self._set_info(modes=tuple(mode for mode in ExtraMode if mode in chosen))

    # Worlds.

    def add_world(self, title: str = "", index: int | None = None, look: WorldLook = "") -> str:
        """Adds an empty world, last unless an index is given, and returns its key. Raises
        InputError if the title is too long."""
        info = WorldInfo("", checks.text("title", title), checks.look(look))
        outline = self._latest()
        key = digest(f"{now()} {self._record['outline']}")
        self._revise(outline.with_world(DraftWorld(key, info), index))
        return key

    def remove_world(self, key: str) -> None:
        """Removes a world. Its levels stay as drafts."""
        if world := self._latest().world(key):
            for name in world.levels:
                self._store_draft(name)
            self._revise(self.outline.without_world(key))

    def move_world(self, key: str, index: int) -> None:
        """Moves a world so that it has this index."""
        if world := self._latest().world(key):
            self._revise(self.outline.with_world(world, index))

    def set_world_text(self, key: str, field: str, text: str) -> None:
        """Sets a world's "title", "intro" or "relic". Raises InputError if that is too long."""
        self._set_world_info(key, **{field: checks.text(field, text)})

    def set_look(self, key: str, look: WorldLook) -> None:
        """Gives a world a built-in look's name, colours, or with "" the usual look. Raises
        InputError if there is no such look or colour."""
        self._set_world_info(key, look=checks.look(look))

    def set_side(self, key: str, side: bool) -> None:
        self._set_world_info(key, side=side)

    # Levels.

    def draft(self, name: str) -> Draft:
        """A level's draft, to open in the editor."""
        self._store_draft(name)
        return self._drafts.open(name)

    def add_levels(self, names: Iterable[str], world: str, index: int | None = None) -> None:
        """Puts drafts in a world, last unless an index is given. Any that is in the pack moves."""
        outline = self._latest()
        for offset, name in enumerate(names):
            outline = outline.with_level(name, world, None if index is None else index + offset)
        self._revise(outline)

    def new_level(self, world: str, level: Level = NEW_LEVEL, index: int | None = None) -> Draft:
        """Puts a new draft in a world, and returns it."""
        draft = self._drafts.add(level)
        self.add_levels([draft.name], world, index)
        return draft

    def move_level(self, name: str, world: str, index: int | None = None) -> None:
        """Moves a level so that it has this index in a world, or is its last."""
        if self._latest().world_of(name):
            self._revise(self.outline.with_level(name, world, index))

    def shift_level(self, name: str, by: int) -> None:
        """Moves a level one place later if `by` is 1, or earlier if it is -1. From a world's edge
        it goes to the near edge of the next world."""
        if (world := self._latest().world_of(name)) is None:
            return
        index, beside = world.levels.index(name) + by, self.worlds.index(world) + by
        if 0 <= index < len(world.levels):
            self.move_level(name, world.key, index)
        elif 0 <= beside < len(self.worlds):
            self.move_level(name, self.worlds[beside].key, 0 if by > 0 else None)

    def remove_level(self, name: str) -> None:
        """Takes a level out of the pack. It stays as a draft."""
        if self._latest().world_of(name):
            self._store_draft(name)
            self._revise(self.outline.without_levels({name}))

    # Broken files.

    def can_mend(self, file: str) -> bool:
        """Whether a grid can be made out in one of the `broken` files."""
        return self._salvaged(file) is not None

    def mend(self, file: str) -> Draft:
        """Replaces a `broken` file by a draft of what can be made out in it, in the file's place,
        and returns that for the editor. Raises InputError unless it `can_mend`."""
        outline, level = self._latest(), self._salvaged(file)
        if level is None:
            raise InputError(f"No level can be made out in {file}.")
        draft = self._drafts.add(level)
        self._revise(mending.in_place_of(file, draft.name, outline, self._source))
        return draft

    def discard(self, file: str) -> None:
        """Leaves a `broken` file out of the pack."""
        outline = self._latest()
        if file in self.broken:
            self._revise(outline.discarding(file))

    # History. A level's own changes are undone in the editor.

    @property
    def can_undo(self) -> bool:
        return bool(self._record["past"])

    @property
    def can_redo(self) -> bool:
        return bool(self._record["future"])

    def undo(self) -> None:
        self._apply_last("past", inverses="future")

    def redo(self) -> None:
        self._apply_last("future", inverses="past")

    def _latest(self) -> Outline:
        self.sync()
        return self.outline

    def _set_info(self, **fields: Any) -> None:
        outline = self._latest()
        self._revise(replace(outline, info=outline.info._replace(**fields)))

    def _set_world_info(self, key: str, **fields: Any) -> None:
        if world := self._latest().world(key):
            info = world.info._replace(**fields)
            self._revise(self.outline.with_changed(world._replace(info=info)))

    def _salvaged(self, file: str) -> Level | None:
        data = self._source.contents.kept.get(file) if file in self.broken else None
        return mending.salvaged(file, data) if data else None

    def _store_draft(self, name: str) -> None:
        """Gives a level a stored draft if it has none: it is from the zip, or has been deleted by
        another tab since the last `sync`."""
        if name in self._levels and self._records.read(DRAFT_PREFIX + name) is None:
            self._drafts.add(self._levels[name], name)

    def _revise(self, outline: Outline) -> None:
        if outline != self.outline:
            self._store(outline, "past", future=[])

    def _apply_last(self, patches: str, inverses: str) -> None:
        """`patches` and `inverses` are fields of the record."""
        self.sync()
        if not self._record[patches]:
            return
        *earlier, last = self._record[patches]
        try:
            outline = outline_text.read(outline_text.patched(self._record["outline"], last))
        except ValueError:
            self._write(self._record | {patches: []})  # each older patch needs the damaged one
        else:
            self._store(outline, inverses, **{patches: earlier})

    def _store(self, outline: Outline, inverses: str, **others: list[str]) -> None:
        """Stores an outline, and adds the way back to the history in the field `inverses`."""
        fields = outline_fields(outline, self._source)
        back = outline_text.patch_from(fields["outline"], to=self._record["outline"])
        fields[inverses] = draft_history.latest([*self._record[inverses], back])
        self._write(self._record | fields | others | {"saved": now()})

    def _write(self, record: Record) -> None:
        self._records.write(PREFIX + self.name, **record)
        self._load(record)

    def _load(self, record: Record) -> None:
        """Takes a record, less the levels whose drafts are gone. Raises ValueError."""
        outline = outline_text.read(record["outline"])
        stored, parsed = set(self._records.keys(DRAFT_PREFIX)), {}
        levels = {name: self._originals[name] for name in pack_records.originals(record)}
        for name in outline.levels:
            key = DRAFT_PREFIX + name
            if key in stored and (draft := self._records.read(key)):
                text = draft["level"]
                try:
                    levels[name] = parsed[text] = self._parsed.get(text) or parse_unfinished(text)
                except InputError:
                    self._records.set_aside(key)
        self._record, self._parsed, self._report = record, parsed, None
        self._levels = {name: level for name in outline.levels if (level := levels.get(name))}
        self.outline = outline.without_levels(set(outline.levels).difference(self._levels))


def outline_fields(outline: Outline, source: Source) -> Record:
    """A pack's outline as its record holds it, with what `pack_records` reads without it."""
    infos = laying_out.world_infos(outline, source)
    worlds = zip(outline.worlds, infos, strict=True)
    return {
        "outline": outline_text.written(outline),
        "title": outline.info.title,
        "drafts": outline.levels,
        "folders": [info.folder for world, info in worlds for _ in world.levels],
        "info": json.dumps(outline.info._replace(worlds=infos)),
    }
