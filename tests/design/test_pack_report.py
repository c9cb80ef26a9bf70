"""What the report on a pack flags."""

import pytest

from game.design.edits import mirror, rotate
from game.design.packs.grids import FlagKind
from game.design.packs.outline import DraftWorld, Outline
from game.design.packs.report import PackReport
from game.maze import Level
from game.maze.pack_info import Colours, WorldInfo
from game.solver import finish
from tests.support.memory import CAMPAIGN

GATE, TUNNEL = Level(("a.@.A$",), "Gate"), Level(("@1#1$",), "Tunnel")
BOTH = Level(("a.@A1#1$",))


def report_on(*worlds, side=(), look=""):
    """The finished report on some lists of levels. `side` has the indexes of side paths."""
    levels, listed = {}, []
    for index, world in enumerate(worlds):
        names = {f"{index}.{number}": level for number, level in enumerate(world)}
        levels |= names
        info = WorldInfo("", look=look, side=index in side)
        listed.append(DraftWorld(str(index), info, tuple(names)))
    report = PackReport(Outline(worlds=tuple(listed)), levels)
    finish(report.work_out())
    return report


def flagged(report, kind):
    return [name for _, name, flag in report.flags() if flag.kind is kind]


@pytest.mark.parametrize(
    ("row", "kind", "sentence"),
    [
        (
            "$.@.$",
            FlagKind.TIE,
            "Orders of its chests tie for par. Move a chest, or try Suggestions in the editor.",
        ),
        ("a@.$A", FlagKind.IDLE_TILE, "Par is the same without gate A at row 1, column 5."),
        (
            "@#$",
            FlagKind.UNWINNABLE,
            "It cannot be won. John cannot reach the chest at row 1, column 3.",
        ),
        ("@A$", FlagKind.FLAWED, "It cannot be played: gate A has no key, at row 1, column 2."),
        ("@..", FlagKind.NO_CHEST, "It has no chest, so there is nothing to do."),
    ],
)
def test_a_levels_own_flags(row, kind, sentence):
    assert (kind, sentence) in report_on([Level((row,))]).level("0.0").flags


def test_a_sound_level_has_a_difficulty_and_no_flag_and_is_checked_once():
    report = report_on([TUNNEL])
    assert report.done and not report.flags() and report.level("0.0").difficulty.grade == "easy"
    moved = Outline(worlds=(DraftWorld("w", WorldInfo(""), ("x",)),))
    assert PackReport(moved, {"x": Level(TUNNEL.rows, "Renamed")}).done


def test_a_turned_flipped_or_relettered_level_is_a_repeat():
    level = Level(("@>aA$", "b.B.#"), "First")
    relettered, rewired = Level(("@>zZ$", "a.A.#")), Level(("@>aB$", "b.A.#"))
    report = report_on([level, rotate(level)], [mirror(relettered), rewired])
    assert flagged(report, FlagKind.REPEAT) == ["0.1", "1.0"]
    assert any('the same as "First"' in flag.sentence for flag in report.level("0.1").flags)


def test_tiles_are_introduced_one_at_a_time_on_the_players_own_path():
    kind = FlagKind.UNINTRODUCED
    assert flagged(report_on([BOTH, GATE, BOTH]), kind) == ["0.0"]
    assert not flagged(report_on([GATE], [BOTH]), kind)
    assert flagged(report_on([], [Level(("@$",))], [GATE], [BOTH], side=[2]), kind) == ["3.0"]
    assert not flagged(report_on([BOTH], [GATE], side=[0]), kind)


def test_a_hard_level_does_not_introduce_its_tile():
    easy, *_, hard = (entry.level for entry in CAMPAIGN.entries if entry.world == "2-crypt")
    assert flagged(report_on([hard, easy]), FlagKind.UNINTRODUCED) == ["0.0"]
    assert not flagged(report_on([easy, hard]), FlagKind.UNINTRODUCED)


def test_a_world_is_flagged_if_it_is_empty_or_hard_to_see():
    report = report_on([], [TUNNEL], look=Colours("#777777", "#787878"))
    assert [flag.kind for flag in report.world("0")] == [
        FlagKind.EMPTY_WORLD,
        FlagKind.LOW_CONTRAST,
    ]
    assert not report_on([TUNNEL], look=Colours("#ffffff", "#000000")).world("0")
