"""What the Custom card was last set to."""

from contextlib import suppress
from typing import NamedTuple

from game.design.difficulty import GRADES
from game.design.features import Feature, in_order
from game.design.layouts import STYLES
from game.maze import MAX_CHESTS, InputError
from game.maze.level import parse_size
from game.session.store.records import Records
from game.session.store.schema import blank

KEY = "custom"


class CustomSettings(NamedTuple):
    style: str = "braided"
    grade: str = "medium"
    size: tuple[int, int] = (13, 13)  # width and height
    chests: int = 6
    features: frozenset[Feature] = frozenset()

    @property
    def size_text(self) -> str:
        width, height = self.size
        return f"{width}x{height}"


def read_settings(records: Records) -> CustomSettings:
    """The stored settings. Any that the generator would not take has its usual value."""
    record, usual = records.read(KEY) or blank(KEY), CustomSettings()
    size = usual.size
    with suppress(InputError):
        size = parse_size(record["size"])
    return CustomSettings(
        record["style"] if record["style"] in STYLES else usual.style,
        record["grade"] if record["grade"] in GRADES else usual.grade,
        size,
        int(record["chests"]) if 1 <= record["chests"] <= MAX_CHESTS else usual.chests,
        frozenset(feature for feature in Feature if feature in record["tiles"]),
    )


def write_settings(records: Records, settings: CustomSettings) -> None:
    records.write(
        KEY,
        style=settings.style,
        grade=settings.grade,
        size=settings.size_text,
        chests=settings.chests,
        tiles=[feature.value for feature in in_order(settings.features)],
    )
