"""A small game, written from docs/runtimes.md. It plays twice, once through a saved game on every tick."""

import json
from pathlib import Path

from spawnwright_runtime import Mulberry32, Spawns, run_state, wanderer_state


class Halls:
    def walkable_tiles(self):
        return [(x, 0) for x in range(12)]

    def room_at(self, tile):
        return tile[0] // 4

    def has_monster(self, tile):
        return False


def play(saving):
    spawns = Spawns(json.loads(Path("spawns.json").read_bytes()))
    rng = Mulberry32(7)
    run = run_state()
    log = []
    for depth in (1, 2, 3):
        for room in spawns.fill_floor(depth, rng, run=run, player_level=depth):
            for encounter in room:
                log += [["room", each["id"], spawns.stats(each["id"], depth)["hp"]] for each in encounter.members]
        entered = depth * 1000
        state = wanderer_state(depth, entered)
        night = spawns.start_night(depth)
        for turn in range(entered + 1, entered + 101):
            for each in spawns.wanderer_turn(Halls(), state, turn, (0, 0), rng, run=run, player_level=depth):
                log.append(["wanderer", each.archetype["id"], turn])
                state["alive"] -= 1
            log += [["night", entry["type"], night.stats(entry)["hp"]] for entry in night.advance(0.1)]
            if saving:
                saved = json.loads(json.dumps({"seed": rng.state, "run": run, "state": state, "night": night.save()}))
                rng = Mulberry32(saved["seed"])
                run = saved["run"]
                state = saved["state"]
                night = spawns.resume_night(saved["night"])
    return log


print(json.dumps([play(saving=False), play(saving=True)]))
