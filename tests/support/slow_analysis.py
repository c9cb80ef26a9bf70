"""A level's analysis by plain search, which shares no code with the game's."""

from game.maze import Level
from tests.support import slow

WAYS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def orders(level):
    """The fewest steps of each order that finishes, by breadth-first search over John's cell and
    the chests that he has collected, in sequence."""
    chests, queue = frozenset(level.chests), [(level.john, ())]
    steps = {queue[0]: 0}
    for cell, taken in queue:
        left = chests.difference(taken)
        for way in WAYS.values() if left else ():
            if end := slow.ride(level.rows, cell, way, left):
                after = end, (*taken, end) if end in left else taken
                if after not in steps:
                    steps[after] = steps[cell, taken] + 1
                    queue.append(after)
    return {taken: count for (_, taken), count in steps.items() if len(taken) == len(chests)}


def par_and_best_orders(level):
    """Par and the number of best orders, by breadth-first search over (cell, chests left)."""
    frontier, steps = {(level.john, frozenset(level.chests)): {()}}, 0
    seen = set(frontier)
    while frontier:
        if wins := [orders for (_, chests), orders in frontier.items() if not chests]:
            return steps, len(set().union(*wins))
        following = {}
        for (cell, chests), orders in frontier.items():
            for way in WAYS.values():
                end = slow.ride(level.rows, cell, way, chests)
                if end and (after := (end, chests - {end})) not in seen:
                    taken = (end,) if end in chests else ()
                    following.setdefault(after, set()).update(order + taken for order in orders)
        seen.update(following)
        frontier, steps = following, steps + 1
    return None, 0


def replay(level, moves):
    """The order that some moves really have, and John's last state. Each must be a step."""
    cell, left, taken = level.john, frozenset(level.chests), ()
    for move in moves:
        assert left
        cell = slow.ride(level.rows, cell, WAYS[move], left)
        assert cell
        if cell in left:
            left, taken = left - {cell}, (*taken, cell)
    return taken, (cell, left)


def best_cells(level):
    """Where any step of any best route ends."""
    to_go = slow.every_left(level)
    queue = [(level.john, frozenset(level.chests))]
    for cell, left in queue:
        for way in WAYS.values() if left else ():
            if end := slow.ride(level.rows, cell, way, left):
                after = end, left - {end}
                if to_go[after] == to_go[cell, left] - 1 and after not in queue:
                    queue.append(after)
    return {cell for cell, _ in queue}


def changed(level, changes):
    tiles = slow.tiles_of(level.rows) | changes
    rows, columns = range(level.height), range(level.width)
    return Level(tuple("".join(tiles[r, c] for c in columns) for r in rows))


def idle(level):
    """The kind and first cell of each piece without which par is the same."""
    found, seen, par = [], set(), slow.slow_par(level)
    for cell, tile in slow.tiles_of(level.rows).items():
        if cell in seen or tile in "#.@" or tile.islower():
            continue
        kind, cells = _piece_at(level, cell)
        seen.update(cells)
        key = dict.fromkeys(level.find(tile.lower()), "$") if kind == "gate" else {}
        if slow.slow_par(changed(level, dict.fromkeys(cells, ".") | key)) == par:
            found.append((kind, cell))
    return found


def _piece_at(level, cell):
    tile, cells = level[cell], [cell]
    if tile == "$":
        return "chest", cells
    if tile.isalnum():
        return "tunnel" if tile.isdigit() else "gate", level.find(tile)
    alike = "~" if tile == "~" else slow.FLOW
    for each in cells:
        cells += [n for n in slow.around(level.rows, each) if level[n] in alike and n not in cells]
    return "ice" if tile == "~" else "current", cells


def what_if(level, cell):
    """Par if a wall were floor, or a floor wall; -1 with no way to win; None for any other cell,
    or if some ride would never end."""
    if level[cell] not in "#.":
        return None
    other = changed(level, {cell: "." if level[cell] == "#" else "#"})
    try:
        for start, tile in slow.tiles_of(other.rows).items():
            if tile in slow.FLOW:
                slow.ride(other.rows, start, slow.FLOW[tile], ())
    except RecursionError:
        return None
    par = slow.slow_par(other)
    return -1 if par is None else par
