"""What earlier releases stored opens whole."""

import json
from datetime import date

from game.hosts.desktop.host import Folder
from game.maze import Level
from game.session.modes import Daily, Endless, PackLevel
from game.session.modes.resuming import last_visit
from game.session.session import Session
from game.session.store.settings import Setting
from game.solver import finish
from tests.support.memory import BEST, CAMPAIGN, Memory
from tests.support.paths import CASES_FOLDER
from tests.support.slow import SAMPLE, SAMPLE_WORSE


def moves_of(result):
    return result.run.moves, result.helped


def test_all_that_release_1_stored_in_a_browser_is_found():
    stored = json.loads((CASES_FOLDER / "stored-v1.json").read_text())
    texts = {key.removeprefix("treasure-maze/"): text for key, text in stored.items()}
    session = Memory(texts).tab()
    progress, day = session.progress, date(2027, 1, 2)

    resumed, endless = last_visit(session), Endless.reached(session)
    assert resumed == PackLevel.of(CAMPAIGN.entries[2]) and resumed.level.title == "Snail"
    assert isinstance(endless, Endless) and endless.number == 1
    assert endless.level.title == "Endless 1" and endless.level.john == (4, 3)
    assert moves_of(progress.resume(resumed.level).result) == ("LR", False)
    for level, expected in [
        (SAMPLE, (SAMPLE_WORSE, False)),
        (Level(("@.$..", "####.", "$.$..")), ("RRRRDDLLLL", True)),
        (finish(Daily.of(session, day)).level, ("RUUUUDRRRRRDRRUUUUULDLLLLLLLLLUUUUU", True)),
    ]:
        assert moves_of(progress.best(level)) == expected
        assert moves_of(progress.resume(level).result) == expected
    assert session.dailies.streak(day) == 1
    assert len(session.drafts.listed()) == 1
    assert session.drafts.open().level.find("#") == [(4, 5), (4, 6)]
    assert [session.settings[setting] for setting in Setting] == [False, False, True, False]
    assert not session.notices and not session.records.keys("aside/")


def test_what_release_1_stored_on_the_desktop_is_found(tmp_path):
    text = '{"version": 1, "unaided": ["DDLLUUDDLLUU"], "helped": []}'
    (tmp_path / "best.76602cae41b149b56cec1a6c.json").write_text(text)
    assert Session(Folder(tmp_path), CAMPAIGN).progress.best(SAMPLE) == (BEST, False)
