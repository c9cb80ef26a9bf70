"""Records in the browser's `localStorage`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import js
from pyodide.ffi import JsException

from game.session.store.schema import kind_of

PREFIX = "treasure-maze/"
WORTH_KEEPING = "best", "draft"  # kinds of record


class LocalStorage:
    def __init__(self) -> None:
        self._asked_to_keep = False

    def get(self, key: str) -> str | None:
        with _as_os_error():
            text = js.localStorage.getItem(PREFIX + key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str | None) -> None:
        with _as_os_error():
            if text is None:
                js.localStorage.removeItem(PREFIX + key)
            else:
                js.localStorage.setItem(PREFIX + key, text)
        if text and kind_of(key) in WORTH_KEEPING:
            self._ask_to_keep()

    def names(self) -> list[str]:
        with _as_os_error():
            keys = js.Object.keys(js.localStorage)
        return [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX)]

    def _ask_to_keep(self) -> None:
        """Asks the browser not to clear the site's data unbidden. Firefox puts that to the player,
        so it waits until there is something to lose."""
        if not self._asked_to_keep:
            self._asked_to_keep = True
            with suppress(AttributeError):  # there is no `storage` on plain http
                js.navigator.storage.persist().catch(js.console.info)


@contextmanager
def _as_os_error() -> Iterator[None]:
    """Storage that is blocked throws at any touch, or is null; storage that is full, on a write."""
    try:
        yield
    except (JsException, AttributeError) as error:
        raise OSError(str(error)) from None
