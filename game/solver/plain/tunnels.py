"""Tunnels as edges of a maze's graph, between the cells of floor at their two ends.

John cannot walk past a tunnel, nor enter one and come straight out at the same end. So a tunnel is
no vertex: each cell beside one end has an edge to each cell beside the other. Any walk can be
walked back in as many steps, by entering each tunnel at the end where the walk came out.
"""

from game.maze import MOVES, WALL, Cell, Level, neighbour, rules
from game.solver.ordering.tables import Graph
from game.solver.plain.grid import Grid


def tunnel_edges(level: Level, grid: Grid) -> Graph:
    """From each cell at or beside a tunnel, the steps to the floor that is reached by entering
    tunnels alone. No edge leads to a tunnel, and those from floor are the same both ways."""
    beside = [neighbour(tunnel, move) for tunnel in level.twins for move in MOVES]
    return {
        grid.index(cell): {grid.index(end): steps for end, steps in _ways_out(level, cell).items()}
        for cell in (*level.twins, *beside)
        if level[cell] != WALL
    }


def _ways_out(level: Level, start: Cell) -> dict[Cell, int]:
    """Breadth-first search, which goes on only from tunnels, since one may lead into another."""
    steps, queue, ways_out = {start: 0}, [start], {}
    for here in queue:
        for move in MOVES:
            entered = rules.travel(level, here, move, chests=())
            if not entered or (end := entered[-1]) in steps:
                continue
            steps[end] = steps[here] + 1
            if end in level.twins:
                queue.append(end)
            elif here != start:
                ways_out[end] = steps[end]
    return ways_out
