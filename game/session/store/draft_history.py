"""A draft's undo and redo, as differences, so that a long history is small enough to store.

A patch turns one level into another. It is the lengths of the start and the end that their texts
share, then the other's text between those, with a space after each length.
"""

from os.path import commonprefix

from game.maze import Level

MOST_STORED = 400_000  # characters of patches, each way; six whole levels of the largest size


def patch_from(level: Level, to: Level) -> str:
    old, new = _text(level), _text(to)
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    return f"{head} {tail} {new[head : len(new) - tail]}"


def patched(level: Level, patch: str) -> Level:
    """Raises ValueError if the patch is damaged."""
    title, author, note, *rows = _patched_text(_text(level), patch).split("\n")
    return Level(tuple(rows), title, author, note)


def title_came_with_grid(level: Level, past: list[str]) -> bool:
    """Whether the change that gave a level its title also changed its grid. False if the title is
    older than the patches, or they are damaged."""
    text = _text(level)
    for patch in reversed(past):
        try:
            earlier = _patched_text(text, patch)
        except ValueError:
            return False
        title, _, rest = earlier.partition("\n")
        if title != level.title:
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


def _text(level: Level) -> str:
    return "\n".join([level.title, level.author, level.note, *level.rows])
