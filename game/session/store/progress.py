"""Results and runs under way. Only moves are stored; steps and stars are worked out from them."""

from collections.abc import Container
from contextlib import suppress

from game.maze import Level, MoveError, Result, Run
from game.session.attempt import Attempt, Snapshot
from game.session.store.dailies import winning_run
from game.session.store.first_try import UNTRIED, WON, FirstTry
from game.session.store.records import Records
from game.session.store.schema import digest, now


def grid_key(level: Level) -> str:
    """A name for a grid, which a new title or file name does not change."""
    return digest("\n".join(level.rows))


class Progress:
    def __init__(
        self, records: Records, owner: str = "", owned: Container[tuple[str, ...]] = ()
    ) -> None:
        """Progress on the `owned` grids is the `owner`'s alone, as a pack on the shelf needs."""
        self._records, self._owner, self._owned = records, owner, owned

    def best(self, level: Level) -> Result | None:
        """The best finished run. Of two equally short, the one without help."""
        results = self._results(level)
        return min(results, key=lambda result: (result.run.steps, result.helped), default=None)

    def finish(self, result: Result) -> None:
        """Records a finished run. The best with help and the best without are both kept."""
        level = result.run.level
        self._write_results(level, [*self._results(level), result])

    def under_way(self, level: Level) -> Snapshot | None:
        """The attempt in progress, if one was ever begun."""
        record = self._records.read(f"run/{self._name_of(level)}")
        if record is None:
            return None
        earlier = tuple(record["earlier"])
        return Snapshot(record["moves"], record["helped"], record["reviewed"], earlier)

    def is_begun(self, level: Level) -> bool:
        """Whether a step was ever taken on a level."""
        stored = self.under_way(level)
        return stored is not None and bool(stored.moves or stored.earlier)

    def resume(self, level: Level, unless: Snapshot | None = None) -> Attempt | None:
        """The attempt in progress, if it differs from the one given. Should it not replay whole,
        its record is set aside."""
        stored = self.under_way(level)
        if stored is None or stored == unless:
            return None
        attempt = Attempt(level, stored)
        if attempt.run.moves != stored.moves:
            self._records.set_aside(f"run/{self._name_of(level)}")
            self._write_run(attempt, FirstTry())
        return attempt

    def first_try_win(self, level: Level) -> Run | None:
        """The run that won a level at the first try, without help, if one did."""
        first_try = self._first_try(level)
        return winning_run(level, first_try.moves) if first_try.state == WON else None

    def save(self, attempt: Attempt) -> None:
        """Records an attempt as it now stands. A win is saved before it is `finish`ed."""
        self._write_run(attempt, self._first_try(attempt.run.level).after(attempt, now()))

    def _name_of(self, level: Level) -> str:
        name = grid_key(level)
        return digest(self._owner + name) if level.rows in self._owned else name

    def _first_try(self, level: Level) -> FirstTry:
        if record := self._records.read(f"run/{self._name_of(level)}"):
            return FirstTry.of(record)
        return FirstTry() if self.best(level) else UNTRIED

    def _write_run(self, attempt: Attempt, first_try: FirstTry) -> None:
        moves, helped, reviewed, earlier = attempt.snapshot
        key = f"run/{self._name_of(attempt.run.level)}"
        self._records.write(
            key,
            moves=moves,
            helped=helped,
            reviewed=reviewed,
            earlier=[*earlier],
            **first_try.fields,
        )

    def _results(self, level: Level) -> list[Result]:
        """The stored results that replay to a finish. If any does not, the record is set aside."""
        key = f"best/{self._name_of(level)}"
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
        self._records.write(f"best/{self._name_of(level)}", unaided=unaided[:1], helped=helped[:1])
