"""Edits of levels and modes, and edits of what they share."""

import json
import random

import pytest

from spawnwright import SpawnwrightError
from spawnwright.edits import levels
from spawnwright.edits.nights.rules import copy_nights
from spawnwright.edits.roster.archetypes import delete_archetypes, rename_archetype
from spawnwright.edits.roster.stats import rename_stat
from spawnwright.edits.roster.tags import delete_tag, rename_tag
from spawnwright.edits.siege.players import delete_player, rename_player
from spawnwright.edits.siege.towers import delete_tower, rename_tower
from spawnwright.edits.tables import delete_tables, rename_table
from spawnwright.model.project import Project
from spawnwright.model.references import archetype_uses, uses_in_game
from tests.model.test_levels import GAME, saved


@pytest.fixture
def meadow():
    return Project.from_file_data(GAME)


def ids(project, section):
    return [each["id"] for each in saved(project)[section]]


def target_modes(project):
    return [target.get("mode") for target in saved(project)["levels"][1].get("targets", [])]


def test_levels_are_added_copied_moved_and_deleted_and_the_view_follows(meadow):
    added = levels.add_level(meadow.showing("meadow", "hard"), "The Ford")
    assert (added.ids, saved(added)["levels"][2]) == (("the_ford", "hard"), {"id": "the_ford", "name": "The Ford"})
    copied = levels.duplicate_level(added.showing("pass", "hard"))
    assert saved(copied)["levels"][2] == GAME["levels"][1] | {"id": "pass_2"}
    moved = levels.move_level(copied, 0)
    assert (moved.level.id, ids(moved, "levels")) == ("pass_2", ["pass_2", "meadow", "pass", "the_ford"])
    deleted = levels.delete_level(moved)
    assert (deleted.level.id, saved(deleted)) == ("meadow", saved(added))


def test_a_second_level_leaves_the_first_as_it_was(starter):
    two = levels.add_level(starter)
    assert (ids(two, "levels"), two.night_count) == (["main", "level_2"], 0)
    assert saved(levels.delete_level(two)) == saved(starter)
    assert saved(levels.delete_mode(levels.add_mode(starter, "Hard"))) == saved(starter)


def test_an_id_that_is_taken_and_deleting_the_last_are_refused(meadow, starter):
    with pytest.raises(SpawnwrightError, match="another level is already called 'Pass'"):
        levels.update_level(meadow, id="Pass")
    with pytest.raises(SpawnwrightError, match="another mode is already called 'hard'"):
        levels.update_mode(meadow, id="hard")
    with pytest.raises(SpawnwrightError, match="only level"):
        levels.delete_level(starter)
    with pytest.raises(SpawnwrightError, match="only mode"):
        levels.delete_mode(starter)


def test_targets_stay_with_their_mode(meadow):
    hard = meadow.showing("meadow", "hard")
    assert target_modes(levels.update_mode(hard, id="brutal")) == [None, "brutal"]
    assert target_modes(levels.update_mode(meadow, id="usual")) == [None, "hard"]
    assert target_modes(levels.move_mode(hard, 0)) == ["normal", "hard"]
    assert target_modes(levels.duplicate_mode(hard)) == [None, "hard"]
    assert saved(levels.delete_mode(hard))["levels"][1]["targets"] == GAME["levels"][1]["targets"][:1]
    assert saved(levels.delete_mode(meadow))["levels"][1]["targets"] == GAME["levels"][1]["targets"][1:]


def test_dropping_overrides_uncovers_the_levels_rule_and_then_the_games(meadow):
    once = levels.drop_override(meadow.showing("pass", "hard"), "hearts")
    assert (once.siege.hearts, levels.drop_override(once, "hearts").siege.hearts) == (15, 20)
    assert levels.set_level_rule(meadow, "wall_cost", 0).siege.wall_cost == 0


def test_a_level_with_every_tower_lists_none(meadow):
    assert saved(levels.set_level_towers(meadow, {"mortar", "arrow"}))["levels"][0]["towers"] == ["arrow", "mortar"]
    assert levels.set_level_towers(meadow, ()).towers_here == ()
    every = levels.set_level_towers(meadow.showing("pass", None), {"arrow", "ballista", "mortar"})
    assert "towers" not in saved(every)["levels"][1]


def test_one_tower_gone_and_another_added_is_no_rename(meadow):
    view = meadow.showing("pass", None)
    swapped = view.changed(towers=[view.towers[0].changed(upgrades_to=None), {"id": "frost"}, view.towers[2]])
    assert saved(swapped)["levels"][1]["towers"] == ["arrow", "mortar", "frost"]


def test_a_copied_night_takes_along_what_the_campaign_gave_it():
    rule = {"steps": [{"spawn": "rat", "count": "2 * n"}]}
    campaign = {"nights": 3, "bonus": "10 * n", "hp_factor": "n", "rules": [rule]}
    game = GAME | {"levels": [{"id": "meadow", "campaign": campaign}, GAME["levels"][1]]}
    copied = copy_nights(Project.from_file_data(game).showing("meadow", "hard"), [2], "pass")
    night = {"bonus": 30, "hp_factor": 3, "groups": [{"steps": [{"spawn": "rat", "count": 6}]}]}
    assert (copied.ids, saved(copied)["levels"][1]["nights"][2:]) == (("pass", "hard"), [night])
    assert saved(copied)["levels"][0] == game["levels"][0]


def test_uses_are_counted_in_every_level(meadow):
    assert [use.where for use in uses_in_game(meadow, archetype_uses)] == [
        "level meadow, night 1, group 1, step 1",
        "level pass, night 1, group 1, step 1",
        "level pass, night 2, group 1, step 1",
    ]


def random_game(rng):
    """Each shared name ends in a digit and is part of no other word, so that replacing text renames it."""

    def name(stem):
        return f"{stem}{rng.randrange(2)}"

    def group():
        spawn = {"spawn": name("foe"), "count": 2, "stats": {name("stat"): 1}}
        draw = {"draw": 1, "table": name("list"), rng.choice(["required_tags", "excluded_tags"]): [name("tag")]}
        return {"steps": [spawn, {"repeat": 2, "steps": [draw]}]}

    def some(**parts):
        return {key: part for key, part in parts.items() if rng.random() < 0.7}

    def hit():
        return {"hit": f"damage - {name('stat')}"}

    def level(index):
        return {"id": f"level{index}"} | some(
            nights=[{"plan": {name("foe"): 2}, "groups": [group()]}],
            campaign={"nights": 2, "rules": [group()]},
            siege=hit(),
            towers=rng.sample(["gun0", "gun1"], rng.randint(1, 2)),
            builds={name("who"): [{"action": "tower", "tower": name("gun"), "x": 1, "y": 1}]},
            targets=[{"min": 0.5, "player": name("who"), "night": 1, "mode": "hard"}],
        )

    return {
        "format_version": 3,
        "archetypes": [{"id": f"foe{at}", "tags": [f"tag{at}"], "stats": {f"stat{at}": 1}} for at in range(2)],
        "tables": [{"id": f"list{at}", "entries": [{"archetype": name("foe")}]} for at in range(2)],
        "towers": [{"id": f"gun{at}", "against": {name("tag"): 2}} for at in range(2)],
        "siege": hit(),
        "players": [{"id": f"who{at}", "limits": {name("gun"): 1}} for at in range(2)],
        "modes": [{"id": mode} | some(stats={name("stat"): 2}, siege=hit()) for mode in ("normal", "hard")],
        "levels": [level(index) for index in range(rng.randint(1, 3))],
    }


RENAMES = {
    "foe0": lambda project: rename_archetype(project, "foe0", "fresh"),
    "gun0": lambda project: rename_tower(project, 0, "fresh"),
    "tag0": lambda project: rename_tag(project, "tag0", "fresh"),
    "stat0": lambda project: rename_stat(project, "stat0", "fresh"),
    "list0": lambda project: rename_table(project, "list0", "fresh"),
    "who0": lambda project: rename_player(project, 0, "fresh"),
}
DELETIONS = {
    "foe0": lambda project: delete_archetypes(project, ["foe0"]),
    "gun0": lambda project: delete_tower(project, 0),
    "tag0": lambda project: delete_tag(project, "tag0"),
    "list0": lambda project: delete_tables(project, ["list0"]),
    "who0": lambda project: delete_player(project, 0),
}


@pytest.mark.parametrize("seed", range(25))
def test_renames_and_deletions_reach_the_whole_game_from_any_view(seed):
    rng = random.Random(seed)
    game = random_game(rng)
    first = Project.from_file_data(game)
    view = first.showing(rng.choice(game["levels"])["id"], rng.choice(game["modes"])["id"])
    for old, rename in RENAMES.items():
        assert saved(rename(view)) == json.loads(json.dumps(game).replace(old, "fresh")), old
    for old, delete in DELETIONS.items():
        after = saved(delete(view))
        assert old not in json.dumps(after)
        assert after == saved(delete(first))
        assert after["modes"] == game["modes"]
        assert [level.get("siege") for level in after["levels"]] == [level.get("siege") for level in game["levels"]]
