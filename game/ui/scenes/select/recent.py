"""The levels from outside the pack that the player has opened."""

from functools import partial

from game.maze import counted
from game.session.modes import Mode
from game.session.modes.resuming import recent_levels
from game.ui.scenes.base.dialogs import Picker
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import Action


def recent_action(context: Context) -> Action:
    return Action("recent", "Recent", partial(_show, context), "clock", ("r",))


def _show(context: Context) -> None:
    modes = enumerate(recent_levels(context.session))
    Picker(context, "Recent levels", [_item(context, *each) for each in modes]).open()


def _item(context: Context, number: int, mode: Mode) -> Action:
    play = partial(context.go.play, mode, resuming=True)
    title, state = mode.level.title, _progress_summary(context, mode)
    return Action(f"recent {number}", title, play, value=state, picture=lambda: mode.level)


def _progress_summary(context: Context, mode: Mode) -> str:
    progress = context.session.progress
    if best := progress.best(mode.level):
        return f"best {best.run.steps}"
    under_way = progress.under_way(mode.level)
    return counted(len(under_way.moves), "step") if under_way else "not begun"
