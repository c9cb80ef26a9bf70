"""The search, its bounds and its local search, on tables with one-way edges and missing ways."""

from itertools import islice, pairwise, permutations, product, repeat
from random import Random

import pytest

from game.solver import finish, subsets
from game.solver.ordering import arborescences, search
from game.solver.ordering.local_search import improvements, nearest_first, spliced
from game.solver.ordering.search import Search
from game.solver.ordering.tables import length
from game.solver.ordering.trees import ends
from game.solver.subsets import LONGER_THAN_ANY

KINDS = "symmetric", "one way", "gaps", "shortest walks"


def random_table(kind, chests, random):
    """Only in "shortest walks" is a detour never shorter than the direct way."""
    stops = range(chests + 1)
    table = [[0] * len(stops) for _ in stops]
    longest = random.choice([3, 30])
    missing = {"gaps": random.random(), "shortest walks": 0.55}.get(kind, 0)
    for a, b in permutations(stops, 2):
        if a > b and (kind == "symmetric" or random.random() < 0.6):
            table[a][b] = table[b][a]
        else:
            is_missing = random.random() < missing
            table[a][b] = LONGER_THAN_ANY if is_missing else random.randint(1, longest)
    if kind == "shortest walks":
        for via, a, b in product(stops, repeat=3):
            table[a][b] = min(table[a][b], table[a][via] + table[via][b])
    for row in table[1:]:
        row[0] = random.choice([0, row[0], LONGER_THAN_ANY])
    return table


def tables_with_par(kind, count):
    for seed in range(count):
        random = Random(f"{kind} {seed}")
        table = random_table(kind, random.randint(1, 8), random)
        every_chest = finish(subsets.tails(table))[-1]
        yield table, min(LONGER_THAN_ANY, *(table[0][chest] + tail for chest, tail in every_chest))


@pytest.mark.parametrize("many_stops", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_the_search_is_exact_with_no_help_from_local_search(kind, many_stops, monkeypatch):
    monkeypatch.setattr(search, "ROOT_ROUNDS_A_STOP", 1)  # so that it has to split
    if many_stops:
        monkeypatch.setattr(search, "MANY_STOPS", 0)
        monkeypatch.setattr(search, "MANY_ONE_WAY_STOPS", 0)
        monkeypatch.setattr(search, "NEAREST", 1)
        monkeypatch.setattr(search, "ONE_WAY_NEAREST", 1)
        monkeypatch.setattr(arborescences, "EDGES_A_SLICE", 7)
    for table, par in tables_with_par(kind, 25):
        chests = list(range(1, len(table)))
        searching = Search(table, chests)
        searching.improvements = repeat(None)
        for _ in searching.run():
            assert searching.bound <= par
        assert searching.bound == min(searching.steps, LONGER_THAN_ANY) == par
        assert sorted(searching.order) == chests
        assert length(table, [0, *searching.order]) == searching.steps


@pytest.mark.parametrize("kind", KINDS)
def test_the_search_stops_at_a_length_to_beat(kind):
    for (table, par), over in product(tables_with_par(kind, 20), (-2, 0, 1)):
        to_beat = min(par + over, LONGER_THAN_ANY)
        searching = Search(table, nearest_first(table), to_beat=to_beat)
        finish(searching.run())
        assert searching.bound == max(min(par, to_beat), 0)
        assert searching.steps == par or to_beat <= par


def test_the_first_order_has_a_way_if_any_has():
    cases = list(tables_with_par("shortest walks", 150))
    assert 20 < sum(par < LONGER_THAN_ANY for _, par in cases) < 130
    for table, par in cases:
        steps = length(table, [0, *nearest_first(table)])
        assert (steps < LONGER_THAN_ANY) == (par < LONGER_THAN_ANY)


@pytest.mark.parametrize("breadths", [(), (3, 2, 1)])
@pytest.mark.parametrize("kind", KINDS)
def test_local_search_gives_only_shorter_orders_of_the_same_chests(kind, breadths):
    for chests in 2, 3, 12, 30:
        table = random_table(kind, chests, Random(chests))
        first = list(range(1, chests + 1))
        shuffles = (Random(seed).sample(first, chests) for seed in range(200))
        stream = improvements(table, first, breadths, shuffles.__next__)
        orders = [first, *filter(None, islice(stream, 200))]
        assert all(sorted(order) == first for order in orders)
        assert all(length(table, [0, *a]) > length(table, [0, *b]) for a, b in pairwise(orders))
    assert len(orders) > 1


def test_a_splice_takes_only_the_stretches_that_the_other_tour_does_better():
    table = [[abs(a - b) for b in range(10)] for a in range(10)]
    tour, other = [0, 2, 1, 3, 4, 5, 6, 7, 8, 9], [0, 1, 2, 3, 4, 5, 8, 7, 6, 9]
    best = list(range(10))
    assert spliced(table, tour, other) == spliced(table, other, tour) == best
    assert spliced(table, best, tour) is None


def every_arborescence(stops, edges, multipliers):
    """Each choice of an edge into every stop that leads back to John, with its weight."""
    for chosen in product(*([edge for edge in edges if edge[1] == b] for b in range(1, stops))):
        reached = {0}
        for _ in range(stops):
            reached |= {b for a, b, _ in chosen if a in reached}
        if len(reached) == stops:
            added = sum(steps + multipliers[a] + multipliers[b] for a, b, steps in chosen)
            yield set(chosen), added - 2 * sum(multipliers) + multipliers[0] + multipliers[-1]


def test_arborescences_agree_with_trying_every_one():
    dropped = 0
    for seed in range(150):
        random, stops = Random(seed), 6
        pairs = [(a, b) for a, b in permutations(range(stops), 2) if b and random.random() < 0.7]
        edges = [(a, b, random.randint(0, 20)) for a, b in pairs]
        joined = set(map(ends, random.sample(edges, seed % 3)))
        required = [edge for edge in edges if ends(edge) in joined]
        free = [edge for edge in edges if edge not in required]
        multipliers = [random.randint(-10, 10) for _ in range(stops)]
        every = every_arborescence(stops, edges, multipliers)
        allowed = [(used, weight) for used, weight in every if joined <= set(map(ends, used))]
        tree = finish(arborescences.lightest_tree(required, free, multipliers))
        if not allowed:
            assert not tree.spans or tree.weight > arborescences.REWARD // 2
            continue
        assert (set(tree.edges), tree.weight) in allowed
        assert tree.weight == min(weight for _, weight in allowed)
        goal = tree.weight + random.randint(0, 8)
        useful = finish(arborescences.useful_edges(required, free, multipliers, goal))
        assert all(used <= {*useful, *required} for used, weight in allowed if weight <= goal)
        dropped += len(free) - len(useful)
    assert dropped > 500


def test_a_long_edge_that_a_one_way_region_needs_counts_toward_the_bound():
    """Three rows of chests, each with no way back to the one before, and far from it."""
    places = [(0, 0), *product(range(3), range(25))]
    table = [
        [abs(c - column) + 100 * (r - row) if r >= row else LONGER_THAN_ANY for r, c in places]
        for row, column in places
    ]
    searching = Search(table, sorted(range(1, 76), key=lambda stop: (places[stop][0], stop % 7)))
    finish(searching.run(ticks=5000))
    assert searching.bound == searching.steps == 3 * 24 + 2 * 100


def test_a_bound_on_one_parity_is_not_taken_for_both():
    stops = search.SKETCHED_STOPS  # round a one-way ring; the best order has an odd length
    table = [[(b - a) % stops for b in range(stops)] for a in range(stops)]
    ring = Search(table, [2, 1, *range(3, stops)], has_parity=True)
    ring.improvements = repeat(None)
    finish(ring.run())
    assert ring.bound == ring.steps == stops - 1
