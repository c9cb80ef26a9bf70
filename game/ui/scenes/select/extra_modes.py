"""The ways to play besides a pack's own levels, as actions for any screen that leads to them."""

from datetime import date
from functools import partial

from game.maze.pack_info import Offer
from game.session.modes import Daily, Endless, Loose
from game.session.store.dailies import today
from game.session.worlds import offers_of
from game.ui.scenes.base.dialogs import Waiting
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import Action


def offered(context: Context, *wanted: Offer) -> list[Action]:
    """The actions for those of some offers that the pack makes."""
    session = context.session
    daily_icon = "check" if session.dailies.is_solved(today()) else "sun"
    actions = {
        Offer.DAILY: Action("daily", "Daily", lambda: play_daily(context, today()), daily_icon),
        Offer.ENDLESS: Action("endless", "Endless", partial(play_endless, context), "endless"),
        Offer.CUSTOM: Action("custom", "Custom", partial(_ask_for_a_maze, context), "dice"),
        Offer.EDITOR: Action("editor", "Editor", partial(_edit, context), "pen", ("e",)),
    }
    return [actions[offer] for offer in wanted if offer in offers_of(session.pack)]


def play_daily(context: Context, day: date) -> None:
    """A day that is unsolved starts afresh if its grid was won some other way, as from a link."""
    play = partial(context.go.play, resuming=context.session.dailies.is_solved(day))
    Waiting(context, Daily.of(context.session, day), play).open()


def play_endless(context: Context, afresh: bool = False) -> None:
    Waiting(context, Endless.onward(context.session, afresh), context.go.play).open()


def _ask_for_a_maze(context: Context) -> None:
    from game.ui.scenes.select.custom import CustomMaze  # which loads the generator

    CustomMaze(context, lambda level: context.go.play(Loose(level))).open()


def _edit(context: Context) -> None:
    context.go.edit(context.session.drafts.open())
