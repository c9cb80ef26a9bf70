"""The judge format: `rows columns`, then a number a cell, for any number of mazes."""

import io
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Callable, Iterator

from game.maze.errors import Defect, InputError, LevelError
from game.maze.formats.lines import LINE_BREAK
from game.maze.formats.stream import GAPS, LONGEST_TOKEN, TOKEN, Stream, Token
from game.maze.level import Level, Place, count_defects, counted, size_error
from game.maze.tiles import CHEST, JOHN, NUMBERS, WALL

SYMBOL_OF = {number.encode(): symbol for symbol, number in NUMBERS.items()}
HEADING = re.compile(
    rb"""
    (?:\xef\xbb\xbf)?           # a BOM
    (?:                         # then any lines that,
        \s*+ ["\#]*+ [ \t]*+    # perhaps after a quote or a comment's mark,
        [A-Za-z\xc2-\xed]       # start with a letter, in UTF-8
        [^\r\n]* [\r\n]
    )*
    """,
    re.VERBOSE,
)
NO_TILES = (
    "the judge format has no keys, gates, ice, currents or tunnels: "
    "save this level as .maze, .csv or .tsv"
)

# The quick reader first makes each cell one byte, its code, by putting a letter for the wall's -1.
WALL_NUMBER = NUMBERS[WALL].encode()
WALL_CODE = b"w"
CODES = b"".join(SYMBOL_OF).replace(WALL_NUMBER, WALL_CODE)
EVERY_BYTE = bytes(range(256))
NOT_CODES = EVERY_BYTE.translate(None, delete=CODES)
NOT_GAPS = EVERY_BYTE.translate(None, delete=GAPS)
UNKNOWN = b"?"
CODES_TO_SYMBOLS = bytes.maketrans(
    CODES + NOT_CODES, "".join(SYMBOL_OF.values()).encode() + UNKNOWN * len(NOT_CODES)
)
CODES_TO_X = bytes.maketrans(CODES, b"x" * len(CODES))
LONGEST_QUICK_MAZE = 2 * 1024 * 1024  # bytes; one with more padding is read carefully instead


def read_judge(read: Callable[[int], bytes], source: str, whole: bool = False) -> Iterator[Level]:
    """Each maze of a stream, as it arrives, holding no more than a chunk in memory.

    `0 0` ends the stream; with `whole`, anything after that is a defect, not left unread.
    """
    stream = Stream(read, source)
    if stream.peek(len(BOM_UTF16_LE)) in (BOM_UTF16_LE, BOM_UTF16_BE):
        raise stream.error((1, 1), "this is UTF-16 text: save it as UTF-8")
    stream.skip_match(HEADING)
    while first := stream.token():
        height, width = _read_size(stream, first)
        if height == 0 and width == 0:
            if whole and (extra := stream.token()):
                raise stream.error(extra.place, "more follows the closing `0 0`")
            return
        if cause := size_error(height, width):
            raise stream.error(first.place, cause)
        level = _read_quickly(stream, height, width)
        yield level or _read_carefully(stream, height, width, first.place)


def read_judge_file(text: str, source: str) -> list[Level]:
    """The mazes in a file's text, of which there must be some. Raises LevelError."""
    data = LINE_BREAK.sub("\n", text).encode(errors="replace")
    _check_lines(data, source)
    levels = list(read_judge(io.BytesIO(data).read, source, whole=True))
    if not levels:
        raise LevelError(source, [Defect(1, 1, "no maze comes before the closing `0 0`")])
    return levels


def write_judge(levels: list[Level]) -> str:
    """Levels as a judge file. Raises InputError if one has tiles."""
    lines = []
    for level in levels:
        if level.tiles:
            raise InputError(NO_TILES)
        lines.append(f"{level.height} {level.width}")
        lines += [" ".join(NUMBERS[symbol] for symbol in row) for row in level.rows]
    lines.append("0 0")
    return "\n".join(lines) + "\n"


def write_judge_like(level: Level, original: str) -> str:
    """A level as a judge file, below the heading of another."""
    heading = _heading(LINE_BREAK.sub("\n", original).encode())
    return heading.decode() + write_judge([level])


def _heading(data: bytes) -> bytes:
    found = HEADING.match(data)
    return found[0] if found else b""


def _check_lines(data: bytes, source: str) -> None:
    """Raises LevelError if a maze is set out in rows that its size does not describe. Any other
    defect is left to `read_judge`."""
    heading = _heading(data)
    numbers: list[bytes] = []
    lines: list[int] = []  # of each number
    for line, text in enumerate(data[len(heading) :].split(b"\n"), heading.count(b"\n") + 1):
        found = TOKEN.findall(text)
        numbers += found
        lines += [line] * len(found)
    lengths = Counter(lines)
    at = 0
    while at + 2 < len(numbers):
        size = numbers[at : at + 2]
        if not all(number.isdigit() and len(number) <= LONGEST_TOKEN for number in size):
            return
        height, width = map(int, size)
        if size_error(height, width):
            return
        start, at = at + 2, at + 2 + height * width
        rows = {line: lengths[line] for line in lines[start:at]}
        size_line = lines[start - 1]
        if size_line not in rows and _are_rows(list(rows.values()), height, width):
            for line, length in rows.items():
                if length != width:
                    cause = (
                        f"this line has {counted(length, 'number')}, which contradicts the size on "
                        f"line {size_line}: {counted(height, 'row')} of {width}"
                    )
                    raise LevelError(source, [Defect(line, 1, cause)])


def _are_rows(lengths: list[int], height: int, width: int) -> bool:
    """Whether lines of these lengths are meant as a maze's rows, and not as a run of numbers that
    is on one line, has a line each, or wraps."""
    if len(lengths) == 1 or max(lengths) == 1:
        return False
    if len(lengths) == height or len(set(lengths)) == 1:
        return True
    return 2 * lengths.count(width) >= len(lengths)


def _read_size(stream: Stream, first: Token) -> tuple[int, int]:
    """The height and width of the maze that starts with this token."""
    second = stream.token()
    if second is None:
        raise stream.error(first.place, "too few numbers: a maze starts with its rows and columns")
    for token in first, second:
        if not token.text.isdigit():
            cause = f"expected a maze's rows and columns, found {token.quoted}"
            raise stream.error(token.place, cause)
    return int(first.text), int(second.text)


def _read_carefully(stream: Stream, height: int, width: int, start: Place) -> Level:
    """The next maze, a number at a time. Raises LevelError with the place of each defect."""
    count = height * width
    symbols: list[str] = []
    defects: list[Defect] = []
    places: dict[str, list[Place]] = {JOHN: [], CHEST: []}
    for found in range(count):
        token = stream.token()
        if token is None:
            cause = f"too few numbers: this maze needs {count} cells and has {found}"
            raise LevelError(stream.source, [*defects, Defect(*start, cause)])
        symbol = SYMBOL_OF.get(token.text)
        if symbol is None:
            defects.append(Defect(*token.place, f"unknown cell {token.quoted}: use -1, 0, 1 or 2"))
            continue
        symbols.append(symbol)
        if symbol in places:
            places[symbol].append(token.place)
    defects += count_defects(places[JOHN], places[CHEST], start)
    if defects:
        raise LevelError(stream.source, defects)
    return _level("".join(symbols), width)


def _read_quickly(stream: Stream, height: int, width: int) -> Level | None:
    """The next maze, if it is valid and plainly written; if not, the stream stays where it was.

    This works on whole blocks with the methods of `bytes`, and leaves every doubt to
    `_read_carefully`.
    """
    parts = []
    missing = height * width
    size = 0
    while missing:
        block = _next_block(stream, size, missing)
        size += len(block)
        symbols = _symbols_in(block)
        if not block or symbols is None or size >= LONGEST_QUICK_MAZE:
            return None
        parts.append(symbols)
        missing -= len(symbols)
    try:
        level = _level(b"".join(parts).decode(), width)
    except InputError:
        return None
    stream.skip(size)
    return level


def _next_block(stream: Stream, ahead: int, cells: int) -> bytes:
    """Whole numbers for at most so many cells, or nothing if in doubt.

    A block starts at a gap and ends before one. A cell and its gap take at least two bytes, so
    twice the number of cells is a length that cannot run into the next maze. Only the gap that
    ends the block is waited for: the sender may want this maze's answer before it sends more.
    """
    for longest in 2 * cells, 2 * cells + 1:  # a last cell that is a wall takes a byte more
        data = stream.peek(longest + 1, ahead)
        if len(data) <= longest:  # the end of the stream is as good as a gap
            return data
        if block := data.rstrip(NOT_GAPS)[:-1]:  # all before the last gap
            return block
    return b""


def _symbols_in(block: bytes) -> bytes | None:
    """The symbol of each number in a block, or None if it holds anything but cells and gaps."""
    codes = block.replace(WALL_NUMBER, WALL_CODE)
    symbols = codes.translate(CODES_TO_SYMBOLS, delete=GAPS)
    if WALL_CODE in block or UNKNOWN in symbols:
        return None
    # Most files are evenly spaced, which spares them the search.
    evenly_spaced = not codes[::2].translate(None, delete=GAPS)
    if not evenly_spaced and b"xx" in codes.translate(CODES_TO_X):  # a number such as 10
        return None
    return symbols


def _level(symbols: str, width: int) -> Level:
    rows = [symbols[start : start + width] for start in range(0, len(symbols), width)]
    return Level(tuple(rows))
