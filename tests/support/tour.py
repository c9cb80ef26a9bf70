"""A visit to every screen, with texts as long as people write them."""

from dataclasses import replace
from unittest.mock import patch

from benchmarks.mazes import maze
from game.maze import Level, Result, Run, format_level
from game.maze.pack_file.archive import write_zip
from game.maze.pack_file.contents import PackContents
from game.session.files import File
from game.session.modes import Standalone
from game.session.store.dailies import ONE_DAY, today
from game.session.worlds import worlds_of
from game.ui.scenes.packs.playtest import play_through
from game.ui.scenes.select.celebration import Ending, WorldFinished
from tests.support.files import samples
from tests.support.packs.making import making_a_pack
from tests.support.packs.small import small_pack
from tests.support.slow import SAMPLE, SAMPLE_BEST

SIZES = [(1280, 720), (390, 844), (320, 568), (780, 300), (568, 320), (320, 280)]
WORDY = replace(
    SAMPLE,
    title="The Three Doors of the Very Old Garden, Behind the Potting Shed",
    author="Somebody with Quite a Long Name",
    note="Only one order of the chests reaches par, and it is not the one you think. " * 4,
)
WANDERING = "DUDDLLLLUUDDRRUU"
IN_THE_REVIEW = """
Review
Why?
Next
"""
AFTER_A_WIN = """
Back > Challenge
Close > Watch your friend's run
Back > Close > Menu
How to play
OK > Close > Levels
Next world
Map
Back > Open
Recent
Close > Open > Paste text or a link
Close > Close > Daily
Calendar
Previous month
Back > Levels > Create
Custom
Tiles > Ice > Currents > Tunnels > Gates
Done
Generate
"""
IN_THE_EDITOR = """
Analysis
What if
Suggestions
Analysis > Tools
Select all
Done > Level
Look
Close > Level > Note
Close > Close > Files and sharing
Drafts
Close > Delete this draft
"""
IN_AN_IMPORT = """
About this import
OK > Scatter
Close > The rest
Floor
Back
"""
IN_A_PACK = """
Flags
Close > Pack
Modes
Done > All packs
Close > Add levels
From my drafts
Done > 1. A
Close > Dock
Look
Colours
"""


def tour(desk):
    """Pauses on each screen."""
    router = desk.app.router
    _solve_last_month(desk.app.session)
    yield
    router.play(Standalone(WORDY))
    desk.press("p", "b", "down", "up")
    yield
    router.play(Standalone(SAMPLE, Result(Run.of(SAMPLE, SAMPLE_BEST), helped=True)))
    desk.press(*"hhhh")
    desk.walk(WANDERING)
    desk.wait(3)
    yield
    yield from _follow(desk, IN_THE_REVIEW)
    desk.press("b", "n")
    yield
    yield from _follow(desk, AFTER_A_WIN)
    yield from _endless(desk)
    yield from _celebrations(desk)
    yield from _importing(desk)
    desk.app.session.drafts.of(SAMPLE)
    router.edit(desk.app.session.drafts.of(WORDY))
    desk.wait()
    yield
    yield from _follow(desk, IN_THE_EDITOR)
    router.edit(desk.app.session.drafts.of(Level(("@#$#$", ".####"))))
    desk.wait()
    yield
    desk.press("7", "down", "space")
    yield
    yield from _follow(desk, "Tiles\nClose > Files and sharing > Share")
    making_a_pack(desk)
    yield
    yield from _follow(desk, IN_A_PACK)
    yield from _other_packs(desk)
    router.play(Standalone(maze("braided", 60, 4, 1)))
    desk.wait(0.5)
    yield
    desk.press("l", "o")
    desk.click("Paste text or a link")
    desk.type("@.x\n.?@\n...$")
    yield
    desk.press("escape", "escape", "escape")
    desk.app.context.tell("The game cannot save here: storage is blocked or full. You can play on.")
    desk.wait()
    yield
    desk.press("0")
    yield


def _solve_last_month(session):
    """Every other day with help, and every third one late."""
    day = today().replace(day=1)
    for number in range(28):
        day -= ONE_DAY
        run = Run.of(Level(("@$" + "#" * (number % 2),)), "R")
        session.progress.finish(Result(run, helped=number % 2 == 1))
        late = number % 3 == 2
        session.records.write(f"daily/{day}", moves="R", level=format_level(run.level), late=late)


def _endless(desk):
    desk.click("Levels", "Endless")
    yield
    yield from _follow(desk, "Menu > This run\nNew run")
    desk.click("Cancel", "Play on")
    game = desk.scene.game
    while game.purse:
        game.walk(
            next(move for move in "UDLR" if game.run.can(move) and not game.run.then(move).won)
        )
    desk.wait()
    desk.scene.update(60)
    desk.wait()
    assert "ran out" in desk.status
    yield


def _celebrations(desk):
    context, (first, second, *_) = desk.app.context, worlds_of(desk.app.session.pack)
    long_named = first._replace(title="The Very Old Garden Behind the Shed")
    for card in WorldFinished(context, long_named, second.entries[0]), Ending(context):
        card.open()
        card.update(60)
        desk.wait()
        yield
        card.close()


def _importing(desk):
    desk.drop(File("slip.maze", b"@.?\n..$"))
    yield
    desk.drop(
        File("The old dungeon under the castle.txt", b"XXXXXXXX\nX abcdeX\nX fghijX\nXXXXXXXX")
    )
    yield
    desk.press("1", "2", "7", "8")
    yield
    desk.click("Gate A")
    if not desk.scene.button("Ice"):
        desk.click("Tiles")
        yield
        desk.click("Close")
    yield from _follow(desk, IN_AN_IMPORT)
    desk.click("Leave")
    desk.drop(samples.picture())
    yield
    yield from _follow(desk, "Crop\nBack")
    desk.drop(samples.picture_of_no_grid())
    yield
    desk.click("Back")


def _other_packs(desk):
    """A play-through, and then a second version of a pack that was played."""
    play_through(desk.app.context, small_pack())
    desk.wait()
    yield
    desk.app.router.end_play_through()
    desk.app.session.shelf.put(small_pack())
    pack = small_pack((1, 2, 3))
    desk.drop(File("islands.zip", write_zip(PackContents(pack.info, pack.entries))))
    yield
    yield from _follow(desk, "Keep both > Levels\nOpen > Packs you have played")
    desk.app.router.switch_pack(None)


def _follow(desk, paths):
    for path in paths.strip().splitlines():
        with patch("game.ui.scenes.select.custom.THOROUGH", 0):  # any generated maze will do
            desk.click(*path.split(" > "))
        yield
