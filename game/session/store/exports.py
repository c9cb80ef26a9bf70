"""All records as one file, to move them to another browser or machine."""

import json
import re
from collections import Counter

from game.maze import InputError, counted
from game.maze.classify.foreign import EXPORT_FORMAT
from game.session.store.draft import PREFIX as DRAFT_PREFIX
from game.session.store.merging import ENDLESS_KEY, key_for_draft
from game.session.store.migrations import imported
from game.session.store.pack_records import with_renamed_drafts
from game.session.store.records import Records
from game.session.store.schema import VERSION, kind_of, parse

FILE_NAME = f"{EXPORT_FORMAT}.json"
MOST_MEGABYTES = 100  # room for a few packs of the largest size, with their kept files
MAX_EXPORT_BYTES = MOST_MEGABYTES * 1_000_000
SAFE_KEY = re.compile(r"[a-z]+(/[a-z0-9-]{1,40})?")  # on the desktop a key names a file
NOT_EXPORTED = "import", "clipboard"  # kinds of record

# An import's summary counts the records of some kinds, and names those under some keys.
COUNTED = {
    "best": "result",
    "run": "run",
    "daily": "daily maze",
    "recent": "recent level",
    "shelf": "played pack",
    "draft": "draft",
    "pack": "pack",
}
NAMED = {ENDLESS_KEY: "your place in Endless", "settings": "settings"}


def export(records: Records) -> bytes:
    """Every record but those that belong to this device."""
    keys = records.keys()
    texts = {key: records.text(key) for key in keys if kind_of(key) not in NOT_EXPORTED}
    stored = {key: text for key, text in texts.items() if text is not None}
    return json.dumps({"format": EXPORT_FORMAT, "version": VERSION, "records": stored}).encode()


def import_records(records: Records, data: bytes) -> set[str]:
    """Adds an export to what is here, losing nothing of either. Returns the keys that changed."""
    changed = set()
    new_names: dict[str, str] = {}  # of the drafts that differ from their namesakes here
    packs_last = sorted(_read(data).items(), key=lambda item: kind_of(item[0]) == "pack")
    for key, text in packs_last:
        arriving = parse(key, text) if SAFE_KEY.fullmatch(key) else None
        if arriving is None:
            records.copy_aside(key, text)
            continue
        if kind_of(key) == "draft" and (here := records.read(key)):
            if (own_key := key_for_draft(key, here, arriving)) != key:
                new_names[key.removeprefix(DRAFT_PREFIX)] = own_key.removeprefix(DRAFT_PREFIX)
        elif kind_of(key) == "pack":
            arriving = with_renamed_drafts(arriving, new_names)
        for new_key, record in imported(key, text, arriving, records).items():
            changed |= records.merge(new_key, record)
    return changed


def summary(changed: set[str]) -> str:
    """A sentence that says what an import brought, given the keys that it changed."""
    counts = Counter(map(kind_of, changed))
    parts = [counted(counts[kind], noun) for kind, noun in COUNTED.items() if counts[kind]]
    parts += [name for key, name in NAMED.items() if key in changed]
    if not parts:
        return "Everything in the file was here already."
    return f"It brought {', '.join(parts)}."


def _read(data: bytes) -> dict[str, str]:
    """The text of each record in an export. Raises InputError."""
    not_an_export = InputError("This is not a whole progress file from Treasure Maze.")
    if len(data) > MAX_EXPORT_BYTES:
        raise InputError(f"A progress file is at most {MOST_MEGABYTES} MB.")
    try:
        content = json.loads(data)
        kind, version, texts = content["format"], content["version"], content["records"]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise not_an_export from None
    if kind != EXPORT_FORMAT:
        raise not_an_export
    if version != VERSION:
        raise InputError("This progress file is from a newer Treasure Maze.")
    if not isinstance(texts, dict) or not all(isinstance(text, str) for text in texts.values()):
        raise not_an_export
    return texts
