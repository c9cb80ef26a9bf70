"""The packs that the player has opened."""

import json
from dataclasses import replace

import pytest

from game.maze import Result, Run
from game.maze.packs import Pack
from game.session.modes import PackLevel
from game.session.modes.resuming import last_visit
from game.session.store import exports
from tests.support.memory import CAMPAIGN, Memory, import_into
from tests.support.packs.small import corridor, small_pack

PACK = small_pack((1, 2, 3))


def turn_to(session, pack, in_place_of=None):
    session.switch_pack(session.shelf.put(pack, in_place_of))
    return session


def solve(session, steps):
    session.progress.finish(Result(Run.of(corridor(steps), "R" * steps)))


def test_a_pack_and_the_place_in_it_outlast_a_restart_and_so_does_the_way_back(storage):
    session = storage.tab()
    own, other = PackLevel.of(CAMPAIGN.entries[4]), PackLevel.of(PACK.entries[2])
    own.note_place(session)
    other.note_place(turn_to(session, PACK))
    session = storage.tab()
    assert (session.pack.entries, session.pack.info) == (PACK.entries, PACK.info)
    assert last_visit(session) == other
    session.switch_pack(None)
    assert last_visit(storage.tab()) == own


def test_levels_on_the_command_line_come_before_the_shelf(storage):
    turn_to(storage.tab(), PACK)
    live = replace(CAMPAIGN, live=True)
    assert storage.tab(live).pack is live


def test_progress_on_a_packs_levels_is_its_own_and_on_others_is_shared(storage):
    session = turn_to(storage.tab(), PACK)
    solve(session, 1)
    solve(session, 9)
    assert session.progress.best(corridor(1))
    for other in None, session.shelf.put(small_pack(title="Other")):
        session.switch_pack(other)
        assert session.progress.best(corridor(1)) is None
        assert session.progress.best(corridor(9))


@pytest.mark.parametrize(
    ("pack", "is_version"),
    [
        (small_pack((1, 5, 6, 7)), True),
        (replace(small_pack((3,), "ISLANDS"), name="islands (1)"), True),
        (small_pack((5, 6)), False),
        (small_pack((1, 2, 3), title="Remix"), False),
        (small_pack((1, 2, 3), author="Bob"), False),
    ],
)
def test_another_version_has_the_title_the_author_and_a_grid(storage, pack, is_version):
    shelf = storage.tab().shelf
    shelved = shelf.put(PACK)
    assert shelf.find(pack) is None
    assert shelf.other_version(pack) == (shelved if is_version else None)
    assert shelf.find(replace(PACK, name="renamed")) == shelved


def test_a_new_version_keeps_the_results_and_the_old_can_come_back_beside_it(storage):
    session = turn_to(storage.tab(), PACK)
    solve(session, 1)
    turn_to(session, small_pack((1, 5)), in_place_of=session.shelved)
    assert session.progress.best(corridor(1))
    assert len(session.shelf.packs()) == 1
    session.shelf.put(PACK)
    assert sorted(len(each.pack.entries) for each in session.shelf.packs()) == [2, 3]


def test_a_removed_pack_is_gone_but_has_its_progress_if_it_is_opened_again(storage):
    session = turn_to(storage.tab(), PACK)
    solve(session, 1)
    session.shelf.remove(session.shelved)
    assert storage.tab().pack is CAMPAIGN
    assert turn_to(storage.tab(), PACK).progress.best(corridor(1))


def test_an_export_carries_packs_with_their_progress_and_the_later_version_wins(storage):
    session = turn_to(storage.tab(), PACK)
    old, elsewhere = Memory(storage.texts), Memory()
    solve(turn_to(session, small_pack((1, 5)), session.shelved), 5)
    import_into(elsewhere, old)
    assert "1 played pack" in elsewhere.tab().import_progress(exports.export(session.records))
    import_into(elsewhere, old)
    [shelved] = elsewhere.tab().shelf.packs()
    assert shelved == session.shelved
    assert elsewhere.tab().solved_in(shelved) == 1


def test_a_pack_can_be_played_on_a_full_disk_and_is_stored_once_there_is_room(storage):
    session = storage.tab()
    storage.full = True
    assert turn_to(session, PACK).pack.entries == PACK.entries
    assert "cannot save" in session.notices[0]
    storage.full = False
    session.records.retry()
    assert storage.tab().pack.entries == PACK.entries


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[1, 2, 3, 4, 5]",
        Pack("empty", ()).to_json(),
        PACK.to_json().replace('"Ada"', "7"),
        PACK.to_json().replace('"mine"', '["red"]'),
        PACK.to_json().replace('"mine"', '"moon"'),
        PACK.to_json().replace("@.$", "@A$"),
        PACK.to_json().replace("@.$", "..$"),
    ],
    ids=range(8),
)
def test_a_damaged_pack_is_set_aside_and_the_sites_own_opens(storage, text):
    key = turn_to(storage.tab(), PACK).shelved.key
    storage.texts[key] = json.dumps({"version": 1, "pack": text})
    session = storage.tab()
    assert session.pack is CAMPAIGN
    assert session.shelf.is_empty()
    assert session.records.keys("aside/")
