"""Text, a character a token: in any symbols, or in those of another game."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import partial

from game.design.legend import Legend, ReadOptions, Source
from game.importing.cells import are_separated_numbers, read_cells
from game.importing.doubled import narrowed
from game.importing.fences import FENCE_LEGEND, read_fence
from game.maze import CHEST, FLOOR, JOHN, MAX_SIDE, WALL, InputError, counted
from game.maze.errors import excerpt
from game.maze.formats.heading import field_in
from game.maze.formats.lines import split_lines
from game.maze.formats.table import CSV, TSV, decoded, named_format
from game.maze.level import MAX_FILE_BYTES, require_size

SPACE = " "
PACMAN = {"%": WALL, ".": CHEST, "o": CHEST, "P": JOHN} | dict.fromkeys(" G1234", FLOOR)
SO_LONG = {"1": WALL, "0": FLOOR, "C": CHEST, "P": JOHN, "E": FLOOR}
MOVINGAI = dict.fromkeys(".GS", FLOOR) | dict.fromkeys("@OTW", WALL)
MOVINGAI_HEADER = re.compile(
    r"\s*type \w+\s+height (?P<height>\d{1,9})\s+width (?P<width>\d{1,9})\s+map\b", re.IGNORECASE
)

CODE_FENCE = re.compile(r"```\w*")
BRACKETS = re.compile(r"^\s*\w+\s*=|[][{}]")  # of a list in a program
SIZE_LINE = re.compile(r"\s*(\d{1,3})[\sx,]+(\d{1,3})")
WORD = re.compile(r"[^\W\d_]{3}")
JOINER = "\u200d"
SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"
WIDEST_LINE = 16 * MAX_SIDE  # characters, of which a cell may take several


def read_text(data: bytes, name: str, options: ReadOptions) -> Source:
    """Text in any symbols, a maze drawn with `+--+`, or cells with separators."""
    lines = _lines(_text(data, name), name)
    if named_format(name) in (CSV, TSV):
        return read_cells(lines, name, options.crop)
    unbracketed = [BRACKETS.sub("", line).strip().removesuffix(",") for line in lines]
    if are_separated_numbers(unbracketed):
        return read_cells(unbracketed, name)
    lines, fields, notes = _without_heading(lines)
    rows = _rows(lines)
    if fenced := read_fence(rows):
        tokens, on_fence = fenced
        return Source(name, tokens, FENCE_LEGEND, notes=(*notes, *on_fence), fields=fields)
    if _is_spaced(rows):
        notes.append("the space after each cell is left out")
        rows = [row[::2] for row in rows]
    else:
        rows, on_width = narrowed(rows)
        notes += on_width
    return replace(_source(name, rows, {}, notes), fields=fields)


def _read_with_legend(usual: Legend, data: bytes, name: str, options: ReadOptions) -> Source:
    lines, fields, notes = _without_heading(_lines(_text(data, name), name))
    return replace(_source(name, _rows(lines), usual, notes), fields=fields)


read_pacman = partial(_read_with_legend, PACMAN)
read_so_long = partial(_read_with_legend, SO_LONG)


def read_movingai(data: bytes, name: str, options: ReadOptions) -> Source:
    text = _text(data, name)
    header = MOVINGAI_HEADER.match(text)
    if not header:
        raise InputError("a MovingAI map starts with lines for type, height and width, then `map`")
    height, width = int(header["height"]), int(header["width"])
    require_size(height, width)
    rows = text[header.end() :].split()
    if len(rows) != height:
        raise InputError(f"its height is {height}, but it has {counted(len(rows), 'row')}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"its width is {width}, but row {number} is {len(row)} wide")
    return Source(name, tuple(map(tuple, rows)), MOVINGAI)


def _text(data: bytes, name: str) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise InputError("a maze in text is at most 1 MB")
    return decoded(data, name)


def _lines(text: str, name: str) -> list[str]:
    """The lines, less the blanks that end each, and any fence that came with pasted text."""
    if "\0" in text:
        raise InputError("this is not UTF-8 text, nor any other format that can be imported")
    lines = (line.rstrip() for line in split_lines(text, name))
    return ["" if CODE_FENCE.fullmatch(line) else line for line in lines]


def _without_heading(lines: list[str]) -> tuple[list[str], dict[str, str], list[str]]:
    """The lines of the grid, the fields above it, and a note on each other line left out."""
    fields: dict[str, str] = {}
    notes = []
    written = [line for line in lines if line]
    widths = Counter(map(len, written))
    lines_with = Counter(character for line in written for character in set(line))

    def is_caption(line: str) -> bool:
        """Whether a line is mostly words, in letters that the other lines seldom use."""
        letters = set(filter(str.isalpha, line))
        own = [letter for letter in letters if lines_with[letter] <= 2]
        is_wordy = 2 * sum(map(str.isalnum, line)) > len(line.replace(SPACE, ""))
        stands_out = widths[len(line)] == 1 or len(own) > 3
        return bool(WORD.search(line)) and is_wordy and stands_out and len(own) > 2

    start, stop = 0, len(lines)
    while start < stop:
        line = lines[start]
        if field := field_in(line):
            fields.update([field])
        elif _states_size(line, lines[start + 1 :]):
            notes.append(f"line {start + 1}, {excerpt(line)}, is left out as the size")
        elif len(written) > 1 and is_caption(line):
            notes.append(f"line {start + 1}, {excerpt(line)}, is left out as a caption")
        elif line:
            break
        start += 1
    while start < stop - 1 and (not lines[stop - 1] or is_caption(lines[stop - 1])):
        if line := lines[stop - 1]:
            notes.append(f"line {stop}, {excerpt(line)}, is left out as a caption")
        stop -= 1
    if start == stop:
        raise InputError("there is no grid in this file")
    return lines[start:stop], fields, notes


def _states_size(line: str, below: list[str]) -> bool:
    """Whether a line gives the grid's size: two numbers, one of which counts the rows below."""
    size = SIZE_LINE.fullmatch(line)
    rows = [row for row in below if row] if size else []
    if not size or not rows or len(line) == len(rows[0]):
        return False
    return len(rows) in map(int, size.groups())


def _rows(lines: list[str]) -> list[list[str]]:
    """The characters of each line, less the indentation that all share."""
    if not any(lines[1::2]):  # double-spaced
        lines = lines[::2]
    written = [line for line in lines if line]
    if len(set(map(len, written))) == 1 and SPACE not in "".join(written):
        lines = written  # no cell of the maze is blank, so neither is a row of it
    indent = min(len(line) - len(line.lstrip()) for line in lines if line)
    rows = []
    for number, line in enumerate(lines, 1):
        if len(line) > WIDEST_LINE:
            raise InputError(f"row {number} is too long: a grid has at most {MAX_SIDE} columns")
        if "\t" in line[indent:]:
            raise InputError(f"row {number} has a tab, which could be any number of cells")
        rows.append(_characters(line[indent:]))
    return rows


def _characters(line: str) -> list[str]:
    """A line's characters as they are seen: an accent or an emoji's modifier is part of one."""
    if line.isascii():
        return list(line)
    characters: list[str] = []
    for point in unicodedata.normalize("NFC", line).replace("\xa0", SPACE):
        modifies = unicodedata.category(point).startswith("M") or point in JOINER + SKIN_TONES
        if characters and (modifies or characters[-1].endswith(JOINER)):
            characters[-1] += point
        else:
            characters.append(point)
    return characters


def _is_spaced(rows: list[list[str]]) -> bool:
    """Whether every other column is blank from top to bottom."""
    between = {character for row in rows for character in row[1::2]}
    return len(rows) > 1 and between == {SPACE}


def _source(name: str, rows: list[list[str]], usual: Legend, notes: list[str]) -> Source:
    """The rows as a source. Short ones are padded with spaces, since editors strip those."""
    width = max(map(len, rows))
    require_size(len(rows), width)
    short = [number for number, row in enumerate(rows, 1) if len(row) < width]
    if short:
        notes.append(f"{counted(len(short), 'short row')}, from row {short[0]}, filled with spaces")
    tokens = tuple((*row, *SPACE * (width - len(row))) for row in rows)
    return Source(name, tokens, usual, notes=tuple(notes))
