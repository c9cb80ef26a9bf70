"""The main menu, help, and sharing."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.maze import LinkError, Run, format_level
from game.maze.links import to_fragment
from game.ui import stages
from game.ui.buttons import Button
from game.ui.host import Origin
from game.ui.scenes.dialog import Dialog, message
from game.ui.scenes.prompt import Prompt

if TYPE_CHECKING:
    from game.ui.app import App

PAGE = 8
RULES = "Collect every chest in as few steps as you can. Par, the fewest, earns three stars."
KEYS_HELP = """Arrows or WASD walk; with Shift, to the next junction.
Click a cell to walk there. Wheel zooms, drag pans.
Z undo, Y redo, R restart.
H next step, C next chest, B best route, G walk it.
L levels, M sound, P par meter, Esc menu, Tab buttons."""
TOUCH_HELP = """Swipe to take a step, or tap a cell to walk there.
Pinch to zoom, and drag with two fingers to look around.
Hint shows the next step, Chest the way to the next chest, and Route the whole way."""


def item(
    label: str, action: Callable[[], object], icon: str = "", keys: str = "", value: str = ""
) -> Button:
    """A line of a menu."""
    return Button(label, action, icon, keys, value=value, look="item")


def main_menu(app: App, extra: Callable[[], list[Button]] = list) -> None:
    def switch(label: str, setting: str, icon: str, keys: str = "") -> Button:
        on = app.calm if setting == "calm" else app.settings[setting]
        return item(label, partial(app.toggle, setting), icon, keys, "on" if on else "off")

    def export() -> None:
        name = Origin("treasure-maze-progress.json")
        app.host.save_file(
            app, name, lambda _: app.progress.export(), lambda _: app.tell("Progress exported.")
        )

    def options() -> list[Button]:
        return [
            *extra(),
            item("How to play", lambda: how_to_play(app), "help"),
            switch("Sound", "sound", "sound", "m"),
            switch("Par meter", "meter", "meter", "p"),
            switch("Less motion", "calm", "motion"),
            item("Export progress", export, "save"),
            item("Import progress", lambda: app.host.open_file(app), "open"),
        ]

    warning = "Progress cannot be saved here. Export it to keep it." * app.progress.failing
    app.push(Dialog(app, "Treasure Maze", warning, options))


def how_to_play(app: App) -> None:
    message(app, "How to play", f"{RULES}\n\n{TOUCH_HELP if app.touch else KEYS_HELP}")


def open_menu(app: App) -> None:
    def paste() -> None:
        body = "Paste a level's text, a link or a code."
        app.push(Prompt(app, "Paste a level", "", partial(stages.open_text, app), body, 6, "Open"))

    options = [
        item("From a file", lambda: app.host.open_file(app), "open"),
        item("Paste text or a link", paste, "copy"),
    ]
    app.push(Dialog(app, "Open a level", "You can also drop a file on the game.", lambda: options))


def share(app: App, run: Run) -> None:
    """Offers a level, with the run if it has steps: as a link where others can open one."""
    try:
        if app.host.site:
            text, body = f"{app.host.site}#{to_fragment(run)}", "Anyone can open this link."
        else:
            text = to_fragment(run) if run.steps else format_level(run.level)
            body = "A friend can paste this into their game: Levels, then Open."
    except LinkError as error:
        message(app, "Share", str(error))
    else:
        offer(app, "Challenge a friend" if run.steps else "Share this level", text, body)


def offer(app: App, title: str, text: str, body: str = "") -> None:
    """Shows text to be copied."""
    app.push(Prompt(app, title, text, lambda _: app.host.copy(app, text), body, 5, "Copy"))


def pick(
    app: App, title: str, items: list[tuple[str, str]], chosen: Callable[[int], object]
) -> None:
    """Offers a list of labels with values, a page at a time."""
    start = 0

    def more() -> None:
        nonlocal start
        start = start + PAGE if start + PAGE < len(items) else 0

    def options() -> list[Button]:
        page = list(enumerate(items))[start : start + PAGE]
        buttons = [
            item(f"{i + 1}. {label}", partial(chosen, i), value=value) for i, (label, value) in page
        ]
        return buttons + [Button("More", more, "right")] * (len(items) > PAGE)

    app.push(Dialog(app, title, "" if items else "There is nothing here yet.", options))
