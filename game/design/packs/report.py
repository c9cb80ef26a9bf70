"""A pack at a glance: each level's difficulty, and what a designer should look at."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.design.difficulty import Difficulty
from game.design.packs.grids import Flag, FlagKind, GridCheck, Rows, check_of
from game.design.packs.outline import DraftWorld, Outline
from game.maze import Level
from game.maze.colours import contrast
from game.maze.pack_file.reading import LEAST_CONTRAST
from game.maze.pack_info import Colours, WorldLook
from game.maze.tiles import TileKind, kinds_of
from game.solver import Job

GENTLE_GRADES = "easy", "medium"  # those of a level that can introduce a tile
TAUGHT = TileKind.GATE, TileKind.ICE, TileKind.CURRENT, TileKind.TUNNEL  # a key comes with its gate


class LevelReport(NamedTuple):
    done: bool  # until then it has no difficulty, and may gain flags
    difficulty: Difficulty | None  # with `score`, `grade` and `par`; None if it cannot be rated
    flags: tuple[Flag, ...]  # the gravest first


class PackReport:
    """The report on one state of a pack. It can be read at any time, and `work_out` fills it in.
    Grids that any report has checked are not checked again."""

    def __init__(self, outline: Outline, levels: Mapping[str, Level]) -> None:
        """`levels` has each of the outline's levels, by its draft's name."""
        self._outline, self._levels = outline, levels
        self._checks = {name: check_of(levels[name].rows) for name in outline.levels}
        self._between: dict[str, list[Flag]] | None = None

    @property
    def checked(self) -> int:
        """How many levels are done."""
        return sum(check.done for check in self._checks.values())

    @property
    def done(self) -> bool:
        return self.checked == len(self._checks)

    def work_out(self) -> Job[None]:
        """Checks the levels in order. `checked` tells when there is more to show."""
        for check in self._checks.values():
            if not check.done:
                yield from check.work_out()
            self._between = None

    def level(self, name: str) -> LevelReport:
        """The report on a level, by its draft's name."""
        if self._between is None:
            self._between = {}
            for flagged, flag in (*self._repeats(), *self._unintroduced()):
                self._between.setdefault(flagged, []).append(flag)
        check = self._checks[name]
        flags = [*check.flags, *self._between.get(name, ())]
        flags.sort(key=lambda flag: list(FlagKind).index(flag.kind))
        return LevelReport(check.done, check.difficulty if check.done else None, tuple(flags))

    def world(self, key: str) -> tuple[Flag, ...]:
        """The flags of a world itself, without those of its levels."""
        world = self._outline.world(key)
        return tuple(_world_flags(world)) if world else ()

    def flags(self) -> list[tuple[DraftWorld, str | None, Flag]]:
        """Every flag so far, in the pack's order, with its world and its level's name, if any."""
        found: list[tuple[DraftWorld, str | None, Flag]] = []
        for world in self._outline.worlds:
            found += [(world, None, flag) for flag in _world_flags(world)]
            found += [(world, name, f) for name in world.levels for f in self.level(name).flags]
        return found

    def _repeats(self) -> Iterator[tuple[str, Flag]]:
        """A flag for each level that has the shape of an earlier one."""
        firsts: dict[Rows, str] = {}
        for name, check in self._checks.items():
            if check.shape and (first := firsts.setdefault(check.shape, name)) != name:
                is_copy = self._levels[first].rows == self._levels[name].rows
                but = "" if is_copy else ", but for a turn, a flip or its letters"
                yield name, Flag(FlagKind.REPEAT, f"It is the same as {self._called(first)}{but}.")

    def _called(self, name: str) -> str:
        level, outline = self._levels[name], self._outline
        called = f'"{outline.level_title(name, level)}"'
        world = None if level.title else outline.world_of(name)
        return f"{called} of world {outline.worlds.index(world) + 1}" if world else called

    def _unintroduced(self) -> Iterator[tuple[str, Flag]]:
        """A flag for each level where a player first meets a tile that it does not introduce.
        A side path may be skipped, so what is met there counts only there."""
        worlds = [world for world in self._outline.worlds if world.levels]
        main = [world for world in worlds if not world.info.side] or worlds
        # A side path that is listed before any main world branches from the first of them.
        in_turn = main[:1] + [world for world in worlds if world is not main[0]]
        met_on_main: set[TileKind] = set()
        for world in in_turn:
            met = met_on_main if world in main else set(met_on_main)
            for name in world.levels:
                kinds = kinds_of(self._levels[name].tiles)
                new = [kind for kind in TAUGHT if kind in kinds - met]
                met.update(new)
                if sentence := _why_no_introduction(new, self._checks[name]):
                    yield name, Flag(FlagKind.UNINTRODUCED, sentence)


def _why_no_introduction(new: list[TileKind], check: GridCheck) -> str | None:
    """A level introduces a tile if no other is new there, and it is easy or medium."""
    if not new:
        return None
    *others, last = (kind.plural for kind in new)
    if others:
        names = f"{', '.join(others)} and {last}"
        return f"It uses {names} before any level introduces them: bring in one at a time."
    if check.done and check.difficulty and check.difficulty.grade not in GENTLE_GRADES:
        grade = check.difficulty.grade
        return f"It is the first level with {last}, and is {grade}: put an easier one before it."
    return None


def _world_flags(world: DraftWorld) -> Iterator[Flag]:
    if not world.levels:
        yield Flag(FlagKind.EMPTY_WORLD, "It has no levels, so it is left out of the game.")
    if flag := contrast_flag(world.info.look):
        yield flag


def contrast_flag(look: WorldLook) -> Flag | None:
    has_both = isinstance(look, Colours) and look.wall and look.floor
    if isinstance(look, Colours) and has_both and contrast(look.wall, look.floor) < LEAST_CONTRAST:
        sentence = "Its wall and floor are hard to tell apart: make one lighter or darker."
        return Flag(FlagKind.LOW_CONTRAST, sentence)
    return None
