"""`pack.toml`: what it sets, and how its faults are reported."""

import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.maze import LevelError
from game.maze.pack_file.document import parse_document
from game.maze.pack_file.source import PackSource
from game.maze.pack_info import Colours, PackInfo, WorldInfo
from game.maze.packs import Pack
from game.session.worlds import ending_of, worlds_of
from tests.support.files.moon_pack import MOON, write_pack


def read(folder, *contents):
    return PackSource(write_pack(folder, *contents)).read()


@pytest.mark.parametrize("saved", [MOON, "\ufeff" + MOON.replace("\n", "\r\n")])
def test_it_sets_the_worlds_the_ending_and_the_modes(tmp_path, saved):
    pack = read(tmp_path, saved)
    assert not pack.errors and Pack.from_json(pack.to_json()) == pack
    assert [world.title for world in worlds_of(pack)] == ["Docking Bay", "Core", "Annex"]
    assert [world.look for world in pack.info.worlds] == [Colours("#8792a6", "#232838"), "glacier"]
    assert ending_of(pack) == "The rocket is loaded.\nTime to go home."
    assert pack.info.modes == ("daily",)


def test_every_key_is_optional_and_a_world_with_no_folder_is_the_packs_own(tmp_path):
    levels = {"a": "@$", "b/b": "@.$", "c": "@..$"}
    pack = read(tmp_path, "", levels)
    assert pack.info == PackInfo() and not pack.errors
    assert [entry.name for entry in pack.entries] == ["a.maze", "c.maze", "b/b.maze"]
    pack = read(tmp_path, 'title = "Moon"\n[[world]]\nlook = "Mine"', levels)
    assert pack.info.worlds == (WorldInfo("", look="mine"),) and worlds_of(pack)[0].title == "Moon"


def test_a_world_may_have_an_intro_and_a_relic_and_be_a_side_path(tmp_path):
    toml = 'vary_looks = true\n[[world]]\nintro = """Up\nhere."""\nrelic = "Flag"\nside = true'
    pack = read(tmp_path, toml, {"a": "@$"})
    assert pack.info.worlds == (WorldInfo("", intro="Up here.", side=True, relic="Flag"),)
    assert pack.info.vary_looks and Pack.from_json(pack.to_json()) == pack
    [error] = read(tmp_path, f'[[world]]\nside = "yes"\nrelic = "{"x" * 61}"', {"a": "@$"}).errors
    assert "2:8: `side` must be true or false" in error and "3:9: `relic` may have 60" in error


def test_folders_and_colours_may_be_written_as_people_write_them(tmp_path):
    toml = "[[world]]\nfolder = '.\\act\\caf\u00e9/'\n[world.look]\nwall = 'ABC'"
    pack = read(tmp_path, toml, {"act/cafe\u0301/a": "@$"})
    assert pack.info.worlds == (WorldInfo("act/cafe\u0301", look=Colours("#aabbcc")),)


def test_every_defect_is_reported_at_once_with_its_place(tmp_path):
    toml = '''\
description = """
titel = "not a key" # nor a comment
"""
titel = "Moon"
author = 7
modes = [
  "daily", # "x"
  "endles",
]
[[world]]
folder = "dock"
look = { wall = "grey", flor = "#000" }
[[world]]
"folder" = 'dock/'
look.floor = 1979-05-27 07:32:00
ending = "Bye"
[[world]]
folder = "Core"
look = "moon"
[[world]]
[world.look]
  accent = "#12345"
'''
    assert read(tmp_path, toml).errors[0].split("\n") == [
        "pack.toml:4:1: unknown key 'titel'; did you mean 'title'?",
        "pack.toml:5:10: `author` must be text, in double quotes",
        "pack.toml:8:3: unknown mode 'endles'; did you mean 'endless'?",
        'pack.toml:12:17: `wall` must be a colour, such as "#8792a6"',
        "pack.toml:12:25: unknown key 'flor'; did you mean 'floor'?",
        "pack.toml:14:12: 'dock' is listed already, on line 11",
        'pack.toml:15:14: `floor` must be a colour, such as "#8792a6"',
        "pack.toml:16:1: `ending` belongs above the first `[[world]]`",
        "pack.toml:18:10: the pack has no folder 'Core' with levels in it; did you mean 'core'?",
        "pack.toml:19:8: unknown look 'moon'; the looks here are "
        "garden, crypt, lagoon, mine, glacier, waterworks, observatory, palace, hoard",
        "pack.toml:20:3: this world needs a `folder`: no levels are beside this file",
        'pack.toml:22:12: `accent` must be a colour, such as "#8792a6"',
    ]


@pytest.mark.parametrize(
    ("toml", "start"),
    [
        ("\ntitle = Moon", "2:9: a value is expected"),
        ('title = "Moon\n', "1:14: the closing quote is missing"),
        ("modes = [", "1:10: a value is expected"),
        ('modes = "daily"', "1:9: `modes` must be a list"),
        ('[world]\nfolder = "dock"', "1:2: each world must be a table"),
        ('world = [{ folder = "../dock" }]', "1:21: the pack has no folder '../dock'"),
        ('title = "Zo\xeb"'.encode("latin-1"), "1:12: this is not UTF-8"),
        (f'title = "{"x" * 101}"', "1:9: `title` may have 100 characters; this has 101"),
        ("#\n" * 50_001, "1:1: this file may have at most 100,000 bytes"),
        ("a." * 40_000 + "a = 1", "1:4001: a line has at most"),
        ("a = " + "[\n" * 5000, "9:1: brackets are nested at most 8 deep"),
        ("[" + "a." * 1989 + "a]\n" + ("b." * 1989 + "b = 1\n") * 22, "1:17: a key has at most 8"),
        ("'a' . " * 8 + "a = 1", "1:47: a key has at most 8 dotted parts"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_bad_file_gets_its_cause(tmp_path, toml, start):
    assert read(tmp_path, toml).errors[0].startswith(f"pack.toml:{start}")


PIECES = [
    *["[[a]]", "[a.b]", "[[a.c]]", "[ 'x y' . z ] # ]", "b.c = 1.5e3", "", "# '", "'' = []"],
    *['d = """\\\n"a" = 1\\"""""', "e = '''\n[f]'''''", 'g = [[1, {h.i = "#"}], # ,\n]'],
    *['"\\u006a" = {k = {}, l = 07:32:00}', "m = '\\'", "n = +inf"],
]


def addresses(value, at=()):
    inner = value.items() if isinstance(value, dict) else ()
    for key, each in enumerate(value) if isinstance(value, list) else inner:
        yield (*at, key)
        yield from addresses(each, (*at, key))


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("\n".join))
def test_whatever_tomllib_reads_has_a_place_for_each_value(text):
    try:
        root = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        pytest.raises(LevelError, parse_document, text, "pack.toml")
    else:
        assert set(parse_document(text, "pack.toml").value_places) == set(addresses(root))


def test_a_file_that_breaks_keeps_what_it_last_said(tmp_path):
    source = PackSource(write_pack(tmp_path), live=True)
    good = source.read()
    write_pack(tmp_path, "title = ")
    assert source.read().info == good.info
    assert source.read().error_for("dock/a.maze").startswith("pack.toml:1:9: ")
    (tmp_path / "pack.toml").unlink()
    assert source.read().info == PackInfo() and not source.read().errors


def test_check_and_site_treat_a_broken_one_as_a_broken_level(cli, tmp_path):
    write_pack(tmp_path / "moon", "mode = []")
    done = cli("check", "moon", "--json")
    first, *levels = map(json.loads, done.stdout.splitlines())
    cause = "unknown key 'mode'; did you mean 'modes'?"
    assert done.returncode == 1 and done.stderr == f"moon/pack.toml:1:1: {cause}\n"
    assert (first["level"], first["par"], len(levels)) == ("moon/pack.toml", None, 3)
    assert first["defects"] == [{"line": 1, "column": 1, "cause": cause}]
    assert cli("check", "moon/pack.toml").stderr == done.stderr
    assert cli("site", "out.zip", "--levels", "moon").returncode == 1
    assert not (tmp_path / "out.zip").exists()


def test_wall_like_floor_is_a_warning_and_no_failure(cli, tmp_path):
    write_pack(tmp_path / "moon", MOON.replace("#232838", "#a08888"))
    done = cli("check", "moon")
    assert done.returncode == 0 and done.stdout.endswith("3 levels good, 0 failed\n")
    assert done.stderr.startswith("moon/pack.toml:10:1: warning: wall #8792a6 and floor #a08888")
    source = PackSource(write_pack(tmp_path / "moon"))
    assert source.read().info.title and not source.warnings
