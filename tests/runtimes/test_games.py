"""Games on the Python and JavaScript runtimes."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from resources.spawnwright_runtime import Mulberry32, Spawns, SpawnwrightError, wanderer_state
from spawnwright import Project, load_project
from spawnwright.storage.export.contents import export_bytes, write_export
from spawnwright.storage.export.runtime import write_runtime
from tests.formats import FROZEN_ROGUELIKE, FROZEN_RUNTIME, FROZEN_STARTER
from tests.node import run_node
from tests.runtimes.bare_python import run_bare_python
from tests.runtimes.designs import gaps, plain

HERE = Path(__file__).parent
RELEASED_GAME = (HERE.parent / "goldens" / "game.mjs").read_text("utf-8")


def spawns_of(design):
    return Spawns(json.loads(export_bytes(Project.from_data(design))))


def test_a_game_is_the_same_in_each_language_and_through_any_save(tmp_path):
    write_export(Project.from_data(plain()), tmp_path / "spawns.json")
    write_runtime(tmp_path, "python")
    write_runtime(tmp_path, "js")
    straight, resumed = json.loads(run_bare_python((HERE / "game.py").read_text("utf-8"), tmp_path))
    assert resumed == straight
    assert json.loads(run_node((HERE / "game.mjs").read_text("utf-8"), tmp_path)) == [straight, straight]
    kinds = Counter(kind for kind, _, _ in straight)
    assert kinds["night"] == 2 * (11 + 1 + 2 + 3)
    assert kinds["room"]
    assert kinds["wanderer"]
    met = Counter(name for kind, name, _ in straight if kind != "night")
    assert met["lich"] == 0  # it waits for level 8
    assert met["constructor"] == 2  # its most per run


def test_a_level_entered_late_starts_at_the_base_chance():
    spawns = spawns_of(plain() | {"wanderers": {"base_chance": 0, "slope": 0.5, "cap": 1}})
    rng = Mulberry32(1)
    assert not spawns.should_spawn_wanderer(wanderer_state(1, turn=5000), 5000, rng)
    assert spawns.should_spawn_wanderer(wanderer_state(1, turn=5000), 5002, rng)


@pytest.mark.parametrize("seed", [None, "abc", "", 0.5, float("nan")])
def test_python_refuses_a_bad_seed(seed):
    with pytest.raises(SpawnwrightError, match="A seed must be a whole number"):
        Mulberry32(seed)


def test_javascript_never_makes_0_of_a_bad_seed(tmp_path):
    write_runtime(tmp_path, "js")
    script = """
        import { Mulberry32 } from "./spawnwright.mjs";
        const state = (seed) => { try { return new Mulberry32(seed).state; } catch (error) { return error.name; } };
        const seeds = [0, "0", 2 ** 32, -1, "42", 42.5, undefined, null, "", "abc", 0.5, NaN, Infinity, {}, []];
        console.log(JSON.stringify(seeds.map(state)));"""
    assert json.loads(run_node(script, tmp_path)) == [0, 0, 0, 2**32 - 1, 42, 42, *["SpawnwrightError"] * 9]


def _empty_first_floor():
    return Project.from_data(gaps() | {"archetypes": [{"id": "rat", "spawn_min_floor": 2}]})


@pytest.mark.parametrize(
    "project",
    [load_project(FROZEN_STARTER), load_project(FROZEN_ROGUELIKE), _empty_first_floor()],
    ids=["starter", "roguelike", "empty floor"],
)
def test_a_game_for_the_released_module_sees_the_same(tmp_path, project):
    (tmp_path / "spawns.json").write_bytes(export_bytes(project))
    shutil.copy(FROZEN_RUNTIME, tmp_path / "spawnwright.mjs")
    released = json.loads(run_node(RELEASED_GAME, tmp_path))
    write_runtime(tmp_path, "js")
    assert json.loads(run_node(RELEASED_GAME, tmp_path)) == released
