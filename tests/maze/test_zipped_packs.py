"""A pack as a zip or a link: what is read, what is refused, and that nothing is lost."""

import random
import struct
import zipfile
from dataclasses import replace
from unicodedata import normalize

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game import bundled
from game.maze import InputError, Level, LinkError, Run
from game.maze.classify import ZippedPack, classify
from game.maze.file_names import safe_name
from game.maze.links import from_link, is_pack_link, link_in, to_fragment
from game.maze.pack_file import archive, unzipping
from game.maze.pack_file.archive import has_workbooks, read_zip, write_zip
from game.maze.pack_file.contents import PackContents
from game.maze.pack_file.linking import pack_from_link, pack_to_fragment
from game.maze.pack_file.reading import LONGEST, tidy_text
from game.maze.pack_file.source import PackSource
from game.maze.pack_file.writing import folder_name
from game.maze.pack_info import BUILT_IN_LOOKS, Colours, ExtraMode, PackInfo, WorldInfo
from game.maze.packs import Entry
from tests.support.files.moon_pack import MOON, write_pack
from tests.support.files.zips import files_in, unzipped, zipped

TWO_MAZES = "1 2 2 1\n1 2 1 2\n"
MIXED = {
    "Pack.toml": b'# mine\r\ntitle = "Mixed"\r\n[[world]]\r\nfolder = "b"\r\n',
    "README.txt": b"Thank you",
    "art/cover.png": b"\x89PNG\xff",
    "a/2.csv": b"\xef\xbb\xbf@;.;$\r\n",
    "a/10.maze": b"Ten\n\n@..$",
    "a/bad.maze": b"@$@\xff",
    "b/two.txt": TWO_MAZES.encode(),
}


def read(files):
    return read_zip(zipped(files), "pack.zip")


def saved(contents, **changes):
    return unzipped(write_zip(replace(contents, **changes)))


def names(contents):
    return [entry.name for entry in contents.entries]


def levels(contents):
    return [(entry.world, entry.level) for entry in contents.entries]


def test_the_campaign_reads_as_its_folder_does_and_is_saved_byte_for_byte():
    files = files_in(bundled.folder("game.levels"))
    contents = read(files)
    assert contents.pack("campaign") == PackSource().read()
    assert saved(contents) == files
    assert not any(name.endswith(".maze") for name in contents.kept)


def test_formats_comments_and_other_files_are_saved_byte_for_byte():
    contents = read(MIXED)
    assert names(contents) == ["b/two.txt 1", "b/two.txt 2", "a/2.csv", "a/10.maze"]
    assert list(contents.broken) == ["a/bad.maze"]
    assert saved(contents) == MIXED
    every_world = (*contents.info.worlds, WorldInfo("a"))
    assert saved(contents, info=contents.info._replace(worlds=every_world)) == MIXED


def test_a_changed_level_keeps_its_format_and_a_removed_one_goes():
    contents = read(MIXED)
    *judged, sheet, _ = contents.entries
    longer = sheet._replace(level=replace(sheet.level, rows=("@..$",)))
    files = saved(contents, entries=(*judged, longer))
    assert files.pop("a/2.csv").endswith(b"@;.;.;$\r\n")
    assert files == {name: MIXED[name] for name in MIXED if name not in ("a/2.csv", "a/10.maze")}


def test_a_reordered_world_is_numbered_afresh():
    contents = read(MIXED)
    first, second, sheet, ten = contents.entries
    moved = replace(contents, entries=(second, first, ten, sheet))
    again = read(saved(moved))
    assert levels(again) == levels(moved)
    assert names(again) == ["b/01-two-2.maze", "b/02-two-1.maze", "a/01-ten.maze", "a/02-2.csv"]


def test_a_world_that_has_gone_is_no_longer_listed():
    contents = read(MIXED)
    info = contents.info._replace(worlds=())
    again = read(saved(contents, info=info, entries=contents.entries[2:]))
    assert again.info == info and list(again.broken) == ["a/bad.maze"]


def test_a_broken_file_is_named_with_its_place_and_the_rest_opens():
    toml = MOON.replace('"glacier"', '"glazier"').encode()
    files = {"pack.toml": toml, "dock/a.maze": b"@$@", "dock/b.maze": b"@$", "core/c.maze": b"@A$"}
    contents = read(files)
    assert [error.split(" ")[0] for error in contents.broken.values()] == [
        *("pack.toml:14:8:", "core/c.maze:1:2:", "dock/a.maze:1:3:")
    ]
    assert contents.info.title == "Moon Base" and contents.info.worlds[0].title == "Docking Bay"
    assert names(contents) == ["dock/b.maze", "core/c.maze"]  # a gate with no key can be mended
    assert names(contents.pack()) == ["dock/b.maze"]
    assert saved(contents) == files
    mended = saved(contents, info=contents.info._replace(title="Mars"))
    assert mended["pack.toml.broken"] == toml and "pack.toml" not in read(mended).broken


def test_a_pack_file_that_names_a_missing_folder_is_not_lost():
    files = {"pack.toml": b'[[world]]\nfolder = "dok"\ntitle = "Dock"', "dock/a.maze": b"@$"}
    contents = read(files)
    assert "did you mean 'dock'" in contents.broken["pack.toml"]
    assert saved(contents) == files


def test_a_broken_file_gives_way_to_a_level_of_its_name():
    contents = read({"a.maze": "@@"})
    files = saved(contents, entries=(Entry("a.maze", Level(("@$",), "A")),))
    assert files["a.maze.broken"] == b"@@" and names(read(files)) == ["a.maze"]


AWKWARD = [
    "",
    "../up",
    "CON",
    ".hidden",
    "~lock",
    "README",
    "a/b\\c:*?",
    '"""',
    "'''\\",
    "title: x",
]
AWKWARD += [
    "e\u0301",
    "\u202eevil",
    "\u2028",
    "\x00\r\n\t",
    "\ud800",
    "[[world]]",
    "@$",
    "#",
    "9 1",
]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=5), max_size=3).map(" ".join)
colours = st.sampled_from(["", "#102030", "#f0e0d0"])
looks = st.sampled_from(["", *BUILT_IN_LOOKS]) | st.builds(Colours, *[colours] * 5)
grids = st.sampled_from([("@$",), ("@.", "#$"), ("aA", "@$"), ("@",), ("@A$",), ("@1$",)])
drawn = st.builds(Level, grids, texts.map("L{}".format), texts, texts, texts)


@st.composite
def packs(draw):
    def text(key):
        return tidy_text(key, draw(texts))

    worlds, entries = [], []
    for _ in range(draw(st.integers(0, 3))):
        title = text("title")
        folder = folder_name(title, [world.folder for world in worlds])
        side = draw(st.booleans())
        worlds.append(WorldInfo(folder, title, draw(looks), text("intro"), side, text("relic")))
        for level in draw(st.lists(drawn, max_size=3)):
            name = draw(st.sampled_from(["", "a.maze", "B.maze", "b.maze", "c.txt", "d.csv"]))
            entries.append(Entry(f"{folder}/{name}", level))
    modes = tuple(mode for mode in ExtraMode if draw(st.booleans()))
    heading = map(text, ("title", "author", "description", "ending"))
    return PackContents(
        PackInfo(*heading, modes, tuple(worlds), draw(st.booleans())), tuple(entries)
    )


@settings(max_examples=40, deadline=None, derandomize=True)
@given(packs())
@example(PackContents(PackInfo(ending='"' * LONGEST["ending"]), ()))
@example(PackContents(PackInfo(ending="\\" * 1000 + ' a\n\n"'), ()))
def test_any_pack_comes_back_from_its_zip(contents):
    data = write_zip(contents)
    again = read_zip(data, "pack.zip")
    assert again.info == contents.info and levels(again) == levels(contents)
    assert "pack.toml" not in again.broken and not again.kept
    assert write_zip(again) == data
    assert len({name.casefold() for name in unzipped(data)}) == len(unzipped(data))


def test_worlds_that_are_not_listed_keep_their_order():
    level = Level(("@$",), "A")
    contents = PackContents(PackInfo(), tuple(Entry(f"{w}a.maze", level) for w in ("z/", "", "b/")))
    assert read(saved(contents)).entries == contents.entries


def test_an_empty_world_is_kept_in_a_zip_and_in_its_folder(tmp_path):
    info = PackInfo(worlds=(WorldInfo("later", "Later"), WorldInfo("now")))
    data = write_zip(PackContents(info, (Entry("now/a.maze", Level(("@$",))),)))
    (tmp_path / "pack.zip").write_bytes(data)
    zipfile.ZipFile(tmp_path / "pack.zip").extractall(tmp_path / "pack")
    for source in PackSource(tmp_path / "pack.zip"), PackSource(tmp_path / "pack"):
        assert source.read().info == info
        assert source.warnings[0].endswith("pack.toml:4:10: warning: 'later' has no levels yet")


@pytest.mark.parametrize(
    ("title", "name"),
    [("John's ../Café!", "johns-café"), ("NUL", "nul-x"), ("?", "x"), ("हिंदी", "हिंदी")],
)
def test_a_title_gives_a_name_that_any_system_takes(title, name):
    assert safe_name(title, "x") == name


def unflagged(files, encoding):
    """A zip whose names are in an encoding that it does not state."""
    raw = {name: name.encode(encoding) for name in files}
    stand_ins = {name: chr(ord("A") + n) * len(raw[name]) for n, name in enumerate(files)}
    data = zipped({stand_ins[name]: files[name] for name in files})
    for name in files:
        data = data.replace(stand_ins[name].encode(), raw[name])
    return data


@pytest.mark.parametrize("program", ["Finder", "Explorer", "PowerShell", "tar"])
def test_a_folder_reads_the_same_however_it_was_zipped(program, tmp_path):
    folder = write_pack(
        tmp_path / "moon", MOON.replace("dock", "café"), {"café/é": "@$", "core/a": "@.$"}
    )
    files = files_in(folder, "moon/")
    if program == "Finder":
        files |= {"moon/": "", "moon/café/": "", "moon/.DS_Store": "", "moon/core/._a.maze": "\0"}
        files |= {"__MACOSX/moon/": "", "__MACOSX/moon/core/._a.maze": "\0"}
        data = unflagged({normalize("NFD", name): files[name] for name in files}, "utf-8")
    elif program == "Explorer":
        data = unflagged(files | {"moon/core/Thumbs.db": ""}, "cp437")
    elif program == "PowerShell":
        data = zipped({name.replace("/", "\\"): files[name] for name in files})
    else:
        data = zipped({"./": ""} | {f"./games/{name}": files[name] for name in files})
    contents = read_zip(data, "download (1).zip")
    assert contents.pack() == PackSource(folder).read() and not contents.warnings
    assert saved(contents) == files_in(folder)


def test_paths_that_lead_outside_links_and_second_copies_are_left_out():
    link = zipfile.ZipInfo("link.maze")
    link.external_attr = 0o120777 << 16
    unsafe = ["../a.maze", "w/../../b.maze", "/c.maze", "C:\\d.maze", "..\\e.maze", "f" * 401, link]
    contents = read([("good.maze", "@$"), *((name, "@.$") for name in [*unsafe, "good.maze"])])
    assert levels(contents) == [("", Level(("@$",), "good"))]
    assert len(contents.warnings) == len(unsafe) + 1
    assert list(saved(contents)) == ["good.maze", "pack.toml"]


def with_field(data, offset, layout, value):
    """A zip with one field changed in the listing of its first entry."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.index(unzipping.ENTRY_SIGNATURE) + offset, value)
    return bytes(changed)


ONE = zipped({"a.maze": "@" + "." * 200 + "$"})
REFUSED = {
    "at most 20 MB": lambda: ONE + bytes(unzipping.MAX_ZIP_BYTES),
    "5,000 files": lambda: zipped({f"{n}": "" for n in range(5001)}, zipfile.ZIP_STORED),
    "unpacks to": lambda: with_field(ONE, 24, "<I", unzipping.MAX_UNPACKED_BYTES + 1),
    "damaged": lambda: with_field(ONE, 24, "<I", 10),  # it is larger than it says
    "cut off": lambda: ONE[:-30],
    "password": lambda: with_field(ONE, 8, "<H", 1),
    "compression": lambda: zipped({"a.maze": "@$"}, zipfile.ZIP_BZIP2),
    "no pack": lambda: zipped({"photo.png": "", "../a.maze": "@$"}),
    "published": lambda: zipped({"index.html": "", "game.xz": "", "NOTICES.txt": ""}),
    "50 workbooks": lambda: zipped({f"{n}.xlsx": "" for n in range(51)}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_zip_is_refused_with_the_cause(cause):
    pytest.raises(InputError, read_zip, REFUSED[cause](), "pack.zip").match(cause)


def test_the_levels_in_each_file_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(archive, "MAX_LEVELS", 3)
    assert len(read({"a.txt": TWO_MAZES, "b.maze": "@$"}).entries) == 3
    pytest.raises(InputError, read, {"a.txt": TWO_MAZES, "b.txt": TWO_MAZES}).match("3 levels")


def test_a_damaged_zip_gives_an_error_or_only_its_own_levels():
    data, chance = zipped({"w/a.maze": "title: A\n@$", "pack.toml": ""}), random.Random(1)
    for index in range(len(data)):
        damaged = data[:index] + bytes([chance.randrange(256)]) + data[index + 1 :]
        try:
            contents = read_zip(damaged, "pack.zip")
        except InputError:
            continue
        assert {entry.level for entry in contents.entries} <= {Level(("@$",), "A")}


def test_a_zip_is_a_pack_under_any_name_and_says_whether_it_has_workbooks():
    assert type(classify(ONE, "download")) is type(classify(b"", "A.ZIP")) is ZippedPack
    assert has_workbooks(zipped({"w/a.xlsx": ""})) and not has_workbooks(ONE)


def test_a_zip_that_is_being_played_is_followed_and_may_break(tmp_path):
    path = tmp_path / "moon.zip"
    source = PackSource(path, live=True)
    for data, count, broken in (
        (ONE, 1, []),
        (b"PK", 1, ["moon.zip"]),
        (zipped(MIXED), 4, ["a/bad.maze"]),
    ):
        path.write_bytes(data)
        pack = source.read()
        assert (pack.name, len(pack.entries), list(pack.broken)) == ("moon", count, broken)


def test_a_pack_comes_back_from_a_link_in_a_message():
    fragment = pack_to_fragment(read(MIXED))
    link = link_in(f"Try https://example.org/#{fragment[:50]}\n> {fragment[50:]} and tell me")
    assert fragment.startswith("v3.") and is_pack_link(link)
    assert saved(pack_from_link(link)) == MIXED and pack_from_link(link).name == "mixed"
    pytest.raises(LinkError, pack_from_link, fragment[:-9]).match("cut off")
    pytest.raises(LinkError, from_link, fragment).match("whole pack")
    of_a_level = to_fragment(Run.of(Level(("@$",)), ""))
    pytest.raises(LinkError, pack_from_link, of_a_level).match("one level")


def test_a_pack_that_does_not_fit_in_a_link_is_refused():
    contents = read(MIXED | {"cover.png": random.Random(1).randbytes(80_000)})
    pytest.raises(LinkError, pack_to_fragment, contents).match("share the zip")
