"""Excel workbooks: opening one safely, and the levels that are written in its sheets.

This is the one format that needs a library, so it is imported only when a workbook is opened.
"""

import gc
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from typing import Any

from openpyxl.reader.excel import ExcelReader

from game.maze.errors import Defect, InputError, LevelError
from game.maze.formats.fills import fill_of
from game.maze.formats.sheet import read_records
from game.maze.formats.worksheet import MOST_SPAN, Sheet, read_worksheet
from game.maze.level import Level
from game.maze.tiles import JOHN, NUMBERS, WALL

# Unpacked. The largest level's sheet is about 4 MB.
MOST_SHEET_BYTES, MOST_OTHER_BYTES, MOST_BYTES = 10_000_000, 4_000_000, 40_000_000
NEVER_READ = re.compile(r"xl/(media|embeddings|printerSettings)/|docProps/thumbnail")


class SheetError(LevelError):
    """A sheet is no level. `texts` says how many of its cells hold each text."""

    def __init__(self, error: LevelError, texts: Counter[str]) -> None:
        super().__init__(error.source, error.defects)
        self.texts = texts


class Book:
    """A workbook that is within the limits. Whatever reads it raises InputError."""

    def __init__(self, data: bytes) -> None:
        with _reading():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            _check_parts(self._archive)
            reader: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
            reader.read()
        self._book, self._strings = reader.wb, reader.shared_strings
        self.names = [each.title for each in self._book.worksheets if each.sheet_state == "visible"]
        self._sheets: dict[str, Sheet] = {}

    def sheet(self, name: str) -> Sheet:
        if name not in self._sheets:
            with _reading(), _without_garbage_collection():
                worksheet = self._book[name]
                xml = self._archive.read(worksheet._worksheet_path)  # which has no public name
                fills = cache(partial(fill_of, worksheet))
                self._sheets[name] = read_worksheet(xml, self._strings, fills)
        return self._sheets[name]


@lru_cache(maxsize=1)
def book_in(data: bytes) -> Book:
    """The workbook in these bytes. The last is cached, since a large one is slow to read and the
    game reads it twice: first as a level, then to import it."""
    return Book(data)


def read_workbook(data: bytes, source: str) -> list[Level]:
    """The level in each sheet that has a John. Raises LevelError."""
    try:
        book = book_in(data)
        sheets = [sheet for sheet in map(book.sheet, book.names) if sheet.rows]
        if not sheets:
            raise InputError("this workbook is empty")
        with_john = [sheet for sheet in sheets if _texts(sheet) & {JOHN, NUMBERS[JOHN]}]
        return [_level(sheet, source) for sheet in with_john or sheets[:1]]
    except LevelError:
        raise
    except InputError as error:
        raise LevelError(source, [Defect(1, 1, str(error))]) from None


def _level(sheet: Sheet, source: str) -> Level:
    has_colours = any(cell.fill and not cell.text for row in sheet.rows for cell in row)
    if has_colours and not _texts(sheet) & {WALL, NUMBERS[WALL]}:
        raise InputError(
            "its colours could be walls: `treasure-maze import` can give them a legend"
        )
    top, left = sheet.corner
    margin = [""] * min(left, MOST_SPAN)  # so that a defect has its own column
    records = [margin + [cell.text for cell in row] for row in sheet.rows]
    try:
        return read_records(enumerate(records, top + 1), source)
    except LevelError as error:
        raise SheetError(error, Counter(cell.text for row in sheet.rows for cell in row)) from None


def _texts(sheet: Sheet) -> set[str]:
    return {cell.text for row in sheet.rows for cell in row}


@contextmanager
def _reading() -> Iterator[None]:
    """Turns any error into an InputError, since openpyxl has no one type for a damaged file."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of features that it would not save
            yield
    except InputError:
        raise
    except zipfile.BadZipFile:
        raise InputError("this workbook is damaged, cut off, or has a password") from None
    except Exception as error:
        raise InputError(f"this workbook is damaged: {error}") from None


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Saves a third of the time to read a sheet, whose elements hold no reference cycles."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _check_parts(archive: zipfile.ZipFile) -> None:
    """Refuses what would unpack to too much. `zipfile` holds each part to its stated size."""
    parts = [part for part in archive.infolist() if not NEVER_READ.match(part.filename)]
    for part in parts:
        most = MOST_SHEET_BYTES if "worksheets/" in part.filename else MOST_OTHER_BYTES
        if part.file_size > most:
            raise InputError(f"a part of this workbook unpacks to over {most // 10**6} MB")
    if sum(part.file_size for part in parts) > MOST_BYTES:
        raise InputError(f"this workbook unpacks to over {MOST_BYTES // 10**6} MB")
    for part in parts:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("this workbook is packed in a way that Excel never uses")
        with archive.open(part) as file:  # `read` with no size would unpack past the stated one
            content = file.read(part.file_size + 1)
        if b"<!ENTITY" in content.replace(b"\0", b""):
            raise InputError("this workbook defines XML entities, which Excel never does")
