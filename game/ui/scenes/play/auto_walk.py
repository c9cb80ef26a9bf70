"""The Walk button: John follows the best route by himself until something stops him."""

from game.session.play.game import Game
from game.session.play.help import Help
from game.ui.drawing.board.john import STEP_SECONDS, John


class AutoWalk:
    def __init__(self, game: Game, john: John) -> None:
        self._game, self._john = game, john
        self.is_on = False
        self._until_step = 0.0  # seconds

    def toggle(self) -> None:
        self.is_on, self._until_step = not self.is_on, 0
        self._game.show_help(Help.ROUTE)

    def stop(self) -> None:
        self.is_on = False

    def update(self, seconds: float) -> None:
        """Takes the next step once it is due and known, and any ride has ended."""
        if not self.is_on or self._john.riding or (route := self._game.coach.shown()) is None:
            return
        self._until_step -= seconds
        if self._until_step <= 0:
            self._until_step = max(self._until_step + STEP_SECONDS, 0)
            self._game.walk(route.moves[0])
