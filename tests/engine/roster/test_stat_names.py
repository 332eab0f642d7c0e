import random

from spawnwright import Project
from spawnwright.engine.roster.stat_names import given_stat_names, stat_names


def with_stats(project, all_stats):
    """Archetypes whose stats stay as they were stay the same objects, as after an edit."""
    kept = {(each.id, *each.stats.items()): each for each in project.archetypes}
    wanted = [{"id": f"m{number}", "stats": stats} for number, stats in enumerate(all_stats)]
    return project.changed(archetypes=tuple(kept.get((each["id"], *each["stats"].items()), each) for each in wanted))


def test_the_defaults_come_first_and_then_the_roster_in_order():
    project = Project.from_data({"format_version": 2})
    project = with_stats(project, [{"xp": 1, "hp": 2}, {"armour": 3, "xp": 4}])
    assert given_stat_names(project) == ("xp", "hp", "armour")
    assert stat_names(project) == [*project.default_stats, "xp", "armour"]


def test_the_names_follow_any_run_of_edits():
    dice = random.Random(1)
    project = Project.from_data({"format_version": 2})
    all_stats = [{}]
    for _ in range(300):
        stats = {name: dice.randint(1, 2) for name in dice.sample(["xp", "hp", "armour"], dice.randint(0, 3))}
        at = dice.randrange(min(3, len(all_stats) + 1))
        all_stats[at : at + dice.choice([1, 1, 1, 2])] = [stats]
        project = with_stats(project, all_stats)
        listed = [name for each in all_stats for name in each]
        assert list(given_stat_names(project)) == sorted(set(listed), key=listed.index)
