"""Stars, counted over many levels."""

from game.session.star_totals import StarTotals
from game.solver import finish
from tests.support.memory import CAMPAIGN
from tests.support.slow import SAMPLE_WORSE


def test_standings_get_their_stars_in_the_background(storage, game):
    game.walk(SAMPLE_WORSE)
    star_totals, levels = StarTotals(storage.tab()), [entry.level for entry in CAMPAIGN.entries[:3]]
    star_totals.look_up(levels)
    assert star_totals.stars(levels[0]) is None and not star_totals.total(levels).counted
    finish(star_totals.rate(levels))
    assert star_totals.stars(levels[0]) == 2 and star_totals.total(levels).words == "2 of 9 stars"
