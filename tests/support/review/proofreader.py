"""Reads a review's text, and tests each sentence's claim and that its figures agree."""

import re
from collections import Counter
from functools import cache
from math import inf

from game.maze import MOVE_NAMES
from game.maze.tiles import FLOWS, ICE
from game.solver import finish
from game.solver.review import wording
from tests.support.review.claims import CLAIMS, Facts

MOST_CHESTS_NAMED = 3
PLACE = r"row (\d+), column (\d+)"
AT = r"(?: \(row \d+, column \d+\))?"
FIELDS = {
    "n": r"([\d,]*\d)",
    "others": r"(1(?= other chest\b)|(?!1 )\d+(?= other chests)) other chests?",
    "steps": r"(1(?= step\b)|(?!1 )\d+(?= steps)) steps?",
    "nth": r"([\d,]+)(?:st|nd|rd|th)",
    "sum": r"((?:\d+(?:\+\d+)+ = )?\d+) steps?",
    "about": "(about |)",
    "way": "(up|down|left|right)",
    "chest": f"((?:chest|key) [A-Z]+{AT})",
    "passage": rf"((?:gate [A-Z]|tunnel \d|the (?:marked )?(?:current|ice)){AT})",
    "places": r"(row \d+, column \d+(?:; row \d+, column \d+)*(?:; and \d+ more)?)",
}
AS_PLAYER = {"your friend's": "your", "your friend was": "you were", "your friend": "you"}
MOVE_OF = {name: move for move, name in MOVE_NAMES.items()}


@cache
def parsed(sentence):
    """The pattern that a sentence fits, and the kind and text of each field."""
    for pattern in CLAIMS:
        parts = re.split(r"\{(\w+)\}", pattern)
        regex = "".join(FIELDS[p] if i % 2 else re.escape(p) for i, p in enumerate(parts))
        if found := re.fullmatch(regex, sentence):
            return pattern, list(zip(parts[1::2], found.groups(), strict=True))
    raise AssertionError("no claim has these words")


def cells_in(text):
    return [(int(row) - 1, int(column) - 1) for row, column in re.findall(PLACE, text)]


def cell_named(name, level, labels):
    """The one ringed cell that a name can mean. Any place that follows the name must be it."""
    noun, mark, *_ = name.split()
    if noun == "chest":
        cells = [cell for cell in labels if labels[cell] == mark and level[cell] == "$"]
    elif noun == "the":
        symbols = FLOWS if "current" in name else ICE
        cells = [cell for cell in labels if level[cell] in symbols]
    else:
        symbol = mark.lower() if noun == "key" else mark
        cells = [cell for cell in labels if level[cell] == symbol]
    assert len(cells) == 1 and cells_in(name) in ([], cells)
    return cells[0]


class Proofreader:
    """Counts the sentences that it has read, by pattern, and lists those that are false."""

    def __init__(self):
        self.seen, self.false, self.runs = Counter(), [], 0

    def read(self, text, facts, labels=None, is_friend=False):
        """Tests each sentence of a text, and returns the fields of the last."""
        values = []
        for sentence in filter(None, re.split(r"(?<=\.) ", text)):
            try:
                values = self._test(sentence, facts, labels, is_friend)
            except (AssertionError, LookupError, ValueError) as error:
                self._note(sentence, facts, error)
        return values

    def read_review(self, review, searches, is_friend=False, with_places=True):
        self.runs += 1
        voice = wording.FRIEND if is_friend else wording.PLAYER
        whole = Facts(searches, review.run, review.par, review.proven)
        summary = review.summary(voice)
        self.read(summary, whole, is_friend=is_friend)
        if rank := finish(review.rank()):
            self.read(wording.rank(rank.shorter, rank.orders, voice), whole, is_friend=is_friend)
        nearest = finish(review.nearest_first())
        self.read(wording.nearest_first(nearest.steps if nearest.complete else None), whole)
        costs = self.read_mistakes(review, searches, is_friend, with_places)
        try:
            _require_agreement(review, whole, summary, rank, costs)
        except AssertionError as error:
            self._note(f"{summary} {rank} {dict(costs)}", whole, error)

    def read_mistakes(self, review, searches, is_friend=False, with_places=True):
        """Tests what is said of each mistake, and returns their costs by kind."""
        voice = wording.FRIEND if is_friend else wording.PLAYER
        known = searches, review.run, review.par, review.proven
        costs = Counter()
        for mistake in review.mistakes:
            ways = mistake.reason.evidence.exchange
            way = ways.shorter.run.moves if ways else ""
            facts = Facts(*known, mistake.step, mistake.better, mistake.last_step, way)
            cause, why, advice, labels = mistake.words(
                mistake.reason, with_places=with_places, voice=voice
            )
            shape = rf"Step {mistake.step}: (.*) (cost .*|left no way to finish)"
            kind, outcome = re.fullmatch(shape, mistake.heading()).groups()
            assert mistake.heading(cause) == f"Step {mistake.step}: {cause} {outcome}"
            costs[kind] += sum(self.read(outcome, facts)[1:])
            for text in kind, cause, why, advice:
                self.read(text, facts, labels, is_friend)
            self.read(mistake.reason.motif.sentence, facts)
            facts.lines, facts.cost = mistake.reason.evidence[:2], mistake.cost
            others = (other for other in review.mistakes if other is not mistake)
            facts.lost_later = sum(at.cost or 0 for at in others if at.last_step >= mistake.step)
            self.read(wording.sums(mistake.reason, mistake.cost), facts)
            named = labels.keys() & set(review.run.level.chests)
            if len(named) > MOST_CHESTS_NAMED:
                self._note(f"{cause}. {why} {advice}", facts, "it names too many chests")
        return costs

    def _note(self, sentence, facts, error):
        step = getattr(facts, "step", None)
        self.false.append((sentence, "/".join(facts.level.rows), facts.run.moves, step, error))

    def _test(self, sentence, facts, labels, is_friend):
        sentence = sentence[0].lower() + sentence[1:]
        if is_friend:
            assert not re.search(r"\byou\b|\byours\b|\byour (?!friend)|friend were", sentence)
            for theirs, yours in AS_PLAYER.items():
                sentence = sentence.replace(theirs, yours)
            sentence = sentence.replace("beats your.", "beats yours.")
        pattern, fields = parsed(sentence)
        self.seen[pattern] += 1
        values = [_value(kind, text, facts.level, labels) for kind, text in fields]
        CLAIMS[pattern](facts, *values)
        return values


def _value(kind, text, level, labels):
    if kind in ("chest", "passage"):
        return cell_named(text, level, labels)
    if kind == "places":
        more = re.search(r"(\d+) more", text)
        return cells_in(text) + [None] * (int(more[1]) if more else 0)
    if kind == "sum":
        *terms, total = map(int, re.findall(r"\d+", text))
        assert sum(terms) in (0, total)
        return terms or [total]
    if kind == "way":
        return MOVE_OF[text]
    if kind == "about":
        return bool(text)
    return int(text.replace(",", ""))


def _require_agreement(review, facts, summary, rank, costs):
    """The summary, the rank and the mistakes' headings give the same losses."""
    order, footwork = costs["the wrong order"], costs["footwork"]
    assert (order, footwork) == (review.lost["order"], review.lost["path"])
    assert review.best.complete and review.best.steps == review.par
    if facts.is_small:
        assert not review.proven or review.par == facts.left(facts.searches.start)
        assert ("this move" in costs) == (facts.left(facts.run.state) == inf)
    if "lost" in summary:
        assert sum(map(int, re.findall(r"\d+", summary))) == order + footwork
    else:
        assert order + footwork == 0
    if facts.run.complete:
        assert order == max(facts.searches.order_length(facts.order) - review.par, 0)
        assert order + footwork == facts.run.steps - review.par
    if rank:
        assert (rank.shorter > 0) == (order > 0)
