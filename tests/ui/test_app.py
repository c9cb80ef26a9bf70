"""The loop that the desktop and the browser share."""

import asyncio
from random import Random

import pygame
import pytest

from game.session.files import File
from game.ui.host import Link
from tests.support.desk import Desk
from tests.support.tour import SIZES, tour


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


def test_an_unexpected_error_shows_a_message_and_loses_nothing(desk, monkeypatch):
    desk.walk("DD")

    async def stop_at_the_message():
        desk.app.router.running = "Something went wrong" not in desk.status

    monkeypatch.setattr(desk.scene, "update", lambda _: 1 / 0)
    monkeypatch.setattr(desk.host, "next_frame", stop_at_the_message)
    asyncio.run(desk.app.run())
    desk.press("return", "1")
    assert "Steps 2" in desk.status
