"""Whether the route that a designer has pinned is still the one best."""

from enum import Enum, auto
from typing import NamedTuple

from game.design.analysis.findings import Orders
from game.maze import Cell, Level, Run, neighbour


class PinStatus(Enum):
    HOLDS = auto()  # it is a best route, in the only best order
    BROKEN = auto()  # it is blocked, or leaves a chest
    TIED = auto()
    BEATEN = auto()


class PinVerdict(NamedTuple):
    status: PinStatus
    run: Run  # the pinned moves, as far as they can be made
    cell: Cell | None = None  # if broken: what blocks it, or else the first chest that it leaves
    is_blocked: bool = False
    by: int = 0  # the steps by which it is beaten, or the other orders that tie with it
    rival: str | None = None  # the moves of a route that ties with it or beats it
    exact: bool = True

    @property
    def holds(self) -> bool:
        return self.status is PinStatus.HOLDS


def broken_pin(level: Level, moves: str) -> PinVerdict | None:
    """The verdict on moves that no longer win, or None if they do. It needs no solver."""
    return _broken(Run.of(level).while_legal(moves), moves)


def judge_pin(level: Level, moves: str, orders: Orders) -> PinVerdict:
    """The verdict on pinned moves. Those after the last chest do not count."""
    run = Run.of(level).while_legal(moves)
    if broken := _broken(run, moves):
        return broken
    verdict = PinVerdict(PinStatus.HOLDS, run, exact=orders.exact)
    if run.steps > orders.par:
        by = run.steps - orders.par
        return verdict._replace(status=PinStatus.BEATEN, by=by, rival=orders.routes[0])
    if run.steps == orders.par:
        for route in orders.routes:
            if list(Run.of(level, route).pickups) != list(run.pickups):
                others = max(orders.best_orders - 1, 1)  # an inexact count may lack the pin's own
                return verdict._replace(status=PinStatus.TIED, by=others, rival=route)
    return verdict


def _broken(run: Run, moves: str) -> PinVerdict | None:
    if run.complete:
        return None
    if run.steps == len(moves):
        return PinVerdict(PinStatus.BROKEN, run, min(run.state.chests))
    ahead = neighbour(run.state.cell, moves[run.steps])
    cell = ahead if ahead in run.level else run.state.cell
    return PinVerdict(PinStatus.BROKEN, run, cell, is_blocked=True)
