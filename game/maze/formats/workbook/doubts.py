"""What in a sheet could mean that its symbols are not the whole of its maze."""

from collections import defaultdict
from collections.abc import Iterator

from game.maze.formats.workbook.borders import Lines, has_borders
from game.maze.formats.workbook.sheet import Area, Sheet, address
from game.maze.formats.workbook.styles import NO_PEN, shade
from game.maze.level import Level
from game.maze.tiles import CHEST, FLOOR, JOHN, NUMBERS, WALL

COLOURS = "its colours could be walls"
JOHNS, FLOORS = {JOHN, NUMBERS[JOHN]}, {FLOOR, NUMBERS[FLOOR]}


def doubts(sheet: Sheet, level: Level) -> Iterator[str]:
    """Each reason not to trust the level that a sheet's texts give."""
    area = _place(sheet, level)
    if sheet.hidden_rows & {*area.rows} or sheet.hidden_columns & {*area.columns}:
        yield "some of its rows or columns are hidden"
    if any(area.within(drawing).size for drawing in sheet.drawings):
        yield "a drawing could cover some of its cells"
    if any(area.within(unread).size for unread in sheet.unread_formats):
        yield "its conditional formats could be walls"
    yield from _colour_doubts(sheet, level, area)
    if has_borders(sheet) and len(set(Lines(sheet, *area).inner_pens(level.rows, WALL))) > 1:
        yield "its borders could be walls"
    yield from _margin_doubts(sheet, level, area)


def _place(sheet: Sheet, level: Level) -> Area:
    """Where a level lies in its sheet. Its John is the last, since any other is in the heading."""
    row, column = max(at for at, cell in sheet.cells.items() if cell.text.lstrip("'") in JOHNS)
    y, x = divmod("".join(level.rows).index(JOHN), level.width)
    top, left = row - y, column - x
    return Area(range(top, top + level.height), range(left, left + level.width))


def _colour_doubts(sheet: Sheet, level: Level, area: Area) -> Iterator[str]:
    fills: defaultdict[str, set[str]] = defaultdict(set)
    texts = set()
    for symbols, cells in zip(level.rows, sheet.grid(*area), strict=True):
        for symbol, (text, fill, _) in set(zip(symbols, cells, strict=True)):
            fills[symbol].add(shade(fill))
            texts.add(text)
    if any(len(fills[symbol]) > 1 for symbol in fills if symbol != WALL):
        yield COLOURS
    if WALL not in fills and NUMBERS[CHEST] in texts:  # most other tools write 1 for a wall
        rows = level.rows
        rim = {*rows[0], *rows[-1], *(row[0] for row in rows), *(row[-1] for row in rows)}
        is_scaled = any(area.within(scale).size for scale in sheet.colour_scales)
        if rim == {CHEST} or is_scaled or fills[CHEST] - fills[FLOOR] - {""}:
            yield f"its cells of {NUMBERS[CHEST]} could be walls"


def _margin_doubts(sheet: Sheet, level: Level, area: Area) -> Iterator[str]:
    """Where floor is blank, a marked blank cell that John could step out to may be floor too."""
    if any(cell.text in FLOORS for cell in sheet.cells.values()):
        return
    rows, columns = area
    steps = [((y, x), (y, x + dx)) for x, dx in ((columns[0], -1), (columns[-1], 1)) for y in rows]
    steps += [((y, x), (y + dy, x)) for y, dy in ((rows[0], -1), (rows[-1], 1)) for x in columns]
    worded = {y for (y, _), cell in sheet.cells.items() if cell.text and y < rows.start}
    for (y, x), beyond in steps:
        if level.rows[y - rows.start][x - columns.start] == WALL or beyond[0] in worded:
            continue
        if beyond in sheet.cells:
            _, fill, borders = sheet.cells[beyond]
            if shade(fill) or (borders and sum(pen > NO_PEN for pen in borders) > 1):
                yield f"the blank cell {address(beyond)} could be part of the maze"
