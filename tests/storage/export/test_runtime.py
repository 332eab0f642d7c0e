"""The JavaScript module, under Node, against the Python engine."""

import json
from collections import Counter
from pathlib import Path

import pytest

from spawnwright import (
    Mulberry32,
    WandererState,
    choose_archetype_for_floor,
    choose_pack_for_floor,
    load_project,
    wanderer_turn,
)
from spawnwright.engine.dungeon.encounters import roll_encounter
from spawnwright.engine.dungeon.floors import Query
from spawnwright.model.dungeon.wanderers import ROGUE_1980
from spawnwright.storage.bundled import RESOURCES
from spawnwright.storage.export.contents import export_bytes
from spawnwright.storage.export.runtime import write_runtime
from tests.engine.dungeon.levels import Grid
from tests.formats import FROZEN_ROGUELIKE
from tests.node import run_node
from tests.support import project_of

ROLLS = 10_000
SEED = 2**32 - 5
ROOMS = [None, "lair", "graveyard", "vault", "cistern", "chapel", "constructor"]
# Floor 3 falls back to its tier, floor 5 to everything unlocked, and floors above them roll onto both.
GAPS = project_of(
    {"id": "rat", "tier": 1, "spawn_max_floor": 2, "tags": ["beast"], "spawn_shape": "fall"},
    {"id": "bat", "tier": 1, "spawn_max_floor": 2, "spawn_weight": 0.3},
    {"id": "ghoul", "tier": 2, "spawn_min_floor": 4, "spawn_max_floor": 4, "tags": ["undead"]},
    {"id": "wight", "tier": 2, "spawn_min_floor": 9, "spawn_max_floor": 9},
    {"id": "mimic", "spawn_max_floor": 2, "spawn_conditions": {"required_room_tag": "vault"}},
    {"id": "hound", "spawn_max_floor": 2, "wanderer_only": True},
    floors=6,
    out_of_depth={"chance": 0.3, "from_floor": 2, "max_deeper": 2},
    pack_share=0.5,
    packs=[
        {"id": "nest", "preferred_room": "lair", "members": [{"archetype": "rat", "count": 2, "max_count": 5}]},
        {
            "id": "mob",
            "max_floor": 4,
            "members": [{"archetype": "bat", "count": 0, "max_count": 2}, {"archetype": "ghoul"}],
        },
    ],
    wanderers={
        "base_chance": 0.05,
        "slope": 0.01,
        "cap": 0.15,
        "depth_step": 0.01,
        "limit": 4,
        "group_chance": 0.4,
        "group_max": 4,
        "excluded_tags": ["beast"],
        "message": "far",
        "distance_messages": [
            {"within": 5, "text": "near"},
            {"within": 2, "text": "here"},
            {"within": 2, "text": "no"},
        ],
    },
)
PROJECTS = {"gaps": GAPS, "roguelike": load_project(FROZEN_ROGUELIKE)}
each_project = pytest.mark.parametrize("project", PROJECTS.values(), ids=PROJECTS)


@pytest.fixture
def javascript(tmp_path):
    """The value of a function body that sees `spawns`, `rng` and `given`."""

    def run(project, body, given=None):
        write_runtime(tmp_path)
        (tmp_path / "spawns.json").write_bytes(export_bytes(project))
        script = f"""
            import {{ readFileSync }} from "node:fs";
            import {{ Mulberry32, Spawns, wandererState }} from "./spawnwright.mjs";
            const spawns = new Spawns(JSON.parse(readFileSync("spawns.json", "utf8")));
            const rng = new Mulberry32({SEED}), given = {json.dumps(given)};
            console.log(JSON.stringify((() => {{ {body} }})()));"""
        return json.loads(run_node(script, tmp_path))

    return run


def places(project):
    return [(1 + index // len(ROOMS) % project.floors, ROOMS[index % len(ROOMS)]) for index in range(ROLLS)]


@each_project
def test_archetype_picks_equal_the_engines(javascript, project):
    body = """return given.map(([floor, room]) => spawns.pickArchetype(floor, rng, room))
        .map((pick) => [pick.archetype.id, pick.fallback]);"""
    rng = Mulberry32(SEED)
    picks = [choose_archetype_for_floor(project, floor, rng, room=room) for floor, room in places(project)]
    assert javascript(project, body, places(project)) == [[pick.archetype.id, pick.fallback] for pick in picks]
    if project is GAPS:
        seen = {(floor, pick.fallback) for (floor, _), pick in zip(places(project), picks, strict=True)}
        assert seen >= {(2, None), (2, "tier"), (3, "tier"), (4, "unlocked"), (5, "unlocked")}


@each_project
@pytest.mark.parametrize("method", ["pickPack", "rollEncounter"])
def test_packs_and_encounters_equal_the_engines(javascript, project, method):
    body = f"""return given.map(([floor, room]) => spawns.{method}(floor, rng, room))
        .map((met) => met && [met.pack?.id ?? null, met.members.map((each) => each.id), met.fallback]);"""
    rng, expected = Mulberry32(SEED), []
    for floor, room in places(project):
        if method == "pickPack":
            met = choose_pack_for_floor(project, floor, rng, room=room)
        else:
            met = roll_encounter(project, floor, rng, Query(room))
        expected.append(met and [met.pack and met.pack.id, [each.id for each in met.members], met.fallback])
    assert javascript(project, body, places(project)) == expected


@pytest.mark.parametrize("project", [GAPS, GAPS.changed(wanderers=ROGUE_1980)], ids=["every option", "no limit"])
def test_wanderer_turns_equal_the_engines(javascript, project):
    # Every 20 turns the oldest wanderer dies, and every 2,000 the player goes down. The level often fills up.
    picture = "000#11 000.11 000###"
    body = """
        const rooms = new Map(given.map(([tile, room]) => [String(tile), room])), log = [];
        for (let depth = 1; depth <= 5; depth++) {
          const state = wandererState(depth), monsters = [];
          const level = {
            walkableTiles: () => given.map(([tile]) => tile),
            roomAt: (tile) => rooms.get(String(tile)),
            hasMonster: (tile) => monsters.includes(String(tile)),
          };
          monsters.push("4,0", "5,1");
          for (let turn = 1; turn <= 2000; turn++) {
            for (const each of spawns.wandererTurn(level, state, turn, [...given[turn % given.length][0]], rng)) {
              monsters.push(String(each.position));
              log.push([turn, each.id, each.archetype.id, each.position, each.message, each.fallback, each.state]);
            }
            if (turn % 20 === 0 && state.alive) {
              monsters.splice(2, 1);
              state.alive -= 1;
            }
          }
        }
        return [log, rng.random()];"""
    rng, log, level = Mulberry32(SEED), [], Grid(picture)
    tiles = list(level.walkable_tiles())
    for depth in range(1, 6):
        state, level.monsters = WandererState(depth), [(4, 0), (5, 1)]
        for turn in range(1, 2001):
            for each in wanderer_turn(project, level, state, turn, tiles[turn % len(tiles)], rng):
                level.monsters.append(each.position)
                log.append(
                    [turn, each.id, each.archetype.id, [*each.position], each.message, each.fallback, each.state]
                )
            if turn % 20 == 0 and state.alive:
                del level.monsters[2]
                state.alive -= 1
    assert javascript(project, body, [(tile, level.room_at(tile)) for tile in tiles]) == [log, rng.random()]
    if project is GAPS:
        assert {entry[4] for entry in log} == {"here", "near", "far"}
        assert set(Counter((entry[0], entry[1].split("-")[1]) for entry in log).values()) >= {1, 2, 3}


def test_a_queue_comes_out_whole_in_order_and_on_time_for_any_step(javascript):
    groups = [
        {"delay": 0.1, "steps": [{"spawn": "rat", "count": 11}]},
        {"start": 0.3, "delay": 0, "steps": [{"spawn": "bat", "count": 2}]},
    ]
    project = project_of({"id": "rat"}, {"id": "bat"}, floors=1, nights=[{"groups": groups}])
    body = """return given.map((step) => {
        const queue = spawns.startNight(1), out = [];
        for (let n = 1; !queue.done; n++) out.push(...queue.advance(step / 1000).map((each) => [each.type, n]));
        return [...out, ...queue.advance(9)];
    });"""
    milliseconds = [1, 7, 100, 250, 1000, 60_000]
    order = [("rat", time) for time in range(0, 1001, 100)]
    order[4:4] = [("bat", 300)] * 2
    expected = [[[name, max(1, -(-time // step))] for name, time in order] for step in milliseconds]
    assert javascript(project, body, milliseconds) == expected


def test_mistakes_are_named(javascript):
    mistakes = {
        "new Spawns({ ...spawns.data, format_version: 2 })": "has format_version 2, but this module reads 1",
        "new Spawns({ format_version: 1 })": "This is not an export",
        "new Spawns(null)": "This is not an export",
        "spawns.pickArchetype(3, rng)": "no floor 3 in this export, which has floors 1 to 2",
        "spawns.pickPack(0, rng)": "no floor 0",
        "spawns.shouldSpawnWanderer(wandererState(3), 1, rng)": "no floor 3",
        "spawns.pickArchetype(1, rng, 'lair')": "Nothing can spawn on floor 1 in room 'lair'",
        "spawns.archetype('bat')": "no archetype 'bat'",
        "spawns.startNight(2)": "no night 2",
        "spawns.startNight(1).advance(NaN)": "0 seconds or more, not NaN",
    }
    calls = ", ".join(f"() => {call}" for call in mistakes)
    body = f"return [{calls}].map((call) => {{ try {{ call(); }} catch (error) {{ return String(error); }} }});"
    project = project_of({"id": "rat", "spawn_min_floor": 2}, floors=2, nights=[{}])
    for message, expected in zip(javascript(project, body), mistakes.values(), strict=True):
        assert message.startswith("SpawnwrightError: ")
        assert expected in message


def test_the_module_and_its_types_replace_earlier_copies(tmp_path):
    (tmp_path / "spawnwright.mjs").write_bytes((Path(__file__).parents[2] / "formats/runtime-1.mjs").read_bytes())
    paths = write_runtime(tmp_path)
    assert list(paths) == [tmp_path / "spawnwright.mjs", tmp_path / "spawnwright.d.mts"]
    assert all(path.read_bytes().startswith((RESOURCES / path.name).read_bytes()) for path in paths)
