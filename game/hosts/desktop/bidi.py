"""The order of a line that mixes directions, which SDL_ttf leaves to its caller.

This is Unicode's bidirectional algorithm (UAX #9) for one line, with no explicit embeddings and no
nested brackets. Each character's class is written as a letter, so a rule is a regular expression.

No library fits. python-bidi's Rust version returns only reordered text, which SDL_ttf cannot shape,
and its Python version does not pair brackets. PyICU has no wheel for some systems that we run on.
"""

import re
from itertools import groupby
from typing import NamedTuple
from unicodedata import bidirectional

# Letters that run left to right, right to left, and Arabic; European and Arabic digits; what may
# stand in or beside a number; and marks. All else is neutral, a blank.
CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2"}
CLASSES |= {"ES": "+", "CS": ",", "ET": "%", "NSM": "m", "BN": "m"}
BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}")


class Stretch(NamedTuple):
    text: str  # in the order that it is typed
    right_to_left: bool


def stretches(line: str, right_to_left: bool) -> list[Stretch]:
    """A line's stretches of one direction, as they stand from left to right."""
    if not right_to_left and {"R", "AL", "AN"}.isdisjoint(map(bidirectional, line)):
        return [Stretch(line, right_to_left=False)] if line else []
    base = "R" if right_to_left else "L"
    kinds = "".join(CLASSES.get(bidirectional(character), " ") for character in line)
    kinds = _resolve_weak(base + kinds + base)
    directions = _resolve_neutrals(_resolve_brackets(f" {line} ", re.sub("[12]", "R", kinds)))
    levels = [_level(*pair, base) for pair in zip(kinds, directions, strict=True)][1:-1]
    runs = [
        (level, "".join(character for _, character in run))
        for level, run in groupby(zip(levels, line, strict=True), lambda pair: pair[0])
    ]
    runs = _reverse(_reverse(runs, lowest=2), lowest=1)
    return [Stretch(text, level == 1) for level, text in runs]


def _reverse(runs: list[tuple[int, str]], lowest: int) -> list[tuple[int, str]]:
    """Rule L2: reverses each sequence of runs whose embedding level is at least `lowest`."""
    ordered: list[tuple[int, str]] = []
    for is_above, group in groupby(runs, lambda run: run[0] >= lowest):
        row = list(group)
        ordered += reversed(row) if is_above else row
    return ordered


def _resolve_weak(kinds: str) -> str:
    """Resolves the weak classes, which are digits, signs and marks (rules W1 to W7)."""
    kinds = re.sub("[^m]m+", lambda marked: marked[0][0] * len(marked[0]), kinds)
    kinds = re.sub("A[^LR]*", lambda arabic: arabic[0].replace("1", "2"), kinds).replace("A", "R")
    kinds = re.sub("(?<=1)[+,](?=1)", "1", kinds)
    kinds = re.sub("(?<=2),(?=2)", "2", kinds)
    kinds = re.sub("%*1%*", lambda number: "1" * len(number[0]), kinds)
    kinds = re.sub("[+,%]", " ", kinds)
    return re.sub("L[^R]*", lambda latin: latin[0].replace("1", "L"), kinds)


def _resolve_brackets(line: str, directions: str) -> str:
    """Rule N0: both of a pair of brackets take the same direction."""
    base = directions[0]
    for pair in BRACKETS.finditer(line):
        first, last = pair.start(), pair.end() - 1
        inside = directions[first + 1 : last]
        if inside.strip():
            chosen = base if base in inside else directions[:first].rstrip()[-1]
            directions = directions[:first] + chosen + inside + chosen + directions[last + 1 :]
    return directions


def _resolve_neutrals(directions: str) -> str:
    """Rules N1 and N2: neutrals take the direction on both their sides, or else the line's."""
    directions = re.sub(r"(\S) +(?=\1)", lambda gap: gap[1] * len(gap[0]), directions)
    return directions.replace(" ", directions[0])


def _level(kind: str, direction: str, base: str) -> int:
    """The embedding level of a character (rules I1 and I2). An odd one runs right to left."""
    if kind in "12":
        return 2
    if direction == "R":
        return 1
    return 2 if base == "R" else 0
