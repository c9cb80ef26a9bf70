"""The latest import that was not finished, so that a reload loses none of its legend."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import NamedTuple

from game.maze import MAX_CHESTS
from game.maze.tiles import SYMBOLS
from game.session.files import File, Origin
from game.session.store.records import Records
from game.session.store.schema import digest

MOST_FILE_BYTES = 500_000  # a browser has about 5 MB for everything, and drafts matter more
NO_SCATTER = -1


class Reading(NamedTuple):
    """How the designer has asked for a file to be read. A size or a crop is as it is typed."""

    layer: str | None = None
    size: str = ""
    crop: str = ""


class Choices(NamedTuple):
    named: Mapping[str, str]  # the designer's tile for each token; a new reading keeps them
    scatter: int | None = None  # how many chests to place at random, if any
    scatter_seed: int = 0
    reading: Reading = Reading()


class Interrupted(NamedTuple):
    """An import whose preview was open when the game was closed."""

    file_name: str
    file: File | None  # None if it was too large to store


class LastImport:
    def __init__(self, records: Records, game_id: str) -> None:
        """`game_id` names the site and the pack, since several may share one storage."""
        self._records, self._key = records, f"import/{digest(game_id)}"

    def note(self, file: File, choices: Choices) -> None:
        """Records that a file's preview is open, with these choices."""
        self._records.write(
            self._key,
            file=file.name,
            data=b64encode(file.data).decode() if len(file.data) <= MOST_FILE_BYTES else "",
            digest=file.origin.seen,
            layer=choices.reading.layer or "",
            size=choices.reading.size,
            crop=choices.reading.crop,
            tokens=list(choices.named),
            symbols=list(choices.named.values()),
            scatter=NO_SCATTER if choices.scatter is None else choices.scatter,
            seed=choices.scatter_seed,
            open=True,
        )

    def note_closed(self) -> None:
        """Drops the copy of the file. The choices stay, in case the file is opened again."""
        if self._records.read(self._key):
            self._records.write(self._key, data="", open=False)

    def forget(self) -> None:
        self._records.remove(self._key)

    def interrupted(self) -> Interrupted | None:
        record = self._records.read(self._key)
        if not (record and record["open"]):
            return None
        try:
            file = File(record["file"], b64decode(record["data"]))
        except ValueError:
            file = File(record["file"], b"")
        is_whole = file.origin.seen == record["digest"]
        return Interrupted(Origin(file.name).file_name, file if is_whole else None)

    def choices_for(self, file: File) -> Choices:
        """The choices that were last made for a file with the same bytes, if any."""
        record = self._records.read(self._key)
        if not record or record["digest"] != file.origin.seen:
            return Choices({})
        pairs = zip(record["tokens"], record["symbols"], strict=False)
        named = {token: symbol for token, symbol in pairs if symbol in set(SYMBOLS)}
        scatter = record["scatter"] if 0 <= record["scatter"] <= MAX_CHESTS else None
        reading = Reading(record["layer"] or None, record["size"], record["crop"])
        return Choices(named, scatter, record["seed"], reading)
