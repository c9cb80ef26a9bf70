"""Another tool's maze as a grid of tokens, and the legend that makes a level of it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

from game.design.scattering import scattered
from game.maze import CHEST, FLOOR, JOHN, MAX_CHESTS, WALL, InputError, counted
from game.maze.colours import parse_colour
from game.maze.errors import excerpt
from game.maze.level import require_size
from game.maze.tiles import KEYS

Legend = Mapping[str, str]  # our symbol for each token
Tokens = tuple[tuple[str, ...], ...]
Colour = tuple[int, int, int]

UNNAMED = "?"  # in the rows of a sketch, for a token that the legend lacks
COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
CROP = re.compile(r" *[0-9]{1,9} *(, *[0-9]{1,9} *){3}")
FILL_SUFFIX = re.compile(r"(?<=.)/([0-9a-f]{6}|none)$")  # of a text that is on several fills
USUAL_WALLS = (WALL, "\u2588", "X", "%", "W")
NEAR = 24  # colours are one if red, green and blue each differ by no more than this
LABELS = {"": "(empty)", " ": "(space)"}
MOST_LISTED = 8  # tokens in one message


class Crop(NamedTuple):
    """The part of a file that is the maze: in pixels from 0, or in a sheet's cells from 1."""

    left: int
    top: int
    width: int
    height: int

    @property
    def text(self) -> str:
        """The crop as it is typed."""
        return ",".join(map(str, self))


class ReadOptions(NamedTuple):
    """What the designer has said about how to read a file."""

    layer: str | None = None
    size: tuple[int, int] | None = None  # a picture's cells, or its rooms, across and down
    crop: Crop | None = None
    # Reads a file that the source names by a relative path, such as a tileset; None if it cannot.
    read_beside: Callable[[str], bytes | None] = lambda path: None


class Frame(NamedTuple):
    """Where a source's cells lie in its file, in the units of a `Crop`. Each edge is where a
    column or a row begins, and the last is where the grid ends."""

    whole: Crop  # all that could be cropped to
    column_edges: tuple[float, ...]
    row_edges: tuple[float, ...]


class GridNotFound(InputError):
    """A picture fits no grid, or more than one. A size or a crop may settle it."""


@dataclass(frozen=True)
class Source:
    """A rectangle of tokens, no larger than a level."""

    name: str
    tokens: Tokens
    usual: Legend = field(default_factory=dict)  # what its format says that tokens mean
    layers: tuple[str, ...] = ()  # the layers or sheets that can be chosen, if there are several
    notes: tuple[str, ...] = ()  # each choice that its reader made, for the user to see
    fields: Mapping[str, str] = field(default_factory=dict)  # those of a level's heading
    frame: Frame | None = None  # for a picture or a sheet

    def __post_init__(self) -> None:
        require_size(self.height, self.width)

    @property
    def height(self) -> int:
        return len(self.tokens)

    @property
    def width(self) -> int:
        return len(self.tokens[0]) if self.tokens else 0

    @property
    def title(self) -> str:
        """Its own title, or else its file's name."""
        return self.fields.get("title") or PurePath(self.name).stem

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many cells hold each token, the commonest first."""
        return dict(Counter(chain.from_iterable(self.tokens)).most_common())

    def token_for(self, typed: str) -> str | None:
        """The token that matches what a user typed: the same text, or else the closest colour
        within NEAR. None if there is neither."""
        if typed in self.counts:
            return typed
        wanted = colour_of(parse_colour(typed) or "")
        if wanted is None:
            return None
        gaps = {token: gap(wanted, own) for token in self.counts if (own := colour_of(token))}
        near = [token for token in gaps if gaps[token] <= NEAR]
        return min(near, key=gaps.__getitem__, default=None)


class Sketch(NamedTuple):
    """The rows that a legend gives, perhaps unfinished. With no errors, they make a level."""

    rows: tuple[str, ...]
    errors: tuple[str, ...]


def parse_crop(text: str) -> Crop:
    """The crop in text such as 10,10,200,150. Raises InputError."""
    if not CROP.fullmatch(text):
        raise InputError(
            f"{excerpt(text)} is not a crop such as 10,10,200,150: left, top, width and height"
        )
    crop = Crop(*map(int, text.split(",")))
    if not (crop.width and crop.height):
        raise InputError("a crop's width and height are at least 1")
    return crop


def colour_of(token: str) -> Colour | None:
    """The colour that a token stands for, if it is one."""
    if not COLOUR.fullmatch(token):
        return None
    red, green, blue = bytes.fromhex(token[1:])
    return red, green, blue


def gap(one: Colour, other: Colour) -> int:
    """The most that two colours differ in red, green or blue."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2]))


def label(token: str) -> str:
    """A token as it is shown, so that a blank or a control code can be seen."""
    if token in LABELS:
        return LABELS[token]
    return token if token.isprintable() else ascii(token)


def completed(source: Source, named: Legend, rest: str | None = None) -> dict[str, str]:
    """A legend that takes each token's symbol from `named`, or else from the source's format, or
    else is `rest`. A token with none of these is left out. `rest` does not cover a named text on
    another fill, which could be meant either way."""
    legend = {}
    for token in source.counts:
        in_doubt = FILL_SUFFIX.sub("", token) in named
        if symbol := named.get(token) or source.usual.get(token) or (None if in_doubt else rest):
            legend[token] = symbol
    return legend


def sketch(source: Source, legend: Legend, scatter: int | None = None, seed: str = "") -> Sketch:
    """The rows that a legend gives, and why they are not yet a level.

    `scatter` adds so many chests, and John if there is none, once every token is named.
    """
    symbols = {token: legend.get(token, UNNAMED) for token in source.counts}
    rows = tuple("".join(map(symbols.__getitem__, row)) for row in source.tokens)
    cells = Counter("".join(rows))
    chests = sum(cells[symbol] for symbol in (CHEST, *KEYS)) + (scatter or 0)
    errors = []
    if unnamed := [token for token in source.counts if token not in legend]:
        errors.append(f"no tile is chosen for {_listed(unnamed)}")
    if cells[JOHN] > 1:
        johns = _listed([token for token in symbols if symbols[token] == JOHN])
        errors.append(f"there are {cells[JOHN]} Johns, from {johns}; a level has one")
    if not cells[JOHN] and scatter is None:
        errors.append("there is no John")
    if chests > MAX_CHESTS:
        errors.append(f"there are {chests} chests; the limit is {MAX_CHESTS}")
    if scatter is not None and not errors:
        try:
            rows = scattered(rows, scatter, seed)
        except InputError as error:
            errors.append(str(error))
    return Sketch(rows, tuple(errors))


def suggested(source: Source, legend: Legend) -> dict[str, str]:
    """A legend that gives a level, by guesses where need be: to be offered, never just applied."""
    unnamed = [token for token in source.counts if token not in legend]  # the commonest first
    guess = dict(legend)
    for symbol, most in (JOHN, 1), (CHEST, MAX_CHESTS):
        tokens = [token for token in source.counts if guess.get(token) == symbol]
        while sum(source.counts[token] for token in tokens) > most:
            guess[tokens.pop(0)] = FLOOR
    if WALL not in guess.values() and unnamed and len(source.counts) > 1:
        wall = _likeliest_wall(source, unnamed)
        guess[wall] = WALL
        unnamed.remove(wall)
    if FLOOR not in guess.values() and unnamed:
        guess[unnamed.pop(0)] = FLOOR
    lone = [token for token in unnamed if source.counts[token] == 1]
    if JOHN not in guess.values() and lone:
        john = next((token for token in lone if token in (JOHN, "S", "P", "2")), lone[0])
        guess[john] = JOHN
        unnamed.remove(john)
    if CHEST not in guess.values() and unnamed and source.counts[unnamed[-1]] <= MAX_CHESTS:
        guess[unnamed.pop()] = CHEST
    return guess | dict.fromkeys(unnamed, FLOOR)


def _likeliest_wall(source: Source, tokens: list[str]) -> str:
    """The token that is likeliest to be wall. Of the two commonest, it is a usual wall symbol, or
    else the darker colour. Failing those, it is the commonest token on the border."""
    if usual := [token for token in tokens[:2] if token in USUAL_WALLS]:
        return usual[0]
    shades = {token: sum(colour) for token in tokens[:2] if (colour := colour_of(token))}
    if shades:
        return min(shades, key=shades.__getitem__)
    rows = source.tokens
    edge = Counter(chain(rows[0], rows[-1], *((row[0], row[-1]) for row in rows)))
    return max(tokens, key=lambda token: (token.strip() != "", edge[token]))


def _listed(tokens: list[str]) -> str:
    text = ", ".join(f"`{label(token)}`" for token in tokens[:MOST_LISTED])
    if others := len(tokens[MOST_LISTED:]):
        text += f" and {counted(others, 'other token')}"
    return text
