"""Smooth targets on totals, and the weights that meet them."""

import random

import pytest

from spawnwright.analysis.problems import design_problems
from spawnwright.analysis.targets import judge_targets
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


def test_one_weight_moves_where_one_will_do():
    project = project_of(RAT, ORC, population={"rooms": 3}, tuning={"population": False}, targets=[xp(1, 23, 25)])
    proposal = tune(project)
    rat, orc = (each.spawn_weight for each in proposal.project.archetypes)
    assert 23 <= 3 * (2 * rat + 10 * orc) / (rat + orc) <= 25
    assert len(proposal.changes) == 1


def test_the_rooms_of_one_floor_change_where_no_weight_can_help():
    # Every room gives 2 xp, whatever the weight.
    proposal = tune(project_of(RAT, floors=4, population={"rooms": "5 + n"}, targets=[xp(2, 17, 19)]))
    assert [(each.before, each.after) for each in proposal.changes] == [("5 + n", "6, 9 from 2, 8 from 3, 9 from 4")]


def test_weights_move_rather_than_the_rooms_of_one_floor_in_the_middle():
    """Either 12 rooms on floor 2, or more of the larger monster there, gives 240."""
    roster = [
        {"id": f"m{floor}_{each}", "spawn_min_floor": floor, "spawn_max_floor": floor, "stats": {"xp": each}}
        for floor in (1, 2, 3)
        for each in (10, 30)
    ]
    targets = [xp(1, 195, 205), xp(2, 235, 245), xp(3, 195, 205)]
    proposal = tune(project_of(*roster, floors=3, population={"rooms": 10}, targets=targets))
    assert all(outcome.after.met for outcome in proposal.outcomes)
    assert [change.what.endswith("weight") for change in proposal.changes] == [True]


def test_the_most_in_a_room_changes_where_the_game_lays_out_the_rooms():
    targets = [xp(floor, 5.9, 6.1) for floor in (1, 2)]
    assert tune(project_of(RAT, floors=2, population={"min": 0, "max": 4}, targets=targets)).project.population.max == 6


@pytest.mark.parametrize(
    ("target", "low", "high"),
    [(xp(1, 23, 25), 17 / 24, 19 / 24), ({"archetype": "orc", "floor": 1, "min": 0.7, "max": 0.8}, 0.7, 0.8)],
)
def test_a_game_of_packs_alone_is_tuned_by_their_weights(target, low, high):
    packs = [{"id": name, "members": [{"archetype": name, "count": 3}]} for name in ("rat", "orc")]
    project = project_of(RAT, ORC, packs=packs, pack_share=1, targets=[target])
    tuned = tune(project).project
    rats, orcs = (pack.weight for pack in tuned.packs)
    assert low <= orcs / (rats + orcs) <= high  # the packs give 6 and 30 xp
    assert tuned.archetypes == project.archetypes


def test_a_game_of_packs_alone_is_told_who_is_in_none():
    pack = {"id": "rats", "max_floor": 5, "members": [{"archetype": "rat"}]}
    roster = [RAT, ORC | {"spawn_max_floor": 5}, {"id": "bat"}]  # past floor 5 no pack fits, and the bat comes alone
    for share, expected in ((1, ["archetype orc"]), (0.9, [])):
        problems = design_problems(project_of(*roster, packs=[pack], pack_share=share))
        assert [each.where for each in problems if each.code == "in-no-pack"] == expected


def test_a_share_counts_the_packs_as_the_plots_do():
    pack = {"id": "rats", "members": [{"archetype": "rat", "count": 3}]}
    project = project_of(RAT, ORC, packs=[pack], targets=[{"archetype": "rat", "floor": 1, "max": 1}])
    assert judge_targets(project)[0].value == pytest.approx(0.25 + 0.75 / 2)


def test_one_floor_out_of_line_costs_few_changes_in_a_large_roster():
    roster = [
        {
            "id": f"m{at}",
            "spawn_min_floor": at // 4 + 1,
            "spawn_max_floor": at // 4 + 2,
            "stats": {"xp": 10 + at % 4 * 10},
        }
        for at in range(40)
    ]
    targets = [xp(floor, 26, 27) if floor == 5 else xp(floor, 23, 27) for floor in range(1, 11)]
    proposal = tune(project_of(*roster, targets=targets))
    assert all(outcome.after.met for outcome in proposal.outcomes)
    assert len(proposal.changes) == 1  # doubling one that gives 40 takes the mean of eight from 25 to 26.7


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
    proposal = tune(project_of(RAT, ORC, tuning={"weights": False, "population": False}, targets=[xp(1, 8, 9)]))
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
    with pytest.raises(DesignError, match="at least three floors whose total xp"):
        smooth_totals(project_of(RAT), "xp", None, [1, 0, 2])
