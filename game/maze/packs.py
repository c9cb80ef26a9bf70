"""A pack is the levels on offer: the campaign, or a designer's file, folder or zip."""

import json
import re
from dataclasses import astuple, dataclass, field
from typing import NamedTuple

from game.maze.level import Level, counted
from game.maze.pack_info import PackInfo

CAMPAIGN_NAME = "campaign"  # a pack's name is part of the keys of its stored records
MAZE_NUMBER = re.compile(r" \d+$")  # ends an entry's name if its file holds several levels


def numbered_title(number: int | str) -> str:
    """What a level with no title is called, by its place in its world."""
    return f"Level {number}"


class Entry(NamedTuple):
    """A level in a pack. Its name is its file's path there; its world, the folder in that path."""

    name: str
    level: Level

    @property
    def world(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def file(self) -> str:
        return MAZE_NUMBER.sub("", self.name)


@dataclass(frozen=True)
class Pack:
    name: str
    entries: tuple[Entry, ...]
    broken: dict[str, str] = field(default_factory=dict)  # each unreadable file's name and error
    live: bool = False  # whether it follows files on disk
    info: PackInfo = field(default_factory=PackInfo)

    @property
    def errors(self) -> tuple[str, ...]:
        return tuple(self.broken.values())

    def error_for(self, entry_name: str | None) -> str | None:
        """The error to show over an entry: its own file's if that is broken, or else the first.
        Its first line also says how many other files are broken."""
        if not self.broken:
            return None
        own_file = MAZE_NUMBER.sub("", entry_name or "")
        error = self.broken.get(own_file, self.errors[0])
        others = len(self.broken) - 1
        remark = f" (and {counted(others, 'other broken file')})" if others else ""
        first_line, *rest = error.split("\n")
        return "\n".join([first_line + remark, *rest])

    def to_json(self) -> str:
        entries = [(name, astuple(level)) for name, level in self.entries]
        return json.dumps([self.name, entries, self.broken, self.live, self.info])

    @classmethod
    def from_json(cls, text: str) -> "Pack":
        name, listed, broken, live, info = json.loads(text)
        entries = [Entry(path, Level(tuple(rows), *fields)) for path, (rows, *fields) in listed]
        return cls(name, tuple(entries), broken, live, PackInfo.from_lists(info))
