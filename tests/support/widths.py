"""The width of a maze, as docs/solver.md defines it."""

from math import inf

from game.solver import finish
from game.solver.ordering.decomposition import eliminate, width
from game.solver.ordering.dynamic_programme import WIDEST
from game.solver.plain.corridors import corridor_graph
from game.solver.plain.grid import Grid
from game.solver.plain.tunnels import tunnel_edges


def width_of(level):
    grid = Grid(level)
    stops = [grid.index(stop) for stop in (level.john, *level.chests)]
    graph = finish(corridor_graph(grid, stops, tunnel_edges(level, grid)))
    order = graph and finish(eliminate(graph, WIDEST))
    return width(order) if order else inf
