import pytest

from spawnwright.analysis.problems import design_problems
from spawnwright.analysis.problems.siege.misses import missing_shots
from spawnwright.analysis.siege.matchups import matchups
from spawnwright.analysis.siege.pressure import pressure_of
from spawnwright.edits.fixes import apply_fix
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.recording import record_night
from tests.support import project_of

ROAD = {
    "terrain": ["#" * 15 + "+" + "#" * 15, "#" * 31, "=" * 31],
    "portals": [[0, 2]],
    "routes": [[[0, 2], [30, 2]]],
    "princess": [30, 2],
}
# At d tiles a shot flies for d / 4 s, in which the enemy goes d / 2 tiles.
MORTAR = {"id": "mortar", "shot": "lobbed", "shot_speed": 4, "range": 4, "damage": 6, "cooldown": 1}


def game(*others, hp=1000, count=1, **tower):
    return project_of(
        {"id": "hound", "tags": ["fast"], "stats": {"hp": hp, "speed": 2, "size": 0.1}},
        towers=[MORTAR | tower, *others],
        map=ROAD,
        siege={"princess_range": 0, "hearts": 1},
        room_bonuses=[],
        nights=[{"groups": [{"delay": 6, "steps": [{"spawn": "hound", "count": count}]}]}],
        players=[
            {"id": "p", "misplace_chance": 0, "builds": [{"action": "tower", "tower": "mortar", "x": 15, "y": 0}]}
        ],
    )


def matchup(project):
    return matchups(project, 1).rows[0][1][0]


def test_the_share_that_lands_by_hand():
    # A splash of 1.5 catches it when fired on within 3 tiles, of the 4 in range. The road is 2 tiles away.
    share = (3**2 - 2**2) ** 0.5 / (4**2 - 2**2) ** 0.5
    found = matchup(game(splash=1.5))
    assert found.marksmanship.landed == pytest.approx(share, abs=0.04)
    assert found.marksmanship.wasted == pytest.approx(1 - share, abs=0.04)
    assert found.damage_per_second == pytest.approx(6 * share, abs=0.24)
    assert (matchup(game()).damage_per_second, matchup(game()).shots) == (0, None)
    assert matchup(game(shot="homing")).marksmanship.landed == 1


@pytest.mark.parametrize(
    "other", [{"hp": 1}, {"count": 9}, {"damage": 900}, {"cooldown": 2.7}, {"cost": 9999}, {"upgrade_only": True}]
)
def test_what_does_not_steer_a_shot_leaves_the_share_alone(other):
    assert matchup(game(splash=1.5, **other)).marksmanship.landed == matchup(game(splash=1.5)).marksmanship.landed


def test_a_faster_shot_lands_no_less_often():
    shares = [matchup(game(splash=1, shot_speed=speed)).marksmanship.landed for speed in range(2, 12)]
    assert (shares, shares[0], shares[-1]) == (sorted(shares), 0, 1)


def test_damage_beyond_a_kill_is_wasted_and_a_cooldown_is_exact():
    found = matchup(game(shot="instant", hp=9, cooldown=1 / 60))
    assert found.marksmanship == pytest.approx((1, 3 / 12))
    assert found.damage_per_second == pytest.approx(360)


def test_a_tower_that_cannot_reach_the_road_has_no_figure():
    assert matchup(game(range=1)).marksmanship is None


@pytest.mark.parametrize(("tower", "most"), [({}, 0), ({"shot": "homing", "chain": 2, "chain_factor": 0.5}, 6)])
def test_a_nights_most_damage_leaves_out_misses(tower, most):
    project = game(count=3, **tower)
    (player,) = project.players
    assert pressure_of(record_night(project, player, 1, 1), player).damage_per_second == pytest.approx(most)


def test_a_tower_that_misses_what_it_is_meant_for_is_named_with_a_fix_that_works():
    assert missing_shots(game({"id": "arrow"}), 1, Progress()) == []
    for project in (game(), game({"id": "arrow"}, splash=0.5, against={"fast": 2})):
        (problem,) = missing_shots(project, 1, Progress())
        assert "Only 0% of its shots land on hound on night 1" in problem.message
        assert missing_shots(apply_fix(project, problem.fix.edit, problem.fix.arguments), 1, Progress()) == []


def test_a_field_that_does_nothing_is_named():
    project = game(pierce=2)
    (problem,) = design_problems(project)
    assert problem.message == "'Pierces' does nothing: only a straight shot pierces, and this one is lobbed."
    assert design_problems(apply_fix(project, problem.fix.edit, problem.fix.arguments)) == []
