"""The zip or link that a pack was opened from, as it is stored with the pack. It never changes."""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from game.maze import format_level
from game.maze.pack_file.contents import PackContents
from game.maze.pack_file.writing import UNTITLED_STEM
from game.maze.pack_info import PackInfo
from game.maze.packs import Entry, Pack
from game.session.store.schema import Record, digest


@dataclass(frozen=True)
class Source:
    """A pack that was made in the game has an empty one."""

    contents: PackContents = field(default_factory=lambda: PackContents(PackInfo(), ()))
    entries: dict[str, Entry] = field(default_factory=dict)  # by the names of their drafts

    @classmethod
    def of(cls, contents: PackContents, salt: str) -> "Source":
        """The salt makes its drafts' names differ from those of any other pack."""
        entries = tuple(_as_designed(entry, contents) for entry in contents.entries)
        contents = replace(contents, entries=entries)
        return cls(contents, {digest(salt + entry.name): entry for entry in contents.entries})

    @classmethod
    def read(cls, record: Record) -> "Source":
        """Raises ValueError if the record is damaged."""
        if not record["source"]:
            return cls()
        try:
            pack = Pack.from_json(record["source"])
            kept = {file: b64decode(data) for file, data in json.loads(record["kept"]).items()}
            texts = [pack.name, *pack.broken.values(), *(entry.name for entry in pack.entries)]
        except (TypeError, AttributeError, LookupError, RecursionError) as error:
            raise ValueError("not a pack's source") from error
        if not all(isinstance(text, str) for text in texts):
            raise ValueError("not a pack's source")
        contents = PackContents(pack.info, pack.entries, pack.broken, kept, pack.name)
        return cls(contents, dict(zip(record["originals"], pack.entries, strict=True)))

    @property
    def fields(self) -> Record:
        """What a pack's record says of it."""
        contents = self.contents
        pack = Pack(contents.name, contents.entries, contents.broken, info=contents.info)
        kept = {file: b64encode(data).decode() for file, data in contents.kept.items()}
        return {
            "name": contents.name,
            "source": pack.to_json(),
            "kept": json.dumps(kept),
            "originals": list(self.entries),
        }

    @property
    def unread(self) -> dict[str, str]:
        """The errors of the broken files that gave no level. One with flaws does give one."""
        read = {entry.file for entry in self.contents.entries}
        return {file: error for file, error in self.contents.broken.items() if file not in read}


def _as_designed(entry: Entry, contents: PackContents) -> Entry:
    """A level that was saved with no title, without the one that reading gave it."""
    if not UNTITLED_STEM.fullmatch(PurePosixPath(entry.name).stem):
        return entry
    untitled = replace(entry.level, title="")
    is_untitled = contents.kept.get(entry.name) == format_level(untitled).encode()
    return entry._replace(level=untitled) if is_untitled else entry
