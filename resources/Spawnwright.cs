// Reads a Spawnwright export. For the same seed, every pick and roll equals the editor's own.
// It needs only SpawnwrightJson.cs. The manual's page on runtimes describes each name.

using System;
using System.Collections.Generic;
using System.Linq;
using static System.FormattableString;

namespace Spawnwright
{
    /// <summary>The data is not an export of this version, or the question has no answer in it.</summary>
    public sealed class SpawnwrightException : Exception
    {
        public SpawnwrightException(string message) : base(message) { }
    }

    public interface IRandom
    {
        /// <summary>At least 0, and below 1.</summary>
        double Random();
    }

    /// <summary>Tommy Ettinger's public-domain generator. <c>new Mulberry32(rng.State)</c> goes on where rng stands.</summary>
    public sealed class Mulberry32 : IRandom
    {
        public uint State { get; private set; }

        public Mulberry32(long seed) { State = unchecked((uint)seed); }

        public double Random()
        {
            unchecked
            {
                State += 0x6D2B79F5;
                uint bits = (State ^ (State >> 15)) * (State | 1);
                bits ^= bits + (bits ^ (bits >> 7)) * (bits | 61);
                return (bits ^ (bits >> 14)) / 4294967296.0;
            }
        }
    }

    /// <summary>A tile's column and row. Unity has a Tile of its own.</summary>
    public struct Cell
    {
        public readonly int X;
        public readonly int Y;

        public Cell(int x, int y)
        {
            X = x;
            Y = y;
        }

        internal double SquaredDistance(Cell other) => (double)(X - other.X) * (X - other.X) + (double)(Y - other.Y) * (Y - other.Y);
    }

    /// <summary>What wanderers need to know of a game's level.</summary>
    public interface ILevel
    {
        /// <summary>Always in the same order.</summary>
        IEnumerable<Cell> WalkableTiles();

        /// <summary>Anything that Equals tells apart; null in a corridor.</summary>
        object RoomAt(Cell tile);

        bool HasMonster(Cell tile);
    }

    public sealed class Pick
    {
        public Json Archetype;
        public string Fallback;
    }

    public sealed class Encounter
    {
        /// <summary>One archetype for each head; none where nobody comes.</summary>
        public List<Json> Members = new List<Json>();

        /// <summary>Null unless it is a pack.</summary>
        public Json Pack;

        public string Fallback;
    }

    public sealed class Wanderer
    {
        public string Id;
        public Json Archetype;
        public Cell Position;
        public string Message;
        public string Fallback;
    }

    /// <summary>What a run remembers of bags and caps.</summary>
    public sealed class RunState
    {
        internal Json Met = new Json();
        internal Json Bags = new Json();

        public Json Save() => new Json { ["met"] = Met, ["bags"] = Bags }.Copy();

        public static RunState Load(Json saved)
        {
            if (!saved["met"].IsObject || !saved["bags"].IsObject) throw new SpawnwrightException("This is not a saved run.");
            return new RunState { Met = saved["met"].Copy(), Bags = saved["bags"].Copy() };
        }
    }

    /// <summary>What a level remembers. Subtract 1 from Alive when a wanderer dies.</summary>
    [Serializable]
    public sealed class WandererState
    {
        public int Depth;
        public long LastSpawnTurn;
        public int Alive;
        public int Spawned;

        /// <summary>For a level that is entered on that turn of the game's clock.</summary>
        public WandererState(int depth = 1, long turn = 0)
        {
            Depth = depth;
            LastSpawnTurn = turn;
        }

        public Json Save() => new Json { ["depth"] = Depth, ["last_spawn_turn"] = LastSpawnTurn, ["alive"] = Alive, ["spawned"] = Spawned };

        public static WandererState Load(Json saved) =>
            new WandererState((int)saved["depth"], (long)saved["last_spawn_turn"]) { Alive = (int)saved["alive"], Spawned = (int)saved["spawned"] };
    }

    /// <summary>A night being played. Spawns.StartNight and Spawns.ResumeNight make one.</summary>
    public sealed class NightQueue
    {
        int next;

        internal NightQueue(Json night, double time, int next)
        {
            Night = night;
            Time = time;
            this.next = next;
        }

        public Json Night { get; }
        public double Time { get; private set; }
        public bool Done => next == Night["queue"].Count;

        /// <summary>Moves the clock on, and returns the entries that have come due.</summary>
        public List<Json> Advance(double seconds)
        {
            if (!(seconds >= 0)) throw new SpawnwrightException(Invariant($"A step must be 0 seconds or more, not {seconds}."));
            Time += seconds;
            var due = new List<Json>();
            // Times are whole microseconds; half of one absorbs the rounding of summed steps.
            while (!Done && (double)Night["queue"][next]["time"] <= Time + 5e-7) due.Add(Night["queue"][next++]);
            return due;
        }

        /// <summary>The night's stats for an entry, with its step's own over them.</summary>
        public Dictionary<string, double> Stats(Json entry)
        {
            var stats = Spawns.Numbers(Night["stats"][(string)entry["type"]]);
            Json own = Spawns.Ours(entry, "stats");
            if (!own.IsObject) return stats;
            foreach (string name in own.Keys.Where(name => own[name].IsNumber)) stats[name] = (double)own[name];
            return stats;
        }

        public Json Save() => new Json { ["night"] = Night["number"], ["time"] = Time, ["next"] = next };
    }

    /// <summary>A parsed export. It never changes: all that a game must save is in what it passes in.</summary>
    public sealed class Spawns
    {
        public const int FormatVersion = 1;

        readonly Dictionary<string, Json> archetypes;
        readonly Dictionary<string, Json> packs;
        readonly Dictionary<string, Json> tables;
        readonly Dictionary<string, Json> tableFloors;

        public Spawns(Json data)
        {
            if (data == null || data["kind"].ToString() != "\"spawnwright-export\"")
                throw new SpawnwrightException("This is not an export. Pass the parsed JSON that 'spawnwright export' writes.");
            if (!data["format_version"].IsNumber || (double)data["format_version"] != FormatVersion || !data.Has("table_floors"))
                throw new SpawnwrightException("The export is of another version. Write it and this file from one Spawnwright.");
            Data = data;
            archetypes = ById(data["archetypes"]);
            packs = ById(data["packs"]);
            tables = ById(Ours(data, "tables"));
            tableFloors = Ours(data, "table_floors").ToDictionary(each => Key((int)each["number"], (string)each["table"]));
        }

        public Json Data { get; }

        public Json Archetype(string id)
        {
            if (id == null || !archetypes.ContainsKey(id)) throw new SpawnwrightException($"There is no archetype '{id}' in this export.");
            return archetypes[id];
        }

        /// <summary>The export's record of a floor of the main table or a named one.</summary>
        public Json Floor(int number, string table = null)
        {
            if (table == null)
            {
                RequireNumber(number, Data["floors"].Count, "floor", "this export");
                return Data["floors"][number - 1];
            }
            if (!tables.ContainsKey(table)) throw new SpawnwrightException($"There is no table '{table}' in this export.");
            RequireNumber(number, (int)tables[table]["floors"], "floor", $"table '{table}'");
            return tableFloors[Key(number, table)];
        }

        /// <summary>A copy of the stats of an archetype that can come on that floor.</summary>
        public Dictionary<string, double> Stats(string id, int floor, string table = null)
        {
            Json stats = Floor(floor, table)["stats"];
            if (!stats.Has(id)) throw new SpawnwrightException($"'{id}' does not come on floor {floor} of that table, so it has no stats there.");
            return Numbers(stats[id]);
        }

        /// <summary>One archetype of the main table. Throws if there is no one.</summary>
        public Pick PickArchetype(int floor, IRandom rng, RunState run = null, int? playerLevel = null, string room = null,
            string[] requiredTags = null, string[] excludedTags = null)
        {
            var picker = new Picker(this, rng, run, playerLevel, room, requiredTags, excludedTags);
            Encounter met = picker.Pick(picker.Singles(floor));
            if (met.Members.Count == 0) throw NothingSpawns(floor);
            return new Pick { Archetype = met.Members[0], Fallback = met.Fallback };
        }

        /// <summary>A pack of the main table, with its counts rolled. Null, with rng untouched, if none fits.</summary>
        public Encounter PickPack(int floor, IRandom rng, RunState run = null, string room = null)
        {
            var picker = new Picker(this, rng, run, room: room);
            Encounter met = picker.Pick(picker.Packs(floor));
            return met.Pack == null ? null : met;
        }

        /// <summary>One archetype, a pack or nobody.</summary>
        public Encounter RollEncounter(int floor, IRandom rng, string table = null, RunState run = null, int? playerLevel = null,
            string room = null, string[] requiredTags = null, string[] excludedTags = null)
        {
            Floor(floor, table);
            var picker = new Picker(this, rng, run, playerLevel, room, requiredTags, excludedTags);
            return table == null ? picker.PickMain(floor) : picker.PickNamed(Key(floor, table));
        }

        /// <summary>The encounters of each room. Without a run, the floor is a run of its own.</summary>
        public List<List<Encounter>> FillFloor(int floor, IRandom rng, string table = null, RunState run = null, int? playerLevel = null)
        {
            Json crowd = Floor(floor, table)["population"].Or(new Json { ["rooms"] = 1, ["min"] = 1, ["max"] = 1 });
            run = run ?? new RunState();
            var rooms = new List<List<Encounter>>();
            while (rooms.Count < (int)crowd["rooms"])
            {
                int count = Between(rng, (int)crowd["min"], (int)crowd["max"]);
                var room = new List<Encounter>();
                while (room.Count < count) room.Add(RollEncounter(floor, rng, table, run, playerLevel));
                rooms.Add(room);
            }
            return rooms;
        }

        /// <summary>Rolls for this turn. At the limit no roll is made.</summary>
        public bool ShouldSpawnWanderer(WandererState state, long turn, IRandom rng)
        {
            Floor(state.Depth); // fails on the first turn, not at the first spawn
            return Places(state) > 0 && rng.Random() < WandererChance(state.Depth, turn - state.LastSpawnTurn);
        }

        /// <summary>A free walkable tile outside the player's room, each as likely; null if there is none.</summary>
        public static Cell? SpawnLocation(ILevel level, Cell player, IRandom rng)
        {
            var tiles = AllowedTiles(level, player);
            if (tiles.Count == 0) return null;
            return tiles[Between(rng, 0, tiles.Count - 1)];
        }

        /// <summary>Makes one wanderer (of a pack, the first), counts it and resets the timer. Throws if nobody comes.</summary>
        public Wanderer SpawnWanderer(WandererState state, long turn, Cell position, IRandom rng, Cell? player = null,
            RunState run = null, int? playerLevel = null)
        {
            Encounter met = new Picker(this, rng, run, playerLevel).PickWanderers(state.Depth, 1);
            if (met.Members.Count == 0) throw NothingSpawns(state.Depth);
            state.LastSpawnTurn = turn;
            return Arrive(state, met.Members[0], met.Fallback, position, player);
        }

        /// <summary>One whole turn: rolls, places and makes any wanderers.</summary>
        public List<Wanderer> WandererTurn(ILevel level, WandererState state, long turn, Cell player, IRandom rng,
            RunState run = null, int? playerLevel = null)
        {
            var picker = new Picker(this, rng, run, playerLevel);
            var arrived = new List<Wanderer>();
            Cell? first = ShouldSpawnWanderer(state, turn, rng) ? SpawnLocation(level, player, rng) : null;
            if (first == null) return arrived;
            bool isGroup = (double)Rules["group_chance"] > 0 && rng.Random() < (double)Rules["group_chance"];
            int picks = isGroup ? Between(rng, (int)Rules["group_min"], (int)Rules["group_max"]) : 1;
            // OrderBy keeps ties in the level's order, which List.Sort does not.
            var tiles = AllowedTiles(level, player).OrderBy(tile => tile.SquaredDistance(first.Value)).Take(Places(state)).ToList();
            for (int made = 0; made < picks && arrived.Count < tiles.Count; made++)
            {
                Encounter met = picker.PickWanderers(state.Depth, tiles.Count - arrived.Count);
                foreach (Json member in met.Members) arrived.Add(Arrive(state, member, met.Fallback, tiles[arrived.Count], player));
            }
            state.LastSpawnTurn = turn;
            return arrived;
        }

        public NightQueue StartNight(int number)
        {
            RequireNumber(number, Data["nights"].Count, "night", "this export");
            return new NightQueue(Data["nights"][number - 1], 0, 0);
        }

        /// <summary>Goes on from what NightQueue.Save returned.</summary>
        public NightQueue ResumeNight(Json saved)
        {
            Json night = StartNight((int)saved["night"]).Night;
            double time = (double)saved["time"];
            int next = (int)saved["next"];
            if (!(time >= 0) || next < 0 || next > night["queue"].Count)
                throw new SpawnwrightException($"The saved game does not fit night {night["number"]} of this export.");
            return new NightQueue(night, time, next);
        }

        Json Rules => Data["wanderers"];

        int Places(WandererState state) => Rules["limit"].IsNull ? int.MaxValue : (int)Rules["limit"] - state.Alive;

        double WandererChance(int depth, long waited)
        {
            Json timer = Ours(Rules, "timer");
            if (!timer.IsNull) return waited < (long)timer["min"] ? 0 : 1.0 / Math.Max(1, (long)timer["max"] - waited + 1);
            double start = (double)Rules["base_chance"] + (double)Rules["depth_step"] * (depth - 1);
            return Math.Min(start + (double)Rules["slope"] * waited, (double)Rules["cap"]);
        }

        Wanderer Arrive(WandererState state, Json archetype, string fallback, Cell tile, Cell? player)
        {
            state.Alive += 1;
            state.Spawned += 1;
            double distance = player == null ? double.PositiveInfinity : Math.Sqrt(tile.SquaredDistance(player.Value));
            Json nearest = Rules["distance_messages"].OrderBy(each => (double)each["within"]).FirstOrDefault(each => distance <= (double)each["within"]);
            return new Wanderer
            {
                Id = Invariant($"wanderer-{state.Depth}-{state.Spawned}"),
                Archetype = archetype,
                Position = tile,
                Message = (string)(nearest == null ? Rules["message"] : nearest["text"]),
                Fallback = fallback,
            };
        }

        static List<Cell> AllowedTiles(ILevel level, Cell player)
        {
            object room = level.RoomAt(player);
            return level.WalkableTiles()
                .Where(tile => tile.SquaredDistance(player) > 0 && !level.HasMonster(tile))
                .Where(tile => room == null || !room.Equals(level.RoomAt(tile)))
                .ToList();
        }

        /// <summary>A key that the export renames where a studio has one of the same name.</summary>
        internal static Json Ours(Json record, string key) => record[record.Has("spawnwright_" + key) ? "spawnwright_" + key : key];

        internal static Dictionary<string, double> Numbers(Json stats) => stats.Keys.ToDictionary(name => name, name => (double)stats[name]);

        static Dictionary<string, Json> ById(Json records) => records.ToDictionary(each => (string)each["id"]);
        static string Key(int floor, string table) => Invariant($"{floor}:{table}");
        static int Between(IRandom rng, int low, int high) => low + (int)(rng.Random() * (Math.Max(low, high) - low + 1));
        static SpawnwrightException NothingSpawns(int floor) => new SpawnwrightException($"Nothing can spawn on floor {floor} for this pick.");

        static void RequireNumber(int number, int count, string noun, string place)
        {
            if (number >= 1 && number <= count) return;
            string held = count > 0 ? $"{noun}s 1 to {count}" : $"no {noun}s";
            throw new SpawnwrightException(Invariant($"There is no {noun} {number} in {place}, which has {held}."));
        }

        /// <summary>What a pick can stop on: an entry of the main table, or a slot of a named one.</summary>
        sealed class Slot
        {
            public static readonly Slot Nothing = new Slot(new Json { ["id"] = "", ["weight"] = 1 }, "nothing", null);

            public readonly Json Record;
            public readonly string Kind;
            public readonly string Fallback;

            public Slot(Json record, string kind, string fallback)
            {
                Record = record;
                Kind = kind;
                Fallback = (string)record["fallback"] ?? fallback;
            }

            public string Id => (string)Record["id"];
            public double Weight => (double)Record["weight"].Or(Record["probability"]);
            public string CopyKey => Kind + ":" + Id;
            public string InnerKey => Key((int)Record["floor"], Id);
        }

        /// <summary>The picks of one call, which share a room, a level, tags and a run.</summary>
        sealed class Picker
        {
            readonly Spawns spawns;
            readonly IRandom rng;
            readonly RunState run;
            readonly int? playerLevel;
            readonly string room;
            readonly string[] requiredTags;
            readonly string[] excludedTags;
            bool forWanderers;

            public Picker(Spawns spawns, IRandom rng, RunState run, int? playerLevel = null, string room = null,
                string[] requiredTags = null, string[] excludedTags = null)
            {
                if (playerLevel < 0) throw new SpawnwrightException(Invariant($"A player's level must be 0 or more, not {playerLevel}."));
                this.spawns = spawns;
                this.rng = rng;
                this.run = run;
                this.playerLevel = playerLevel;
                this.room = room;
                this.requiredTags = requiredTags ?? new string[0];
                this.excludedTags = excludedTags ?? new string[0];
            }

            public List<Slot> Singles(int floor)
            {
                Json table = ForLevel(MainTable(floor));
                return table["archetypes"].Select(each => new Slot(each, "archetype", (string)table["fallback"])).Where(HasTags).ToList();
            }

            public List<Slot> Packs(int floor) => MainTable(floor)["packs"].Select(each => new Slot(each, "pack", null)).ToList();

            public Encounter PickMain(int floor)
            {
                var singles = Singles(floor);
                var packs = Packs(floor);
                double share = (double)spawns.Data["pack_share"];
                double forPacks = packs.Count > 0 ? share * OpenShare(packs) : 0;
                double forSingles = (1 - share) * OpenShare(singles);
                return Pick(rng.Random() * (forPacks + forSingles) < forPacks ? packs : singles);
            }

            public Encounter PickNamed(string key, int most = int.MaxValue) => Pick(NamedSlots(key), key, most);

            public Encounter PickWanderers(int depth, int most)
            {
                spawns.Floor(depth);
                forWanderers = true;
                string table = (string)Ours(spawns.Rules, "table");
                if (table != null) return PickNamed(Key(depth, table), most);
                var singles = Singles(depth);
                if (singles.Count == 0) throw NothingSpawns(depth);
                return Pick(singles);
            }

            /// <summary>The key names the bag, if the slots are one. A pack is cut short at `most` heads.</summary>
            public Encounter Pick(List<Slot> slots, string key = "", int most = int.MaxValue)
            {
                var weights = OpenWeights(slots);
                if (weights.All(weight => weight == 0)) return new Encounter();
                bool isBag = run != null && slots[0].Record.Has("copies");
                Slot slot = isBag ? TakeFromBag(slots, weights, key) : Spin(slots, weights);
                if (slot.Kind == "table") return PickNamed(slot.InnerKey, most);
                var met = new Encounter { Fallback = slot.Fallback };
                if (slot.Kind == "pack") met.Pack = spawns.packs[slot.Id];
                foreach (string id in Heads(slot).Take(most))
                {
                    met.Members.Add(spawns.Archetype(id));
                    if (run != null && slot.Record["caps"].Has(id)) run.Met[id] = Tally(run.Met, id) + 1;
                }
                return met;
            }

            List<string> Heads(Slot slot)
            {
                var heads = new List<string>();
                if (slot.Kind == "archetype") heads.Add(slot.Id);
                if (slot.Kind != "pack") return heads;
                foreach (Json member in spawns.packs[slot.Id]["members"])
                    heads.AddRange(Enumerable.Repeat((string)member["archetype"], Between(rng, (int)member["count"], (int)member["max_count"])));
                return heads;
            }

            Json MainTable(int floor)
            {
                Json record = spawns.Floor(floor);
                return forWanderers ? record["wanderers"] : record["rooms"][room].Or(record["table"]);
            }

            List<Slot> NamedSlots(string key)
            {
                Json record = spawns.tableFloors[key];
                Json special = forWanderers ? record["wanderers"] : record["rooms"][room];
                return ForLevel(special.Or(record["wheel"]))["slots"]
                    .Select(each => new Slot(each, (string)each["kind"], null)).Where(HasTags).DefaultIfEmpty(Slot.Nothing).ToList();
            }

            Json ForLevel(Json table) => table["levels"].FirstOrDefault(each => playerLevel < (int)each["below_level"]) ?? table;

            bool HasTags(Slot slot)
            {
                if (slot.Kind != "archetype" || requiredTags.Length + excludedTags.Length == 0) return true;
                var tags = spawns.Archetype(slot.Id)["tags"].Select(tag => (string)tag).ToList();
                return requiredTags.All(tags.Contains) && !excludedTags.Any(tags.Contains);
            }

            bool IsOpen(Slot slot)
            {
                if (run == null) return true;
                if (slot.Kind == "table") return NamedSlots(slot.InnerKey).Any(IsOpen);
                Json caps = slot.Record["caps"];
                return caps.Keys.All(id => Tally(run.Met, id) <= (double)caps[id]);
            }

            List<double> OpenWeights(List<Slot> slots) => slots.Select(slot => IsOpen(slot) ? slot.Weight : 0).ToList();

            double OpenShare(List<Slot> slots) => slots.Count > 0 ? OpenWeights(slots).Sum() / slots.Sum(slot => slot.Weight) : 1;

            Slot TakeFromBag(List<Slot> slots, List<double> weights, string key)
            {
                Json taken = run.Bags[key].Or(new Json());
                var left = slots.Select((each, index) =>
                {
                    double gone = Tally(taken, each.CopyKey);
                    return weights[index] > 0 && gone < (double)each.Record["copies"] ? weights[index] - gone : 0;
                }).ToList();
                if (left.All(weight => weight == 0))
                {
                    taken = new Json();
                    left = weights;
                }
                Slot slot = Spin(slots, left);
                taken[slot.CopyKey] = Tally(taken, slot.CopyKey) + 1;
                run.Bags[key] = taken;
                return slot;
            }

            Slot Spin(List<Slot> slots, List<double> weights)
            {
                double roll = rng.Random() * weights.Sum();
                double total = 0;
                for (int index = 0; index < slots.Count; index++)
                {
                    total += weights[index];
                    if (roll < total) return slots[index];
                }
                return slots[weights.FindLastIndex(weight => weight > 0)]; // only by rounding
            }

            static double Tally(Json counts, string key) => (double)counts[key].Or(0);
        }
    }
}
