// A game written against the released JavaScript module. It prints all that it sees of spawns.json.
import { readFileSync } from "node:fs";
import { Mulberry32, Spawns, SpawnwrightError, wandererState } from "./spawnwright.mjs";

const spawns = new Spawns(JSON.parse(readFileSync("spawns.json", "utf-8")));
const rng = new Mulberry32(11);
const level = {
  walkableTiles: () => Array.from({ length: 24 }, (_, index) => [index % 8, Math.floor(index / 8)]),
  roomAt: ([x]) => Math.floor(x / 3),
  hasMonster: ([x, y]) => x === y,
};
const seen = { picks: [], packs: [], encounters: [], wanderers: [], nights: [] };

function note(list, times, roll) {
  try {
    for (let turn = 1; turn <= times; turn += 1) list.push(roll(turn));
  } catch (error) {
    if (!(error instanceof SpawnwrightError)) throw error;
    list.push(error.message);
  }
}

for (let floor = 1; floor <= spawns.data.floors.length; floor += 1) {
  for (const room of [undefined, "lair", "graveyard", "bog"]) {
    note(seen.picks, 5, () => spawns.pickArchetype(floor, rng, room));
    note(seen.packs, 3, () => spawns.pickPack(floor, rng, room));
    note(seen.encounters, 5, () => spawns.rollEncounter(floor, rng, room));
  }
  const state = wandererState(floor);
  note(seen.wanderers, 200, (turn) => spawns.wandererTurn(level, state, turn, [0, 1], rng));
}
for (let night = 1; night <= spawns.data.nights.length; night += 1) {
  const queue = spawns.startNight(night);
  while (!queue.done) seen.nights.push(queue.advance(0.7));
}
console.log(JSON.stringify(seen));
