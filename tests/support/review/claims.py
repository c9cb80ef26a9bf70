"""What each sentence of a review claims, as a player who has just played the whole run reads it.

Each claim is a pattern and a function that asserts it. The function is given a `Facts` and the
pattern's fields: numbers, moves, and the cells of whatever is named.
"""

from itertools import pairwise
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
    """A run and its par; and for a mistake, its step and the route shown from just before it."""

    def __init__(self, searches, run, par, proven, step=None, better="", last_step=None):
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

    @property
    def is_stuck(self):
        return self.is_small and self.left(self.run.state) == inf

    def lost_after(self, steps):
        return steps + self.left(self.run.states[steps]) - self.par

    def detour(self, state, chest, goal):
        by_chest = self.distance(state, chest) + self.distance(taken(state, chest), goal)
        return by_chest - self.distance(state, goal)

    def rest(self, until=None):
        """The player's run and the route shown, from here to a chest or else to the end."""
        return [up_to(run, until) if until else run for run in (self.own, self.better)]


def up_to(run, chest):
    return run.first(run.pickups[chest])


def on_taking(run, chest):
    return run.states[run.pickups[chest]]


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


@claim("taking {chest} and {n} more too soon")
def took_several(f, chest, more):
    """Each of them in turn loses steps."""
    took_next(f, chest)
    ends = [f.fork, *(f.run.pickups[each] for each in f.yours[: more + 1])]
    assert len(ends) == more + 2 and ends[-2] < f.last_step <= ends[-1]
    if f.is_small and f.proven:
        assert all(f.lost_after(start) < f.lost_after(end) for start, end in pairwise(ends))


@claim("taking {n} chests before {chest}")
def took_several_before(f, count, second):
    took_several(f, f.yours[0], count - 1)
    took_before(f, f.yours[0], second)
    assert second not in f.yours[:count]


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


@claim("{chest} is in the longest dead end left, and you walked in and out again.")
def left_dead_end(f, chest):
    depths = {each: f.searches.dead_end_depth(f.here.cell, each) for each in f.here.chests}
    assert depths[chest] == max(depths.values()) > depths[f.order[-1]]
    assert f.run.complete and chest in f.yours[:-1]


@claim(
    "you went out to {chest}, {steps} away, "
    "and had to walk back: your last chest was only {steps} away."
)
def came_back_to_finish(f, chest, far, near):
    assert f.run.complete and chest in f.yours[:-1]
    assert f.distance(f.here, chest) == far > near == f.distance(f.here, f.order[-1])


@claim(
    "{chest} is on a loop: {route} comes to it the other way round, "
    "and doubles back less than you did."
)
def other_way_round(f, chest):
    own, better = f.rest(until=chest)
    assert own.cells[-2] != better.cells[-2]
    assert f.searches.walls_within({*own.cells, *better.cells})
    own_again, better_again = (len(run.cells) - len(set(run.cells)) for run in f.rest())
    assert better_again < own_again


@claim("you were {steps} from {chest}, left it, and came back for it from {steps} away.")
def left_behind(f, near, chest, far):
    between = f.yours[: f.yours.index(chest)]
    assert f.distance(f.here, chest) == near < far
    assert far == max(f.distance(on_taking(f.run, each), chest) for each in between)


def added_later(f, chest):
    """The detour that the route shown makes for a chest, which is neither its first nor last."""
    index = f.theirs.index(chest)
    assert 0 < index < len(f.theirs) - 1
    return f.detour(on_taking(f.better, f.theirs[index - 1]), chest, f.theirs[index + 1])


DETOUR = "{chest} took you {steps} out of the way; {route} picks it up later, with "


@claim(DETOUR + "no detour.", DETOUR + "a detour of only {steps}.")
def detour(f, chest, steps, later=0):
    assert f.yours[0] == chest
    assert f.detour(f.here, chest, f.yours[1]) == steps > later
    assert added_later(f, chest) == later


@claim("after {chest}, you came back anyway to where {chest} had been.")
def passed_again(f, after, chest):
    assert f.run.pickups[chest] < f.run.pickups[after]
    assert chest in f.run.since(f.run.pickups[after]).cells


@claim("from {chest} to {chest} is {steps}, but from {chest} to {chest} is only {n}.")
def one_way(f, origin, goal, far, back_from, back_to, near):
    assert (back_from, back_to) == (goal, origin) == tuple(f.theirs[:2]) and near < far
    assert f.distance(on_taking(f.run, origin), goal) == far
    assert f.distance(on_taking(f.better, goal), origin) == near


@claim("you came to {passage} while it was shut, with {chest} still to fetch.")
def came_to_gate(f, gate, key):
    assert f.level[key] == f.level[gate].lower()
    assert any(heading(state.cell, gate) and key in state.chests for state in f.own.states[1:])


@claim("{route} takes {chest} before {chest}, and then goes through {passage}.")
def key_sooner(f, key, chest, gate):
    assert f.level[key] == f.level[gate].lower() and chest == f.yours[0]
    assert f.theirs.index(key) < f.theirs.index(chest) and gate in f.better.cells


@claim("{route} takes {chest} on the way to that key.")
def on_the_way_to_key(f, chest):
    assert f.theirs[0] == chest and f.searches.keys.intersection(f.theirs[1:])


def stops(run):
    """The cell where each ride ends, with the shut gate that ends it, if one does."""
    for state, move, cells in zip(run.states, run.moves, run.passed, strict=False):
        tile = run.level[cells[-1]]
        if tile == ICE or tile in FLOWS:
            way = FLOWS.get(tile) or heading([state.cell, *cells][-2], cells[-1]) or move
            ahead = neighbour(cells[-1], way)
            if run.level[ahead].isupper():
                yield cells[-1], ahead


@claim(
    "{route} stops against {passage} while it is shut; "
    "you went on to take {chest} without that stop."
)
def opened_too_soon(f, gate, key):
    assert f.level[key] == f.level[gate].lower() and key in f.yours
    assert gate in {ahead for _, ahead in set(stops(f.better)) - set(stops(f.own))}


def hops(run, tunnel):
    return sum(cells[-1] in run.level.find(run.level[tunnel]) for cells in run.passed)


@claim("{route} goes through {passage}; you went on without it.")
@claim("{route} goes through {passage} on the way to {chest}; you went on without it.")
def missed_tunnel(f, tunnel, until=None):
    own, better = f.rest(until)
    assert hops(own, tunnel) == 0 < hops(better, tunnel)


@claim("{route} makes {n} trips through {passage}; you made only {n}.")
def tunnel_again(f, times, tunnel, own_times):
    assert hops(f.better, tunnel) == times > own_times == hops(f.own, tunnel)


def rides_missed(f, until=None):
    own, better = f.rest(until)
    made = set(pairwise(own.cells))
    return [cells for cells in better.passed if cells[1:] and made.isdisjoint(pairwise(cells))]


RIDE = "{n} cells in one step; you went on without that ride."


@claim("{route} rides {passage}, " + RIDE)
def missed_ride(f, start, length, until=None):
    assert (start, length) in [(cells[0], len(cells)) for cells in rides_missed(f, until)]


@claim("{route} rides {passage} on the way to {chest}, " + RIDE)
def missed_ride_to(f, start, chest, length):
    missed_ride(f, start, length, until=chest)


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


# Motifs. A motif's sentence claims that its idea is at work in the mistake.


def motif(which):
    return claim(which.sentence[0].lower() + which.sentence[1:])


@motif(Motif.END_IN_LONGEST_DEAD_END)
def end_in_longest_dead_end(f):
    left_dead_end(f, f.theirs[-1])
    assert f.searches.dead_end_depth(f.here.cell, f.theirs[-1]) >= 3, "a nook is no lesson"


@motif(Motif.FINISH_FAR)
def finish_far(f):
    first, own_last, last = (
        f.distance(f.here, at) for at in (f.theirs[0], f.order[-1], f.theirs[-1])
    )
    assert f.run.complete and max(first, own_last) < last


@motif(Motif.LOOP_ONCE)
def loop_once(f):
    other_way_round(f, f.yours[0])


@motif(Motif.TAKE_AS_YOU_PASS)
def take_as_you_pass(f):
    chest = f.theirs[0]
    between = f.yours[: f.yours.index(chest)]
    assert any(f.distance(on_taking(f.run, at), chest) > f.better.pickups[chest] for at in between)


@motif(Motif.LEAVE_FOR_LATER)
def leave_for_later(f):
    chest = f.yours[0]
    is_passed_again = any(chest in cells for cells in f.run.passed[f.run.pickups[chest] :])
    detours = (f.detour(f.here, chest, goal) for goal in f.yours[1:2])
    assert is_passed_again or any(added_later(f, chest) < now for now in detours)


@motif(Motif.KEY_FIRST)
def key_first(f):
    early = up_to(f.better, f.yours[0]).pickups
    gates = {f.level[cell] for cell in f.better.cells}
    assert any(f.level[key].upper() in gates for key in f.searches.keys & early.keys())


@motif(Motif.GATE_AS_BRAKE)
def gate_as_brake(f):
    assert set(stops(f.better)) - set(stops(f.own))


@motif(Motif.RIDE_IS_SHORTER)
def ride_is_shorter(f):
    assert rides_missed(f, f.yours[0] if f.yours[0] == f.theirs[0] else None)


@motif(Motif.TUNNEL_IS_SHORTER)
def tunnel_is_shorter(f):
    own, better = f.rest(f.yours[0] if f.yours[0] == f.theirs[0] else None)
    assert any(hops(better, tunnel) > hops(own, tunnel) for tunnel in f.level.twins)


@motif(Motif.ONE_WAY)
def ask_how_you_get_back(f):
    if f.left(f.after) == inf:
        assert f.distance(f.after, f.here.cell, over_keys=False) == inf
    else:
        taken, wanted = f.yours[0], f.theirs[0]
        there = f.distance(on_taking(f.run, taken), wanted)
        assert there > f.distance(on_taking(f.better, wanted), taken, over_keys=False)


@motif(Motif.SHORTEST_WALK)
def shortest_walk(f):
    footwork(f)


@motif(Motif.LOOK_AHEAD)
def look_ahead(f):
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
