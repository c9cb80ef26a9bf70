"""A reader gives the level that a file shows, or says where the file has two readings."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.maze import Level, LevelError, parse_level
from game.maze.classify.foreign import foreign_format
from game.maze.formats.judge import read_judge
from game.maze.tiles import NUMBERS
from tests.support import slow
from tests.support.files.reading import message, read
from tests.support.slow import SAMPLE, levels

TITLES = ["Doors", "Three Doors", "title: A, b; c", "# Level 2", "Level 1: by me@home", "Go"]


@pytest.mark.parametrize(
    ("name", "lines", "par"),
    [
        ("a.csv", ",,/$,#,/#,@,", 6),
        ("a.maze", "   /$# /#@ ", 6),
        ("a.csv", ",,,,/,@,#,$,/,#,#,#,", 4),
        ("a.csv", ",#,#,#,/,@,#,$,/,#,#,#,/,,,,", 10),
        ("a.csv", "@,#,$/,#/,,", 6),
        ("a.csv", "@,#,$/,#,//,,", 6),
        ("a.maze", "/    #@ $/    # ##/    ", 2),
        ("a.maze", "\t@ $/\t ##", 2),
        ("a.maze", "#####//#@ $#//#####", 2),
        ("text", "@\t$\t/\t#\t", 1),
        ("a.txt", "2 3 2 -1/1 0 0 0", 4),
        ("a.txt", "2 3/2 -1 1 0 0 0", 4),
        ("a.txt", "2 3/2/-1/1/0/0/0", 4),
        ("a.txt", "3 3/2 -1 1 0 0/0 0 0 0", 4),
    ],
)
def test_a_file_with_one_reading_is_read(name, lines, par):
    assert slow.left(read(name, lines)) == par


@pytest.mark.parametrize(
    ("name", "lines", "start"),
    [
        ("a.csv", "2,-1,1/0,-1,0/,,/0,-1,0/0,0,0", "3:1: this empty line could be a row of floor"),
        ("a.csv", "@//$", "2:1: this empty line could be a row of floor"),
        ("a.maze", "@//$", "2:1: this empty line could be a row of floor"),
        ("a.maze", "###/@#$//###", "3:1: this empty line could be a row of floor"),
        ("a.csv", "@,#,$,/,#,,/,,", "3:1: these empty cells could be floor or margin"),
        ("a.maze", "@#$/ #/  ", "3:1: these spaces could be floor or margin"),
        ("a.maze", "@ /# /$ /  ", "1:2: these spaces could be floor or margin"),
        ("a.maze", "   / #$/ @#", "2:1: these spaces could be floor or margin"),
        ("a.csv", "Doors,,/,,/@,#,$", "2:1: these empty cells could be floor or margin"),
        ("a.maze", "@########/\t$", "2:1: a tab could be any number of cells"),
        ("a.txt", "3 2/2 -1 1/0 0 0", "2:1: this line has 3 numbers, which contradicts the size"),
        ("a.txt", "2 2/2 0 1/0 0 0", "2:1: this line has 3 numbers, which contradicts the size"),
        ("a.txt", "Two/1 2 2 1/3 2/2 -1 1/0 0 0", "4:1: this line has 3 numbers"),
    ],
)
def test_a_file_with_two_readings_is_refused_at_the_place(name, lines, start):
    assert message(name, lines).startswith(start)


@pytest.mark.parametrize(("name", "lines"), [("a.csv", "X,,X/@,,$"), ("a.maze", "XXX/@#$/...")])
def test_a_top_row_of_stray_symbols_is_no_title(name, lines):
    pytest.raises(LevelError, read, name, lines).match("1:1: gate `X` has no key")


@pytest.mark.parametrize(
    ("name", "lines", "start"),
    [
        ("a.maze", "titel: Doors/@.$", "1:1: unknown field 'titel': write `title:`"),
        ("a.csv", "title: a/Notes: b/@,$", "2:1: unknown field 'notes': write `note:`"),
        ("a.maze", "XXXXX/@...$", "1:1: gate `X` has no key"),
        ("a.maze", "@ooo$/#ooo#", "1:2: key `o` has no gate"),
        ("a.maze", "...../.&.$./.....", "2:2: unknown symbol '&'"),
        ("a.maze", "...../.@x..$/.....", "2:3: key `x` has no gate `X`"),
        ("a.maze", "#####/#@  #/# . #/#  $#/#####", "3:3: a dot in a grid that uses spaces"),
        ("a.maze", ". . ./@ .$/. . .", "2:1: other rows have one space between cells"),
        ("a.maze", "@.$/.../Finished", "3:1: this is no row"),
        ("a.csv", '2,0,0/0,"0,0/0,0,1', "2:2: unknown symbol"),
        ("a.txt", "3 3/2 0 0/0 0/0 0 1/0 0", "3:1: this line has 2 numbers"),
    ],
)
def test_a_slip_gets_one_message_at_its_own_place(name, lines, start):
    assert message(name, lines).startswith(start)


@settings(max_examples=300)
@given(levels(), st.sampled_from(",;|"), st.sampled_from(["a.maze", "a.txt", "text"]), st.data())
def test_a_separator_typed_for_a_dot_is_one_slip(level, separator, name, data):
    if floor := level.find("."):
        row, column = data.draw(st.sampled_from(floor))
        rows = list(level.rows)
        rows[row] = rows[row][:column] + separator + rows[row][column + 1 :]
        expected = f"{row + 1}:{column + 1}: unknown symbol '{separator}'"
        assert message(name, "/".join(rows)).startswith(expected)


@pytest.mark.parametrize("title", ["Doors", "Level 2", "L1", "迷宮の扉", "Date: 3 May", "Mr. X II"])
def test_words_above_the_grid_are_its_title(title):
    assert read("a.maze", "/".join([title, *SAMPLE.rows])) == Level(SAMPLE.rows, title)


@pytest.mark.parametrize(
    ("name", "data", "key"),
    [
        ("a.xsb", b"#####\n#@$.#\n#####", "sokoban"),
        ("a.map", b"type octile\nheight 2\nwidth 3\nmap\n.@.\n...", "movingai"),
        ("a.txt", b"type octile\r\nheight 1\r\nwidth 3\r\nmap\r\n.@.", "movingai"),
        ("a.PNG", b"", "png"),
        ("a.maze", b"\x89PNG\r\n\x1a\n" + bytes(10**6), "png"),
        ("a.ods", b"PK\x03\x04\xff", "workbook"),
        ("a.tmx", b"<map/>", "tmx"),
        ("text", b'<?xml version="1.0"?>\n<map version="1.10">', "tmx"),
        ("a.tmj", b"{}", "tmj"),
        ("a.json", b'{ "compressionlevel":-1,\n "height":2', "tmj"),
        ("a.ber", b"11111\n1PCE1\n11111", "so_long"),
        ("a.lay", b"%%%%\n%P.%\n%%%%", "pacman"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_another_tools_file_is_named(name, data, key):
    foreign = foreign_format(data, name)
    assert foreign.key == key
    assert f"this is {foreign.description}, another tool's format" in message(name, data)
    assert "`treasure-maze import`" in message(name, data)


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.xlsx", b"PK\x03\x04\xff"), ("a.csv", b"PK\x03\x04" + bytes(26) + b"[Content_Types].xml")],
)
def test_a_workbook_is_known_by_its_name_or_its_start(name, data):
    assert "this workbook is damaged" in message(name, data)


def test_a_stream_for_the_judge_may_break_its_lines_anywhere():
    chunks = iter([b"3 2\n2 -1 1\n0 0 0\n", b""])
    assert list(read_judge(lambda _: next(chunks), "in")) == [Level(("@#", "$.", ".."))]


@st.composite
def typed(draw):
    """A level, and a file that shows the whole of it as a person might: its name and its text."""
    level = draw(levels(side=5, chests=3, solvable=False))
    separator = draw(st.sampled_from(["", "", ",", ";", "\t"]))
    spelling = dict(NUMBERS) if separator and draw(st.booleans()) else {}
    blank = "" if separator else " "
    floor_is_blank = draw(st.integers(0, 3)) > 0
    if floor_is_blank:
        spelling["."] = blank
    rows = [[spelling.get(symbol, symbol) for symbol in row] for row in level.rows]

    # Blanks that fill out a rectangle are the grid's own floor, unless it writes its floor.
    floor_is_written = not floor_is_blank and "." in level.cells
    margin = st.integers(0, 2 if floor_is_written else 0)
    left = draw(margin if separator else st.integers(0, 2))
    right = draw(margin)
    lines = [[blank] * left + row + [blank] * right for row in rows]
    empty = [blank] * len(lines[0])
    lines = [empty] * draw(margin) + lines + [empty] * draw(margin)

    texts = [separator.join(cells) for cells in lines]
    # Any row may lose its last blanks, but one must show the width, and the outer ones themselves.
    whole = draw(st.integers(0, len(texts) - 1))
    for index, text in enumerate(texts):
        short = text.rstrip(separator or " ")
        is_outer = index in (0, len(texts) - 1)
        if floor_is_blank and index != whole and (short or not is_outer) and draw(st.booleans()):
            texts[index] = short

    if title := draw(st.sampled_from(["", *TITLES])):
        heading = [f'"{title}"' if separator else title, *[""] * draw(st.integers(0, 1))]
        texts = heading + texts
    return level, "a.csv" if separator else "a.maze", "\n".join(texts) + "\n"


def test_a_file_that_shows_the_whole_grid_gives_its_par_or_is_refused():
    opened = []

    @settings(max_examples=1500)
    @given(typed())
    def check(case):
        level, name, text = case
        try:
            found = parse_level(text, name)
        except LevelError:
            opened.append(False)
        else:
            opened.append(True)
            assert slow.left(found) == slow.left(level)

    check()
    assert opened.count(True) > 0.7 * len(opened)
