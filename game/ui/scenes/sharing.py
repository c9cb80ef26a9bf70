"""Giving the player a link or some text to pass on."""

from game.maze import LinkError, Run, format_level
from game.maze.links import to_fragment
from game.ui.scenes.dialogs import Message
from game.ui.scenes.prompt import Prompt
from game.ui.scenes.scene import Context

LINES = 5


def share(context: Context, run: Run) -> None:
    """Offers a level, with the run if it has steps: as a link where others can open one."""
    site = context.host.site
    try:
        if site:
            text, body = f"{site}#{to_fragment(run)}", "Anyone can open this link."
        else:
            text = to_fragment(run) if run.steps else format_level(run.level)
            body = "A friend can paste this into their game: Levels, then Open."
    except LinkError as error:
        Message(context, "Share", str(error)).open()
    else:
        offer(context, "Challenge a friend" if run.steps else "Share this level", text, body)


def offer(context: Context, title: str, text: str, body: str = "") -> None:
    """Shows text to be copied."""

    def copy(_: str) -> None:
        if context.host.copy(text):
            context.tell("Copied.")
        else:
            context.tell("The browser refused. Select the text and copy it yourself.")

    Prompt(context, title, text, copy, body, LINES, "Copy").open()
