// Makes the calls of vectors.json, which ../README.md describes, and prints each result as a line of JSON.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Spawnwright;
using static System.FormattableString;

class Always : IRandom
{
    public double Value;
    public double Random() => Value;
}

class Vectors : ILevel
{
    readonly List<Cell> monsters = new List<Cell>();
    Spawns spawns;
    IRandom rng = new Mulberry32(0);
    RunState run = new RunState();
    WandererState state = new WandererState();
    NightQueue queue;
    long clock;

    uint State => ((Mulberry32)rng).State;

    static void Main(string[] arguments)
    {
        // A player's language can change the decimal mark and the minus sign.
        var culture = (CultureInfo)new CultureInfo("tr-TR").Clone();
        culture.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.CurrentCulture = culture;

        Json vectors = Json.Parse(File.ReadAllText(arguments[0]));
        foreach (Json script in vectors["scripts"])
        {
            var driver = new Vectors { spawns = new Spawns(vectors["exports"][(string)script["export"]]) };
            foreach (Json step in script["steps"])
                for (int made = 0; made < step["expect"].Count; made++)
                    Console.WriteLine(driver.Result(step).ToString());
        }
    }

    public IEnumerable<Cell> WalkableTiles() => Enumerable.Range(0, 18).Select(index => new Cell(index % 6, index / 6));
    public object RoomAt(Cell tile) => tile.X == 2 ? null : (object)(tile.X > 2);
    public bool HasMonster(Cell tile) => monsters.Contains(tile);

    Json Result(Json step)
    {
        try { return Call(step); }
        catch (SpawnwrightException) { return "refused"; }
    }

    string Call(Json step)
    {
        RunState inRun = step.Has("no_run") ? null : run;
        int? level = step["player_level"].IsNull ? null : (int?)(int)step["player_level"];
        string table = (string)step["table"];
        string room = (string)step["room"];
        string[] required = step["required_tags"].Select(tag => (string)tag).ToArray();
        string[] excluded = step["excluded_tags"].Select(tag => (string)tag).ToArray();
        switch ((string)step["call"])
        {
            case "seed":
                rng = new Mulberry32((long)step["seed"]);
                return Invariant($"{State}");
            case "always":
                rng = new Always { Value = (double)step["value"] };
                return "ok";
            case "random":
                return Invariant($"{(long)(rng.Random() * 4294967296.0)}");
            case "new_run":
                run = new RunState();
                return "ok";
            case "pick":
                Pick pick = spawns.PickArchetype((int)step["floor"], rng, inRun, level, room, required, excluded);
                return Id(pick.Archetype) + " " + (pick.Fallback ?? "-");
            case "pack":
                return Text(spawns.PickPack((int)step["floor"], rng, inRun, room, level, required, excluded));
            case "encounter":
                return Text(spawns.RollEncounter((int)step["floor"], rng, table, inRun, level, room, required, excluded));
            case "fill":
                var rooms = spawns.FillFloor((int)step["floor"], rng, table, inRun, level);
                return string.Join("/", rooms.Select(each => string.Join(";", each.Select(Text))));
            case "room":
                return string.Join(";", spawns.FillRoom((int)step["floor"], rng, table, inRun, level, room).Select(Text));
            case "guaranteed":
                return string.Join(";", spawns.Guaranteed((int)step["floor"], rng, table, inRun, level).Select(Text));
            case "stat":
                return Thousandths(spawns.Stats((string)step["id"], (int)step["floor"], table)[(string)step["stat"]]);
            case "enter":
                clock = (long)step["turn"];
                monsters.Clear();
                state = new WandererState((int)step["floor"], clock);
                return "ok";
            case "turn":
                return string.Join(";", spawns.WandererTurn(this, state, ++clock, Tile(step["player"]), rng, inRun, level).Select(Arrive));
            case "spawn":
                Cell? player = step["player"].IsNull ? null : (Cell?)Tile(step["player"]);
                return Arrive(spawns.SpawnWanderer(state, clock, Tile(step["position"]), rng, player, inRun, level));
            case "kill":
                return Kill();
            case "night":
                queue = spawns.StartNight((int)step["night"]);
                return "ok";
            case "advance":
                return string.Concat(queue.Advance((double)step["seconds"]).Select(Entry)) + (queue.Done ? "done" : "more");
            case "resume":
                queue = spawns.ResumeNight(step["saved"]);
                return "ok";
            case "save":
                return SaveAndLoad();
            default:
                throw new ArgumentException("Unknown call " + step["call"].ToString());
        }
    }

    string Kill()
    {
        if (monsters.Count > 0)
        {
            monsters.RemoveAt(0);
            state.Alive -= 1;
        }
        return Invariant($"{state.Alive}");
    }

    string SaveAndLoad()
    {
        Json saved = Json.Parse(new Json { ["rng"] = State, ["run"] = run.Save(), ["state"] = state.Save(), ["night"] = queue?.Save() }.ToString());
        rng = new Mulberry32((long)saved["rng"]);
        run = RunState.Load(saved["run"]);
        state = WandererState.Load(saved["state"]);
        queue = saved["night"].IsNull ? null : spawns.ResumeNight(saved["night"]);
        return Invariant($"{State}");
    }

    string Arrive(Wanderer came)
    {
        monsters.Add(came.Position);
        return $"{came.Id} {Id(came.Archetype)} {came.Position.X},{came.Position.Y} {came.Fallback ?? "-"} {came.Message}";
    }

    string Entry(Json entry) =>
        $"{(string)entry["type"]} {(int)entry["x"]},{(int)entry["y"]} {(string)entry["group"] ?? "-"} {Thousandths(queue.Stats(entry)["hp"])};";

    static string Text(Encounter met) =>
        met == null ? "-" : $"{Id(met.Pack)} {met.Fallback ?? "-"} {string.Join(",", met.Members.Select(Id).DefaultIfEmpty("-"))}";

    static string Id(Json record) => record == null ? "-" : (string)record["id"];
    static Cell Tile(Json pair) => new Cell((int)pair[0], (int)pair[1]);
    static string Thousandths(double value) => Invariant($"{(long)Math.Floor(value * 1000 + 0.5)}");
}
