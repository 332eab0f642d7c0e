import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spawnwright import floor_odds
from spawnwright.analysis.dungeon.compare import moved_floors
from spawnwright.analysis.dungeon.explain import explain
from spawnwright.analysis.dungeon.measures import archetypes_named
from spawnwright.analysis.dungeon.spread import difficulty_spread, stat_spread
from spawnwright.analysis.dungeon.weights import Share, solve_weights, with_weights
from spawnwright.edits.roster.archetypes import drop_tiers, write_out_inherited
from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.progress import Progress
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.errors import DesignError
from tests.strategies import projects
from tests.support import project_of

WOLF = {
    "id": "wolf",
    "role": "Brute",
    "tags": ["beast"],
    "spawn_max_floor": 4,
    "spawn_weight": 2,
    "spawn_shape": "rise",
}
RAT = {"id": "rat", "spawn_weight": 3, "difficulty_level": 10}


def test_the_arithmetic_lists_range_shape_bonuses_and_total():
    why = explain(project_of(WOLF, RAT), Yield("archetype", "wolf"), 2, Query("lair"))
    assert why.lines == [
        ("Floors 1–4: 2 × rise 0.5", "1"),
        ("Bonus in lair for role Brute", "+1"),
        ("Bonus in lair for tag beast", "+1"),
        ("Its weight", "3"),
        ("Total of 2 candidates", "6"),
        ("Probability", "50%"),
    ]


def test_out_of_depth_and_fallback_shares_are_named():
    project = project_of(
        {"id": "a", "spawn_max_floor": 1},
        {"id": "b", "tier": 1, "spawn_min_floor": 9, "spawn_max_floor": 9},
        out_of_depth={"chance": 0.1, "max_deeper": 1},
    )
    why = explain(project, Yield("archetype", "b"), 1, Query())
    assert why.lines[1:3] == [("Rolled to floor 2: 10% × 100%", "10%"), ("    The 'tier' fallback: plain weight", "1")]
    assert "floor 1 is outside 9" in why.shut_out


@pytest.mark.parametrize(
    ("fields", "floor", "query", "rule"),
    [
        ({}, 5, Query(), "floor 5 is outside 1–4"),
        ({"spawn_weight": 0}, 1, Query("lair"), "weight here is 0"),
        ({}, 1, Query(excluded_tags=("beast",)), "excluded tag 'beast'"),
        ({}, 1, Query(required_tags=("holy",)), "lacks the required tag 'holy'"),
        ({}, 1, Query(difficulty="own"), "difficulty, 50, is outside the range 1–25"),
        ({"spawn_conditions": {"required_room_tag": "lair"}}, 1, Query(), "another room"),
        ({"spawn_conditions": {"min_player_level": 3}}, 1, Query(player_level=2), "player level above 2"),
        ({"wanderer_only": True}, 1, Query(), "only as a wanderer"),
    ],
)
def test_a_zero_names_the_rule_that_shut_it_out(fields, floor, query, rule):
    why = explain(project_of(WOLF | fields, RAT), Yield("archetype", "wolf"), floor, query)
    assert why.probability == 0
    assert rule in why.shut_out


@given(projects(), st.sampled_from([Query(), Query("lair"), Query(difficulty="own")]))
def test_the_arithmetic_ends_at_the_plotted_odds(project, query):
    project = project.changed(packs=())
    plotted = odds_grid(project, query).odds
    for column, archetype in enumerate(project.archetypes):
        assert explain(project, Yield("archetype", archetype.id), project.floors, query).probability == pytest.approx(
            plotted[-1, column]
        )


@pytest.mark.parametrize(
    ("room", "share", "weight"), [(None, 0.2, 1.5), (None, 0, 0), ("lair", 0.5, 2), ("lair", 0.7, 10)]
)
def test_a_share_is_solved_for_its_weight(room, share, weight):
    # On floor 2 the wolf has half its weight, and 2 more in a lair, against the rat's 3.
    project = project_of(WOLF | {"spawn_weight": 7}, RAT)
    assert (
        with_weights(project, solve_weights(project, Share(archetypes_named(["wolf"]), 2, Query(room)), share))
        .archetypes[0]
        .spawn_weight
        == weight
    )


def test_solving_changes_only_the_range_that_covers_the_floor():
    project = project_of(WOLF | {"more_ranges": [{"min_floor": 7}]}, RAT)
    solved = with_weights(project, solve_weights(project, Share(archetypes_named(["wolf"]), 8, Query()), 0.25 * 2))
    assert (solved.archetypes[0].spawn_weight, solved.archetypes[0].more_ranges[0].weight) == (2, 3)
    assert floor_odds(solved, 8).odds["wolf"] == 0.5


@pytest.mark.parametrize(
    ("who", "floor", "room", "share", "reason"),
    [
        ("wolf", 5, None, 0.2, "floor 5 is outside 1–4"),
        ("wolf", 2, "lair", 0.2, "smallest weight gives 40%"),
        ("wolf", 2, None, 1, "No weight gives 100%"),
        ("rat", 5, None, 0.2, "any weight gives 100%"),
    ],
)
def test_a_share_that_no_weight_gives_says_why(who, floor, room, share, reason):
    with pytest.raises(DesignError, match=reason):
        solve_weights(project_of(WOLF, RAT), Share(archetypes_named([who]), floor, Query(room)), share)


def test_mean_and_spread_are_weighted_by_the_odds():
    project = project_of(
        {"id": "a", "difficulty_level": 50, "stats": {"xp": "10 * n"}}, RAT | {"stats": {"xp": 0}}, floors=2
    )
    odds = odds_grid(project).odds
    difficulty, xp = difficulty_spread(project, odds), stat_spread(project, odds, "xp", Progress())
    assert (difficulty.mean[0], difficulty.deviation[0]) == pytest.approx((20, 40 * np.sqrt(0.25 * 0.75)))
    assert xp.mean.tolist() == [2.5, 5]


def test_dropping_tiers_moves_odds_unless_their_values_are_written_out():
    project = project_of({"id": "a", "tier": 1}, RAT, floors=5)
    assert moved_floors(project, drop_tiers(write_out_inherited(project))) == []
    # Untiered it is difficulty 50, which leaves the own range of floors 1–3, and it no longer ends at floor 3.
    assert moved_floors(project, drop_tiers(project)) == [1, 2, 3, 4, 5]
