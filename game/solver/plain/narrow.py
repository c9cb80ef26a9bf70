"""The engine for mazes that are narrow: those whose graph has a small treewidth."""

from itertools import cycle
from math import inf

from game.maze import Cell, Level, State
from game.solver.jobs import Job, within
from game.solver.ordering.decomposition import decompose, eliminate, width
from game.solver.ordering.dynamic_programme import WIDEST, DynamicProgramme, TooLarge
from game.solver.plain.corridors import corridor_graph
from game.solver.plain.engines import SearchEngine
from game.solver.plain.fields import CELLS_A_SLICE
from game.solver.plans import KnownPlans, Plan

LOOPS_A_CHEST = 10  # with more loops than this, a maze is hardly worth measuring
INSTANT_WIDTH = 4  # up to here, the programme takes no longer than the search's distances alone
# On wider mazes the two take turns. With few chests either may have the quicker proof; with many,
# the search is there only for a best-known route, should the programme not finish.
FEW_CHESTS = 60
SECONDS_A_TURN = 0.01
LONG_TURN = 6  # times as long


class NarrowEngine(SearchEngine):
    """Dynamic programming on the maze's own graph. Its cost is linear in the maze, whatever the
    number of chests, and exponential in its width. Past WIDEST it leaves all to the search."""

    def __init__(self, level: Level, known: KnownPlans) -> None:
        super().__init__(level, known)
        self._grid = self.walks.grid
        self._chest_bits = {chest: 1 << number for number, chest in enumerate(level.chests)}
        self._width: float = inf
        self._measured = self._has_succeeded = False
        self._programme: DynamicProgramme | None = None
        self._vertices: set[int] = set()
        self._ways_on: dict[int, list[int]] = {}  # from a cell that is no vertex

    def is_quick(self) -> Job[bool]:
        """The width itself is measured only for a plan: the generator rates hundreds of mazes,
        and plans none."""
        yield
        return self._grid.loops <= LOOPS_A_CHEST * len(self.level.chests)

    def plan(self, state: State, seconds: float, before: Plan | None) -> Job[Plan]:
        yield from self._measure()
        if self._programme is None:
            return (yield from super().plan(state, seconds, before))
        if self._width <= INSTANT_WIDTH and before is None:
            yield from self._solve(state)
        if not self._proven(state):
            yield from within(seconds, self._take_turns(state, before))
        return self._proven(state) or (yield from super().plan(state, 0, before))

    def repeatable_plan(self, state: State) -> Job[Plan]:
        yield from self._measure()
        if self._width <= INSTANT_WIDTH:
            yield from self._solve(state)
        return self._proven(state) or (yield from super().repeatable_plan(state))

    def prepare(self) -> Job[None]:
        if not self._has_succeeded:  # or else par has left behind all that later answers need
            yield from super().prepare()

    def _measure(self) -> Job[None]:
        """Finds the maze's width, and decomposes it if that is small enough."""
        if self._measured:
            return
        grid = self._grid
        graph = yield from corridor_graph(grid, [grid.index(stop) for stop in self.walks.stops])
        if graph and (order := (yield from eliminate(graph, WIDEST))):
            bits = {grid.index(chest): bit for chest, bit in self._chest_bits.items()}
            self._programme = DynamicProgramme((yield from decompose(graph, order, bits)))
            self._vertices, self._width = set(graph), width(order)
        self._measured = True

    def _take_turns(self, state: State, before: Plan | None) -> Job[None]:
        """Runs the dynamic programme and the search by turns, until either has a proof."""
        by_programme, by_search = self._solve(state), super().plan(state, inf, before)
        turns = [(by_search, SECONDS_A_TURN), (by_programme, SECONDS_A_TURN)]
        if self._has_succeeded or len(state.chests) > FEW_CHESTS:
            turns = [(by_programme, LONG_TURN * SECONDS_A_TURN), (by_search, SECONDS_A_TURN)]
        for job, seconds in cycle(turns):
            if self._proven(state):
                return
            yield from within(seconds, job)

    def _proven(self, state: State) -> Plan | None:
        known = self.known.get(state)
        return known if known and known.proven else None

    def _solve(self, state: State) -> Job[None]:
        """Learns the best plan from a state, unless that would take too much memory.

        Between vertices there is nothing to collect, so a best route goes straight to one.
        """
        if self._programme is None:
            return
        programme, plans = self._programme, []
        for vertex in (yield from self._nearest_vertices(state.cell)):
            cell = self._grid.cell(vertex)
            others = state.chests - {cell}
            try:
                order, steps, _ = yield from self._from_vertex(programme, cell, others)
            except TooLarge:
                self._programme = None
                return
            steps += (yield from self.walks.distance(cell, state.cell)) or 0
            plans.append(Plan((cell, *order) if cell in state.chests else order, steps, steps))
        if plans:
            self.known.learn(state, min(plans, key=lambda plan: plan.steps))
            self._has_succeeded = True

    def _from_vertex(
        self, programme: DynamicProgramme, cell: Cell, chests: frozenset[Cell]
    ) -> Job[Plan]:
        state = State(cell, chests)
        if known := self._proven(state):
            return known
        if not chests:
            return Plan((), 0, 0)
        bits = sum(self._chest_bits[chest] for chest in chests)
        walk = yield from programme.shortest_walk(self._grid.index(cell), bits)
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
