// Reads a Spawnwright export. For the same seed, every pick and roll equals the editor's own.
// It has no dependencies. spawnwright.d.mts describes each name.

export const FORMAT_VERSION = 1;

const NOTHING = { kind: "nothing", id: "", weight: 1 };
const ONE_ENCOUNTER = { rooms: 1, min: 1, max: 1 };
const MOST_FILTERS_KEPT = 256;
const NO_RULES =
  "This export cannot be filtered by tag. Export it again with this Spawnwright. " +
  "If it still cannot, it is too large: put those archetypes in a named table, and pick from that.";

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
  const most = Math.max(low, high);
  return Math.min(most, low + Math.floor(rng.random() * (most - low + 1))); // a game's own generator may give exactly 1
}

function isBelow(rng, part, whole = 1) {
  return rng.random() * whole < part || (part >= whole && whole > 0);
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

/** A game may change what it is handed. */
function copyOf(record) {
  return JSON.parse(JSON.stringify(record));
}

function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function queryOf(floor, roomOrOptions) {
  return { ...(isObject(roomOrOptions) ? roomOrOptions : { room: roomOrOptions }), floor };
}

function floorKey({ floor, table }) {
  return `${floor}:${table || ""}`;
}

/** Whether its caps leave room. */
function isAllowed(slot, query) {
  const isWithin = (caps, met) => Object.entries(caps ?? {}).every(([id, most]) => (own(met, id) ?? 0) <= most);
  return isWithin(slot.caps, query.run.met) && isWithin(slot.floor_caps, query.run.floors?.[floorKey(query)]);
}

function countHead(id, slot, query) {
  const { run } = query;
  const withOneMore = (met) => ({ ...met, [id]: (own(met, id) ?? 0) + 1 });
  if (own(slot.caps, id) !== undefined) run.met = withOneMore(run.met);
  if (own(slot.floor_caps, id) !== undefined) {
    run.floors ??= {};
    run.floors[floorKey(query)] = withOneMore(run.floors[floorKey(query)]);
  }
}

function isOwed({ min_floor, max_floor, once }, floor, rng, run) {
  if (floor < min_floor || floor > (max_floor ?? floor)) return false;
  if (!once) return true;
  run.once ??= {};
  run.once[once] ??= between(rng, min_floor, max_floor);
  return run.once[once] === floor;
}

function requireLevel(playerLevel) {
  if (!((playerLevel ?? 0) >= 0)) throw new SpawnwrightError(`A player's level must be 0 or more, not ${playerLevel}.`);
}

function forLevel(table, playerLevel) {
  requireLevel(playerLevel);
  return table.levels?.find((each) => (playerLevel ?? Infinity) < each.below_level) ?? table;
}

function listOf(tags) {
  return [].concat(tags ?? []);
}

function hasTags({ requiredTags, excludedTags }) {
  return listOf(requiredTags).length + listOf(excludedTags).length > 0;
}

/** The hard filters. */
function letsIn({ tags, spawn_conditions, wanderer_only }, { requiredTags, excludedTags, room, playerLevel }) {
  return (
    listOf(requiredTags).every((tag) => tags.includes(tag)) &&
    !listOf(excludedTags).some((tag) => tags.includes(tag)) &&
    (spawn_conditions.required_room_tag ?? room) === room &&
    (spawn_conditions.min_player_level ?? 0) <= (playerLevel ?? Infinity) &&
    !wanderer_only
  );
}

function onFloor(values, floor) {
  return values[Math.min(floor, values.length) - 1];
}

function add(odds, more, share) {
  for (const [key, chance] of more) odds.set(key, (odds.get(key) ?? 0) + share * chance);
  return odds;
}

function byKey(odds) {
  return [...odds].sort(([one], [other]) => one - other);
}

function shapeFactor(shape, first, last, floor) {
  const length = last - first;
  const offCentre = Math.abs(first + last - 2 * floor);
  if (shape === "rise") return (floor - first + 1) / (length + 1);
  if (shape === "fall") return (last - floor + 1) / (length + 1);
  if (shape === "peak") return (length + 2 - offCentre) / (length + 2);
  return shape === "hill" && length ? (2 * length - offCentre) / (2 * length) : 1;
}

function weightOn(ranges, floor) {
  const covering = ranges.filter((each) => each.min_floor <= floor && floor <= (each.max_floor ?? floor));
  return sum(covering.map((each) => each.weight * shapeFactor(each.shape, each.min_floor, each.max_floor, floor)));
}

function isMarkedOut({ out_of_depth, ranges }, real) {
  return out_of_depth === "never" || (out_of_depth === "not_early" && !weightOn(ranges, real));
}

/** The floors on which the depth roll ends, each as likely. */
function landingsOf(rule, floor) {
  const { chance, min_deeper, max_deeper } = onFloor(rule.rolls, floor);
  const landing = (_, index) => Math.max(floor, Math.min(floor + min_deeper + index, rule.deepest ?? Infinity));
  return Array.from({ length: chance ? max_deeper - min_deeper + 1 : 0 }, landing);
}

/** The best of k is among some equals with chance upTo^k - below^k. This is that over their own chance. */
function bestOfFactor(draws, below, upTo) {
  let factor = 0;
  let gain = 0;
  let allBelow = 1;
  for (const share of draws) {
    gain = gain * upTo + allBelow;
    allBelow *= below;
    factor += share * gain;
  }
  return factor;
}

/**
 * The tables under one tag filter, worked out from the export's rules as the editor does it.
 * Odds are by key: an outcome's index, plus the number of outcomes times the floor if it is a bag yet to be drawn.
 */
class FilteredTables {
  #outcomes;
  #stats;
  #tables;
  #passes;
  #bonuses;
  #nothing;
  #knownOdds = new Map();
  #knownSlots = new Map();

  constructor({ outcomes, stats, tables }, isLetIn, room) {
    this.#outcomes = outcomes;
    this.#stats = stats;
    this.#tables = new Map(tables.map((rule) => [rule.id, rule]));
    this.#passes = outcomes.map((outcome) => Object.keys(outcome.heads).every(isLetIn));
    this.#bonuses = outcomes.map((outcome) => own(outcome.bonuses, room || "") ?? 0);
    this.#nothing = outcomes.findIndex((outcome) => outcome.kind === "nothing");
  }

  /** The main table's id is empty. */
  slots(table, floor) {
    const name = `${floor}:${table}`;
    const rule = this.#tables.get(table);
    if (!this.#knownSlots.has(name)) {
      this.#knownSlots.set(name, rule.bag ? this.#bag(rule, floor) : this.#wheel(rule, floor));
    }
    return this.#knownSlots.get(name);
  }

  #bag(rule, floor) {
    return byKey(this.#weights(rule, floor, floor, false).weights).map(([key, copies]) => {
      return { ...this.#outcomes[key], weight: copies + this.#bonuses[key], copies, floor };
    });
  }

  #wheel(rule, floor) {
    const fallbacks = rule.id ? new Map() : this.#fallbacks(rule, floor);
    const count = this.#outcomes.length;
    const odds = byKey(this.#odds(rule, floor, true)).filter(([, weight]) => weight > 0);
    return odds.map(([key, weight]) => {
      return { ...this.#outcomes[key % count], weight, floor: Math.floor(key / count), fallback: fallbacks.get(key) };
    });
  }

  /** The floor's own, or else that of a deeper floor, for whoever comes by fallbacks alone. */
  #fallbacks(rule, floor) {
    const here = this.#weights(rule, floor, floor, false);
    const deeper = landingsOf(rule, floor).map((drawn) => this.#weights(rule, floor, drawn, true));
    const found = new Map();
    for (const { weights, fallback } of [here, ...deeper]) {
      for (const key of weights.keys()) {
        if (!fallback || !found.has(key)) found.set(key, here.fallback ?? fallback);
      }
    }
    return found;
  }

  /** The candidates' weights before room bonuses, and the fallback that gave them. */
  #weights(rule, real, drawn, fired) {
    const entries = rule.entries.filter((entry) => this.#passes[entry.outcome]);
    const weights = new Map();
    for (const fallback of [null, "tier", "unlocked"]) {
      const plain = entries.map((entry) => weightOn(entry[fallback ?? "ranges"] ?? [], drawn));
      if (!plain.some(Boolean)) continue;
      entries.forEach((entry, index) => {
        const weight = rule.bag ? Math.ceil(plain[index] - 1e-9) : plain[index];
        if (weight > 0 && !(fired && isMarkedOut(entry, real))) add(weights, [[entry.outcome, weight]], 1);
      });
      return { weights, fallback };
    }
    return { weights, fallback: null };
  }

  #odds(rule, floor, bagsApart) {
    const apart = bagsApart && !rule.draws.length; // a draw that best-of may throw away must not empty a bag
    const name = `${apart}:${floor}:${rule.id}`;
    if (!this.#knownOdds.has(name)) this.#knownOdds.set(name, this.#solve(rule, floor, apart));
    return this.#knownOdds.get(name);
  }

  #solve(rule, floor, bagsApart) {
    const here = this.#weights(rule, floor, floor, false).weights;
    if (!here.size && !rule.id) return new Map();
    const ordinary = this.#draw(rule, here.size ? here : [[this.#nothing, 1]], floor, floor, bagsApart);
    const { chance } = onFloor(rule.rolls, floor);
    const odds = add(new Map(), ordinary, 1 - chance);
    const landings = landingsOf(rule, floor);
    for (const drawn of landings) {
      const { weights } = this.#weights(rule, floor, drawn, true);
      add(odds, weights.size ? this.#draw(rule, weights, floor, drawn, bagsApart) : ordinary, chance / landings.length);
    }
    return odds;
  }

  #draw(rule, weights, real, drawn, bagsApart) {
    const total = sum([...weights].map(([key, weight]) => weight + this.#bonuses[key]));
    const odds = new Map();
    for (const [key, weight] of weights) {
      add(odds, this.#within(key, drawn, bagsApart), (weight + this.#bonuses[key]) / total);
    }
    return rule.draws.length ? this.#bestOf(rule, odds, real) : odds;
  }

  #within(key, drawn, bagsApart) {
    if (this.#outcomes[key].kind !== "table") return [[key, 1]];
    const inner = this.#tables.get(this.#outcomes[key].id);
    return bagsApart && inner.bag ? [[key + this.#outcomes.length * drawn, 1]] : this.#odds(inner, drawn, bagsApart);
  }

  #bestOf(rule, odds, floor) {
    const ranked = [...odds].map(([key, chance]) => ({ key, chance, rank: this.#rank(key, rule, floor) }));
    const masses = add(new Map(), ranked.map(({ rank, chance }) => [rank, chance]), 1);
    const factors = new Map();
    let below = 0;
    for (const [rank, mass] of byKey(masses)) {
      factors.set(rank, bestOfFactor(rule.draws, below, below + mass));
      below += mass;
    }
    return ranked.map(({ key, chance, rank }) => [key, chance * factors.get(rank)]);
  }

  /** The outcome's stat to nine places, past which two are equals. */
  #rank(key, { stat, stats = this.#stats }, floor) {
    const valueOf = ([id, heads]) => heads * (onFloor(own(stats[id], stat) ?? [0], floor) ?? 0);
    return Math.floor(sum(Object.entries(this.#outcomes[key].heads).map(valueOf)) * 1e9 + 0.5);
  }
}

function asSlots(kind, entries, fallback) {
  return entries.map(({ id, probability, caps, floor_caps, fallback: itsOwn }) => {
    return { kind, id, weight: probability, caps, floor_caps, fallback: itsOwn ?? fallback };
  });
}

function nothingSpawns(floor, { room, wanderer }) {
  const inRoom = room ? ` in room '${room}'` : "";
  const where = wanderer ? " as a wanderer" : inRoom;
  return new SpawnwrightError(`Nothing can spawn on floor ${floor}${where}, even by a fallback.`);
}

function requireNumber(number, count, noun, where, endless = false) {
  if (Number.isInteger(number) && number >= 1 && (number <= count || endless)) return;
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
    this.night = copyOf(night);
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
    const stepsOwn = entry.stats;
    return { ...this.night.stats[entry.type], ...(isObject(stepsOwn) ? stepsOwn : {}) };
  }

  save() {
    return { night: this.night.number, time: this.time, next: this.#next };
  }
}

export class Spawns {
  #archetypes;
  #packs;
  #tables;
  #tableFloors;
  #rules;
  #endless;
  #filters = new Map();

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
    if (!Array.isArray(data.table_floors)) {
      throw new SpawnwrightError("This export is of another version. Export it again with this Spawnwright.");
    }
    this.data = data;
    this.#archetypes = new Map(data.archetypes.map((archetype) => [archetype.id, archetype]));
    this.#packs = new Map(data.packs.map((pack) => [pack.id, pack]));
    this.#tables = new Map(data.tables.map((table) => [table.id, table]));
    this.#tableFloors = new Map(data.table_floors.map((each) => [`${each.number}:${each.table}`, each]));
    this.#rules = data.table_rules;
    this.#endless = data.endless === true;
  }

  archetype(id) {
    if (!this.#archetypes.has(id)) throw new SpawnwrightError(`There is no archetype '${id}' in this export.`);
    return copyOf(this.#archetypes.get(id));
  }

  floor(number) {
    return copyOf(this.#floor(number));
  }

  stats(id, floor, table) {
    const listed = own(this.#floorOf(table, floor).stats, id);
    if (listed) return { ...listed };
    // A tag filter can bring one that the floor does not list.
    const rule = this.#rules?.tables.find((each) => each.id === (table || ""));
    const byFloor = own(rule?.stats ?? this.#rules?.stats, id);
    const stats = Object.entries(byFloor ?? {}).map(([name, all]) => [name, onFloor(all, this.#used(floor, table))]);
    if (byFloor && stats.every(([, value]) => value !== null)) return Object.fromEntries(stats);
    throw new SpawnwrightError(`'${id}' does not come on floor ${floor} of that table, so it has no stats there.`);
  }

  startNight(number) {
    return new NightQueue(this.#night(number));
  }

  resumeNight(saved) {
    const night = this.#night(saved?.night);
    const { time, next } = saved;
    if (typeof time === "number" && time >= 0 && Number.isInteger(next) && next >= 0 && next <= night.queue.length) {
      return new NightQueue(night, time, next);
    }
    throw new SpawnwrightError(`The saved game does not fit night ${night.number} of this export.`);
  }

  table(floor, room) {
    return copyOf(this.#mainTable(floor, { room }));
  }

  pickArchetype(floor, rng, roomOrOptions) {
    const query = queryOf(floor, roomOrOptions);
    if (query.table) throw new SpawnwrightError("A named table can yield a pack or nobody, so use rollEncounter.");
    const { members, fallback } = this.#pick(this.#singles(floor, query), rng, query);
    if (!members.length) throw nothingSpawns(floor, query);
    return { archetype: members[0], fallback };
  }

  pickPack(floor, rng, roomOrOptions) {
    const query = { ...queryOf(floor, roomOrOptions), table: null };
    const met = this.#pick(this.#packSlots(floor, query), rng, query);
    return met.pack ? met : null;
  }

  rollEncounter(floor, rng, roomOrOptions) {
    const query = queryOf(floor, roomOrOptions);
    this.#floorOf(query.table, floor);
    if (query.table) return this.#ask(query.table, floor, rng, query);
    const singles = this.#singles(floor, query);
    const packs = this.#packSlots(floor, query);
    const forPacks = packs.length ? this.data.pack_share * this.#openShare(packs, query) : 0;
    const forSingles = (1 - this.data.pack_share) * this.#openShare(singles, query);
    if (isBelow(rng, forPacks, forPacks + forSingles)) return this.#pick(packs, rng, query);
    if (!singles.length && !isObject(roomOrOptions)) throw nothingSpawns(floor, query);
    return this.#pick(singles, rng, query);
  }

  fillFloor(floor, rng, { table, run, playerLevel } = {}) {
    const count = (this.#floorOf(table, floor).population ?? ONE_ENCOUNTER).rooms;
    const options = { table, run: run ?? runState(), playerLevel };
    const owed = this.guaranteed(floor, rng, options);
    if (owed.length && !count) return [owed];
    const rooms = Array.from({ length: count }, () => []);
    for (const met of owed) rooms[between(rng, 0, count - 1)].push(met);
    return rooms.map((room) => room.concat(this.fillRoom(floor, rng, options)));
  }

  fillRoom(floor, rng, roomOrOptions) {
    const { room, table, run, playerLevel } = queryOf(floor, roomOrOptions);
    const { min, max } = this.#floorOf(table, floor).population ?? ONE_ENCOUNTER;
    requireLevel(playerLevel);
    const options = { room, table, run: run ?? runState(), playerLevel };
    return Array.from({ length: between(rng, min, max) }, () => this.rollEncounter(floor, rng, options));
  }

  guaranteed(floor, rng, { table, run, playerLevel } = {}) {
    const listed = this.#floorOf(table, floor).population?.guaranteed ?? [];
    requireLevel(playerLevel);
    const query = { floor, table, run: run ?? runState(), playerLevel };
    const came = [];
    for (const owed of listed) {
      const count = isOwed(owed, floor, rng, query.run) ? owed.count : 0;
      for (let made = 0; made < count; made += 1) {
        if (owed.kind === "table") came.push(this.#ask(owed.id, this.#used(floor, table), rng, query));
        else if (isAllowed(owed, query)) came.push(this.#meet(owed, rng, query));
      }
    }
    return came.filter((met) => met.members.length);
  }

  shouldSpawnWanderer(state, turn, rng) {
    this.#floor(state.depth); // fails on the first turn, not at the first spawn
    const { base_chance, depth_step, slope, cap, limit } = this.data.wanderers;
    if (limit !== null && state.alive >= limit) return false;
    const waited = turn - state.lastSpawnTurn;
    const timer = this.data.wanderers.timer;
    if (timer) return isBelow(rng, waited >= timer.min ? 1 / Math.max(1, timer.max - waited + 1) : 0);
    return isBelow(rng, Math.min(base_chance + depth_step * (state.depth - 1) + slope * waited, cap));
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
    const picks = group_chance && isBelow(rng, group_chance) ? between(rng, group_min, group_max) : 1;
    const byDistance = (one, other) => squaredDistance(one, first) - squaredDistance(other, first);
    const nearest = picks > 1 || this.data.wanderers.table ? allowedTiles(level, player).sort(byDistance) : [first];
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

  #night(number) {
    requireNumber(number, this.data.nights.length, "night", "this export");
    return this.data.nights[number - 1];
  }

  /** The floor whose odds, stats and population this one has. */
  #used(floor, table) {
    return this.#endless ? Math.min(floor, table ? this.#tables.get(table).floors : this.data.floors.length) : floor;
  }

  #floor(number) {
    requireNumber(number, this.data.floors.length, "floor", "this export", this.#endless);
    return this.data.floors[this.#used(number) - 1];
  }

  #floorOf(table, number) {
    if (!table) return this.#floor(number);
    if (!this.#tables.has(table)) throw new SpawnwrightError(`There is no table '${table}' in this export.`);
    requireNumber(number, this.#tables.get(table).floors, "floor", `table '${table}'`, this.#endless);
    return this.#tableFloors.get(`${this.#used(number, table)}:${table}`);
  }

  #mainTable(floor, { room, wanderer, playerLevel }) {
    const record = this.#floor(floor);
    const table = wanderer ? record.wanderers : (own(record.rooms, room || "") ?? record.table);
    return { ...table, ...forLevel(table, playerLevel) };
  }

  #singles(floor, query) {
    const { archetypes, fallback } = this.#mainTable(floor, query);
    if (hasTags(query)) return this.#filtered(query).slots("", this.#used(floor));
    return asSlots("archetype", archetypes, fallback);
  }

  #packSlots(floor, query) {
    const isLetIn = (member) => letsIn(this.#archetypes.get(member.archetype), query);
    const packs = this.#mainTable(floor, query).packs.filter(({ id }) => this.#packs.get(id).members.every(isLetIn));
    return asSlots("pack", packs, null);
  }

  #namedSlots(table, floor, query) {
    if (hasTags(query)) {
      const slots = this.#filtered(query).slots(table, floor);
      return slots.length ? slots : [NOTHING];
    }
    const record = this.#tableFloors.get(`${floor}:${table}`);
    const wheel = (query.wanderer ? record.wanderers : own(record.rooms, query.room || "")) ?? record.wheel;
    return forLevel(wheel, query.playerLevel).slots;
  }

  #filtered(query) {
    if (!this.#rules) throw new SpawnwrightError(NO_RULES);
    requireLevel(query.playerLevel);
    const key = JSON.stringify([query.room, query.playerLevel, query.requiredTags, query.excludedTags]);
    if (!this.#filters.has(key)) {
      if (this.#filters.size >= MOST_FILTERS_KEPT) this.#filters.clear();
      const isLetIn = (id) => letsIn(this.#archetypes.get(id), query);
      this.#filters.set(key, new FilteredTables(this.#rules, isLetIn, query.room));
    }
    return this.#filters.get(key);
  }

  #isOpen(slot, query) {
    if (!query.run) return true;
    if (slot.kind === "table") {
      return this.#namedSlots(slot.id, slot.floor, query).some((each) => this.#isOpen(each, query));
    }
    return isAllowed(slot, query);
  }

  #openWeights(slots, query) {
    return slots.map((slot) => (this.#isOpen(slot, query) ? slot.weight : 0));
  }

  #openShare(slots, query) {
    return slots.length ? sum(this.#openWeights(slots, query)) / sum(slots.map((slot) => slot.weight)) : 1;
  }

  #pickWanderers(depth, rng, options, most) {
    this.#floor(depth);
    const table = this.data.wanderers.table;
    const query = { floor: depth, table, run: options?.run, playerLevel: options?.playerLevel, wanderer: true };
    if (table) return this.#ask(table, depth, rng, query, most);
    const singles = this.#singles(depth, query);
    if (!singles.length) throw nothingSpawns(depth, query);
    return this.#pick(singles, rng, query);
  }

  /** A pick that starts at this table. A floor past its last uses the last one's slots, with bags of its own. */
  #ask(table, floor, rng, query, most) {
    const used = this.#used(floor, table);
    return this.#pickNamed(table, used, rng, { ...query, pastLast: query.floor - used }, most);
  }

  #pickNamed(table, floor, rng, query, most) {
    return this.#pick(this.#namedSlots(table, floor, query), rng, query, `${floor + query.pastLast}:${table}`, most);
  }

  /** `key` names the bag, if the slots are one. A pack is cut short at `most` heads. */
  #pick(slots, rng, query, key, most) {
    const { run } = query;
    const weights = this.#openWeights(slots, query);
    if (!weights.some(Boolean)) return { members: [], pack: null, fallback: null };
    const isBag = run && "copies" in slots[0];
    const slot = isBag ? takeFromBag(slots, weights, rng, (run.bags[key] ??= {})) : spin(slots, weights, rng);
    if (slot.kind === "table") return this.#pickNamed(slot.id, slot.floor, rng, query, most);
    return this.#meet(slot, rng, query, most);
  }

  #meet(slot, rng, query, most) {
    const heads = this.#headsOf(slot, rng).slice(0, most);
    if (query.run) heads.forEach((id) => countHead(id, slot, query));
    const pack = slot.kind === "pack" ? copyOf(this.#packs.get(slot.id)) : null;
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
