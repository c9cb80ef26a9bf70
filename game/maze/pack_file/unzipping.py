"""The files in a zip, which is untrusted. They are unpacked into memory, never onto a disk."""

import io
import re
import stat
import struct
import zlib
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from pathlib import PurePath
from posixpath import basename, dirname
from typing import NamedTuple
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.maze.disk import is_passed_over
from game.maze.errors import InputError, escaped
from game.maze.pack_file.contents import Files, level_names, pack_file_name
from game.maze.pack_info import PACK_FILE

MEGABYTE = 1_000_000
MAX_ZIP_BYTES = MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_ENTRIES = 5000  # Finder adds one for each file
MAX_PATH = 400  # characters
ENTRY_SIGNATURE = b"PK\x01\x02"  # starts each entry in a zip's list of its files
ENCRYPTED, UTF8_NAME = 0x1, 0x800  # an entry's flags
MODE_SHIFT = 16  # an entry's Unix mode is in the high half of its attributes
ABSOLUTE = re.compile(r"/|[A-Za-z]:/")
THUMBNAIL_FILES = ("thumbs.db", "desktop.ini")  # Explorer's own
SITE_PAGE = "index.html"
# What zipfile raises for damage, depending on where that is.
DAMAGE = BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError, RuntimeError

DAMAGED = "This zip is damaged or cut off, or is no zip."
PUBLISHED = (
    "This zip is a published game, to be uploaded to a site. "
    "To play or edit its pack here, open the zip that Save gives."
)


class Unzipped(NamedTuple):
    name: str  # of the folder that was zipped, or else of the zip
    files: Files
    left_out: list[str]  # a warning for each entry that is unsafe to use


def unzip(data: bytes, name: str) -> Unzipped:
    """The files of a zipped pack. Raises InputError, before unpacking if it is past a limit."""
    if len(data) > MAX_ZIP_BYTES:
        raise InputError(f"A pack's zip is at most {MAX_ZIP_BYTES // MEGABYTE} MB.")
    if data.count(ENTRY_SIGNATURE) > MAX_ENTRIES:  # counted so, since even listing them is slow
        raise InputError(f"A pack's zip has at most {MAX_ENTRIES:,} files and folders.")
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            entries, left_out = _safe_entries(archive, name)
            paths = _of_the_pack(entries)
            top = _top_folder(paths)
            inside = {path.removeprefix(top): entries[path] for path in paths if path != top}
            _check(inside)
            files = {path: _unpack(archive, entry) for path, entry in inside.items()}
    except InputError:
        raise
    except DAMAGE:
        raise InputError(DAMAGED) from None
    return Unzipped(basename(top.rstrip("/")) or PurePath(name).stem, files, left_out)


def is_safe_path(path: str) -> bool:
    """Whether a path leads to a place inside the pack."""
    return not ABSOLUTE.match(path) and ".." not in path.split("/")


def _safe_entries(archive: ZipFile, name: str) -> tuple[dict[str, ZipInfo], list[str]]:
    """The entries by their paths, and a warning for each of the others."""
    entries: dict[str, ZipInfo] = {}
    left_out = []
    for entry in archive.infolist():
        written = _written_name(entry)
        path = "/".join(part for part in written.split("/") if part not in ("", "."))
        if written.endswith("/"):
            path += "/"
        if not is_safe_path(written):
            cause = "it leads outside the pack"
        elif stat.S_ISLNK(entry.external_attr >> MODE_SHIFT):
            cause = "it is a link"
        elif len(path) > MAX_PATH:
            cause = f"its path has over {MAX_PATH} characters"
        elif path in entries and not path.endswith("/"):
            cause = "an earlier file has the same name"
        else:
            if path.rstrip("/"):
                entries[path] = entry
            continue
        left_out.append(escaped(f"{name}: warning: {written[:MAX_PATH]} is left out, as {cause}"))
    return entries, left_out


def _written_name(entry: ZipInfo) -> str:
    """An entry's name, the same whichever system zipped it."""
    name = entry.filename
    if not entry.flag_bits & UTF8_NAME:
        with suppress(UnicodeError):  # Finder writes UTF-8 without saying so; Explorer, cp437
            name = name.encode("cp437").decode()
    return normalize("NFC", name.replace("\\", "/"))


def _of_the_pack(paths: Collection[str]) -> list[str]:
    """The files and the empty folders, less what is hidden or was added by the system."""
    listings: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        listings[dirname(path)].add(basename(path))

    def belongs(path: str) -> bool:
        folder = ""
        for part in path.split("/"):
            if is_passed_over(part, listings.get(folder, ())) or part.lower() in THUMBNAIL_FILES:
                return False
            folder = f"{folder}/{part}" if folder else part
        return True

    own = sorted(filter(belongs, paths))
    # Sorted, what a folder holds comes right after it.
    return [
        path
        for path, following in zip(own, [*own[1:], ""], strict=False)
        if not (path.endswith("/") and following.startswith(path))
    ]


def _top_folder(paths: list[str]) -> str:
    """The folder that was zipped, ending in "/", or nothing if its contents were."""
    top = ""
    while len(tops := {path.removeprefix(top).partition("/")[:2] for path in paths}) == 1:
        [(folder, slash)] = tops
        if not slash:
            break
        top += folder + slash
    # Unpacking and zipping again may add folders. With no `pack.toml`, the inner ones are worlds.
    if any(path.lower() == top.lower() + PACK_FILE for path in paths):
        return top
    return "".join(top.partition("/")[:2])


def _check(entries: dict[str, ZipInfo]) -> None:
    """Raises InputError unless these are a pack's, and are within the limits."""
    has_settings = pack_file_name(entries) is not None
    if not has_settings and SITE_PAGE in entries and any(n.endswith(".xz") for n in entries):
        raise InputError(PUBLISHED)
    if not has_settings and not level_names(entries):
        raise InputError(f"This zip is no pack: it has no level files, and no {PACK_FILE}.")
    if sum(entry.file_size for entry in entries.values()) > MAX_UNPACKED_BYTES:
        raise InputError(f"A pack's zip unpacks to at most {MAX_UNPACKED_BYTES // MEGABYTE} MB.")
    for entry in entries.values():
        if entry.flag_bits & ENCRYPTED:
            raise InputError("This zip has a password. Zip the pack again without one.")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError("This zip uses an unusual compression. Zip it again with Deflate.")


def _unpack(archive: ZipFile, entry: ZipInfo) -> bytes:
    """An entry's bytes. One that understates its size is cut off there, and fails its checksum."""
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)
