"""Runs the benchmarks named, or all of them, and prints their tables as Markdown."""

import sys
import tempfile
from pathlib import Path

from benchmarks import (
    commands,
    crowds,
    dailies,
    designing,
    editing,
    hoards,
    importing,
    packs,
    playing,
    practice,
    previews,
    proofs,
    reviews,
    starting,
    tiles,
    what_if,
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
    "practice": practice.levels,
    "practice-waits": practice.waits,
    "screens": playing.screens,
    "dailies": dailies.dailies,
    "previews": previews.previews,
    "packs": packs.packs,
    "tiles": tiles.tiles,
    "tiles-hoards": tiles.hoards_in_play,
    "hoards-tunnels": hoards.tunnels,
    "hoards-proofs": hoards.proofs,
    "hoards-routes": hoards.routes,
    "hoards-keys": hoards.keys,
    "hoards-shut-gates": hoards.shut_gates,
    "hoards-first-routes": hoards.first_routes,
    "editing": editing.editing,
    "rating": designing.rating,
    "generating": designing.generating,
    "what-if": what_if.what_if,
    "suggestions": what_if.suggestions,
}

GROUPS = {"hoards": [name for name in ALL if name.startswith("hoards-")]}

names = [name for given in sys.argv[1:] for name in GROUPS.get(given, [given])]
if unknown := set(names) - set(ALL):
    sys.exit(f"no benchmark {', '.join(unknown)}; there are {', '.join([*ALL, *GROUPS])}")
for name in names or ALL:
    print(f"\n{name}: {ALL[name].__doc__}\n")
    with tempfile.TemporaryDirectory() as scratch:
        for number, row in enumerate(ALL[name](Path(scratch))):
            print("|", " | ".join(row), "|", flush=True)
            if number == 0:
                print("| --- " * len(row) + "|")
