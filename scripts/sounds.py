"""Synthesises the game's sounds into assets/sounds: `python -m scripts.sounds`."""

import math
import wave
from array import array
from pathlib import Path

RATE = 22050
GRAIN = 16  # samples keep 12 of their 16 bits, which makes the download a third smaller
# Each note: when it starts, how long it rings (seconds), its pitch at start and end (Hz), volume.
SOUNDS = {
    "step": [(0, 0.05, 260, 170, 0.13)],
    "bump": [(0, 0.11, 130, 70, 0.3)],
    "undo": [(0, 0.07, 330, 480, 0.1)],
    "click": [(0, 0.04, 700, 620, 0.1)],
    "hint": [(0, 0.16, 880, 880, 0.1), (0.06, 0.2, 1175, 1175, 0.08)],
    "chest": [(i * 0.055, 0.28, hz, hz, 0.15) for i, hz in enumerate((784, 988, 1319))],
    "coin": [(0, 0.04, 988, 988, 0.06), (0.03, 0.08, 1319, 1319, 0.07)],
    "slide": [(0, 0.34, 1500, 2500, 0.05), (0.03, 0.3, 2260, 3400, 0.03)],
    "current": [(i * 0.065, 0.09, hz, hz * 1.9, 0.12) for i, hz in enumerate((300, 420, 350, 500))],
    "tunnel": [(0, 0.22, 520, 130, 0.2), (0.24, 0.22, 170, 620, 0.18)],
    "key": [(i * 0.05, 0.2, hz, hz, 0.09) for i, hz in enumerate((1568, 2093, 1760, 2637))],
    # A ratchet, and then a thud as the bars come to rest.
    "gate": [
        *((0.2 + i * 0.06, 0.04, 240 - i * 15, 150, 0.16) for i in range(6)),
        (0.58, 0.16, 110, 60, 0.3),
    ],
    "locked": [(0, 0.05, 620, 560, 0.14), (0.07, 0.08, 540, 470, 0.14), (0, 0.1, 130, 70, 0.2)],
    "stuck": [(0.05, 0.22, 392, 370, 0.14), (0.25, 0.4, 311, 262, 0.14)],
    # Three calls, and then a chord.
    "fanfare": [
        *((i * 0.13, 0.16, hz, hz, 0.14) for i, hz in enumerate((523, 523, 659))),
        *((0.42, 0.75, hz, hz, 0.08) for hz in (523, 659, 784, 1047)),
    ],
    "win": [
        (0.12 + i * 0.1, 0.55, hz, hz, 0.14) for i, hz in enumerate((523, 659, 784, 1047, 1319))
    ],
}


def synthesise(notes):
    """16-bit samples: each note a sine with a little of its octave, struck and dying away."""
    samples = [0.0] * (int(RATE * max(start + length for start, length, *_ in notes)) + 1)
    for start, length, first, last, volume in notes:
        phase, count = 0.0, int(length * RATE)
        for i in range(count):
            phase += math.tau * (first + (last - first) * i / count) / RATE
            loudness = volume * min(1, i / 90) * (1 - i / count) ** 2.5
            samples[int(start * RATE) + i] += loudness * (math.sin(phase) + math.sin(2 * phase) / 5)
    return array("h", (round(sample * 32767 / GRAIN) * GRAIN for sample in samples))


if __name__ == "__main__":
    for name, notes in SOUNDS.items():
        with wave.open(str(Path(__file__).parents[1] / f"assets/sounds/{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(synthesise(notes).tobytes())
