"""The `.maze` format: optional fields, then the grid, drawn a character a cell."""

from game.maze.formats.grid import GridReader, Row, field_lines, johns_line, split_lines
from game.maze.level import Level
from game.maze.tiles import FLOOR


def read_maze(text: str, source: str) -> list[Level]:
    """The one level in the text of a `.maze` file. Raises LevelError."""
    lines = split_lines(text, source)
    # A line of spaces may be floor, but one with nothing in it is never a row.
    texts = {number: line for number, line in enumerate(lines, 1) if line}
    rows = [Row(number, [cell.strip() for cell in line]) for number, line in texts.items()]
    reader = GridReader(source)
    rows = reader.heading(rows, texts, width=len(johns_line(lines).strip()))
    if any(FLOOR in row.cells for row in rows):
        reader.set_dotted(rows)
    else:
        reader.set_spaced(rows, sheet=False)
    return [reader.level()]


def write_maze(level: Level) -> str:
    """The text of a level's `.maze` file."""
    lines = field_lines(level)
    if lines:
        lines.append("")
    lines.extend(level.rows)
    return "\n".join(lines) + "\n"
