import pytest

from spawnwright.analysis.problems import design_problems, find_problems
from spawnwright.analysis.siege.batch import simulate
from spawnwright.edits.fixes import apply_fix
from spawnwright.model.errors import DesignError
from tests.rat_nights import RATS, rat_nights

CODES = ("easy-night", "hard-night", "idle-gold", "night-too-long", "cannot-be-played")


def found(project):
    return [problem for problem in find_problems(project) if problem.code in CODES]


def named(project):
    return [(problem.code, problem.place[1] + 1) for problem in found(project)]


def fixed(project, problem):
    return apply_fix(project, problem.fix.edit, problem.fix.arguments)


@pytest.mark.parametrize(
    ("factors", "expected"),
    [
        ((1, 1.2, 1.1, 1.5), []),
        ((1, 3, 9), []),
        ((1, 2, 1.4, 2.2), [("easy-night", 3)]),
        ((1, 3, 1), [("hard-night", 2)]),
        ((1, 2, 1), [("easy-night", 3)]),  # night 2 is held with 2.7 times its hp
        ((1, 1, 4), []),
    ],
)
def test_nights_that_stand_out_are_named(factors, expected):
    assert named(rat_nights(*factors)) == expected


def test_the_first_night_that_nobody_wins_is_named_unless_it_has_a_target():
    def never_won(project):
        return [each.place for each in find_problems(project) if each.code == "never-won"]

    assert never_won(rat_nights(1, 1)) == []
    assert never_won(rat_nights(1, 1000, 1000)) == [("nights", 1)]
    assert never_won(rat_nights(1, 1000, 1000, targets=[{"player": "ann", "night": 2, "max": 0.1}])) == []


def test_the_fix_brings_a_night_into_line():
    project = rat_nights(2, 1, 3)
    after = fixed(project, *found(project))
    assert after.nights[1].hp_factor == pytest.approx(2, rel=0.03)
    assert found(after) == []


@pytest.mark.parametrize(
    "reason",
    [
        {"targets": [{"player": "ann", "night": 2, "max_headroom": 50}]},
        {"targets": [{"player": "ann", "night": 2, "max": 0.5}]},
        {"campaign": {"rules": [RATS | {"from_night": 2, "every": 5}]}},
    ],
)
def test_a_night_that_is_meant_to_be_hard_is_no_spike_and_the_next_no_dip(reason):
    assert named(rat_nights(1, 3, 1, 1.2, **reason)) == []


def band(night, low, high):
    return {"player": "ann", "night": night, "min_headroom": low, "max_headroom": high}


def test_a_fix_stops_at_the_drawn_curve():
    # Headroom is about 5.4 over the hp factor, so the middles 3 and 3 ask for a factor of 1.8.
    curve = [band(1, 2, 4.5), band(5, 2, 4.5)]
    for factors in ((1, 1, 4, 1, 1), (1, 4, 1, 4, 4)):
        project = rat_nights(*factors, targets=curve)
        (problem,) = [each for each in found(project) if each.place == ("nights", 2)]
        assert fixed(project, problem).nights[2].hp_factor == pytest.approx(1.8, rel=0.03)


def test_a_night_on_the_drawn_curve_is_not_named():
    assert ("hard-night", 3) not in named(rat_nights(1, 1, 4, 1, 1, targets=[band(1, 1, 1.5), band(5, 1, 1.5)]))


def test_a_boss_excuses_a_spike():
    project = rat_nights(1, 3, 1, others=[{"id": "king", "tags": ["Boss"], "stats": {"hp": 5, "speed": 2}}])
    assert named(project.with_value(("nights", 1, "groups", 0, "steps", 0, "spawn"), "king")) == []


def test_the_released_starter_has_an_easy_third_night_and_lists_that_run_out(starter):
    problems = found(starter)
    assert [each.place for each in problems if each.code == "easy-night"] == [("nights", 2)]
    idle = [starter.players[each.place[1]].id for each in problems if each.code == "idle-gold"]
    assert idle == ["average", "casual"]


@pytest.mark.parametrize(("gold", "listed"), [(34, False), (35, True)])
def test_gold_for_two_more_towers_is_idle(gold, listed):
    project = rat_nights(1, siege={"starting_gold": gold})  # turrets cost 15, and then 20
    assert [each.code for each in found(project)] == ["idle-gold"] * listed
    if listed:
        assert found(fixed(project, *found(project))) == []


@pytest.mark.parametrize("skill", [None, 0.5])
def test_a_late_night_that_a_tower_stalls_is_found(skill):
    tar = {"id": "tar", "cost": 1, "damage": 0, "range": 50, "slow": 0.0001, "slow_time": 5}
    project = rat_nights(
        towers=[tar],
        players=[{"id": "ann", "skill": skill, "builds": [{"action": "tower", "tower": "tar", "x": 3, "y": 3}]}],
        siege={"princess_range": 1, "starting_gold": 1},
        campaign={"nights": 70, "rules": [RATS | {"from_night": 70}]},
    )
    with pytest.raises(DesignError, match="Night 70"):
        simulate(project, project.players[0], runs=1)
    assert "night-too-long" not in [each.code for each in design_problems(project)]
    assert named(project) == [("night-too-long", 70)]


def test_only_a_win_rate_outside_its_band_is_listed():
    bands = [{"player": "ann", "night": 2, "min": 0.5}, {"player": "ann", "night": 1, "max": 0.5}]
    problems = find_problems(rat_nights(1, 1, targets=bands))
    assert [each.place for each in problems if each.code == "target-missed"] == [("targets", 1)]


def test_more_hp_is_not_offered_for_a_night_that_no_hp_would_lose():
    (problem,) = found(rat_nights(1, 1).with_value(("nights", 1, "groups", 0, "steps", 0, "count"), 1))
    assert (problem.code, problem.fix) == ("easy-night", None)
