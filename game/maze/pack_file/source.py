"""The pack at a path on disk: a level file, a folder or a zip."""

from dataclasses import replace
from pathlib import Path

from game import bundled
from game.maze.disk import level_files, read_bytes
from game.maze.errors import Defect, InputError, LevelError
from game.maze.pack_file.archive import load_levels
from game.maze.pack_file.contents import PackReader, level_names, settings_in
from game.maze.pack_file.reading import Reading, find_pack_file, read_pack_file
from game.maze.pack_file.unzipping import MAX_ZIP_BYTES, Unzipped, unzip
from game.maze.pack_info import PackInfo
from game.maze.packs import CAMPAIGN_NAME, Pack

Stamp = tuple[int, int, int]  # differs whenever a file has been written to


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def unzip_file(path: Path, reader: PackReader) -> Unzipped:
    """The files of a zipped pack, whose levels the reader has then loaded. Raises LevelError."""
    data = read_bytes(path, MAX_ZIP_BYTES)
    try:
        unzipped = unzip(data, path.name)
        load_levels(unzipped.files, reader)
    except InputError as error:
        raise LevelError(str(path), [Defect(1, 1, str(error))]) from None
    return unzipped


class PackSource:
    """Reads the pack at a path, or with no path the campaign, and rereads the files that change.
    A file that breaks keeps its last good levels, and a `pack.toml` its last good settings."""

    def __init__(self, path: Path | None = None, live: bool = False) -> None:
        self._path = path or bundled.folder("game.levels")
        self._name = path.resolve().name if path else CAMPAIGN_NAME
        self._live = live
        self._reader = PackReader()
        self._stamps: dict[Path, Stamp | None] = {}
        self._data: dict[Path, bytes | LevelError] = {}
        self._zipped = Pack(self._path.stem, ())
        self.warnings: list[str] = []  # about the files as they were last read

    def read(self) -> Pack:
        pack = self._read_zip() if is_zip(self._path) else self._read_folder()
        return replace(pack, live=self._live)

    def _read_folder(self) -> Pack:
        files = level_files(self._path)
        for file in filter(self._has_changed, files):
            try:
                self._data[file] = read_bytes(file)
            except LevelError as error:
                self._data[file] = error
        pack_file = find_pack_file(self._path)
        settings = read_pack_file(pack_file, files) if pack_file else Reading(PackInfo(), [])
        self.warnings = settings.warnings
        levels = {self._name_of(file): self._data[file] for file in files}
        return self._reader.read(self._name, levels, settings)

    def _read_zip(self) -> Pack:
        if self._has_changed(self._path):
            try:
                name, files, left_out = unzip_file(self._path, self._reader)
            except LevelError as error:
                self._zipped = replace(self._zipped, broken={self._path.name: str(error)})
            else:
                settings = settings_in(files, f"{self._path}/")
                self.warnings = [*left_out, *settings.warnings]
                levels = {file: files[file] for file in level_names(files)}
                self._zipped = self._reader.read(name, levels, settings)
        return self._zipped

    def _has_changed(self, file: Path) -> bool:
        """Whether a file is new, or has been written to since this was last asked."""
        stamp = _stamp(file)
        has_changed = file not in self._stamps or self._stamps[file] != stamp
        self._stamps[file] = stamp
        return has_changed

    def _name_of(self, file: Path) -> str:
        return file.name if file == self._path else file.relative_to(self._path).as_posix()


def _stamp(file: Path) -> Stamp | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
