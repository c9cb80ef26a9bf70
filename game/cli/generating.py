"""The `generate` command, which prints a new level and warns of any aim that it missed."""

import sys
from argparse import Namespace

from game.cli.checking import rate
from game.cli.status import OK, warn
from game.design import generator
from game.design.budget import THOROUGH
from game.design.features import shortfalls
from game.maze import format_level
from game.maze.level import parse_size
from game.solver import finish

ADVICE = "another seed, size or chest count may do better"


def generate(options: Namespace) -> int:
    width, height = parse_size(options.size)
    job = generator.generate(
        width,
        height,
        options.chests,
        options.seed,
        options.style,
        options.difficulty,
        options.tiles,
        THOROUGH,
    )
    level = finish(job)
    sys.stdout.buffer.write(format_level(level).encode())
    sys.stdout.flush()
    for shortfall in finish(shortfalls(level, options.tiles, options.time_limit)):
        warn(f"{shortfall}; {ADVICE}")
    difficulty = rate(level, options.time_limit)
    if difficulty.grade != options.difficulty:
        missed = f"this is {difficulty.grade}, not {options.difficulty}, by a model's estimate"
        warn(f"{missed}; {ADVICE}")
    if not difficulty.proven:
        warn("par was not proven within the time limit, so `check` may give a higher score")
    return OK
