"""Mazes drawn as people have them, each with the rows that it shows."""

from io import BytesIO
from random import Random

from PIL import Image, ImageDraw

from tests.support.files.sources import saved

THEMES = [
    {"#": "#000000", ".": "#ffffff", "@": "#00a000", "$": "#ffc800"},
    {"#": "#202030", ".": "#f0f0e0", "@": "#2060ff", "$": "#e02020"},
    {"#": "#348c3c", ".": "#e6d2a0", "@": "#dc1e1e", "$": "#2040e0"},
    {"#": "#5a5a6e", ".": "#181820", "@": "#3c8cff", "$": "#ffc800"},
]
FILTERS = [Image.BILINEAR, Image.BICUBIC, Image.LANCZOS]
STYLES = ["blocks", "markers", "ruled", "thin", "pixels"]
FINISHES = ["plain", "stretched", "smoothed", "jpeg", "window", "transparent"]


def maze(random, width, height):
    """The rows of a maze of so many rooms, with a loop or two, John and three chests."""
    rows = [["#"] * (2 * width + 1) for _ in range(2 * height + 1)]
    rows[1][1], path = ".", [(1, 1)]
    while path:
        x, y = path[-1]
        near = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        near = [(a, b) for a, b in near if 0 < a < 2 * width and 0 < b < 2 * height]
        if fresh := [(a, b) for a, b in near if rows[b][a] == "#"]:
            a, b = random.choice(fresh)
            rows[b][a] = rows[(y + b) // 2][(x + a) // 2] = "."
            path.append((a, b))
        else:
            path.pop()
    rooms = [(x, y) for x in range(1, 2 * width, 2) for y in range(1, 2 * height, 2)]
    for symbol, (x, y) in zip("@$$$", random.sample(rooms, 4), strict=True):
        rows[y][x] = symbol
    if random.random() < 0.4:
        rows[0][1] = rows[-1][-2] = "."
    return ["".join(row) for row in rows]


def blocks(rows, theme, side, marker=None, line=None):
    """Square cells. A `marker` is a shape and its share of a cell; a `line` a colour and width."""
    picture = Image.new("RGB", (len(rows[0]) * side, len(rows) * side))
    pen = ImageDraw.Draw(picture)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            left, top, right, bottom = x * side, y * side, (x + 1) * side - 1, (y + 1) * side - 1
            is_marked = marker and cell in "@$"
            pen.rectangle((left, top, right, bottom), theme["." if is_marked else cell])
            if is_marked:
                inset = round(side * (1 - marker[1]) / 2)
                box = left + inset, top + inset, right - inset, bottom - inset
                getattr(pen, marker[0])(box, theme[cell])
    if line:
        for n in range(0, max(picture.size), side):
            pen.rectangle((n, 0, n + line[1] - 1, picture.height), line[0])
            pen.rectangle((0, n, picture.width, n + line[1] - 1), line[0])
    return picture


def thin(rows, theme, side, width, flaw=None, random=None):
    """Walls as lines. A `flaw` is "clipped", "short" of corners, a pixel "off", or "grey" edges."""
    spare = 0 if flaw == "clipped" else width + (flaw in ("off", "grey"))
    size = len(rows[0]) // 2 * side + spare, len(rows) // 2 * side + spare
    picture = Image.new("RGB", size, theme["."])
    pen = ImageDraw.Draw(picture)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            left, top = x // 2 * side, y // 2 * side
            if cell in "@$":
                middle = left + (side + width) / 2, top + (side + width) / 2
                pen.circle(middle, (side - width) * 0.3, theme[cell])
            elif cell == "#" and x % 2 != y % 2:
                start, stop = (width, side - 1) if flaw == "short" else (0, side + width - 1)
                near = random.randint(0, 1) if flaw == "off" else 0
                strokes = [(near, near + width - 1, theme["#"])]
                strokes += [(width, width, "#808080")] if flaw == "grey" else []
                for first, last, colour in strokes:
                    a, b, c, d = (start, first, stop, last) if x % 2 else (first, start, last, stop)
                    pen.rectangle((left + a, top + b, left + c, top + d), colour)
    return picture


def framed(picture, colour, left, top, right, bottom):
    page = Image.new("RGB", (picture.width + left + right, picture.height + top + bottom), colour)
    page.paste(picture, (left, top))
    return page


def windowed(random, picture):
    """On a page with a caption, in a window with a title bar, on a desktop."""
    page = framed(picture, "#ffffff", *(random.randint(25, 60) for _ in range(4)))
    ImageDraw.Draw(page).text((12, page.height - 16), "Level 1: find the gold", "#000000")
    window = framed(page, "#b0b0b8", 2, 24, 2, 2)
    ImageDraw.Draw(window).text((8, 6), "Maze", "#000000")
    return framed(window, "#306080", *(random.randint(5, 50) for _ in range(4)))


def drawing(seed):
    """A description, a file and its rows. Consecutive seeds go through each style and finish."""
    random = Random(seed)
    style, finish = STYLES[seed % len(STYLES)], FINISHES[seed // len(STYLES) % len(FINISHES)]
    rows, theme = maze(random, random.randint(4, 12), random.randint(4, 10)), random.choice(THEMES)
    side, flaw = random.randint(12, 26), None
    if style == "pixels":
        finish = finish if finish == "transparent" else "plain"
        picture = blocks(rows, theme, random.choice([1, 1, 2, 3]))
    elif style == "thin":
        flaws = [None, "short", "off", "grey"] + ["clipped"] * (finish == "plain")
        flaw = random.choice(flaws)
        if flaw == "clipped":
            rows[-1] = "#" * len(rows[-1])
        picture = thin(rows, theme, side + 8, random.randint(1, 4), flaw, random)
    else:
        marker = random.choice(["ellipse", "ellipse", "rectangle"]), random.uniform(0.5, 0.85)
        line = random.choice(["#808080", "#c0c0c0", "#000000"]), random.randint(1, 2)
        extras = {"markers": {"marker": marker}, "ruled": {"line": line}}
        picture = blocks(rows, theme, side, **extras.get(style, {}))
    if finish == "window":
        picture = windowed(random, picture)
    elif style != "pixels" and flaw != "clipped" and random.random() < 0.5:
        picture = framed(picture, "#ffffff", *[random.randint(3, 40)] * 4)
    if finish in ("stretched", "smoothed"):
        scale = random.uniform(1 if finish == "stretched" else 0.6, 1.9)
        size = (
            round(picture.width * scale * random.choice([1, 1.25])),
            round(picture.height * scale),
        )
        how = Image.NEAREST if finish == "stretched" else random.choice(FILTERS)
        picture = picture.resize(size, how)
    name = f"seed {seed}: {style}, {flaw or 'no flaw'}, {finish}"
    if finish == "jpeg":
        return name, saved(picture, "JPEG"), rows
    if finish == "transparent":
        picture.info["transparency"] = tuple(bytes.fromhex(theme["."][1:]))
    return name, saved(picture, random.choice(["PNG", "BMP"]) if finish == "plain" else "PNG"), rows


def in_each_format():
    """The name, the bytes and the rows of one maze in each format, and each kind of it."""
    rows = maze(Random(1), 4, 4)
    picture = blocks(rows, THEMES[1], 9)
    files = {
        "a.jpg": saved(picture, "JPEG"),
        "a.gif": saved(picture, "GIF"),
        "a.bmp": saved(picture, "BMP"),
        "palette.bmp": saved(picture.quantize(), "BMP"),
    }
    picture.save(file := BytesIO(), "JPEG", progressive=True)
    return [(name, data, rows) for name, data in (files | {"steps.jpg": file.getvalue()}).items()]


def shows(tokens, rows):
    """Whether the tokens are the rows, with one token for each symbol."""
    if (len(tokens), len(tokens[0])) != (len(rows), len(rows[0])):
        return False
    pairs = set(zip((token for row in tokens for token in row), "".join(rows), strict=True))
    return len(pairs) == len({token for token, _ in pairs}) == len(set("".join(rows)))
