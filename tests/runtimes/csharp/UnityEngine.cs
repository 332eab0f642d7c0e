// Stand-ins for the little of Unity that the package and the manual's examples use, with Unity's signatures.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
    }

    public struct Quaternion { }

    public class Object
    {
        public string name;
        bool isDestroyed;

        public static void Destroy(Object target) => target.isDestroyed = true;

        public static GameObject Instantiate(GameObject original, Vector3 position, Quaternion rotation, Transform parent) =>
            new GameObject { name = original.name, transform = { position = position } };

        // As in Unity, what is destroyed equals null.
        static object Living(Object target) => (object)target == null || target.isDestroyed ? null : target;
        public static bool operator ==(Object a, Object b) => Living(a) == Living(b);
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => this == other as Object;
        public override int GetHashCode() => base.GetHashCode();
    }

    public class Transform
    {
        public Vector3 position;
        public Quaternion rotation;

        public Vector3 TransformPoint(Vector3 point) => position + point;
    }

    public class GameObject : Object
    {
        public Transform transform { get; } = new Transform();
        public bool activeSelf => true;

        public T[] GetComponents<T>() => new T[0];
    }

    public class MonoBehaviour : Object
    {
        public Transform transform { get; } = new Transform();

        public void SendMessage(string method) => GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(this, null);
    }

    public class TextAsset : Object
    {
        public string text { get; }

        public TextAsset(string text) { this.text = text; }
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public static class Resources
    {
        public static TextAsset Load<T>(string path) => new TextAsset(System.IO.File.ReadAllText(path + ".json")) { name = path };
    }

    public static class Time
    {
        public static float deltaTime => 1f / 64;
    }

    public static class Random
    {
        static readonly System.Random numbers = new System.Random(1);

        public static float value => (float)numbers.NextDouble();
    }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);
        public static void LogError(object message, Object context) => Console.WriteLine($"\"{message}\"");
    }

    // Calls Start on the script that is not ours.
    static class Player
    {
        static void Main()
        {
            Type type = typeof(Player).Assembly.GetTypes().Single(each => each.BaseType == typeof(MonoBehaviour) && each.Namespace == null);
            var script = (MonoBehaviour)Activator.CreateInstance(type);
            type.GetField("export")?.SetValue(script, Resources.Load<TextAsset>("spawns"));
            type.GetField("spawner")?.SetValue(script, new Spawnwright.SpawnwrightSpawner());
            script.SendMessage("Start");
        }
    }
}

namespace UnityEngine.Events
{
    public class UnityEvent
    {
        readonly List<Action> listeners = new List<Action>();

        public void AddListener(Action call) => listeners.Add(call);
        public void Invoke() => listeners.ForEach(call => call());
    }

    public class UnityEvent<T>
    {
        readonly List<Action<T>> listeners = new List<Action<T>>();

        public void AddListener(Action<T> call) => listeners.Add(call);
        public void Invoke(T value) => listeners.ForEach(call => call(value));
    }
}

#if UNITY_EDITOR
namespace UnityEditor
{
    public static class AssetDatabase
    {
        public static string GetAssetPath(UnityEngine.Object asset) => asset.name + ".json";
    }
}
#endif
