import pytest

from spawnwright.analysis.problems import find_problems
from spawnwright.analysis.siege.makeup import night_makeup
from spawnwright.edits.nights.rules import write_out
from spawnwright.edits.nights.totals import set_total
from spawnwright.edits.roster.archetypes import delete_archetypes, rename_archetype
from spawnwright.engine.nights.schedule import TooManySpawnsError, night_schedule, spawn_total, written_heads
from spawnwright.model.nights import scaled_count
from spawnwright.model.project import Project, view
from spawnwright.storage.export.nights import exported_night
from tests.support import project_of


def siege(count_factor=None, **campaign):
    own = [{"spawn": "rat", "count": 5}, {"repeat": 3, "steps": [{"spawn": "boss"}]}]
    rules = [{"steps": [{"spawn": "bat", "count": "2 * n"}]}]
    return project_of(
        *({"id": name} for name in ("rat", "bat", "boss")),
        nights=[{"count_factor": count_factor, "groups": [{"steps": own}]}],
        campaign={"nights": 3, "rules": rules, **campaign},
    )


def in_mode(project, count):
    return view(project.game.changed(modes=[{"id": "hard", "count": count}]))


@pytest.mark.parametrize(
    ("count", "factor", "expected"), [(5, 1.5, 8), (5, 0.5, 3), (50, 1.15, 58), (1, 9, 1), (1, 0.1, 1), (0, 3, 0)]
)
def test_a_count_rounds_to_the_nearest_with_halves_up_and_one_stays_one(count, factor, expected):
    assert scaled_count(count, factor) == expected


def test_every_count_of_a_night_agrees():
    project = siege(1.5)
    expected = {"rat": 8, "boss": 3, "bat": 3}
    assert night_schedule(project, 1).totals == night_makeup(project, 1).counts == expected
    assert spawn_total(project, 1) == written_heads(project, 1) == len(exported_night(project, 1)["queue"]) == 14
    assert night_schedule(write_out(project, 0), 1).totals == expected


def test_a_night_without_a_factor_follows_the_campaigns_formula():
    project = siege(1).with_value(("campaign", "count_factor"), "1 + n / 2")
    assert [night_schedule(project, number).totals["bat"] for number in (1, 2, 3)] == [2, 8, 15]


def test_a_mode_is_multiplied_in_before_the_one_rounding():
    assert night_schedule(in_mode(siege(1.5), 1.5), 1).totals["rat"] == 11  # 11.25, where 8 * 1.5 would be 12


def test_a_delay_factor_stretches_groups_and_rules_alike():
    project = siege().with_value(("nights", 0, "delay_factor"), 0.5)
    assert night_schedule(project, 1).lanes == [(0, 4), (4, 5)]  # eight spawns and then two, a second each before


def test_a_factor_cannot_pass_the_limit():
    with pytest.raises(TooManySpawnsError):
        night_schedule(siege(1e9), 1)


def test_a_typed_total_is_what_comes_and_the_others_stay():
    assert night_schedule(set_total(siege(3), 0, "rat", 16), 1).totals == {"rat": 16, "boss": 3, "bat": 6}
    assert night_schedule(set_total(in_mode(siege(), 1.2), 0, "rat", 12), 1).totals["rat"] == 12


def test_the_pool_follows_renames_and_deletions():
    project = siege(pool=[{"archetype": "rat"}, {"archetype": "boss", "from_night": 3}])
    project = delete_archetypes(rename_archetype(project, "boss", "king"), ["rat"])
    assert [entry.to_data() for entry in project.campaign.pool] == [{"archetype": "king", "from_night": 3}]


def test_problems_name_a_faulty_pool_and_factor():
    pool = [{"archetype": "rat"}, {"archetype": "rat"}, {"archetype": "ghost"}]
    project = siege(pool=pool).with_value(("campaign", "count_factor"), "2 - n")
    found = {(problem.code, problem.place) for problem in find_problems(project)}
    assert found >= {
        ("pool-repeats", ("campaign", "pool", 1)),
        ("missing-archetype", ("campaign", "pool", 2)),
        ("stat-not-positive", ("campaign", "count_factor")),
    }


def test_a_studios_keys_of_these_names_stay_its_own():
    project = Project.from_data({"format_version": 2, "nights": [{"count_factor": "x"}], "campaign": {"pool": "deep"}})
    assert (project.nights[0].own_keys, project.campaign.own_keys) == ({"count_factor": "x"}, {"pool": "deep"})
