"""Opening a workbook in bounded time and memory."""

import gc
import io
import posixpath
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.constants import ARC_STYLE, ARC_THEME, SHARED_STRINGS

from game.maze.errors import InputError
from game.maze.formats.safe_xml import XmlReader
from game.maze.formats.workbook.sheet import MOST_SPAN, Sheet
from game.maze.formats.workbook.styles import Styles
from game.maze.formats.workbook.worksheet import read_drawings, read_strings, read_worksheet

# Unpacked. The largest level's sheet is about 4 MB.
MOST_SHEET_BYTES, MOST_OTHER_BYTES, MOST_BYTES = 10_000_000, 4_000_000, 40_000_000
MOST_PARTS = 10_000
PART_SIGNATURE = b"PK\x01\x02"  # starts each entry in a ZIP archive's list of its files
MOST_LISTING_TAGS = 20_000  # in a part that openpyxl parses, which is slow for each
# In all the sheets. A few bytes can stand for many cells, or name one long text many times.
MOST_CELLS, MOST_CHARACTERS = 4 * MOST_SPAN**2, 2_000_000
COLUMNS_A_CELL = 8  # so many formats of whole columns take the memory of about one cell
# Excel's strict format differs, in all that is read here, by these namespaces alone.
STRICT_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}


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
            xml = file.read(part.file_size + 1)
        for strict, usual in STRICT_NAMESPACES.items():
            xml = xml.replace(strict, usual)
        return xml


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
            self.hidden = [sheet.name for sheet in reader.parser.sheets if sheet.state != "visible"]
            shared = reader.package.find(SHARED_STRINGS)
            self._strings = read_strings(parts.tree(shared.PartName[1:])) if shared else []
            self._styles = Styles(parts.optional_tree(ARC_STYLE), parts.optional_tree(ARC_THEME))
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
            sheet = read_worksheet(tree, self._strings, self._styles)
            if tree.find("{*}drawing") is not None:
                for path in self._drawings_of(self._paths[name]):
                    sheet.drawings += read_drawings(self._parts.optional_tree(path))
        formatted = (len(sheet.column_looks) + len(sheet.hidden_columns)) // COLUMNS_A_CELL
        self._cells += max(min(sheet.area.size, MOST_SPAN**2), len(sheet.merged), formatted)
        self._characters += sum(len(cell.text) for cell in sheet.cells.values())
        if self._cells > MOST_CELLS:
            raise InputError(f"the sheets of a workbook span at most {MOST_CELLS:,} cells in all")
        if self._characters > MOST_CHARACTERS:
            raise InputError(f"a workbook's cells hold at most {MOST_CHARACTERS:,} characters")
        return sheet

    def _drawings_of(self, path: str) -> set[str]:
        folder, name = posixpath.split(path)
        return {
            posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            for link in self._parts.optional_tree(f"{folder}/_rels/{name}.rels")
            if link.get("Type", "").endswith("/drawing")
        }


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
