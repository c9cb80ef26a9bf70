"""The page's real buttons, keys, gestures and Back, in Chromium."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from game.maze import Run
from game.maze.links import from_link, to_fragment
from tests.support.browser.browsing import END_COMPOSITION, PHONE
from tests.support.levels import FIELD
from tests.support.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE

pytestmark = pytest.mark.browser
# Notes the kind of event that is being handled at each call that WebKit allows only in a gesture.
WATCH_GESTURES = """
window.calls = [];
for (const [type, name] of [[Document, "execCommand"], [HTMLInputElement, "click"], [HTMLTextAreaElement, "select"]]) {
  const real = type.prototype[name];
  type.prototype[name] = function (...values) {
    calls.push(`${name} in ${window.event?.type}`);
    return !window.refusing && real.apply(this, values);
  };
}
"""  # noqa: E501
PICTURED = """
import json
json.dumps([[b.action.label, not b.action.enabled, *app.context.canvas.pixels(b.rect)]
            for b in app.scene.buttons if b.rect])
"""
LAID_OVER = """
[...document.querySelectorAll("button:not(.away)")].map((button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  const box = [x, y, width, height].map((side) => Math.round(side * devicePixelRatio));
  return [button.textContent, button.disabled, ...box];
})
"""


def button(player, name, **state):
    return player.page.get_by_role("button", name=name, exact=True, **state)


def moves(player):
    player.frames()
    return player.python("app.scene.game.run.moves")


def at_field(visit, campaign_url, **options):
    return visit(f"{campaign_url}#{to_fragment(Run.of(FIELD))}", **options)


def test_a_level_is_played_reviewed_and_shared_by_roles_and_names_alone(visit):
    player = visit(permissions=["clipboard-read"])
    named = partial(button, player)
    expect(named("Undo")).to_be_disabled()
    named("Hint").click()
    expect(named("Last chest")).to_be_visible()
    player.press("b")
    expect(named("Route", pressed=True)).to_be_visible()
    named("Walk").click()
    named("Review").click()
    player.sees("Not a step wasted")
    named("Back").click()
    named("Challenge").click()
    named("Copy").click()
    player.sees("Copied")
    run, helped = from_link(player.page.evaluate("navigator.clipboard.readText()"))
    assert run.won and run.steps == 12 and helped
    named("Close").click()
    named("Levels").click()
    expect(named("1. Three Doors")).to_have_attribute(
        "aria-description", "3 stars, best 12 with help"
    )
    # A screen reader's press is a click with no pointer.
    named("2. Garden Rake").dispatch_event("click")
    player.sees("Garden Rake", "Steps 0")


def test_buttons_lie_over_their_pictures_and_are_left_alone_until_they_change(visit):
    player = visit(**PHONE)
    for keys in ["ArrowDown"], ["Escape"], ["Escape", "l"], ["e"]:
        player.press(*keys)
        assert player.page.evaluate(LAID_OVER) == json.loads(player.python(PICTURED))
    player.page.set_viewport_size({"width": 780, "height": 300})
    player.frames(4)
    assert player.page.evaluate(LAID_OVER) == json.loads(player.python(PICTURED))

    player.click("Levels")
    player.press("1")
    player.page.evaluate("""
        window.changes = 0;
        new MutationObserver((records) => (changes += records.length))
          .observe(buttons, { subtree: true, childList: true, attributes: true });
    """)
    player.walk("DLL")
    assert moves(player) == "DDLL" and player.page.evaluate("changes") == 0


def test_the_page_and_the_scene_share_one_focus_and_a_key_acts_once(visit):
    player = visit()
    player.walk("DDLL")
    player.press("Tab")
    expect(button(player, "Undo")).to_be_focused()
    player.sees("Button: Undo")
    player.press("Enter", "Space")
    assert moves(player) == "DD"
    for _ in range(3):  # the second and third are repeats
        player.page.keyboard.down("Enter")
    player.page.keyboard.up("Enter")
    assert moves(player) == "D"
    player.press("Enter")  # which disables it
    expect(player.page.get_by_role("application")).to_be_focused()
    assert player.python("app.scene.focus is None")

    button(player, "Menu").focus()
    player.sees("Button: Menu")
    player.press("Enter", "ArrowDown")
    expect(button(player, "Share this level")).to_be_focused()
    player.press("Enter")
    expect(player.page.get_by_role("textbox")).to_be_focused()
    player.press("Tab")
    player.sees("Button: Copy")
    player.press("Escape")
    expect(button(player, "Share this level")).to_be_focused()

    player.page.set_viewport_size({"width": 320, "height": 280})
    player.frames(4)
    hidden = player.page.locator("button.away").last
    label = hidden.text_content()
    hidden.focus()
    expect(button(player, label)).not_to_have_class("away")
    expect(button(player, label)).to_be_focused()


@pytest.mark.parametrize(
    ("device", "press", "gesture"),
    [
        ({}, lambda target: target.click(), "mouseup"),
        (PHONE, lambda target: target.tap(), "pointerup"),
        ({}, lambda target: target.press("Enter"), "keydown"),
    ],
    ids=["click", "tap", "key"],
)
def test_picking_typing_and_copying_happen_inside_the_gesture(visit, device, press, gesture):
    def calls_made_by(label):
        player.wait_out_a_double_tap()
        player.page.evaluate("calls.length = 0")
        press(button(player, label))
        return set(player.page.evaluate("calls"))

    player = visit(before=WATCH_GESTURES, **device)
    player.press("l", "o")
    with player.page.expect_file_chooser():
        assert calls_made_by("From a file") == {f"click in {gesture}"}
    assert calls_made_by("Paste text or a link") == {f"select in {gesture}"}
    expect(player.page.get_by_role("textbox")).to_be_focused()
    player.type("@$")
    player.walk("R")
    player.sees("3 stars")
    calls_made_by("Challenge")
    code = player.page.get_by_role("textbox").input_value()

    player.page.evaluate("window.refusing = true")
    assert f"execCommand in {gesture}" in calls_made_by("Copy")
    player.sees("Challenge a friend", "refused")
    expect(player.page.get_by_role("textbox")).to_have_value(code)
    expect(player.page.get_by_role("textbox")).to_be_focused()


def test_hover_wheel_and_drag_reach_the_scene_through_a_button(visit):
    player = visit(viewport={"width": 320, "height": 280}, has_touch=True)
    player.press("Escape")
    first = button(player, "Share this level")
    x, y = player.button("Share this level")
    player.page.mouse.move(x, y)
    player.frames()
    assert player.python("app.scene.hovered") == "share"
    player.page.mouse.wheel(0, 300)
    expect(first).to_have_class("away")
    player.page.mouse.wheel(0, -300)
    expect(first).not_to_have_class("away")
    player.touch([(x, y), (x, y - 20), (x, y - 70)])
    expect(first).to_have_class("away")
    assert player.status.startswith("Treasure Maze")


def test_a_double_click_does_not_reach_the_next_scene(visit):
    player = visit()
    player.walk(SAMPLE_BEST)
    button(player, "Next level").dblclick(delay=30)
    player.sees("Garden Rake")
    assert moves(player) == ""
    player.press("l", "1", "r")
    player.walk("DDLL")
    button(player, "Undo").dblclick()
    assert moves(player) == "DD"


def test_a_cancelled_touch_and_a_second_tap_on_a_new_scene_do_nothing(visit, campaign_url):
    player = at_field(visit, campaign_url, **PHONE)
    player.touch([player.cell(4, 6)], end="touchCancel")
    player.touch([player.button("Menu")], end="touchCancel")
    assert moves(player) == ""
    player.press("Escape")
    player.click("How to play")
    x, y = player.button("OK")
    player.wait_out_a_double_tap()
    player.page.touchscreen.tap(x, y)
    player.page.touchscreen.tap(x, y)
    player.frames()
    assert player.python("type(app.scene).__name__") == "MainMenu"


def test_back_closes_each_scene_and_then_leaves(visit, campaign_url):
    def back():
        player.page.evaluate("history.back()")

    player = visit()
    player.walk(SAMPLE_WORSE)
    button(player, "Review").click()
    player.sees("At step")
    back()
    player.sees("2 stars")
    back()
    expect(button(player, "Restart")).to_be_visible()

    player.press("l", "o")
    player.page.goto(f"{campaign_url}#{to_fragment(Run.of(FIELD))}")
    player.sees("Par 8")
    player.press("l", "o", "Escape")
    player.reload()
    player.press("Escape")
    back()
    player.sees("Par 8")
    assert player.page.url == campaign_url
    back()
    player.page.wait_for_url("about:blank")


def test_other_layouts_the_number_pad_and_a_repeat_with_no_press(visit, campaign_url):
    def strike(key, code, **details):
        for kind in "keyDown", "keyUp":
            event = {"type": kind, "key": key, "code": code, **details}
            session.send("Input.dispatchKeyEvent", event)

    player = at_field(visit, campaign_url)
    session = player.page.context.new_cdp_session(player.page)
    strike("w", "KeyW", autoRepeat=True)
    assert moves(player) == ""
    strike("ArrowLeft", "Numpad4", location=3)
    strike("ц", "KeyW")
    strike("ц", "KeyW")
    strike("я", "KeyZ", modifiers=2)
    assert moves(player) == "LU"
    strike("8", "Numpad8", location=3)
    strike("7", "Numpad7", location=3)
    assert moves(player) == "LUU"
    player.press("l", "o")
    player.click("Paste text or a link")
    strike("4", "Numpad4", location=3, text="4")
    expect(player.page.get_by_role("textbox")).to_have_value("4")
    player.press("Escape")
    player.page.goto(f"{campaign_url}#{to_fragment(Run.of(FIELD))}")
    player.sees("Par 8")
    player.press("l")
    strike("&", "Digit1")
    player.sees(SAMPLE.title, "Steps 0")
    player.press("l", "e")
    with player.page.expect_file_chooser():
        player.frames()  # Playwright starts to listen by its own session, which is not this one
        strike("щ", "KeyO", modifiers=2)


def test_the_keys_that_end_a_composition_leave_a_prompt_open(visit):
    player = visit()
    player.press("l", "o")
    player.click("Paste text or a link")
    field = player.page.get_by_role("textbox")
    field.fill("@$")
    player.page.evaluate(END_COMPOSITION)
    player.frames()
    assert field.is_visible()
    player.press("Enter")
    player.sees("Par 1")


def test_the_game_starts_where_gamepads_are_forbidden(browser, visit):
    def forbid(route):
        response = route.fetch()
        policy = {"permissions-policy": "gamepad=()"}
        route.fulfill(response=response, headers=response.headers | policy)

    with browser.new_context() as context:
        context.route(lambda url: url.endswith("/"), forbid)
        player = visit(context=context)
        assert not player.page.evaluate("document.featurePolicy.allowsFeature('gamepad')")
        player.walk("DD")
        player.sees("Steps 2")


def test_the_browser_is_asked_once_after_a_win_to_make_storage_persistent(visit):
    player = visit(before="window.asked = 0; navigator.storage.persist = async () => ++asked")
    player.walk(SAMPLE_WORSE[:-1])
    assert player.page.evaluate("asked") == 0
    player.walk(SAMPLE_WORSE[-1])
    player.sees("2 stars")
    player.press("r")
    player.walk(SAMPLE_BEST)
    player.sees("3 stars")
    assert player.page.evaluate("asked") == 1
