"""Plans for a level with any tiles: ever wider beam searches, until one gives a proof."""

from collections.abc import Callable
from functools import lru_cache, partial

from game.maze import Cell, Level, Run, State
from game.solver import subsets
from game.solver.engine import Engine, Ways
from game.solver.jobs import Job, within
from game.solver.plans import KnownPlans, Obstacle, Plan, Undecided, Unsolvable
from game.solver.subsets import LONGER_THAN_ANY, bit
from game.solver.with_tiles.beam import beam_search
from game.solver.with_tiles.bounds import Bounds, measure
from game.solver.with_tiles.evident import CELL, EvidentLegs
from game.solver.with_tiles.legs import Leg, Legs
from game.solver.with_tiles.steps import Flood, Steps

WIDENING = 8  # times, from one beam search to the next
MOST_WAYS = 1_500_000  # in all the layers of a beam search; about 250 MB
REPEATABLE_LEGS = 150_000  # the most that one beam search for a repeatable plan may try
MOST_FOR_REPEATABLE_TABLE = 15  # chests; past that the table over subsets alone is more work
LEAST_SECONDS = 2.0  # spent on finding any route at all, however short the time
FLOODS_KEPT = 16


class TileEngine(Engine):
    def __init__(self, level: Level, known: KnownPlans) -> None:
        super().__init__(level, known)
        self._steps = Steps(level)
        self._legs = Legs(self._steps)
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
        bounds, left = (yield from self._measured()), self._steps.mask(state)
        yield from bounds.check(state.cell, left)
        chests = len(state.chests)
        widest = max(REPEATABLE_LEGS // chests**2, 1)
        yield from self._search(state, bounds, widest, chests <= MOST_FOR_REPEATABLE_TABLE)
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

    def ending_bound(self, state: State, last: Cell) -> Job[int]:
        if len(self.level.chests) > subsets.MAX_CHESTS:
            return 0
        bounds, number = (yield from self._measured()), self.level.chests.index(last) + 1
        return (yield from bounds.ending_at(state.cell, self._steps.mask(state), number))

    def prepare(self) -> Job[None]:
        yield from self._measured()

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
        bounds, left = (yield from self._measured()), self._steps.mask(state)
        yield from bounds.check(state.cell, left)
        if before:
            yield from self._carry_on(state, left, before)
        search = self._search(
            state, bounds, widest=MOST_WAYS // len(state.chests), solve_relaxation=True
        )
        if self.known.get(state) is None:
            yield from within(max(seconds, LEAST_SECONDS), self._until_planned(state, search))
        if self.known.get(state):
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

    def _measured(self) -> Job[Bounds]:
        if self._bounds is None:
            bounds = yield from measure(self._legs)
            if len(self.level.chests) <= subsets.MAX_CHESTS:
                yield from bounds.solve_relaxation()
            self._bounds = bounds
        return self._bounds

    def _search(
        self, state: State, bounds: Bounds, widest: int, solve_relaxation: bool
    ) -> Job[None]:
        """Learns ever better plans, until one is proven or the next beam would be too wide."""
        width, left = 1, self._steps.mask(state)
        while width <= widest:
            known = self.known.get(state)
            if known and known.proven:
                return
            to_beat = known.steps if known else LONGER_THAN_ANY
            found = yield from beam_search(self._legs, bounds, state.cell, left, width, to_beat)
            if found.order is not None:
                self.known.learn(state, Plan(self._cells(found.order), found.steps, found.bound))
            elif known:
                self.known.learn(state, known._replace(bound=found.bound))
            elif found.bound == LONGER_THAN_ANY:
                raise Unsolvable(sorted(state.chests), Obstacle.NO_ORDER)
            yield
            if solve_relaxation:
                yield from bounds.solve_relaxation()
            width *= WIDENING

    def _carry_on(self, state: State, left: int, before: Plan) -> Job[None]:
        """Learns the order from one step earlier for a state, if it still leads to the end."""
        wanted = [self.level.chests.index(chest) + 1 for chest in before.order]
        cell, steps, order = state.cell, 0, []
        for target in wanted:
            while bit(target) & left:
                leg = _toward((yield from self._legs.legs(cell, left)), target, left)
                if leg is None:
                    return
                order.append(leg.chest)
                cell = self.level.chests[leg.chest - 1]
                steps, left = steps + leg.steps, left - bit(leg.chest)
        self.known.learn(state, Plan(self._cells(order), steps, max(before.bound - 1, 0)))


def _toward(legs: list[Leg], target: int, left: int) -> Leg | None:
    """The leg to the first chest left on the way to the target, which may be the target itself."""
    whole = next((leg for leg in legs if leg.chest == target), None)
    if whole is None:
        return None
    on_the_way = (whole.passes | bit(target)) & left
    return next(leg for leg in legs if bit(leg.chest) & on_the_way)
