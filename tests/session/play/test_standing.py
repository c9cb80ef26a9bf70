"""A run among the model players' results."""

from hypothesis import given, settings
from hypothesis import strategies as st

from game.design.difficulty import Difficulty
from game.session.play.standing import Standing

PAR = 10
STEPS = st.integers(PAR, 90)


def holds(label, steps):
    """Whether a bar's label, as a player reads it, covers a result."""
    if steps is None or label == "Stuck":
        return steps is None and label == "Stuck"
    if label.endswith("+"):
        return steps >= int(label[:-1])
    ends = [PAR] if label == "Par" else list(map(int, label.split("-")))
    return ends[0] <= steps <= ends[-1]


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.none() | STEPS, min_size=1, max_size=8), STEPS)
def test_each_result_is_in_the_one_bar_whose_label_covers_it(runs, steps):
    bins = Standing(Difficulty(tuple(runs), PAR, PAR), steps).bins
    assert sum(each.players for each in bins) == len(runs)
    assert sum(each.has_run for each in bins) == 1
    for label, players, has_run in bins:
        assert (players, has_run) == (sum(holds(label, run) for run in runs), holds(label, steps))


def test_the_words_count_every_player_and_call_no_unproven_figure_par():
    standing = Standing(Difficulty((10, 12, 12, 16, None), 10, 8), 12)
    assert standing.caption == "You beat 2 of 5 model players"
    assert standing.bins[0].label == "Best"
    assert standing.words == (
        "1 of 5 model players reaches the best known: "
        "1 took fewer steps than you, 2 as many, 1 more, and 1 got stuck."
    )
