"""The words that other games and editors use for what Spawnwright names differently."""

_OTHER_WORDS = {
    "night": "waves rounds",
    "archetype": "enemy enemies monsters mobs creeps creatures units",
    "heart": "life lives",
    "level": "stages missions",
    "mode": "difficulty",
    "campaign": "difficulty curve",
    "floor": "depth stages",
    "item": "loot treasure",
    "drop": "loot treasure",
    "princess": "base goal castle exit",
    "portal": "spawners entrances gates",
    "route": "paths lanes waypoints",
    "board": "maps",
    "tower": "turrets",
    "gold": "money coins cash currency",
    "hp": "health",
    "pack": "squads hordes",
    "weight": "rarity frequency",
}
_FEWEST_LETTERS = 3


def meanings(typed: str) -> list[str]:
    """Our words for a typed one, which may be singular or not yet finished."""
    if len(typed) < _FEWEST_LETTERS:
        return []
    return [ours for ours, others in _OTHER_WORDS.items() if any(word.startswith(typed) for word in others.split())]
