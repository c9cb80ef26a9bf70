"""Workbooks: a token is a cell's text, or else its fill colour. A sheet is a layer."""

from dataclasses import replace

from game.design.legend import ReadOptions, Source
from game.importing.cells import from_cells
from game.maze import InputError
from game.maze.formats.workbook import book_in


def read_xlsx(data: bytes, name: str, options: ReadOptions) -> Source:
    book, layer = book_in(data), options.layer
    if layer is not None and layer not in book.names:
        names = ", ".join(map(repr, book.names))
        raise InputError(f"there is no sheet {layer!r}; the sheets are {names}")
    for title in book.names if layer is None else [layer]:
        if rows := book.sheet(title).rows:
            source = from_cells([[cell.text or cell.fill for cell in row] for row in rows], name)
            if len(book.names) == 1:
                return source
            notes = (f"this is the sheet {title!r}",) if layer is None else ()
            return replace(source, layers=tuple(book.names), notes=notes + source.notes)
    raise InputError("this workbook is empty" if layer is None else "this sheet is empty")
