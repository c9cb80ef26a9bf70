"""A maze of the endless series."""

from dataclasses import dataclass, replace
from time import time_ns

from game.maze import Run, format_level
from game.maze.pack_info import Offer
from game.session.endless_state import MOST_FOR_GOING_BACK, PRICE_OF_HELP, REFILL, Stage
from game.session.modes.mode import Mode
from game.session.session import Session
from game.session.store.endless import maze_of
from game.session.store.places import Kind, Place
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

    noun = "maze"
    offer = Offer.ENDLESS

    @classmethod
    def reached(cls, session: Session) -> "Endless | None":
        """The latest maze of the latest run, in any tab."""
        stage = session.expedition.stage
        return cls(maze_of(stage), stage.number) if stage else None

    @classmethod
    def onward(cls, session: Session, afresh: bool = False) -> Job[Mode]:
        """The maze that the run is waiting on. If the run is over, or is given up, the first of
        a new one."""
        expedition = session.expedition
        stage = expedition.stage
        if afresh or stage is None or stage.is_settled:
            goes_on = stage is not None and not (afresh or stage.is_lost)
            following = yield from _next_stage(stage if goes_on else None)
            if afresh or expedition.stage == stage:  # or else another tab has got there first
                expedition.go_on_to(following)
            stage = expedition.stage or following
        return cls(maze_of(stage), stage.number)

    def note_place(self, session: Session) -> None:
        session.places.note(Place(Kind.ENDLESS, str(self.number), self.level))

    def following(self, session: Session) -> Job[Mode]:
        return Endless.onward(session)

    def purse(self, session: Session) -> int | None:
        stage = session.expedition.stage_on(self.level)
        return stage.purse if stage else None

    def stakes(self, session: Session) -> str:
        stage = session.expedition.stage_on(self.level)
        if stage is None:
            return PRACTICE
        standing = f"Score {stage.score}, best {session.expedition.best}."
        if stage.is_lost:
            return f"{standing} The run is over, and this is practice."
        if stage.finished:
            return f"{standing} This maze has been counted, and more tries are practice."
        if stage.is_free:
            return f"{standing} This maze is free: the purse counts from the next."
        return f"{standing} {PRICES}"

    def remarks(self, session: Session, run: Run) -> list[str]:
        stage = session.expedition.stage_on(self.level)
        if stage and stage.is_lost:
            return ["The purse is empty, and the run is over."]
        if stage and stage.is_free:
            return ["The purse and the score count from the next maze."]
        if stage is None or stage.moves != run.moves:
            return [PRACTICE]
        gain = "nothing with help" if stage.helped else f"+{stage.points}"
        return [f"Score {stage.score} ({gain}), best {session.expedition.best}.", _account(stage)]


def fresh_seed() -> str:
    return str(int(digest(str(time_ns())), 16) % SEEDS)


def _next_stage(before: Stage | None) -> Job[Stage]:
    """A run's mazes follow from its seed, so no reload or second tab gets another one."""
    from game.design import series

    seed, number = (before.seed, before.number + 1) if before else (str(now()), 1)
    level = yield from series.endless(number, seed)
    solver = Solver(level)
    par = yield from solver.plan(solver.start)
    stage = Stage(seed, number, format_level(level), len(level.chests), par.steps)
    if before:
        return replace(stage, purse_before=before.purse, score_before=before.score)
    return stage


def _account(stage: Stage) -> str:
    changes = []
    if stage.spent:
        changes.append(f"{stage.spent} spent")
    if stage.refill:
        changes.append(f"{stage.refill} earned")
    return f"Purse {stage.purse} ({', '.join(changes)})." if changes else f"Purse {stage.purse}."
