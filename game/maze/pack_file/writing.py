"""Writing `pack.toml`, and naming files after titles. A designer's text stays text in both."""

import re
from collections.abc import Collection
from itertools import count
from pathlib import PurePosixPath

from game.maze.errors import CONTROLS
from game.maze.file_names import safe_name
from game.maze.pack_file.reading import OWN_FOLDER, PACK_TEXTS, tidy_text
from game.maze.pack_info import Colours, PackInfo, WorldInfo
from game.maze.packs import numbered_title

UNTITLED_STEM = re.compile(r"0*(\d+)-level")  # as `level_stem` gives for no title
PIECE = 1000  # characters of the ending on one line, which escapes may double


def format_pack_file(info: PackInfo) -> str:
    """The text of the `pack.toml` that says this. What is as by default is left unsaid."""
    lines = [f"title = {_text('title', info.title)}"]  # always, so that the file is never empty
    for key in PACK_TEXTS:
        if key != "title" and (text := getattr(info, key)):
            lines.append(f"{key} = {_text(key, text)}")
    if info.modes != PackInfo().modes:
        lines.append(f"modes = [{', '.join(map(_quoted, info.modes))}]")
    if info.vary_looks:
        lines.append("vary_looks = true")
    for world in info.worlds:
        lines += ["", "[[world]]", *_world_lines(world)]
    return "\n".join(lines) + "\n"


def folder_name(title: str, taken: Collection[str]) -> str:
    """A name for a world's folder that differs from those taken, even but for letter case."""
    name, lowered = safe_name(title, "world"), {other.casefold() for other in taken}
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(name for name in names if name.casefold() not in lowered)


def level_stem(title: str, number: int, total: int) -> str:
    """The name, less its extension, that puts a level's file in its place in a world."""
    digits = max(2, len(str(total)))
    return f"{number:0{digits}}-{safe_name(title, 'level')}"


def title_from(file: str) -> str:
    """What a level with no title is called, by the name of its file."""
    stem = PurePosixPath(file).stem
    untitled = UNTITLED_STEM.fullmatch(stem)
    return numbered_title(untitled[1]) if untitled else stem


def _world_lines(world: WorldInfo) -> list[str]:
    lines = [f"folder = {_quoted(world.folder or OWN_FOLDER)}"]
    if world.title:
        lines.append(f"title = {_text('title', world.title)}")
    if isinstance(world.look, Colours):
        pairs = [f"{key} = {_quoted(text)}" for key, text in world.look._asdict().items() if text]
        lines.append(f"look = {{ {', '.join(pairs)} }}")
    elif world.look:
        lines.append(f"look = {_quoted(world.look)}")
    for key in "intro", "relic":
        if text := getattr(world, key):
            lines.append(f"{key} = {_text(key, text)}")
    if world.side:
        lines.append("side = true")
    return lines


def _text(key: str, text: str) -> str:
    text = tidy_text(key, text)
    if "\n" not in text and len(text) <= PIECE:
        return _quoted(text)
    return '"""\n' + "\n".join(map(_continued, text.split("\n"))) + '"""'


def _continued(line: str) -> str:
    """A line of a multi-line string, in pieces that are short enough to be read."""
    pieces = [_escaped(line[start : start + PIECE]) for start in range(0, len(line), PIECE)]
    # TOML drops a space that follows a line's closing backslash.
    return "\\\n".join(re.sub("^ ", r"\\u0020", piece) for piece in pieces)


def _quoted(text: str) -> str:
    return f'"{_escaped(text)}"'


def _escaped(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    return CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
