"""Saying what an action costs, and asking, before it is done."""

from collections.abc import Callable

from game.session.play.cost import Cost
from game.ui.scenes.base.dialogs import Question
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import Action, Command


def ask_first(
    context: Context, title: str, why: str, cost_now: Callable[[], Cost], run: Command
) -> None:
    """Runs a command: at once if it is free, and otherwise if the player agrees to its cost."""
    cost = cost_now()

    def agree() -> None:
        if cost_now() == cost:
            run()
        else:  # another tab has played meanwhile
            ask_first(context, title, why, cost_now, run)

    if cost.is_free:
        run()
    else:
        body = f"{why} {cost.words}".strip()
        Question(context, title, body, [Action("agree", "Go ahead", agree)]).open()
