"""Actions that lead to the level select, the map and the extra modes, for any scene to offer."""

from datetime import date
from functools import partial

from game.maze.pack_info import ExtraMode
from game.session.modes import Daily, Endless, Standalone
from game.session.store.dailies import today
from game.ui.scenes.base.dialogs import Waiting
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import Action


def levels_action(context: Context) -> Action:
    return Action("levels", "Levels", context.go.choose_level, "levels", ("l",))


def map_action(context: Context) -> Action:
    return Action("map", "Map", context.go.show_map, "map", ("t",))


def extra_mode_actions(context: Context, *wanted: ExtraMode) -> list[Action]:
    """The actions for those of some extra modes that the pack has."""
    session = context.session
    daily_icon = "check" if session.dailies.is_solved(today()) else "sun"
    actions = {
        ExtraMode.DAILY: Action("daily", "Daily", lambda: play_daily(context, today()), daily_icon),
        ExtraMode.ENDLESS: Action("endless", "Endless", partial(play_endless, context), "endless"),
        ExtraMode.CUSTOM: Action("custom", "Custom", partial(_ask_for_a_maze, context), "dice"),
        ExtraMode.EDITOR: Action("editor", "Editor", partial(_edit, context), "pen", ("e",)),
    }
    return [actions[mode] for mode in wanted if mode in session.pack.info.modes]


def play_daily(context: Context, day: date) -> None:
    """A day that is unsolved starts afresh if its grid was won some other way, as from a link."""
    play = partial(context.go.play, resuming=context.session.dailies.is_solved(day))
    Waiting(context, Daily.of(context.session, day), play).open()


def play_endless(context: Context, afresh: bool = False) -> None:
    Waiting(context, Endless.next_maze(context.session, afresh), context.go.play).open()


def _ask_for_a_maze(context: Context) -> None:
    from game.ui.scenes.select.custom import CustomMaze  # which loads the generator

    CustomMaze(context, lambda level: context.go.play(Standalone(level))).open()


def _edit(context: Context) -> None:
    context.go.edit(context.session.drafts.open())
