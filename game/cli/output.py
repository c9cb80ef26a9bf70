"""Standard output and error, set up so that what becomes of a message never changes a result."""

import io
import os
import sys
from typing import Any, TextIO

UNENCODABLE = "backslashreplace"  # for a file's name that the output's encoding has no letters for


class Outlet(io.FileIO):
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
    """From here on each line is sent as it is printed, and a command outlives its reader."""
    sys.stdout = _sturdy(sys.stdout)
    sys.stderr = _sturdy(sys.stderr)


def reader_has_gone() -> bool:
    raw = getattr(sys.stdout.buffer, "raw", None)
    return isinstance(raw, Outlet) and raw.dropping


def _sturdy(stream: TextIO | None) -> TextIO:
    if stream is None:  # it was closed before the program began
        outlet, encoding = Outlet(os.devnull, "w"), "utf-8"
    elif isinstance(stream, io.TextIOWrapper) and stream.isatty():
        stream.reconfigure(errors=UNENCODABLE)
        return stream
    else:
        outlet, encoding = Outlet(stream.fileno(), "w", closefd=False), stream.encoding
    return io.TextIOWrapper(io.BufferedWriter(outlet), encoding, UNENCODABLE, line_buffering=True)
