// Plays the vectors' scripts on the JavaScript module, and prints the results. README.md describes the calls.
import { readFileSync } from "node:fs";
import { Mulberry32, Spawns, SpawnwrightError, runState, wandererState } from "./spawnwright.mjs";

const thousandths = (value) => Math.floor(value * 1000 + 0.5);
const encounterText = ({ pack, fallback, members }) =>
  `${pack?.id ?? "-"} ${fallback ?? "-"} ${members.map((each) => each.id).join(",") || "-"}`;

function play(script, data) {
  const spawns = new Spawns(data);
  let rng = new Mulberry32(0);
  let run = runState();
  let state = wandererState();
  let queue = null;
  let clock = 0;
  let monsters = [];
  const level = {
    walkableTiles: () => Array.from({ length: 18 }, (_, index) => [index % 6, Math.floor(index / 6)]),
    roomAt: ([x]) => (x === 2 ? null : Number(x > 2)),
    hasMonster: (tile) => monsters.includes(String(tile)),
  };
  const options = (step) => ({
    run: step.no_run ? null : run,
    table: step.table,
    room: step.room,
    playerLevel: step.player_level,
    requiredTags: step.required_tags,
    excludedTags: step.excluded_tags,
  });
  const arrived = (came) => {
    monsters.push(...came.map((each) => String(each.position)));
    const text = (each) => `${each.id} ${each.archetype.id} ${each.position} ${each.fallback ?? "-"} ${each.message}`;
    return came.map(text).join(";");
  };
  const calls = {
    seed: (step) => (rng = new Mulberry32(step.seed)).state,
    random: () => rng.random() * 2 ** 32,
    new_run() {
      run = runState();
    },
    pick(step) {
      const { archetype, fallback } = spawns.pickArchetype(step.floor, rng, options(step));
      return `${archetype.id} ${fallback ?? "-"}`;
    },
    pack(step) {
      const met = spawns.pickPack(step.floor, rng, options(step));
      return met ? encounterText(met) : "-";
    },
    encounter: (step) => encounterText(spawns.rollEncounter(step.floor, rng, options(step))),
    fill(step) {
      const rooms = spawns.fillFloor(step.floor, rng, options(step));
      return rooms.map((room) => room.map(encounterText).join(";")).join("/");
    },
    room: (step) => spawns.fillRoom(step.floor, rng, options(step)).map(encounterText).join(";"),
    guaranteed: (step) => spawns.guaranteed(step.floor, rng, options(step)).map(encounterText).join(";"),
    always(step) {
      rng = { random: () => step.value };
    },
    stat: (step) => thousandths(spawns.stats(step.id, step.floor, step.table)[step.stat]),
    enter(step) {
      clock = step.turn;
      monsters = [];
      state = wandererState(step.floor, { turn: step.turn });
    },
    turn: (step) => arrived(spawns.wandererTurn(level, state, ++clock, step.player, rng, options(step))),
    spawn: (step) => arrived([spawns.spawnWanderer(state, clock, step.position, rng, step.player, options(step))]),
    kill: () => (state.alive -= monsters.splice(0, 1).length),
    night(step) {
      queue = spawns.startNight(step.night);
    },
    advance(step) {
      const text = (each) => `${each.type} ${each.x},${each.y} ${each.group ?? "-"} ${thousandths(queue.stats(each).hp)};`;
      return queue.advance(step.seconds).map(text).join("") + (queue.done ? "done" : "more");
    },
    resume(step) {
      queue = spawns.resumeNight(step.saved);
    },
    save() {
      const saved = JSON.parse(JSON.stringify({ seed: rng.state, run, state, night: queue?.save() }));
      rng = new Mulberry32(saved.seed);
      ({ run, state } = saved);
      queue = saved.night && spawns.resumeNight(saved.night);
      return rng.state;
    },
  };
  function result(step) {
    try {
      return String(calls[step.call](step) ?? "ok");
    } catch (error) {
      if (error instanceof SpawnwrightError) return "refused";
      throw error;
    }
  }
  return script.steps.map((step) => step.expect.map(() => result(step)));
}

const { scripts, exports } = JSON.parse(readFileSync("vectors.json", "utf8"));
console.log(JSON.stringify(Object.fromEntries(scripts.map((each) => [each.name, play(each, exports[each.export])]))));
