"""Sharing a level or a run."""

import pytest

from game.maze import Level, Run
from game.maze.links import from_link
from game.ui.host import Link
from tests.support.memory import FIRST
from tests.support.slow import SAMPLE_BEST


def test_a_challenge_carries_the_help_mark(desk):
    desk.press("g")
    desk.wait(5)
    desk.click("Challenge")
    code = desk.scene.box.text
    assert from_link(code) == (Run.of(FIRST.level, SAMPLE_BEST), True)
    desk.host.incoming.append(Link(code))
    desk.wait()
    assert "Steps 0" in desk.status and "did this in 12 steps, with help" in desk.status


@pytest.mark.parametrize(("row", "cause"), [("@#$", "cannot reach"), ("@..", "no chest")])
def test_a_level_that_nobody_can_win_is_shared_only_after_a_warning(desk, row, cause):
    desk.app.router.edit(desk.app.session.drafts.of(Level((row,))))
    desk.click("Files and sharing", "Share")
    assert cause in desk.status
    desk.click("Share it anyway")
    assert row in desk.scene.box.text
