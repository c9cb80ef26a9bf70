"""Whether the order of chests that a designer has pinned is still the one best."""

from enum import Enum, auto
from typing import NamedTuple

from game.design.analysis.findings import Orders
from game.design.analysis.walks import Walks
from game.maze import Cell, Level, Run
from game.solver import Job, continued


class PinStatus(Enum):
    HOLDS = auto()  # it is the only best order
    BROKEN = auto()
    TIED = auto()
    BEATEN = auto()


class Breakage(Enum):
    """Why an order cannot be walked."""

    GONE = auto()
    ADDED = auto()
    OUT_OF_REACH = auto()
    IN_THE_WAY = auto()  # John cannot get to the next chest without taking a later one


class PinVerdict(NamedTuple):
    status: PinStatus
    run: Run  # a shortest walk of the order, as far as it goes
    breakage: Breakage | None = None
    cell: Cell | None = None  # the chest that the breakage is about
    by: int = 0  # the steps by which it is beaten, or the other orders that tie with it
    exact: bool = False

    @property
    def holds(self) -> bool:
        return self.status is PinStatus.HOLDS


def walk_pin(level: Level, order: tuple[Cell, ...]) -> Job[PinVerdict]:
    """Walks an order in the fewest steps, on a level with no flaw. Unless it is broken, it holds
    until `judge_pin` compares it with the others."""
    run, chests = Run.of(level), set(level.chests)
    for breakage, cells in (
        (Breakage.GONE, set(order) - chests),
        (Breakage.ADDED, chests - set(order)),
    ):
        if cells:
            return PinVerdict(PinStatus.BROKEN, run, breakage, min(cells))
    walks, bits = Walks(level), {chest: 1 << at for at, chest in enumerate(level.chests)}
    left, keys = sum(bits.values()), sum(bits[key] for key in level.keys.values())
    for chest in dict.fromkeys(order):  # a chest that was moved onto another is named twice
        leg = yield from walks.shortest(run.state.cell, chest, left)
        if leg is None:
            over_chests = yield from walks.shortest(run.state.cell, chest, left & keys)
            if over_chests is None:
                return PinVerdict(PinStatus.BROKEN, run, Breakage.OUT_OF_REACH, chest)
            onward = yield from continued(Run.at(level, run.state), over_chests)
            first = next(iter(onward.pickups))
            return PinVerdict(PinStatus.BROKEN, run, Breakage.IN_THE_WAY, first)
        run, left = (yield from continued(run, leg)), left - bits[chest]
        yield
    return PinVerdict(PinStatus.HOLDS, run)


def judge_pin(walked: PinVerdict, orders: Orders) -> PinVerdict:
    """The verdict on an order that has been walked, given the level's best."""
    if walked.breakage:
        return walked
    run, verdict = walked.run, walked._replace(exact=orders.exact)
    if run.steps > orders.par:
        return verdict._replace(status=PinStatus.BEATEN, by=run.steps - orders.par)
    if run.steps == orders.par:
        for route in orders.routes:
            if list(Run.of(run.level, route).pickups) != list(run.pickups):
                others = max(orders.best_orders - 1, 1)  # an inexact count may lack the pin's own
                return verdict._replace(status=PinStatus.TIED, by=others)
    return verdict
