"""What the screen shows of a pack and its report, as pictures and as words."""

from game.design.packs.grids import Flag
from game.maze import counted
from game.maze.packs import Pack, numbered_title
from game.session.packs.pack_draft import PackDraft
from game.session.worlds import world_title
from game.ui.drawing.emblems import emblem_of
from game.ui.drawing.theme import BAD, FAINT, GOOD
from game.ui.scenes.packs.ordering import Item
from game.ui.widgets.figures import THINKING
from game.ui.widgets.packs.curve import Curve, Stretch
from game.ui.widgets.packs.tiles import LevelTile, Summary, WorldHeading, warning_colour


class Glance:
    """One state of a pack. Its report fills in as `report.work_out` runs."""

    def __init__(self, pack: PackDraft) -> None:
        self.worlds, self.report, self.info = pack.worlds, pack.report, pack.info_with_worlds
        self.outline = pack.outline
        self._worlds = {world.key: world for world in self.worlds}
        self._levels = {name: pack.level(name) for name in pack.outline.levels}
        folders = dict(zip(self._worlds, (each.folder for each in self.info.worlds), strict=True))
        as_played = Pack(pack.title, (), info=self.info)
        self.titles = {key: world_title(as_played, folder) for key, folder in folders.items()}
        self.emblems = {key: emblem_of(self.info, folder) for key, folder in folders.items()}
        self._broken = len(pack.broken)
        self._read_report()

    @property
    def is_behind(self) -> bool:
        return self._checked != self.report.checked

    def catch_up(self) -> None:
        """Takes on what the report has found meanwhile."""
        if self.is_behind:
            self._read_report()

    def _read_report(self) -> None:
        self._checked = self.report.checked
        self._tiles: dict[str, LevelTile] = {}
        self.summary = self._summarise()

    def _summarise(self) -> Summary:
        if not (self._levels or self._broken):
            return Summary("No levels yet", "info", FAINT)
        if not self.report.done:
            return Summary(f"Checked {self._checked} of {len(self._levels)}", "clock", FAINT)
        flags = tuple(flag for _, _, flag in self.report.flags())
        if count := len(flags) + self._broken:
            colour = BAD if self._broken else colour_of(flags)
            return Summary(counted(count, "flag"), "alert", colour)
        return Summary("No flags", "check", GOOD)

    def level_title(self, name: str) -> str:
        return self.outline.level_title(name, self._levels[name])

    def tile(self, world: str, name: str) -> LevelTile:
        if name not in self._tiles:
            self._tiles[name] = self._make_tile(world, name)
        return self._tiles[name]

    def _make_tile(self, world: str, name: str) -> LevelTile:
        done, difficulty, flags = self.report.level(name)
        if flags:
            note = flags[0].kind.value + (f" +{len(flags) - 1}" if flags[1:] else "")
        elif difficulty:
            note = f"{difficulty.grade.title()} ({difficulty.score})"
        else:
            note = "" if done else THINKING
        level, number = self._levels[name], self._worlds[world].levels.index(name) + 1
        title = f"{number}. {level.title}" if level.title else numbered_title(number)
        return LevelTile(level, title, note, colour_of(flags), self.emblems[world].palette)

    def heading(self, key: str) -> WorldHeading:
        world = self._worlds[key]
        note = counted(len(world.levels), "level") + (", side path" if world.info.side else "")
        warning = colour_of(self.report.world(key)) if self.has_levels else ""
        return WorldHeading(self.emblems[key], self.titles[key], note, warning)

    def shown(self, item: Item) -> LevelTile | WorldHeading:
        return self.tile(item.world, item.level) if item.level else self.heading(item.world)

    @property
    def has_levels(self) -> bool:
        return bool(self._levels)

    def curve(self) -> Curve:
        stretches = []
        for world in self.worlds:
            rated = (self.report.level(name).difficulty for name in world.levels)
            scores = [difficulty.score if difficulty else None for difficulty in rated]
            stretches.append(Stretch(scores, self.emblems[world.key].palette, world.info.side))
        return Curve(stretches)

    @property
    def size(self) -> str:
        return f"{counted(len(self.worlds), 'world')}, {counted(len(self._levels), 'level')}"


def colour_of(flags: tuple[Flag, ...]) -> str:
    """The colour that marks something with these flags, if it has any."""
    return warning_colour(any(flag.kind.stops_publishing for flag in flags)) if flags else ""
