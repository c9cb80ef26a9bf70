"""The engine for mazes that are narrow: those whose graph has a small treewidth."""

from collections.abc import Callable
from math import inf

from game.maze import Cell, Level, State
from game.maze.tiles import TUNNELS
from game.solver import subsets
from game.solver.engine import Engine
from game.solver.jobs import Job, within
from game.solver.ordering.decomposition import decompose, eliminate, width
from game.solver.ordering.dynamic_programme import WIDEST, DynamicProgramme, TooLarge
from game.solver.plain.corridors import corridor_graph, thinned
from game.solver.plain.engines import SearchEngine
from game.solver.plain.fields import CELLS_A_SLICE
from game.solver.plain.grid import Grid
from game.solver.plain.tunnels import tunnel_edges
from game.solver.plans import KnownPlans, Plan

LOOPS_A_CHEST = 10  # with more loops than this, a maze is hardly worth measuring
INSTANT_WIDTH = 4  # up to here, the programme takes no longer than the search's distances alone
# On wider mazes the two take turns. With few chests either may have the quicker proof; with many,
# the search is there only for a best-known route, should the programme not finish.
FEW_CHESTS = 60
SECONDS_A_TURN = 0.01
LONG_TURN = 6  # times as long
QUICK_WIDTH = 5  # up to here, the programme ends before a search of many chests has a good route

Planner = Callable[[State, float, Plan | None], Job[Plan]]  # as `Engine.plan`


class NarrowPlanner:
    """Plans by dynamic programming on the maze's own graph. Its cost is linear in the maze,
    whatever the number of chests, and exponential in its width. Past WIDEST it leaves all to the
    search."""

    def __init__(self, engine: Engine, search: Planner) -> None:
        self._engine, self._search = engine, search
        self._level, self._known = engine.level, engine.known
        self._grid = Grid(self._level)
        self._tunnels = tunnel_edges(self._level, self._grid)
        self._chest_bits = {chest: 1 << number for number, chest in enumerate(self._level.chests)}
        self._width: float = inf
        self._measured = self.has_succeeded = False
        self._programme: DynamicProgramme | None = None
        self._vertices: set[int] = set()
        self._ways_on: dict[int, list[int]] = {}  # from a cell that is no vertex

    @property
    def may_be_narrow(self) -> bool:
        """The width itself is measured only for a plan: the generator rates hundreds of mazes,
        and plans none."""
        return self._grid.loops <= LOOPS_A_CHEST * len(self._level.chests)

    def plan(self, state: State, seconds: float, before: Plan | None) -> Job[Plan]:
        yield from self._measure()
        if self._programme is None:
            return (yield from self._search(state, seconds, before))
        if self._width <= INSTANT_WIDTH and before is None:
            yield from self._solve(state)
        if not self._proven(state):
            yield from within(seconds, self._take_turns(state, before))
        return self._proven(state) or (yield from self._search(state, 0, before))

    def instant_plan(self, state: State) -> Job[Plan | None]:
        """The best plan, if the maze is so narrow that it comes at once."""
        yield from self._measure()
        if self._width <= INSTANT_WIDTH:
            yield from self._solve(state)
        return self._proven(state)

    def _measure(self) -> Job[None]:
        """Finds the maze's width, and decomposes it if that is small enough."""
        if self._measured:
            return
        grid = self._grid
        stops = [grid.index(stop) for stop in (self._level.john, *self._level.chests)]
        graph = yield from corridor_graph(grid, stops, self._tunnels)
        if graph and (order := (yield from eliminate(graph, WIDEST))):
            found = width(order)
            if found > INSTANT_WIDTH:  # only then does thinning save more time than it takes
                thin = yield from thinned(graph, stops)
                if thin_order := (yield from eliminate(thin, found)):
                    graph, order = thin, thin_order
            bits = {grid.index(chest): bit for chest, bit in self._chest_bits.items()}
            self._programme = DynamicProgramme((yield from decompose(graph, order, bits)))
            self._vertices, self._width = set(graph), found
        self._measured = True

    def _take_turns(self, state: State, before: Plan | None) -> Job[None]:
        """Runs the dynamic programme and the search by turns, until either has a proof or both
        have given up."""
        by_programme, by_search = self._solve(state), self._search(state, inf, before)
        turns = [(by_search, SECONDS_A_TURN), (by_programme, SECONDS_A_TURN)]
        if self.has_succeeded or len(state.chests) > FEW_CHESTS:
            long_turn = inf if self._width <= QUICK_WIDTH else LONG_TURN * SECONDS_A_TURN
            turns = [(by_programme, long_turn), (by_search, SECONDS_A_TURN)]
        while turns and not self._proven(state):
            job, seconds = turns.pop(0)
            if not (yield from within(seconds, job)):  # it has more to do
                turns.append((job, seconds))

    def _proven(self, state: State) -> Plan | None:
        known = self._known.get(state)
        return known if known and known.proven else None

    def _solve(self, state: State) -> Job[None]:
        """Learns the best plan from a state, unless that would take too much memory.

        Between vertices there is nothing to collect, so a best route goes straight to one. Of
        equally good vertices the nearest is taken, so that the way there passes no chest.
        """
        if self._programme is None:
            return
        programme, plans = self._programme, []
        # Walked back, a walk that leaves a tunnel enters it, and so ends on its twin.
        walked_back = self._level.twins.get(state.cell, state.cell)
        for vertex in (yield from self._nearest_vertices(state.cell)):
            cell = self._grid.cell(vertex)
            others = state.chests - {cell}
            distance = yield from self._engine.distance(State(cell, others), walked_back)
            if distance is None:
                continue
            try:
                order, steps, _ = yield from self._from_vertex(programme, cell, others)
            except TooLarge:
                self._programme = None
                return
            plans.append(
                (distance + steps, distance, (cell, *order) if cell in state.chests else order)
            )
        if plans:
            steps, _, order = min(plans)
            self._known.learn(state, Plan(order, steps, steps))
            self.has_succeeded = True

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
        return self._known.learn(state, Plan(order, walk.steps, walk.steps))

    def _nearest_vertices(self, cell: Cell) -> Job[list[int]]:
        """The vertices that can be reached from a cell without passing another. After a
        search from a tunnel, there may be others among them."""
        grid, start = self._grid, self._grid.index(cell)
        if start in self._vertices:
            return [start]
        if start not in self._ways_on:
            between, seen, found = [start], {start}, []
            for count, here in enumerate(between, 1):
                beside = [here + offset for offset in grid.offsets.values()]
                for near in (*beside, *self._tunnels.get(here, ())):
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


class Narrow(Engine):
    """Adds a `NarrowPlanner` to the engine that follows it among a class's bases. That engine
    gives the search, the walks and the moves."""

    def __init__(self, level: Level, known: KnownPlans) -> None:
        super().__init__(level, known)
        self._narrow_planner = NarrowPlanner(self, super().plan)  # type: ignore[safe-super]

    def is_quick(self) -> Job[bool]:
        yield
        return self._narrow_planner.may_be_narrow

    def plan(self, state: State, seconds: float, before: Plan | None) -> Job[Plan]:
        return self._narrow_planner.plan(state, seconds, before)

    def repeatable_plan(self, state: State) -> Job[Plan]:
        plan = yield from self._narrow_planner.instant_plan(state)
        return plan or (yield from super().repeatable_plan(state))

    def prepare(self) -> Job[None]:
        # Once the programme has found par, it has left behind all that later answers need.
        if not self._narrow_planner.has_succeeded:
            yield from super().prepare()  # type: ignore[safe-super]


class NarrowEngine(Narrow, SearchEngine):
    """For narrow plain levels."""


class _NarrowWithTunnels(Narrow):
    @classmethod
    def is_right_for(cls, level: Level) -> bool:
        """Of all tiles, only tunnels leave every walk one that can be walked back."""
        return bool(level.tiles) and level.tiles.issubset(TUNNELS)

    def is_quick(self) -> Job[bool]:
        """With few chests, a table over their subsets answers sooner."""
        return len(self.level.chests) > subsets.MAX_CHESTS and (yield from super().is_quick())


def narrow_with_tunnels(engine: type[Engine]) -> type[Engine]:
    """An engine for tiles, with the dynamic programme added for levels that have only tunnels."""
    return type(f"Narrow{engine.__name__}", (_NarrowWithTunnels, engine), {})
