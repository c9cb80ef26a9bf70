"""Playing and editing, with no screen."""

from dataclasses import replace
from datetime import date

import pytest

from game.maze import Level, Run
from game.maze.packs import Entry, Pack
from game.session.attempt import Attempt, Result, Snapshot
from game.session.editor.editing import Editing
from game.session.editor.strokes import Brush, Shape
from game.session.modes import Daily, Endless, PackLevel, Playtest, Standalone
from game.session.modes.resuming import last_visit
from game.session.play.coach import Help
from game.session.play.game import Game
from game.session.star_totals import StarTotals
from game.session.store.settings import Setting
from game.solver import finish
from tests.memory import CAMPAIGN, Memory, settle
from tests.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE

FIRST = PackLevel.of(CAMPAIGN.entries[0])
DAY = date(2027, 1, 2)
SAVING_MODES = [
    FIRST,
    Daily(SAMPLE, DAY),
    Endless(SAMPLE, 3),
    Standalone(SAMPLE, Result(Run.of(SAMPLE, SAMPLE_BEST), helped=True)),
]


@pytest.fixture
def storage():
    return Memory()


@pytest.fixture
def game(storage):
    return Game(storage.tab(), FIRST)


def test_undo_takes_back_one_action_and_redo_repeats_it():
    attempt = Attempt(SAMPLE, Snapshot())
    attempt.walk("D")
    attempt.walk("DLL")
    attempt.undo()
    assert attempt.run.moves == "D"
    attempt.undo()
    attempt.undo()
    attempt.redo()
    attempt.redo()
    assert attempt.run.moves == "DDLL" and not attempt.can_redo


def test_undoing_a_restart_brings_back_the_mark_of_help():
    attempt = Attempt(SAMPLE, Snapshot("DD", helped=True))
    attempt.restart()
    assert attempt.result == (Run.of(SAMPLE), False)
    attempt.walk("D")
    attempt.undo()
    attempt.undo()
    assert attempt.result == (Run.of(SAMPLE, "DD"), True)


@pytest.mark.parametrize("mode", SAVING_MODES, ids=lambda mode: type(mode).__name__)
def test_a_mode_is_resumed_with_its_run_and_keeps_its_win(storage, mode):
    Game(storage.tab(), mode).walk("DD")
    session = storage.tab()
    assert last_visit(session) == mode
    Game(session, mode, resuming=True).walk(SAMPLE_BEST[2:])
    progress = storage.tab().progress
    assert progress.best(SAMPLE).run.moves == SAMPLE_BEST
    assert session.dailies.is_solved(DAY) == isinstance(mode, Daily)


def test_a_finished_level_starts_afresh_unless_it_is_resumed(storage, game):
    game.walk(SAMPLE_BEST)
    assert Game(storage.tab(), FIRST, resuming=True).run.complete
    assert Game(storage.tab(), FIRST).run.steps == 0


def test_a_trial_starts_afresh_and_leaves_no_trace(storage, game):
    game.walk("DD")
    before = dict(storage.texts)
    Game(storage.tab(), Playtest(SAMPLE)).walk(SAMPLE_BEST)
    assert storage.texts == before


def test_each_mode_knows_what_follows_it(storage):
    session = storage.tab()
    assert finish(FIRST.following(session)) == PackLevel.of(CAMPAIGN.entries[1])
    assert finish(Endless(SAMPLE, 3).following(session)).level.title == "Endless 1"
    ends = [
        PackLevel.of(CAMPAIGN.entries[-1]),
        Daily(SAMPLE, DAY),
        Standalone(SAMPLE),
        Playtest(SAMPLE),
    ]
    assert [mode.following(session) for mode in ends] == [None] * 4


def test_a_pack_level_is_followed_through_a_new_name_or_a_new_grid():
    renamed, redrawn = Entry("new.maze", SAMPLE), Entry(FIRST.name, Level(("@$",)))
    assert FIRST.as_in(Pack("p", (renamed,))) == PackLevel.of(renamed)
    assert FIRST.as_in(Pack("p", (renamed, redrawn))) == PackLevel.of(redrawn)
    assert FIRST.as_in(Pack("p", ())) is None


@pytest.mark.parametrize(
    ("kind", "shown", "lasts"),
    [(Help.STEP, "D", 1), (Help.CHEST, "DDLLUU", 6), (Help.ROUTE, SAMPLE_BEST, 12)],
)
def test_help_shows_its_share_of_the_route_and_marks_the_run(game, kind, shown, lasts):
    game.toggle_help(kind)
    while game.coach.help:
        assert settle(game).coach.shown().moves == shown[game.run.steps :]
        game.walk(shown[game.run.steps])
    assert game.attempt.result == (Run.of(SAMPLE, SAMPLE_BEST[:lasts]), True)


def test_the_meter_counts_lost_steps_and_is_not_help(game):
    game.session.settings.toggle(Setting.METER)
    game.walk("DDLLLL")
    assert settle(game).coach.loss(game.run) == (2, True)
    assert not game.attempt.helped


def test_the_way_to_a_cell_stops_where_the_level_ends(storage):
    game = Game(storage.tab(), Standalone(Level(("@.$..#.",))))
    assert [finish(game.way_to((0, column))).moves for column in (1, 4, 5, 6)] == [
        "R",
        "RR",
        "",
        "",
    ]


def test_standings_get_their_stars_in_the_background(storage, game):
    game.walk(SAMPLE_WORSE)
    star_totals, levels = StarTotals(storage.tab()), [entry.level for entry in CAMPAIGN.entries[:3]]
    star_totals.look_up(levels)
    assert star_totals.stars(SAMPLE) is None and not star_totals.total(levels).counted
    finish(star_totals.rate(levels))
    assert star_totals.stars(SAMPLE) == 2 and star_totals.total(levels).words == "2 of 9 stars"


@pytest.mark.parametrize(
    ("brush", "shape", "rows"),
    [
        (Brush.WALL, Shape.PEN, ("@###", "...#", "...#")),
        (Brush.WALL, Shape.LINE, ("@##.", "..##", "...#")),
        (Brush.WALL, Shape.BOX, ("@###", ".#.#", ".###")),
        (Brush.WALL, Shape.FILL, ("@###", "####", "####")),
        (Brush.CHEST, Shape.PEN, ("@...", "....", "...$")),
        (Brush.JOHN, Shape.BOX, ("....", "....", "...@")),
    ],
)
def test_a_stroke_is_one_undo(storage, brush, shape, rows):
    session, blank = storage.tab(), Level.blank(4, 3)
    editing = Editing(session, session.drafts.of(blank))
    editing.brush, editing.shape = brush, shape
    editing.begin_stroke((0, 1))
    editing.move_cursor((0, 3))
    editing.move_cursor((9, 9))
    assert editing.level.rows == rows and editing.draft.level == blank
    editing.end_stroke()
    assert last_visit(storage.tab()).level.rows == rows
    editing.undo()
    assert editing.level == blank


def test_the_analysis_follows_each_change(storage):
    session = storage.tab()
    editing = Editing(session, session.drafts.of(SAMPLE))
    assert settle(editing).analysis.route.moves == SAMPLE_BEST
    assert editing.analysis.difficulty.par == 12
    editing.change(replace(SAMPLE, rows=("@#$",)))
    assert settle(editing).analysis.coach.error.chests == [(0, 2)]


def test_a_stuck_john_is_told_at_once_and_can_go_back_to_where_he_could_win(storage):
    game = settle(Game(storage.tab(), Standalone(Level(("$..@.>..$",)))))
    game.walk("R")
    assert settle(game).coach.stuck is None
    game.walk("LRRR")
    assert settle(game).coach.stuck.moves == "RLRR" and game.coach.crossed_out == [(0, 0)]
    game.get_unstuck()
    assert game.attempt.result == (Run.of(game.mode.level, "RLR"), False)
    assert settle(game).coach.stuck is None and game.can_help


def test_the_way_to_a_cell_on_a_ride_is_that_ride(storage):
    game = Game(storage.tab(), Standalone(Level(("@~~~.", "####$"))))
    assert [finish(game.way_to(cell)).moves for cell in [(0, 2), (0, 4), (1, 4)]] == [
        "R",
        "R",
        "RD",
    ]
