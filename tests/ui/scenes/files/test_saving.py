"""Saving a draft to its file."""

from dataclasses import replace

import pygame
import pytest

from game.maze import Level, format_level, parse_level, read_level
from game.session.files import File
from tests.support.desk import Desk
from tests.support.fake_browser import FakeBrowser
from tests.support.slow import SAMPLE


def test_the_editor_never_overwrites_a_changed_file_or_quits_unasked(desk, tmp_path):
    (file := tmp_path / "mine.maze").write_text(format_level(SAMPLE))
    desk.press("l", "e")
    desk.send(pygame.DROPFILE, file=str(file))
    desk.wait(0.1)
    desk.stroke((0, 1))
    desk.press("ctrl+s")
    assert read_level(file).rows[0] == "$.$#@"
    desk.stroke((0, 3))
    file.write_text("@$")
    desk.send(pygame.QUIT)
    desk.wait()
    assert desk.app.router.running
    desk.click("Save")
    assert "changed since it was opened" in desk.status and file.read_text() == "@$"
    desk.click("Save under another name")
    desk.type(str(tmp_path / "other.csv"))
    assert read_level(tmp_path / "other.csv").rows[0] == "$.$.@" and not desk.app.router.running


def test_a_draft_remembers_its_file_as_it_saw_it(desk, tmp_path):
    def drop(desk):
        desk.send(pygame.DROPFILE, file=str(file))
        desk.wait(0.1)

    (file := tmp_path / "mine.maze").write_text(format_level(SAMPLE))
    desk.press("l", "e")
    drop(desk)
    desk = Desk(tmp_path)
    desk.stroke((0, 1))
    desk.click("Levels")
    assert "Save first" in desk.status
    desk.press("escape", "ctrl+s")
    assert read_level(file).rows[0] == "$.$#@" and not Desk(tmp_path).scene.editing.draft.unsaved
    file.write_text("@$\n.")
    desk = Desk(tmp_path)
    drop(desk)
    desk.press("return", "ctrl+s")
    assert "changed since it was opened" in desk.status and file.read_text() == "@$\n."


def test_typing_a_path(desk, tmp_path):
    desk.press("l", "e", "ctrl+o")
    desk.type("~nobody-at-all/x.maze")
    assert "cannot be read" in desk.status
    desk.press("escape", "ctrl+s")
    desk.type("nowhere/xy")
    assert "not saved" in desk.status
    desk.send(pygame.TEXTINPUT, text="abd")
    desk.press("home", "delete", "right")
    desk.type("c")
    assert read_level(tmp_path / "bcd.maze") == desk.scene.editing.level


def edit_file(desk, file, text):
    file.write_text(text)
    desk.press("l", "e")
    desk.send(pygame.DROPFILE, file=str(file))
    desk.wait(0.1)


def test_saving_keeps_a_drawn_text_file_drawn(desk, tmp_path):
    edit_file(desk, file := tmp_path / "mine.txt", format_level(SAMPLE))
    desk.stroke((0, 1))
    desk.press("ctrl+s")
    assert file.read_text() == format_level(SAMPLE).replace("$#$", "$.$")


def test_saving_keeps_a_judge_files_heading_and_asks_before_dropping_a_title(desk, tmp_path):
    edit_file(desk, file := tmp_path / "mine.txt", "Round one\n1 3\n2 -1 1\n")
    desk.stroke((0, 1))
    desk.press("ctrl+s")
    assert file.read_text().startswith("Round one\n1 3\n2 0 1\n")
    desk.click("Level", "Author")
    desk.type("Zo")
    desk.press("escape", "ctrl+s")
    assert "no place for the level's author" in desk.status
    desk.click("Save as .maze", "Save")
    assert read_level(tmp_path / "mine.maze").author == "Zo"


def test_a_hint_from_the_level_menu_is_saved_and_is_not_shown_in_play(desk, tmp_path):
    edit_file(desk, file := tmp_path / "mine.maze", "note: Two.\n$.@.$\n")
    desk.click("Level", "Hint")
    desk.type("Go left")
    desk.press("escape", "ctrl+s")
    assert file.read_text() == "note: Two.\nhint: Go left\n\n$.@.$\n"
    desk.click("Test")
    assert "Two." in desk.status and "Go left" not in desk.status


def test_a_download_that_was_untitled_takes_its_later_title(desk):
    draft = desk.app.session.drafts.of(Level(("@$",)))
    draft.saved(File(draft.suggested_name, b"@$\n"))
    draft.change(replace(draft.level, title="Short Hop"))
    desk.app.router.edit(draft)
    desk.press("ctrl+s")
    assert desk.scene.box.text == "short-hop.maze"


# A file's name and text, and the name under which it can be saved once it has ice.
UNFIT = [
    ("judge.txt", "1 3\n2 0 1\n", "judge.maze"),
    ("level.dat", "@.$", "level.maze"),
    ("level", "@.$", "level.maze"),
]


@pytest.mark.parametrize(("name", "text", "saved"), UNFIT)
def test_a_download_that_its_name_cannot_hold_is_offered_as_a_maze(tmp_path, name, text, saved):
    desk = Desk(tmp_path, host=FakeBrowser)
    desk.press("l", "e", "ctrl+o")
    desk.host.choose_file(File(name, text.encode()))
    desk.press("5", "right", "space", "ctrl+s")
    assert desk.status.startswith("Save in another format") and not desk.host.files.downloads
    desk.click("Save as .maze")
    desk.press("ctrl+s")
    first, second = desk.host.files.downloads
    assert first == second and first.name == saved and parse_level(first.data).rows == ("@~$",)


@pytest.mark.parametrize(("name", "text", "saved"), UNFIT)
def test_a_file_that_cannot_hold_its_level_is_offered_as_a_maze(desk, tmp_path, name, text, saved):
    edit_file(desk, tmp_path / name, text)
    desk.press("5", "right", "space", "ctrl+s")
    assert desk.scene.box.text == str(tmp_path / saved)
    desk.type("other")
    assert read_level(tmp_path / "other.maze").rows == ("@~$",)
    assert (tmp_path / name).read_text() == text
