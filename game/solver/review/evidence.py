"""What to draw on the board, so that an insight is seen as well as told."""

from itertools import chain

from game.maze import Cell, Level, Run
from game.solver.review import reasons
from game.solver.review.reasons import Evidence, Fact, Insight, Stretch
from game.solver.review.ways import Exchange, Steps, Way, rows, unshared_legs

MOST_CHESTS_TRACED, MOST_STEPS_TRACED = 45, 200  # a longer line cannot be followed
MOST_STRETCHES = 12  # of each way, that may be bold
MOST_CAPTIONS = reasons.MOST_TERMS  # with more stretches, only the insight's own has one
FEWEST_STEPS_AN_ARROW = 3  # a line with a head at every coin would be all heads
STOP = "stops here"
# For the steps that an insight speaks of: John's, and the shorter way's.
CAPTIONS: dict[type[Fact], tuple[str, str]] = {
    reasons.DeadEnd: ("back out", ""),
    reasons.FarEnd: ("walk back", ""),
    reasons.MidRow: ("walk back", ""),
    reasons.PassedBy: ("going back", ""),
    reasons.OnTheWay: ("detour", "later"),
    reasons.Loop: ("twice", ""),
    reasons.LateKey: ("going round", ""),
    reasons.Brake: ("", STOP),
    reasons.Ride: ("", "ride"),
    reasons.Tunnel: ("", "tunnel"),
}


def of_exchange(insight: Insight, ways: Exchange) -> Evidence:
    """Both ways, with what differs in bold. If they are too long or too unlike for that, only the
    steps of John's that the insight speaks of, and the shorter way to its first chest."""
    own_caption, shorter_caption = CAPTIONS.get(type(insight.fact), ("", ""))
    subject = _subject(insight.fact, ways.own.run.level)
    wasted = ways.own.extra_in(insight.own) if own_caption else []
    waste = _captioned(ways.own, wasted, own_caption)
    if len(ways.own.order) <= MOST_CHESTS_TRACED and ways.own.run.steps <= MOST_STEPS_TRACED:
        if insight.is_by_legs:
            own, shorter = _legs(ways.own, ways.shorter), _legs(ways.shorter, ways.own)
        else:
            own = _extra(ways.own, insight.own, own_caption)
            shorter = _extra(ways.shorter, insight.shorter, shorter_caption)
        if max(len(own), len(shorter)) <= MOST_STRETCHES:
            lines = _line(ways.own) + own, _line(ways.shorter) + shorter
            return Evidence(*lines, subject, waste, ways)
    first_leg = Stretch(ways.shorter.part(ways.shorter.legs(0, 0)))
    return Evidence(waste, (first_leg,), subject, waste)


def of_brake(insight: Insight, better: Run) -> Evidence:
    """The better way as far as its stop, unless that is the whole of it."""
    to_stop = better.first(insight.shorter[-1] + 1)
    arrows = () if to_stop.complete else (Stretch(to_stop, STOP, is_stop=True),)
    return Evidence(better=arrows, subject=_subject(insight.fact, better.level))


def _subject(fact: Fact, level: Level) -> tuple[Cell, ...]:
    match fact:
        case reasons.DeadEnd(cells=cells):
            return cells
        case reasons.PassedBy(chest):
            return (chest,)
        case reasons.Ride(rides):
            return tuple(chain(*rides))
        case reasons.GateFirst(gate=gate) | reasons.LateKey(gate=gate) | reasons.Brake(gate=gate):
            return (gate,)
        case reasons.Tunnel(entrance):
            return entrance, level.twins[entrance]
    return ()


def _line(way: Way) -> tuple[Stretch, ...]:
    """A whole way as thin arrows, each of which ends at a chest."""
    arrows, start = [], 0
    for end in way.run.pickups.values():
        if end - start >= FEWEST_STEPS_AN_ARROW or end == way.run.steps:
            arrows.append(Stretch(way.part(range(start, end)), is_thin=True))
            start = end
    return tuple(arrows)


def _legs(way: Way, other: Way) -> tuple[Stretch, ...]:
    return _captioned(way, unshared_legs(way.run, other.run), "")


def _extra(way: Way, first: Steps, caption: str) -> tuple[Stretch, ...]:
    """A way's extra steps. Those among `first` lead, if there is a caption for them."""
    spans = way.all_extra(first)
    if caption and way.count_in(first):
        return _captioned(way, spans, caption)
    return _captioned(way, rows(sorted(chain(*spans))), "")


def _captioned(way: Way, spans: list[range], caption: str) -> tuple[Stretch, ...]:
    """Stretches with their lengths beside them, and a caption on the first."""
    stretches = []
    for span in spans[: MOST_STRETCHES + 1]:
        length = f"+{len(span)}" if caption or len(spans) <= MOST_CAPTIONS else ""
        words = f"{caption} {length}".strip()
        stretches.append(Stretch(way.part(span), words, is_stop=caption == STOP))
        caption = ""
    return tuple(stretches)
