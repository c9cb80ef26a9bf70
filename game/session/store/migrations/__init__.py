"""Turns what earlier releases stored into today's records, on loading and on import.

No other module knows an old form. A field that is only missing gets its default from `schema`.
"""

import json
from dataclasses import asdict
from datetime import date

from game.maze import Level, format_level, parse_level
from game.session.endless_state import EndlessState
from game.session.store.dailies import winning_run
from game.session.store.merging import ENDLESS_KEY, ending
from game.session.store.places import as_recent
from game.session.store.progress import Progress, grid_key
from game.session.store.records import Records
from game.session.store.schema import Record, blank, kind_of
from game.solver import Job

FIRST_ENDLESS_KEY = "place/endless"  # the furthest maze reached: all that 1.0.0 kept of Endless
ANY_MAZE = 1_000_000  # further than any series gets
FIRST_RUN_MARK = "from_1_0"  # a field that an import adds to a run that 1.0.0 stored


def migrate(records: Records) -> None:
    """Brings storage up to date, but for `restore_daily_grids`. A second call changes nothing."""
    if endless := records.read(ENDLESS_KEY):
        records.write(ENDLESS_KEY, **migrated(ENDLESS_KEY, endless, records)[ENDLESS_KEY])
    for key, place in records.read_all("place/").items():
        for new_key, record in migrated(key, place, records).items():
            records.merge(new_key, record)


def migrated(key: str, record: Record, records: Records) -> dict[str, Record]:
    """The records, by key, that stand for one of any release. `records` is where they will go."""
    if key == ENDLESS_KEY:  # 1.1.0 marked a free maze by a par of 0, and an ending by a seed
        ended = [entry if " " in entry else ending(entry, ANY_MAZE) for entry in record["ended"]]
        return {key: record | {"free": record["par"] == 0, "ended": ended}}
    if key == FIRST_ENDLESS_KEY:
        return as_recent(record) | _endless_from(record, records)
    if kind_of(key) == "place":  # 1.0.0 had no list of recent levels
        return as_recent(record) | {key: record}
    return {key: record}


def imported(key: str, text: str, record: Record, records: Records) -> dict[str, Record]:
    """As `migrated`, for a record from an export. It will be stored with every field, so a run
    from 1.0.0 is marked for `begun_daily`."""
    if kind_of(key) == "run" and _is_first_run(text):
        record = record | {FIRST_RUN_MARK: True}
    return migrated(key, record, records)


def begun_daily(records: Records, day: date) -> Job[Level | None]:
    """The maze that 1.0.0 gave for a day, if it has a run. That release stored no date with a
    run, so the maze must be generated, which is done only if one of its runs is unfinished."""
    grids = {
        key.removeprefix("run/")
        for key in records.keys("run/")
        if records.read(key) and _is_first_run(records.text(key) or "{}")
    }
    unfinished = {grid for grid in grids if records.read(f"best/{grid}") is None}
    if not unfinished:
        return None
    from game.session.store.migrations.first_dailies import first_daily  # loads the generator

    level = yield from first_daily(day)
    return level if grid_key(level) in unfinished else None


def restore_daily_grids(records: Records) -> Job[None]:
    """Gives each daily result from 1.0.0, which stored only moves, the grid that its day had.
    That means generating the maze again, so this is a job."""
    for key, record in records.read_all("daily/").items():
        if record["level"]:
            continue
        from game.session.store.migrations.first_dailies import first_daily  # loads the generator

        try:
            day = date.fromisoformat(key.removeprefix("daily/"))
        except ValueError:
            continue
        level = yield from first_daily(day)
        if winning_run(level, record["moves"]) and records.read(key) == record:
            records.write(key, level=format_level(level))


def _is_first_run(text: str) -> bool:
    """Whether 1.0.0 stored the valid run in some text. It kept no earlier runs."""
    stored = json.loads(text)
    return "earlier" not in stored or FIRST_RUN_MARK in stored


def _endless_from(place: Record, records: Records) -> dict[str, Record]:
    """A series that starts with a new purse on a place's maze, which is free. Nothing if a place
    as far on was migrated before: that series may have ended since."""
    try:
        level, number = parse_level(place["level"], "saved.maze"), int(place["name"])
    except ValueError:  # which an InputError is too
        return {}
    if number <= (records.read(ENDLESS_KEY) or blank(ENDLESS_KEY))["inherited"]:
        return {}
    finished = Progress(records).best(level) is not None
    text, chests = format_level(level), len(level.chests)
    state = EndlessState(grid_key(level), number, text, chests, 0, finished=finished, free=True)
    return {ENDLESS_KEY: blank(ENDLESS_KEY) | asdict(state) | {"inherited": number}}
