import pytest

from spawnwright.analysis.siege.batch import rate_text, simulate
from spawnwright.analysis.siege.edit_effect import NightChange, are_apart
from spawnwright.analysis.siege.headroom import headroom_curve, headroom_text
from spawnwright.analysis.siege.measurement import measure, provisional, reach_of
from spawnwright.analysis.targets import Verdict, judge_targets
from spawnwright.engine.siege.prepared import Prepared
from spawnwright.model.targets import HeadroomTarget
from tests.analysis.siege.test_demands import BOW, SIEGE
from tests.rat_nights import rat_nights


@pytest.fixture(scope="module")
def project():
    player = {"id": "ann", "skill": 0.8, "shot_chance": 0.7}
    return rat_nights(12, 14, towers=[BOW | {"range": 3}], siege=SIEGE, players=[player])


def test_targets_and_commands_give_the_final_figure_whichever_nights_are_asked(project):
    (ann,) = project.players
    whole = measure(project, ann, [1, 2])
    assert simulate(project, ann, last_night=1).nights == [whole.night(1)]
    assert headroom_curve(project, ann, nights=[2]) == [whole.headroom[2]]
    aimed = project.changed(targets=({"player": "ann", "night": 1, "min_headroom": 1, "max_headroom": 2},))
    assert judge_targets(aimed)[0].value == whole.headroom[1].value


def test_a_provisional_figure_replays_the_defences_without_planning(project, monkeypatch):
    (ann,) = project.players
    before = measure(project, ann, [2])
    monkeypatch.delattr(Prepared, "plan")
    after = provisional(project.with_value(("nights", 1, "hp_factor"), 28), ann, [2], before.batch.defences)
    assert not after.is_final
    assert NightChange(before, 2, after, 2).headroom == pytest.approx(-0.5, abs=0.05)


def test_the_luck_of_other_plans_is_no_change(project):
    (ann,) = project.players
    change = NightChange(measure(project, ann, [2]), 2, measure(project, ann, [2], seed=2), 2)
    assert not any((change.headroom, change.win_rate, change.hearts_lost))


@pytest.mark.parametrize(("other", "expected"), [(14.9, False), (15.1, True)])
def test_margins_of_three_and_four_tell_apart_a_difference_of_five(other, expected):
    assert are_apart((10, (0, 13)), (other, (other - 4, 30))) is expected


@pytest.mark.parametrize(("count", "last_night"), [(1, 100), (400, 25)])
def test_a_long_campaign_is_measured_to_night_100_or_10_000_enemies(project, count, last_night):
    rules = [{"steps": [{"spawn": "rat", "count": count}]}]
    long = project.changed(nights=(), campaign={"nights": 120, "rules": rules})
    assert reach_of(long).last_night == last_night
    assert f"night {last_night}" in reach_of(long).note
    assert reach_of(long, to_the_end=True).last_night == 120


def test_rounding_never_hides_a_lost_run_a_small_headroom_or_a_missed_target():
    assert rate_text(0.996, (0.9, 1)) == ">99%"
    assert rate_text(0.7344, (0.55, 0.86)) == "73%"
    assert headroom_text(0.042, digits=2) == "0.042×"
    target = HeadroomTarget.from_data({"player": "ann", "night": 1, "min_headroom": 1.2, "max_headroom": 2})
    assert Verdict(target, 1.17, interval=(1.1, 1.3)).shown == "just under 1.2×"
