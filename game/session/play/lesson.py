"""What the review says at one position: the motif first, then the mistake, then why."""

from dataclasses import dataclass, field, replace

from game.maze import Cell, counted
from game.session.play.avoided_trap import AvoidedTrap
from game.session.play.replay import Replay
from game.solver import Motif, Reason
from game.solver.review import wording
from game.solver.review.reasons import Evidence
from game.solver.review.ways import Exchange

MODEL = wording.Voice("the model player", "the model player's", "was")
THINKING = "Working out why..."
SEEKING_TRAP = "Looking for the trap that you avoided..."
NO_TRAP = "The model found no trap on this level."
WHY_IS_HELP = "The Why? button shows the ending, so a retry after it counts as helped."
ARROWS = "Bold arrows show where the two plans first differ."


@dataclass(frozen=True)
class Lesson:
    """The review's words, in reading order. Any may be empty."""

    caption: str = ""  # which mistake this is
    motif: Motif | None = None
    heading: str = ""
    why: str = ""
    sums: str = ""  # what the differences between the two ways add up to
    advice: str = ""
    remark: str = ""  # which is shown on any screen, as `notes` are not
    notes: tuple[str, ...] = ()
    labels: dict[Cell, str] = field(default_factory=dict)  # of each cell that the words name

    def __str__(self) -> str:
        motif = wording.lesson(self.motif) if self.motif else ""
        caption = f"{self.caption}." if self.caption else ""
        parts = caption, motif, self.heading, self.why, self.sums, self.advice, self.remark
        return " ".join(filter(None, (*parts, *self.notes)))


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
    evidence = Evidence(own=reason.evidence.waste, subject=reason.evidence.subject)
    return reason._replace(why=[], advice=[], evidence=evidence)


def exchange_on_show(replay: Replay) -> Exchange | None:
    """The two ways that Why? compares, unless the best route takes their place."""
    reason = reason_on_show(replay)
    return reason.evidence.exchange if reason and not replay.shows_best else None


def _of_run(replay: Replay, voice: wording.Voice) -> Lesson:
    mistake, reason = replay.mistake, reason_on_show(replay)
    if mistake is None:
        return Lesson(heading=replay.review.summary(voice))
    caption = _caption(replay.index, len(replay.mistakes))
    if reason is None:
        return Lesson(caption, why=THINKING)
    cause, why, advice, labels = mistake.words(reason, voice=voice)
    sums = wording.sums(reason, mistake.cost) if replay.shows_why and not replay.shows_best else ""
    heading = f"{mistake.heading(cause)}."
    return Lesson(caption, reason.motif, heading, why, sums, advice, labels=labels)


def _caption(index: int, count: int) -> str:
    return "The lesson" if count == 1 else f"Lesson {index + 1} of {count}"


def _where_par_was_lost(replay: Replay) -> str:
    lost = "Par was lost" if replay.review.proven else "Your first mistake was"
    goes_back = ", so a retry goes back there" if replay.retry_step < replay.step else ""
    return f"{lost} at step {replay.first_fork + 1}{goes_back}."
