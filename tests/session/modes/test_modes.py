"""How each mode is saved and resumed, and what follows it."""

from datetime import date, timedelta

import pytest

from game.maze import Level, Result, Run
from game.maze.pack_file.source import PackSource
from game.maze.packs import Entry, Pack
from game.session.modes import Daily, Endless, PackLevel, Playtest, Standalone
from game.session.modes.mode import CalendarAt, Destination
from game.session.modes.resuming import last_visit, recent_levels
from game.session.play.game import Game
from game.session.play.help import Help
from game.session.worlds import ending_of
from game.solver import finish
from tests.support.memory import CAMPAIGN, FIRST, HALL, SECOND, endless, settle
from tests.support.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE

DAY = date(2027, 1, 2)
SAVING_MODES = [
    FIRST,
    Daily(SAMPLE, DAY),
    Endless(SAMPLE, 3),
    Standalone(SAMPLE, Result(Run.of(SAMPLE, SAMPLE_BEST), helped=True)),
]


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


def test_a_playtest_starts_afresh_and_leaves_no_trace(storage, game):
    game.walk("DD")
    before = dict(storage.texts)
    Game(storage.tab(), Playtest(SAMPLE)).walk(SAMPLE_BEST)
    assert storage.texts == before


def test_each_mode_knows_what_follows_it(storage, set_clock):
    set_clock(DAY.day)
    session = storage.tab()
    assert finish(FIRST.onward(session).job) == PackLevel.of(CAMPAIGN.entries[1])
    assert finish(Endless(SAMPLE, 3).onward(session).job).level.title == "Endless 1"
    ends = [
        PackLevel.of(CAMPAIGN.entries[-1]),
        Daily(SAMPLE, DAY),
        Standalone(SAMPLE),
        Playtest(SAMPLE),
    ]
    assert [mode.onward(session) for mode in ends] == [
        Destination.LEVEL_SELECT,
        CalendarAt(DAY),
        Destination.LEVEL_SELECT,
        Destination.EDITOR,
    ]


def test_a_pack_level_is_followed_through_a_new_name_or_a_new_grid():
    renamed, redrawn = Entry("new.maze", SAMPLE), Entry(FIRST.name, Level(("@$",)))
    assert FIRST.as_in(Pack("p", (renamed,))) == PackLevel.of(renamed)
    assert FIRST.as_in(Pack("p", (renamed, redrawn))) == PackLevel.of(redrawn)
    assert FIRST.as_in(Pack("p", ())) is None


def test_a_new_visit_opens_the_level_last_played_not_the_one_last_opened(storage):
    played = Game(storage.tab(), FIRST)
    Game(storage.tab(), SECOND)
    played.walk("D")
    assert last_visit(storage.tab()) == FIRST


# Playing.


def test_every_level_that_was_opened_can_be_found_again(storage):
    challenge = Standalone(SAMPLE, Result(Run.of(SAMPLE, SAMPLE_BEST), helped=True))
    modes = [Standalone(HALL), challenge, Daily(SECOND.level, date(2027, 1, 1)), endless(2)]
    for mode in *modes, FIRST:
        Game(storage.tab(), mode)
    assert list(recent_levels(storage.tab())) == modes[::-1]


def test_a_daily_knows_its_date_and_shows_its_best_result(storage):
    day = date.today() - timedelta(days=3)
    game = Game(storage.tab(), Daily(SAMPLE, day))
    game.show_help(Help.STEP)
    game.walk(SAMPLE_BEST)
    game.restart()
    game.walk(SAMPLE_WORSE)
    title, line, _ = finish(game.mode.share_text(game.session, settle(game).coach.solver))
    assert title == f"Result of {day}"
    assert line == f"Treasure Maze {day} (easy): 12 steps, par 12 ★★★, with help, played late\n🟩🟩"
    assert "joins no streak" in game.mode.remarks(game.session, game.run)[0]


def test_a_designers_folder_named_campaign_does_not_get_our_ending(tmp_path):
    (tmp_path / "campaign").mkdir()
    (tmp_path / "campaign/a.maze").write_text("@.$")
    pack = Pack.from_json(PackSource(tmp_path / "campaign").read().to_json())
    assert ending_of(pack) != ending_of(CAMPAIGN)
