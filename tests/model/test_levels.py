"""A game seen one level and one mode at a time, and edits put back into it."""

import json

import pytest

from spawnwright import SpawnwrightError, load_project, stats_at
from spawnwright.edits.nights.nights import insert_night
from spawnwright.edits.roster.archetypes import delete_archetypes, rename_archetype
from spawnwright.edits.roster.stats import rename_stat
from spawnwright.edits.siege.players import delete_player, rename_player
from spawnwright.edits.siege.towers import add_tower, delete_tower, rename_tower
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.engine.roster.stats import night_stats
from spawnwright.model.project import Project
from spawnwright.storage.project.project_file import project_bytes

RATS = {"hp_factor": 2, "groups": [{"steps": [{"spawn": "rat", "count": 4, "stats": {"armour": 1}}]}]}
GAME = {
    "format_version": 3,
    "archetypes": [{"id": "rat", "stats": {"hp": 10, "armour": 2}}, {"id": "bat"}],
    "towers": [{"id": "arrow", "upgrades_to": "ballista"}, {"id": "ballista", "upgrade_only": True}, {"id": "mortar"}],
    "siege": {"hit": "damage - armour", "hearts": 20, "hearts_carry": True},
    "players": [{"id": "average", "skill": 0.6}],
    "modes": [{"id": "normal"}, {"id": "hard", "stats": {"hp": 1.25, "armour": 2}, "siege": {"hearts": 10}}],
    "levels": [
        {"id": "meadow", "nights": [RATS], "siege": {"starting_gold": 120, "hearts_carry": False}},
        {
            "id": "pass",
            "nights": [RATS, RATS],
            "siege": {"hearts": 15, "hit": "damage / armour"},
            "towers": ["arrow", "mortar"],
            "builds": {"average": [{"action": "tower", "tower": "mortar", "x": 1, "y": 1}]},
            "targets": [
                {"min": 0.5, "player": "average", "night": 2},
                {"max": 0.5, "player": "average", "night": 2, "mode": "hard"},
            ],
        },
    ],
    "studio": "ours",
}


@pytest.fixture
def meadow():
    return Project.from_file_data(GAME)


def saved(project):
    return json.loads(project_bytes(project))


def test_a_view_has_the_rules_of_the_game_then_the_level_then_the_mode(meadow):
    assert (meadow.siege.starting_gold, meadow.siege.hearts, meadow.siege.hearts_carry) == (120, 20, False)
    assert meadow.showing("pass", "normal").siege.hearts == 15
    assert meadow.showing("pass", "hard").siege.hearts == 10
    assert meadow.showing("pass", "hard") is meadow.showing("pass", "hard")


def test_a_mode_comes_after_the_hp_factor_and_a_steps_stats(meadow):
    hard = meadow.showing("meadow", "hard")
    stats = night_stats(hard, hard.archetypes[0], 1, (("armour", 1),))
    assert (stats["hp"], stats["armour"]) == (25, 2)
    assert stats_at(hard, hard.archetypes[0], 1)["hp"] == 12.5


@pytest.mark.parametrize("level", ["meadow", "pass"])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_an_edit_in_any_view_changes_nothing_else(meadow, level, mode):
    view = meadow.showing(level, mode)
    touched = view.changed(
        name="Ours", siege=view.siege.changed(grab_time=2), targets=view.targets[:], players=view.players[:]
    )
    assert saved(touched) == GAME | {"name": "Ours", "siege": GAME["siege"] | {"grab_time": 2}}


def test_an_edited_rule_goes_where_it_came_from(meadow):
    def with_hearts(level, mode):
        return saved(meadow.showing(level, mode).with_value(("siege", "hearts"), 7))

    assert with_hearts("meadow", "normal")["siege"]["hearts"] == 7
    assert with_hearts("pass", "normal")["levels"][1]["siege"]["hearts"] == 7
    assert with_hearts("pass", "hard")["modes"][1]["siege"] == {"hearts": 7}
    assert with_hearts("pass", "hard")["levels"] == GAME["levels"]


def test_a_target_is_for_the_mode_in_which_it_was_made(meadow):
    hard = meadow.showing("meadow", "hard").changed(targets=[{"min": 0.9, "player": "average", "night": 1}])
    assert saved(hard)["levels"][0]["targets"] == [{"min": 0.9, "player": "average", "night": 1, "mode": "hard"}]
    assert hard.showing("meadow", "normal").targets == ()


def test_targets_of_every_mode_follow_their_night(meadow):
    longer = insert_night(meadow.showing("pass", "normal"), 0)
    assert [target["night"] for target in saved(longer)["levels"][1]["targets"]] == [3, 3]
    assert saved(longer)["levels"][0] == GAME["levels"][0]


@pytest.mark.parametrize("level", ["meadow", "pass"])
@pytest.mark.parametrize(
    ("old", "rename"),
    [
        ("rat", lambda project: rename_archetype(project, "rat", "renamed")),
        ("mortar", lambda project: rename_tower(project, 2, "renamed")),
        ("average", lambda project: rename_player(project, 0, "renamed")),
        ("armour", lambda project: rename_stat(project, "armour", "renamed")),
    ],
)
def test_a_rename_reaches_every_level_and_mode(meadow, level, old, rename):
    renamed = rename(meadow.showing(level, "hard"))
    assert saved(renamed) == json.loads(json.dumps(GAME).replace(old, "renamed"))
    assert (renamed.level.id, renamed.mode.id) == (level, "hard")


@pytest.mark.parametrize(
    ("old", "delete"),
    [
        ("rat", lambda project: delete_archetypes(project, ["rat"])),
        ("mortar", lambda project: delete_tower(project, 2)),
        ("average", lambda project: delete_player(project, 0)),
    ],
)
def test_a_deletion_reaches_every_level_and_mode(meadow, old, delete):
    assert f'"{old}"' not in project_bytes(delete(meadow)).decode()


def test_a_new_tower_can_be_had_in_the_level_in_view(meadow):
    assert saved(add_tower(meadow.showing("pass", "normal"), "frost"))["levels"][1]["towers"] == [
        "arrow",
        "mortar",
        "frost",
    ]


def test_a_game_loads_one_level_with_only_its_towers(tmp_path):
    path = tmp_path / "game.spawn.json"
    path.write_text(json.dumps(GAME))
    project = load_project(path, level="pass", mode="hard")
    assert [(tower.id, tower.upgrades) for tower in project.towers] == [("arrow", ()), ("mortar", ())]
    assert (project.night_count, len(project.players[0].builds), project.siege.hearts) == (2, 1, 10)
    assert saved(project) == GAME
    with pytest.raises(SpawnwrightError, match=r"no level 'pas'.*pass"):
        load_project(path, level="pas")


def test_each_level_draws_from_a_stream_of_its_own_and_main_as_a_project_without_levels():
    nights = [{"groups": [{"steps": [{"draw": 30}]}]}]
    shared = {"format_version": 3, "archetypes": [{"id": "rat"}, {"id": "bat"}]}
    game = Project.from_file_data(shared | {"levels": [{"id": name, "nights": nights} for name in ("main", "other")]})
    main, other, flat = game, game.showing("other", None), Project.from_data(shared | {"nights": nights})
    assert night_schedule(main, 1).spawns == night_schedule(flat, 1).spawns != night_schedule(other, 1).spawns


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"levels": [{"id": "a"}, {"id": "a"}]}, "levels: duplicate id 'a'"),
        ({"nights": [RATS]}, "nights must stand inside a level"),
        ({"levels": [{"id": "a", "siege": {"hearts": 0}}]}, r"levels\[0\] \(a\).siege.hearts"),
        ({"levels": [{"id": str(number)} for number in range(201)]}, "200"),
    ],
)
def test_a_malformed_game_is_refused_with_its_place(change, message):
    with pytest.raises(SpawnwrightError, match=message):
        Project.from_file_data(GAME | change)


def test_a_studios_own_levels_in_an_older_file_stay_its_own():
    project = Project.from_file_data({"format_version": 2, "levels": [1, 2], "modes": "easy", "nights": [{}]})
    assert saved(project)["own_keys"] == {"levels": [1, 2], "modes": "easy"}
    assert saved(project)["levels"] == [{"id": "main", "nights": [{}]}]
