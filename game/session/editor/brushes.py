"""The editor's brush, and which letter, digit or current it paints next."""

from game.design import edits, pairs
from game.maze import Cell, Level
from game.maze.tiles import FLOWS, GATE_OF, KEY_OF, KEYS, TileKind


class Brush:
    def __init__(self) -> None:
        self.kind = TileKind.WALL
        self._key = KEYS[0]  # whose gates the gate brush paints
        self._current = edits.CURRENTS["R"]  # the last drawn, which a press repeats

    def choose(self, kind: TileKind, level: Level) -> None:
        """Gates are for a key that has none, or else for the last key used."""
        self.kind = kind
        if waiting := pairs.keys_without_gates(level):
            self._key = waiting[0]
        elif level.keys and self._key not in level.keys:
            self._key = max(level.keys)

    def missing_half(self, level: Level) -> str | None:
        """The brush's symbol, if it would complete a key and gate or a pair of tunnels."""
        if self.kind is TileKind.GATE and self._key in pairs.keys_without_gates(level):
            return GATE_OF[self._key]
        if self.kind is TileKind.KEY and pairs.missing_keys(level):
            return pairs.next_key(level)
        if self.kind is TileKind.TUNNEL and pairs.lone_tunnels(level):
            return pairs.next_tunnel(level)
        return None

    def symbol_for(self, cell: Cell, level: Level) -> str:
        """The symbol that a press on a cell paints. Raises InputError if none is left."""
        if self.kind is TileKind.CURRENT:
            return self._current
        if self.kind is TileKind.GATE:
            return GATE_OF[self._key]
        if level[cell] in self.kind.symbols:
            return level[cell]
        if self.kind is TileKind.KEY:
            return pairs.next_key(level)
        if self.kind is TileKind.TUNNEL:
            return pairs.next_tunnel(level)
        return self.kind.symbols[0]

    def note_painted(self, symbol: str, level: Level) -> None:
        """Gets ready for the next stroke, after one that painted a symbol and left this level."""
        if symbol in FLOWS:
            self._current = symbol
        elif symbol in KEY_OF:
            self._key = KEY_OF[symbol]
        elif symbol in level.keys:
            self._key = symbol
        self.switch_to_missing_half(level)

    def switch_to_missing_half(self, level: Level) -> None:
        """Selects the gate brush if the last key has no gate, or the key brush if it is gone."""
        if self.kind is TileKind.KEY and self._key in pairs.keys_without_gates(level):
            self.kind = TileKind.GATE
        elif self.kind is TileKind.GATE and self._key not in level.keys:
            self.kind = TileKind.KEY
