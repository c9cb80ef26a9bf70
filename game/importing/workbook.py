"""Workbooks: a token is a cell's text, or else its fill colour. A sheet is a layer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from game.design.legend import Crop, ReadOptions, Source
from game.importing.bordered import with_borders
from game.importing.cells import IN_USE, Layout, cropped, frame_of, laid_out, trimmed, with_layout
from game.maze import InputError, counted
from game.maze.errors import excerpt
from game.maze.formats.workbook.book import book_in
from game.maze.formats.workbook.borders import Lines, has_borders
from game.maze.formats.workbook.sheet import Area, Content, Sheet, require_span
from game.maze.formats.workbook.styles import shade

MOST_NAMED = 5  # sheets, rows or texts in one note


def read_xlsx(data: bytes, name: str, options: ReadOptions) -> Source:
    book, layer = book_in(data), options.layer
    if layer is not None and layer not in book.names:
        names = ", ".join(map(repr, book.names))
        raise InputError(f"there is no sheet {layer!r}; the sheets are {names}")
    hidden = [f"hidden sheets are left out: {_listed(book.hidden)}"] if book.hidden else []
    for title in book.names if layer is None else [layer]:
        sheet = book.sheet(title)
        if sheet.cells or sheet.uncomputed:
            source = _read_sheet(sheet, name, options.crop)
            others = [other for other in book.names if other != title]
            chosen = f"this is the sheet {title!r}; left out: {_listed(others)}"
            notes = (*([chosen] if others and layer is None else []), *hidden, *source.notes)
            return replace(source, layers=tuple(book.names) if others else (), notes=notes)
        if sheet.drawings:
            hidden.append(f"the sheet {title!r} holds only drawings, which are not read")
    empty = "this workbook is empty" if layer is None else "this sheet is empty"
    raise InputError("; ".join(["there are no cells to read", *hidden]) if hidden else empty)


def _read_sheet(sheet: Sheet, name: str, crop: Crop | None) -> Source:
    whole = Crop(1, 1, sheet.area.columns.stop, sheet.area.rows.stop)
    area = Area(*cropped(crop, whole)) if crop else sheet.area
    sheet.require_values(area if crop else None)
    require_span(*area)
    rows = [y for y in area.rows if y not in sheet.hidden_rows]
    columns = [x for x in area.columns if x not in sheet.hidden_columns]
    if not rows or not columns:
        raise InputError("all of these cells are hidden")
    is_bordered = has_borders(sheet)
    if crop:
        layout = Layout(rows, columns, ("the cells outside the crop are left out",), {})
    else:
        layout = laid_out(_marks(sheet, rows, columns, is_bordered), rows, columns)
        if is_bordered and layout.notes:  # the lines of a key or a caption no longer count
            layout = trimmed(_marks(sheet, layout.rows, layout.columns, True), layout)
    tokens, split = _tokens(sheet.grid(layout.rows, layout.columns))
    source = with_layout(name, tokens, layout, frame_of(layout, whole))
    if is_bordered:
        source = with_borders(source, Lines(sheet, layout.rows, layout.columns))
    return replace(source, notes=(*source.notes, *split, *_left_out(sheet, area, layout)))


def _marks(sheet: Sheet, rows: list[int], columns: list[int], is_bordered: bool) -> list[list[str]]:
    """What shows that each cell is in use: its text, its fill, or its borders."""
    marks = [[cell.text or cell.fill for cell in row] for row in sheet.grid(rows, columns)]
    enclosed = Lines(sheet, rows, columns).enclosed() if is_bordered else None
    for y, row in enumerate(marks):
        for x, mark in enumerate(row):
            # A cell that the file lists with no mark is a gap in a row's or a column's fill.
            if not mark and (
                (enclosed and enclosed[y][x]) or sheet.background(rows[y], columns[x]).fill
            ):
                row[x] = IN_USE
    return marks


def _tokens(grid: list[list[Content]]) -> tuple[list[list[str]], list[str]]:
    """Each cell's token, and a note if a text is on several fills. On its commonest fill a text is
    its own token, and on another it has that fill after a slash."""
    counts = Counter([(cell.text, cell.fill) for cell in chain.from_iterable(grid)])
    commonest: dict[str, str] = {}
    names = {}
    for (text, fill), _ in counts.most_common():
        is_usual = not text or commonest.setdefault(text, shade(fill)) == shade(fill)
        names[text, fill] = text or fill if is_usual else f"{text}/{shade(fill)[1:] or 'none'}"
    split = sorted({token for (text, _), token in names.items() if text and token != text})
    notes = [f"a text on another fill is another token: {_listed(split)}"] if split else []
    return [[names[cell.text, cell.fill] for cell in row] for row in grid], notes


def _left_out(sheet: Sheet, area: Area, layout: Layout) -> Iterator[str]:
    """A note of each kind of thing in a sheet that is not in its grid."""
    for noun, hidden, span, looks, kept in (
        ("row", sheet.hidden_rows, area.rows, sheet.row_looks, layout.rows),
        ("column", sheet.hidden_columns, area.columns, sheet.column_looks, layout.columns),
    ):
        if count := len(hidden.intersection(span)):
            yield f"left out: {counted(count, f'hidden {noun}')}"
        if {line for line, look in looks.items() if shade(look.fill)}.difference(kept):
            yield f"the fills of whole {noun}s outside the grid are left out"
    if sheet.drawings:
        yield f"left out: {counted(len(sheet.drawings), 'drawing')}"
    if sheet.unread_formats or sheet.colour_scales:
        yield "conditional formats are left out, unless they compare a cell with a constant"


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(map(excerpt, names[:MOST_NAMED])) + more
