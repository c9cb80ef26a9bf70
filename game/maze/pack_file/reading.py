"""The keys of `pack.toml`, and what each may hold."""

import re
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from unicodedata import normalize

from game.maze.colours import contrast, parse_colour
from game.maze.disk import is_passed_over, read_bytes
from game.maze.errors import MAX_DEFECTS, Defect, LevelError, escaped, excerpt
from game.maze.formats.lines import LINE_BREAK
from game.maze.formats.table import decoded
from game.maze.level import UNPRINTABLE
from game.maze.pack_file.document import Address, Document, parse_document
from game.maze.pack_info import (
    BUILT_IN_LOOKS,
    PACK_FILE,
    Colours,
    ExtraMode,
    PackInfo,
    WorldInfo,
    WorldLook,
)

MAX_BYTES = 100_000
PACK_TEXTS = {"title": 100, "author": 100, "description": 500, "ending": 2000}
LONGEST = PACK_TEXTS | {"intro": 300, "relic": 60}  # in characters
PACK_KEYS = *PACK_TEXTS, "modes", "vary_looks", "world"
LEAST_CONTRAST = 1.5  # of wall with floor; the built-in looks have 2 or more
LEAST_LIKENESS = 0.7  # of a slip to what was meant; "moon" and "lagoon" have 0.6
OWN_FOLDER = "."


class Reading(NamedTuple):
    info: PackInfo  # with defects, all that they leave good
    warnings: list[str]  # each is `file:line:column: warning: cause`
    error: LevelError | None = None


def find_pack_file(folder: Path) -> Path | None:
    """A folder's `pack.toml`, in any letter case."""
    try:
        return min((file for file in folder.iterdir() if is_pack_file(file)), default=None)
    except OSError:  # it is no folder, or is reported as one that cannot be read
        return None


def is_pack_file(path: Path) -> bool:
    return path.name.lower() == PACK_FILE


def read_pack_file(file: Path, level_files: Iterable[Path]) -> Reading:
    """What a pack's file says, given the pack's level files."""
    folders = {level.parent for level in level_files if level != file.parent}
    names = [folder.relative_to(file.parent).as_posix() for folder in folders]
    try:
        data = read_bytes(file)
    except LevelError as error:
        return Reading(PackInfo(), [], error)
    return parse_pack_file(data, str(file), names, partial(_is_empty_folder, file.parent))


def parse_pack_file(
    data: bytes, source: str, folders: Iterable[str], is_empty: Callable[[str], bool]
) -> Reading:
    """What a pack's file says, given the folders with levels, and a test for an empty folder."""
    try:
        if len(data) > MAX_BYTES:
            cause = f"this file may have at most {MAX_BYTES:,} bytes"
            raise LevelError(source, [Defect(1, 1, cause)])
        document = parse_document(LINE_BREAK.sub("\n", decoded(data, source)), source)
    except LevelError as error:
        return Reading(PackInfo(), [], error)
    reader = _Reader(document, [folder or OWN_FOLDER for folder in folders], is_empty)
    info = reader.pack()
    if reader.defects:
        return Reading(info, [], LevelError(source, reader.defects))
    warnings = [
        f"{escaped(source)}:{w.line}:{w.column}: warning: {w.cause}" for w in reader.warnings
    ]
    return Reading(info, warnings)


def _is_empty_folder(pack: Path, name: str) -> bool:
    """Whether a pack on disk has a folder of this name with nothing in it."""
    if name.startswith("/") or ".." in name.split("/"):
        return False
    try:
        return all(is_passed_over(file.name, ()) for file in (pack / name).iterdir())
    except (OSError, ValueError):  # the second is for a name that no file can have
        return False


def tidy_text(key: str, text: str) -> str:
    """Text as a key holds it: without control characters. Only the ending keeps line breaks."""
    lines = text.split("\n") if key == "ending" else [text]
    return "\n".join(
        re.sub(" +", " ", UNPRINTABLE.sub(" ", line)).strip() for line in lines
    ).strip()


class _Reader:
    """Notes each defect and goes on, with an empty or a shortened value in place of the bad one."""

    def __init__(
        self, document: Document, folders: list[str], is_empty: Callable[[str], bool]
    ) -> None:
        self.defects: list[Defect] = []
        self.warnings: list[Defect] = []
        self._document = document
        self._is_empty = is_empty
        # A Mac stores the accents in a file's name apart from their letters.
        self._folders = {normalize("NFC", folder): folder for folder in folders}
        self._listed: dict[str, int] = {}  # the line that lists each folder

    def pack(self) -> PackInfo:
        root = self._document.root
        self._check_keys((), root, PACK_KEYS)
        title, author, description, ending = (self._text((), root, key) for key in PACK_TEXTS)
        modes = self._modes(root.get("modes", list(ExtraMode)))
        worlds = self._worlds(root.get("world", []))
        vary_looks = self._switch((), root, "vary_looks")
        return PackInfo(title, author, description, ending, modes, worlds, vary_looks)

    def _text(self, at: Address, table: dict[str, Any], key: str) -> str:
        text = table.get(key, "")
        if not isinstance(text, str):
            self._refuse((*at, key), f"`{key}` must be text, in double quotes")
            return ""
        text = tidy_text(key, text)
        if len(text) > LONGEST[key]:
            cause = f"`{key}` may have {LONGEST[key]:,} characters; this has {len(text):,}"
            self._refuse((*at, key), cause)
        return text[: LONGEST[key]].rstrip()

    def _switch(self, at: Address, table: dict[str, Any], key: str) -> bool:
        value = table.get(key, False)
        if not isinstance(value, bool):
            self._refuse((*at, key), f"`{key}` must be true or false, without quotes")
        return value is True

    def _modes(self, names: object) -> tuple[ExtraMode, ...]:
        if not isinstance(names, list):
            self._refuse(("modes",), '`modes` must be a list, such as ["daily", "editor"] or []')
            return ()
        chosen = [
            self._one_of(("modes", index), name, "mode", list(ExtraMode))
            for index, name in enumerate(names)
        ]
        return tuple(mode for mode in ExtraMode if mode in chosen)

    def _worlds(self, tables: object) -> tuple[WorldInfo, ...]:
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            self._refuse(("world",), "each world must be a table, under a line `[[world]]`")
            return ()
        worlds = [self._world(("world", index), table) for index, table in enumerate(tables)]
        return tuple(world for world in worlds if world is not None)

    def _world(self, at: Address, table: dict[str, Any]) -> WorldInfo | None:
        self._check_keys(at, table, WorldInfo._fields)
        look = self._look((*at, "look"), table["look"]) if "look" in table else ""
        folder, side = self._folder(at, table), self._switch(at, table, "side")
        title, intro, relic = (self._text(at, table, key) for key in ("title", "intro", "relic"))
        return None if folder is None else WorldInfo(folder, title, look, intro, side, relic)

    def _folder(self, at: Address, table: dict[str, Any]) -> str | None:
        written = table.get("folder", OWN_FOLDER)
        if "folder" in table:
            at = (*at, "folder")
        if not isinstance(written, str):
            self._refuse(at, "`folder` must be text, in double quotes")
            return None
        name = normalize("NFC", str(PurePosixPath(written.replace("\\", "/"))))
        if name in self._listed:
            self._refuse(at, f"{excerpt(name)} is listed already, on line {self._listed[name]}")
        elif name in self._folders:
            self._listed[name], _ = self._document.value_places[at]
            return "" if name == OWN_FOLDER else self._folders[name]
        elif name == OWN_FOLDER:
            self._refuse(at, "this world needs a `folder`: no levels are beside this file")
        elif self._is_empty(name):
            place = self._document.value_places[at]
            self._listed[name], _ = place
            self.warnings.append(Defect(*place, f"{excerpt(name)} has no levels yet"))
            return name
        else:
            hint = self._did_you_mean(name, self._folders)
            self._refuse(at, f"the pack has no folder {excerpt(name)} with levels in it{hint}")
        return None

    def _look(self, at: Address, look: object) -> WorldLook:
        if isinstance(look, str) and not look.startswith("#"):
            return self._one_of(at, look, "look", BUILT_IN_LOOKS)
        if not isinstance(look, dict):
            example = '{ wall = "#8792a6", floor = "#232838" }'
            self._refuse(at, f"`look` must be a built-in look's name, or colours: {example}")
            return ""
        self._check_keys(at, look, Colours._fields)
        given = {key: self._colour((*at, key), look[key]) for key in Colours._fields if key in look}
        colours = Colours(**given)
        if colours.wall and colours.floor:
            self._check_contrast(at, colours)
        return colours

    def _colour(self, at: Address, text: object) -> str:
        colour = parse_colour(text) if isinstance(text, str) else None
        if not colour:
            self._refuse(at, f'`{at[-1]}` must be a colour, such as "#8792a6"')
        return colour or ""

    def _check_contrast(self, at: Address, colours: Colours) -> None:
        """Warns if wall and floor are alike in lightness. Not every player can tell hues apart."""
        if contrast(colours.wall, colours.floor) < LEAST_CONTRAST:
            cause = (
                f"wall {colours.wall} and floor {colours.floor} are hard to tell apart: "
                "make one lighter, or the other darker"
            )
            self.warnings.append(Defect(*self._document.key_places[at], cause))

    def _one_of(self, at: Address, name: object, noun: str, known: Collection[str]) -> str:
        if not isinstance(name, str):
            self._refuse(at, f"a {noun} must be text, in double quotes")
            return ""
        if name.strip().lower() in known:
            return name.strip().lower()
        self._refuse(at, self._unknown(noun, name, known))
        return ""

    def _check_keys(self, at: Address, table: dict[str, Any], known: Collection[str]) -> None:
        for key in table:
            if key in known:
                continue
            if at and key in PACK_KEYS:
                cause = f"`{key}` belongs above the first `[[world]]`"
            else:
                cause = self._unknown("key", key, known)
            self.defects.append(Defect(*self._document.key_places[(*at, key)], cause))

    def _unknown(self, noun: str, name: str, known: Collection[str]) -> str:
        hint = self._did_you_mean(name, known) or f"; the {noun}s here are {', '.join(known)}"
        return f"unknown {noun} {excerpt(name)}{hint}"

    def _did_you_mean(self, name: str, known: Collection[str]) -> str:
        if len(self.defects) > MAX_DEFECTS:  # the search is slow, and so many are not shown
            return ""
        lowered = {each.lower(): str(each) for each in known}
        nearest = get_close_matches(name.lower(), lowered, n=1, cutoff=LEAST_LIKENESS)
        return f"; did you mean {lowered[nearest[0]]!r}?" if nearest else ""

    def _refuse(self, at: Address, cause: str) -> None:
        self.defects.append(Defect(*self._document.value_places[at], cause))
