"""Five kinds of maze for benchmarks and tests, made apart from the game's own generator."""

from itertools import product
from random import Random
from string import ascii_lowercase

from game.maze import InputError, Level
from game.solver import solve

KINDS = ("open", "scatter", "braided", "perfect", "serpentine")


def maze(kind, size, chests, seed):
    """A square level of one kind, with every chest in reach."""
    random = Random(f"{kind} {size} {chests} {seed}")
    everywhere = [(r, c) for r in range(size) for c in range(size)]
    if kind == "open":
        floor = set(everywhere)
    elif kind == "scatter":
        floor = set()
        while len(floor) < size * size // 3:
            floor = _connected({cell for cell in everywhere if random.random() > 0.25}, random)
    elif kind == "serpentine":
        floor = {(r, c) for r, c in everywhere if r % 2 == 0 or c == (size - 1) * (r % 4 == 1)}
    else:
        floor = _carved(size, random, braid=kind == "braided")
    return furnished(floor, size, chests, random)


def furnished(floor, size, chests, random):
    """A square level with this floor, and John and the chests anywhere on it."""
    john, *rest = random.sample(sorted(floor), chests + 1)
    symbols = dict.fromkeys(floor, ".") | dict.fromkeys(rest, "$") | {john: "@"}
    return Level(tuple("".join(symbols.get((r, c), "#") for c in range(size)) for r in range(size)))


def _around(cell, distance=1):
    r, c = cell
    return [(r - distance, c), (r + distance, c), (r, c - distance), (r, c + distance)]


def _connected(floor, random):
    reached = [random.choice(sorted(floor))]
    floor.remove(reached[0])
    for cell in reached:
        fresh = [near for near in _around(cell) if near in floor]
        floor.difference_update(fresh)
        reached += fresh
    return set(reached)


def _carved(size, random, braid):
    rooms = {(r, c) for r in range(0, size, 2) for c in range(0, size, 2)}
    floor, stack = {(0, 0)}, [(0, 0)]
    while stack:
        r, c = stack[-1]
        if fresh := [near for near in _around((r, c), 2) if near in rooms and near not in floor]:
            stack.append(random.choice(fresh))
            floor |= {stack[-1], ((r + stack[-1][0]) // 2, (c + stack[-1][1]) // 2)}
        else:
            stack.pop()
    for room in sorted(rooms) if braid else ():
        if sum(near in floor for near in _around(room)) == 1:
            doors = zip(_around(room), _around(room, 2), strict=True)
            floor.add(random.choice([d for d, far in doors if far in rooms and d not in floor]))
    return floor


def tiled_maze(kind, size, chests, tiles, seed, keys=3):
    """A level that can be won, with any of "gates", "ice", "currents" and "tunnels"."""
    random = Random(f"{tiles} {seed}")
    while True:
        level = tiled(maze(kind, size, chests, random.random()), tiles, random, keys)
        if has_route(level):
            return level


def has_route(level):
    """Whether the solver finds a route when given no time to improve it."""
    try:
        solve(level, time_limit=0)
    except InputError:
        return False
    return True


def tiled(plain, tiles, random, keys=3):
    """A plain level with some tiles added, which may leave no way to win."""
    symbols = {}
    floor = random.sample(plain.find("."), len(plain.find(".")))
    if "ice" in tiles:
        for r, c in floor[: len(floor) // 40]:  # in patches
            symbols |= {at: "~" for at in floor if abs(at[0] - r) + abs(at[1] - c) <= 2}
    if "currents" in tiles:
        symbols |= {floor.pop(): random.choice("^_<>") for _ in range(len(floor) // 50)}
    if "tunnels" in tiles:
        symbols |= {floor.pop(): digit for digit in "112233"}
    if "gates" in tiles:
        for chest, key in zip(random.sample(plain.chests, keys), ascii_lowercase, strict=False):
            symbols |= {chest: key, floor.pop(): key.upper(), floor.pop(): key.upper()}
    return _with(plain, symbols)


def vault(random):
    """An 81x81 maze of 26 keys and gates, of the kind in Advent of Code 2019, day 18: four mazes
    with no loops, joined where John starts."""
    floor = {(r, c) for r in (39, 40, 41) for c in (39, 40, 41)}
    for down, right in product((-1, 1), repeat=2):
        quarter = _carved(39, random, braid=False)
        floor |= {(40 + down * (r + 1), 40 + right * (c + 1)) for r, c in quarter}
    parents, queue = {(40, 40): None}, [(40, 40)]
    for cell in queue:
        fresh = [near for near in _around(cell) if near in floor and near not in parents]
        parents |= dict.fromkeys(fresh, cell)
        queue += fresh

    def way_to(cell):
        while cell:
            yield cell
            cell = parents[cell]

    keys = random.sample(queue[50:], 26)
    symbols = dict.fromkeys(floor, ".") | dict(zip(keys, ascii_lowercase, strict=True))
    needed = set(queue[:50])  # the ways to the keys so far, which later gates must leave open
    for number, letter in enumerate(ascii_lowercase):
        needed.update(way_to(keys[number]))
        ahead = [cell for key in keys[number + 1 :] for cell in way_to(key)]
        free = [cell for cell in ahead if cell not in needed and symbols[cell] == "."]
        spare = [cell for cell in queue if cell not in needed and symbols[cell] == "."]
        symbols[random.choice(free or spare)] = letter.upper()
    symbols[40, 40] = "@"
    return _with(Level(("@" + "#" * 80, *["#" * 81] * 80)), symbols | {(0, 0): "#"})


def _with(level, symbols):
    rows = enumerate(level.rows)
    return Level(
        tuple("".join(symbols.get((r, c), old) for c, old in enumerate(row)) for r, row in rows)
    )
