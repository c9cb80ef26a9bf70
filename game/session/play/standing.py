"""Where a finished run stands among the model players' results."""

from dataclasses import dataclass
from math import ceil, gcd
from typing import TYPE_CHECKING, NamedTuple

from game.solver import Job, Solver

if TYPE_CHECKING:
    from game.design.difficulty import Difficulty

BINS_OVER_PAR = 7
STUCK = "Stuck"
USUAL_SPACING = 2  # between results, since a step away and back costs two


class Bin(NamedTuple):
    """A bar of the histogram: the players whose steps are in one range."""

    label: str
    players: int
    has_run: bool


@dataclass(frozen=True)
class Standing:
    difficulty: "Difficulty"
    steps: int  # of the player's run

    @property
    def beaten(self) -> int:
        """How many model players took more steps, or got stuck."""
        return sum(steps is None or steps > self.steps for steps in self.difficulty.runs)

    @property
    def caption(self) -> str:
        """The one fact that says most about the run."""
        if self.beaten and self.steps > self.difficulty.par:
            return f"You beat {self.beaten} of {len(self.difficulty.runs)} model players"
        return self._reaching_par

    @property
    def words(self) -> str:
        """The histogram, for a screen reader."""
        runs = self.difficulty.runs
        fewer = sum(steps is not None and steps < self.steps for steps in runs)
        same, stuck = runs.count(self.steps), runs.count(None)
        counts = f"{fewer} took fewer steps than you, {same} as many, {self.beaten - stuck} more"
        return f"{self._reaching_par}: {counts}{f', and {stuck} got stuck' if stuck else ''}."

    @property
    def bins(self) -> list[Bin]:
        """Par alone; bins of one width that cover the model's results, of which the last has no
        upper end; and then those who got stuck, if any did."""
        par, runs = self.difficulty.par, self.difficulty.runs
        losses = [steps - par for steps in runs if steps is not None]
        spacing = gcd(USUAL_SPACING, self.steps - par, *losses)
        width = spacing * max(ceil(max(losses, default=0) / spacing / BINS_OVER_PAR), 1)

        def index_of(loss: int) -> int:
            return min(ceil(loss / width), BINS_OVER_PAR)

        labels = ["Par" if self.difficulty.proven else "Best"]
        starts = range(par + spacing, par + BINS_OVER_PAR * width + 1, width)
        labels += [_span(start, start + width - spacing) for start in starts[:-1]]
        labels.append(f"{starts[-1]}+")
        indexes, own = list(map(index_of, losses)), index_of(self.steps - par)
        bins = [Bin(label, indexes.count(at), at == own) for at, label in enumerate(labels)]
        return [*bins, Bin(STUCK, runs.count(None), False)] if None in runs else bins

    @property
    def _reaching_par(self) -> str:
        reached, goal = (
            self.difficulty.reached,
            "par" if self.difficulty.proven else "the best known",
        )
        verb = "reaches" if reached == 1 else "reach"
        return f"{reached} of {len(self.difficulty.runs)} model players {verb} {goal}"


def find_standing(solver: Solver, steps: int) -> Job[Standing]:
    """The standing of a win on a solver's level. Raises Undecided."""
    from game.design.difficulty import assess  # not before a win, so that the game starts sooner

    return Standing((yield from assess(solver)), steps)


def _span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}-{most}"
