"""Breaking text into lines: nothing is dropped, and nothing is too wide."""

import unicodedata

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ui.drawing.canvas import Canvas
from game.ui.drawing.wrapping import LONGEST_LINE, wrap

PIECES = [*"aiW.,-  \n\t\0宝の。「Жم", "e\u0301", "بَ", "AV", "treasure"]


def canvas_at(density):
    pygame.font.init()
    return Canvas(pygame.Surface((400, 300)), density)


@given(st.lists(st.sampled_from(PIECES), max_size=80), st.floats(30, 300), st.floats(1, 3))
def test_lines_hold_all_of_a_text_and_fit(pieces, width, density):
    canvas, text = canvas_at(density), "".join(pieces)
    lines = canvas.lines(text, 16, width)
    assert "".join("".join(lines).split()) == "".join(text.split())
    for line in filter(None, lines):
        assert canvas.width(line, 16) <= width + 0.001
        assert line == line.strip() and not unicodedata.combining(line[0])


@given(st.lists(st.text("AVTaiow.", min_size=1, max_size=6), min_size=1), st.integers(100, 400))
def test_words_fill_each_line_as_when_added_one_by_one(words, width):
    canvas, expected = canvas_at(1), words[:1]
    for word in words[1:]:
        if canvas.width(f"{expected[-1]} {word}", 16) <= width:
            expected[-1] += f" {word}"
        else:
            expected.append(word)
    assert canvas.lines(" ".join(words), 16, width) == expected


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("a treasure\n\nb", 5, ["a", "treas", "ure", "", "b"]),
        ("Go 宝の迷路。「宝」", 7, ["Go 宝の迷", "路。「宝」"]),
        ("宝の迷「宝」", 4, ["宝の迷", "「宝」"]),
        ("e\u0301e\u0301", 0, ["e\u0301", "e\u0301"]),
        ("ab👩\u200d🚀", 4, ["ab", "👩\u200d🚀"]),
    ],
)
def test_where_lines_break(text, width, lines):
    assert wrap(text, width, len) == lines


@pytest.mark.parametrize("piece", ["{} chests ", "{}", "宝{}", "\u0301"])
def test_a_long_text_is_measured_in_short_pieces_and_in_proportion(piece):
    text, measured = "".join(map(piece.format, range(20_000))), []

    def measure(line):
        measured.append(len(line))
        return len(line)

    assert "".join(wrap(text, 40, measure)).replace(" ", "") == text.replace(" ", "")
    assert max(measured) <= LONGEST_LINE and sum(measured) < 4 * len(text)


def test_a_text_of_any_length_has_a_width_and_a_label():
    canvas, text = canvas_at(1), "m" * 1_000_000
    assert canvas.width(text, 16) == pytest.approx(canvas.width("m" * 100, 16) * 10_000, rel=0.01)
    assert 180 < canvas.text(text, (0, 0), 16, width=200).width <= 200


def test_a_centred_note_leaves_no_word_alone_on_its_second_line():
    canvas, note, drawn = canvas_at(1), "You cannot step off a stream while it carries you.", []
    width = canvas.width(note, 16) - 1
    assert canvas.lines(note, 16, width)[1] == "you."
    canvas.text = lambda line, *_: drawn.append(line)
    canvas.fit(note, pygame.FRect(0, 0, width, 100), 16)
    assert drawn == ["You cannot step off a stream", "while it carries you."]
