"""What each sentence of a review claims, as a player who has just played the whole run reads it.

Each claim is a pattern and a function that asserts it. The function is given a `Facts` and the
pattern's fields: numbers, moves, and the cells of whatever is named.
"""

from itertools import pairwise
from math import inf

from game.maze import MOVES, OPPOSITE, heading, neighbour
from game.maze.tiles import FLOWS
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

    def __init__(self, searches, run, par, proven, step=None, better=""):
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

    @property
    def is_stuck(self):
        return self.is_small and self.left(self.run.state) == inf

    def lost_after(self, steps):
        return steps + self.left(self.run.states[steps]) - self.par

    def detour(self, state, chest, goal):
        by_chest = self.distance(state, chest) + self.distance(taken(state, chest), goal)
        return by_chest - self.distance(state, goal)

    def passage(self, cell):
        """Every cell that a player would call by this one's name."""
        if self.level[cell] not in FLOWS:
            return set(self.level.find(self.level[cell]))
        stream = [cell]
        for at in stream:
            for move in (FLOWS[self.level[at]], OPPOSITE[FLOWS[self.level[at]]]):
                near = neighbour(at, move)
                if self.level[near] == self.level[at] and near not in stream:
                    stream.append(near)
        return set(stream)


def on_taking(run, chest):
    return run.states[run.pickups[chest]]


# The whole run.


@claim("you lost {steps} to the order of the chests, {n} to footwork.")
def split(f, order, footwork):
    assert f.run.complete and order + footwork == f.run.steps - f.par > 0
    assert order == max(f.searches.order_length(f.order) - f.par, 0)


@claim("you lost {steps} to footwork, none to the order of the chests.")
def only_footwork(f, footwork):
    split(f, 0, footwork)


@claim(
    "against the best known route, you lost {steps} to the order of the chests, {n} to footwork."
)
def unproven_split(f, order, footwork):
    assert not f.proven
    split(f, order, footwork)


@claim(
    "against the best known route, you lost {steps} to footwork, none to the order of the chests."
)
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
        free = max(at for at in range(f.leg_end + 1) if f.left(f.run.states[at]) < inf)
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


@claim("from here, ending at {chest}, as you did, takes at least {steps} in all.")
def ending_bound(f, chest, steps):
    assert f.run.complete and f.order[-1] == chest and f.shown.steps < steps <= f.run.steps
    if f.is_small:
        assert f.fork + f.searches.left_if(f.here, chest, f.here.chests - {chest}) >= steps


@claim("from here, taking {chest} next means at least {steps} in all.")
def next_bound(f, chest, steps):
    assert f.yours[0] == chest and f.shown.steps < steps
    assert not f.is_small or f.fork + f.searches.left_if_next(f.here, chest) >= steps


@claim("you were {steps} from {chest}, left it, and later walked {n} from {chest} to fetch it.")
def left_behind(f, near, chest, walked, origin):
    assert f.distance(f.here, chest) == near and (origin, chest) in pairwise(f.yours)
    assert walked == f.run.pickups[chest] - f.run.pickups[origin] > near


@claim(
    "you took the next {n} chests from {chest} to {chest}; {route} takes them the other way round."
)
def reversed_order(f, count, first, last):
    yours = f.yours[:count]
    assert (len(yours), yours[0], yours[-1]) == (count, first, last)
    assert [chest for chest in f.theirs if chest in yours] == yours[::-1]


DETOUR = (
    "from here, {chest} is a detour of {steps} on the way to {chest}; {route} picks it up later"
)


@claim(DETOUR + ", with no detour.", DETOUR + ", with a detour of only {n}.")
def detour(f, chest, steps, goal, later=0):
    assert f.yours[:2] == [chest, goal] and f.detour(f.here, chest, goal) == steps > later
    index = f.theirs.index(chest)
    assert 0 < index < len(f.theirs) - 1
    assert f.detour(on_taking(f.better, f.theirs[index - 1]), chest, f.theirs[index + 1]) == later


@claim(
    "your order needs a walk of {steps} from {chest} to {chest}; "
    "{route} has none so long between chests."
)
def long_walk(f, steps, origin, goal):
    assert (origin, goal) in pairwise(f.order)
    assert f.distance(on_taking(f.run, origin), goal) == steps
    assert all(end - start < steps for start, end in pairwise(f.better.pickups.values()))


@claim("from {chest} to {chest} is {steps}, but from {chest} to {chest} is only {n}.")
def one_way(f, origin, goal, far, back_from, back_to, near):
    assert (back_from, back_to) == (goal, origin) and near < far
    assert f.distance(on_taking(f.run, origin), goal) == far
    assert f.distance(on_taking(f.better, goal), origin) == near


@claim("you stood beside {passage} while it was shut, {steps} before taking {chest}.")
def stood_at_gate(f, gate, steps, key):
    assert f.level[key] == f.level[gate].lower() and 0 < steps <= f.run.pickups[key]
    assert heading(f.run.states[f.run.pickups[key] - steps].cell, gate)


@claim("you took {chest} too soon: {route} stops against {passage} while it is shut.")
def opened_too_soon(f, key, gate):
    assert f.level[key] == f.level[gate].lower() and key in f.yours
    assert f.yours.index(key) < f.theirs.index(key)
    ends = [cells[-1] for cells in f.better.passed[: f.better.pickups[key]]]
    rides = [end for end in ends if f.level[end] == "~" or f.level[end] in FLOWS]
    assert any(neighbour(end, move) == gate for end in rides for move in MOVES)


def enters_on_the_way(f, passage, chest):
    end = f.better.pickups[chest]
    start = max((at for at in f.better.pickups.values() if at < end), default=0)
    assert any(passage in cells for cells in f.better.passed[start:end])


@claim("you never entered {passage}; {route} does, on the way to {chest}.")
def never_entered(f, passage, chest):
    assert f.passage(passage).isdisjoint(f.run.cells)
    enters_on_the_way(f, passage, chest)


@claim("you did not enter {passage} before taking {chest}; {route} does, on the way to {chest}.")
def entered_late(f, passage, before, chest):
    assert f.passage(passage).isdisjoint(f.run.first(f.run.pickups[before]).cells)
    assert passage in f.better.first(f.better.pickups[before]).cells
    enters_on_the_way(f, passage, chest)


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


@claim("that move left you {steps} from {chest}.")
def left_far(f, steps, chest):
    assert chest in f.after.chests and f.distance(f.after, chest) == steps
    assert steps >= f.distance(f.here, chest)


def out_of_reach(f, cells):
    """Of a move, it tells of all that the move lost. Of a level, any lost chest will do."""
    lost = f.searches.unreachable(f.after)
    assert set(cells) - {None} <= lost
    assert len(cells) == len(lost) if f.run.steps else len(cells) <= len(lost)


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
