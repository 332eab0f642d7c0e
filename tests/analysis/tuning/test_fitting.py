"""Fit, mostly against the princess alone, who needs no plan."""

import random
from itertools import pairwise

import pytest

from spawnwright.analysis.siege.batch import simulate
from spawnwright.analysis.siege.headroom import headroom_curve
from spawnwright.analysis.tuning import tune, tune_game
from spawnwright.analysis.tuning.fitting import fit
from spawnwright.analysis.tuning.proposal import judge_part
from spawnwright.edits.levels import duplicate_level
from spawnwright.edits.nights.nights import update_night
from spawnwright.edits.roster.archetypes import delete_archetypes, rename_archetype
from spawnwright.edits.targets import drop_target, set_headroom_bands
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.engine.progress import CancelledError, Progress
from spawnwright.engine.roster.stats import night_hp_factor
from spawnwright.model.nights import UNWRITTEN
from spawnwright.model.project import view
from tests.analysis.siege.test_demands import BOW, SIEGE
from tests.rat_nights import rat_nights
from tests.support import project_of

UNSEEN_SEED = 987_654
ORC = {"id": "orc", "stats": {"hp": 10, "speed": 2, "gold": 0}}
KING = {"id": "king", "stats": {"hp": 12, "speed": 2, "gold": 0}}
PRINCESS = {"starting_gold": 0, "princess_damage": 1, "princess_cooldown": 0.1}
ONE_HEART = PRINCESS | {"hearts": 1}


def siege(*nights, **sections):
    """She takes 10 hp a second, so ten orcs two seconds apart have a headroom near 2."""
    sections = {"players": [{"id": "ann"}], "siege": PRINCESS} | sections
    return project_of(ORC, KING, nights=list(nights), **sections)


def night(orcs=10, *more, delay=2, **fields):
    return {"groups": [{"delay": delay, "steps": [{"spawn": "orc", "count": orcs}, *more]}], **fields}


def by_rule(*more, **sections):
    return siege(campaign={"nights": 4, "rules": night(10, *more)["groups"]}, **sections)


def headrooms(project, seed=UNSEEN_SEED):
    return [each.value for each in headroom_curve(project, project.players[0], seed=seed, runs=16)]


def aimed(project, factors):
    """Bands of ±10% about so many times the headroom that each night has."""
    now = headrooms(project)
    bands = {
        number: (now[number - 1] * factor / 1.1, now[number - 1] * factor * 1.1) for number, factor in factors.items()
    }
    return set_headroom_bands(project, project.players[0].id, bands)


def reasons(proposal):
    return [each.reason for each in proposal.outcomes]


def hp_factors(project):
    return [night_hp_factor(project, number) for number in range(1, project.night_count + 1)]


def is_round(value):
    return value == round(round(value * 20) / 20, 2)


def test_counts_and_timing_go_before_hp():
    proposal = fit(aimed(siege(night()), {1: 0.8}))
    assert reasons(proposal) == [""]
    assert {each.what for each in proposal.changes} == {"night 1: count of orc", "night 1, group 1: delay"}


def test_a_night_by_rule_gets_factors_and_keeps_its_rules():
    project = aimed(by_rule(), {3: 0.75})
    proposal = fit(project)
    first, second, third = proposal.project.nights
    assert (first, second, third.groups, third.hp_factor) == (UNWRITTEN, UNWRITTEN, (), None)
    assert third.count_factor > 1 > third.delay_factor
    assert proposal.project.campaign == project.campaign
    assert project.targets[0].min <= headrooms(proposal.project)[2] <= project.targets[0].max


@pytest.mark.parametrize("seed", range(4))
def test_any_fit_keeps_the_rules_of_taste_and_the_limits(seed):
    rng = random.Random(seed)
    factors = sorted(round(rng.uniform(0.8, 1.6), 3) for _ in range(4))
    kings = [rng.choice((1, 2)) for _ in factors]
    nights = [
        night(rng.randint(3, 14), {"spawn": "king", "count": count}, delay=rng.choice((1.37, 2)), hp_factor=factor)
        for factor, count in zip(factors, kings, strict=True)
    ]
    base = aimed(siege(*nights), {number: rng.choice((0.3, 0.6, 1, 1.6, 3)) for number in range(1, 5)})
    proposal = fit(base)
    assert proposal.changes
    assert all(first <= second for first, second in pairwise(hp_factors(proposal.project)))
    for old, new, count in zip(base.nights, proposal.project.nights, kings, strict=True):
        before, after = old.groups[0], new.groups[0]
        assert after.steps[1].count == count
        assert abs(after.steps[0].count - before.steps[0].count) <= max(2, before.steps[0].count / 2)
        assert after.delay == before.delay or (is_round(after.delay) and 1 / 2 <= after.delay / before.delay <= 2)
        assert new.hp_factor == old.hp_factor or (
            is_round(new.hp_factor) and 1 / 3 <= new.hp_factor / old.hp_factor <= 3
        )
    assert not any(each.before.met and each.reason for each in proposal.outcomes)


def test_earlier_nights_give_up_hp_for_a_later_one_that_needs_less():
    lone_king = {"groups": [{"steps": [{"spawn": "king"}, {"spawn": "orc"}], "delay": 9}]}
    proposal = fit(aimed(siege(night(), night(), lone_king, siege=ONE_HEART), {1: 1, 2: 1, 3: 1.4}))
    assert reasons(proposal) == [""] * 3
    assert hp_factors(proposal.project)[0] <= hp_factors(proposal.project)[2] < 0.8


def test_hp_that_fell_before_may_still_fall():
    project = siege(night(2, hp_factor=2), night(2, hp_factor=1.5), siege=ONE_HEART)
    assert hp_factors(fit(aimed(project, {2: 2})).project) == [2, pytest.approx(0.75, abs=0.06)]


def test_a_count_factor_leaves_a_count_of_two_alone():
    project = by_rule({"spawn": "king", "count": 2}, tuning={"delays": False})
    proposal = fit(aimed(project.with_value(("campaign", "rules", 0, "delay"), 0.5), {2: 3}))
    assert night_schedule(proposal.project, 2).totals == {"orc": 8, "king": 2}  # at 0.7 there would be one king
    assert "a count factor would change a count of 2" in reasons(proposal)[0]
    assert "less hp would make it fall from night 1 to night 2" in reasons(proposal)[0]


def test_a_locked_enemy_keeps_its_count_timing_and_hp():
    kings = {"delay": 3, "steps": [{"spawn": "king", "count": 5}]}
    project = siege({"groups": [*night()["groups"], kings]}, tuning={"locked_archetypes": ["king"]})
    proposal = fit(aimed(project, {1: 0.1}))
    assert (proposal.project.nights[0].groups[1], proposal.project.nights[0].hp_factor) == (
        project.nights[0].groups[1],
        1,
    )
    assert proposal.project.nights[0].groups[0].steps[0].count == 15
    assert "the hp factor would change king, which is locked" in reasons(proposal)[0]
    assert rename_archetype(project, "king", "queen").tuning.locked_archetypes == ("queen",)
    assert delete_archetypes(project, ["king"]).tuning.locked_archetypes == ()


def test_what_stands_in_the_way_is_named_with_the_limit_to_widen():
    project = update_night(siege(night(), night(), tuning={"hp_factor": False}), 0, locked=True)
    locked, limited = fit(aimed(project, {1: 0.5, 2: 0.2})).outcomes
    assert (locked.reason, locked.goal.offer.values) == ("Night 1 is locked.", {("nights", 0, "locked"): False})
    assert limited.reason == (
        "Night 2 stays too easy: counts are at their limit of 50%; delays are at their limit of 2×; "
        "the hp factor may not change."
    )
    assert limited.goal.offer.values == {("tuning", "count_limit"): 0.75}


def test_a_met_target_is_kept_until_it_is_dropped():
    project = aimed(siege(night(), targets=[{"player": "ann", "night": 1, "min": 0.9}]), {1: 0.35})
    proposal = fit(project)
    assert reasons(proposal) == ["", "It conflicts with 'ann wins night 1', which is met."]
    assert reasons(fit(drop_target(project, proposal.outcomes[1].goal.offer.drops.target))) == [""]


def test_where_hearts_carry_over_the_night_that_costs_them_is_left_alone():
    rules = ONE_HEART | {"hearts_carry": True}
    project = siege(
        night(delay=0.5), night(), night(), siege=rules, targets=[{"player": "ann", "night": 3, "max": 0.1}]
    )
    proposal = fit(aimed(project, {1: 2.5, 2: 0.8}))
    assert proposal.project.night(1) == project.night(1)
    conflict = "It conflicts with 'ann wins night 3', which is met. To keep that, Fit leaves night 1 alone."
    assert reasons(proposal) == ["", conflict, ""]


def test_a_met_target_of_another_mode_is_kept():
    game = siege(night()).game.changed(modes=[{"id": "normal"}, {"id": "hard", "stats": {"hp": 1.6}}])
    hard = view(game, None, "hard").changed(targets=[{"player": "ann", "night": 1, "min": 0.9}])
    proposal = fit(aimed(hard.showing(None, "normal"), {1: 0.6}))
    assert reasons(proposal) == ["It conflicts with 'ann wins night 1 in hard', which is met.", ""]


def test_a_met_plan_follows_the_counts():
    tuned = fit(aimed(siege(night(plan={"orc": 10})), {1: 0.7})).project
    assert tuned.nights[0].plan == {"orc": tuned.nights[0].groups[0].steps[0].count} != {"orc": 10}


def test_a_campaign_that_meets_its_targets_is_left_as_it_is():
    assert fit(aimed(by_rule(), {1: 1, 2: 1.05})).changes == []


def test_part_of_a_proposal_is_judged_for_itself_and_a_fall_of_hp_is_told():
    proposal = fit(aimed(siege(night(2), night(2), siege=ONE_HEART), {1: 0.5, 2: 0.5}))
    part = judge_part(proposal, [each for each in proposal.changes if each.night == 1], Progress())
    assert reasons(part) == ["", "It needs changes that are not accepted."]
    assert part.remarks == [
        f"The hp of orc would fall from {hp_factors(part.project)[0] * 10:g} on night 1 to 10 on night 2."
    ]


def test_of_two_bands_that_only_touch_the_later_is_tuned_for():
    targets = [{"min_headroom": 1, "max_headroom": 2}, {"min_headroom": 2, "max_headroom": 2.5}]
    proposal = fit(siege(night(), targets=[{"player": "ann", "night": 1} | band for band in targets]))
    assert reasons(proposal) == ["It contradicts target 2, which was tuned for instead.", ""]


@pytest.mark.slow
def test_bands_of_win_rate_are_met_on_runs_never_seen_and_the_cost_to_others_is_told():
    bands = {1: (0.75, 0.95), 2: (0.3, 0.5)}
    targets = [{"player": "ann", "night": number, "min": low, "max": high} for number, (low, high) in bands.items()]
    players = [{"id": "ann", "shot_chance": 0.7}, {"id": "bob", "shot_chance": 0.5}]
    proposal = tune(siege(night(), night(), players=players, targets=targets))
    rates = [each.win_rate for each in simulate(proposal.project, proposal.project.players[0], seed=UNSEEN_SEED).nights]
    assert all(low <= rates[number - 1] <= high for number, (low, high) in bands.items())
    assert len(proposal.effects) == 2 * 2
    assert [remark[:26] for remark in proposal.remarks] == ["The win rate of bob falls "]


def test_the_bonus_before_a_night_is_the_last_resort_once_allowed():
    only_bonuses = {"counts": False, "delays": False, "hp_factor": False, "bonuses": True}
    ann = {"id": "ann", "builds": [{"action": "tower", "tower": "turret", "x": 10, "y": 5}]}
    project = siege(night(bonus=12), night(), players=[ann], tuning=only_bonuses)  # a turret costs 15
    project = set_headroom_bands(project, "ann", {2: (1.05 * headrooms(project)[1], 64)})
    assert [(each.what, each.after) for each in fit(project).changes] == [("night 1: bonus", "15 gold")]


@pytest.mark.slow
def test_a_planner_is_confirmed_on_other_plans():
    project = aimed(rat_nights(4, 4, towers=[BOW], siege=SIEGE, players=[{"id": "ann", "skill": 1}]), {2: 0.5})
    proposal = fit(project)
    assert reasons(proposal) == [""]
    assert project.targets[0].min <= headrooms(proposal.project)[1] <= project.targets[0].max


def test_tune_covers_every_level():
    project = duplicate_level(aimed(siege(night()), {1: 0.7}))
    proposals = tune_game(project, Progress())
    assert [(each.base.level.id, reasons(each)) for each in proposals] == [
        (each.id, [""]) for each in project.game.levels
    ]
    assert all(level.nights != project.nights for level in proposals[-1].project.game.levels)


def test_a_fit_reports_on_itself_and_can_be_cancelled():
    progress = Progress(lambda done, doing: progress.cancel() if doing == "Fitting night 2" else None)
    with pytest.raises(CancelledError):
        fit(aimed(by_rule(), {1: 0.7, 2: 0.7}), progress)
