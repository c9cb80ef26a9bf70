"""Which vertices on a part's border are joined to which, through the edges used inside it."""

from collections import defaultdict
from itertools import chain, combinations, product

Grouping = tuple[int, ...]  # the slots of each connected piece, sorted; an untouched one is in none
IMPOSSIBLE = -1
MOST_REMEMBERED = 400_000  # pairs


class Groupings:
    """Gives each grouping a number, and remembers what pairs of them make."""

    def __init__(self, spacing: int) -> None:
        """The numbers are multiples of `spacing`, to leave their low bits free."""
        self._spacing = spacing
        self._numbers: dict[Grouping, int] = {}
        self._groupings: dict[int, Grouping] = {}
        self._closer: dict[tuple[int, int], list[int]] = {}
        self._joins: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        self._remembered = 0

    def number(self, *pieces: int) -> int:
        if pieces not in self._numbers:
            number = len(self._numbers) * self._spacing
            self._numbers[pieces], self._groupings[number] = number, pieces
        return self._numbers[pieces]

    def known_joins(self, first: int, sealed: int) -> dict[int, int]:
        """What `join` has given so far, by its second grouping. Hot loops look here first."""
        if self._remembered > MOST_REMEMBERED:
            self._joins.clear()
            self._remembered = 0
        return self._joins[first, sealed]

    def join(self, first: int, second: int, sealed: int) -> int:
        """The grouping of two parts together: pieces that share a vertex become one. John is
        outside, so it is IMPOSSIBLE if a piece is sealed in, where it could never reach him."""
        pieces = self._groupings[first]
        for grown in self._groupings[second]:
            apart = []
            for piece in pieces:
                if piece & grown:
                    grown |= piece
                else:
                    apart.append(piece)
            pieces = (*apart, grown)
        on_border = sorted([piece & ~sealed for piece in pieces])
        joined = IMPOSSIBLE if 0 in on_border else self.number(*on_border)
        self._joins[first, sealed][second] = joined
        self._remembered += 1
        return joined

    def closer(self, grouping: int, border: int) -> list[int]:
        """The groupings that join all that one does, and one thing more."""
        if (grouping, border) not in self._closer:
            pieces = self._groupings[grouping]
            slots = (1 << bit for bit in range(border.bit_length()))
            untouched = [slot for slot in slots if slot & (border - sum(pieces))]
            links = chain(combinations(pieces, 2), product(pieces, untouched))
            found = [self.join(grouping, self.number(a | b), sealed=0) for a, b in links]
            self._closer[grouping, border] = found
        return self._closer[grouping, border]
