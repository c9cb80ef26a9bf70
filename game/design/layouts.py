"""The walls of generated levels. Each style returns its floor, all of it connected.

Sets of cells are only ever tested or sorted, never iterated: their order differs by platform.
"""

from collections.abc import Callable
from itertools import product

from game.design.dice import Dice
from game.design.edits import around, flood, line
from game.maze import Cell
from game.solver import Job

Floor = set[Cell]


def maze(width: int, height: int, dice: Dice) -> Job[Floor]:
    """Winding corridors with one way between any two cells."""
    return _corridors(width, height, dice, braid=0)


def braided(width: int, height: int, dice: Dice) -> Job[Floor]:
    """Corridors with loops, and few dead ends."""
    return _corridors(width, height, dice, braid=75)


def rooms(width: int, height: int, dice: Dice) -> Job[Floor]:
    """Rooms with doors, from dividing the floor again and again."""
    floor = set(product(range(height), range(width)))
    # Walls stand on odd lines and doors on even ones, so no wall ever blocks an earlier door.
    spaces = [(range(height), range(width))]
    while spaces:
        rows, columns = spaces.pop()
        across = len(rows) > len(columns) or (len(rows) == len(columns) and dice.chance(50))
        cut, along = (rows, columns) if across else (columns, rows)
        if not (places := cut[3:-2:2]):
            continue
        wall = dice.pick(places)
        doors = [dice.pick(along[::2]) for _ in range(1 + len(along) // 7)]
        floor -= {(wall, i) if across else (i, wall) for i in along if i not in doors}
        for half in range(cut.start, wall), range(wall + 1, cut.stop):
            spaces.append((half, along) if across else (along, half))
        yield
    return floor


def cave(width: int, height: int, dice: Dice) -> Job[Floor]:
    """Caverns from smoothed noise, joined by tunnels."""
    rock = [[dice.chance(47) for _ in range(width)] for _ in range(height)]
    for _ in range(2):
        # Beyond the edge counts as half rock, which leaves ragged sides and no solid border.
        padded = [[i % 2 for i in range(width + 2)]] * (height + 2)
        padded[1:-1] = [[r % 2, *row, 1 - r % 2] for r, row in enumerate(rock)]
        for r in range(height):
            columns = [sum(three) for three in zip(*padded[r : r + 3], strict=True)]
            rock[r] = [sum(columns[c : c + 3]) >= 5 for c in range(width)]
            yield
    cells = [(r, c) for r in range(height) for c in range(width) if not rock[r][c]]
    floor, unseen = {*cells, (height // 2, width // 2)}, set(cells)
    joined = [(height // 2, width // 2)]
    for start in cells:
        if start in unseen:
            cavern = []
            for cell in flood(unseen, start):
                cavern.append(cell)
                if len(cavern) % 500 == 1:
                    yield
            mouth = dice.pick(cavern)
            nearest = min(joined, key=lambda at: abs(at[0] - mouth[0]) + abs(at[1] - mouth[1]))
            floor.update(line(mouth, nearest))
            joined += cavern[:: 1 + len(cavern) // 8]
    return floor


def _corridors(width: int, height: int, dice: Dice, braid: int) -> Job[Floor]:
    """A depth-first maze in which this percentage of dead ends get a second door."""
    # Junctions stand on every other line; on an even side the last is one further, at the edge.
    rows, columns = ([*range(0, side - 2, 2), side - 1] for side in (height, width))
    junctions = list(product(range(len(rows)), range(len(columns))))
    doors: dict[Cell, list[Cell]] = {junction: [] for junction in junctions}
    floor = {(rows[0], columns[0])}

    def join(a: Cell, b: Cell) -> None:
        doors[a].append(b)
        doors[b].append(a)
        floor.update(line((rows[a[0]], columns[a[1]]), (rows[b[0]], columns[b[1]])))

    stack = [dice.pick(junctions)]
    while stack:
        if dice.chance(12):  # going back early makes side branches, and so choices
            stack.append(dice.take(stack))
        if fresh := [near for near in around(stack[-1]) if doors.get(near) == []]:
            stack.append(dice.pick(fresh))
            join(*stack[-2:])
        else:
            stack.pop()
            yield
    for junction in junctions:
        shut = [near for near in around(junction) if near in doors and near not in doors[junction]]
        if len(doors[junction]) == 1 and shut and dice.chance(braid):
            join(junction, dice.pick(shut))
            yield
    return floor


STYLES: dict[str, Callable[[int, int, Dice], Job[Floor]]] = {
    "maze": maze,
    "braided": braided,
    "rooms": rooms,
    "cave": cave,
}
