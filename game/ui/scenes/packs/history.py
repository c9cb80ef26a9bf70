"""Undo and Redo on a pack's screen, which say what they did, since that may be out of view."""

from game.maze import counted
from game.session.packs.pack_draft import PackDraft
from game.ui.scenes.base.scene import Context
from game.ui.scenes.packs.glance import Glance


def undo(context: Context, pack: PackDraft) -> None:
    newer = Glance(pack)
    pack.undo()
    context.tell(f"Undone: {_change(Glance(pack), newer)}.")


def redo(context: Context, pack: PackDraft) -> None:
    older = Glance(pack)
    pack.redo()
    context.tell(f"Redone: {_change(older, Glance(pack))}.")


def _change(older: Glance, newer: Glance) -> str:
    """The change from one state of a pack to the next, as in "adding Crater"."""
    for verb, has, lacks in ("adding", newer, older), ("removing", older, newer):
        if keys := has.titles.keys() - lacks.titles.keys():
            return f"{verb} {has.titles[keys.pop()]}"
        if names := set(has.outline.levels).difference(lacks.outline.levels):
            what = counted(len(names), "level") if len(names) > 1 else has.level_title(names.pop())
            return f"{verb} {what}"
    if list(older.titles) != list(newer.titles):
        return "moving a world"
    for before, after in zip(older.worlds, newer.worlds, strict=True):
        if before.levels != after.levels:
            return "moving a level"
        if before.info != after.info:
            return f"a change to {newer.titles[after.key]}"
    if older.outline != newer.outline:
        return "a change to the pack's settings"
    return "a change to a level that has since been deleted"
