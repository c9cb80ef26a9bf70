"""The game's colours, and the palette of each built-in world. The route colours show on every
light floor. On a darker one, a route has an outline, which map makers call a casing."""

from typing import NamedTuple

TEXT, FAINT, INK = "#fff8ea", "#cfc6d6", "#2a2140"
GOLD, BLUE, ORANGE, RED = "#ffc93c", "#1f5fe0", "#d9560b", "#d92535"
PURPLE = "#8a2fc0"
PALE = {BLUE: "#93b4f2", ORANGE: "#e38b4a", PURPLE: "#c79be3"}  # for a route's far-off part
GOOD, BAD = "#8fe6a0", "#ffa39b"
MUTED, SELECTION, NIGHT = "#7d7789", "#b9d2ff", "#0c0818"
# Ice and water are the same in every world, so that they are known at once. Each has its edge.
ICE_COLOURS, WATER_COLOURS = ("#9de8ec", "#4dbccd"), ("#35a9e6", "#1672b4")
PAIR_COLOURS = (  # of keys with their gates, and of tunnels; all are light enough for dark marks
    *("#ff7a70", "#ffe14d", "#3fdcc4", "#c495ff", "#ffa245"),
    *("#5fd36a", "#ff9ad5", "#d9d4e4", "#62b8ff", "#c3e04a"),
)


class Palette(NamedTuple):
    """A world's name, which also names its layers in tiles.svg, and its colours."""

    name: str
    void: str
    haze: str
    floor: str
    floor2: str
    speck: str
    top: str
    rim: str
    side: str
    detail: str
    accent: str
    bar: str
    card: str
    button: str
    trail: str = INK
    casing: str = ""  # the outline of routes and marks, on a floor where they need one


PALETTES = [
    Palette(*line.split())
    for line in """
garden      #1c4236 #245042 #f0deac #e9d5a0 #d3bc84 #55ae5a #82cd70 #2d7143 #439a51 #ff93ae #122b25 #1b3b32 #2e5a4a
crypt       #211d3a #2b2649 #cdc6da #c4bcd3 #aaa1be #645c8e #877fb2 #3b355f #585081 #ffc866 #151228 #252142 #3d3768
lagoon      #136a8a #2381a0 #fbeabf #f5e1b0 #e0c68e #c08a62 #dba97c #82543d #ab7753 #ff6f61 #0b3349 #10455f #1c6585
mine        #2a1b1e #372428 #e0c29c #d8b890 #bf9c74 #805545 #a07059 #4f322c #6e473b #6fe8e2 #1a1013 #301f23 #52373a
glacier     #183055 #213d68 #f2f8fc #e5f0f8 #c8dcec #6688c4 #c4dcf7 #3b5896 #86a6d9 #ffffff #0f1f3a #1a3156 #2c4d80
waterworks  #252d33 #333e45 #e9ecdf #e0e4d4 #c3cab6 #b9532f #dd8a5e #6e2c1e #a84728 #f2c25e #151b20 #242e35 #3c4b55
observatory #0e0d2b #2b2a63 #eeeafb #e5e0f6 #c9c2e8 #302e86 #c9a55c #1e1b58 #5b59b8 #ffd9a0 #08071c #1a1848 #302d74
palace      #33153a #431e4b #faf0e3 #ead8c8 #d9c2ae #ad3c5e #d4647c #6c2145 #963153 #ffd166 #200c26 #38183f #5a2b63
hoard       #10262c #19353c #f3f1ec #e9e7e2 #d3d2cf #2b7f80 #4aa6a0 #17494f #226a6e #8fd6a8 #09181c #122d34 #214b54
""".strip().splitlines()
]
BUILT_IN = {palette.name: palette for palette in PALETTES}
# A text that names no palette gets one of these. Were they to change, so would its colours.
FOR_ANY_TEXT = [
    BUILT_IN[name] for name in ("garden", "crypt", "lagoon", "mine", "glacier", "palace")
]
# A text can name only these. Were a look added, a folder that has its name would change colours.
FOR_BONUS = [*FOR_ANY_TEXT, BUILT_IN["hoard"]]


def palette_for(text: str) -> Palette:
    """The palette that a folder or title names, or else one that the text always gets."""
    return palette_named(text) or FOR_ANY_TEXT[sum(map(ord, text)) % len(FOR_ANY_TEXT)]


def palette_named(text: str) -> Palette | None:
    """The palette whose name is in a text, if any. A bonus palette needs the exact text
    "bonus-NAME", so that a title such as "My Hoard" does not choose it."""
    text = text.lower()
    named = [palette for palette in FOR_ANY_TEXT if palette.name in text]
    named += [palette for palette in FOR_BONUS if text == f"bonus-{palette.name}"]
    return named[0] if named else None
