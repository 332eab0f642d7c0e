// Reads a Spawnwright export. For the same seed, every pick and roll equals the editor's own.
// It needs only SpawnwrightJson.cs. The manual's page on runtimes describes each name.

using System;
using System.Collections.Generic;
using System.Linq;
using static System.FormattableString;
using Odds = System.Collections.Generic.SortedDictionary<int, double>;
#if GODOT
using Json = Spawnwright.SpawnJson;
#endif

namespace Spawnwright
{
    /// <summary>The data is not an export of this version, or the question has no answer in it.</summary>
    public sealed class SpawnwrightException : Exception
    {
        public SpawnwrightException(string message) : base(message) { }
    }

    public interface IRandom
    {
        /// <summary>From 0 to 1.</summary>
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

    /// <summary>What a run remembers of bags, caps and guarantees.</summary>
    public sealed class RunState
    {
        internal Json Met = new Json();
        internal Json Bags = new Json();
        internal Json Floors = new Json();
        internal Json Once = new Json();

        public Json Save() => new Json { ["met"] = Met, ["bags"] = Bags, ["floors"] = Floors, ["once"] = Once }.Copy();

        public static RunState Load(Json saved)
        {
            if (!saved["met"].IsObject || !saved["bags"].IsObject) throw new SpawnwrightException("This is not a saved run.");
            Json copy = saved.Copy();
            return new RunState { Met = copy["met"], Bags = copy["bags"], Floors = copy["floors"].Or(new Json()), Once = copy["once"].Or(new Json()) };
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
            Night = night.Copy();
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
            Json own = entry["stats"];
            if (!own.IsObject) return stats;
            foreach (string name in own.Keys.Where(name => own[name].IsNumber)) stats[name] = (double)own[name];
            return stats;
        }

        public Json Save() => new Json { ["night"] = Night["number"], ["time"] = Time, ["next"] = next };
    }

    /// <summary>A parsed export. It never changes: it hands out copies, and all that a game must save is what it passes in.</summary>
    public sealed class Spawns
    {
        public const int FormatVersion = 1;

        const int MostFiltersKept = 256;
        const string NoRules = "This export cannot be filtered by tag. Export it again with this Spawnwright. "
            + "If it still cannot, it is too large: put those archetypes in a named table, and pick from that.";

        readonly Dictionary<string, Json> archetypes;
        readonly Dictionary<string, Json> packs;
        readonly Dictionary<string, Json> tables;
        readonly Dictionary<string, Json> tableFloors;
        readonly Json tableRules;
        readonly bool endless;
        readonly Dictionary<string, FilteredTables> filters = new Dictionary<string, FilteredTables>();

        public Spawns(Json data)
        {
            if (data == null || data["kind"].ToString() != "\"spawnwright-export\"")
                throw new SpawnwrightException("This is not an export. Pass the parsed JSON that 'spawnwright export' writes.");
            if (!data["format_version"].IsNumber || (double)data["format_version"] != FormatVersion || !data.Has("table_floors"))
                throw new SpawnwrightException("The export is of another version. Write it and this file from one Spawnwright.");
            Data = data;
            archetypes = ById(data["archetypes"]);
            packs = ById(data["packs"]);
            tables = ById(data["tables"]);
            tableFloors = data["table_floors"].ToDictionary(each => Key((int)each["number"], (string)each["table"]));
            tableRules = data["table_rules"];
            endless = data["endless"].ToString() == "true";
        }

        public Json Data { get; }

        public Json Archetype(string id)
        {
            if (id == null || !archetypes.ContainsKey(id)) throw new SpawnwrightException($"There is no archetype '{id}' in this export.");
            return archetypes[id].Copy();
        }

        /// <summary>The export's record of a floor of the main table or a named one.</summary>
        public Json Floor(int number, string table = null) => FloorRecord(number, table).Copy();

        /// <summary>The floor whose odds, stats and population this one has.</summary>
        int Used(int floor, string table = null) => endless ? Math.Min(floor, table == null ? Data["floors"].Count : (int)tables[table]["floors"]) : floor;

        Json FloorRecord(int number, string table = null)
        {
            if (table == null)
            {
                RequireNumber(Used(number), Data["floors"].Count, "floor", "this export");
                return Data["floors"][Used(number) - 1];
            }
            if (!tables.ContainsKey(table)) throw new SpawnwrightException($"There is no table '{table}' in this export.");
            RequireNumber(Used(number, table), (int)tables[table]["floors"], "floor", $"table '{table}'");
            return tableFloors[Key(Used(number, table), table)];
        }

        /// <summary>A copy of the stats of an archetype that can come on that floor.</summary>
        public Dictionary<string, double> Stats(string id, int floor, string table = null)
        {
            Json stats = FloorRecord(floor, table)["stats"];
            if (stats.Has(id)) return Numbers(stats[id]);
            // A tag filter can bring one that the floor does not list.
            Json rule = tableRules["tables"].FirstOrDefault(each => (string)each["id"] == (table ?? "")) ?? Json.Null;
            Json byFloor = rule["stats"].Or(tableRules["stats"])[id];
            int used = Used(floor, table);
            if (byFloor.IsNull || byFloor.Keys.Any(name => OnFloor(byFloor[name], used).IsNull))
                throw new SpawnwrightException($"'{id}' does not come on floor {floor} of that table, so it has no stats there.");
            return byFloor.Keys.ToDictionary(name => name, name => (double)OnFloor(byFloor[name], used));
        }

        /// <summary>One archetype of the main table. Throws if there is no one.</summary>
        public Pick PickArchetype(int floor, IRandom rng, RunState run = null, int? playerLevel = null, string room = null,
            string[] requiredTags = null, string[] excludedTags = null)
        {
            var picker = new Picker(this, floor, null, rng, run, playerLevel, room, requiredTags, excludedTags);
            Encounter met = picker.Pick(picker.Singles());
            if (met.Members.Count == 0) throw NothingSpawns(floor);
            return new Pick { Archetype = met.Members[0], Fallback = met.Fallback };
        }

        /// <summary>A pack of the main table, with its counts rolled. Null, with rng untouched, if none fits.</summary>
        public Encounter PickPack(int floor, IRandom rng, RunState run = null, string room = null, int? playerLevel = null,
            string[] requiredTags = null, string[] excludedTags = null)
        {
            var picker = new Picker(this, floor, null, rng, run, playerLevel, room, requiredTags, excludedTags);
            Encounter met = picker.Pick(picker.Packs());
            return met.Pack == null ? null : met;
        }

        /// <summary>One archetype, a pack or nobody.</summary>
        public Encounter RollEncounter(int floor, IRandom rng, string table = null, RunState run = null, int? playerLevel = null,
            string room = null, string[] requiredTags = null, string[] excludedTags = null)
        {
            FloorRecord(floor, table);
            var picker = new Picker(this, floor, table, rng, run, playerLevel, room, requiredTags, excludedTags);
            return table == null ? picker.PickMain() : picker.Ask(table, floor);
        }

        /// <summary>The encounters of each room, the guaranteed ones first. Without a run, the floor is a run of its own.</summary>
        public List<List<Encounter>> FillFloor(int floor, IRandom rng, string table = null, RunState run = null, int? playerLevel = null)
        {
            int count = (int)Population(floor, table)["rooms"];
            run = run ?? new RunState();
            var owed = Guaranteed(floor, rng, table, run, playerLevel);
            if (owed.Count > 0 && count == 0) return new List<List<Encounter>> { owed };
            var rooms = Enumerable.Range(0, count).Select(_ => new List<Encounter>()).ToList();
            foreach (Encounter met in owed) rooms[Between(rng, 0, count - 1)].Add(met);
            foreach (var room in rooms) room.AddRange(FillRoom(floor, rng, table, run, playerLevel));
            return rooms;
        }

        /// <summary>One room's count and encounters. Without a run, the room is a run of its own.</summary>
        public List<Encounter> FillRoom(int floor, IRandom rng, string table = null, RunState run = null, int? playerLevel = null, string room = null)
        {
            Json crowd = Population(floor, table);
            RequireLevel(playerLevel);
            run = run ?? new RunState();
            int count = Between(rng, (int)crowd["min"], (int)crowd["max"]);
            var came = new List<Encounter>();
            while (came.Count < count) came.Add(RollEncounter(floor, rng, table, run, playerLevel, room));
            return came;
        }

        /// <summary>What the floor is owed. Ask once a floor, before filling its rooms.</summary>
        public List<Encounter> Guaranteed(int floor, IRandom rng, string table = null, RunState run = null, int? playerLevel = null)
        {
            Json listed = Population(floor, table)["guaranteed"];
            var picker = new Picker(this, floor, table, rng, run ?? new RunState(), playerLevel);
            return listed.SelectMany(picker.Owed).Where(met => met.Members.Count > 0).ToList();
        }

        Json Population(int floor, string table) => FloorRecord(floor, table)["population"].Or(new Json { ["rooms"] = 1, ["min"] = 1, ["max"] = 1 });

        /// <summary>Rolls for this turn. At the limit no roll is made.</summary>
        public bool ShouldSpawnWanderer(WandererState state, long turn, IRandom rng)
        {
            FloorRecord(state.Depth); // fails on the first turn, not at the first spawn
            return Places(state) > 0 && IsBelow(rng, WandererChance(state.Depth, turn - state.LastSpawnTurn));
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
            Encounter met = new Picker(this, state.Depth, (string)Rules["table"], rng, run, playerLevel).PickWanderers(1);
            if (met.Members.Count == 0) throw NothingSpawns(state.Depth);
            state.LastSpawnTurn = turn;
            return Arrive(state, met.Members[0], met.Fallback, position, player);
        }

        /// <summary>One whole turn: rolls, places and makes any wanderers.</summary>
        public List<Wanderer> WandererTurn(ILevel level, WandererState state, long turn, Cell player, IRandom rng,
            RunState run = null, int? playerLevel = null)
        {
            var picker = new Picker(this, state.Depth, (string)Rules["table"], rng, run, playerLevel);
            var arrived = new List<Wanderer>();
            Cell? first = ShouldSpawnWanderer(state, turn, rng) ? SpawnLocation(level, player, rng) : null;
            if (first == null) return arrived;
            bool isGroup = (double)Rules["group_chance"] > 0 && IsBelow(rng, (double)Rules["group_chance"]);
            int picks = isGroup ? Between(rng, (int)Rules["group_min"], (int)Rules["group_max"]) : 1;
            // OrderBy keeps ties in the level's order, which List.Sort does not.
            var tiles = AllowedTiles(level, player).OrderBy(tile => tile.SquaredDistance(first.Value)).Take(Places(state)).ToList();
            for (int made = 0; made < picks && arrived.Count < tiles.Count; made++)
            {
                Encounter met = picker.PickWanderers(tiles.Count - arrived.Count);
                foreach (Json member in met.Members) arrived.Add(Arrive(state, member, met.Fallback, tiles[arrived.Count], player));
            }
            state.LastSpawnTurn = turn;
            return arrived;
        }

        public NightQueue StartNight(int number) => new NightQueue(NightRecord(number), 0, 0);

        Json NightRecord(int number)
        {
            RequireNumber(number, Data["nights"].Count, "night", "this export");
            return Data["nights"][number - 1];
        }

        /// <summary>Goes on from what NightQueue.Save returned.</summary>
        public NightQueue ResumeNight(Json saved)
        {
            Json night = NightRecord((int)saved["night"]);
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
            Json timer = Rules["timer"];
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

        internal static Dictionary<string, double> Numbers(Json stats) => stats.Keys.ToDictionary(name => name, name => (double)stats[name]);

        static Dictionary<string, Json> ById(Json records) => records.ToDictionary(each => (string)each["id"]);
        static Json OnFloor(Json values, int floor) => values[Math.Min(floor, values.Count) - 1];
        static string Key(int floor, string table) => Invariant($"{floor}:{table}");
        static bool IsBelow(IRandom rng, double part, double whole = 1) => rng.Random() * whole < part || (part >= whole && whole > 0);
        static SpawnwrightException NothingSpawns(int floor) => new SpawnwrightException($"Nothing can spawn on floor {floor} for this pick.");

        static int Between(IRandom rng, int low, int high)
        {
            int most = Math.Max(low, high);
            return Math.Min(most, low + (int)(rng.Random() * (most - low + 1))); // a game's own generator may give exactly 1
        }

        static void RequireLevel(int? playerLevel)
        {
            if (playerLevel < 0) throw new SpawnwrightException(Invariant($"A player's level must be 0 or more, not {playerLevel}."));
        }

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
            public int InnerFloor => (int)Record["floor"];
        }

        /// <summary>
        /// The tables under one tag filter, worked out from the export's rules as the editor does it. Odds are by key:
        /// an outcome's index, plus the number of outcomes times the floor if it is a bag yet to be drawn.
        /// </summary>
        sealed class FilteredTables
        {
            static readonly string[] FallbackOrder = { null, "tier", "unlocked" };

            readonly Json outcomes;
            readonly Json allStats;
            readonly Dictionary<string, Json> tables;
            readonly List<bool> passes;
            readonly List<double> bonuses;
            readonly int nothing;
            readonly Dictionary<string, Odds> knownOdds = new Dictionary<string, Odds>();
            readonly Dictionary<string, List<Slot>> knownSlots = new Dictionary<string, List<Slot>>();

            public FilteredTables(Json rules, Func<string, bool> isLetIn, string room)
            {
                outcomes = rules["outcomes"];
                allStats = rules["stats"];
                tables = ById(rules["tables"]);
                passes = outcomes.Select(outcome => outcome["heads"].Keys.All(isLetIn)).ToList();
                bonuses = outcomes.Select(outcome => (double)outcome["bonuses"][room].Or(0)).ToList();
                nothing = outcomes.ToList().FindIndex(outcome => (string)outcome["kind"] == "nothing");
            }

            /// <summary>The main table's id is empty.</summary>
            public List<Slot> Slots(string table, int floor)
            {
                string name = Key(floor, table);
                Json rule = tables[table];
                if (!knownSlots.ContainsKey(name)) knownSlots[name] = (bool)rule["bag"] ? Bag(rule, floor) : Wheel(rule, floor);
                return knownSlots[name];
            }

            Slot SlotFor(int index, double weight, int floor, string fallback)
            {
                Json outcome = outcomes[index];
                var record = new Json { ["id"] = outcome["id"], ["weight"] = weight, ["floor"] = floor };
                record["caps"] = outcome["caps"];
                record["floor_caps"] = outcome["floor_caps"];
                return new Slot(record, (string)outcome["kind"], fallback);
            }

            List<Slot> Bag(Json rule, int floor)
            {
                var slots = new List<Slot>();
                foreach (var copies in Weights(rule, floor, floor, false))
                {
                    Slot slot = SlotFor(copies.Key, copies.Value + bonuses[copies.Key], floor, null);
                    slot.Record["copies"] = copies.Value;
                    slots.Add(slot);
                }
                return slots;
            }

            List<Slot> Wheel(Json rule, int floor)
            {
                var fallbacks = IsMain(rule) ? Fallbacks(rule, floor) : null;
                return OddsOf(rule, floor, true).Where(each => each.Value > 0)
                    .Select(each => SlotFor(each.Key % outcomes.Count, each.Value, each.Key / outcomes.Count, fallbacks?[each.Key])).ToList();
            }

            /// <summary>The floor's own, or else that of a deeper floor, for whoever comes by fallbacks alone.</summary>
            Dictionary<int, string> Fallbacks(Json rule, int floor)
            {
                string own = FallbackOn(rule, floor);
                var found = Weights(rule, floor, floor, false).Keys.ToDictionary(key => key, key => own);
                foreach (int drawn in Landings(rule, floor))
                {
                    string fallback = FallbackOn(rule, drawn);
                    foreach (int key in Weights(rule, floor, drawn, true).Keys)
                        if (fallback == null || !found.ContainsKey(key)) found[key] = own ?? fallback;
                }
                return found;
            }

            IEnumerable<Json> Entries(Json rule) => rule["entries"].Where(entry => passes[(int)entry["outcome"]]);

            string FallbackOn(Json rule, int floor) =>
                FallbackOrder.FirstOrDefault(fallback => Entries(rule).Any(entry => WeightOn(entry[fallback ?? "ranges"], floor) > 0));

            /// <summary>The candidates' weights before room bonuses.</summary>
            Odds Weights(Json rule, int real, int drawn, bool fired)
            {
                string ranges = FallbackOn(rule, drawn) ?? "ranges";
                var weights = new Odds();
                foreach (Json entry in Entries(rule))
                {
                    double weight = WeightOn(entry[ranges], drawn);
                    if ((bool)rule["bag"]) weight = Math.Ceiling(weight - 1e-9);
                    if (weight > 0 && !(fired && IsMarkedOut(entry, real))) Add(weights, new Odds { [(int)entry["outcome"]] = weight }, 1);
                }
                return weights;
            }

            Odds OddsOf(Json rule, int floor, bool bagsApart)
            {
                bool apart = bagsApart && rule["draws"].Count == 0; // a draw that best-of may throw away must not empty a bag
                string name = apart + Key(floor, (string)rule["id"]);
                if (!knownOdds.ContainsKey(name)) knownOdds[name] = Solve(rule, floor, apart);
                return knownOdds[name];
            }

            Odds Solve(Json rule, int floor, bool bagsApart)
            {
                var odds = new Odds();
                Odds here = Weights(rule, floor, floor, false);
                if (here.Count == 0 && IsMain(rule)) return odds;
                Odds ordinary = Draw(rule, here.Count > 0 ? here : new Odds { [nothing] = 1 }, floor, floor, bagsApart);
                double chance = (double)OnFloor(rule["rolls"], floor)["chance"];
                Add(odds, ordinary, 1 - chance);
                var landings = Landings(rule, floor);
                foreach (int drawn in landings)
                {
                    Odds weights = Weights(rule, floor, drawn, true);
                    Add(odds, weights.Count > 0 ? Draw(rule, weights, floor, drawn, bagsApart) : ordinary, chance / landings.Count);
                }
                return odds;
            }

            Odds Draw(Json rule, Odds weights, int real, int drawn, bool bagsApart)
            {
                double total = weights.Sum(each => each.Value + bonuses[each.Key]);
                var odds = new Odds();
                foreach (var each in weights) Add(odds, Within(each.Key, drawn, bagsApart), (each.Value + bonuses[each.Key]) / total);
                return rule["draws"].Count > 0 ? BestOf(rule, odds, real) : odds;
            }

            Odds Within(int key, int drawn, bool bagsApart)
            {
                if ((string)outcomes[key]["kind"] != "table") return new Odds { [key] = 1 };
                Json inner = tables[(string)outcomes[key]["id"]];
                return bagsApart && (bool)inner["bag"] ? new Odds { [key + outcomes.Count * drawn] = 1 } : OddsOf(inner, drawn, bagsApart);
            }

            Odds BestOf(Json rule, Odds odds, int floor)
            {
                var kept = new Odds();
                double below = 0;
                foreach (var alike in odds.GroupBy(each => Rank(each.Key, rule, floor)).OrderBy(group => group.Key))
                {
                    double upTo = below + alike.Sum(each => each.Value);
                    foreach (var each in alike) kept[each.Key] = each.Value * BestOfFactor(rule["draws"], below, upTo);
                    below = upTo;
                }
                return kept;
            }

            /// <summary>The outcome's stat to nine places, past which two are equals.</summary>
            double Rank(int key, Json rule, int floor)
            {
                string stat = (string)rule["stat"];
                Json stats = rule["stats"].Or(allStats);
                Json heads = outcomes[key]["heads"];
                double value = heads.Keys.Where(id => stats[id].Has(stat)).Sum(id => (double)heads[id] * (double)OnFloor(stats[id][stat], floor).Or(0));
                return Math.Floor(value * 1e9 + 0.5);
            }

            static bool IsMain(Json rule) => (string)rule["id"] == "";

            static void Add(Odds odds, Odds more, double share)
            {
                foreach (var each in more) odds[each.Key] = (odds.ContainsKey(each.Key) ? odds[each.Key] : 0) + share * each.Value;
            }

            static double ShapeFactor(string shape, double first, double last, double floor)
            {
                double length = last - first;
                double offCentre = Math.Abs(first + last - 2 * floor);
                if (shape == "rise") return (floor - first + 1) / (length + 1);
                if (shape == "fall") return (last - floor + 1) / (length + 1);
                if (shape == "peak") return (length + 2 - offCentre) / (length + 2);
                return shape == "hill" && length > 0 ? (2 * length - offCentre) / (2 * length) : 1;
            }

            static double WeightOn(Json ranges, int floor)
            {
                double weight = 0;
                foreach (Json range in ranges)
                {
                    double first = (double)range["min_floor"];
                    double last = (double)range["max_floor"].Or(floor);
                    if (first <= floor && floor <= last) weight += (double)range["weight"] * ShapeFactor((string)range["shape"], first, last, floor);
                }
                return weight;
            }

            static bool IsMarkedOut(Json entry, int real)
            {
                string mark = (string)entry["out_of_depth"];
                return mark == "never" || (mark == "not_early" && WeightOn(entry["ranges"], real) == 0);
            }

            /// <summary>The floors on which the depth roll ends, each as likely.</summary>
            static List<int> Landings(Json rule, int floor)
            {
                Json roll = OnFloor(rule["rolls"], floor);
                int count = (double)roll["chance"] > 0 ? (int)roll["max_deeper"] - (int)roll["min_deeper"] + 1 : 0;
                return Enumerable.Range(floor + (int)roll["min_deeper"], count)
                    .Select(each => Math.Max(floor, Math.Min(each, (int)rule["deepest"].Or(each)))).ToList();
            }

            /// <summary>The best of k is among some equals with chance upTo^k - below^k. This is that over their own chance.</summary>
            static double BestOfFactor(Json draws, double below, double upTo)
            {
                double factor = 0;
                double gain = 0;
                double allBelow = 1;
                foreach (Json share in draws)
                {
                    gain = gain * upTo + allBelow;
                    allBelow *= below;
                    factor += (double)share * gain;
                }
                return factor;
            }
        }

        /// <summary>The picks of one call, which share a floor of a table, a room, a level, tags and a run.</summary>
        sealed class Picker
        {
            readonly Spawns spawns;
            readonly int askedFloor;
            readonly string askedTable;
            readonly IRandom rng;
            readonly RunState run;
            readonly int? playerLevel;
            readonly string room;
            readonly string[] requiredTags;
            readonly string[] excludedTags;
            bool forWanderers;
            int pastLast;

            public Picker(Spawns spawns, int floor, string table, IRandom rng, RunState run, int? playerLevel = null, string room = null,
                string[] requiredTags = null, string[] excludedTags = null)
            {
                RequireLevel(playerLevel);
                this.spawns = spawns;
                askedFloor = floor;
                askedTable = table;
                this.rng = rng;
                this.run = run;
                this.playerLevel = playerLevel;
                this.room = room;
                this.requiredTags = requiredTags ?? new string[0];
                this.excludedTags = excludedTags ?? new string[0];
            }

            public List<Slot> Singles()
            {
                Json table = ForLevel(MainTable());
                if (HasTags) return Filtered().Slots("", spawns.Used(askedFloor));
                return table["archetypes"].Select(each => new Slot(each, "archetype", (string)table["fallback"])).ToList();
            }

            public List<Slot> Packs()
            {
                Json table = MainTable();
                return ForLevel(table)["packs"].Or(table["packs"]).Select(each => new Slot(each, "pack", null))
                    .Where(slot => spawns.packs[slot.Id]["members"].All(member => LetsIn((string)member["archetype"]))).ToList();
            }

            public Encounter PickMain()
            {
                var singles = Singles();
                var packs = Packs();
                double share = (double)spawns.Data["pack_share"];
                double forPacks = packs.Count > 0 ? share * OpenShare(packs) : 0;
                double forSingles = (1 - share) * OpenShare(singles);
                return Pick(IsBelow(rng, forPacks, forPacks + forSingles) ? packs : singles);
            }

            /// <summary>A pick that starts at this table. A floor past its last uses the last one's slots, with bags of its own.</summary>
            public Encounter Ask(string table, int floor, int most = int.MaxValue)
            {
                int used = spawns.Used(floor, table);
                pastLast = askedFloor - used;
                return PickNamed(table, used, most);
            }

            Encounter PickNamed(string table, int floor, int most) => Pick(NamedSlots(table, floor), Key(floor + pastLast, table), most);

            public Encounter PickWanderers(int most)
            {
                spawns.FloorRecord(askedFloor);
                forWanderers = true;
                if (askedTable != null) return Ask(askedTable, askedFloor, most);
                var singles = Singles();
                if (singles.Count == 0) throw NothingSpawns(askedFloor);
                return Pick(singles);
            }

            /// <summary>The encounters that one guarantee gives this floor.</summary>
            public List<Encounter> Owed(Json owed)
            {
                var came = new List<Encounter>();
                var slot = new Slot(owed, (string)owed["kind"], null);
                int count = IsOwed(owed) ? (int)owed["count"] : 0;
                for (int made = 0; made < count; made++)
                {
                    if (slot.Kind == "table") came.Add(Ask(slot.Id, spawns.Used(askedFloor, askedTable)));
                    else if (IsOpen(slot)) came.Add(Meet(slot));
                }
                return came;
            }

            bool IsOwed(Json owed)
            {
                int first = (int)owed["min_floor"];
                int last = (int)owed["max_floor"].Or(askedFloor);
                string once = (string)owed["once"];
                if (askedFloor < first || askedFloor > last) return false;
                if (once == null) return true;
                if (!run.Once.Has(once)) run.Once[once] = Between(rng, first, last);
                return (int)run.Once[once] == askedFloor;
            }

            /// <summary>The key names the bag, if the slots are one. A pack is cut short at `most` heads.</summary>
            public Encounter Pick(List<Slot> slots, string key = "", int most = int.MaxValue)
            {
                var weights = OpenWeights(slots);
                if (weights.All(weight => weight == 0)) return new Encounter();
                bool isBag = run != null && slots[0].Record.Has("copies");
                Slot slot = isBag ? TakeFromBag(slots, weights, key) : Spin(slots, weights);
                if (slot.Kind == "table") return PickNamed(slot.Id, slot.InnerFloor, most);
                return Meet(slot, most);
            }

            Encounter Meet(Slot slot, int most = int.MaxValue)
            {
                var met = new Encounter { Fallback = slot.Fallback };
                if (slot.Kind == "pack") met.Pack = spawns.packs[slot.Id].Copy();
                foreach (string id in Heads(slot).Take(most))
                {
                    met.Members.Add(spawns.Archetype(id));
                    if (run != null && slot.Record["caps"].Has(id)) run.Met[id] = Tally(run.Met, id) + 1;
                    if (run == null || !slot.Record["floor_caps"].Has(id)) continue;
                    Json onFloor = run.Floors[FloorKey].Or(new Json());
                    onFloor[id] = Tally(onFloor, id) + 1;
                    run.Floors[FloorKey] = onFloor;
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

            Json MainTable()
            {
                Json record = spawns.FloorRecord(askedFloor);
                return forWanderers ? record["wanderers"] : record["rooms"][room].Or(record["table"]);
            }

            List<Slot> NamedSlots(string table, int floor)
            {
                if (HasTags) return Filtered().Slots(table, floor).DefaultIfEmpty(Slot.Nothing).ToList();
                Json record = spawns.tableFloors[Key(floor, table)];
                Json special = forWanderers ? record["wanderers"] : record["rooms"][room];
                return ForLevel(special.Or(record["wheel"]))["slots"].Select(each => new Slot(each, (string)each["kind"], null)).ToList();
            }

            Json ForLevel(Json table) => table["levels"].FirstOrDefault(each => playerLevel < (int)each["below_level"]) ?? table;

            bool HasTags => requiredTags.Length + excludedTags.Length > 0;

            /// <summary>The hard filters.</summary>
            bool LetsIn(string id)
            {
                Json archetype = spawns.archetypes[id];
                Json conditions = archetype["spawn_conditions"];
                var tags = archetype["tags"].Select(tag => (string)tag).ToList();
                return requiredTags.All(tags.Contains) && !excludedTags.Any(tags.Contains)
                    && ((string)conditions["required_room_tag"] ?? room) == room
                    && (int)conditions["min_player_level"].Or(0) <= (playerLevel ?? int.MaxValue)
                    && !(bool)archetype["wanderer_only"];
            }

            FilteredTables Filtered()
            {
                if (spawns.tableRules.IsNull) throw new SpawnwrightException(NoRules);
                // No name in an export holds a tab or a line break.
                string key = string.Join("\n", room, Invariant($"{playerLevel}"), string.Concat(requiredTags.Select(tag => tag + "\t")), string.Join("\t", excludedTags));
                if (spawns.filters.ContainsKey(key)) return spawns.filters[key];
                if (spawns.filters.Count >= MostFiltersKept) spawns.filters.Clear();
                return spawns.filters[key] = new FilteredTables(spawns.tableRules, LetsIn, room);
            }

            bool IsOpen(Slot slot)
            {
                if (run == null) return true;
                if (slot.Kind == "table") return NamedSlots(slot.Id, slot.InnerFloor).Any(IsOpen);
                return IsWithin(slot.Record["caps"], run.Met) && IsWithin(slot.Record["floor_caps"], run.Floors[FloorKey]);
            }

            string FloorKey => Key(askedFloor, askedTable);

            static bool IsWithin(Json caps, Json met) => caps.Keys.All(id => Tally(met, id) <= (double)caps[id]);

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
