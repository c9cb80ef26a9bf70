"""What an action would cost the player, so that a screen can say so first."""

from typing import NamedTuple

from game.session.endless_state import EndlessState


class Cost(NamedTuple):
    marks_run: bool = False  # whether a run would count as helped
    marks_retry: bool = False  # whether going on from a finished run would
    steps: int = 0  # from the purse
    purse: int = 0  # before they are taken
    loses_points: bool = False  # whether the maze would then score nothing

    @property
    def is_free(self) -> bool:
        return not (self.marks_run or self.marks_retry or self.steps or self.loses_points)

    @property
    def ends_series(self) -> bool:
        return 0 < self.purse <= self.steps

    @property
    def words(self) -> str:
        sentences = []
        if self.marks_run:
            sentences.append("The run will be marked as helped.")
        if self.marks_retry:
            sentences.append("Your win stays as it is, but an undo or a retry is marked as helped.")
        if self.ends_series:
            sentences.append(f"It empties your purse of {self.purse}, which ends your Endless run.")
        elif self.steps:
            sentences.append(f"It takes {self.steps} from your purse of {self.purse}.")
        if self.loses_points and not self.ends_series:
            sentences.append("This maze will score nothing.")
        return " ".join(sentences)

    def with_charge(self, before: EndlessState, after: EndlessState) -> "Cost":
        """This cost, and that of a change to the series."""
        loses_points = after.helped and not before.helped
        steps = after.spent - before.spent
        return self._replace(steps=steps, purse=before.purse, loses_points=loses_points)
