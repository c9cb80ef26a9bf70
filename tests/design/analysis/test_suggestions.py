"""Suggestions: each is an improvement, and every clause of its words is true."""

import re
from functools import cache
from itertools import islice

import pytest

from game.design.analysis import suggestions
from game.design.analysis.candidates import Candidates
from game.design.analysis.effects import Judged, effect
from game.design.analysis.findings import Suggestion, Trap
from game.design.analysis.judgement import judge
from game.design.analysis.orders import find_orders
from game.design.analysis.pieces import tile_pieces, without
from game.design.analysis.pinning import PinStatus, judge_pin, walk_pin
from game.design.analysis.suggestions import Suggestions
from game.design.analysis.traps import find_traps
from game.design.drawing.blueprint import pin_after
from game.maze import FlawedLevel, Level, Run, counted, flaws
from game.maze.tiles import KIND_OF
from game.solver import Solver, finish
from tests.support import slow_analysis

ROOM = Level(("$.....$", ".......", "...@...", ".......", "$.....$"))
USELESS_TUNNEL = Level(
    ("@..#....$", ".#.#.###.", ".#1#1..#.", ".#####.#.", "$..#$....", ".#.#.#.#.", "$....#..$")
)
EVERY_TILE = Level(("@..~~.$#1", ".#.#.#.#.", "$.>...A.$", ".#.#.#.#.", "a..#1..~<"))
SHUT_IN = Level(("@.#$", "..##", "$..."))
CLUTTERED = Level(("@.1.#..$...", ".#1.#.#.#..", "$....>..#..", ".#.#.#2.#.A", "a...$2.$###"))
ONE_WAY = Level(("$..<..$", ".#.#.#.", "a.@..~~", ".#.#.#A", "$.>...$", "A###_##", "####$##"))
PHRASES = (
    *("Add a wall", "Remove the wall", "Wall up", "Add a chest", "Turn the current"),
    *("Move John", "Move key", "Move the chest", "Move the end", "Remove tunnel", "Remove gate"),
    *("one best order instead", "best orders instead", "trap 1 loses", "trap 1 fools", "no trap"),
    *("is gone", "now matters", "pieces now matter", "a decoy", "is left idle", "are left idle"),
    *("fewer cells", "par stays", "par goes"),
)
DRAFTS = [ROOM, USELESS_TUNNEL, EVERY_TILE, SHUT_IN, Level.blank(4, 3)]
PLACE = r"row (\d+), column (\d+)"
CURRENTS = {"up": "^", "down": "_", "left": "<", "right": ">"}

par_and_best_orders = cache(slow_analysis.par_and_best_orders)


@cache
def suggested(level, locked=frozenset(), pin=None):
    search = Suggestions(Solver(level), locked, pin)
    finish(search.work_out())
    assert search.done
    return search.found


@cache
def judged(level):
    return finish(judge(Solver(level)))


def cell_of(row, column):
    return int(row) - 1, int(column) - 1


def differences(before, after):
    """Each cell that differs, with its two symbols."""
    cells = [(row, column) for row in range(before.height) for column in range(before.width)]
    return {cell: before[cell] + after[cell] for cell in cells if before[cell] != after[cell]}


def piece_named(level, name):
    if found := re.fullmatch(rf"(gate|tunnel) (\w)(?: at {PLACE})?", name):
        (piece,) = [piece for piece in tile_pieces(level) if level[piece.cells[0]] == found[2]]
    else:
        found = re.fullmatch(rf"the (\w+) at {PLACE}", name)
        (piece,) = [p for p in tile_pieces(level) if p.cells[0] == cell_of(found[2], found[3])]
    assert piece.kind.noun == found[1]
    return piece


def differences_meant(level, words):
    """What a reader would do on being told of a change."""
    cells = [cell_of(*found) for found in re.findall(PLACE, words)]
    last = cells[-1]
    plain = {"Add a wall": ".#", "Remove the wall": "#.", "Add a chest": ".$"}
    if (what := words.split(" at ")[0]) in plain:
        return {last: plain[what]}
    if words.startswith("Turn the current at"):
        assert level[last] in CURRENTS.values()
        return {last: level[last] + CURRENTS[words.split()[-1]]}
    if words.startswith("Remove"):
        name = words.removeprefix("Remove ").split(", and make its key a plain chest")[0]
        return differences(level, without(level, piece_named(level, name)))
    found = re.match(r"Move (?:(John)|key (\w)|the end of tunnel (\d)|the chest) ", words)
    symbol = "@" if found[1] else (found[2] or found[3] or "$").lower()
    source = cells[0] if len(cells) == 2 else level.find(symbol)[0]
    return {source: symbol + ".", last: "." + symbol}


def assert_change_is_as_told(before, suggestion):
    made = differences(before, suggestion.level)
    assert set(suggestion.cells) == set(made)
    if found := re.fullmatch(rf"Wall up the (\d+) unused cells from {PLACE}", suggestion.change):
        assert list(made.values()) == [".#"] * int(found[1])
        assert min(made) == cell_of(found[2], found[3])
        assert set(made) <= judged(before).dead_floor
    else:
        assert made == differences_meant(before, suggestion.change)


@cache
def roles(level):
    """For each tile piece, whether it matters, is a decoy, or is idle and no decoy."""
    traps = finish(find_traps(Solver(level)))
    trodden = {cell for trap in traps for cell in Run.of(level, trap.moves).cells}
    found = {}
    for piece in tile_pieces(level):
        if par_and_best_orders(without(level, piece))[0] != par_and_best_orders(level)[0]:
            found[piece] = "matter"
        else:
            found[piece] = "decoy" if trodden.intersection(piece.cells) else "idle"
    return found


def changes_of_role(before, after):
    """The old and new role of each piece that is left. A tunnel is known by its digit."""

    def identity(level, piece):
        symbol = level[piece.cells[0]]
        return symbol if symbol.isalnum() else (KIND_OF[symbol], piece.cells)

    old = {identity(before, piece): role for piece, role in roles(before).items()}
    return {piece: (old[identity(after, piece)], role) for piece, role in roles(after).items()}


def is_true_of_pieces(clause, before, after):
    if clause == "an idle piece is gone":
        kept = [old for old, _ in changes_of_role(before, after).values()]
        return kept.count("idle") == list(roles(before).values()).count("idle") - 1
    pattern = r"(.+?) (?:(?:is |are )?now (?:a )?(matter|decoy)s?|(?:is|are) left (idle))"
    subject, cured, idle = re.fullmatch(pattern, clause).groups()
    meant = [
        piece
        for piece, (old, new) in changes_of_role(before, after).items()
        if new == (cured or idle) and (old == "idle") == bool(cured)
    ]
    if subject.endswith("pieces"):
        return len(meant) == int(subject.split()[0])
    return meant == [piece_named(after, subject)]


def first_trap(level):
    """The steps that it loses, and its players."""
    for trap in finish(find_traps(Solver(level))):
        run = Run.of(level, trap.moves)
        return run.steps - par_and_best_orders(level)[0] if run.complete else "stuck", trap.players
    return None


def is_true(clause, before, after):
    """Whether a clause of an effect is true. One that is not known here is an error."""
    (old_par, old_orders), (par, orders) = par_and_best_orders(before), par_and_best_orders(after)
    if clause == "the level can be won":
        return old_par is None and par is not None
    if clause.startswith("par "):
        change = f"stays {par}" if par == old_par else f"goes from {old_par} to {par}"
        return clause in (f"par is {par}", f"par {change}")
    if found := re.fullmatch(r"(one|\d+) best orders?(?: instead of (\d+))?", clause):
        told = 1 if found[1] == "one" else int(found[1])
        return (told, int(found[2] or 0)) == (orders, old_orders)
    if found := re.fullmatch(r"(\d+) fewer cells are in unused rooms", clause):
        return int(found[1]) == len(judged(before).dead_floor) - len(judged(after).dead_floor)
    traps = finish(find_traps(Solver(after)))
    if clause == "no trap is left":
        return not traps
    if "trap 1" in clause:
        old, new = first_trap(before), first_trap(after)
        fate = "gets stuck" if new[0] == "stuck" else f"loses {counted(new[0], 'step')}"
        parts = fate, f"fools {counted(new[1], 'model player')}"
        if old is None:
            return clause == f"a new trap 1 {' and '.join(parts)}"
        changed = [f"{parts[at]} (was {old[at]})" for at in (0, 1) if old[at] != new[at]]
        return clause == f"trap 1 {' and '.join(changed)}".replace("stuck (was", "stuck (it lost")
    return is_true_of_pieces(clause, before, after)


def assert_effect_is_true(words, before, after):
    clauses = (words[0].lower() + words[1:]).split("; ")
    for clause in clauses:
        assert is_true(clause, before, after), (after.rows, clause)
    return clauses


def all_that_is_said_of(level):
    solver = Solver(level)
    return Judged(solver, finish(find_orders(solver)), judged(level), pin=None)


def test_every_kind_of_change_and_of_effect_is_truly_told_for_better_or_worse():
    said = set()
    for level, count in (USELESS_TUNNEL, 30), (EVERY_TILE, 18), (CLUTTERED, 30), (ONE_WAY, 30):
        before = all_that_is_said_of(level)
        changes = finish(Candidates(level, before.judgement, frozenset()).in_turn())
        for change in islice(changes, count):
            assert_change_is_as_told(level, Suggestion(*change[:3], effect=""))
            said.add(change.words)
            if not flaws(change.level) and par_and_best_orders(change.level)[0]:
                words = finish(effect(before, all_that_is_said_of(change.level)))
                said.update(assert_effect_is_true(words, level, change.level))
    assert [phrase for phrase in PHRASES if not any(phrase in words for words in said)] == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ((8, 5), (None, 5), "Trap 1 gets stuck (it lost 2)"),
        ((None, 5), (9, 7), "Trap 1 loses 3 steps (was stuck) and fools 7 model players (was 5)"),
        ((8, 5), (8, 7), "Trap 1 fools 7 model players (was 5)"),
    ],
)
def test_only_what_changes_is_told_of_a_trap(old, new, words):
    said = all_that_is_said_of(Level(("$.@.$",)))
    before, after = (
        said._replace(judgement=said.judgement._replace(trap=Trap("", *figures)))
        for figures in (old, new)
    )
    assert finish(effect(before, after)) == words


@pytest.mark.parametrize("level", DRAFTS)
def test_every_improvement_is_real_and_truly_told(level, monkeypatch):
    monkeypatch.setattr(suggestions, "_varied", list)  # so that none is left out
    monkeypatch.setattr(suggestions, "WORK", suggestions.WORK // 6)
    found = suggested.__wrapped__(level)
    assert found
    for suggestion in found:
        assert_change_is_as_told(level, suggestion)
        assert_effect_is_true(suggestion.effect, level, suggestion.level)
    merits = [judged(suggestion.level).merit for suggestion in found]
    assert merits == sorted(merits, reverse=True)
    assert level is SHUT_IN or merits[-1] > judged(level).merit


@pytest.mark.parametrize(("level", "loss"), [(ROOM, 2), (USELESS_TUNNEL, 6)])
def test_taking_the_first_a_few_times_leads_to_one_best_order_and_a_real_trap(level, loss):
    def is_good(level):
        judgement = judged(level)
        has_trap = judgement.tempting_loss >= loss and judgement.tempted >= 6
        return par_and_best_orders(level)[1] == 1 and has_trap and not judgement.idle_tiles

    for taken in range(4):
        if is_good(level):
            assert taken > 0
            return
        level = suggested(level)[0].level
    pytest.fail(f"three suggestions led to {level.rows}")


def test_they_are_varied_and_one_deals_with_a_useless_tunnel():
    assert list(roles(USELESS_TUNNEL).values()) == ["idle"]
    found = suggested(USELESS_TUNNEL)
    assert len(found) == suggestions.MOST_SUGGESTIONS
    assert len({suggestion.change.split(" row ")[0] for suggestion in found}) >= 4
    assert any(not judged(suggestion.level).idle_tiles for suggestion in found)


def test_none_touches_a_locked_cell():
    locked = {cell for suggestion in suggested(USELESS_TUNNEL) for cell in suggestion.cells}
    locked.update(USELESS_TUNNEL.twins)
    found = suggested(USELESS_TUNNEL, frozenset(locked))
    assert found
    assert all(locked.isdisjoint(differences(USELESS_TUNNEL, each.level)) for each in found)


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        (ROOM, [PinStatus.TIED]),
        (Level(("$.@..$", "......", "1#1...")), [PinStatus.HOLDS]),
    ],
)
def test_a_pinned_route_is_freed_of_its_ties_and_kept_the_one_best(level, expected):
    def status(level, pin):
        return judge_pin(finish(walk_pin(level, pin)), finish(find_orders(Solver(level)))).status

    pin = tuple(Run.of(level, finish(find_orders(Solver(level))).routes[0]).pickups)
    for was in expected:
        found = suggested(level, pin=pin)
        assert status(level, pin) is was
        for each in found:
            is_said_to_hold = "your route is the one best order" in each.effect.lower()
            now = status(each.level, pin_after(pin, level, each.level))
            assert now is (PinStatus.HOLDS if is_said_to_hold else was)
        level, pin = found[0].level, pin_after(pin, level, found[0].level)
    assert status(level, pin) is PinStatus.HOLDS


def test_an_empty_room_gets_chests_and_is_not_walled_up():
    assert {each.change[:11] for each in suggested(Level.blank(4, 3))} == {"Add a chest"}


def test_with_many_chests_nothing_is_claimed_as_proven(monkeypatch):
    monkeypatch.setattr(suggestions, "FEWEST_TRIES", 4)
    monkeypatch.setattr(suggestions, "WORK", 0)
    found = suggested(Level(("$$$$$$@$$$$$$$", "#" * 13 + ".", "#" * 11 + "1.1")))
    assert found
    assert all(each.effect.startswith("By the best routes found: ") for each in found)


def test_a_flawed_level_is_refused():
    with pytest.raises(FlawedLevel):
        suggested(Level(("@.$1",)))
