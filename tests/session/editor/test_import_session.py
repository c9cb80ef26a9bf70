"""Reading an import again, and moving its crop."""

from itertools import product

import pytest

from game.design.legend import Crop, GridNotFound, Source
from game.maze import InputError
from game.session.editor.import_cropping import Handle, inside, moved
from game.session.editor.import_session import ImportSession
from game.session.store.last_import import Choices, Reading


def read(reading):
    if reading.size == "9x9":
        raise GridNotFound("no grid")
    if reading.layer:
        raise InputError("no layers")
    return Source("a.png", (("#030201" if reading.crop else "#000000", "#ffffff"),))


def test_the_legend_outlasts_a_failed_reading_and_a_slight_change_of_colour():
    import_ = ImportSession(read, Choices({"#000000": "#"}))
    import_.read_again(Reading(size="9x9"))
    assert import_.failure == "no grid" and import_.level is None
    import_.read_again(Reading(crop="0,0,2,1"))
    assert import_.legend == {"#030201": "#"} and not import_.failure


def test_a_refused_reading_changes_nothing_and_a_stored_one_is_dropped():
    import_ = ImportSession(read, Choices({"#000000": "#"}, reading=Reading("gone")))
    with pytest.raises(InputError, match="no layers"):
        import_.read_again(Reading("gone"))
    assert import_.choices == Choices({"#000000": "#"}) and len(import_.past) == 1


def cells(crop):
    return set(
        product(range(crop.left, crop.left + crop.width), range(crop.top, crop.top + crop.height))
    )


def test_no_move_empties_a_crop_or_takes_it_outside_the_file():
    whole, sides, steps = Crop(1, 1, 5, 4), (-1, 0, 1), range(-6, 7)
    for across, down, right, lower in product(sides, sides, steps, steps):
        after = cells(moved(Crop(2, 2, 3, 2), Handle(across, down), right, lower, whole))
        assert after and after <= cells(whole)


def test_inside_is_the_overlap():
    whole = Crop(1, 1, 5, 4)
    for crop in map(Crop._make, product(range(5), range(4), range(2, 8), range(2, 7))):
        assert cells(inside(crop, whole)) == cells(crop) & cells(whole)
