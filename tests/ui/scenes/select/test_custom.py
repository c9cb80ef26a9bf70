"""The Custom card."""

from tests.support.desk import Desk


def shown(desk):
    desk.click("Levels", "Create", "Custom")
    return [action.value for action in desk.scene.actions()[:5]]


def test_custom_keeps_its_settings_over_a_reload(desk, tmp_path):
    desk.click(
        "Levels", "Create", "Custom", "Style", "Difficulty", "Tiles", "Ice", "Gates", "Done", "Size"
    )
    desk.type("9x7")
    desk.click("Chests")
    desk.type("3")
    desk.click("Close", "1. Three Doors")
    assert shown(desk) == ["rooms", "hard", "ice, gates", "9x7", "3"] == shown(Desk(tmp_path))


def test_a_stored_setting_that_the_generator_lacks_has_its_usual_value(desk):
    stored = {"style": "x", "grade": "x", "size": "999x1", "chests": -1, "tiles": ["lava", "ice"]}
    desk.app.session.records.write("custom", **stored)
    assert shown(desk) == ["braided", "medium", "ice", "13x13", "6"]
