"""A level's pieces, and which of them are idle: those without which par is the same."""

from collections.abc import Iterable

from game.design.analysis.findings import Piece
from game.design.analysis.orders import in_time, is_exact_for
from game.design.difficulty import best_plan
from game.design.edits import flood, paint
from game.maze import CHEST, FLOOR, Level, State
from game.maze.tiles import GATES, KEY_OF, KIND_OF, TUNNELS, TileKind
from game.solver import Deadline, Job, Plan, Solver, Undecided, Unsolvable

MOST_CHESTS_SOLVED_AFRESH = 24  # to tell whether they are idle, where the analysis is not exact


def pieces(level: Level) -> list[Piece]:
    """Every piece, in the reading order of their first cells."""
    found = [Piece(TileKind.CHEST, (cell,)) for cell in level.find(CHEST)]
    for symbol in level.tiles.intersection(GATES + TUNNELS):
        found.append(Piece(KIND_OF[symbol], tuple(level.find(symbol))))
    for kind in TileKind.ICE, TileKind.CURRENT:
        cells = [cell for symbol in kind.symbols for cell in level.find(symbol)]
        unseen = set(cells)
        for cell in cells:
            if cell in unseen:
                found.append(Piece(kind, tuple(sorted(near for near, _ in flood(unseen, cell)))))
    return sorted(found, key=lambda piece: piece.cells)


def tile_pieces(level: Level) -> list[Piece]:
    """The pieces that are not chests."""
    return [piece for piece in pieces(level) if piece.kind is not TileKind.CHEST]


def without(level: Level, piece: Piece) -> Level:
    """The level with floor for a piece, and a plain chest for a gate's key. That adds no flaw,
    since floor ends any ride, but it may leave no chest, or no way to win."""
    if piece.kind is TileKind.GATE:
        level = paint(level, level.find(KEY_OF[level[piece.cells[0]]]), CHEST)
    return paint(level, piece.cells, FLOOR)


def idle_pieces(
    solver: Solver, deadline: Deadline | None = None, among: Iterable[Piece] | None = None
) -> Job[list[Piece]]:
    """The idle ones among some pieces, or among all. Unless the analysis is exact, they are those
    found in time, by the best routes known. Raises Unsolvable or Undecided."""
    level, plan = solver.level, (yield from best_plan(solver))
    idle: list[Piece] = []

    def try_each(candidates: Iterable[Piece]) -> Job[None]:
        solved_afresh = 0
        for piece in candidates:
            yield
            if piece.kind is TileKind.CHEST and not is_exact_for(level):
                if solved_afresh == MOST_CHESTS_SOLVED_AFRESH or not plan.proven:
                    break
                if (yield from _is_a_detour(solver, plan, piece)):
                    continue
                solved_afresh += 1
            if (yield from _par_without(solver, piece)) == plan.steps:
                idle.append(piece)

    candidates = pieces(level) if among is None else among
    tiles_first = sorted(candidates, key=lambda piece: piece.kind is TileKind.CHEST)
    yield from in_time(level, deadline, try_each(tiles_first))
    return sorted(idle, key=lambda piece: piece.cells)


def _par_without(solver: Solver, piece: Piece) -> Job[int | None]:
    """None if no route is found."""
    if piece.kind is TileKind.CHEST and is_exact_for(solver.level):
        return (yield from solver.plan(_start_without(solver, piece))).steps
    try:
        return (yield from best_plan(Solver(without(solver.level, piece)))).steps
    except (Unsolvable, Undecided):
        return None


def _is_a_detour(solver: Solver, plan: Plan, chest: Piece) -> Job[bool]:
    """Whether a plan gets shorter just by leaving a chest out."""
    order = tuple(cell for cell in plan.order if cell not in chest.cells)
    return (yield from solver.try_order(_start_without(solver, chest), order)).steps < plan.steps


def _start_without(solver: Solver, chest: Piece) -> State:
    """A chest that has been taken is floor, so the same solver can tell par without it."""
    return State(solver.start.cell, solver.start.chests.difference(chest.cells))
