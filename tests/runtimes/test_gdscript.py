"""The GDScript runtime, in headless Godot 4."""

import json
import re
import shutil

import pytest

from spawnwright import Project, load_project
from spawnwright.storage.bundled import STARTER
from spawnwright.storage.export.contents import write_export
from spawnwright.storage.export.runtime import write_runtime
from tests.runtimes.designs import plain
from tests.runtimes.driver import VECTORS
from tests.runtimes.engines import assert_vectors, manual_examples, python_game, write_manuals_exports
from tests.runtimes.godot import run_gdscript, run_lines, run_script, script


def test_the_vectors(tmp_path):
    shutil.copy(VECTORS, tmp_path)
    assert_vectors(run_gdscript(script("vectors.gd"), tmp_path))


def test_a_game_is_the_same_as_in_python_and_through_any_save(tmp_path):
    events = python_game(tmp_path)
    assert [json.loads(line) for line in run_gdscript(script("game.gd"), tmp_path)] == [events, events]


@pytest.mark.parametrize("example", manual_examples("gdscript"), ids=["spawner", "picks"])
def test_the_manuals_examples(tmp_path, example):
    write_manuals_exports(tmp_path)
    write_runtime(tmp_path, "gdscript --addon")
    (tmp_path / "example.gd").write_text(example, "utf-8")
    # What Godot's editor notes when it opens a project.
    (tmp_path / ".godot").mkdir()
    (tmp_path / ".godot/global_script_class_cache.cfg").write_text(
        'list=[{"class": &"SpawnwrightSpawner", "path": "res://addons/spawnwright/spawner.gd", "base": &"Node", '
        '"language": &"GDScript", "icon": "", "is_abstract": false, "is_tool": false}]'
    )
    done = run_script(script("example_scene.gd"), tmp_path)
    assert not done.stderr
    assert set(done.stdout.splitlines()) == set(re.findall(r"print\(.*\)  # (.*)", example))


def test_each_result_has_a_type_that_godot_can_infer(tmp_path):
    write_export(Project.from_data(plain()), tmp_path / "spawns.json")
    types = {
        "rng.random()": "float",
        "spawns.data": "Dictionary",
        'spawns.archetype("rat")': "Dictionary",
        'spawns.stats("rat", 1)': "Dictionary",
        "spawns.get_floor(1)": "Dictionary",
        "spawns.pick_archetype(1, rng).archetype": "Dictionary",
        "spawns.pick_pack(1, rng).members[0]": "Dictionary",
        "spawns.roll_encounter(1, rng).members": "Array",
        "spawns.fill_floor(1, rng)[0]": "Array",
        "spawns.fill_room(1, rng)": "Array",
        "spawns.guaranteed(1, rng)": "Array",
        "spawns.should_spawn_wanderer(state, 1, rng)": "bool",
        "spawns.spawn_wanderer(state, 1, Vector2i.ONE, rng).message": "String",
        "night.advance(600)[0]": "Dictionary",
        "spawns.resume_night(night.save()).is_done()": "bool",
    }
    lines = ["var rng := Spawnwright.mulberry32(1)", "var state := Spawnwright.wanderer_state()"]
    lines += ["var night := spawns.start_night(1)"]
    for index, call in enumerate(types):
        lines += [f"var result{index} := {call}", f"print(type_string(typeof(result{index})))"]
    assert run_lines(lines, tmp_path) == list(types.values())


def test_godots_generator_and_string_names_give_what_ours_and_strings_give(tmp_path):
    write_export(Project.from_data(plain()), tmp_path / "spawns.json")
    ours, godots = map(json.loads, run_gdscript(script("own_types.gd"), tmp_path))
    assert godots == ours
    assert len({json.dumps(each) for each in ours}) > 5


def test_mistakes_give_nothing_and_are_named(tmp_path):
    write_export(load_project(STARTER), tmp_path / "spawns.json")
    mistakes = {
        'spawns.pick_archetype(1, rng, {"level": 3})': (None, "There is no option 'level'"),
        'spawns.fill_floor(1, rng, {"player_level": "3"})': ([], "level must be 0 or more, not 3"),
        'spawns.roll_encounter(1, rng, {"table": "lot"})': (None, "There is no table 'lot'"),
        "spawns.fill_room(1.5, rng)": ([], "There is no floor 1.5"),
        "spawns.start_night(null)": (None, "There is no night"),
        "spawns.resume_night(null)": (None, "This is not a saved night"),
        'spawns.resume_night({"night": 1})': (None, "does not fit night 1"),
        'spawns.archetype("nobody")': ({}, "There is no archetype 'nobody'"),
    }
    seeds = [f"Spawnwright.mulberry32({seed})" for seed in ("null", '"7"', "0.5", "NAN", "INF")]
    others = ["Spawnwright.new(null).data", "Spawnwright.new({}).fill_floor(1, rng)", "rng.state"]
    lines = [
        "var rng := Spawnwright.mulberry32(5)",
        *(f"print(JSON.stringify([{call}, spawns.last_error]))" for call in mistakes),
        f"print(JSON.stringify([{', '.join(seeds + others)}]))",
    ]
    *named, last = map(json.loads, run_lines(lines, tmp_path))
    for (result, message), (nothing, expected) in zip(named, mistakes.values(), strict=True):
        assert result == nothing
        assert expected in message
    assert last == [*[None] * len(seeds), {}, [], 5]
