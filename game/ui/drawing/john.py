"""John as he is seen: a figure who catches up with the run, and the chests that he opens."""

from collections import deque
from functools import lru_cache
from math import cos, pi, sin

import pygame
from pygame import Surface

from game.maze import Cell, Move, Run, State, heading, neighbour
from game.ui.drawing import art
from game.ui.drawing.board import Board
from game.ui.drawing.camera import Spot

STEP_SECONDS, BUMP_SECONDS, BURST_SECONDS = 0.115, 0.16, 0.65
# His pace grows with each cell that he is behind, up to a run; a long way takes a fixed time.
PACE_A_CELL, RUNNING_PACE, LONG_WAY = 0.7, 3, 8
# In tiles.
FIGURE_SIZE, RAISED, HOP, BUMP_REACH = 1.05, 0.1, 0.07, 0.22
GLINT_SIZE, GLINT_START, GLINT_RISE = 0.4, 0.5, 0.6
COINS = 9  # in a burst, in three rings; the outer ring is sparkles
RINGS = ("coin", 0.8), ("coin", 1.05), ("sparkle", 1.3)  # each with its reach
COIN_SIZES = (0.6, 0.3), (0.8, 0.22), (1, 0.12)  # until each share of the burst's time
TOSS_START, TOSS_SPEED, GRAVITY, PERSPECTIVE, SLOWING = 0.3, 1.6, 1.7, 0.7, 0.6


class John:
    """The run never waits for him: he queues its cells, and hurries when he falls behind."""

    def __init__(self, state: State, dense: bool) -> None:
        """On a `dense` board most steps find treasure, so he makes less of it."""
        self._dense = dense
        self.state = state  # the last cell that he has reached, and the chests still shut
        self.facing: Move = "D"
        self._queue: deque[State] = deque()
        self._along = 0.0  # how far toward the next cell, from 0 to 1
        self._strides = 0
        self._bump_left = 0.0
        self._bursts: dict[Cell, float] = {}  # the age of each celebration

    @property
    def walking(self) -> bool:
        return bool(self._queue)

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._bump_left or self._bursts)

    @property
    def spot(self) -> Spot:
        here = self.state.cell
        if self._queue:
            return _between(here, self._queue[0].cell, self._along)
        lean = BUMP_REACH * sin(pi * self._bump_left / BUMP_SECONDS)
        return _between(here, neighbour(here, self.facing), lean)

    def walk(self, run: Run) -> None:
        """Queues a run that starts where he is heading."""
        for before, cells, after in zip(run.states, run.passed, run.states[1:], strict=False):
            self._queue.extend(State(cell, before.chests) for cell in cells[:-1])
            self._queue.append(after)
        self._face()

    def jump(self, state: State) -> None:
        self.state, self._along = state, 0
        self._queue.clear()

    def bump(self, move: Move) -> None:
        if not self._queue:
            self.facing, self._bump_left = move, BUMP_SECONDS

    def update(self, seconds: float) -> set[str]:
        """Lets time pass, and returns the sounds to make."""
        self._bump_left = max(self._bump_left - seconds, 0)
        behind = len(self._queue)
        pace = max(1, min(behind * PACE_A_CELL, RUNNING_PACE), behind / LONG_WAY)
        self._along += pace * seconds / STEP_SECONDS
        sounds = set()
        while self._queue and self._along >= 1:
            self._along -= 1
            sounds.add(self._stride())
        if not self._queue:
            self._along = 0
        ages = {cell: age + seconds for cell, age in self._bursts.items()}
        self._bursts = {cell: age for cell, age in ages.items() if age < BURST_SECONDS}
        return sounds

    def skip(self) -> set[str]:
        """Ends all motion at once, and returns the sounds to make."""
        sounds = set()
        while self._queue:
            sounds.add(self._stride())
        self._along = self._bump_left = 0
        self._bursts.clear()
        return sounds

    def draw(self, surface: Surface, board: Board) -> None:
        """Draws the chests, John, and any celebration."""
        board.draw_treasure(surface, self.state.chests)
        row, column = self.spot
        legs = 1 + self._strides % 2 if self._queue else 0
        figure = _figure(self.facing, legs, board.size(FIGURE_SIZE))
        board.put(surface, figure, (row - RAISED - HOP * sin(pi * self._along), column))
        celebrate = _draw_glint if self._dense else _draw_burst
        for chest, age in self._bursts.items():
            celebrate(surface, board, chest, age / BURST_SECONDS)

    def _stride(self) -> str:
        """Moves on to the next cell, and returns the sound of that."""
        before, self.state = self.state, self._queue.popleft()
        self._strides += 1
        self._face()
        if len(self.state.chests) == len(before.chests):
            return "step"
        if self._dense:
            self._bursts = {self.state.cell: 0}
            return "coin"
        self._bursts[self.state.cell] = 0
        return "chest"

    def _face(self) -> None:
        if self._queue:
            self.facing = heading(self.state.cell, self._queue[0].cell) or self.facing


def _between(start: Cell, end: Cell, share: float) -> Spot:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _draw_burst(surface: Surface, board: Board, chest: Cell, time: float) -> None:
    """Coins tossed from a chest, at a share of their time in the air."""
    row, column = chest
    height = TOSS_START + TOSS_SPEED * time - GRAVITY * time**2
    size = next(size for until, size in COIN_SIZES if time < until)
    for index in range(COINS):
        sprite, reach = RINGS[index % len(RINGS)]
        angle = 2 * pi * index / COINS + row  # so that bursts differ
        distance = reach * time**SLOWING
        spot = row - height + sin(angle) * distance * PERSPECTIVE, column + cos(angle) * distance
        board.stamp(surface, sprite, [spot], size)


def _draw_glint(surface: Surface, board: Board, chest: Cell, time: float) -> None:
    """One sparkle that rises from where a coin lay."""
    row, column = chest
    height = GLINT_START + GLINT_RISE * time**SLOWING
    board.stamp(surface, "sparkle", [(row - height, column)], GLINT_SIZE)


@lru_cache(maxsize=32)
def _figure(facing: Move, legs: int, size: int) -> Surface:
    if facing == "L":
        return pygame.transform.flip(_figure("R", legs, size), flip_x=True, flip_y=False)
    return art.sprite(f"shadow legs-{legs} john-{facing}", size)
