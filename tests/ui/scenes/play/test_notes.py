"""The text under the board: the rule of each new tile, a challenge, and the level's own note."""

from dataclasses import replace
from datetime import date

import pytest

from game.maze import Level, Result, Run
from game.maze.tiles import kinds_of
from game.session.modes import Daily, PackLevel, Standalone
from game.solver import solve
from game.ui.scenes.base.tile_rules import TILE_RULES
from tests.support.desk import Desk, start, win
from tests.support.levels import TILED
from tests.support.memory import CAMPAIGN
from tests.support.slow import SAMPLE, SAMPLE_BEST


def rules_on(desk):
    return {kind for kind, rule in TILE_RULES.items() if rule in desk.status}


@pytest.mark.parametrize("kind", TILE_RULES)
def test_a_rule_is_shown_until_a_level_with_its_tile_is_won(kind, desk, tmp_path):
    first, second, *_ = (each for each in CAMPAIGN.entries if kind in kinds_of(each.level.tiles))
    desk.app.router.play(PackLevel.of(first))
    assert rules_on(desk) == {kind}
    desk = Desk(tmp_path)
    assert rules_on(desk) == {kind}
    win(desk, solve(first.level).moves)
    desk = Desk(tmp_path)
    desk.app.router.play(PackLevel.of(second))
    assert not rules_on(desk)


@pytest.mark.parametrize("mode", [Standalone(TILED), Daily(TILED, date(2027, 1, 1))])
@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_any_mode_shows_the_rules_that_are_new_in_full(mode, size, tmp_path):
    desk = Desk(tmp_path, size=size)
    desk.app.router.play(mode)
    assert rules_on(desk) == set(TILE_RULES) and not desk.scene.button("about")
    start(desk, Level(("@~.$",)))
    win(desk, "RR")
    desk.app.router.play(mode)
    assert len(rules_on(desk)) == len(TILE_RULES) - 1


def test_a_challenge_keeps_the_levels_note_and_author(desk):
    level = replace(SAMPLE, note="Mind the middle.", author="A. Designer")
    desk.app.router.play(Standalone.of(level, challenge=Result(Run.of(level, SAMPLE_BEST))))
    assert "in 12 steps. Your turn. Mind the middle. (By A. Designer)" in desk.status
