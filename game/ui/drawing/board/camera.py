"""Which part of a level is in view, and how large."""

from collections.abc import Collection
from math import exp, floor

from pygame import Rect

from game.maze import Cell, Level

Spot = tuple[float, float]  # a (row, column) that may lie between cells
Pixel = tuple[float, float]

# Tile sizes, in layout units.
SMALLEST_TO_PLAY, ROOMY, FOLLOWING, LARGEST = 15, 30, 36, 104
# Room round the level, in tiles.
LEAST_BORDER, USUAL_BORDER = 0.5, 1.2
OVERSHOOT = 1.5  # tiles that the view may run past an edge, so nothing need stay under the minimap

ALWAYS_WHOLE = 10  # a level with no longer side is never followed, however small its tiles
LEAST_IN_VIEW = 7  # cells each way, while the view follows John
SPARE_CELLS = 2.5  # cells to spare, on each side of those that must be seen
WORTH_ZOOMING, CLOSEST_TO_SHOW = 1.25, 52  # times the whole view's tile; and a tile size
CLOSE_UP = 1.6  # times the whole view's tile
DEAD_ZONE = 1 / 6  # of the view, each way from its centre, that a followed spot may stray
GLIDE_RATE = 9  # a second


class Camera:
    """A view of a level, in surface pixels. A tile is a whole number of them, so none has a gap."""

    def __init__(self, level: Level, start_whole: bool = False) -> None:
        self.level = level
        self.view = Rect(0, 0, 1, 1)
        self.scale = 1.0
        self.smallest = SMALLEST_TO_PLAY  # the tile size under which the view follows John
        self.border, self.least_border = USUAL_BORDER, LEAST_BORDER
        self._chosen: float | None = None  # the tile size that the player zoomed to, in units
        self._centre: Spot = level.john
        self._goal: Spot | None = None
        self.dragged = False  # whether the player put the view where it is
        if start_whole:
            self.show_whole()

    @property
    def whole_tile(self) -> int:
        """The largest tile that shows the whole level."""
        # The ring of wall is shown whole unless that would make the tiles small.
        wanted = max(self._fit(self.border), ROOMY * self.scale)
        tile = min(wanted, self._fit(self.least_border), LARGEST * self.scale)
        return max(int(tile), 1)

    @property
    def large(self) -> bool:
        """Whether the level is too large to be played all in view."""
        cramped = self.whole_tile < self.smallest * self.scale
        return cramped and max(self.level.width, self.level.height) > ALWAYS_WHOLE

    @property
    def tile(self) -> int:
        if self._chosen is not None:
            return max(round(self._chosen * self.scale), self.whole_tile)
        if self.large:
            tile = min(FOLLOWING * self.scale, min(self.view.size) / LEAST_IN_VIEW)
            return max(round(tile), self.whole_tile + 1)
        return self.whole_tile

    @property
    def zoomed(self) -> bool:
        return self.tile > self.whole_tile

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel at the top left of cell (0, 0)."""
        row, column = self._view_centre
        tile = self.tile
        x = self.view.centerx - round((column + 0.5) * tile)
        y = self.view.centery - round((row + 0.5) * tile)
        return x, y

    def spot_at(self, pixel: Pixel) -> Spot:
        x, y = self.origin
        return (pixel[1] - y) / self.tile - 0.5, (pixel[0] - x) / self.tile - 0.5

    def cell_at(self, pixel: Pixel) -> Cell:
        row, column = self.spot_at(pixel)
        return floor(row + 0.5), floor(column + 0.5)

    def look_at(self, spot: Spot) -> None:
        self._centre, self._goal, self.dragged = self._clamped(spot), None, False

    def show_cells(self, cells: Collection[Cell], may_zoom_in: bool = False) -> None:
        """If zoomed in, or if it may, centres the view on some cells, at a zoom that shows all.
        If that is little closer than the whole level, it shows the whole."""
        if not (self.zoomed or may_zoom_in):
            return
        rows, columns = zip(*cells, strict=True)
        across = self.view.width / (max(columns) - min(columns) + 2 * SPARE_CELLS)
        down = self.view.height / (max(rows) - min(rows) + 2 * SPARE_CELLS)
        tile = min(floor(across), floor(down), CLOSEST_TO_SHOW * self.scale)
        if tile < WORTH_ZOOMING * self.whole_tile:
            self.show_whole()
        else:
            self._chosen = tile / self.scale
        self.look_at(((min(rows) + max(rows)) / 2, (min(columns) + max(columns)) / 2))

    def copy(self, other: "Camera") -> None:
        """Takes on the zoom and position of another camera."""
        self._chosen, self._centre, self.dragged = other._chosen, other._centre, other.dragged

    def follow(self, spot: Spot) -> None:
        """Starts to move the view, if need be, so that a spot is within the central dead zone."""
        row, column = self._view_centre
        row = _within(row, spot[0], DEAD_ZONE * self.view.height / self.tile)
        column = _within(column, spot[1], DEAD_ZONE * self.view.width / self.tile)
        self._goal = self._clamped((row, column))

    def pan(self, right: float, down: float) -> None:
        row, column = self._view_centre
        self._drag_to((row - down / self.tile, column - right / self.tile))

    def zoom(self, factor: float, pixel: Pixel) -> None:
        """Zooms, keeping what is at a pixel there."""
        before, smallest = self.spot_at(pixel), self.whole_tile / self.scale
        now = self.tile / self.scale if self._chosen is None else max(self._chosen, smallest)
        self._drag_to(self._view_centre)
        self._chosen = min(max(now * factor, smallest), LARGEST)
        after = self.spot_at(pixel)
        row, column = self._view_centre
        self._drag_to((row + before[0] - after[0], column + before[1] - after[1]))

    def show_whole(self) -> None:
        self._chosen = 0  # since no tile is smaller than `whole_tile`

    def toggle_whole(self, spot: Spot) -> None:
        """Switches between the whole level and a close view of a spot."""
        if self.zoomed:
            self.show_whole()
        else:
            self._chosen = max(FOLLOWING, CLOSE_UP * self.whole_tile / self.scale)
        self.look_at(spot)

    def update(self, seconds: float) -> bool:
        """Moves toward the goal, and returns whether the view changed."""
        if self._goal is None:
            return False
        before, share = self.origin, 1 - exp(-GLIDE_RATE * seconds)
        row, column = self._view_centre
        down, right = self._goal[0] - row, self._goal[1] - column
        self._centre = row + down * share, column + right * share
        if (abs(down) + abs(right)) * self.tile < 1:
            self.look_at(self._goal)
        return self.origin != before

    def skip(self) -> bool:
        """Goes to the goal at once, and returns whether there was one."""
        if self._goal is None:
            return False
        self.look_at(self._goal)
        return True

    @property
    def _view_centre(self) -> Spot:
        """The spot at the centre of the view. If the player set a zoomed view, it may be anywhere
        in the level, so that zooming can keep the point under the pointer still."""
        if not (self.dragged and self.zoomed):
            return self._clamped(self._centre)
        row, column = self._centre
        return min(max(row, 0), self.level.height - 1), min(max(column, 0), self.level.width - 1)

    def _drag_to(self, spot: Spot) -> None:
        self._centre, self._goal, self.dragged = spot, None, True

    def _fit(self, border: float) -> float:
        """The tile that fits the level in the view, with a border of so many tiles."""
        across = self.view.width / (self.level.width + 2 * border)
        down = self.view.height / (self.level.height + 2 * border)
        return min(across, down)

    def _clamped(self, spot: Spot) -> Spot:
        """The nearest centre from which the view does not run off the level."""
        tile = self.tile
        row = _clamped(spot[0], self.level.height, self.view.height / tile)
        column = _clamped(spot[1], self.level.width, self.view.width / tile)
        return row, column


def _clamped(centre: float, cells: int, in_view: float) -> float:
    """`centre`, limited so that the view stays on the level along one axis. If all `cells` of
    that axis are in view, it is their middle."""
    middle = (cells - 1) / 2
    hidden = (cells - in_view) / 2 + LEAST_BORDER
    if round(hidden, 2) <= 0:
        return middle
    return _within(centre, middle, hidden + OVERSHOOT)


def _within(value: float, middle: float, reach: float) -> float:
    return min(max(value, middle - reach), middle + reach)
