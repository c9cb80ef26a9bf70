"""The commands and their arguments."""

import argparse
import re
from pathlib import Path

from game.cli.status import PROGRAM
from game.design.difficulty import GRADES
from game.design.layouts import STYLES
from game.solver import DEFAULT_TIME_LIMIT

DEFAULT_PORT = 8642
MAX_PORT = 65535


def parse(arguments: list[str]) -> argparse.Namespace:
    """The options. `command` is the function to run, and `module` its module in this package."""
    parser, commands = _parser()
    if not _starts_with_command(arguments, commands):
        arguments = ["play", *arguments]
    return parser.parse_args(arguments)


def _starts_with_command(arguments: list[str], commands: list[str]) -> bool:
    """A word that names no file counts as a mistyped command, so that argparse lists them."""
    if not arguments:
        return False
    first = arguments[0]
    if first in commands or first in ("-h", "--help"):
        return True
    return first.isalpha() and not Path(first).exists()


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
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
    if not re.fullmatch(r"\d{1,5}", text) or int(text) > MAX_PORT:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to {MAX_PORT}")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+|inf", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text)
