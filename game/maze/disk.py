"""Files on disk: finding and reading levels, and writing a file safely."""

import errno
import os
import re
import stat
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path, PurePath

from game.maze.classify import parse_level, parse_levels
from game.maze.classify.foreign import is_workbook
from game.maze.errors import Defect, LevelError
from game.maze.formats.table import named_format
from game.maze.level import MAX_FILE_BYTES, Level

LOCK_PREFIX = "~"  # of an office program's lock file
NOT_LEVELS = ("readme.txt", "license.txt")
FINDER_FOLDER = "__MACOSX"  # where a Mac puts the attributes of the files that it zips
SITE_RECEIPT = ".treasure-maze.json"  # marks a folder that a site has been written to
SITE_NOTICES = ("NOTICES.txt", "licenses")  # the parts of a site that could pass for levels
PADDED_DIGITS = 12  # numbers in names are padded to this many, so that they sort as text
SCRATCH = re.compile(r"\.(.+)\.\d+\.part", re.DOTALL)  # with its target's name
WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def read_levels(path: str | Path) -> list[Level]:
    """Every level in a file. Raises LevelError."""
    return parse_levels(read_bytes(path), str(path))


def read_level(path: str | Path) -> Level:
    """The one level in a file. Raises LevelError."""
    return parse_level(read_bytes(path), str(path))


def read_bytes(path: str | Path, most: int = MAX_FILE_BYTES) -> bytes:
    """A file's content, or just enough of it to tell that it is too large."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise LevelError(str(path), [Defect(1, 1, f"cannot be read: {error.strerror}")]) from None


def level_files(path: Path) -> list[Path]:
    """A file itself, or the level files at any depth in a folder, in natural order (2 before 10).

    Links are followed, and each folder is listed once. A folder that cannot be listed and a link
    that leads nowhere may stand for levels, so they are listed as files, which fail to be read.
    """
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    folders = deque([path])
    listed = set()
    while folders:
        folder = folders.popleft()
        real = os.path.realpath(folder)
        if real in listed:
            continue
        listed.add(real)
        try:
            entries = _entries(folder)
        except OSError:
            files.append(folder)
            continue
        for entry in entries:
            child = folder / entry.name
            if entry.is_symlink() and not os.path.exists(child):  # noqa: PTH110, as it never raises
                files.append(child)
            elif not entry.is_dir():
                if is_level_file(entry.name):
                    files.append(child)
            elif entry.is_symlink():
                folders.append(child)  # last, so that a folder goes by its own name if it can
            else:
                folders.appendleft(child)
    return sorted(files, key=natural_order)


def check_writable(path: Path) -> None:
    """Raises OSError if what is at a path is not to be replaced: it is no file, or is read-only."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "this is not a file", str(path))
    if not mode & WRITE_BITS or not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "this file is read-only", str(path))


def write_atomically(path: Path, data: bytes) -> None:
    """Replaces a file so that a crash leaves the old content or the new, never a part."""
    check_writable(path)
    real = Path(os.path.realpath(path))
    scratch = real.with_name(f".{real.name}.{os.getpid()}.part")
    try:
        with scratch.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            scratch.chmod(real.stat().st_mode)
        scratch.replace(real)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def remove_leftovers(*paths: Path) -> None:
    """Deletes the scratch files that writes to these paths have left, if they were killed."""
    targets = {Path(os.path.realpath(path)) for path in paths}
    for folder in {target.parent for target in targets}:
        for file in folder.glob(".*.part"):
            if (found := SCRATCH.fullmatch(file.name)) and folder / found[1] in targets:
                with suppress(OSError):  # another user's must not stop the write
                    file.unlink()


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    """What is in a folder, by name, less what is hidden or was put there with a site."""
    with os.scandir(folder) as listing:
        entries = {entry.name: entry for entry in listing}
    return [entries[name] for name in sorted(entries) if not is_passed_over(name, entries)]


def is_passed_over(name: str, beside: Collection[str]) -> bool:
    """Whether a file or folder is no part of a pack, given the names in the same folder."""
    is_notice = name in SITE_NOTICES and SITE_RECEIPT in beside
    return name.startswith(".") or name == FINDER_FOLDER or is_notice


def is_level_file(name: str) -> bool:
    """Whether a file of this name, without its folders, is read for levels."""
    if name.startswith(LOCK_PREFIX) or name.lower() in NOT_LEVELS:
        return False
    return named_format(name) is not None or is_workbook(b"", name)


def natural_order(file: str | PurePath) -> list[str]:
    """The key by which a pack's files are sorted: whatever their case, and 2 before 10."""
    return [
        re.sub(r"\d+", lambda digits: digits[0].zfill(PADDED_DIGITS), part.lower())
        for part in PurePath(file).parts
    ]
