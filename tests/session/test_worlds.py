"""The main path and side paths, and what a player has done on them."""

from dataclasses import replace

import pytest

from game.maze import Level
from game.maze.pack_info import PackInfo, WorldInfo
from game.maze.packs import Entry, Pack
from game.session.modes import PackLevel, Standalone
from game.session.modes.mode import Destination
from game.session.modes.resuming import current_entry, last_visit
from game.session.play.game import Game
from game.session.store import exports
from game.session.worlds import ending_of, entry_after, main_path, side_paths, worlds_of
from tests.support.memory import Memory


def pack_of(*folders):
    """A pack with two levels in each folder. Those whose names start with `side` are side paths."""
    names = [f"{folder}/{folder}-{letter}" for folder in folders for letter in "ab"]
    entries = [Entry(name, Level(("@$" + "#" * n,))) for n, name in enumerate(names)]
    worlds = [WorldInfo(folder, intro="Hello.", side="side" in folder) for folder in folders]
    return Pack("moon", tuple(entries), info=PackInfo(worlds=tuple(worlds)))


PACK = pack_of("side-early", "dock", "side-shed", "crater", "side-late")
EARLY, DOCK, SHED, CRATER, LATE = worlds_of(PACK)


def win(session, *entries):
    """Wins some levels, and returns the game of the last."""
    for entry in entries:
        game = Game(session, PackLevel.of(entry))
        game.walk("R")
    return game


def test_a_side_path_branches_from_the_main_world_before_it_or_else_the_first():
    assert main_path(PACK) == [DOCK, CRATER]
    assert side_paths(PACK) == [(EARLY, DOCK), (SHED, DOCK), (LATE, CRATER)]
    assert DOCK.relic == "Treasure of Dock" and "on the main path" in ending_of(PACK)


def test_next_stays_on_its_own_path():
    assert entry_after(PACK, DOCK.entries[-1]) == CRATER.entries[0]
    assert entry_after(PACK, SHED.entries[0]) == SHED.entries[1]
    session = Memory().tab(PACK)
    for world in EARLY, SHED, CRATER, LATE:
        assert win(session, world.entries[-1]).mode.onward(session) is Destination.LEVEL_SELECT


def test_the_ending_waits_for_skipped_levels_and_not_for_side_paths():
    session = Memory().tab(PACK)
    milestones = session.milestones
    game = win(session, DOCK.entries[0], *CRATER.entries)
    assert milestones.due(PACK) == CRATER and not milestones.brings_ending(PACK, CRATER)
    assert milestones.following(PACK, CRATER) == DOCK.entries[1]
    milestones.note_celebrated()
    last = "That was the last level. The ending is 1 level away."
    assert game.mode.remarks(session, game.run) == [last]
    game = win(session, LATE.entries[1])
    assert game.mode.remarks(session, game.run) == []
    win(session, DOCK.entries[1])
    assert milestones.due(PACK) == DOCK and milestones.brings_ending(PACK, DOCK)
    win(session, LATE.entries[0])
    assert milestones.due(PACK) == LATE and not milestones.brings_ending(PACK, LATE)


def test_a_finished_side_path_wins_its_relic_and_leads_back_to_the_map():
    session = Memory().tab(PACK)
    win(session, DOCK.entries[0], *SHED.entries)
    assert list(filter(session.milestones.has_relic, worlds_of(PACK))) == [SHED]
    assert session.milestones.following(PACK, SHED) is None


@pytest.mark.parametrize("folders", [["dock"], ["side-one"], ["side-one", "side-two"]])
def test_a_pack_of_one_world_or_only_of_side_paths_is_a_main_path_with_an_ending(folders):
    pack = pack_of(*folders)
    session = Memory().tab(pack)
    assert [world.folder for world in main_path(pack)] == folders and not side_paths(pack)
    win(session, *pack.entries)
    assert session.milestones.brings_ending(pack, session.milestones.due(pack))


def test_an_intro_is_due_until_it_is_seen_here_or_on_another_device():
    here, elsewhere = Memory(), Memory().tab(PACK)
    here.tab(PACK).intros.note_seen(DOCK)
    elsewhere.intros.note_seen(SHED)
    here.tab(PACK).import_progress(exports.export(elsewhere.records))
    assert list(filter(here.tab(PACK).intros.is_due, worlds_of(PACK))) == [EARLY, CRATER, LATE]
    assert here.tab(replace(PACK, name="mars")).intros.is_due(DOCK)
    assert not here.tab(PACK).intros.is_due(CRATER._replace(intro=""))


def test_john_stands_at_the_last_level_of_the_pack_that_was_open():
    storage = Memory()
    assert (
        current_entry(storage.tab(PACK)) == last_visit(storage.tab(PACK)).entry == DOCK.entries[0]
    )
    PackLevel.of(SHED.entries[1]).note_place(storage.tab(PACK))
    assert current_entry(storage.tab(PACK)) == SHED.entries[1]
    for row in "$@", "$.@":
        Standalone(Level((row,))).note_place(storage.tab(PACK))
    assert current_entry(storage.tab(PACK)) == SHED.entries[1]
    assert current_entry(storage.tab(replace(PACK, entries=DOCK.entries))) == DOCK.entries[0]
    assert current_entry(storage.tab(replace(PACK, entries=()))) is None


def test_lessons_follow_any_main_path_but_hide_no_words_and_spare_a_designer():
    session, first = Memory().tab(PACK), PackLevel.of(DOCK.entries[0])
    lessons = [PackLevel.of(entry).lesson(session) for entry in PACK.entries]
    assert lessons == [None, None, 0, 1, None, None, 2, 3, None, None]
    assert replace(first, level=replace(first.level, note="Mine.")).lesson(session) is None
    assert first.lesson(Memory().tab(replace(PACK, live=True))) is None
