"""Walks between cells, move by move. A set of chests is a bit mask, as in `Steps`."""

from functools import lru_cache, partial
from heapq import heappop, heappush

from game.design.edits import manhattan_distance
from game.maze import Cell, Level
from game.solver import Job
from game.solver.steps import SPOTS_A_SLICE, Flood, Spot, Steps

FLOODS_KEPT = 16


class Walks:
    def __init__(self, level: Level) -> None:
        self._steps = Steps(level)
        self._flood = lru_cache(FLOODS_KEPT)(partial(Flood, self._steps))

    def shortest(self, start: Cell, end: Cell, left: int) -> Job[str | None]:
        """The moves of a shortest walk that passes over none of the chests left."""
        return self._flood(start, left, left).path(end)

    def evident(self, start: Cell, end: Cell, left: int) -> Job[str | None]:
        """The moves of the walk that looks shortest, as `Ways` defines it, and that passes over
        none of the chests left. By Dijkstra's search."""
        steps = self._steps
        yield from steps.work_out()
        done: set[Spot] = set()
        heap = [(0, 0, steps.spot(start), "")]
        while heap:
            ground, length, spot, moves = heappop(heap)
            if spot in done:
                continue
            done.add(spot)
            cell = self._cell(spot)
            if cell == end:
                return moves
            if not steps.bit_at.get(spot, 0) & left:
                for move, onward in steps.exits(spot, left):
                    further = ground + manhattan_distance(cell, self._cell(onward))
                    heappush(heap, (further, length + 1, onward, moves + move))
            if len(done) % SPOTS_A_SLICE == 0:
                yield
        return None

    def cells_on_shortest(self, start: Cell, end: Cell, left: int) -> Job[set[Cell]]:
        """Where the steps of every `shortest` walk begin and end. There must be such a walk."""
        steps = self._steps
        yield from steps.work_out()
        goal = steps.spot(end)
        layers: list[dict[Spot, list[Spot]]] = [{steps.spot(start): []}]  # each with its sources
        seen = set(layers[0])
        while goal not in layers[-1]:
            layer: dict[Spot, list[Spot]] = {}
            for spot in layers[-1]:
                if not steps.bit_at.get(spot, 0) & left:
                    for onward in steps.any_ends(spot, left, ~left):
                        if onward not in seen:
                            layer.setdefault(onward, []).append(spot)
            layers.append(layer)
            if len(seen) % SPOTS_A_SLICE + len(layer) >= SPOTS_A_SLICE:
                yield
            seen.update(layer)
        used, spots = set(), {goal}
        for layer in reversed(layers):
            used |= spots
            spots = {source for spot in spots for source in layer[spot]}
        return set(map(self._cell, used))

    def _cell(self, spot: Spot) -> Cell:
        return divmod(spot, self._steps.level.width)
