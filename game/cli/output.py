"""Standard output and error, set up so that a broken pipe never changes a command's result, and
no user's text can control the terminal."""

import errno
import io
import os
import sys
from typing import Any, TextIO

from game.maze.errors import escaped

UNENCODABLE = "backslashreplace"  # for a file's name that the output's encoding has no letters for


class TolerantFile(io.FileIO):
    """A pipe or file that drops what is written once its reader, `head` perhaps, has gone.
    Any other failure, such as a full disk, is raised once."""

    dropping = False

    def write(self, data: Any) -> int:
        if not self.dropping:
            try:
                return super().write(data)
            except OSError as error:
                self.dropping = True
                if not _is_broken_pipe(error):
                    raise
        return len(data)


class EscapingStream(io.TextIOWrapper):
    """Writes control characters as escapes, but for line ends, and the carriage return with which
    a progress bar starts to redraw. JSON has none. A real control code is written to `buffer`."""

    def write(self, text: str) -> int:
        line = text.removesuffix("\n")
        if line.isprintable():
            return super().write(text)
        start = "\r" if text.startswith("\r") else ""
        super().write(start + "\n".join(map(escaped, text.removeprefix(start).split("\n"))))
        return len(text)


def _is_broken_pipe(error: OSError) -> bool:
    """Windows reports one as EINVAL."""
    on_windows = sys.platform == "win32"
    return isinstance(error, BrokenPipeError) or (on_windows and error.errno == errno.EINVAL)


def set_up() -> None:
    """Makes both streams line-buffered, escaping, and tolerant of a broken pipe."""
    sys.stdout = _tolerant(sys.stdout)
    sys.stderr = _tolerant(sys.stderr)


def reader_has_gone() -> bool:
    raw = getattr(sys.stdout.buffer, "raw", None)
    return isinstance(raw, TolerantFile) and raw.dropping


def _tolerant(stream: TextIO | None) -> TextIO:
    if stream is None:  # it was closed before the program began
        file, encoding = TolerantFile(os.devnull, "w"), "utf-8"
    elif isinstance(stream, io.TextIOWrapper) and stream.isatty():
        return EscapingStream(stream.buffer, stream.encoding, UNENCODABLE, line_buffering=True)
    else:
        file, encoding = TolerantFile(stream.fileno(), "w", closefd=False), stream.encoding
    return EscapingStream(io.BufferedWriter(file), encoding, UNENCODABLE, line_buffering=True)
