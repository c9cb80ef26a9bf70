"""The animation of John's figure, and of the chests that he opens."""

from collections import deque
from functools import lru_cache
from math import cos, pi, sin

import pygame
from pygame import Surface

from game.maze import MOVES, Cell, Level, Move, Run, State, heading, neighbour
from game.maze.tiles import GATE_OF, KEYS
from game.ui.drawing import art
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.board.strides import Gait, Stride, strides
from game.ui.drawing.ground import pairs
from game.ui.drawing.ground.treasure import is_dense

STEP_SECONDS, BUMP_SECONDS, BURST_SECONDS = 0.115, 0.16, 0.65
# How long a stride takes.
SECONDS = {Gait.WALK: STEP_SECONDS, Gait.SLIDE: 0.065, Gait.FLOAT: 0.1, Gait.TUNNEL: 0.45}
# His pace grows with each step that he is behind, up to RUNNING_PACE; beyond that, with distance.
PACE_A_STEP, RUNNING_PACE = 0.7, 3
LONG_WAY, LONG_RIDE = 8, 20  # steps, and cells
HALFWAY = 0.5  # through a tunnel, he is out of sight and changes ends
TUNNEL_LIP = 0.88  # of his height
LEAN = 14  # degrees backward, on ice
MOST_GATES_MOVING = 100  # for one key; any more are open at once
# In tiles.
FIGURE_SIZE, RAISED, HOP, BUMP_REACH, SKID_BEHIND = 1.05, 0.1, 0.07, 0.22, 0.6
GLINT_SIZE, GLINT_START, GLINT_RISE = 0.4, 0.5, 0.6
COINS = 9  # in a burst, in three rings; the outer ring is sparkles
RINGS = ("coin", 0.8), ("coin", 1.05), ("sparkle", 1.3)  # each with its reach
COIN_SIZES = (0.6, 0.3), (0.8, 0.22), (1, 0.12)  # until each share of the burst's time
TOSS_START, TOSS_SPEED, GRAVITY, PERSPECTIVE, SLOWING = 0.3, 1.6, 1.7, 0.7, 0.6


class John:
    """John's figure. The run changes at once; he queues its strides, and speeds up if behind."""

    def __init__(self, level: Level, state: State) -> None:
        self._level = level
        self._dense = is_dense(level)  # where most steps find treasure, the effects are smaller
        self.state = state  # the last cell that he has reached, and the chests still shut
        self.facing: Move = "D"
        self._queue: deque[Stride] = deque()
        self._carried = 0  # how many of those are not on foot
        self._along = 0.0  # how far toward the next cell, from 0 to 1
        self._strides = 0
        self._bump_left = 0.0
        self._bursts: dict[Cell, float] = {}  # the age of each celebration

    @property
    def walking(self) -> bool:
        return bool(self._queue)

    @property
    def riding(self) -> bool:
        """Whether he has a ride or a tunnel still to finish."""
        return self._carried > 0

    @property
    def steps_behind(self) -> int:
        """The steps of the run that he has not finished."""
        not_begun = len(self._queue) - self._carried
        return not_begun if self.gait is Gait.WALK else not_begun + 1

    @property
    def gait(self) -> Gait:
        return self._queue[0].gait if self._queue else Gait.WALK

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._bump_left or self._bursts)

    @property
    def spot(self) -> Spot:
        here = self.state.cell
        if self.gait is Gait.TUNNEL:
            return here if self._along < HALFWAY else self._queue[0].state.cell
        if self._queue:
            return _between(here, self._queue[0].state.cell, self._along)
        lean = BUMP_REACH * sin(pi * self._bump_left / BUMP_SECONDS)
        return _between(here, neighbour(here, self.facing), lean)

    def walk(self, run: Run) -> None:
        """Queues the strides of a run, which must start where those already queued end."""
        for stride in strides(run):
            self._queue.append(stride)
            if stride.gait is not Gait.WALK:
                self._carried += 1
        self._face()

    def jump(self, state: State) -> None:
        self.state, self._along, self._carried = state, 0, 0
        self._queue.clear()
        self._bursts.clear()

    def bump(self, move: Move) -> None:
        if not self._queue:
            self.facing, self._bump_left = move, BUMP_SECONDS

    def update(self, seconds: float) -> set[str]:
        """Lets time pass, and returns the sounds to make."""
        self._bump_left = max(self._bump_left - seconds, 0)
        behind = self.steps_behind
        long_way = max(behind / LONG_WAY, self._carried / LONG_RIDE)
        pace = max(1, min(behind * PACE_A_STEP, RUNNING_PACE), long_way)
        into_stride = self._along * SECONDS[self.gait] + pace * seconds
        sounds = set()
        while self._queue and into_stride >= SECONDS[self.gait]:
            into_stride -= SECONDS[self.gait]
            sounds |= self._stride()
        self._along = into_stride / SECONDS[self.gait] if self._queue else 0
        ages = {cell: age + seconds for cell, age in self._bursts.items()}
        self._bursts = {cell: age for cell, age in ages.items() if age < BURST_SECONDS}
        return sounds

    def skip(self) -> set[str]:
        """Ends all motion at once, and returns the sounds to make."""
        sounds = set()
        while self._queue:
            sounds |= self._stride()
        self._along = self._bump_left = 0
        self._bursts.clear()
        return sounds

    def draw(self, surface: Surface, board: Board) -> None:
        """Draws the chests, John, and any celebration."""
        board.draw_treasure(surface, self.state.chests)
        self._draw_figure(surface, board)
        for chest, age in self._bursts.items():
            time = age / BURST_SECONDS
            above = chest[0] - (GLINT_START + GLINT_RISE * time**SLOWING), chest[1]
            if self._dense:
                board.stamp(surface, "sparkle", [above], GLINT_SIZE)
            else:
                _draw_burst(surface, board, chest, time)
            if (key := self._level[chest]) in KEYS:
                _draw_sinking_gates(surface, board, GATE_OF[key], time)
                board.put(surface, pairs.sprite(key, board.size()), above)

    def _draw_figure(self, surface: Surface, board: Board) -> None:
        row, column = self.spot
        size, raised = board.size(FIGURE_SIZE), RAISED
        swing = sin(pi * self._along)
        match self.gait:
            case Gait.WALK:
                legs = 1 + self._strides % 2 if self._queue else 0
                figure = _figure(f"shadow legs-{legs} john", self.facing, size)
                raised += HOP * swing
            case Gait.SLIDE:
                down, right = MOVES[self.facing]
                skid = art.pointing("skid", size, self.facing)
                board.put(surface, skid, (row - down * SKID_BEHIND, column - right * SKID_BEHIND))
                figure = _figure("shadow legs-sliding john", self.facing, size, right * LEAN)
            case Gait.FLOAT:
                figure = _figure("wake john wave", self.facing, size)
            case Gait.TUNNEL:
                figure = _sunk(_figure("legs-0 john", self.facing, size), swing, TUNNEL_LIP)
        board.put(surface, figure, (row - raised, column))

    def _stride(self) -> set[str]:
        """Moves on to the next cell, and returns its sounds. A ride has one, at its start."""
        before = self.state
        self.state, gait = self._queue.popleft()
        self._strides += 1
        if gait is not Gait.WALK:
            self._carried -= 1
        self._face()
        if len(self.state.chests) < len(before.chests):
            return self._collect(self.state.cell)
        if self.gait not in (gait, Gait.WALK):
            return {self.gait.value}
        return {gait.value} if gait is Gait.WALK else set()

    def _collect(self, chest: Cell) -> set[str]:
        """Starts a chest's celebration, and returns its sounds."""
        if self._dense:  # only the latest coin sparkles, but gates must finish opening
            bursts = self._bursts.items()
            self._bursts = {cell: age for cell, age in bursts if self._level[cell] in KEYS}
        self._bursts[chest] = 0
        if self._level[chest] in KEYS:
            return {"key", "gate"}
        return {"coin" if self._dense else "chest"}

    def _face(self) -> None:
        if self.gait is Gait.TUNNEL:
            self.facing = "D"
        elif self._queue:
            self.facing = heading(self.state.cell, self._queue[0].state.cell) or self.facing


def _between(start: Cell, end: Cell, share: float) -> Spot:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _draw_burst(surface: Surface, board: Board, chest: Cell, time: float) -> None:
    """Draws the coins thrown from a chest. `time` goes from 0 to 1 during their flight."""
    row, column = chest
    height = TOSS_START + TOSS_SPEED * time - GRAVITY * time**2
    size = next(size for until, size in COIN_SIZES if time < until)
    for index in range(COINS):
        sprite, reach = RINGS[index % len(RINGS)]
        angle = 2 * pi * index / COINS + row  # so that bursts differ
        distance = reach * time**SLOWING
        spot = row - height + sin(angle) * distance * PERSPECTIVE, column + cos(angle) * distance
        board.stamp(surface, sprite, [spot], size)


def _draw_sinking_gates(surface: Surface, board: Board, gate: str, time: float) -> None:
    image = _sunk(pairs.sprite(gate, board.camera.tile), depth=time**2, lip=1)
    for cell in board.level.find(gate)[:MOST_GATES_MOVING]:
        board.put(surface, image, cell)


def _sunk(image: Surface, depth: float, lip: float) -> Surface:
    """An image moved down, and cut off below `lip`, a share of its height. At a `depth` of 1 all
    of it is hidden."""
    sunk = Surface(image.size, pygame.SRCALPHA)
    sunk.set_clip((0, 0, image.width, round(image.height * lip)))
    sunk.blit(image, (0, round(image.height * lip * depth)))
    return sunk


@lru_cache(maxsize=64)
def _figure(layers: str, facing: Move, size: int, lean: int = 0) -> Surface:
    """A sprite whose "john" layer faces one way, turned anticlockwise by `lean` degrees."""
    if lean:
        return pygame.transform.rotozoom(_figure(layers, facing, size), lean, 1)
    if facing == "L":
        return pygame.transform.flip(_figure(layers, "R", size), flip_x=True, flip_y=False)
    return art.sprite(layers.replace("john", f"john-{facing}"), size)
