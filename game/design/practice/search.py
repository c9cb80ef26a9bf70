"""The search for a practice level, which varies a motif's frames until one teaches it."""

from game.design.practice.frames import frames
from game.design.practice.stretching import bare, varied
from game.design.practice.teaching import motif_taught
from game.design.seeded_random import SeededRandom
from game.maze import Level
from game.solver import Job, Motif

MOST_TRIES = 25  # which bounds the wait; most searches need one or two


def practice_level(motif: Motif, seed: str) -> Job[Level]:
    """A small level that teaches a motif, with the motif's name and sentence as its heading."""
    random, choices = SeededRandom(f"practice {motif} {seed}"), frames(motif)
    for _ in range(MOST_TRIES):
        rows = varied(random.pick(choices), random)
        if (yield from motif_taught(Level(rows))) is motif:
            break
    else:
        rows = bare(random.pick(choices))
    return Level(rows, title=motif.title, note=motif.sentence)
