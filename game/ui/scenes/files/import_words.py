"""What the preview of an import says."""

import re

from game.design.legend import Source, label
from game.maze import counted
from game.maze.tiles import tile_name
from game.session.editor.import_session import ImportSession
from game.ui.drawing.theme import BAD, FAINT, GOLD
from game.ui.widgets.error_text import error_text

# Readers word their advice for the command. Each of these options is a button in the preview.
OPTION = re.compile(r"`?(?<![\w-])--(size|crop|layer)\b(?: (?:WxH|X,Y,W,H|NAME))?`?")
LEFT_OUT = "left out"


def next_step(import_: ImportSession, has_editor: bool) -> tuple[str, str]:
    """What to do next, and its colour."""
    if import_.failure:
        return _failure(import_.failure), BAD
    if import_.token not in import_.legend:
        return f'Which tile is "{label(import_.token)}"?', GOLD
    if import_.unset:
        return f"Still to set: {counted(len(import_.unset), 'striped token')}.", GOLD
    if errors := import_.sketch.errors:
        advice = " Set a token to John, or press Scatter." if import_.lacks_john else ""
        return " ".join(map(_sentence, errors)) + advice, BAD
    if import_.flaws:
        flaw = _sentence(import_.flaws[0].cause_on_board)
        return (f"{flaw} The editor can mend that.", GOLD) if has_editor else (flaw, BAD)
    if has_editor:
        return "Create makes this a draft in the editor.", FAINT
    return "Create starts the level.", FAINT


def notes(source: Source, separator: str = " ") -> str:
    """The reader's notes. Those on what was left out come first, in case not all have room."""
    in_order = sorted(source.notes, key=lambda note: LEFT_OUT not in note)
    return separator.join(_sentence(with_buttons(note)) for note in in_order)


def about(import_: ImportSession, file_name: str, shows_source: bool) -> str:
    """The reader's notes in full, and how to use the preview."""
    if import_.failure:
        return _failure(import_.failure)
    how = (
        f"{file_name} has {counted(len(import_.tokens), 'token')}. "
        "Choose one in the list or in the maze, and then its tile. "
        "Striped cells have no tile yet."
    )
    if shows_source:
        how += " The mark in each cell is how it was read. What is dimmed is left out."
    return "\n".join(filter(None, [notes(import_.source, "\n"), how]))


def summary(import_: ImportSession, token: str) -> str:
    symbol = import_.legend.get(token)
    tile = tile_name(symbol) if symbol else "unset"
    return f"{counted(import_.source.counts[token], 'cell')}, {tile}"


def with_buttons(text: str) -> str:
    """A reader's words, with the preview's buttons in place of the command's options."""
    return OPTION.sub(lambda option: option[1].title(), text)


def _failure(cause: str) -> str:
    """Why no grid was found. The preview's own advice replaces any clause that names an option."""
    clauses = re.split(r"(?=[;:.] )", cause)
    kept = "".join(clause for clause in clauses if not OPTION.search(clause)).strip(";:. ")
    advice = "Press Size to give its cells, or Crop to mark the maze."
    return f"{_sentence(kept or 'no grid was found')} {advice}"


def _sentence(clause: str) -> str:
    return error_text(f"{clause[:1].upper()}{clause[1:]}.")
