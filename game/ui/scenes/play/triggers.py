"""What play shows unasked: the keys held, being stuck, the result, and the end of Endless.

The game changes at once, but each of these waits until John's figure has got there.
"""

from game.session.play.game import Game
from game.ui.drawing.board.john import John
from game.ui.drawing.ground.treasure import keys_held
from game.ui.scenes.base.scene import Context
from game.ui.scenes.play.endless_card import show_endless_card
from game.ui.scenes.play.result import ResultCard


class Triggers:
    def __init__(self, context: Context, game: Game, john: John) -> None:
        self._context, self._game, self._john = context, game, john
        self.keys = keys_held(game.mode.level, john.state.chests)
        self.stuck = False
        self.result_is_due = True  # if the run is won
        self._told_of_empty_purse = False

    def open_cards(self, is_painted: bool) -> None:
        """For when John's figure is at rest. A card freezes the screen behind it, so the result
        also waits for par and until the board `is_painted`."""
        game = self._game
        if game.run.won:
            if self.result_is_due and is_painted and game.coach.par is not None:
                self.show_result()
        elif game.purse == 0 and not self._told_of_empty_purse:
            self._told_of_empty_purse = True
            show_endless_card(self._context)

    def show_result(self) -> None:
        self.result_is_due = False
        self._john.skip()
        ResultCard(self._context, self._game).open()

    def follow_john(self) -> bool:
        """Brings `keys` and `stuck` up to John's figure, and returns whether either changed."""
        run, stuck_at, before = self._game.run, self._game.coach.stuck, (self.keys, self.stuck)
        stuck = stuck_at is not None and len(stuck_at.moves) <= run.steps - self._john.steps_behind
        if stuck and not self.stuck:
            self._context.sound("stuck")
        self.keys, self.stuck = keys_held(run.level, self._john.state.chests), stuck
        return (self.keys, self.stuck) != before
