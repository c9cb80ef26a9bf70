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
        self._persistence_requested = False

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
            self._request_persistence()

    def names(self) -> list[str]:
        with _as_os_error():
            keys = js.Object.keys(js.localStorage)
        return [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX)]

    def _request_persistence(self) -> None:
        """Asks the browser not to evict the site's data. Firefox prompts the player for this, so
        it is called only once there is something to lose."""
        if not self._persistence_requested:
            self._persistence_requested = True
            with suppress(AttributeError):  # there is no `storage` on plain http
                js.navigator.storage.persist().catch(js.console.info)


@contextmanager
def _as_os_error() -> Iterator[None]:
    """Raises OSError if storage is blocked, when it throws or is null, or if it is full."""
    try:
        yield
    except (JsException, AttributeError) as error:
        raise OSError(str(error)) from None
