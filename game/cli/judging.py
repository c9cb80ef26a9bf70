"""The `judge` command, which prints par for each maze on standard input."""

import os
import sys
from argparse import Namespace
from functools import partial

from game.cli.output import reader_has_gone
from game.cli.status import CUT_SHORT, OK
from game.maze import InputError
from game.maze.formats.judge import read_judge
from game.solver import Solver, Unsolvable

NO_ROUTE = -1  # the judge's answer where a chest is cut off


def judge(_: Namespace) -> int:
    if sys.stdin is None:
        raise InputError("standard input is closed, and `judge` reads its mazes there")
    for level in read_judge(partial(os.read, sys.stdin.fileno()), "<stdin>"):
        if reader_has_gone():  # the input may be endless, so this command alone does not go on
            return CUT_SHORT
        solver = Solver(level)
        try:
            print(solver.left(solver.start))
        except Unsolvable:
            print(NO_ROUTE)
    return OK
