"""Results and runs under way. Only moves are stored; steps and stars are worked out from them."""

from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from game.maze import Level, MoveError, Run
from game.session.records import Records, digest

ONE_DAY = timedelta(days=1)


class Result(NamedTuple):
    """A run, and whether the player had help with it."""

    run: Run
    helped: bool = False


def grid_key(level: Level) -> str:
    """A name for a grid, which a new title or file name does not change."""
    return digest("\n".join(level.rows))


class Progress:
    def __init__(self, records: Records) -> None:
        self._records = records

    def best(self, level: Level) -> Result | None:
        """The best finished run. Of two equally short, the one without help."""
        results = self._results(level)
        return min(results, key=lambda result: (result.run.steps, result.helped), default=None)

    def finish(self, result: Result) -> None:
        """Records a finished run. The best with help and the best without are both kept."""
        level = result.run.level
        self._write_results(level, [*self._results(level), result])

    def under_way(self, level: Level) -> Result:
        """The run in progress, which at first has no steps."""
        key = f"run/{grid_key(level)}"
        if record := self._records.read(key):
            try:
                return Result(Run.of(level, record["moves"]), record["helped"])
            except MoveError:
                self._records.set_aside(key)
        return Result(Run.of(level))

    def keep(self, result: Result) -> None:
        """Records the run in progress."""
        key = f"run/{grid_key(result.run.level)}"
        self._records.write(key, moves=result.run.moves, helped=result.helped)

    def solved_daily(self, day: date) -> bool:
        return self._records.read(f"daily/{day}") is not None

    def finish_daily(self, day: date, run: Run) -> None:
        """Records the first run that finishes a day's maze."""
        if not self.solved_daily(day):
            self._records.write(f"daily/{day}", moves=run.moves)

    def streak(self, today: date) -> int:
        """Daily mazes solved on days in a row, up to today or, while it is unsolved, yesterday."""
        day = today if self.solved_daily(today) else today - ONE_DAY
        days = 0
        while self.solved_daily(day):
            days += 1
            day -= ONE_DAY
        return days

    def _results(self, level: Level) -> list[Result]:
        """The stored results that replay to a finish. If any does not, the record is set aside."""
        key = f"best/{grid_key(level)}"
        record = self._records.read(key)
        if record is None:
            return []
        stored = [(moves, False) for moves in record["unaided"]]
        stored += [(moves, True) for moves in record["helped"]]
        results = []
        for moves, helped in stored:
            with suppress(MoveError):
                run = Run.of(level, moves)
                if run.complete:
                    results.append(Result(run, helped))
        if len(results) < len(stored):
            self._records.set_aside(key)
            self._write_results(level, results)
        return results

    def _write_results(self, level: Level, results: list[Result]) -> None:
        shortest_first = sorted(results, key=lambda result: result.run.steps)
        unaided = [result.run.moves for result in shortest_first if not result.helped]
        helped = [result.run.moves for result in shortest_first if result.helped]
        self._records.write(f"best/{grid_key(level)}", unaided=unaided[:1], helped=helped[:1])
