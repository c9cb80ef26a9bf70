"""Partitions of a part's border: which of its vertices are connected by the edges used inside."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import TypeVar

# The slots of each connected piece, sorted. An untouched slot is in none.
Partition = tuple[int, ...]
IMPOSSIBLE = -1
MOST_REMEMBERED = 400_000  # entries in `with_piece`

T = TypeVar("T")


class Memo(dict[int, T]):
    """A function's results, each worked out when first looked up. In a hot loop, a look-up is
    quicker than a call of a cached function."""

    __slots__ = ("_function",)

    def __init__(self, function: Callable[[int], T]) -> None:
        self._function = function

    def __missing__(self, key: int) -> T:
        self[key] = result = self._function(key)
        return result


class Partitions:
    """Gives each partition a number, and caches the steps by which two are joined.

    The partition of two parts together is the first, with each piece of the second added by
    `with_piece[partition][piece]`, and then `once_sealed[slots][partition]`.
    """

    def __init__(self, spacing: int) -> None:
        """The numbers are multiples of `spacing`, to leave their low bits free."""
        self._spacing = spacing
        self._numbers: dict[Partition, int] = {}
        self.pieces: dict[int, Partition] = {}  # by number
        self.with_piece = Memo(lambda partition: Memo(partial(self._add_piece, partition)))
        self.once_sealed = Memo(lambda sealed: Memo(partial(self._seal, sealed)))
        self.ranks = Memo(self._rank)
        self._remembered = 0

    def number(self, *pieces: int) -> int:
        if pieces not in self._numbers:
            number = len(self._numbers) * self._spacing
            self._numbers[pieces], self.pieces[number] = number, pieces
        return self._numbers[pieces]

    def _add_piece(self, partition: int, grown: int) -> int:
        """Pieces that share a vertex become one."""
        apart = []
        for piece in self.pieces[partition]:
            if piece & grown:
                grown |= piece
            else:
                apart.append(piece)
        self._remembered += 1
        if self._remembered > MOST_REMEMBERED:
            self.with_piece.clear()
            self._remembered = 0
        return self.number(*sorted([*apart, grown]))

    def _rank(self, partition: int) -> tuple[int, int]:
        """A key by which a partition sorts after all that stand in for it: they have more
        connections, or else fewer vertices. See `Dominance`."""
        pieces = self.pieces[partition]
        touched = sum(pieces).bit_count()
        return len(pieces) - touched, touched

    def _seal(self, sealed: int, partition: int) -> int:
        """John is outside, so it is IMPOSSIBLE if a piece is sealed in, and can never reach him."""
        on_border = sorted([piece & ~sealed for piece in self.pieces[partition]])
        return IMPOSSIBLE if 0 in on_border else self.number(*on_border)


class Dominance:
    """Which of some partitions can stand in for which. A set of them is a bit mask.

    One stands in for another if it connects all that the other does, and each of its pieces has a
    vertex that the other touches. Edges that join the other's pieces to John then join its own.
    """

    def __init__(self, pieces: dict[int, Partition]) -> None:
        self._pieces = pieces
        self.indexes: dict[int, int] = {}  # of each partition's bit
        self._having: defaultdict[int, int] = defaultdict(int)  # the partitions with each piece

    def add(self, partition: int) -> None:
        index = self.indexes[partition] = len(self.indexes)
        for piece in self._pieces[partition]:
            self._having[piece] |= 1 << index

    def conditions(self) -> Memo[list[int]]:
        """For each partition added so far, some sets that have in common just its stand-ins."""
        connecting, touching = Memo(self._connecting), Memo(self._touching)

        def conditions_for(partition: int) -> list[int]:
            pieces = self._pieces[partition]
            found = [connecting[piece] for piece in pieces if piece.bit_count() > 1]
            return [*found, touching[sum(pieces)]]

        return Memo(conditions_for)

    def _connecting(self, slots: int) -> int:
        """Those in which these slots are all in one piece."""
        return sum([having for piece, having in self._having.items() if piece & slots == slots])

    def _touching(self, slots: int) -> int:
        """Those in which every piece has one of these slots."""
        others = 0
        for piece, having in self._having.items():
            if not piece & slots:
                others |= having
        return ~others
