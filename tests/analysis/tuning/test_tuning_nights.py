import random

import pytest

from spawnwright.analysis.siege.batch import simulate
from spawnwright.analysis.siege.headroom import headroom_curve
from spawnwright.analysis.tuning import tune
from spawnwright.analysis.tuning.changes import with_changes
from spawnwright.analysis.tuning.knobs import Knob, NightKnobs
from spawnwright.analysis.tuning.proposal import judge_part
from spawnwright.edits.nights.nights import update_night
from spawnwright.edits.targets import set_headroom_bands
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.model.nights import UNWRITTEN
from tests.analysis.siege.test_demands import BOW, SIEGE
from tests.rat_nights import rat_nights
from tests.support import project_of

UNSEEN_SEED = 987_654


def assert_within_default_limits(base, tuned):
    for number in range(1, base.night_count + 1):
        old, new = base.night(number), tuned.night(number)
        assert 1 / 3 <= new.hp_factor / old.hp_factor <= 3
        for before, after in zip(old.groups, new.groups, strict=True):
            assert before.delay / 1.5 <= after.delay <= before.delay * 1.5
        totals, moved = night_schedule(base, number).totals, night_schedule(tuned, number).totals
        assert all(abs(moved[each] - totals[each]) <= max(2, totals[each] / 2) for each in {*totals, *moved})


def by_rule(**fields):
    """Six nights of ten orcs against the princess alone, who plays every run alike."""
    rules = [{"delay": 2, "steps": [{"spawn": "orc", "count": 10}]}]
    orc = {"id": "orc", "stats": {"hp": 4, "speed": 2}}
    project = project_of(orc, players=[{"id": "ann"}])
    return project.changed(campaign={"nights": 6, "rules": rules}, **fields)


@pytest.mark.slow
def test_four_bands_are_met_within_the_limits_and_the_cost_to_others_is_told(starter):
    bands = {2: (0.85, 0.95), 3: (0.7, 0.8), 4: (0.55, 0.65), 5: (0.4, 0.5)}
    targets = [{"player": "average", "night": night, "min": low, "max": high} for night, (low, high) in bands.items()]
    proposal = tune(starter.changed(targets=targets))
    assert [each.reason for each in proposal.outcomes] == [""] * 4
    nights = simulate(proposal.project, find_player(starter, "average"), runs=2000, seed=UNSEEN_SEED).nights
    assert all(low <= nights[night - 1].win_rate <= high for night, (low, high) in bands.items())
    assert_within_default_limits(starter, proposal.project)
    assert [night.bonus for night in proposal.project.nights] == [25, 20, 20, 25, 0]
    assert {"hp factor", "count of tank", "delay"} <= {each.what.rpartition(": ")[2] for each in proposal.changes}
    assert len(proposal.effects) == 3 * 5
    assert any(remark.startswith("The win rate of casual falls") for remark in proposal.remarks)


def test_no_setting_of_the_knobs_passes_a_limit(starter):
    rng = random.Random(1)
    drawn = update_night(starter, 0, groups=[{"portal": "all", "steps": [{"draw": 9}, {"spawn": "tank"}]}])
    for _ in range(60):
        knobs = NightKnobs(drawn, rng.randint(1, 5))
        efforts = {knob: rng.choice([-1, 1, rng.uniform(-1, 1)]) for knob in knobs.reach}
        assert_within_default_limits(drawn, with_changes(drawn, knobs.changes(efforts)))


def test_a_night_by_rule_gets_its_own_hp_factor_and_keeps_its_rules():
    project = set_headroom_bands(by_rule(), "ann", {4: (2.4, 2.8)})
    proposal = tune(project)
    assert proposal.project.nights[:3] == (UNWRITTEN,) * 3
    assert [each.what for each in proposal.changes] == ["night 4: hp factor"]
    assert night_schedule(proposal.project, 4).totals == {"orc": 10}
    assert 2.4 <= headroom_curve(proposal.project, project.players[0], seed=UNSEEN_SEED)[3].value <= 2.8


@pytest.mark.parametrize("knobs", [{}, {"hp_factor": False}])
def test_a_band_of_headroom_is_reached_by_several_knobs(starter, knobs):
    project = starter.changed(targets=(), players=starter.players[:1], nights=starter.nights[:2], tuning=knobs)
    proposal = tune(set_headroom_bands(project, "average", {2: (1.3, 1.6)}))
    assert 1.3 <= headroom_curve(proposal.project, starter.players[0], seed=UNSEEN_SEED)[1].value <= 1.6
    assert len(proposal.changes) >= 3
    assert_within_default_limits(project, proposal.project)


def test_a_locked_night_stays_and_a_limit_holds():
    project = set_headroom_bands(update_night(by_rule(), 0, locked=True), "ann", {1: (2.4, 2.8), 2: (30, 40)})
    proposal = tune(project)
    assert [(each.what, each.after) for each in proposal.changes] == [("night 2: hp factor", "0.334 ×")]
    assert [each.reason for each in proposal.outcomes] == [
        "It is out of reach: night 1 is locked.",
        "It is out of reach within the limits of this night's knobs: hp factor.",
    ]


def test_the_bonus_before_a_night_is_a_knob_once_allowed(starter):
    assert Knob.BONUS not in NightKnobs(starter, 2).reach
    allowed = starter.changed(tuning={"bonuses": True})
    assert [each.values for each in NightKnobs(allowed, 2).changes({Knob.BONUS: -1})] == [{("nights", 0, "bonus"): 37}]
    assert Knob.BONUS not in NightKnobs(update_night(allowed, 0, locked=True), 2).reach


def test_a_target_that_a_fit_gives_up_is_named():
    project = set_headroom_bands(by_rule(targets=[{"player": "ann", "night": 1, "min": 0.9}]), "ann", {1: (0.6, 0.8)})
    proposal = tune(project, only=project.targets[1:])
    assert proposal.remarks == ["'ann wins night 1' was met at 100%, and would be missed at 0%."]
    assert proposal.summary == "1 of 1 target met on fresh seeds, with 1 side effect."


def test_part_of_a_proposal_is_judged_for_itself():
    proposal = tune(set_headroom_bands(by_rule(), "ann", {1: (2.4, 2.8), 2: (2.4, 2.8)}))
    part = judge_part(proposal, proposal.changes[1:], Progress())
    assert [each.reason for each in part.outcomes] == ["It needs changes that are not accepted.", ""]


def test_of_two_bands_that_only_touch_the_later_is_tuned_for():
    targets = [{"min_headroom": 1, "max_headroom": 2}, {"min_headroom": 2, "max_headroom": 2.5}]
    proposal = tune(by_rule(targets=[{"player": "ann", "night": 1} | band for band in targets]))
    assert [each.reason for each in proposal.outcomes] == ["It contradicts target 2, which was tuned for instead.", ""]


def test_a_planner_is_fitted_on_replayed_defences_and_confirmed_on_other_plans():
    project = rat_nights(4, 4, towers=[BOW], siege=SIEGE, players=[{"id": "ann", "skill": 1}])
    (ann,) = project.players
    now = headroom_curve(project, ann)[1].value
    proposal = tune(set_headroom_bands(project, "ann", {2: (0.4 * now, 0.6 * now)}))
    assert [each.reason for each in proposal.outcomes] == [""]
    assert 0.4 <= headroom_curve(proposal.project, ann, seed=UNSEEN_SEED)[1].value / now <= 0.6
