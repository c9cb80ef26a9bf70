"""The source under an import's grid, and its size and crop."""

import io

import pygame
import pytest
from PIL import Image

from game.design.legend import Crop
from game.session.editor.import_cropping import BOTTOM_RIGHT, TOP_LEFT, WHOLE, Handle
from game.session.files import File
from tests.support.desk import Desk
from tests.support.files.samples import ROWS, picture, picture_of_no_grid, workbook

CELL, MARGIN, BLUE = 20, 30, (40, 90, 200)
SHEET = [["rock"] * 4, ["rock", "me", "gold", "rock"], ["rock"] * 4]


def framed():
    """The sample, enlarged, in a blue margin."""
    maze = Image.open(io.BytesIO(picture().data)).resize((5 * CELL,) * 2, Image.NEAREST)
    page = Image.new("RGB", (5 * CELL + 2 * MARGIN,) * 2, BLUE)
    page.paste(maze, (MARGIN, MARGIN))
    page.save(buffer := io.BytesIO(), "png")
    return File("framed.png", buffer.getvalue())


def crop_to(desk, text):
    desk.click("Crop", "Type it")
    desk.type(text)
    desk.click("Apply")
    desk.wait(0.05)


def set_size(desk, text):
    desk.click("Size")
    desk.type(text)
    desk.wait(0.05)


def test_the_picture_shows_under_its_grid_and_alone_and_its_margin_is_dimmed(desk):
    def colour(across):
        """So many cells right of John's middle, and above any mark."""
        (x, y), pitch = john, beside[0] - john[0]
        at = round(x + across * pitch), round(y - 0.35 * pitch)
        return tuple(desk.app.context.canvas.surface.get_at(at))[:3]

    desk.drop(framed())
    crop_to(desk, "30,30,100,100")
    john, beside = map(desk.scene.board.centre, [(1, 1), (1, 2)])
    both = desk.pixels()
    assert colour(0) == (255, 0, 0) and sum(colour(-2)) < sum(BLUE) * 0.6
    desk.press("v")
    assert colour(0) == (255, 0, 0) and colour(-2) == BLUE
    desk.press("v")
    assert desk.scene.board.level.rows == ("?????",) * 5
    desk.press("v")
    assert desk.pixels() == both


def test_a_cells_mark_follows_its_tile(desk):
    desk.drop(framed())
    looks = set()
    for tile in "Floor", "Wall", "Chest", "John", "Ice", "Current up", "Gate":
        desk.stroke((1, 2))
        desk.click(*([] if desk.scene.button(tile) else ["Tiles"]), tile)
        box = pygame.Rect(0, 0, 20, 20).move_to(center=desk.scene.board.centre((1, 2)))
        looks.add(pygame.image.tobytes(desk.app.context.canvas.surface.subsurface(box), "RGB"))
    assert len(looks) == 7


def test_size_and_crop_keep_the_legend_survive_a_reload_and_are_undone(desk, tmp_path):
    desk.drop(framed())
    first = desk.scene.import_.source
    desk.click("#000000", "Wall", "#ffffff", "Floor", "#ff0000", "John", "#ffcc00", "Chest")
    crop_to(desk, "30,30,100,60")
    set_size(desk, "10x6")
    doubled = tuple("".join(symbol * 2 for symbol in row) for row in ROWS[:3] for _ in range(2))
    assert desk.scene.import_.sketch.rows == doubled
    again = Desk(tmp_path)
    again.wait(0.05)
    assert again.scene.import_.sketch.rows == doubled
    again.press("z")
    assert again.scene.import_.source == first
    desk.press("z")
    assert desk.scene.import_.sketch.rows == ROWS[:3]
    desk.press("z")
    assert desk.scene.import_.source == first and desk.scene.import_.legend["#000000"] == "#"


@pytest.mark.parametrize("size", [(1280, 720), (320, 280)], ids=str)
def test_a_picture_with_no_grid_opens_with_its_cause_and_a_crop_settles_it(tmp_path, size):
    desk = Desk(tmp_path, size=size)
    desk.drop(picture_of_no_grid())
    assert "Import of specks.png" in desk.status and "Press Size" in desk.status
    assert "--" not in desk.status and not desk.scene.button("create")
    crop_to(desk, "0,0,8,6")
    set_size(desk, "8x6")
    assert "Size 8x6" in desk.status
    desk.press("z", "z")
    assert "Press Size" in desk.status


def test_handles_follow_the_mouse_a_finger_and_the_keys(desk):
    def dragged(handle, right, down):
        x, y = scene.point_of(handle)
        return (x, y), (x + right * scale, y + down * scale)

    desk.drop(framed())
    crop_to(desk, "30,30,100,100")
    desk.click("Crop")
    scene = desk.scene
    scale = (scene.point_of(BOTTOM_RIGHT)[0] - scene.point_of(TOP_LEFT)[0]) / 100
    desk.drag(*dragged(Handle(1, 0), -20, 15))
    assert scene.crop == Crop(30, 30, 80, 100)
    start, end = ({"x": x / 1280, "y": y / 720} for x, y in dragged(TOP_LEFT, 20, -45))
    for kind, at in (pygame.FINGERDOWN, start), (pygame.FINGERMOTION, end), (pygame.FINGERUP, end):
        desk.send(kind, finger_id=0, **at)
    desk.wait()
    assert scene.crop == Crop(50, 0, 60, 130)
    desk.drag(*dragged(WHOLE, -10, 5))
    assert scene.crop == Crop(40, 5, 60, 130)
    desk.press("n", "right", "n", "shift+up")
    assert scene.crop == Crop(41, 5, 59, 126) and "bottom right corner" in desk.status
    desk.press("escape")
    assert desk.scene.import_.choices.reading.crop == "30,30,100,100"
    desk.click("Crop", "No crop")
    desk.wait(0.05)
    assert desk.scene.import_.choices.reading.crop == ""


def test_a_sheet_is_cropped_by_whole_cells(desk):
    desk.drop(workbook(SHEET))
    assert not desk.scene.button("size")
    desk.click("Crop")
    (left, top), (right, _) = map(desk.scene.point_of, [TOP_LEFT, BOTTOM_RIGHT])
    cell = (right - left) / 4
    desk.drag((left, top), (left + 1.3 * cell, top + 0.7 * cell))
    assert desk.scene.crop == Crop(2, 2, 3, 2)
    desk.click("Apply")
    desk.wait(0.05)
    assert desk.scene.import_.source.tokens == (("me", "gold", "rock"), ("rock",) * 3)


def test_a_crop_outside_the_file_is_refused(desk):
    desk.drop(framed())
    desk.click("Crop", "Type it")
    desk.type("100,0,61,10")
    assert "outside the file, which is 0,0,160,160" in desk.status


def test_the_readers_notes_stay_in_view_after_a_tile_is_set(desk):
    desk.drop(File("noted.csv", b"My fine maze\nx,x,x\nx,y,x\nx,x,x"))
    desk.press("1")
    assert "left out" in desk.scene.button("notes").action.value and "left out" in desk.status


def test_a_template_beside_a_map_is_read_on_the_desktop(desk, tmp_path):
    (path := tmp_path / "map.tmx").write_text(
        '<map version="1.0" width="2" height="1" tilewidth="8" tileheight="8">'
        '<layer name="a" width="2" height="1"><data encoding="csv">1,1</data></layer>'
        '<objectgroup name="b"><object id="1" template="hero.tx" x="4" y="4"/></objectgroup></map>'
    )
    (tmp_path / "hero.tx").write_text('<template><object name="John"><point/></object></template>')
    desk.drop(desk.host.files.read(str(path)))
    assert any("John" in token for token in desk.scene.import_.tokens)


@pytest.mark.parametrize("extension", ["jpeg", "bmp", "gif"])
def test_each_picture_format_can_be_dropped(desk, extension):
    maze = Image.open(io.BytesIO(picture().data)).resize((160, 160), Image.NEAREST)
    maze.save(buffer := io.BytesIO(), extension)
    desk.drop(File(f"maze.{extension}", buffer.getvalue()))
    assert "Size 5x5" in desk.status and desk.scene.button("size")
