"""A maze of the endless series."""

from dataclasses import dataclass, replace
from time import time_ns

from game.maze import Run, format_level
from game.maze.pack_info import ExtraMode
from game.session.endless_state import MOST_FOR_GOING_BACK, PRICE_OF_HELP, REFILL, EndlessState
from game.session.modes.mode import Destination, Mode, NextLevel, Onward
from game.session.session import Session
from game.session.store.endless import maze_of
from game.session.store.places import Place, PlaceKind
from game.session.store.schema import digest, now
from game.solver import Job, Solver

SEEDS = 1_000_000  # few enough to read out to a friend
PRICES = (
    f"A step past par costs 1, going back up to {MOST_FOR_GOING_BACK}, "
    f"and help {PRICE_OF_HELP}. Par earns {REFILL}."
)
PRACTICE = "This is practice: only the first finish of a run's latest maze counts."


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

    def purse(self, session: Session) -> int | None:
        state = self.charged_to(session)
        return state.purse if state else None

    def score_note(self, session: Session) -> str:
        state = self.charged_to(session)
        if state is None:
            return PRACTICE
        standing = f"Score {state.score}, best {session.endless.best}."
        if state.is_lost:
            return f"{standing} The run is over, and this is practice."
        if state.finished:
            return f"{standing} This maze has been counted, and more tries are practice."
        if state.free:
            return f"{standing} This maze is free: the purse counts from the next."
        return f"{standing} {PRICES}"

    def remarks(self, session: Session, run: Run) -> list[str]:
        state = self.charged_to(session)
        if state and state.is_lost:
            return ["The purse is empty, and the run is over."]
        if state and state.free:
            return ["The purse and the score count from the next maze."]
        if state is None or state.moves != run.moves:
            return [PRACTICE]
        gain = "nothing with help" if state.helped else f"+{state.points}"
        return [f"Score {state.score} ({gain}), best {session.endless.best}.", _purse_remark(state)]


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


def _purse_remark(state: EndlessState) -> str:
    amounts = {"spent": state.spent, "earned": state.refill}
    changes = ", ".join(f"{steps} {verb}" for verb, steps in amounts.items() if steps)
    return f"Purse {state.purse} ({changes})." if changes else f"Purse {state.purse}."
