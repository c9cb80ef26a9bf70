"""Keys, gates, ice, currents and tunnels in files, links and drafts."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.maze import InputError, Level, LevelError, Run, flaws, format_level, parse_level
from game.maze.formats import parse_unfinished, rewrite
from game.maze.links import from_link, to_fragment
from tests.support.files.reading import message, read

EVERY_TILE = Level(("@a.A1#", "~~>_.$", "1^<.0.", "0....."), "Every tile")


@st.composite
def lettered(draw, flawed=False):
    """A small level that is mostly tiles, so that its rows look like words."""
    height, width = draw(st.integers(1, 4)), draw(st.integers(1, 5))
    pieces = ["aA", "bB", "cC", "tT", "11", "22", "00", "~", ">", "_", "A", ".", "#", "$"]
    if flawed:
        pieces += ["v", "1", "Z", "<", "^"]
    cells = "@"
    for piece in draw(st.permutations(pieces)):
        if len(cells + piece) <= height * width and (piece != "A" or "a" in cells):
            cells += piece
    cells = "".join(draw(st.permutations(cells.ljust(height * width, "~"))))
    rows = tuple(cells[start : start + width] for start in range(0, len(cells), width))
    return Level(rows, draw(st.sampled_from(["", "Doors", "grid:"])))


@settings(max_examples=300)
@given(lettered())
def test_what_is_written_reads_back_and_holds_no_formula(level):
    for name in "a.maze", "a.csv", "a.tsv":
        assert parse_level(format_level(level, name), name) == level
    for name in "input.txt", "input":
        assert parse_level(format_level(level), name) == level
    assert from_link(to_fragment(Run.of(level, ""))).run.level == level
    cells = {cell for row in csv.reader(io.StringIO(format_level(level, "a.csv"))) for cell in row}
    assert {cell for cell in cells if cell[0] in "=+-@"} <= {"-1"}


@settings(max_examples=300)
@given(lettered(flawed=True))
def test_an_unfinished_level_reads_back_and_its_file_names_each_flaw(level):
    text = format_level(level)
    assert parse_unfinished(text) == level
    if flaws(level):
        above = text.count("\n") - level.height
        with pytest.raises(LevelError) as error:
            parse_level(text, "a.maze")
        expected = [(above + f.cell[0] + 1, f.cell[1] + 1, f.cause) for f in flaws(level)]
        assert error.value.defects == expected


@pytest.mark.parametrize(
    ("name", "lines", "title", "rows"),
    [
        ("a.maze", "Doors/@...$", "Doors", "@...$"),
        ("a.maze", "Doors/@.aA$", "Doors", "@.aA$"),
        ("a.maze", "~Ice~/@.~~$", "~Ice~", "@.~~$"),
        ("a.maze", "Level 11/@      $", "Level 11", "@......$"),
        ("a.maze", "abc/@../ABC", "", "abc/@../ABC"),
        ("a.maze", "abc//@..//ABC", "", "abc/@../ABC"),
        ("a.maze", "a b c/@ . ./A B C", "", "abc/@../ABC"),
        ("a.maze", "Key/abc/@../ABC", "Key", "abc/@../ABC"),
        ("a.maze", "Three Doors/abc/@../ABC", "Three Doors", "abc/@../ABC"),
        ("a.maze", " ab/@  AB", "", ".ab../@..AB"),
        ("a.maze", "title: AaBb/@..$", "AaBb", "@..$"),
        ("a.maze", "Grid:/@..$", "Grid:", "@..$"),
        ("a.maze", "ab~.//@.AB", "", "ab~./@.AB"),
        ("a.maze", "Grid:/AaBb/@..$", "", "AaBb/@..$"),
        ("input.txt", "#########/#bBA.@.a#/#########", "", "#########/#bBA.@.a#/#########"),
        ("a.txt", "@1/12/23/34/4$", "", "@1/12/23/34/4$"),
        ("a.txt", "@ . ./1 2 3/1 2 3", "", "@../123/123"),
        ("a.csv", "Doors/a,b,c/2,0,~/A,B,C", "Doors", "abc/@.~/ABC"),
        ("a.csv", "T1/2,0,1", "T1", "@.$"),
        ("a.csv", "t1,1,T1/2,t,T/'>,t0,t0", "", "1$1/@tT/>00"),
    ],
)
def test_letters_are_a_title_or_a_row_as_makes_a_level(name, lines, title, rows):
    assert read(name, lines) == Level(tuple(rows.split("/")), title)


@pytest.mark.parametrize(
    ("name", "lines", "start"),
    [
        ("a.maze", "AaBb/@..$", "1:1: this could be a title or a row: put `title:` before it"),
        ("a.csv", "A,a,B,b/2,0,0,1", "1:1: this could be a title or a row"),
        ("a.maze", "aA~>.//@...$", "1:1: this could be a title or a row"),
        ("a.csv", "a,b,~/,,/2,0,0/A,B,0", "2:1: this empty line could be a row of floor"),
        ("a.maze", "Doors/@.x.$", "2:3: key `x` has no gate `X`"),
        ("a.maze", "abc/@../AB.", "1:3: key `c` has no gate `C`"),
        ("a.maze", "  @ . ./  . v $", "2:5: key `v` has no gate `V`; a downward current is `_`"),
        ("a.maze", "@>_/$^<", "2:2: a ride from this current never ends"),
        ("a.csv", ",,,/,2,0,t3", "2:4: tunnel `3` has no twin"),
        ("a.csv", "2,0,3", "1:3: unknown symbol '3': in a sheet, a tunnel is `t3`"),
        ("a.maze", "@aA/" + "$$$/" * 85, "86:3: 256 chests; the limit is 255"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_among_tiles_gets_one_message_at_its_place(name, lines, start):
    assert message(name, lines).startswith(start)


def test_flaws_are_reported_along_with_other_defects():
    with pytest.raises(LevelError) as error:
        read("a.maze", "@.A/?.@/..1/..")
    places = [defect[:2] for defect in error.value.defects]
    assert places == [(1, 3), (2, 1), (2, 3), (3, 3), (4, 3)]


def test_a_title_does_not_hide_the_defects_below_it():
    with pytest.raises(LevelError) as error:
        read("a.maze", "My maze/@.x.?.$")
    assert [defect[:2] for defect in error.value.defects] == [(2, 3), (2, 5)]


def test_the_judge_format_refuses_tiles():
    refusal = "the judge format has no keys"
    pytest.raises(InputError, format_level, EVERY_TILE, "a.txt").match(refusal)
    for original in None, b"1 2\n2 1\n":
        pytest.raises(InputError, rewrite, EVERY_TILE, "a.txt", original).match(refusal)


@pytest.mark.parametrize(("name", "original"), [("a.txt", b"@.$\n"), ("a.csv", b"@;.;$\n")])
def test_tiles_are_saved_in_the_style_of_the_file(name, original):
    assert parse_level(rewrite(EVERY_TILE, name, original).data, name) == EVERY_TILE


def test_a_flawed_level_saved_over_a_sheet_stays_a_sheet():
    assert rewrite(Level(("@a$",)), "a.csv", b"2,0,1\n").data == b"2,a,1\n"
