"""Exit statuses, and the messages on standard error that go with them."""

import sys

from game.maze import LevelError
from game.maze.errors import escaped
from game.solver import Undecided, Unsolvable

PROGRAM = "treasure-maze"

# From good to bad, so that the status of several results is the greatest.
OK = 0
NEGATIVE_VERDICT = 1
BAD_INPUT = 2
NO_VERDICT = 3
INTERRUPTED = 130  # what a shell reports after Ctrl-C
CUT_SHORT = 141  # and after a broken pipe


def warn(message: str) -> None:
    """Prints a message that is not part of a command's output."""
    print(f"{PROGRAM}: {escaped(message)}", file=sys.stderr)


def warn_of_omission(what: str) -> None:
    warn(f"the time limit left out {what}; try a longer --time-limit")


def complain(error: Exception, source: object = PROGRAM) -> int:
    """Prints an error and returns the exit status that it calls for."""
    if isinstance(error, OSError) and error.filename:
        message = escaped(f"{error.filename}: {error.strerror}")
    elif isinstance(error, LevelError):  # which names its own file
        message = str(error)
    else:
        message = f"{escaped(source)}: {error}"
    print(message, file=sys.stderr)
    if isinstance(error, Undecided):
        return NO_VERDICT
    return NEGATIVE_VERDICT if isinstance(error, Unsolvable) else BAD_INPUT
