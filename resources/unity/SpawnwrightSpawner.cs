using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Spawnwright
{
    /// <summary>One enemy. Places and speeds are in tiles.</summary>
    public sealed class Spawn
    {
        public string Id;
        public Json Archetype;

        /// <summary>Its own numbers, such as hp and speed, with the night's hp factor and its spread in them.</summary>
        public Dictionary<string, double> Stats;

        /// <summary>The hp that a hit takes from it: towers (by id), princess and jumps.</summary>
        public Json Hits;

        /// <summary>The points to go through. For a flyer, or from a portal without a route, only the start and the goal.</summary>
        public List<Vector2> Route;

        /// <summary>The night's queue entry, with your own keys. A child has its parent's.</summary>
        public Json Entry;

        public GameObject Enemy;

        /// <summary>For a child, the enemy that it came from. Otherwise null.</summary>
        public Spawn Parent;

        // A child comes from the same export as its parent, whatever has been loaded since.
        internal Spawns Source;
        internal Json Night;
    }

    /// <summary>Each component of a new enemy that has this is called, after its Awake and before its Start.</summary>
    public interface ISpawned
    {
        void OnSpawn(Spawn spawn);
    }

    /// <summary>Plays the nights of an export: it makes each enemy's prefab when its time comes.</summary>
    public sealed class SpawnwrightSpawner : MonoBehaviour
    {
        [Serializable]
        public sealed class Prefab
        {
            public string id;
            public GameObject prefab;
        }

        [Tooltip("One level in one mode.")]
        public TextAsset export;

        [Tooltip("The prefab of each archetype, by its id.")]
        public List<Prefab> prefabs = new List<Prefab>();

        [Tooltip("The prefab of every archetype that is not listed.")]
        public GameObject defaultPrefab;

        [Tooltip("From one column of the map to the next. The map's top left corner is at this object.")]
        public Vector3 columnStep = new Vector3(1, 0, 0);

        [Tooltip("From one row to the next. For a map on the ground in 3D, use 0, 0, -1.")]
        public Vector3 rowStep = new Vector3(0, -1, 0);

        [Tooltip("In the editor, read the export again when it changes on disk.")]
        public bool reloadOnChange = true;

        public UnityEvent<Spawn> spawned = new UnityEvent<Spawn>();

        [Tooltip("The night's last enemy has come, and all of its enemies are destroyed or inactive.")]
        public UnityEvent<int> nightEnded = new UnityEvent<int>();

        [Tooltip("The export was read again. A night under way goes on with what the new one has yet to spawn.")]
        public UnityEvent reloaded = new UnityEvent();

        readonly List<GameObject> enemies = new List<GameObject>();

        // The export that the night under way is from.
        Spawns nightSource;

        /// <summary>The loaded export, for picks and for its map and towers.</summary>
        public Spawns Spawns { get; private set; }

        /// <summary>The night under way, or null.</summary>
        public NightQueue Night { get; private set; }

        /// <summary>Rolls each enemy's hp and speed within its archetype's spread.</summary>
        public IRandom Rng { get; set; } = new UnityRandom();

        public int NightCount => Spawns == null ? 0 : Spawns.Data["nights"].Count;

        /// <summary>Loads another export, and stops any night.</summary>
        public void Load(TextAsset asset)
        {
            Spawns = new Spawns(Json.Parse(asset.text));
            export = asset;
            StopNight();
#if UNITY_EDITOR
            readText = asset.text;
            writtenAt = default(DateTime);
#endif
        }

        /// <summary>Starts a night, counted from 1, in place of any that is under way.</summary>
        public void StartNight(int number) => ResumeNight(new Json { ["night"] = number, ["time"] = 0, ["next"] = 0 });

        /// <summary>Goes on from what Night.Save() returned. It does not bring back the enemies that had come.</summary>
        public void ResumeNight(Json saved)
        {
            if (Spawns == null) throw new SpawnwrightException("No export is loaded. Set the spawner's Export.");
            Night = Spawns.ResumeNight(saved);
            nightSource = Spawns;
            enemies.Clear();
        }

        /// <summary>Spawns no more, and does not invoke nightEnded. The enemies that have come stay.</summary>
        public void StopNight()
        {
            Night = null;
            enemies.Clear();
        }

        /// <summary>Call this when an enemy is killed, to make its archetype's children where it stands.</summary>
        public void SpawnChildren(Spawn killed)
        {
            foreach (Json children in killed.Archetype["abilities"]["children"])
            {
                for (int made = 0; made < (int)children["count"]; made++)
                {
                    Spawn spawn = Describe(killed.Source, killed.Night, killed.Entry, (string)children["archetype"]);
                    spawn.Parent = killed;
                    Add(spawn, killed.Enemy.transform.position);
                }
            }
        }

        /// <summary>The centre of a tile, in the world.</summary>
        public Vector3 TileToWorld(Vector2 tile) => transform.TransformPoint(columnStep * (tile.x + 0.5f) + rowStep * (tile.y + 0.5f));

        void Awake()
        {
            if (export != null) Load(export);
        }

        void Update()
        {
#if UNITY_EDITOR
            if (reloadOnChange && Spawns != null) ReloadIfChanged();
#endif
            NightQueue playing = Night;
            if (playing == null) return;
            foreach (Json entry in playing.Advance(Time.deltaTime))
            {
                Spawn spawn = Describe(nightSource, playing.Night, entry, (string)entry["type"]);
                spawn.Stats = playing.Stats(entry);
                spawn.Hits = entry["hits"].Or(spawn.Hits);
                Add(spawn, TileToWorld(spawn.Route[0]));
                if (Night != playing) return; // a listener has stopped it
            }
            if (!playing.Done) return;
            enemies.RemoveAll(enemy => enemy == null || !enemy.activeSelf);
            if (enemies.Count > 0) return;
            Night = null;
            nightEnded.Invoke((int)playing.Night["number"]);
        }

        static Spawn Describe(Spawns source, Json night, Json entry, string id)
        {
            Json archetype = source.Archetype(id);
            Json map = source.Data["map"];
            List<Vector2> route = entry.Has("route")
                ? map["routes"][(int)entry["route"]].Select(point => Point(point[0], point[1])).ToList()
                : new List<Vector2> { Point(entry["x"], entry["y"]), Point(map["princess"][0], map["princess"][1]) };
            if ((bool)archetype["abilities"]["flies"]) route = new List<Vector2> { route.First(), route.Last() };
            return new Spawn
            {
                Id = id,
                Archetype = archetype,
                Stats = Spawns.Numbers(night["stats"][id]),
                Hits = night["hits"][id].Copy(),
                Route = route,
                Entry = entry,
                Source = source,
                Night = night,
            };
        }

        static Vector2 Point(Json x, Json y) => new Vector2((float)x, (float)y);

        void Add(Spawn spawn, Vector3 position)
        {
            Prefab listed = prefabs.Find(each => each.id == spawn.Id && each.prefab != null);
            GameObject prefab = listed == null ? defaultPrefab : listed.prefab;
            if (prefab == null)
            {
                Debug.LogError($"There is no prefab for '{spawn.Id}'. Add it to the spawner's Prefabs, or set its Default Prefab.", this);
                return;
            }
            foreach (string stat in new[] { "hp", "speed" })
            {
                double spread = (double)spawn.Archetype["abilities"][stat + "_spread"];
                if (spread > 0) spawn.Stats[stat] *= 1 + spread * (2 * Rng.Random() - 1);
            }
            spawn.Enemy = Instantiate(prefab, position, prefab.transform.rotation, transform);
            enemies.Add(spawn.Enemy);
            foreach (ISpawned part in spawn.Enemy.GetComponents<ISpawned>()) part.OnSpawn(spawn);
            spawned.Invoke(spawn);
        }

#if UNITY_EDITOR
        string readText;
        DateTime writtenAt;

        // From the file, since Unity brings the asset up to date only when its window gets the focus.
        void ReloadIfChanged()
        {
            string path = UnityEditor.AssetDatabase.GetAssetPath(export);
            if (!System.IO.File.Exists(path)) return;
            DateTime written = System.IO.File.GetLastWriteTimeUtc(path);
            if (written == writtenAt) return;
            string text = System.IO.File.ReadAllText(path);
            writtenAt = written;
            if (text == readText) return;
            readText = text;
            try
            {
                Spawns = new Spawns(Json.Parse(text));
            }
            catch (SpawnwrightException error)
            {
                Debug.LogError($"Cannot load {path}: {error.Message}", this);
                return;
            }
            // A night that the export no longer has is played to its end as it was.
            if (Night != null && (int)Night.Night["number"] <= NightCount)
            {
                NightQueue old = Night;
                Night = Spawns.StartNight((int)old.Night["number"]);
                nightSource = Spawns;
                if (old.Time > 0 || (int)old.Save()["next"] > 0) Night.Advance(old.Time);
            }
            reloaded.Invoke();
        }
#endif
    }
}
