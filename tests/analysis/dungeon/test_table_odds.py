"""Why, shares, spreads and the pin, in named tables and with packs. Expected values are worked by hand."""

import random

import pytest

from spawnwright.analysis.dungeon.compare import aligned_odds
from spawnwright.analysis.dungeon.explain import explain, standing
from spawnwright.analysis.dungeon.measures import amount_of, chances_of_meeting, measured
from spawnwright.analysis.dungeon.pinned import Pin
from spawnwright.analysis.dungeon.spread import stat_spread, stats_in_use, uses_difficulty
from spawnwright.analysis.dungeon.weights import Share, solve_weights, with_weights
from spawnwright.analysis.targets import judge_targets
from spawnwright.analysis.tuning import tune
from spawnwright.engine.dungeon.floors import Query, odds_grid, table_for
from spawnwright.engine.progress import Progress
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from tests.engine.dungeon.random_tables import random_tables
from tests.support import project_of

RAT = Yield("archetype", "rat")
YAK = Yield("archetype", "yak")
SWARM = Yield("pack", "swarm")
LAIR = Query(table="lair")
PACK = {"id": "swarm", "members": [{"archetype": "rat", "count": 2, "max_count": 4}]}
VERMIN = {"id": "vermin", "entries": [{"archetype": "rat"}, {"archetype": "bat", "weight": 3}]}


def dungeon(*entries, targets=(), pack_share=0, **rules):
    roster = [{"id": name, "stats": {"xp": xp}} for name, xp in (("rat", 1), ("bat", 2), ("yak", 100))]
    tables = [{"id": "lair", "entries": list(entries), **rules}, VERMIN]
    return project_of(*roster, floors=3, packs=[PACK], tables=tables, targets=list(targets), pack_share=pack_share)


def solved(project, subject, share, query=LAIR):
    return solve_weights(project, Share([subject], 1, query), share)


def test_why_follows_a_nested_table_a_pack_and_best_of():
    entries = ({"archetype": "yak"}, {"pack": "swarm"}, {"table": "vermin", "weight": 2})
    project = dungeon(*entries, best_of={"stat": "xp", "draws": [0, 1]})
    # From the lowest up: rat 1/8, bat 3/8, swarm 1/4. Kept of two: (1/8)² + (3/4)² − (1/2)² = 21/64.
    assert [(step.strip(), value) for step, value in explain(project, RAT, 1, LAIR).lines] == [
        ("Pack swarm", "1"),
        ("Floors 1+: 1 × flat 1", "1"),
        ("Table vermin", "2"),
        ("Floors 1+: 2 × flat 1", "2"),
        ("Total of 3 candidates", "4"),
        ("Through vermin: 50% × 25%", "12.5%"),
        ("Floors 1+: 1 × flat 1", "1"),
        ("Its weight", "1"),
        ("Total of 2 candidates", "4"),
        ("In one draw", "37.5%"),
        ("Best of up to 2 by xp", "32.8%"),
        ("Probability", "32.8%"),
    ]


@pytest.mark.parametrize(("mark", "first", "chance"), [("never", 1, 0.4), ("not_early", 2, 0)])
def test_why_names_a_mark_that_the_roll_obeys(mark, first, chance):
    entries = ({"archetype": "rat"}, {"archetype": "yak", "min_floor": first, "out_of_depth": mark})
    why = explain(dungeon(*entries, out_of_depth={"chance": 0.2, "max_deeper": 1}), YAK, 1, LAIR)
    assert why.probability == pytest.approx(chance)
    assert any(f"marked {mark.replace('_', ' ')}" in step for step, _ in why.lines)


def test_why_counts_the_pack_share_of_the_main_table():
    assert explain(dungeon(pack_share=0.25), RAT, 1, Query()).lines[-4:] == [
        ("Pack share", "25%"),
        ("Not a pack: 75% × 33.3%", "25%"),
        ("Pack swarm: 25% × 100%", "25%"),
        ("Probability", "50%"),
    ]


@pytest.mark.parametrize(
    ("subject", "query", "reason"),
    [
        (YAK, LAIR, "No entry of 'lair' brings it"),
        (RAT, LAIR, "floor 1 is outside -2–0"),
        (SWARM, Query(), "The pack share is 0"),
    ],
)
def test_why_not_in_a_named_table_or_for_a_pack(subject, query, reason):
    project = dungeon({"pack": "swarm", "min_floor": -2, "max_floor": 0})
    assert reason in explain(project, subject, 1, query).shut_out


@pytest.mark.parametrize("seed", range(20))
def test_why_ends_at_the_plotted_odds_in_any_table(seed):
    project = Project.from_data(random_tables(random.Random(seed)))
    subjects = [Yield("archetype", each.id) for each in project.archetypes]
    for table in (None, *(each.id for each in project.tables)):
        query = Query("lair", table=table)
        grid = table_for(project, 2, query).grid
        plotted = [amount_of(project, measured(grid, "picks"), [each])[0] for each in subjects]
        assert chances_of_meeting(project, grid).tolist() == pytest.approx(plotted)
        for subject in [*subjects, *(Yield("pack", each.id) for each in project.packs)]:
            why = explain(project, subject, 2, query)
            assert why.probability == pytest.approx(amount_of(project, measured(grid, "picks"), [subject])[0])


def test_rank_and_rivals_differ_between_picks_and_heads():
    project = dungeon(
        {"archetype": "yak", "weight": 5}, {"archetype": "bat", "weight": 3}, {"pack": "swarm", "weight": 2}
    )
    grid = table_for(project, 1, LAIR).grid
    by_picks = standing(project, grid, RAT, "picks")
    assert (by_picks.rank, by_picks.among, by_picks.above.who.id, by_picks.below) == (3, 3, "bat", None)
    by_heads = standing(project, grid, RAT, "heads")
    assert (by_heads.rank, by_heads.above, by_heads.below) == (1, None, (YAK, 0.5))


@pytest.mark.parametrize(
    ("entry", "subject", "share", "place", "weight"),
    [
        ({"archetype": "rat"}, RAT, 0.75, ("tables", 0, "entries", 1, "weight"), 3),
        ({"pack": "swarm"}, RAT, 0.2, ("tables", 0, "entries", 1, "weight"), 0.25),
        ({"pack": "swarm"}, SWARM, 0.2, ("tables", 0, "entries", 1, "weight"), 0.25),
        ({"table": "vermin"}, RAT, 0.25, ("tables", 1, "entries", 0, "weight"), 3),
    ],
)
def test_a_share_is_solved_through_whatever_brings_the_subject(entry, subject, share, place, weight):
    project = dungeon({"archetype": "yak"}, entry)
    assert solved(project, subject, share) == {place: weight}
    assert with_weights(project, {place: weight}).at(place) == weight


def test_a_bag_gets_the_nearest_whole_copies():
    project = dungeon({"archetype": "yak", "weight": 5}, {"archetype": "rat"}, draw="bag")
    assert list(solved(project, RAT, 0.3).values()) == [2]  # 2/7, where 3/8 is further off
    with pytest.raises(DesignError, match="one copy"):
        solved(project, RAT, 0.01)


def test_make_this_and_a_target_both_count_the_pack_share():
    project = dungeon(pack_share=0.5, targets=[{"archetype": "yak", "floor": 1}])
    assert list(solved(project, YAK, 0.25, Query()).values()) == [2]
    assert judge_targets(project)[0].value == pytest.approx(0.5 / 3)


def test_a_share_target_in_a_named_table_is_tuned_there():
    target = {"archetype": "rat", "floor": 1, "table": "lair", "min": 0.7, "max": 0.8}
    project = dungeon({"archetype": "yak"}, {"pack": "swarm"}, targets=[target])
    assert judge_targets(project)[0].value == 0.5
    tuned = tune(project).project
    yak, swarm = (entry.weight for entry in tuned.tables[0].entries)
    assert 0.7 <= swarm / (yak + swarm) <= 0.8
    assert tuned.archetypes == project.archetypes


def test_a_target_on_a_missing_table_cannot_be_measured():
    verdict = judge_targets(dungeon(targets=[{"archetype": "rat", "floor": 1, "table": "moon"}]))[0]
    assert "no table 'moon'" in verdict.trouble


def test_a_stat_is_summed_over_a_pick_and_its_band_stays_above_zero():
    project = dungeon({"archetype": "yak"}, {"pack": "swarm", "weight": 9})
    grid = odds_grid(project, LAIR)
    per_pick = stat_spread(project, measured(grid, "picks"), "xp", Progress())
    assert per_pick.mean[0] == pytest.approx(12.7)
    assert per_pick.deviation[0] ** 2 == pytest.approx(1000 + 0.9 * 29 / 3 - 12.7**2)
    assert per_pick.low[0] == 0
    assert stat_spread(project, grid.heads, "xp", Progress()).mean[0] == pytest.approx(12.7 / 2.8)


def test_a_game_is_offered_only_the_figures_that_it_uses():
    assert (uses_difficulty(dungeon()), stats_in_use(dungeon())) == (False, ["xp"])
    assert uses_difficulty(project_of({"id": "rat", "tier": 1}))


def test_pinned_odds_follow_a_deletion_and_a_rename():
    project = project_of(*({"id": name, "spawn_weight": w} for name, w in zip("abc", (1, 2, 7), strict=True)), floors=1)
    a, b, c = project.archetypes
    renamed = project.changed(archetypes=(b.changed(id="z"), c))
    assert aligned_odds(project, odds_grid(project).odds, renamed).tolist() == [[0.2, 0.7]]

    pin = Pin(project)
    steps = [
        ((b, c), [0.2, 0.7]),
        ((a, b, c), [0.1, 0.2, 0.7]),  # undone
        ((b, c), [0.2, 0.7]),
        ((b.changed(spawn_weight=5), c), [0.2, 0.7]),
        ((b.changed(id="a", spawn_weight=5), c), [0.2, 0.7]),  # it takes the name of the deleted one
    ]
    for archetypes, expected in steps:
        pin.follow(project.changed(archetypes=archetypes))
        assert pin.values(Query(), "picks").tolist() == [expected]


def test_a_target_out_of_reach_is_explained_in_its_own_table():
    target = {"archetype": "bat", "floor": 1, "table": "lair", "min": 0.2, "max": 0.3}
    (outcome,) = tune(dungeon({"archetype": "yak"}, targets=[target])).outcomes
    assert "No entry of 'lair' brings it" in outcome.reason
