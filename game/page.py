"""What the page calls, once Python has started."""

import gc

from game.hosts.browser.host import Browser
from game.ui.app import App


async def main(levels: str) -> None:
    """Runs the game on a pack, given as JSON."""
    gc.freeze()  # what was imported lives as long as the page, so no collection need visit it
    gc.enable()
    await App(Browser(levels)).run()
