"""Two versions of one record made into one, losing nothing of either.

An import needs this, and so does a delayed write to a key that another tab has since changed.
"""

from contextlib import suppress
from dataclasses import asdict, fields
from itertools import starmap

from game.session.attempt import MOST_EARLIER_RUNS, earlier_run
from game.session.endless_state import EndlessState
from game.session.store import draft_marks
from game.session.store.first_try import FirstTry
from game.session.store.schema import Record, blank, digest, kind_of

ENDLESS_KEY = "endless"
MOST_ENDED_SERIES = 20


def merge(key: str, here: Record, arriving: Record, base: Record | None) -> dict[str, Record]:
    """The record to keep under a key, with any others that are needed to hold the rest.
    `base` is what the arriving version started from, if that is known."""
    match kind_of(key):
        case "best":  # which is best shows only once they are replayed
            lists = {name: sorted({*here[name], *arriving[name]}) for name in ("unaided", "helped")}
            return {key: here | lists}
        case "run":
            first_try = FirstTry.of(here).merged_with(FirstTry.of(arriving))
            further = _further_run(here, arriving, share_a_run=base is not None)
            return {key: further | first_try.fields}
        case "daily":
            return {key: _better_daily(here, arriving)}
        case "opened":
            return {key: max(here, arriving, key=lambda record: record["day_end"])}
        case "recent":
            return {key: max(here, arriving, key=lambda record: record["opened"])}
        case "shelf":
            is_newer = arriving["pack"] != here["pack"] and arriving["saved"] > here["saved"]
            return {key: arriving if is_newer else here}
        case "endless":
            return {key: merge_endless(here, arriving)}
        case "learnt":
            return {key: here | {"tiles": sorted({*here["tiles"], *arriving["tiles"]})}}
        case "intros":
            return {key: here | {"worlds": sorted({*here["worlds"], *arriving["worlds"]})}}
        case "settings":
            before = base or blank(key)
            changes = {name: on for name, on in arriving.items() if on != before.get(name)}
            return {key: here | changes}
        case "draft":
            return _merge_drafts(key, here, arriving)
        case "pack":
            return _merge_packs(key, here, arriving)
    return {key: here}


def _merge_packs(key: str, here: Record, arriving: Record) -> dict[str, Record]:
    """Both packs, if they differ. Otherwise the one with the longer history."""
    if any(here[field] != arriving[field] for field in ("outline", "source", "kept")):
        return {key: here, f"pack/{digest(key + arriving['outline'])}": arriving}
    return {key: max(here, arriving, key=lambda record: len(record["past"]))}


def _merge_drafts(key: str, here: Record, arriving: Record) -> dict[str, Record]:
    """Both drafts, if their levels differ or each has marks of its own. Otherwise the one with
    marks, and then the longer history. Records are not mixed: a history fits one set of marks."""
    if (own_key := key_for_draft(key, here, arriving)) != key:
        return {key: here, own_key: arriving}

    def rank(record: Record) -> tuple[bool, int]:
        return any(draft_marks.stored(record)), len(record["past"])

    return {key: max(here, arriving, key=rank)}


def key_for_draft(key: str, here: Record, arriving: Record) -> str:
    """The key under which a merge keeps an arriving draft."""
    ours, theirs = draft_marks.stored(here), draft_marks.stored(arriving)
    if here["level"] != arriving["level"] or (any(ours) and any(theirs) and ours != theirs):
        return f"draft/{digest(key + arriving['level'] + ''.join(theirs))}"
    return key


def merge_endless(here: Record, arriving: Record) -> Record:
    """Keeps one series, and the best score of any other: one that is not lost, and then the one
    with the higher score. That the other side has ended the series here does not count against
    it. One that was ended here comes back only from a later maze, which no old export holds."""
    ours, theirs = state_in(here), state_in(arriving)
    ended = [*here["ended"], *arriving["ended"]]

    def rank(state: EndlessState) -> tuple[bool, int, int]:
        return not state.is_lost, state.score, state.number

    if ours.seed == theirs.seed:
        kept = ours.merged_with(theirs)
    elif rank(theirs) > rank(ours) and theirs.number > _last_mazes(here["ended"]).get(
        theirs.seed, 0
    ):
        kept = theirs
        ended.append(ending(ours.seed, ours.number))
    else:
        kept = ours
    others = [s.score for s in (ours, theirs) if s.seed != kept.seed or s.score > kept.score]
    lasting = {
        "best": max(here["best"], arriving["best"], *others),
        "ended": latest_endings(ended),
        "inherited": max(here["inherited"], arriving["inherited"]),
    }
    return here | asdict(kept) | lasting


def ending(seed: str, number: int) -> str:
    """The stored form of a series that was ended, with the maze that it had reached."""
    return f"{seed} {number}"


def latest_endings(ended: list[str]) -> list[str]:
    """The endings to store: the furthest of each series, for the last few series."""
    return list(starmap(ending, _last_mazes(ended).items()))[-MOST_ENDED_SERIES:]


def _last_mazes(ended: list[str]) -> dict[str, int]:
    """The furthest maze on which each series was ended, by its seed."""
    last: dict[str, int] = {}
    for entry in ended:
        seed, _, number = entry.rpartition(" ")
        with suppress(ValueError):  # it is damaged
            last[seed] = max(int(number), last.get(seed, 0))
    return last


def state_in(record: Record) -> EndlessState:
    return EndlessState(**{field.name: record[field.name] for field in fields(EndlessState)})


def _better_daily(here: Record, arriving: Record) -> Record:
    """The better result. If both are on time, it has the times that join it to most streaks."""
    better = min(here, arriving, key=_daily_rank)
    if here["late"] or arriving["late"]:
        return better
    solved = min(filter(None, [here["solved"], arriving["solved"]]), default=0)
    return better | {"solved": solved, "day_end": max(here["day_end"], arriving["day_end"])}


def _daily_rank(record: Record) -> tuple[bool, int, bool]:
    """Sorts on time before late, then by steps. Records are not mixed: moves fit one grid."""
    return record["late"], len(record["moves"]), not record["level"]


def _further_run(here: Record, arriving: Record, share_a_run: bool) -> Record:
    """The run with more steps. Undo leads back to the other, unless the first holds all of it.
    Each keeps its own mark, but help in one tab is help in another that will `share_a_run`."""
    further, other = sorted([here, arriving], key=lambda run: -len(run["moves"]))
    earlier = [*other["earlier"], *further["earlier"]]
    would_be_marked = other["moves"] and further["helped"] and not other["helped"]
    if would_be_marked or not further["moves"].startswith(other["moves"]):
        earlier.append(earlier_run(other["moves"], other["helped"], other["reviewed"]))
    merged = further | {"earlier": list(dict.fromkeys(earlier))[-MOST_EARLIER_RUNS:]}
    if share_a_run and further["moves"] == other["moves"]:
        merged["reviewed"] = further["reviewed"] or other["helped"] or other["reviewed"]
    return merged
