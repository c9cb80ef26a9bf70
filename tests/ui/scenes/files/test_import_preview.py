"""Importing another tool's maze in the game."""

import pygame
import pytest

from benchmarks.mazes import maze
from game import bundled
from game.maze import Level, format_level
from game.maze.classify.likeness import is_another_tools
from game.maze.pack_file.source import PackSource
from game.session.files import File
from game.session.store import exports, last_import
from game.ui.host import Fetch, Part
from game.web import bundles, runtime, site
from tests.support.browser.browsing import wait_until_stored
from tests.support.browser.hosting import hosting, not_found
from tests.support.desk import Desk
from tests.support.fake_browser import FakeBrowser
from tests.support.files.samples import ROWS, TEXT, picture, tiled_map, workbook
from tests.support.slow import SAMPLE


def paste(desk, text):
    desk.press("l", "o")
    desk.click("Paste text or a link")
    desk.type(text)
    desk.wait(0.05)


def tokens(desk):
    """What a screen reader is told of each."""
    controls = desk.reported.controls
    return {each.label: each.value for each in controls if each.id.startswith("token ")}


@pytest.mark.parametrize("size", [(1280, 720), (320, 280)], ids=str)
def test_a_picture_becomes_a_draft_by_tapping_cells_and_tiles(tmp_path, size):
    desk = Desk(tmp_path, size=size)
    desk.drop(picture())
    assert tokens(desk)["#000000"] == "17 cells, unset" and "Unset 4" in desk.status
    for cell, tile in ((1, 3), "Chest"), ((0, 0), "Wall"), ((1, 1), "John"), ((1, 2), "Floor"):
        assert not desk.scene.button("create").action.enabled
        desk.stroke(cell)
        desk.click(tile)
    desk.click("Create")
    assert desk.scene.editing.level == Level(ROWS, "cellar")
    assert desk.scene.editing.draft.origin.name == ""  # so saving cannot replace the picture


def test_the_maze_is_redrawn_at_once_and_an_unset_cell_looks_like_no_tile(desk):
    def cell():
        canvas = desk.app.context.canvas
        box = canvas.pixels(desk.scene.board.box((1, 2)))
        return pygame.image.tobytes(canvas.surface.subsurface(box), "RGB")

    desk.drop(TEXT)
    looks = [cell()]
    for tile in "Floor", "Wall", "Chest", "Ice", "Current left", "Current up", "Gate", "Tunnel":
        desk.stroke((1, 2))
        desk.click(tile)
        desk.stroke((0, 0))
        looks.append(cell())
    assert len(set(looks)) == len(looks)
    desk.press(*"z" * 8)
    desk.stroke((0, 0))
    assert cell() == looks[0]


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)], ids=str)
def test_every_tile_can_be_set(tmp_path, size):
    desk = Desk(tmp_path, size=size)
    desk.drop(File("all.txt", b"!%&*()=[]{}/::\nXXXXXXXXXXXXXX"))
    desk.press("1", "9", "4", "2", "3", "5")  # the commonest first
    for way in "up", "down", "left", "right":
        desk.click(*([] if desk.scene.button("Ice") else ["Tiles"]), f"Current {way}")
    desk.press("7", "7")
    desk.click("Key B")
    desk.press("8")
    desk.click("Gate B")
    assert "Unset 1" in desk.status
    desk.press("8")
    desk.click("Gate A")
    desk.press("return")
    assert desk.scene.editing.level.rows == ("@.$~^_<>abBA11", "#" * 14)


def test_faults_are_named_and_the_rest_and_scattering_mend_them(desk):
    desk.drop(TEXT)
    desk.press("1", "4", "r")
    desk.click("Floor")
    assert "6 Johns" in desk.status
    desk.stroke((1, 2))
    desk.press("2", "return")
    assert "no John" in desk.status and "Scatter" in desk.status
    desk.click("Scatter", "Chests")
    desk.type("300")
    assert "0 to 255" in desk.status
    desk.press("ctrl+a")
    desk.type("2")
    desk.click("Scatter")
    shown = desk.scene.board.level.rows
    desk.click("Create")
    level = desk.scene.editing.level
    assert level.rows == shown and len(level.chests) == 2


def test_a_usual_legend_is_filled_in_and_can_be_changed(desk):
    desk.drop(File("tiny.lay", b"%%%%%\n%P.G%\n%%%%%"))
    assert tokens(desk)["G"] == "1 cell, floor"
    desk.click("G", "Chest", "Create")
    assert desk.scene.editing.level.rows[1] == "#@$$#"


def test_a_json_file_is_a_tiled_map_with_layers_or_progress(desk):
    desk.drop(tiled_map())
    desk.click("7", "Wall", "Layer", "ground")
    desk.wait(0.05)
    assert tokens(desk) == {"3": "25 cells, unset"}
    desk.click("Layer", "things")
    desk.wait(0.05)
    assert tokens(desk)["7"] == "17 cells, wall" and tokens(desk)["0"] == "6 cells, unset"
    desk.drop(File("keep.json", exports.export(desk.app.session.records)))
    assert "Progress imported" in desk.status


def test_the_last_of_200_tokens_is_reached_by_key_wheel_and_finger(tmp_path):
    desk = Desk(tmp_path, size=(320, 280))
    letters = [chr(0x2800 + number) for number in range(200)]
    desk.drop(File("many.txt", "\n".join(["".join(letters)] * 2).encode()))
    assert not desk.scene.button("token 199").rect
    desk.press("up")
    assert desk.scene.button("token 199").rect and letters[199] in desk.status
    x, y = desk.scene.scroller.window.center
    desk.drag((x, y), (x, y + 30), (x, y + 80))
    assert not desk.scene.button("token 199").rect and letters[199] in desk.status
    desk.send(pygame.MOUSEMOTION, pos=(x, y), rel=(0, 0), buttons=(0, 0, 0))
    desk.send(pygame.MOUSEWHEEL, precise_y=-5)
    desk.wait()
    assert desk.scene.button("token 199").rect


def test_the_largest_maze_can_be_looked_at_closely(desk):
    level = maze("braided", 256, 3, 1)
    desk.drop(picture(level.rows))
    desk.press("up", "0")
    desk.stroke(level.john)
    assert desk.scene.board.camera.zoomed and "#ff0000: 1 cell" in desk.status
    desk.click("#ffffff", "Chest", "#000000", "Wall", "#ff0000", "John", "#ffcc00", "Chest")
    assert "the limit is 255" in desk.status
    desk.click("#ffffff", "Floor")
    assert desk.scene.import_.level.rows == level.rows


def test_leaving_asks_first_and_an_open_editor_keeps_its_say(desk):
    draft = desk.app.session.drafts.of(SAMPLE, File("mine.maze", format_level(SAMPLE).encode()))
    draft.change(Level(("@$",)))
    desk.app.router.edit(draft)
    desk.drop(picture())
    desk.drop(TEXT)
    assert desk.reported.depth == 1
    desk.press("1", "2", "4", "3", "escape")
    desk.click("Cancel", "Create")
    assert "Save first" in desk.status
    desk.click("Cancel")
    assert "cellar" in [listing.title for listing in desk.app.session.drafts.listed()]


def test_in_a_pack_with_no_editor_the_result_is_played(tmp_path):
    (pack := tmp_path / "pack").mkdir()
    (pack / "one.maze").write_text("@$")
    (pack / "pack.toml").write_text("modes = []")
    desk = Desk(tmp_path, pack)
    desk.drop(TEXT)
    desk.press("1", "2", "4", "7", "return")
    assert "has no gate" in desk.status
    desk.press("3", "return")
    assert desk.scene.game.run.level.rows == ROWS


def test_a_workbook_opens_as_a_level_as_defects_or_as_a_preview(desk):
    desk.drop(workbook())
    assert desk.scene.game.run.level.rows == ROWS
    desk.drop(workbook(["###", "@?$"]))
    assert "ledger.xlsx:2:2" in desk.status
    desk.drop(workbook([["rock", "rock"], ["me", "gold"]]))
    assert tokens(desk)["rock"] == "2 cells, unset"


def test_a_workbook_opened_in_the_editor_is_saved_as_a_level_file(desk):
    desk.press("l", "e")
    desk.drop(workbook())
    desk.press("ctrl+s")
    assert desk.scene.box.text == "ledger.maze"


def test_a_level_with_a_slip_gets_its_defects_and_an_offer(desk):
    desk.drop(File("slip.txt", b"#####\n#@?$#\n#####"))
    assert "slip.txt:2:3" in desk.status
    desk.click("Import it")
    desk.wait(0.05)
    assert tokens(desk)["?"] == "1 cell, unset"


def test_pasted_text_is_previewed_or_offered(desk):
    paste(desk, "+--+--+\n|     |\n+--+--+")
    assert "Import of Pasted maze" in desk.status
    desk.press("escape", "escape")
    paste(desk, "@.?\n..$")
    assert "text:1:3" in desk.status
    desk.click("Import it")
    desk.wait(0.05)
    assert tokens(desk)["."] == "3 cells, unset"


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("title: No John\n####\n#.$#", False),
        ("2 3\n2 0 7\n-1 0 1", False),
        ("#;#;#\n@;x?;$", False),
        ("Hello there", False),
        ("####\n#..#", True),
        ("1,1,1\n1,0,1", True),
        ("14,15,16,17\n-1,2,33,34", True),
        ("1111\n1PC1", True),
        ("WWWWWW\nW@ccXW", True),
    ],
)
def test_what_is_taken_for_another_tools_maze(text, foreign):
    assert is_another_tools(text.encode(), "some.txt") == foreign
    assert not is_another_tools(text.encode(), "some.maze")


def test_a_broken_or_oversized_file_gets_its_cause(desk):
    for file, cause in (
        (File("cut.png", picture().data[:-20]), "cut.png: this picture is cut off"),
        (File("huge.png", bytes(17_000_000)), "at most 16 MB"),
        (File("wide.txt", b"X" * 300 + b"\n" + b"-" * 300), "300 wide"),
        (File("cut.xlsx", workbook().data[:-200]), "cut.xlsx"),
        (File("cut.json", tiled_map().data[:-20]), "cut.json"),
    ):
        desk.drop(file)
        assert "cannot be opened" in desk.status and cause in desk.status
        desk.click("OK")


def test_a_fetch_that_is_cancelled_opens_nothing(desk):
    desk.host.parts[Part.IMPORTERS] = Fetch.UNDER_WAY
    desk.drop(TEXT)
    assert "Fetching" in desk.status
    desk.press("escape")
    desk.host.parts[Part.IMPORTERS] = Fetch.DONE
    desk.wait(0.05)
    assert "Par 12" in desk.status


def reloaded(tmp_path, **options):
    desk = Desk(tmp_path, **options)
    desk.wait(0.05)
    return desk


def test_a_reload_brings_back_the_preview_with_its_layer_legend_and_scattering(desk, tmp_path):
    desk.drop(tiled_map())
    desk.click("Layer", "things")
    desk.wait(0.05)
    desk.click("7", "Wall", "The rest", "Floor", "Scatter", "Chests")
    desk.type("2")
    desk.click("Scatter", "Scatter", "Scatter again", "Undo")
    again = reloaded(tmp_path)
    assert again.scene.import_.level == desk.scene.import_.level is not None
    again.click("Layer")
    assert [action.label for action in again.scene.actions() if action.on] == ["things"]


@pytest.mark.parametrize("way_out", [("Create",), ("Back", "Leave")])
def test_an_import_that_was_ended_does_not_come_back(desk, tmp_path, way_out):
    desk.drop(TEXT)
    desk.press("1", "2", "4", "3")
    reloaded(tmp_path).click(*way_out)
    assert reloaded(tmp_path).reported.depth == 0


def test_a_file_too_large_to_store_gets_its_legend_when_opened_again(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(last_import, "MOST_FILE_BYTES", len(TEXT.data) - 1)
    desk.drop(TEXT)
    desk.press("1", "2")
    before = tokens(desk)
    again = reloaded(tmp_path)
    assert "Open cellar.txt again" in again.reported.status
    again.drop(TEXT)
    assert tokens(again) == before
    again.drop(File(TEXT.name, TEXT.data + b"\nXXXXX"))
    assert "Unset 4" in again.status


def test_a_reload_with_no_connection_keeps_the_legend(tmp_path):
    def open_file(desk):
        desk.drop(TEXT)
        desk.host.end_fetch()
        desk.wait(0.1)

    open_file(desk := Desk(tmp_path, host=FakeBrowser))
    desk.press("1")
    offline = reloaded(tmp_path, host=FakeBrowser)
    offline.host.end_fetch(succeeds=False)
    offline.wait()
    assert "No connection" in offline.status
    offline.click("Close")
    again = reloaded(tmp_path, host=FakeBrowser)
    assert again.reported.depth == 0
    open_file(again)
    assert tokens(again)["X"] == "17 cells, wall"


@pytest.mark.browser
def test_in_chromium_the_importers_come_when_needed_and_are_kept(visit):
    with hosting(site.build(runtime.ensure(), PackSource(None).read())) as host:
        player = visit(host.url, returning=True, optimising=True)
        wait_until_stored(player)
        assert not [name for name in host.asked if name.endswith(bundles.IMPORTERS)]

        host.faults = {bundles.IMPORTERS: not_found}
        player.drop(*picture())
        player.sees("could not be fetched")
        host.faults = {}
        player.click("Try again")
        player.sees("Import of cellar", "Unset 4")
        player.click("Crop")
        player.press("ArrowDown")
        player.click("Apply")
        player.sees("Size 5x4")
        player.click("Undo", "Wall", "Floor")
        player.point(*player.cell(1, 3))
        player.click("Chest", "#ff0000", "John", "Create", "Test")
        player.walk("RR")
        player.sees("Solved", "3 stars")

        host.habit = not_found
        player.reload()
        assert player.page.evaluate("restored")
        player.drop(*workbook(["@......$"]))
        player.sees("Par 7")
        player.drop(*tiled_map())
        player.sees("Import of keep", "Size 5x5")
        for reader in bundled.folder("game.importing").glob("[a-z]*.py"):
            player.python(f"import game.importing.{reader.stem}")  # with the modules that it needs
