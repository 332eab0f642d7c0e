// The JSON of Spawnwright.cs. Unity's JsonUtility reads no dictionaries, and IL2CPP strips what only reflection uses.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
#if GODOT
using Json = Spawnwright.SpawnJson;
#endif

namespace Spawnwright
{
    /// <summary>A JSON value. Cast it to read it: <c>(double)stats["hp"]</c>. ToString gives its text.</summary>
#if GODOT
    // Godot has a Json of its own.
    public sealed class SpawnJson : IEnumerable<Json>
#else
    public sealed class Json : IEnumerable<Json>
#endif
    {
        public static readonly Json Null = new Json((object)null);

        // Up to here a double holds every whole number.
        const double Exact = 1L << 53;

        // A bool, double, string, List<Json>, Dictionary<string, Json> or null.
        readonly object value;

        /// <summary>An empty object: <c>new Json { ["turn"] = 7 }</c>.</summary>
#if GODOT
        public SpawnJson() : this(new Dictionary<string, Json>()) { }
        SpawnJson(object value) { this.value = value; }
#else
        public Json() : this(new Dictionary<string, Json>()) { }
        Json(object value) { this.value = value; }
#endif

        public static Json Parse(string text) => new Reader(text ?? "").Document();

        public bool IsNull => value == null;
        public bool IsNumber => value is double;
        public bool IsObject => value is Dictionary<string, Json>;

        /// <summary>The keys of an object. Null has none.</summary>
        public IEnumerable<string> Keys => IsNull ? Enumerable.Empty<string>() : Fields.Keys;

        /// <summary>The length of an array. Null counts as an empty one, here and in foreach.</summary>
        public int Count => Items.Count;

        /// <summary>The value of a key, or Null if there is none.</summary>
        public Json this[string key]
        {
            get { return Has(key) ? Fields[key] : Null; }
            set { Fields[key] = value ?? Null; }
        }

        public Json this[int index] => Items[index];

        public bool Has(string key) => key != null && IsObject && Fields.ContainsKey(key);
        public Json Or(Json other) => IsNull ? other : this;

        /// <summary>A copy at every depth.</summary>
        public Json Copy()
        {
            if (IsObject) return new Json(Fields.ToDictionary(field => field.Key, field => field.Value.Copy()));
            return value is List<Json> ? new Json(Items.Select(item => item.Copy()).ToList()) : this;
        }

        public IEnumerator<Json> GetEnumerator() => Items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public static implicit operator Json(bool value) => new Json(value);
        public static implicit operator Json(double value) => new Json(value);
        public static implicit operator Json(string value) => new Json(value);
        public static explicit operator bool(Json json) => json.As<bool>("true or false");
        public static explicit operator double(Json json) => json.As<double>("a number");
        public static explicit operator float(Json json) => (float)(double)json;
        public static explicit operator int(Json json) => (int)json.Whole(int.MinValue, int.MaxValue);
        public static explicit operator long(Json json) => (long)json.Whole(-Exact, Exact);
        public static explicit operator string(Json json) => json.IsNull ? null : json.As<string>("text");

        public override string ToString()
        {
            if (IsNull) return "null";
            if (value is bool) return (bool)value ? "true" : "false";
            if (value is string) return Quoted((string)value);
            // 17 digits tell any two doubles apart; "R" does not on every .NET.
            if (IsNumber) return ((double)value).ToString("G17", CultureInfo.InvariantCulture);
            if (IsObject) return "{" + string.Join(",", Keys.Select(key => Quoted(key) + ":" + this[key].ToString())) + "}";
            return "[" + string.Join(",", Items.Select(item => item.ToString())) + "]";
        }

        Dictionary<string, Json> Fields => As<Dictionary<string, Json>>("an object");
        List<Json> Items => IsNull ? new List<Json>() : As<List<Json>>("an array");

        double Whole(double least, double most)
        {
            double number = As<double>("a whole number");
            if (number == Math.Floor(number) && number >= least && number <= most) return number;
            throw new SpawnwrightException($"Expected a whole number that fits, but found {ToString()}.");
        }

        T As<T>(string wanted)
        {
            if (value is T) return (T)value;
            string found = ToString();
            if (found.Length > 60) found = found.Substring(0, 60) + "...";
            throw new SpawnwrightException($"Expected {wanted}, but found {found}.");
        }

        static string Quoted(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char letter in text)
            {
                bool plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
                if (plain) quoted.Append(letter);
                else quoted.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
            }
            return quoted.Append('"').ToString();
        }

        sealed class Reader
        {
            // A stack overflow cannot be caught, so depth is refused first.
            const int Deepest = 500;

            readonly string text;
            int at;

            public Reader(string text) { this.text = text.TrimStart('\uFEFF'); }

            public Json Document()
            {
                Json json = Value(0);
                SkipSpace();
                if (at < text.Length) throw Expected("the end");
                return json;
            }

            Json Value(int depth)
            {
                if (depth > Deepest) throw Expected("less nesting");
                if (Take("{")) return Fields(depth + 1);
                if (Take("[")) return Items(depth + 1);
                if (Take("\"")) return Text();
                if (Take("true")) return true;
                if (Take("false")) return false;
                if (Take("null")) return Null;
                return Number();
            }

            Json Fields(int depth)
            {
                var fields = new Json();
                if (Take("}")) return fields;
                do
                {
                    Require("\"");
                    string key = Text();
                    Require(":");
                    fields[key] = Value(depth);
                } while (Take(","));
                Require("}");
                return fields;
            }

            Json Items(int depth)
            {
                var items = new List<Json>();
                if (Take("]")) return new Json(items);
                do items.Add(Value(depth));
                while (Take(","));
                Require("]");
                return new Json(items);
            }

            double Number()
            {
                int end = at;
                while (end < text.Length && "+-.0123456789eE".IndexOf(text[end]) >= 0) end++;
                double number;
                if (!double.TryParse(text.Substring(at, end - at), NumberStyles.Float, CultureInfo.InvariantCulture, out number))
                    throw Expected("a value");
                at = end;
                return number;
            }

            string Text()
            {
                var letters = new StringBuilder();
                for (char letter = Next(); letter != '"'; letter = Next())
                    letters.Append(letter == '\\' ? Escaped() : letter);
                return letters.ToString();
            }

            char Escaped()
            {
                char mark = Next();
                int known = "\"\\/bfnrt".IndexOf(mark);
                if (known >= 0) return "\"\\/\b\f\n\r\t"[known];
                if (mark != 'u') throw Expected("an escape such as \\n");
                string digits = new string(new[] { Next(), Next(), Next(), Next() });
                int code;
                if (!int.TryParse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out code))
                    throw Expected("four hex digits");
                return (char)code;
            }

            char Next()
            {
                if (at == text.Length) throw Expected("a closing quote");
                return text[at++];
            }

            void SkipSpace()
            {
                while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
            }

            bool Take(string token)
            {
                SkipSpace();
                if (string.CompareOrdinal(text, at, token, 0, token.Length) != 0) return false;
                at += token.Length;
                return true;
            }

            void Require(string token)
            {
                if (!Take(token)) throw Expected("'" + token + "'");
            }

            SpawnwrightException Expected(string wanted)
            {
                int line = 1 + text.Take(at).Count(letter => letter == '\n');
                return new SpawnwrightException($"This is not JSON: expected {wanted} on line {line}.");
            }
        }
    }
}
