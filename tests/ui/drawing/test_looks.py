"""A designer's colours, and the palettes that are derived from them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.maze import Level
from game.maze.colours import contrast
from game.maze.pack_file.reading import LEAST_CONTRAST
from game.maze.pack_info import BUILT_IN_LOOKS, Colours
from game.ui.drawing.board.picture import picture
from game.ui.drawing.looks import PLAIN, derive
from game.ui.drawing.svg import layers
from game.ui.drawing.theme import BAD, BLUE, BUILT_IN, FAINT, GOLD, GOOD, TEXT, palette_named

HALL = Level(("@....$",), title="Garden hall")
COLOUR = st.just("") | st.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}")


def test_contrast_is_as_wcag_gives_it():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.005)


def test_each_built_in_look_can_be_named_and_would_get_no_warning():
    assert tuple(BUILT_IN) == BUILT_IN_LOOKS
    assert all(contrast(look.top, look.floor) > LEAST_CONTRAST for look in BUILT_IN.values())


@pytest.mark.parametrize("look", [*BUILT_IN_LOOKS, PLAIN])
def test_each_look_has_its_walls_its_backdrop_a_landmark_and_a_relic(look):
    ground = {f"{look}-{part}" for part in ("face", "top-0", "top-1", "top-2", "void")}
    assert ground | {f"landmark-{look}", f"relic-{look}"} <= layers().keys()


@pytest.mark.parametrize("look", ["waterworks", "observatory"])
def test_a_folder_keeps_its_colours_though_a_newer_look_has_its_name(look):
    assert [palette_named(folder) for folder in (look, f"6-{look}", f"bonus-{look}")] == [None] * 3


@given(st.builds(Colours, COLOUR, COLOUR, COLOUR, COLOUR, COLOUR))
def test_any_colours_leave_text_and_routes_readable(colours):
    palette = derive(colours)
    assert colours.wall in ("", palette.top) and colours.floor in ("", palette.floor)
    if not (colours.wall and colours.floor):
        assert contrast(palette.top, palette.floor) > LEAST_CONTRAST
    for ground in palette.void, palette.bar, palette.card, palette.button:
        assert min(contrast(ink, ground) for ink in (TEXT, FAINT, GOLD, GOOD, BAD)) >= 4
    assert contrast(palette.casing or BLUE, palette.floor) >= 3


@pytest.mark.parametrize("side", [512, 40])
def test_a_route_shows_on_a_floor_of_its_own_colour(desk, side):
    palette = derive(Colours(floor=BLUE))
    bare, routed = (picture(HALL, palette, route, side) for route in ("", "RRRRR"))
    across = [(side // 2, y) for y in range(bare.height)]
    pairs = [[image.get_at(at).hex[:7] for image in (bare, routed)] for at in across]
    assert max(contrast(*pair) for pair in pairs) >= 2.5
