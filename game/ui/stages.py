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
from game.ui.host import NO_ORIGIN, File, Origin
from game.ui.progress import digest
from game.ui.scenes.dialog import message, wait
from game.ui.theme import Palette, palette_for

if TYPE_CHECKING:
    from game.ui.app import App

ENDLESS_KEY = "place/endless"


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
    if not app.pack.live:  # levels named on the command line always come first
        if place["kind"] == "draft":
            edit(app, draft=place["name"])
            return
        if place["kind"] != "pack" and (stage := _stored_stage(app, _place_key(app))):
            play(app, stage, resuming=True)
            return
    if entries := [e for e in app.pack.entries if e.name == place["name"]] or app.pack.entries:
        play(app, Stage(entries[0].level, "pack", entries[0].name), resuming=True)
    else:
        choose(app)


def remember(app: App, kind: str, name: str, level: str = "", rival: str = "") -> None:
    """Notes where the player is, for `resume`."""
    for key in _place_key(app), *[ENDLESS_KEY] * (kind == "endless"):
        app.progress.write(key, kind=kind, name=name, level=level, rival=rival)


def play(app: App, stage: Stage, resuming: bool = False) -> None:
    from game.ui.scenes.play import Play

    text = "" if stage.kind == "pack" else format_level(stage.level)
    remember(app, stage.kind, stage.name, text, stage.rival)
    app.show(Play(app, stage, resuming))


def choose(app: App) -> None:
    """Opens the level select."""
    from game.ui.scenes.levels import Levels

    app.push(Levels(app))


def edit(
    app: App, level: Level | None = None, origin: Origin = NO_ORIGIN, draft: str | None = None
) -> None:
    """Opens the editor on a level, or on a draft: the one named, or else the latest."""
    from game.ui.drafts import Draft
    from game.ui.scenes.editor import Editor

    opened = Draft.of(app.progress, level, origin) if level else Draft.stored(app.progress, draft)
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


def endless(app: App, number: int | None = None) -> None:
    """Makes a maze of the endless series, or with no number goes back to the one reached."""
    from game.design import generator

    if number is None and (stage := _stored_stage(app, ENDLESS_KEY)):
        play(app, stage, resuming=True)
    else:
        job = generator.endless(number or 1, fresh_seed())
        wait(app, job, lambda level: play(app, Stage(level, "endless", str(number or 1))))


def fresh_seed() -> str:
    return str(int(digest(str(time_ns())), 16) % 1_000_000)


def open_text(app: App, text: str) -> None:
    """Plays a link, or opens a level pasted as text. Raises InputError."""
    if is_link(text) or text.startswith("#v"):
        run = from_link(text)
        _play_loose(app, run.level, rival=run.moves if run.complete else "")
    else:
        _open(app, parse_level(text, "text"))


def open_file(app: App, file: File) -> None:
    """Opens a level file, or imports progress. Raises InputError."""
    if file.name.lower().endswith(".json"):
        count = app.progress.merge(file.data)
        message(app, "Progress imported", f"Levels with a result in the file: {count}.")
        app.screen.enter()
        return
    levels = parse_levels(file.data, PurePath(file.name).name)
    if len(levels) == 1:
        _open(app, levels[0], file.origin)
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
    if isinstance(first, Play) and (stage := first.stage).kind == "pack":
        same_name = [entry for entry in pack.entries if entry.name == stage.name]
        renamed = [entry for entry in pack.entries if entry.level.rows == stage.level.rows]
        if not (found := same_name or renamed):
            app.tell("This level's file is gone.")
        elif found[0] != (stage.name, stage.level):
            play(app, Stage(found[0].level, "pack", found[0].name))
            app.tell("The level changed on disk.")
    for scene in app.scenes:
        scene.refresh()


def _open(app: App, level: Level, origin: Origin = NO_ORIGIN) -> None:
    if not app.screen.take(level, origin):
        _play_loose(app, level, PurePath(origin.name).stem)


def _play_loose(app: App, level: Level, name: str = "", rival: str = "") -> None:
    play(app, Stage(replace(level, title=level.title or name or "Untitled"), rival=rival))


def _stored_stage(app: App, key: str) -> Stage | None:
    if place := app.progress.read(key):
        try:
            run = Run.of(parse_level(place["level"], "saved.maze"), place["rival"])
        except InputError:
            app.progress.set_aside(key)
        else:
            return Stage(run.level, place["kind"], place["name"], run.moves)
    return None


def _place_key(app: App) -> str:
    return f"place/{digest(f'{app.host.place} {app.pack.name}')}"
