"""The order of a line that mixes directions, which SDL_ttf leaves to its caller.

This is Unicode's bidirectional algorithm (UAX #9) for one line, with no explicit embeddings and no
brackets within brackets. Each character's class is written as a letter, so a rule is a pattern.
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
    kinds = _settle_numbers(base + kinds + base)
    sides = _settle_neutrals(_settle_brackets(f" {line} ", re.sub("[12]", "R", kinds)))
    levels = [_level(kind, side, base) for kind, side in zip(kinds, sides, strict=True)][1:-1]
    runs = [
        (level, "".join(character for _, character in run))
        for level, run in groupby(zip(levels, line, strict=True), lambda pair: pair[0])
    ]
    runs = _reverse(_reverse(runs, lowest=2), lowest=1)
    return [Stretch(text, level == 1) for level, text in runs]


def _reverse(runs: list[tuple[int, str]], lowest: int) -> list[tuple[int, str]]:
    """Rule L2: each row of runs at or above a level is turned round."""
    ordered: list[tuple[int, str]] = []
    for is_above, group in groupby(runs, lambda run: run[0] >= lowest):
        row = list(group)
        ordered += reversed(row) if is_above else row
    return ordered


def _settle_numbers(kinds: str) -> str:
    """Rules W1 to W7."""
    kinds = re.sub("[^m]m+", lambda marked: marked[0][0] * len(marked[0]), kinds)
    kinds = re.sub("A[^LR]*", lambda arabic: arabic[0].replace("1", "2"), kinds).replace("A", "R")
    kinds = re.sub("(?<=1)[+,](?=1)", "1", kinds)
    kinds = re.sub("(?<=2),(?=2)", "2", kinds)
    kinds = re.sub("%*1%*", lambda number: "1" * len(number[0]), kinds)
    kinds = re.sub("[+,%]", " ", kinds)
    return re.sub("L[^R]*", lambda latin: latin[0].replace("1", "L"), kinds)


def _settle_brackets(line: str, sides: str) -> str:
    """Rule N0: both of a pair of brackets go the same way."""
    base = sides[0]
    for pair in BRACKETS.finditer(line):
        first, last = pair.start(), pair.end() - 1
        inside = sides[first + 1 : last]
        if inside.strip():
            side = base if base in inside else sides[:first].rstrip()[-1]
            sides = sides[:first] + side + inside + side + sides[last + 1 :]
    return sides


def _settle_neutrals(sides: str) -> str:
    """Rules N1 and N2: what stands between two of a kind joins them, and else follows the line."""
    sides = re.sub(r"(\S) +(?=\1)", lambda gap: gap[1] * len(gap[0]), sides)
    return sides.replace(" ", sides[0])


def _level(kind: str, side: str, base: str) -> int:
    """Rules I1 and I2."""
    if kind in "12":
        return 2
    if side == "R":
        return 1
    return 2 if base == "R" else 0
