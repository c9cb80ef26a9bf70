"""The list of what is flagged in a pack. Each line leads to what it is about."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.maze.pack_info import PACK_FILE
from game.session.packs.pack_draft import PackDraft
from game.ui.scenes.base.dialogs import Message, Picker
from game.ui.scenes.base.scene import Context
from game.ui.scenes.packs.glance import Glance
from game.ui.scenes.packs.ordering import Item
from game.ui.widgets.actions import Action
from game.ui.widgets.error_text import error_text

STOPS = "Stops Publish."
LOOKED_FOR = (
    "The check looks for ties, idle tiles, levels that cannot be won, repeats, and tiles that no "
    "level introduces."
)


class Flags(Picker):
    is_numbered = False  # a number would be read as a world's

    def __init__(self, context: Context, pack: PackDraft, show: Callable[[Item], object]) -> None:
        self._pack = pack
        items = [
            Action(
                f"file {file}",
                file,
                partial(self._explain, file),
                value=f"{STOPS} It cannot be read.",
            )
            for file in pack.broken
        ]
        levels = {name: pack.level(name) for name in pack.outline.levels}
        emblems = Glance(pack).emblems
        for number, (world, name, flag) in enumerate(pack.report.flags()):
            label = pack.world_title(world.key)
            if name:
                label += f": {pack.level_title(name)}"
            picture = partial(levels.get, name) if name else None
            go_there = partial(show, Item(world.key, name))
            value = f"{STOPS} {flag.sentence}" if flag.kind.stops_publishing else flag.sentence
            action = Action(f"flag {number}", label, go_there, value=value, picture=picture)
            items.append(replace(self.closing(action), picture_palette=emblems[world.key].palette))
        super().__init__(context, "Flags", items)
        if not pack.report.done:
            self.body = "These are all so far. Some levels are still to be checked."
        elif not items:
            self.body = f"Nothing is flagged. {LOOKED_FOR}"

    def _explain(self, file: str) -> None:
        """Says where a file of the pack's zip is broken, and offers what can be done about it."""
        pack, context = self._pack, self.context
        self.close()
        if file not in pack.broken:
            return
        choices = [Action("discard", "Leave it out", partial(pack.discard, file))]
        if pack.can_mend(file):
            choices.insert(0, Action("mend", "Mend it", lambda: context.go.edit(pack.mend(file))))
        body = error_text(pack.broken[file])
        if file == PACK_FILE:
            body += "\n\nIf you leave it out, the settings that could be read are kept."
        Message(context, "A broken file", body, choices).open()
