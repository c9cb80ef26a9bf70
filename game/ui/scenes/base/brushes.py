"""How the editor names its brushes and what they paint, and the menu of those for tiles."""

from typing import NamedTuple

from game.maze import MOVE_NAMES
from game.maze.tiles import FLOWS, GATE_OF, KEY_OF, TUNNELS
from game.session.editor.strokes import Brush, Shape


class Tool(NamedTuple):
    label: str
    icon: str
    key: str


PLAIN_BRUSHES = {
    Brush.WALL: Tool("Wall", "wall", "1"),
    Brush.FLOOR: Tool("Floor", "floor", "2"),
    Brush.CHEST: Tool("Chest", "chest", "3"),
    Brush.JOHN: Tool("John", "legs-0 john-D", "4"),
}
TILE_BRUSHES = {
    Brush.ICE: Tool("Ice", "tile-ice", "5"),
    Brush.CURRENT: Tool("Current", "tile-current", "6"),
    Brush.KEY: Tool("Key", "tile-key", "7"),
    Brush.GATE: Tool("Gate", "tile-gate", "8"),
    Brush.TUNNEL: Tool("Tunnel", "tile-tunnel", "9"),
}
BRUSHES = PLAIN_BRUSHES | TILE_BRUSHES
SHAPES = {
    Shape.PEN: Tool("Pen", "pen", "p"),
    Shape.LINE: Tool("Line", "line", "l"),
    Shape.BOX: Tool("Box", "box", "b"),
    Shape.FILL: Tool("Fill", "fill", "f"),
}
TIPS = {
    Brush.CURRENT: "A current flows the way you draw it. Press one to turn it.",
    Brush.GATE: "Press a key to draw more of its gates.",
}


def tile_name(symbol: str) -> str:
    if symbol in FLOWS:
        return f"current flowing {MOVE_NAMES[FLOWS[symbol]]}"
    if symbol in GATE_OF:
        return f"key {GATE_OF[symbol]}"
    if symbol in KEY_OF:
        return f"gate {symbol}"
    if symbol in TUNNELS:
        return f"tunnel {symbol}"
    return next(tool.label.lower() for brush, tool in BRUSHES.items() if symbol in brush.symbols)
