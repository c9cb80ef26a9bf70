"""Giving the player a link or some text to pass on."""

from functools import partial

from game.maze import FlawedLevel, InputError, Level, LinkError, counted, flaws, format_level
from game.maze.links import to_fragment
from game.maze.run import Result, Run
from game.session.modes.mode import ShareText
from game.session.play.coach import Coach
from game.solver import Job, Undecided
from game.ui.scenes.base import par_notes
from game.ui.scenes.base.card import Card
from game.ui.scenes.base.dialogs import Message, Question, Waiting
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import ACCEPT_KEYS, Action
from game.ui.widgets.error_text import error_text

LINES = 5
COPIED, REFUSED = "Copied.", "Copying was refused. Select the text and copy it yourself."


def refuse_if_flawed(context: Context, level: Level, title: str) -> bool:
    """Says why, if a level is one that no reader would open, and returns whether it did."""
    found = flaws(level)
    if found:
        warning = par_notes.warning(FlawedLevel(found))
        Message(context, title, f"{warning} Until that is mended, no game could open it.").open()
    return bool(found)


def share_level(context: Context, level: Level) -> None:
    """Shows a level's link or text, asking first if nobody could win it."""
    if refuse_if_flawed(context, level, "Not ready to share"):
        return
    coach = Coach(level)
    share = partial(share_run, context, Result(Run.of(level)))

    def checked(_: None) -> None:
        if level.chests and not coach.error:
            share()
            return
        body = par_notes.warning(coach.error) if coach.error else par_notes.NO_CHEST
        anyway = Action("share", "Share it anyway", share)
        unsure = isinstance(coach.error, Undecided)
        title = "Can this be won?" if unsure else "Nobody can win this"
        Question(context, title, body, [anyway]).open()

    Waiting(context, coach.find_par(seconds=0), checked, "Trying the level.").open()


def share_run(context: Context, result: Result) -> None:
    """Shows a level, and any run on it, to copy: as a link if the game has a public site."""
    run, site = result.run, context.host.site
    invitation = _invitation(context.session.pack.info.title, run)
    try:
        if site:
            text, body = f"{invitation}{site}#{to_fragment(*result)}", "Anyone can open this link."
        else:
            text = invitation + to_fragment(*result) if run.steps else format_level(run.level)
            body = "A friend can paste this into their game: Levels, then Open."
    except LinkError as error:
        Message(context, "Share", error_text(error)).open()
    else:
        show_text(context, "Challenge a friend" if run.steps else "Share this level", text, body)


def _invitation(title: str, run: Run) -> str:
    """The words before a link, in a pack that has a title of its own."""
    if not title:
        return ""
    if run.steps:
        return f"Can you beat {counted(run.steps, 'step')} in {title}? "
    return f"Try this level of {title}: "


def show_share_text(context: Context, share_text: ShareText) -> None:
    """Shows a result to copy. The card draws it, since a text field has only the system's fonts,
    which may lack its squares."""
    title, line, key = share_text
    text = f"{line}\n{context.host.site or ''}".strip()

    def copy() -> None:
        if context.host.copy(text):
            context.tell(COPIED)
        else:
            show_text(context, title, text, REFUSED)

    action = Action("accept", "Copy", copy, "copy", ACCEPT_KEYS, primary=True)
    Card(context, title, f"{line}\n\n{key}", [action]).open()


def share_result(context: Context, job: Job[ShareText]) -> None:
    """Shows a result to copy, once a job has worded it."""
    Waiting(context, job, partial(show_share_text, context), "Going over your steps.").open()


def show_text(context: Context, title: str, text: str, body: str = "") -> None:
    """Shows text to be copied."""

    def copy(_: str) -> None:
        if not context.host.copy(text):
            raise InputError(REFUSED)
        context.tell(COPIED)

    Prompt(context, title, text, copy, body, LINES, "Copy").open()
