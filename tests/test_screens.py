"""The game's screens, in the loop that the desktop and the browser share."""

import asyncio
from collections import Counter
from itertools import accumulate
from random import Random

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.mazes import maze
from game.maze import Level, Run, format_level, neighbour, read_level
from game.maze.links import to_fragment
from game.session.files import File
from game.session.modes import Standalone
from game.ui.drawing.ground.lanes import BEST, Lane
from game.ui.host import Link
from tests.desk import Desk
from tests.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE, wander
from tests.tour import SIZES, tour

FIELD = Level(("@" + "." * 29, *["." * 30] * 28, "." * 29 + "$"))


def start(desk, level):
    desk.app.router.play(Standalone(level))
    desk.wait()


@pytest.mark.parametrize("screen", range(0, 28, 2))
def test_random_input_crashes_no_screen(tmp_path, monkeypatch, screen):
    monkeypatch.chdir(tmp_path)
    random, size = Random(screen), SIZES[screen // 2 % len(SIZES)]
    desk = Desk(tmp_path, size=size)
    for index, _ in enumerate(tour(desk)):
        if index == screen:
            break
    assert index == screen
    keys = [
        *"zyrhcbglmpvtefwasd01234=-",
        "tab",
        "return",
        "space",
        "escape",
        "backspace",
        "shift+tab",
        "ctrl+s",
        "end",
    ]
    keys += ["up", "down", "left", "right", "shift+right", "shift+down"] * 4
    for _ in range(700):
        x, y = random.random(), random.random()
        at = random.choice(
            [(x * size[0], y * size[1]), random.choice(desk.scene.buttons).rect.center]
        )
        match random.randrange(11):
            case 0 | 1 | 2 | 3:
                desk.key(name := random.choice(keys))
                desk.key(random.choice([name, name, "up"]), pygame.KEYUP)
            case 4 | 5:
                desk.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
                desk.send(pygame.MOUSEBUTTONUP, pos=at, button=random.choice([1, 1, 1, 3]))
            case 6:
                desk.send(
                    pygame.MOUSEMOTION, pos=at, rel=(9, -9), buttons=(0, 0, random.random() < 0.2)
                )
            case 7:
                kind = random.choice([pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP])
                desk.send(kind, finger_id=random.randrange(2), x=x, y=y)
            case 8:
                desk.send(pygame.MOUSEWHEEL, precise_y=random.uniform(-4, 4))
            case 9:
                desk.send(
                    pygame.TEXTINPUT, text=random.choice(["3", "7x5", "\u200b", "\U0001f600<b>"])
                )
            case _ if random.random() < 0.1:
                desk.host._window.size = size = random.choice([*SIZES, (1500, 280)])
            case _ if random.random() < 0.1:
                desk.host.incoming.append(
                    random.choice(
                        [
                            File("a.maze", b"@"),
                            File("b.csv", b"2,-1,1"),
                            File("c.json", b"?"),
                            Link("#v1.x"),
                        ]
                    )
                )
        if random.random() < 0.6:
            desk.app.frame(random.choice([0.016, 0.1]))
            assert desk.status


def test_keys_typed_faster_than_the_animation_all_count(desk):
    desk.walk(SAMPLE_BEST)
    assert "Steps 12" in desk.status and desk.scene.john.walking
    desk.wait(3)
    assert "3 stars" in desk.status


def test_a_held_key_repeats_evenly_and_the_last_of_two_leads(desk):
    start(desk, FIELD)
    desk.key("right")
    desk.wait(1)
    desk.key("down")
    desk.wait(1)
    desk.key("down", pygame.KEYUP)
    desk.wait(1)
    assert desk.scene.game.run.moves == "R" * 8 + "D" * 9 + "R" * 9


def test_a_held_key_does_not_carry_into_the_next_level(desk):
    desk.key("right")
    desk.wait()
    start(desk, FIELD)
    desk.wait(1)
    assert desk.scene.game.run.steps == 0


def test_wasd_go_by_position_and_shortcuts_by_letter(desk):
    start(desk, FIELD)
    desk.key("o", scancode=pygame.KSCAN_S)  # on Dvorak
    desk.key("e", scancode=pygame.KSCAN_D)
    desk.key("z", scancode=pygame.KSCAN_SLASH)
    desk.wait()
    assert desk.scene.game.run.moves == "D"


def test_a_click_walks_there_and_stops_at_the_last_chest(desk):
    start(desk, Level(("@.$..",)))
    desk.stroke((0, 4))
    assert desk.scene.game.run.moves == "RR"


def test_hints_start_from_where_john_stands(desk):
    desk.walk("DDLLLL")
    desk.press("h")
    assert "Hint: go up." in desk.status
    desk.press("c")
    assert "Next chest: 2 steps" in desk.status
    desk.press("p", "b")
    assert "Best route: 8 steps" in desk.status and "Lost 2" in desk.status
    desk.press("g")
    desk.wait(4)
    assert desk.app.session.progress.best(SAMPLE) == (Run.of(SAMPLE, SAMPLE_WORSE), True)


def test_the_review_scrubs_plays_and_tries_again(desk):
    desk.walk(SAMPLE_WORSE)
    desk.wait(3)
    desk.press("v")
    assert "At step 4 of 14. Step 5: the wrong order cost 2 steps" in desk.status
    desk.press("space")
    desk.wait(3)
    assert "At step 14" in desk.status
    desk.press("up", "right", "left", "r")
    assert desk.scene.game.attempt.result == (Run.of(SAMPLE, "DDLL"), False)


def test_a_button_keeps_the_focus_when_its_label_changes(desk):
    desk.walk(SAMPLE_WORSE)
    desk.wait(3)
    desk.press("v", *["tab"] * 5, "return")
    assert desk.status.endswith("Button: Pause.")


def test_laying_out_starts_no_work(desk):
    for _ in tour(desk):
        desk.scene.arrange(desk.app.context.canvas)
        assert not desk.scene.jobs, desk.status


def test_a_still_screen_draws_nothing(desk, monkeypatch):
    for _ in tour(desk):
        desk.wait(5)
        with monkeypatch.context() as patch:
            patch.setattr(desk.host, "present", lambda: pytest.fail(f"drew {desk.status}"))
            desk.wait(0.5)


def test_repainting_in_parts_gives_the_picture_that_painting_afresh_does(desk):
    def check():
        desk.wait(2)
        patched = desk.pixels()
        desk.scene.board.ground.forget()
        desk.scene.refresh()
        desk.wait(0.5)
        assert patched == desk.pixels()

    start(desk, level := maze("braided", 60, 6, 2))
    desk.press("b")
    for move in wander(level, Random(1), 40).moves:
        desk.walk(move)
    check()
    desk.app.router.edit(desk.app.session.drafts.of(maze("scatter", 12, 4, 1)))
    desk.wait()
    desk.stroke((1, 1), (9, 7))
    check()


@given(st.lists(st.tuples(st.integers(0, 8), st.text("UDLR", max_size=5)), max_size=6))
def test_a_lane_that_is_changed_equals_one_laid_afresh(changes):
    def pieces(lane):
        lane.advance()
        return Counter(
            {
                (cell, piece): n
                for cell, here in lane.pieces.items()
                for piece, n in here.items()
                if n
            }
        )

    lane, moves = Lane(BEST), ""
    for dropped, added in changes:
        moves = added + moves[dropped:]
        origin = moves.count("U") - moves.count("D"), moves.count("L") - moves.count("R")
        cells = tuple(accumulate(moves, neighbour, initial=origin))
        lane.show(cells)
        assert pieces(lane) == pieces(Lane(BEST, cells)) and pieces(lane).total() == len(cells)


def test_progress_and_place_survive_a_restart(desk, tmp_path):
    desk.walk(SAMPLE_BEST)
    desk.wait(3)
    desk.press("return", "up")
    before = desk.status
    again = Desk(tmp_path)
    assert again.status == before and "Steps 1" in before and "Three Doors" not in before
    again.press("l", "left", "left")
    assert "Three Doors 3 stars, best 12" in again.status


def test_an_unexpected_error_shows_a_message_and_loses_nothing(desk, monkeypatch):
    desk.walk("DD")

    async def stop_at_the_message():
        desk.app.router.running = "Something went wrong" not in desk.status

    monkeypatch.setattr(desk.scene, "update", lambda _: 1 / 0)
    monkeypatch.setattr(desk.host, "next_frame", stop_at_the_message)
    asyncio.run(desk.app.run())
    desk.press("return", "1")
    assert "Steps 2" in desk.status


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


def test_the_editor_by_keyboard_with_undo_of_everything(desk):
    desk.press("l", "e", "3", "right", "right", "space")
    assert "Par 2" in desk.status
    desk.press("1", "l", "left", "space", *["down"] * 8, "space")
    assert "cannot reach the chest at row 1, column 3" in desk.status
    drawn = desk.scene.editing.level
    desk.click("Level", "Size")
    desk.type("nonsense")
    assert "not a size" in desk.status
    desk.press("ctrl+a")
    desk.type("4x2")
    desk.click("Level", "Rotate")
    assert desk.scene.editing.level.rows == (".@", "##", ".$", "..")
    desk.press("z", "z", "t")
    assert desk.scene.game.run.level == drawn
    desk.press("t", "z")
    assert "Par 2" in desk.status


def test_a_mouse_off_the_level_leaves_the_editors_cursor_where_it_is(desk):
    desk.press("l", "e", "right", "right")
    desk.send(pygame.MOUSEMOTION, pos=(0, 0), rel=(0, 0), buttons=(0, 0, 0))
    desk.wait()
    assert desk.scene.editing.cursor == (0, 2)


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


def test_undo_in_the_middle_of_a_stroke_backs_out_of_that_alone(desk):
    desk.press("l", "e", "right", "space", "l", "down", "space", "right", "z")
    assert desk.scene.editing.level.find("#") == [(0, 1)]


def test_a_link_is_played_even_from_the_editor(desk):
    desk.press("l", "e")
    desk.host.incoming.append(Link(to_fragment(Run.of(SAMPLE))))
    desk.wait()
    assert desk.status.startswith("Three Doors. Steps 0")


def test_endless_goes_on_from_where_it_was_left(desk):
    desk.click("Levels", "Endless")
    desk.press("g")
    desk.wait(10)
    desk.click("Next maze")
    level = desk.scene.game.run.level
    desk.press("l", "1")
    desk.click("Levels", "Endless")
    assert desk.scene.game.run.level == level and level.title == "Endless 2"
