"""The player's switches."""

from enum import Enum

from game.session.store.records import Records
from game.session.store.schema import blank

KEY = "settings"


class Setting(Enum):
    """A switch. Its value is its field in the stored record."""

    SOUND = "sound"
    METER = "meter"
    TRAIL = "trail"
    LESS_MOTION = "calm"


class Settings:
    def __init__(self, records: Records) -> None:
        self._records = records
        self.sync()

    def __getitem__(self, setting: Setting) -> bool:
        return bool(self._record[setting.value])

    def toggle(self, setting: Setting) -> None:
        self._records.write(KEY, **{setting.value: not self[setting]})
        self.sync()

    def sync(self) -> None:
        self._record = self._records.read(KEY) or blank(KEY)
