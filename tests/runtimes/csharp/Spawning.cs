// Plays a night through the package's component, and prints each event as ../spawner_design.py describes it.
// The arguments are the night, and any files that take the export's place, one each half second.

using System;
using System.Collections.Generic;
using System.Linq;
using Spawnwright;
using UnityEngine;

public class Spawning : MonoBehaviour
{
    public TextAsset export;

    readonly SpawnwrightSpawner spawner = new SpawnwrightSpawner();
    readonly Dictionary<Spawn, int> deaths = new Dictionary<Spawn, int>();
    int frame;

    void Start()
    {
        string[] arguments = Environment.GetCommandLineArgs();
        spawner.export = export;
        spawner.prefabs.Add(new SpawnwrightSpawner.Prefab { id = "bat", prefab = new GameObject { name = "Flyer" } });
        spawner.defaultPrefab = new GameObject { name = "Walker" };
        spawner.spawned.AddListener(OnSpawned);
        spawner.reloaded.AddListener(() => Say("\"reloaded\""));
        spawner.nightEnded.AddListener(number => Say($"\"ended\", {number}"));
        spawner.SendMessage("Awake");
        spawner.StartNight(int.Parse(arguments[1]));
        for (frame = 1; spawner.Night != null; frame++)
        {
            if (frame % 32 == 0 && frame / 32 + 1 < arguments.Length) Replace(arguments[frame / 32 + 1]);
            foreach (var killed in deaths.Keys.Where(each => deaths[each] == frame).ToList())
            {
                killed.Enemy.transform.position.x += 1;
                spawner.SpawnChildren(killed);
                Destroy(killed.Enemy);
            }
            spawner.SendMessage("Update");
        }
    }

    void Replace(string file)
    {
        System.IO.File.Copy(file, "spawns.json", true);
        System.IO.File.SetLastWriteTimeUtc("spawns.json", DateTime.UtcNow.AddSeconds(frame));
    }

    void OnSpawned(Spawn spawn)
    {
        deaths[spawn] = frame + 96;
        var at = spawn.Enemy.transform.position;
        string route = string.Join(", ", spawn.Route.Select(point => $"[{point.x}, {point.y}]"));
        Say(FormattableString.Invariant($"\"{spawn.Id}\", \"{spawn.Enemy.name}\", {spawn.Stats["hp"]}, [{at.x - 0.5}, {-at.y - 0.5}], [{route}]"));
    }

    void Say(string text) => Console.WriteLine(FormattableString.Invariant($"[{Math.Round(frame / 16.0) / 4}, {text}]"));
}
