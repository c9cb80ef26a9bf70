"""A pack's outline as the text that is stored, and its history as patches to that text.

The text is JSON with a value a line. A patch is the numbers of lines that two texts share at the
start and at the end, and then the other's lines between those. It holds whole lines so that an
import can rename a draft in it.
"""

import json
from os.path import commonprefix

from game.design.packs.outline import DraftWorld, Outline
from game.maze.pack_info import PackInfo
from game.session.packs import checks


def written(outline: Outline) -> str:
    info = outline.info._replace(worlds=tuple(world.info for world in outline.worlds))
    worlds = [(world.key, world.has_folder, world.levels) for world in outline.worlds]
    return json.dumps([info, worlds, outline.discarded], indent=0)


def read(text: str) -> Outline:
    """Raises ValueError if the text is damaged."""
    try:
        lists, listed, discarded = json.loads(text)
        info = PackInfo.from_lists(lists)
        worlds = tuple(
            DraftWorld(key, world, tuple(levels), has_folder)
            for world, (key, has_folder, levels) in zip(info.worlds, listed, strict=True)
        )
        for each in info.worlds:
            checks.look(each.look)
        outline = Outline(info._replace(worlds=()), worlds, tuple(discarded))
    except (TypeError, AttributeError, RecursionError) as error:
        raise ValueError("not an outline") from error
    texts = [info.title, info.author, info.description, info.ending, *outline.discarded]
    for key, world, levels, _ in worlds:
        texts += [key, world.folder, world.title, world.intro, world.relic, *levels]
    if not all(isinstance(each, str) for each in texts):
        raise ValueError("not an outline")
    return outline


def patch_from(text: str, to: str) -> str:
    old, new = text.split("\n"), to.split("\n")
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    return "\n".join([str(head), str(tail), *new[head : len(new) - tail]])


def patched(text: str, patch: str) -> str:
    """Raises ValueError if the patch is damaged."""
    lines = text.split("\n")
    head, tail, *middle = patch.split("\n")
    return "\n".join([*lines[: int(head)], *middle, *lines[len(lines) - int(tail) :]])


def _shared_start(a: list[str], b: list[str]) -> int:
    return len(commonprefix([a, b]))  # noqa: RUF071 - these are not paths
