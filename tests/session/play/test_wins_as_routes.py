"""A run that wins gives a level its par, where the solver finds no route or only a longer one."""

import pytest

from game.maze import Level, Result, Run
from game.session.modes import Standalone
from game.session.play.game import Game
from game.session.star_totals import StarTotals
from game.solver import Plan, Solver, Undecided, finish
from game.solver.with_tiles import engine
from tests.support.desk import start, win
from tests.support.memory import settle

TRAP, WIN = Level(("$@>.$$",), title="Trap"), "LRRRR"


@pytest.fixture(autouse=True)
def no_memory(monkeypatch):
    monkeypatch.setattr(engine, "MOST_WAYS", 0)


def test_a_win_has_a_par_a_review_and_stars_from_then_on(storage):
    game = settle(Game(storage.tab(), Standalone.of(TRAP)))
    assert isinstance(game.coach.error, Undecided)
    game.walk(WIN)
    assert (settle(game).coach.par.steps, game.coach.error) == (5, None)
    assert finish(game.review(game.run)).stars == 3
    assert settle(Game(storage.tab(), game.mode)).coach.par.steps == 5
    totals = StarTotals(storage.tab())
    totals.look_up([TRAP])
    finish(totals.rate([TRAP]))
    assert totals.stars(TRAP) == 3


@pytest.mark.parametrize("own_steps", [None, 9])
def test_par_is_no_longer_than_a_friends_run(storage, own_steps):
    game = Game(storage.tab(), Standalone.of(TRAP, challenge=Result(Run.of(TRAP, WIN))))
    if own_steps:
        game.coach.solver.learn(Solver(TRAP).start, Plan(TRAP.chests, own_steps, bound=0))
    assert (settle(game).coach.par.steps, game.coach.error) == (5, None)
    assert finish(game.review(game.mode.challenge.run)).par == 5


def test_the_result_card_comes_though_the_solver_found_no_route(desk):
    start(desk, TRAP)
    win(desk, WIN)
    assert "3 stars" in desk.status and desk.scene.button("review").action.enabled
