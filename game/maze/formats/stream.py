"""A stream of bytes, read a block or a token at a time, with the place that has been reached."""

import re
from collections.abc import Callable
from typing import NamedTuple

from game.maze.errors import Defect, LevelError
from game.maze.level import Place

CHUNK_BYTES = 256 * 1024
LONGEST_TOKEN = 20  # bytes
GAPS = b' \t\r\n\v\f,;"'
TOKEN = re.compile(b"[^%s]+" % re.escape(GAPS))


class Token(NamedTuple):
    """What stands between two gaps: a number, in a valid file."""

    text: bytes
    place: Place

    @property
    def quoted(self) -> str:
        return repr(self.text.decode(errors="replace"))


class Stream:
    """Keeps only the bytes that have been read and not yet skipped."""

    def __init__(self, read: Callable[[int], bytes], source: str) -> None:
        self.source = source
        self._read = read
        self._buffer = b""
        self._offset = 0  # in the buffer, of the next byte
        self._ended = False
        self._line = 1
        self._column = 1

    def error(self, place: Place, cause: str) -> LevelError:
        return LevelError(self.source, [Defect(*place, cause)])

    def peek(self, size: int, ahead: int = 0) -> bytes:
        """So many bytes, from `ahead` bytes on; fewer only at the end of the stream."""
        while len(self._buffer) - self._offset < ahead + size:
            if not self._read_more():
                break
        start = self._offset + ahead
        return self._buffer[start : start + size]

    def skip(self, size: int) -> None:
        """Moves past so many of the bytes that have been read, or all if there are fewer."""
        end = min(self._offset + size, len(self._buffer))
        lines = self._buffer.count(b"\n", self._offset, end)
        if lines:
            self._line += lines
            self._column = end - self._buffer.rindex(b"\n", self._offset, end)
        else:
            self._column += end - self._offset
        self._offset = end

    def skip_match(self, pattern: re.Pattern[bytes]) -> None:
        """Moves past a pattern, if the bytes that have been read start with it."""
        if found := pattern.match(self._buffer, self._offset):
            self.skip(len(found[0]))

    def token(self) -> Token | None:
        """Takes the next token, if there is one. Raises LevelError if it is too long."""
        while self.peek(1):
            found = TOKEN.search(self._buffer, self._offset)
            if not found:
                self.skip(len(self._buffer))
                continue
            self.skip(found.start() - self._offset)
            token = Token(found[0][:LONGEST_TOKEN], (self._line, self._column))
            if len(found[0]) > LONGEST_TOKEN:
                raise self.error(token.place, f"{token.quoted} is not a number")
            if found.end() == len(self._buffer) and self._read_more():
                continue  # the token may go on in what has just been read
            self.skip(len(token.text))
            return token
        return None

    def _read_more(self) -> bool:
        """Adds a chunk to the buffer, unless the stream has ended."""
        if self._ended:
            return False
        chunk = self._read(CHUNK_BYTES)
        self._buffer = self._buffer[self._offset :] + chunk
        self._offset = 0
        self._ended = not chunk
        return not self._ended
