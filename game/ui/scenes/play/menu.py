"""The main menu as it is during play, with the level's own lines at its top."""

from functools import partial

from game.maze.pack_info import ExtraMode
from game.session.play.game import Game
from game.ui.scenes.base.scene import Context
from game.ui.scenes.files.sharing import share_level, share_result
from game.ui.scenes.play.asking import ask_first
from game.ui.scenes.play.endless_card import show_endless_card
from game.ui.scenes.select.main_menu import MainMenu
from game.ui.widgets.actions import Action


def show_menu(context: Context, game: Game) -> None:
    session, mode = context.session, game.mode
    actions = []
    if job := mode.share_text(session, game.coach.solver):
        show_text = partial(share_result, context, job)
        actions.append(Action("copy", "Copy result", show_text, "copy"))
    if game.purse is not None:
        actions.append(Action("run", "This run", partial(show_endless_card, context), "endless"))
    if not mode.in_editor:
        share = partial(share_level, context, mode.level)
        actions.append(Action("share", "Share this level", share, "share"))
        if ExtraMode.EDITOR in session.pack.info.modes:
            actions.append(Action("edit", "Edit a copy", partial(_edit_copy, context, game), "pen"))
    MainMenu(context, actions, mode.level).open()


def _edit_copy(context: Context, game: Game) -> None:
    def edit() -> None:
        game.note_help()
        context.go.edit(context.session.drafts.of(game.mode.level))

    why = "The editor shows the best route, so it counts as help."
    ask_first(context, "Edit a copy?", why, game.cost_of_help, edit)
