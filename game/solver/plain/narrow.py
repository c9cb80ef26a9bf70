"""The engine for mazes that are narrow: those that a few cells always suffice to cut apart."""

from math import inf

from game.maze import Cell, Level, State
from game.solver.jobs import Job, within
from game.solver.plain.corridors import corridor_graph
from game.solver.plain.engines import SearchEngine
from game.solver.plain.fields import CELLS_A_SLICE
from game.solver.plain.parts import cut_up, eliminate, width
from game.solver.plain.tallies import WIDEST, Tallies, TooLarge
from game.solver.plans import KnownPlans, Plan

LOOPS_A_CHEST = 10  # with more loops than this, a maze is hardly worth measuring
# Up to the first width, tallies take no longer than the search's distances alone. Up to the second,
# they always take well under a second.
INSTANT_WIDTH, QUICK_WIDTH = 4, 5
HEAD_START_SECONDS = 0.4  # for the search, on wider mazes, where it often has the quicker proof
SHARE_FOR_TALLIES = (
    0.85  # of the time; the rest is for the best-known route, should they not finish
)


class NarrowEngine(SearchEngine):
    """Dynamic programming on the maze's own graph. Its cost is linear in the maze, whatever the
    number of chests, and exponential in its width. Past WIDEST it leaves all to the search."""

    def __init__(self, level: Level, known: KnownPlans) -> None:
        super().__init__(level, known)
        self._grid = self.walks.grid
        self._chest_bits = {chest: 1 << number for number, chest in enumerate(level.chests)}
        self._width: float = inf
        self._measured = self._has_succeeded = False
        self._tallies: Tallies | None = None
        self._vertices: set[int] = set()
        self._ways_on: dict[int, list[int]] = {}  # from a cell that is no vertex

    def is_quick(self) -> Job[bool]:
        """The width itself is measured only for a plan: the generator rates hundreds of mazes,
        and plans none."""
        yield
        return self._grid.loops <= LOOPS_A_CHEST * len(self.level.chests)

    def plan(self, state: State, seconds: float, before: Plan | None) -> Job[Plan]:
        yield from self._measure()
        if self._tallies is None:
            return (yield from super().plan(state, seconds, before))
        if self._width > QUICK_WIDTH and not self._has_succeeded:
            head_start = min(HEAD_START_SECONDS, seconds / 2)
            plan = yield from super().plan(state, head_start, before)
            if plan.proven:
                return plan
            seconds -= head_start
        share = seconds * SHARE_FOR_TALLIES
        if self._width <= INSTANT_WIDTH and before is None:
            share = inf
        unspent = yield from within(share, self._solve(state))
        known = self.known.get(state)
        if known and known.proven:
            return known
        rest = seconds * (1 - SHARE_FOR_TALLIES) + min(unspent, seconds * SHARE_FOR_TALLIES)
        return (yield from super().plan(state, rest, before))

    def prepare(self) -> Job[None]:
        if not self._has_succeeded:  # or else par has left behind all that later answers need
            yield from super().prepare()

    def _measure(self) -> Job[None]:
        """Finds the maze's width, and cuts it into parts if that is small enough."""
        if self._measured:
            return
        grid = self._grid
        graph = yield from corridor_graph(grid, [grid.index(stop) for stop in self.walks.stops])
        if graph and (order := (yield from eliminate(graph, WIDEST))):
            bits = {grid.index(chest): bit for chest, bit in self._chest_bits.items()}
            self._tallies = Tallies((yield from cut_up(graph, order, bits)))
            self._vertices, self._width = set(graph), width(order)
        self._measured = True

    def _solve(self, state: State) -> Job[None]:
        """Learns the best plan from a state, unless that would take too much memory.

        Between vertices there is nothing to collect, so a best route goes straight to one.
        """
        if self._tallies is None:
            return
        tallies, plans = self._tallies, []
        for vertex in (yield from self._nearest_vertices(state.cell)):
            cell = self._grid.cell(vertex)
            try:
                order, steps, _ = yield from self._from_vertex(tallies, cell, state.chests - {cell})
            except TooLarge:
                self._tallies = None
                return
            steps += (yield from self.walks.distance(cell, state.cell)) or 0
            plans.append(Plan((cell, *order) if cell in state.chests else order, steps, steps))
        if plans:
            self.known.learn(state, min(plans, key=lambda plan: plan.steps))
            self._has_succeeded = True

    def _from_vertex(self, tallies: Tallies, cell: Cell, chests: frozenset[Cell]) -> Job[Plan]:
        state = State(cell, chests)
        known = self.known.get(state)
        if known and known.proven:
            return known
        if not chests:
            return Plan((), 0, 0)
        bits = sum(self._chest_bits[chest] for chest in chests)
        walk = yield from tallies.shortest_walk(self._grid.index(cell), bits)
        first_visits = map(self._grid.cell, dict.fromkeys(walk.vertices))
        order = tuple(visit for visit in first_visits if visit in chests)
        return self.known.learn(state, Plan(order, walk.steps, walk.steps))

    def _nearest_vertices(self, cell: Cell) -> Job[list[int]]:
        """The vertices that can be reached from a cell without passing another."""
        grid, start = self._grid, self._grid.index(cell)
        if start in self._vertices:
            return [start]
        if start not in self._ways_on:
            between, seen, found = [start], {start}, []
            for count, here in enumerate(between, 1):
                for offset in grid.offsets.values():
                    near = here + offset
                    if grid.open[near] and near not in seen:
                        seen.add(near)
                        if near in self._vertices:
                            found.append(near)
                        else:
                            between.append(near)
                if count % CELLS_A_SLICE == 0:
                    yield
            self._ways_on |= dict.fromkeys(between, sorted(found))
        return self._ways_on[start]
