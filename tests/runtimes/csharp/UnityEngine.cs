// Stand-ins for the little of Unity that the manual's examples use, and a Main that calls their Start.

namespace UnityEngine
{
    public class MonoBehaviour { }

    public class TextAsset
    {
        public string text = System.IO.File.ReadAllText("spawns.json");
    }

    public static class Resources
    {
        public static TextAsset Load<T>(string path) => new TextAsset { text = System.IO.File.ReadAllText(path + ".json") };
    }

    public static class Debug
    {
        public static void Log(object message) => System.Console.WriteLine(message);
    }

    static class Player
    {
        static void Main()
        {
            var hidden = System.Reflection.BindingFlags.Instance | System.Reflection.BindingFlags.NonPublic;
            var type = System.Array.Find(typeof(Player).Assembly.GetTypes(), each => each.BaseType == typeof(MonoBehaviour));
            object script = System.Activator.CreateInstance(type);
            type.GetField("export")?.SetValue(script, new TextAsset());
            type.GetMethod("Start", hidden).Invoke(script, null);
        }
    }
}
