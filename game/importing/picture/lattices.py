"""The evenly spaced lines that best explain where a picture changes colour, from left to right."""

from cmath import phase, rect
from math import tau
from operator import mul
from typing import NamedTuple

from pygame import BLEND_RGB_SUB, Surface, image, transform

from game.importing.picture.surfaces import difference
from game.maze import MAX_SIDE

NOISE = 8  # a change of colour that counts for nothing
LEAST_PITCH = 2.4  # pixels; a finer lattice would fit any edges
SMALL_PITCH = 6  # pixels; cells below this are too small for markers
MOST_EDGES = 160  # the strongest are enough to find the period
OVERSAMPLING = 6


class Edge(NamedTuple):
    place: float
    weight: float


class Lattice(NamedTuple):
    """Lines whose middles are at `origin` and each multiple of `pitch` from it."""

    origin: float
    pitch: float
    thickness: float = 0  # 0 if the lines are only where cells meet, or are too thin to measure
    explained: float = 1  # the share of the edges' weight that is on the lines
    score: float = 1

    def line(self, number: int) -> float:
        return self.origin + number * self.pitch

    def nearest(self, place: float) -> int:
        return round((place - self.origin) / self.pitch)


def changes(picture: Surface) -> list[int]:
    """How much each column differs from the one before it. The first has 0."""
    width, height = picture.get_size()
    if width == 1:
        return [0]
    change = difference(*(picture.subsurface(x, 0, width - 1, height) for x in (0, 1)))
    noise = change.copy()
    noise.fill((NOISE, NOISE, NOISE))
    change.blit(noise, special_flags=BLEND_RGB_SUB)
    bands = transform.smoothscale(change, (width - 1, min(height, 32)))
    data = image.tobytes(transform.rotate(bands, -90), "RGB")
    step = 3 * bands.get_height()
    return [0, *(sum(data[start : start + step]) for start in range(0, len(data), step))]


def lattices(change: list[int]) -> list[Lattice]:
    """Those that explain most of the changes, the best first. One that only divides the cells of
    a better one, or joins them and misses edges, is left out."""
    edges = _edges(change)
    if len(edges) < 2:
        return []
    fits = [_fitted(edges, pitch) for pitch in _periods(edges, len(change))]
    kept: list[Lattice] = []
    for fit in sorted(fits, key=lambda fit: -fit.score):
        is_enough = fit.explained >= (0.9 if fit.pitch < SMALL_PITCH else 0.6) and fit.score > 0.3
        is_rival = not kept or fit.score > kept[0].score - 0.15
        if is_enough and is_rival and not any(_repeats(fit, better) for better in kept):
            kept.append(fit)
    return kept


def _repeats(fit: Lattice, better: Lattice) -> bool:
    ratio = better.pitch / fit.pitch
    if abs(ratio - 1) < 0.02:
        return True
    if ratio < 1:
        return fit.explained < better.explained - 0.15
    is_division = ratio > 1.9 or fit.pitch < SMALL_PITCH
    return is_division and (fit.explained < better.explained + 0.1 or better.explained > 0.8)


def _edges(change: list[int]) -> list[Edge]:
    """The peaks of change. Each is placed at the centre of its upper half, which blur keeps."""
    padded = [*change, 0]
    base = sorted(change)[len(change) // 4]
    least = base + (max(change) - base) / 12
    edges = []
    for x in range(1, len(change)):
        peak = padded[x]
        if peak > least and padded[x - 1] < peak >= padded[x + 1]:
            half, first, last = (peak + base) / 2, x, x
            while half < padded[first - 1] <= peak:
                first -= 1
            while half < padded[last + 1] <= peak:
                last += 1
            if max(padded[first - 1], padded[last + 1]) > peak:
                if min(padded[first : last + 1]) > 0.8 * peak:
                    continue  # a ripple on the side of a higher peak
                first, last = x, x
            weights = padded[first : last + 1]
            place = sum(map(mul, range(first, last + 1), weights)) / sum(weights)
            edges.append(Edge(place, peak - base))
    return sorted(set(edges), key=lambda edge: -edge.weight)[:MOST_EDGES]


def _periods(edges: list[Edge], length: int) -> list[float]:
    """The likeliest pitches: the peaks of the edges' Fourier transform, and their multiples, as
    the two sides of a thick line weaken its own period."""
    span = OVERSAMPLING * length
    turns = [rect(1, tau * edge.place / span) for edge in edges]
    terms = [complex(edge.weight) for edge in edges]
    strengths = []
    for _ in range(int(span / max(LEAST_PITCH, length / (MAX_SIDE + 2))) + 2):
        strengths.append(abs(sum(terms)))
        terms = list(map(mul, terms, turns))
    peaks = [
        n
        for n in range(3 * OVERSAMPLING // 2, len(strengths) - 1)
        if strengths[n - 1] < strengths[n] >= strengths[n + 1]
    ]
    best = sorted(peaks, key=lambda n: -strengths[n] / n**0.3)[:6]
    pitches = [times * span / n for n in best for times in (1, 2, 3, 4)]
    return [pitch for pitch in pitches if pitch < length / 2]


def _fitted(edges: list[Edge], pitch: float) -> Lattice:
    """The best lattice of about this pitch, with one edge to a line or with two."""
    reach = min(max(0.75, 0.07 * pitch), 3)
    first, rest = _in_step(edges, pitch, reach)
    single = _regressed(edges, [first], pitch, reach)
    if not rest:
        return single
    second, _ = _in_step(rest, pitch, reach)
    if sum(edge.weight for edge in second) < 0.4 * sum(edge.weight for edge in first):
        return single
    double = _regressed(edges, [first, second], pitch, reach)
    # Lines as wide as the spaces between them are cells, at half the pitch.
    is_lines = double.thickness < 0.44 * pitch - 0.25
    return double if is_lines and double.score > single.score else single


def _in_step(edges: list[Edge], pitch: float, reach: float) -> tuple[list[Edge], list[Edge]]:
    """The heaviest set of edges that are whole pitches apart, and the rest."""

    def with_(place: float) -> list[Edge]:
        return [edge for edge in edges if (edge.place - place + reach) % pitch <= 2 * reach]

    groups = [with_(edge.place) for edge in edges[:8]]
    group = max(groups, key=lambda group: sum(edge.weight for edge in group))
    chosen = set(with_(_phase(group, pitch)) or group)
    return [edge for edge in edges if edge in chosen], [e for e in edges if e not in chosen]


def _phase(edges: list[Edge], pitch: float) -> float:
    return phase(sum(rect(edge.weight, tau * edge.place / pitch) for edge in edges)) * pitch / tau


def _regressed(edges: list[Edge], sides: list[list[Edge]], pitch: float, reach: float) -> Lattice:
    """The least-squares lattice through the edges on each side of its lines. Its score falls with
    the edges that it misses, its lines that have no edge, and what it would explain by chance."""
    anchor = _phase(sides[0], pitch)
    means, lines = [], set()
    covariance = variance = 0.0
    for side in sides:
        start = anchor + (_phase(side, pitch) - anchor + pitch / 2) % pitch - pitch / 2
        points = [(round((place - start) / pitch), place) for place, _ in side]
        number, place = (sum(values) / len(points) for values in zip(*points, strict=True))
        covariance += sum((n - number) * (x - place) for n, x in points)
        variance += sum((n - number) ** 2 for n, _ in points)
        means.append((number, place))
        lines |= {n for n, _ in points}
    if not variance:
        return Lattice(anchor, pitch, explained=0, score=0)
    pitch = covariance / variance
    origins = [place - number * pitch for number, place in means]
    weight = sum(edge.weight for side in sides for edge in side)
    explained = weight / sum(edge.weight for edge in edges)
    used = len(lines) / (max(lines) - min(lines) + 1)
    chance = min(1, len(sides) * (2 * reach / pitch + 1 / len(edges)))
    score = explained * used**0.5 * (1 - chance / 4) - 0.02 * len(sides)
    thickness = max(origins) - min(origins)
    return Lattice(sum(origins) / len(origins), pitch, thickness, explained, score)
