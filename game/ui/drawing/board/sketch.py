"""A maze whose legend is being set. A cell with no tile yet is striped, in its token's colour."""

from functools import cached_property, lru_cache
from itertools import chain, product

import pygame
from pygame import Color, Rect, Surface

from game.design.legend import UNNAMED, Source, colour_of
from game.maze import CHEST, JOHN, MAX_CHESTS, Cell, Level
from game.maze.tiles import KEYS
from game.ui.drawing import art
from game.ui.drawing.board.board import Board
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground import pairs
from game.ui.drawing.text import label
from game.ui.drawing.theme import GOLD, INK, TEXT, Palette

FIGURES = CHEST, JOHN, *KEYS
SMALLEST_MARKED = 14  # layout units; a smaller tile has no room for a name or an outline
FEW_CELLS = 40  # so many are ringed, however small they are
NAME_SIZE, NAME_WIDTH = 0.5, 0.95  # tiles
LONGEST_NAME = 3  # characters, in a cell
STRIPE, STRIPE_LIGHT = 5, 36  # its width in layout units, and what it adds to red, green and blue
STRIPES_A_SQUARE = 16
CLEAR = bytes(4)
# Tokens with no colour of their own get dull ones, which no tile has. The step is the golden angle.
FIRST_HUE, HUE_STEP, SATURATION, LIGHTNESSES = 345, -137.5, 22, (30, 60, 44)
LIGHT = 140  # a grey from which dark text reads better


class UncheckedLevel(Level):
    """A level that is only drawn, so it may have any number of Johns and chests."""

    def __post_init__(self) -> None:
        """Checks nothing."""

    @cached_property
    def john(self) -> Cell:
        """Where the view starts."""
        return self.height // 2, self.width // 2

    @cached_property
    def chests(self) -> tuple[Cell, ...]:
        """Only the keys, which keep their gates shut."""
        return tuple(self.keys.values())


class SketchBoard(Board):
    def __init__(self, source: Source, rows: tuple[str, ...], palette: Palette) -> None:
        super().__init__(UncheckedLevel(rows), palette, solid=True)
        self.minimap.hidden = True  # it would show what is unset as floor
        self.source = source
        self.colours = token_colours(source)
        self._tokens = list(chain.from_iterable(source.tokens))
        self._cells_of: dict[str, list[Cell]] = {}  # for the tokens that have few
        self._prepare_overlay()

    def show(self, rows: tuple[str, ...]) -> None:
        if rows != self.level.rows:
            self.change(UncheckedLevel(rows))
            self._prepare_overlay()

    def draw(self, canvas: Canvas, selected: str) -> None:
        with self.drawing(canvas, self.level.john, self.level.chests):
            if self.camera.tile >= canvas.px(SMALLEST_MARKED):
                self._draw_cells(canvas, selected)
                return
            self._draw_flat(canvas)
            for symbol, cells in self._figures.items():
                for cell in cells:
                    self.put(canvas.surface, figure(symbol, self.size()), cell)
            for cell in self._cells_of_rare(selected):
                self.put(canvas.surface, selection_ring(self.size(1.5), canvas.px(2)), cell)

    def _prepare_overlay(self) -> None:
        """Prepares what is drawn over the ground. Figures too many to draw become gold cells."""
        level = self.level
        counts = {symbol: level.cells.count(symbol) for symbol in FIGURES}
        self._figures = {
            symbol: level.find(symbol) for symbol in FIGURES if 0 < counts[symbol] <= MAX_CHESTS
        }
        too_many = {symbol: bytes(Color(GOLD)) for symbol in FIGURES if counts[symbol] > MAX_CHESTS}
        unset = {token: bytes(_under_stripes(colour)) for token, colour in self.colours.items()}
        pixels = [
            unset[token] if symbol == UNNAMED else too_many.get(symbol, CLEAR)
            for token, symbol in zip(self._tokens, level.cells, strict=True)
        ]
        flat = pygame.image.frombytes(b"".join(pixels), (level.width, level.height), "RGBA")
        self._flat = self._layer = flat.convert_alpha()
        self._layer_shows: tuple[Rect, int] | None = None  # which cells, at which size

    def _shown(self) -> Rect:
        """The cells in view, as columns and rows."""
        rows, columns = self.in_view()
        return Rect(columns.start, rows.start, len(columns), len(rows)).clip(self._flat.get_rect())

    def _draw_flat(self, canvas: Canvas) -> None:
        """Draws the overlay in flat colours. It is slow to make, so is kept for each view."""
        shown, tile = self._shown(), self.camera.tile
        if self._layer_shows != (shown, tile):
            self._layer = pygame.transform.scale_by(self._flat.subsurface(shown), tile)
            _add_stripes(self._layer, canvas.px(STRIPE))
            self._layer_shows = shown, tile
        x, y = self.camera.origin
        canvas.surface.blit(self._layer, (x + shown.left * tile, y + shown.top * tile))

    def _draw_cells(self, canvas: Canvas, selected: str) -> None:
        shown, tile, surface = self._shown(), self.camera.tile, canvas.surface
        outline = selection_ring(tile, canvas.px(1.5))
        is_rare = self.source.counts[selected] <= FEW_CELLS  # or outlines would hide the result
        for cell in product(range(shown.top, shown.bottom), range(shown.left, shown.right)):
            symbol, token = self.level[cell], self.source.tokens[cell[0]][cell[1]]
            if symbol == UNNAMED:
                unset = unset_cell(self.colours[token], short_name(token), tile, canvas.px(STRIPE))
                self.put(surface, unset, cell)
            if token == selected and (symbol == UNNAMED or is_rare):
                self.put(surface, outline, cell)
            if symbol in FIGURES:
                self.put(surface, figure(symbol, tile), cell)

    def _cells_of_rare(self, token: str) -> list[Cell]:
        if self.source.counts[token] > FEW_CELLS:
            return []
        if token not in self._cells_of:
            indexes = [index for index, each in enumerate(self._tokens) if each == token]
            self._cells_of[token] = [divmod(index, self.level.width) for index in indexes]
        return self._cells_of[token]


def token_colours(source: Source) -> dict[str, str]:
    return {token: _colour(token, rank) for rank, token in enumerate(source.counts)}


def short_name(token: str) -> str:
    """A token if it is short enough to write in a cell, or else an empty string."""
    return token if len(token) <= LONGEST_NAME and token.isprintable() else ""


def ink_on(colour: str) -> str:
    return INK if Color(colour).grayscale().r >= LIGHT else TEXT


def _colour(token: str, rank: int) -> str:
    if colour_of(token):
        return token
    hue, lightness = (FIRST_HUE + rank * HUE_STEP) % 360, LIGHTNESSES[rank % len(LIGHTNESSES)]
    red, green, blue, _ = Color.from_hsla(hue, SATURATION, lightness, 100)
    return f"#{red:02x}{green:02x}{blue:02x}"


def _under_stripes(colour: str) -> Color:
    """A little darker, so that stripes show even on white."""
    return Color(colour).lerp("black", STRIPE_LIGHT / 255)


def figure(symbol: str, size: int) -> Surface:
    if symbol in KEYS:
        return pairs.key_chest(symbol, size)
    return art.sprite("chest" if symbol == CHEST else "shadow legs-0 john-D", size)


@lru_cache(maxsize=500)
def unset_cell(colour: str, name: str, size: int, stripe: int) -> Surface:
    image = Surface((size, size)).convert()
    image.fill(_under_stripes(colour))
    _add_stripes(image, stripe)
    text = label(name, round(size * NAME_SIZE), ink_on(colour), round(size * NAME_WIDTH))
    image.blit(text, text.get_rect(center=image.get_rect().center))
    return image


def _add_stripes(image: Surface, width: int) -> None:
    """Lightens a picture in stripes. What is clear stays so."""
    stripes = _stripes(width)
    corners = product(*(range(0, side, stripes.width) for side in image.size))
    image.fblits([(stripes, corner) for corner in corners], pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=4)
def _stripes(width: int) -> Surface:
    """A square of slanting stripes, which joins up with others like it."""
    side = 2 * width * STRIPES_A_SQUARE
    square = Surface((side, side)).convert_alpha()
    for y, start in product(range(side), range(0, 2 * side, 2 * width)):
        left = start - y
        square.fill([STRIPE_LIGHT] * 3, Rect(left, y, width, 1).clip(square.get_rect()))
    return square


@lru_cache(maxsize=8)
def selection_ring(size: int, width: int) -> Surface:
    """Gold edged with ink, so that it shows on any colour."""
    image = Surface((size, size), pygame.SRCALPHA)
    pygame.draw.rect(image, INK, image.get_rect(), width + 1, border_radius=size // 6)
    pygame.draw.rect(image, GOLD, image.get_rect(), width, border_radius=size // 6)
    return image
