"""What the analysis says of one grid, whatever pack it is in."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from game.design.analysis.judgement import Judge
from game.design.analysis.orders import in_time
from game.design.analysis.wording import piece_with_place
from game.design.difficulty import Difficulty
from game.design.edits import mirror, rotate
from game.maze import InputError, Level, counted, flaws, place
from game.maze.tiles import GATE_OF, KEY_OF, KEYS, TUNNELS
from game.solver import Deadline, Job, Solver, Unsolvable

MOST_GRIDS_KEPT = 4096
SECONDS_A_LEVEL = 5.0  # for one with too many chests for its analysis to be exact
QUARTER_TURNS = 4
TIE = "Orders of its chests tie for par. Move a chest, or try Suggestions in the editor."

Rows = tuple[str, ...]


class FlagKind(Enum):
    """Each value is a short label. The gravest come first."""

    FLAWED = "Has a defect"
    UNWINNABLE = "Cannot be won"
    NO_CHEST = "No chest"
    EMPTY_WORLD = "No levels"
    LOW_CONTRAST = "Low contrast"
    REPEAT = "Repeat"
    UNINTRODUCED = "Not introduced"
    TIE = "Tie"
    IDLE_TILE = "Idle tile"
    UNDECIDED = "Not checked"

    @property
    def stops_publishing(self) -> bool:
        return self in (FlagKind.FLAWED, FlagKind.UNWINNABLE, FlagKind.NO_CHEST)


class Flag(NamedTuple):
    kind: FlagKind
    sentence: str


class GridCheck:
    """Its findings are None or empty until it is `done`."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.done = False
        self.shape: Rows | None = None
        self.difficulty: Difficulty | None = None
        self.flags: list[Flag] = []

    def work_out(self) -> Job[None]:
        """It may be dropped, and begun again."""
        level = Level(self._rows)
        self.shape = shape_of(level)
        yield
        try:
            self.flags = yield from self._find_flags(level)
        except Unsolvable as error:
            self.flags = [Flag(FlagKind.UNWINNABLE, f"It cannot be won. {error}.")]
        except InputError as error:
            self.flags = [Flag(FlagKind.UNDECIDED, f"{error}.")]
        self.done = True

    def _find_flags(self, level: Level) -> Job[list[Flag]]:
        if found := flaws(level):
            cause = f"{found[0].cause_on_board}, at {place(found[0].cell)}"
            return [Flag(FlagKind.FLAWED, f"It cannot be played: {cause}.")]
        if not level.chests:
            return [Flag(FlagKind.NO_CHEST, "It has no chest, so there is nothing to do.")]
        judge, deadline = Judge(Solver(level)), Deadline(SECONDS_A_LEVEL)
        orders = yield from judge.analysis.find_orders(deadline.half())
        yield from in_time(level, deadline, judge.analysis.find_traps(deadline))
        self.difficulty = judge.analysis.difficulty
        idle = yield from in_time(level, deadline, judge.idle_tiles())
        flags = []
        if orders.best_orders > 1:
            flags.append(Flag(FlagKind.TIE, TIE))
        if idle:
            others = f", or {counted(len(idle) - 1, 'other piece')}" if len(idle) > 1 else ""
            sentence = f"Par is the same without {piece_with_place(level, idle[0])}{others}."
            flags.append(Flag(FlagKind.IDLE_TILE, sentence))
        if idle is None:
            flags.append(Flag(FlagKind.UNDECIDED, "It has too many chests to be checked in full."))
        return flags


@lru_cache(maxsize=MOST_GRIDS_KEPT)
def check_of(rows: Rows) -> GridCheck:
    """The one check of a grid, so that it is worked out once however its level is moved."""
    return GridCheck(rows)


def shape_of(level: Level) -> Rows:
    """A canonical form: the same for levels that differ only by turns, flips, and which letters
    and digits their keys and tunnels have."""
    forms = []
    for _ in range(QUARTER_TURNS):
        level = rotate(level)
        forms += [_relettered(level), _relettered(mirror(level))]
    return min(forms)


def _relettered(level: Level) -> Rows:
    """The rows, with keys and tunnels named in the order that they are first met."""
    met = sorted(level.tiles, key=level.cells.index)
    keys = dict.fromkeys(KEY_OF.get(tile, tile) for tile in met if KEY_OF.get(tile, tile) in KEYS)
    names = dict(zip(keys, KEYS, strict=False))
    names |= {GATE_OF[old]: GATE_OF[new] for old, new in names.items()}
    names |= dict(zip((tile for tile in met if tile in TUNNELS), TUNNELS, strict=False))
    table = str.maketrans(names)
    return tuple(row.translate(table) for row in level.rows)
