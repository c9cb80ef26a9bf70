"""The loop that the desktop and the browser share."""

import asyncio
from itertools import repeat

import pytest

from game.ui.scenes.base.dialogs import Waiting
from tests.support.tour import tour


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


def test_a_job_that_the_player_waits_for_gets_more_of_each_frame(desk, monkeypatch):
    given = []
    monkeypatch.setattr(type(desk.scene.jobs), "work", lambda _, seconds: given.append(seconds))
    desk.app.frame(0)
    Waiting(desk.app.context, (None for _ in repeat(None)), print).open()
    desk.app.frame(0)
    desk.app.frame(0)
    assert given[-1] > 2 * given[0]


def test_an_unexpected_error_shows_a_message_and_loses_nothing(desk, monkeypatch):
    desk.walk("DD")

    async def stop_at_the_message():
        desk.app.router.running = "Something went wrong" not in desk.status

    monkeypatch.setattr(desk.scene, "update", lambda _: 1 / 0)
    monkeypatch.setattr(desk.host, "next_frame", stop_at_the_message)
    asyncio.run(desk.app.run())
    desk.press("return", "1")
    assert "Steps 2" in desk.status
