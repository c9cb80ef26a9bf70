"""The `treasure-maze` command: its arguments, and how errors become exit statuses."""

import argparse
import os
import re
import sys
from importlib import import_module
from pathlib import Path

from game.design.difficulty import GRADES
from game.design.layouts import STYLES
from game.maze import InputError, LevelError
from game.solver import DEFAULT_TIME_LIMIT, Unsolvable

DEFAULT_PORT = 8642


def main(arguments: list[str] | None = None) -> int:
    """Runs a command. The status is 0, 1 for a negative verdict, or 2 for bad input."""
    arguments = sys.argv[1:] if arguments is None else arguments
    parser, commands = _parser()
    first = arguments[0] if arguments else ""
    mistyped = first.isalpha() and not Path(first).exists()  # argparse then lists the commands
    if first not in (*commands, "-h", "--help") and not mistyped:
        arguments = ["play", *arguments]
    options = parser.parse_args(arguments)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Each command's module is imported only when it is run: `judge` must not wait for pygame.
    command = getattr(import_module(f"game.cli.{options.module}"), options.command)
    try:
        status: int = command(options)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, `head` perhaps, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        return complain(error)
    except KeyboardInterrupt:
        return 130
    return status


def complain(error: Exception, source: object = "treasure-maze") -> int:
    """Prints an error and returns the exit status that it calls for."""
    if isinstance(error, OSError) and error.filename:
        print(f"{error.filename}: {error.strerror}", file=sys.stderr)
    else:
        print(error if isinstance(error, LevelError) else f"{source}: {error}", file=sys.stderr)
    return 1 if isinstance(error, Unsolvable) else 2


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="treasure-maze",
        description="Collect every chest in the fewest steps. With no command, plays in the "
        "browser: treasure-maze [LEVEL_OR_FOLDER] [--port N] [--no-open]",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, module: str, summary: str, solves: bool = False) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(module=module)
        if solves:
            command.add_argument(
                "--time-limit",
                type=_seconds,
                default=DEFAULT_TIME_LIMIT,
                metavar="S",
                help="seconds of search a level (default %(default)g)",
            )
        return command

    play = add("play", "browser", "play in the browser (the default)")
    desktop = add("desktop", "window", "play in a window")
    for command in play, desktop:
        command.add_argument("path", nargs="?", type=Path, metavar="LEVEL_OR_FOLDER")
    play.add_argument(
        "--port", type=_port, default=DEFAULT_PORT, metavar="N", help="default %(default)s"
    )
    play.add_argument("--no-open", action="store_true", help="only print the address")

    runtime = add("runtime", "browser", "fill the cache with the browser runtime, print its folder")
    runtime.add_argument("--build", action="store_true", help="build it from source; use no CDN")

    add("judge", "solving", "print par for each maze, in judge format, on standard input")

    solve = add("solve", "solving", "print par and a best route", solves=True)
    solve.add_argument("levels", nargs="+", type=Path, metavar="LEVEL")
    score = add("score", "solving", "compare a run with par", solves=True)
    score.add_argument("level", type=Path, metavar="LEVEL")
    score.add_argument("moves", metavar="MOVES", help="U, D, L and R")
    for command in solve, score:
        command.add_argument("--json", action="store_true", help="print JSON, a line a level")

    check = add("check", "designing", "validate levels, and report par and difficulty", solves=True)
    check.add_argument("paths", nargs="+", type=Path, metavar="PATH")

    generate = add("generate", "designing", "print a new level")
    generate.add_argument("--size", required=True, metavar="WxH")
    generate.add_argument("--chests", type=int, required=True, metavar="N")
    generate.add_argument("--seed", required=True, metavar="S", help="any text")
    generate.add_argument("--style", type=str.lower, choices=STYLES, default="braided")
    generate.add_argument("--difficulty", type=str.lower, choices=GRADES, default="medium")

    edit = add("edit", "window", "edit a level in a window")
    edit.add_argument("level", nargs="?", type=Path, metavar="LEVEL")

    convert = add("convert", "designing", "convert between formats, by extension")
    convert.add_argument("source", type=Path, metavar="IN")
    convert.add_argument("target", type=Path, metavar="OUT")

    render = add("render", "window", "draw a level as a picture", solves=True)
    render.add_argument("level", type=Path, metavar="LEVEL")
    render.add_argument("target", type=Path, metavar="OUT.png")
    render.add_argument("--route", action="store_true", help="show the best route")

    site = add("site", "browser", "write a self-contained static site")
    site.add_argument("target", type=Path, metavar="OUT_DIR")
    site.add_argument("--levels", type=Path, metavar="FOLDER", help="instead of the campaign")
    return parser, list(commands.choices)


def _port(text: str) -> int:
    if not re.fullmatch(r"\d{1,5}", text) or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+|inf", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text)
