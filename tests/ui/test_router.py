"""Resuming, and following what changes in storage or on disk."""

import sys

from game.session.files import File
from game.session.modes import PackLevel
from game.session.play.game import Game
from game.session.store import exports
from game.ui.router import EDITOR_MODULES
from tests.support.desk import Desk, win
from tests.support.memory import CAMPAIGN, Memory
from tests.support.slow import SAMPLE_BEST


def test_a_solved_level_that_was_reopened_stays_open_after_a_reload(desk, tmp_path):
    win(desk)
    desk.press("l", "1")
    assert Desk(tmp_path).status.startswith("Three Doors. Steps 0. Par 12")


def test_a_resumed_win_is_shown_over_the_finished_picture(desk, tmp_path):
    win(desk)
    before = desk.pixels()
    again = Desk(tmp_path)
    again.wait(3)
    assert "2 stars" in again.status
    header = 1280 * 56 * 3
    assert again.pixels()[:header] == before[:header]


def test_a_second_window_catches_up(desk, tmp_path):
    Game(Desk(tmp_path).app.session, PackLevel.of(CAMPAIGN.entries[0])).walk("DDL")
    desk.host.poll()
    desk.wait()
    assert "Steps 3" in desk.status and desk.scene.john.state.cell == (2, 3)


def test_an_import_shows_at_once(desk):
    other = Memory().tab()
    Game(other, PackLevel.of(CAMPAIGN.entries[0])).walk("DDL")
    desk.press("escape")
    desk.host.incoming.append(File("progress.json.txt", exports.export(other.records)))
    desk.wait()
    assert desk.status == "Progress imported. It brought 1 run."
    desk.press("return")
    assert "Steps 3" in desk.status


def test_the_error_shown_is_that_of_the_file_being_played(tmp_path):
    (pack := tmp_path / "pack").mkdir()
    for name, text in {"a.maze": "@?$", "b.maze": "@.$"}.items():
        (pack / name).write_text(text)
    desk = Desk(tmp_path, pack)
    (pack / "b.maze").write_text("@.?$")
    desk.host.poll()
    desk.wait()
    assert "b.maze:1:3" in desk.reported.status


def test_progress_and_place_survive_a_restart(desk, tmp_path):
    desk.walk(SAMPLE_BEST)
    desk.wait(3)
    desk.press("return", "up")
    before = desk.status
    again = Desk(tmp_path)
    assert again.status == before and "Steps 1" in before and "Three Doors" not in before
    again.press("l", "left", "left")
    assert "Three Doors 3 stars, best 12" in again.status


def test_a_level_on_disk_is_followed_and_a_broken_save_keeps_the_last_good_one(tmp_path):
    def save(text):
        file.write_text(text)
        desk.host.poll()
        desk.wait()

    (file := tmp_path / "mine.maze").write_text("@.$")
    desk = Desk(tmp_path, file)
    save("@...$")
    assert "Par 4" in desk.status
    save("@..?$")
    assert "Par 4" in desk.status and desk.app.session.pack.errors[0].startswith(
        "mine.maze:1:4: unknown"
    )
    save("@#$")
    assert (
        "cannot reach the chest at row 1, column 3" in desk.status
        and not desk.app.session.pack.errors
    )


def test_the_editor_is_imported_a_part_a_frame_once_a_menu_is_open(desk, monkeypatch):
    imported = []
    monkeypatch.setattr("game.ui.router.import_module", imported.append)
    desk.wait(0.2)
    assert not imported
    desk.press("l")
    desk.wait(2)
    assert imported == list(EDITOR_MODULES)
    desk.press("e")
    assert set(imported) <= set(sys.modules)
