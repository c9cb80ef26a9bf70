"""The motif of a mistake is the lesson that its level was made to teach."""

import pytest

from game.maze import Level
from game.solver import Motif, score
from tests.support.levels import BY_TITLE
from tests.support.paths import ROOT

LESSONS = [
    (Motif.END_IN_LONGEST_DEAD_END, "$#$#@/.#.#./.....", "DDLLLLUUDDRRUU"),
    (Motif.FINISH_FAR, "$.....@........$/................", "R" * 9 + "L" * 15),
    (Motif.LOOP_ONCE, "....$/.####/..$$./@###$/...$.", "URRRRDDLLLLUUUURRRR"),
    (Motif.SWEEP, "$.$.$/.###./.@...", "RRRUULLLL"),
    (Motif.TAKE_AS_YOU_PASS, "$#.#.#$/.#.#.#./......./###@###/###$###", "ULLLUUDDRRRDDUURRRUU"),
    (Motif.LEAVE_FOR_LATER, "$@1######/.########/$..$...../########./######1$.", "LRRRLLLDDRRR"),
    (Motif.KEY_FIRST, "a@..A$", "RRLLLRRRRR"),
    (Motif.GATE_AS_BRAKE, "a@~~A./###$##", "L"),
    (Motif.RIDE_IS_SHORTER, "@....$/>>>>>.", "RRRRR"),
    (Motif.TUNNEL_IS_SHORTER, "1@...$1", "RRRR"),
    (Motif.ONE_WAY, "$.@>.$", "R"),
    (Motif.SHORTEST_WALK, "@.$/.#./...", "DDRRUU"),
    (Motif.COUNT_BOTH, "$$.../.###./@..../.###$/.$###", "UURLDDDDRLUURRRRD"),
]


@pytest.mark.parametrize(("motif", "rows", "moves"), LESSONS)
def test_the_costliest_mistake_has_the_levels_motif(motif, rows, moves):
    assert score(Level(tuple(rows.split("/"))), moves).by_cost[0].reason.motif is motif


# On each of these, another motif holds too, but is not what the lost steps went on.
LOOK_ALIKES = [
    (Motif.LEAVE_FOR_LATER, "Bootlaces", "DUURDDDLDDRDDL"),
    (Motif.LEAVE_FOR_LATER, "U-Bend", "RRRUULRDDLLLLLLUURRRLL"),
    (Motif.KEY_FIRST, "Procession", "UUUUUURRDDDDRRRUULLLDDLLLLLUU"),
    (Motif.KEY_FIRST, "Crossed Pipes", "RRRRRDDUULLLLLLDDDDURD"),
    (
        Motif.LOOP_ONCE,
        "Spiral Tomb",
        "RRRRDDDDUUUULLLLLLLLDDDDDDDDRRUUDDRRRRRRUUDDDDRRUUUUUUUUUUUULLLLLLLLLLLLDDDDDDDDDDDDUUUUUURRDDDDRRUUUUUURRRRDDDDLLUU",
    ),
    (Motif.SWEEP, "Sea Turtle", "DDRDDLDLRURRRRRRRRDRLULUURUULLLULUUULLLLULLRRDRRRRUUUDDDRRRRURR"),
    (Motif.LEAVE_FOR_LATER, "Pickaxe", "DDDDDDRLLUURUUUUUUUULLDLLLDDLDUURURRRURRRRDRDRRDRD"),
    (Motif.RIDE_IS_SHORTER, "Homing Fish", "LLLULUDRDDLDURURRRDDRRRRURUR"),
    (
        Motif.END_IN_LONGEST_DEAD_END,
        "The Coffin",
        "LUUUUUUUUDDDDDDDDLLULUDRDRRRRURUUURUUUULULULULLDLDL",
    ),
]


@pytest.mark.parametrize(("motif", "title", "moves"), LOOK_ALIKES)
def test_the_motif_is_what_accounts_for_the_lost_steps(motif, title, moves):
    assert score(BY_TITLE[title], moves).by_cost[0].reason.motif is motif


DRAGON = (
    "LULDDDDLDDLUULUUUULDLLLLLULLLDDDRDDDDLLRRRUUUURDRRURDRULUUULUUUUUURRRRRRRRRRUUULLLDDDDDDLL"
    "LLRUDDDDRRDLRRRRRRDDDDDDDDDDLLLLLLUULLLLLLDDLLLLDLDULURUUDLRRDRRRRUURRRRRRDDRRRRRRUUUUUUUU"
    "UULLLDDLLLDDDDRUUULLLULLLLLUULLUUULULLRRRUULUULLLDDLRRRURRULUUDDLLUUDDRDDRDDDDDDDLLLLDURRR"
    "RUURRRRRUUURRRRUUULLUURRURRRRRRRLDDDLLLDDDLLLDDDDDDDRDDDLLRRUUUURRURUULLLLLLLLLLLLUUULLLLL"
    "RRRRUULLLULUDDRRRRDDDDDDRRRRRRRRRRRRRRRRDDDDDDDDDDLLLLLLUULLLLLLDDLLLLLLLL"
)


def test_a_chest_left_behind_is_the_lesson_though_later_mistakes_cost_more_in_all():
    review = score(BY_TITLE["Sleeping Dragon"], DRAGON)
    first, *others = review.by_cost
    assert sum(other.cost for other in others if other.step > first.step) > first.cost
    assert first.reason.motif is Motif.TAKE_AS_YOU_PASS


def test_of_two_shut_gates_the_one_that_cost_steps_is_named():
    level = BY_TITLE["Inside Job"]
    (fact,) = score(level, "UURRDDLDDRRRUUUDDDLLLLLLUUUUUDDRRURUUU").by_cost[0].reason.why
    assert level[fact.gate] == "C"


def test_a_gate_is_not_called_a_brake_to_keep_if_its_key_was_taken_too_late():
    rows = "###$..###/_<<.#.>>_/_#~@#~~#_/_#~~~~~#_/_#A~#$A#_/.$$###a.."
    mistake = score(Level(tuple(rows.split("/"))), "UURRDDURLLULUULLDLRR").by_cost[0]
    assert mistake.reason.motif is not Motif.GATE_AS_BRAKE


def test_the_manual_lists_every_motif():
    manual = (ROOT / "docs" / "solver.md").read_text()
    assert all(f"| `{motif}` | {motif.title} |" in manual for motif in Motif)
