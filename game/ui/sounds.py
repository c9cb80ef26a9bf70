"""Sound effects."""

from functools import cache

import pygame

from game import bundled


def play(name: str) -> None:
    if _open_device():
        _load(name).stop()
        _load(name).play()


@cache
def _open_device() -> bool:
    """Left until the first sound, since a browser allows none before a key or a tap."""
    try:
        pygame.mixer.init(buffer=1024)
    except pygame.error:  # no audio device: the game is silent
        return False
    return True


@cache
def _load(name: str) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(bundled.folder("game.assets") / f"sounds/{name}.wav")
