"""What the review says: each statement against a slow search, and against the route drawn."""

from functools import lru_cache
from itertools import pairwise, permutations
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.maze import MOVES, Level, Run, State, exits, read_level
from game.solver import MistakeKind, Solver, finish, score
from game.solver.review import reasons
from game.solver.review.reasons import Misstep
from tests.support import slow
from tests.support.paths import ROOT
from tests.support.slow import SAMPLE, SAMPLE_WORSE, randoms

CAMPAIGN = {path.stem[3:]: path for path in ROOT.glob("levels/*/*.maze")}
MOTHER_LODE = "RRRRRRDLDDDDDDDDDDLDRRLLLLLLLLLLDLULURUUUUUURRRDDRDRDULULUURURUDLDLLLLUUUURULL"
any_levels = st.one_of(slow.levels(side=7, chests=5), slow.tiled_levels())


@lru_cache(maxsize=500)
def walks(level, state):
    """The moves of a shortest walk to each cell that takes no key on the way."""
    cell, chests = state
    found, queue = {cell: ""}, [cell]
    for here in queue:
        if here == cell or not (here in chests and level[here].islower()):
            for move, way in MOVES.items():
                there = slow.ride(level.rows, here, way, chests)
                if there and there not in found:
                    found[there] = found[here] + move
                    queue.append(there)
    return found


def distance(level, state, cell):
    return len(walks(level, state)[cell])


def taking(chest, state):
    return State(chest, state.chests - {chest})


@lru_cache(maxsize=500)
def fewest(level, state, first=None, last=None):
    """The fewest steps that finish with this chest first, or last. None if there is no way."""
    steps, queue = {state: 0}, [state]
    for here in queue:
        if not here.chests:
            return steps[here]
        for step in exits(level, here).values():
            there, took = step.state, step.state.chests != here.chests
            wrong_first = took and first and here.chests == state.chests and there.cell != first
            too_soon = took and there.cell == last and there.chests
            if there not in steps and not wrong_first and not too_soon:
                steps[there] = steps[here] + 1
                queue.append(there)
    return None


def careless(level, random, slips=0.15):
    """A run to chests that are fairly near, with a random step now and then."""
    run = Run.of(level)
    while not run.complete and run.steps < 80:
        ways = walks(level, run.state)
        chests = sorted(run.state.chests & ways.keys())
        if not chests:
            break
        if random.random() < slips:
            run = run.then(random.choice(list(exits(level, run.state))))
        else:
            chest = min(chests, key=lambda chest: len(ways[chest]) * random.uniform(1, 3))
            run = run.while_legal(ways[chest])
    return run


def walk_to(chest, run):
    """The steps from the chest before."""
    return run.pickups[chest] - max(s for s in [0, *run.pickups.values()] if s < run.pickups[chest])


def added_by(chest, run):
    level, order = run.level, list(run.pickups)
    before, following = run.states[run.pickups[chest] - walk_to(chest, run)], order.index(chest) + 1
    onward = distance(level, run.states[run.pickups[chest]], order[following])
    return distance(level, before, chest) + onward - distance(level, before, order[following])


def retraced(run):
    cells = [state.cell for state in run.states]
    return sum(cell in cells[:step] for step, cell in enumerate(cells))


def holds(fact, run, index, better):
    """Whether a fact is true of a mistake after so many steps, where `better` is the route on."""
    level, here, own = run.level, run.states[index], run.since(index)
    own_order, better_order = list(own.pickups), list(better.pickups)
    match fact:
        case reasons.WrongChest(taken, other):
            return taken == own_order[0] != better_order[0] and other in (None, better_order[0])
        case reasons.WrongWay(misstep, move):
            leg = own.first(min(own.pickups.values(), default=own.steps))
            return move == own.moves[0] and {
                Misstep.TURNED_BACK: index and own.states[1].cell == run.states[index - 1].cell,
                Misstep.CAME_BACK: here in own.states[1:],
                Misstep.LONG_WAY: own_order
                and len(set(leg.states)) == len(leg.states)
                and leg.steps > distance(level, here, own_order[0]),
                Misstep.OTHER: True,
            }[misstep]  # fmt: skip
        case reasons.WrongEnd(last, least_total):
            ends = own.complete and last == own.state.cell != better.state.cell
            return ends and better.steps < least_total - index <= fewest(level, here, last=last)
        case reasons.PassedBy(chest, near, far):
            return near == distance(level, here, chest) < far == walk_to(chest, own)
        case reasons.WrongWayRound(count, first, last):
            ends = (first, last) == (own_order[0], own_order[count - 1])
            return ends and own_order[:count] == better_order[:count][::-1]
        case reasons.OnTheWay(chest, now, later):
            return now == added_by(chest, own) > later == added_by(chest, better) >= 0
        case reasons.Retraced(own_steps, better_steps):
            return own_steps == retraced(own) > better_steps == retraced(better)
        case reasons.LongWalk(start, end, steps):
            walked = (start, end) in pairwise(own_order) and steps <= walk_to(end, own)
            needed = steps == distance(level, own.states[own.pickups[start]], end)
            longest_better = max(walk_to(chest, better) for chest in better_order)
            return walked and needed and steps > longest_better
        case reasons.OneWay(taken, other, there, back):
            far = distance(level, taking(taken, here), other)
            return there == far > back == distance(level, taking(other, here), taken)
        case reasons.GateFirst(gate, key, steps_early):
            row, column = own.states[own.pickups[key] - steps_early].cell
            beside = abs(row - gate[0]) + abs(column - gate[1]) == 1
            return beside and steps_early > 0 and level[gate] == level[key].upper()
        case reasons.EarlyKey(key, gate):
            rides = zip(better.states, better.moves, strict=False)
            braked = any(
                key in chests and slow.ride(level.rows, cell, MOVES[move], chests - {key}) == gate
                for (cell, chests), move in rides
            )
            return braked and key == own_order[0] and level[gate] == level[key].upper()
        case reasons.Shortcut(cell, leads_to, until):
            part = own.first(own.pickups[until]) if until else own
            end = better.pickups[leads_to]
            leg = better.first(end).since(end - walk_to(leads_to, better))
            return cell in leg.cells and cell not in part.cells
        case reasons.Detour(chest, least, walked):
            is_next = chest == own_order[0] and walked == own.pickups[chest]
            return is_next and least == distance(level, here, chest) < walked
        case reasons.Carried(chest, steps):
            return steps == distance(level, own.states[1], chest)
        case reasons.NoWayOn():
            return fewest(level, own.states[1]) is None
        case reasons.BetterChest(chest, total, last):
            ends = chest == better_order[0] and last in (None, better_order[-1])
            return ends and total == index + better.steps
        case reasons.BetterMove(move, total):
            return move == better.moves[0] != own.moves[0] and total == index + better.steps
        case reasons.AtLeast(chest, least_total):
            return better.steps < least_total - index <= fewest(level, here, first=chest)


def kind_of(run, index):
    level, own = run.level, run.since(index)
    if fewest(level, own.states[1]) is None:
        return "stuck"
    for chest in list(own.pickups)[:1]:
        if distance(level, own.states[1], chest) < distance(level, own.states[0], chest):
            return "order"
    return "path"


def check(run):
    """Checks all that the review says of a run's mistakes, and returns the kinds of fact."""
    review, seen = score(run.level, run.moves), set()
    for mistake in review.mistakes:
        index = mistake.step - 1
        better = Run.at(run.level, run.states[index]).then(mistake.better)
        assert better.complete and better.steps == fewest(run.level, run.states[index])
        wasteful = [i for i in range(index, mistake.last_step) if review.wasted[i] != 0]
        assert {kind_of(run, i) for i in wasteful} == {mistake.kind}
        cause, why, advice = mistake.reason
        for fact in cause, *why, *advice:
            assert holds(fact, run, index, better), (fact, run.level.rows, run.moves)
            seen.add(type(fact))
        words = mistake.words(mistake.reason)
        for label in words.labels.values():
            assert f" {label}" in f"{words.cause} {words.why} {words.advice}"
    assert sum(review.lost.values()) == sum(filter(None, review.wasted))
    return seen


@settings(max_examples=250)
@given(any_levels, randoms)
def test_every_statement_is_true(level, random):
    assume(fewest(level, Run.of(level).state))
    check(careless(level, random))


def test_every_sort_of_statement_is_made_and_true_on_the_campaigns_small_levels():
    seen = set()
    for level in map(read_level, sorted(CAMPAIGN.values())):
        if len(level.chests) <= 6 and len(level.cells) <= 110:
            for seed in range(3):
                seen |= check(careless(level, Random(seed)))
    assert seen == {*reasons.Cause.__args__, *reasons.Fact.__args__}


@settings(max_examples=100)
@given(any_levels, randoms)
def test_an_order_is_ranked_among_all_that_finish(level, random):
    run = careless(level, random)
    assume(run.won)

    def steps(order):
        state, total = run.states[0], 0
        for chest in order:
            if chest not in (ways := walks(level, state)):
                return None
            state, total = taking(chest, state), total + len(ways[chest])
        return total

    totals = list(filter(None, map(steps, permutations(level.chests))))
    shorter = sum(total < steps(run.pickups) for total in totals)
    expected = (shorter, len(totals)) if len(totals) > 1 else None
    assert finish(score(level, run.moves).rank()) == expected


@settings(max_examples=100)
@given(any_levels)
def test_nearest_first_always_takes_a_nearest_chest(level):
    assume(fewest(level, Run.of(level).state))
    run = finish(score(level, "").nearest_first())
    for start, end in pairwise([0, *run.pickups.values()]):
        ways = walks(level, run.states[start])
        assert end - start == min(len(ways[c]) for c in run.states[start].chests & ways.keys())
    assert not run.state.chests & walks(level, run.state).keys()


@settings(max_examples=100)
@given(any_levels, randoms)
def test_no_route_beats_the_bound_for_its_ending(level, random):
    state = slow.wander(level, random, 3).state
    assume(fewest(level, state) and fewest(level, Run.of(level).state))
    for last in state.chests:
        bound, exact = (
            finish(Solver(level).ending_bound(state, last)),
            fewest(level, state, last=last),
        )
        assert exact is None or bound <= exact
        assert level.keys or bound >= fewest(level, state)


def said(level, moves):
    told = []
    for mistake in score(level, moves).mistakes:
        cause, why, advice, _ = mistake.words(mistake.reason)
        told.append(f"{mistake.kind}: {cause}. {why} {advice}")
    return told


@pytest.mark.parametrize(
    ("rows", "moves", "words"),
    [
        (
            SAMPLE.rows,
            SAMPLE_WORSE,
            "order: taking chest A before chest B. You were 2 steps from chest B, left it, and "
            "later walked 6 to fetch it. No route from here that ends at chest B, as yours did, "
            "beats 14. Take chest B next and end at chest A: you can finish in 12.",
        ),
        (
            ["..@.$"],
            "LLRRRR",
            "path: going left and coming back. You were 2 steps from chest A, and took 6. "
            "Go right here: you can finish in 2.",
        ),
        (["@...$"], "RRLRRR", "path: turning back. You were 2 steps from chest A, and took 4."),
        (["@.$", ".#.", "..."], "DDRRUU", "path: going down, the long way round,"),
        (["1@...$1"], "RRRR", "You did not use tunnel 1 before chest A"),
        (["a@..A$"], "RRLLLRRRRR", "You reached gate A while it was shut, 3 steps before you had"),
        (["$.@>.$"], "R", "stuck: going right. John cannot reach the chest at row 1, column 1."),
    ],
)
def test_a_mistake_in_words(rows, moves, words):
    (told,) = said(Level(tuple(rows)), moves)
    assert words in told


def test_the_only_way_to_a_chest_is_not_called_the_long_way():
    first, second = said(SAMPLE, "DDLLLLUDUUDDRRUU")
    assert first.startswith("order: taking chest A before chest B.")
    assert second.startswith("path: turning back.")


@pytest.mark.parametrize(
    ("level", "moves"),
    [(read_level(CAMPAIGN["mother-lode"]), MOTHER_LODE), (Level(("$$@$.$",)), "RRRLLLLL")],
    ids=["mother lode", "equally near"],
)
def test_the_chests_are_named_and_none_is_called_near(level, moves):
    run = Run.of(level, moves)
    mistakes = score(level, moves).mistakes
    assert MistakeKind.ORDER in {mistake.kind for mistake in mistakes}
    for mistake in mistakes:
        index = mistake.step - 1
        better = Run.at(level, run.states[index]).then(mistake.better)
        assert holds(mistake.reason.cause, run, index, better) and "near" not in str(mistake)


def test_a_label_is_never_a_gates_letter():
    (mistake,) = score(Level(("$.@$.aA",)), "RRRLLLLL").mistakes
    assert sorted(mistake.words(mistake.reason).labels.values())[-2:] == ["B", "C"]


def test_a_chest_keeps_its_letter_from_one_mistake_to_the_next():
    level = read_level(CAMPAIGN["tulip"])
    mistakes = score(level, "UUUUURRDULLLLLUUUDDDRRRDDDDDLLULULRDRDRRRRURUR").mistakes
    first, second = (mistake.words(mistake.reason).labels for mistake in mistakes[:2])
    shared = first.keys() & second.keys()
    assert shared and all(first[chest] == second[chest] for chest in shared)
