"""Every world with its stars, to go to; and the ending, once it has been earned."""

from collections.abc import Callable
from functools import partial

from game.session.star_totals import StarTotals
from game.session.worlds import World, worlds_of
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu
from game.ui.scenes.base.scene import Context
from game.ui.scenes.select.celebration import Ending
from game.ui.widgets.actions import Action


class WorldList(Menu):
    def __init__(self, context: Context, shown: str, show: Callable[[World], None]) -> None:
        """`shown` is the folder of the world that the level select is on."""
        super().__init__(context, "Worlds")
        self._shown, self._show = shown, show
        self._star_totals = StarTotals(self.session)

    def sync(self) -> None:
        self._worlds = worlds_of(self.session.pack)
        self._all = [entry.level for entry in self.session.pack.entries]
        self._star_totals.look_up(self._all)
        self.jobs.start("stars", self._star_totals.rate(self._all))

    def refresh(self) -> None:
        super().refresh()
        self._total = total = self._star_totals.total(self._all)
        self.body = f"{total.solved} of {total.levels} solved, {total.words}."

    def actions(self) -> list[Action]:
        # The card closes first, so that the level select syncs with any change on disk.
        actions = [self.closing(self._item(world)) for world in self._worlds]
        if self._total.solved == self._total.levels > 1:
            show = opener(Ending, self.context)
            actions.insert(0, Action("ending", "See the ending", show, "spark", primary=True))
        return actions

    def _item(self, world: World) -> Action:
        total = self._star_totals.total([entry.level for entry in world.entries])
        icon = "check" if total.solved == total.levels else "levels"
        show, on = partial(self._show, world), world.folder == self._shown
        stars = f"{total.stars}/{total.most_stars} stars" if total.counted else total.words
        return Action(f"world {world.folder}", world.title, show, icon, on=on, value=stars)
