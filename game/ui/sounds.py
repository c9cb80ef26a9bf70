"""Sound effects."""

import pygame

from game import bundled


class Sounds:
    """Opens the audio device at the first sound: a browser allows none before a key or a tap."""

    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] | None = None

    def play(self, name: str) -> None:
        if self._sounds is None:
            self._sounds = {}
            try:
                pygame.mixer.init(buffer=1024)
            except pygame.error:  # no audio device: the game is silent
                return
            files = (bundled.folder("game.assets") / "sounds").glob("*.wav")
            self._sounds = {file.stem: pygame.mixer.Sound(file) for file in files}
        if self._sounds:
            self._sounds[name].stop()
            self._sounds[name].play()
