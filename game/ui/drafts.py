"""The editor's drafts. Each is stored as it changes, so opening another loses nothing."""

from __future__ import annotations

from time import time_ns

from game.maze import InputError, Level, format_level, parse_level
from game.ui.host import NO_ORIGIN, Origin
from game.ui.progress import Progress, Record, digest


class Draft:
    """A level being designed, with its undo history and the file that it belongs to, if any."""

    def __init__(self, progress: Progress, level: Level, origin: Origin = NO_ORIGIN) -> None:
        self.level, self.origin = level, origin
        self.name = digest(str(time_ns()))
        self.past: list[Level] = []
        self.future: list[Level] = []
        self._progress = progress
        self._stored = format_level(level)
        self._filed = digest(self._stored)  # of the level as its file has it

    @classmethod
    def of(cls, progress: Progress, level: Level, origin: Origin = NO_ORIGIN) -> Draft:
        """A stored draft of a level: one that is just like it, or else a new one."""
        draft = cls(progress, level, origin)
        for name, record in listed(progress).items():
            if (record["level"], record["file"]) == (draft._stored, origin.name):
                draft.name = name
        draft.store()
        return draft

    @classmethod
    def stored(cls, progress: Progress, name: str | None = None) -> Draft:
        """The draft of this name, or else the latest, or else a new one."""
        for key, record in sorted(listed(progress).items(), key=lambda item: item[0] != name):
            try:
                level = parse_level(record["level"], "draft.maze")
            except InputError:
                progress.set_aside(f"draft/{key}")
            else:
                draft = cls(progress, level, Origin(record["file"], record["seen"]))
                draft.name, draft._stored, draft._filed = key, record["level"], record["filed"]
                return draft
        return cls.of(progress, Level.blank(11, 9))

    @property
    def unsaved(self) -> bool:
        """Whether it has changes that its file lacks."""
        return bool(self.origin.name) and digest(self._stored) != self._filed

    def change(self, level: Level) -> None:
        if level != self.level:
            self.past.append(self.level)
            self.level, self.future = level, []
            self.store()

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def saved(self, origin: Origin) -> None:
        self.origin, self._filed = origin, digest(self._stored)
        self.store()

    def store(self) -> None:
        """Stores the draft, under a new name if another tab has changed it meanwhile."""
        theirs = self._progress.read(f"draft/{self.name}")
        if theirs and theirs["level"] != self._stored:
            self.name = digest(str(time_ns()))
        self._stored = format_level(self.level)
        file = {"file": self.origin.name, "seen": self.origin.seen, "filed": self._filed}
        self._progress.write(
            f"draft/{self.name}", level=self._stored, saved=time_ns() // 1000, **file
        )

    def _travel(self, source: list[Level], target: list[Level]) -> None:
        if source:
            target.append(self.level)
            self.level = source.pop()
            self.store()


def listed(progress: Progress) -> dict[str, Record]:
    """The stored drafts by name, latest first."""
    records = ((key.removeprefix("draft/"), progress.read(key)) for key in progress.keys("draft/"))
    return dict(sorted(((n, r) for n, r in records if r), key=lambda item: -item[1]["saved"]))
