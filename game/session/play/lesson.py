"""What the review says at one position: the motif first, then the mistake, then why."""

from dataclasses import dataclass, field, replace

from game.maze import Cell, counted
from game.session.play.avoided_trap import AvoidedTrap
from game.session.play.replay import Replay
from game.solver import Motif, Reason
from game.solver.review import wording
from game.solver.review.insights import LEAST_ENDING_GAP
from game.solver.review.reasons import AtLeast, Evidence, Exchange, Fact, FarEnd, OnTheWay

MODEL = wording.Voice("the model player", "the model player's", "was")
THINKING = "Working out why..."
SEEKING_TRAP = "Looking for the trap that you avoided..."
NO_TRAP = "The model found no trap on this level."
WHY_IS_HELP = "Here Why? shows a way to finish, so it counts as help."
ARROWS = "Bold arrows show where the two plans first differ."


@dataclass(frozen=True)
class Lesson:
    """The review's words, in reading order. Any may be empty."""

    caption: str = ""  # which mistake this is
    motif: Motif | None = None
    heading: str = ""
    why: str = ""
    advice: str = ""
    remark: str = ""  # which is shown on any screen, as `notes` are not
    notes: tuple[str, ...] = ()
    labels: dict[Cell, str] = field(default_factory=dict)  # of each cell that the words name

    def __str__(self) -> str:
        motif = wording.lesson(self.motif) if self.motif else ""
        caption = f"{self.caption}." if self.caption else ""
        parts = caption, motif, self.heading, self.why, self.advice, self.remark, *self.notes
        return " ".join(filter(None, parts))


def of_own_run(replay: Replay) -> Lesson:
    remarks = []
    if max(replay.step, replay.fork) > replay.first_fork and replay.mistakes:
        remarks.append(_where_par_was_lost(replay))
    if replay.why_costs_help:
        remarks.append(WHY_IS_HELP)
    return replace(_of_run(replay, wording.PLAYER), remark=" ".join(remarks))


def of_friends_run(replay: Replay) -> Lesson:
    lesson = _of_run(replay, wording.FRIEND)
    if replay.shows_why and replay.fork > replay.first_fork:
        return replace(lesson, remark=wording.after_earlier_mistakes(wording.FRIEND))
    return lesson


def of_trap(replay: Replay, trap: AvoidedTrap) -> Lesson:
    """`replay` is that of the trap's own run."""
    if trap.cost is None:
        outcome = "got stuck"
    else:
        outcome = f"took {counted(trap.cost, 'step')} more than you"
    remark = f"{trap.players} of {trap.panel} model players fell for it, and {outcome}."
    return replace(_of_run(replay, MODEL), caption="The trap that you avoided", remark=remark)


def retry_label(replay: Replay) -> str:
    if replay.retry_step == replay.step:
        return "Try again from here"
    return f"Try again from step {replay.retry_step + 1}"


def reason_on_show(replay: Replay) -> Reason | None:
    """The reason for the mistake in view. Until Why? is pressed, it has only its cause and what
    its motif speaks of."""
    reason = replay.reason
    if reason is None or replay.shows_why:
        return reason
    return reason._replace(why=[], advice=[], evidence=Evidence(subject=reason.evidence.subject))


def exchange_on_show(replay: Replay) -> Exchange | None:
    """The two ways that Why? compares, unless the best route takes their place."""
    reason = reason_on_show(replay)
    return reason.evidence.exchange if reason and not replay.shows_best else None


def _adds_to_totals(fact: Fact, cost: int | None) -> bool:
    """Whether a fact is worth saying beside an exchange's totals: any figures that it has must
    give the cost, or a clear contrast."""
    match fact:
        case OnTheWay(_, now, later):
            return now - later == cost
        case FarEnd(_, far, near):
            return far - near >= LEAST_ENDING_GAP
    return not isinstance(fact, AtLeast)


def _of_run(replay: Replay, voice: wording.Voice) -> Lesson:
    mistake, reason = replay.mistake, reason_on_show(replay)
    if mistake is None:
        return Lesson(heading=replay.review.summary(voice))
    caption = _caption(replay.index, len(replay.mistakes))
    if reason is None:
        return Lesson(caption, why=THINKING)
    if exchange := exchange_on_show(replay):
        facts = [fact for fact in reason.why if _adds_to_totals(fact, mistake.cost)]
        reason = reason._replace(why=facts)
    cause, why, advice, labels = mistake.words(reason, voice=voice)
    if exchange:
        if reason.motif is Motif.LOOP_ONCE and reason.evidence.subject:
            why = f"{why} {wording.doubling_back(voice)}"
        why = f"{why} {wording.exchange(exchange, mistake.cost, voice)}".lstrip()
    heading = f"{mistake.heading(cause)}."
    return Lesson(caption, reason.motif, heading, why, advice, labels=labels)


def _caption(index: int, count: int) -> str:
    return "The lesson" if count == 1 else f"Lesson {index + 1} of {count}"


def _where_par_was_lost(replay: Replay) -> str:
    lost = "Par was lost" if replay.review.proven else "Your first mistake was"
    goes_back = ", so a retry goes back there" if replay.retry_step < replay.step else ""
    return f"{lost} at step {replay.first_fork + 1}{goes_back}."
