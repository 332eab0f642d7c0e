// A small game, written from docs/runtimes.md. It plays twice, once through a saved game on every tick.
import { readFileSync } from "node:fs";
import { Mulberry32, Spawns, runState, wandererState } from "./spawnwright.mjs";

const halls = {
  walkableTiles: () => Array.from({ length: 12 }, (_, x) => [x, 0]),
  roomAt: ([x]) => Math.floor(x / 4),
  hasMonster: () => false,
};

function play(saving) {
  const spawns = new Spawns(JSON.parse(readFileSync("spawns.json", "utf8")));
  let rng = new Mulberry32(7);
  let run = runState();
  const log = [];
  for (const depth of [1, 2, 3]) {
    for (const { members } of spawns.fillFloor(depth, rng, { run, playerLevel: depth }).flat()) {
      for (const { id } of members) log.push(["room", id, spawns.stats(id, depth).hp]);
    }
    const entered = depth * 1000;
    let state = wandererState(depth, { turn: entered });
    let night = spawns.startNight(depth);
    for (let turn = entered + 1; turn <= entered + 100; turn += 1) {
      for (const each of spawns.wandererTurn(halls, state, turn, [0, 0], rng, { run, playerLevel: depth })) {
        log.push(["wanderer", each.archetype.id, turn]);
        state.alive -= 1;
      }
      for (const entry of night.advance(0.1)) log.push(["night", entry.type, night.stats(entry).hp]);
      if (saving) {
        const saved = JSON.parse(JSON.stringify({ seed: rng.state, run, state, night: night.save() }));
        rng = new Mulberry32(saved.seed);
        ({ run, state } = saved);
        night = spawns.resumeNight(saved.night);
      }
    }
  }
  return log;
}

console.log(JSON.stringify([play(false), play(true)]));
