"""What players stored in the campaigns of earlier releases still finds its levels."""

import json

import pytest

from game.maze import Result
from game.maze.links import from_link
from game.session.modes import PackLevel
from game.session.modes.resuming import current_entry, last_visit
from game.session.play.game import Game
from game.session.store.progress import grid_key
from game.session.worlds import main_entries, side_paths
from tests.support.levels import RELEASE_1_1
from tests.support.memory import CAMPAIGN, Memory
from tests.support.paths import CASES_FOLDER

GAME_ID = "2f3c9b738e8a818fb8cc971d"  # in the keys that 1.1.0 gave the campaign at the address "/"
# Each level of release 1.0.0: its name there, and the link that it made for a run at par.
RELEASE_1_0 = list(map(json.loads, (CASES_FOLDER / "campaign-v1.jsonl").read_text().splitlines()))


def session_with(records):
    texts = {key: json.dumps({"version": 1, **fields}) for key, fields in records.items()}
    return Memory(texts).tab()


def results_of(cases):
    return {f"best/{case['grid']}": {"unaided": [case["moves"]]} for case in cases}


def test_the_places_links_and_results_of_1_0_still_find_their_levels():
    assert len(RELEASE_1_0) == 48
    for case in RELEASE_1_0:
        run, storage = from_link(case["link"]).run, Memory()
        Game(storage.tab(), PackLevel(run.level, case["name"])).walk(run.moves[:2])
        storage.tab().progress.finish(Result(run, helped=False))
        session = storage.tab()
        mode = last_visit(session)
        assert (mode.level.rows, mode.level.title) == (run.level.rows, run.level.title)
        assert mode.entry in CAMPAIGN.entries
        assert session.progress.resume(mode.level).run.moves == run.moves[:2]
        assert session.progress.best(mode.level).run.moves == run.moves


def test_every_level_of_1_1_is_here_with_its_place_result_and_run():
    assert len(RELEASE_1_1) == 100
    for case in RELEASE_1_1:
        place = {f"place/{GAME_ID}": {"kind": "pack", "name": case["name"]}}
        run = {f"run/{case['grid']}": {"moves": case["moves"][:2]}}
        session = session_with(place | run | results_of([case]))
        mode = last_visit(session)
        assert (grid_key(mode.level), mode.level.title) == (case["grid"], case["title"])
        assert current_entry(session) == mode.entry
        assert session.progress.resume(mode.level).run.moves == case["moves"][:2]
        assert session.progress.best(mode.level).run.moves == case["moves"]


def test_the_main_path_has_30_levels_that_1_1_lacked():
    grids = {grid_key(entry.level) for entry in main_entries(CAMPAIGN)}
    assert len(grids - {case["grid"] for case in RELEASE_1_1}) >= 30


def test_a_player_who_finished_1_1_has_the_relic_of_every_side_path():
    milestones = session_with(results_of(RELEASE_1_1)).milestones
    assert all(milestones.has_relic(world) for world, _ in side_paths(CAMPAIGN))


@pytest.mark.parametrize(
    ("folder", "is_due"), [("bonus-hoard", True), ("2-crypt", False), ("9-silver-mine", False)]
)
def test_a_celebration_left_due_by_1_1_is_held_unless_its_world_has_grown_or_gone(folder, is_due):
    solved = [case for case in RELEASE_1_1 if case["name"].startswith(folder)]
    session = session_with({f"milestone/{GAME_ID}": {"world": folder}} | results_of(solved))
    due = session.milestones.due(CAMPAIGN)
    assert (due and due.folder) == (folder if is_due else None)
    assert not session.notices
