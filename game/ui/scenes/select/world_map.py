"""The map: every world with its stars and relic, to go to; and the ending, once it is earned."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.maze import Move
from game.session.modes.resuming import current_entry
from game.session.star_totals import StarTotal, StarTotals
from game.session.worlds import World, main_entries, side_paths, worlds_of
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.emblems import Emblem, emblem_of
from game.ui.drawing.looks import other_palette
from game.ui.drawing.map.chart import chart_of
from game.ui.drawing.map.layout import Branches, Layout, lay_out
from game.ui.drawing.theme import GOLD
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.scene import Context
from game.ui.scenes.base.screen import Screen
from game.ui.scenes.select.celebration import Ending
from game.ui.scenes.select.main_menu import MainMenu
from game.ui.widgets.actions import BACK_KEYS, Action, Command
from game.ui.widgets.buttons import Button, ButtonStyle
from game.ui.widgets.figures import THINKING, Figure
from game.ui.widgets.plaque import Plaque

ENDING = Plaque("See the ending", is_gilded=True)
JOHN, JOHN_SIZE, LEAST_JOHN, JOHN_ASIDE = "shadow legs-0 john-D", 0.56, 42, 0.58  # in landmarks


class WorldMap(Screen):
    def __init__(self, context: Context, show: Callable[[World], None]) -> None:
        """`show` is given the world that the player picks, once the map has closed."""
        super().__init__(context, other_palette(context.session.pack.info))
        self._show = show
        self._star_totals = StarTotals(self.session)
        self._has_found_john = False

    def sync(self) -> None:
        session, pack = self.session, self.session.pack
        self.palette = other_palette(pack.info)
        self._worlds = worlds_of(pack)
        self._numbers = {world.folder: number for number, world in enumerate(self._worlds)}
        self._parents = {side.folder: main for side, main in side_paths(pack)}
        self._won = {world.folder for world in self._worlds if session.milestones.has_relic(world)}
        is_finished = all(entry.world in self._won for entry in main_entries(pack))
        self._has_ending = len(pack.entries) > 1 and (is_finished or session.is_play_through)
        self._john = self._numbers[entry.world] if (entry := current_entry(session)) else None
        self._all = [entry.level for entry in pack.entries]
        self._star_totals.look_up(self._all)
        self.jobs.start("stars", self._star_totals.rate(self._all))
        self._laid_out_for: tuple[FRect, float] | None = None

    # Input.

    def shortcuts(self) -> dict[str, Command]:
        page = self.middle.height * 0.8
        return {"pageup": lambda: self.scroll(-page), "pagedown": lambda: self.scroll(page)}

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        if self.focus is None and self._john is not None:
            self.focus_on(_world_id(self._worlds[self._john]))
        else:
            super().move(move, shift, repeat)

    def _pick(self, world: World) -> None:
        self.go.close(self)  # first, so that the level select syncs with any change on disk
        self._show(world)

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        corners = [
            Action("back", "Back", partial(self.go.close, self), "close", (*BACK_KEYS, "t", "l")),
            Action("menu", "Menu", opener(MainMenu, self.context, []), "menu"),
        ]
        figures = [Figure("Stars", _stars(self._star_totals.total(self._all)), GOLD)]
        frame = self.arrange_frame(canvas, "Map", corners, [], figures)
        self.middle = frame.middle
        totals = [self._total(world) for world in self._worlds]
        plaques = [*map(_plaque, self._worlds, totals), ENDING]
        if self._laid_out_for != (self.middle, canvas.scale):
            self._lay_out(canvas, plaques)
        actions = list(map(self._action, self._worlds, totals))
        if self._has_ending:
            actions.append(Action("ending", ENDING.title, opener(Ending, self.context)))
        buttons = [
            self.scroller.button(action, ButtonStyle.OWN, stop.box.move(self.middle.topleft))
            for action, stop in zip(actions, self._layout.stops, strict=False)
        ]
        self._plaques = list(zip(plaques, self._layout.stops, buttons, strict=False))
        return [*buttons, *frame.corners]

    def _lay_out(self, canvas: Canvas, plaques: list[Plaque]) -> None:
        self._laid_out_for = self.middle.copy(), canvas.scale
        self._layout: Layout = lay_out(
            self._branches(),
            self.middle.size,
            lambda stop, width: plaques[stop].measure(canvas, width),
        )
        emblems = [*map(self._emblem, self._worlds), Emblem("map-cross", "", self.palette)]
        self._chart = chart_of(self._layout, tuple(emblems), canvas.scale, self.palette.bar)
        self.scroller.place(self.middle, self._layout.size[1])
        if self._john is not None and not self._has_found_john:
            self._has_found_john = True
            self.scroller.scroll(self._layout.stops[self._john].box.centery - self.middle.h / 2)

    def _branches(self) -> Branches:
        branches: Branches = {self._numbers[w.folder]: [] for w in self._worlds if not w.side}
        for folder, parent in self._parents.items():
            branches[self._numbers[parent.folder]].append(self._numbers[folder])
        return branches | {len(self._worlds): []}

    def _emblem(self, world: World) -> Emblem:
        emblem = emblem_of(self.session.pack.info, world.folder)
        return emblem if world.folder in self._won else emblem._replace(relic="")

    def _total(self, world: World) -> StarTotal:
        return self._star_totals.total([entry.level for entry in world.entries])

    def _action(self, world: World, total: StarTotal) -> Action:
        """Its value says what the picture shows."""
        facts = [total.words]
        if parent := self._parents.get(world.folder):
            facts.append(f"a side path from {parent.title}")
        if world.folder in self._won:
            facts.append(f"{world.relic} won")
        if self._numbers[world.folder] == self._john:
            facts.append("John is here")
        pick = partial(self._pick, world)
        return Action(_world_id(world), world.title, pick, value=", ".join(facts))

    @property
    def unfinished(self) -> bool:
        return self._laid_out_for is not None and self._chart.unfinished

    def update(self, seconds: float) -> None:
        if self.unfinished:
            self.stale = True
        elif self._laid_out_for and not self.stale:
            self._chart.paint_ahead(self.context.canvas)

    def paint(self, canvas: Canvas) -> None:
        corner = self.scroller.shifted(self.middle).topleft
        with canvas.clipped(self.middle):
            self._chart.draw(canvas, self.middle, corner[1])
            if self._john is not None:
                landmark = self._layout.stops[self._john].landmark.move(corner)
                size = max(JOHN_SIZE * landmark.width, LEAST_JOHN)
                at = landmark.centerx - JOHN_ASIDE * landmark.width, landmark.bottom - size / 2
                canvas.icon(JOHN, at, size)
            for plaque, stop, button in self._plaques:
                if button.rect:
                    name = button.action.id
                    box = stop.label.move(corner)
                    plaque.draw(canvas, box, name == self.focus, name == self.hovered)

    def status(self) -> str:
        total = self._star_totals.total(self._all)
        facts = ["Map", f"{total.solved} of {total.levels} solved", f"All worlds: {total.words}"]
        facts.append(f"Relics: {len(self._won)} of {len(self._worlds)}")
        if self._john is not None:
            facts.append(f"John is at {self._worlds[self._john].title}")
        return " ".join(f"{fact}." for fact in facts)


def _plaque(world: World, total: StarTotal) -> Plaque:
    return Plaque(world.title, _stars(total), world.side, total.is_perfect)


def _stars(total: StarTotal) -> str:
    return f"{total.stars if total.counted else THINKING}/{total.most_stars}"


def _world_id(world: World) -> str:
    return f"world {world.folder}"
