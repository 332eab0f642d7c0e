// Reads a Spawnwright export. For the same seed, every pick and roll equals the editor's own.
// It has no dependencies. spawnwright.d.mts describes each name.

export const FORMAT_VERSION = 1;

const NOTHING = { kind: "nothing", id: "", weight: 1 };
const ONE_ENCOUNTER = { rooms: 1, min: 1, max: 1 };

export class SpawnwrightError extends Error {
  name = "SpawnwrightError";
}

/** Tommy Ettinger's public-domain 32-bit generator. */
export class Mulberry32 {
  constructor(seed) {
    this.state = Number(seed) >>> 0;
    // JavaScript makes 0 of whatever it cannot read, and every game would then be the same.
    if (this.state === 0 && !/^-?\d+$/.test(String(seed))) {
      throw new SpawnwrightError(`A seed must be a whole number, not '${seed}'.`);
    }
  }

  random() {
    const state = (this.state = (this.state + 0x6d2b79f5) >>> 0);
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 4294967296;
  }
}

function between(rng, low, high) {
  return low + Math.floor(rng.random() * (Math.max(low, high) - low + 1));
}

function sum(weights) {
  return weights.reduce((total, weight) => total + weight, 0);
}

function spin(slots, weights, rng) {
  const roll = rng.random() * sum(weights);
  let total = 0;
  // Only rounding can go past the last slot.
  return slots.find((_, index) => roll < (total += weights[index])) ?? slots.filter((_, index) => weights[index]).pop();
}

function takeFromBag(slots, weights, rng, taken) {
  const keyOf = (slot) => `${slot.kind}:${slot.id}`;
  let left = slots.map((slot, index) => {
    const gone = taken[keyOf(slot)] ?? 0;
    return weights[index] && gone < slot.copies ? weights[index] - gone : 0;
  });
  if (!left.some(Boolean)) {
    for (const key of Object.keys(taken)) delete taken[key];
    left = weights;
  }
  const slot = spin(slots, left, rng);
  taken[keyOf(slot)] = (taken[keyOf(slot)] ?? 0) + 1;
  return slot;
}

/** Ids and rooms are a designer's words, and may be "constructor". */
function own(record, key) {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** A key that the export renames where a studio has one of the same name. */
function ours(record, key) {
  return Object.hasOwn(record, `spawnwright_${key}`) ? record[`spawnwright_${key}`] : record[key];
}

function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function queryOf(roomOrOptions) {
  return isObject(roomOrOptions) ? roomOrOptions : { room: roomOrOptions };
}

function forLevel(table, playerLevel) {
  if (playerLevel === undefined || playerLevel === null) return table;
  if (!(playerLevel >= 0)) throw new SpawnwrightError(`A player's level must be 0 or more, not ${playerLevel}.`);
  return table.levels?.find((each) => playerLevel < each.below_level) ?? table;
}

function asSlots(kind, entries, fallback) {
  return entries.map(({ id, probability, caps, fallback: itsOwn }) => {
    return { kind, id, weight: probability, caps, fallback: itsOwn ?? fallback };
  });
}

function nothingSpawns(floor, { room, wanderer }) {
  const inRoom = room ? ` in room '${room}'` : "";
  const where = wanderer ? " as a wanderer" : inRoom;
  return new SpawnwrightError(`Nothing can spawn on floor ${floor}${where}, even by a fallback.`);
}

function requireNumber(number, count, noun, where) {
  if (Number.isInteger(number) && number >= 1 && number <= count) return;
  const held = count ? `${noun}s 1 to ${count}` : `no ${noun}s`;
  throw new SpawnwrightError(`There is no ${noun} ${JSON.stringify(number)} in ${where}, which has ${held}.`);
}

function squaredDistance([x, y], [otherX, otherY]) {
  return (x - otherX) ** 2 + (y - otherY) ** 2;
}

function allowedTiles(level, player) {
  const room = level.roomAt(player) ?? null;
  return [...level.walkableTiles()].filter(
    (tile) =>
      squaredDistance(tile, player) > 0 && (room === null || level.roomAt(tile) !== room) && !level.hasMonster(tile),
  );
}

export function spawnLocation(level, player, rng) {
  const tiles = allowedTiles(level, player);
  return tiles.length ? tiles[between(rng, 0, tiles.length - 1)] : null;
}

export function runState() {
  return { met: {}, bags: {} };
}

export function wandererState(depth = 1, options = {}) {
  return { depth, lastSpawnTurn: options?.turn ?? 0, alive: 0, spawned: 0 };
}

export class NightQueue {
  #next;

  constructor(night, time = 0, next = 0) {
    this.night = night;
    this.time = time;
    this.#next = next;
  }

  get done() {
    return this.#next === this.night.queue.length;
  }

  advance(seconds) {
    if (typeof seconds !== "number" || !(seconds >= 0)) {
      throw new SpawnwrightError(`A step must be 0 seconds or more, not ${seconds}.`);
    }
    this.time += seconds;
    const first = this.#next;
    // Times are whole microseconds; half of one absorbs the rounding of summed steps.
    while (!this.done && this.night.queue[this.#next].time <= this.time + 5e-7) this.#next += 1;
    return this.night.queue.slice(first, this.#next);
  }

  stats(entry) {
    const stepsOwn = ours(entry, "stats");
    return { ...this.night.stats[entry.type], ...(isObject(stepsOwn) ? stepsOwn : {}) };
  }

  save() {
    return { night: this.night.number, time: this.time, next: this.#next };
  }
}

export class Spawns {
  #archetypes;
  #packs;
  #hasTables;
  #tables;
  #tableFloors;

  constructor(data) {
    if (data?.kind !== "spawnwright-export") {
      throw new SpawnwrightError("This is not an export. Pass the parsed JSON that 'spawnwright export' writes.");
    }
    if (data.format_version !== FORMAT_VERSION) {
      throw new SpawnwrightError(
        `The export has format_version ${JSON.stringify(data.format_version)}, but this module reads ` +
          `${FORMAT_VERSION}. Write the module again from the Spawnwright that made the export.`,
      );
    }
    this.data = data;
    this.#archetypes = new Map(data.archetypes.map((archetype) => [archetype.id, archetype]));
    this.#packs = new Map(data.packs.map((pack) => [pack.id, pack]));
    // In an export without `table_floors`, any key called tables, table or timer is the studio's.
    this.#hasTables = Array.isArray(ours(data, "table_floors"));
    const listed = (key) => (this.#hasTables ? ours(data, key) : []);
    this.#tables = new Map(listed("tables").map((table) => [table.id, table]));
    this.#tableFloors = new Map(listed("table_floors").map((each) => [`${each.number}:${each.table}`, each]));
  }

  archetype(id) {
    if (!this.#archetypes.has(id)) throw new SpawnwrightError(`There is no archetype '${id}' in this export.`);
    return this.#archetypes.get(id);
  }

  floor(number) {
    requireNumber(number, this.data.floors.length, "floor", "this export");
    return this.data.floors[number - 1];
  }

  stats(id, floor, table) {
    const stats = own(this.#floorOf(table, floor).stats, id);
    if (stats) return { ...stats };
    throw new SpawnwrightError(`'${id}' does not come on floor ${floor} of that table, so it has no stats there.`);
  }

  startNight(number) {
    requireNumber(number, this.data.nights.length, "night", "this export");
    return new NightQueue(this.data.nights[number - 1]);
  }

  resumeNight(saved) {
    const { night } = this.startNight(saved?.night);
    const { time, next } = saved;
    if (typeof time === "number" && time >= 0 && Number.isInteger(next) && next >= 0 && next <= night.queue.length) {
      return new NightQueue(night, time, next);
    }
    throw new SpawnwrightError(`The saved game does not fit night ${night.number} of this export.`);
  }

  table(floor, room) {
    const { table, rooms } = this.floor(floor);
    return own(rooms, room || "") ?? table;
  }

  pickArchetype(floor, rng, roomOrOptions) {
    const query = queryOf(roomOrOptions);
    if (query.table) throw new SpawnwrightError("A named table can yield a pack or nobody, so use rollEncounter.");
    const { members, fallback } = this.#pick(this.#singles(floor, query), rng, query);
    if (!members.length) throw nothingSpawns(floor, query);
    return { archetype: members[0], fallback };
  }

  pickPack(floor, rng, roomOrOptions) {
    const query = queryOf(roomOrOptions);
    const met = this.#pick(this.#packSlots(floor, query), rng, query);
    return met.pack ? met : null;
  }

  rollEncounter(floor, rng, roomOrOptions) {
    const query = queryOf(roomOrOptions);
    this.#floorOf(query.table, floor);
    if (query.table) return this.#pickNamed(`${floor}:${query.table}`, rng, query);
    const singles = this.#singles(floor, query);
    const packs = this.#packSlots(floor, query);
    const forPacks = packs.length ? this.data.pack_share * this.#openShare(packs, query) : 0;
    const forSingles = (1 - this.data.pack_share) * this.#openShare(singles, query);
    if (rng.random() * (forPacks + forSingles) < forPacks) return this.#pick(packs, rng, query);
    if (!singles.length && !isObject(roomOrOptions)) throw nothingSpawns(floor, query);
    return this.#pick(singles, rng, query);
  }

  fillFloor(floor, rng, { table, run, playerLevel } = {}) {
    const { rooms, min, max } = this.#floorOf(table, floor).population ?? ONE_ENCOUNTER;
    const query = { table, run: run ?? runState(), playerLevel };
    const fillRoom = () => Array.from({ length: between(rng, min, max) }, () => this.rollEncounter(floor, rng, query));
    return Array.from({ length: rooms }, fillRoom);
  }

  shouldSpawnWanderer(state, turn, rng) {
    this.floor(state.depth); // fails on the first turn, not at the first spawn
    const { base_chance, depth_step, slope, cap, limit } = this.data.wanderers;
    if (limit !== null && state.alive >= limit) return false;
    const waited = turn - state.lastSpawnTurn;
    const timer = this.#wandererRule("timer");
    if (timer) return rng.random() < (waited >= timer.min ? 1 / Math.max(1, timer.max - waited + 1) : 0);
    return rng.random() < Math.min(base_chance + depth_step * (state.depth - 1) + slope * waited, cap);
  }

  spawnWanderer(state, turn, position, rng, player, options) {
    const { members, fallback } = this.#pickWanderers(state.depth, rng, options, 1);
    if (!members.length) throw nothingSpawns(state.depth, { wanderer: true });
    state.lastSpawnTurn = turn;
    return this.#arrive(state, { archetype: members[0], fallback }, position, player);
  }

  wandererTurn(level, state, turn, player, rng, options) {
    const first = this.shouldSpawnWanderer(state, turn, rng) ? spawnLocation(level, player, rng) : null;
    if (!first) return [];
    const { group_chance, group_min, group_max, limit } = this.data.wanderers;
    const picks = group_chance && rng.random() < group_chance ? between(rng, group_min, group_max) : 1;
    const byDistance = (one, other) => squaredDistance(one, first) - squaredDistance(other, first);
    const nearest = picks > 1 || this.#wandererRule("table") ? allowedTiles(level, player).sort(byDistance) : [first];
    const tiles = nearest.slice(0, (limit ?? Infinity) - state.alive);
    const arrived = [];
    for (let pick = 0; pick < picks && arrived.length < tiles.length; pick += 1) {
      const { members, fallback } = this.#pickWanderers(state.depth, rng, options, tiles.length - arrived.length);
      for (const archetype of members) {
        arrived.push(this.#arrive(state, { archetype, fallback }, tiles[arrived.length], player));
      }
    }
    state.lastSpawnTurn = turn;
    return arrived;
  }

  #floorOf(table, number) {
    if (!table) return this.floor(number);
    if (!this.#tables.has(table)) throw new SpawnwrightError(`There is no table '${table}' in this export.`);
    requireNumber(number, this.#tables.get(table).floors, "floor", `table '${table}'`);
    return this.#tableFloors.get(`${number}:${table}`);
  }

  #wandererRule(key) {
    return this.#hasTables ? ours(this.data.wanderers, key) : null;
  }

  #singles(floor, query) {
    const table = query.wanderer ? this.floor(floor).wanderers : this.table(floor, query.room);
    const { archetypes, fallback } = forLevel(table, query.playerLevel);
    return this.#filtered(asSlots("archetype", archetypes, fallback), query);
  }

  #packSlots(floor, query) {
    return asSlots("pack", this.table(floor, query.room).packs, null);
  }

  #namedSlots(key, query) {
    const record = this.#tableFloors.get(key);
    const wheel = (query.wanderer ? record.wanderers : own(record.rooms, query.room || "")) ?? record.wheel;
    const slots = this.#filtered(forLevel(wheel, query.playerLevel).slots, query);
    return slots.length ? slots : [NOTHING];
  }

  #filtered(slots, { requiredTags, excludedTags }) {
    if (!requiredTags && !excludedTags) return slots;
    const required = [].concat(requiredTags ?? []);
    const excluded = [].concat(excludedTags ?? []);
    const passes = (tags) => required.every((tag) => tags.includes(tag)) && !excluded.some((tag) => tags.includes(tag));
    return slots.filter((slot) => slot.kind !== "archetype" || passes(this.archetype(slot.id).tags));
  }

  #isOpen(slot, query) {
    if (!query.run) return true;
    if (slot.kind === "table") {
      return this.#namedSlots(`${slot.floor}:${slot.id}`, query).some((each) => this.#isOpen(each, query));
    }
    return Object.entries(slot.caps ?? {}).every(([id, most]) => (own(query.run.met, id) ?? 0) <= most);
  }

  #openWeights(slots, query) {
    return slots.map((slot) => (this.#isOpen(slot, query) ? slot.weight : 0));
  }

  #openShare(slots, query) {
    return slots.length ? sum(this.#openWeights(slots, query)) / sum(slots.map((slot) => slot.weight)) : 1;
  }

  #pickWanderers(depth, rng, options, most) {
    this.floor(depth);
    const query = { run: options?.run, playerLevel: options?.playerLevel, wanderer: true };
    const table = this.#wandererRule("table");
    if (table) return this.#pickNamed(`${depth}:${table}`, rng, query, most);
    const singles = this.#singles(depth, query);
    if (!singles.length) throw nothingSpawns(depth, query);
    return this.#pick(singles, rng, query);
  }

  #pickNamed(key, rng, query, most) {
    return this.#pick(this.#namedSlots(key, query), rng, query, key, most);
  }

  /** `key` names the bag, if the slots are one. A pack is cut short at `most` heads. */
  #pick(slots, rng, query, key, most) {
    const { run } = query;
    const weights = this.#openWeights(slots, query);
    if (!weights.some(Boolean)) return { members: [], pack: null, fallback: null };
    const isBag = run && "copies" in slots[0];
    const slot = isBag ? takeFromBag(slots, weights, rng, (run.bags[key] ??= {})) : spin(slots, weights, rng);
    if (slot.kind === "table") return this.#pickNamed(`${slot.floor}:${slot.id}`, rng, query, most);
    const heads = this.#headsOf(slot, rng).slice(0, most);
    for (const id of heads) {
      if (run && own(slot.caps, id) !== undefined) run.met = { ...run.met, [id]: (own(run.met, id) ?? 0) + 1 };
    }
    const pack = slot.kind === "pack" ? this.#packs.get(slot.id) : null;
    return { members: heads.map((id) => this.archetype(id)), pack, fallback: slot.fallback ?? null };
  }

  #headsOf(slot, rng) {
    if (slot.kind === "nothing") return [];
    if (slot.kind === "archetype") return [slot.id];
    const { members } = this.#packs.get(slot.id);
    return members.flatMap((member) => Array(between(rng, member.count, member.max_count)).fill(member.archetype));
  }

  #arrive(state, pick, position, player) {
    state.alive += 1;
    state.spawned += 1;
    const message = this.#message(player ? Math.sqrt(squaredDistance(player, position)) : Infinity);
    const id = `wanderer-${state.depth}-${state.spawned}`;
    return { id, ...pick, position, message, awake: true, state: "wandering" };
  }

  #message(distance) {
    const { message, distance_messages } = this.data.wanderers;
    const reaching = distance_messages.filter((each) => distance <= each.within);
    return reaching.sort((one, other) => one.within - other.within)[0]?.text ?? message;
  }
}
