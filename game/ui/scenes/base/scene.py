"""What every screen has: actions, keyboard focus, a pointer, and a way to ask for another."""

from abc import ABC, abstractmethod
from typing import Protocol

from game.maze import Level, Move
from game.session.files import File
from game.session.job_queue import JobQueue
from game.session.modes import Mode
from game.session.session import Session
from game.session.shelf import Shelved
from game.session.store.draft import Draft
from game.session.store.last_import import LastImport
from game.session.store.settings import Setting
from game.ui import sounds
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.theme import Palette
from game.ui.host import Host
from game.ui.widgets.actions import Action, Command
from game.ui.widgets.buttons import Button, ButtonStyle, draw_ring, nearest
from game.ui.widgets.gestures import Drag
from game.ui.widgets.scroller import Scroller

SCROLL_A_NOTCH = 60


class Navigator(Protocol):
    """How a scene asks to go somewhere."""

    @property
    def screen(self) -> "Scene":
        """The top scene that is not a card."""

    def play(self, mode: Mode, resuming: bool = False) -> None: ...
    def choose_level(self) -> None: ...
    def show_map(self) -> None: ...
    def edit(self, draft: Draft) -> None: ...
    def quit(self) -> None: ...

    def edit_pack(self, name: str | None, level: str | None = None) -> None:
        """Shows a pack that is being made, with a level in view; or with None, the list of them."""

    def open_pack(self, source: File | str) -> None:
        """Offers to play or to edit the pack in a zip or a link."""

    def switch_pack(self, shelved: Shelved | None) -> None:
        """Goes to where the player was in a pack on the shelf, or with None in the site's own."""

    def play_through(self, session: Session) -> None:
        """Puts the open screens aside, and starts a throw-away session."""

    def end_play_through(self) -> None:
        """Brings back the screens that were put aside, if any were."""

    def offer_level(self, level: Level, file: File | None) -> bool:
        """Returns whether the screen takes a level that was opened. A playtest gives way to its
        editor."""

    def show(self, screen: "Scene") -> None:
        """Puts a screen in place of all the scenes."""

    def open(self, scene: "Scene") -> None:
        """Puts a scene over the others."""

    def close(self, scene: "Scene") -> None:
        """Removes a scene, and any over it."""

    def close_cards(self) -> None: ...

    def sync(self) -> None:
        """Shows what is now stored."""


class Context:
    """What all scenes share."""

    def __init__(self, host: Host, session: Session, go: Navigator) -> None:
        self.host, self.session, self.go = host, session, go
        self.last_import = LastImport(session.records, f"{host.address} {session.own_pack.name}")
        self.canvas = Canvas(*host.window())
        self.last_pack = ""  # the name of the pack being made that was shown last
        self.touch = host.touch  # whether the last pointer was a finger

    @property
    def less_motion(self) -> bool:
        """Whether the player or the system has asked for no animation."""
        return self.session.settings[Setting.LESS_MOTION] or self.host.prefers_less_motion

    def tell(self, text: str) -> None:
        """Shows a message for a few seconds."""
        self.session.notices.append(text)

    def sound(self, name: str) -> None:
        if self.session.settings[Setting.SOUND]:
            sounds.play(name)


class Scene(ABC):
    """A scene lays out its buttons in `arrange`, and calls `refresh` when they may change."""

    is_card = False  # whether it floats over another
    typing = False  # whether letters are text
    only_waits = False  # whether the player has nothing to do but wait for its jobs

    def __init__(self, context: Context, palette: Palette) -> None:
        self.context, self.palette = context, palette
        self.session, self.go = context.session, context.go
        self.jobs = JobQueue()  # which get time only while the scene is on top
        self.stale = True  # whether the picture is out of date
        self.middle = context.canvas.rect  # the part that messages float over
        self.focus: str | None = None  # an action's id, as is `hovered`
        self.hovered: str | None = None
        self.drag: Drag | None = None
        self.pointer: Point | None = None  # where the mouse last hovered
        self.scroller = Scroller()
        self.hidden: list[Action] = []  # those with no room for a button; their keys still work
        self._bars_stale = True
        self._buttons: list[Button] | None = None

    @abstractmethod
    def arrange(self, canvas: Canvas) -> list[Button]:
        """Lays the screen out, and returns its buttons in the order that Tab visits them."""

    def shortcuts(self) -> dict[str, Command]:
        """What keys do, besides those of the buttons. These come first."""
        return {}

    @abstractmethod
    def paint(self, canvas: Canvas) -> None:
        """Draws the middle of the screen, but for its buttons."""

    def paint_bars(self, canvas: Canvas) -> None:
        """Draws the rest, which changes only with a `refresh`."""

    @property
    def unfinished(self) -> bool:
        """Whether painting again would show more."""
        return False

    @abstractmethod
    def status(self) -> str:
        """The screen in words."""

    def update(self, seconds: float) -> None:
        """Lets time pass."""

    def enter(self) -> None:
        """Called each time the scene comes to the top."""

    def sync(self) -> None:
        """Called before `enter`, and whenever storage or the pack may have changed elsewhere."""

    def leave(self) -> None:
        """Called each time another takes its place."""

    def closed(self) -> None:
        """Called when the scene is removed for good. Quitting removes none."""

    def guard_quit(self) -> bool:
        """Asks the player first if quitting would lose something, and returns whether it did."""
        return False

    def accept_level(self, level: Level, file: File | None) -> bool:
        """Returns whether the scene takes a level that was opened. If not, it is played."""
        return False

    # Input that no button takes. A scene overrides what it has a use for.

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        """An arrow key. Moves the focus to the nearest button that way."""
        enabled = [button for button in self.buttons if button.action.enabled]
        if focused := self.button(self.focus):
            self.focus_on(nearest(enabled, focused, move).action.id)
        else:
            primary = [button for button in enabled if button.action.primary]
            self.focus_on((primary or enabled)[0].action.id)

    def type(self, text: str) -> None: ...
    def hover(self, at: Point) -> None: ...
    def drag_start(self, drag: Drag) -> None: ...
    def drag_end(self, drag: Drag, cancelled: bool) -> None: ...
    def pan(self, by: Point) -> None: ...
    def zoom(self, factor: float, at: Point) -> None: ...

    def drag_move(self, drag: Drag, by: Point) -> None:
        self.scroll(-by[1])

    def wheel(self, notches: float, at: Point) -> None:
        self.scroll(-notches * SCROLL_A_NOTCH)

    def scroll(self, down: float) -> bool:
        """Returns whether anything moved."""
        moved = self.scroller.scroll(down)
        if moved:
            self.refresh()
        return moved

    # What the loop and the controls call.

    @property
    def buttons(self) -> list[Button]:
        if self._buttons is None:
            self._buttons = self.arrange(self.context.canvas)
        return self._buttons

    def button(self, action: str | None) -> Button | None:
        return next((button for button in self.buttons if button.action.id == action), None)

    def refresh(self) -> None:
        self._buttons = None
        self.stale = self._bars_stale = True

    def draw(self, canvas: Canvas) -> None:
        """Draws the middle, and the bars around it only if they may have changed."""
        buttons = self.buttons
        self.paint(canvas)
        if self._bars_stale:
            self.paint_bars(canvas)
        for button in buttons:
            painted_over = self._bars_stale or button.rect.colliderect(self.middle)
            if painted_over and button.rect and button.style is not ButtonStyle.OWN:
                with canvas.clipped(button.window):
                    self.draw_ring(canvas, button)
                    button.draw(canvas, self.palette, show_key=not self.context.touch)
        self.scroller.draw(canvas)
        self._bars_stale = False

    def draw_ring(self, canvas: Canvas, button: Button, lit: bool = False) -> None:
        action = button.action
        lit = lit or (action.id == self.hovered and action.enabled)
        draw_ring(canvas, button.place, self.palette, action.id == self.focus, lit)

    def announcement(self) -> str:
        """The status, and the button in focus."""
        focused = self.button(self.focus)
        if focused is None:
            return self.status()
        action = focused.action
        state = action.value or ("on" if action.on else "")
        return f"{self.status()} Button: {action.label} {state}".rstrip() + "."

    def focus_on(self, action: str | None) -> None:
        """Gives an action the keyboard's focus, and scrolls it into view."""
        self.focus = action
        if button := self.button(action):
            self.scroller.reveal(button)
        self.refresh()
