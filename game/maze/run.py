"""A run is a level and a move string. Everything else about play derives from it."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from game.maze import rules
from game.maze.errors import MoveError
from game.maze.level import MOVES, Cell, Level, Move, counted, neighbour, place
from game.maze.rules import Barrier, State
from game.maze.tiles import MOVE_NAMES

MOST_STARS = 3
TWO_STAR_PERCENT = 120  # of par
BLOCKED_MOVES: dict[Barrier | None, str] = {
    Barrier.WALL: "into a wall",
    Barrier.SHUT_GATE: "into a shut gate",
    Barrier.CURRENT: "against a current",
}


@dataclass(frozen=True)
class Run:
    """Legal moves on a level, with the state before the first and after each."""

    level: Level
    moves: str
    states: tuple[State, ...] = field(hash=False, repr=False)
    passed: tuple[tuple[Cell, ...], ...] = field(compare=False, repr=False)  # by each step

    @classmethod
    def of(cls, level: Level, moves: Iterable[Move] = "") -> "Run":
        """The run that makes these moves from the start. Raises MoveError at the first bad one."""
        return cls.at(level, rules.start(level)).then(moves)

    @classmethod
    def at(cls, level: Level, state: State) -> "Run":
        """A run of no steps that begins in any state."""
        return cls(level, "", (state,), ())

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def steps(self) -> int:
        return len(self.moves)

    @property
    def complete(self) -> bool:
        return not self.state.chests

    @property
    def won(self) -> bool:
        """Whether steps have completed it. A level with no chest is over before any."""
        return self.complete and self.steps > 0

    @property
    def collected(self) -> int:
        return len(self.level.chests) - len(self.state.chests)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """John's first cell, then every cell that he enters."""
        return (self.states[0].cell, *chain.from_iterable(self.passed))

    @cached_property
    def pickups(self) -> dict[Cell, int]:
        """Each chest collected, in order, with the step that collects it."""
        at_first = len(self.states[0].chests)

        def collected(state: State) -> int:
            return at_first - len(state.chests)

        counts = range(1, collected(self.state) + 1)
        steps = (bisect_left(self.states, count, key=collected) for count in counts)
        return {self.states[step].cell: step for step in steps}

    def can(self, move: Move) -> bool:
        """Whether a move would be a step."""
        return rules.step(self.level, self.state, move) is not None

    def barrier(self, move: Move) -> Barrier | None:
        """What blocks a move, if anything does."""
        ahead = self.level[neighbour(self.state.cell, move)]
        return rules.barrier(self.level, ahead, move, self.state.chests)

    def then(self, moves: Iterable[Move]) -> "Run":
        """This run, continued. Raises MoveError at the first bad move."""
        moves = "".join(moves)
        run = self.while_legal(moves)
        refused = moves[run.steps - self.steps :]
        if refused:
            raise MoveError(run.steps + 1, run._why_not(refused[0]))
        return run

    def while_legal(self, moves: str) -> "Run":
        """This run, continued up to the first of these moves that is no step."""
        level, state = self.level, self.state
        states, passed = [], []
        for move in moves:
            if move not in MOVES or not (step := rules.step(level, state, move)):
                break
            state = step.state
            states.append(state)
            passed.append(step.cells)
        made = moves[: len(states)]
        return Run(level, self.moves + made, (*self.states, *states), (*self.passed, *passed))

    def first(self, steps: int) -> "Run":
        """This run as it was after so many steps."""
        return Run(self.level, self.moves[:steps], self.states[: steps + 1], self.passed[:steps])

    def since(self, steps: int) -> "Run":
        """The part of this run that follows so many steps."""
        return Run(self.level, self.moves[steps:], self.states[steps:], self.passed[steps:])

    def between(self, start: int, end: int) -> "Run":
        """The part of this run from after so many steps until after so many."""
        return self.first(end).since(start)

    def dash(self, move: Move, past_chests: bool = False) -> str:
        """The moves that follow a corridor from here to its next junction or dead end; or to its
        next chest, unless `past_chests`. They stop short of a ride or a tunnel."""
        first = rules.step(self.level, self.state, move)
        if first is None:
            return ""
        moves, behind, state = [move], self.state, first.state
        visited = {behind.cell}
        while state.cell not in visited and (past_chests or state.chests == behind.chests):
            visited.add(state.cell)
            exits = rules.exits(self.level, state)
            onward = [way for way, step in exits.items() if step.state.cell != behind.cell]
            if len(onward) != 1 or len(exits[onward[0]].cells) > 1:
                break
            moves += onward
            behind, state = state, exits[onward[0]].state
        return "".join(moves)

    def _why_not(self, move: Move) -> str:
        if move not in MOVES:
            return f"{move!r} is not a move; the moves are U, D, L and R"
        if self.complete:
            return "the level is over: the last chest is already collected"
        cell = self.state.cell
        is_inside = neighbour(cell, move) in self.level
        where = BLOCKED_MOVES[self.barrier(move)] if is_inside else "off the grid"
        return f"{MOVE_NAMES[move]} from {place(cell)} goes {where}"


class Result(NamedTuple):
    """A run, and whether the player had help with it."""

    run: Run
    helped: bool = False

    @property
    def words(self) -> str:
        steps = counted(self.run.steps, "step")
        return f"{steps}, with help" if self.helped else steps


def stars(steps: int, par: int) -> int:
    """Stars for a finished run: 3 at par, 2 within 20% of it, 1 for finishing."""
    if steps <= par:
        return MOST_STARS
    if steps * 100 <= par * TWO_STAR_PERCENT:
        return 2
    return 1
