"""Runs the benchmarks named, or all of them, and prints their tables as Markdown."""

import sys
import tempfile
from pathlib import Path

from benchmarks import (
    commands,
    crowds,
    dailies,
    designing,
    importing,
    playing,
    previews,
    proofs,
    reviews,
    starting,
    tiles,
)

ALL = {
    "judge": commands.judge,
    "stream": commands.stream,
    "proofs": proofs.proofs,
    "crowded": proofs.crowded,
    "narrow": crowds.narrow,
    "middling": crowds.middling,
    "wide": crowds.wide,
    "commands": commands.commands,
    "score": commands.score,
    "import": importing.importing,
    "start": starting.start,
    "frames": playing.frames,
    "thinking": playing.thinking,
    "dense": playing.dense,
    "reviews": reviews.reviews,
    "screens": playing.screens,
    "dailies": dailies.dailies,
    "previews": previews.previews,
    "tiles": tiles.tiles,
    "rating": designing.rating,
    "generating": designing.generating,
}

if unknown := set(sys.argv[1:]) - set(ALL):
    sys.exit(f"no benchmark {', '.join(unknown)}; there are {', '.join(ALL)}")
for name in sys.argv[1:] or ALL:
    print(f"\n{name}: {ALL[name].__doc__}\n")
    with tempfile.TemporaryDirectory() as scratch:
        for number, row in enumerate(ALL[name](Path(scratch))):
            print("|", " | ".join(row), "|", flush=True)
            if number == 0:
                print("| --- " * len(row) + "|")
