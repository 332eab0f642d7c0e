"""The plot of a stat by floor follows the mode."""

import numpy as np
import pytest

from spawnwright.analysis.dungeon.spread import stat_spread
from spawnwright.engine.progress import Progress
from tests.whole_game import whole_game


@pytest.mark.parametrize(("mode", "mean", "deviation"), [("normal", 6, 2), ("hard", 7.5, 2.5)])
def test_a_mode_multiplies_the_mean_and_the_deviation(mode, mean, deviation):
    """Half are rats of 8 hp, and half bats of 4."""
    spread = stat_spread(whole_game(None, mode, floors=1), np.array([[0.5, 0.5]]), "hp", Progress())
    assert (spread.mean[0], spread.deviation[0]) == pytest.approx((mean, deviation))
