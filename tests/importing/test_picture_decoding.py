"""PNG pictures on the desktop's pygame. tests/browser/test_runtimes.py has the page's."""

from game.design.legend import ReadOptions
from game.importing.picture import read_picture
from tests.support.pngs import every_kind


def test_every_kind_of_png_keeps_its_colours_and_transparency():
    for name, png, tokens in every_kind():
        assert read_picture(png, name, ReadOptions()).tokens == tokens, name
