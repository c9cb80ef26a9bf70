"""A small level on which to try the idea that a review has just taught."""

from dataclasses import dataclass

from game.session.modes.mode import Destination, Onward
from game.session.modes.standalone import Overlay
from game.session.session import Session
from game.solver import Job, Motif


@dataclass(frozen=True)
class Practice(Overlay):
    """It is played over the review that it came from."""

    motif: Motif

    @classmethod
    def of(cls, motif: Motif, seed: str) -> Job["Practice"]:
        """A new level whose trap is a mistake with this motif."""
        from game.design.practice import practice_level

        return cls((yield from practice_level(motif, seed)), motif)

    def onward(self, session: Session) -> Onward:
        return Destination.REVIEW
