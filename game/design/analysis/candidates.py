"""The changes to a level that are worth judging, likeliest first.

Judging a change takes the whole panel of players, so only a few can be. Hundreds of small edits are
first solved in batches, and ranked by whether they leave one best order and by what a player who
always goes to the nearest chest would lose.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from game.design.analysis.changes import Change, Choices, kind_of, made, removed, walled_up
from game.design.analysis.judgement import CLEAR_GAP, Judgement, dead_rooms
from game.design.analysis.orders import is_exact_for
from game.design.analysis.variant_orders import Batch
from game.design.analysis.variants import Edit
from game.maze import Cell, Level
from game.maze.tiles import FLOWS, TileKind
from game.solver import Job

TOGGLES = 128
SHIFTS_OF_JOHN = 32
SHIFTS_OF_CHESTS = 128
UNRANKED = 24  # changes of each kind that no batch can solve
ROOMS = 2  # the largest dead ones
ENOUGH_CHESTS = 5  # with fewer, there are so few orders that adding one is worth a try


class Candidates:
    """`judgement` is None for a level that cannot be won."""

    def __init__(self, level: Level, judgement: Judgement | None, locked: frozenset[Cell]) -> None:
        self._level, self._judgement = level, judgement
        self._choices = Choices(level, locked)

    def in_turn(self) -> Job[Iterator[Change]]:
        """The changes, with the kinds taking turns."""
        level, by_kind = self._level, dict[str, list[Edit]]()
        for edit in (yield from self._ranked_edits()):
            by_kind.setdefault(kind_of(level, edit), []).append(edit)
        kinds: list[Iterable[Change]] = [
            (made(level, edit) for edit in edits) for edits in by_kind.values()
        ]
        yield
        kinds = [*self._clearances(), *kinds, *self._changes_of_tiles()]
        if len(level.chests) < ENOUGH_CHESTS:
            kinds.append(self._choices.new_chests(UNRANKED))
        return (change for turn in zip_longest(*kinds) for change in turn if change)

    def _ranked_edits(self) -> Job[Sequence[Edit]]:
        level, choices = self._level, self._choices
        yield
        edits: list[Edit] = [*choices.toggles(TOGGLES)]
        yield
        edits += choices.shifts(level.chests, SHIFTS_OF_CHESTS)
        edits += choices.shifts([level.john], SHIFTS_OF_JOHN)
        if not is_exact_for(level):
            return edits
        batch = Batch(level, edits)
        outcomes = yield from batch.outcomes()
        greedy = yield from batch.greedy_steps()
        has_one_now = self._judgement is not None and self._judgement.best_orders == 1
        ranks, alike = {}, Counter[tuple[str, int, int]]()
        for edit, (par, has_one), steps in zip(edits, outcomes, greedy, strict=True):
            if par is None or (has_one_now and not has_one):
                continue
            loss = CLEAR_GAP if steps is None else steps - par
            # Edits with the same figures tend to be judged the same, so each waits for the rest.
            figures = kind_of(level, edit), par, loss
            alike[figures] += 1
            ranks[edit] = not has_one, loss == 0, alike[figures], -loss
        return sorted(ranks, key=ranks.__getitem__)

    def _clearances(self) -> list[Iterable[Change]]:
        """Removals of idle tiles, and of dead rooms."""
        if self._judgement is None:
            return []
        # A level with no trap yet needs its spare room to make one in.
        dead_floor = self._judgement.dead_floor if self._judgement.tempted else ()
        rooms = sorted(dead_rooms(dead_floor), key=len, reverse=True)
        return [
            (removed(self._level, piece) for piece in self._judgement.idle_tiles),
            (walled_up(self._level, room) for room in rooms[:ROOMS]),
        ]

    def _changes_of_tiles(self) -> list[Iterable[Change]]:
        """Moves of tunnels' ends and turns of currents: of the idle ones, if any are."""
        level, choices = self._level, self._choices
        ends = self._idle_cells(TileKind.TUNNEL) or list(level.twins)
        currents = self._idle_cells(TileKind.CURRENT) or [
            cell for symbol in FLOWS for cell in level.find(symbol)
        ]
        return [
            (made(level, shift) for shift in choices.shifts(ends, UNRANKED)),
            choices.turns(currents, UNRANKED),
        ]

    def _idle_cells(self, kind: TileKind) -> list[Cell]:
        idle = self._judgement.idle_tiles if self._judgement else ()
        return [cell for piece in idle if piece.kind is kind for cell in piece.cells]
