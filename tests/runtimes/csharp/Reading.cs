// For each line of cases.txt, which is a JSON text inside a JSON string: what it reads as, and whether it is an export.

using System;
using System.Globalization;
using System.IO;
using Spawnwright;

static class Reading
{
    static void Main()
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        foreach (string line in File.ReadAllLines("cases.txt"))
        {
            var result = new Json();
            try
            {
                result["read"] = Json.Parse((string)Json.Parse(line));
                new Spawns(result["read"]);
            }
            catch (SpawnwrightException error) { result["error"] = error.Message; }
            Console.WriteLine(result.ToString());
        }
    }
}
