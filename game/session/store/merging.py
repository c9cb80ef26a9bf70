"""Two versions of one record made into one, losing nothing of either.

An import needs this, and so does a delayed write to a key that another tab has since changed.
"""

from dataclasses import asdict, fields

from game.session.attempt import MOST_EARLIER_RUNS, earlier_run
from game.session.endless_state import EndlessState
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
            return {key: _further_run(here, arriving)}
        case "daily":
            return {key: _better_daily(here, arriving)}
        case "opened":
            return {key: max(here, arriving, key=lambda record: record["day_end"])}
        case "recent":
            return {key: max(here, arriving, key=lambda record: record["opened"])}
        case "endless":
            return {key: merge_endless(here, arriving)}
        case "learnt":
            return {key: here | {"tiles": sorted({*here["tiles"], *arriving["tiles"]})}}
        case "settings":
            before = base or blank(key)
            changes = {name: on for name, on in arriving.items() if on != before.get(name)}
            return {key: here | changes}
        case "draft" if here["level"] != arriving["level"]:
            return {key: here, f"draft/{digest(key + arriving['level'])}": arriving}
        case "draft":
            return {key: max(here, arriving, key=lambda record: len(record["past"]))}
    return {key: here}


def merge_endless(here: Record, arriving: Record) -> Record:
    """Keeps one series, and the best score of any other. One that either side has ended stays so,
    or an old export would revive it. Of two that are under way, the higher score goes on."""
    ours, theirs = state_in(here), state_in(arriving)
    ended = list(dict.fromkeys([*here["ended"], *arriving["ended"]]))
    best = max(here["best"], arriving["best"])

    def rank(state: EndlessState) -> tuple[bool, bool, int, int]:
        return state.seed not in ended, not state.is_lost, state.score, state.number

    if ours.seed == theirs.seed:
        kept = ours.merged_with(theirs)
        if kept.score < max(ours.score, theirs.score):  # the series was played on in two places
            best = max(best, ours.score, theirs.score)
    else:
        kept, dropped = sorted([ours, theirs], key=rank, reverse=True)
        best = max(best, dropped.score)
    inherited = max(here["inherited"], arriving["inherited"])
    lasting = {"best": best, "ended": ended[-MOST_ENDED_SERIES:], "inherited": inherited}
    return here | asdict(kept) | lasting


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


def _further_run(here: Record, arriving: Record) -> Record:
    """The run with more steps. Undo leads back to the other."""
    further, other = sorted([here, arriving], key=lambda run: -len(run["moves"]))
    earlier = [*other["earlier"], *further["earlier"]]
    if not further["moves"].startswith(other["moves"]):
        earlier.append(earlier_run(other["moves"], other["helped"] or other["reviewed"]))
    merged = further | {"earlier": list(dict.fromkeys(earlier))[-MOST_EARLIER_RUNS:]}
    if further["moves"] == other["moves"]:
        merged |= {mark: further[mark] or other[mark] for mark in ("helped", "reviewed")}
    return merged
