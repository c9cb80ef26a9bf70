"""The words over the board when a player first comes to the game, or to a world."""

from pygame import FRect

from game.session.modes import PackLevel
from game.session.play.game import Game
from game.session.worlds import world_in
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.emblems import emblem_of
from game.ui.drawing.theme import GOLD, Palette
from game.ui.widgets.intro import Intro

QUEST = "John is after every chest, by the shortest way."  # for a pack that tells no story
MARGIN, SMALL_SIZE = 6, 13
MOST_SHARE = 0.25  # of the height that the board would have


class OpeningWords:
    """They stay for the whole level, so that the board keeps still. On a low screen they are small
    and have no picture; what is cut short there is whole in the level select."""

    def __init__(self, game: Game) -> None:
        self._intro = _take_intro(game)
        self._strip = FRect(0, 0, 0, 0)
        self._is_small = False

    @property
    def words(self) -> str:
        return self._intro.words if self._intro else ""

    def arrange(self, canvas: Canvas, area: FRect) -> FRect:
        """Takes the top of an area if there is anything to say, and returns the rest."""
        if self._intro is None:
            return area
        width, most = area.width - 4 * MARGIN, MOST_SHARE * area.height
        height = self._intro.height(canvas, width) + 2 * MARGIN
        self._is_small = height > most
        if self._is_small:
            height = min(canvas.height(self.words, SMALL_SIZE, width) + MARGIN, most)
        self._strip = FRect(area.topleft, (area.width, height))
        return FRect(self._strip.bottomleft, (area.width, area.height - height))

    def draw(self, canvas: Canvas, palette: Palette) -> None:
        if self._intro is None:
            return
        canvas.fill(self._strip, palette.void)
        box = self._strip.inflate(-4 * MARGIN, 0)
        if self._is_small:
            canvas.fit(self.words, box, SMALL_SIZE, GOLD)
        else:
            self._intro.draw(canvas, box)


def _take_intro(game: Game) -> Intro | None:
    """The game's name until its first level is won; or else a world's intro, which is then seen."""
    session, mode, info = game.session, game.mode, game.session.pack.info
    world = world_in(session.pack, mode.entry.world) if isinstance(mode, PackLevel) else None
    if world is None:
        return None
    is_due, emblem = session.intros.is_due(world), emblem_of(info, world.folder)
    session.intros.note_seen(world)
    if game.is_first_lesson:
        return Intro(emblem, info.game_title, world.intro or QUEST)
    return Intro(emblem, world.title, world.intro) if is_due else None
