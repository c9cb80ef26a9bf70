"""John as he is seen: a figure who catches up with the run, and the chests that he opens."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from math import cos, pi, sin

import pygame
from pygame import Surface

from game.maze import MOVES, Cell, Move, State
from game.ui import art
from game.ui.board import Board
from game.ui.camera import Spot

STEP_SECONDS = 0.115
BUMP_SECONDS = 0.16
BURST_SECONDS = 0.65
COINS = 9
FACINGS = {offset: move for move, offset in MOVES.items()}


class John:
    """The run never waits for him: he queues its states, and hurries when he falls behind."""

    def __init__(self, state: State) -> None:
        self.state = state  # the last one that he has reached
        self.facing: Move = "D"
        self._queue: deque[State] = deque()
        self._along = 0.0  # how far toward the next state, from 0 to 1
        self._strides = 0
        self._bump = 0.0
        self._bursts: dict[Cell, float] = {}  # the age of each celebration

    @property
    def walking(self) -> bool:
        return bool(self._queue)

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._bump or self._bursts)

    @property
    def spot(self) -> Spot:
        row, column = self.state.cell
        down, right = MOVES[self.facing]
        along = self._along if self._queue else 0.22 * sin(pi * self._bump / BUMP_SECONDS)
        return row + down * along, column + right * along

    def walk(self, states: Iterable[State]) -> None:
        self._queue.extend(states)
        self._face()

    def jump(self, state: State) -> None:
        self.state, self._along = state, 0
        self._queue.clear()

    def bump(self, move: Move) -> None:
        if not self._queue:
            self.facing, self._bump = move, BUMP_SECONDS

    def update(self, seconds: float) -> list[str]:
        """Lets time pass, infinitely much to skip all motion, and returns the sounds to make."""
        self._bump = max(self._bump - seconds, 0)
        self._along += (
            seconds / STEP_SECONDS * max(1, min(len(self._queue) * 0.7, 3), len(self._queue) / 8)
        )
        sounds = []
        while self._queue and self._along >= 1:
            before, self.state = self.state, self._queue.popleft()
            self._along -= 1
            self._strides += 1
            if len(self.state.chests) < len(before.chests):
                self._bursts[self.state.cell] = 0
            sounds.append("chest" if len(self.state.chests) < len(before.chests) else "step")
            self._face()
        if not self._queue:
            self._along = 0
        ages = ((cell, age + seconds) for cell, age in self._bursts.items())
        self._bursts = {cell: age for cell, age in ages if age < BURST_SECONDS}
        return sounds

    def draw(self, surface: Surface, board: Board) -> None:
        """Draws the chests, John, and any celebration."""
        chests = self.state.chests
        board.stamp(surface, "chest-open", (c for c in board.level.chests if c not in chests), 0.8)
        board.stamp(surface, "chest", chests)
        row, column = self.spot
        legs = 1 + self._strides % 2 if self._queue else 0
        hop = 0.07 * sin(pi * self._along)
        board.put(surface, _figure(self.facing, legs, board.size(1.05)), (row - 0.1 - hop, column))
        for (row, column), age in self._bursts.items():
            t = age / BURST_SECONDS
            for index in range(COINS):
                angle, reach = 2 * pi * index / COINS + row, (0.8 + index % 3 * 0.25) * t**0.6
                spot = (
                    row - 0.3 + sin(angle) * reach * 0.7 - 1.6 * t + 1.7 * t * t,
                    column + cos(angle) * reach,
                )
                size = 0.3 if t < 0.6 else 0.22 if t < 0.8 else 0.12
                board.stamp(surface, "sparkle" if index % 3 == 2 else "coin", [spot], size)

    def _face(self) -> None:
        if self._queue:
            (row, column), (to_row, to_column) = self.state.cell, self._queue[0].cell
            self.facing = FACINGS[to_row - row, to_column - column]


@lru_cache(maxsize=32)
def _figure(facing: Move, legs: int, size: int) -> Surface:
    if facing == "L":
        return pygame.transform.flip(_figure("R", legs, size), True, False)
    return art.sprite(f"shadow legs-{legs} john-{facing}", size)
