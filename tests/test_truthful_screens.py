"""The screens lose nothing, and say only what is so."""

from dataclasses import replace
from datetime import date

import pygame
import pytest

from benchmarks.mazes import maze
from game.maze import Level, Run, format_level, read_level
from game.maze.links import from_link
from game.session.files import File
from game.session.modes import Daily, PackLevel, Standalone
from game.session.play import coach
from game.session.play.game import Game
from game.session.store import exports
from game.ui.drawing.theme import GOLD
from game.ui.host import Link
from tests.desk import Desk
from tests.memory import CAMPAIGN, Memory
from tests.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE


def win(desk, moves=SAMPLE_WORSE):
    desk.walk(moves)
    desk.wait(3)


def edit_file(desk, file, text):
    file.write_text(text)
    desk.press("l", "e")
    desk.send(pygame.DROPFILE, file=str(file))
    desk.wait(0.1)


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


def test_recent_levels_lead_back_to_a_run(desk):
    desk.app.router.play(Standalone(Level(("@...$",), title="Mine")))
    desk.press("right", "right", "l", "1")
    desk.click("Levels", "Recent", "1. Mine")
    assert desk.status.startswith("Mine. Steps 2")


def test_the_help_mark_is_drawn_in_play(desk):
    def gold_beside_the_steps():
        surface = desk.app.context.canvas.surface
        return sum(
            surface.get_at((x, y)) == pygame.Color(GOLD) for x in range(830, 960) for y in range(56)
        )

    assert gold_beside_the_steps() == 0
    desk.press("h")
    assert gold_beside_the_steps() > 20 and "With help" in desk.status


@pytest.mark.parametrize(
    "labels",
    [
        ["Review", "Show the best route", "Back", "Close", "Undo"],
        ["Close", "Menu", "Edit a copy", "Levels", "1. Three Doors", "Undo", "Undo"],
    ],
)
def test_going_on_after_seeing_the_route_is_marked(desk, labels):
    win(desk)
    desk.click(*labels)
    assert "Steps 13" in desk.status and "With help" in desk.status


def test_a_challenge_carries_the_help_mark(desk):
    desk.press("g")
    desk.wait(5)
    desk.click("Challenge")
    code = desk.scene.box.text
    assert from_link(code) == (Run.of(SAMPLE, SAMPLE_BEST), True)
    desk.host.incoming.append(Link(code))
    desk.wait()
    assert "Steps 0" in desk.status and "did this in 12 steps, with help" in desk.status


def test_a_dailys_result_stays_in_reach(desk):
    desk.app.router.play(Daily(SAMPLE, date.today()))
    win(desk, SAMPLE_BEST)
    desk.click("Try again", "Menu", "Copy result")
    assert desk.status.startswith("Today's result") and "12 steps" in desk.scene.box.text


@pytest.mark.parametrize(("row", "cause"), [("@#$", "cannot reach"), ("@..", "no chest")])
def test_a_level_that_nobody_can_win_is_shared_only_after_a_warning(desk, row, cause):
    desk.app.router.edit(desk.app.session.drafts.of(Level((row,))))
    desk.click("Files and sharing", "Share")
    assert cause in desk.status
    desk.click("Share it anyway")
    assert row in desk.scene.box.text


def test_the_error_shown_is_that_of_the_file_being_played(tmp_path):
    (pack := tmp_path / "pack").mkdir()
    for name, text in {"a.maze": "@?$", "b.maze": "@.$"}.items():
        (pack / name).write_text(text)
    desk = Desk(tmp_path, pack)
    (pack / "b.maze").write_text("@.?$")
    desk.host.poll()
    desk.wait()
    assert "b.maze:1:3" in desk.reported.status


def test_a_long_note_is_kept_whole(desk):
    level = replace(SAMPLE, note="word " * 100)
    desk.app.router.edit(desk.app.session.drafts.of(level))
    desk.click("Level", "Note", "OK")
    assert desk.scene.session.drafts.open().level == level


def test_generating_can_be_undone_after_a_reload(desk, tmp_path):
    desk.app.router.edit(desk.app.session.drafts.of(SAMPLE))
    desk.click("Level", "Generate", "Generate")
    again = Desk(tmp_path)
    assert again.scene.editing.level.width == 13
    again.press("z")
    assert again.scene.editing.level == SAMPLE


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


def test_an_unproven_par_says_how_far_from_proven_it_is(desk, monkeypatch):
    monkeypatch.setattr(coach, "PATIENCE_SECONDS", 0)
    desk.app.router.play(Standalone(maze("open", 50, 200, 1)))
    while (par := desk.scene.game.coach.par) is None:
        desk.app.frame(0)
    assert f"Best known {par.steps}" in desk.status and f"at least {par.bound}." in desk.status
