// Reads a Spawnwright export. For the same seed, every pick and roll equals the editor's own.
// It has no dependencies. spawnwright.d.mts describes each name.

export const FORMAT_VERSION = 1;

export class SpawnwrightError extends Error {
  name = "SpawnwrightError";
}

/** Tommy Ettinger's public-domain 32-bit generator. */
export class Mulberry32 {
  constructor(seed) {
    this.state = seed >>> 0;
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

function weighted(rng, entries) {
  // Rounding leaves the sum a little off 1, so the roll is scaled to it.
  const roll = rng.random() * entries.reduce((sum, entry) => sum + entry.probability, 0);
  let total = 0;
  return entries.find((entry) => roll < (total += entry.probability)) ?? entries[entries.length - 1];
}

function numbered(records, number, noun) {
  if (Number.isInteger(number) && records[number - 1]) return records[number - 1];
  const held = records.length ? `${noun}s 1 to ${records.length}` : `no ${noun}s`;
  throw new SpawnwrightError(`There is no ${noun} ${JSON.stringify(number)} in this export, which has ${held}.`);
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

export function wandererState(depth = 1) {
  return { depth, lastSpawnTurn: 0, alive: 0, spawned: 0 };
}

export class NightQueue {
  #next = 0;

  constructor(night) {
    this.night = night;
    this.time = 0;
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
}

export class Spawns {
  #archetypes;
  #packs;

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
  }

  archetype(id) {
    if (!this.#archetypes.has(id)) throw new SpawnwrightError(`There is no archetype '${id}' in this export.`);
    return this.#archetypes.get(id);
  }

  floor(number) {
    return numbered(this.data.floors, number, "floor");
  }

  startNight(number) {
    return new NightQueue(numbered(this.data.nights, number, "night"));
  }

  table(floor, room) {
    const { table, rooms } = this.floor(floor);
    return room && Object.hasOwn(rooms, room) ? rooms[room] : table;
  }

  pickArchetype(floor, rng, room) {
    return this.#pick(this.table(floor, room), rng, `floor ${floor}${room ? ` in room '${room}'` : ""}`);
  }

  pickPack(floor, rng, room) {
    const { packs } = this.table(floor, room);
    if (!packs.length) return null;
    const pack = this.#packs.get(weighted(rng, packs).id);
    const members = pack.members.flatMap((member) =>
      Array(between(rng, member.count, member.max_count)).fill(this.archetype(member.archetype)),
    );
    return { members, pack, fallback: null };
  }

  rollEncounter(floor, rng, room) {
    const encounter = rng.random() < this.data.pack_share ? this.pickPack(floor, rng, room) : null;
    if (encounter) return encounter;
    const { archetype, fallback } = this.pickArchetype(floor, rng, room);
    return { members: [archetype], pack: null, fallback };
  }

  shouldSpawnWanderer(state, turn, rng) {
    this.floor(state.depth); // fails on the first turn, not at the first spawn
    const { base_chance, depth_step, slope, cap, limit } = this.data.wanderers;
    if (limit !== null && state.alive >= limit) return false;
    const chance = base_chance + depth_step * (state.depth - 1) + slope * (turn - state.lastSpawnTurn);
    return rng.random() < Math.min(chance, cap);
  }

  spawnWanderer(state, turn, position, rng, player) {
    const pick = this.#pick(this.floor(state.depth).wanderers, rng, `floor ${state.depth} as a wanderer`);
    state.lastSpawnTurn = turn;
    state.alive += 1;
    state.spawned += 1;
    const message = this.#message(player ? Math.sqrt(squaredDistance(player, position)) : Infinity);
    const id = `wanderer-${state.depth}-${state.spawned}`;
    return { id, ...pick, position, message, awake: true, state: "wandering" };
  }

  wandererTurn(level, state, turn, player, rng) {
    const first = this.shouldSpawnWanderer(state, turn, rng) ? spawnLocation(level, player, rng) : null;
    if (!first) return [];
    const { group_chance, group_min, group_max, limit } = this.data.wanderers;
    const rolled = group_chance && rng.random() < group_chance ? between(rng, group_min, group_max) : 1;
    const size = Math.min(rolled, (limit ?? Infinity) - state.alive);
    const byDistance = (one, other) => squaredDistance(one, first) - squaredDistance(other, first);
    const tiles = size > 1 ? allowedTiles(level, player).sort(byDistance).slice(0, size) : [first];
    return tiles.map((tile) => this.spawnWanderer(state, turn, tile, rng, player));
  }

  #pick(table, rng, where) {
    if (!table.archetypes.length) throw new SpawnwrightError(`Nothing can spawn on ${where}, even by a fallback.`);
    const entry = weighted(rng, table.archetypes);
    return { archetype: this.archetype(entry.id), fallback: entry.fallback ?? table.fallback };
  }

  #message(distance) {
    const { message, distance_messages } = this.data.wanderers;
    const reaching = distance_messages.filter((each) => distance <= each.within);
    return reaching.sort((one, other) => one.within - other.within)[0]?.text ?? message;
  }
}
