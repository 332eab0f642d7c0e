"""The Unity package, compiled by Mono against stand-ins for Unity."""

import json
import shutil

import pytest

from spawnwright.storage.export.runtime import write_runtime
from tests.runtimes.engines import HERE, compile_csharp, run_csharp
from tests.runtimes.spawner_design import CHANGED, CHILDREN, FIRST_NIGHT, assert_spread, write_exports

SPAWNING = (HERE / "csharp" / "Spawning.cs").read_text("utf-8")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unity")
    compile_csharp(SPAWNING, folder, "-define:UNITY_EDITOR", in_unity=True)
    return folder / "main.exe"


@pytest.fixture
def play(program, tmp_path):
    shutil.copy(program, tmp_path)
    write_exports(tmp_path)
    return lambda *arguments: [json.loads(line) for line in run_csharp(tmp_path, *arguments)]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [([1], FIRST_NIGHT), ([2], CHILDREN), ([1, "changed.json"], CHANGED)],
    ids=["a night", "children", "a changed export"],
)
def test_the_spawner(play, arguments, expected):
    assert play(*arguments) == expected


def test_each_enemy_is_rolled_within_its_spread(play):
    assert_spread(play(3))


def test_a_night_outlasts_a_broken_export_and_one_without_it(play):
    played = play(1, "broken.json", "nightless.json")
    assert played.pop(1).startswith("Cannot load spawns.json: ")
    played.remove([1, "reloaded"])
    assert played == FIRST_NIGHT


def test_a_built_game_needs_nothing_of_the_editor(tmp_path):
    compile_csharp(SPAWNING, tmp_path, in_unity=True)
    write_exports(tmp_path)
    assert [json.loads(line) for line in run_csharp(tmp_path, 1)] == FIRST_NIGHT


def test_the_manifests_are_json_and_the_folder_has_the_packages_name(tmp_path):
    write_runtime(tmp_path, "csharp --package")
    (package,) = (tmp_path / "Packages").iterdir()
    assert json.loads((package / "package.json").read_bytes())["name"] == package.name
    assert json.loads((package / "Spawnwright.asmdef").read_bytes())["name"] == "Spawnwright"
