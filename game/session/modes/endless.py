"""A maze of the endless series."""

from dataclasses import dataclass, replace
from time import time_ns

from game.maze import Run, format_level
from game.maze.pack_info import ExtraMode
from game.session.endless_state import EndlessState
from game.session.modes.mode import Destination, Mode, NextLevel, Onward
from game.session.modes.purse_notes import PRACTICE
from game.session.session import Session
from game.session.store.endless import maze_of
from game.session.store.places import Place, PlaceKind
from game.session.store.schema import digest, now
from game.solver import Job, Solver

SEEDS = 1_000_000  # few enough to read out to a friend


@dataclass(frozen=True)
class Endless(Mode):
    number: int

    extra_mode = ExtraMode.ENDLESS

    @classmethod
    def next_maze(cls, session: Session, afresh: bool = False) -> Job[Mode]:
        """The next maze to play in the series. If the series is over, or `afresh` gives it up,
        this is the first maze of a new one."""
        endless = session.endless
        state = endless.state
        if afresh or state is None or state.is_decided:
            goes_on = state is not None and not (afresh or state.is_lost)
            following = yield from _next_state(state if goes_on else None)
            if afresh or endless.state == state:  # or else another tab has got there first
                endless.advance_to(following)
            state = endless.state or following
        return cls(maze_of(state), state.number)

    def note_place(self, session: Session) -> None:
        session.places.note(Place(PlaceKind.ENDLESS, str(self.number), self.level))

    def onward(self, session: Session) -> Onward:
        state = self.charged_to(session)
        if state and state.is_lost:
            return Destination.FINAL_SCORE
        return NextLevel("maze", Endless.next_maze(session))

    def score_note(self, session: Session) -> str:
        return super().score_note(session) or PRACTICE

    def remarks(self, session: Session, run: Run) -> list[str]:
        return super().remarks(session, run) or [PRACTICE]


def fresh_seed() -> str:
    return str(int(digest(str(time_ns())), 16) % SEEDS)


def _next_state(before: EndlessState | None) -> Job[EndlessState]:
    """The state on the next maze. The seed decides it, so a reload gets the same maze."""
    from game.design import series

    seed, number = (before.seed, before.number + 1) if before else (str(now()), 1)
    level = yield from series.endless(number, seed)
    solver = Solver(level)
    par = yield from solver.plan(solver.start)
    state = EndlessState(seed, number, format_level(level), len(level.chests), par.steps)
    if before:
        return replace(state, purse_before=before.purse, score_before=before.score)
    return state
