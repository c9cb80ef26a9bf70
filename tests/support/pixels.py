"""What the board shows, read from its pixels."""

import pygame

from tests.support.slow import SAMPLE

ROUTE_BLUE, JOHNS_SHIRT, CHEST_LID = (0x1F, 0x5F, 0xE0), (0x2F, 0x9E, 0x9A), (0xCF, 0x7A, 0x38)


def pixels_of(colour, surface, area=None):
    part = surface.subsurface(surface.get_rect().clip(area or surface.get_rect()))
    return pygame.mask.from_threshold(part, colour, (30, 30, 30)).count()


def shows(desk, cell, colour):
    """Whether a cell of the board has some of a colour."""
    board = desk.scene.board
    area = pygame.Rect(0, 0, board.camera.tile, board.camera.tile)
    area.center = board.centre(cell)
    return pixels_of(colour, desk.app.context.canvas.surface, area) > 0


def settle(desk, seconds=0):
    desk.wait(seconds)
    while desk.scene.board.ground.unfinished:
        desk.wait()


def play(desk, mode):
    desk.app.router.play(mode)
    settle(desk)
    return desk


def raw(image):
    return pygame.image.tobytes(image, "RGBA")


def cell_pixels(desk, cell):
    area = pygame.Rect(0, 0, desk.scene.board.camera.tile, desk.scene.board.camera.tile)
    area.center = desk.scene.board.centre(cell)
    return raw(desk.app.context.canvas.surface.subsurface(area))


def cells_with(player, colour):
    """The cells of the sample level in which the canvas shows a colour."""
    player.page.wait_for_timeout(300)
    while player.python("app.scene.john.busy"):
        player.frames()
    picture, found = player.picture(), set()
    for row in range(SAMPLE.height):
        for column in range(SAMPLE.width):
            x, y = player.cell(row, column)
            if colour in {
                shade
                for _, shade in picture.crop((x - 35, y - 35, x + 35, y + 35)).getcolors(10**6)
            }:
                found.add((row, column))
    return found
