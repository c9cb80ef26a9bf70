"""The player's switches."""

from enum import Enum

from game.session.records import Records


class Setting(Enum):
    """A switch. Its value is its field in the stored record."""

    SOUND = "sound"
    METER = "meter"
    CALM = "calm"


DEFAULTS = {Setting.SOUND: True, Setting.METER: False, Setting.CALM: False}


class Settings:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._values = dict(DEFAULTS)
        if stored := records.read("settings"):
            self._values = {setting: stored[setting.value] for setting in Setting}

    def __getitem__(self, setting: Setting) -> bool:
        return self._values[setting]

    def toggle(self, setting: Setting) -> None:
        self._values[setting] = not self._values[setting]
        fields = {setting.value: on for setting, on in self._values.items()}
        self._records.write("settings", **fields)
