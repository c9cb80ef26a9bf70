"""Single changes that make a level better, as `judgement` ranks levels."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from game.design.analysis.candidates import Candidates
from game.design.analysis.changes import Change
from game.design.analysis.effects import Judged, clears_a_room, effect
from game.design.analysis.findings import Orders, Suggestion
from game.design.analysis.judgement import Judge, Judgement, clarity
from game.design.analysis.pieces import tile_pieces
from game.design.analysis.pinning import PinStatus, PinVerdict, judge_pin, walk_pin
from game.design.budget import Budget, cost_of_playing, cost_of_solving, cost_of_surveying
from game.design.drawing.blueprint import Pin, pin_after
from game.design.players import PANEL_SIZE
from game.maze import Cell, Level, flaws
from game.solver import Job, Solver, Undecided, Unsolvable

MOST_SUGGESTIONS = 5
WORK = 400_000  # in the units of `budget.py`
FEWEST_TRIES = 8  # however large the level
FIRST_PLAYERS = 10  # if they all reach par, the rest are unlikely to find a clear trap
SOLVINGS_FOR_ORDERS = 2  # what counting the best orders costs


class Improvement(NamedTuple):
    change: Change
    judgement: Judgement
    effect: str


class Suggestions:
    """Varied changes to a level. None touches a locked cell, or spoils a pinned route that is a
    best one. For a level that cannot be won, they are changes after which it can.

    `found` fills in, best first, as `work_out` runs. The work is counted, not timed.
    """

    def __init__(
        self, solver: Solver, locked: frozenset[Cell] = frozenset(), pin: Pin | None = None
    ) -> None:
        self._solver, self._locked, self._pin = solver, locked, pin
        self._budget = Budget(WORK)
        self._before: Judged | None = None  # stays None if the level cannot be won
        self._pin_to_keep: PinVerdict | None = None
        self._improvements: list[Improvement] = []  # best first
        self.found: list[Suggestion] = []
        self.done = False

    def work_out(self) -> Job[None]:
        """Fills in `found`. Raises FlawedLevel or Undecided."""
        with suppress(Unsolvable):
            self._before = yield from self._judged(Judge(self._solver))
        before = self._before
        if before and before.pin and before.pin.status in (PinStatus.HOLDS, PinStatus.TIED):
            self._pin_to_keep = before.pin
        judgement = before.judgement if before else None
        yield
        changes = yield from Candidates(self._solver.level, judgement, self._locked).in_turn()
        tries = 0
        for change in changes:
            if tries >= FEWEST_TRIES and not self._budget.covers(0):
                break
            if self._is_allowed(change):
                tries += 1
                with suppress(Unsolvable, Undecided):
                    yield from self._try(change)
            yield
        self.done = True

    def _is_allowed(self, change: Change) -> bool:
        return self._locked.isdisjoint(change.cells) and not flaws(change.level)

    def _try(self, change: Change) -> Job[None]:
        """Keeps a change if it is an improvement, and stops at the first test that it fails."""
        level, judge = change.level, Judge(Solver(change.level))
        rival = self._rival(change)
        self._budget.spend(SOLVINGS_FOR_ORDERS * cost_of_solving(level))
        orders = yield from judge.analysis.find_orders()
        if rival and orders.best_orders > rival.best_orders:
            return
        if (yield from self._spoils_pin(level, orders)):
            return
        self._budget.spend(cost_of_surveying(level) + cost_of_playing(level, FIRST_PLAYERS))
        needs_trap = rival and rival.tempted and orders.best_orders == rival.best_orders
        if needs_trap and (yield from judge.analysis.rater.rate(FIRST_PLAYERS)).score == 0:
            return
        self._budget.spend(cost_of_playing(level, PANEL_SIZE - FIRST_PLAYERS))
        gap = clarity(*(yield from judge.temptation()))
        if rival and (-orders.best_orders, gap) < rival.merit[:2]:
            return
        after = yield from self._judged(judge)
        if self._is_improvement(after.judgement):
            words = yield from effect(self._before, after)
            self._keep(Improvement(change, after.judgement, words))

    def _rival(self, change: Change) -> Judgement | None:
        """What a change must match to be shown: the level as it is, or, once there are enough
        suggestions, the best change of its own kind, or failing that the last one shown."""
        if len(self.found) == MOST_SUGGESTIONS:
            alike = [each for each in self._improvements if each.change.kind == change.kind]
            return (alike[0] if alike else _varied(self._improvements)[-1]).judgement
        return self._before.judgement if self._before else None

    def _spoils_pin(self, level: Level, orders: Orders) -> Job[bool]:
        if self._pin_to_keep and (verdict := (yield from self._pin_verdict(level, orders))):
            return verdict.status not in (PinStatus.HOLDS, self._pin_to_keep.status)
        return False

    def _pin_verdict(self, level: Level, orders: Orders) -> Job[PinVerdict | None]:
        pin = pin_after(self._pin, self._solver.level, level)
        return judge_pin((yield from walk_pin(level, pin)), orders) if pin else None

    def _judged(self, judge: Judge) -> Job[Judged]:
        analysis, level = judge.analysis, judge.analysis.level
        self._budget.spend((1 + len(tile_pieces(level))) * cost_of_solving(level))
        judgement = yield from judge.judgement()
        orders = yield from analysis.find_orders()
        pin = yield from self._pin_verdict(level, orders)
        return Judged(analysis.solver, orders, judgement, pin)

    def _is_improvement(self, after: Judgement) -> bool:
        """Whether merit rises by more than a few cells of dead floor, which nobody would notice."""
        if self._before is None:
            return True
        before = self._before.judgement
        but_for_floor = after._replace(dead_floor=before.dead_floor)
        if but_for_floor.merit == before.merit:
            return clears_a_room(before, after)
        return after.merit > before.merit

    def _keep(self, improvement: Improvement) -> None:
        self._improvements.append(improvement)
        self._improvements.sort(key=lambda each: each.judgement.merit, reverse=True)
        self.found = [
            Suggestion(change.level, change.cells, change.words, words)
            for change, _, words in _varied(self._improvements)
        ]


def _varied(ranked: list[Improvement]) -> list[Improvement]:
    """The few to show, in the same order: the best, the best of those with the fewest idle tiles,
    the best of each other kind, and then any that change other cells."""
    tidiest = min(ranked, key=lambda each: len(each.judgement.idle_tiles))
    shown = [ranked[0]] if tidiest is ranked[0] else [ranked[0], tidiest]

    def add_each(is_wanted: Callable[[Improvement], bool]) -> None:
        for each in ranked:
            if len(shown) < MOST_SUGGESTIONS and each not in shown and is_wanted(each):
                shown.append(each)

    add_each(lambda each: all(each.change.kind != other.change.kind for other in shown))
    add_each(lambda each: all(each.change.cells[0] != other.change.cells[0] for other in shown))
    return [each for each in ranked if each in shown]
