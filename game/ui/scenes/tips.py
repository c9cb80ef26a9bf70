"""The line under the board: the first levels teach the controls, others show their own note."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.maze import Run, counted
from game.maze.packs import CAMPAIGN

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.stages import Stage

# For each of the first levels: what to say with keys, and with a touch screen.
LESSONS = [
    ("Collect every chest. Walk with the arrow keys or WASD, or click a cell.",
     "Collect every chest. Swipe to step, or tap a cell to walk there."),
    ("Wrong turn? Z undoes and R restarts, as often as you like.",
     "Wrong turn? Undo and Restart are free, as often as you like."),
    ("The nearest chest is not always best. Stuck? H hints, B shows the route.",
     "The nearest chest is not always best. Stuck? Tap Hint or Route."),
]  # fmt: skip
PAR_LESSON = "Par is the fewest steps possible. Match it for three stars."


def tip(app: App, stage: Stage, run: Run) -> str:
    if not stage.level.chests:
        return "This level has no chest to collect."
    if stage.rival:
        return f"A friend did this in {counted(len(stage.rival), 'step')}. Your turn."
    if stage.kind == "pack" and app.pack.name == CAMPAIGN:
        for index, (entry, lesson) in enumerate(zip(app.pack.entries, LESSONS, strict=False)):
            if entry.name == stage.name:
                return PAR_LESSON if index == 0 and run.collected else lesson[app.touch]
    return stage.level.note or (f"By {stage.level.author}" if stage.level.author else "")
