"""Five kinds of maze for benchmarks and tests, made apart from the game's own generator."""

from random import Random

from game.maze import Level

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
