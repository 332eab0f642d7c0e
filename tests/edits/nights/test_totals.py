import random

import pytest

from spawnwright.analysis.siege.makeup import makeup_of
from spawnwright.edits.nights.totals import set_total
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.model.errors import DesignError
from tests.support import project_of


def night_of(*steps, **fields):
    return project_of({"id": "rat"}, {"id": "bat"}, nights=[{"groups": [{"steps": list(steps)}], **fields}])


def test_steps_keep_their_proportions_and_a_met_plan_follows():
    project = night_of({"spawn": "rat", "count": 2}, {"spawn": "bat"}, {"spawn": "rat", "count": 6}, plan={"rat": 8})
    night = set_total(project, 0, "rat", 12).nights[0]
    assert [step.count for step in night.groups[0].steps] == [3, 1, 9]
    assert night.plan == {"rat": 12}


def test_a_total_that_a_repeat_cannot_make_is_refused():
    project = night_of({"repeat": 3, "steps": [{"spawn": "rat", "count": 2}]})
    with pytest.raises(DesignError, match=r"exactly 7 of rat.*nearest count is 6"):
        set_total(project, 0, "rat", 7)


@pytest.mark.parametrize("seed", range(20))
def test_the_schedule_has_the_total_that_was_set(seed):
    rng = random.Random(seed)
    repeat = {"repeat": rng.randint(0, 4), "steps": [{"spawn": "rat", "count": rng.randint(0, 5)}]}
    project = night_of(repeat, {"spawn": "rat", "count": f"n * {rng.randint(0, 9)}"})
    wanted = {"rat": rng.randint(0, 60), "bat": rng.randint(1, 9)}
    for archetype_id, total in wanted.items():
        project = set_total(project, 0, archetype_id, total)
    totals = night_schedule(project, 1).totals
    assert {archetype_id: totals[archetype_id] for archetype_id in wanted} == wanted
    assert makeup_of(project).nights[0].counts == totals


def test_total_hp_has_the_hp_factor_own_stats_portals_and_children():
    ooze = {"id": "ooze", "stats": {"hp": 10}, "abilities": {"children": [{"archetype": "drop", "count": 3}]}}
    steps = [{"spawn": "ooze"}, {"spawn": "ooze", "stats": {"hp": 100}}]
    nights = [{"hp_factor": 2, "groups": [{"portal": "all", "steps": steps}]}]
    project = project_of(ooze, {"id": "drop", "stats": {"hp": 1}}, nights=nights, siege={"active_portals": 2})
    (night,) = makeup_of(project).nights
    assert (night.counts, night.heads) == ({"ooze": 4}, 16)
    assert night.hp == 2 * 2 * (10 + 3 + 100 + 3)
