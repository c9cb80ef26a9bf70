"""The editor's drafts. Each is stored as it changes, so opening another loses nothing."""

from __future__ import annotations

from time import time_ns

from game.design.edits import blank
from game.maze import InputError, Level, format_level, parse_level
from game.ui.progress import Progress, Record, digest


class Draft:
    """A level being designed, with its undo history and the file that it belongs to, if any."""

    def __init__(self, progress: Progress, level: Level, file: str = "", name: str = "") -> None:
        self.level, self.file = level, file
        self.name = name or digest(str(time_ns()))
        self.filed: Level | None = level if file and not name else None  # as its file has it
        self.past: list[Level] = []
        self.future: list[Level] = []
        self._progress = progress
        self._stored = format_level(level) if name else None

    @classmethod
    def stored(cls, progress: Progress, name: str | None = None) -> Draft:
        """The draft of this name, or else the latest, or else a new one."""
        records = listed(progress)
        for key in sorted(records, key=lambda key: key != name):
            try:
                return cls(
                    progress,
                    parse_level(records[key]["level"], "draft.maze"),
                    records[key]["file"],
                    key,
                )
            except InputError:
                progress.set_aside(f"draft/{key}")
        return cls(progress, blank(11, 9))

    def change(self, level: Level) -> None:
        if level != self.level:
            self.past.append(self.level)
            self.level, self.future = level, []
            self.store()

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def store(self) -> None:
        """Saves the draft, under a new name if another tab has changed it meanwhile."""
        theirs = self._progress.read(f"draft/{self.name}")
        if theirs and theirs["level"] != self._stored:
            self.name = digest(str(time_ns()))
        self._stored = format_level(self.level)
        self._progress.write(
            f"draft/{self.name}", level=self._stored, file=self.file, saved=time_ns() // 1000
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
