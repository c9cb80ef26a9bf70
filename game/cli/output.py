"""Standard output and error, set up so that a broken pipe never changes a command's result."""

import io
import os
import sys
from typing import Any, TextIO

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
                if not isinstance(error, BrokenPipeError):
                    raise
        return len(data)


def set_up() -> None:
    """Makes both streams line-buffered, and lets a command go on after a broken pipe."""
    sys.stdout = _tolerant(sys.stdout)
    sys.stderr = _tolerant(sys.stderr)


def reader_has_gone() -> bool:
    raw = getattr(sys.stdout.buffer, "raw", None)
    return isinstance(raw, TolerantFile) and raw.dropping


def _tolerant(stream: TextIO | None) -> TextIO:
    if stream is None:  # it was closed before the program began
        file, encoding = TolerantFile(os.devnull, "w"), "utf-8"
    elif isinstance(stream, io.TextIOWrapper) and stream.isatty():
        stream.reconfigure(errors=UNENCODABLE)
        return stream
    else:
        file, encoding = TolerantFile(stream.fileno(), "w", closefd=False), stream.encoding
    return io.TextIOWrapper(io.BufferedWriter(file), encoding, UNENCODABLE, line_buffering=True)
