"""What each tile does, in a sentence."""

from game.maze.tiles import TileKind

TILE_RULES = {  # short enough for all four to fit under the board of a phone
    TileKind.GATE: "A key opens the gates with its letter.",
    TileKind.CURRENT: "A current carries you along its arrows, in one step. It is one-way.",
    TileKind.TUNNEL: "A tunnel leads to its twin.",
    TileKind.ICE: "On ice you slide until you are off it or blocked, in one step.",
}
