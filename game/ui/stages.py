"""Getting from one thing to play to another. The editor and the generator load when asked for."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from pathlib import PurePath
from time import time_ns
from typing import TYPE_CHECKING, NamedTuple

from game.maze import InputError, Level, Run, format_level, parse_level, parse_levels
from game.maze.links import from_link, is_link
from game.maze.packs import Entry, Pack
from game.ui.progress import digest
from game.ui.scenes.dialog import message, wait
from game.ui.theme import Palette, palette_for

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.host import File


class Stage(NamedTuple):
    """A level and where it came from, which decides what follows it."""

    level: Level
    kind: str = "loose"  # or "pack", "daily", "endless", or "test" from the editor
    name: str = ""  # its name in the pack, its date, or its number
    rival: str = ""  # the moves of a friend's finished run

    @property
    def palette(self) -> Palette:
        world = Entry(self.name, self.level).world
        return palette_for(world if self.kind in ("pack", "test") else self.level.title)


def resume(app: App) -> None:
    """Goes to where the player was, or for a newcomer to the first level."""
    place = app.progress.read(_place_key(app)) or {"kind": "pack", "name": ""}
    if place["kind"] == "draft" and not app.pack.live:
        edit(app, draft=place["name"])
        return
    if place["kind"] != "pack" and not app.pack.live:
        try:
            run = Run.of(parse_level(place["level"], "saved.maze"), place["rival"])
        except InputError:
            app.progress.set_aside(_place_key(app))
        else:
            play(app, Stage(run.level, place["kind"], place["name"], run.moves), resuming=True)
            return
    if entries := [e for e in app.pack.entries if e.name == place["name"]] or app.pack.entries:
        play(app, Stage(entries[0].level, "pack", entries[0].name), resuming=True)
    else:
        choose(app)


def remember(app: App, kind: str, name: str, level: str = "", rival: str = "") -> None:
    """Notes where the player is, for `resume`."""
    app.progress.write(_place_key(app), kind=kind, name=name, level=level, rival=rival)


def play(app: App, stage: Stage, resuming: bool = False) -> None:
    from game.ui.scenes.play import Play

    text = "" if stage.kind == "pack" else format_level(stage.level)
    remember(app, stage.kind, stage.name, text, stage.rival)
    app.show(Play(app, stage, resuming))


def choose(app: App) -> None:
    """Opens the level select."""
    from game.ui.scenes.levels import Levels

    app.push(Levels(app))


def edit(app: App, level: Level | None = None, file: str = "", draft: str | None = None) -> None:
    """Opens the editor on a level, or on a draft: the one named, or else the latest."""
    from game.ui.drafts import Draft
    from game.ui.scenes.editor import Editor

    opened = Draft(app.progress, level, file) if level else Draft.stored(app.progress, draft)
    app.show(Editor(app, opened))


def following(app: App, stage: Stage) -> Entry | None:
    """The pack's level after this one."""
    names = [entry.name for entry in app.pack.entries[:-1]]
    found = stage.kind == "pack" and stage.name in names
    return app.pack.entries[names.index(stage.name) + 1] if found else None


def daily(app: App) -> None:
    from game.design import generator

    today = date.today()
    wait(
        app,
        generator.daily(today),
        lambda level: play(app, Stage(level, "daily", str(today)), True),
    )


def endless(app: App, number: int = 1) -> None:
    from game.design import generator

    job = generator.endless(number, fresh_seed())
    wait(app, job, lambda level: play(app, Stage(level, "endless", str(number))))


def fresh_seed() -> str:
    return str(int(digest(str(time_ns())), 16) % 1_000_000)


def open_text(app: App, text: str) -> None:
    """Opens a link, or a level pasted as text. Raises InputError."""
    run = (
        from_link(text)
        if is_link(text) or text.startswith("#v")
        else Run.of(parse_level(text, "text"))
    )
    _open(app, run.level, rival=run.moves if run.complete else "")


def open_file(app: App, file: File) -> None:
    """Opens a level file, or imports progress. Raises InputError."""
    if file.name.lower().endswith(".json"):
        count = app.progress.merge(file.data)
        message(app, "Progress imported", f"Levels with a result in the file: {count}.")
        app.scenes[-2].enter()
        return
    levels = parse_levels(file.data, PurePath(file.name).name)
    if len(levels) == 1:
        _open(app, levels[0], file.name)
    else:
        from game.ui.scenes.menus import pick

        items = [
            (f"Maze {n}", f"{level.width}x{level.height}") for n, level in enumerate(levels, 1)
        ]
        pick(app, "Which maze?", items, lambda index: _open(app, levels[index]))


def change_pack(app: App, pack: Pack) -> None:
    """Follows a change on disk, in the level being played too."""
    from game.ui.scenes.play import Play

    app.pack, first = pack, app.scenes[0]
    if isinstance(first, Play) and first.stage.kind == "pack":
        for name, level in pack.entries:
            if name == first.stage.name and level != first.stage.level:
                play(app, first.stage._replace(level=level))
                app.tell("The level changed on disk.")
    for scene in app.scenes:
        scene.refresh()


def _open(app: App, level: Level, file: str = "", rival: str = "") -> None:
    if not rival and app.scenes[0].take(level, file):
        return
    title = level.title or PurePath(file).stem or "Untitled"
    play(app, Stage(replace(level, title=title), rival=rival))


def _place_key(app: App) -> str:
    return f"place/{digest(f'{app.host.place} {app.pack.name}')}"
