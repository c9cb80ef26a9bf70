"""Keys, held and typed, on their way to a scene."""

import pygame

from game.maze import Level
from tests.support.desk import start
from tests.support.slow import SAMPLE_BEST, SAMPLE_WORSE

FIELD = Level(("@" + "." * 29, *["." * 30] * 28, "." * 29 + "$"))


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


def test_a_button_keeps_the_focus_when_its_label_changes(desk):
    desk.walk(SAMPLE_WORSE)
    desk.wait(3)
    desk.press("v")
    for _ in desk.scene.buttons:
        if not desk.status.endswith("Button: Play."):
            desk.press("tab")
    desk.press("return")
    assert desk.status.endswith("Button: Pause.")
