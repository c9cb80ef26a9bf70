"""The `generate` command, which prints a new level and warns of any aim that it missed."""

import sys
from argparse import Namespace

from game.cli.checking import NOT_RATED, rate
from game.cli.status import OK, warn
from game.design import generator
from game.design.budget import THOROUGH
from game.design.shortfalls import shortfalls
from game.maze import format_level
from game.maze.level import parse_size
from game.solver import Deadline, finish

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
    deadline = Deadline(options.time_limit)  # only now, since the clock must not change the level
    for shortfall in finish(shortfalls(level, options.tiles, deadline.left)):
        warn(f"{shortfall}; {ADVICE}")
    difficulty = rate(level, deadline).difficulty
    if difficulty is None:
        warn(f"the level was {NOT_RATED}, so it may not be {options.difficulty}")
        return OK
    if difficulty.grade != options.difficulty:
        missed = f"this is {difficulty.grade}, not {options.difficulty}, by a model's estimate"
        warn(f"{missed}; {ADVICE}")
    if not difficulty.proven:
        warn("par was not proven within the time limit, so `check` may give a higher score")
    return OK
