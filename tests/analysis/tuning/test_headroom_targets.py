import pytest

from spawnwright.analysis.problems import find_problems
from spawnwright.analysis.targets import judge_targets
from spawnwright.edits.nights.nights import delete_night, move_night
from spawnwright.edits.siege.players import delete_player, rename_player
from spawnwright.edits.targets import set_headroom_bands
from spawnwright.model.errors import MalformedError
from tests.support import project_of


def bands(project):
    return [(target.player, target.night, target.min, target.max) for target in project.targets]


def test_a_headroom_target_is_judged(starter):
    # The average player wins night 5 in a fifth of the runs, and night 1 always.
    targets = [{"player": "average", "night": night, "min_headroom": 1.1} for night in (1, 5, 6)]
    project = starter.changed(targets=targets)
    assert [(each.met, each.value is None) for each in judge_targets(project)] == [
        (True, False),
        (False, False),
        (False, True),
    ]
    missed = [each.message for each in find_problems(project) if each.code == "target-missed"]
    assert "'headroom of average on night 5' should be at least 1.1×; it is 0.9" in missed[0]


def test_a_headroom_target_follows_its_night_and_player(starter):
    project = set_headroom_bands(starter.changed(targets=()), "average", {2: (1, 2)})
    average = [player.id for player in project.players].index("average")
    assert bands(rename_player(move_night(project, 1, 3), average, "ann")) == [("ann", 4, 1, 2)]
    assert delete_night(project, 1).targets == delete_player(project, average).targets == ()


def test_bands_are_replaced_in_place_and_taken_away(starter):
    project = set_headroom_bands(starter.changed(targets=()), "average", {2: (1, 2), 3: (1, 2)})
    project = set_headroom_bands(project, "average", {1: (5, 6), 2: None, 3: (3, 4)})
    assert bands(project) == [("average", 3, 3, 4), ("average", 1, 5, 6)]


def test_a_target_has_one_kind_of_band(starter):
    with pytest.raises(MalformedError, match="not both"):
        starter.changed(targets=[{"player": "average", "night": 1, "min": 0.5, "max_headroom": 2}])


def test_a_band_that_is_inside_out_can_be_swapped():
    project = project_of().changed(targets=[{"player": "ann", "night": 1, "min_headroom": 3, "max_headroom": 2}])
    problem = next(each for each in find_problems(project) if each.code == "min-above-max")
    assert problem.message == "Its min headroom, 3, is above its max headroom, 2."
