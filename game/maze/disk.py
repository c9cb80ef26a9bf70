"""Files on disk: finding and reading levels, and writing a file safely."""

import os
import re
from contextlib import suppress
from pathlib import Path

from game.maze.errors import Defect, LevelError
from game.maze.formats import named_format, parse_level, parse_levels
from game.maze.level import MAX_FILE_BYTES, Level

HIDDEN_PREFIXES = (".", "~")  # an office program's lock file starts with ~
NOT_LEVELS = ("readme", "license")
PADDED_DIGITS = 12  # numbers in names are padded to this many, so that they sort as text


def read_levels(path: str | Path) -> list[Level]:
    """Every level in a file. Raises LevelError."""
    return parse_levels(read_bytes(path), str(path))


def read_level(path: str | Path) -> Level:
    """The one level in a file. Raises LevelError."""
    return parse_level(read_bytes(path), str(path))


def read_bytes(path: str | Path) -> bytes:
    """A level file's content, or just enough of it to tell that it is too large."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise LevelError(str(path), [Defect(1, 1, f"cannot be read: {error.strerror}")]) from None


def level_files(path: Path) -> list[Path]:
    """A file itself, or the level files at any depth in a folder, in natural order (2 before 10).
    Hidden files, and a README or LICENSE beside the levels, are not levels."""
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        files.extend(Path(folder, name) for name in names if _is_level_file(name))
    return sorted(files, key=_natural_order)


def write_atomically(path: Path, data: bytes) -> None:
    """Replaces a file so that a crash leaves the old content or the new, never a part."""
    real = path.resolve()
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


def _is_level_file(name: str) -> bool:
    if name.startswith(HIDDEN_PREFIXES) or Path(name).stem.lower() in NOT_LEVELS:
        return False
    return named_format(name) is not None


def _natural_order(file: Path) -> list[str]:
    return [
        re.sub(r"\d+", lambda digits: digits[0].zfill(PADDED_DIGITS), part.lower())
        for part in file.parts
    ]
