"""Which part of a level is in view, and how large."""

from math import exp, floor

from pygame import Rect

from game.maze import Cell, Level

Spot = tuple[float, float]  # a (row, column) that may lie between cells

# Tile sizes, in layout units.
SMALLEST_TO_PLAY, ROOMY, FOLLOWING, LARGEST = 15, 30, 36, 104
LEAST_BORDER = 0.5  # tiles


class Camera:
    """Works in surface pixels. Tiles are a whole number of them, so that they meet exactly."""

    def __init__(self, level: Level, start_whole: bool = False) -> None:
        self.level = level
        self.view = Rect(0, 0, 1, 1)
        self.scale = 1.0
        self.smallest = SMALLEST_TO_PLAY  # the tile size under which the view follows John
        self.border = 1.2  # tiles to leave round the level
        self._start_whole = start_whole
        self._chosen: float | None = None  # the tile size that the player zoomed to, in units
        self._centre: Spot = level.john
        self._goal: Spot | None = None

    @property
    def whole_tile(self) -> int:
        """The largest tile that shows the whole level."""

        def fit(border: float) -> float:
            across = self.view.width / (self.level.width + 2 * border)
            return min(across, self.view.height / (self.level.height + 2 * border))

        # The ring of wall is shown whole unless that would make the tiles small.
        roomy = min(max(fit(self.border), ROOMY * self.scale), fit(LEAST_BORDER))
        return max(int(min(roomy, LARGEST * self.scale)), 1)

    @property
    def large(self) -> bool:
        """Whether the level is too large to be played all in view."""
        cramped = self.whole_tile < self.smallest * self.scale
        return cramped and max(self.level.width, self.level.height) > 10

    @property
    def tile(self) -> int:
        usual = FOLLOWING if self.large and not self._start_whole else 0
        return max(
            round((usual if self._chosen is None else self._chosen) * self.scale), self.whole_tile
        )

    @property
    def zoomed(self) -> bool:
        return self.tile > self.whole_tile

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel at the top left of cell (0, 0)."""
        (row, column), tile = self._clamped(self._centre), self.tile
        return self.view.centerx - round((column + 0.5) * tile), self.view.centery - round(
            (row + 0.5) * tile
        )

    def spot_at(self, pixel: tuple[float, float]) -> Spot:
        (x, y), tile = self.origin, self.tile
        return (pixel[1] - y) / tile - 0.5, (pixel[0] - x) / tile - 0.5

    def cell_at(self, pixel: tuple[float, float]) -> Cell:
        row, column = self.spot_at(pixel)
        return floor(row + 0.5), floor(column + 0.5)

    def look_at(self, spot: Spot) -> None:
        self._centre, self._goal = self._clamped(spot), None

    def copy(self, other: "Camera") -> None:
        """Shows what another camera does."""
        self._chosen, self._centre = other._chosen, other._centre

    def follow(self, spot: Spot) -> None:
        """Glides until a spot is in the middle part of the view."""
        rows, columns = (side / self.tile / 6 for side in (self.view.height, self.view.width))
        row, column = self._clamped(self._centre)
        row = min(max(row, spot[0] - rows), spot[0] + rows)
        self._goal = self._clamped((row, min(max(column, spot[1] - columns), spot[1] + columns)))

    def pan(self, right: float, down: float) -> None:
        row, column = self._clamped(self._centre)
        self.look_at((row - down / self.tile, column - right / self.tile))

    def zoom(self, factor: float, pixel: tuple[float, float]) -> None:
        """Zooms, keeping what is at a pixel there."""
        before, smallest = self.spot_at(pixel), self.whole_tile / self.scale
        now = self.tile / self.scale if self._chosen is None else max(self._chosen, smallest)
        self.look_at(self._centre)
        self._chosen = min(max(now * factor, smallest), LARGEST)
        after, (row, column) = self.spot_at(pixel), self._clamped(self._centre)
        self.look_at((row + before[0] - after[0], column + before[1] - after[1]))

    def toggle_whole(self, spot: Spot) -> None:
        """Switches between the whole level and a close view of a spot."""
        self._chosen = 0 if self.zoomed else max(FOLLOWING, 1.6 * self.whole_tile / self.scale)
        self.look_at(spot)

    def update(self, seconds: float) -> bool:
        """Moves toward the goal, and returns whether the view changed."""
        if self._goal is None:
            return False
        before, part = self.origin, 1 - exp(-9 * seconds)
        (row, column), (to_row, to_column) = self._clamped(self._centre), self._goal
        self._centre = row + (to_row - row) * part, column + (to_column - column) * part
        if (abs(to_row - row) + abs(to_column - column)) * self.tile < 1:
            self.look_at(self._goal)
        return self.origin != before

    def _clamped(self, spot: Spot) -> Spot:
        """The nearest centre from which the view does not run off the level."""

        def clamp(value: float, cells: int, pixels: int) -> float:
            middle, spare = (cells - 1) / 2, cells / 2 + LEAST_BORDER - pixels / self.tile / 2
            spare = spare + 1.5 if spare > 0.01 else 0  # so nothing need stay under the minimap
            return min(max(value, middle - spare), middle + spare)

        return clamp(spot[0], self.level.height, self.view.height), clamp(
            spot[1], self.level.width, self.view.width
        )
