"""Playing a pack through as a newcomer would meet it, on progress that is thrown away."""

from game.maze.packs import Pack
from game.session.session import Session
from game.ui.scenes.base.dialogs import Message
from game.ui.scenes.base.scene import Context


def play_through(context: Context, pack: Pack) -> None:
    """Starts at the pack's first level. The screen that is open comes back afterwards."""
    if not pack.entries:
        Message(context, "Nothing to play yet", "Add a level to the pack first.").open()
        return
    context.go.play_through(_PlayThrough(context.session, pack))
    context.tell("Stars won in a test are not kept.")


class _PlayThrough(Session):
    """A newcomer's session, but with the designer's own settings and drafts."""

    is_play_through = True

    def __init__(self, own: Session, pack: Pack) -> None:
        super().__init__(_Memory(), pack)
        self.settings, self.drafts = own.settings, own.drafts
        self.notices, self.pars = own.notices, own.pars


class _Memory:
    """Storage that lasts as long as the play-through."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        return self._texts.get(key)

    def set(self, key: str, text: str | None) -> None:
        if text is None:
            self._texts.pop(key, None)
        else:
            self._texts[key] = text

    def names(self) -> list[str]:
        return list(self._texts)
