"""A draft's undo and redo, as differences, so that a long history is small enough to store.

A patch turns one blueprint into another. It is the lengths of the start and the end that their
texts share, then the other's text between those, with a space after each length. A text is the
heading and the rows, a line each; and only if there are any marks, an empty line and then those.
Any hint follows the note on its line, so that patches stored before there were hints still fit.
"""

from os.path import commonprefix

from game.design.drawing.blueprint import Blueprint
from game.maze import Level
from game.session.store import draft_marks

MOST_STORED = 400_000  # characters of patches, each way; six whole levels of the largest size
BEFORE_HINT = "\t"  # which no field holds


def patch_from(blueprint: Blueprint, to: Blueprint) -> str:
    old, new = _text(blueprint), _text(to)
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    return f"{head} {tail} {new[head : len(new) - tail]}"


def patched(blueprint: Blueprint, patch: str) -> Blueprint:
    """Raises ValueError if the patch is damaged."""
    title, author, words, rest = _patched_text(_text(blueprint), patch).split("\n", 3)
    grid, _, marks = rest.partition("\n\n")
    note, _, hint = words.partition(BEFORE_HINT)
    level = Level(tuple(grid.split("\n")), title, author, note, hint)
    return draft_marks.read(level, marks.split("\n")) if marks else Blueprint(level)


def title_came_with_grid(blueprint: Blueprint, past: list[str]) -> bool:
    """Whether the change that gave a level its title also changed its grid. False if the title is
    older than the patches, or they are damaged."""
    text = _text(blueprint)
    for patch in reversed(past):
        try:
            earlier = _patched_text(text, patch)
        except ValueError:
            return False
        title, _, rest = earlier.partition("\n")
        if title != blueprint.level.title:
            return rest != text.partition("\n")[2]
        text = earlier
    return False


def latest(patches: list[str]) -> list[str]:
    """As many of the last patches as are stored. The very last always is."""
    size = 0
    for count, patch in enumerate(reversed(patches)):
        size += len(patch)
        if count and size > MOST_STORED:
            return patches[-count:]
    return patches[:]


def _patched_text(text: str, patch: str) -> str:
    head, tail, middle = patch.split(" ", 2)
    return text[: int(head)] + middle + text[len(text) - int(tail) :]


def _shared_start(a: str, b: str) -> int:
    return len(commonprefix([a, b]))  # noqa: RUF071 - these are not paths


def _text(blueprint: Blueprint) -> str:
    level, marks = blueprint.level, draft_marks.written(blueprint)
    words = level.note + BEFORE_HINT + level.hint if level.hint else level.note
    lines = [level.title, level.author, words, *level.rows]
    return "\n".join([*lines, "", *marks] if any(marks) else lines)
