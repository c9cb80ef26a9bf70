"""What-if and suggestions, in CPython."""

from contextlib import suppress
from time import process_time

from benchmarks.mazes import maze, tiled_maze
from benchmarks.tiles import EVERY_TILE
from game.design.analysis.suggestions import Suggestions
from game.design.analysis.variants import Toggle
from game.design.analysis.what_if import WhatIf
from game.solver import Solver, Unsolvable, finish


def levels():
    return {
        "15x15 braided, 8 chests, every tile": tiled_maze("braided", 15, 8, EVERY_TILE, 1, keys=2),
        "15x15 scatter, 8 chests, every tile": tiled_maze("scatter", 15, 8, EVERY_TILE, 1, keys=2),
        "15x15 braided, 8 chests": maze("braided", 15, 8, 1),
        "15x15 open, 8 chests": maze("open", 15, 8, 1),
        "30x30 braided, 12 chests": maze("braided", 30, 12, 1),
    }


def what_if(scratch):
    """Every cell's par and whether it leaves one best order, against par alone by a new solver."""
    yield "level", "what-if", "each changed level afresh", "ratio"
    for name, level in levels().items():
        began = process_time()
        table = WhatIf(Solver(level))
        finish(table.work_out())
        together = process_time() - began
        began = process_time()
        pars = {cell: _par(Toggle(cell).applied_to(level)) for cell in table.outcomes}
        afresh = process_time() - began
        assert pars == {cell: outcome.par for cell, outcome in table.outcomes.items()}
        yield (
            name,
            f"{together * 1000:.0f} ms",
            f"{afresh * 1000:.0f} ms",
            f"{afresh / together:.1f}x",
        )


def suggestions(scratch):
    """All the work of suggesting changes, and how many are found."""
    yield "level", "suggestions", "found"
    for name, level in levels().items():
        began = process_time()
        search = Suggestions(Solver(level))
        finish(search.work_out())
        yield name, f"{(process_time() - began) * 1000:.0f} ms", str(len(search.found))


def _par(level):
    solver = Solver(level)
    with suppress(Unsolvable):
        return finish(solver.plan(solver.start)).steps
    return None
