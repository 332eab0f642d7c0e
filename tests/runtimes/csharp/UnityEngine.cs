// Stand-ins for the little of Unity that the manual's start uses, and a Main that calls its Start.

namespace UnityEngine
{
    public class MonoBehaviour { }

    public class TextAsset
    {
        public string text = System.IO.File.ReadAllText("spawns.json");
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
            typeof(Dungeon).GetMethod("Start", hidden).Invoke(new Dungeon { export = new TextAsset() }, null);
        }
    }
}
