"""Excel workbooks: opening one safely, and the levels that are written in its sheets.

This is the one format that needs a library, so it is imported only when a workbook is opened.
"""

import gc
import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.constants import ARC_STYLE, ARC_THEME, SHARED_STRINGS

from game.maze.errors import Defect, InputError, LevelError
from game.maze.formats.fills import Fills
from game.maze.formats.safe_xml import XmlReader
from game.maze.formats.sheet import read_records
from game.maze.formats.worksheet import MOST_SPAN, Sheet, read_strings, read_worksheet
from game.maze.level import Level
from game.maze.tiles import JOHN, NUMBERS, WALL

# Unpacked. The largest level's sheet is about 4 MB.
MOST_SHEET_BYTES, MOST_OTHER_BYTES, MOST_BYTES = 10_000_000, 4_000_000, 40_000_000
MOST_PARTS = 10_000
PART_SIGNATURE = b"PK\x01\x02"  # starts each entry in a ZIP archive's list of its files
MOST_LISTING_TAGS = 20_000  # in a part that openpyxl parses, which is slow for each
# In all the sheets. A few bytes can stand for many cells, or name one long text many times.
MOST_CELLS, MOST_CHARACTERS = 4 * MOST_SPAN**2, 2_000_000


class SheetError(LevelError):
    """A sheet is no level. `texts` says how many of its cells hold each text."""

    def __init__(self, error: LevelError, texts: Counter[str]) -> None:
        super().__init__(error.source, error.defects)
        self.texts = texts


class _Parts:
    """A workbook's archive. A part is checked as it is read, whatever its name and whatever led
    to it, and counts toward the limits each time. One that is never read is never unpacked."""

    def __init__(self, data: bytes) -> None:
        if data.count(PART_SIGNATURE) > MOST_PARTS:
            raise InputError(f"a workbook has at most {MOST_PARTS:,} parts")
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.names = set(self._archive.namelist())
        self._xml = XmlReader("workbook")
        self._unpacked = 0

    def tree(self, name: str, most_bytes: int = MOST_OTHER_BYTES) -> Element:
        return self._xml.parse(self._unpack(name, most_bytes))

    def optional_tree(self, name: str) -> Element:
        return self.tree(name) if name in self.names else Element("absent")

    def read(self, name: str) -> bytes:
        """A part for openpyxl to parse. It has no other way into the archive."""
        xml = self._unpack(name, MOST_OTHER_BYTES)
        if xml.count(b"<") > MOST_LISTING_TAGS:
            raise InputError(
                f"a workbook's list of sheets or parts has at most {MOST_LISTING_TAGS:,} XML tags"
            )
        self._xml.check(xml)
        return xml

    def _unpack(self, name: str, most_bytes: int) -> bytes:
        part = self._archive.getinfo(name)
        if part.file_size > most_bytes:
            raise InputError(f"a part of this workbook unpacks to over {most_bytes // 10**6} MB")
        self._unpacked += part.file_size
        if self._unpacked > MOST_BYTES:
            raise InputError(f"this workbook unpacks to over {MOST_BYTES // 10**6} MB")
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("this workbook is packed in a way that Excel never uses")
        with self._archive.open(part) as file:  # with no size, it would unpack past the stated one
            return file.read(part.file_size + 1)


class Book:
    """A workbook that is within the limits. Whatever reads it raises InputError."""

    def __init__(self, data: bytes) -> None:
        with _reading(), _without_garbage_collection():
            self._parts = parts = _Parts(data)
            # The reader's other steps follow relationships to charts and pictures, and build
            # every style, with no bound on the work.
            reader: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
            reader.archive = parts
            reader.read_manifest()
            reader.read_workbook()
            self._paths = _visible_sheets(reader.parser, parts)
            shared = reader.package.find(SHARED_STRINGS)
            self._strings = read_strings(parts.tree(shared.PartName[1:])) if shared else []
            self._fills = Fills(parts.optional_tree(ARC_STYLE), parts.optional_tree(ARC_THEME))
        self.names = list(self._paths)
        self._sheets: dict[str, Sheet] = {}
        self._refusals: dict[str, str] = {}  # kept, so that no sheet counts twice toward the limits
        self._cells = self._characters = 0

    def sheet(self, name: str) -> Sheet:
        if name not in self._sheets and name not in self._refusals:
            try:
                self._sheets[name] = self._read_sheet(name)
            except InputError as error:
                self._refusals[name] = str(error)
        if name in self._refusals:
            raise InputError(self._refusals[name])
        return self._sheets[name]

    def _read_sheet(self, name: str) -> Sheet:
        with _reading(), _without_garbage_collection():
            tree = self._parts.tree(self._paths[name], MOST_SHEET_BYTES)
            sheet = read_worksheet(tree, self._strings, self._fills.colour)
        self._cells += sum(map(len, sheet.rows))
        self._characters += sum(len(cell.text) for row in sheet.rows for cell in row)
        if self._cells > MOST_CELLS:
            raise InputError(f"the sheets of a workbook span at most {MOST_CELLS:,} cells in all")
        if self._characters > MOST_CHARACTERS:
            raise InputError(f"a workbook's cells hold at most {MOST_CHARACTERS:,} characters")
        return sheet


def _visible_sheets(parser: Any, parts: _Parts) -> dict[str, str]:
    """The part that holds each visible sheet of cells, by the sheet's name."""
    paths = {
        sheet.name: relationship.target
        for sheet, relationship in parser.find_sheets()
        if sheet.state == "visible"
        and relationship.target in parts.names
        and not relationship.Type.endswith("chartsheet")
    }
    if len(set(paths.values())) < len(paths):
        raise InputError("this workbook is damaged: several sheets name the same part")
    return paths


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
