"""The table of formats, and which of them a level's text is in."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from game.maze.errors import Defect, InputError, LevelError
from game.maze.formats.judge import read_judge_file, write_judge, write_judge_like
from game.maze.formats.lines import SEPARATORS, WORD, johns_line, separator_of, split_lines
from game.maze.formats.sheet import read_sheet
from game.maze.formats.text import read_maze
from game.maze.formats.writers import write_maze, write_sheet, write_sheet_like
from game.maze.level import MAX_FILE_BYTES, Level
from game.maze.tiles import JOHN, PLAIN_SYMBOLS


@dataclass(frozen=True)
class Format:
    """One way to keep levels in a file."""

    extensions: tuple[str, ...]
    holds_text: bool  # whether it stores a level's heading
    read: Callable[[str, str], list[Level]]  # given the text, and a name for it in messages
    write: Callable[[Level], str]
    write_like: Callable[[Level, str], str]  # in the style of a text that it has read
    write_many: Callable[[list[Level]], str] | None = None  # None if a file holds one level


def _sheet(extension: str, separator: str) -> Format:
    write = partial(write_sheet, separator=separator)
    return Format((extension,), True, read_sheet, write, write_sheet_like)


MAZE = Format(
    (".maze",),
    holds_text=True,
    read=read_maze,
    write=write_maze,
    write_like=lambda level, _: write_maze(level),
)
JUDGE = Format(
    (".txt", ".in"),
    holds_text=False,
    read=read_judge_file,
    write=lambda level: write_judge([level]),
    write_like=write_judge_like,
    write_many=write_judge,
)
CSV = _sheet(".csv", ",")
TSV = _sheet(".tsv", "\t")

BY_EXTENSION = {suffix: each for each in (MAZE, JUDGE, CSV, TSV) for suffix in each.extensions}
EXTENSIONS = tuple(BY_EXTENSION)
WORKBOOK_EXTENSION = ".xlsx"
KINDS = f"one of {', '.join(EXTENSIONS)}"

# A number, perhaps quoted, that starts a line; and the separator of cells after it, if any.
LEADING_NUMBER = re.compile(r'^[ \t"]*-?\d[\d."]*(?P<separator>[,;\t])?', re.MULTILINE)
THREE_NUMBERS = re.compile(r'^[ \t"]*+-?\d++(?:[\s,;"]++-?\d++){2}', re.MULTILINE)
TOUCHING = re.compile(f"[{re.escape(''.join(PLAIN_SYMBOLS))}]{{2}}")


def named_format(name: str) -> Format | None:
    """The format that a file name's extension stands for, if any."""
    return BY_EXTENSION.get(PurePath(name).suffix.lower())


def format_for(name: str) -> Format:
    """The format in which a file of this name is written. Raises InputError if there is none."""
    named = named_format(name)
    if name.lower().endswith(WORKBOOK_EXTENSION):
        raise InputError(f"{name}: a workbook is read but never written; save it as {KINDS}")
    if named is None:
        raise InputError(f"{name}: a level file's name ends in {KINDS}")
    return named


def identify(text: str, name: str) -> Format:
    """The format that a file is in.

    A spreadsheet's extension settles it. But a `.maze` may hold cells pasted from a spreadsheet, a
    `.txt` a drawn grid, and text with any other name anything.
    """
    named = named_format(name)
    if named in (CSV, TSV):
        return named
    # An author's address may hold John's symbol, so only the text after the last is searched.
    above, john, rest = text.rpartition(JOHN)
    # A judge file has that symbol only in such an address. After a real John, digits are tunnels.
    has_address = any(map(str.isalpha, above.rpartition("\n")[2]))
    number = LEADING_NUMBER.search(rest)
    if number and named is not MAZE and (not john or (has_address and THREE_NUMBERS.search(rest))):
        return CSV if named is None and number["separator"] else JUDGE
    return CSV if _has_cells(split_lines(text, name)) else MAZE


def read_text_levels(data: bytes | str, name: str) -> list[Level]:
    """Every level in a file that is in one of these formats. Raises LevelError."""
    check_size(data, name)
    text = decoded(data, name)
    return identify(text, name).read(text, name)


def check_size(data: bytes | str, name: str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise LevelError(name, [Defect(1, 1, "a level file is at most 1 MB")])


def format_level(level: Level, name: str = "level.maze") -> str:
    """A level in the format that a file name asks for. Raises InputError if it asks for none, or
    for one that cannot hold its tiles."""
    return format_for(name).write(level)


def _has_cells(lines: list[str]) -> bool:
    """Whether lines are a spreadsheet's rows. A drawn grid may have a separator typed by a slip,
    so there must be several, and more of them than of symbols that touch."""
    johns = johns_line(lines).strip()
    separator = max(SEPARATORS, key=johns.count) if johns else separator_of(lines)
    if johns and separator not in johns:
        return False
    grid = "\n".join(line for line in lines if not WORD.search(line))
    return grid.count(separator) > max(1, len(TOUCHING.findall(grid)))


def decoded(data: bytes | str, name: str) -> str:
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        lines = error.object[: error.start].split(b"\n")
        defect = Defect(len(lines), len(lines[-1]) + 1, "this is not UTF-8 text: save it as UTF-8")
        raise LevelError(name, [defect]) from None
