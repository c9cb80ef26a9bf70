"""Traps: the commonest ways in which the model players miss par."""

from collections import Counter
from collections.abc import Iterable

from game.design.analysis.findings import MOST_TRAPS, Piece, Trap
from game.design.analysis.walks import Walks
from game.design.difficulty import Rater
from game.design.players import Leg
from game.maze import Cell, Level, Run
from game.maze.tiles import TileKind
from game.solver import Job, Solver, continued

Miss = tuple[tuple[Cell, ...], int | None]  # an order, and its steps unless it gets stuck


def find_traps(
    solver: Solver, rater: Rater | None = None, walks: Walks | None = None
) -> Job[list[Trap]]:
    """The commonest misses, commonest first. Players miss alike if they take the chests in the same
    order and the same number of steps. A rater and walks of the same level save work.
    Raises Unsolvable or Undecided."""
    rater, walks = rater or Rater(solver), walks or Walks(solver.level)
    par = (yield from rater.rate()).par
    missed = Counter(played.legs for played in rater.playthroughs if played.steps != par)
    traps: dict[Miss, Trap] = {}
    for legs, players in missed.most_common():
        run = yield from walked(solver.level, walks, legs)
        steps = run.steps if run.complete else None
        # A player may pass over the last chest unawares, and so reach par after all.
        if steps is None or steps > par:
            miss = tuple(run.pickups), steps
            trap = traps.get(miss, Trap(run.moves, steps, players=0))
            traps[miss] = trap._replace(players=trap.players + players)
        yield
    return sorted(traps.values(), key=lambda trap: -trap.players)[:MOST_TRAPS]


def walked(level: Level, walks: Walks, legs: Iterable[Leg]) -> Job[Run]:
    """The run that a player's legs make, up to the end of the level."""
    key_bits = {cell: 1 << level.chests.index(cell) for cell in level.keys.values()}
    here, keys, moves = level.john, sum(key_bits.values()), ""
    for chest, misses_short_cut in legs:
        leg = yield from (walks.evident if misses_short_cut else walks.shortest)(here, chest, keys)
        assert leg is not None, "a player takes only walks that the solver has measured"
        here, keys, moves = chest, keys - key_bits.get(chest, 0), moves + leg
        yield
    return (yield from continued(Run.of(level), moves))


def cells_of(level: Level, traps: Iterable[Trap]) -> Job[set[Cell]]:
    """Every cell that some trap enters."""
    cells: set[Cell] = set()
    for trap in traps:
        cells.update((yield from continued(Run.of(level), trap.moves)).cells)
    return cells


def is_decoy(idle: Piece, trap_cells: set[Cell]) -> bool:
    """Whether a trap uses an idle piece. A chest misleads nobody, since every route takes it."""
    return idle.kind is not TileKind.CHEST and not trap_cells.isdisjoint(idle.cells)
