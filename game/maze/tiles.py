"""What a cell can hold, and how each tile is written. Nothing else spells out a symbol."""

WALL = "#"
FLOOR = "."
JOHN = "@"
CHEST = "$"

SYMBOLS = (WALL, FLOOR, JOHN, CHEST)
NUMBERS = {WALL: "-1", FLOOR: "0", CHEST: "1", JOHN: "2"}  # in a judge file or a spreadsheet

# A table for `bytes.translate`: 0 for wall, and 1 for every other symbol.
OPEN_MASK = bytes(0 if code == ord(WALL) else 1 for code in range(256))
