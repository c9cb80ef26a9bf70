"""What each sentence of a review claims, as a player who has just played the whole run reads it.

Each claim is a pattern and a function that asserts it. The function is given a `Facts` and the
pattern's fields: numbers, moves, and the cells of whatever is named.
"""

from collections import Counter
from itertools import combinations, pairwise
from math import inf

from game.maze import heading, neighbour
from game.maze.tiles import FLOWS, ICE
from game.solver import Motif
from tests.support.review.searches import taken

CLAIMS = {}
MOST_CHESTS_SEARCHED = 8  # past this, a figure is checked only against the routes that are shown


def claim(*patterns):
    def register(check):
        CLAIMS.update(dict.fromkeys(patterns, check))
        return check

    return register


class Facts:
    """A run and its par; and for a mistake, its step, the best route from just before it, and the
    moves of the better way that the words speak of, if that is another."""

    def __init__(self, searches, run, par, proven, step=None, better="", last_step=None, way=""):
        self.searches, self.level, self.run = searches, run.level, run
        self.par, self.proven = par, proven
        self.distance, self.left = searches.distance, searches.left
        self.is_small = len(run.level.chests) <= MOST_CHESTS_SEARCHED
        self.order = list(run.pickups)
        self.after = run.state
        if step:
            self.step, self.fork, self.move = step, step - 1, run.moves[step - 1]
            self.here, self.after = run.states[step - 1 : step + 1]
            self.shown = run.first(self.fork).then(better)
            self.better = self.shown.since(self.fork)
            self.theirs = list(self.better.pickups)
            self.yours = [chest for chest in self.order if run.pickups[chest] >= step]
            self.leg_start = max((at for at in run.pickups.values() if at < step), default=0)
            self.leg_end = run.pickups[self.yours[0]] if self.yours else run.steps
            self.own, self.last_step = run.since(self.fork), last_step or step
            self.way = self.own.first(0).then(way or better)
            self.way_order = list(self.way.pickups)

    @property
    def is_stuck(self):
        return self.is_small and self.left(self.run.state) == inf

    def lost_after(self, steps):
        return steps + self.left(self.run.states[steps]) - self.par

    def detour(self, state, chest, goal):
        by_chest = self.distance(state, chest) + self.distance(taken(state, chest), goal)
        return by_chest - self.distance(state, goal)

    def ways(self):
        """The player's run and the better way, from here until they have the same chests."""
        return self.own.first(self.own.pickups[self.yours[len(self.way_order) - 1]]), self.way


def up_to(run, chest):
    return run.first(run.pickups[chest])


def on_taking(run, chest):
    return run.states[run.pickups[chest]]


def leg(run, chest):
    """The steps that a run takes to a chest from the one before."""
    end = run.pickups[chest]
    return end - max((step for step in run.pickups.values() if step < end), default=0)


def ground(run):
    """How often a run goes between each two cells in a step. A tunnel is entered at its mouth."""
    twins = run.level.twins
    ends = ((a.cell, twins.get(b.cell, b.cell)) for a, b in pairwise(run.states))
    return Counter(map(frozenset, ends))


# The whole run.


@claim("you lost {steps} to the order of the chests, and {n} to footwork.")
@claim("you lost {steps} to the order of the chests.")
def split(f, order, footwork=0):
    assert f.run.complete and order + footwork == f.run.steps - f.par > 0
    assert order == max(f.searches.order_length(f.order) - f.par, 0)


@claim("you lost {steps} to footwork.")
def only_footwork(f, footwork):
    split(f, 0, footwork)


@claim(
    "against the best known route, you lost {steps} to the order of the chests.",
    "against the best known route, you lost {steps} to the order of the chests, "
    "and {n} to footwork.",
)
def unproven_split(f, order, footwork=0):
    assert not f.proven
    split(f, order, footwork)


@claim("against the best known route, you lost {steps} to footwork.")
def unproven_footwork(f, footwork):
    unproven_split(f, 0, footwork)


@claim("so far you lost {about}{steps}.")
def lost_so_far(f, about, steps):
    assert not f.run.complete and not f.is_stuck and steps > 0
    assert about or steps == f.lost_after(f.run.steps)


@claim("before getting stuck, you lost {about}{steps}.")
def lost_before_stuck(f, about, steps):
    assert f.is_stuck
    free = max(at for at, state in enumerate(f.run.states) if f.left(state) < inf)
    assert about or steps == f.lost_after(free)


@claim("so far you lost no steps.")
def nothing_lost_so_far(f):
    assert not f.run.complete and f.proven and f.lost_after(f.run.steps) == 0


@claim("before getting stuck, you lost no steps.")
def nothing_lost_before_stuck(f):
    lost_before_stuck(f, about=False, steps=0)


@claim("so far you lost no steps against the best known route.")
def nothing_known_lost_so_far(f):
    assert not f.run.complete and not f.is_stuck and not f.proven
    assert not f.is_small or f.lost_after(f.run.steps) <= 0


@claim("before getting stuck, you lost no steps against the best known route.")
def nothing_known_lost_before_stuck(f):
    assert f.is_stuck and not f.proven
    assert not any(0 < f.lost_after(at) < inf for at in range(f.run.steps))


@claim("not a step wasted in {steps}.")
def flawless(f, steps):
    assert f.proven and steps == f.run.steps
    assert not f.is_small or f.lost_after(steps) == 0


@claim("no shorter route is known.")
def unbeaten(f):
    assert not f.proven and f.run.complete and f.run.steps == f.par


@claim("no order of the chests beats yours.")
def best_order(f):
    assert f.run.complete and f.searches.order_length(f.order) == f.left(f.searches.start)


@claim("your order ranks {nth} of {n}.")
def rank(f, place, orders):
    yours, lengths = f.searches.order_length(f.order), f.searches.order_lengths
    assert f.run.complete and orders == len(lengths)
    assert place == 1 + sum(length < yours for length in lengths) > 1


@claim("always taking the nearest chest can take {steps}.")
@claim("always taking the nearest chest can get John stuck.")
def nearest_first(f, steps=inf):
    assert steps in f.searches.nearest_first(f.searches.start)


# A mistake's cost and cause.


@claim("cost {about}{steps}")
def cost(f, about, steps):
    assert steps > 0 and not (about and f.proven)
    if f.run.complete:
        assert steps <= f.run.steps - f.shown.steps
    if f.is_small and not about:
        end = min((at for at in f.run.pickups.values() if at >= f.last_step), default=f.run.steps)
        free = max(at for at in range(end + 1) if f.left(f.run.states[at]) < inf)
        assert steps <= f.lost_after(free) - f.lost_after(f.fork)


@claim("left no way to finish")
def stuck(f):
    assert f.left(f.here) < inf == f.left(f.after)


@claim("this move")
def this_move(f):
    stuck(f)


@claim("the wrong order")
def wrong_order(f):
    assert f.yours and f.yours != f.theirs[: len(f.yours)]
    assert not f.run.complete or f.searches.order_length(f.order) > f.par


@claim("footwork")
def footwork(f):
    """The step is wasted, and by then the walk to the chest that came next is not a shortest one.
    The step itself may head for that chest: turning round from the way to another is footwork."""
    if f.yours:
        ends = f.run.states[f.leg_start], f.after
        fewest, rest = (f.distance(at, f.yours[0], over_keys=False) for at in ends)
        assert f.step - f.leg_start + rest > fewest
    if f.proven and f.is_small:
        assert f.left(f.after) >= f.left(f.here)


@claim("taking {chest} before {chest}")
def took_before(f, first, second):
    wrong_order(f)
    assert f.yours[0] == first and f.theirs.index(second) < f.theirs.index(first)
    if f.is_small and f.proven:
        assert f.searches.left_if(f.here, second, frozenset([first])) > f.left(f.here)


@claim("taking {chest} next")
def took_next(f, chest):
    wrong_order(f)
    assert f.yours[0] == chest != f.theirs[0]
    if f.is_small and f.proven:
        assert f.searches.left_if_next(f.here, chest) > f.left(f.here)


@claim("taking {chest} and the one after it too soon")
@claim("taking {chest} and the {n} after it too soon")
def took_several(f, chest, more=1):
    """Each of them in turn loses steps."""
    took_next(f, chest)
    ends = [f.fork, *(f.run.pickups[each] for each in f.yours[: more + 1])]
    assert len(ends) == more + 2 and ends[-2] < f.last_step <= ends[-1]
    if f.is_small and f.proven:
        assert all(f.lost_after(start) < f.lost_after(end) for start, end in pairwise(ends))


@claim("taking other chests before {chest}")
def put_off(f, chest):
    took_several(f, f.yours[0], sum(f.run.pickups[each] < f.last_step for each in f.yours))
    took_before(f, f.yours[0], chest)
    assert f.run.pickups.get(chest, inf) > f.last_step


@claim("turning back")
def turned_back(f):
    cells = f.run.first(f.fork).cells
    assert f.fork and (
        f.after.cell == f.run.states[f.fork - 1].cell or f.run.passed[f.fork][0] == cells[-2]
    )


@claim("going {way}")
def went(f, move):
    assert f.move == move


@claim("going {way} and coming back")
def went_and_came_back(f, move):
    assert f.move == move and f.here in f.run.states[f.step : f.leg_end + 1]


@claim("going {way}, the long way round,")
def went_round(f, move):
    assert f.move == move and f.here not in f.run.states[f.step :]
    assert f.leg_end - f.fork > f.distance(f.here, f.yours[0])


# Why.


@claim("from here, taking {chest} next means at least {steps} in all.")
def next_bound(f, chest, steps):
    assert f.yours[0] == chest and f.shown.steps < steps
    assert not f.is_small or f.fork + f.searches.left_if_next(f.here, chest) >= steps


@claim("{chest} is in the longest remaining dead end, and you walked in and out again.")
def left_dead_end(f, chest):
    depths = {each: f.searches.dead_end_depth(f.here.cell, each) for each in f.here.chests}
    assert depths[chest] == max(depths.values()) > depths[f.order[-1]]
    assert f.run.complete and chest in f.yours[:-1]


@claim("after {chest}, you had {steps} to walk back.")
def walked_back(f, chest, steps):
    """So many steps in a row, which set out before the next chest, and end where John had been or
    nearer to here. The better way does without them."""
    assert f.run.complete and chest in f.yours[:-1] and f.way_order[-1] == chest
    extra = ground(f.own) - ground(f.way)
    start, end = (f.own.pickups[each] for each in f.yours[f.yours.index(chest) :][:2])

    def is_walk_back(first):
        walk = f.own.since(first).first(steps)
        far, near = (f.distance(f.here, at.cell, False) for at in (walk.states[0], walk.state))
        goes_back = near < far < inf or walk.state.cell in f.own.first(first).cells
        return walk.steps == steps and ground(walk) <= extra and goes_back

    assert any(map(is_walk_back, range(start, end)))


@claim("ending there saves that walk.")
def ending_saves(f):
    assert f.way.complete and f.way.steps < f.own.steps and f.way_order[-1] != f.yours[-1]


@claim("your way round the loop made you cover ground twice.")
def doubled_back(f):
    own, better = map(ground, f.ways())
    assert any(times > max(better[link], 1) for link, times in own.items())


@claim("a better way goes round in the other direction.")
def other_way_round(f):
    """Each gets to both ends of some stretch of ground without crossing it."""
    own, better = (list(dict.fromkeys(run.cells)) for run in f.ways())
    assert any(
        {before, after} <= set(better) and better.index(after) < better.index(before)
        for before, after in pairwise(own)
    )


@claim("you were {steps} from {chest}, left it behind, and had to come back for it.")
def left_behind(f, near, chest):
    between = f.yours[: f.yours.index(chest)]
    assert f.distance(f.here, chest) == near
    assert any(f.distance(on_taking(f.run, each), chest) > near for each in between)


def added_later(f, chest):
    """The steps that a chest adds to the better way, which does not take it first."""
    index = f.way_order.index(chest)
    assert index > 0
    if chest == f.way_order[-1]:
        return leg(f.way, chest)
    return f.detour(on_taking(f.way, f.way_order[index - 1]), chest, f.way_order[index + 1])


def added_now(f):
    """The steps that John's next chest added to his way to the one after it."""
    return f.own.pickups[f.yours[1]] - f.distance(f.here, f.yours[1])


@claim("{chest} added {steps} when you took it; taken later, it adds only {n}.")
@claim("{chest} added {steps} when you took it; taken later, it is on the way.")
def detours(f, chest, now, later=0):
    own, way = f.ways()
    assert f.yours[0] == chest and (now, later) == (added_now(f), added_later(f, chest))
    assert now - later == own.steps - way.steps


@claim("you began in the middle, at {chest}, and so had {steps} to walk back from {chest}.")
def mid_row(f, chest, steps, last):
    assert f.yours[0] == chest in f.way_order[1:-1] and f.yours[-1] == f.way_order[0]
    walked_back(f, last, steps)


@claim("you made a detour for {chest}, but a better way gets it later with less of a detour.")
def smaller_detour(f, chest):
    assert f.yours[0] == chest and 0 < added_later(f, chest) < added_now(f)


@claim("you made a detour for {chest}, but a better way passes it later anyway.")
def no_detour(f, chest):
    assert f.yours[0] == chest and 0 == added_later(f, chest) < added_now(f)


def unshared(run, other):
    """The steps of each leg of a run that another has not, in either direction."""

    def legs(run):
        cells = [run.states[0].cell, *run.pickups]
        return [({start, end}, leg(run, end)) for start, end in pairwise(cells)]

    return [steps for ends, steps in legs(run) if (ends, steps) not in legs(other)]


@claim(
    "you walked {steps} to {chest}, at one end of the row; "
    "{chest}, at the other, was only {n} away."
)
def farther_end(f, far, chest, other, near):
    own, way = f.ways()
    assert list(own.pickups) == f.way_order[::-1]
    assert (chest, other) == (f.yours[0], f.way_order[0])
    assert own.pickups[chest] == far > near == way.pickups[other]
    assert own.steps - far == way.steps - near


@claim("where they differ, your order takes {sum}, and a better one {sum}.")
def legs_differ(f, own_terms, terms):
    own, way = f.ways()
    for said, legs in (own_terms, unshared(own, way)), (terms, unshared(way, own)):
        assert said in (legs, [sum(legs)])
    assert sum(own_terms) - sum(terms) == own.steps - way.steps > 0


@claim(
    "{chest} came sooner, but where they differ, your order takes {sum}, and a better one {sum}."
)
def lured(f, first, own_terms, terms):
    assert f.yours[0] == first and f.own.pickups[first] < f.way.pickups[f.way_order[0]]
    legs_differ(f, own_terms, terms)


@claim("from {chest} to {chest} is {steps}, but from {chest} to {chest} is only {n}.")
def one_way(f, origin, goal, far, back_from, back_to, near):
    assert (back_from, back_to) == (goal, origin) == tuple(f.way_order[:2]) and near < far
    assert f.distance(on_taking(f.run, origin), goal) == far
    assert f.distance(on_taking(f.way, goal), origin) == near


@claim("you came to {passage} while it was shut, with {chest} still to fetch.")
def came_to_gate(f, gate, key):
    assert f.level[key] == f.level[gate].lower()
    assert any(heading(state.cell, gate) and key in state.chests for state in f.own.states[1:])


@claim("a better way takes {chest} before {chest}, and so can cut through {passage}.")
def key_sooner(f, key, chest, gate):
    assert f.level[key] == f.level[gate].lower() and chest == f.yours[0]
    assert f.way_order.index(key) < f.way_order.index(chest) and gate in f.way.cells


@claim("{passage} was shut, so you had to go round it.")
def went_round_gate(f, gate):
    """Some walk to a chest would have been shorter, had that gate been open."""
    key = f.level.keys[f.level[gate].lower()]
    starts = [f.here, *(on_taking(f.run, chest) for chest in f.yours)]
    assert any(
        f.distance(start._replace(chests=start.chests - {key}), chest) < leg(f.own, chest)
        for start, chest in zip(starts, f.yours, strict=False)
        if key in start.chests
    )


def stops(run):
    """The cell where each ride ends, with the shut gate that ends it, if one does."""
    for state, move, cells in zip(run.states, run.moves, run.passed, strict=False):
        tile = run.level[cells[-1]]
        if tile == ICE or tile in FLOWS:
            way = FLOWS.get(tile) or heading([state.cell, *cells][-2], cells[-1]) or move
            ahead = neighbour(cells[-1], way)
            if run.level[ahead].isupper():
                yield cells[-1], ahead


def stops_missed(f):
    """The better way's stops that John did not make before he took the gate's key."""
    return set(stops(f.way)) - set(stops(f.own))


@claim(
    "a better way stops against {passage} while it is shut; "
    "you went on to take {chest} without that stop."
)
def opened_too_soon(f, gate, key):
    assert f.level[key] == f.level[gate].lower() and key in f.yours
    assert gate in {ahead for _, ahead in stops_missed(f)}


@claim(
    "a better way gets to {chest} by stopping against {passage} while it is shut; "
    "you went on to take {chest} without that stop."
)
def braked_for(f, chest, gate, key):
    opened_too_soon(f, gate, key)
    assert chest == f.way_order[0] and gate in {ahead for _, ahead in stops(up_to(f.way, chest))}


def hops(run, tunnel):
    return sum(cells[-1] in run.level.find(run.level[tunnel]) for cells in run.passed)


def own_until(f, chest):
    return up_to(f.own, chest) if chest else f.own


@claim("a better way goes through {passage}, and you did not.")
@claim("a better way goes through {passage}, and you did not until after {chest}.")
def missed_tunnel(f, tunnel, until=None):
    assert hops(own_until(f, until), tunnel) == 0 < hops(f.way, tunnel)
    assert until is None or hops(f.own, tunnel)


def rides_missed(f, own):
    made = {*pairwise(own.cells), *pairwise(reversed(own.cells))}
    return [cells for cells in f.way.passed if cells[2:] and made.isdisjoint(pairwise(cells))]


RIDE = "a better way rides {passage}, {n} cells in one step, and you did not"


@claim(RIDE + ".", RIDE + " until after {chest}.")
def missed_ride(f, start, length, until=None):
    ride = start, length
    assert ride in [(cells[0], len(cells)) for cells in rides_missed(f, own_until(f, until))]
    assert until is None or ride not in [(cells[0], len(cells)) for cells in rides_missed(f, f.own)]


@claim("a better way makes {n} rides that you did not: {n} cells in {steps}.")
def missed_rides(f, count, cells, steps):
    lengths = map(len, rides_missed(f, f.own))
    assert count == steps and cells in map(sum, combinations(lengths, count))


@claim("you were {steps} from {chest}, and took {n} to get there.")
def slow_walk(f, near, chest, took):
    assert f.distance(f.here, chest) == near < took == f.run.pickups[chest] - f.fork


@claim("the shortest way from {chest} to {chest} was {steps}, and you took {n}.")
def slow_leg(f, origin, chest, near, took):
    start = f.run.pickups[origin] if origin else 0
    assert start <= f.fork < f.run.pickups[chest]
    assert f.distance(f.run.states[start], chest) == near < took == f.run.pickups[chest] - start


@claim("the shortest way from the start to {chest} was {steps}, and you took {n}.")
def slow_first_leg(f, chest, near, took):
    slow_leg(f, None, chest, near, took)


@claim("that move brought you no nearer.")
def no_nearer(f):
    assert f.distance(f.after, f.yours[0]) >= f.distance(f.here, f.yours[0])


@claim("after that move, John cannot reach {chest}.")
@claim("after that move, John cannot reach {chest}, or {others}.")
def cut_off(f, chest, others=0):
    lost = f.searches.unreachable(f.after)
    assert chest in lost and len(lost) == 1 + others


def out_of_reach(f, cells):
    assert set(cells) - {None} <= f.searches.unreachable(f.after)
    assert len(cells) <= len(f.searches.unreachable(f.after))


@claim("john cannot reach the chest at {places}.")
def one_lost(f, cells):
    assert len(cells) == 1
    out_of_reach(f, cells)


@claim("john cannot reach {n} chests, at {places}.")
def several_lost(f, count, cells):
    assert count == len(cells) > 1
    out_of_reach(f, cells)


@claim("john can have either of the chests at {places}, but not both.")
def either(f, cells):
    pair = frozenset(cells)
    assert len(pair) == 2 and pair <= f.after.chests
    remaining = {state.chests & pair for state in f.searches.reach(f.after)}
    assert remaining == {pair, *(pair - {cell} for cell in pair)}


@claim("in whatever order John takes the chests, he is stuck before the last.")
def no_order(f):
    assert f.left(f.after) == inf
    assert not (f.run.steps and f.searches.unreachable(f.after)), "a move's lost chests are named"


@claim("the key at {places} is behind its own gate.")
@claim("the keys at {places} are behind each other's gates.")
def locked_in(f, keys):
    """No key of these can be reached, even with every other gate open."""
    assert set(keys) <= f.searches.unreachable(f.after) & f.searches.keys
    others_open = f.after._replace(chests=frozenset(keys))
    assert all(f.distance(others_open, key) == inf for key in keys)


# What is said of the two lines on the board.


def bold_runs(f):
    return [[each.run for each in line if not each.is_thin] for line in f.lines]


def only_bold_differs(f):
    """Each bold stretch is a part of its way, and what is left of the two covers the same ground,
    or else is the same legs."""
    (own, way), (orange, blue) = f.ways(), bold_runs(f)
    for whole, parts in (own, orange), (way, blue):
        starts = range(whole.steps)
        assert all(any(whole.since(at).first(run.steps) == run for at in starts) for run in parts)
    bold = [sum(map(ground, runs), Counter()) for runs in (orange, blue)]
    is_by_ground = bold == [ground(own) - ground(way), ground(way) - ground(own)]
    lengths = [[run.steps for run in runs] for runs in (orange, blue)]
    assert is_by_ground or lengths == [unshared(own, way), unshared(way, own)]
    return lengths


@claim("only the bold parts differ: {sum} in orange, {sum} in blue.")
@claim("blue does without the bold orange part: {sum}.")
def bold_sums(f, orange, blue=(0,)):
    for said, lengths in zip((orange, list(blue)), only_bold_differs(f), strict=True):
        assert said in (lengths, [sum(lengths)])


@claim("those walks are bold; any thin ones are the same for both.")
def bold_legs(f):
    own, way = f.ways()
    assert only_bold_differs(f) == [unshared(own, way), unshared(way, own)]


@claim("the rest is as long either way.")
def same_rest(f):
    own, way = f.ways()
    assert f.run.complete and own.state.cell != way.state.cell and way.state.chests
    assert not f.is_small or f.left(way.state) <= f.own.steps - own.steps


@claim("this change saves {n}: the {n} lost here, and {n} lost later.")
def saves_more(f, saved, cost, later):
    own, way = f.ways()
    assert own.steps - way.steps == saved == cost + later
    assert cost == f.cost and 0 < later <= f.lost_later


@claim("this one change saves {n} of the {n}.")
def saves_less(f, saved, cost):
    own, way = f.ways()
    assert own.steps - way.steps == saved < cost == f.cost


# Motifs. A motif's sentence claims that its idea is at work in the mistake.


def motif(which):
    return claim(which.sentence[0].lower() + which.sentence[1:])


@motif(Motif.END_IN_LONGEST_DEAD_END)
def end_in_longest_dead_end(f):
    left_dead_end(f, f.way_order[-1])
    assert f.searches.dead_end_depth(f.here.cell, f.way_order[-1]) >= 3, "a nook is no lesson"


@motif(Motif.FINISH_FAR)
def finish_far(f):
    ending_saves(f)
    back = f.own.since(f.own.pickups[f.way_order[-1]])
    assert ground(back) & (ground(f.own) - ground(f.way))


@motif(Motif.LOOP_ONCE)
def loop_once(f):
    doubled_back(f)
    other_way_round(f)


@motif(Motif.TAKE_AS_YOU_PASS)
def take_as_you_pass(f):
    left_behind(f, f.way.pickups[f.way_order[0]], f.way_order[0])


@motif(Motif.LEAVE_FOR_LATER)
def leave_for_later(f):
    chest = f.yours[0]
    assert chest != f.way_order[0]
    assert added_later(f, chest) < added_now(f)


@motif(Motif.SWEEP)
def sweep(f):
    """The better way runs from the chest at which John ended to one that he took earlier."""
    assert list(f.ways()[0].pickups)[-1] == f.way_order[0] != f.yours[0]


@motif(Motif.KEY_FIRST)
def key_first(f):
    early = up_to(f.way, f.yours[0]).pickups
    gates = {f.level[cell] for cell in (f.way if f.way_order[1:] else f.own).cells}
    assert any(f.level[key].upper() in gates for key in f.searches.keys & early.keys())


@motif(Motif.GATE_AS_BRAKE)
def gate_as_brake(f):
    assert stops_missed(f)


@motif(Motif.RIDE_IS_SHORTER)
def ride_is_shorter(f):
    assert rides_missed(f, f.ways()[0])


@motif(Motif.TUNNEL_IS_SHORTER)
def tunnel_is_shorter(f):
    own, better = f.ways()
    assert any(hops(better, tunnel) > hops(own, tunnel) for tunnel in f.level.twins)


@motif(Motif.ONE_WAY)
def ask_how_you_get_back(f):
    if f.left(f.after) == inf:
        assert f.distance(f.after, f.here.cell, over_keys=False) == inf
    else:
        taken, wanted = f.yours[0], f.theirs[0]
        there = f.distance(on_taking(f.run, taken), wanted)
        assert there > f.distance(on_taking(f.way, wanted), taken, over_keys=False)


@motif(Motif.SHORTEST_WALK)
def shortest_walk(f):
    footwork(f)


@motif(Motif.COUNT_BOTH)
def count_both(f):
    wrong_order(f)


# Advice. It must be what the route shown does, and not what the run did.


def finishes_in(f, steps):
    assert f.shown.complete and f.shown.steps == steps
    assert not f.run.complete or steps < f.run.steps
    assert not (f.proven and f.is_small) or steps == f.fork + f.left(f.here)


@claim("take {chest} next: you can finish in {steps} in all.")
@claim("with {chest} next, you could have finished in {steps} in all.")
def take_next(f, chest, steps):
    assert f.theirs[0] == chest and f.yours[:1] != [chest]
    finishes_in(f, steps)


@claim("take {chest} next and end at {chest}: you can finish in {steps} in all.")
@claim("with {chest} next, and {chest} last, you could have finished in {steps} in all.")
def take_next_and_last(f, chest, last, steps):
    assert f.theirs[-1] == last != chest
    take_next(f, chest, steps)


@claim("go {way} here: you can finish in {steps} in all.")
@claim("with a step {way} here, you could have finished in {steps} in all.")
def go(f, move, steps):
    assert f.better.moves[0] == move != f.move
    finishes_in(f, steps)
