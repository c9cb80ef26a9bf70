"""The engine for levels with gates, ice, currents or tunnels. It learns movement from the rules."""

from game.solver.with_tiles.engine import TileEngine

__all__ = ["TileEngine"]
