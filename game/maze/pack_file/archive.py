"""A pack as one zip, which holds what its folder would."""

import io
from collections.abc import Callable
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from game.maze.errors import InputError
from game.maze.formats import format_level
from game.maze.pack_file.contents import (
    Files,
    PackContents,
    PackReader,
    by_world,
    level_names,
    settings_in,
    unfinished_entries,
    workbooks_in,
)
from game.maze.pack_file.layout import files_of
from game.maze.pack_file.unzipping import MODE_SHIFT, unzip
from game.maze.pack_file.writing import format_pack_file
from game.maze.pack_info import PACK_FILE

MAX_LEVELS = 2000
MAX_WORKBOOKS = 50  # each is a zip itself, and may unpack to far more than its size
UNIX, FILE_MODE, FOLDER_MODE = 3, 0o100644, 0o40755  # as an entry states them


def read_zip(data: bytes, name: str) -> PackContents:
    """What a zip holds. A broken file is named, with its place, and the rest is read.
    Raises InputError if the zip is damaged, is past a limit, or is no pack."""
    pack_name, files, left_out = unzip(data, name)
    reader, settings = PackReader(), settings_in(files)
    levels = load_levels(files, reader)
    broken = reader.read(pack_name, levels, settings).broken
    entries = [
        entry
        for file, held in levels.items()
        for entry in reader.load(file, held) or unfinished_entries(file, held)
    ]
    plain = {entry.name: format_level(entry.level) for entry in entries}
    plain[PACK_FILE] = format_pack_file(settings.info)
    worlds = {f"{world.folder}/" for world in settings.info.worlds}
    kept = {
        file: held
        for file, held in files.items()
        if file not in worlds and not (file in plain and held == plain[file].encode())
    }
    return PackContents(
        settings.info, by_world(entries, settings.info), broken, kept, pack_name, tuple(left_out)
    )


def write_zip(contents: PackContents, compression: int = ZIP_DEFLATED) -> bytes:
    """A pack's zip. The same contents always give the same bytes."""
    return zip_files(files_of(contents), lambda _: compression)


def zip_files(files: Files, compression_of: Callable[[str], int]) -> bytes:
    """A zip whose bytes depend only on the files, and not on the time or the system."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, data in sorted(files.items()):
            entry = ZipInfo(path)  # which is dated 1980
            entry.create_system = UNIX
            entry.external_attr = (FOLDER_MODE if entry.is_dir() else FILE_MODE) << MODE_SHIFT
            archive.writestr(entry, data, compression_of(path))
    return buffer.getvalue()


def has_workbooks(data: bytes) -> bool:
    """Whether reading a zip needs openpyxl. Raises InputError as `read_zip` does."""
    return bool(workbooks_in(unzip(data, "").files))


def load_levels(files: Files, reader: PackReader) -> Files:
    """Has a reader load a zip's level files, and returns them in order.
    Raises InputError as soon as they hold too much."""
    levels = {name: files[name] for name in level_names(files)}
    if len(workbooks_in(levels)) > MAX_WORKBOOKS:
        raise InputError(f"A pack's zip has at most {MAX_WORKBOOKS} workbooks.")
    count = 0
    for name, data in levels.items():
        count += len(reader.load(name, data))
        if count > MAX_LEVELS:
            raise InputError(f"A pack's zip has at most {MAX_LEVELS:,} levels.")
    return levels
