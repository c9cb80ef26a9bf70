"""Making one colour of those that differ only by noise."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import combinations

from game.design.legend import NEAR, Colour, gap

MAX_COLOURS = 256
MANY_PIXELS = 2500


def merged(pixels: list[Colour], is_lossy: bool) -> list[Colour] | None:
    """Each colour as the nearest commoner one, if near, or None if that leaves too many. A JPEG
    keeps colour more coarsely than shade, so its scarce colours may stray twice as far."""
    counts = Counter(pixels)
    totals: Counter[Colour] = Counter()
    chosen = {}
    for own, count in counts.most_common():
        nearest = min(totals, key=partial(gap, own), default=own)
        colour = chosen[own] = nearest if gap(nearest, own) <= NEAR else own
        totals[colour] += count
        if len(totals) > MAX_COLOURS:
            return None
    if is_lossy:
        kept: dict[Colour, Colour] = {}
        for own, count in totals.most_common():
            like = [each for each in kept.values() if gap(each, own) <= 2 * NEAR]
            kept[own] = like[0] if like and 8 * count < len(pixels) else own
        chosen = {own: kept[colour] for own, colour in chosen.items()}
    return list(map(chosen.__getitem__, pixels))


def main_colours(pixels: Iterable[Colour]) -> list[Colour]:
    """The two commonest, which are wall and floor in most mazes."""
    return [colour for colour, _ in Counter(pixels).most_common(2)]


def is_blurred(pixels: list[Colour]) -> bool:
    """Whether several colours are mixtures of the commonest, as on smoothed edges."""
    kinds = sorted(set(pixels), key=sum)
    if len(kinds) < 5:
        return False
    common = [colour for colour, _ in Counter(pixels).most_common(6)]
    pairs = [(common[0], common[1]), (kinds[0], kinds[-1])]
    if len(pixels) > MANY_PIXELS:
        pairs += combinations(common, 2)
    return sum(any(_is_between(own, *pair) for pair in pairs) for own in kinds) >= 3


def _is_between(own: Colour, one: Colour, other: Colour) -> bool:
    share = gap(own, one) / gap(one, other)
    misses = (abs(a + share * (b - a) - c) for a, b, c in zip(one, other, own, strict=True))
    return 0 < share < 1 and max(misses) <= NEAR / 2
