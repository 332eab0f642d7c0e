"""The addon's spawner node, and the demo game that uses it, in headless Godot."""

import json
import shutil
import zipfile

import pytest

from spawnwright import Project, load_project
from spawnwright.storage.export.folder import write_folder
from spawnwright.storage.export.runtime import write_runtime
from tests.runtimes.godot import godot, run_script, script
from tests.runtimes.spawner_design import CHANGED, CHILDREN, FIRST_NIGHT, assert_spread, write_exports
from tests.whole_game import night, whole_game


def events(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def spawner(tmp_path):
    write_runtime(tmp_path, "gdscript --addon")
    write_exports(tmp_path)
    return lambda *arguments: run_script(script("spawner.gd"), tmp_path, *arguments)


@pytest.fixture
def demo(tmp_path):
    write_runtime(tmp_path, "gdscript --demo")

    def play(*steps):
        done = run_script(script("demo.gd"), tmp_path, *steps)
        assert not done.stderr
        return events(done)

    return play


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [([1], FIRST_NIGHT), ([2], CHILDREN), ([1, "changed.json"], CHANGED)],
    ids=["a night", "children", "a changed export"],
)
def test_the_spawner(spawner, arguments, expected):
    done = spawner(*arguments)
    assert (events(done), done.stderr) == (expected, "")


def test_each_enemy_is_rolled_within_its_spread(spawner):
    assert_spread(events(spawner(3)))


def test_a_night_outlasts_a_broken_export_and_one_without_it(spawner):
    done = spawner(1, "broken.json", "nightless.json")
    played = events(done)
    played.remove([1, "reloaded"])
    assert played == FIRST_NIGHT
    assert done.stderr.count("Cannot load res://spawns.json: it is not an export") == 1


def test_the_spawners_mistakes_are_named(tmp_path):
    write_runtime(tmp_path, "gdscript --addon")
    write_folder(whole_game().game, tmp_path / "spawns")
    source = """extends SceneTree
func _initialize():
    var spawner := preload("res://addons/spawnwright/spawner.gd").new()
    root.add_child(spawner)
    spawner.start_night(1)
    spawner.export_path = "res://missing.json"
    spawner.load_level()
    spawner.export_path = "res://spawns/index.json"
    print(spawner.load_level(&"pass", &"hard"), spawner.load_level("moor"), spawner.spawns.data.level)
    spawner.start_night(4)
    spawner.start_night(1)
    await spawner.night_ended
    quit()
"""
    done = run_script(source, tmp_path)
    assert done.stdout == "truefalsepass\n"
    for said in (
        "No export is loaded",
        "Cannot load res://missing.json: there is no such file",
        "has no level 'moor'",
        "There is no night 4",
        "There is no scene for 'bat'",
    ):
        assert said in done.stderr


def test_the_demo_plays_crossroads(demo):
    # Two towers leave 20 of the 100 gold. Six bandits pay 2 each, and the night 20.
    first = [*["bandit"] * 6, ["Night 1 is won.", 52, 20]]
    played = demo("build 6 4", "build 8 5", "build 0 0", "build 9 5", "start 1", "finish", "start 30", "finish")
    assert played[:7] == first
    assert "warlord" in played
    assert played[-1] == ["Night 30 is lost. Build more, and try it again.", 52, 0]


def test_the_demo_charges_more_for_each_tower_of_a_kind(demo, tmp_path):
    data = load_project(tmp_path / "crossroads.spawn.json").game.model_dump(mode="json", exclude_defaults=True)
    data["towers"][0]["cost_step"] = 15
    write_folder(Project.from_file_data(data | {"format_version": 3}).game, tmp_path / "spawns", force=True)
    # 100 - 40 - 55, and then 12 for six bandits and 20 for the night.
    assert demo("build 6 4", "build 8 5", "start 1", "finish")[-1] == ["Night 1 is won.", 37, 20]


def test_the_demo_starts_a_changed_night_again(demo, tmp_path):
    data = load_project(tmp_path / "crossroads.spawn.json").game.model_dump(mode="json", exclude_defaults=True)
    data["levels"][0]["nights"][0] = night("ooze", 1)
    write_folder(Project.from_file_data(data | {"format_version": 3}).game, tmp_path / "changed")
    file = json.loads((tmp_path / "spawns/index.json").read_bytes())["files"][0]["file"]
    played = demo("build 3 3", "build 6 4", "start 1", f"replace {file}", "finish")
    assert played[:-1] == ["bandit", "ooze", *["droplet"] * 3]


def test_the_demo_plays_another_games_levels_and_modes(demo, tmp_path):
    shutil.rmtree(tmp_path / "spawns")
    write_folder(whole_game().game, tmp_path / "spawns")
    # The meadow has 120 gold and 20 hearts. On hard, the pass has 4 hearts, and 5 bats for its 3.
    assert demo("start 1", "finish", "level 3", "start 1", "finish") == [
        *["rat"] * 3,
        ["Night 1 is won.", 120, 17],
        *["bat"] * 5,
        ["Night 1 is lost. Build more, and try it again.", 50, 0],
    ]


def test_an_exported_game_holds_the_export_and_not_the_project_file(tmp_path):
    write_runtime(tmp_path, "gdscript --demo")
    preset = 'name="Linux"\nplatform="Linux"\nexport_filter="all_resources"\ninclude_filter=""\nexclude_filter=""\n'
    (tmp_path / "export_presets.cfg").write_text(f"[preset.0]\n{preset}")
    godot(tmp_path, "--export-pack", "Linux", "game.zip")
    with zipfile.ZipFile(tmp_path / "game.zip") as shipped:
        names = {name for name in shipped.namelist() if name.endswith(".json")}
    assert names == {f"spawns/{path.name}" for path in (tmp_path / "spawns").iterdir()}
