"""What can be wrong with input. Each message is written for the person who supplied it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

MAX_DEFECTS = 100  # past this the file is not a level with slips in it
EXCERPT_LENGTH = 20
# Control codes, and the marks that change the order in which text is shown.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def escaped(text: object) -> str:
    """Text on one line, with each control character written as its escape, such as \\x1b."""
    return CONTROLS.sub(lambda found: ascii(found[0])[1:-1], str(text))


def excerpt(text: str) -> str:
    """The start of some input, quoted for a message."""
    return repr(text[:EXCERPT_LENGTH])


class InputError(ValueError):
    """Something a user supplied cannot be used."""


class Defect(NamedTuple):
    """One thing that is wrong in a file. Lines and columns count from 1."""

    line: int
    column: int
    cause: str


class LevelError(InputError):
    """A file does not hold a level. Each defect is a `file:line:column: cause` line."""

    def __init__(self, source: str, defects: Iterable[Defect]) -> None:
        self.source = source
        self.defects = sorted(defects)
        unlisted = self.defects[MAX_DEFECTS:]
        if len(unlisted) > 1:
            summary = unlisted[0]._replace(cause=f"{len(unlisted)} more defects from here on")
            self.defects = [*self.defects[:MAX_DEFECTS], summary]
        super().__init__(source, self.defects)

    def __str__(self) -> str:
        return "\n".join(
            escaped(f"{self.source}:{d.line}:{d.column}: {d.cause}") for d in self.defects
        )


class MoveError(InputError):
    """A move string cannot be walked. `step` is the first bad one, from 1."""

    def __init__(self, step: int, cause: str) -> None:
        self.step = step
        super().__init__(f"step {step}: {cause}")


class LinkError(InputError):
    """A shared link is cut off, corrupt, too large or from a newer release."""
