"""The daily and endless mazes."""

from datetime import date, timedelta
from hashlib import sha256

from game.design.first_dailies import first_daily
from game.solver import finish

RELEASE_1_FINGERPRINT = "969e7e5048df6701"  # made by that release's own generator


def test_the_dailies_of_release_1_can_still_be_made():
    days = [date(2026, 9, 1) + timedelta(number) for number in range(60)]
    grids = "\n".join(str(finish(first_daily(day)).rows) for day in days)
    assert sha256(grids.encode()).hexdigest()[:16] == RELEASE_1_FINGERPRINT
