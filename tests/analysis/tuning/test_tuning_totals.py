"""Smooth targets on totals, and the weights that meet them."""

import random

import pytest

from spawnwright.analysis.tuning import tune
from spawnwright.edits.targets import smooth_totals
from spawnwright.model.errors import DesignError
from tests.support import project_of

RAT = {"id": "rat", "stats": {"xp": 2}}
ORC = {"id": "orc", "stats": {"xp": 10}}


def xp(floor, low, high, **more):
    return {"stat": "xp", "floor": floor, "min": low, "max": high, **more}


def bands(project):
    return [(target.floor, target.min, target.max) for target in project.targets]


def test_the_main_tables_weights_meet_a_total():
    tuned = tune(project_of(RAT, ORC, population={"rooms": 3}, targets=[xp(1, 23, 25)])).project
    rat, orc = (each.spawn_weight for each in tuned.archetypes)
    assert 23 <= 3 * (2 * rat + 10 * orc) / (rat + orc) <= 25
    assert rat * orc == pytest.approx(1, abs=0.1)  # each has moved as far as the other


def test_a_named_tables_entries_move_and_its_packs_count_by_the_head():
    pack = {"id": "orcs", "members": [{"archetype": "orc", "count": 3}]}
    cave = {"id": "cave", "entries": [{"archetype": "rat"}, {"pack": "orcs"}, {"weight": 2}]}
    project = project_of(RAT, ORC, packs=[pack], tables=[cave], targets=[xp(1, 4, 5, table="cave")])
    tuned = tune(project).project
    rat, orcs, nothing = (entry.weight for entry in tuned.tables[0].entries)
    assert 4 <= (2 * rat + 30 * orcs) / (rat + orcs + nothing) <= 5
    assert (nothing, tuned.archetypes) == (2, project.archetypes)


def test_a_total_out_of_reach_strains_no_weight():
    # At 4 to 1/4 the orc has 16 picks in 17, which gives 9.53.
    proposal = tune(project_of(RAT, ORC, targets=[xp(1, 9.7, 10)]))
    assert proposal.changes == []
    assert "within a factor of 4" in proposal.outcomes[0].reason


def test_a_met_total_is_not_given_up_for_another():
    proposal = tune(project_of(RAT, ORC, targets=[xp(1, 5.9, 6.1), xp(2, 8, 9)]))
    assert [outcome.after.met for outcome in proposal.outcomes] == [True, False]


def test_weights_that_may_not_move_stay():
    bag = {"id": "bag", "draw": "bag", "entries": [{"archetype": "rat"}, {"archetype": "orc"}]}
    assert tune(project_of(RAT, ORC, tables=[bag], targets=[xp(1, 8, 9, table="bag")])).changes == []
    proposal = tune(project_of(RAT, ORC, tuning={"weights": False}, targets=[xp(1, 8, 9)]))
    assert (proposal.changes, "no knob" in proposal.outcomes[0].reason) == ([], True)


@pytest.mark.parametrize("seed", range(10))
def test_totals_that_nearby_weights_give_are_met_within_the_limit(seed):
    rng = random.Random(seed)
    roster = [
        {"id": f"m{at}", "spawn_min_floor": at // 3 + 1, "spawn_max_floor": at // 3 + 3, "stats": {"xp": worth}}
        for at, worth in enumerate(rng.choices(range(1, 60), k=18))
    ]

    def total(weights, floor):
        here = [at for at, each in enumerate(roster) if each["spawn_min_floor"] <= floor <= each["spawn_max_floor"]]
        return sum(weights[at] * roster[at]["stats"]["xp"] for at in here) / sum(weights[at] for at in here)

    hidden = [2 ** rng.uniform(-1, 1) for _ in roster]
    targets = [xp(floor, 0.95 * total(hidden, floor), 1.05 * total(hidden, floor)) for floor in range(1, 9)]
    weights = [each.spawn_weight for each in tune(project_of(*roster, targets=targets)).project.archetypes]
    assert all(each["min"] <= total(weights, each["floor"]) <= each["max"] for each in targets)
    assert all(0.25 <= weight <= 4 for weight in weights)


def test_smooth_targets_follow_growth_that_is_smooth_already():
    project = smooth_totals(project_of(RAT), "xp", None, [20, 80, 0, 320, 500])
    assert bands(project) == [(1, 19, 21), (2, 76, 84), (4, 304, 336), (5, 475, 525)]


def test_smooth_targets_never_fall_and_replace_only_their_own_kind():
    others = [xp(1, 1, 2, table="cave"), xp(1, 3, 4, stat="hp")]
    project = project_of(RAT, tables=[{"id": "cave"}], targets=[xp(2, 0, 1), *others])
    smoothed = smooth_totals(project, "xp", None, [120, 60, 40])
    assert bands(smoothed) == [(1, 1, 2), (1, 3, 4), (1, 114, 126), (2, 114, 126), (3, 114, 126)]


def test_two_floors_make_no_curve():
    with pytest.raises(DesignError, match="three floors or more with some xp"):
        smooth_totals(project_of(RAT), "xp", None, [1, 0, 2])
