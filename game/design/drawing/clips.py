"""Clips: rectangles of symbols that are copied from a level, and may hold half of a pair."""

from dataclasses import replace

from game.design import edits, pairs
from game.design.drawing.rectangle import Rectangle
from game.maze import CHEST, FLOOR, JOHN, MAX_SIDE, InputError, Level
from game.maze.formats import parse_unfinished
from game.maze.level import MAX_FILE_BYTES
from game.maze.tiles import GATE_OF, KEYS, SYMBOLS, TUNNELS

Clip = tuple[str, ...]  # its rows


def copied(level: Level, area: Rectangle) -> Clip:
    return tuple(row[area.left : area.right + 1] for row in level.rows[area.top : area.bottom + 1])


def cleared(level: Level, area: Rectangle) -> Level:
    """The level with floor in an area, but for John. It may be left with half of a pair."""
    return stamped(level, (FLOOR * area.width,) * area.height, area)


def stamped(level: Level, clip: Clip, area: Rectangle) -> Level:
    """The level with a clip in an area of its size. John goes where the clip has him, and
    otherwise stays, even under it. Raises InputError past the chest limit."""
    rows = list(level.rows)
    john_row, john_column = level.john
    rows[john_row] = edits.overwritten(rows[john_row], john_column, FLOOR)
    for row, symbols in enumerate(clip, area.top):
        rows[row] = edits.overwritten(rows[row], area.left, symbols)
    if not any(JOHN in symbols for symbols in clip):
        rows[john_row] = edits.overwritten(rows[john_row], john_column, JOHN)
    return replace(level, rows=tuple(rows))


def pasted(level: Level, clip: Clip, area: Rectangle) -> Level:
    """The level with a copy of a clip in an area. The clip's John is used only if it covers the
    level's. Raises InputError at the limit on chests, keys or tunnels."""
    around = cleared(level, area)
    symbols = _with_one("".join(clip), JOHN, others=FLOOR)
    if level.john not in area:
        symbols = symbols.replace(JOHN, FLOOR)
    for key in KEYS:
        symbols = _with_one(symbols, key, others=CHEST)
    renaming = _renamed_keys(symbols, around) | _renamed_tunnels(symbols, around)
    symbols = symbols.translate({ord(old): new for old, new in renaming.items()})
    rows = (symbols[start : start + area.width] for start in range(0, len(symbols), area.width))
    return stamped(around, tuple(rows), area)


def _with_one(symbols: str, symbol: str, others: str) -> str:
    """The symbols, with each of one kind after the first replaced."""
    before, first, after = symbols.partition(symbol)
    return before + first + after.replace(symbol, others)


def _renamed_keys(symbols: str, level: Level) -> dict[str, str]:
    """A free letter for each key that comes with gates, if its own is taken. A second key with no
    gates becomes a chest, and a gate with no key keeps its letter, to join the level's key."""
    present = [key for key in KEYS if key in symbols]
    whole = [key for key in present if GATE_OF[key] in symbols]
    taken = [key for key in KEYS if level.tiles & {key, GATE_OF[key]}]
    free = [key for key in KEYS if key not in taken and key not in whole]
    free.sort(key=lambda key: key in symbols or GATE_OF[key] in symbols)
    clashing = [key for key in whole if key in taken]
    if len(clashing) > len(free):
        raise InputError(pairs.TOO_MANY_KEYS)
    renaming = {key: CHEST for key in present if key not in whole and key in level.tiles}
    for old, new in zip(clashing, free, strict=False):
        # A half that had the new letter must not join the pair that takes it.
        renaming |= {old: new, GATE_OF[old]: GATE_OF[new], new: CHEST, GATE_OF[new]: FLOOR}
    return renaming


def _renamed_tunnels(symbols: str, level: Level) -> dict[str, str]:
    """A free digit for each pair of tunnels, if its own is taken. Any other tunnel becomes floor,
    unless it is the twin that one of the level's lacks."""
    whole = [tunnel for tunnel in TUNNELS if symbols.count(tunnel) == 2]
    free = [each for each in pairs.TUNNELS_IN_TURN if each not in level.tiles and each not in whole]
    clashing = [tunnel for tunnel in whole if tunnel in level.tiles]
    if len(clashing) > len(free):
        raise InputError(pairs.TOO_MANY_TUNNELS)
    twins = [tunnel for tunnel in pairs.lone_tunnels(level) if symbols.count(tunnel) == 1]
    spare = [tunnel for tunnel in TUNNELS if tunnel not in whole + twins]
    return dict.fromkeys(spare, FLOOR) | dict(zip(clashing, free, strict=False))


def as_text(clip: Clip) -> str:
    return "\n".join(clip)


def from_text(text: str) -> Clip | None:
    """The clip in rows of symbols or in a `.maze` file's text, if there is one."""
    if len(text) > MAX_FILE_BYTES:
        return None
    rows = tuple(row.strip() for row in text.strip().splitlines())
    if len(set(map(len, rows))) == 1 and set("".join(rows)).issubset(SYMBOLS):
        return rows if max(len(rows), len(rows[0])) <= MAX_SIDE else None
    try:
        return parse_unfinished(text).rows
    except InputError:
        return None


def from_other_text(text: str) -> Clip | None:
    """As `from_text`, for text from anywhere. Letters and digits are symbols too, so a single word
    that has any is taken for prose."""
    is_a_word = len(text.split()) == 1 and any(map(str.isalnum, text))
    return None if is_a_word else from_text(text)
