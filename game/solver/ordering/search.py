"""The best order for many chests: branch and bound on the bounds of `trees`. See docs/solver.md.

It takes any table. Where that is not symmetric, an edge is listed once for each direction that has
a way, and the bounds are those of `arborescences`.

Work is counted in ticks: one for a piece of local search, or for a spanning tree of a few thousand
edges. Ticks decide when local search gets a turn and where a limited search stops; pauses decide
nothing. To change what counts as a tick changes the levels that seeds give.
"""

from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import chain, pairwise, repeat
from math import ceil, inf, isqrt
from typing import NamedTuple, TypeVar

from game.solver.jobs import Job
from game.solver.ordering import arborescences, local_search, trees
from game.solver.ordering.merging import first_visits, merged_improvements, shortest_walk_on
from game.solver.ordering.tables import Table, is_symmetric, length, shorter_ways
from game.solver.ordering.trees import BELOW_ANY_WEIGHT, LEAF_MULTIPLIER, UNIT, Edge, ends
from game.solver.subsets import LONGER_THAN_ANY

T = TypeVar("T")
TICK = True
Counted = Generator[bool | None, None, T]  # a job that also yields TICK for each tick of work
EDGES_A_TICK = 2500
STOPS_A_TICK, STOPS_A_SOLVING_TICK = 16, 4  # in listing the edges; in solving a narrow branch
TICKS_A_PRUNE = 2  # besides those for its two passes over the edges

# These settings were tuned on generated 50-chest mazes. They never affect a proven length.
ROOT_ROUNDS_A_STOP = 30
TRIAL_ROUNDS = 18
TRIAL_PATIENCE = 3
TRIALS = 4  # splits tried on a branch before the best is kept
FIRST_STEP_SCALE = 1.5
STEP_SCALE_DECAY = 0.6
SMALLEST_STEP_SCALE = 0.01
MOMENTUM = 0.4
TREES_COMPARED = 30  # the last so many show which edges are in doubt
LAST_CHEST_GAIN = 200 * UNIT  # a guess: the last chest matters more than any other edge
WIDEST_SOLVED = 5  # a branch whose edges are this narrow is left to the dynamic programme
LEAST_GAIN = 8  # so that a half which gains nothing does not hide what the other gains

# With many stops a proof is unlikely, and most of the time goes to finding a shorter order.
MANY_STOPS, MANY_ONE_WAY_STOPS = 100, 60
LARGE_SHARE = 2  # ticks of local search for each of the proof's
NEAREST, ONE_WAY_NEAREST = 8, 5  # edges at each stop, on which the first multipliers are found
ROUGH_PATIENCE = 6

# For a table that is not symmetric.
ONE_WAY_BREADTHS = (2, 1)
SKETCHED_STOPS = 20  # from here up, the first multipliers are found on the short edges
MOST_SKETCHES = 8  # times that more edges are added to those


class Pace(NamedTuple):
    """The settings that depend on whether the table is symmetric."""

    first_local_ticks_a_stop: int
    small_share: float  # like LARGE_SHARE, where the stops are not many
    root_patience: int  # rounds with no gain before the steps shrink
    rounds_a_prune: int


SYMMETRIC_PACE = Pace(2, 0.15, 22, 16)
ONE_WAY_PACE = Pace(1, 0.3, 6, 8)


@dataclass(order=True)
class Branch:
    """The orders that join the ends of every `required` edge, and otherwise use only `free`
    ones."""

    bound: int
    weight: int  # the bound before rounding, which breaks ties
    parity: int | None = field(compare=False)  # of the length of every order here, if they agree
    required: list[Edge] = field(compare=False)
    free: list[Edge] = field(compare=False)
    multipliers: list[int] = field(compare=False)
    disagreements: dict[Edge, int] = field(default_factory=dict, compare=False)

    def round_up(self, steps: int) -> int:
        """The shortest length, of at least so many steps, that an order here can have."""
        return steps if self.parity in (None, steps % 2) else steps + 1

    def round_down(self, steps: int) -> int:
        return steps if self.parity in (None, steps % 2) else steps - 1


class Search:
    """The best order so far, its steps, and a bound that no order can beat.

    All three hold at every pause of `run`, which ends when the bound meets the steps. If there is
    no way to take every chest, it ends with both at least LONGER_THAN_ANY.

    `has_parity` promises that the last chest decides whether an order's length is odd, as where
    every step changes chessboard colour. With `to_beat`, only orders shorter than that are sought:
    if there is none, the search ends as soon as the bound is `to_beat`.
    """

    def __init__(
        self,
        table: Table,
        order: list[int],
        bound: int = 0,
        *,
        has_parity: bool = False,
        to_beat: int = LONGER_THAN_ANY,
    ) -> None:
        self.table = table
        self.orders = [order]  # each that has been the best, in turn
        self.steps = length(table, [0, *order])
        self.bound = bound
        self._has_parity = has_parity
        self._to_beat = to_beat
        self._goal = min(self.steps, to_beat)  # only a shorter order is of use
        self._is_symmetric = is_symmetric(table)
        self._pace = SYMMETRIC_PACE if self._is_symmetric else ONE_WAY_PACE
        bounds = trees if self._is_symmetric else arborescences
        self._lightest_tree, self._useful_edges = bounds.lightest_tree, bounds.useful_edges
        self._end = len(table)
        self._degrees = trees.path_degrees(len(table) + 1)
        self._gains: dict[tuple[int, int], int] = {}  # from the last split on each pair of stops
        self._latest_tree: trees.Tree | None = None
        self._has_many_stops = len(table) >= (
            MANY_STOPS if self._is_symmetric else MANY_ONE_WAY_STOPS
        )
        if not self._is_symmetric:
            self.improvements = local_search.improvements(
                table, order, ONE_WAY_BREADTHS, self._suggestion
            )
        elif self._has_many_stops:
            self.improvements = merged_improvements(table, order)
        else:
            self.improvements = local_search.improvements(table, order)

    @property
    def order(self) -> list[int]:
        return self.orders[-1]

    def run(self, ticks: float = inf) -> Job[None]:
        """Searches until the best order is proven, or so many ticks of work are done."""
        work = self._work()
        while ticks > 0 and (yield from _one_tick(work)):
            ticks -= 1
            yield

    def _work(self) -> Counted[None]:
        if self.steps >= LONGER_THAN_ANY:  # the ascent needs a goal that is near the real lengths
            longest = 0  # no order that has a way is longer
            for row in self.table:
                longest += max((steps for steps in row if steps < LONGER_THAN_ANY), default=0)
                yield None
            self._goal = min(self._goal, longest + 1)
        yield from self._search()
        self.bound = max(self.bound, min(self.steps, self._to_beat))

    def _search(self) -> Counted[None]:
        """Ends when no order is shorter than the goal."""
        if self._has_many_stops:  # a rough bound, since the first good one takes seconds
            table = self.table if self._is_symmetric else (yield from shorter_ways(self.table))
            self._raise_bound((yield from trees.spanning_steps(table)))
            yield from repeat(TICK, len(self.table))
        for _ in range(self._pace.first_local_ticks_a_stop * len(self.table)):
            if self.bound >= self._goal:
                return
            self._search_locally()
            yield TICK
        share = LARGE_SHARE if self._has_many_stops else self._pace.small_share
        local_ticks_due = 0.0
        proof = self._prove()
        while (yield from _one_tick(proof)):
            yield TICK
            local_ticks_due += share
            while local_ticks_due >= 1:
                local_ticks_due -= 1
                self._search_locally()
                yield TICK

    def _prove(self) -> Counted[None]:
        heap = yield from self._roots()
        rounds = ROOT_ROUNDS_A_STOP * len(self.table)
        if self._has_many_stops or (not self._is_symmetric and len(self.table) >= SKETCHED_STOPS):
            multipliers = yield from self._rough_multipliers(heap[0])
            for root in heap:
                root.multipliers = multipliers
                yield from self._prune(root)
        ascents = [self._tighten(root, rounds, self._pace.root_patience) for root in heap]
        while ascents:  # by turns, since only the lowest bound counts
            for ascent in ascents.copy():
                if not (yield from _one_tick(ascent)):
                    ascents.remove(ascent)
            if ascents:
                self._raise_bound(min(root.bound for root in heap))
                yield TICK
        heap.sort()
        while heap and self.bound < self._goal:
            lowest = heappop(heap)
            self._raise_bound(lowest.bound)
            if not self._is_open(lowest):
                continue
            if self._is_symmetric and (yield from self._settle_if_narrow(lowest)):
                continue
            for half in (yield from self._best_split(lowest)):
                heappush(heap, half)

    def _settle_if_narrow(self, branch: Branch) -> Counted[bool]:
        """Whether the dynamic programme leaves a branch with no shorter order than the best. Every
        order is a walk. The shortest walk gives as short an order, unless the table makes some
        detour shorter than the direct way."""
        edges = [(a, b) for a, b, _ in branch.required + branch.free if b != self._end]
        walk = yield from shortest_walk_on(self.table, edges, WIDEST_SOLVED)
        if walk is None:
            return False
        yield from repeat(TICK, len(self.table) // STOPS_A_SOLVING_TICK)
        self._offer(first_visits(walk))
        return walk.steps >= self._goal

    def _is_open(self, branch: Branch) -> bool:
        """Whether a branch may still hold a shorter order than the best."""
        return branch.bound < self._goal

    def _raise_bound(self, bound: int) -> None:
        self.bound = max(self.bound, min(bound, self._goal))

    def _search_locally(self) -> None:
        if order := next(self.improvements):
            self._offer(order)

    def _suggestion(self) -> list[int] | None:
        """An order for local search to begin from. Its moves seldom change the direction in which a
        whole region is taken, and the bound's arborescences tend to have that right."""
        tree, self._latest_tree = self._latest_tree, None
        return arborescences.chests_around(tree) if tree else None

    def _offer(self, order: list[int]) -> None:
        steps = length(self.table, [0, *order])
        if steps < self.steps:
            self.orders.append(order)
            self.steps = steps
            self._goal = min(self._goal, steps)

    def _roots(self) -> Counted[list[Branch]]:
        """One branch, or with parity one for each colour of the last chest. Within that the
        length's parity is known, and a bound can be rounded up to it."""
        table, end = self.table, self._end
        chests = range(1, end)
        edges: list[Edge] = []
        for a in range(end):
            row, onward = table[a], range(a + 1, end) if self._is_symmetric else chests
            edges += [(a, b, row[b] * UNIT) for b in onward if row[b] < LONGER_THAN_ANY and b != a]
            if (a + 1) % STOPS_A_TICK == 0:
                yield TICK
        multipliers = [LEAF_MULTIPLIER] + [0] * len(chests) + [LEAF_MULTIPLIER]
        roots = []
        for parity in (0, 1) if self._has_parity else (None,):
            endings = [(chest, end, 0) for chest in chests if parity in (None, table[0][chest] % 2)]
            if endings:
                roots.append(Branch(self.bound, 0, parity, [], edges + endings, multipliers))
        return roots

    def _rough_multipliers(self, root: Branch) -> Counted[list[int]]:
        """Multipliers that suit the short edges alone, where a round costs a tenth as much. Any
        multipliers give a true bound once all the edges are weighed."""
        nearest = NEAREST if self._is_symmetric else ONE_WAY_NEAREST
        reach = [sorted(row)[nearest] * UNIT for row in self.table] + [0]
        yield TICK
        in_order = set(pairwise([0, *self.order]))  # these keep the stops connected
        short = []
        for count, (a, b, distance) in enumerate(root.free, 1):
            if distance <= max(reach[a], reach[b]) or (a, b) in in_order or (b, a) in in_order:
                short.append((a, b, distance))
            if count % EDGES_A_TICK == 0:
                yield TICK
        sketch = replace(root, free=short)
        yield from self._tighten(sketch, len(self.table), ROUGH_PATIENCE)
        for _ in range(0 if self._is_symmetric else MOST_SKETCHES):
            # A one-way region may need a long edge, for lack of which the multipliers run away.
            tree = yield from self._lightest_tree([], root.free, sketch.multipliers)
            yield from repeat(TICK, _ticks_for(root.free))
            if root.parity is None:  # or else another root may hold a shorter order
                self._raise_bound(ceil(tree.weight / UNIT))
            if not tree.spans or tree.weight >= sketch.weight - UNIT:
                break
            light = yield from self._useful_edges(
                [], root.free, sketch.multipliers, tree.weight + UNIT
            )
            short = list(dict.fromkeys(short + light))
            sketch = replace(root, free=short, multipliers=sketch.multipliers)
            yield from self._tighten(sketch, len(self.table), ROUGH_PATIENCE)
        return sketch.multipliers

    def _tighten(self, branch: Branch, rounds: int, patience: int) -> Counted[None]:
        """Raises a branch's bound by subgradient ascent, with momentum, on its multipliers."""
        branch.weight = BELOW_ANY_WEIGHT
        multipliers = branch.multipliers
        slopes = [0.0] * len(multipliers)
        step_scale, stalled = FIRST_STEP_SCALE, 0
        history = []
        for count in range(rounds):
            if not self._is_open(branch) or step_scale < SMALLEST_STEP_SCALE:
                break
            tree = yield from self._lightest_tree(branch.required, branch.free, multipliers)
            yield from repeat(TICK, _ticks_for(branch.free))
            if not tree.spans:  # the branch holds no order at all
                branch.bound = self._goal
                break
            if tree.is_path:  # the branch holds none shorter
                self._offer(trees.chests_along(tree))
                branch.bound = self._goal
                break
            history.append(tree.edges)
            self._latest_tree = tree
            if tree.weight > branch.weight:
                branch.weight, branch.multipliers = tree.weight, multipliers
                branch.bound = max(branch.bound, branch.round_up(ceil(tree.weight / UNIT)))
                stalled = 0
            else:
                stalled += 1
                if stalled == patience:
                    step_scale *= STEP_SCALE_DECAY
                    stalled = 0
            if (count + 1) % self._pace.rounds_a_prune == 0:
                yield from self._prune(branch)
            excess = tree.excess
            slopes = [now + MOMENTUM * old for now, old in zip(excess, slopes, strict=True)]
            gap = self._goal * UNIT - tree.weight
            step = step_scale * gap / sum(each * each for each in excess)
            multipliers = [
                old + round(step * by) for old, by in zip(multipliers, slopes, strict=True)
            ]
        if self._is_open(branch):
            yield from self._prune(branch)
            branch.disagreements = _disagreements(history[-TREES_COMPARED:])

    def _prune(self, branch: Branch) -> Counted[None]:
        """Drops each edge that no shorter order can use."""
        goal = branch.round_down(self._goal - 1) * UNIT
        ticks = TICKS_A_PRUNE + 2 * _ticks_for(branch.free)
        branch.free = yield from self._useful_edges(
            branch.required, branch.free, branch.multipliers, goal
        )
        yield from repeat(TICK, ticks)

    def _best_split(self, branch: Branch) -> Counted[list[Branch]]:
        """The halves still open after the best of a few trial splits (strong branching)."""

        def priority(edge: Edge) -> int:
            disagreement = branch.disagreements.get(edge)
            return disagreement * self._expected_gain(edge) if disagreement else 0

        best: list[Branch] = []
        best_gain = 0
        likeliest = sorted(branch.free, key=priority, reverse=True)[: 2 * TRIALS]
        for pair in list(dict.fromkeys(map(ends, likeliest)))[:TRIALS]:
            halves = self._split(branch, pair)
            gain = 1  # the product of what the two halves gain
            for half in halves:
                yield from self._tighten(half, TRIAL_ROUNDS, TRIAL_PATIENCE)
                weight = half.weight if self._is_open(half) else self._goal * UNIT
                gain *= max(LEAST_GAIN, weight - branch.weight)
            self._gains[pair] = isqrt(gain)
            still_open = [half for half in halves if self._is_open(half)]
            if len(still_open) < len(halves):
                return still_open
            if gain > best_gain:
                best, best_gain = halves, gain
        return best

    def _expected_gain(self, edge: Edge) -> int:
        """What a split on an edge gained last time. Until it is tried, long edges promise most."""
        if (gain := self._gains.get(ends(edge))) is not None:
            return gain
        _, b, distance = edge
        return LAST_CHEST_GAIN if b == self._end else distance + UNIT

    def _split(self, branch: Branch, pair: tuple[int, int]) -> list[Branch]:
        """The branch in which two stops are not joined, and the branch in which they are, in either
        direction. A stop that then has all its edges can take no other."""
        others: list[Edge] = []
        required = branch.required.copy()
        for edge in branch.free:
            (required if edge[0] in pair and edge[1] in pair else others).append(edge)
        joined = set(map(ends, required))
        still_free = others
        for stop in pair:
            if sum(stop in each for each in joined) == self._degrees[stop]:
                still_free = [other for other in still_free if stop not in (other[0], other[1])]
        return [replace(branch, free=others), replace(branch, required=required, free=still_free)]


def _one_tick(work: Counted[None]) -> Job[bool]:
    """Runs some work up to its next tick. Returns False if it ended first."""
    for is_tick in work:
        if is_tick:
            return True
        yield
    return False


def _ticks_for(edges: list[Edge]) -> int:
    return max(ceil(len(edges) / EDGES_A_TICK), 1)


def _disagreements(last_trees: list[list[Edge]]) -> dict[Edge, int]:
    """For each edge, the number of pairs of these trees that disagree about it. One that comes and
    goes is worth a split."""
    uses = Counter(chain.from_iterable(last_trees))
    directed = {(a, b): count for (a, b, _), count in uses.items()}
    either_way = (
        (edge, count + directed.get((edge[1], edge[0]), 0)) for edge, count in uses.items()
    )
    return {edge: count * (len(last_trees) - count) for edge, count in either_way}
