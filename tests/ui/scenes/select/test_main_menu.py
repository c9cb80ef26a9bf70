"""The main menu."""


def test_a_switch_in_the_menu_has_a_pressed_state(desk):
    desk.press("escape", "p")
    switches = {action.label: action.on for action in desk.scene.actions() if action.on is not None}
    assert switches == {"Sound": True, "Par meter": True, "Trail": True, "Less motion": False}
