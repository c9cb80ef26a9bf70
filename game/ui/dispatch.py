"""Gives a key or a pointer to the part of a scene that it is for: a button, or the scene itself."""

from game.maze import MOVE_NAMES
from game.ui.drawing.canvas import Point
from game.ui.scenes.base.scene import Scene
from game.ui.widgets.actions import ACCEPT_KEYS, Action
from game.ui.widgets.buttons import Button, ButtonStyle
from game.ui.widgets.gestures import Drag

ARROWS = {name: move for move, name in MOVE_NAMES.items()}


def wanted_keys(scene: Scene) -> frozenset[str]:
    """The shortcuts that the game takes from the browser."""
    keys = {key for action in _all_actions(scene) for key in action.keys}
    return frozenset(keys.union(scene.shortcuts()))


def press(scene: Scene, key: str, repeat: bool = False) -> None:
    """Arrows, Tab and Enter come first, then the scene's shortcuts, then its buttons' keys."""
    enabled = [button.action for button in scene.buttons if button.action.enabled]
    focused = next((action for action in enabled if action.id == scene.focus), None)
    if move := ARROWS.get(key.removeprefix("shift+")):
        scene.move(move, key.startswith("shift+"), repeat)
    elif key == "tab":
        _tab(scene, enabled)
    elif key == "shift+tab":
        _tab(scene, enabled[::-1])
    elif focused and key in ACCEPT_KEYS:
        activate(scene, focused)
    elif command := scene.shortcuts().get(key):
        command()
    elif keyed := _action_for(scene, key):
        keyed.run()
    scene.refresh()


def activate(scene: Scene, action: Action) -> None:
    if action.enabled:
        scene.context.sound("click")
        action.run()


def pointer_down(scene: Scene, at: Point, finger: bool) -> None:
    pointer_cancel(scene)
    scene.context.touch = finger
    scene.focus = None
    scene.hovered = _action_at(scene, at)
    scene.drag = Drag(at, at, finger, scene.hovered)
    if scene.drag.action is None:
        scene.drag_start(scene.drag)
    scene.refresh()


def pointer_move(scene: Scene, at: Point) -> None:
    if drag := scene.drag:
        by = drag.move_to(at)
        if drag.moved and _scrolls_page(scene, scene.button(drag.action)):
            drag.action = scene.hovered = None
            scene.refresh()
        if drag.action is None:
            scene.drag_move(drag, by)
        return
    scene.pointer = at
    hovered = _action_at(scene, at)
    if hovered != scene.hovered:
        scene.hovered = hovered
        scene.refresh()
    scene.hover(at)


def pointer_up(scene: Scene, at: Point) -> None:
    pointer_move(scene, at)
    if drag := scene.drag:
        scene.drag = scene.hovered = None
        if drag.action is None:
            scene.drag_end(drag, cancelled=False)
        elif (button := scene.button(drag.action)) and button.rect.collidepoint(at):
            activate(scene, button.action)
        scene.refresh()


def pointer_cancel(scene: Scene) -> None:
    drag = scene.drag
    scene.drag = scene.hovered = None
    if drag and drag.action is None:
        scene.drag_end(drag, cancelled=True)
    scene.refresh()


def _scrolls_page(scene: Scene, button: Button | None) -> bool:
    """Whether a drag that began on a button moves the page, in place of pressing it."""
    if button is None or button.window is None:
        return False
    return scene.scroller.scrolls or button.style is ButtonStyle.OWN


def _action_for(scene: Scene, key: str) -> Action | None:
    keyed = (action for action in _all_actions(scene) if key in action.keys)
    return next((action for action in keyed if action.enabled), None)


def _all_actions(scene: Scene) -> list[Action]:
    return [*(button.action for button in scene.buttons), *scene.hidden]


def _tab(scene: Scene, actions: list[Action]) -> None:
    """Moves the focus to the next of these actions, and after the last to none."""
    ids: list[str | None] = [action.id for action in actions]
    following = ids[ids.index(scene.focus) + 1 :] if scene.focus in ids else ids
    scene.focus_on(following[0] if following else None)


def _action_at(scene: Scene, at: Point) -> str | None:
    under = (button for button in reversed(scene.buttons) if button.rect.collidepoint(at))
    return next((button.action.id for button in under), None)
