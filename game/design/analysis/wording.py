"""The analysis in words. What is not proven is said to be only found, or known."""

from game.design.analysis.findings import Orders, Piece, Trap
from game.design.analysis.pinning import Breakage, PinStatus, PinVerdict
from game.maze import Level, counted, place
from game.maze.tiles import TileKind, tile_name

MOST_ORDERS_SPELT_OUT = 999_999
BREAKAGES = {
    Breakage.GONE: "{chest} is gone",
    Breakage.ADDED: "{chest} is new",
    Breakage.OUT_OF_REACH: "John cannot reach {chest} in its turn",
    Breakage.IN_THE_WAY: "John has to take {chest} before its turn",
}


def summary(orders: Orders) -> str:
    """One line: "One best order; the runner-up loses 4 steps"."""
    if orders.best_orders == 1:
        best = "One best order"
    elif orders.best_orders <= MOST_ORDERS_SPELT_OUT:
        best = f"{orders.best_orders:,} best orders"
    else:
        best = "A million or more best orders"
    found = "" if orders.exact else " found"
    if orders.runner_up is not None:
        loss = counted(len(orders.runner_up) - orders.par, "step")
        return f"{best}{found}; the runner-up{found} loses {loss}"
    return f"{best}; no other order finishes" if orders.exact else f"{best} found"


def pin_sentence(verdict: PinVerdict) -> str:
    if verdict.breakage and (cell := verdict.cell):
        chest = f"the chest at {place(cell)}" if cell in verdict.run.level else "a chest"
        return f"Your route is broken: {BREAKAGES[verdict.breakage].format(chest=chest)}"
    if verdict.status is PinStatus.BEATEN:
        return f"Your route is beaten by {counted(verdict.by, 'step')}"
    if verdict.status is PinStatus.TIED:
        others = "another order" if verdict.by == 1 else f"{verdict.by:,} other orders"
        return f"Your route is tied by {others}"
    return "Your route is the one best order" if verdict.exact else "Your route is the best known"


def trap_sentence(trap: Trap, par: int, panel: int | None = None) -> str:
    """What a trap does: "14 of 40 model players lose 6 steps this way"."""
    who = f"{trap.players} of {panel} model players" if panel else None
    ending = "s" if trap.players == 1 else ""
    if trap.steps is None:
        fate = f"get{ending} stuck"
    else:
        fate = f"lose{ending} {counted(trap.steps - par, 'step')}"
    return f"{who or counted(trap.players, 'model player')} {fate} this way"


def piece_name(level: Level, piece: Piece) -> str:
    """A piece without its place: "gate A", "tunnel 1", "the ice"."""
    if piece.kind in (TileKind.GATE, TileKind.TUNNEL):
        return tile_name(level[piece.cells[0]])
    return f"the {piece.kind.noun}"


def piece_with_place(level: Level, piece: Piece) -> str:
    return f"{piece_name(level, piece)} at {place(piece.cells[0])}"
