"""The `treasure-maze` command."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module

from game.cli.arguments import parse
from game.cli.status import INTERRUPTED, OK, complain
from game.maze import InputError


def main(arguments: list[str] | None = None) -> int:
    """Runs a command. The status is 0, 1 for a negative verdict, or 2 for bad input."""
    if arguments is None:
        arguments = sys.argv[1:]
    options = parse(arguments)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Each command's module is imported only when it is run: `judge` must not wait for pygame.
    module = import_module(f"game.cli.{options.module}")
    command: Callable[[Namespace], int] = getattr(module, options.command)
    try:
        status = command(options)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, `head` perhaps, has had enough
        _discard_output()
        return OK
    except (InputError, OSError) as error:
        return complain(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _discard_output() -> None:
    """Python flushes standard output as it exits, which would break the pipe a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
