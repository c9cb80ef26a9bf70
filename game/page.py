"""What the page calls, once Python has started."""

from game.hosts.browser.host import Browser
from game.ui.app import App


async def main(levels: str) -> None:
    """Runs the game on a pack, given as JSON."""
    await App(Browser(levels)).run()
