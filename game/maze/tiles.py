"""What a cell can hold, and each tile's symbol and name. Nothing else spells out a symbol."""

from collections.abc import Iterable
from enum import Enum
from string import ascii_lowercase, ascii_uppercase, digits

WALL = "#"
FLOOR = "."
JOHN = "@"
CHEST = "$"
PLAIN_SYMBOLS = (WALL, FLOOR, JOHN, CHEST)

KEYS = tuple(ascii_lowercase)  # each is a chest that holds a key
GATES = tuple(ascii_uppercase)
KEY_OF = dict(zip(GATES, KEYS, strict=True))
GATE_OF = dict(zip(KEYS, GATES, strict=True))
ICE = "~"
FLOWS = {"^": "U", "_": "D", "<": "L", ">": "R"}  # each current, and the way that it carries John
MOVE_NAMES = {"U": "up", "D": "down", "L": "left", "R": "right"}
TUNNELS = tuple(digits)

SYMBOLS = (*PLAIN_SYMBOLS, *KEYS, *GATES, ICE, *FLOWS, *TUNNELS)
NUMBERS = {WALL: "-1", FLOOR: "0", CHEST: "1", JOHN: "2"}  # in a judge file or a spreadsheet
SHEET_TUNNELS = {tunnel: f"t{tunnel}" for tunnel in TUNNELS}  # since numbers are taken

# A table for `bytes.translate`: 0 for wall, and 1 for every other symbol.
OPEN_MASK = bytes(0 if code == ord(WALL) else 1 for code in range(256))


class TileKind(Enum):
    """The tiles that follow one rule."""

    WALL = (WALL,)
    FLOOR = (FLOOR,)
    CHEST = (CHEST,)
    JOHN = (JOHN,)
    ICE = (ICE,)
    CURRENT = tuple(FLOWS)
    KEY = KEYS
    GATE = GATES
    TUNNEL = TUNNELS

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(self.value)

    @property
    def noun(self) -> str:
        return self.name.lower()

    @property
    def plural(self) -> str:
        return self.noun if self is TileKind.ICE else f"{self.noun}s"


KIND_OF = {symbol: kind for kind in TileKind for symbol in kind.symbols}
PLAIN_KINDS = tuple(KIND_OF[symbol] for symbol in (WALL, FLOOR, CHEST, JOHN))


def kinds_of(symbols: Iterable[str]) -> set[TileKind]:
    return {KIND_OF[symbol] for symbol in symbols}


def tile_name(symbol: str) -> str:
    """A tile as the screen shows it: "ice", "key A", "current flowing up"."""
    kind = KIND_OF[symbol]
    if kind is TileKind.CURRENT:
        return f"current flowing {MOVE_NAMES[FLOWS[symbol]]}"
    return f"{kind.noun} {symbol.upper()}" if len(kind.symbols) > 1 else kind.noun
