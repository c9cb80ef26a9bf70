"""Plans for a level with any tiles. docs/solver.md says which search does what."""

from collections.abc import Callable
from functools import lru_cache, partial

from game.maze import Cell, Level, Run, State
from game.solver import subsets
from game.solver.engine import Engine, Ways
from game.solver.jobs import Job, within
from game.solver.plans import KnownPlans, Obstacle, Plan, Undecided, Unsolvable
from game.solver.steps import Flood, Steps
from game.solver.subsets import LONGER_THAN_ANY, bit
from game.solver.with_tiles.beam import beam_search
from game.solver.with_tiles.bounds import Bounds, measure
from game.solver.with_tiles.evident import CELL, EvidentLegs
from game.solver.with_tiles.legs import Legs
from game.solver.with_tiles.orders import Orders
from game.solver.with_tiles.routes import Walks, follow, nearest_first
from game.solver.with_tiles.stages import Stages
from game.solver.with_tiles.tables import Tables

FEW_CHESTS = subsets.MAX_CHESTS  # up to here the easier level is solved for every subset
MOST_FOR_BEAMS = 64  # chests in the level
WIDENING = 8  # times, from one beam search to the next
TUNED_WIDTH = 512  # from here a beam is worth multipliers of its own
MOST_WAYS = 1_500_000  # in all the layers of a beam search; about 250 MB
REPEATABLE_LEGS = 150_000  # the most that one beam search for a repeatable plan may try
REPEATABLE_TICKS = 300  # of the general search
REPEATABLE_CHOICES = 20_000  # in looking for any route
LEAST_SECONDS = 2.0  # spent on finding any route at all, however short the time
TURN_SECONDS = 0.01
BEAM_TURNS, SKETCH_TURNS = 5, 8  # for each turn of another search
MOST_CELLS_UNSKETCHED = 3_000_000  # to be flooded for a table; about a second
FLOODS_KEPT = 16


class TileEngine(Engine):
    def __init__(self, level: Level, known: KnownPlans) -> None:
        super().__init__(level, known)
        self._steps = Steps(level)
        self._has_few_chests = len(level.chests) <= FEW_CHESTS
        self._beam_legs = Legs(self._steps)
        self._legs = self._beam_legs
        if not self._has_few_chests:
            self._legs = Legs(self._steps, notes_passes=False)
        self._stages = Stages(self._steps)
        self._tables = Tables(self._legs)
        self._walks = Walks(self._steps)
        self._evident = EvidentLegs(self._steps)
        self._bounds: Bounds | None = None
        self._stuck: dict[State, Unsolvable] = {}
        self._flood: Callable[[Cell, int, int], Flood]
        self._flood = lru_cache(FLOODS_KEPT)(partial(Flood, self._steps))

    @classmethod
    def is_right_for(cls, level: Level) -> bool:
        """It takes every step from the rules. It assumes only that chests stand on floor, and that
        a step depends on one key at most: that of the gate where it ends, or stops a cell short."""
        return True

    def plan(self, state: State, seconds: float, before: Plan | None) -> Job[Plan]:
        if state in self._stuck:
            raise self._stuck[state].with_traceback(None)
        try:
            return (yield from self._plan(state, seconds, before))
        except Unsolvable as proof:
            self._stuck[state] = proof
            raise

    def repeatable_plan(self, state: State) -> Job[Plan]:
        left = self._steps.mask(state)
        yield from self._stages.check(state.cell, left)
        if self._has_few_chests:
            yield from self._beams(state, widest=REPEATABLE_LEGS // len(state.chests) ** 2)
        elif (yield from self._stages.can_win(state.cell, left, REPEATABLE_CHOICES)):
            yield from self._take_nearest_first(state, left)
            orders = self._orders(state)
            yield from orders.on_relaxed_table(REPEATABLE_TICKS)
            if orders.keys and not self.known[state].proven:
                yield from orders.by_stages(rounds=1)
        return self._best(state)

    def moves(self, state: State, plan: Plan, limit: int | None) -> Job[str]:
        cell, left, moves = state.cell, self._steps.mask(state), ""
        for chest in plan.order:
            if limit is not None and len(moves) >= limit:
                break
            leg = yield from self._flood(cell, left, left).path(chest)
            assert leg is not None, "each leg of a plan passes no chest that is left"
            cell, left, moves = chest, left - self._steps.bits[chest], moves + leg
            yield
        return moves[:limit]

    def path(self, state: State, target: Cell) -> Job[str | None]:
        moves = yield from self._flood(state.cell, self._steps.mask(state), 0).path(target)
        return None if moves is None else Run.at(self.level, state).while_legal(moves).moves

    def distance(self, state: State, target: Cell) -> Job[int | None]:
        """The fewest steps to a cell, by a walk that takes no key on the way."""
        left = self._steps.mask(state)
        if target in self._steps.bits and target != state.cell:
            legs = yield from self._legs.legs(state.cell, left)
            own = self._steps.bits[target]
            return next((leg.steps for leg in legs if bit(leg.chest) == own), None)
        moves = yield from self._flood(state.cell, left, self._steps.keys_mask).path(target)
        return None if moves is None else len(moves)

    def distances(self, state: State) -> Job[dict[Cell, int]]:
        left, chests = self._steps.mask(state), self.level.chests
        legs = yield from self._legs.legs(state.cell, left)
        return {chests[leg.chest - 1]: leg.steps for leg in legs if bit(leg.chest) & left}

    def prepare(self) -> Job[None]:
        if self._has_few_chests:
            yield from self._measured()
        else:
            yield from self._tables.relaxed(self.level.john, sum(self._steps.bits.values()))

    def ways(self, state: State) -> Job[Ways]:
        left = self._steps.mask(state)
        shortest = [LONGER_THAN_ANY] * len(self.level.chests)
        for leg in (yield from self._legs.legs(state.cell, left)):
            shortest[leg.chest - 1] = leg.steps
        if not self._evident.is_worthwhile:
            return Ways(shortest, evident=shortest, ground=shortest)
        evident, ground = shortest.copy(), shortest.copy()
        for leg in (yield from self._evident.legs(state.cell, left)):
            ground[leg.chest - 1], evident[leg.chest - 1] = divmod(leg.steps, CELL)
        return Ways(shortest, evident, ground)

    def _plan(self, state: State, seconds: float, before: Plan | None) -> Job[Plan]:
        left = self._steps.mask(state)
        if before:
            yield from self._carry_on(state, left, before)
        if state not in self.known:
            yield from self._stages.check(state.cell, left)
        if self._has_few_chests:
            yield from self._measured()
            search = self._beams(state, widest=MOST_WAYS // len(state.chests))
            if state not in self.known:
                yield from within(max(seconds, LEAST_SECONDS), self._until_planned(state, search))
        else:
            search = self._search_by_turns(state)
            if state not in self.known:
                yield from self._find_any_route(state, left, max(seconds, LEAST_SECONDS))
        if state in self.known:
            yield from within(seconds, search)
        return self._best(state)

    def _best(self, state: State) -> Plan:
        if plan := self.known.get(state):
            return plan
        raise Undecided

    def _until_planned(self, state: State, search: Job[None]) -> Job[None]:
        for _ in search:
            if self.known.get(state):
                return
            yield

    def _find_any_route(self, state: State, left: int, seconds: float) -> Job[None]:
        """Learns a first plan, unless so many seconds do not tell whether there is one."""
        can_win = False

        def decide() -> Job[None]:
            nonlocal can_win
            can_win = yield from self._stages.can_win(state.cell, left)
            if not can_win:
                raise Unsolvable(sorted(state.chests), Obstacle.NO_ORDER)

        yield from within(seconds, decide())
        if can_win:
            yield from self._take_nearest_first(state, left)

    def _take_nearest_first(self, state: State, left: int) -> Job[None]:
        order, steps = yield from nearest_first(self._steps, self._stages, state.cell, left)
        self.known.learn(state, Plan(self._cells(order), steps, bound=len(order)))

    def _orders(self, state: State) -> Orders:
        return Orders(self._steps, self._tables, self._walks, self.known, state)

    def _search_by_turns(self, state: State) -> Job[None]:
        """Improves a state's plan, until it is proven or every search has ended."""
        orders = self._orders(state)
        turns = [orders.on_relaxed_table()]
        is_large = len(state.chests) * len(self.level.cells) > MOST_CELLS_UNSKETCHED
        if is_large and not self._tables.has_measured:
            turns += [orders.on_sketch()] * SKETCH_TURNS
        if orders.keys:
            turns += orders.by_stages(), orders.with_gates_shut()
            if len(self.level.chests) <= MOST_FOR_BEAMS:
                turns += [self._beams(state, MOST_WAYS // len(state.chests))] * BEAM_TURNS
        while turns and not self.known[state].proven:
            search = turns.pop(0)
            if not (yield from within(TURN_SECONDS, search)):
                turns.append(search)

    def _measured(self) -> Job[Bounds]:
        if self._bounds is None:
            bounds = yield from measure(self._beam_legs, (yield from self._stages.needs()))
            if self._has_few_chests:
                yield from bounds.solve_relaxation()
            self._bounds = bounds
        return self._bounds

    def _beams(self, state: State, widest: int) -> Job[None]:
        """Learns ever better plans, until one is proven or the next beam would be too wide."""
        legs, bounds = self._beam_legs, (yield from self._measured())
        width, left = 1, self._steps.mask(state)
        while width <= widest:
            known = self.known.get(state)
            if known and known.proven:
                return
            to_beat = known.steps if known else LONGER_THAN_ANY
            if width == TUNED_WIDTH:
                yield from bounds.tune(state.cell, left, to_beat)
            found = yield from beam_search(legs, bounds, state.cell, left, width, to_beat)
            if found.order is not None:
                self.known.learn(state, Plan(self._cells(found.order), found.steps, found.bound))
            elif known:
                self.known.learn(state, known._replace(bound=found.bound))
            elif found.bound == LONGER_THAN_ANY:
                raise Unsolvable(sorted(state.chests), Obstacle.NO_ORDER)
            yield
            width *= WIDENING

    def _carry_on(self, state: State, left: int, before: Plan) -> Job[None]:
        """Learns the order from one step earlier for a state, if it still leads to the end."""
        wanted = [self._steps.bits[chest].bit_length() for chest in before.order]
        toward = self._legs.toward if self._has_few_chests else self._walks.toward
        if route := (yield from follow(self._steps, toward, state.cell, left, wanted)):
            bound = max(before.bound - 1, 0)
            self.known.learn(state, Plan(self._cells(route.order), route.steps, bound))
