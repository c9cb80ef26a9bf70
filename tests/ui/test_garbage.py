"""Full garbage collections wait for a quiet moment."""

import gc

from game.ui.garbage import DUE, REST_SECONDS, Collector


def test_a_full_garbage_collection_waits_until_the_game_is_at_rest():
    collector = Collector()
    gc.collect()
    full_collections = gc.get_stats()[-1]["collections"]
    for _ in range(DUE):
        gc.collect(generation=1)
    collector.update(2 * REST_SECONDS, busy=True)
    collector.update(REST_SECONDS / 2, busy=False)
    assert gc.get_stats()[-1]["collections"] == full_collections
    collector.update(REST_SECONDS, busy=False)
    assert gc.get_stats()[-1]["collections"] == full_collections + 1
