// Types of spawnwright.mjs. `spawnwright schema --export` describes each field of the export.

export const FORMAT_VERSION: 1;

/** The file is not an export of this version, or the question has no answer in it. */
export class SpawnwrightError extends Error {}

/** Any source of numbers from 0 to 1, such as `Mulberry32` or `Math`. */
export interface Random {
  random(): number;
}

/** The generator behind every pick and roll that Spawnwright makes itself. */
export class Mulberry32 implements Random {
  /** The seed is cut to a whole number of 32 bits. Throws if that makes 0 of anything but a whole number. */
  constructor(seed: number);
  /** Keep it in a saved game: `new Mulberry32(state)` goes on from here. */
  state: number;
  random(): number;
}

/** Every record that it returns is a copy, which the game may change. */
export class Spawns {
  /** Takes the parsed export. Throws if it is anything else, or of another format version. */
  constructor(data: unknown);
  readonly data: Export;
  archetype(id: string): Archetype;
  /** Unless the export is endless, it throws for a floor past the last, as does everything that takes a floor or a depth. */
  floor(number: number): ExportedFloor;
  /** A room with no rules of its own gets the floor's plain table. */
  table(floor: number, room?: string | null): Table;
  /** A copy of the stats of an archetype that can come on that floor of the main table or a named one. */
  stats(id: string, floor: number, table?: string | null): Record<string, number>;
  /** From the main table, using one number from `rng`. Throws if nothing can spawn. */
  pickArchetype(floor: number, rng: Random, roomOrOptions?: string | null | PickOptions): ArchetypePick;
  /** Picks a pack and rolls its counts. Null, with `rng` untouched, if no pack fits. */
  pickPack(floor: number, rng: Random, roomOrOptions?: string | null | PackOptions): Encounter | null;
  /** One archetype, a pack or nobody. Without an options object, an empty floor throws instead of giving nobody. */
  rollEncounter(floor: number, rng: Random, roomOrOptions?: string | null | EncounterOptions): Encounter;
  /** The encounters of each room, the guaranteed ones first. Without a run, the floor is a run of its own. */
  fillFloor(floor: number, rng: Random, options?: FillOptions): Encounter[][];
  /** One room's count and encounters. Without a run, the room is a run of its own. */
  fillRoom(floor: number, rng: Random, roomOrOptions?: string | null | RoomOptions): Encounter[];
  /** What the floor is owed. Ask once a floor, before filling its rooms. */
  guaranteed(floor: number, rng: Random, options?: FillOptions): Encounter[];
  /** Rolls for this turn. At the limit no roll is made, and `rng` is untouched. */
  shouldSpawnWanderer(state: WandererState, turn: number, rng: Random): boolean;
  /** Makes one wanderer (of a pack, the first), counts it and resets the timer. `player` selects a message. */
  spawnWanderer(
    state: WandererState,
    turn: number,
    position: Tile,
    rng: Random,
    player?: Tile,
    options?: RunOptions,
  ): Wanderer;
  /** One whole turn: rolls, places and makes any wanderers. */
  wandererTurn(
    level: Level,
    state: WandererState,
    turn: number,
    player: Tile,
    rng: Random,
    options?: RunOptions,
  ): Wanderer[];
  startNight(number: number): NightQueue;
  /** Goes on from what `NightQueue.save` returned. */
  resumeNight(saved: SavedNight): NightQueue;
}

export class NightQueue {
  constructor(night: ExportedNight, time?: number, next?: number);
  readonly night: ExportedNight;
  /** Seconds since the night's start. */
  readonly time: number;
  /** Every entry has been handed out. */
  readonly done: boolean;
  /** Moves the clock on, and returns the entries that have come due, in order. */
  advance(seconds: number): QueueEntry[];
  /** The night's stats for an entry, with its step's own over them. */
  stats(entry: QueueEntry): Record<string, number>;
  save(): SavedNight;
}

/** What a run remembers of bags, caps and guarantees, at its start. */
export function runState(): RunState;

/** The state of a level that is entered on `turn` of the game's clock, 0 if left out. */
export function wandererState(depth?: number, options?: { turn?: number }): WandererState;

/** A free walkable tile outside the player's room, each as likely; null if there is none. */
export function spawnLocation(level: Level, player: Tile, rng: Random): Tile | null;

export type Tile = readonly [x: number, y: number];
export type Fallback = "tier" | "unlocked" | null;
export type Shape = "flat" | "rise" | "fall" | "peak" | "hill";
/** By archetype id, then by the name of the stat. */
export type Stats = Record<string, Record<string, number>>;
/** By archetype id: an outcome is left out once the run, or for `floor_caps` the floor, has had more than so many. */
export type Caps = Record<string, number>;

/** Plain data, to keep in a saved game as it is. */
export interface RunState {
  met: Record<string, number>;
  bags: Record<string, Record<string, number>>;
  floors?: Record<string, Record<string, number>>;
  once?: Record<string, number>;
}

export interface SavedNight {
  night: number;
  time: number;
  next: number;
}

export interface RunOptions {
  /** Without it, each pick is a run's first. */
  run?: RunState | null;
  /** Without it, no one is held back by level. */
  playerLevel?: number | null;
}

export type PackOptions = PickOptions;

export interface PickOptions extends RunOptions {
  room?: string | null;
  requiredTags?: readonly string[];
  excludedTags?: readonly string[];
}

export interface FillOptions extends RunOptions {
  /** The id of a named table. */
  table?: string | null;
}

export interface RoomOptions extends FillOptions {
  room?: string | null;
}

export interface EncounterOptions extends PickOptions, FillOptions {}

/** What the module needs to know of a game's level. */
export interface Level {
  /** Every tile that a monster can stand on, always in the same order. */
  walkableTiles(): Iterable<Tile>;
  /** Anything that identifies the tile's room under `===`; null or undefined in a corridor. */
  roomAt(tile: Tile): unknown;
  hasMonster(tile: Tile): boolean;
}

/** What a level remembers of its wanderers. Subtract 1 from `alive` when one dies. */
export interface WandererState {
  depth: number;
  lastSpawnTurn: number;
  alive: number;
  spawned: number;
}

export interface ArchetypePick {
  archetype: Archetype;
  fallback: Fallback;
}

export interface Encounter {
  /** One entry for each head; none where nobody comes. */
  members: Archetype[];
  pack: Pack | null;
  fallback: Fallback;
}

export interface Wanderer extends ArchetypePick {
  id: string;
  position: Tile;
  message: string;
  awake: boolean;
  state: string;
}

/** Keys that Spawnwright does not know are passed on from the project. */
interface Open {
  [key: string]: unknown;
}

export interface Export extends Open {
  format_version: 1;
  kind: "spawnwright-export";
  name: string;
  level: string;
  mode: string;
  archetypes: Archetype[];
  tags: Tag[];
  room_bonuses: RoomBonus[];
  out_of_depth: OutOfDepth;
  floors: ExportedFloor[];
  endless: boolean;
  pack_share: number;
  packs: Pack[];
  tables: NamedTable[];
  table_floors: TableFloor[];
  table_rules: TableRules | null;
  wanderers: Wanderers;
  map?: SiegeMap;
  towers: Tower[];
  siege?: SiegeRules;
  nights: ExportedNight[];
}

export interface ExportedFloor {
  number: number;
  difficulty_range: [number, number];
  stats: Stats;
  table: Table;
  rooms: Record<string, Table>;
  wanderers: Table;
  population?: Population;
}

export interface Table {
  fallback: Fallback;
  archetypes: ArchetypeOdds[];
  packs: PackOdds[];
  /** From the lowest level up. The first that applies replaces `fallback` and `archetypes`. */
  levels?: LevelTable[];
}

export interface LevelTable {
  below_level: number;
  fallback: Fallback;
  archetypes: ArchetypeOdds[];
  packs: PackOdds[];
}

export interface ArchetypeOdds {
  id: string;
  probability: number;
  fallback?: Fallback;
  caps?: Caps;
  floor_caps?: Caps;
}

export interface PackOdds {
  id: string;
  probability: number;
  caps?: Caps;
  floor_caps?: Caps;
}

export interface Population {
  rooms: number;
  min: number;
  max: number;
  guaranteed?: Guarantee[];
}

export interface Guarantee {
  kind: "archetype" | "pack" | "table";
  id: string;
  count: number;
  min_floor: number;
  max_floor: number | null;
  /** If only one floor gets it, the key under which a run remembers which. */
  once?: string;
  caps?: Caps;
  floor_caps?: Caps;
}

/** The main floors on which a branch can be entered. */
export interface Entrance extends Open {
  min_floor: number;
  max_floor: number;
}

export interface NamedTable extends Open {
  id: string;
  name: string;
  notes: string;
  floors: number;
  draw: "weighted" | "bag";
  entrance: Entrance | null;
}

export interface TableFloor {
  table: string;
  number: number;
  wheel: Wheel;
  /** Only the rooms in which it differs. */
  rooms?: Record<string, Wheel>;
  wanderers?: Wheel;
  /** Absent past the table's own floors. */
  stats?: Stats;
  population?: Population;
  depth?: number;
}

export interface Wheel {
  slots: Slot[];
  /** From the lowest level up. The first that applies replaces `slots`. */
  levels?: LevelWheel[];
}

export interface TableRules {
  outcomes: Outcome[];
  tables: TableRule[];
  /** By archetype id, then by stat, then by floor. The last value stands for deeper floors. */
  stats: Record<string, Record<string, (number | null)[]>>;
}

export interface Outcome {
  kind: Slot["kind"];
  id: string;
  heads: Record<string, number>;
  bonuses: Record<string, number>;
  caps: Caps;
  floor_caps?: Caps;
}

export interface TableRule {
  id: string;
  bag: boolean;
  rolls: FloorRoll[];
  deepest: number | null;
  draws: number[];
  stat: string;
  entries: RuleEntry[];
  /** If the table has a depth, these replace the stats of all tables. */
  stats?: TableRules["stats"];
}

export interface FloorRoll {
  chance: number;
  min_deeper: number;
  max_deeper: number;
}

export interface RuleEntry {
  outcome: number;
  out_of_depth: "allowed" | "never" | "not_early";
  ranges: WeightRange[];
  tier?: WeightRange[];
  unlocked?: WeightRange[];
}

export interface WeightRange {
  min_floor: number;
  max_floor: number | null;
  weight: number;
  shape: Shape;
}

export interface LevelWheel {
  below_level: number;
  slots: Slot[];
}

export interface Slot {
  kind: "archetype" | "pack" | "table" | "nothing";
  id: string;
  weight: number;
  /** Every slot of a bag has it. */
  copies?: number;
  caps?: Caps;
  /** For a table, the floor whose wheel is spun next. */
  floor?: number;
  floor_caps?: Caps;
}

export interface ExportedNight extends Open {
  number: number;
  name: string;
  bonus: number;
  stats: Stats;
  princess_damage: number;
  /** By tower id, before `against` and the hit rule. */
  tower_damage: Record<string, number>;
  /** By archetype id. */
  hits: Record<string, Hits>;
  active_portals: number;
  queue: QueueEntry[];
}

export interface QueueEntry extends Open {
  type: string;
  time: number;
  delay: number;
  x: number;
  y: number;
  /** The name of its group or rule. */
  group?: string;
  /** An index into the map's `routes`. */
  route?: number;
  /** They replace the night's stats of the same names. */
  stats?: Record<string, number>;
  /** They replace the night's hits. */
  hits?: Hits;
}

/** The hp that one hit takes from an enemy; null from whoever does not shoot at it. */
export interface Hits {
  towers: Record<string, number | null>;
  princess: number | null;
  /** By the id of each kind whose chain can hit the enemy: what its first jump takes, its second, and so on. */
  jumps?: Record<string, number[]>;
}

export interface Tower extends Open {
  id: string;
  name: string;
  cost: number;
  cost_step: number;
  refund: number;
  range: number;
  cooldown: number;
  aim: "first" | "last" | "strongest" | "weakest" | "nearest" | "random" | "all";
  splash: number;
  slow: number;
  slow_time: number;
  poison: number;
  poison_time: number;
  against: Record<string, number>;
  upgrades_to: string | string[] | null;
  upgrade_only: boolean;
  colour: string;
  icon: string;
  notes: string;
  damage_spread: number;
  keeps_target: boolean;
  shot: "instant" | "homing" | "straight" | "lobbed";
  shot_speed: number;
  shot_radius: number;
  pierce: number;
  chain: number;
  chain_range: number;
  chain_factor: number;
}

export interface Archetype extends Open {
  id: string;
  name: string;
  role: string;
  tier: number | null;
  difficulty_level: number;
  spawn_min_floor: number;
  spawn_max_floor: number | null;
  spawn_weight: number;
  spawn_shape: Shape;
  more_ranges: FloorRange[];
  tags: string[];
  spawn_conditions: Conditions;
  wanderer_only: boolean;
  out_of_depth: "allowed" | "never" | "not_early";
  max_per_run: number | null;
  colour: string;
  icon: string;
  /** Absent for an item. */
  abilities: Abilities;
  notes: string;
  max_per_floor: number | null;
  item: boolean;
  /** The id of a table: roll one encounter of it for each head that is killed. */
  drops: string | null;
}

export interface FloorRange extends Open {
  min_floor: number;
  max_floor: number | null;
  weight: number;
  shape: Shape;
}

export interface Conditions extends Open {
  required_room_tag?: string;
  min_player_level?: number;
}

export interface Abilities extends Open {
  flies: boolean;
  crosses_walls: number;
  grab_time: number;
  heal_rate: number;
  heal_radius: number;
  regen: number;
  leak_cost: number;
  children: Child[];
  hp_spread: number;
  speed_spread: number;
}

export interface Child extends Open {
  archetype: string;
  count: number;
}

export interface Pack extends Open {
  id: string;
  name: string;
  weight: number;
  preferred_room: string | null;
  min_floor: number | null;
  max_floor: number | null;
  members: Member[];
  tier: number | null;
}

export interface Member extends Open {
  archetype: string;
  count: number;
  max_count: number;
}

export interface Tag extends Open {
  name: string;
  colour: string | null;
  description: string;
}

export interface RoomBonus extends Open {
  room: string;
  roles: string[];
  tags: string[];
  bonus: number;
}

export interface OutOfDepth extends Open {
  /** Null where it goes by floor, as are the two depths. */
  chance: number | null;
  from_floor: number;
  min_deeper: number | null;
  max_deeper: number | null;
  deepest: number | null;
}

export interface Wanderers extends Open {
  base_chance: number;
  slope: number;
  cap: number;
  depth_step: number;
  timer: Timer | null;
  table: string | null;
  limit: number | null;
  group_chance: number;
  group_min: number;
  group_max: number;
  required_tags: string[];
  excluded_tags: string[];
  message: string;
  distance_messages: DistanceMessage[];
}

export interface Timer extends Open {
  min: number;
  max: number;
}

export interface DistanceMessage extends Open {
  within: number;
  text: string;
}

export interface SiegeMap extends Open {
  terrain: string[];
  portals: Tile[];
  /** One for each portal. Points may be fractions, and lie off the map. */
  routes: ([number, number][] | null)[];
  princess: Tile;
  width: number;
  height: number;
}

export interface SiegeRules extends Open {
  starting_gold: number;
  wall_cost: number;
  wall_refund: number;
  pit_cost: number;
  pit_refund: number;
  princess_range: number;
  princess_cooldown: number;
  princess_point_blank: boolean;
  hearts: number;
  hearts_carry: boolean;
  grab_time: number;
  pit_speed: number;
  cue_time: number;
  random_ways: boolean;
}

// Keeps `Open` private.
export {};
