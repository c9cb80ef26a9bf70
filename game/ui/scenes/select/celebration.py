"""The celebration of a finished world, and the ending that follows the last."""

from abc import abstractmethod
from dataclasses import replace
from functools import partial

from pygame import FRect, Surface

from game.maze import Level, counted
from game.maze.pack_info import ExtraMode
from game.maze.packs import Entry
from game.maze.run import MOST_STARS
from game.maze.tiles import TileKind, kinds_of
from game.session.modes import PackLevel
from game.session.star_totals import StarTotal, StarTotals
from game.session.worlds import (
    World,
    credit_of,
    ending_of,
    main_path,
    side_paths,
    world_in,
    worlds_of,
)
from game.ui.drawing import celebration
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.celebration import CelebrationPicture, Medal, grouped_medals
from game.ui.drawing.emblems import emblem_of
from game.ui.drawing.looks import ending_palette, world_palette
from game.ui.drawing.theme import GOLD, TEXT
from game.ui.scenes.base.card import MARGIN, Card, opener
from game.ui.scenes.base.scene import Context
from game.ui.scenes.select.extra_modes import extra_mode_actions, levels_action, map_action
from game.ui.scenes.select.other_packs import leave_actions
from game.ui.widgets.actions import ACCEPT_KEYS, Action
from game.ui.widgets.figures import THINKING, Figure, draw_figures
from game.ui.widgets.frame import LOW_SCREEN
from game.ui.widgets.gestures import Drag

KINDS_IN_CAMPAIGN_ORDER = TileKind.GATE, TileKind.CURRENT, TileKind.TUNNEL, TileKind.ICE
FIGURES_HEIGHT = 52
LEAST_WIDTH_FOR_SIDE = 540  # on a narrower screen the picture is over the card
CARD_WIDTH, LOW_CARD_WIDTH, MOST_FOR_CARD = 460, 540, 0.7  # the last is a share of the width
WIDEST, LEAST_CARD_HEIGHT, LEAST_FOR_PICTURE = 1160, 330, 0.42


def celebrate(context: Context) -> None:
    """Shows the celebration that is due, if one is."""
    milestones, pack = context.session.milestones, context.session.pack
    world = milestones.due(pack)
    if world is None:
        return
    milestones.note_celebrated()
    if milestones.brings_ending(pack, world):
        Ending(context, world).open()
    else:
        WorldFinished(context, world, milestones.following(pack, world)).open()


def ending_preview(context: Context) -> Action:
    """Shows a designer the ending, as the main path's last world would bring it."""
    last = main_path(context.session.pack)[-1]
    return Action("ending", "Ending", opener(Ending, context, last), "spark")


class Celebration(Card):
    """A card with totals, beside a picture that fills the screen."""

    columns = 2

    def __init__(self, context: Context, title: str, body: str = "") -> None:
        super().__init__(context, title, body)
        self.body_colour = TEXT
        self._pack = self.session.pack  # as it is now: it may change on disk meanwhile
        self._all = _levels(self._pack.entries)
        self._star_totals = StarTotals(self.session)
        self._star_totals.look_up(self._all)
        self.jobs.start("stars", self._star_totals.rate(self._all))
        self._age = 0.0
        self._still: Surface | None = None  # the part of the picture that keeps still
        self._still_area = self.middle
        context.sound("fanfare")

    @abstractmethod
    def picture(self) -> CelebrationPicture: ...

    @abstractmethod
    def figures(self) -> list[Figure]: ...

    def update(self, seconds: float) -> None:
        if self._age < celebration.SECONDS:
            passed = celebration.SECONDS if self.context.less_motion else seconds
            self._age = min(self._age + passed, celebration.SECONDS)
            self.stale = True

    def drag_end(self, drag: Drag, cancelled: bool) -> None:
        """A tap on the picture does not close it."""

    def content_height(self, screen: FRect) -> float:
        return FIGURES_HEIGHT

    def room(self, screen: FRect) -> FRect:
        room = super().room(screen)
        if _is_side_by_side(screen):
            wanted = LOW_CARD_WIDTH if screen.height < LOW_SCREEN else CARD_WIDTH
            right = min(room.right, room.centerx + WIDEST / 2)
            room.width = min(wanted, room.width * MOST_FOR_CARD)
            room.right = right
        else:
            height = max(room.height * (1 - LEAST_FOR_PICTURE), LEAST_CARD_HEIGHT)
            room = room.clip(room.move(0, max(room.height - height, 0)))
        return room

    def paint_backdrop(self, canvas: Canvas) -> None:
        area = canvas.rect.copy()
        if _is_side_by_side(area):
            area.left = area.right - self.room(area).right
            area.width = self.card.left - area.left
        else:
            area.height = self.card.top
        area.inflate_ip(-MARGIN, -MARGIN)
        if self._still and (self._still.size, self._still_area) == (canvas.surface.size, area):
            canvas.surface.blit(self._still)
        else:
            self._picture.draw_still(canvas, area)
            self._still, self._still_area = canvas.surface.copy(), area
        age = celebration.SECONDS if self.context.less_motion else self._age
        self._picture.draw_motion(canvas, area, age)

    def refresh(self) -> None:
        super().refresh()
        self._picture, self._figures = self.picture(), self.figures()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        draw_figures(canvas, self.content.move(0, -MARGIN / 2), self._figures)

    def status(self) -> str:
        figures = " ".join(f"{figure}." for figure in self._figures)
        return f"{super().status()} {figures}"


class WorldFinished(Celebration):
    def __init__(self, context: Context, world: World, following: Entry | None) -> None:
        """`following` is the next level that is unsolved, or None after a side path."""
        ahead = world_in(context.session.pack, following.world) if following else None
        lines = [_award(world), _introduce(ahead)] if ahead else [_award(world)]
        super().__init__(context, f"{world.title} complete!", "\n".join(lines))
        self._prize = emblem_of(self._pack.info, world.folder)
        self.palette = world_palette(self._pack.info, world.folder)
        self._own, self._following = _levels(world.entries), following

    def actions(self) -> list[Action]:
        if self._following is None:
            back = map_action(self.context)
            return [
                levels_action(self.context),
                replace(back, keys=(*back.keys, *ACCEPT_KEYS, "n"), primary=True),
            ]
        play = partial(self.go.play, PackLevel.of(self._following))
        onward = Action("onward", "Next world", play, "right", (*ACCEPT_KEYS, "n"), primary=True)
        return [levels_action(self.context), map_action(self.context), onward]

    def picture(self) -> CelebrationPicture:
        earned = [self._star_totals.stars(level) or 0 for level in self._own]
        medals = [Medal(self.palette, stars, stars == MOST_STARS) for stars in earned]
        return CelebrationPicture(
            self.palette, "pedestal", "star", grouped_medals(medals), self._prize
        )

    def figures(self) -> list[Figure]:
        total = self._star_totals.total
        return [_stars("Stars", total(self._own)), _stars("All worlds", total(self._all))]


class Ending(Celebration):
    def __init__(self, context: Context, finished: World | None = None) -> None:
        """`finished` is the world whose relic has just been won, unless this is seen again."""
        session = context.session
        has_all = all(session.milestones.has_relic(side) for side, _ in side_paths(session.pack))
        super().__init__(context, "Every chest is found!" if has_all else "The end of the path!")
        self.palette = ending_palette(self._pack.info)
        self._award = _award(finished) if finished else ""
        self._prize = emblem_of(self._pack.info, (finished or main_path(self._pack)[-1]).folder)

    def refresh(self) -> None:
        super().refresh()
        total = self._star_totals.total(self._all)
        if not total.counted:
            left = "Counting the stars..."
        elif total.is_perfect:
            left = "And every star is yours."
        else:
            left = f"{counted(total.most_stars - total.stars, 'star')} still to win."
        lines = [self._award, ending_of(self._pack), left, credit_of(self._pack)]
        self.body = "\n".join(filter(None, lines))

    def actions(self) -> list[Action]:
        modes = ExtraMode.DAILY, ExtraMode.ENDLESS, ExtraMode.EDITOR
        context = self.context
        leave = leave_actions(context) if self.session.is_play_through else []
        first, *rest = *(leave or extra_mode_actions(context, *modes)), levels_action(context)
        return [replace(first, keys=(*first.keys, *ACCEPT_KEYS), primary=True), *rest]

    def picture(self) -> CelebrationPicture:
        medals = []
        for world in worlds_of(self._pack):
            total = self._star_totals.total(_levels(world.entries))
            palette = world_palette(self._pack.info, world.folder)
            medals.append(Medal(palette, total.stars, total.is_perfect))
        return CelebrationPicture(self.palette, "heap", "coin", grouped_medals(medals), self._prize)

    def figures(self) -> list[Figure]:
        total = self._star_totals.total(self._all)
        results = [self._star_totals.results[level] for level in self._all]
        unaided = [result for result in results if result and not result.helped]
        return [
            _stars("Stars", total),
            Figure("Without help", f"{len(unaided)}/{len(results)}"),
            Figure("Steps", f"{total.steps:,}"),
        ]


def _award(world: World) -> str:
    return f"Relic won: {world.relic.rstrip('.')}."


def _introduce(world: World) -> str:
    present = kinds_of(tile for entry in world.entries for tile in entry.level.tiles)
    names = [kind.plural for kind in KINDS_IN_CAMPAIGN_ORDER if kind in present]
    words = f"Next is {world.title}: {counted(len(world.entries), 'level')}"
    if len(names) > 1:
        return f"{words}, with {', '.join(names[:-1])} and {names[-1]}."
    return f"{words}, with {names[0]}." if names else f"{words}."


def _stars(name: str, total: StarTotal) -> Figure:
    return Figure(name, f"{total.stars}/{total.most_stars}" if total.counted else THINKING, GOLD)


def _levels(entries: tuple[Entry, ...]) -> list[Level]:
    return [entry.level for entry in entries]


def _is_side_by_side(screen: FRect) -> bool:
    return screen.width >= max(screen.height, LEAST_WIDTH_FOR_SIDE)
