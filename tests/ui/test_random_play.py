"""No ordinary action, on any screen, ends on "Something went wrong"."""

import importlib
import pkgutil
from functools import partial
from itertools import count
from random import Random

import pytest

from game.maze import Level
from game.maze.pack_file.archive import write_zip
from game.session.files import File
from game.session.modes import endless
from game.session.worlds import worlds_of
from game.ui import scenes
from game.ui.host import Fetch, Link, Part
from game.ui.scenes.base.dialogs import Waiting
from game.ui.scenes.base.scene import Scene
from game.ui.scenes.select.celebration import Ending, WorldFinished
from tests.support.fake_browser import FakeBrowser
from tests.support.files import samples
from tests.support.packs.making import making_a_pack
from tests.support.random_player import FencedDesktop, RandomPlayer
from tests.support.slow import SAMPLE_WORSE

STEPS = 25  # from each start
SEEDS = range(1)  # widen this for a longer search


def challenged(desk):
    desk.host.incoming.append(Link(samples.CHALLENGE))
    desk.wait()
    desk.walk(SAMPLE_WORSE)
    desk.scene.update(60)
    desk.wait(0.5)


def editing(name, text, desk):
    """A file's draft, with ice that the file lacks."""
    file = File(desk.host.files.path(name) if desk.host.site is None else name, text)
    desk.app.router.edit(desk.app.session.drafts.of(Level(("@..$",)), file))
    desk.press("5", "right", "space")


def fetching(desk):
    desk.host.incoming.append(samples.tiled_map())
    desk.wait()


def importing(desk):
    desk.host.parts[Part.IMPORTERS] = Fetch.DONE
    desk.drop(samples.tiled_map())


def importing_file(file, desk):
    desk.host.parts[Part.IMPORTERS] = Fetch.DONE
    desk.drop(file)


def resuming_import(desk):
    importing(desk)
    desk.app.router.scenes.clear()  # as a reload does
    desk.wait()


def opening_a_pack(desk):
    desk.drop(File("moon.zip", write_zip(making_a_pack(desk).contents())))


def waiting(desk):
    Waiting(desk.app.context, (None for _ in range(10**6)), lambda _: None).open()


def world_finished(desk):
    first, second, *_ = worlds_of(desk.app.session.pack)
    WorldFinished(desk.app.context, first, second.entries[0]).open()


JUDGE_FILE = partial(editing, "judge.txt", b"1 4\n2 0 0 1\n")
ODD_FILE = partial(editing, "level.dat", b"@..$")
# Each start is a function that sets the game up, or a button to click, and then more of either.
STARTS = [
    (),
    ("Menu",),
    ("Levels",),
    ("Levels", "Map"),
    ("Levels", "Daily", "Calendar"),
    ("Levels", "Open"),
    ("Levels", "Open", "Paste text or a link"),
    ("Levels", "Create", "Custom"),
    ("Levels", "Create", "Custom", "Tiles"),
    ("Levels", "Endless", "Menu", "This run"),
    (challenged,),
    (challenged, "Review"),
    (JUDGE_FILE,),
    (JUDGE_FILE, "Level"),
    (JUDGE_FILE, "Tools"),
    (JUDGE_FILE, "Files and sharing", "Save"),
    (ODD_FILE, "Files and sharing"),
    (ODD_FILE, "Files and sharing", "Drafts"),
    (ODD_FILE, "Levels"),
    (ODD_FILE, "Test"),
    (fetching,),
    (importing,),
    (importing, "Scatter"),
    (importing, "About this import"),
    (partial(importing_file, samples.picture()),),
    (partial(importing_file, samples.picture()), "Crop"),
    (partial(importing_file, samples.picture_of_no_grid()),),
    (partial(importing_file, samples.workbook([["rock", "rock"], ["me", "gold"]])), "Crop"),
    (resuming_import,),
    (making_a_pack, "Pack", "All packs"),
    (making_a_pack, "Pack", "Modes"),
    (making_a_pack, "Pack"),
    (making_a_pack, "Flags"),
    (making_a_pack, "Dock"),
    (making_a_pack, "Dock", "Look", "Colours"),
    (making_a_pack, "1. A"),
    (making_a_pack, "Add levels"),
    (making_a_pack, "Add levels", "From my drafts"),
    (making_a_pack, "Publish"),
    (making_a_pack, "Publish", lambda desk: desk.wait(0.1)),
    (opening_a_pack,),
    (opening_a_pack, "Play", "Levels", "Open", "Packs you have played"),
    (waiting,),
    (world_finished,),
    (lambda desk: Ending(desk.app.context).open(),),
]


def subclasses(base):
    direct = {each for each in base.__subclasses__() if each.__module__.startswith("game.")}
    return direct.union(*map(subclasses, direct))


@pytest.mark.usefixtures("set_clock", "small_mazes")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("host", [FakeBrowser, FencedDesktop])
def test_random_play_reaches_every_scene_and_breaks_none(tmp_path, monkeypatch, host, seed):
    monkeypatch.setattr(endless, "time_ns", count(seed).__next__)  # which fresh seeds come from
    player = RandomPlayer(host, Random(f"{host.__name__} {seed}"))
    for number, start in enumerate(STARTS):
        (folder := tmp_path / str(number)).mkdir()
        monkeypatch.chdir(folder)
        desk = player.sit_down(folder)
        for step in start:
            desk.click(step) if isinstance(step, str) else step(desk)
        player.play(STEPS)
    for module in pkgutil.walk_packages(scenes.__path__, f"{scenes.__name__}."):
        importlib.import_module(module.name)
    assert not subclasses(Scene) - {base for scene in player.driven for base in scene.__mro__}
