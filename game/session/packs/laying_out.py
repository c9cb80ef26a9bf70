"""An outline and its levels as a pack's contents, with a folder a world and a name a level."""

from collections.abc import Mapping
from dataclasses import replace
from posixpath import basename, join

from game.design.packs.outline import Outline
from game.maze import Level
from game.maze.pack_file.contents import PackContents
from game.maze.pack_file.layout import MAZE_EXTENSION
from game.maze.pack_file.writing import folder_name, level_stem
from game.maze.pack_info import PACK_FILE, WorldInfo
from game.maze.packs import Entry
from game.session.packs.source import Source


def contents_of(outline: Outline, levels: Mapping[str, Level], source: Source) -> PackContents:
    """A level from the source keeps its file's name, by which its format is kept too. One with
    no title is named by its place, since a player sees it called after its file."""
    worlds = world_infos(outline, source)
    entries = []
    for world, info in zip(outline.worlds, worlds, strict=True):
        for number, name in enumerate(world.levels, 1):
            level = levels[name]
            if name in source.entries and level.title:
                file = basename(source.entries[name].name)
            else:
                file = level_stem(level.title, number, len(world.levels)) + MAZE_EXTENSION
            entries.append(Entry(join(info.folder, file), level))
    before = source.contents
    if list(worlds) == [before.info.world(folder) for folder in folders_of(before)]:
        worlds = before.info.worlds  # which need not list them all
    return replace(
        before,
        info=outline.info._replace(worlds=worlds),
        entries=tuple(entries),
        broken=broken_in(outline, source),
        kept={file: data for file, data in before.kept.items() if not _is_discarded(file, outline)},
    )


def broken_in(outline: Outline, source: Source) -> dict[str, str]:
    """The error of each file of the source that could not be read, and is still in the pack."""
    return {file: error for file, error in source.unread.items() if file not in outline.discarded}


def world_infos(outline: Outline, source: Source) -> tuple[WorldInfo, ...]:
    """Each world's info. One that was made in the game gets a folder named after it."""
    paths = [PACK_FILE, *source.contents.kept, *folders_of(source.contents)]
    taken, infos = {path.partition("/")[0] for path in paths}, []
    for number, world in enumerate(outline.worlds, 1):
        info = world.info
        if not world.has_folder:
            info = info._replace(folder=folder_name(info.title or f"World {number}", taken))
            taken.add(info.folder)
        infos.append(info)
    return tuple(infos)


def folders_of(contents: PackContents) -> list[str]:
    """The folders of a pack's worlds, in order."""
    listed = [world.folder for world in contents.info.worlds]
    return list(dict.fromkeys([*listed, *(entry.world for entry in contents.entries)]))


def _is_discarded(file: str, outline: Outline) -> bool:
    """An error names `pack.toml` in small letters, whatever its file has."""
    return (PACK_FILE if file.lower() == PACK_FILE else file) in outline.discarded
