"""The map's geometry, for any worlds on any screen."""

from itertools import combinations, pairwise
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import FRect

from game.solver import finish
from game.ui.drawing.map.layout import lay_out
from game.ui.drawing.map.scenery import dots_along, survey

WINDOWS = (1280, 664), (390, 746), (320, 224), (780, 244), (2400, 900)


def laid_out(side_counts, window, label=(130, 42)):
    """Main worlds with so many side paths each, and then the X."""
    branches, number = {}, 0
    for count in [*side_counts, 0]:
        branches[number] = list(range(number + 1, number + 1 + count))
        number += 1 + count
    return branches, lay_out(branches, window, lambda _, most: (min(label[0], most), label[1]))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([0, 0, 1, 1, 2, 3, 9]), max_size=30)
    | st.sampled_from([[0] * 100, [99]]),
    st.sampled_from(WINDOWS),
    st.tuples(st.integers(60, 900), st.integers(20, 90)),
)
def test_every_stop_has_its_own_room_and_is_on_a_trail(side_counts, window, label):
    branches, layout = laid_out(side_counts, window, label)
    stops, sheet = layout.stops, FRect((0, 0), layout.size)
    assert len(stops) == len(side_counts) + sum(side_counts) + 1
    assert sheet.width == window[0] and sheet.height >= window[1]
    for number, stop in enumerate(stops):
        assert stop.is_side == (number not in branches)
        assert sheet.contains(stop.box) and min(stop.box.size) >= 44
        assert stop.box.inflate(1, 1).contains(stop.landmark.union(stop.label))
        assert stop.box.collidelistall([other.box for other in stops]) == [number]
    ends = [(curve[0], curve[-1]) for curve in layout.main_trail]
    assert ends == list(pairwise(stops[number].ground for number in branches))
    boxes = [stop.box for stop in stops]
    leads_from = {
        FRect(end, (1, 1)).collidelist(boxes): FRect(start, (1, 1)).collidelist(boxes)
        for start, *_, end in layout.side_trails
    }
    for main, sides in branches.items():
        for stop in sides:
            while stop in leads_from:
                stop = leads_from[stop]
            assert stop == main


@pytest.mark.parametrize("window", WINDOWS[:2], ids=str)
def test_decorations_cover_nothing(window):
    _, layout = laid_out([0, 1, 1, 1, 2, 1, 0, 2], window)
    scenery = finish(survey(layout))
    boxes = [box for _, box in scenery.decorations]
    assert len(boxes) > 5 and not any(a.colliderect(b) for a, b in combinations(boxes, 2))
    for box in boxes:
        assert all(box.collidelist([stop.landmark, stop.label]) < 0 for stop in layout.stops)
        assert not any(map(box.collidepoint, scenery.main_dots + scenery.side_dots))
    assert all(
        map(FRect((0, 0), layout.size).contains, (FRect(d, (1, 1)) for d in scenery.main_dots))
    )


def test_dots_are_evenly_spaced():
    dots = dots_along(((0, 0), (10, 80), (200, -60), (300, 40)), 12)
    assert len(dots) > 25 and all(11.5 < dist(*pair) < 12.01 for pair in pairwise(dots))
