"""The editor's brushes and tools, and what can be done with a selection."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.design.drawing.symmetry import Symmetry
from game.maze import place
from game.maze.tiles import PLAIN_KINDS, TileKind
from game.session.editor.editing import Editing, Tool
from game.session.editor.strokes import Shape
from game.ui.drawing.looks import draft_palette
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu
from game.ui.scenes.base.scene import Context
from game.ui.scenes.base.tile_rules import TILE_RULES
from game.ui.widgets.actions import Action, Command
from game.ui.widgets.brushes import BRUSHES, TILE_BRUSHES

ROOM_FOR_CUT = 410  # a narrower screen would need a second row for it; Copy and Delete do as well
RULES = TILE_RULES | {
    TileKind.KEY: TILE_RULES[TileKind.GATE],
    TileKind.GATE: "A gate is a wall until its key is taken.",
}
SHAPE_KEYS = {Shape.PEN: "p", Shape.LINE: "l", Shape.BOX: "b", Shape.FILL: "f"}
SYMMETRIES = {
    Symmetry.NONE: "off",
    Symmetry.LEFT_RIGHT: "left to right",
    Symmetry.TOP_BOTTOM: "top to bottom",
    Symmetry.BOTH: "both ways",
}
TIPS: dict[TileKind | Tool, str] = {
    TileKind.CURRENT: "A current flows the way you draw it. Press one to turn it.",
    TileKind.GATE: "Press a key to draw more of its gates.",
    Tool.SELECT: "Drag to select a rectangle. Then drag inside it to move it.",
    Tool.LOCK: "Draw over cells to lock or unlock them. Suggestions leave locked cells alone.",
}


class Toolbar:
    def __init__(self, context: Context, editing: Editing, test: Command) -> None:
        self._context, self._editing, self._test = context, editing, test
        self._tips = dict(TIPS)  # those not yet given

    def actions(self, screen: FRect) -> list[Action]:
        """What the toolbar shows: the brushes, or while there is a selection, its actions."""
        if self._editing.selection is None:
            return self._for_drawing()
        is_narrow = screen.width < ROOM_FOR_CUT
        return [each for each in self._for_selection() if not (is_narrow and each.id == "cut")]

    def shortcuts(self) -> dict[str, Command]:
        """The keys of every tool, whether or not it is in view."""
        actions = [*self._for_drawing(), *self._brushes(TILE_BRUSHES), *self.tools()]
        actions += [self.symmetry(), self.paste(), self.select_all(), *turn_actions(self._editing)]
        if self._editing.selection:
            actions += self._for_selection()
        keys = {key: action.run for action in actions if action.enabled for key in action.keys}
        return keys | dict.fromkeys(self.paste().keys, partial(self._paste, at_cursor=True))

    def status(self) -> str:
        editing = self._editing
        if area := editing.selection:
            return f"{area.width}x{area.height} selected from {place((area.top, area.left))}."
        if editing.tool is Tool.SELECT:
            return "Select."
        paint = "lock" if editing.tool is Tool.LOCK else BRUSHES[editing.brush].label.lower()
        is_mirrored = editing.symmetry is not Symmetry.NONE
        mirror = f", mirrored {SYMMETRIES[editing.symmetry]}" if is_mirrored else ""
        return f"{editing.shape.name.title()} with {paint}{mirror}."

    def tools(self) -> list[Action]:
        editing, actions = self._editing, []
        for shape, key in SHAPE_KEYS.items():
            name, choose = shape.name.lower(), partial(self._choose_shape, shape)
            on = shape is editing.shape and editing.tool is not Tool.SELECT
            actions.append(Action(f"shape {shape.name}", name.title(), choose, name, (key,), on))
        select, on = partial(self._choose, Tool.SELECT), editing.tool is Tool.SELECT
        return [*actions, Action("select", "Select", select, "select", ("v",), on), self.lock()]

    def lock(self) -> Action:
        on = self._editing.tool is Tool.LOCK
        run = partial(self._choose, Tool.BRUSH if on else Tool.LOCK)
        return Action("lock", "Lock cells", run, "lock", ("k",), on)

    def symmetry(self) -> Action:
        value = SYMMETRIES[self._editing.symmetry]
        return Action(
            "symmetry", "Mirror drawing", self._next_symmetry, "mirror", ("x",), value=value
        )

    def select_all(self) -> Action:
        return Action("select all", "Select all", self._editing.select_all, "fit", ("ctrl+a",))

    def paste(self) -> Action:
        return Action("paste", "Paste", self._paste, "paste", ("ctrl+v",))

    def _for_drawing(self) -> list[Action]:
        editing = self._editing
        icon = editing.shape.name if editing.tool is Tool.BRUSH else editing.tool.name
        show_tools, on = opener(ToolsMenu, self._context, self), editing.tool is not Tool.BRUSH
        playable = not editing.analysis.flaws
        return [
            *self._brushes(PLAIN_KINDS),
            self._tiles(),
            Action("tools", "Tools", show_tools, icon.lower(), ("q",), on),
            Action("test", "Test", self._test, "play", ("t",), enabled=playable, primary=True),
        ]

    def _for_selection(self) -> list[Action]:
        editing = self._editing
        return [
            Action("cut", "Cut", lambda: self._share(editing.cut()), "cut", ("ctrl+x",)),
            Action("copy", "Copy", self._copy, "copy", ("ctrl+c",)),
            self.paste(),
            Action("delete", "Delete", editing.delete_selection, "bin", ("delete",)),
            *turn_actions(editing),
            Action("done", "Done", partial(editing.choose, Tool.BRUSH), "check", primary=True),
        ]

    def _brushes(self, brushes: Iterable[TileKind]) -> list[Action]:
        actions, editing = [], self._editing
        look = draft_palette(self._context.session.pack.info, editing.draft.look, editing.world)
        for brush in brushes:
            label, icon, key = BRUSHES[brush]
            choose, on = partial(self._choose, brush), brush is self._brush_in_hand
            actions.append(
                Action(f"brush {brush.name}", label, choose, icon, (key,), on, icon_palette=look)
            )
        return actions

    def _tiles(self) -> Action:
        """The button that opens the menu of tiles, with the icon of the selected one."""
        choices = [
            replace(action, value=RULES[kind], shows_key=True)
            for kind, action in zip(TILE_BRUSHES, self._brushes(TILE_BRUSHES), strict=True)
        ]
        show_tiles = opener(Menu, self._context, "Tiles", choices=choices)
        icon = TILE_BRUSHES.get(self._editing.brush, TILE_BRUSHES[TileKind.KEY]).icon
        return Action("tiles", "Tiles", show_tiles, icon, on=self._brush_in_hand in TILE_BRUSHES)

    @property
    def _brush_in_hand(self) -> TileKind | None:
        return self._editing.brush if self._editing.tool is Tool.BRUSH else None

    def _choose(self, choice: TileKind | Tool) -> None:
        self._editing.choose(choice)
        if tip := self._tips.pop(choice, None):
            self._editing.tell(tip)

    def _choose_shape(self, shape: Shape) -> None:
        self._editing.shape = shape
        if self._editing.tool is Tool.SELECT:
            self._editing.choose(Tool.BRUSH)

    def _next_symmetry(self) -> None:
        order = list(Symmetry)
        self._editing.symmetry = order[(order.index(self._editing.symmetry) + 1) % len(order)]

    def _copy(self) -> None:
        self._share(self._editing.copy())
        self._editing.tell("Copied. Paste it here, or in another draft.")

    def _share(self, text: str | None) -> None:
        """Offers what was copied to other programs too."""
        if text:
            self._context.host.copy(text)

    def _paste(self, at_cursor: bool = False) -> None:
        """On its way to a button the mouse leaves the cursor anywhere, so only the key uses it."""
        self._editing.paste(self._context.host.paste(), at_cursor)


class ToolsMenu(Menu):
    """A choice closes it, but for the mirror, which may take several presses."""

    def __init__(self, context: Context, toolbar: Toolbar) -> None:
        super().__init__(context, "Tools")
        self._toolbar = toolbar

    def actions(self) -> list[Action]:
        toolbar = self._toolbar
        choices = [*toolbar.tools(), toolbar.select_all(), toolbar.paste()]
        actions = [*map(self.closing, choices), toolbar.symmetry()]
        return [replace(action, shows_key=True) for action in actions]


def turn_actions(editing: Editing) -> list[Action]:
    """These turn the selection, or with none the whole level."""
    return [
        Action("rotate", "Rotate", editing.turn, "rotate", ("r",)),
        Action("mirror", "Mirror", editing.mirror, "mirror", ("h",)),
        Action("flip", "Flip", editing.flip, "flip", ("j",)),
    ]
