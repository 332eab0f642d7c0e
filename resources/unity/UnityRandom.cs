namespace Spawnwright
{
    /// <summary>Unity's own generator, for any call that takes an rng.</summary>
    public sealed class UnityRandom : IRandom
    {
        public double Random() => UnityEngine.Random.value;
    }
}
