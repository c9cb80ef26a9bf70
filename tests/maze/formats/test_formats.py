"""Level files and links read back as they were written, and a slip gets its place."""

import base64
import contextlib
import io
import re
import tracemalloc
import zlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.maze import (
    OPEN_MASK,
    InputError,
    Level,
    LevelError,
    LinkError,
    Run,
    format_level,
    parse_level,
    parse_levels,
)
from game.maze.disk import level_files
from game.maze.formats import EXTENSIONS, format_for
from game.maze.formats.judge import read_judge, write_judge
from game.maze.links import from_link, to_fragment
from tests.support.slow import SAMPLE, SAMPLE_BEST, levels, wander

NAMES = [f"a{extension}" for extension in EXTENSIONS]
GRID = "$#$#@\n.#.#.\n.....\n"
SHEET = "$,#,$,#,@\n.,#,.,#,.\n.,.,.,.,.\n"
JUDGE = "3 5\n1 -1 1 -1 2\n0 -1 0 -1 0\n0 0 0 0 0\n"
noise = st.text('#.@$ \t\n\r,;"-012:ax\0', max_size=40)
words = st.text(max_size=12) | st.text('@$#.,;|\t": =1-', max_size=8)
titled = st.builds(replace, levels(solvable=False), title=words, author=words, note=words)


def test_a_blank_level_is_floor_with_john_in_its_corner():
    assert Level.blank(3, 2).rows == ("@..", "...")
    assert Level.blank(1, 1).rows == ("@",)


def test_the_open_mask_marks_all_but_walls():
    assert list(b"#.@$#".translate(OPEN_MASK)) == [0, 1, 1, 1, 0]


@settings(max_examples=400)
@given(titled, st.sampled_from(NAMES))
def test_every_format_round_trips(level, name):
    expected = level if format_for(name).holds_text else Level(level.rows)
    assert parse_level(format_level(level, name).encode(), name) == expected


def test_a_name_picks_its_format_in_any_letter_case_or_is_refused():
    assert sorted(EXTENSIONS) == [".csv", ".in", ".maze", ".tsv", ".txt"]
    assert format_for("pack.csv/A.TXT") is format_for("a.in")
    for name in "a.doc", "maze", "a.maze.bak":
        pytest.raises(InputError, format_for, name).match(f"{name}: .* ends in one of .maze")


def test_a_folder_gives_only_its_level_files_in_natural_order(tmp_path):
    wanted = ["2/b.CSV", "10/a.txt", "a2.maze", "A10.maze"]
    others = ["README.txt", ".hidden.maze", ".git/a.maze", "~$b.csv", "a.png"]
    for name in [*others, *reversed(wanted)]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert level_files(tmp_path) == [tmp_path / name for name in wanted]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.maze", "\ufeff" + GRID.replace("\n", "\r\n")),
        ("a.maze", GRID.replace("\n", "\r")),
        ("A.MAZE", "\n\nTITLE : x\n\n\n" + GRID.strip()),
        ("a.maze", "Three Doors\n" + GRID + "\n \n"),
        ("a.maze", "Level 1: doors, by me@home\n" + GRID),
        ("a.maze", "# Three Doors\n" + GRID.replace("\n", "  \n\n")),
        ("a.maze", "\t$#$#@\n\t.#.#.\n\t....."),
        ("a.maze", "$ # $ # @\n. # . # .\n. . . . ."),
        ("a.maze", GRID.replace(".", " ")),
        ("a.maze", SHEET.replace(",", "\t")),
        ("a.txt", "title: 3 doors\n" + GRID),
        ("a.csv", SHEET.replace(".", "")),
        ("a.CSV", "\ufeffsep=;\r\n" + SHEET.replace(",", ";")),
        ("a.csv", "Three Doors,,,,\n,,,,\n" + SHEET + ",,,,\n"),
        ("a.csv", "".join(f",{line},\n,,,,,,\n" for line in SHEET.split())),
        ("a.csv", re.sub(r"([^,\n])", r'"\1"', SHEET)),
        ("a.csv", re.sub(r",([^,\n])", r', "\1"', SHEET)),
        ("a.csv", "1, -1, 1, -1, 2\n0, -1, 0, -1, 0\n0.0,0,0,0,0"),
        ("a.tsv", "Title\tDoors\n" + SHEET.replace(",", "\t")),
        ("pasted", "1\t-1\t1\t-1\t2\n0\t-1\t0\t-1\t0\n0\t0\t0\t0\t0"),
        ("pasted", JUDGE),
        ("a.in", JUDGE),
        ("a.txt", "\ufeffThree Doors\r\n\r\n" + JUDGE.replace("\n", " \r\n") + "0 0"),
        ("a.txt", JUDGE.replace(" ", ",")),
        ("a.txt", JUDGE.replace(" ", "   \t")),
    ],
)
def test_files_as_people_save_them(name, text):
    assert parse_level(text.encode(), name).rows == SAMPLE.rows


def test_a_walled_grid_of_spaces_may_be_indented():
    assert parse_level("  #####  \n  #@ $#\n  #####\n     \n").rows == ("#####", "#@.$#", "#####")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.maze",
            "title: t\n\n@.x\n.@\n..$",
            ["3:3: key `x` has no gate", "4:2: a second John", "4:3: uneven rows"],
        ),
        ("a.maze", "#?#\n@.$", ["1:2: unknown symbol"]),
        ("a.maze", "..$", ["1:1: no John"]),
        ("a.maze", "@. $\n....", ["1:3: a space in a grid that uses dots"]),
        ("a.maze", "  @ $\n  ###\n  $  ", ["1:1: these spaces could be floor or margin"]),
        ("a.maze", "#####\n#@ $\n#####", ["2:5: uneven rows"]),
        ("a.maze", "@ #$\n\n# # ", ["2:1: this empty line could be a row of floor"]),
        ("a.maze", "@$#\n#$\n$$#", ["2:3: uneven rows"]),
        ("a.maze", "#\n" * 400_000, ["10000:1: too many lines"]),
        ("a.maze", "title: a\ntitle: b\n@$", ["2:1: a second `title`"]),
        ("a.maze", "", ["1:1: no grid"]),
        ("a.maze", b"@.\n.\xe9", ["2:2: this is not UTF-8"]),
        ("a.maze", "@" + "." * 256, ["1:1: a grid has 1 to 256"]),
        ("a.maze", "@" + "$" * 199 + "\n" + "$" * 200, ["2:57: 399 chests"]),
        ("a.maze", "@" + " " * 10**6, ["1:1: a level file is at most 1 MB"]),
        ("a.csv", ",x,\n@,#,$", ["1:2: key `x` has no gate"]),
        ("a.csv", "2,0,7\n0,1,0", ["1:3: unknown symbol '7'"]),
        ("a.csv", "2,0,0\n0,1\n0,0,0", ["2:3: uneven rows"]),
        ("a.txt", "2 2\n2 0", ["1:1: too few numbers"]),
        (
            "a.txt",
            "2 2\n2 10\n-2 2",
            ["2:3: unknown cell '10'", "3:1: unknown cell '-2'", "3:4: a second John"],
        ),
        ("a.txt", "99999 99999\n2", ["1:1: a grid has 1 to 256"]),
        ("a.txt", "1 2 2 1\n0 0\n1 2 2 1", ["3:1: more follows"]),
        ("a.txt", "1 2 2 1\n1 2 2 1", ["1:1: holds 2 mazes"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_each_defect_gets_its_place_and_cause(name, text, expected):
    with pytest.raises(LevelError) as error:
        parse_level(text, name)
    lines = str(error.value).splitlines()
    assert [
        line[: len(name) + 1 + len(start)] for line, start in zip(lines, expected, strict=True)
    ] == [f"{name}:{start}" for start in expected]


def test_past_a_hundred_defects_the_rest_are_counted():
    def last_defect(count):
        text = f"1 {count + 1} 2" + " 7" * count
        return pytest.raises(LevelError, parse_level, text, "a.txt").value.defects[-1]

    assert last_defect(101).cause.startswith("unknown cell")
    assert last_defect(150) == (1, 209, "50 more defects from here on")


@st.composite
def slips(draw):
    """A valid file with a few characters put in. Unlike noise, it is often still a level."""
    text = draw(st.sampled_from([GRID, SHEET, JUDGE]))
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(noise)[:3] + text[at:]


@settings(max_examples=1500)
@given(st.binary(max_size=60) | (noise | slips()).map(str.encode), st.sampled_from(NAMES))
def test_any_bytes_give_a_level_or_a_clear_error(data, name):
    try:
        found = parse_levels(data, name)
    except LevelError as error:
        assert all(re.fullmatch(rf"{name}:\d+:\d+: \S.+", line) for line in str(error).split("\n"))
    else:
        assert len(found) >= 1
        assert [parse_level(format_level(level)) for level in found] == found


@settings(max_examples=500)
@given(
    st.lists(levels(solvable=False), max_size=3), st.randoms(use_true_random=True), st.booleans()
)
def test_the_judge_reader_agrees_with_split_however_the_bytes_arrive(mazes, random, spoil):
    numbers = write_judge(mazes).split()
    if random.choice([True, False]):
        del numbers[-2:]  # the closing 0 0
    spoil = spoil and len(mazes) > 0
    if spoil:
        numbers[2 + random.randrange(len(mazes[0].cells))] = random.choice(
            ["00", "-", "1-1", "-11", "w", "3", "-1-1"]
        )
    gaps = random.choice([[" "], [" ", "\n"], [" ", "\r\n", "  \t   "], [",", '";"']])
    stream = io.BytesIO("".join(random.choice(gaps) + number for number in numbers).encode())
    most = random.choice([1, 7, 10**6])
    with pytest.raises(LevelError, match="unknown cell") if spoil else contextlib.nullcontext():
        assert list(read_judge(lambda _: stream.read(random.randint(1, most)), "in")) == mazes


@given(st.lists(levels(solvable=False), min_size=1, max_size=3), st.sampled_from(["\n", "\r\n"]))
def test_the_judge_reader_gives_each_maze_without_asking_for_the_next(mazes, line_end):
    sent = []
    received = read_judge(lambda _: sent.pop(), "in")
    for level in mazes:
        sent.append(write_judge([level]).removesuffix("0 0\n").replace("\n", line_end).encode())
        assert next(received) == level


def test_nothing_in_a_written_sheet_starts_a_formula():
    text = format_level(replace(SAMPLE, title="=1+1", author='@x",=2'), "a.csv")
    assert text.splitlines()[:3] == ['"title: =1+1"', '"author: @x"",=2"', "1,-1,1,-1,2"]


@given(titled, st.randoms(use_true_random=True))
def test_links_round_trip(level, random):
    run = wander(level, random, 20)
    assert re.fullmatch(r"v1\.[\w-]+", to_fragment(run))
    assert from_link(f"https://example.org/game/#{to_fragment(run)}") == (run, False)
    assert from_link(to_fragment(run, helped=True)) == (run, True)


def test_a_version_1_link_opens():
    assert from_link(
        "#v1.eNpzcfHxCQ11AZNcJZklOalWCiEZRampCi75-UXFXFwqyirKDlx6ykDIpQcCXACBnAzw"
    ) == (Run.of(SAMPLE, SAMPLE_BEST), False)


def test_a_link_that_is_cut_off_or_changed_is_refused():
    link = to_fragment(Run.of(SAMPLE, SAMPLE_BEST))
    for at in range(5, len(link) - 1):
        other = "z" if link[at] == "A" else "A"
        for bad in link[:at], link[:at] + other + link[at + 1 :]:
            pytest.raises(LinkError, from_link, bad).match("cut off or damaged")
    pytest.raises(LinkError, from_link, "v4" + link[2:]).match("newer")


def test_a_link_expands_to_nothing_large():
    bomb = "v1." + base64.urlsafe_b64encode(zlib.compress(bytes(60_000_000))).decode()
    tracemalloc.start()
    pytest.raises(LinkError, from_link, bomb).match("too large")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4_000_000
