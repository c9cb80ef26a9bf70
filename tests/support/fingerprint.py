"""A digest of some seeded levels, which must be the same in every Python."""

# The same in any Python, on any platform; the browser tests run it in Pyodide.
FINGERPRINT = """
import datetime, hashlib
from game.design.features import Feature
from game.design.generator import generate
from game.design.series import daily
from game.solver import finish
made = [finish(daily(datetime.date(2027, 1, day))) for day in range(1, 5)]
for style in "maze", "braided", "rooms", "cave":
    made += [finish(generate(14, 9, 5, "s\u00e9ed", style, "hard"))]
    made += [finish(generate(20, 21, 16, "7", style))]
tiled = [finish(generate(13, 11, 5, "7", style, "hard", Feature)) for style in ("maze", "rooms")]
texts = [repr([level.rows for level in levels]) for levels in (made, tiled)]
fingerprint = " ".join(hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts)
fingerprint
"""
EXPECTED_FINGERPRINT = "073f48aa4aec8ab8 8070b02fd0a46f92"
