"""The `treasure-maze` command."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module

from game.cli import output
from game.cli.arguments import parse
from game.cli.status import INTERRUPTED, complain
from game.maze import InputError


def main(arguments: list[str] | None = None) -> int:
    """Runs a command. The status is one of those in `status`."""
    output.set_up()
    try:
        return _run(parse(sys.argv[1:] if arguments is None else arguments))
    except (InputError, OSError) as error:
        return complain(error)
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(options: Namespace) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Each command's module is imported only when it is run: `judge` must not wait for pygame.
    module = import_module(f"game.cli.{options.module}")
    command: Callable[[Namespace], int] = getattr(module, options.function)
    status = command(options)
    sys.stdout.flush()
    return status
