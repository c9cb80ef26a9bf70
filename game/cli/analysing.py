"""The `analyse` command: a level's best orders, idle pieces and traps, and what a wall would do."""

import json
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from game.cli.levels import for_each_level
from game.cli.progress import describe_par, finish_with_progress
from game.cli.status import OK, complain, warn_of_omission
from game.design.analysis import wording
from game.design.analysis.findings import Orders
from game.design.analysis.level_analysis import LevelAnalysis
from game.design.analysis.what_if import WhatIf
from game.maze import FLOOR, WALL, Cell, Level
from game.maze.errors import escaped
from game.solver import Deadline, Solver, Undecided, Unsolvable

CANNOT_BE_WON = -1  # in JSON, for a changed level's par
CANNOT_BE_WON_MARK = "x"
UNKNOWN_MARK = "?"
ONE_BEST_ORDER_MARK = "*"


def analyse(options: Namespace) -> int:
    return for_each_level(options.levels, partial(_analyse_level, options=options))


def _analyse_level(name: str, level: Level, options: Namespace) -> int:
    deadline, solver = Deadline(options.time_limit), Solver(level)
    analysis, what_if = LevelAnalysis(solver), WhatIf(solver) if options.what_if else None
    status, is_unsolvable = OK, False
    try:
        finish_with_progress(solver, analysis.work_out(deadline.half() if what_if else deadline))
    except (Unsolvable, Undecided) as error:
        status, is_unsolvable = complain(error, name), isinstance(error, Unsolvable)
    if analysis.orders and analysis.traps is None:
        warn_of_omission("the traps")
    if what_if:
        finish_with_progress(solver, what_if.work_out(None if analysis.exact else deadline))
        if len(what_if.outcomes) < level.cells.count(WALL) + level.cells.count(FLOOR):
            warn_of_omission("some cells of --what-if")
    if options.json:
        print(json.dumps({"level": name} | _json(analysis, what_if, is_unsolvable)))
    else:
        for line in _lines(name, analysis, what_if):
            print(line)
    return status


def _bound(solver: Solver) -> int:
    plan = solver.known(solver.start)
    return plan.bound if plan else 0


def _json(analysis: LevelAnalysis, what_if: WhatIf | None, unsolvable: bool) -> dict[str, object]:
    orders, level = analysis.orders, analysis.level
    proven = orders.par == _bound(analysis.solver) if orders else unsolvable
    line: dict[str, object] = {
        "par": orders.par if orders else None,
        "proven": proven,
        "exact": proven and analysis.exact,
        "best_orders": orders.best_orders if orders else 0,
        "routes": orders.routes if orders else [],
        "runner_up": len(orders.runner_up) if orders and orders.runner_up else None,
        "idle": [
            {"kind": kind.noun, "row": row + 1, "column": column + 1}
            for kind, ((row, column), *_) in analysis.idle or ()
        ],
        "traps": [trap._asdict() for trap in analysis.traps or ()],
    }
    if what_if:
        pars = {
            cell: CANNOT_BE_WON if outcome.par is None else outcome.par
            for cell, outcome in what_if.outcomes.items()
        }
        line["what_if"] = [[pars.get(cell) for cell in row] for row in _rows_of_cells(level)]
    return line


def _lines(name: str, analysis: LevelAnalysis, what_if: WhatIf | None) -> Iterator[str]:
    if orders := analysis.orders:
        yield f"{escaped(name)}: {describe_par(orders.par, _bound(analysis.solver))}"
        yield from _order_lines(orders)
        yield from _trap_lines(analysis, orders.par)
        yield from _idle_lines(analysis)
    if what_if:
        yield from _what_if_lines(analysis.level, what_if)


def _order_lines(orders: Orders) -> Iterator[str]:
    yield f"{wording.summary(orders)}."
    yield from (f"  Best: {moves}" for moves in orders.routes if moves)
    if orders.runner_up:
        yield f"  Runner-up: {orders.runner_up}"


def _trap_lines(analysis: LevelAnalysis, par: int) -> Iterator[str]:
    if analysis.traps is None or analysis.difficulty is None:
        return
    yield "Traps:" if analysis.traps else "No trap."
    for trap in analysis.traps:
        yield f"  {wording.trap_sentence(trap, par, len(analysis.difficulty.runs))}: {trap.moves}"


def _idle_lines(analysis: LevelAnalysis) -> Iterator[str]:
    found = "" if analysis.exact else " found"
    yield f"Idle pieces{found}:" if analysis.idle else f"No idle piece{found}."
    for piece in analysis.idle or ():
        decoy = ", a decoy" if piece in (analysis.decoys or ()) else ""
        yield f"  {wording.piece_with_place(analysis.level, piece)}{decoy}"


def _what_if_lines(level: Level, what_if: WhatIf) -> Iterator[str]:
    """The grid, with each wall's or floor's symbol followed by its outcome."""

    def entry(cell: Cell) -> str:
        if outcome := what_if.outcomes.get(cell):
            par = CANNOT_BE_WON_MARK if outcome.par is None else outcome.par
            return f"{level[cell]}{par}{ONE_BEST_ORDER_MARK * outcome.has_one_best_order}"
        return level[cell] + UNKNOWN_MARK * (level[cell] in (WALL, FLOOR))

    yield f"{'Par' if what_if.exact else 'Best known'} if a wall were floor, or floor a wall:"
    rows = [list(map(entry, row)) for row in _rows_of_cells(level)]
    width = max(len(text) for row in rows for text in row)
    for row in rows:
        yield "  " + " ".join(text.ljust(width) for text in row).rstrip()
    yield f"  ({CANNOT_BE_WON_MARK} cannot be won, {ONE_BEST_ORDER_MARK} has one best order)"


def _rows_of_cells(level: Level) -> list[list[Cell]]:
    return [[(row, column) for column in range(level.width)] for row in range(level.height)]
