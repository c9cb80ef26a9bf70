"""The `import` command, which makes a level of another tool's maze and a legend."""

import sys
from argparse import Namespace
from functools import partial

from game.cli.converting import write_levels
from game.cli.quoting import quoted, spelled, unspelled
from game.cli.status import BAD_INPUT, OK, PROGRAM, complain, warn
from game.design.legend import (
    ReadOptions,
    Source,
    colour_of,
    completed,
    label,
    parse_crop,
    sketch,
    suggested,
)
from game.importing import MAX_SOURCE_BYTES, read_source
from game.maze import CHEST, FLOOR, JOHN, MAX_CHESTS, InputError, Level, counted
from game.maze.classify import Levels, classify
from game.maze.classify.foreign import is_workbook
from game.maze.errors import escaped
from game.maze.formats import format_for
from game.maze.level import parse_size
from game.maze.tiles import PLAIN_KINDS
from game.session.files import read_beside

OPTIONS = {kind.noun: kind.symbols[0] for kind in PLAIN_KINDS}
OPTION_FOR = {symbol: option for option, symbol in OPTIONS.items()}
MOST_TOKENS_LISTED = 60
CHESTS_TO_TRY = 5


def import_maze(options: Namespace) -> int:
    format_for(str(options.target))
    if options.target.exists() and options.target.samefile(options.source):
        raise InputError(f"{escaped(options.target)} is the file to import: choose another name")
    with options.source.open("rb") as file:
        data = file.read(MAX_SOURCE_BYTES + 1)
    try:
        levels = _levels_as_they_are(data, options) or _levels_by_legend(data, options)
    except InputError as error:
        return complain(error, options.source)
    if not levels:
        return BAD_INPUT
    write_levels(levels, options.target, options.force)
    return OK


def _levels_as_they_are(data: bytes, options: Namespace) -> list[Level]:
    """The levels of a workbook that uses our own symbols, unless an option gives a legend."""
    has_options = any(getattr(options, name) for name in (*OPTIONS, "rest", "layer", "scatter"))
    has_options |= options.size is not None or options.crop is not None
    if is_workbook(data, str(options.source)) and not has_options:
        content = classify(data, str(options.source))
        if isinstance(content, Levels):
            return content.levels
    return []


def _levels_by_legend(data: bytes, options: Namespace) -> list[Level]:
    """The one level that the legend gives. If it gives none, prints why and returns no levels."""
    source = read_source(data, str(options.source), _read_options(options))
    for note in source.notes:
        warn(f"{options.source}: {note}")
    named = _named(source, options)
    legend = completed(source, named, OPTIONS.get(options.rest))
    rows, errors = sketch(source, legend, options.scatter, options.seed)
    if errors:
        _explain(source, legend, errors, options)
        return []
    level = Level(rows, **source.fields)
    if not level.chests:
        warn("this level has no chest: name one with --chest, or add some with --scatter N")
    return [level]


def _read_options(options: Namespace) -> ReadOptions:
    """Raises InputError."""
    return ReadOptions(
        layer=options.layer and unspelled(options.layer),
        size=None if options.size is None else parse_size(options.size),
        crop=None if options.crop is None else parse_crop(options.crop),
        read_beside=partial(read_beside, str(options.source)),
    )


def _named(source: Source, options: Namespace) -> dict[str, str]:
    """The legend that the options give. One command may serve many files, so it is no error to
    name a token that this one lacks."""
    legend: dict[str, str] = {}
    for option, symbol in OPTIONS.items():
        for typed in getattr(options, option):
            token = source.token_for(typed if typed in source.counts else unspelled(typed))
            if token is None:
                warn(f"{options.source} has no token {typed!r}, which --{option} names")
            elif legend.setdefault(token, symbol) != symbol:
                first = OPTION_FOR[legend[token]]
                raise InputError(f"{label(token)} cannot be both --{first} and --{option}")
    return legend


def _explain(
    source: Source, legend: dict[str, str], errors: tuple[str, ...], options: Namespace
) -> None:
    lines = [f"{escaped(options.source)}: {'; '.join(errors)}"]
    lines.append(f"It is {source.width}x{source.height}, with these tokens:")
    counts = list(source.counts.items())
    width = max(len(label(token)) for token, _ in counts[:MOST_TOKENS_LISTED])
    for token, count in counts[:MOST_TOKENS_LISTED]:
        meaning = OPTION_FOR[legend[token]] if token in legend else "?"
        lines.append(f"  {label(token):<{width}}  {counted(count, 'cell'):>11}  {meaning}")
    if others := len(counts[MOST_TOKENS_LISTED:]):
        lines.append(f"  and {counted(others, 'other')}")
    if source.layers:
        lines.append(f"--layer takes one of {', '.join(map(repr, source.layers))}.")
    lines += ["This is a guess, to check and then try:", f"  {_command(source, legend, options)}"]
    print(*lines, sep="\n", file=sys.stderr)


def _command(source: Source, legend: dict[str, str], options: Namespace) -> str:
    """A command with a whole legend, to be pasted into any shell."""
    guess = suggested(source, legend)
    paths = [
        f"./{path}" if str(path)[0] == "-" else path.as_posix()
        for path in (options.source, options.target)
    ]
    words = [PROGRAM, "import", *paths]
    is_long = len(guess) > MOST_TOKENS_LISTED or not all(map(str.isprintable, guess))
    for option, symbol in OPTIONS.items():
        for token in guess:
            needs_naming = source.usual.get(token) != symbol and not (is_long and symbol == FLOOR)
            if guess[token] == symbol and needs_naming:
                words += _option(option, _typed(token, source))
    if is_long:
        words += ["--rest", "floor"]
    if options.layer is not None:
        words += _option("layer", spelled(unspelled(options.layer)))
    reading = _read_options(options)
    if reading.size:
        words += ["--size", "{}x{}".format(*reading.size)]
    if reading.crop:
        words += ["--crop", reading.crop.text]
    if JOHN not in guess.values() or CHEST not in guess.values() or options.scatter:
        chests = options.scatter or (0 if CHEST in guess.values() else CHESTS_TO_TRY)
        chests = min(chests, MAX_CHESTS)
        while chests and sketch(source, guess, chests).errors:
            chests //= 2
        words += ["--scatter", str(chests)]
    return escaped(" ".join(map(quoted, words)))


def _typed(token: str, source: Source) -> str:
    """What to type for a token. A colour goes without its `#`, unless that names another token."""
    if colour_of(token) and source.token_for(token[1:]) == token:
        return token[1:]
    return spelled(token)


def _option(name: str, value: str) -> list[str]:
    """Standing apart, a value that starts with a dash would pass for an option, and Windows
    PowerShell would drop an empty one."""
    return [f"--{name}={value}"] if value[:1] in ("", "-") else [f"--{name}", value]
