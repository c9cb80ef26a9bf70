"""The label, icon and key of the brush for each kind of tile."""

from typing import NamedTuple

from game.maze.tiles import PLAIN_KINDS, TileKind


class Tool(NamedTuple):
    label: str
    icon: str
    key: str


def _icon(kind: TileKind) -> str:
    if kind is TileKind.JOHN:
        return "legs-0 john-D"
    return kind.noun if kind in PLAIN_KINDS else f"tile-{kind.noun}"


BRUSHES = {
    kind: Tool(kind.noun.title(), _icon(kind), str(number))
    for number, kind in enumerate(TileKind, 1)
}
TILE_BRUSHES = {kind: tool for kind, tool in BRUSHES.items() if kind not in PLAIN_KINDS}
