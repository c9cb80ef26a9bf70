"""Partitions of a part's border: which of its vertices are connected by the edges used inside."""

from collections import defaultdict
from itertools import chain, combinations, product

# The slots of each connected piece, sorted. An untouched slot is in none.
Partition = tuple[int, ...]
IMPOSSIBLE = -1
MOST_REMEMBERED = 400_000  # pairs


class Partitions:
    """Gives each partition a number, and caches the joins of pairs of them."""

    def __init__(self, spacing: int) -> None:
        """The numbers are multiples of `spacing`, to leave their low bits free."""
        self._spacing = spacing
        self._numbers: dict[Partition, int] = {}
        self._partitions: dict[int, Partition] = {}
        self._coarser: dict[tuple[int, int], list[int]] = {}
        self._joins: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        self._remembered = 0

    def number(self, *pieces: int) -> int:
        if pieces not in self._numbers:
            number = len(self._numbers) * self._spacing
            self._numbers[pieces], self._partitions[number] = number, pieces
        return self._numbers[pieces]

    def known_joins(self, first: int, sealed: int) -> dict[int, int]:
        """What `join` has given so far, by its second partition. Hot loops look here first."""
        if self._remembered > MOST_REMEMBERED:
            self._joins.clear()
            self._remembered = 0
        return self._joins[first, sealed]

    def join(self, first: int, second: int, sealed: int) -> int:
        """The partition of two parts together: pieces that share a vertex become one. John is
        outside, so it is IMPOSSIBLE if a piece is sealed in, where it could never reach him."""
        pieces = self._partitions[first]
        for grown in self._partitions[second]:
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

    def coarser(self, partition: int, border: int) -> list[int]:
        """The partitions made from one by joining two pieces, or adding a vertex to a piece."""
        if (partition, border) not in self._coarser:
            pieces = self._partitions[partition]
            slots = (1 << bit for bit in range(border.bit_length()))
            untouched = [slot for slot in slots if slot & (border - sum(pieces))]
            links = chain(combinations(pieces, 2), product(pieces, untouched))
            found = [self.join(partition, self.number(a | b), sealed=0) for a, b in links]
            self._coarser[partition, border] = found
        return self._coarser[partition, border]
