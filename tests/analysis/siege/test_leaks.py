import pytest

from spawnwright.analysis.siege.batch import simulate
from spawnwright.analysis.siege.leaks import leaks_of
from tests.analysis.siege.test_bottleneck import ogre, siege, tower


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_leak_that_comes_by_chance_is_described_from_the_runs_that_have_it(seed):
    # The bow takes 12 of an hp that is even from 5 to 15: 3 runs in 10 leak, with up to 3 hp and 1.5 in the middle.
    project = siege(ogre(10, abilities={"hp_spread": 0.5}), gold=10, player={"builds": [tower("bow", 5, 0)]})
    (player,) = project.players
    leakers = leaks_of(project, player, simulate(project, player, seed=seed), 1).by_archetype["ogre"]
    assert leakers.share_of_runs == pytest.approx(0.3, abs=0.05)
    assert leakers.hp == pytest.approx(1.5, abs=0.9)
