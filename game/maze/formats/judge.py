"""The judge format: `rows columns`, then a number a cell, for any number of mazes."""

import io
import re
from collections.abc import Callable, Iterator

from game.maze.errors import Defect, InputError, LevelError
from game.maze.level import Level, Place, census, size_fault
from game.maze.tiles import NUMBERS

CHUNK = 1 << 18
LONGEST_MAZE = 1 << 21  # bytes; one with more padding than this is read slowly instead
LONGEST_NUMBER = 20
GAPS = b' \t\r\n\v\f,;"'
TO_SPACES = bytes.maketrans(GAPS, b" " * len(GAPS))
TO_SYMBOLS = bytes.maketrans(b"012w", b".$@#")  # "w" stands in for "-1"
TO_MARKS = bytes.maketrans(b"012w", b"xxxx")
SYMBOL_OF = {number.encode(): symbol for symbol, number in NUMBERS.items()}
TOKEN = re.compile(b"[^%s]+" % re.escape(GAPS))
HEADING = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s*+[\"#]*+[ \t]*+[A-Za-z\xc2-\xed][^\r\n]*[\r\n])*")


def read_judge(read: Callable[[int], bytes], source: str, whole: bool = False) -> Iterator[Level]:
    """Each maze of a stream, as it arrives, holding no more than a chunk in memory.

    `0 0` ends the stream; with `whole`, anything after that is a defect, not left unread.
    """
    stream = _Stream(read, source)
    while first := stream.token():
        second = stream.token()
        if second is None:
            raise stream.error(first[1], "too few numbers: a maze starts with its rows and columns")
        for text, at in first, second:
            if not text.isdigit():
                raise stream.error(at, f"expected a maze's rows and columns, found {_shown(text)}")
        height, width = int(first[0]), int(second[0])
        if height == width == 0:
            if whole and (extra := stream.token()):
                raise stream.error(extra[1], "more follows the closing `0 0`")
            return
        if fault := size_fault(height, width):
            raise stream.error(first[1], fault)
        yield stream.maze(height, width, first[1])


def read_judge_file(text: str, source: str) -> list[Level]:
    """The mazes in a file's text, of which there must be some. Raises LevelError."""
    stream = io.BytesIO(text.encode(errors="replace"))
    levels = list(read_judge(stream.read, source, whole=True))
    if not levels:
        raise LevelError(source, [Defect(1, 1, "no maze comes before the closing `0 0`")])
    return levels


def write_judge(levels: list[Level]) -> str:
    """Levels as a judge file."""
    lines = []
    for level in levels:
        lines.append(f"{level.height} {level.width}")
        lines += (" ".join(NUMBERS[symbol] for symbol in row) for row in level.rows)
    return "\n".join([*lines, "0 0", ""])


def _shown(token: bytes) -> str:
    return repr(token.decode(errors="replace"))


class _Stream:
    """A window on a stream of bytes that knows the line and column that it has reached."""

    def __init__(self, read: Callable[[int], bytes], source: str) -> None:
        self._read, self._source = read, source
        self._data, self._at, self._ended = b"", 0, False
        self._line, self._column = 1, 1
        if self._peek(2) in (b"\xff\xfe", b"\xfe\xff"):
            raise self.error((1, 1), "this is UTF-16 text: save it as UTF-8")
        heading = HEADING.match(self._data)
        self._skip(heading.end() if heading else 0)

    def error(self, at: Place, cause: str) -> LevelError:
        return LevelError(self._source, [Defect(*at, cause)])

    def token(self) -> tuple[bytes, Place] | None:
        """The next number, or what stands in its stead, and its place."""
        while self._peek(1):
            if not (found := TOKEN.search(self._data, self._at)):
                self._skip(len(self._data) - self._at)
                continue
            self._skip(found.start() - self._at)
            size, place = len(found[0]), (self._line, self._column)
            if size > LONGEST_NUMBER:
                raise self.error(place, f"{_shown(found[0][:LONGEST_NUMBER])} is not a number")
            if found.end() < len(self._data) or not self._fill():  # else it may not be whole yet
                self._skip(size)
                return found[0], place
        return None

    def maze(self, height: int, width: int, start: Place) -> Level:
        """The maze whose size has just been read."""
        count = height * width
        if quick := self._quickly(count):
            cells, size = quick
            try:
                level = Level(tuple(cells[i : i + width] for i in range(0, count, width)))
            except InputError:
                pass
            else:
                self._skip(size)
                return level
        cells = self._carefully(count, start)
        return Level(tuple(cells[i : i + width] for i in range(0, count, width)))

    def _quickly(self, count: int) -> tuple[str, int] | None:
        """The next cells and the bytes that they take, if they are plainly written.

        This works on whole blocks with the methods of `bytes`, and leaves all doubts to
        `_carefully`. A cell takes at least two bytes, so twice the number of cells still missing
        is a block that cannot overshoot.
        """
        parts, size = [], 0
        while count:
            # Each block starts at a gap and ends before one, so it holds only whole numbers.
            block = self._peek(2 * count + 2, size).translate(TO_SPACES).ljust(2 * count + 2)
            end = block.rfind(b" ", 0, 2 * count + 1)
            block = block[: end if end > 0 else block.rfind(b" ")]
            short = block.replace(b"-1", b"w")
            cells = short.translate(TO_SYMBOLS, b" ")
            crowded = not short[::2].isspace() and b"xx" in short.translate(TO_MARKS)
            if (
                crowded
                or block.translate(None, b" -012")
                or not 0 < len(block) < LONGEST_MAZE - size
            ):
                return None
            parts.append(cells)
            count, size = count - len(cells), size + len(block)
            if count and self._at + size >= len(self._data) and self._ended:
                return None
        return b"".join(parts).decode(), min(size, len(self._data) - self._at)

    def _carefully(self, count: int, start: Place) -> str:
        """The next cells, a number at a time. Raises LevelError with the place of each defect."""
        cells: list[str] = []
        defects: list[Defect] = []
        found: dict[bytes, list[Place]] = {b"1": [], b"2": []}
        while len(cells) < count and (token := self.token()):
            text, at = token
            cells.append(SYMBOL_OF.get(text, "?"))
            if text in found:
                found[text].append(at)
            elif text not in SYMBOL_OF:
                defects.append(Defect(*at, f"unknown cell {_shown(text)}: use -1, 0, 1 or 2"))
        if len(cells) < count:
            cause = f"too few numbers: this maze needs {count} cells and has {len(cells)}"
            defects.append(Defect(*start, cause))
        else:
            defects += census(found[b"2"], found[b"1"], start)
        if defects:
            raise LevelError(self._source, defects)
        return "".join(cells)

    def _fill(self) -> bool:
        more = b"" if self._ended else self._read(CHUNK)
        self._data, self._at, self._ended = self._data[self._at :] + more, 0, not more
        return bool(more)

    def _peek(self, size: int, ahead: int = 0) -> bytes:
        while len(self._data) - self._at < ahead + size and self._fill():
            pass
        return self._data[self._at + ahead : self._at + ahead + size]

    def _skip(self, size: int) -> None:
        end = self._at + size
        if lines := self._data.count(b"\n", self._at, end):
            self._line += lines
            self._column = end - self._data.rindex(b"\n", self._at, end)
        else:
            self._column += size
        self._at = end
