"""The stack of scenes, and the one place that knows how to get to each screen."""

from importlib import import_module

from game.maze import InputError, Level
from game.maze.pack_info import ExtraMode
from game.maze.packs import Pack
from game.session.files import File
from game.session.modes import Mode
from game.session.modes.resuming import current_entry, last_visit
from game.session.play.game import Game
from game.session.session import Session
from game.session.shelf import Shelved
from game.session.store.draft import Draft
from game.session.store.places import Place
from game.ui import dispatch
from game.ui.host import Edit, Host, Incoming, Link, Part, Stored, Typed
from game.ui.scenes.base.dialogs import Message, Question
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context, Scene
from game.ui.scenes.files.fetching import REFUSAL, WithPart, with_packs
from game.ui.scenes.files.opening import open_file, open_link, resume_import
from game.ui.scenes.play.play import Play
from game.ui.scenes.select.celebration import celebrate
from game.ui.scenes.select.level_select import LevelSelect
from game.ui.widgets.error_text import error_text

# Most visits never need the editor, so they do not wait for it to load. Each of these modules
# brings in no more than a frame has time for, after those before it.
EDITOR_MODULES = (
    "game.design.analysis.orders",
    "game.design.analysis.level_analysis",
    "game.design.analysis.what_if",
    "game.design.analysis.suggestions",
    "game.session.editor.editing",
    "game.session.editor.inspection",
    "game.ui.scenes.editor.tabs",
    "game.ui.scenes.editor.editor",
)


class Router:
    """Implements `Navigator`, through which scenes ask to go elsewhere."""

    def __init__(self, host: Host, session: Session) -> None:
        self.context = Context(host, session, self)
        self.scenes: list[Scene] = []
        self.running = True
        self._own_session = session
        self._put_aside: list[Scene] = []  # the designer's screens, during a play-through
        self._to_import = list(EDITOR_MODULES)

    @property
    def _session(self) -> Session:
        return self.context.session

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    @property
    def screen(self) -> Scene:
        return next(scene for scene in reversed(self.scenes) if not scene.is_card)

    @property
    def depth(self) -> int:
        """How many times `back` has something to close."""
        return len(self._put_aside) + len(self.scenes) - 1

    # Where scenes ask to go.

    def play(self, mode: Mode, resuming: bool = False) -> None:
        scene = Play(self.context, Game(self._session, mode, resuming))
        self._switch([*self.scenes, scene] if mode.is_overlay else [scene])

    def choose_level(self) -> None:
        """Shows the level select, under any celebration that is still due."""
        self._level_select()
        celebrate(self.context)

    def show_map(self) -> None:
        """Shows the map, over the level select."""
        self._level_select().show_map()

    def edit(self, draft: Draft) -> None:
        from game.session.editor.editing import Editing
        from game.ui.scenes.editor.editor import Editor

        self.end_play_through()
        self.show(Editor(self.context, Editing(self._session, draft)))

    def edit_pack(self, name: str | None, level: str | None = None) -> None:
        def show() -> None:
            from game.ui.scenes.packs.pack_screen import show_named

            show_named(self.context, name, level)

        self.end_play_through()
        with_packs(self.context, show)

    def quit(self) -> None:
        self.running = False

    def open_pack(self, source: File | str) -> None:
        def offer() -> None:
            from game.ui.scenes.packs import opening  # a page fetches it with the rest for packs

            opening.open_pack(self.context, source)

        self.close_cards()
        WithPart(self.context, Part.PACKS, offer, "Reading the pack.").open()

    def switch_pack(self, shelved: Shelved | None) -> None:
        self._close_all()
        self._session.switch_pack(shelved)
        self._resume()

    def play_through(self, session: Session) -> None:
        self.close_cards()
        self._leave_top()
        self._put_aside, self.scenes = self.scenes, []
        self.context.session = session
        self._resume()

    def end_play_through(self) -> None:
        if not self._put_aside:
            return
        self._close_all()
        self.context.session = self._own_session
        scenes, self._put_aside = self._put_aside, []
        for scene in scenes:
            scene.refresh()  # the window may have changed
        self._switch(scenes)

    def offer_level(self, level: Level, file: File | None) -> bool:
        for scene in self.scenes:
            if isinstance(scene, Play) and scene.game.mode.in_editor:
                self.close(scene)
                break
        return self.screen.accept_level(level, file)

    def show(self, screen: Scene) -> None:
        self._switch([screen])

    def open(self, scene: Scene) -> None:
        if isinstance(scene, Question) and isinstance(self.top, Question):
            self.close(self.top)  # as when the window's close button is pressed twice
        self._switch([*self.scenes, scene])

    def close(self, scene: Scene) -> None:
        self._switch(self.scenes[: self.scenes.index(scene)])

    def close_cards(self) -> None:
        self._switch(self.scenes[: self.scenes.index(self.screen) + 1])

    def sync(self) -> None:
        self._session.settings.sync()
        self.top.sync()
        self.top.refresh()

    # What the loop asks for.

    def start(self) -> None:
        """Goes to where the player was, unless the host asks for the editor. An import that
        was under way comes back too, unless the host has brought something else to open."""
        incoming = self.context.host.incoming
        if incoming and isinstance(incoming[0], Edit):
            self.receive(incoming.pop(0))
        else:
            self._resume()
            if not any(isinstance(item, File | Link) for item in incoming):
                resume_import(self.context)

    def back(self) -> None:
        """Closes the top scene, as Escape does; or the play-through, if that is its only one."""
        if len(self.scenes) > 1:
            dispatch.press(self.top, "escape")
        else:
            self.end_play_through()

    def use_idle_frame(self) -> None:
        """Imports a part of the editor if a card or the level select, which lead to it, is up."""
        offered = ExtraMode.EDITOR in self._session.pack.info.modes
        if self._to_import and offered and (self.top.is_card or isinstance(self.top, LevelSelect)):
            import_module(self._to_import.pop(0))

    def _level_select(self) -> LevelSelect:
        """Goes back to the level select if it is open, or else opens it."""
        for at, scene in enumerate(self.scenes):
            if isinstance(scene, LevelSelect):
                if scene is not self.top:
                    self.close(self.scenes[at + 1])
                return scene
        if self.scenes:
            self.close_cards()
        entry = current_entry(self._session)
        shown = self.entry_in_play or (entry.name if entry else None)
        self.open(select := LevelSelect(self.context, shown, can_close=bool(self.scenes)))
        return select

    def _resume(self) -> None:
        match last_visit(self._session):
            case Mode() as mode:
                self.play(mode, resuming=True)
            case Draft() as draft:
                self.edit(draft)
            case Place(name=name):
                self.show(LevelSelect(self.context, None, can_close=False))  # behind the wait
                self.edit_pack(name)
            case None:
                self.choose_level()

    def ask_to_quit(self) -> None:
        self.end_play_through()
        if not any(scene.guard_quit() for scene in self.scenes):
            self.quit()

    def receive(self, item: Incoming) -> None:
        if isinstance(item, File | Link | Edit):  # what it brings must not be thrown away
            self.end_play_through()
        drafts = self._session.drafts
        try:
            match item:
                case File():
                    open_file(self.context, item)
                case Link():
                    open_link(self.context, item.fragment)
                case Edit():
                    self.edit(drafts.of(item.level, item.file) if item.level else drafts.open())
                case Stored():
                    self.sync()
                case Pack():
                    self._change_pack(item)
                case Typed() if isinstance(self.top, Prompt):
                    self.top.box.text = item.text
                    if item.key:
                        self.top.focus = None
                        dispatch.press(self.top, item.key)
        except InputError as error:
            Message(self.context, REFUSAL, error_text(error)).open()

    def recover(self, error: Exception) -> None:
        """Starts afresh from the level select, behind a message."""
        self.context.host.hide_text_field()
        self.context.last_import.note_closed()  # or a reload could meet the same error
        self.scenes, self._put_aside = [], []
        self.context.session = self._own_session
        self.choose_level()
        body = f"Your progress is safe.\n{type(error).__name__}: {error}"
        Message(self.context, "Something went wrong", body).open()

    def _change_pack(self, pack: Pack) -> None:
        """Follows a change on disk, in the level being played too."""
        self._own_session.own_pack = pack
        if self._own_session.shelved:
            return
        if self._put_aside:
            self._own_session.pack = pack
            return
        withdrawn = set(self._session.pack.info.modes) - set(pack.info.modes)
        self._session.pack = pack
        if withdrawn:  # any scene may belong to such a mode, and each has saved as it went
            self._resume()
        elif mode := self._mode_in_play():
            changed = mode.as_in(pack)
            if changed is None:
                self.context.tell("This level's file is gone.")
            elif changed != mode:
                self.play(changed)
                self.context.tell("The level changed on disk.")
        self.sync()

    @property
    def entry_in_play(self) -> str | None:
        """The name in the pack of the level being played, if it is from there."""
        mode = self._mode_in_play()
        return mode.entry_name if mode else None

    def _mode_in_play(self) -> Mode | None:
        if self.scenes and isinstance(first := self.scenes[0], Play):
            return first.game.mode
        return None

    def _leave_top(self) -> None:
        if self.scenes:
            dispatch.pointer_cancel(self.top)
            self.top.leave()

    def _close_all(self) -> None:
        self._leave_top()
        for scene in self.scenes:
            scene.closed()
        self.scenes = []

    def _switch(self, scenes: list[Scene]) -> None:
        self._leave_top()
        for scene in self.scenes:
            if scene not in scenes:
                scene.closed()
        self.scenes = scenes
        self.top.sync()
        self.top.enter()
        self.top.refresh()
