"""A game that changes what it was handed does not change what it is handed next."""

import json

import pytest

import spawnwright as sw
from resources import spawnwright_runtime as runtime
from spawnwright.storage.export.contents import export_bytes, write_export
from spawnwright.storage.export.runtime import write_runtime
from tests.node import run_node
from tests.runtimes.designs import plain
from tests.runtimes.engines import compile_csharp, run_csharp
from tests.runtimes.godot import run_lines


@pytest.fixture
def folder(tmp_path):
    write_export(sw.Project.from_data(plain()), tmp_path / "spawns.json")
    return tmp_path


def spoil(value):
    if isinstance(value, dict | list | tuple):
        for part in list(value.values() if isinstance(value, dict) else value):
            spoil(part)
    if isinstance(value, dict):
        value["spoilt"] = 1


def test_the_python_runtime():
    text = export_bytes(sw.Project.from_data(plain()))
    spawns = runtime.Spawns(json.loads(text))
    rng = runtime.Mulberry32(1)
    night = spawns.start_night(1)
    spoil([night.advance(600), night.night, spawns.resume_night(night.save()).night])
    spoil([spawns.archetype("rat"), spawns.floor(1), spawns.floor(1, "deck"), spawns.stats("rat", 1)])
    spoil([spawns.pick_archetype(1, rng), spawns.pick_pack(1, rng), spawns.fill_floor(3, rng, table="list")])
    spoil(spawns.spawn_wanderer(runtime.wanderer_state(), 1, (0, 0), rng))
    assert spawns.data == json.loads(text)


def test_javascript(folder):
    write_runtime(folder, "js")
    script = """
        import { readFileSync } from "node:fs";
        import { Mulberry32, Spawns, wandererState } from "./spawnwright.mjs";
        const spawns = new Spawns(JSON.parse(readFileSync("spawns.json", "utf8")));
        const spoil = (value) => {
          if (typeof value !== "object" || value === null) return;
          Object.values(value).forEach(spoil);
          value.spoilt = 1;
        };
        const rng = new Mulberry32(1), night = spawns.startNight(1);
        spoil([night.advance(600), night.night, spawns.resumeNight(night.save()).night]);
        spoil([spawns.archetype("rat"), spawns.floor(1), spawns.table(1, "den"), spawns.stats("rat", 1)]);
        spoil([spawns.pickArchetype(1, rng), spawns.pickPack(1, rng), spawns.fillFloor(3, rng, { table: "list" })]);
        spoil(spawns.spawnWanderer(wandererState(), 1, [0, 0], rng));
        console.log(JSON.stringify(spawns.data));"""
    assert json.loads(run_node(script, folder)) == json.loads((folder / "spawns.json").read_bytes())


def test_csharp(folder):
    source = """
        using Spawnwright;
        class Game {
            static void Main() {
                var spawns = new Spawns(Json.Parse(System.IO.File.ReadAllText("spawns.json")));
                var rng = new Mulberry32(1);
                var night = spawns.StartNight(1);
                var met = spawns.PickPack(1, rng);
                Json[] handed = {
                    night.Advance(600)[0], night.Night["stats"], spawns.ResumeNight(night.Save()).Night,
                    spawns.Archetype("rat")["abilities"], spawns.Floor(1)["stats"], spawns.Floor(1, "deck"),
                    spawns.PickArchetype(1, rng).Archetype, met.Members[0], met.Pack["members"][0],
                    spawns.SpawnWanderer(new WandererState(), 1, new Cell(0, 0), rng).Archetype,
                };
                foreach (Json record in handed) record["spoilt"] = 1;
                System.Console.WriteLine(spawns.Data.ToString().Contains("spoilt"));
            }
        }"""
    compile_csharp(source, folder)
    assert run_csharp(folder) == ["False"]


def test_gdscript(folder):
    lines = [
        "var rng = Spawnwright.mulberry32(1)",
        "var night = spawns.start_night(1)",
        "var met = spawns.pick_pack(1, rng)",
        "var handed = [night.advance(600)[0], night.night.stats, spawns.resume_night(night.save()).night]",
        'handed += [spawns.archetype("rat").abilities, spawns.get_floor(1).stats, spawns.get_floor(1, "deck")]',
        "handed += [spawns.pick_archetype(1, rng).archetype, met.members[0], met.pack.members[0]]",
        "handed += [spawns.spawn_wanderer(Spawnwright.wanderer_state(), 1, Vector2(), rng).archetype]",
        'for record in handed: record["spoilt"] = 1',
        'print("spoilt" in JSON.stringify(spawns.data))',
    ]
    assert run_lines(lines, folder) == ["false"]


@pytest.mark.parametrize("studio_keys", [{}, {"loot": {"gold": 1}}, {"abilities": {"aura": {"size": 1}}}])
def test_the_python_api(studio_keys):
    design = plain()
    design["archetypes"] = [each | studio_keys for each in design["archetypes"]]
    design["packs"][0]["members"][0]["formation"] = {"rows": 2}
    text = json.dumps(design)
    project = sw.Project.from_data(json.loads(text))
    rng = sw.Mulberry32(1)
    met = sw.choose_pack_for_floor(project, 1, rng)
    met.pack.members[0].formation["rows"] = 9
    for archetype in [
        *met.members,
        sw.choose_archetype_for_floor(project, 1, rng).archetype,
        *(each for _ in range(5) for each in sw.choose_encounter(project, 1, rng, table="list").members),
        *(each for room in sw.fill_floor(project, 3, rng) for met in room for each in met.members),
        sw.spawn_wanderer(project, sw.WandererState(1), 1, (0, 0), rng).archetype,
        sw.NightQueue(project, 1).advance(600)[0].archetype,
        *sw.get_enemies_by_tag(project, "beast"),
        *sw.get_enemies_for_floor_range(project, 1, 3),
        *sw.get_enemies_in_difficulty_range(project, 0, 100),
    ]:
        spoil([archetype.stats, getattr(archetype, "loot", None), getattr(archetype.abilities, "aura", None)])
    assert project == sw.Project.from_data(json.loads(text))
