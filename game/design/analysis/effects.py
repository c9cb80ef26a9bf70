"""What a change does to a level, in words."""

from typing import NamedTuple

from game.design.analysis.findings import Orders, Piece, Trap
from game.design.analysis.judgement import LEAST_DEAD_ROOM, Judgement
from game.design.analysis.pieces import idle_pieces, tile_pieces
from game.design.analysis.pinning import PinVerdict
from game.design.analysis.wording import piece_name, piece_with_place, pin_sentence
from game.maze import Level, counted
from game.maze.tiles import TileKind
from game.solver import Job, Solver


class Judged(NamedTuple):
    """A level that can be won, with all that a suggestion says of it."""

    solver: Solver
    orders: Orders
    judgement: Judgement
    pin: PinVerdict | None


def clears_a_room(before: Judgement, after: Judgement) -> bool:
    return len(before.dead_floor) - len(after.dead_floor) >= LEAST_DEAD_ROOM


def effect(before: Judged | None, after: Judged) -> Job[str]:
    """What differs, for better or worse. `before` is None if the level could not be won."""
    par = after.orders.par
    if before is None:
        clauses = ["the level can be won", _orders(after.orders), f"par is {par}"]
    else:
        clauses = [*_change_of_orders(before.orders, after.orders), *_change_of_trap(before, after)]
        clauses += yield from _change_of_idle_tiles(before, after)
        if clears_a_room(before.judgement, after.judgement):
            fewer = len(before.judgement.dead_floor) - len(after.judgement.dead_floor)
            clauses.append(f"{fewer} fewer cells are in unused rooms")
        if before.pin and after.pin and before.pin.status is not after.pin.status:
            sentence = pin_sentence(after.pin)
            clauses.append(sentence[0].lower() + sentence[1:])
        was = before.orders.par
        if par != was:
            clauses.append(f"par goes from {was} to {par}")
    words = "; ".join(clauses) or f"par stays {par}"
    if after.orders.exact and (before is None or before.orders.exact):
        return words[0].upper() + words[1:]
    return f"By the best routes found: {words}"


def _orders(orders: Orders) -> str:
    return "one best order" if orders.best_orders == 1 else f"{orders.best_orders:,} best orders"


def _change_of_orders(before: Orders, after: Orders) -> list[str]:
    if before.best_orders == after.best_orders:
        return []
    return [f"{_orders(after)} instead of {before.best_orders:,}"]


def _change_of_trap(before: Judged, after: Judged) -> list[str]:
    """How the commonest trap differs. The list of routes calls it trap 1."""
    was, now = before.judgement.trap, after.judgement.trap
    if now is None:
        return ["no trap is left"] if was else []
    loss = _loss(now, after)
    fate = "gets stuck" if loss is None else f"loses {counted(loss, 'step')}"
    fools = f"fools {counted(now.players, 'model player')}"
    if was is None:
        return [f"a new trap 1 {fate} and {fools}"]
    changes = []
    if (old_loss := _loss(was, before)) != loss:
        old = "stuck" if old_loss is None else old_loss
        changes.append(f"{fate} (was {old})" if loss else f"{fate} (it lost {old})")
    if was.players != now.players:
        changes.append(f"{fools} (was {was.players})")
    return [f"trap 1 {' and '.join(changes)}"] if changes else []


def _loss(trap: Trap, judged: Judged) -> int | None:
    return None if trap.steps is None else trap.steps - judged.orders.par


def _change_of_idle_tiles(before: Judged, after: Judged) -> Job[list[str]]:
    level, idle = after.solver.level, after.judgement.idle_tiles
    pieces = {_name(level, piece): piece for piece in tile_pieces(level)}
    was_idle = [_name(before.solver.level, piece) for piece in before.judgement.idle_tiles]
    cured = [name for name in was_idle if name in pieces and pieces[name] not in idle]
    decoys = yield from idle_pieces(after.solver, among=[pieces[name] for name in cured])
    names_for = {  # the words for one piece, and for several
        ("{} now matters", "{} idle pieces now matter"): [
            name for name in cured if pieces[name] not in decoys
        ],
        ("{} is now a decoy", "{} idle pieces are now decoys"): [
            name for name in cured if pieces[name] in decoys
        ],
        ("{} is left idle", "{} more pieces are left idle"): [
            name for name, piece in pieces.items() if piece in idle and name not in was_idle
        ],
    }
    gone = ["an idle piece is gone" for name in was_idle if name not in pieces]
    return gone + [
        one.format(*names) if len(names) == 1 else several.format(len(names))
        for (one, several), names in names_for.items()
        if names
    ]


def _name(level: Level, piece: Piece) -> str:
    """A name that tells a piece from the others, and that no change to it alters."""
    is_lettered = piece.kind in (TileKind.GATE, TileKind.TUNNEL)
    return piece_name(level, piece) if is_lettered else piece_with_place(level, piece)
