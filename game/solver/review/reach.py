"""Which chests John can get to, and in how few steps, if he may take keys on the way.

Only keys change what a step does, so any walk is a chain of legs from key to key. The search is
Dijkstra's, over the states in which John has just taken a key. Those can be very many, so it gives
up after MOST_STATES.
"""

from heapq import heappop, heappush
from math import inf

from game.maze import Cell, State
from game.solver.jobs import Job
from game.solver.plans import Obstacle, Unsolvable
from game.solver.solver import Solver

MOST_STATES = 1100  # enough for every order of 8 keys


def fewest_steps(solver: Solver, state: State, chest: Cell) -> Job[int | None]:
    """The fewest steps to a chest that is left. None if there is no way, or the search gave up."""
    if state.chests.isdisjoint(solver.level.keys.values()):
        return (yield from solver.distance(state, chest))
    found = yield from _search(solver, state, target=chest)
    return None if found is None else found.get(chest)


def why_stuck(solver: Solver, state: State, proof: Unsolvable) -> Job[Unsolvable]:
    """The plainest reason why a state is stuck: the chests that are lost, if there are any."""
    found = yield from _search(solver, state, target=None)
    if found is None:  # the other obstacles say, or suggest, that some chest can still be had
        is_plain = proof.obstacle is Obstacle.OUT_OF_REACH
        return proof if is_plain else Unsolvable(sorted(state.chests), Obstacle.NO_ORDER)
    lost = sorted(state.chests - found.keys())
    return Unsolvable(lost) if lost else proof


def _search(solver: Solver, start: State, target: Cell | None) -> Job[dict[Cell, int] | None]:
    """The steps to the chests in reach; None if it gave up. With a target, only the steps to that
    are sure to be the fewest. With none, it ends once it has some way to every chest."""
    keys = frozenset(solver.level.keys.values())
    found: dict[Cell, int] = {}
    done: set[State] = set()
    heap = [(0, start)]
    while heap:
        steps, state = heappop(heap)
        if steps >= found.get(target, inf) if target else len(found) == len(start.chests):
            break
        if state in done:
            continue
        if len(done) == MOST_STATES:
            return None
        done.add(state)
        for chest, more in (yield from solver.distances(state)).items():
            found[chest] = min(found.get(chest, steps + more), steps + more)
            if chest in keys:
                heappush(heap, (steps + more, State(chest, state.chests - {chest})))
        yield
    return found
