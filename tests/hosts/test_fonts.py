"""Text in any script, as it is drawn in Chromium and on the desktop."""

import io
from base64 import b64decode

import pygame
import pytest
from PIL import Image, ImageChops

from game.hosts.desktop import fonts
from game.hosts.desktop.bidi import stretches
from game.ui.drawing import text
from tests.support.browser.browsing import DESKTOP, Player
from tests.support.desk import Desk

SIZE = 40
LETTERS = {
    "Cyrillic": "ЖЯфыї",
    "Greek": "λΩξάψ",
    "Chinese": "宝藏迷宫龙",
    "Japanese": "たのカメ働",
    "Arabic": "متهكز",
    "accented Latin": "őğąřệ",
    "stars": "★☆",
}
NO_LETTER = "\u0378"  # unassigned, so it is drawn as whatever stands for a missing glyph
DRAW = """
import base64, pathlib, pygame
from game.ui.drawing.text import label
pygame.image.save(label({!a}, {}, "#ff8000", {}), "/tmp/label.png")
base64.b64encode(pathlib.Path("/tmp/label.png").read_bytes()).decode()
"""


@pytest.fixture(scope="module")
def player(browser, campaign_url):
    with browser.new_context(**DESKTOP) as context:
        yield Player(context, campaign_url)


@pytest.fixture(params=["desktop", pytest.param("chromium", marks=pytest.mark.browser)])
def draw(request):
    """Draws a label on one host, as a picture."""

    def in_chromium(words, width=2000):
        png = request.getfixturevalue("player").python(DRAW.format(words, SIZE, width))
        return Image.open(io.BytesIO(b64decode(png)))

    def on_desktop(words, width=2000):
        request.getfixturevalue("desk")
        label = text.label(words, SIZE, "#ff8000", width)
        return Image.frombytes("RGBA", label.size, pygame.image.tobytes(label, "RGBA"))

    return on_desktop if request.param == "desktop" else in_chromium


def ink(picture):
    return picture.getchannel("A").point(lambda alpha: 255 * (alpha > 100))


def shapes(picture):
    """The height of each shape, from left to right, that empty columns set apart."""
    inked, found, left = ink(picture), [], 0
    for x in range(inked.width + 1):
        if not inked.crop((x, 0, x + 1, inked.height)).getbbox():
            if box := inked.crop((left, 0, x, inked.height)).getbbox():
                found.append(box[3] - box[1])
            left = x
    return found


@pytest.mark.parametrize("script", LETTERS)
def test_each_letter_has_a_glyph_of_its_own(draw, script):
    pictures = [draw(letter) for letter in LETTERS[script]]
    glyphs = {ink(picture).tobytes() for picture in [*pictures, draw(NO_LETTER)]}
    assert len(glyphs) == len(pictures) + 1
    for picture in pictures:
        colours = [colour[:3] for _, colour in picture.getcolors(10**6) if colour[3] > 200]
        assert colours[0] == pytest.approx((255, 128, 0), abs=2)
        assert picture.height == draw("A").height


def test_arabic_letters_join(draw):
    assert len(shapes(draw("س ل م"))) == 3
    assert len(shapes(draw("سلم"))) == len(shapes(draw("سَلِم"))) == 1


@pytest.mark.parametrize(
    ("line", "from_the_left"),
    [
        ("\N{ARABIC LETTER ALEF}ء", "ء\N{ARABIC LETTER ALEF}"),
        ("ء - x L", "xL-ء"),
        ("ء - 10", "10-ء"),
        ("x L ء ـ", "xLـء"),
        ("x ء ـ ـ", "ــءx"),
    ],
)
def test_arabic_runs_right_to_left_about_latin_and_digits(draw, line, from_the_left):
    heights = [height_in_host_font(draw, letter) for letter in from_the_left]
    assert shapes(draw(line)) == pytest.approx(heights, abs=1)


def height_in_host_font(draw, letter):
    (height,) = shapes(draw(f"\N{RIGHT-TO-LEFT MARK}{letter}"))
    return height


def test_latin_words_keep_the_games_font_beside_others(draw):
    alone, beside = draw("Café "), draw("Café ★★☆")
    difference = ImageChops.difference(ink(alone), ink(beside.crop((0, 0, *alone.size))))
    assert not difference.getbbox() and len(shapes(beside)) == len(shapes(alone)) + 3
    assert draw("Cafe\u0301 ").tobytes() == alone.tobytes()


def test_odd_text_is_drawn_within_its_width(draw):
    odd = "", "\u200b", "\0\ud800", "\u0301", "\u202eab", "😀\U0010ffff", "e" + "\u0301" * 900
    for words in *odd, *(letters * 200 for letters in LETTERS.values()):
        assert 0 < draw(words, width=200).width <= 200


def test_letters_taller_than_the_line_lose_neither_end():
    tall = pygame.Surface((10, 60), pygame.SRCALPHA)
    tall.fill("red", (0, 0, 10, 6))
    tall.fill("blue", (0, 54, 10, 6))
    line = text.side_by_side([text.RenderedText(tall, baseline=45)], baseline=24, height=30)
    assert line.get_at((5, 0)).r > 200 and line.get_at((5, 29)).b > 200


def test_latin_text_is_drawn_by_the_games_font_alone(desk, monkeypatch):
    monkeypatch.setattr(fonts, "_runs", None)
    words = "Où est le trésor? “Straße” — 12…"
    drawn, expected = text.label(words, 21, "white", 999), text.font(21).render(words, 1, "white")
    assert pygame.image.tobytes(drawn, "RGBA") == pygame.image.tobytes(expected, "RGBA")


def test_the_list_of_what_the_games_font_has_is_right(desk):
    font = text.font(fonts.PROBE_SIZE)
    missing = [None], font.metrics(NO_LETTER)
    plane = [chr(code) for code in (*range(32, 0xD800), *range(0xE000, 0x10000))]
    listed = [letter for letter in plane if not text.NOT_IN_FONT.match(letter)]
    assert listed == [letter for letter in plane if font.metrics(letter) not in missing]


def test_a_levels_title_is_shown_in_its_own_script(tmp_path):
    screens = set()
    for number, title in enumerate(["宝藏", "迷宫", "سلم", "علم"]):
        (folder := tmp_path / str(number)).mkdir()
        (folder / "level.maze").write_text(f"title: {title}\n\n@.$\n", "utf-8")
        desk = Desk(folder, folder / "level.maze")
        assert title in desk.status
        screens.add(desk.pixels())
    assert len(screens) == 4


@pytest.mark.parametrize(
    ("line", "right_to_left", "from_the_left"),
    [
        ("كنز Big Maze 2!", True, ["!", "Big Maze 2", "كنز "]),
        ("كنز 1,200.5 ذهب", True, [" ذهب", "1,200.5", "كنز "]),
        ("كنز (Maze) 3", True, ["3", ") ", "Maze", "كنز ("]),
        ("Go كنز 12 ذهب now", False, ["Go ", " ذهب", "12", "كنز ", " now"]),
        ("1. كَنز", True, [". كَنز", "1"]),
        ("", False, []),
    ],
)
def test_the_order_of_mixed_directions(line, right_to_left, from_the_left):
    assert [stretch.text for stretch in stretches(line, right_to_left)] == from_the_left
