import pytest

from spawnwright.analysis.dungeon.danger import table_danger
from spawnwright.analysis.dungeon.danger_settings import with_fitted_danger
from spawnwright.engine.progress import Progress
from tests.support import project_of


def fitted(*archetypes, **fields):
    return with_fitted_danger(project_of(*archetypes, floors=6, **fields), Progress())


def test_an_even_dungeon_gives_a_level_a_floor_and_a_tenth_to_spare():
    project = fitted({"id": "rat", "stats": {"hp": "10 * n", "xp": "100 * n"}})
    assert (project.danger.xp_to_level_up, project.danger.can_handle) == ("90 * n", "11 * n")
    assert [floor.level for floor in table_danger(project).floors] == [1, 2, 3, 4, 5, 6]


def test_a_boss_does_not_bend_the_curve_that_it_is_held_against():
    boss = {"id": "boss", "spawn_weight": 0, "stats": {"hp": 500, "xp": 0}}
    guaranteed = [{"archetype": "boss", "min_floor": 4, "max_floor": 4}]
    project = fitted(
        {"id": "rat", "stats": {"hp": "10 * n", "xp": "100 * n"}}, boss, population={"guaranteed": guaranteed}
    )
    assert project.danger.can_handle == "11 * n"
    assert table_danger(project).first_outrun.number == 4


def test_a_floor_that_is_a_little_worse_than_the_rest_is_not_blamed():
    """Floor 2 has 25 hp for the 20 of the line, so the line rises to 1.1 × 12.5."""
    project = fitted({"id": "rat", "stats": {"hp": "25 if n == 2 else 10 * n", "xp": "100 * n"}})
    assert project.danger.can_handle == "14 * n"
    assert table_danger(project).first_outrun is None


@pytest.mark.parametrize(
    ("rat", "bat", "stat", "formula", "xp_stat"),
    [
        ({"Damage": 2, "EXP": 3}, {"Damage": 1}, "threat", "hp * Damage", "EXP"),
        ({"attack": 2}, {}, "hp", 5, "hp"),  # a bat has no attack, so the formula would fail
        ({"danger": 2, "attack": 1}, {"attack": 1}, "danger", None, "danger"),
    ],
)
def test_the_stats_are_those_that_the_roster_has(rat, bat, stat, formula, xp_stat):
    potion = {"id": "potion", "item": True}
    project = fitted({"id": "rat", "stats": rat}, {"id": "bat", "stats": bat}, potion, default_stats={"hp": 5})
    assert (project.danger.stat, project.danger.xp_stat) == (stat, xp_stat)
    assert project.default_stats.get(stat) == formula
