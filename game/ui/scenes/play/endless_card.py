"""The card that tells how a series of Endless stands, or how it ended."""

from functools import partial

from pygame import FRect

from game.session import endless_state
from game.session.endless_state import EndlessState
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import BAD, GOLD, GOOD
from game.ui.scenes.base.card import Card
from game.ui.scenes.base.dialogs import Question
from game.ui.scenes.base.scene import Context
from game.ui.scenes.select.extra_modes import levels_action, play_endless
from game.ui.widgets.actions import ACCEPT_KEYS, Action
from game.ui.widgets.figures import Figure, draw_figures
from game.ui.widgets.frame import LOW_SCREEN

FIGURES_HEIGHT, PICTURE = 54, 84
RULES = f"""The run ends when its purse is empty.
Par earns {endless_state.REFILL}. Each step past it costs 1.
Going back to try again costs up to {endless_state.MOST_FOR_GOING_BACK}.
Help costs {endless_state.PRICE_OF_HELP}, and scores nothing.
A chest scores 1 point, or {endless_state.PAR_MULTIPLIES_BY} at par."""


def purse_figure(steps: int) -> Figure:
    """The purse as a figure, in red once a hint would empty it."""
    return Figure("Purse", str(steps), GOOD if steps > endless_state.PRICE_OF_HELP else BAD)


def show_endless_card(context: Context) -> None:
    if state := context.session.endless.state:
        EndlessCard(context, state).open()


class EndlessCard(Card):
    columns = 2

    def __init__(self, context: Context, state: EndlessState) -> None:
        super().__init__(context, "This run", RULES)
        endless = self.session.endless
        self._state = state
        self._is_record = state.is_lost and state.score > endless.best_before
        self._figures = [Figure("Score", str(state.score), GOLD), Figure("Best", str(endless.best))]
        if state.is_lost:
            self.title = "A new best score!" if self._is_record else "The run is over"
            self.body = f"The purse ran out on maze {state.number}."
            context.sound("fanfare" if self._is_record else "stuck")
        else:
            self._figures.insert(0, purse_figure(state.purse))

    def actions(self) -> list[Action]:
        if self._state.is_lost:
            again = partial(play_endless, self.context)
            return [
                levels_action(self.context),
                Action("new", "New run", again, "endless", (*ACCEPT_KEYS, "n"), primary=True),
            ]
        return [
            Action("new", "New run", self._ask_to_give_up, "endless"),
            Action("ok", "Play on", self.go.close_cards, "play", ACCEPT_KEYS, primary=True),
        ]

    def content_height(self, screen: FRect) -> float:
        return FIGURES_HEIGHT if screen.height < LOW_SCREEN else FIGURES_HEIGHT + PICTURE

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        box = self.content
        if box.height > FIGURES_HEIGHT:
            picture = "shadow legs-0 cheering" if self._is_record else "purse"
            canvas.icon(picture, (box.centerx, box.top + PICTURE / 2 - 2), PICTURE)
        row = FRect(box.left, box.bottom - FIGURES_HEIGHT - 2, box.width, FIGURES_HEIGHT)
        draw_figures(canvas, row, self._figures)

    def status(self) -> str:
        return " ".join([super().status(), *(f"{figure}." for figure in self._figures)])

    def _ask_to_give_up(self) -> None:
        begin = Action("new", "Start again", partial(play_endless, self.context, afresh=True))
        body = "This run ends, and a new one starts from maze 1. Your best score is kept."
        Question(self.context, "End this run?", body, [begin]).open()
