"""What the page and the installed app take from a pack: words, colours and pictures."""

import base64
import html
import json

import pygame

from game.maze.packs import Pack
from game.session.worlds import credit_of, main_entries
from game.ui.drawing import art
from game.ui.drawing.board.picture import picture, png
from game.ui.drawing.looks import PLAIN, world_palette
from game.ui.drawing.theme import Palette
from game.web.packs.release import Files

ICONS = {f"icon-{size}.png": size for size in (192, 512)}
CHEST_ALONE, CHEST_ON_A_PLATE = 0.75, 0.5  # of an icon's side
LOADING_PICTURE_SIDE = 560  # pixels
AIM = "Collect every chest in the fewest steps."
SUMMARY = "Collect every chest in the fewest steps, then see where you lost yours."


def page_values(pack: Pack) -> dict[str, str]:
    """The values for index.html, escaped for an element's text or a quoted attribute."""
    info, palette = pack.info, _palette(pack)
    image = png(picture(main_entries(pack)[0].level, palette, side=LOADING_PICTURE_SIDE))
    values = {
        "title": info.game_title,
        "author": info.author,
        "credit": credit_of(pack),
        "summary": info.description or SUMMARY,
        "greeting": info.description or AIM,
        "picture": base64.b64encode(image).decode(),
        "void": palette.void,
    }
    return {name: html.escape(value) for name, value in values.items()}


def manifest_values(pack: Pack) -> dict[str, str]:
    """The values for the manifest, each as a JSON string."""
    palette = _palette(pack)
    values = {
        "title": pack.info.game_title,
        "description": pack.info.description or AIM,
        "void": palette.void,
        "bar": palette.bar,
    }
    return {name: json.dumps(value) for name, value in values.items()}


def icons(pack: Pack) -> Files:
    return {name: _icon(size, _palette(pack)) for name, size in ICONS.items()}


def _palette(pack: Pack) -> Palette:
    return world_palette(pack.info, main_entries(pack)[0].world)


def _icon(size: int, palette: Palette) -> bytes:
    """A chest. In a designer's own colours, it stands on floor in a ring of wall."""
    icon = pygame.Surface((size, size))
    icon.fill(palette.void)
    share = CHEST_ALONE
    if palette.name == PLAIN:
        icon.blit(art.sprite("plate", size, palette))
        share = CHEST_ON_A_PLATE
    chest = art.sprite("chest", round(size * share))
    icon.blit(chest, chest.get_rect(center=icon.get_rect().center))
    return png(icon)
