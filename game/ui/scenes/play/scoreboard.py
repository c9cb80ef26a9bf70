"""How a level in play stands: as the header's figures, and in words."""

from game.session.play.game import Game
from game.session.store.settings import Setting
from game.ui.drawing.theme import BAD, GOOD
from game.ui.scenes.play import hints, narration
from game.ui.scenes.play.endless_card import purse_figure
from game.ui.widgets.figures import THINKING, Figure, par_so_far


def figures(game: Game, stuck: bool) -> list[Figure]:
    """`stuck` is whether John's figure has landed where he cannot finish."""
    run, coach = game.run, game.coach
    shown = [
        Figure("Steps", str(run.steps), icon="bulb" if game.attempt.helped else ""),
        par_so_far(coach),
        Figure("Chests", f"{run.collected}/{len(run.level.chests)}"),
    ]
    if game.purse is not None:  # the meter would give away each miss for nothing
        shown.append(purse_figure(game.purse))
    elif game.session.settings[Setting.METER] and not coach.error:
        shown.append(_meter(game, stuck))
    return shown


def in_words(game: Game, stuck: bool, note: str) -> str:
    run = game.run
    facts = [run.level.title, *map(str, figures(game, stuck))]
    if game.attempt.helped:
        facts.append("With help")
    if run.won:
        facts.append("Solved")
    else:
        facts += narration.position(run)
    sentences = [f"{fact}." for fact in facts if fact]
    sentences += [hints.in_words(game.coach), note]
    return " ".join(filter(None, sentences))


def _meter(game: Game, stuck: bool) -> Figure:
    """Whether par is still in reach, or else the steps lost for good."""
    if stuck:
        return Figure("On pace", "no", BAD)
    loss = game.coach.loss(game.run)
    if loss is None:
        return Figure("On pace", THINKING, GOOD)
    if loss.steps == 0:
        return Figure("On pace", "yes", GOOD)
    return Figure("Lost" if loss.proven else "Lost about", str(loss.steps), BAD)
