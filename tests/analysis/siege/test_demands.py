import pytest

from spawnwright.analysis.siege.batch import simulate
from spawnwright.analysis.siege.demands import Demands, Trial, demands_of
from spawnwright.analysis.siege.headroom import Headroom
from tests.rat_nights import rat_nights

# The whole map is in range, and walls and pits are beyond the purse.
BOW = {"id": "bow", "cost": 10, "damage": 1, "range": 60, "cooldown": 0.5}
TOY = BOW | {"id": "toy", "damage": 0.01}
SIEGE = {"starting_gold": 60, "princess_range": 0, "wall_cost": 1000, "pit_cost": 1000}


@pytest.fixture(scope="module")
def project():
    return rat_nights(12, towers=[BOW, TOY], siege=SIEGE, players=[{"id": "ann", "skill": 1}])


@pytest.fixture(scope="module")
def demands(project):
    return demands_of(project, project.players[0], [1])


def test_a_useless_kind_is_not_needed_and_the_other_beats_it(demands):
    needs = {piece: demands.need(piece) for piece in ("wall", "pit", "bow", "toy")}
    assert needs == {"wall": "not needed", "pit": "not needed", "bow": "needed", "toy": "not needed"}
    assert demands.dominant == "bow"


def test_the_fewest_towers_win_and_one_fewer_loses(project, demands):
    def wins(count):
        player = project.players[0].changed(limits={"towers": count})
        return simulate(project, player, runs=20).nights[0].win_rate >= 0.5

    assert demands.fewest_towers > 1
    assert wins(demands.fewest_towers)
    assert not wins(demands.fewest_towers - 1)


def test_equal_kinds_stand_in_for_each_other(project):
    twins = project.changed(towers=(BOW, BOW | {"id": "twin"}))
    demands = demands_of(twins, twins.players[0], [1])
    assert (demands.need("bow"), demands.need("twin"), demands.dominant) == ("not needed", "not needed", None)


@pytest.mark.parametrize(
    ("values", "need"), [([1.2] * 9 + [0.6], "needed"), ([1.05] * 10, "helps"), ([1.15] * 10, "not needed")]
)
def test_one_lost_night_makes_a_piece_needed_whatever_the_mean(values, need):
    def trial(values):
        return Trial([Headroom(number, value, (value, value), None) for number, value in enumerate(values, 1)])

    assert Demands(None, trial([1.2] * 10), {"pit": trial(values)}, {}, None).need("pit") == need


def test_a_night_that_cannot_be_held_has_no_fewest(project):
    hopeless = project.with_value(("nights", 0, "hp_factor"), 1000)
    assert demands_of(hopeless, hopeless.players[0], [1]).fewest_towers is None
