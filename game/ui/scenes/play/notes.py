"""The text under the board: a lesson, an error or the level's note."""

from typing import NamedTuple

from game.session.play.game import Game
from game.ui.scenes.base.par_notes import NO_CHEST, unproven_gap, warning
from game.ui.scenes.base.tile_rules import TILE_RULES


class Lesson(NamedTuple):
    keys: str
    touch: str


LESSONS = [  # for the main path's first levels
    Lesson(
        "Collect every chest. Walk with the arrow keys or WASD, or click a cell.",
        "Collect every chest. Swipe to step, or tap a cell to walk there.",
    ),
    Lesson(
        "Wrong turn? Z undoes and R restarts. Point at a cell to count the steps to it.",
        "Undo and Restart are free. Press and hold a cell to count the steps to it.",
    ),
    Lesson(
        "Need a nudge? H gives a hint, and more with each press. B shows the whole route.",
        "Need a nudge? Hint tells a little more with each tap. Route shows the whole way.",
    ),
]
STUCK = "Stuck! No way to finish from here. Go back to where there was one."
PAR_LESSON = "Par is the fewest steps possible. Match it for three stars."


def note(game: Game, touch: bool) -> str:
    """The line under the board, unless John is stuck."""
    rules = [rule for kind, rule in TILE_RULES.items() if kind in game.new_tiles]
    if game.coach.error:
        return warning(game.coach.error)
    sentences = [unproven_gap(game.coach), "New:" if rules else "", *rules]
    return " ".join(filter(None, [*sentences, *_about_the_level(game, touch)]))


def _about_the_level(game: Game, touch: bool) -> list[str]:
    level, challenge = game.mode.level, game.mode.challenge
    if not level.chests:
        return [NO_CHEST]
    number = game.mode.lesson(game.session)
    if number == 0 and game.run.collected:
        return [PAR_LESSON]
    if number is not None and number < len(LESSONS):
        return [LESSONS[number].touch if touch else LESSONS[number].keys]
    invitation = f"A friend did this in {challenge.words}. Your turn." if challenge else ""
    credit = f"By {level.author}" if level.author else ""
    if credit and level.note:
        credit = f"({credit})"
    return [invitation, level.note, credit, game.mode.score_note(game.session)]
