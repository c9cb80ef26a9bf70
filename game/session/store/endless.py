"""The player's run of Endless and best score, as they are stored: one record, of a bounded size."""

from dataclasses import asdict

from game.maze import InputError, Level, format_level, parse_level
from game.session.attempt import Attempt
from game.session.endless_state import Stage
from game.session.store.merging import EXPEDITION_KEY, merge_expeditions, stage_in
from game.session.store.places import Places
from game.session.store.progress import Progress, grid_key
from game.session.store.records import Records
from game.session.store.schema import Record, blank


class Expedition:
    def __init__(self, records: Records, places: Places, progress: Progress) -> None:
        self._records, self._places, self._progress = records, places, progress

    @property
    def stage(self) -> Stage | None:
        """Where the latest run stands, if there has been one."""
        record = self._read()
        return stage_in(record) if record else None

    @property
    def best_before(self) -> int:
        """The best score of any run but the latest."""
        record = self._read()
        return int(record["best"]) if record else 0

    @property
    def best(self) -> int:
        stage = self.stage
        return max(self.best_before, stage.score if stage else 0)

    def stage_on(self, level: Level) -> Stage | None:
        """The stage, if this is its maze."""
        stage = self.stage
        return stage if stage and maze_of(stage).rows == level.rows else None

    def follow(self, attempt: Attempt) -> None:
        """Charges for an attempt, if it is on the run's maze, however the player came to that."""
        run = attempt.run
        if stage := self.stage_on(run.level):
            after = stage.after(run.moves, attempt.helped, run.won)
            self._records.write(EXPEDITION_KEY, **asdict(after))

    def go_on_to(self, stage: Stage) -> None:
        """Records a run's next maze, or the first of a new run, which ends the one before."""
        arriving = blank(EXPEDITION_KEY) | asdict(stage)
        before = self.stage
        if before and before.seed != stage.seed:
            arriving["ended"] = [before.seed]
        self._add(arriving)

    def _add(self, arriving: Record) -> None:
        here = self._records.read(EXPEDITION_KEY)
        merged = merge_expeditions(here, arriving) if here else arriving
        self._records.write(EXPEDITION_KEY, **merged)

    def _read(self) -> Record | None:
        record = self._records.read(EXPEDITION_KEY)
        if record and not _is_sound(stage_in(record)):
            self._records.set_aside(EXPEDITION_KEY)
            record = None
        if inherited := self._inherit(above=record["inherited"] if record else 0):
            self._add(inherited)
            return self._records.read(EXPEDITION_KEY)
        return record

    def _inherit(self, above: int) -> Record | None:
        """The place that 1.0.0 kept, as a run with a new purse, if it is past a maze's number."""
        place = self._places.last_endless()
        if place is None or place.level is None or not place.name.isdecimal():
            return None
        level, number = place.level, int(place.name)
        if number <= above:
            return None
        finished = self._progress.best(level) is not None
        text, chests = format_level(level), len(level.chests)
        stage = Stage(grid_key(level), number, text, chests, par=0, finished=finished)
        return blank(EXPEDITION_KEY) | asdict(stage) | {"inherited": number}


def maze_of(stage: Stage) -> Level:
    return parse_level(stage.level, "saved.maze")


def _is_sound(stage: Stage) -> bool:
    try:
        maze_of(stage)
    except InputError:
        return False
    return stage.number >= 1
