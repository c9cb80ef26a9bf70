"""What a cell can hold, and how each tile is written. Nothing else spells out a symbol."""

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
TUNNELS = tuple(digits)

SYMBOLS = (*PLAIN_SYMBOLS, *KEYS, *GATES, ICE, *FLOWS, *TUNNELS)
NUMBERS = {WALL: "-1", FLOOR: "0", CHEST: "1", JOHN: "2"}  # in a judge file or a spreadsheet
SHEET_TUNNELS = {tunnel: f"t{tunnel}" for tunnel in TUNNELS}  # since numbers are taken

# A table for `bytes.translate`: 0 for wall, and 1 for every other symbol.
OPEN_MASK = bytes(0 if code == ord(WALL) else 1 for code in range(256))
