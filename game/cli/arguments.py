"""The commands and their arguments."""

import argparse
import os
import re
from pathlib import Path

from game.cli.status import PROGRAM
from game.solver import DEFAULT_TIME_LIMIT

DEFAULT_PORT = 8642
MAX_PORT = 65535
GRADING_TIME_LIMIT = 2.0  # `generate` has printed its level by then, and should not linger


def parse(arguments: list[str]) -> argparse.Namespace:
    """The options. `function` is the one to run, and `module` its module in this package."""
    if arguments == ["judge"]:  # nothing to parse, and the parser would be a tenth of its start-up
        return argparse.Namespace(function="judge", module="judging")
    parser, commands = _parser(generating=arguments[:1] == ["generate"])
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
    return first.isalpha() and not os.path.lexists(first)


def _parser(generating: bool) -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
        description="Collect every chest in the fewest steps. With no command, plays in the "
        "browser: treasure-maze [LEVEL_OR_PACK] [--port N] [--no-open]",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, module: str, summary: str, solves: bool = False) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(module=module, function=name)
        if solves:
            _add_time_limit(command, DEFAULT_TIME_LIMIT)
        return command

    play = add("play", "browser", "play in the browser (the default)")
    desktop = add("desktop", "window", "play in a window")
    for command in play, desktop:
        command.add_argument("path", nargs="?", type=Path, metavar="LEVEL_OR_PACK")
    play.add_argument(
        "--port", type=_port, default=DEFAULT_PORT, metavar="N", help="default %(default)s"
    )
    play.add_argument("--no-open", action="store_true", help="only print the address")

    runtime = add("runtime", "browser", "fill the cache with the browser runtime, print its folder")
    runtime.add_argument("--build", action="store_true", help="build it from source; use no CDN")

    add("judge", "judging", "print par for each maze, in judge format, on standard input")

    solve = add("solve", "solving", "print par and a best route", solves=True)
    solve.add_argument("levels", nargs="+", type=Path, metavar="PATH")
    score = add("score", "solving", "compare a run with par", solves=True)
    score.add_argument("level", type=Path, metavar="LEVEL")
    score.add_argument("moves", metavar="MOVES", help="U, D, L and R")
    check = add("check", "checking", "validate levels, and report par and difficulty", solves=True)
    check.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    analyse = add("analyse", "analysing", "print best orders, traps and idle pieces", solves=True)
    analyse.add_argument("levels", nargs="+", type=Path, metavar="PATH")
    analyse.add_argument(
        "--what-if", action="store_true", help="add par if each wall were floor, or floor a wall"
    )
    for command in solve, score, check, analyse:
        command.add_argument("--json", action="store_true", help="print JSON, a line a level")

    generate = add("generate", "generating", "print a new level")
    if generating:
        _add_generate_options(generate)

    edit = add("edit", "window", "edit a level or a zipped pack in a window")
    edit.add_argument("level", nargs="?", type=Path, metavar="LEVEL_OR_ZIP")

    convert = add("convert", "converting", "convert between formats, by extension")
    importing = add("import", "importing", "make a level of another tool's maze")
    importing.set_defaults(function="import_maze")  # since `import` is a word of Python's
    for command in convert, importing:
        command.add_argument("source", type=Path, metavar="IN")
        command.add_argument("target", type=Path, metavar="OUT")
    _add_import_options(importing)

    render = add("render", "window", "draw a level as a picture", solves=True)
    render.add_argument("level", type=Path, metavar="LEVEL")
    render.add_argument("target", type=Path, metavar="OUT.png")
    render.add_argument("--route", action="store_true", help="show the best route")
    for command in convert, importing, render:
        command.add_argument(
            "--force", action="store_true", help="replace OUT even if it holds something else"
        )

    site = add("site", "browser", "write a self-contained static site")
    site.add_argument("target", type=Path, metavar="OUT", help="a folder, or a .zip for itch.io")
    site.add_argument(
        "--levels", type=Path, metavar="PACK", help="a folder or a .zip, instead of the campaign"
    )
    return parser, list(commands.choices)


def _add_import_options(command: argparse.ArgumentParser) -> None:
    for tile in "wall", "floor", "chest", "john":
        command.add_argument(
            f"--{tile}", action="append", default=[], metavar="T", help="a token; may be repeated"
        )
    command.add_argument(
        "--rest", type=str.lower, choices=["wall", "floor"], help="for the tokens not named"
    )
    command.add_argument("--layer", metavar="NAME", help="one layer of a map, or sheet of a book")
    command.add_argument(
        "--size", metavar="WxH", help="a picture's cells, or its rooms if its walls are thin"
    )
    command.add_argument(
        "--crop",
        metavar="X,Y,W,H",
        help="the part that is the maze: in pixels from 0, or in a sheet's cells from 1",
    )
    command.add_argument(
        "--scatter", type=_count, metavar="N", help="add N chests, and John if there is none"
    )
    command.add_argument("--seed", type=_text, default="", metavar="S", help="for --scatter")


def _add_generate_options(generate: argparse.ArgumentParser) -> None:
    # Imported here so that no other command waits for them.
    from game.design.difficulty import GRADES
    from game.design.features import Feature
    from game.design.layouts import STYLES

    def features(text: str) -> list[Feature]:
        names = text.lower().replace(",", " ").split()
        for name in names:
            if name not in list(Feature):
                raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(Feature)}")
        return [Feature(name) for name in names]

    generate.add_argument("--size", required=True, metavar="WxH")
    generate.add_argument("--chests", type=int, required=True, metavar="N")
    generate.add_argument("--seed", type=_text, required=True, metavar="S", help="any text")
    generate.add_argument("--style", type=str.lower, choices=STYLES, default="braided")
    generate.add_argument("--difficulty", type=str.lower, choices=GRADES, default="medium")
    generate.add_argument(
        "--tiles", type=features, action="extend", default=[], help=f"any of {','.join(Feature)}"
    )
    _add_time_limit(generate, GRADING_TIME_LIMIT)


def _add_time_limit(command: argparse.ArgumentParser, default: float) -> None:
    command.add_argument(
        "--time-limit",
        type=_seconds,
        default=default,
        metavar="S",
        help="seconds for each level (default %(default)g)",
    )


def _text(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise argparse.ArgumentTypeError(f"{text!r} is not valid text") from None
    return text


def _count(text: str) -> int:
    if not re.fullmatch(r"\d{1,9}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of chests")
    return int(text)


def _port(text: str) -> int:
    if not re.fullmatch(r"\d{1,5}", text) or int(text) > MAX_PORT:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to {MAX_PORT}")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+|inf", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text)
