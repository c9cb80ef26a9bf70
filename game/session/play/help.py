"""The help that is on show, and how it changes as the player asks for more and John moves."""

from enum import Enum, auto

from game.maze import Run


class Help(Enum):
    IDEA = auto()
    FINISH = auto()  # the chest to finish at
    CHEST = auto()  # the chest to take next
    STEP = auto()
    LEG = auto()  # the way to the next chest
    ROUTE = auto()


HINTS = Help.IDEA, Help.FINISH, Help.CHEST, Help.STEP  # each also shows those before it


class HelpOnShow:
    """A hint, and perhaps a way (a leg or the route), which hides the hint while it shows."""

    def __init__(self) -> None:
        self.hint: Help | None = None
        self.way: Help | None = None

    @property
    def kind(self) -> Help | None:
        return self.way or self.hint

    def next_hint(self, chests_left: int) -> Help:
        """What Hint gives next. With one chest left, there is no chest to point out."""
        if self.hint is None:
            return Help.IDEA
        if self.hint is Help.STEP or chests_left == 1:
            return Help.STEP
        return HINTS[HINTS.index(self.hint) + 1]

    def show(self, kind: Help) -> None:
        if kind in HINTS:
            self.hint, self.way = kind, None
        else:
            self.way = kind

    def hide(self) -> None:
        self.hint = self.way = None

    def follow(self, before: Run, run: Run) -> None:
        """Withdraws what a change to the run has used up, so that one press never goes on giving:
        a step once John moves, and a next chest once the chests that are left change."""
        if self.hint is Help.STEP and run.moves != before.moves:
            self.hint = Help.CHEST
        if self.hint is Help.CHEST and run.state.chests != before.state.chests:
            self.hint = Help.FINISH
        if self.way is Help.LEG and run.collected > before.collected:
            self.way = None
        if run.complete:
            self.hide()
