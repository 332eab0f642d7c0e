// ../game.py in C#, written from docs/runtimes.md. It plays twice, once through a saved game on every tick.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Spawnwright;

class Halls : ILevel
{
    public IEnumerable<Cell> WalkableTiles() => Enumerable.Range(0, 12).Select(x => new Cell(x, 0));
    public object RoomAt(Cell tile) => tile.X / 4;
    public bool HasMonster(Cell tile) => false;
}

static class Game
{
    static void Main()
    {
        Console.WriteLine(Play(saving: false));
        Console.WriteLine(Play(saving: true));
    }

    static string Event(string kind, Json id, Json number) => $"[\"{kind}\", {id}, {number}]";

    static string Play(bool saving)
    {
        var spawns = new Spawns(Json.Parse(File.ReadAllText("spawns.json")));
        var rng = new Mulberry32(7);
        var run = new RunState();
        var log = new List<string>();
        for (int depth = 1; depth <= 3; depth++)
        {
            foreach (Encounter encounter in spawns.FillFloor(depth, rng, run: run, playerLevel: depth).SelectMany(room => room))
                foreach (Json member in encounter.Members)
                    log.Add(Event("room", member["id"], spawns.Stats((string)member["id"], depth)["hp"]));
            int entered = depth * 1000;
            var state = new WandererState(depth, entered);
            NightQueue night = spawns.StartNight(depth);
            for (int turn = entered + 1; turn <= entered + 100; turn++)
            {
                foreach (Wanderer came in spawns.WandererTurn(new Halls(), state, turn, new Cell(0, 0), rng, run: run, playerLevel: depth))
                {
                    log.Add(Event("wanderer", came.Archetype["id"], turn));
                    state.Alive -= 1;
                }
                foreach (Json entry in night.Advance(0.1f)) log.Add(Event("night", entry["type"], night.Stats(entry)["hp"]));
                if (!saving) continue;
                string text = new Json { ["seed"] = rng.State, ["run"] = run.Save(), ["state"] = state.Save(), ["night"] = night.Save() }.ToString();
                Json saved = Json.Parse(text);
                rng = new Mulberry32((long)saved["seed"]);
                run = RunState.Load(saved["run"]);
                state = WandererState.Load(saved["state"]);
                night = spawns.ResumeNight(saved["night"]);
            }
        }
        return "[" + string.Join(",", log) + "]";
    }
}
