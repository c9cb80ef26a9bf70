"""Pictures, a colour a token.

One method reads them all: find a grid (`boxes`, `lattices`), read each cell and each line between
cells (`cells`, `walls`), redraw the picture from them, and accept the reading only if the two agree
(`search`). `exact` is for pictures whose cells are too small for that.
"""

from game.design.legend import NEAR, Colour, Crop, Frame, ReadOptions, Source, gap
from game.importing.picture.files import JPEG, load_picture
from game.importing.picture.search import find_maze, find_maze_of_size, with_margin_settled
from game.importing.picture.surfaces import flattened
from game.maze import InputError
from game.maze.level import require_size

__all__ = ["load_picture", "read_picture"]

TRANSPARENT = "transparent"
LIGHT = 128
EDGE_NOTE = "its edge is all one light colour: if that is a margin, leave it out with --crop"


def read_picture(data: bytes, name: str, options: ReadOptions) -> Source:
    """The cells of a picture. Raises GridNotFound if a size or a crop is needed to find them."""
    loaded = load_picture(data)
    whole = Crop(0, 0, *loaded.get_size())
    crop = options.crop or whole
    spare = whole.width - crop.left - crop.width, whole.height - crop.top - crop.height
    if min(crop.width, crop.height) < 1 or min(crop.left, crop.top, *spare) < 0:
        raise InputError(
            f"--crop must lie within the picture's {whole.width}x{whole.height} pixels"
        )
    picture, clear = flattened(loaded.subsurface(crop))
    del loaded
    is_lossy = data.startswith(JPEG)
    if options.size:
        require_size(options.size[1], options.size[0])
        reading = find_maze_of_size(picture, options.size, is_lossy, options.crop is not None)
    else:
        reading = find_maze(picture, is_lossy)
        if not options.crop:
            reading = with_margin_settled(reading)
            if len(set(reading.ring())) == 1 and min(reading.rows[0][0]) > LIGHT:
                reading = reading.noting(EDGE_NOTE)
    if crop != whole:
        reading = reading.noting("what is outside the crop is left out")
    token_of = {colour: _token(colour, clear) for colour in set(reading.cells)}
    tokens = tuple(tuple(map(token_of.__getitem__, row)) for row in reading.rows)
    across = tuple(crop.left + min(max(x, 0), crop.width) for x in reading.column_edges)
    down = tuple(crop.top + min(max(y, 0), crop.height) for y in reading.row_edges)
    return Source(name, tokens, notes=reading.notes, frame=Frame(whole, across, down))


def _token(colour: Colour, clear: Colour | None) -> str:
    return TRANSPARENT if clear and gap(colour, clear) <= NEAR else "#" + bytes(colour).hex()
