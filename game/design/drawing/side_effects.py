"""What an edit does to pieces besides what was asked for, as sentences."""

from collections import Counter
from collections.abc import Iterable

from game.design import pairs
from game.design.drawing.rectangle import Rectangle
from game.maze import CHEST, FLOOR, JOHN, WALL, Level, counted, place
from game.maze.tiles import GATE_OF, KEY_OF, KIND_OF, TUNNELS, TileKind, tile_name

PARTNERS = GATE_OF | KEY_OF | {tunnel: tunnel for tunnel in TUNNELS}
MOST_NAMED = 4  # in one list; the rest are counted


def of_losing(symbols: Iterable[str], how: str, before: Level, after: Level) -> list[str]:
    """The pieces among some cells' symbols that were lost, and what became of their partners."""
    lost = [symbol for symbol in symbols if symbol not in (WALL, FLOOR, JOHN)]
    if not lost:
        return []
    names = [_name(name, count) for name, count in Counter(map(_kind_name, lost)).items()]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} other kinds of piece"]
    listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    sentence = f"{_capital(listed)} {'was' if len(lost) == 1 else 'were'} {how}."
    return [sentence, *on_partners(lost, how, before, after)]


def on_partners(lost: Iterable[str], how: str, before: Level, after: Level) -> list[str]:
    """What became of the other half of each pair that lost one."""
    counts = Counter(symbol for symbol in lost if symbol in pairs.SYMBOLS)
    return [
        _orphaned(partner, how)
        for partner in map(PARTNERS.__getitem__, counts)
        if partner not in after.tiles and before.cells.count(partner) > counts[partner]
    ]


def of_pasting(clip: str, placed: str) -> list[str]:
    """How a clip's keys, gates and tunnels differ from those that were placed."""
    sentences = []
    for old, new in dict.fromkeys(zip(clip, placed, strict=True)):
        if old not in pairs.SYMBOLS or new in (old, JOHN):
            continue
        if new in (FLOOR, CHEST):
            came_too = clip.count(PARTNERS[old]) > (old in TUNNELS)
            sentences.append(_orphaned(old, "not free" if came_too else "not copied"))
        elif old not in KEY_OF:  # a gate goes by its key
            sentences.append(f"The copy of {tile_name(old)} is {tile_name(new)}.")
    return sentences


def of_reframing(before: Level, frame: Rectangle, after: Level) -> list[str]:
    lost = [before[cell] for cell in Rectangle.of(before).cells if cell not in frame]
    if before.john in frame:
        return of_losing(lost, "cut off", before, after)
    lost.append(before[frame.nearest(before.john)])
    return [*of_losing(lost, "cut off", before, after), f"John moved to {place(after.john)}."]


def _orphaned(symbol: str, how: str) -> str:
    kind, name = KIND_OF[symbol], tile_name(symbol)
    if kind is TileKind.KEY:
        return f"{_capital(name)} became a chest, since its gate was {how}."
    if kind is TileKind.GATE:
        return f"{_capital(name)} became floor, since its key was {how}."
    return f"An end of {name} became floor, since its twin was {how}."


def _kind_name(symbol: str) -> str:
    return tile_name(symbol) if symbol in pairs.SYMBOLS else KIND_OF[symbol].noun


def _name(kind_name: str, count: int) -> str:
    if kind_name in (TileKind.CHEST.noun, TileKind.CURRENT.noun):
        return counted(count, kind_name)
    if kind_name.startswith(TileKind.TUNNEL.noun):
        return f"an end of {kind_name}" if count == 1 else f"both ends of {kind_name}"
    if kind_name == TileKind.ICE.noun or count > 1:
        return f"{counted(count, 'cell')} of {kind_name}"
    return kind_name


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]
