"""All records as one file, to move them to another browser or machine."""

import json
import re

from game.maze import InputError
from game.session.files import File
from game.session.records import VERSION, Records, digest, kind_of, parse

FORMAT = "treasure-maze-progress"
FILE_NAME = f"{FORMAT}.json"
MAX_EXPORT_BYTES = 20_000_000
SAFE_KEY = re.compile(r"[a-z]+(/[a-z0-9-]{1,40})?")  # on the desktop a key names a file


def export(records: Records) -> bytes:
    texts = {key: records.text(key) for key in records.keys()}  # noqa: SIM118 - not a dict
    stored = {key: text for key, text in texts.items() if text is not None}
    return json.dumps({"format": FORMAT, "version": VERSION, "records": stored}).encode()


def is_export(file: File) -> bool:
    return file.name.lower().endswith(".json")


def merge(records: Records, data: bytes) -> int:
    """Adds an export to what is here, losing nothing of either, and counts its results."""
    texts = _read(data)
    for key, text in texts.items():
        theirs = parse(key, text) if SAFE_KEY.fullmatch(key) else None
        if theirs is None:
            records.keep_aside(key, text)
            continue
        ours = records.read(key)
        if ours is None:
            records.write(key, **theirs)
        elif kind_of(key) == "best":  # which is best shows only once they are replayed
            unaided = sorted({*ours["unaided"], *theirs["unaided"]})
            helped = sorted({*ours["helped"], *theirs["helped"]})
            records.write(key, unaided=unaided, helped=helped)
        elif kind_of(key) == "draft" and ours["level"] != theirs["level"]:
            records.write(f"draft/{digest(text)}", **theirs)
    return sum(kind_of(key) == "best" for key in texts)


def _read(data: bytes) -> dict[str, str]:
    """The text of each record in an export. Raises InputError."""
    not_an_export = InputError("This is not a progress file from Treasure Maze.")
    if len(data) > MAX_EXPORT_BYTES:
        raise not_an_export
    try:
        content = json.loads(data)
        kind, version, texts = content["format"], content["version"], content["records"]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise not_an_export from None
    if kind != FORMAT:
        raise not_an_export
    if version != VERSION:
        raise InputError("This progress file is from a newer Treasure Maze.")
    if not isinstance(texts, dict) or not all(isinstance(text, str) for text in texts.values()):
        raise not_an_export
    return texts
