"""The C# runtime, under Mono."""

import json
import random
import re

import pytest

from spawnwright import load_project
from spawnwright.storage.bundled import STARTER
from spawnwright.storage.export.contents import export_bytes
from tests.runtimes.driver import VECTORS
from tests.runtimes.engines import (
    HERE,
    assert_vectors,
    compile_csharp,
    manual_examples,
    python_game,
    run_csharp,
    write_manuals_exports,
)


def source(name):
    return (HERE / "csharp" / name).read_text("utf-8")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """For each text, what it reads as and why it is no export."""
    folder = tmp_path_factory.mktemp("reading")
    compile_csharp(source("Reading.cs"), folder)

    def run(texts):
        (folder / "cases.txt").write_text("\n".join(map(json.dumps, texts)), "utf-8")
        return [json.loads(line) for line in run_csharp(folder)]

    return run


def test_the_vectors(tmp_path):
    compile_csharp(source("Vectors.cs"), tmp_path)
    assert_vectors(run_csharp(tmp_path, VECTORS))


def test_a_game_is_the_same_as_in_python_and_through_any_save(tmp_path):
    compile_csharp(source("Game.cs"), tmp_path)
    events = python_game(tmp_path)
    assert [json.loads(line) for line in run_csharp(tmp_path)] == [events, events]


@pytest.mark.parametrize("start", manual_examples("csharp"), ids=["spawner", "picks"])
def test_the_manuals_examples(tmp_path, start):
    write_manuals_exports(tmp_path)
    compile_csharp(start, tmp_path, in_unity=True)
    assert run_csharp(tmp_path) == re.findall(r"Debug\.Log\(.*\); // (.*)", start)


def test_under_godot_json_is_godots_and_ours_is_spawn_json(tmp_path):
    write_manuals_exports(tmp_path)
    game = """
        using Godot;
        using Spawnwright;
        namespace Godot { class Json { public const string Owner = "Godot"; } }
        class Game {
            static void Main() {
                var spawns = new Spawns(SpawnJson.Parse(System.IO.File.ReadAllText("spawns.json")));
                SpawnJson rat = spawns.Archetype("cellar_rat");
                System.Console.WriteLine(Json.Owner + " " + new SpawnJson { ["id"] = rat["id"] }.ToString());
            }
        }"""
    compile_csharp(game, tmp_path, "-define:GODOT")
    assert run_csharp(tmp_path) == ['Godot {"id":"cellar_rat"}']


def test_json_is_read_and_written_as_python_does(read):
    rng = random.Random(1)
    numbers = [rng.uniform(-1, 1) * 10.0 ** rng.randint(-30, 15) for _ in range(2000)]
    value = {"numbers": numbers, 'é"\\/\b\f\n\r\t🐀': [True, False, None, {}, [], "", 2**32 - 1]}
    results = read([json.dumps(value), json.dumps(value, indent="\t", ensure_ascii=False)])
    # Mono reads about one number in 2,000 a last bit off.
    expected = value | {"numbers": pytest.approx(numbers, rel=3e-16, abs=0)}
    assert [result["read"] for result in results] == [expected, expected]


def test_an_export_as_people_save_it_reads_the_same(read):
    text = export_bytes(load_project(STARTER)).decode()
    assert read([text, "\ufeff" + text, text.replace("\n", "\r\n")]) == [{"read": json.loads(text)}] * 3


def test_what_is_no_export_is_named(read):
    mistakes = {
        "": "expected a value on line 1",
        '{\n"a": [1,\n': "expected a value on line 3",
        '{"a": "b': "expected a closing quote",
        '{"a" 1}': "expected ':'",
        '"\\x"': "expected an escape",
        '"\\u12zz"': "expected four hex digits",
        "{} {}": "expected the end",
        "[" * 100_000: "expected less nesting",
        "[]": "This is not an export",
        STARTER.read_text("utf-8"): "This is not an export",
        '{"kind": "spawnwright-export", "format_version": 2, "table_floors": []}': "of another version",
    }
    for result, expected in zip(read(mistakes), mistakes.values(), strict=True):
        assert expected in result["error"]
