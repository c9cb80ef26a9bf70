"""The file behind the preview of an import: its readings, and a picture of it."""

from contextlib import suppress
from functools import partial
from pathlib import PurePath

from game.design.legend import Crop, GridNotFound, ReadOptions, Source, parse_crop
from game.importing import OTHER_READER, READERS, WITH_CROP, read_source
from game.maze import InputError
from game.maze.classify.foreign import foreign_format
from game.maze.level import parse_size
from game.session.editor.import_session import ImportSession
from game.session.files import File
from game.session.store.last_import import Reading
from game.ui.drawing.board.sketch_backdrop import Backdrop, picture_backdrop, sheet_backdrop
from game.ui.host import Disk, Host
from game.ui.scenes.files.import_words import with_buttons

MOST_TOKENS = 2000  # each is a button


class ImportedFile:
    def __init__(self, file: File, host: Host) -> None:
        self.file, self._name = file, file.origin.file_name
        foreign = foreign_format(file.data, self._name)
        module, _ = READERS.get(foreign.key, OTHER_READER) if foreign else OTHER_READER
        self.is_picture, self._can_crop = module == "picture", module in WITH_CROP
        self._options = ReadOptions()
        if isinstance(host.files, Disk) and PurePath(file.name).is_absolute():  # so not pasted
            self._options = ReadOptions(read_beside=partial(host.files.read_beside, file.name))
        self._backdrops: dict[str | None, Backdrop] = {}  # by layer

    def read(self, reading: Reading) -> Source:
        """Raises GridNotFound for a picture, or else an InputError that names the file."""
        name = self._name
        try:
            options = self._options._replace(
                layer=reading.layer,
                size=parse_size(reading.size) if reading.size else None,
                crop=parse_crop(reading.crop) if reading.crop else None,
            )
            source = read_source(self.file.data, name, options)
        except InputError as error:
            if self.is_picture and isinstance(error, GridNotFound):
                raise
            cause = with_buttons(str(error))
            raise InputError(cause if cause.startswith(name) else f"{name}: {cause}") from None
        if (tokens := len(source.counts)) > MOST_TOKENS:
            raise InputError(f"{name} has {tokens} tokens; a preview lists {MOST_TOKENS}")
        return source

    def backdrop(self, import_: ImportSession) -> Backdrop | None:
        """All of the picture, or of the sheet that is being read. Other formats have none."""
        layer, source = import_.choices.reading.layer, import_.source
        if layer not in self._backdrops:
            if self.is_picture:
                from game.importing.picture import load_picture  # as each reader is, when needed

                self._backdrops[layer] = picture_backdrop(load_picture(self.file.data))
            elif source.frame and self._can_crop:
                whole = source.frame.whole
                self._backdrops[layer] = sheet_backdrop(whole, self._all_of(layer, whole, source))
        return self._backdrops.get(layer)

    def _all_of(self, layer: str | None, whole: Crop, part: Source) -> Source:
        """Every cell of a sheet; or only the `part` that was read, if all are too many."""
        with suppress(InputError):
            return self.read(Reading(layer, crop=whole.text))
        return part
