"""Arithmetic on many small numbers at once, packed side by side in one integer (SWAR).

Each number has a lane of bits. A set of lanes is the packed numbers that are 1 in those lanes and 0
in the rest, so `&` and `|` work on sets, and a set times n has n in each of its lanes.
"""

SPARE_BITS = 2  # one for the sum of two numbers, and one for a comparison to borrow from


class Lanes:
    """So many lanes for numbers up to `most`, or sums of two. `infinity` is more than `most`."""

    def __init__(self, count: int, most: int) -> None:
        bits = (most + 1).bit_length()
        self._width = bits + SPARE_BITS
        self._top = self._width - 1
        self._filled = (1 << self._top) - 1
        self.infinity = (1 << bits) - 1
        self.every = sum(map(self.only, range(count)))
        self.all_infinite = self.every * self.infinity
        self._top_bits = self.every << self._top

    def only(self, lane: int) -> int:
        """The set of one lane."""
        return 1 << lane * self._width

    def number(self, packed: int, lane: int) -> int:
        return packed >> lane * self._width & self._filled

    def at_least(self, a: int, b: int) -> int:
        """The set of lanes in which a >= b."""
        return ((a | self._top_bits) - b & self._top_bits) >> self._top

    def choose(self, lanes: int, inside: int, outside: int) -> int:
        """The numbers of `inside` in a set of lanes, and those of `outside` in the rest."""
        return outside ^ (inside ^ outside) & lanes * self._filled

    def minimum(self, a: int, b: int) -> int:
        """The lesser number in each lane. This is the hot path, so it makes no calls."""
        difference = (a | self._top_bits) - b
        no_borrow = difference & self._top_bits
        return a - (difference & no_borrow - (no_borrow >> self._top))
