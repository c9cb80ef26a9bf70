"""Work is never lost: not to another tab, an import, a reload or a full disk."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.design import edits
from game.maze import CHEST, InputError, Level, Run
from game.session.attempt import Result
from game.session.editor.editing import Editing
from game.session.editor.strokes import Brush
from game.session.files import File
from game.session.modes import Daily, Endless, PackLevel, Standalone
from game.session.modes.resuming import last_visit, recent_levels
from game.session.play.coach import Help
from game.session.play.game import Game
from game.session.store import draft_history, exports, schema
from game.session.store.settings import Setting
from tests.memory import CAMPAIGN, Memory, release_1_place, settle
from tests.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE, levels

FIRST, SECOND = map(PackLevel.of, CAMPAIGN.entries[:2])
HALL = Level(("@" + "." * 40 + "$",), title="Hall")


@pytest.fixture
def storage():
    return Memory()


def reloaded(storage):
    session = storage.tab()
    return Game(session, last_visit(session), resuming=True)


def endless(number):
    return Endless(Level(("@" + "." * number + "$",), title=f"Endless {number}"), number)


def import_into(storage, other):
    session = storage.tab()
    return exports.summary(exports.bring_in(session.records, exports.export(other.tab().records)))


# Two tabs.


def test_a_hint_in_a_stale_tab_keeps_the_steps_taken_in_another(storage):
    first = Game(storage.tab(), Standalone(HALL))
    first.walk("R" * 8)
    second = reloaded(storage)
    first.walk("R" * 20)
    second.toggle_help(Help.STEP)
    assert reloaded(storage).attempt.result == (Run.of(HALL, "R" * 28), True)


def test_a_tab_writes_only_the_setting_that_it_changed(storage):
    first, second = storage.tab().settings, storage.tab().settings
    first.toggle(Setting.SOUND)
    second.toggle(Setting.METER)
    for settings in second, storage.tab().settings:
        assert (settings[Setting.SOUND], settings[Setting.METER]) == (False, True)


def test_a_new_visit_opens_the_level_last_played_not_the_one_last_opened(storage):
    played = Game(storage.tab(), FIRST)
    Game(storage.tab(), SECOND)
    played.walk("D")
    assert last_visit(storage.tab()) == FIRST


def test_catching_up_writes_nothing(storage):
    game, other = Game(storage.tab(), FIRST), Game(storage.tab(), FIRST)
    editing = Editing(storage.tab(), storage.tab().drafts.of(SAMPLE))
    other.walk("DD")
    storage.tab().drafts.open().change(HALL)
    before = dict(storage.texts)
    game.sync()
    editing.sync()
    assert (game.run.moves, editing.level) == ("DD", HALL) and storage.texts == before


# Playing.


def test_every_level_that_was_opened_can_be_found_again(storage):
    challenge = Standalone(SAMPLE, Result(Run.of(SAMPLE, SAMPLE_BEST), helped=True))
    modes = [Standalone(HALL), challenge, Daily(SECOND.level, date(2027, 1, 1)), endless(2)]
    for mode in *modes, FIRST:
        Game(storage.tab(), mode)
    assert list(recent_levels(storage.tab())) == modes[::-1]


def test_a_restart_can_be_undone_after_a_reload(storage):
    game = Game(storage.tab(), FIRST)
    game.walk("DDL")
    game.restart()
    game = reloaded(storage)
    game.undo()
    assert game.run.moves == "DDL"


def test_a_win_on_a_full_disk_is_saved_once_there_is_room(storage):
    game = Game(storage.tab(), FIRST)
    storage.full = True
    game.walk(SAMPLE_BEST)
    storage.full = False
    Game(storage.tab(), FIRST).walk(SAMPLE_WORSE)
    game.session.records.retry()
    assert storage.tab().progress.best(SAMPLE).run.moves == SAMPLE_BEST
    assert not game.session.records.unsaved() and "is saved" in game.session.notices[-1]


def test_a_record_survives_a_new_field_and_keeps_one_that_it_does_not_know(monkeypatch):
    stored = {"version": 1, "sound": False, "meter": False, "trail": True, "later": 7}
    storage = Memory({"settings": json.dumps(stored)})
    monkeypatch.setitem(schema.DEFAULTS["settings"], "music", True)
    storage.tab().settings.toggle(Setting.CALM)
    assert json.loads(storage.texts["settings"]) == stored | {"calm": True, "music": True}
    assert list(storage.texts) == ["settings"]


def test_an_import_keeps_the_further_of_the_two_and_says_what_it_brought(storage):
    other = Memory()
    Game(other.tab(), FIRST).walk("DDLL")
    Game(other.tab(), endless(5))
    other.texts["place/endless"] = release_1_place(endless(5))
    Game(other.tab(), Standalone(HALL)).walk("RRR")
    other.tab().settings.toggle(Setting.SOUND)
    Game(storage.tab(), endless(1))
    Game(storage.tab(), FIRST).walk("DU")
    storage.tab().settings.toggle(Setting.METER)

    assert import_into(storage, other) == (
        "It brought 2 runs, 2 recent levels, your place in Endless, settings."
    )
    session, game = storage.tab(), reloaded(storage)
    assert Endless.reached(session) == endless(5)
    assert set(recent_levels(session)) == {endless(1), endless(5), Standalone(HALL)}
    assert [session.settings[setting] for setting in Setting] == [False, True, True, False]
    assert game.run.moves == "DDLL"
    for _ in range(5):
        game.undo()
    assert game.run.moves == "DU"


def test_an_export_from_release_1_brings_its_custom_level(storage):
    place = {"version": 1, "kind": "loose", "name": "", "level": "title: Mine\n@.$", "rival": ""}
    Game(storage.tab(), FIRST)
    (key,) = storage.texts
    import_into(storage, Memory({key: json.dumps(place)}))
    assert [mode.level.title for mode in recent_levels(storage.tab())] == ["Mine"]


def test_an_export_is_known_under_any_name(storage):
    assert exports.is_export(File("progress.json.txt", exports.export(storage.tab().records)))
    assert not exports.is_export(File("a.txt", b"title: treasure-maze-progress\n@$"))


# The help mark, and dailies.


def test_going_on_from_a_reviewed_run_is_helped_but_the_win_is_not(storage):
    game = Game(storage.tab(), FIRST)
    game.walk(SAMPLE_WORSE)
    game.note_help()
    assert not game.attempt.helped and not game.session.progress.best(SAMPLE).helped
    game = reloaded(storage)
    game.undo()
    assert game.attempt.helped
    game.restart()
    assert not game.attempt.helped


def test_a_challenge_starts_afresh_and_the_old_run_is_an_undo_away(storage):
    Game(storage.tab(), FIRST).walk("DDL")
    game = Game(storage.tab(), Standalone(SAMPLE, Result(Run.of(SAMPLE, SAMPLE_BEST))))
    assert game.run.steps == 0
    game.undo()
    assert game.run.moves == "DDL"


def test_a_daily_knows_its_date_and_shows_its_best_result(storage):
    day = date.today() - timedelta(days=3)
    game = Game(storage.tab(), Daily(SAMPLE, day))
    game.show_help(Help.STEP)
    game.walk(SAMPLE_BEST)
    game.restart()
    game.walk(SAMPLE_WORSE)
    assert game.mode.share_text(game.session, settle(game).coach.par) == (
        f"Result of {day}",
        f"Treasure Maze {day}: 12 steps, par 12 ★★★, with help, played late",
    )
    assert "joins no streak" in game.mode.remarks(game.session, game.run)[0]


# Designing.


def test_editing_a_copy_leaves_the_original_draft(storage):
    drafts = storage.tab().drafts
    drafts.of(HALL).change(SAMPLE)
    drafts.of(SAMPLE)
    drafts.of(SAMPLE).change(replace(SAMPLE, title="Copy"))
    assert [listing.title for listing in drafts.listed()] == ["Copy", "Three Doors"]


@given(st.lists(levels(solvable=False), min_size=1, max_size=5), st.text(max_size=5))
def test_every_change_can_be_undone_and_redone_after_a_reload(changes, title):
    storage = Memory()
    draft, seen = storage.tab().drafts.of(SAMPLE), [SAMPLE]
    for level in changes:
        draft.change(replace(level, title=title))
        if draft.level != seen[-1]:
            seen.append(draft.level)
    for travel, expected in ("undo", seen[-2::-1]), ("redo", seen[1:]):
        for level in expected:
            getattr(storage.tab().drafts.open(), travel)()
            assert storage.tab().drafts.open().level == level


def test_a_stored_history_is_bounded_and_a_damaged_one_is_dropped(storage):
    draft = storage.tab().drafts.of(edits.paint(Level.blank(256, 256), [(255, 255)], CHEST))
    for _ in range(12):
        draft.change(edits.flip(draft.level))
    stored = storage.tab().drafts.open()
    assert 6 <= len(stored.past) < 12 and sum(map(len, stored.past)) <= draft_history.MOST_STORED
    stored.past[-1] = "0 0 nonsense"
    stored.undo()
    assert stored.level == draft.level and not stored.past


def test_a_level_too_large_to_open_again_is_refused(storage):
    draft = storage.tab().drafts.of(SAMPLE)
    with pytest.raises(InputError, match="1 MB"):
        draft.change(replace(SAMPLE, note="x" * 10**6))
    assert storage.tab().drafts.open().level == SAMPLE


@pytest.mark.parametrize(
    ("columns", "row"),
    [([], "@.#.#"), ([2], "@$#.#"), ([2, 3], "@.#$#"), ([2, 3, 4], "@.#$#"), ([3, 1], "@$#.#")],
)
def test_the_chest_pen_erases_a_chest_or_drags_it_and_harms_no_wall(storage, columns, row):
    session = storage.tab()
    editing = Editing(session, session.drafts.of(Level(("@$#.#",))))
    editing.brush = Brush.CHEST
    editing.begin_stroke((0, 1))
    for column in columns:
        editing.move_cursor((0, column))
    editing.end_stroke()
    assert editing.draft.level.rows == (row,)
