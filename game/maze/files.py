"""Level files of every format, told apart by their extension."""

import io
import os
import re
from contextlib import suppress
from pathlib import Path, PurePath

from game.maze.drawn import read_maze, read_sheet, write_maze, write_sheet
from game.maze.errors import Defect, InputError, LevelError
from game.maze.judge import read_judge, write_judge
from game.maze.level import MAX_FILE_BYTES, Level
from game.maze.tiles import JOHN

SHEETS = {".csv": ",", ".tsv": "\t"}
JUDGE_FILES = (".txt", ".in")
EXTENSIONS = (".maze", *JUDGE_FILES, *SHEETS)


def parse_levels(data: bytes | str, name: str = "<text>") -> list[Level]:
    """Every level in a file's content. Raises LevelError.

    The extension picks the format, but a `.txt` may hold a drawn grid, and pasted text anything.
    """
    if len(data) > MAX_FILE_BYTES:
        raise LevelError(name, [Defect(1, 1, "a level file is at most 1 MB")])
    try:
        text = data.decode("utf-8-sig") if isinstance(data, bytes) else data.removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        *above, line = error.object[: error.start].split(b"\n")
        defect = Defect(len(above) + 1, len(line) + 1, "this is not UTF-8 text: save it as UTF-8")
        raise LevelError(name, [defect]) from None
    extension = PurePath(name).suffix.lower()
    numbers = re.search(r'(?m)^[ \t"]*-?\d[\d."]*([,;\t])?', text)
    if extension in SHEETS or (extension not in EXTENSIONS and numbers and numbers[1]):
        return [read_sheet(text, name)]
    if extension == ".maze" or not numbers or JOHN in text[numbers.start() :]:
        return [read_maze(text, name)]
    stream = io.BytesIO(text.encode(errors="replace"))
    if levels := list(read_judge(stream.read, name, whole=True)):
        return levels
    raise LevelError(name, [Defect(1, 1, "no maze comes before the closing `0 0`")])


def parse_level(data: bytes | str, name: str = "<text>") -> Level:
    """The one level in a file's content. Raises LevelError, also if it holds several."""
    first, *others = parse_levels(data, name)
    if others:
        cause = f"holds {len(others) + 1} mazes where one is needed; `convert` splits them"
        raise LevelError(name, [Defect(1, 1, cause)])
    return first


def read_bytes(path: str | Path) -> bytes:
    """A level file's content, or just enough of it to tell that it is too large."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise LevelError(str(path), [Defect(1, 1, f"cannot be read: {error.strerror}")]) from None


def read_levels(path: str | Path) -> list[Level]:
    """Every level in a file. Raises LevelError."""
    return parse_levels(read_bytes(path), str(path))


def read_level(path: str | Path) -> Level:
    """The one level in a file. Raises LevelError."""
    return parse_level(read_bytes(path), str(path))


def format_level(level: Level, name: str = "level.maze") -> str:
    """A level in the format that a file name asks for."""
    extension = PurePath(name).suffix.lower()
    if extension in SHEETS:
        return write_sheet(level, SHEETS[extension])
    if extension in JUDGE_FILES:
        return write_judge([level])
    if extension == ".maze":
        return write_maze(level)
    raise InputError(f"{name}: a level file's name ends in one of {', '.join(EXTENSIONS)}")


def level_files(path: Path) -> list[Path]:
    """A file itself, or the level files at any depth in a folder, in natural order (2 before 10).
    Hidden files, and a README or LICENSE beside the levels, are not levels."""
    if not path.is_dir():
        return [path]
    found = []
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            stem, extension = PurePath(name).stem.lower(), PurePath(name).suffix.lower()
            if (
                extension in EXTENSIONS
                and stem[0] not in ".~"
                and stem not in ("readme", "license")
            ):
                found.append(Path(folder, name))
    return sorted(found, key=lambda file: [_natural(part) for part in file.parts])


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


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.lower())
