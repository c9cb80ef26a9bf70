"""Keys, gestures and gamepads on the desktop."""

import ctypes
import os
import re
import sys
from pathlib import Path

import pygame
import pytest

from game.hosts.desktop.keys import key_of
from game.session.modes import Standalone
from game.ui.pointers import DOUBLE_SECONDS
from tests.support.desk import Desk
from tests.support.levels import FIELD

GAME_CONTROLLER, OTHER_JOYSTICK = 1, 0  # SDL's types


@pytest.fixture
def field(desk):
    desk.app.router.play(Standalone(FIELD))
    desk.wait()
    return desk


def moves(desk):
    desk.wait()
    return desk.scene.game.run.moves


def strike(desk, key, scancode, mod=0):
    for kind in pygame.KEYDOWN, pygame.KEYUP:
        desk.send(kind, key=key, scancode=scancode, mod=mod)
    desk.wait()


def strike_on_pad(desk, digit, lock=pygame.KMOD_NUM):
    strike(desk, getattr(pygame, f"K_KP{digit}"), getattr(pygame, f"KSCAN_KP_{digit}"), lock)


def click(desk, at, **count):
    desk.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1, **count)
    desk.send(pygame.MOUSEBUTTONUP, pos=at, button=1)
    desk.wait(0.1)


def finger(desk, kind, number, x, y):
    desk.send(kind, finger_id=number, x=x, y=y)


@pytest.mark.parametrize(
    "counts", [({}, {}), ({"clicks": 1}, {"clicks": 2})], ids=["timed", "told"]
)
def test_the_second_half_of_a_double_click_does_nothing_on_a_new_screen(desk, counts):
    first, second = counts
    desk.press("l", "e", "e")
    at = desk.app.context.canvas.pixels(desk.scene.button("mirror").rect).center
    click(desk, at, **first)
    mirrored = desk.scene.editing.level
    click(desk, at, **second)
    assert desk.scene.editing.level == mirrored
    desk.wait(DOUBLE_SECONDS)
    click(desk, at, **first)
    assert desk.scene.editing.level != mirrored


def test_both_halves_of_a_double_click_count_on_one_screen(field):
    field.walk("LLL")
    for clicks in 1, 2:
        click(field, field.scene.button("undo").rect.center, clicks=clicks)
    assert moves(field) == "L"


def test_a_pinch_does_not_carry_into_the_next_level(field):
    finger(field, pygame.FINGERDOWN, 1, 0.4, 0.5)
    finger(field, pygame.FINGERDOWN, 2, 0.6, 0.5)
    field.wait()
    field.app.router.play(Standalone(FIELD))
    field.wait()
    tile = field.scene.board.camera.tile
    finger(field, pygame.FINGERMOTION, 2, 0.9, 0.5)
    assert moves(field) == "" and field.scene.board.camera.tile == tile


def test_a_press_is_dropped_when_the_window_loses_the_focus(field):
    at = field.scene.board.centre((4, 6))
    field.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
    field.send(pygame.WINDOWFOCUSLOST)
    field.send(pygame.MOUSEBUTTONUP, pos=at, button=1)
    assert moves(field) == ""


def test_shortcuts_go_by_place_on_a_layout_with_other_letters(field):
    strike(field, ord("ц"), pygame.KSCAN_W)
    strike(field, ord("ф"), pygame.KSCAN_A)
    strike(field, ord("я"), pygame.KSCAN_Z, pygame.KMOD_LCTRL)
    assert moves(field) == "U"
    field.press("l", "e")
    for letter, place, title in ("ы", pygame.KSCAN_S, "Save"), ("щ", pygame.KSCAN_O, "Open"):
        strike(field, ord(letter), place, pygame.KMOD_LCTRL)
        assert field.status.startswith(title)
        field.press("escape")


@pytest.mark.parametrize(
    ("system", "lock"), [("linux", 0), ("linux", pygame.KMOD_NUM), ("darwin", 0)]
)
def test_the_number_pad_walks_whatever_num_lock_says(field, monkeypatch, system, lock):
    monkeypatch.setattr(sys, "platform", system)
    for digit in 8, 4, 5, 2, 6:
        strike_on_pad(field, digit, lock)
    assert moves(field) == "ULDR"


def test_with_num_lock_the_pad_neither_restarts_nor_picks_a_level(field):
    field.walk("U")
    strike_on_pad(field, 7)
    assert moves(field) == "U"
    field.press("l")
    select = field.scene
    for digit in range(1, 10):
        strike_on_pad(field, digit)
        assert field.scene is select


def test_in_text_the_number_pad_has_digits():
    event = pygame.Event(
        pygame.KEYDOWN, key=pygame.K_KP4, scancode=pygame.KSCAN_KP_4, mod=pygame.KMOD_NUM
    )
    assert key_of(event).name(typing=True) == "4"


def test_digits_need_no_shift_on_a_french_layout(desk):
    desk.press("l")
    strike(desk, ord("é"), pygame.KSCAN_2)
    assert desk.status.startswith("Garden Rake")


@pytest.mark.skipif(sys.platform != "linux", reason="finds SDL through /proc")
def test_a_pad_whose_cross_is_buttons_and_one_that_sdl_has_no_table_for(field, monkeypatch):
    """SDL's virtual pads. The first is numbered as a PlayStation's and a Switch's are."""
    sdl = ctypes.CDLL(re.search(r"/\S*libSDL2-2\S*", Path("/proc/self/maps").read_text())[0])
    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p

    def flick(setter, number, value):
        for each in value, 0:
            setter(pad, number, each)
            field.wait()

    index = sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, 6, 15, 0)
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    field.wait()
    for button in "DPAD_UP", "DPAD_LEFT", "DPAD_LEFT", "B":
        flick(sdl.SDL_JoystickSetVirtualButton, getattr(pygame, f"CONTROLLER_BUTTON_{button}"), 1)
    flick(sdl.SDL_JoystickSetVirtualAxis, 1, 30_000)
    assert moves(field) == "ULD"
    flick(sdl.SDL_JoystickSetVirtualButton, pygame.CONTROLLER_BUTTON_START, 1)
    assert field.status.startswith("Treasure Maze")
    field.press("escape")
    sdl.SDL_JoystickDetachVirtual(index)

    index = sdl.SDL_JoystickAttachVirtual(OTHER_JOYSTICK, 2, 8, 1)
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    field.wait()
    flick(sdl.SDL_JoystickSetVirtualHat, 0, pygame.HAT_RIGHT)
    sdl.SDL_JoystickDetachVirtual(index)
    assert moves(field) == "ULDR"


def test_windows_is_told_to_scale_before_the_display_starts(tmp_path, monkeypatch):
    seen, start = [], pygame.display.init
    monkeypatch.delenv("SDL_WINDOWS_DPI_SCALING", raising=False)

    def note_and_start():
        seen.append(os.environ.get("SDL_WINDOWS_DPI_SCALING"))
        start()

    monkeypatch.setattr(pygame.display, "init", note_and_start)
    assert Desk(tmp_path).host._window.minimum_size == (320, 280)
    assert seen[0] == "1"
