"""Whole campaigns: build, fight, get paid, night after night."""

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.rng import substream
from spawnwright.engine.siege.building import build
from spawnwright.engine.siege.fight import UNFINISHED, fight
from spawnwright.engine.siege.paths import Ints
from spawnwright.engine.siege.records import KILLED, Field, Rows, Setup, Trace


def play_runs(
    setup: Setup, field: Field, seeds: Ints, results: Rows, leaks_by_kind: NDArray[np.int64], trace: Trace
) -> int:
    """Play one campaign for each seed. Returns the number of a night that did not finish, or 0."""
    for run in range(len(seeds)):
        for tile in range(len(field.tiles)):
            field.tiles[tile] = setup.terrain[tile]
        for entry in field.builds:
            entry["night"], entry["stands_on"] = 0, 0
        gold = setup.rules[0]["starting_gold"]
        for index in range(len(setup.nights)):
            number, night, result = index + 1, setup.nights[index], results[run, index]
            result["gold_start"] = gold
            gold = build(setup, field.tiles, field.builds, gold, number, substream(seeds[run], 2 * number))
            result["gold_spent"] = result["gold_start"] - gold

            spawns = setup.spawns[night["first_spawn"] : night["end_spawn"]]
            last = number == len(setup.nights)
            kept = trace if last else Trace(trace.first_row, trace.tracks[:0], trace.shots[:0])
            result["ticks"] = fight(setup, field, spawns, night["damage"], substream(seeds[run], 2 * number + 1), kept)
            if result["ticks"] == UNFINISHED:
                return number

            result["kills"], result["leaks"], result["gold_kills"] = 0, 0, 0.0
            for enemy in range(len(spawns)):
                if field.enemies[enemy]["fate"] == KILLED:
                    result["kills"] += 1
                    result["gold_kills"] += spawns[enemy]["gold"]
                else:
                    result["leaks"] += 1
                    leaks_by_kind[index, spawns[enemy]["kind"]] += 1
            gold += result["gold_kills"] + night["bonus"]
    return 0
