"""The width of a maze, as docs/solver.md defines it."""

from math import inf

from game.solver import finish
from game.solver.ordering.decomposition import eliminate, width
from game.solver.ordering.dynamic_programme import WIDEST
from game.solver.plain.corridors import corridor_graph
from game.solver.plain.grid import Grid


def width_of(level):
    grid = Grid(level)
    graph = finish(corridor_graph(grid, [grid.index(stop) for stop in (level.john, *level.chests)]))
    order = finish(eliminate(graph, WIDEST))
    return width(order) if order else inf
